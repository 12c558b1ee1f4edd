// A plug-in may open a copy of the library of its own, beside the one that the program links.

#include "harness.h"

#include <cstdio>

#ifdef __linux__

#include <dlfcn.h>
#include <fstream>
#include <thread>

#define OF(library, function) reinterpret_cast<decltype(&function)>(dlsym(library, #function))

static const char *copy_library(const char *name) {
    Dl_info linked;
    CHECK(dladdr(dlsym(RTLD_NEXT, "kn_version"), &linked));
    const char *path = scratch_file(name, "");
    std::ofstream(path, std::ios::binary) << std::ifstream(linked.dli_fname).rdbuf();
    return path;
}

static void keeps_to_itself() {
    void *copy = dlopen(copy_library("second.so"), RTLD_NOW);
    CHECK(copy && OF(copy, kn_version) != kn_version);
    KnWorld world;
    KnController controller;
    KnAnimator animator;
    KnMat4 pose[16];
    KnFoot foot;
    size_t count;
    OK(OF(copy, kn_world_create)(nullptr, &world));
    OK(OF(copy, kn_controller_load)("tests/documents/morpher.toml", &controller));
    OK(OF(copy, kn_animator_create)(world, controller, nullptr, &animator));
    OK(OF(copy, kn_poses)(&animator, 1, KN_SPACE_MODEL, pose, COUNT(pose), &count));
    OK(OF(copy, kn_animator_feet)(animator, &foot, 1, &count));
    OK(OF(copy, kn_world_destroy)(world));
    OK(OF(copy, kn_controller_release)(controller));
    dlclose(copy);
}

static void keeps_its_tables() {
    const char *path = copy_library("reopened.so");
    void *copy = dlopen(path, RTLD_NOW);
    CHECK(copy);
    KnName name = KN_NAME_NONE;
    // On a thread that ends, since one that has used a library keeps it loaded.
    std::thread([&] { OF(copy, kn_name_register)("kept", &name); }).join();
    dlclose(copy);
    copy = dlopen(path, RTLD_NOW);
    char text[8];
    size_t count;
    OK(OF(copy, kn_name_text)(name, text, sizeof text, &count));
    CHECK_TEXT(text, "kept");
    dlclose(copy);
}

#else

static void keeps_to_itself() { std::puts("skipped: this is done on Linux"); }
static void keeps_its_tables() { keeps_to_itself(); }

#endif

TEST(a_second_copy_never_calls_the_first) { keeps_to_itself(); }

TEST(a_copy_that_is_opened_again_has_lost_no_tables) { keeps_its_tables(); }
