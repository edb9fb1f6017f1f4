# cmake -DGO=go -DOUTPUT=FILE [-DSYSTEMS=linux;windows] -P Notices.cmake
# Writes the licences of Go and of the modules that are linked in, which ask to go with any binary. SYSTEMS are values of
# GOOS, and the default is the one in the environment.
cmake_minimum_required(VERSION 3.16)

function(ask_go result)
  execute_process(COMMAND "${GO}" ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/.."
    OUTPUT_VARIABLE lines OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "Go cannot list the modules whose licences go with the library.")
  endif()
  string(REPLACE "\\" "/" lines "${lines}")
  string(REPLACE "\n" ";" lines "${lines}")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

if(NOT SYSTEMS)
  ask_go(SYSTEMS env GOOS)
endif()
set(ENV{CGO_ENABLED} 1)
foreach(system ${SYSTEMS})
  set(ENV{GOOS} ${system})
  ask_go(found list -tags netcode_ice -deps -f "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}" ./capi ./cmd/netcode)
  list(APPEND modules ${found})
endforeach()
list(REMOVE_DUPLICATES modules)
list(SORT modules)

# Go has the same licence as its own modules, and some distributions leave Go's copy out of GOROOT.
ask_go(folder list -m -f {{.Dir}} golang.org/x/crypto)
list(PREPEND modules "Go ${folder}")

foreach(module ${modules})
  string(REGEX MATCH "^([^ ]+) (.*)" module "${module}")
  set(folder "${CMAKE_MATCH_2}")
  string(APPEND notices "==== ${CMAKE_MATCH_1} ====\n")
  file(GLOB names LIST_DIRECTORIES false RELATIVE "${folder}" "${folder}/*")
  list(FILTER names INCLUDE REGEX "^(LICEN[CS]E|[Ll]icen[cs]e|NOTICE)")
  foreach(name ${names})
    file(READ "${folder}/${name}" text)
    string(APPEND notices "${text}")
  endforeach()
  string(APPEND notices "\n")
endforeach()
file(WRITE "${OUTPUT}" "${notices}")
