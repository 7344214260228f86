# A project with a target of its own, which takes crawlfuzz from an installation
# or, given CRAWLFUZZ_SOURCE, through FetchContent.
cmake_minimum_required(VERSION 4.4)
project(user LANGUAGES C)

if(CRAWLFUZZ_SOURCE)
  include(FetchContent)
  FetchContent_Declare(crawlfuzz SOURCE_DIR ${CRAWLFUZZ_SOURCE})
  FetchContent_MakeAvailable(crawlfuzz)
else()
  find_package(crawlfuzz 0.1 REQUIRED)
endif()

crawlfuzz_subject(subject SOURCES subject.c)

add_library(toy_target STATIC ../../core/toy.c)
target_link_libraries(toy_target PRIVATE crawlfuzz::core)

crawlfuzz_command(toy toy_target LIBRARIES toy_target SUBJECTS subject)
crawlfuzz_harnesses(toy toy_target LIBRARIES toy_target SUBJECTS subject)
