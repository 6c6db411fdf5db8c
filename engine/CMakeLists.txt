# From the bottom up. A layer may link only to those before it.
foreach(layer core workload session report shader gpu run check measure probe tune monitor transpose suite jobs)
    add_subdirectory(${layer})
endforeach()
