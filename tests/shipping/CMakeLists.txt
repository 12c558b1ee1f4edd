# A game that bakes as it builds, for `cargo xtask test shipping`.

cmake_minimum_required(VERSION 3.20)
project(Shipping LANGUAGES NONE)

include("${KINEO_MODULES}/KineoBake.cmake")
kineo_bake(art OUTPUT data/game.knb CONTROLLERS "the art/hero.toml" "the art/dust.toml" ATLAS)
