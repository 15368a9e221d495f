include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/levelwire)

# Only levelwire::levelwire is for users. The layers behind it may change.
set_target_properties(levelwire_components PROPERTIES EXPORT_NAME levelwire)
foreach(layer parser operators routing level scene inspect)
    set_target_properties(levelwire_${layer} PROPERTIES EXPORT_NAME internal_${layer})
endforeach()
install(TARGETS levelwire_parser levelwire_operators levelwire_routing levelwire_level levelwire_scene
    levelwire_inspect levelwire_components
    EXPORT levelwire-targets ARCHIVE FILE_SET HEADERS)
install(EXPORT levelwire-targets NAMESPACE levelwire:: DESTINATION ${package_folder})

# It has an export of its own, since it needs none of the libraries that the C++ target does.
if(TARGET levelwire_c)
    install(TARGETS levelwire_c EXPORT levelwire-c-targets FILE_SET HEADERS)
    install(EXPORT levelwire-c-targets NAMESPACE levelwire:: DESTINATION ${package_folder})
    file(RELATIVE_PATH from_pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    configure_file(bindings/c/levelwire.pc.in levelwire.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/levelwire.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

write_basic_package_version_file(levelwire-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/levelwire-config.cmake.in levelwire-config.cmake @ONLY)
install(FILES
    ${CMAKE_CURRENT_LIST_DIR}/FindAngelscript.cmake
    ${CMAKE_CURRENT_LIST_DIR}/Findutf8proc.cmake
    ${PROJECT_BINARY_DIR}/levelwire-config.cmake
    ${PROJECT_BINARY_DIR}/levelwire-config-version.cmake
    DESTINATION ${package_folder})

if(LEVELWIRE_BUILD_PROGRAM)
    install(TARGETS levelwire_program)
    # It takes Node, so `./dev` builds it and CMake does not.
    install(DIRECTORY ${PROJECT_BINARY_DIR}/editor DESTINATION ${CMAKE_INSTALL_DATADIR}/levelwire OPTIONAL)
endif()
install(FILES components/presets.prefab.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/levelwire)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PACKAGE_CONTACT "The levelwire authors")
    set(CPACK_PACKAGE_DESCRIPTION "The library, its headers, and the program that plays and checks levels.")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, libpugixml-dev, libutf8proc-dev")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "angelscript-dev, graphviz, xdg-utils")
    include(CPack)
endif()
