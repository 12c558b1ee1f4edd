// Baked files, one atlas, the profiler and the count of memory.

#include "scene.h"

#include <string.h>

static KnController sample(const char *name) {
    KnController controller;
    OK(kn_controller_load(formatted("samples/assets/%s.toml", name), &controller));
    return controller;
}

static uint64_t sheet_of(KnController controller) {
    KnSheet sheets[8];
    size_t count;
    OK(kn_controller_sheets(controller, sheets, 8, &count));
    return count == 1 ? sheets[0].id : 0;
}

TEST(controllers_are_baked_and_loaded_from_memory_by_name_or_all_at_once) {
    static uint8_t bytes[1 << 20];
    KnController sources[] = {sample("hero"), sample("dust")}, all[2], dust;
    KnBakeOptions baking;
    KnLoadOptions loading;
    KnFile file = {"game", bytes, 0};
    size_t count;
    uint64_t hashes[2];
    OK(kn_bake_options_init(&baking, sizeof baking));
    baking.atlas_page_size = 2048;
    OK(kn_controller_bake(sources, 2, &baking, bytes, sizeof bytes, &file.size));

    OK(kn_load_options_init(&loading, sizeof loading));
    loading.files = &file;
    loading.file_count = 1;
    FAILS(kn_controller_load_with("game", &loading, &dust), KN_ERROR_INVALID_ARGUMENT, "`hero`");
    OK(kn_controller_load_all("game", &loading, all, 2, &count));
    loading.controller = "dust";
    OK(kn_controller_load_with("game", &loading, &dust));
    OK(kn_controller_hash(dust, &hashes[0]));
    OK(kn_controller_hash(sources[1], &hashes[1]));
    CHECK_EQ(hashes[0], hashes[1]);
    CHECK(sheet_of(dust) != 0 && sheet_of(dust) == sheet_of(all[0]));

    CHECK(sheet_of(sources[0]) != sheet_of(sources[1]));
    OK(kn_controller_share_atlas(sources, 2, 2048));
    CHECK(sheet_of(sources[0]) != 0 && sheet_of(sources[0]) == sheet_of(sources[1]));

    bytes[file.size / 2] ^= 1;
    FAILS(kn_controller_reload(dust, &loading), KN_ERROR_INVALID_DATA, "checksum");
    OK(kn_controller_release(dust));
    for (int i = 0; i < 2; i++) {
        OK(kn_controller_release(all[i]));
        OK(kn_controller_release(sources[i]));
    }
}

static uint64_t begin(void *heard, const char *zone) {
    strcat(strcat(heard, "("), zone + strlen("kineo "));
    return (uint64_t)zone[strlen("kineo ")];
}

static void end(void *heard, uint64_t token) { strcat(heard, formatted(" %c)", (char)token)); }

static void remove_profiler(void) { kn_set_profiler(NULL); }

TEST(a_profiler_hears_nested_zones_until_it_is_removed) {
    static char heard[256];
    KnProfilerOptions options;
    OK(kn_profiler_options_init(&options, sizeof options));
    options.begin = begin;
    FAILS(kn_set_profiler(&options), KN_ERROR_INVALID_ARGUMENT, "both");
    options.end = end;
    options.context = heard;
    OK(kn_set_profiler(&options));
    on_test_end(remove_profiler);
    Scene scene = start_scene("fighter.toml");
    CHECK_TEXT(heard, "(load(compile c) l)(update u)");
    remove_profiler();
    step(scene, 0.1);
    CHECK_TEXT(heard, "(load(compile c) l)(update u)");
}

TEST(memory_is_counted_by_kind) {
    KnController mannequin = sample("mannequin"), hero = sample("hero");
    KnMemory model, sprites, empty, full;
    KnWorld world;
    KnAnimator animator;
    OK(kn_controller_memory(mannequin, &model));
    OK(kn_controller_memory(hero, &sprites));
    CHECK(model.clips && model.meshes && model.skeletons && model.images && !model.sheets);
    CHECK(sprites.logic && sprites.sheets && sprites.images > sprites.clips && !sprites.meshes);
    CHECK_EQ(sprites.total, sprites.logic + sprites.clips + sprites.images + sprites.sheets);

    OK(kn_world_create(NULL, &world));
    OK(kn_world_memory(world, &empty));
    for (int i = 0; i < 100; i++) OK(kn_animator_create(world, hero, NULL, &animator));
    OK(kn_world_update(world, 0));
    OK(kn_world_memory(world, &full));
    CHECK(empty.total < 100 && full.animators > 100 * 100 && full.events && !full.images);
    OK(kn_world_destroy(world));
    OK(kn_controller_release(mannequin));
    OK(kn_controller_release(hero));
}

TEST(an_engines_own_clip_plays_in_its_own_axes) {
    static uint8_t bytes[4096];
    const KnAxes unreal = {KN_AXIS_Z, KN_AXIS_X, KN_AXES_LEFT_HANDED, 100};
    const KnHostNode joints[] = {{"hips", 1, {{0, 0, 90}, {0, 0, 0, 1}, {1, 1, 1}}, {0}},
                                 {"root", -1, {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {0}}};
    const KnKey keys[] = {{0, {.kind = KN_VALUE_VEC3}},
                          {1, {.kind = KN_VALUE_VEC3, .numbers = {200, 0, 0}}}};
    KnClip clip;
    KnModelOptions model;
    KnFile file = {"engine", bytes, 0};
    OK(kn_clip_create("walk", 1, &clip));
    OK(kn_clip_set_joint_track(clip, "root", KN_JOINT_TRANSLATION, KN_INTERPOLATION_LINEAR, keys,
                               2));
    OK(kn_model_options_init(&model, sizeof model));
    model.clips = &clip;
    model.clip_count = 1;
    model.axes = unreal;
    OK(kn_model_write(joints, 2, &model, bytes, sizeof bytes, &file.size));

    KnLoadOptions loading;
    KnWorldOptions options;
    KnController controller;
    KnWorld world;
    KnAnimator animator;
    KnMat4 hips;
    OK(kn_load_options_init(&loading, sizeof loading));
    loading.files = &file;
    loading.file_count = 1;
    OK(kn_controller_load_with("engine", &loading, &controller));
    OK(kn_world_options_init(&options, sizeof options));
    options.axes = unreal;
    OK(kn_world_create(&options, &world));
    OK(kn_animator_create(world, controller, NULL, &animator));
    OK(kn_animator_play(animator, KN_NAME_NONE, kn_name("walk"), NULL));
    OK(kn_world_update(world, 0.5));
    OK(kn_animator_socket(animator, kn_name("hips"), &hips));
    CHECK_NEAR(hips.m[12], 100, 0.01);
    CHECK_NEAR(hips.m[14], 90, 0.01);
    OK(kn_world_destroy(world));
    OK(kn_controller_release(controller));
    OK(kn_clip_destroy(clip));
}
