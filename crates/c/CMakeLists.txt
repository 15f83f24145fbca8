# Builds the C library with Cargo, and installs it with its headers and the files that find it.
#
#     cmake -S crates/c -B target/c && cmake --build target/c && cmake --install target/c

cmake_minimum_required(VERSION 3.21)

cmake_path(SET workspace NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
file(STRINGS "${workspace}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tilehit VERSION "${version}" LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(FATAL_ERROR "This installs on Linux. Elsewhere, use `cargo build --release -p tilehit-c`.")
endif()

set(TILEHIT_CARGO_TARGET_DIR "${CMAKE_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(built "${TILEHIT_CARGO_TARGET_DIR}/release")

# Every release keeps all earlier functions, so this number never changes. Only an installed library
# has the name: a program that is linked in Cargo's own folder finds no such file there.
set(soname libtilehit_c.so.1)

add_custom_target(library ALL
    COMMAND cargo rustc --release -p tilehit-c --lib --target-dir "${TILEHIT_CARGO_TARGET_DIR}"
            -- "-Clink-arg=-Wl,-soname,${soname}"
    WORKING_DIRECTORY "${workspace}"
    USES_TERMINAL VERBATIM)

set(config "${CMAKE_INSTALL_LIBDIR}/cmake/tilehit")
configure_package_config_file(packaging/tilehit-config.cmake.in tilehit-config.cmake
    INSTALL_DESTINATION "${config}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(tilehit-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH headers_from_library "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(packaging/tilehit.pc.in tilehit.pc @ONLY)
file(CREATE_LINK "${soname}" "${CMAKE_BINARY_DIR}/libtilehit_c.so" SYMBOLIC)

install(FILES include/tilehit.h include/tilehit_ffi.h TYPE INCLUDE)
install(PROGRAMS "${built}/libtilehit_c.so" TYPE LIB RENAME "${soname}")
install(FILES "${built}/libtilehit_c.a" "${CMAKE_BINARY_DIR}/libtilehit_c.so" TYPE LIB)
install(FILES "${CMAKE_BINARY_DIR}/tilehit.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${CMAKE_BINARY_DIR}/tilehit-config.cmake" "${CMAKE_BINARY_DIR}/tilehit-config-version.cmake"
    DESTINATION "${config}")
