// Kineo for C++17: the whole of kineo.h as classes. It needs no exceptions and no RTTI.
//
//     kineo::World world = *kineo::World::create();
//     auto hero = kineo::Controller::load("hero.toml");
//     if (!hero) puts(hero.message());
//     kineo::Animator player = *world.create_animator(*hero);
//
//     player.set_float("speed", 0.7f);
//     world.update(1.0 / 60);
//     for (const KnEvent &event : world.events()) ...
//     for (const KnSprite &sprite : world.sprites()) ...
//
// Each class's methods are in kineo/generated. A method has the name of its C function, uses the
// same records, and follows the rules at the top of kineo.h. A layer that may be left out comes
// last, and is the base layer by default.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef KINEO_HPP
#define KINEO_HPP

// X11 defines this as a macro, which is put back below.
#pragma push_macro("Status")
#undef Status

#include "kineo/animator.hpp"
#include "kineo/assets.hpp"
#include "kineo/basics.hpp"
#include "kineo/batch.hpp"
#include "kineo/world.hpp"

namespace kineo {
#include "kineo/generated/functions.inc"

#include "kineo/generated/definitions.inc"
} // namespace kineo

#pragma pop_macro("Status")

#endif
