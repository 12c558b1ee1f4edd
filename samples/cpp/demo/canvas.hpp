// The demo's picture: a row of panels for each character, drawn with no GPU.

#pragma once

#include "../common/picture.hpp"

#include <kineo.h>

#include <algorithm>
#include <cctype>
#include <cstring>

constexpr int PANELS = 8, PANEL_WIDTH = 160, FLOOR_HEIGHT = 34;

/// A part of the picture, outside which nothing is drawn.
struct Panel {
    Picture &picture;
    int left, top, height;

    int floor() const { return height - FLOOR_HEIGHT; }

    void blend(int x, int y, KnColor color) const {
        if (x < 0 || y < 0 || x >= PANEL_WIDTH || y >= height) return;
        Pixel &pixel = picture.at(left + x, top + y);
        auto mix = [&](uint8_t under, float over) {
            return static_cast<uint8_t>(under * (1 - color.a) +
                                        std::clamp(over, 0.0f, 1.0f) * 255 * color.a + 0.5f);
        };
        pixel = {mix(pixel.r, color.r), mix(pixel.g, color.g), mix(pixel.b, color.b)};
    }

    void fill(int x, int y, int w, int h, KnColor color) const {
        for (int i = 0; i < w * h; i++) blend(x + i % w, y + i / w, color);
    }

    void backdrop(const std::string &label) const {
        for (int y = 0; y < floor(); y++) {
            float glow = static_cast<float>(y) / static_cast<float>(height);
            fill(0, y, PANEL_WIDTH, 1,
                 {0.16f + 0.16f * glow, 0.2f + 0.2f * glow, 0.31f + 0.2f * glow, 1});
        }
        fill(0, floor(), PANEL_WIDTH, FLOOR_HEIGHT, {0.11f, 0.13f, 0.2f, 1});
        fill(0, 0, 1, height, {0, 0, 0, 0.25f});
        write(label.substr(0, PANEL_WIDTH / 8 - 1));
    }

private:
    void write(const std::string &text) const {
        // Each octal digit is one row of a glyph that is three dots wide.
        static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789+";
        static const int glyphs[] = {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755,
                                     072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644,
                                     025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255,
                                     055222, 071247, 075557, 026227, 061247, 061216, 055711, 074616,
                                     034757, 071222, 075757, 075716, 002720};
        int x = PANEL_WIDTH / 2 - static_cast<int>(text.size()) * 4;
        for (char letter : text) {
            const char *found =
                std::strchr(letters, std::tolower(static_cast<unsigned char>(letter)));
            for (int dot = 0; found && dot < 15; dot++) {
                if (!(glyphs[found - letters] >> (14 - dot) & 1)) continue;
                fill(x + dot % 3 * 2, height - 19 + dot / 3 * 2, 2, 2, {0.8f, 0.85f, 0.95f, 1});
            }
            x += 8;
        }
    }
};
