// Sprites through the C ABI: `sprites WORK COUNT SHARED_FOLDER`. Each has a phase of its
// own, and every frame advances 1/60 s. The best frame counts.

#include "bench.h"

#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace {

const char flipbook[] = R"(
    format = 1
    clips.walk = { grid = { size = [32, 32], count = 8, columns = 8 }, fps = 12 }
    states.walk = {}
)";

const char brawler[] = R"(
    format = 1
    states.fight = {}
    [clips.fight]
    grid = { size = [32, 32], count = 8, columns = 8 }
    boxes = [{ name = "hurt", rect = [10, 8, 12, 24] }, { name = "hit", rect = [20, 10, 16, 12], frames = [3, 5] }]
)";

class Sprites {
public:
    Sprites(KnController controller, size_t count) : animators(count), sprites(count) {
        check(kn_world_create(nullptr, &world));
        for (KnAnimator &animator : animators) {
            const double phase = double(random() % 10000) / 10000;
            check(kn_animator_create(world, controller, nullptr, &animator));
            check(kn_animator_seek(animator, KN_NAME_NONE, KN_SEEK_NORMALIZED_TIME, phase));
        }
        check(kn_world_update(world, 0));
    }

    /// With no input changed, pulls the sprites that show another frame.
    double quiet(int frames) {
        return best_of(frames, [&] {
            check(kn_world_update(world, 1.0 / 60));
            check(kn_world_changed_sprites(world, sprites.data(), sprites.size(), &pulled));
        });
    }

    /// Gives a tenth of them a new speed, which is 0 half of the time, and pulls everything.
    double platformer() {
        std::vector<KnAnimator> steered(animators.size() / 10);
        std::vector<float> speeds(steered.size());
        std::vector<KnEvent> events(animators.size() * 2);
        const auto choose = [&] {
            for (size_t index = 0; index < steered.size(); index++) {
                steered[index] = animators[index * 10 + random() % 10];
                speeds[index] = random() % 2 == 0 ? 0 : float(1 + random() % 100);
            }
        };
        const auto play = [&] {
            check(kn_animators_set_float(steered.data(), steered.size(), kn_name("vx"),
                                         speeds.data()));
            check(kn_world_update(world, 1.0 / 60));
            check(kn_world_events(world, events.data(), events.size(), &pulled));
            check(kn_world_sprites(world, sprites.data(), sprites.size(), &pulled));
        };
        // All start idle, which is cheaper than the mix that they settle into.
        best_of(30, choose, play);
        return best_of(100, choose, play);
    }

    /// Pulls every hitbox, or finds the overlaps on a field where about one attack in four lands.
    double boxes(bool overlapping) {
        std::vector<KnVec2> places(animators.size());
        const auto side = unsigned(64 * std::sqrt(double(places.size())));
        for (KnVec2 &place : places) place = {float(random() % side), float(random() % side)};
        std::vector<KnHitbox> hitboxes(animators.size() * 2);
        std::vector<KnOverlap> overlaps(animators.size());
        return best_of(
            100, [&] { check(kn_world_update(world, 1.0 / 60)); },
            [&] {
                check(overlapping
                          ? kn_animators_overlaps(animators.data(), animators.size(), places.data(),
                                                  kn_name("hit"), kn_name("hurt"), overlaps.data(),
                                                  overlaps.size(), &pulled)
                          : kn_world_hitboxes(world, hitboxes.data(), hitboxes.size(), &pulled));
            });
    }

private:
    KnWorld world{};
    std::vector<KnAnimator> animators;
    std::vector<KnSprite> sprites;
    std::minstd_rand random;
    size_t pulled = 0;
};

KnController load(const std::string &path, const std::string &text = "") {
    const KnFile file{path.c_str(), reinterpret_cast<const uint8_t *>(text.data()), text.size()};
    KnLoadOptions options;
    check(kn_load_options_init(&options, sizeof options));
    options.files = &file;
    options.file_count = text.empty() ? 0 : 1;
    KnController controller;
    check(kn_controller_load_with(path.c_str(), &options, &controller));
    return controller;
}

double measure(const std::string &work, size_t size, const std::string &shared) {
    if (work == "platformer") {
        return Sprites(load(shared + "/scenarios/platformer.toml"), size).platformer() /
               double(size);
    }
    if (work == "hitboxes" || work == "overlaps") {
        return Sprites(load("brawler.toml", brawler), size).boxes(work == "overlaps") /
               double(size);
    }
    const KnController controller = load("flipbook.toml", flipbook);
    if (work == "memory") {
        return bytes_per_animator(controller, size);
    }
    // `brief` is one cycle of `quiet`, for running under a profiler.
    if (work == "quiet" || work == "brief") {
        return Sprites(controller, size).quiet(work == "quiet" ? 100 : 40) / double(size);
    }
    std::fprintf(stderr, "the work is quiet, brief, platformer, hitboxes, overlaps or memory\n");
    std::exit(2);
}

} // namespace

int main(int count, char **arguments) {
    const size_t size = count == 4 ? std::strtoul(arguments[2], nullptr, 10) : 0;
    if (size == 0) {
        std::fprintf(stderr, "usage: sprites WORK COUNT SHARED_FOLDER\n");
        return 2;
    }
    std::printf("%.2f\n", measure(arguments[1], size, arguments[3]));
}
