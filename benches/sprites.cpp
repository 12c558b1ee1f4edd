// Sprites through the C ABI: `sprites WORK COUNT SHARED_FOLDER`. Each has a phase of its
// own, and every frame advances 1/60 s. The best frame counts.

#include "bench.h"

#include <atomic>
#include <cmath>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <thread>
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

/// Updates a world, alone or with a second thread. That goes through the jobs from the other end,
/// so each part tends to stay in one core's cache.
class Updater {
public:
    Updater(KnWorld updated, bool is_shared) : world(updated) {
        if (is_shared) worker = std::thread([this] { help(); });
    }
    ~Updater() {
        turn = -1;
        if (worker.joinable()) worker.join();
    }

    void update() {
        if (!worker.joinable()) return check(kn_world_update(world, 1.0 / 60));
        uint32_t count;
        check(kn_world_begin_update(world, 1.0 / 60, &count));
        jobs = count;
        turn++;
        for (uint32_t job = 0; job < count; job++) check(kn_world_run_job(world, job));
        while (done < turn) std::this_thread::yield();
        check(kn_world_end_update(world));
    }

private:
    void help() {
        for (; turn >= 0; std::this_thread::yield()) {
            if (turn <= done) continue;
            for (uint32_t job = jobs; job > 0; job--) check(kn_world_run_job(world, job - 1));
            done++;
        }
    }

    KnWorld world;
    std::atomic<uint32_t> jobs{0};
    std::atomic<int> turn{0}, done{0};
    std::thread worker;
};

class Sprites {
public:
    Sprites(KnController controller, size_t count)
        : animators(count), sprites(count), instances(count) {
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
            update();
            pull_changed();
        });
    }

    /// Gives a tenth of them a new speed, and pulls everything.
    double platformer(bool as_instances) {
        std::vector<KnEvent> events(animators.size() * 2);
        const auto play = [&] {
            steer();
            update();
            check(kn_world_events(world, events.data(), events.size(), &pulled));
            pull_all(as_instances);
        };
        // All start idle, which is cheaper than the mix that they settle into.
        settle();
        return best_of(
            100, [&] { choose(10); }, play);
    }

    /// Gives one in so many a new speed, or with 0 none, and pulls those that changed.
    double machines(size_t one_in) {
        settle();
        const auto play = [&] {
            steer();
            update();
            pull_changed();
        };
        return best_of(
            40, [&] { choose(one_in); }, play);
    }

    /// The platformer's update alone, which a second thread may share.
    double updates(bool is_shared) {
        Updater updater(world, is_shared);
        settle();
        return best_of(
            100, [&] { choose(10), steer(); }, [&] { updater.update(); });
    }

    /// The same with no input.
    double plain_updates(bool is_shared) {
        Updater updater(world, is_shared);
        return best_of(100, [&] { updater.update(); });
    }

    /// Each has a depth, half are flipped, a tenth tinted and a hundredth flashing. One in so many,
    /// or with 0 none, gets a new depth in each frame.
    double game(bool as_instances, size_t one_in) {
        const auto depth = [&] { return float(random() % 100000) / 100; };
        for (KnAnimator animator : animators) {
            check(kn_animator_set_depth(animator, depth()));
            if (random() % 2 == 0) check(kn_animator_set_flips(animator, KN_SPRITE_FLIP_X));
            if (random() % 10 == 0) check(kn_animator_set_tint(animator, {1, 0.5f, 0.5f, 1}));
        }
        const auto prepare = [&] {
            choose(one_in);
            for (float &value : values) value = depth();
        };
        const auto play = [&] {
            check(kn_animators_set_depth(chosen.data(), chosen.size(), values.data()));
            // A flash lasts for eight updates.
            for (size_t count = animators.size() / 800; count > 0; count--) {
                check(kn_animator_flash(animators[random() % animators.size()], nullptr));
            }
            update();
            pull_all(as_instances);
        };
        best_of(10, prepare, play);
        return best_of(100, prepare, play);
    }

    /// Pulls every hitbox, or finds the overlaps on a field where about one attack in four lands.
    double boxes(bool overlapping) {
        std::vector<KnVec2> places(animators.size());
        const auto side = unsigned(64 * std::sqrt(double(places.size())));
        for (KnVec2 &place : places) place = {float(random() % side), float(random() % side)};
        std::vector<KnHitbox> hitboxes(animators.size() * 2);
        std::vector<KnOverlap> overlaps(animators.size());
        return best_of(
            100, [&] { update(); },
            [&] {
                check(overlapping
                          ? kn_animators_overlaps(animators.data(), animators.size(), places.data(),
                                                  kn_name("hit"), kn_name("hurt"), overlaps.data(),
                                                  overlaps.size(), &pulled)
                          : kn_world_hitboxes(world, hitboxes.data(), hitboxes.size(), &pulled));
            });
    }

