// The part of OpenGL 3.3 that the sample uses, loaded through SDL.

#pragma once

#include "../common/window.hpp"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

// Each function's type is taken from its prototype, which is never linked.
// clang-format off
#define GL_FUNCTIONS(X) \
    X(AttachShader) X(BindBuffer) X(BindTexture) X(BindVertexArray) X(BufferData) X(Clear) \
    X(ClearColor) X(CompileShader) X(CreateProgram) X(CreateShader) X(DrawElements) X(Enable) \
    X(EnableVertexAttribArray) X(GenBuffers) X(GenTextures) X(GenVertexArrays) \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetUniformLocation) X(LinkProgram) X(ReadPixels) \
    X(ShaderSource) X(TexImage2D) X(TexParameteri) X(Uniform3fv) X(Uniform4fv) \
    X(UniformMatrix4fv) X(UseProgram) X(VertexAttribPointer)
// clang-format on

/// Make one once there is a context.
struct Gl {
#define LOAD(name)                                                                                 \
    decltype(&gl##name) name =                                                                     \
        reinterpret_cast<decltype(&gl##name)>(sdl(SDL_GL_GetProcAddress("gl" #name)));
    GL_FUNCTIONS(LOAD)
#undef LOAD

    GLuint program(const std::string &vertex, const std::string &fragment) const {
        const GLuint linked = CreateProgram();
        for (GLenum stage : {GLenum{GL_VERTEX_SHADER}, GLenum{GL_FRAGMENT_SHADER}}) {
            const char *parts[] = {"#version 330 core\n",
                                   (stage == GL_VERTEX_SHADER ? vertex : fragment).c_str()};
            const GLuint shader = CreateShader(stage);
            ShaderSource(shader, 2, parts, nullptr);
            CompileShader(shader);
            AttachShader(linked, shader);
        }
        LinkProgram(linked);
        GLint succeeded = 0;
        GetProgramiv(linked, GL_LINK_STATUS, &succeeded);
        if (succeeded) return linked;
        char log[1024] = "";
        GetProgramInfoLog(linked, sizeof log, nullptr, log);
        std::fprintf(stderr, "error: %s\n", log);
        std::exit(1);
    }
};
