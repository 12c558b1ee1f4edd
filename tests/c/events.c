// Events carry all that a host needs, come in a fixed order, and are never dropped.

#include "scene.h"

TEST(an_event_says_who_where_what_and_when) {
    Scene scene = start_scene("fighter.toml");
    OK(kn_animator_set_user_data(scene.animator, 0xfedcba9876543210u));
    OK(kn_animator_force_state(scene.animator, BASE, N("run"), 0));
    CHECK_TEXT(step(scene, 0.25), "exit:idle enter:run event:step");

    KnEvent events[3];
    size_t count = 0;
    FAILS(kn_world_events(scene.world, NULL, 0, &count), KN_ERROR_BUFFER_TOO_SMALL, "3");
    OK(kn_world_events(scene.world, events, count, &count));
    KnEvent event = events[2];
    CHECK(event.animator.id == scene.animator.id && event.animator.world.id == scene.world.id);
    CHECK_EQ(event.user_data, 0xfedcba9876543210u);
    CHECK_TEXT(text_of(event.layer), "base");
    CHECK(event.state == N("run") && event.value.kind == KN_VALUE_STRING);
    CHECK_TEXT(text_of(event.value.string), "left");
    CHECK_NEAR(event.offset, 0.2, 1e-9);
}

TEST(a_buffer_needs_no_alignment) {
    Scene scene = start_scene("fighter.toml");
    KnEvent storage[3], first;
    size_t count;
    void *odd = (char *)storage + 1;
    OK(kn_world_events(scene.world, odd, 2, &count));
    memcpy(&first, odd, sizeof first);
    CHECK(first.kind == KN_EVENT_ENTER && first.name == N("idle"));
}

TEST(frame_events_are_opt_in) {
    Scene scene = start_scene("clips.toml");
    KnAnimatorOptions options;
    OK(kn_animator_options_init(&options, sizeof options));
    options.flags = KN_ANIMATOR_FRAME_EVENTS;
    OK(kn_animator_create(scene.world, scene.controller, &options, &scene.animator));
    OK(kn_animator_play(scene.animator, BASE, N("walk"), NULL));
    CHECK_TEXT(step(scene, 0.1), "frame_begin:walk frame_end:walk frame_begin:walk");
    OK(kn_animator_set_frame_events(scene.animator, false));
    // The frame that began still ends.
    CHECK_TEXT(step(scene, 0.2), "frame_end:walk event:step");
}

TEST(a_crowd_reports_every_event_in_the_order_of_its_animators) {
    enum { CROWD = 500 };
    static KnAnimator crowd[CROWD];
    static KnEvent events[CROWD];
    Scene scene = open_scene("clips.toml");
    size_t count;
    for (int i = 1; i < CROWD; i++)
        OK(kn_animator_create(scene.world, scene.controller, NULL, &crowd[i]));
    OK(kn_world_animators(scene.world, crowd, CROWD, &count));
    OK(kn_animators_play(crowd, count, BASE, N("walk"), NULL));
    OK(kn_world_update(scene.world, 0.25));
    OK(kn_world_events(scene.world, events, CROWD, &count));
    CHECK_EQ(count, CROWD);
    for (int i = 0; i < CROWD; i++) CHECK_EQ(events[i].animator.id, crowd[i].id);
}

TEST(a_destroyed_animator_still_ends_its_windows) {
    Scene scene = start_scene("fighter.toml");
    OK(kn_animator_set_trigger(scene.animator, N("attack")));
    CHECK(strstr(step(scene, 0.1), "begin:hit"));
    OK(kn_animator_destroy(scene.animator));
    CHECK_TEXT(step(scene, 0), "end:hit");
}
