cmake_minimum_required(VERSION 4.4)
project(versions LANGUAGES C)
find_package(crawlfuzz 0.1 REQUIRED)

add_library(versions_target STATIC versions.c)
target_link_libraries(versions_target PRIVATE crawlfuzz::core)

crawlfuzz_command(versions versions_target LIBRARIES versions_target)
crawlfuzz_harnesses(versions versions_target LIBRARIES versions_target)
