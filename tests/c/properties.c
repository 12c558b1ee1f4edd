// Clips animate the host's own values, which it pulls all at once or as they change.

#include "scene.h"

TEST(a_property_returns_to_its_default_or_is_not_listed) {
    Scene scene = start_scene("clips.toml");
    KnProperty properties[4];
    size_t count;
    OK(kn_animator_play(scene.animator, BASE, N("lamp"), NULL));
    step(scene, 0.5);
    OK(kn_world_properties(scene.world, properties, COUNT(properties), &count));
    CHECK_EQ(count, 3);
    CHECK(property_of(scene, "light.range") == 5 && property_of(scene, "light.on") == 1);

    OK(kn_animator_play(scene.animator, BASE, N("walk"), NULL));
    step(scene, 0);
    OK(kn_animators_properties(&scene.animator, 1, 1, properties, COUNT(properties), &count));
    CHECK(count == 1 && properties[0].path == N("glow") && properties[0].value.numbers[0] == 0);
}

TEST(only_what_changed_can_be_pulled) {
    Scene scene = start_scene("clips.toml");
    KnProperty properties[4];
    size_t count;
    OK(kn_animator_play(scene.animator, BASE, N("lamp"), NULL));
    step(scene, 0.1);
    step(scene, 0.1);
    OK(kn_world_changed_properties(scene.world, properties, COUNT(properties), &count));
    CHECK(count == 1 && properties[0].path == N("light.range"));
    step(scene, 0.4);
    OK(kn_animator_changed_properties(scene.animator, properties, COUNT(properties), &count));
    CHECK_EQ(count, 2);
}

TEST(a_layer_blends_a_property_by_its_weight) {
    Scene scene = start_scene("clips.toml");
    OK(kn_animator_play(scene.animator, BASE, N("dim"), NULL));
    OK(kn_animator_play(scene.animator, N("overlay"), N("bright"), NULL));
    OK(kn_animator_set_layer_weight(scene.animator, N("overlay"), 0.25f));
    CHECK_NEAR(property_of(scene, "glow"), 1.5, 1e-6);
}

TEST(every_kind_of_value_goes_in_and_comes_out) {
    static const int widths[] = {0, 1, 2, 3, 4, 4, 4, 1, 0};
    Scene scene = start_scene("clips.toml");
    for (KnValueKind kind = KN_VALUE_NUMBER; kind <= KN_VALUE_STRING; kind++) {
        const char *path = formatted("kind%u", kind);
        KnKey key = {0, {.kind = kind, .string = kind == KN_VALUE_STRING ? N("text") : 0}};
        KnValue value;
        KnClip clip;
        for (int i = 0; i < widths[kind]; i++) key.value.numbers[i] = widths[kind] == 1 ? 1 : 0.5f;
        OK(kn_clip_create(path, 1, &clip));
        OK(kn_clip_set_property_track(clip, path, KN_INTERPOLATION_CONSTANT, &key, 1));
        OK(kn_animator_add_clip(scene.animator, clip));
        OK(kn_clip_destroy(clip));
        OK(kn_animator_play(scene.animator, BASE, N(path), NULL));
        OK(kn_animator_property(scene.animator, N(path), &value));
        CHECK(memcmp(&value, &key.value, sizeof value) == 0);
    }
}

TEST(properties_are_read_between_two_updates) {
    Scene scene = start_scene("clips.toml");
    KnWorldOptions options;
    KnProperty glow;
    size_t count;
    FAILS(kn_animators_properties(&scene.animator, 1, 0.5f, &glow, 1, &count),
          KN_ERROR_INVALID_STATE, "interpolation");
    OK(kn_world_options_init(&options, sizeof options));
    options.flags = KN_WORLD_INTERPOLATION;
    OK(kn_world_create(&options, &scene.world));
    OK(kn_animator_create(scene.world, scene.controller, NULL, &scene.animator));
    OK(kn_animator_play(scene.animator, BASE, N("swell"), NULL));
    step(scene, 0);
    step(scene, 0.5);
    OK(kn_animators_properties(&scene.animator, 1, 0.5f, &glow, 1, &count));
    CHECK_NEAR(glow.value.numbers[0], 5.5, 1e-6);
    OK(kn_world_destroy(scene.world));
}
