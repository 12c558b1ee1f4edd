// The game's rules. They set parameters and answer events; hero.toml decides what plays.

#pragma once

#include "../common/assets.hpp"
#include "../common/window.hpp"

#include <cmath>

constexpr int SCREEN_WIDTH = 320, SCREEN_HEIGHT = 180;
constexpr float FLOOR = 150;
constexpr KnBounds PLATFORMS[] = {
    {0, FLOOR, SCREEN_WIDTH, 40}, {16, 108, 44, 6}, {196, 104, 56, 6}, {112, 68, 56, 6}};
constexpr KnBounds SPIKES = {264, FLOOR - 7, 36, 7};

struct Input {
    float run = 0;
    bool jump = false, attack = false;
};

/// An animator's user data is the index of its body.
struct Body {
    kineo::UniqueAnimator animator;
    KnVec2 position = {}, velocity = {};

    KnBounds place(KnBounds box) const {
        return {box.x + position.x, box.y + position.y, box.w, box.h};
    }
};

inline bool overlap(KnBounds a, KnBounds b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

class Game {
public:
    explicit Game(const std::string &assets)
        : hero_controller(load_controller(assets, "hero")),
          dust_controller(load_controller(assets, "dust")) {
        spawn(hero_controller, START).set_depth(1);
        kineo::Animator dummy = spawn(hero_controller, {190, FLOOR});
        dummy.set_facing(KN_FACING_LEFT);
        dummy.set_tint({1, 0.6f, 0.45f, 1});
    }

    void tick(Input input) {
        if (ticks++ % 15 == 0) reload_art();
        move_hero(input);
        require(world.update(TICK));
        for (const KnEvent &event : world.events()) answer(event);
        strike_dummy();
        touch_spikes();
    }

    kineo::World world = require(kineo::World::create());
    std::vector<Body> bodies;
    int health = FULL_HEALTH;

private:
    static constexpr size_t HERO = 0, DUMMY = 1;
    static constexpr int FULL_HEALTH = 2;
    static constexpr KnVec2 START = {80, FLOOR};

    kineo::Controller hero_controller, dust_controller;
    int ticks = 0;
    bool grounded = true, swing_has_hit = false;

    kineo::Animator spawn(const kineo::Controller &controller, KnVec2 position) {
        size_t index = 0;
        while (index < bodies.size() && bodies[index].animator.id != 0) index++;
        if (index == bodies.size()) bodies.emplace_back();
        kineo::AnimatorOptions options;
        options.user_data = index;
        bodies[index] = {kineo::UniqueAnimator(require(world.create_animator(controller, options))),
                         position};
        return bodies[index].animator;
    }

    /// Save hero.aseprite or hero.toml while the game runs. A broken file leaves the old one
    /// playing.
    void reload_art() {
        kineo::Result<bool> reloaded = hero_controller.reload_if_changed();
        if (!reloaded.ok()) std::printf("not reloaded: %s\n", reloaded.message());
        if (*reloaded) std::puts("reloaded");
    }

    void move_hero(Input input) {
        Body &hero = bodies[HERO];
        // A trigger waits in its buffer, so an early press counts once the state allows it.
        if (input.jump) hero.animator.set_trigger("jump");
        if (input.attack) hero.animator.set_trigger("attack");
        if (hero.animator.look()->hit_stop > 0) return;

        const KnLayerStatus status = *hero.animator.status();
        const bool in_control = !(status.flags & KN_LAYER_LOCKED) && health > 0;
        const auto dt = static_cast<float>(TICK);
        hero.velocity.x = in_control ? input.run * 90 : hero.velocity.x * (grounded ? 0.7f : 1);
        const bool wants_to_jump = hero.animator.parameter("jump")->numbers[0] != 0;
        const bool may_jump = grounded && (in_control || *hero.animator.is_window_open("cancel"));
        hero.velocity.y = wants_to_jump && may_jump ? -265 : hero.velocity.y + 700 * dt;
        const float above = hero.position.y;
        hero.position.x =
            std::clamp(hero.position.x + hero.velocity.x * dt, 8.0f, SCREEN_WIDTH - 8.0f);
        hero.position.y += hero.velocity.y * dt;
        grounded = false;
        for (KnBounds platform : PLATFORMS) {
            bool over =
                hero.position.x > platform.x - 4 && hero.position.x < platform.x + platform.w + 4;
            if (!over || above > platform.y || hero.position.y < platform.y) continue;
            hero.position.y = platform.y;
            hero.velocity.y = 0;
            grounded = true;
        }
        hero.animator.set_float("vx", in_control ? input.run : 0);
        hero.animator.set_float("vy", hero.velocity.y);
        hero.animator.set_bool("grounded", grounded);
    }

    void answer(const KnEvent &event) {
        const size_t index = event.user_data;
        if (index > DUMMY) {
            if (event.kind == KN_EVENT_FINISHED) bodies[index] = {};
            return;
        }
        if (event.kind != KN_EVENT_LOOP)
            print_event((ticks - 1) * TICK, index == HERO ? "hero" : "dummy", event);
        if (index != HERO) return;
        auto is = [&](KnEventKind kind, kineo::Name name) {
            return event.kind == kind && event.name == name;
        };
        if (is(KN_EVENT_EVENT, "dust")) spawn(dust_controller, bodies[HERO].position).set_depth(2);
        if (is(KN_EVENT_BEGIN, "hitbox")) swing_has_hit = false;
        if (is(KN_EVENT_FINISHED, "death")) {
            health = FULL_HEALTH;
            bodies[HERO].position = START;
            bodies[HERO].animator.set_bool("dead", false);
        }
    }

    /// A slice of the art, in the level. It is active only in its window, and turns with the
    /// sprite.
    KnBounds box_of(size_t index, kineo::Name name) const {
        const KnHitbox box = *bodies[index].animator.hitbox(name);
        return box.flags & KN_HITBOX_ACTIVE ? bodies[index].place(box.rect)
                                            : KnBounds{-1000, 0, 0, 0};
    }

    void strike_dummy() {
        if (swing_has_hit || !overlap(box_of(HERO, "hitbox"), box_of(DUMMY, "hurtbox"))) return;
        swing_has_hit = true;
        // The document's effects give the hurt state its flash, hit-stop and shake.
        require(bodies[DUMMY].animator.force_state("hurt"));
        bodies[HERO].animator.hit_stop(0.08);
    }

    void touch_spikes() {
        Body &hero = bodies[HERO];
        if (health == 0 || *hero.animator.is_in_state("hurt") ||
            !overlap(box_of(HERO, "hurtbox"), SPIKES))
            return;
        if (--health == 0) {
            hero.animator.set_bool("dead", true);
        } else {
            hero.animator.set_trigger("hurt");
        }
        hero.velocity = {-90, -130};
    }
};
