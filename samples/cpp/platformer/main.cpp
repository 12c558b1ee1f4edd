// A platformer on SDL2. Arrows run, space jumps, and X attacks: press it again late in the swing
// for the combo. Save samples/assets/hero.aseprite while it runs to see the change.

#include "renderer.hpp"

#include <filesystem>

namespace {

void play(Game &game, Renderer &renderer) {
    Input input;
    auto press = [&](SDL_Scancode key) {
        input.jump |= key == SDL_SCANCODE_SPACE || key == SDL_SCANCODE_UP;
        input.attack |= key == SDL_SCANCODE_X;
    };
    auto tick = [&] {
        input.run = key_axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
        game.tick(std::exchange(input, {}));
    };
    run_window(press, tick, [&] {
        renderer.draw(game);
        renderer.show();
    });
}

/// Plays by itself and saves screenshots. If there is a hero.next.aseprite among the assets, it
/// ends by saving that over hero.aseprite, as an artist would.
void follow_script(Game &game, Renderer &renderer, const Arguments &arguments) {
    const kineo::Animator hero = game.bodies[0].animator;
    auto hold = [&](int ticks, Input input = {}) {
        while (ticks-- > 0) game.tick(input);
    };
    auto until = [&](Input input, auto is_done) {
        for (int ticks = 0; ticks < 600 && !is_done(); ticks++) game.tick(input);
    };
    auto state = [&](kineo::Name name) { return [=] { return *hero.is_in_state(name); }; };
    auto window = [&](kineo::Name name) { return [=] { return *hero.is_window_open(name); }; };
    auto shoot = [&](const char *name) {
        renderer.draw(game);
        if (!renderer.screenshot().save(arguments.screenshots + "/" + name + ".bmp")) std::exit(1);
    };

    hold(10);
    shoot("idle");
    hold(1, {0, true, false});
    until({}, state("land"));
    shoot("land");
    until({1}, [&] { return game.bodies[0].position.x > 163; });
    hold(1, {0, false, true});
    until({}, window("hitbox"));
    hold(2);
    shoot("hit");
    until({}, window("cancel"));
    hold(1, {0, false, true});
    until({}, state("idle"));
    until({1}, state("death"));
    hold(45);
    shoot("death");
    until({}, state("idle"));

    const std::filesystem::path assets = arguments.assets;
    std::error_code no_such_file;
    std::filesystem::rename(assets / "hero.next.aseprite", assets / "hero.aseprite", no_such_file);
    hold(60);
    shoot("reloaded");
}

} // namespace

int main(int argc, char **argv) {
    const Arguments arguments(argc, argv);
    if (arguments.is_offered) require(kineo::offer_to_editor("Platformer"));
    Game game(arguments.assets);
    Renderer renderer;
    if (arguments.is_scripted()) {
        follow_script(game, renderer, arguments);
    } else {
        play(game, renderer);
    }
    return 0;
}
