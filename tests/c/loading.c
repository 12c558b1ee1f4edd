// A controller loads from memory, through the host's file system, or within one folder.

#include "scene.h"

static const char base[] =
    "format = 1\n[clips.idle]\ngrid = { size = [8, 8], count = 2 }\n[states.idle]\n";
static const char child[] =
    "extend = '../base.toml'\n[clips.idle]\nfps = 1\n[parameters]\nspare = 0\n";

static KnLoadOptions default_options(void) {
    KnLoadOptions options;
    OK(kn_load_options_init(&options, sizeof options));
    return options;
}

static bool read_base(void *calls, const char *path, const uint8_t **data, size_t *size) {
    ++*(int *)calls;
    *data = (const uint8_t *)base;
    *size = strlen(base);
    return strcmp(path, "res://base.toml") == 0;
}

TEST(a_document_in_memory_extends_one_that_the_host_reads) {
    Scene scene = open_scene("clips.toml");
    KnFile file = {"res://orc/child.toml", (const uint8_t *)child, strlen(child)};
    KnLoadOptions options = default_options();
    int calls = 0;
    options.files = &file;
    options.file_count = 1;
    options.read = read_base;
    options.context = &calls;
    KnController orc;
    OK(kn_controller_load_with(file.path, &options, &orc));
    CHECK_EQ(calls, 1);
    OK(kn_animator_create(scene.world, orc, NULL, &scene.animator));
    CHECK_TEXT(step(scene, 1.5), "enter:idle");
    CHECK_EQ(status_of(scene, BASE).frame, 1);

    uint32_t warnings;
    char text[512];
    size_t count;
    OK(kn_controller_warning_count(orc, &warnings));
    CHECK_EQ(warnings, 1);
    OK(kn_controller_warning(orc, 0, text, sizeof text, &count));
    CHECK(strstr(text, "spare"));
    OK(kn_controller_release(orc));

    options.folder = "res://orc";
    CHECK(kn_controller_load_with(file.path, &options, &orc) != KN_OK);
    CHECK(strstr(kn_last_error(), "confined"));
    CHECK_EQ(calls, 1);
    options.folder = NULL;
    FAILS(kn_controller_load_with("res://b.toml", &options, &orc), KN_ERROR_IO, "no such file");
}

// A PNG of one grey pixel.
static const uint8_t dot[] = {137, 80, 78,  71,  13, 10, 26,  10,  0,   0,   0,   13,  73,  72,
                              68,  82, 0,   0,   0,  1,  0,   0,   0,   1,   8,   0,   0,   0,
                              0,   58, 126, 155, 85, 0,  0,   0,   10,  73,  68,  65,  84,  120,
                              156, 99, 104, 0,   0,  0,  130, 0,   129, 119, 205, 114, 182, 0,
                              0,   0,  0,   73,  69, 78, 68,  174, 66,  96,  130};

static bool read_dot(void *context, const char *path, const uint8_t **data, size_t *size) {
    (void)context;
    *data = dot;
    *size = sizeof dot;
    return strstr(path, ".png") != NULL;
}

static bool list_hero(void *listing, const char *path, const uint8_t **data, size_t *size) {
    *data = *(const uint8_t **)listing;
    *size = strlen(*(const char **)listing);
    return strcmp(path, "res://hero/") == 0;
}

TEST(a_folder_of_images_comes_from_memory_or_from_the_hosts_listing) {
    KnFile files[] = {{"hero/run/1.png", dot, sizeof dot}, {"hero/idle_1.png", dot, sizeof dot}};
    KnLoadOptions options = default_options();
    options.files = files;
    options.file_count = 2;
    KnController hero;
    KnClipInfo clips[2];
    size_t count;
    OK(kn_controller_load_with("hero", &options, &hero));
    OK(kn_controller_clips(hero, clips, 2, &count));
    CHECK_TEXT(formatted("%s %s", text_of(clips[0].name), text_of(clips[1].name)), "idle run");
    OK(kn_controller_release(hero));

    const char *listing = "run_1.png";
    options = default_options();
    options.read = read_dot;
    options.context = &listing;
    FAILS(kn_controller_load_with("res://hero", &options, &hero), KN_ERROR_IO, "lists it");
    options.list = list_hero;
    OK(kn_controller_load_with("res://hero", &options, &hero));
    listing = "run_2.png\nnotes.txt\nrun_1.png\n";
    bool reloaded;
    OK(kn_controller_reload_if_changed(hero, &options, &reloaded));
    OK(kn_controller_clips(hero, clips, 2, &count));
    CHECK(reloaded && count == 1 && clips[0].frame_count == 2);
    OK(kn_controller_release(hero));
}

