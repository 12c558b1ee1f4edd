// Draws an animator's sprites and hitboxes from the rects that Kineo gives.

#pragma once

#include "../common/report.hpp"
#include "canvas.hpp"

#include <cmath>

/// What one panel shows of a sprite character.
struct SpriteShot {
    std::vector<KnSprite> sprites;
    std::vector<KnHitbox> hitboxes;
};

/// Where a sprite goes, for a character at the origin.
inline KnBounds bounds_of(const KnSprite &it) {
    return {(it.offset.x - it.pivot.x) * it.scale.x, (it.offset.y - it.pivot.y) * it.scale.y,
            static_cast<float>(it.source.w) * it.scale.x,
            static_cast<float>(it.source.h) * it.scale.y};
}

/// How to fit the shots into their panels: the same for all, so that they can be compared.
struct SpriteFraming {
    SpriteFraming(const std::vector<SpriteShot> &shots, int floor) {
        float width = 1, top = -1, bottom = -1e9f;
        for (const SpriteShot &shot : shots) {
            for (const KnSprite &sprite : shot.sprites) {
                if (sprite.source.w == 0) continue;
                KnBounds box = bounds_of(sprite);
                width = std::max(width, box.w);
                top = std::min(top, box.y);
                bottom = std::max(bottom, box.y + box.h);
            }
        }
        zoom = std::min(PANEL_WIDTH / width,
                        static_cast<float>(floor - 8) / std::max(bottom - top, 1.0f));
        if (zoom > 1) zoom = std::floor(zoom);
        ground = static_cast<float>(floor) - (std::abs(bottom) > 4 ? bottom : 0) * zoom;
    }

    float zoom, ground;
};

inline void draw_sprite(const Panel &panel, const KnSprite &sprite, KnVec2 origin, float zoom) {
    std::vector<KnPage> pages;
    std::vector<uint8_t> pixels;
    kineo::Sheet sheet = sprite.sheet;
    if (!sheet.pages(pages) || !sheet.pixels(sprite.page, KN_ALPHA_STRAIGHT, pixels)) return;
    const KnBounds box = bounds_of(sprite);
    const KnRect source = sprite.source;
    for (int i = 0; source.w > 0 && i < PANEL_WIDTH * panel.height; i++) {
        int x = i % PANEL_WIDTH, y = i / PANEL_WIDTH;
        float across = ((static_cast<float>(x) + 0.5f - origin.x) / zoom - box.x) / box.w;
        float down = ((static_cast<float>(y) + 0.5f - origin.y) / zoom - box.y) / box.h;
        if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) continue;
        int u = static_cast<int>(across * static_cast<float>(source.w)),
            v = static_cast<int>(down * static_cast<float>(source.h));
        if (sprite.flags & KN_SPRITE_FLIP_X) u = source.w - 1 - u;
        if (sprite.flags & KN_SPRITE_FLIP_Y) v = source.h - 1 - v;
        if (sprite.flags & KN_SPRITE_ROTATED) v = std::exchange(u, source.h - 1 - v);
        size_t at = 4 * (static_cast<size_t>(source.y + v) * pages[sprite.page].width +
                         static_cast<size_t>(source.x + u));
        if (at >= pixels.size()) continue;
        auto shade = [&](size_t channel, float tint, float flash) {
            return pixels[at + channel] / 255.0f * tint * (1 - sprite.flash.a) +
                   flash * sprite.flash.a;
        };
        panel.blend(
            x, y,
            {shade(0, sprite.tint.r, sprite.flash.r), shade(1, sprite.tint.g, sprite.flash.g),
             shade(2, sprite.tint.b, sprite.flash.b), pixels[at + 3] / 255.0f * sprite.tint.a});
    }
}

inline void draw(const Panel &panel, const SpriteShot &shot, const SpriteFraming &framing) {
    if (shot.sprites.empty()) return;
    const KnBounds first = bounds_of(shot.sprites[0]);
    const float zoom = framing.zoom;
    const KnVec2 origin = {std::round(PANEL_WIDTH / 2.0f - (first.x + first.w / 2) * zoom),
                           framing.ground};
    for (const KnSprite &sprite : shot.sprites) draw_sprite(panel, sprite, origin, zoom);
    for (const KnHitbox &hitbox : shot.hitboxes) {
        if (hitbox.name != kineo::Name("hitbox")) continue;
        int x = static_cast<int>(origin.x + hitbox.rect.x * zoom),
            y = static_cast<int>(origin.y + hitbox.rect.y * zoom);
        int w = static_cast<int>(hitbox.rect.w * zoom), h = static_cast<int>(hitbox.rect.h * zoom);
        for (int side : {0, 1}) {
            panel.fill(x, y + side * (h - 1), w, 1, {1, 0.35f, 0.3f, 1});
            panel.fill(x + side * (w - 1), y, 1, h, {1, 0.35f, 0.3f, 1});
        }
    }
}
