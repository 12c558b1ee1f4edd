// Draws the ground, and skins the characters on the GPU with the mesh and matrices from Kineo.

#pragma once

#include "../common/picture.hpp"
#include "game.hpp"
#include "gl.hpp"

#include <cstddef>

inline const std::string PROJECTION = R"(
    uniform vec3 eye, target;
    vec4 project(vec3 point) {
        vec3 ahead = normalize(target - eye), right = normalize(cross(ahead, vec3(0, 1, 0)));
        vec3 seen = (point - eye) * mat3(right, cross(right, ahead), ahead);
        return vec4(seen.xy * vec2(9.0 / 16, 1) * 2.2, seen.z - 0.2, seen.z);
    }
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    out vec3 spot, facing;
)";

inline const std::string LIGHTING = R"(
    uniform vec3 eye;
    in vec3 spot, facing;
    out vec4 pixel;
    void shade(vec3 color) {
        float light = 0.7 + 0.35 * dot(normalize(facing), normalize(vec3(0.5, 0.7, -0.4)));
        pixel = vec4(mix(color * light, vec3(0.55, 0.68, 0.85), smoothstep(15, 50, distance(spot, eye))), 1);
    }
)";

inline const std::string SKIN_VERTEX = PROJECTION + R"(
    layout(location = 2) in vec2 uv;
    layout(location = 3) in vec4 joints;
    layout(location = 4) in vec4 weights;
    uniform mat4 skinning[48];
    uniform vec4 place;
    out vec2 texel;
    void main() {
        mat4 skin = mat4(0);
        for (int i = 0; i < 4; i++) skin += skinning[int(joints[i])] * weights[i];
        mat3 turn = mat3(cos(place.w), 0, -sin(place.w), 0, 1, 0, sin(place.w), 0, cos(place.w));
        spot = place.xyz + turn * (skin * vec4(position, 1)).xyz;
        facing = turn * mat3(skin) * normal;
        texel = uv;
        gl_Position = project(spot);
    }
)";

inline const std::string SKIN_FRAGMENT = LIGHTING + R"(
    uniform sampler2D image;
    in vec2 texel;
    void main() { shade(texture(image, texel).rgb); }
)";

inline const std::string GROUND_VERTEX = PROJECTION + R"(
    void main() { spot = position; facing = normal; gl_Position = project(spot); }
)";

inline const std::string GROUND_FRAGMENT = LIGHTING + R"(
    uniform vec4 places[48];
    // The x and z of up to eight dots, each with its radius and its hue.
    uniform vec4 dots[8];
    void main() {
        float tone = 1 - 0.1 * mod(floor(spot.x) + floor(spot.z), 2);
        for (int i = 0; i < 48; i++) tone *= 0.65 + 0.35 * smoothstep(0.15, 0.55, distance(spot.xz, places[i].xz));
        vec3 color = vec3(0.36, 0.56, 0.36);
        for (int i = 0; i < 8; i++)
            if (distance(spot.xz, dots[i].xy) < dots[i].z) color = mix(vec3(0.2, 0.4, 1), vec3(1), dots[i].w);
        shade(color * tone);
    }
)";

/// SDL's window and its OpenGL context, with which all that is made in it goes.
struct Window {
    static constexpr int WIDTH = 960, HEIGHT = 540;

    explicit Window(const char *title) {
        sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        handle = sdl(SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                      HEIGHT, SDL_WINDOW_OPENGL));
        context = sdl(SDL_GL_CreateContext(handle));
        SDL_GL_SetSwapInterval(1);
    }
    Window(const Window &) = delete;
    Window &operator=(const Window &) = delete;
    ~Window() {
        SDL_GL_DeleteContext(context);
        SDL_DestroyWindow(handle);
        SDL_Quit();
    }

    SDL_Window *handle;
    SDL_GLContext context;
};

class Renderer {
public:
    /// The mannequin has one mesh, one skin and one image.
    Renderer(const kineo::Model &model, const char *title) : window(title) {
        std::vector<KnVertex> vertices;
        std::vector<uint32_t> indices;
        require(model.vertices(0, vertices));
        require(model.indices(0, indices));
        body = upload(vertices, indices, gl.program(SKIN_VERTEX, SKIN_FRAGMENT));
        ground = make_ground();
        upload_image(model);
        gl.Enable(GL_DEPTH_TEST);
    }

