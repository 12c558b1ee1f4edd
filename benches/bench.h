// What the benchmark programs share. Each prints one number, for `cargo xtask bench` to tabulate.

#ifndef KINEO_BENCH_H
#define KINEO_BENCH_H

#include <kineo.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <utility>

/// Ends the program if a call failed.
inline void check(KnStatus status) {
    if (status != KN_OK) {
        std::fprintf(stderr, "%s\n", kn_last_error());
        std::exit(1);
    }
}

/// A document that is in memory. What it names is read from beside its path.
class Document {
public:
    Document(std::string at, std::string says) : path(std::move(at)), text(std::move(says)) {}

    const KnLoadOptions *options() {
        file = {path.c_str(), reinterpret_cast<const uint8_t *>(text.data()), text.size()};
        check(kn_load_options_init(&loading, sizeof loading));
        loading.files = &file;
        loading.file_count = 1;
        return &loading;
    }

    KnController load() {
        KnController controller;
        check(kn_controller_load_with(path.c_str(), options(), &controller));
        return controller;
    }

private:
    std::string path, text;
    KnFile file{};
    KnLoadOptions loading{};
};

/// The nanoseconds that the quickest of some runs of `work` took. `prepare` is not timed.
template <typename Prepare, typename Work> double best_of(int runs, Prepare prepare, Work work) {
    double best = 1e30;
    for (int run = 0; run < runs; run++) {
        prepare();
        const auto start = std::chrono::steady_clock::now();
        work();
        const auto took = std::chrono::steady_clock::now() - start;
        best = std::min(best, std::chrono::duration<double, std::nano>(took).count());
    }
    return best;
}

template <typename Work> double best_of(int runs, Work work) {
    return best_of(
        runs, [] {}, work);
}

/// The memory that the process has touched, on Linux.
inline double resident_bytes() {
    double size = 0, pages = 0;
    std::ifstream("/proc/self/statm") >> size >> pages;
    return pages * 4096;
}

/// The bytes of memory that each animator adds to the process, on Linux. They come a thousand at a
/// time, with updates between, so that the list of their first events stays short.
inline double bytes_per_animator(KnController controller, size_t count) {
    KnWorld world;
    check(kn_world_create(nullptr, &world));
    const double before = resident_bytes();
    for (size_t index = 1; index <= count; index++) {
        KnAnimator animator;
        check(kn_animator_create(world, controller, nullptr, &animator));
        if (index % 1000 == 0) check(kn_world_update(world, 0));
    }
    return (resident_bytes() - before) / double(count);
}

#endif
