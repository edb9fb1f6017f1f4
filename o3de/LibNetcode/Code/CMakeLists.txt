# What a game's own C++ depends on: the buses, their values, and the library.
ly_add_target(
    NAME LibNetcode.API STATIC
    NAMESPACE Gem
    FILES_CMAKE libnetcode_api_files.cmake
    INCLUDE_DIRECTORIES PUBLIC Include PRIVATE Source
    BUILD_DEPENDENCIES PUBLIC AZ::AzCore LibNetcode::Library
)

ly_add_target(
    NAME LibNetcode.Private.Object STATIC
    NAMESPACE Gem
    FILES_CMAKE libnetcode_private_files.cmake
    TARGET_PROPERTIES O3DE_PRIVATE_TARGET TRUE
    INCLUDE_DIRECTORIES PRIVATE Source
    BUILD_DEPENDENCIES PUBLIC AZ::AzFramework Gem::LibNetcode.API
)

ly_add_target(
    NAME LibNetcode ${PAL_TRAIT_MONOLITHIC_DRIVEN_MODULE_TYPE}
    NAMESPACE Gem
    FILES_CMAKE libnetcode_shared_files.cmake
    INCLUDE_DIRECTORIES PRIVATE Source
    BUILD_DEPENDENCIES PRIVATE Gem::LibNetcode.Private.Object
)

foreach(variant Clients Servers Unified)
    ly_create_alias(NAME LibNetcode.${variant} NAMESPACE Gem TARGETS Gem::LibNetcode)
endforeach()

if(PAL_TRAIT_BUILD_HOST_TOOLS)
    ly_add_target(
        NAME LibNetcode.Editor GEM_MODULE
        NAMESPACE Gem
        FILES_CMAKE libnetcode_editor_files.cmake
        INCLUDE_DIRECTORIES PRIVATE Source
        BUILD_DEPENDENCIES PRIVATE AZ::AzToolsFramework 3rdParty::Qt::Widgets Gem::LibNetcode.Private.Object
    )
    ly_add_target_files(TARGETS LibNetcode.Editor FILES ${binaries}/netcode${CMAKE_EXECUTABLE_SUFFIX} OUTPUT_SUBDIRECTORY LibNetcode)

    foreach(variant Tools Builders)
        ly_create_alias(NAME LibNetcode.${variant} NAMESPACE Gem TARGETS Gem::LibNetcode.Editor)
    endforeach()
endif()
