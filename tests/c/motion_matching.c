// A state that matches motion is steered by a parameter, and shows what it has chosen.

#include "scene.h"

TEST(a_matched_character_goes_where_it_is_wanted) {
    Scene scene = start_scene("../../samples/assets/matching.toml");
    KnMatchStatus status;
    KnWaypoint points[4];
    KnTransform place;
    size_t count;
    OK(kn_animator_set_vec2(scene.animator, N("velocity"), (KnVec2){4, 0}));
    step(scene, 3);
    OK(kn_animator_match_status(scene.animator, BASE, &status));
    CHECK_EQ(status.flags, KN_MATCH_ACTIVE);
    CHECK_EQ(status.clip, N("run"));
    CHECK_NEAR(status.cost, 0, 0.01);
    OK(kn_animator_transform(scene.animator, &place));
    OK(kn_animator_match_trajectory(scene.animator, BASE, points, COUNT(points), &count));
    CHECK_EQ(count, 4);
    CHECK_NEAR(points[3].chosen_position.x - place.translation.x, 4, 0.05);
    CHECK_NEAR(points[3].wanted_facing.x, 1, 0.01);

    OK(kn_animator_set_trigger(scene.animator, N("jump")));
    step(scene, 0.1);
    OK(kn_animator_match_status(scene.animator, BASE, &status));
    OK(kn_animator_match_trajectory(scene.animator, BASE, points, COUNT(points), &count));
    CHECK(status.flags == 0 && count == 0);
}

TEST(the_coverage_of_matched_clips_is_listed) {
    Scene scene = open_scene("../../samples/assets/matching.toml");
    KnMatchCoverage cells[64];
    size_t count;
    float seconds = 0;
    OK(kn_controller_match_coverage(scene.controller, BASE, N("move"), cells, 64, &count));
    for (size_t i = 0; i < count; i++) seconds += cells[i].seconds;
    CHECK_NEAR(seconds, 6.67, 0.05);
    FAILS(kn_controller_match_coverage(scene.controller, BASE, N("jump"), cells, 64, &count),
          KN_ERROR_INVALID_ARGUMENT, "no `match`");
}
