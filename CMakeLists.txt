# For add_subdirectory and FetchContent: builds the library with cargo, and defines Kineo::kineo.

cmake_minimum_required(VERSION 3.20)
project(Kineo LANGUAGES C)

option(KINEO_STATIC "Make Kineo::kineo the static library" OFF)
set(KINEO_RUST_TARGET "" CACHE STRING "The Rust target, if it is not this machine")
set(KINEO_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(KINEO_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT KINEO_CARGO)
    message(FATAL_ERROR "Building Kineo needs Rust's cargo. Install it, or use a Kineo SDK.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT KINEO_RUST_TARGET)
    message(FATAL_ERROR "Set KINEO_RUST_TARGET to the Rust name of the target.")
endif()

# Always optimised: a debug build of a game does not want slow animation.
set(arguments --release --locked --lib --package kineo-library --target-dir "${KINEO_CARGO_TARGET_DIR}")
set(output "${KINEO_CARGO_TARGET_DIR}/release")
if(KINEO_RUST_TARGET)
    list(APPEND arguments --target "${KINEO_RUST_TARGET}")
    set(output "${KINEO_CARGO_TARGET_DIR}/${KINEO_RUST_TARGET}/release")
endif()

include(bindings/cmake/KineoTargets.cmake)
kineo_define_targets("${PROJECT_SOURCE_DIR}/include" "${output}" "${output}" GLOBAL)

add_custom_target(kineo_cargo
    COMMAND "${KINEO_CARGO}" build ${arguments}
    BYPRODUCTS ${KINEO_LIBRARY_FILES}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
add_dependencies(Kineo::shared kineo_cargo)
add_dependencies(Kineo::static kineo_cargo)
