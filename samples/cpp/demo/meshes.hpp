// Skins a model's meshes with the matrices that Kineo gives, and draws them.

#pragma once

#include "../common/math.hpp"
#include "../common/report.hpp"
#include "canvas.hpp"

#include <array>

struct Corner {
    KnVec3 position, normal, color;
};

/// What one panel shows of a skeletal character: triangles, as the camera sees them.
using MeshShot = std::vector<std::array<Corner, 3>>;

inline KnVec3 to_camera(KnVec3 point) {
    KnVec3 a = turned(point, 0.75f);
    return {a.x, a.y * 0.985f - a.z * 0.17f, a.z * 0.985f + a.y * 0.17f};
}

/// A model that has no meshes shows its bones.
inline MeshShot shoot_bones(const kineo::Model &model, const std::vector<KnMat4> &pose) {
    std::vector<KnJoint> joints;
    require(model.joints(joints));
    MeshShot shot;
    for (size_t i = 0; i < joints.size(); i++) {
        if (joints[i].parent < 0) continue;
        KnVec3 tip = to_camera(column(pose[i], 3)),
               base = to_camera(column(pose[static_cast<size_t>(joints[i].parent)], 3));
        KnVec3 side = cross(tip - base, {0, 0, 0.1f}), normal = {0, 0, 1},
               color = {0.9f, 0.85f, 0.7f};
        shot.push_back(
            {{{tip, normal, color}, {base + side, normal, color}, {base - side, normal, color}}});
    }
    return shot;
}

/// Colours are taken at the vertices, which suits a small picture.
inline std::vector<KnVec3> vertex_colors(const kineo::Model &model, const KnMesh &mesh,
                                         const std::vector<KnVertex> &vertices) {
    std::vector<KnImage> images;
    std::vector<uint8_t> pixels;
    std::vector<KnVec3> colors;
    const auto image = static_cast<uint32_t>(mesh.image);
    const bool textured =
        mesh.image >= 0 && model.images(images) && model.image_pixels(image, pixels);
    auto texel = [](float place, uint32_t size) {
        return std::min(
            static_cast<uint32_t>((place - std::floor(place)) * static_cast<float>(size)),
            size - 1);
    };
    for (const KnVertex &vertex : vertices) {
        const uint8_t white[] = {255, 255, 255}, *rgb = white;
        if (textured) {
            KnImage size = images[image];
            rgb = &pixels[4 * (size_t{texel(vertex.uv.y, size.height)} * size.width +
                               texel(vertex.uv.x, size.width))];
        }
        // The square root stands in for the step from linear to sRGB.
        colors.push_back(KnVec3{rgb[0] * std::sqrt(mesh.base_color.r * vertex.color.r),
                                rgb[1] * std::sqrt(mesh.base_color.g * vertex.color.g),
                                rgb[2] * std::sqrt(mesh.base_color.b * vertex.color.b)} *
                         (1 / 255.0f));
    }
    return colors;
}

inline MeshShot shoot_meshes(const kineo::Model &model, kineo::Animator animator) {
    std::vector<KnMesh> meshes;
    std::vector<KnMat4> pose, skin;
    std::vector<KnVertex> vertices;
    std::vector<uint32_t> indices;
    require(animator.pose(KN_SPACE_MODEL, pose));
    require(model.meshes(meshes));
    if (meshes.empty()) return shoot_bones(model, pose);

    MeshShot shot;
    for (uint32_t index = 0; index < meshes.size(); index++) {
        const KnMesh &mesh = meshes[index];
        require(model.vertices(index, vertices));
        require(model.indices(index, indices));
        if (mesh.skin >= 0) {
            kineo::PoseOptions options;
            options.skin = static_cast<uint32_t>(mesh.skin);
            require(kineo::Batch(&animator, 1).poses(KN_SPACE_SKIN, skin, options));
        }
        const std::vector<KnVec3> colors = vertex_colors(model, mesh, vertices);
        auto corner = [&](uint32_t at) {
            const KnVertex &vertex = vertices[at];
            KnVec3 position = {}, normal = {};
            for (int i = 0; i < (mesh.skin >= 0 ? 4 : 1); i++) {
                const KnMat4 &matrix =
                    mesh.skin >= 0 ? skin[vertex.joints[i]] : pose[static_cast<size_t>(mesh.joint)];
                float weight = mesh.skin >= 0 ? vertex.weights[i] : 1;
                position = position + transform_point(matrix, vertex.position) * weight;
                normal = normal + transform_direction(matrix, vertex.normal) * weight;
            }
            return Corner{to_camera(position), normalized(to_camera(normal)), colors[at]};
        };
        for (size_t i = 0; i + 2 < indices.size(); i += 3) {
            shot.push_back({corner(indices[i]), corner(indices[i + 1]), corner(indices[i + 2])});
        }
    }
    return shot;
}

