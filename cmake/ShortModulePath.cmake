# cmake -DSOURCE=... -DOUTPUT=... -DENTRIES=... -P ShortModulePath.cmake
#
# Go keeps a package's whole path in the name of each of its functions and types. So the libraries are built as if the module's path
# were "lnc", and as if the packages of replication/internal were at its top. Their stack traces show those paths.
#
# This script copies the source files to the folder OUTPUT/short, with the short paths in their imports. It writes OUTPUT/short.json
# for go build's -overlay, which also has the entries of OUTPUT/overlay.json, and the JSON in ENTRIES.
cmake_minimum_required(VERSION 3.16)

file(STRINGS "${SOURCE}/go.mod" module REGEX "^module ")
string(REGEX REPLACE "^module +" "" module "${module}")

file(GLOB_RECURSE files RELATIVE "${SOURCE}"
  "${SOURCE}/capi/*.go" "${SOURCE}/internal/*.go" "${SOURCE}/netcode/*.go" "${SOURCE}/replication/*.go")
list(FILTER files EXCLUDE REGEX "_test\\.go$")

set(entries "${ENTRIES}")
foreach(name go.mod ${files})
  file(READ "${SOURCE}/${name}" text)
  string(REPLACE "${module}/replication/internal" lnc text "${text}")
  string(REPLACE "${module}" lnc text "${text}")
  file(WRITE "${OUTPUT}/short/${name}" "${text}")
  string(APPEND entries "\n    \"${name}\": \"${OUTPUT}/short/${name}\",")
endforeach()

file(READ "${OUTPUT}/overlay.json" overlay)
string(REPLACE "\"Replace\": {" "\"Replace\": {${entries}" overlay "${overlay}")
string(REPLACE "\"replication/internal/" "\"" overlay "${overlay}")
file(WRITE "${OUTPUT}/short.json" "${overlay}")
