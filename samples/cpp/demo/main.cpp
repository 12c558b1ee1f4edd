// The host behind `cargo xtask demo`. It drives a sprite and a skeleton in one world, prints their
// events, and draws a picture from the rects and poses that it pulls.
//
//     demo OUTPUT.bmp [FILE...]
//
// A file takes the place of the sample character of its kind, and plays some of its own clips.

#include "meshes.hpp"
#include "sprites.hpp"

#include <functional>

using kineo::Animator;

namespace {

/// The scene is a series of beats of one length, with a panel for each.
constexpr int TICKS_PER_BEAT = 60;

struct Beat {
    std::string label;
    /// The tick of the beat at which its picture is taken.
    int shutter;
    std::function<void(Animator)> direct;
};

struct Actor {
    std::string name;
    kineo::Controller controller;
    std::vector<Beat> script;
    Animator animator = {};
};

std::vector<Beat> hero_script() {
    auto move = [](float vx, float vy, bool grounded) {
        return [=](Animator hero) {
            hero.set_float("vx", vx);
            hero.set_float("vy", vy);
            hero.set_bool("grounded", grounded);
            if (vy < 0) hero.set_trigger("jump");
        };
    };
    return {
        {"idle", 30, move(0, 0, true)},
        {"run", 20, move(1, 0, true)},
        {"jump", 25, move(1, -1, false)},
        {"fall", 20, move(1, 1, false)},
        {"land", 2, move(0, 0, true)},
        {"attack", 12, [](Animator hero) { hero.set_trigger("attack"); }},
        {"hurt", 10, [](Animator hero) { hero.set_trigger("hurt"); }},
        {"death", 59, [](Animator hero) { hero.set_bool("dead", true); }},
    };
}

std::vector<Beat> mannequin_script() {
    auto move = [](float left, float forward, kineo::Name trigger = {}) {
        return [=](Animator mannequin) {
            mannequin.set_float("velocity_x", left);
            mannequin.set_float("velocity_z", forward);
            if (trigger != KN_NAME_NONE) mannequin.set_trigger(trigger);
        };
    };
    auto reach = [=](Animator mannequin) {
        move(0, 0)(mannequin);
        KnIkTarget target = {};
        target.position = {0.25f, 1.85f, 0.5f};
        target.weight = 1;
        for (kineo::Name chain : {kineo::Name("look"), kineo::Name("left_hand")})
            require(mannequin.set_ik_target(chain, target));
    };
    return {
        {"idle", 30, move(0, 0)},
        {"walk", 40, move(0, 1.4f)},
        {"walk + run", 45, move(0, 2.7f)},
        {"run", 45, move(0, 4)},
        {"strafe", 45, move(1.2f, 0)},
        {"jump", 32, move(0, 0, "jump")},
        {"walk + wave", 45, move(0, 1.4f, "wave")},
        {"reach by ik", 59, reach},
    };
}

/// Clips from all through the file, or its states if it is a document that has some.
std::vector<Beat> script_for(const kineo::Controller &controller) {
    std::vector<KnClipInfo> clips;
    std::vector<KnStateInfo> states;
    require(controller.clips(clips));
    require(controller.states(states));
    const size_t choices = states.empty() ? clips.size() : states.size();
    std::vector<Beat> script;
    for (size_t i = 0; i < PANELS; i++) {
        size_t choice = i * choices / PANELS;
        kineo::Name name = choices == 0     ? KN_NAME_NONE
                           : states.empty() ? clips[choice].name
                                            : states[choice].name;
        auto direct = [name, is_state = !states.empty()](Animator animator) {
            if (name != KN_NAME_NONE)
                require(is_state ? animator.force_state(name) : animator.play(name));
        };
        script.push_back({name.text(), 14 + 3 * static_cast<int>(i), direct});
    }
    return script;
}

template <class Framing, class Shot>
void draw_row(Picture &picture, int top, int height, const Actor &actor,
              const std::vector<Shot> &shots) {
    const Framing framing(shots, height - FLOOR_HEIGHT);
    for (size_t i = 0; i < PANELS; i++) {
        const Panel panel = {picture, static_cast<int>(i) * PANEL_WIDTH, top, height};
        panel.backdrop(actor.script[i].label);
        draw(panel, shots[i], framing);
    }
}

} // namespace

int main(int argc, char **argv) {
    if (argc < 2) return std::fputs("usage: demo OUTPUT.bmp [FILE...]\n", stderr), 2;
    auto load = [](const char *path) { return require(kineo::Controller::load(path)); };
    Actor sprite = {"hero", load("samples/assets/hero.toml"), hero_script()};
    Actor skeleton = {"mannequin", load("samples/assets/mannequin.toml"), mannequin_script()};
    for (const std::string &path : std::vector<std::string>(argv + 2, argv + argc)) {
        kineo::Controller controller = load(path.c_str());
        Actor &actor = controller.model() ? skeleton : sprite;
        actor.name = path.substr(path.find_last_of("/\\") + 1);
        actor.script = script_for(controller);
        actor.controller = std::move(controller);
    }

    kineo::World world = require(kineo::World::create());
    for (Actor *actor : {&sprite, &skeleton})
        actor->animator = require(world.create_animator(actor->controller));
    const kineo::Model model = require(skeleton.controller.model());
    std::vector<SpriteShot> sprite_shots(PANELS);
    std::vector<MeshShot> mesh_shots(PANELS);
    KnVec3 travelled = {};
    for (size_t beat = 0; beat < PANELS; beat++) {
        for (Actor *actor : {&sprite, &skeleton}) actor->script[beat].direct(actor->animator);
        for (int tick = 0; tick < TICKS_PER_BEAT; tick++) {
            const double time = world.info()->time;
            require(world.update(1.0 / 60));
            for (const KnEvent &event : world.events()) {
                const Actor &actor = sprite.animator == event.animator ? sprite : skeleton;
                print_event(time, actor.name.c_str(), event);
            }
            travelled = travelled + skeleton.animator.root_motion()->translation;
            if (tick == sprite.script[beat].shutter) {
                require(sprite.animator.sprites(sprite_shots[beat].sprites));
                require(sprite.animator.hitboxes(sprite_shots[beat].hitboxes));
            }
            if (tick == skeleton.script[beat].shutter)
                mesh_shots[beat] = shoot_meshes(model, skeleton.animator);
        }
    }
    std::printf("root motion moved %s %.2f m forward and %.2f m left\n", skeleton.name.c_str(),
                travelled.z, travelled.x);

    const int sprite_row = 190, mesh_row = 290;
    Picture picture(PANELS * PANEL_WIDTH, sprite_row + mesh_row);
    draw_row<SpriteFraming>(picture, 0, sprite_row, sprite, sprite_shots);
    draw_row<MeshFraming>(picture, sprite_row, mesh_row, skeleton, mesh_shots);
    return picture.save(argv[1]) ? 0 : 1;
}
