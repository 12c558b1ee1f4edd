// A clip of one humanoid plays on another, and in a mirror.

#include "scene.h"

/// The height of the joint that has a role, a second into the clip `figure`.
static float height_at_end(Scene scene, const char *role) {
    KnMat4 matrices[32];
    uint32_t joint;
    size_t count;
    OK(kn_controller_find_role(scene.controller, role, &joint));
    OK(kn_animator_play(scene.animator, BASE, N("figure"), NULL));
    step(scene, 0.99);
    OK(kn_poses(&scene.animator, 1, KN_SPACE_MODEL, matrices, COUNT(matrices), &count));
    OK(kn_animator_remove_clip(scene.animator, N("figure")));
    return matrices[joint].m[13];
}

TEST(roles_are_found) {
    Scene scene = open_scene("../../samples/assets/mannequin.glb");
    uint32_t joint;
    OK(kn_controller_find_role(scene.controller, "hips", &joint));
    CHECK_EQ(joint, 1);
    OK(kn_controller_find_role(scene.controller, "leftShoulder", &joint));
    CHECK_EQ(joint, KN_NO_JOINT);
    FAILS(kn_controller_find_role(scene.controller, "hip", &joint), KN_ERROR_NOT_FOUND, "`hips`");
}

TEST(a_capture_is_retargeted_and_mirrored) {
    KnController capture;
    KnAnimator actor;
    KnClip clip;
    Scene scene = open_scene("../../samples/assets/mannequin.glb");
    OK(kn_controller_load("tests/documents/figure.bvh", &capture));
    OK(kn_animator_create(scene.world, capture, NULL, &actor));
    OK(kn_animator_copy_clip(actor, N("figure"), &clip));

    // It is in centimetres, and raises its left hand over its head.
    OK(kn_animator_add_clip(scene.animator, clip));
    const float raised = height_at_end(scene, "leftHand");
    CHECK_NEAR(raised, 1.92, 0.05);
    OK(kn_controller_retarget_clip(scene.controller, clip));
    OK(kn_controller_mirror_clip(scene.controller, clip));
    OK(kn_animator_add_clip(scene.animator, clip));
    CHECK_NEAR(height_at_end(scene, "rightHand"), raised, 0.005);
    OK(kn_clip_destroy(clip));
    OK(kn_controller_release(capture));
}