/// The least and the greatest corner of the box around a shot.
inline std::array<KnVec3, 2> extent_of(const MeshShot &shot) {
    KnVec3 low = {1e30f, 1e30f, 0}, high = {-1e30f, -1e30f, 0};
    for (const auto &triangle : shot) {
        for (const Corner &corner : triangle) {
            low = {std::min(low.x, corner.position.x), std::min(low.y, corner.position.y), 0};
            high = {std::max(high.x, corner.position.x), std::max(high.y, corner.position.y), 0};
        }
    }
    return {low, high};
}

/// How to fit the shots into their panels: the same for all, so that they can be compared.
struct MeshFraming {
    MeshFraming(const std::vector<MeshShot> &shots, int floor) {
        float width = 1e-6f, top = -1e30f, bottom = 1e30f;
        for (const MeshShot &shot : shots) {
            auto [low, high] = extent_of(shot);
            width = std::max(width, high.x - low.x);
            top = std::max(top, high.y);
            bottom = std::min(bottom, low.y);
        }
        zoom = std::min((PANEL_WIDTH - 6) / width,
                        static_cast<float>(floor) / std::max(top - bottom, 1e-6f));
        ground = static_cast<float>(floor + 10) + bottom * zoom;
    }

    float zoom, ground;
};

/// Draws with several samples to a pixel, for smooth edges.
inline void draw(const Panel &panel, const MeshShot &shot, const MeshFraming &framing) {
    constexpr int FINE = 3, WIDTH = PANEL_WIDTH * FINE;
    constexpr float EMPTY = -1e30f;
    struct Sample {
        float depth = EMPTY;
        KnVec3 color = {};
    };
    const int height = panel.height * FINE;
    std::vector<Sample> samples(static_cast<size_t>(WIDTH * height));
    const auto extent = extent_of(shot);
    auto project = [&](KnVec3 point) {
        float x = PANEL_WIDTH / 2.0f + (point.x - (extent[0].x + extent[1].x) / 2) * framing.zoom;
        return KnVec3{x * FINE, (framing.ground - point.y * framing.zoom) * FINE, point.z};
    };
    auto within = [](float place, int size) {
        return static_cast<int>(std::clamp(place, 0.0f, static_cast<float>(size - 1)));
    };
    for (const auto &corners : shot) {
        KnVec3 a = project(corners[0].position), b = project(corners[1].position),
               c = project(corners[2].position);
        float area = cross(b - a, c - a).z;
        auto [left, right] = std::minmax({a.x, b.x, c.x});
        auto [top, bottom] = std::minmax({a.y, b.y, c.y});
        for (int y = within(top, height); area != 0 && y <= within(bottom, height); y++) {
            for (int x = within(left, WIDTH); x <= within(right, WIDTH); x++) {
                KnVec3 p = {static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f, 0};
                float u = cross(b - p, c - p).z / area, v = cross(c - p, a - p).z / area,
                      w = 1 - u - v;
                float depth = u * a.z + v * b.z + w * c.z;
                Sample &sample = samples[static_cast<size_t>(y * WIDTH + x)];
                if (u < 0 || v < 0 || w < 0 || depth < sample.depth) continue;
                auto mix = [&](KnVec3 Corner::*part) {
                    return corners[0].*part * u + corners[1].*part * v + corners[2].*part * w;
                };
                float light = 0.72f + 0.33f * dot(normalized(mix(&Corner::normal)),
                                                  normalized({0.5f, 0.6f, 0.6f}));
                sample = {depth, mix(&Corner::color) * light};
            }
        }
    }
    for (int i = 0; i < PANEL_WIDTH * panel.height; i++) {
        int x = i % PANEL_WIDTH, y = i / PANEL_WIDTH;
        KnVec3 sum = {};
        float covered = 0;
        for (int j = 0; j < FINE * FINE; j++) {
            const Sample &sample =
                samples[static_cast<size_t>((y * FINE + j / FINE) * WIDTH + x * FINE + j % FINE)];
            sum = sum + sample.color;
            covered += sample.depth != EMPTY;
        }
        if (covered > 0)
            panel.blend(
                x, y, {sum.x / covered, sum.y / covered, sum.z / covered, covered / (FINE * FINE)});
    }
}
