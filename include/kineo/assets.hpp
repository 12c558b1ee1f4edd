// What belongs to no world: controllers, their art, and drafts of clips. Include <kineo.hpp>.

#ifndef KINEO_ASSETS_HPP
#define KINEO_ASSETS_HPP

#include "basics.hpp"

namespace kineo {

/// Pages of pixels. It owns nothing, and lasts for as long as anything uses it.
struct Sheet : KnSheet {
    Sheet(KnSheet sheet = {}) : KnSheet(sheet) {}
#include "generated/sheet.inc"
};

/// An Aseprite file, a sprite sheet, a PNG or a folder of them, as the artist saved it.
class SpriteFile : public detail::Owner<KnSpriteFile, kn_sprite_file_release> {
public:
    using Owner::Owner;
#include "generated/sprite_file.inc"
};

/// A skeleton and the meshes that it moves.
class Model : public detail::Owner<KnModel, kn_model_release> {
public:
    using Owner::Owner;
#include "generated/model.inc"
};

/// How one kind of character animates. It may be destroyed while animators use it.
class Controller : public detail::Owner<KnController, kn_controller_release> {
public:
    using Owner::Owner;
#include "generated/controller.inc"
};

/// A draft of a clip, of which each animator takes a copy.
class Clip : public detail::Owner<KnClip, kn_clip_destroy> {
public:
    using Owner::Owner;
#include "generated/clip.inc"
};

} // namespace kineo

#endif
