#include <kineo.hpp>

#include <cstdio>

int main() {
    auto hero = kineo::Controller::load("assets/hero.toml");
    if (!hero) return std::puts(hero.message()), 1;
    kineo::World world = *kineo::World::create();
    kineo::Animator player = *world.create_animator(*hero);

    player.set_float("vx", 1);
    for (int tick = 0; tick < 30; tick++) {
        world.update(1.0 / 60);
        for (const KnEvent &event : world.events()) {
            if (event.kind != KN_EVENT_ENTER) continue;
            std::printf("enter %s\n", kineo::Name(event.name).text().c_str());
        }
        for (const KnSprite &sprite : world.sprites()) {
            std::printf("draw the rect at %d, %d\n", sprite.source.x, sprite.source.y);
        }
    }
}
