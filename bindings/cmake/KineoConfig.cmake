# find_package(Kineo) in an SDK. Every path is relative to this file, so the SDK can move.

if(CMAKE_VERSION VERSION_LESS 3.20)
    set(Kineo_FOUND FALSE)
    set(Kineo_NOT_FOUND_MESSAGE "Kineo needs CMake 3.20 or later.")
elseif(NOT TARGET Kineo::kineo)
    get_filename_component(_kineo_sdk "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    include("${CMAKE_CURRENT_LIST_DIR}/KineoTargets.cmake")
    kineo_define_targets(Kineo::kineo ""
        "${_kineo_sdk}/include" "${_kineo_sdk}/lib" "${_kineo_sdk}/bin")
    kineo_define_targets(Kineo::runtime runtime_
        "${_kineo_sdk}/include" "${_kineo_sdk}/lib/runtime" "${_kineo_sdk}/bin/runtime")
    if(NOT CMAKE_CROSSCOMPILING)
        kineo_define_command("${_kineo_sdk}/bin")
    endif()
    unset(_kineo_sdk)
endif()
