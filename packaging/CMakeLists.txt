# What `cmake --install` and CPack deliver. Every installed path is relative, so a package can move.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hlslc)
install(TARGETS hlslc hlslc-glslang hlslc-glslc hlslc_static EXPORT hlslc-targets)
if(TARGET hlslc_shared)
    install(TARGETS hlslc_shared EXPORT hlslc-targets)
endif()
install(DIRECTORY ../include/hlslc TYPE INCLUDE)
install(EXPORT hlslc-targets NAMESPACE hlslc:: DESTINATION ${package_folder})

write_basic_package_version_file(hlslc-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES hlslc-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/hlslc-config-version.cmake
              ../cmake/hlslc-shaders.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(hlslc.pc.in hlslc.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hlslc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES hlslc.1 hlslc-glslang.1 hlslc-glslc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../LICENSE ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

if(is_top_level)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    elseif(EXISTS /etc/debian_version)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_CONTACT "The hlslc authors")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6)
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
        "Programs that take the command lines of DXC, glslang and glslc, and a C library.")
    include(CPack)
endif()
