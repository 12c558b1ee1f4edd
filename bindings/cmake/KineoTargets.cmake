include("${CMAKE_CURRENT_LIST_DIR}/KineoBake.cmake")

# Defines Kineo::<prefix>shared, Kineo::<prefix>static and <alias>, which is the first of these unless
# KINEO_STATIC is set. Sets KINEO_LIBRARY_FILES. Further arguments go to add_library.
function(kineo_define_targets alias prefix include_folder library_folder dll_folder)
    set(shared_target Kineo::${prefix}shared)
    set(static_target Kineo::${prefix}static)
    add_library(${shared_target} SHARED IMPORTED ${ARGN})
    add_library(${static_target} STATIC IMPORTED ${ARGN})

    set(static "${library_folder}/libkineo.a")
    set(import "")
    if(WIN32)
        set(shared "${dll_folder}/kineo.dll")
        set(import "${library_folder}/libkineo.dll.a")
        # Either toolchain can link the other's DLL, but only its own static library.
        if(EXISTS "${library_folder}/kineo.dll.lib" OR (MSVC AND NOT EXISTS "${import}"))
            set(import "${library_folder}/kineo.dll.lib")
            set(static "${library_folder}/kineo.lib")
        endif()
        set(system ws2_32 userenv ntdll dbghelp advapi32)
        set_target_properties(${shared_target} PROPERTIES IMPORTED_IMPLIB "${import}")
    elseif(APPLE)
        set(shared "${library_folder}/libkineo.dylib")
        set(system "")
        set_target_properties(${shared_target} PROPERTIES IMPORTED_SONAME "@rpath/libkineo.dylib")
    else()
        set(shared "${library_folder}/libkineo.so")
        set(system dl m)
        if(ANDROID)
            list(APPEND system log unwind)
        else()
            list(APPEND system pthread rt)
        endif()
        set_target_properties(${shared_target} PROPERTIES IMPORTED_SONAME "libkineo.so")
    endif()

    set_target_properties(${shared_target} PROPERTIES
        IMPORTED_LOCATION "${shared}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_folder}")
    set_target_properties(${static_target} PROPERTIES
        IMPORTED_LOCATION "${static}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_folder}"
        INTERFACE_LINK_LIBRARIES "${system}")

    if(KINEO_STATIC)
        add_library(${alias} ALIAS ${static_target})
    else()
        add_library(${alias} ALIAS ${shared_target})
    endif()
    set(KINEO_LIBRARY_FILES "${shared}" "${static}" ${import} PARENT_SCOPE)
endfunction()

# Defines Kineo::command, for kineo_bake. Sets KINEO_COMMAND_FILE.
function(kineo_define_command folder)
    set(command "${folder}/kineo")
    if(CMAKE_HOST_WIN32)
        string(APPEND command ".exe")
    endif()
    add_executable(Kineo::command IMPORTED ${ARGN})
    set_target_properties(Kineo::command PROPERTIES IMPORTED_LOCATION "${command}")
    set(KINEO_COMMAND_FILE "${command}" PARENT_SCOPE)
endfunction()
