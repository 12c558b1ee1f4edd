// Parameters of every type can be set and read, one at a time or in batches that fail whole.

#include "scene.h"

#include <math.h>

static KnValue value_of(KnAnimator animator, const char *name) {
    KnValue value;
    OK(kn_animator_parameter(animator, N(name), &value));
    return value;
}

TEST(each_type_of_parameter_reads_back) {
    KnAnimator animator = open_scene("fighter.toml").animator;
    OK(kn_animator_set_float(animator, N("speed"), 0.25f));
    OK(kn_animator_set_vec2(animator, N("aim"), (KnVec2){3, 4}));
    OK(kn_animator_set_bool(animator, N("grounded"), false));
    OK(kn_animator_set_string(animator, N("weapon"), N("spear")));
    CHECK(value_of(animator, "speed").numbers[0] == 0.25f);
    CHECK(value_of(animator, "aim").kind == KN_VALUE_VEC2 &&
          value_of(animator, "aim").numbers[1] == 4);
    CHECK(value_of(animator, "grounded").numbers[0] == 0);
    CHECK_EQ(value_of(animator, "weapon").string, N("spear"));

    KnValue speed = {.kind = KN_VALUE_NUMBER, .numbers = {2}};
    OK(kn_animator_set_parameter(animator, N("speed"), &speed));
    CHECK(value_of(animator, "speed").numbers[0] == 2);
}

TEST(a_wrong_name_or_type_is_an_error) {
    KnAnimator animator = open_scene("fighter.toml").animator;
    FAILS(kn_animator_set_float(animator, N("stamina"), 1), KN_ERROR_NOT_FOUND, "parameter");
    FAILS(kn_animator_set_bool(animator, N("speed"), true), KN_ERROR_WRONG_TYPE, "is a number");
    FAILS(kn_animator_set_trigger(animator, N("speed")), KN_ERROR_WRONG_TYPE, "not a trigger");
}

TEST(damping_does_not_depend_on_the_frame_rate) {
    Scene coarse = start_scene("fighter.toml"), fine = start_scene("fighter.toml");
    OK(kn_animator_set_float(coarse.animator, N("lean"), 1));
    OK(kn_animator_set_float(fine.animator, N("lean"), 1));
    step(coarse, 0.5);
    for (int i = 0; i < 60; i++) step(fine, 0.5 / 60);
    CHECK_NEAR(value_of(coarse.animator, "lean").numbers[0], 1 - exp(-1), 1e-5);
    CHECK_NEAR(value_of(fine.animator, "lean").numbers[0], 1 - exp(-1), 1e-5);
}

TEST(a_trigger_waits_in_its_buffer_unless_it_is_reset) {
    Scene scene = start_scene("fighter.toml");
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    OK(kn_animator_reset_trigger(scene.animator, N("attack")));
    CHECK_TEXT(step(scene, 0), "");

    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    step(scene, 0.3);
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    CHECK(value_of(scene.animator, "attack").numbers[0] == 1);
    CHECK(strstr(step(scene, 0.1), "finished:punch exit:punch enter:idle exit:idle enter:punch"));
}

TEST(batch_setters_give_each_animator_its_own_value) {
    Scene scene = open_scene("fighter.toml");
    KnAnimator pair[2] = {scene.animator};
    OK(kn_animator_create(scene.world, scene.controller, NULL, &pair[1]));
    OK(kn_animators_set_float(pair, 2, N("speed"), (float[]){0.1f, 0.2f}));
    OK(kn_animators_set_vec2(pair, 2, N("aim"), (KnVec2[]){{1, 2}, {3, 4}}));
    OK(kn_animators_set_bool(pair, 2, N("grounded"), (bool[]){true, false}));
    OK(kn_animators_set_string(pair, 2, N("weapon"), (KnName[]){N("fists"), N("bow")}));
    OK(kn_animators_set_trigger(pair, 2, N("attack")));
    OK(kn_animators_set_trigger(NULL, 0, N("attack")));
    CHECK(value_of(pair[1], "speed").numbers[0] == 0.2f &&
          value_of(pair[1], "aim").numbers[0] == 3);
    CHECK(value_of(pair[0], "grounded").numbers[0] == 1 &&
          value_of(pair[1], "grounded").numbers[0] == 0);

    KnParameterChange change = {pair[1], N("speed"), {.kind = KN_VALUE_NUMBER, .numbers = {1}}};
    OK(kn_set_parameters(&change, 1));
    step(scene, 0);
    KnLayerStatus statuses[2];
    size_t count;
    OK(kn_animators_status(pair, 2, BASE, statuses, 2, &count));
    CHECK(count == 2 && statuses[0].state == N("punch") && statuses[1].state == N("run"));
}

TEST(a_batch_that_fails_for_one_changes_none) {
    Scene scene = open_scene("fighter.toml");
    KnAnimator pair[2] = {scene.animator, open_scene("fighter.toml").animator};
    FAILS(kn_animators_set_float(pair, 2, N("speed"), (float[]){1, 1}), KN_ERROR_INVALID_HANDLE,
          "another world");
    OK(kn_animator_create(scene.world, scene.controller, NULL, &pair[1]));
    FAILS(kn_animators_set_float(pair, 2, N("speed"), (float[]){1, NAN}), KN_ERROR_INVALID_ARGUMENT,
          "finite");
    OK(kn_animator_destroy(pair[1]));
    FAILS(kn_animators_set_trigger(pair, 2, N("attack")), KN_ERROR_INVALID_HANDLE, "destroyed");
    CHECK(value_of(pair[0], "speed").numbers[0] == 0 &&
          value_of(pair[0], "attack").numbers[0] == 0);
}
