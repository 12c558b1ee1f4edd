// A host plays, mixes and steers clips on a layer that has no states.

#include "scene.h"

static KnPlayOptions default_options(void) {
    KnPlayOptions options;
    OK(kn_play_options_init(&options, sizeof options));
    return options;
}

static Scene walking(KnPlayMode mode) {
    Scene scene = start_scene("clips.toml");
    KnPlayOptions options = default_options();
    options.mode = mode;
    OK(kn_animator_play(scene.animator, BASE, N("walk"), &options));
    return scene;
}

static KnPlaybackInfo walk_of(Scene scene) {
    KnPlaybackInfo playback;
    OK(kn_playback_info(scene.animator, BASE, N("walk"), &playback));
    return playback;
}

static bool is_walking(Scene scene) {
    bool playing;
    OK(kn_animator_is_playing(scene.animator, BASE, N("walk"), &playing));
    return playing;
}

TEST(play_leaves_a_playing_clip_alone_unless_told_to_restart) {
    Scene scene = walking(KN_PLAY_AUTO);
    KnPlayOptions options = default_options();
    step(scene, 0.15);
    OK(kn_animator_play(scene.animator, BASE, N("walk"), NULL));
    CHECK_NEAR(walk_of(scene).time, 0.15, 1e-9);
    options.flags = KN_PLAY_FLAG_RESTART;
    OK(kn_animator_play(scene.animator, BASE, N("walk"), &options));
    CHECK(walk_of(scene).time == 0);
}

TEST(each_mode_ends_in_its_own_way) {
    Scene once = walking(KN_PLAY_ONCE), hold = walking(KN_PLAY_HOLD);
    Scene loop = walking(KN_PLAY_LOOP), pingpong = walking(KN_PLAY_PINGPONG);
    KnPlaybackInfo playback;
    CHECK_TEXT(step(once, 0.45), "event:step finished:walk");
    FAILS(kn_playback_info(once.animator, BASE, N("walk"), &playback), KN_ERROR_INVALID_STATE,
          "not playing");
    CHECK_TEXT(step(hold, 0.45), "event:step finished:walk");
    CHECK(walk_of(hold).frame == 3 && walk_of(hold).flags == KN_PLAYBACK_FINISHED);
    CHECK(status_of(hold, BASE).flags & KN_LAYER_FINISHED);
    CHECK_TEXT(step(loop, 0.45), "event:step loop:walk");
    CHECK_TEXT(step(pingpong, 0.45), "event:step event:step");
    CHECK(walk_of(pingpong).frame == 2 && walk_of(pingpong).mode == KN_PLAY_PINGPONG);

    OK(kn_playback_set_mode(loop.animator, BASE, N("walk"), KN_PLAY_HOLD));
    CHECK_TEXT(step(loop, 1), "event:step finished:walk");
}

TEST(a_clip_pauses_resumes_stops_and_restarts) {
    Scene scene = walking(KN_PLAY_LOOP);
    step(scene, 0.1);
    OK(kn_playback_set_paused(scene.animator, BASE, N("walk"), true));
    step(scene, 1);
    CHECK(!is_walking(scene) && walk_of(scene).frame == 1);
    OK(kn_playback_set_paused(scene.animator, BASE, N("walk"), false));
    step(scene, 0.1);
    CHECK(is_walking(scene) && walk_of(scene).frame == 2);
    OK(kn_playback_stop(scene.animator, BASE, N("walk")));
    CHECK_TEXT(step(scene, 1), "interrupted:walk");
    CHECK(!is_walking(scene) && walk_of(scene).frame == 0);
    OK(kn_playback_restart(scene.animator, BASE, N("walk")));
    step(scene, 0.1);
    CHECK(is_walking(scene) && walk_of(scene).frame == 1);
    OK(kn_playback_remove(scene.animator, BASE, N("walk"), 0));
    CHECK_TEXT(step(scene, 0), "interrupted:walk");
}

TEST(speed_and_frames_per_second_are_one_setting) {
    Scene scene = walking(KN_PLAY_LOOP);
    OK(kn_playback_set_speed(scene.animator, BASE, N("walk"), 2));
    CHECK(walk_of(scene).fps == 20);
    OK(kn_playback_set_fps(scene.animator, BASE, N("walk"), 5));
    step(scene, 0.2);
    CHECK(walk_of(scene).speed == 0.5f && walk_of(scene).frame == 1);
}

TEST(a_seek_fires_nothing_that_it_skips) {
    Scene scene = walking(KN_PLAY_LOOP);
    step(scene, 0.05);
    OK(kn_playback_seek(scene.animator, BASE, N("walk"), KN_SEEK_FRAME, 3));
    CHECK_TEXT(step(scene, 0), "");
    CHECK_NEAR(walk_of(scene).time, 0.3, 1e-9);
    OK(kn_playback_seek(scene.animator, BASE, N("walk"), KN_SEEK_TIME, 0.15));
    CHECK_NEAR(walk_of(scene).normalized_time, 0.375, 1e-9);
    OK(kn_playback_seek(scene.animator, BASE, N("walk"), KN_SEEK_NORMALIZED_TIME, 0.875));
    CHECK_TEXT(step(scene, 0), "");
    CHECK_EQ(walk_of(scene).frame, 3);
}

TEST(a_crossfade_interrupts_and_blends) {
    Scene scene = start_scene("clips.toml");
    OK(kn_animator_play(scene.animator, BASE, N("dim"), NULL));
    OK(kn_animator_crossfade(scene.animator, BASE, N("bright"), 0.4));
    CHECK_TEXT(step(scene, 0.1), "interrupted:dim");
    CHECK_NEAR(property_of(scene, "glow"), 1.5, 1e-5);
    CHECK(status_of(scene, BASE).flags & KN_LAYER_FADING);
}

TEST(clips_are_added_linearly_or_additively) {
    Scene scene = start_scene("clips.toml");
    KnPlayOptions options = default_options();
    KnPlaybackInfo playbacks[4];
    size_t count;
    OK(kn_animator_play(scene.animator, BASE, N("dim"), NULL));
    options.blending = KN_BLENDING_LINEAR;
    OK(kn_animator_play(scene.animator, BASE, N("bright"), &options));
    CHECK_NEAR(property_of(scene, "glow"), 2, 1e-5);

    options.blending = KN_BLENDING_ADDITIVE;
    options.start_time = 0.25;
    options.speed = 2;
    options.weight = 0.5f;
    OK(kn_animator_play(scene.animator, BASE, N("swell"), &options));
    step(scene, 0.125);
    CHECK_NEAR(property_of(scene, "glow"), 2.5, 1e-5);

    OK(kn_playback_set_weight(scene.animator, BASE, N("dim"), 0, 0.2));
    step(scene, 0.1);
    OK(kn_animator_playbacks(scene.animator, BASE, playbacks, COUNT(playbacks), &count));
    CHECK(count == 3 && playbacks[0].clip == N("dim") &&
          playbacks[2].flags == KN_PLAYBACK_ADDITIVE);
    CHECK_NEAR(playbacks[0].weight, 0.5, 1e-5);
}

TEST(an_unknown_clip_or_a_layer_with_states_is_an_error) {
    FAILS(kn_animator_play(open_scene("clips.toml").animator, BASE, N("fly"), NULL),
          KN_ERROR_NOT_FOUND, "clip");
    FAILS(kn_animator_play(open_scene("fighter.toml").animator, BASE, N("run"), NULL),
          KN_ERROR_INVALID_STATE, "state machine");
}
