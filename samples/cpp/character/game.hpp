// A player and a crowd on hilly ground. Only root motion moves them.

#pragma once

#include "../common/assets.hpp"
#include "../common/math.hpp"
#include "../common/window.hpp"
#include "workers.hpp"

/// Level ground with one round hill, whose sides rise at 20 degrees.
inline float height_at(float x, float z) {
    return std::clamp((6 - std::hypot(x, z - 9)) * 0.364f, 0.0f, 1.5f);
}

inline KnVec3 normal_at(float x, float z) {
    const float step = 0.05f;
    return normalized({height_at(x - step, z) - height_at(x + step, z), 2 * step,
                       height_at(x, z - step) - height_at(x, z + step)});
}

struct Input {
    /// From -1 to 1.
    float left = 0, forward = 0, turn = 0;
    bool run = false, jump = false, wave = false;
};

struct Placement {
    KnVec3 position;
    float heading;

    KnVec3 to_world(KnVec3 point) const { return position + turned(point, heading); }
};

class Game {
public:
    /// The player is the first.
    static constexpr size_t CHARACTERS = 48, THREADS = 4;

    explicit Game(const std::string &assets)
        : controller(load_controller(assets, "mannequin")), model(require(controller.model())) {
        std::vector<KnSkinJoint> skin;
        require(model.skin(0, skin));
        joints = skin.size();
        skinning.resize(CHARACTERS * joints);
        for (size_t i = 0; i < CHARACTERS; i++) {
            animators.push_back(require(world.create_animator(controller)));
            // The crowd circles the hill in rings, each at its own pace.
            const float angle = 2.4f * static_cast<float>(i), ring = static_cast<float>(i % 4);
            places.push_back(
                {KnVec3{0, 0, 9} + turned({0, 0, 12 + 1.5f * ring}, angle), angle + 1.5708f});
            if (i == 0) continue;
            animators[i].set_float("velocity_z", 1.1f + 0.9f * ring);
            animators[i].seek(KN_SEEK_NORMALIZED_TIME, 0.37 * static_cast<double>(i));
        }
        places[0] = {};
    }

    void tick(Input input) {
        const kineo::Animator player = animators[0];
        player.set_float("velocity_x", input.left * 1.2f);
        player.set_float("velocity_z", input.forward * (input.forward < 0 ? 1
                                                        : input.run       ? 4
                                                                          : 1.4f));
        if (input.jump) player.set_trigger("jump");
        if (input.wave) player.set_trigger("wave");
        places[0].heading += input.turn * 2.5f * static_cast<float>(TICK);
        for (size_t i = 0; i < CHARACTERS; i++) plant_feet(animators[i], places[i]);

        const double time = world.info()->time;
        require(world.update(TICK));
        for (const KnEvent &event : world.events()) {
            if (player == event.animator && event.kind != KN_EVENT_LOOP)
                print_event(time, "player", event);
        }
        require(kineo::Batch(animators).root_motion(motions));
        for (size_t i = 0; i < CHARACTERS; i++) {
            Placement &place = places[i];
            place.position = place.to_world(motions[i].translation);
            place.position.y = height_at(place.position.x, place.position.z);
            if (i > 0)
                place.heading +=
                    motions[i].translation.z / std::hypot(place.position.x, place.position.z - 9);
        }
    }

    /// Fills `skinning`. Poses only read the world, so the threads do not wait for each other.
    void pose() { workers.run(); }

    kineo::Controller controller;
    kineo::Model model;
    std::vector<kineo::Animator> animators;
    std::vector<Placement> places;
    size_t joints = 0;
    std::vector<KnMat4> skinning;

private:
    /// Kineo says where the feet would be, and the host answers with the ground there.
    void plant_feet(kineo::Animator animator, const Placement &place) {
        for (const KnFoot &foot : animator.feet(feet)) {
            const KnVec3 spot = place.to_world(foot.position);
            const KnVec3 point = {foot.position.x, height_at(spot.x, spot.z) - place.position.y,
                                  foot.position.z};
            require(animator.set_ground(
                foot.leg, {point, turned(normal_at(spot.x, spot.z), -place.heading), 1, {}}));
        }
    }

    void pose_share(size_t thread) {
        const size_t share = CHARACTERS / THREADS, first = thread * share;
        const kineo::Span<KnMat4> matrices(&skinning[first * joints], share * joints);
        require(kineo::Batch(&animators[first], share).poses(KN_SPACE_SKIN, matrices));
    }

    kineo::World world = require(kineo::World::create());
    std::vector<KnRootMotion> motions;
    std::vector<KnFoot> feet;
    Workers workers{THREADS, [this](size_t thread) { pose_share(thread); }};
};
