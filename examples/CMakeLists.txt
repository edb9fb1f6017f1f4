add_library(arena STATIC arena/arena.c arena/step.c)
netcode_generate(arena arena/arena.yaml)
target_link_libraries(arena PUBLIC netcode::netcode m)
foreach(program server bots guest)
  add_executable(arena_${program} arena/${program}.c)
  target_link_libraries(arena_${program} PRIVATE arena)
endforeach()
target_sources(arena_server PRIVATE arena/game.c)
target_sources(arena_bots PRIVATE arena/brain.c)
target_sources(arena_guest PRIVATE arena/brain.c)
add_test(NAME arena COMMAND sh -c "\"$@\" ./arena_server${CMAKE_EXECUTABLE_SUFFIX} 2 | \"$@\" ./arena_bots${CMAKE_EXECUTABLE_SUFFIX}"
  sh ${CMAKE_CROSSCOMPILING_EMULATOR} WORKING_DIRECTORY $<TARGET_FILE_DIR:arena_server>)
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME open_arena COMMAND "${CMAKE_COMMAND}" -E env "BUILD=${PROJECT_BINARY_DIR}"
    "${CMAKE_CURRENT_SOURCE_DIR}/arena/play" $<TARGET_FILE:arena_guest> $<TARGET_FILE:arena_guest>)
endif()

add_executable(duel duel/duel.c)
netcode_generate(duel duel/duel.yaml)
target_link_libraries(duel PRIVATE netcode::netcode m)
add_test(NAME duel COMMAND duel)

# The server of docs/first-browser-game.md, which bindings/web/check plays.
add_executable(dots_server dots/server.c)
netcode_generate(dots_server dots/dots.yaml)
target_link_libraries(dots_server PRIVATE netcode::netcode m)

add_subdirectory(island)

# netcode/ice/nat runs a pair of these.
add_executable(example_hosted hosted.c)
target_link_libraries(example_hosted PRIVATE netcode::netcode)

foreach(example echo messages replicate)
  add_executable(example_${example} ${example}.c)
  target_link_libraries(example_${example} PRIVATE netcode::netcode)
  add_test(NAME example_${example} COMMAND example_${example})
endforeach()
