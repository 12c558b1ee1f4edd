// What the samples print.

#pragma once

#include <kineo.hpp>

#include <cstdio>
#include <cstdlib>

/// Ends the program if a call has failed. A game would more likely log it and carry on.
inline void require(const kineo::Status &status) {
    if (status) return;
    std::fprintf(stderr, "error: %s\n", status.message());
    std::exit(1);
}

template <class T> T require(kineo::Result<T> result) {
    require(static_cast<const kineo::Status &>(result));
    return std::move(*result);
}

/// Prints an event, as in "1.25 hero begin hitbox".
inline void print_event(double step_start, const char *who, const KnEvent &event) {
    static const char *const kinds[] = {"enter",     "exit",        "loop",    "finished",
                                        "begin",     "end",         "event",   "frame_begin",
                                        "frame_end", "interrupted", "overflow"};
    if (event.kind >= std::size(kinds)) return;
    std::string text = kineo::Name(event.name).text();
    if (event.value.kind == KN_VALUE_STRING) text += " " + kineo::Name(event.value.string).text();
    std::printf("%6.2f %s %s %s\n", step_start + event.offset, who, kinds[event.kind],
                text.c_str());
}
