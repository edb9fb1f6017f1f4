# Has Go build the libraries and the tool, and offers them as netcode::netcode, netcode::static and netcode::tool.
# The targets always run: Go knows what has changed. Copying only a changed library spares the relinks.

find_program(NETCODE_GO go DOC "The Go compiler" NO_CMAKE_FIND_ROOT_PATH)
if(NOT NETCODE_GO)
  message(FATAL_ERROR "libnetcode needs Go 1.26 or later, and 'go' is not on the PATH.")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Platform.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Size.cmake")

set(netcode_check_flags)
if(NETCODE_STRICT)
  list(APPEND netcode_check_flags -Werror)
endif()
if(NETCODE_SANITIZE)
  list(APPEND netcode_check_flags -fsanitize=address,undefined -fno-sanitize-recover=all)
endif()

# Go splits its options at spaces, except within quotes.
function(netcode_quote result)
  list(JOIN ARGN "' '" joined)
  set(${result} "'${joined}'" PARENT_SCOPE)
endfunction()

set(go_build "${NETCODE_GO}" build -trimpath -buildvcs=false)
set(go_tags -tags netcode_library,${go_size_tags})
if(NETCODE_ICE)
  set(go_tags -tags netcode_library,${go_size_tags},netcode_ice)
endif()
netcode_quote(cgo_compiler ${netcode_cc})
netcode_quote(cgo_flags -O2 -g ${size_c_flags} ${netcode_target_flags} ${netcode_check_flags})
set(with_cgo "${CMAKE_COMMAND}" -E env ${netcode_go_target} CGO_ENABLED=1 "CC=${cgo_compiler}"
  "CGO_CFLAGS=${cgo_flags}" "CGO_LDFLAGS=${cgo_flags}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin" "${PROJECT_BINARY_DIR}/lib" "${PROJECT_BINARY_DIR}/go")

if(NETCODE_STATIC OR IOS)
  include("${CMAKE_CURRENT_LIST_DIR}/Static.cmake")
endif()
if(IOS)
  add_custom_target(netcode_library)
  add_dependencies(netcode_library netcode_static)
  netcode_import_static(netcode::netcode)
else()
  include("${CMAKE_CURRENT_LIST_DIR}/Shared.cmake")
endif()

# netcode::tool runs on the machine that builds, whatever the target is.
set(netcode_tool "${PROJECT_BINARY_DIR}/bin/netcode")
if(CMAKE_HOST_WIN32)
  string(APPEND netcode_tool .exe)
endif()
add_custom_target(netcode_tool
  COMMAND "${CMAKE_COMMAND}" -E env CGO_ENABLED=0 ${go_build} -o "${netcode_tool}" ./cmd/netcode
  BYPRODUCTS "${netcode_tool}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)
add_executable(netcode::tool IMPORTED GLOBAL)
set_target_properties(netcode::tool PROPERTIES IMPORTED_LOCATION "${netcode_tool}")
add_dependencies(netcode::tool netcode_tool)

include("${CMAKE_CURRENT_LIST_DIR}/netcode-generate.cmake")
