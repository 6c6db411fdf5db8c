find_package(Vulkan REQUIRED)

vkdyno_layer(gpu
    SOURCES abandonment.cpp commands.cpp device.cpp feature_chain.cpp pipeline.cpp resources.cpp telemetry.cpp
            transfer.cpp
    BELOW core
    USES Vulkan::Vulkan ${CMAKE_DL_LIBS}
    PRECOMPILE <vulkan/vulkan_raii.hpp>)
