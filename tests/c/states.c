// Layers, nested machines, picks and clocks, driven and read from code.

#include "scene.h"

static bool is_in(Scene scene, const char *state) {
    bool result;
    OK(kn_animator_is_in_state(scene.animator, BASE, N(state), &result));
    return result;
}

static Scene running(void) {
    Scene scene = start_scene("fighter.toml");
    OK(kn_animator_set_layer_enabled(scene.animator, N("torso"), false));
    OK(kn_animator_set_float(scene.animator, N("speed"), 1));
    CHECK_TEXT(step(scene, 0), "exit:idle enter:run");
    return scene;
}

TEST(a_layer_says_where_it_is) {
    Scene scene = start_scene("fighter.toml");
    bool open;
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    step(scene, 0.25);
    KnLayerStatus status = status_of(scene, BASE);
    CHECK(status.state == N("punch") && status.previous_state == N("idle"));
    CHECK_EQ(status.frame, 2);
    CHECK_NEAR(status.time, 0.25, 1e-9);
    CHECK_NEAR(status.normalized_time, 0.625, 1e-9);
    CHECK_EQ(status.flags, KN_LAYER_ENABLED | KN_LAYER_LOCKED);
    OK(kn_animator_is_window_open(scene.animator, N("hit"), &open));
    CHECK(open);
    step(scene, 0.05);
    OK(kn_animator_is_window_open(scene.animator, N("hit"), &open));
    CHECK(!open);
}

TEST(a_nested_machine_is_entered_and_left_as_a_whole) {
    Scene scene = running();
    step(scene, 0.2);
    OK(kn_animator_set_bool(scene.animator, N("grounded"), false));
    OK(kn_animator_set_float(scene.animator, N("speed"), 0));
    CHECK_TEXT(step(scene, 0), "exit:run enter:air enter:rise");
    CHECK(is_in(scene, "air") && is_in(scene, "rise") && !is_in(scene, "drop"));
    OK(kn_animator_set_bool(scene.animator, N("grounded"), true));
    CHECK(strstr(step(scene, 0.2), "exit:drop exit:air enter:idle"));

    OK(kn_animator_set_bool(scene.animator, N("grounded"), false));
    OK(kn_animator_set_float(scene.animator, N("speed"), -1));
    OK(kn_animator_force_state(scene.animator, BASE, N("air"), 0));
    CHECK_TEXT(step(scene, 0), "exit:idle enter:air enter:drop");
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    CHECK_TEXT(step(scene, 0), "exit:drop exit:air enter:punch");
}

TEST(travel_follows_transitions_and_waits_for_their_gates) {
    Scene scene = start_scene("fighter.toml");
    OK(kn_animator_travel(scene.animator, BASE, N("rise")));
    CHECK_TEXT(step(scene, 0.1), "exit:idle enter:run");
    CHECK_EQ(status_of(scene, BASE).destination, N("rise"));
    step(scene, 0.1);
    CHECK(is_in(scene, "air"));
    CHECK_EQ(status_of(scene, BASE).destination, KN_NAME_NONE);
}

TEST(a_pick_keeps_its_progress_when_the_choice_changes) {
    Scene scene = start_scene("fighter.toml");
    step(scene, 0.2);
    CHECK(status_of(scene, N("torso")).clip == N("east") &&
          status_of(scene, N("torso")).frame == 2);
    OK(kn_animator_set_vec2(scene.animator, N("aim"), (KnVec2){0.2f, 0.9f}));
    CHECK_TEXT(step(scene, 0), "");
    CHECK(status_of(scene, N("torso")).clip == N("south") &&
          status_of(scene, N("torso")).frame == 4);
}

TEST(a_layer_has_a_weight_and_a_switch) {
    Scene scene = start_scene("fighter.toml");
    OK(kn_animator_set_layer_weight(scene.animator, N("torso"), 0.25f));
    CHECK(status_of(scene, N("torso")).weight == 0.25f);
    OK(kn_animators_set_layer_weight(&scene.animator, 1, N("torso"), (float[]){0.5f}));
    CHECK(status_of(scene, N("torso")).weight == 0.5f);
    CHECK(strstr(step(scene, 0.4), "loop:east"));
    OK(kn_animator_set_layer_enabled(scene.animator, N("torso"), false));
    CHECK(!strstr(step(scene, 0.5), "east"));
    CHECK_EQ(status_of(scene, N("torso")).frame, 1);
    FAILS(kn_animator_set_layer_weight(scene.animator, N("legs"), 1), KN_ERROR_NOT_FOUND, "layer");
}

