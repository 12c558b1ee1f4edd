// Clips are built, added, changed and removed at run time, on one animator only.

#include "scene.h"

static KnKey number_key(double time, float number) {
    return (KnKey){time, {.kind = KN_VALUE_NUMBER, .numbers = {number}}};
}

static void add_and_play(Scene scene, KnClip clip) {
    KnClipInfo info;
    OK(kn_clip_info(clip, &info));
    OK(kn_animator_add_clip(scene.animator, clip));
    OK(kn_clip_destroy(clip));
    OK(kn_animator_play(scene.animator, BASE, info.name, NULL));
}

TEST(a_grid_clip_is_added_to_one_animator) {
    Scene scene = start_scene("clips.toml");
    KnGrid grid = {.width = 16, .height = 24, .count = 3, .columns = 3};
    KnClip clip;
    OK(kn_clip_create_grid("draft", &grid, 5, &clip));
    OK(kn_clip_set_name(clip, "spin"));
    OK(kn_clip_set_fps(clip, 10));
    OK(kn_clip_set_direction(clip, KN_DIRECTION_REVERSE, 1));
    OK(kn_clip_add_frame_event(clip, "whoosh", NULL, 0));
    OK(kn_clip_add_frame_window(clip, "hit", 1, 1));
    add_and_play(scene, clip);
    CHECK_TEXT(step(scene, 1), "begin:hit end:hit event:whoosh finished:spin");

    KnClipInfo clips[8];
    size_t count;
    OK(kn_animator_clips(scene.animator, clips, COUNT(clips), &count));
    CHECK(count == 6 && clips[5].name == N("spin") && clips[5].direction == KN_DIRECTION_REVERSE);
    OK(kn_animator_create(scene.world, scene.controller, NULL, &scene.animator));
    FAILS(kn_animator_clip_info(scene.animator, N("spin"), clips), KN_ERROR_NOT_FOUND, "`spin`");
}

TEST(a_grid_clip_lies_on_the_controller_s_image) {
    Scene scene = start_scene("cells.toml");
    KnGrid grid = {.width = 8, .height = 8, .count = 4, .columns = 4};
    KnClip clip;
    OK(kn_clip_create_grid("cut", &grid, 10, &clip));
    FAILS(kn_clip_set_image(clip, scene.controller, "cell"), KN_ERROR_NOT_FOUND, "`cells`");
    OK(kn_clip_set_image(clip, scene.controller, "cells"));
    add_and_play(scene, clip);
    step(scene, 0.25);
    KnSprite sprite;
    size_t count;
    OK(kn_world_sprites(scene.world, &sprite, 1, &count));
    CHECK(count == 1 && sprite.sheet.id != 0 && sprite.source.x == 16);
}

TEST(a_grid_is_read_and_changed_while_it_plays) {
    Scene scene = start_scene("clips.toml");
    KnClipInfo info;
    KnClip copy;
    OK(kn_animator_play(scene.animator, BASE, N("walk"), NULL));
    step(scene, 0.1);
    OK(kn_animator_clip_info(scene.animator, N("walk"), &info));
    CHECK(info.grid.width == 8 && info.grid.count == 4 && info.grid.columns == 2);
    info.grid = (KnGrid){.width = 32, .height = 8, .count = 8, .columns = 4};
    OK(kn_animator_copy_clip(scene.animator, N("walk"), &copy));
    OK(kn_clip_set_grid(copy, &info.grid));
    add_and_play(scene, copy);
    OK(kn_animator_clip_info(scene.animator, N("walk"), &info));
    CHECK(info.grid.width == 32 && info.frame_count == 8);
    CHECK_EQ(status_of(scene, BASE).frame, 2);
}

TEST(removing_the_playing_clip_stops_it) {
    Scene scene = start_scene("clips.toml");
    OK(kn_animator_play(scene.animator, BASE, N("walk"), NULL));
    OK(kn_animator_remove_clip(scene.animator, N("walk")));
    CHECK_TEXT(step(scene, 1), "interrupted:walk");
    FAILS(kn_animator_remove_clip(scene.animator, N("walk")), KN_ERROR_NOT_FOUND, "`walk`");
}

TEST(a_procedural_clip_has_properties_events_and_windows) {
    Scene scene = start_scene("clips.toml");
    KnKey keys[] = {number_key(0, 0), number_key(1, 8), number_key(2, 0)};
    KnClip clip;
    OK(kn_clip_create("pulse", 2, &clip));
    OK(kn_clip_set_property_track(clip, "held", KN_INTERPOLATION_CONSTANT, keys, 3));
    OK(kn_clip_set_property_track(clip, "straight", KN_INTERPOLATION_LINEAR, keys, 3));
    OK(kn_clip_set_property_track(clip, "curved", KN_INTERPOLATION_CUBIC, keys, 3));
    OK(kn_clip_add_event(clip, "beat", &keys[1].value, 0.5));
    OK(kn_clip_add_window(clip, "loud", 0.25, 1));
    add_and_play(scene, clip);
    CHECK_TEXT(step(scene, 0.75), "begin:loud event:beat");
    CHECK(property_of(scene, "held") == 0 && property_of(scene, "straight") == 6);
    CHECK(property_of(scene, "curved") > 6.1f && property_of(scene, "curved") < 8);
}

TEST(keys_out_of_order_or_past_the_end_are_refused) {
    KnKey unordered[] = {number_key(0.5, 0), number_key(0.25, 1)}, late = number_key(1.5, 0);
    KnClip clip;
    OK(kn_clip_create("short", 1, &clip));
    FAILS(kn_clip_set_property_track(clip, "x", KN_INTERPOLATION_LINEAR, unordered, 2),
          KN_ERROR_INVALID_ARGUMENT, "`x`");
    FAILS(kn_clip_set_property_track(clip, "x", KN_INTERPOLATION_LINEAR, &late, 1),
          KN_ERROR_INVALID_ARGUMENT, "1.5");
    FAILS(kn_clip_add_event(clip, "late", NULL, 1.5), KN_ERROR_INVALID_ARGUMENT, "1.5");
    OK(kn_clip_destroy(clip));
}

TEST(a_procedural_clip_moves_a_joint) {
    Scene scene = start_scene("../../samples/assets/mannequin.glb");
    KnKey keys[] = {{0, {.kind = KN_VALUE_VEC3}},
                    {1, {.kind = KN_VALUE_VEC3, .numbers = {0, 2, 0}}}};
    KnMat4 matrices[64];
    size_t count;
    KnClip clip;
    OK(kn_clip_create("levitate", 1, &clip));
    OK(kn_clip_set_joint_track(clip, "root", KN_JOINT_TRANSLATION, KN_INTERPOLATION_LINEAR, keys,
                               2));
    add_and_play(scene, clip);
    step(scene, 0.25);
    OK(kn_poses(&scene.animator, 1, KN_SPACE_MODEL, matrices, COUNT(matrices), &count));
    CHECK_NEAR(matrices[0].m[13], 0.5, 1e-3);
}
