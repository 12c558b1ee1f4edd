# kineo_bake(<name> OUTPUT <file> CONTROLLERS <file>...
#            [ATLAS] [PAGE_SIZE <pixels>] [NO_MESHES] [NO_IMAGES] [STRICT])
#
# Adds a target that bakes as part of the build, and again only when a file that it read has changed.
# A relative OUTPUT is in the build folder, and relative CONTROLLERS are in the source folder.
cmake_policy(PUSH)
cmake_policy(SET CMP0116 NEW)

function(kineo_bake name)
    cmake_parse_arguments(PARSE_ARGV 1 bake
        "ATLAS;NO_MESHES;NO_IMAGES;STRICT" "OUTPUT;PAGE_SIZE" "CONTROLLERS")
    if(NOT bake_OUTPUT OR NOT bake_CONTROLLERS OR bake_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Use kineo_bake(<name> OUTPUT <file> CONTROLLERS <file>... [options]).")
    endif()
    if(KINEO_COMMAND)
        set(command "${KINEO_COMMAND}")
    elseif(TARGET Kineo::command)
        set(command Kineo::command)
    else()
        message(FATAL_ERROR "Set KINEO_COMMAND to a `kineo` command that runs on this machine.")
    endif()

    get_filename_component(output "${bake_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(folder "${output}" DIRECTORY)
    set(controllers "")
    foreach(controller IN LISTS bake_CONTROLLERS)
        get_filename_component(controller "${controller}" ABSOLUTE)
        list(APPEND controllers "${controller}")
    endforeach()
    set(options "")
    foreach(option ATLAS NO_MESHES NO_IMAGES STRICT)
        if(bake_${option})
            string(TOLOWER "--${option}" flag)
            string(REPLACE "_" "-" flag "${flag}")
            list(APPEND options "${flag}")
        endif()
    endforeach()
    if(bake_PAGE_SIZE)
        list(APPEND options --page-size "${bake_PAGE_SIZE}")
    endif()

    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}.d")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${command}" bake ${controllers} ${options} --output "${output}" --depfile "${depfile}"
        DEPENDS "${command}" ${controllers}
        DEPFILE "${depfile}"
        COMMENT "Baking ${bake_OUTPUT}"
        VERBATIM)
    add_custom_target(${name} ALL DEPENDS "${output}")
    if(TARGET kineo_command_cargo AND NOT KINEO_COMMAND)
        add_dependencies(${name} kineo_command_cargo)
    endif()
endfunction()

cmake_policy(POP)
