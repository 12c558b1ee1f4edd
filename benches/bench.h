// What the benchmark programs share. Each prints one number, for `cargo xtask bench` to tabulate.

#ifndef KINEO_BENCH_H
#define KINEO_BENCH_H

#include <kineo.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

/// Ends the program if a call failed.
inline void check(KnStatus status) {
    if (status != KN_OK) {
        std::fprintf(stderr, "%s\n", kn_last_error());
        std::exit(1);
    }
}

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

#endif
