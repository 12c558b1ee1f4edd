// A restore gives back the world that was taken, handles and all.

#include "scene.h"

TEST(a_restored_world_repeats_itself) {
    Scene scene = start_scene("fighter.toml");
    KnSnapshot snapshot;
    KnAnimator newcomer, again;
    uint64_t tick;
    OK(kn_snapshot_create(&snapshot));
    FAILS(kn_world_restore_snapshot(scene.world, snapshot), KN_ERROR_INVALID_STATE, "never");
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    OK(kn_world_take_snapshot(scene.world, snapshot));
    OK(kn_snapshot_tick(snapshot, &tick));
    CHECK_EQ(tick, 1);

    OK(kn_animator_create(scene.world, scene.controller, NULL, &newcomer));
    const char *events = step(scene, 0.5);
    OK(kn_animator_destroy(scene.animator));
    OK(kn_world_restore_snapshot(scene.world, snapshot));
    CHECK(kn_animator_exists(scene.animator) && !kn_animator_exists(newcomer));
    OK(kn_animator_create(scene.world, scene.controller, NULL, &again));
    CHECK_EQ(again.id, newcomer.id);
    CHECK_TEXT(step(scene, 0.5), events);

    FAILS(kn_world_restore_snapshot(open_scene("clips.toml").world, snapshot),
          KN_ERROR_INVALID_HANDLE, "another world");
    OK(kn_snapshot_destroy(snapshot));
}
