// Where the samples' controllers and their memory come from.

#pragma once

#include "report.hpp"

#include <atomic>
#include <filesystem>
#include <new>
#include <string>

/// `assets` is a folder of documents while the game is being made, and one baked file when it
/// ships.
inline kineo::Controller load_controller(const std::string &assets, const std::string &name) {
    kineo::LoadOptions options;
    options.controller = name.c_str();
    const bool is_baked = !std::filesystem::is_directory(assets);
    const std::string path = is_baked ? assets : assets + "/" + name + ".toml";
    return require(kineo::Controller::load(path.c_str(), options));
}

/// Stands for an engine's allocator: it counts every byte that Kineo holds.
class Heap {
public:
    /// Must come before any other use of Kineo.
    static void install() {
        kineo::AllocatorOptions options;
        options.allocate = [](void *, size_t size, size_t alignment) {
            held += size;
            return ::operator new(size, std::align_val_t(alignment));
        };
        options.deallocate = [](void *, void *memory, size_t size, size_t alignment) {
            held -= size;
            ::operator delete(memory, std::align_val_t(alignment));
        };
        require(kineo::set_allocator(options));
    }

    static void report(const char *when) { std::printf("%s: %zu bytes\n", when, held.load()); }

private:
    static inline std::atomic<size_t> held{0};
};
