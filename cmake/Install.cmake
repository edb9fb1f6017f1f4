# Installs the libraries with their CMake and pkg-config files, which work from wherever the tree is moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(netcode_library_dir "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
  set(netcode_library_dir "${CMAKE_INSTALL_BINDIR}")
endif()
if(NOT IOS)
  install(PROGRAMS "${netcode_library}" DESTINATION "${netcode_library_dir}")
  if(NOT netcode_link_file STREQUAL netcode_library)
    install(FILES "${netcode_link_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  endif()
endif()
if(TARGET netcode::static)
  install(FILES "${netcode_archive}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()

# The installed tool is the target's. A phone has no use for one.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_OSX_ARCHITECTURES)
  set_target_properties(netcode_tool PROPERTIES EXCLUDE_FROM_ALL FALSE)
  install(PROGRAMS "${netcode_tool}" DESTINATION "${CMAKE_INSTALL_BINDIR}")
elseif(NOT IOS AND NOT ANDROID)
  set(installed_tool "${PROJECT_BINARY_DIR}/go/netcode${CMAKE_EXECUTABLE_SUFFIX}")
  add_custom_target(netcode_installed_tool ALL
    COMMAND "${CMAKE_COMMAND}" -E env ${netcode_go_target} CGO_ENABLED=0 ${go_build} -ldflags=-w -o "${installed_tool}" ./cmd/netcode
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    VERBATIM)
  install(PROGRAMS "${installed_tool}" DESTINATION "${CMAKE_INSTALL_BINDIR}")
endif()

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/netcode")
configure_package_config_file(cmake/netcode-config.cmake.in netcode-config.cmake
  INSTALL_DESTINATION "${package_dir}"
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR netcode_library_dir)
file(STRINGS include/netcode.h api_level REGEX "define NETCODE_VERSION_FULL")
string(REGEX MATCH "[0-9.]+" api_level "${api_level}")
write_basic_package_version_file(netcode-library-version.cmake COMPATIBILITY AnyNewerVersion)
write_basic_package_version_file(netcode-api-version.cmake VERSION ${api_level} COMPATIBILITY SameMajorVersion)
configure_file(cmake/netcode-config-version.cmake.in netcode-config-version.cmake @ONLY)

# The notices are made with the library, since whoever installs it may not have Go.
set(notices "${PROJECT_BINARY_DIR}/NOTICES")
add_custom_command(OUTPUT "${notices}"
  COMMAND "${CMAKE_COMMAND}" -E env ${netcode_go_target}
    "${CMAKE_COMMAND}" "-DGO=${NETCODE_GO}" "-DOUTPUT=${notices}" -P "${PROJECT_SOURCE_DIR}/cmake/Notices.cmake"
  DEPENDS go.mod cmake/Notices.cmake
  VERBATIM)
add_custom_target(netcode_notices ALL DEPENDS "${notices}")
add_dependencies(netcode_tool netcode_notices)

file(RELATIVE_PATH lib_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN netcode_archive_needs " " private_libraries)
configure_file(cmake/netcode.pc.in netcode.pc @ONLY)

install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}" FILES_MATCHING PATTERN "*.h" PATTERN "*.hpp")
install(FILES "${PROJECT_BINARY_DIR}/netcode-config.cmake" "${PROJECT_BINARY_DIR}/netcode-config-version.cmake"
  "${PROJECT_BINARY_DIR}/netcode-library-version.cmake" "${PROJECT_BINARY_DIR}/netcode-api-version.cmake"
  cmake/netcode-generate.cmake
  DESTINATION "${package_dir}")
install(FILES "${PROJECT_BINARY_DIR}/netcode.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES cmd/netcode/internal/schemas/netcode.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/netcode")
install(FILES LICENSE "${notices}" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
