find_package(Threads REQUIRED)

add_library(fixtures STATIC check.c pair.c game.c party.c)
target_link_libraries(fixtures PUBLIC netcode::netcode m)

foreach(source connection.c callbacks.c hooks.c server_config.c extensions.c session.c messages.c deferred.c joining.c own_transport.c world.c input.c limits.c prediction.c attachment.c live.c generated.c defaults.c threads.c headers.cpp)
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} test_${source})
  target_link_libraries(test_${name} PRIVATE fixtures Threads::Threads)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()

foreach(name saves replays migration)
  add_executable(test_${name} test_${name}.c colony.c)
  netcode_generate(test_${name} colony.yaml)
  target_link_libraries(test_${name} PRIVATE fixtures)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()

add_subdirectory(manual)

# netcode_bits.h needs no library. It gives the same bits as C++, and with the options that loosen floating point.
configure_file(test_bits.c test_bits_cxx.cpp COPYONLY)
add_executable(test_bits test_bits.c check.c)
add_executable(test_bits_cxx "${CMAKE_CURRENT_BINARY_DIR}/test_bits_cxx.cpp" check.c)
target_compile_options(test_bits_cxx PRIVATE -ffast-math)
foreach(name bits bits_cxx)
  target_compile_options(test_${name} PRIVATE -Wconversion -Wshadow)
  target_include_directories(test_${name} PRIVATE . "$<TARGET_PROPERTY:netcode::netcode,INTERFACE_INCLUDE_DIRECTORIES>")
  add_test(NAME ${name} COMMAND test_${name} "${CMAKE_CURRENT_SOURCE_DIR}/../netcode/bitpack/testdata/vectors.txt")
endforeach()

if(NETCODE_ICE)
  add_executable(test_ice test_ice.c)
  set(size_limit 13000000)
else()
  add_executable(test_ice test_ice_absent.c)
  set(size_limit 6000000)
endif()
target_link_libraries(test_ice PRIVATE fixtures)
add_test(NAME ice COMMAND test_ice)

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(fuzz_calls fuzz/main.c fuzz/arguments.c fuzz/connections.c fuzz/sessions.c)
  target_link_libraries(fuzz_calls PRIVATE fixtures)
  add_test(NAME calls COMMAND fuzz_calls "${CMAKE_CURRENT_SOURCE_DIR}/../replication/testdata/everything.yaml" stream.tmp 0 200)
endif()

configure_file(test_generated.c test_generated_cxx.cpp COPYONLY)
add_executable(test_generated_cxx "${CMAKE_CURRENT_BINARY_DIR}/test_generated_cxx.cpp")
target_include_directories(test_generated_cxx PRIVATE .)
target_link_libraries(test_generated_cxx PRIVATE fixtures)
add_test(NAME generated_cxx COMMAND test_generated_cxx)
netcode_generate(test_defaults defaults.yaml)
netcode_generate(test_generated awkward.yaml PREFIX odd)
netcode_generate(test_generated_cxx awkward.yaml PREFIX odd)

# The hosts load the library themselves, after they have set themselves up.
get_target_property(library netcode::netcode IMPORTED_LOCATION)
get_target_property(headers netcode::netcode INTERFACE_INCLUDE_DIRECTORIES)
if(WIN32)
  add_executable(test_host test_host_windows.c check.c)
else()
  add_executable(test_host test_host.c check.c)
endif()
target_include_directories(test_host PRIVATE "${headers}")
target_link_libraries(test_host PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_test(NAME host COMMAND test_host "${library}")

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND NOT NETCODE_SANITIZE)
  add_test(NAME exports COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh" "${library}" "${headers}" ${size_limit})

  if(go_yaml_overlay) # which is not set when the tests are built against an installed library
    add_test(NAME yaml COMMAND "${NETCODE_GO}" test -tags netcode_yaml_parser_only ${go_yaml_overlay}
      ./replication/internal/libyaml ./replication/internal/document ./replication/internal/schema
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endif()

  # It has a getaddrinfo of its own, which the library must find.
  add_executable(test_names test_names.c)
  set_target_properties(test_names PROPERTIES ENABLE_EXPORTS ON)
  target_link_libraries(test_names PRIVATE fixtures)
  add_test(NAME names COMMAND test_names)

  add_executable(test_reports test_reports.c)
  target_link_libraries(test_reports PRIVATE fixtures)
  add_test(NAME reports COMMAND test_reports)

  add_executable(test_leaks test_leaks.c)
  target_link_libraries(test_leaks PRIVATE fixtures)
  add_test(NAME leaks COMMAND test_leaks)

  find_library(NETCODE_BOEHM gc)
  find_path(NETCODE_BOEHM_HEADERS gc.h)
  if(NETCODE_BOEHM AND NETCODE_BOEHM_HEADERS)
    set_target_properties(fixtures PROPERTIES POSITION_INDEPENDENT_CODE ON)
    add_library(collected MODULE collected.c)
    add_executable(test_collector test_collector.c check.c)
    foreach(target collected test_collector)
      target_include_directories(${target} SYSTEM PRIVATE "${NETCODE_BOEHM_HEADERS}")
      target_link_libraries(${target} PRIVATE "${NETCODE_BOEHM}" Threads::Threads ${CMAKE_DL_LIBS})
    endforeach()
    target_link_libraries(collected PRIVATE fixtures)
    foreach(first collector library)
      add_test(NAME collector_${first}_first COMMAND test_collector $<TARGET_FILE:collected> ${first})
    endforeach()
  else()
    add_test(NAME collector COMMAND sh -c "echo \"Boehm's collector is not installed (libgc-dev)\"; test -z \"$CI\" && exit 77")
    set_tests_properties(collector PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endif()

if(TARGET netcode::static)
  add_executable(test_static test_static.c check.c pair.c)
  target_link_libraries(test_static PRIVATE netcode::static)
  add_test(NAME static COMMAND test_static)
endif()

if(NETCODE_INSTALL AND UNIX AND NOT CMAKE_CROSSCOMPILING AND NOT NETCODE_SANITIZE)
  add_test(NAME package COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/package/run.sh" "${PROJECT_BINARY_DIR}")
endif()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 200)
