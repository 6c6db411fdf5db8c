# The Debian package, which CPack makes from what is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} vkdyno vkdyno /)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/policy.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_PACKAGE_CONTACT "The vkdyno authors <vkdyno@localhost>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "dynamometer for Vulkan compute shaders")
set(CPACK_PACKAGE_DESCRIPTION
"Runs a GLSL, HLSL or SPIR-V compute shader, and says whether it is right, how
fast it is, how far from the hardware's limit and why, which parameters are
best on this GPU, and whether it got slower.

It has a desktop app, vkdyno, and a headless twin, vkdyno-cli.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, libqt6sql6-sqlite, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, glslc, qt6-wayland")

include(CPack)