TEST(a_load_can_be_kept_within_a_folder_or_off_the_disk) {
    KnLoadOptions options = default_options();
    KnController controller;
    options.folder = "tests/documents";
    OK(kn_controller_load_with("tests/documents/clips.toml", &options, &controller));
    OK(kn_controller_release(controller));
    CHECK(kn_controller_load_with("tests/documents/walker.toml", &options, &controller) != KN_OK);
    CHECK(strstr(kn_last_error(), "mannequin.glb: outside"));
    options.flags = KN_LOAD_NO_DISK;
    FAILS(kn_controller_load_with("tests/documents/clips.toml", &options, &controller), KN_ERROR_IO,
          "clips.toml");
}

TEST(sources_with_the_same_tags_are_told_apart_by_a_prefix) {
    static const char text[] =
        "format = 1\nsource = ['hero.aseprite', { file = 'hero.aseprite', prefix = 'twin_' }]";
    Scene scene = open_scene("clips.toml");
    KnFile file = {"samples/assets/twins.toml", (const uint8_t *)text, strlen(text)};
    KnLoadOptions options = default_options();
    options.files = &file;
    options.file_count = 1;
    KnController twins;
    OK(kn_controller_load_with(file.path, &options, &twins));
    OK(kn_animator_create(scene.world, twins, NULL, &scene.animator));
    OK(kn_controller_release(twins));
    OK(kn_animator_play(scene.animator, BASE, N("run"), NULL));
    OK(kn_animator_play(scene.animator, BASE, N("twin_run"), NULL));
    CHECK_TEXT(text_of(status_of(scene, BASE).clip), "twin_run");
}

TEST(bare_art_plays_with_no_document) {
    const char *files[] = {"hero.aseprite", "mannequin.glb"};
    for (size_t i = 0; i < COUNT(files); i++) {
        Scene scene = open_scene(formatted("../../samples/assets/%s", files[i]));
        OK(kn_animator_play(scene.animator, BASE, N("run"), NULL));
        CHECK(strstr(step(scene, 1.5), "loop:run"));
    }
}

static size_t clip_count(KnController controller) {
    KnClipInfo clips[4];
    size_t count;
    OK(kn_controller_clips(controller, clips, COUNT(clips), &count));
    return count;
}

TEST(a_reload_with_no_options_stays_within_the_loads_folder) {
    const char *path = scratch_file("confined.toml", base);
    KnLoadOptions options = default_options();
    options.folder = formatted("%.*s", (int)(strlen(path) - strlen("/confined.toml")), path);
    KnController controller;
    bool reloaded;
    OK(kn_controller_load_with(path, &options, &controller));
    scratch_file("confined.toml", "extend = '../outside.toml'\n");
    CHECK(kn_controller_reload_if_changed(controller, NULL, &reloaded) != KN_OK);
    CHECK(strstr(kn_last_error(), "confined") != NULL);
    options = default_options();
    CHECK(kn_controller_reload(controller, &options) != KN_OK);
    CHECK(strstr(kn_last_error(), "confined") != NULL);
    OK(kn_controller_release(controller));
}

static bool read_anything(void *context, const char *path, const uint8_t **data, size_t *size) {
    (void)context, (void)path;
    *data = (const uint8_t *)base;
    *size = strlen(base);
    return true;
}

TEST(a_reload_stays_off_the_disk_if_the_load_did) {
    const char *path =
        scratch_file("twin.toml", "format = 1\n[clips]\na.duration = 1\nb.duration = 1");
    KnFile file = {path, (const uint8_t *)base, strlen(base)};
    KnLoadOptions ways[] = {default_options(), default_options()};
    ways[0].flags = KN_LOAD_NO_DISK;
    ways[0].files = &file;
    ways[0].file_count = 1;
    ways[1].read = read_anything;
    for (size_t i = 0; i < COUNT(ways); i++) {
        KnController controller;
        bool reloaded = true;
        OK(kn_controller_load_with(path, &ways[i], &controller));
        OK(kn_controller_reload_if_changed(controller, NULL, &reloaded));
        FAILS(kn_controller_reload(controller, NULL), KN_ERROR_IO, "disk");
        OK(kn_controller_reload(controller, &ways[i]));
        CHECK(!reloaded && clip_count(controller) == 1);
        OK(kn_controller_release(controller));
    }
}

static KnStatus inner_status;

static bool read_and_reload(void *controller, const char *path, const uint8_t **data,
                            size_t *size) {
    bool reloaded;
    inner_status = kn_controller_reload_if_changed(*(KnController *)controller, NULL, &reloaded);
    return read_anything(NULL, path, data, size);
}

TEST(a_reload_from_within_a_reload_is_refused) {
    KnController controller;
    OK(kn_controller_load(scratch_file("nested.toml", base), &controller));
    KnLoadOptions options = default_options();
    options.read = read_and_reload;
    options.context = &controller;
    OK(kn_controller_reload(controller, &options));
    CHECK_EQ(inner_status, KN_ERROR_INVALID_STATE);
    OK(kn_controller_release(controller));
}
