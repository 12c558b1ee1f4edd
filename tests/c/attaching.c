// An offer to the editor leaves a world's logic alone. The editor's tests attach to a real game.

#include "scene.h"

static uint64_t checksum_of_a_run(void) {
    Scene scene = start_scene("fighter.toml");
    uint64_t checksum;
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    step(scene, 0.1);
    OK(kn_world_checksum(scene.world, &checksum));
    return checksum;
}

TEST(an_offered_game_plays_as_any_other) {
    uint64_t unoffered = checksum_of_a_run();
    OK(kn_offer_to_editor("A test"));
    uint64_t offered = checksum_of_a_run();
    OK(kn_withdraw_from_editor());
    CHECK_EQ(offered, unoffered);
    OK(kn_withdraw_from_editor());
}
