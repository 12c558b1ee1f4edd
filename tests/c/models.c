// A host with no model loader gets all that it needs to draw a skinned or morphed model.

#include "harness.h"

static KnModel load(const char *path) {
    KnModel model;
    OK(kn_model_load(path, NULL, &model));
    return model;
}

TEST(a_model_lists_its_joints_and_skin) {
    KnModel model = load("samples/assets/mannequin.glb");
    KnJoint joints[32];
    KnSkinJoint skin[32];
    size_t count;
    OK(kn_model_joints(model, joints, COUNT(joints), &count));
    CHECK_EQ(count, 20);
    CHECK_EQ(joints[0].parent, -1);
    CHECK_TEXT(text_of(joints[1].name), "hips");
    OK(kn_model_skin(model, 0, skin, COUNT(skin), &count));
    CHECK_EQ(skin[1].joint, 1);
    CHECK_NEAR(skin[1].inverse_bind.m[13], -joints[1].rest.translation.y, 1e-6);
    FAILS(kn_model_skin(model, 1, skin, COUNT(skin), &count), KN_ERROR_INVALID_ARGUMENT, "skin 1");
    OK(kn_model_release(model));
    FAILS(kn_model_joints(model, joints, COUNT(joints), &count), KN_ERROR_INVALID_HANDLE, "stale");
}

TEST(a_mesh_has_triangles_weights_and_an_image) {
    static KnVertex vertices[8192];
    static uint32_t indices[32768];
    KnModel model = load("samples/assets/mannequin.glb");
    KnMesh mesh;
    KnImage image;
    uint8_t bytes[1024];
    size_t count;
    OK(kn_model_meshes(model, &mesh, 1, &count));
    CHECK(mesh.skin == 0 && mesh.joint == -1 && mesh.image == 0);
    OK(kn_model_vertices(model, 0, vertices, COUNT(vertices), &count));
    CHECK_EQ(count, mesh.vertex_count);
    OK(kn_model_indices(model, 0, indices, COUNT(indices), &count));
    CHECK(count > 0 && count == mesh.index_count);
    for (size_t i = 0; i < count; i++) {
        CHECK(indices[i] < mesh.vertex_count);
        const float *weights = vertices[indices[i]].weights;
        CHECK_NEAR(weights[0] + weights[1] + weights[2] + weights[3], 1, 1e-6);
    }
    OK(kn_model_images(model, &image, 1, &count));
    OK(kn_model_image_pixels(model, 0, bytes, sizeof bytes, &count));
    CHECK_EQ(count, image.width * image.height * 4);
    CHECK(bytes[0] == 232 && bytes[3] == 255);
    OK(kn_model_image_file(model, 0, bytes, sizeof bytes, &count));
    CHECK(memcmp(bytes, "\x89PNG", 4) == 0);
    OK(kn_model_release(model));
}

TEST(a_morphed_mesh_has_offsets_for_each_target) {
    KnModel model = load(shared_path("corpus/skeletal/khronos/AnimatedMorphCube-Quantized.gltf"));
    KnMesh mesh;
    KnMorphTarget targets[2];
    KnMorphOffset offsets[64];
    size_t count, moved = 0;
    OK(kn_model_meshes(model, &mesh, 1, &count));
    OK(kn_model_morph_targets(model, targets, COUNT(targets), &count));
    CHECK_EQ(mesh.morph_target_count, count);
    CHECK_EQ(targets[1].joint, mesh.joint);
    OK(kn_model_morph_offsets(model, 0, 1, offsets, COUNT(offsets), &count));
    CHECK_EQ(count, mesh.vertex_count);
    for (size_t i = 0; i < count; i++) {
        moved += offsets[i].position.y != 0;
    }
    CHECK(moved > 0);
    OK(kn_model_release(model));
}

TEST(a_missing_image_is_a_warning_and_a_wrong_file_an_error) {
    KnModel model = load(shared_path("corpus/skeletal/kenney/character.glb"));
    KnModelInfo info;
    char warning[512];
    size_t count;
    OK(kn_model_info(model, &info));
    CHECK(info.mesh_count > 0 && info.image_count == 0 && info.warning_count == 1);
    OK(kn_model_warning(model, 0, warning, sizeof warning, &count));
    CHECK(strstr(warning, "no such file") != NULL);
    OK(kn_model_release(model));
    FAILS(kn_model_load("README.md", NULL, &model), KN_ERROR_INVALID_DATA, "not a glTF");
}

TEST(a_controller_s_model_outlives_it) {
    KnController controller;
    KnModel model;
    KnModelInfo info;
    OK(kn_controller_load("samples/assets/mannequin.toml", &controller));
    OK(kn_controller_model(controller, &model));
    OK(kn_controller_release(controller));
    OK(kn_model_info(model, &info));
    CHECK(info.joint_count == 20 && info.mesh_count == 1);
    OK(kn_model_release(model));
    OK(kn_controller_load("samples/assets/hero.aseprite", &controller));
    FAILS(kn_controller_model(controller, &model), KN_ERROR_INVALID_STATE, "no skeleton");
    OK(kn_controller_release(controller));
}

TEST(an_engines_renamed_and_thinned_skeleton_is_matched) {
    KnModel model = load("tests/documents/morpher.gltf");
    KnJoint joints[16];
    size_t count;
    OK(kn_model_joints(model, joints, COUNT(joints), &count));
    int32_t ankle = 0;
    while (joints[ankle].name != kn_name("ankle")) CHECK(++ankle < (int32_t)count);
    int32_t knee = joints[ankle].parent, hip = joints[knee].parent;
    const KnTransform identity = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    KnHostNode nodes[] = {{"rig:ankle", 1, joints[ankle].rest, {0}},
                          {"rig:hip", 2, joints[hip].rest, {0}},
                          {"pelvis", -1, identity, {0}}};
    KnNodeOptions options;
    KnNodeLink links[3];
    OK(kn_node_options_init(&options, sizeof options));
    options.flags = KN_NODE_FIXED_ROOTS;
    OK(kn_model_match_nodes(model, nodes, 3, &options, links, 3, &count));
    CHECK(links[0].joint == ankle && links[0].anchor == hip);
    CHECK(links[1].joint == hip && links[1].anchor == -1 && links[2].joint == -1);
    OK(kn_model_match_nodes(model, nodes, 3, NULL, links, 3, &count));
    CHECK_EQ(links[2].joint, joints[hip].parent);
    nodes[2].parent = 0;
    FAILS(kn_model_match_nodes(model, nodes, 3, NULL, links, 3, &count), KN_ERROR_INVALID_ARGUMENT,
          "cycle");
    OK(kn_model_release(model));
}
