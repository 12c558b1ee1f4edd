// What shipping costs: loading a file, the memory of many controllers, and a host's own axes.

#include "bench.h"

#include <string>
#include <vector>

namespace {

size_t held = 0;

/// The milliseconds that a load takes when nothing else has its art.
double load(const char *path) {
    KnController controller{};
    const auto release = [&] { kn_controller_release(controller); };
    return best_of(20, release, [&] { check(kn_controller_load(path, &controller)); }) / 1e6;
}

/// The kilobytes that some controllers over one model hold, each with a document of its own.
double memory(const char *path, int count) {
    KnAllocatorOptions allocator;
    check(kn_allocator_options_init(&allocator, sizeof allocator));
    allocator.allocate = [](void *, size_t size, size_t alignment) {
        return held += size, ::operator new(size, std::align_val_t(alignment));
    };
    allocator.deallocate = [](void *, void *block, size_t size, size_t alignment) {
        held -= size, ::operator delete(block, std::align_val_t(alignment));
    };
    check(kn_set_allocator(&allocator));
    for (int index = 1; index <= count; index++) {
        const std::string text = "format = 1\nsource = '" + std::string(path) +
                                 "'\nstates.Idle.speed = " + std::to_string(index);
        const KnFile file = {"a.toml", reinterpret_cast<const uint8_t *>(text.data()), text.size()};
        KnLoadOptions options;
        check(kn_load_options_init(&options, sizeof options));
        options.files = &file, options.file_count = 1;
        KnController controller;
        check(kn_controller_load_with(file.path, &options, &controller));
    }
    return double(held) / 1e3;
}

/// The nanoseconds that it takes to update and skin one of 1,000 characters.
double crowd(const char *path, bool is_converted) {
    KnWorldOptions options;
    check(kn_world_options_init(&options, sizeof options));
    if (is_converted) options.axes = {KN_AXIS_Z, KN_AXIS_X, KN_AXES_LEFT_HANDED, 100};
    KnWorld world;
    KnController controller;
    check(kn_world_create(&options, &world));
    check(kn_controller_load(path, &controller));
    std::vector<KnAnimator> animators(1000);
    for (KnAnimator &animator : animators) {
        check(kn_animator_create(world, controller, nullptr, &animator));
        check(kn_animator_play(animator, KN_NAME_NONE, kn_name("Running_A"), nullptr));
        check(kn_world_update(world, 0.001));
    }
    std::vector<KnMat4> matrices(animators.size() * 128);
    size_t count;
    const auto frame = [&] {
        check(kn_world_update(world, 1.0 / 60));
        check(kn_poses(animators.data(), animators.size(), KN_SPACE_SKIN, matrices.data(),
                       matrices.size(), &count));
    };
    return best_of(300, frame) / double(animators.size());
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 3) return std::puts("usage: shipping load|memory|crowd FILE [NUMBER]"), 2;
    const std::string work = argv[1];
    const int number = argc > 3 ? std::atoi(argv[3]) : 0;
    std::printf("%f\n", work == "load"     ? load(argv[2])
                        : work == "memory" ? memory(argv[2], number)
                                           : crowd(argv[2], number != 0));
}
