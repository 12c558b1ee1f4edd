# A user's project, which `cargo xtask test package` copies out of the checkout and builds.

cmake_minimum_required(VERSION 3.20)
project(Consumer LANGUAGES C CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Kineo GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
    FetchContent_MakeAvailable(Kineo)
else()
    find_package(Kineo 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_compile_features(consumer PRIVATE cxx_std_17)
target_link_libraries(consumer PRIVATE Kineo::kineo)
# The same place under every generator.
set_target_properties(consumer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

if(WIN32 AND NOT KINEO_STATIC)
    add_custom_command(TARGET consumer POST_BUILD COMMAND "${CMAKE_COMMAND}" -E copy_if_different
        "$<TARGET_FILE:Kineo::kineo>" "$<TARGET_FILE_DIR:consumer>")
endif()
