# A project that uses the installed library.
#
#     cmake -S crates/c/examples -B target/tour -DCMAKE_PREFIX_PATH=PREFIX && cmake --build target/tour

cmake_minimum_required(VERSION 3.21)
project(tour LANGUAGES C)
find_package(tilehit 0.1 REQUIRED)

add_executable(tour tour.c)
target_link_libraries(tour tilehit::tilehit)

add_executable(tour-static tour.c)
target_link_libraries(tour-static tilehit::static)
