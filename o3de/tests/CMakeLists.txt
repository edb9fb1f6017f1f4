# Builds the packaged gem by its own CMake files, and the programs that test it. The functions here stand in for those of the engine's
# build, which also needs its Python and its third-party packages.
cmake_minimum_required(VERSION 3.18)
project(LibNetcodeTests CXX)
find_package(Qt5 REQUIRED COMPONENTS Widgets)

# These are the settings of the engine's profile configuration, without its optimisation.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-exceptions -msse4.1 -Wall -Werror -Wno-undefined-var-template)
add_compile_definitions(LINUX LINUX64 NDEBUG _PROFILE AZ_PROFILE_BUILD AZ_ENABLE_TRACING AZ_ENABLE_DEBUG_TOOLS [[AZ_BUILD_CONFIGURATION_TYPE="profile"]])

foreach(name AzCore AzFramework AzToolsFramework)
    set(folder ${O3DE_ENGINE}/Code/Framework/${name})
    add_library(AZ::${name} INTERFACE IMPORTED)
    target_include_directories(AZ::${name} INTERFACE ${folder} ${O3DE_INCLUDE})
    if(EXISTS ${folder}/Platform/Linux)
        target_include_directories(AZ::${name} INTERFACE ${folder}/Platform/Linux)
    endif()
    target_link_libraries(AZ::${name} INTERFACE ${O3DE_LIBRARY})
endforeach()
add_library(3rdParty::Qt::Widgets INTERFACE IMPORTED)
target_link_libraries(3rdParty::Qt::Widgets INTERFACE Qt5::Widgets)

set(PAL_PLATFORM_NAME Linux)
set(PAL_TRAIT_BUILD_HOST_TOOLS ON)
set(PAL_TRAIT_MONOLITHIC_DRIVEN_MODULE_TYPE MODULE)

function(o3de_gem_setup)
endfunction()

function(ly_create_alias)
    cmake_parse_arguments(arg "" "NAME;NAMESPACE;TARGETS" "" ${ARGN})
    get_target_property(target ${arg_TARGETS} ALIASED_TARGET)
    add_library(${arg_NAMESPACE}::${arg_NAME} ALIAS ${target})
endfunction()

function(ly_add_target_files)
    cmake_parse_arguments(arg "" "OUTPUT_SUBDIRECTORY" "TARGETS;FILES" ${ARGN})
    file(COPY ${arg_FILES} DESTINATION ${CMAKE_BINARY_DIR}/${arg_OUTPUT_SUBDIRECTORY})
endfunction()

# The engine also builds from unity files by default. The reflection is the slowest part, and seldom changes.
function(ly_add_target)
    cmake_parse_arguments(arg "STATIC;MODULE;GEM_MODULE" "NAME;NAMESPACE;FILES_CMAKE" "INCLUDE_DIRECTORIES;BUILD_DEPENDENCIES;TARGET_PROPERTIES" ${ARGN})
    include(${arg_FILES_CMAKE})
    set_source_files_properties(${FILES} PROPERTIES UNITY_GROUP rest)
    set_source_files_properties(Source/ReflectRecords.cpp Source/ReflectSession.cpp Source/ReflectStructs.g.cpp Source/ReflectValues.cpp PROPERTIES UNITY_GROUP reflection)
    if(arg_STATIC)
        add_library(${arg_NAME} STATIC ${FILES})
    else()
        add_library(${arg_NAME} MODULE ${FILES})
        target_link_options(${arg_NAME} PRIVATE -Wl,--no-undefined)
    endif()
    add_library(${arg_NAMESPACE}::${arg_NAME} ALIAS ${arg_NAME})
    target_include_directories(${arg_NAME} ${arg_INCLUDE_DIRECTORIES})
    target_link_libraries(${arg_NAME} ${arg_BUILD_DEPENDENCIES})
    set_target_properties(${arg_NAME} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
endfunction()

add_subdirectory(${GEM} gem)

add_executable(host Host.cpp)
target_include_directories(host PRIVATE ${GEM}/Code/Source)
target_link_libraries(host PRIVATE Gem::LibNetcode.API AZ::AzFramework ${CMAKE_DL_LIBS})
add_dependencies(host LibNetcode)

add_executable(tool_page ToolPageTest.cpp ${GEM}/Code/Source/Tools/ToolPage.cpp)
target_include_directories(tool_page PRIVATE ${GEM}/Code/Source/Tools)
target_link_libraries(tool_page PRIVATE Qt5::Core)