TEST(speed_is_an_expression_that_may_be_zero_or_negative) {
    Scene scene = running();
    OK(kn_animator_set_float(scene.animator, N("rate"), 2));
    CHECK_TEXT(step(scene, 0.175), "event:step");
    OK(kn_animator_set_float(scene.animator, N("rate"), 0));
    CHECK_TEXT(step(scene, 10), "");
    CHECK_EQ(status_of(scene, BASE).frame, 3);
    OK(kn_animator_set_float(scene.animator, N("rate"), -1));
    CHECK_TEXT(step(scene, 0.2), "event:step");
    CHECK_EQ(status_of(scene, BASE).frame, 1);
}

TEST(animators_and_worlds_have_a_time_scale_and_a_pause) {
    Scene scene = running();
    KnAnimatorInfo animator;
    KnWorldInfo world;
    OK(kn_animator_set_time_scale(scene.animator, 3));
    OK(kn_world_set_time_scale(scene.world, 0.5f));
    step(scene, 0.1);
    OK(kn_animator_set_paused(scene.animator, true));
    step(scene, 0.1);
    OK(kn_animator_info(scene.animator, &animator));
    CHECK(animator.time_scale == 3 && animator.flags == KN_CLOCK_PAUSED);
    OK(kn_animator_set_paused(scene.animator, false));
    OK(kn_world_set_paused(scene.world, true));
    step(scene, 0.1);
    CHECK_NEAR(status_of(scene, BASE).time_in_state, 0.15, 1e-9);
    OK(kn_world_info(scene.world, &world));
    CHECK(world.tick == 5 && world.time_scale == 0.5f && world.flags == KN_CLOCK_PAUSED);
    CHECK_NEAR(world.time, 0.1, 1e-9);

    OK(kn_animators_set_time_scale(&scene.animator, 1, (float[]){2}));
    OK(kn_animator_info(scene.animator, &animator));
    CHECK(animator.time_scale == 2);
}

TEST(a_seek_in_a_state_skips_its_events) {
    Scene scene = running();
    OK(kn_animator_seek(scene.animator, BASE, KN_SEEK_FRAME, 3));
    CHECK_TEXT(step(scene, 0), "");
    CHECK_EQ(status_of(scene, BASE).frame, 3);
    FAILS(kn_animator_seek(scene.animator, BASE, KN_SEEK_FRAME, 1.5), KN_ERROR_INVALID_ARGUMENT,
          "whole");
}

TEST(swapping_clips_keeps_the_state_and_its_progress) {
    Scene scene = start_scene("fighter.toml");
    step(scene, 0.1);
    OK(kn_animator_swap_clips(scene.animator, scene.controller, "spear_"));
    CHECK_TEXT(state_of(scene), "idle");
    CHECK_EQ(status_of(scene, BASE).frame, 2);
    OK(kn_animator_swap_clips(scene.animator, scene.controller, NULL));
    CHECK_EQ(status_of(scene, BASE).frame, 1);
}

TEST(a_blend_gives_its_weights_and_its_root_motion) {
    Scene scene = start_scene("walker.toml");
    KnRootMotion walking, strolling;
    KnClipWeight weights[4];
    size_t count;
    step(scene, 0.5);
    OK(kn_animator_root_motion(scene.animator, &walking));
    CHECK(walking.translation.z > 0.3f && walking.rotation.w > 0.999f);
    OK(kn_animator_set_float(scene.animator, N("speed"), 0.25f));
    step(scene, 0.5);
    OK(kn_animator_clip_weights(scene.animator, BASE, weights, COUNT(weights), &count));
    CHECK(count == 2 && weights[0].clip == N("idle") && weights[0].weight == 0.75f);
    OK(kn_animators_root_motion(&scene.animator, 1, &strolling, 1, &count));
    CHECK_NEAR(strolling.translation.z, walking.translation.z / 4, 0.01);
}

TEST(an_explanation_names_the_condition_the_gate_and_the_lock) {
    Scene scene = start_scene("fighter.toml");
    char text[2048];
    size_t count;
    OK(kn_animator_set_explaining(scene.animator, true));
    OK(kn_animator_set_float(scene.animator, N("speed"), 0.25f));
    OK(kn_animator_explain(scene.animator, KN_EXPLAIN_TEXT, text, sizeof text, &count));
    CHECK(strstr(text, "speed > 0.5") && strstr(text, "0.25") && strstr(text, "plays `idle`"));

    OK(kn_animator_set_float(scene.animator, N("speed"), 1));
    step(scene, 0.05);
    OK(kn_animator_explain(scene.animator, KN_EXPLAIN_TEXT, text, sizeof text, &count));
    CHECK(strstr(text, "opens in 0.150 s") && strstr(text, "went from `idle` to `run`"));

    OK(kn_animator_force_state(scene.animator, BASE, N("punch"), 0));
    OK(kn_animator_explain(scene.animator, KN_EXPLAIN_JSON, text, sizeof text, &count));
    CHECK(strstr(text, "\"state\":\"punch\"") && strstr(text, "is locked"));
}
