# The options that keep the libraries small, without slowing a frame.
#
#   go_size_flags    for go build
#   go_size_env      the environment of go build
#   go_size_ldflags  for Go's linker
#   go_size_tags     build tags
#   size_c_flags     for the C compiler
#   size_link_flags  for the C linker, when it links the shared library
#   go_yaml_overlay  the option that goes with the tag netcode_yaml_parser_only
#
# A target that uses go_size_flags must depend on netcode_go_sources.

# Of go-yaml, the libraries take only the parser. replication/internal/libyaml/doc.go explains how.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/go.mod")
execute_process(COMMAND "${NETCODE_GO}" list -f {{.Dir}} go.yaml.in/yaml/v4 WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  OUTPUT_VARIABLE go_yaml OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE go_error RESULT_VARIABLE go_failed)
if(go_failed)
  message(FATAL_ERROR "Go could not fetch libnetcode's dependencies:\n${go_error}")
endif()
string(REPLACE "\\" / go_yaml "${go_yaml}")
configure_file("${PROJECT_SOURCE_DIR}/replication/internal/libyaml/overlay.json.in" "${PROJECT_BINARY_DIR}/go/overlay.json" @ONLY)
set(go_yaml_overlay "-overlay=${PROJECT_BINARY_DIR}/go/overlay.json")
set(go_size_tags netcode_yaml_parser_only)

foreach(name GOVERSION GOROOT GOMODCACHE)
  execute_process(COMMAND "${NETCODE_GO}" env ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE go_${name} OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REPLACE "\\" / go_${name} "${go_${name}}")
endforeach()

# Go's FIPS 140 mode and its self-tests keep AES, SHA-3, SHA-512 and P-256 linked, which the libraries never use. The files in crypto/
# leave them out, and change no algorithm. ICE needs them, and Go allows no overlay on a toolchain that is in its module cache.
set(less_crypto)
string(FIND "${go_GOROOT}" "${go_GOMODCACHE}/" root_in_cache)
if(go_GOVERSION MATCHES "^go1\\.26" AND NOT NETCODE_ICE AND NOT root_in_cache EQUAL 0)
  # Each file of Go's, and what takes its place, if anything does.
  foreach(entry ecdh/nist.go internal/fips140/ecdh/cast.go internal/fips140/ecdh/ecdh.go=ecdh
      internal/fips140/cast.go internal/fips140/fips140.go=fips140 internal/fips140hash/hash.go=fips140hash
      internal/fips140/drbg/cast.go internal/fips140/drbg/entropy_fips140.go internal/fips140/drbg/ctrdrbg.go=drbg)
    string(REGEX MATCH "^([^=]+)=?(.*)" entry "${entry}")
    set(replacement)
    if(CMAKE_MATCH_2)
      set(replacement "${CMAKE_CURRENT_LIST_DIR}/crypto/${CMAKE_MATCH_2}.go.in")
    endif()
    string(APPEND less_crypto "\"${go_GOROOT}/src/crypto/${CMAKE_MATCH_1}\": \"${replacement}\", ")
  endforeach()
endif()

add_custom_target(netcode_go_sources
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DOUTPUT=${PROJECT_BINARY_DIR}/go" "-DENTRIES=${less_crypto}"
    -P "${CMAKE_CURRENT_LIST_DIR}/ShortModulePath.cmake"
  VERBATIM)

# The name of a generic function spells out every field of its type arguments. A hash, of 64 digits, replaces a longer one.
set(short_names -d=maxshapelen=64)
set(go_size_flags "-overlay=${PROJECT_BINARY_DIR}/go/short.json" -gcflags=all=${short_names})

# A frame spends next to no time in these packages, so they are not inlined. Measure before adding one: many packages grow without inlining.
# A package takes only the last -gcflags that matches it. Windows' library is the largest, so it adds some that a frame uses lightly.
set(lightly_used)
if(WIN32)
  set(lightly_used lnc/replication lnc/recording lnc/rowcodec lnc/lockstep lnc/stream lnc/schema)
endif()
foreach(package crypto/internal/fips140/edwards25519/field fmt os path/filepath reflect strconv strings syscall time unicode unique
    internal/bisect internal/filepathlite internal/fmtsort internal/godebug internal/poll internal/runtime/cgroup internal/strconv internal/syscall/...
    lnc/libyaml lnc/document lnc/save lnc/migration lnc/control lnc/join lnc/observer lnc/internal/observe lnc/placed lnc/playback lnc/replay lnc/capi/internal/streamfile
    ${lightly_used})
  list(APPEND go_size_flags "-gcflags=${package}=${short_names} -l")
endforeach()

# Go 1.26's new collector adds 45 KB, and gains nothing where a steady tick allocates nothing. Later versions may not offer the old one.
set(go_size_env)
if(go_GOVERSION MATCHES "^go1\\.26")
  set(go_size_env GOEXPERIMENT=nogreenteagc)
endif()

# Go would pad each function to a multiple of 32 bytes on x86-64, and of 16 on arm64.
set(go_size_ldflags -funcalign=4)

# MinGW would link its own printf, with floating point and wide strings. The library formats only strings and ints, as Windows' does.
# C's functions are packed as Go's are, and optimised for size, since they do little but call Go.
set(size_c_flags)
if(WIN32)
  set(size_c_flags -D__USE_MINGW_ANSI_STDIO=0 -falign-functions=4 -Os)
endif()

# On Linux, packing the table of relocations saves 0.57 MB. glibc reads such a table from version 2.36 on.
set(size_link_flags)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(pack_relocations -Wl,-z,pack-relative-relocs)
  if(NOT DEFINED NETCODE_PACKS_RELOCATIONS)
    include(CheckCSourceCompiles)
    include(CMakePushCheckState)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_LINK_OPTIONS ${pack_relocations} -Wl,--fatal-warnings)
    check_c_source_compiles("#include <features.h>\n#if !__GLIBC_PREREQ(2, 36)\n#error\n#endif\nint main(void) { return 0; }"
      NETCODE_PACKS_RELOCATIONS)
    cmake_pop_check_state()
  endif()
  if(NETCODE_PACKS_RELOCATIONS)
    set(size_link_flags ${pack_relocations})
  endif()
endif()
