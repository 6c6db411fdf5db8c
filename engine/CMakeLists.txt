# From the bottom up. A layer may link only to those before it.
foreach(layer core session report jobs)
    add_subdirectory(${layer})
endforeach()
