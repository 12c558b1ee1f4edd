// Draws the game with SDL's 2D renderer.

#pragma once

#include "../common/picture.hpp"
#include "game.hpp"

#include <map>

class Renderer {
public:
    Renderer() {
        sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
        window = sdl(SDL_CreateWindow("Kineo: arrows run, space jumps, X attacks",
                                      SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      SCREEN_WIDTH * ZOOM, SCREEN_HEIGHT * ZOOM, 0));
        renderer = sdl(SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC));
    }
    Renderer(const Renderer &) = delete;
    Renderer &operator=(const Renderer &) = delete;
    ~Renderer() {
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window);
        SDL_Quit();
    }

    void draw(Game &game) {
        forget_old_sheets();
        camera = game.world.shake()->offset;
        draw_level();
        for (const KnSprite &sprite : game.world.sprites())
            draw_sprite(sprite, game.bodies[sprite.user_data].position);
        for (const KnHitbox &box : game.world.hitboxes()) {
            if (box.name != kineo::Name("hitbox")) continue;
            SDL_FRect outline = on_screen(game.bodies[box.user_data].place(box.rect));
            SDL_SetRenderDrawColor(renderer, 255, 0, 80, 255);
            SDL_RenderDrawRectF(renderer, &outline);
        }
        camera = {};
        for (int i = 0; i < game.health; i++)
            fill({6 + 9.0f * static_cast<float>(i), 6, 7, 7}, {226, 70, 90});
    }

    void show() { SDL_RenderPresent(renderer); }

    Picture screenshot() {
        Picture picture(SCREEN_WIDTH * ZOOM, SCREEN_HEIGHT * ZOOM);
        sdl(SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, picture.pixels.data(),
                                 picture.width * 3) == 0);
        return picture;
    }

private:
    static constexpr int ZOOM = 3;

    /// SDL's renderer can only darken a texture, so a flash is a white copy drawn on top.
    struct Textures {
        SDL_Texture *colored, *white;
    };

    SDL_Window *window;
    SDL_Renderer *renderer;
    std::map<std::pair<uint64_t, uint32_t>, Textures> pages;
    KnVec2 camera = {};

    SDL_FRect on_screen(KnBounds box) const {
        return {std::round((box.x - camera.x) * ZOOM), std::round((box.y - camera.y) * ZOOM),
                box.w * ZOOM, box.h * ZOOM};
    }

    void fill(KnBounds box, Pixel color) {
        SDL_FRect rect = on_screen(box);
        SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, 255);
        SDL_RenderFillRectF(renderer, &rect);
    }

    void draw_level() {
        SDL_SetRenderDrawColor(renderer, 86, 120, 168, 255);
        SDL_RenderClear(renderer);
        for (float x = -16; x < SCREEN_WIDTH + 16; x += 4) {
            fill({x, std::round(84 + 16 * std::sin(x / 37) + 6 * std::sin(x / 13)), 4, 100},
                 {74, 104, 150});
            fill({x, std::round(122 + 9 * std::sin(x / 23 + 2)), 4, 100}, {60, 88, 128});
        }
        for (KnBounds platform : PLATFORMS) {
            if (platform.y == FLOOR) platform = {-16, FLOOR, SCREEN_WIDTH + 32, 50};
            fill(platform, {70, 54, 62});
            fill({platform.x, platform.y, platform.w, 2}, {104, 172, 92});
        }
        for (float x = SPIKES.x; x < SPIKES.x + SPIKES.w; x += 6) {
            for (float row = 0; row < SPIKES.h; row++)
                fill({x + 2.5f - row / 3, SPIKES.y + row, 1 + row * 2 / 3, 1}, {200, 204, 216});
        }
    }

    /// Reloaded art is a new sheet, and the old one goes when nothing uses it.
    void forget_old_sheets() {
        for (auto page = pages.begin(); page != pages.end();) {
            if (kineo::Sheet({page->first.first}).exists()) {
                ++page;
                continue;
            }
            SDL_DestroyTexture(page->second.colored);
            SDL_DestroyTexture(page->second.white);
            page = pages.erase(page);
        }
    }

    const Textures &textures_of(kineo::Sheet sheet, uint32_t page) {
        auto [entry, is_new] = pages.try_emplace({sheet.id, page});
        if (!is_new) return entry->second;
        std::vector<KnPage> sizes;
        std::vector<uint8_t> pixels;
        require(sheet.pages(sizes));
        require(sheet.pixels(page, KN_ALPHA_STRAIGHT, pixels));
        auto upload = [&] {
            auto width = static_cast<int>(sizes[page].width),
                 height = static_cast<int>(sizes[page].height);
            SDL_Texture *texture = sdl(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                                         SDL_TEXTUREACCESS_STATIC, width, height));
            SDL_UpdateTexture(texture, nullptr, pixels.data(), width * 4);
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
            return texture;
        };
        entry->second.colored = upload();
        for (size_t i = 0; i < pixels.size(); i += 4)
            pixels[i] = pixels[i + 1] = pixels[i + 2] = 255;
        entry->second.white = upload();
        return entry->second;
    }

    /// Kineo's own atlases have no rotated regions, so this leaves KN_SPRITE_ROTATED out.
    void draw_sprite(const KnSprite &sprite, KnVec2 position) {
        const SDL_Rect source = {sprite.source.x, sprite.source.y, sprite.source.w,
                                 sprite.source.h};
        const SDL_FRect target =
            on_screen({position.x + (sprite.offset.x - sprite.pivot.x) * sprite.scale.x,
                       position.y + (sprite.offset.y - sprite.pivot.y) * sprite.scale.y,
                       static_cast<float>(source.w) * sprite.scale.x,
                       static_cast<float>(source.h) * sprite.scale.y});
        const int flips = (sprite.flags & KN_SPRITE_FLIP_X ? SDL_FLIP_HORIZONTAL : 0) |
                          (sprite.flags & KN_SPRITE_FLIP_Y ? SDL_FLIP_VERTICAL : 0);
        auto copy = [&](SDL_Texture *texture, KnColor color) {
            auto byte = [](float part) { return static_cast<Uint8>(std::min(part, 1.0f) * 255); };
            SDL_SetTextureColorMod(texture, byte(color.r), byte(color.g), byte(color.b));
            SDL_SetTextureAlphaMod(texture, byte(color.a));
            SDL_RenderCopyExF(renderer, texture, &source, &target, 0, nullptr,
                              static_cast<SDL_RendererFlip>(flips));
        };
        const Textures &textures = textures_of(sprite.sheet, sprite.page);
        copy(textures.colored, sprite.tint);
        if (sprite.flash.a > 0) copy(textures.white, sprite.flash);
    }
};
