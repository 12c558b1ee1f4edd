// What the released manual's fragments of C take for granted, and what they must bring about.

#include <assert.h>
#include <kineo.h>
#include <stdbool.h>
#include <stdio.h>

static KnWorld world;
static int rays;

static KnAnimator spawn(const char *path, KnController *controller) {
    KnAnimator animator;
    assert(kn_controller_load(path, controller) == KN_OK);
    assert(kn_animator_create(world, *controller, NULL, &animator) == KN_OK);
    return animator;
}

static KnGround cast_down(KnVec3 from) {
    KnGround ground = {.point = {from.x, 0.1f, from.z}, .normal = {0, 1, 0}, .weight = 1};
    rays++;
    return ground;
}

static void roll_back_and_reload(void) {
    KnController hero;
    KnSnapshot confirmed;
    uint64_t before, after;
    spawn("assets/hero.toml", &hero);
    assert(kn_snapshot_create(&confirmed) == KN_OK);
    kn_world_checksum(world, &before);
    // example: docs/rollback.md 1
    kn_world_update(world, 0.1);
    assert(kn_world_restore_snapshot(world, confirmed) == KN_OK);
    kn_world_checksum(world, &after);
    assert(after == before);

    FILE *document = fopen("assets/hero.toml", "a");
    fputs("\n# edited\n", document);
    fclose(document);
    // example: docs/rollback.md 2
    assert(reloaded);
}

static void pose_and_plant(void) {
    static KnMat4 matrices[256];
    KnController controller;
    KnAnimator hero = spawn("assets/mannequin.toml", &controller), *animators = &hero;
    size_t animator_count = 1, capacity = 256, count = 0;
    double dt = 0.1;
    KnFoot feet[2];
    // example: docs/skeletons.md 1
    assert(count > 10);
    // example: docs/skeletons.md 2
    assert(rays == 2);
}

int main(void) {
    assert(kn_world_create(NULL, &world) == KN_OK);
    roll_back_and_reload();
    pose_and_plant();
    return 0;
}
