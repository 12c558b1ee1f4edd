// A host can list what a controller holds.

#include "harness.h"

static const char DOCUMENT[] = "format = 1\n"
                               "name = 'slime'\n"
                               "[parameters]\n"
                               "speed = { default = 2, damp = 0.25 }\n"
                               "jump = { trigger = true, buffer = 0.1 }\n"
                               "[properties]\n"
                               "glow = { type = 'color', default = '#ff000000' }\n"
                               "[clips.hop]\n"
                               "grid = { size = [8, 8], count = 3 }\n"
                               "fps = 10\n"
                               "direction = 'pingpong'\n"
                               "properties.solid.frames = [true, false, true]\n"
                               "[states]\n"
                               "rest = { clip = 'hop', speed = 'speed' }\n"
                               "air = { lock = true, priority = 2, states.hop.then = 'rest' }\n"
                               "[[transitions]]\n"
                               "from = 'rest'\n"
                               "to = 'air'\n"
                               "when = 'jump'\n"
                               "[layers.extra]\n"
                               "weight = 0.5\n"
                               "additive = true\n"
                               "enabled = false\n";

static KnController load(void) {
    KnController controller;
    OK(kn_controller_load(scratch_file("listed.toml", DOCUMENT), &controller));
    return controller;
}

TEST(a_controller_lists_its_parameters_and_properties) {
    KnController controller = load();
    KnName name;
    KnParameterInfo parameters[2];
    KnPropertyInfo properties[2];
    size_t count;
    OK(kn_controller_name(controller, &name));
    CHECK_TEXT(text_of(name), "slime");

    FAILS(kn_controller_parameters(controller, NULL, 0, &count), KN_ERROR_BUFFER_TOO_SMALL, "2");
    CHECK_EQ(count, 2);
    OK(kn_controller_parameters(controller, parameters, COUNT(parameters), &count));
    CHECK_TEXT(text_of(parameters[0].name), "speed");
    CHECK_EQ(parameters[0].kind, KN_PARAMETER_NUMBER);
    CHECK_NEAR(parameters[0].default_value.numbers[0], 2, 0);
    CHECK_NEAR(parameters[0].damp, 0.25, 0);
    CHECK_EQ(parameters[1].kind, KN_PARAMETER_TRIGGER);
    CHECK_NEAR(parameters[1].buffer, 0.1, 0);

    OK(kn_controller_properties(controller, properties, COUNT(properties), &count));
    CHECK_EQ(properties[0].kind, KN_VALUE_COLOR);
    CHECK_NEAR(properties[0].default_value.numbers[0], 1, 0);
    CHECK_TEXT(text_of(properties[1].path), "solid");
    CHECK_EQ(properties[1].kind, KN_VALUE_BOOL);
    CHECK_EQ(properties[1].default_value.kind, KN_VALUE_NONE);
    OK(kn_controller_release(controller));
}

TEST(a_controller_lists_its_layers_states_and_clips) {
    KnController controller = load();
    KnLayerInfo layers[2];
    KnStateInfo states[3];
    KnClipInfo clip;
    size_t count;
    OK(kn_controller_layers(controller, layers, COUNT(layers), &count));
    CHECK_TEXT(text_of(layers[0].initial), "rest");
    CHECK_EQ(layers[0].flags, KN_LAYER_INFO_ENABLED);
    CHECK_EQ(layers[1].initial, KN_NAME_NONE);
    CHECK_EQ(layers[1].flags, KN_LAYER_INFO_ADDITIVE);
    CHECK_NEAR(layers[1].weight, 0.5, 0);

    OK(kn_controller_states(controller, KN_NAME_NONE, states, COUNT(states), &count));
    CHECK_TEXT(text_of(states[0].clip), "hop");
    CHECK_EQ(states[0].flags, KN_STATE_INFO_LOOPING);
    CHECK(states[1].flags & KN_STATE_INFO_MACHINE);
    CHECK_TEXT(text_of(states[2].parent), "air");
    CHECK_TEXT(text_of(states[2].then), "rest");
    CHECK_EQ(states[2].flags, KN_STATE_INFO_LOCK);
    CHECK_EQ(states[2].priority, 2);
    OK(kn_controller_states(controller, layers[1].name, states, COUNT(states), &count));
    CHECK_EQ(count, 0);
    FAILS(kn_controller_states(controller, kn_name("legs"), states, COUNT(states), &count),
          KN_ERROR_NOT_FOUND, "unknown layer");

    OK(kn_controller_clips(controller, &clip, 1, &count));
    CHECK_NEAR(clip.duration, 0.3, 0);
    CHECK_EQ(clip.frame_count, 3);
    CHECK_EQ(clip.direction, KN_DIRECTION_PINGPONG);
    OK(kn_controller_release(controller));
    FAILS(kn_controller_clips(controller, &clip, 1, &count), KN_ERROR_INVALID_HANDLE, "stale");
}

TEST(a_controller_lists_its_transitions) {
    KnController controller;
    KnTransitionInfo all[8];
    size_t count;
    OK(kn_controller_load("tests/documents/fighter.toml", &controller));
    OK(kn_controller_transitions(controller, KN_NAME_NONE, all, COUNT(all), &count));
    const char *punches = "";
    size_t gated = 0;
    for (size_t i = 0; i < count; i++) {
        CHECK(i == 0 || all[i].index >= all[i - 1].index);
        CHECK(all[i].from_frame == -1 && all[i].during == KN_NAME_NONE && all[i].flags == 0);
        if (all[i].to == kn_name("punch"))
            punches = formatted("%s %s", punches, text_of(all[i].from));
        if (all[i].to != kn_name("air")) continue;
        CHECK_TEXT(text_of(all[i].from), "run");
        CHECK_TEXT(text_of(all[i].when), "!grounded");
        CHECK_NEAR(all[i].after, 0.2, 0);
        gated++;
    }
    CHECK_TEXT(punches, " idle rise drop");
    CHECK_EQ(gated, 1);
    FAILS(kn_controller_transitions(controller, kn_name("legs"), all, COUNT(all), &count),
          KN_ERROR_NOT_FOUND, "layer");
    OK(kn_controller_release(controller));
}

TEST(a_controller_lists_its_files_and_legs) {
    KnController controller;
    KnName legs[2];
    char path[512];
    uint32_t files;
    size_t count;
    OK(kn_controller_load("tests/documents/morpher.toml", &controller));
    OK(kn_controller_legs(controller, legs, COUNT(legs), &count));
    CHECK(count == 1 && legs[0] == kn_name("left"));
    OK(kn_controller_file_count(controller, &files));
    OK(kn_controller_file(controller, 0, path, sizeof path, &count));
    CHECK(strstr(path, "tests/documents/morpher.toml") != NULL);
    OK(kn_controller_file(controller, 1, path, sizeof path, &count));
    CHECK(strstr(path, "tests/documents/morpher.gltf") != NULL);
    FAILS(kn_controller_file(controller, files, path, sizeof path, &count),
          KN_ERROR_INVALID_ARGUMENT, "no file");
    OK(kn_controller_release(controller));
}
