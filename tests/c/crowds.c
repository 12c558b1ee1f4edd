// A C host can share an update among its jobs, and pull a crowd for an instanced draw.

#include "scene.h"

enum { CROWD = 1100 };

static KnWorld crowd_of(KnController controller, KnAnimator *last) {
    KnWorld world;
    OK(kn_world_create(NULL, &world));
    for (uint64_t index = 0; index < CROWD; index++) {
        OK(kn_animator_create(world, controller, NULL, last));
        OK(kn_animator_set_user_data(*last, index));
    }
    return world;
}

TEST(jobs_share_an_update) {
    KnController hero;
    KnAnimator last;
    OK(kn_controller_load("samples/assets/hero.toml", &hero));
    KnWorld alone = crowd_of(hero, &last), shared = crowd_of(hero, &last);
    OK(kn_world_update(alone, 0.25));

    uint32_t jobs;
    OK(kn_world_begin_update(shared, 0.25, &jobs));
    CHECK_EQ(jobs, 2);
    CHECK_EQ(kn_world_begin_update(shared, 0.25, &jobs), KN_ERROR_INVALID_STATE);
    CHECK_EQ(kn_animator_set_float(last, N("vx"), 1), KN_ERROR_INVALID_STATE);
    CHECK_EQ(kn_world_run_job(shared, 2), KN_ERROR_INVALID_ARGUMENT);
    OK(kn_world_run_job(shared, 1));
    OK(kn_world_end_update(shared));
    OK(kn_world_run_job(shared, 0));
    OK(kn_world_end_update(shared));

    uint64_t sums[2];
    OK(kn_world_checksum(alone, &sums[0]));
    OK(kn_world_checksum(shared, &sums[1]));
    CHECK_EQ(sums[0], sums[1]);

    OK(kn_world_begin_update(shared, 0.25, &jobs));
    OK(kn_world_destroy(shared));
    OK(kn_world_destroy(alone));
    OK(kn_controller_release(hero));
}

TEST(instances_come_in_drawing_order) {
    static KnSpriteInstance instances[CROWD];
    KnController hero;
    KnAnimator last;
    OK(kn_controller_load("samples/assets/hero.toml", &hero));
    KnWorld world = crowd_of(hero, &last);
    OK(kn_world_update(world, 0));
    const KnColor red = {1, 0, 0, 1};
    OK(kn_animator_set_depth(last, -1));
    OK(kn_animator_set_tint(last, red));
    OK(kn_animator_set_flips(last, KN_SPRITE_FLIP_Y));

    size_t count;
    KnSprite sprite;
    OK(kn_animator_sprites(last, &sprite, 1, &count));
    CHECK_EQ(kn_world_sprite_instances(world, instances, 1, &count), KN_ERROR_BUFFER_TOO_SMALL);
    OK(kn_world_sprite_instances(world, instances, CROWD, &count));
    const uint8_t *tint = (const uint8_t *)&instances[0].tint;
    CHECK(count == CROWD && sizeof instances[0] == 32);
    CHECK(instances[0].user_data == CROWD - 1 && instances[1].user_data == 0);
    CHECK(tint[0] == 255 && tint[1] == 0 && tint[2] == 0 && tint[3] == 255);
    CHECK(instances[0].flags == sprite.flags && instances[0].source_x == sprite.source.x);
    CHECK(instances[0].y == (int)(8 * (sprite.offset.y - sprite.pivot.y)));
    CHECK(instances[0].width == 8 * sprite.source.w);

    KnSpriteRun run;
    OK(kn_world_sprite_runs(world, &run, 1, &count));
    CHECK(run.sheet.id == sprite.sheet.id && run.first == 0 && run.count == CROWD);
    OK(kn_world_destroy(world));
    OK(kn_controller_release(hero));
}
