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
