// Saves carry animators to another world, and reloads carry them to an edited controller.

#include "harness.h"

#define DOCUMENT(states)                                                                           \
    "format = 1\ninitial = 'idle'\n[parameters]\nspeed = 0.0\n"                                    \
    "[clips.idle]\ngrid = { size = [8, 8], count = 4 }\nfps = 10\n" states

static const char *const ORIGINAL = DOCUMENT("[states.idle]\n[states.rest]\nclip = 'idle'\n");
static const char *const WITHOUT_REST = DOCUMENT("[states.idle]\n");

typedef struct {
    KnController controller;
    KnWorld world;
    KnAnimator animator;
} Scene;

static Scene resting_scene(void) {
    Scene scene;
    KnAnimatorOptions options;
    OK(kn_animator_options_init(&options, sizeof options));
    options.user_data = 42;
    OK(kn_controller_load(scratch_file("saved.toml", ORIGINAL), &scene.controller));
    OK(kn_world_create(NULL, &scene.world));
    OK(kn_animator_create(scene.world, scene.controller, &options, &scene.animator));
    OK(kn_animator_force_state(scene.animator, KN_NAME_NONE, kn_name("rest"), 0));
    OK(kn_world_update(scene.world, 0.25));
    return scene;
}

static void end_scene(Scene scene) {
    OK(kn_world_destroy(scene.world));
    OK(kn_controller_release(scene.controller));
}

static uint64_t checksum_of(KnWorld world) {
    uint64_t checksum;
    OK(kn_world_checksum(world, &checksum));
    return checksum;
}

static KnWorldLoadOptions with_controller(const KnController *controller) {
    KnWorldLoadOptions options;
    OK(kn_world_load_options_init(&options, sizeof options));
    options.controllers = controller;
    options.controller_count = 1;
    return options;
}

TEST(a_late_joiner_has_the_same_checksum) {
    Scene scene = resting_scene();
    KnWorldLoadOptions options = with_controller(&scene.controller);
    KnWorld joiner;
    KnLoadedAnimator loaded;
    uint8_t save[1024];
    size_t size, count;
    OK(kn_world_save(scene.world, save, sizeof save, &size));
    OK(kn_world_create(NULL, &joiner));
    OK(kn_world_load(joiner, save, size, &options, &loaded, 1, &count));
    CHECK_EQ(loaded.user_data, 42);
    CHECK_EQ(checksum_of(joiner), checksum_of(scene.world));
    OK(kn_animator_set_float(loaded.animator, kn_name("speed"), 1));
    CHECK(checksum_of(joiner) != checksum_of(scene.world));
    OK(kn_world_destroy(joiner));
    end_scene(scene);
}

TEST(a_load_that_fails_changes_nothing) {
    Scene scene = resting_scene();
    KnWorldLoadOptions options = with_controller(&scene.controller);
    KnWorld world = scene.world;
    KnLoadedAnimator loaded;
    uint8_t save[1024];
    size_t size, count = 0;
    uint64_t before = checksum_of(world);
    OK(kn_animator_save(scene.animator, save, sizeof save, &size));
    FAILS(kn_world_load(world, save, size, &options, NULL, 0, &count), KN_ERROR_BUFFER_TOO_SMALL,
          "1 are needed");
    FAILS(kn_world_load(world, save, size, NULL, &loaded, 1, &count), KN_ERROR_NOT_FOUND, "saved");
    FAILS(kn_world_load(world, save, size - 1, &options, &loaded, 1, &count), KN_ERROR_INVALID_DATA,
          "cut off");
    save[size / 2] ^= 1;
    FAILS(kn_world_load(world, save, size, &options, &loaded, 1, &count), KN_ERROR_INVALID_DATA,
          "checksum");
    CHECK_EQ(checksum_of(world), before);
    end_scene(scene);
}

TEST(a_reload_says_what_it_reset_and_a_broken_file_changes_nothing) {
    Scene scene = resting_scene();
    uint64_t first_hash, hash;
    bool reloaded = true;
    KnReset reset;
    size_t count;
    OK(kn_controller_hash(scene.controller, &first_hash));
    OK(kn_controller_reload_if_changed(scene.controller, NULL, &reloaded));
    CHECK(!reloaded);

    scratch_file("saved.toml", "format = 1\n[states.id");
    FAILS(kn_controller_reload(scene.controller, NULL), KN_ERROR_INVALID_DOCUMENT, "saved.toml");
    OK(kn_controller_hash(scene.controller, &hash));
    CHECK_EQ(hash, first_hash);

    scratch_file("saved.toml", WITHOUT_REST);
    OK(kn_controller_reload_if_changed(scene.controller, NULL, &reloaded));
    OK(kn_controller_hash(scene.controller, &hash));
    CHECK(reloaded && hash != first_hash);
    OK(kn_world_update(scene.world, 0));
    OK(kn_world_resets(scene.world, &reset, 1, &count));
    CHECK(count == 1 && reset.kind == KN_RESET_STATE && reset.animator.id == scene.animator.id);
    CHECK_TEXT(text_of(reset.name), "rest");
    end_scene(scene);
}
