// A C host can play actions, warp them, and send an animator over the network.

#include "harness.h"

typedef struct {
    KnController controller;
    KnWorld world;
    KnAnimator hero, copy;
} Archers;

static Archers begin(void) {
    Archers it;
    OK(kn_controller_load("tests/documents/archer.toml", &it.controller));
    OK(kn_world_create(NULL, &it.world));
    OK(kn_animator_create(it.world, it.controller, NULL, &it.hero));
    OK(kn_animator_create(it.world, it.controller, NULL, &it.copy));
    return it;
}

static void end(const Archers *it) {
    OK(kn_world_destroy(it->world));
    OK(kn_controller_release(it->controller));
}

TEST(an_action_holds_is_released_and_blends_out) {
    Archers it = begin();
    KnName arms = kn_name("arms"), bow = kn_name("bow"), shot = kn_name("shot");
    KnName chest = kn_name("chest"), layers[2];
    KnPlayOptions options;
    KnPlaybackInfo playback;
    size_t count;
    double seconds;
    OK(kn_animator_add_layer(it.hero, "arms", &chest, 1, KN_ADDED_LAYER_NO_ROOT_MOTION));
    OK(kn_animator_layers(it.hero, layers, COUNT(layers), &count));
    CHECK_EQ(layers[1], arms);
    OK(kn_play_options_init(&options, sizeof options));
    options.fade_out = 0.25;
    options.alias = shot;
    options.flags = KN_PLAY_FLAG_INERTIAL | KN_PLAY_FLAG_QUEUE;
    OK(kn_animator_play(it.hero, arms, bow, &options));
    OK(kn_world_update(it.world, 3));
    OK(kn_playback_info(it.hero, arms, shot, &playback));
    CHECK_EQ(playback.section, kn_name("hold"));
    OK(kn_animator_time_until(it.hero, arms, kn_name("release"), &seconds));
    CHECK_NEAR(seconds, -1, 0);
    OK(kn_playback_set_next_section(it.hero, arms, shot, kn_name("hold"), KN_NAME_NONE));
    OK(kn_playback_jump_to_section(it.hero, arms, shot, kn_name("release")));
    OK(kn_world_update(it.world, 0.3));
    OK(kn_playback_info(it.hero, arms, shot, &playback));
    CHECK_EQ(playback.flags, KN_PLAYBACK_BLENDING_OUT);
    OK(kn_animator_clear_layer(it.hero, arms, 0.1));
    OK(kn_animator_remove_layer(it.hero, arms));
    end(&it);
}

TEST(a_leap_lands_on_its_target) {
    Archers it = begin();
    KnTransform place = {{5, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    KnWarpTarget target = {KN_WARP_POSITION, {6, 1, 2}, {0, 0, 0, 1}, {0, 0, 0}, {0}};
    KnRootMotion authored;
    size_t count;
    OK(kn_animator_clip_root_motion(it.hero, kn_name("leap"), 0, 0.5, &authored));
    CHECK_NEAR(authored.translation.z, 2, 0.01);
    OK(kn_animator_set_transform(it.hero, &place, true));
    OK(kn_animators_set_transform(&it.copy, 1, &place, true));
    OK(kn_animator_set_warp_target(it.hero, kn_name("leap"), &target));
    OK(kn_animator_force_state(it.hero, KN_NAME_NONE, kn_name("leap"), 0));
    OK(kn_world_update(it.world, 0.5));
    OK(kn_animator_transform(it.hero, &place));
    CHECK_NEAR(place.translation.x, 6, 1e-3);
    CHECK_NEAR(place.translation.y, 1, 1e-3);
    OK(kn_animators_transform(&it.copy, 1, &place, 1, &count));
    CHECK_NEAR(place.translation.x, 5, 1e-3);
    end(&it);
}

TEST(a_packet_goes_as_a_difference_and_is_taken_once) {
    Archers it = begin();
    uint8_t earlier[64], packet[64], difference[64];
    size_t earlier_size, size, difference_size;
    bool applied;
    KnValue speed;
    OK(kn_animator_packet(it.hero, earlier, sizeof earlier, &earlier_size));
    OK(kn_animator_set_float(it.hero, kn_name("speed"), 2));
    OK(kn_animator_snap_parameter(it.hero, KN_NAME_NONE));
    OK(kn_world_update(it.world, 0.1));
    OK(kn_animator_packet(it.hero, packet, sizeof packet, &size));
    OK(kn_packet_difference(packet, size, earlier, earlier_size, difference, sizeof difference,
                            &difference_size));
    OK(kn_packet_from_difference(difference, difference_size, earlier, earlier_size, packet,
                                 sizeof packet, &size));
    for (int time = 0; time < 2; time++) {
        OK(kn_animator_apply_packet(it.copy, packet, size, 0, &applied));
        CHECK_EQ(applied, time == 0);
    }
    OK(kn_animator_parameter(it.copy, kn_name("speed"), &speed));
    CHECK_NEAR(speed.numbers[0], 2, 0);
    end(&it);
}
