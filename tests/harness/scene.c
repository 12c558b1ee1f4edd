#include "scene.h"

static Scene opened[8];
static size_t opened_count;

static void close_scenes(void) {
    while (opened_count > 0) {
        Scene scene = opened[--opened_count];
        kn_world_destroy(scene.world);
        kn_controller_release(scene.controller);
    }
}

Scene open_scene(const char *file) {
    Scene scene;
    CHECK(opened_count < COUNT(opened));
    OK(kn_controller_load(formatted("tests/documents/%s", file), &scene.controller));
    OK(kn_world_create(NULL, &scene.world));
    OK(kn_animator_create(scene.world, scene.controller, NULL, &scene.animator));
    opened[opened_count++] = scene;
    on_test_end(close_scenes);
    return scene;
}

Scene start_scene(const char *file) {
    Scene scene = open_scene(file);
    OK(kn_world_update(scene.world, 0));
    return scene;
}

const char *step(Scene scene, double dt) {
    static const char *const kinds[] = {"enter",     "exit",        "loop",    "finished",
                                        "begin",     "end",         "event",   "frame_begin",
                                        "frame_end", "interrupted", "overflow"};
    KnEvent events[64];
    size_t count;
    const char *text = "";
    OK(kn_world_update(scene.world, dt));
    OK(kn_world_events(scene.world, events, COUNT(events), &count));
    for (size_t i = 0; i < count; i++) {
        const char *name = text_of(events[i].name);
        text = formatted("%s%s%s:%s", text, i ? " " : "", kinds[events[i].kind], name);
    }
    return text;
}

KnLayerStatus status_of(Scene scene, KnName layer) {
    KnLayerStatus status;
    OK(kn_animator_status(scene.animator, layer, &status));
    return status;
}

const char *state_of(Scene scene) { return text_of(status_of(scene, BASE).state); }

float property_of(Scene scene, const char *path) {
    KnValue value;
    OK(kn_animator_property(scene.animator, N(path), &value));
    CHECK(value.kind != KN_VALUE_NONE);
    return value.numbers[0];
}
