o3de_gem_setup("LibNetcode")

# The package has the library and the tool of each platform in a folder of 3rdParty.
set(platform ${PAL_PLATFORM_NAME})
if(platform STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    set(platform LinuxArm64)
endif()
set(binaries ${CMAKE_CURRENT_LIST_DIR}/3rdParty/${platform})
if(NOT IS_DIRECTORY ${binaries})
    message(FATAL_ERROR "This copy of the LibNetcode gem was packaged without a library for ${platform}.")
endif()

# The engine copies an imported library next to each program that needs it.
add_library(LibNetcode::Library SHARED IMPORTED GLOBAL)
target_include_directories(LibNetcode::Library INTERFACE ${CMAKE_CURRENT_LIST_DIR}/3rdParty/include)
if(platform STREQUAL "Windows")
    set_target_properties(LibNetcode::Library PROPERTIES IMPORTED_LOCATION ${binaries}/netcode.dll IMPORTED_IMPLIB ${binaries}/netcode.lib)
elseif(platform STREQUAL "Mac")
    set_target_properties(LibNetcode::Library PROPERTIES IMPORTED_LOCATION ${binaries}/libnetcode.1.dylib)
else()
    set_target_properties(LibNetcode::Library PROPERTIES IMPORTED_LOCATION ${binaries}/libnetcode.so.1)
endif()

add_subdirectory(Code)
