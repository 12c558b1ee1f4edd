// The smallest Kineo program. Run it from the repository's root.

#include <kineo.h>
#include <stdio.h>

int main(void) {
    KnWorld world;
    KnController hero;
    KnAnimator player;
    if (kn_controller_load("samples/assets/hero.toml", &hero) != KN_OK) {
        puts(kn_last_error());
        return 1;
    }
    kn_world_create(NULL, &world);
    kn_animator_create(world, hero, NULL, &player);
    kn_animator_set_float(player, kn_name("vx"), 1);

    for (int tick = 0; tick < 5; tick++) {
        KnSprite sprite;
        size_t count;
        kn_world_update(world, 0.1);
        kn_world_sprites(world, &sprite, 1, &count);
        printf("frame %u is at %d, %d\n", sprite.frame, sprite.source.x, sprite.source.y);
    }
    kn_world_destroy(world);
    kn_controller_release(hero);
    return 0;
}