private:
    void update() { check(kn_world_update(world, 1.0 / 60)); }

    void pull_changed() {
        check(kn_world_changed_sprites(world, sprites.data(), sprites.size(), &pulled));
    }

    void pull_all(bool as_instances) {
        check(as_instances
                  ? kn_world_sprite_instances(world, instances.data(), instances.size(), &pulled)
                  : kn_world_sprites(world, sprites.data(), sprites.size(), &pulled));
    }

    /// Chooses one in so many, and for each a speed that is 0 half of the time.
    void choose(size_t one_in) {
        chosen.resize(one_in == 0 ? 0 : animators.size() / one_in);
        values.resize(chosen.size());
        for (size_t index = 0; index < chosen.size(); index++) {
            chosen[index] = animators[index * one_in + random() % one_in];
            values[index] = random() % 2 == 0 ? 0 : float(1 + random() % 100);
        }
    }

    void steer() {
        check(kn_animators_set_float(chosen.data(), chosen.size(), kn_name("vx"), values.data()));
    }

    /// Sets half of them running, at many phases.
    void settle() {
        for (int frame = 0; frame < 30; frame++) choose(10), steer(), update();
    }

    KnWorld world{};
    std::vector<KnAnimator> animators, chosen;
    std::vector<float> values;
    std::vector<KnSprite> sprites;
    std::vector<KnSpriteInstance> instances;
    std::minstd_rand random;
    size_t pulled = 0;
};

double measure(const std::string &work, size_t size, const std::string &shared) {
    const auto of = [&](const char *text) {
        return Sprites(Document("bench.toml", text).load(), size);
    };
    const auto from = [&](const char *path) {
        KnController controller;
        check(kn_controller_load((shared + path).c_str(), &controller));
        return Sprites(controller, size);
    };
    const auto heroes = [&] { return from("/scenarios/platformer.toml"); };
    const auto blending = [&] { return from("/bench/humanoid/crowd.toml"); };
    const std::map<std::string, std::function<double()>> works = {
        {"quiet", [&] { return of(flipbook).quiet(100); }},
        // One cycle, for running under a profiler.
        {"brief", [&] { return of(flipbook).quiet(40); }},
        {"platformer", [&] { return heroes().platformer(false); }},
        {"platformer-instances", [&] { return heroes().platformer(true); }},
        {"machines", [&] { return heroes().machines(100); }},
        {"machines-quiet", [&] { return heroes().machines(0); }},
        {"one-thread", [&] { return heroes().updates(false); }},
        {"two-threads", [&] { return heroes().updates(true); }},
        {"blending-one-thread", [&] { return blending().plain_updates(false); }},
        {"blending-two-threads", [&] { return blending().plain_updates(true); }},
        {"game", [&] { return of(flipbook).game(false, 0); }},
        {"game-instances", [&] { return of(flipbook).game(true, 0); }},
        {"game-moving", [&] { return of(flipbook).game(true, 10); }},
        {"hitboxes", [&] { return of(brawler).boxes(false); }},
        {"overlaps", [&] { return of(brawler).boxes(true); }},
        {"memory",
         [&] {
             return bytes_per_animator(Document("bench.toml", flipbook).load(), size) *
                    double(size);
         }},
    };
    if (const auto found = works.find(work); found != works.end())
        return found->second() / double(size);
    std::fprintf(stderr, "the work is one of:");
    for (const auto &known : works) std::fprintf(stderr, " %s", known.first.c_str());
    std::fprintf(stderr, "\n");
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
