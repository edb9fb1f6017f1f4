# The headers and examples of the first release, and a header that its tool generated. Do not edit them: they stand for
# programs that users have already built, which must run on today's library. Each includes the headers beside it.
foreach(program echo messages replicate duel)
  add_executable(released_${program} ${program}.c)
  target_link_libraries(released_${program} PRIVATE netcode::netcode m)
  add_test(NAME released_${program} COMMAND released_${program})
  set_tests_properties(released_${program} PROPERTIES TIMEOUT 200)
endforeach()
