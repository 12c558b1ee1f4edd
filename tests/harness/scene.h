// A world with one animator in it, which most tests start from.

#ifndef KINEO_TEST_SCENE_H
#define KINEO_TEST_SCENE_H

#include "harness.h"

#ifdef __cplusplus
extern "C" {
#endif

#define N(text) kn_name(text)
#define BASE KN_NAME_NONE

typedef struct Scene {
    KnWorld world;
    KnController controller;
    KnAnimator animator;
} Scene;

/// Loads a file, given from tests/documents. All of it is freed when the test ends.
Scene open_scene(const char *file);
/// As open_scene, after the first update.
Scene start_scene(const char *file);
/// Updates the world, and returns its events as in "exit:idle enter:run".
const char *step(Scene scene, double dt);
/// Where a layer of the animator is.
KnLayerStatus status_of(Scene scene, KnName layer);
/// The state of its base layer.
const char *state_of(Scene scene);
/// The first number of one of its properties.
float property_of(Scene scene, const char *path);

#ifdef __cplusplus
}
#endif

#endif
