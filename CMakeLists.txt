# For add_subdirectory and FetchContent: builds the library with cargo, and defines Kineo::kineo,
# Kineo::runtime and kineo_bake.

cmake_minimum_required(VERSION 3.20)
project(Kineo LANGUAGES C)

option(KINEO_STATIC "Make Kineo::kineo and Kineo::runtime the static libraries" OFF)
set(KINEO_RUST_TARGET "" CACHE STRING "The Rust target, if it is not this machine")
set(KINEO_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(KINEO_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT KINEO_CARGO)
    message(FATAL_ERROR "Building Kineo needs Rust's cargo. Install it, or use a Kineo SDK.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT KINEO_RUST_TARGET)
    message(FATAL_ERROR "Set KINEO_RUST_TARGET to the Rust name of the target.")
endif()

set(cargo_build "${KINEO_CARGO}" build --locked --target-dir "${KINEO_CARGO_TARGET_DIR}")
include(bindings/cmake/KineoTargets.cmake)

# Always optimised: a debug build of a game does not want slow animation. Each is built only if it
# is used. Further arguments go to cargo.
function(kineo_add_library alias prefix profile)
    set(arguments --profile ${profile} --lib --package kineo-library ${ARGN})
    set(output "${KINEO_CARGO_TARGET_DIR}/${profile}")
    if(KINEO_RUST_TARGET)
        list(APPEND arguments --target "${KINEO_RUST_TARGET}")
        set(output "${KINEO_CARGO_TARGET_DIR}/${KINEO_RUST_TARGET}/${profile}")
    endif()
    kineo_define_targets(${alias} "${prefix}"
        "${PROJECT_SOURCE_DIR}/include" "${output}" "${output}" GLOBAL)
    add_custom_target(kineo_${prefix}cargo
        COMMAND ${cargo_build} ${arguments}
        BYPRODUCTS ${KINEO_LIBRARY_FILES}
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        USES_TERMINAL VERBATIM)
    add_dependencies(Kineo::${prefix}shared kineo_${prefix}cargo)
    add_dependencies(Kineo::${prefix}static kineo_${prefix}cargo)
endfunction()

kineo_add_library(Kineo::kineo "" release)
kineo_add_library(Kineo::runtime runtime_ runtime --no-default-features)

kineo_define_command("${KINEO_CARGO_TARGET_DIR}/release" GLOBAL)
add_custom_target(kineo_command_cargo
    COMMAND ${cargo_build} --release --package kineo-cli
    BYPRODUCTS "${KINEO_COMMAND_FILE}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
