// Each common mistake gives an error that names the cause, and the world carries on.

#include "scene.h"

static void check_carries_on(Scene scene) {
    OK(kn_animator_set_float(scene.animator, N("speed"), 1));
    CHECK_TEXT(step(scene, 0), "exit:idle enter:run");
}

TEST(a_missing_file_is_named) {
    Scene scene = start_scene("fighter.toml");
    KnController controller = {7};
    FAILS(kn_controller_load("nowhere.toml", &controller), KN_ERROR_IO, "nowhere.toml: no such");
    CHECK_EQ(controller.id, 7);
    check_carries_on(scene);
}

TEST(a_file_of_the_wrong_type_is_named) {
    Scene scene = start_scene("fighter.toml");
    KnController controller;
    const char *names[] = {"notes.aseprite", "notes.glb"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *path = scratch_file(names[i], "These are my notes on the hero's animations.");
        FAILS(kn_controller_load(path, &controller), KN_ERROR_INVALID_DATA, names[i]);
    }
    check_carries_on(scene);
}

TEST(a_misspelt_state_gets_its_line_and_the_right_name) {
    Scene scene = start_scene("fighter.toml");
    KnController controller;
    const char *path =
        scratch_file("typo.toml", "format = 1\ninitial = 'idel'\n[states.idle]\nclip = false\n");
    FAILS(kn_controller_load(path, &controller), KN_ERROR_INVALID_DOCUMENT, "typo.toml:2");
    CHECK(strstr(kn_last_error(), "`idel`; did you mean `idle`?"));
    KnName typo;
    OK(kn_name_register("rnu", &typo));
    FAILS(kn_animator_force_state(scene.animator, BASE, typo, 0), KN_ERROR_NOT_FOUND, "`run`?");
    check_carries_on(scene);
}

TEST(a_null_pointer_is_named) {
    Scene scene = start_scene("fighter.toml");
    KnWorldInfo info;
    FAILS(kn_controller_load(NULL, &scene.controller), KN_ERROR_INVALID_ARGUMENT,
          "`path` is a null");
    FAILS(kn_animator_create(scene.world, scene.controller, NULL, NULL), KN_ERROR_INVALID_ARGUMENT,
          "`animator` is a null");
    OK(kn_world_info(scene.world, &info));
    CHECK_EQ(info.animator_count, 1);
    check_carries_on(scene);
}

TEST(a_destroyed_handle_stays_dead_when_its_slot_is_used_again) {
    Scene scene = start_scene("fighter.toml");
    KnAnimator gone = scene.animator;
    OK(kn_animator_destroy(gone));
    OK(kn_animator_create(scene.world, scene.controller, NULL, &scene.animator));
    FAILS(kn_animator_set_float(gone, N("speed"), 1), KN_ERROR_INVALID_HANDLE, "destroyed");
    CHECK(!kn_animator_exists(gone) && kn_animator_exists(scene.animator));
    step(scene, 0);
    check_carries_on(scene);

    OK(kn_world_destroy(scene.world));
    FAILS(kn_world_update(scene.world, 0), KN_ERROR_INVALID_HANDLE, "world handle is stale");
    CHECK(!kn_animator_exists(scene.animator));
}

TEST(a_handle_of_another_kind_is_named) {
    Scene scene = start_scene("fighter.toml");
    KnWorld impostor = {scene.controller.id};
    FAILS(kn_world_update(impostor, 0), KN_ERROR_INVALID_HANDLE, "expected world, got controller");
}

TEST(a_released_controller_lives_on_in_its_animators) {
    Scene scene = start_scene("fighter.toml");
    OK(kn_controller_release(scene.controller));
    FAILS(kn_controller_release(scene.controller), KN_ERROR_INVALID_HANDLE, "released");
    check_carries_on(scene);
}
