# What `cmake --install` puts where.

# The programs find their plug-in and their data from their own folder, so that a prefix can be moved.
cmake_path(SET plugins NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/vkdyno)
cmake_path(SET data NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/vkdyno)
set(resources ${PROJECT_SOURCE_DIR}/resources)

install(TARGETS vkdyno vkdyno-cli)
install(TARGETS vkdyno_affine DESTINATION ${plugins})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/vkdyno TYPE INCLUDE)
install(DIRECTORY ${resources}/examples ${resources}/sessions DESTINATION ${data})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
        TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

install(FILES desktop/vkdyno.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/local.vkdyno.vkdyno.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES desktop/vkdyno.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${resources}/icons/vkdyno.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)
install(FILES ${resources}/icons/vkdyno.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

include(debian/package.cmake)
