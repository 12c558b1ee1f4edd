# Defines Kineo::shared, Kineo::static and Kineo::kineo, which is the first of these unless
# KINEO_STATIC is set. Sets KINEO_LIBRARY_FILES. Further arguments go to add_library.
function(kineo_define_targets include_folder library_folder dll_folder)
    add_library(Kineo::shared SHARED IMPORTED ${ARGN})
    add_library(Kineo::static STATIC IMPORTED ${ARGN})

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
        set_target_properties(Kineo::shared PROPERTIES IMPORTED_IMPLIB "${import}")
    elseif(APPLE)
        set(shared "${library_folder}/libkineo.dylib")
        set(system "")
        set_target_properties(Kineo::shared PROPERTIES IMPORTED_SONAME "@rpath/libkineo.dylib")
    else()
        set(shared "${library_folder}/libkineo.so")
        set(system dl m)
        if(NOT ANDROID)
            list(APPEND system pthread rt)
        endif()
        set_target_properties(Kineo::shared PROPERTIES IMPORTED_SONAME "libkineo.so")
    endif()

    set_target_properties(Kineo::shared PROPERTIES
        IMPORTED_LOCATION "${shared}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_folder}")
    set_target_properties(Kineo::static PROPERTIES
        IMPORTED_LOCATION "${static}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_folder}"
        INTERFACE_LINK_LIBRARIES "${system}")

    if(KINEO_STATIC)
        add_library(Kineo::kineo ALIAS Kineo::static)
    else()
        add_library(Kineo::kineo ALIAS Kineo::shared)
    endif()
    set(KINEO_LIBRARY_FILES "${shared}" "${static}" ${import} PARENT_SCOPE)
endfunction()
