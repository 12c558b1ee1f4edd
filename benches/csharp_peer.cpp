// The frame of bindings/csharp/Benchmark, through the C ABI. Prints the nanoseconds for each
// sprite.

#include "bench.h"

#include <vector>

constexpr int sprite_count = 100000, groups = 10, warm_up = 40, frames = 40;

int main() {
    KnWorld world;
    KnController controller;
    check(kn_world_create(nullptr, &world));
    check(kn_controller_load("samples/assets/hero.toml", &controller));
    std::vector<KnAnimator> animators(sprite_count);
    for (KnAnimator &animator : animators) {
        check(kn_animator_create(world, controller, nullptr, &animator));
    }
    std::vector<KnEvent> events(4 * sprite_count);
    std::vector<KnSprite> sprites(sprite_count);
    const KnName vx = kn_name("vx");
    long long sum = 0;
    int frame = 0;

    const auto run_frame = [&] {
        const float speed = static_cast<float>(frame / groups % 2 * 3);
        for (int index = frame++ % groups; index < sprite_count; index += groups) {
            check(kn_animator_set_float(animators[index], vx, speed));
        }
        check(kn_world_update(world, 1.0 / 60));
        size_t count;
        check(kn_world_events(world, events.data(), events.size(), &count));
        for (size_t index = 0; index < count; index++) {
            sum += events[index].kind;
        }
        check(kn_world_sprites(world, sprites.data(), sprites.size(), &count));
        for (size_t index = 0; index < count; index++) {
            sum += sprites[index].source.x;
        }
    };
    best_of(warm_up, run_frame);
    std::printf("%f\n", best_of(frames, run_frame) / sprite_count);
    return sum > 0 ? 0 : 1;
}
