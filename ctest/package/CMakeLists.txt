# A game that takes the library in one of three ways. SOURCE is the checkout, or for FetchContent its git URL.
cmake_minimum_required(VERSION 3.16)
project(game C)

if(WAY STREQUAL find_package)
  foreach(too_new 0.99 1.99 2)
    find_package(netcode ${too_new} QUIET)
    if(netcode_FOUND)
      message(FATAL_ERROR "netcode ${netcode_VERSION} was taken for ${too_new}")
    endif()
  endforeach()
  find_package(netcode 1.4 REQUIRED) # as a project that was written for the netcode C library asks
  find_package(netcode 0.1 REQUIRED) # and one that was written for the first release
elseif(WAY STREQUAL add_subdirectory)
  add_subdirectory("${SOURCE}" netcode)
else()
  include(FetchContent)
  FetchContent_Declare(netcode GIT_REPOSITORY "${SOURCE}" GIT_TAG v0.2.0)
  FetchContent_MakeAvailable(netcode)
endif()

add_executable(game replicate.c)
netcode_generate(game arena.yaml)
target_link_libraries(game PRIVATE netcode::netcode)
