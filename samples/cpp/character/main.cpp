// A skinned character in OpenGL, among a crowd. WASD moves, the arrows turn, shift runs, space
// jumps and E waves. Walk onto the hill to see the feet follow it.

#include "renderer.hpp"

namespace {

constexpr KnVec3 BEHIND = {0, 2.3f, -4.2f};

void play(Game &game, Renderer &renderer) {
    Input input;
    auto press = [&](SDL_Scancode key) {
        input.jump |= key == SDL_SCANCODE_SPACE;
        input.wave |= key == SDL_SCANCODE_E;
    };
    auto tick = [&] {
        input.left = key_axis(SDL_SCANCODE_D, SDL_SCANCODE_A);
        input.forward = key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W);
        input.turn = key_axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT);
        input.run = (SDL_GetModState() & KMOD_SHIFT) != 0;
        game.tick(std::exchange(input, {}));
    };
    run_window(press, tick, [&] {
        renderer.draw(game, BEHIND);
        renderer.show();
    });
}

/// Plays by itself, saves screenshots, and prints where the player and its ankles are.
void follow_script(Game &game, Renderer &renderer, const std::string &folder) {
    auto hold = [&](int ticks, Input input) {
        while (ticks-- > 0) {
            game.tick(input);
            input.jump = input.wave = false;
        }
    };
    auto shoot = [&](const char *name, KnVec3 viewpoint) {
        renderer.draw(game, viewpoint);
        if (!renderer.screenshot().save(folder + "/" + name + ".bmp")) std::exit(1);
        const Placement &player = game.places[0];
        std::printf("%s: x %.3f z %.3f", name, player.position.x, player.position.z);
        for (const char *joint : {"left_foot", "right_foot"}) {
            const KnVec3 ankle = player.to_world(
                column(require(game.animators[0].socket(kineo::Name::of(joint))), 3));
            std::printf(" %s %.3f %s_ground %.3f", joint, ankle.y, joint,
                        height_at(ankle.x, ankle.z));
        }
        std::puts("");
    };
    Input walk, strafe, turn, wave, jump;
    walk.forward = wave.forward = strafe.left = turn.turn = 1;
    wave.wave = jump.jump = true;

    hold(60, walk);
    hold(45, wave);
    shoot("wave", {1.2f, 1.6f, 3.4f});
    hold(95, walk);
    hold(38, turn);
    hold(60, {});
    shoot("slope", {0, 1.1f, 3});
    hold(70, strafe);
    shoot("strafe", {0, 1.6f, 3.4f});
    hold(80, jump);
    walk.run = true;
    hold(45, walk);
    shoot("crowd", {3, 5, -9});
}

} // namespace

int main(int argc, char **argv) {
    Heap::install();
    const Arguments arguments(argc, argv);
    if (arguments.is_offered) require(kineo::offer_to_editor("Character"));
    Game game(arguments.assets);
    Renderer renderer(game.model,
                      "Kineo: WASD moves, arrows turn, shift runs, space jumps, E waves");
    if (arguments.is_scripted()) {
        follow_script(game, renderer, arguments.screenshots);
    } else {
        play(game, renderer);
    }
    Heap::report("Kineo holds");
    return 0;
}