    /// Looks at the player from `viewpoint`, which is in the player's own space.
    template <class Scene> void draw(Scene &game, KnVec3 viewpoint) {
        static_assert(sizeof(Placement) == 4 * sizeof(float) && Scene::CHARACTERS <= 48,
                      "as in the shaders");
        game.pose();
        const KnVec3 eye = game.places[0].to_world(viewpoint),
                     target = game.places[0].to_world({0, 1.1f, 0});
        auto uniform = [&](const Mesh &mesh, const char *name) {
            return gl.GetUniformLocation(mesh.program, name);
        };
        auto bind = [&](const Mesh &mesh) {
            gl.UseProgram(mesh.program);
            gl.BindVertexArray(mesh.arrays);
            gl.Uniform3fv(uniform(mesh, "eye"), 1, &eye.x);
            gl.Uniform3fv(uniform(mesh, "target"), 1, &target.x);
        };
        gl.ClearColor(0.55f, 0.68f, 0.85f, 1);
        gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        bind(ground);
        std::vector<Placement> shadows = game.places;
        shadows.resize(48, {{1e6f, 0, 0}, 0});
        gl.Uniform4fv(uniform(ground, "places"), 48, &shadows[0].position.x);
        gl.Uniform4fv(uniform(ground, "dots"), 8, &dots[0].x);
        gl.DrawElements(GL_TRIANGLES, ground.index_count, GL_UNSIGNED_INT, nullptr);
        bind(body);
        for (size_t i = 0; i < Scene::CHARACTERS; i++) {
            gl.Uniform4fv(uniform(body, "place"), 1, &game.places[i].position.x);
            gl.UniformMatrix4fv(uniform(body, "skinning"), static_cast<GLsizei>(game.joints),
                                GL_FALSE, game.skinning[i * game.joints].m);
            gl.DrawElements(GL_TRIANGLES, body.index_count, GL_UNSIGNED_INT, nullptr);
        }
    }

    /// Marks on the ground, from blue at a hue of 0 to white at 1.
    struct Dot {
        float x, z, radius, hue;
    } dots[8] = {};

    void show() { SDL_GL_SwapWindow(window.handle); }

    Picture screenshot() {
        Picture picture(Window::WIDTH, Window::HEIGHT);
        for (int y = 0; y < picture.height; y++) {
            gl.ReadPixels(0, picture.height - 1 - y, picture.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                          &picture.at(0, y));
        }
        return picture;
    }

private:
    struct Mesh {
        GLuint program, arrays;
        GLsizei index_count;
    };

    Window window;
    Gl gl;
    Mesh body, ground;

    template <class T> void fill_buffer(GLenum kind, const std::vector<T> &items) {
        GLuint buffer;
        gl.GenBuffers(1, &buffer);
        gl.BindBuffer(kind, buffer);
        gl.BufferData(kind, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(),
                      GL_STATIC_DRAW);
    }

    Mesh upload(const std::vector<KnVertex> &vertices, const std::vector<uint32_t> &indices,
                GLuint program) {
        Mesh mesh = {program, 0, static_cast<GLsizei>(indices.size())};
        gl.GenVertexArrays(1, &mesh.arrays);
        gl.BindVertexArray(mesh.arrays);
        fill_buffer(GL_ARRAY_BUFFER, vertices);
        fill_buffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        GLuint location = 0;
        auto attribute = [&](GLint count, GLenum type, size_t offset) {
            gl.EnableVertexAttribArray(location);
            gl.VertexAttribPointer(location++, count, type, GL_FALSE, sizeof(KnVertex),
                                   reinterpret_cast<void *>(offset));
        };
        attribute(3, GL_FLOAT, offsetof(KnVertex, position));
        attribute(3, GL_FLOAT, offsetof(KnVertex, normal));
        attribute(2, GL_FLOAT, offsetof(KnVertex, uv));
        attribute(4, GL_UNSIGNED_SHORT, offsetof(KnVertex, joints));
        attribute(4, GL_FLOAT, offsetof(KnVertex, weights));
        return mesh;
    }

    Mesh make_ground() {
        // The grid is finest on the hill, and spreads out from there.
        constexpr uint32_t SIDE = 129;
        auto spread = [](uint32_t line) {
            const float t = static_cast<float>(line) / (SIDE / 2) - 1;
            return 9 * t + 70 * std::pow(t, 9.0f);
        };
        std::vector<KnVertex> vertices(SIDE * SIDE);
        std::vector<uint32_t> indices;
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            const float x = spread(i % SIDE), z = 9 + spread(i / SIDE);
            vertices[i].position = {x, height_at(x, z), z};
            vertices[i].normal = normal_at(x, z);
            if (i % SIDE > 0 && i > SIDE)
                indices.insert(indices.end(), {i, i - SIDE, i - 1, i - 1, i - SIDE, i - SIDE - 1});
        }
        return upload(vertices, indices, gl.program(GROUND_VERTEX, GROUND_FRAGMENT));
    }

    void upload_image(const kineo::Model &model) {
        std::vector<KnImage> images;
        std::vector<uint8_t> pixels;
        require(model.images(images));
        require(model.image_pixels(0, pixels));
        GLuint texture;
        gl.GenTextures(1, &texture);
        gl.BindTexture(GL_TEXTURE_2D, texture);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, static_cast<GLsizei>(images[0].width),
                      static_cast<GLsizei>(images[0].height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels.data());
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
};
