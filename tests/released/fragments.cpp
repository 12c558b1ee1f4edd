// What the released manual's fragments of C++ take for granted, and what they must bring about.

#include <kineo.hpp>

#include <cassert>
#include <cstdio>

int main() {
    // example: README.md 1
    assert(world.sprites().size() == 1);
}
