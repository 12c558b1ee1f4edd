// A program written for the first release, and compiled against that release's header, which is
// beside it. Neither file changes: both must go on working with every later library.

#include "scene.h"

TEST(a_sprite_game_of_the_first_release_still_runs) {
    Scene scene = start_scene("../../samples/assets/hero.toml");
    KnSprite sprites[2];
    KnHitbox hitbox;
    size_t count;
    CHECK(kn_version() >= KN_VERSION);
    OK(kn_animator_set_float(scene.animator, N("vx"), -1));
    CHECK(strstr(step(scene, 0.1), "exit:idle enter:run"));
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    for (int tick = 0; tick < 60 && !strstr(step(scene, 1.0 / 60), "begin:hitbox"); tick++)
        continue;
    OK(kn_animator_hitbox(scene.animator, N("hitbox"), &hitbox));
    CHECK((hitbox.flags & KN_HITBOX_ACTIVE) && hitbox.point.x < 0);
    OK(kn_world_sprites(scene.world, sprites, COUNT(sprites), &count));
    CHECK(count == 1 && sprites[0].frame == 2 && sprites[0].flags == KN_SPRITE_FLIP_X);
}

TEST(a_skeletal_game_of_the_first_release_still_runs) {
    Scene scene = start_scene("walker.toml");
    KnPlayOptions options;
    KnRootMotion motion;
    KnMat4 matrices[64], head;
    size_t count;
    OK(kn_play_options_init(&options, sizeof options));
    options.mode = KN_PLAY_ONCE;
    OK(kn_animator_play(scene.animator, N("arms"), N("wave"), &options));
    CHECK(strstr(step(scene, 3), "finished:wave"));
    OK(kn_animator_root_motion(scene.animator, &motion));
    CHECK_NEAR(motion.translation.z, 3 * 1.4, 0.01);
    OK(kn_poses(&scene.animator, 1, KN_SPACE_MODEL, matrices, COUNT(matrices), &count));
    OK(kn_animator_socket(scene.animator, N("head"), &head));
    CHECK_NEAR(head.m[13], 1.55, 0.1);
    CHECK_NEAR(matrices[5].m[13], head.m[13], 1e-5);
}
