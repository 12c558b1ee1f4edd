// What belongs to no world: controllers, their art, and drafts of clips. Include <kineo.hpp>.

#ifndef KINEO_ASSETS_HPP
#define KINEO_ASSETS_HPP

#include "basics.hpp"

namespace kineo {

/// Pages of pixels. It owns nothing, and lasts for as long as anything uses it.
struct Sheet : KnSheet {
    Sheet(KnSheet sheet = {}) : KnSheet(sheet) {}

    bool exists() const { return kn_sheet_exists(*this); }
    List<KnPage> pages(Output<KnPage> out) const { return out.fill(kn_sheet_pages, *this); }
    List<uint8_t> pixels(uint32_t page, KnAlpha alpha, Output<uint8_t> out) const {
        return out.fill(kn_sheet_pixels, *this, page, alpha);
    }
    Result<std::string> path(uint32_t page) const {
        return detail::text(kn_sheet_path, *this, page);
    }
};

/// An Aseprite file, a JSON sheet or a PNG, as the artist saved it.
class SpriteFile : public detail::Owner<KnSpriteFile, kn_sprite_file_release> {
public:
    using Owner::Owner;
    static Result<SpriteFile> load(const char *path, const LoadOptions &options = {}) {
        return detail::get<KnSpriteFile, SpriteFile>(kn_sprite_file_load, path, &options);
    }

    Result<KnSpriteFileInfo> info() const {
        return detail::get<KnSpriteFileInfo>(kn_sprite_file_info, handle_);
    }
    Result<std::string> warning(uint32_t index) const {
        return detail::text(kn_sprite_file_warning, handle_, index);
    }
    List<KnFrame> frames(Output<KnFrame> out) const {
        return out.fill(kn_sprite_file_frames, handle_);
    }
    Result<KnRegion> region(const char *name) const {
        return detail::get<KnRegion>(kn_sprite_file_region, handle_, name);
    }
    List<KnTag> tags(Output<KnTag> out) const { return out.fill(kn_sprite_file_tags, handle_); }
    List<KnSlice> slices(uint32_t frame, Output<KnSlice> out) const {
        return out.fill(kn_sprite_file_slices, handle_, frame);
    }
    List<KnUserProperty> properties(KnUserDataOwner owner, uint32_t index,
                                    Output<KnUserProperty> out) const {
        return out.fill(kn_sprite_file_properties, handle_, owner, index);
    }
};

/// A skeleton and the meshes that it moves.
class Model : public detail::Owner<KnModel, kn_model_release> {
public:
    using Owner::Owner;
    static Result<Model> load(const char *path, const LoadOptions &options = {}) {
        return detail::get<KnModel, Model>(kn_model_load, path, &options);
    }

    Result<KnModelInfo> info() const { return detail::get<KnModelInfo>(kn_model_info, handle_); }
    Result<std::string> warning(uint32_t index) const {
        return detail::text(kn_model_warning, handle_, index);
    }
    List<KnJoint> joints(Output<KnJoint> out) const { return out.fill(kn_model_joints, handle_); }
    List<KnMorphTarget> morph_targets(Output<KnMorphTarget> out) const {
        return out.fill(kn_model_morph_targets, handle_);
    }
    List<KnSkinJoint> skin(uint32_t index, Output<KnSkinJoint> out) const {
        return out.fill(kn_model_skin, handle_, index);
    }
    List<KnMesh> meshes(Output<KnMesh> out) const { return out.fill(kn_model_meshes, handle_); }
    List<KnVertex> vertices(uint32_t mesh, Output<KnVertex> out) const {
        return out.fill(kn_model_vertices, handle_, mesh);
    }
    List<uint32_t> indices(uint32_t mesh, Output<uint32_t> out) const {
        return out.fill(kn_model_indices, handle_, mesh);
    }
    List<KnMorphOffset> morph_offsets(uint32_t mesh, uint32_t target,
                                      Output<KnMorphOffset> out) const {
        return out.fill(kn_model_morph_offsets, handle_, mesh, target);
    }
    List<KnImage> images(Output<KnImage> out) const { return out.fill(kn_model_images, handle_); }
    List<uint8_t> image_pixels(uint32_t image, Output<uint8_t> out) const {
        return out.fill(kn_model_image_pixels, handle_, image);
    }
    List<uint8_t> image_file(uint32_t image, Output<uint8_t> out) const {
        return out.fill(kn_model_image_file, handle_, image);
    }
};

/// How one kind of character animates. It may be destroyed while animators use it.
class Controller : public detail::Owner<KnController, kn_controller_release> {
public:
    using Owner::Owner;
    static Result<Controller> load(const char *path) {
        return detail::get<KnController, Controller>(kn_controller_load, path);
    }
    static Result<Controller> load(const char *path, const LoadOptions &options) {
        return detail::get<KnController, Controller>(kn_controller_load_with, path, &options);
    }
    Status reload(const LoadOptions &options = {}) const {
        return kn_controller_reload(handle_, &options);
    }
    Result<bool> reload_if_changed(const LoadOptions &options = {}) const {
        return detail::get<bool>(kn_controller_reload_if_changed, handle_, &options);
    }
    Result<uint64_t> hash() const { return detail::get<uint64_t>(kn_controller_hash, handle_); }
    Result<uint32_t> warning_count() const {
        return detail::get<uint32_t>(kn_controller_warning_count, handle_);
    }
    Result<std::string> warning(uint32_t index) const {
        return detail::text(kn_controller_warning, handle_, index);
    }

    // What it holds
    Result<Name> name() const { return detail::get<KnName, Name>(kn_controller_name, handle_); }
    List<KnParameterInfo> parameters(Output<KnParameterInfo> out) const {
        return out.fill(kn_controller_parameters, handle_);
    }
    List<KnLayerInfo> layers(Output<KnLayerInfo> out) const {
        return out.fill(kn_controller_layers, handle_);
    }
    List<KnStateInfo> states(Output<KnStateInfo> out, Name layer = {}) const {
        return out.fill(kn_controller_states, handle_, layer);
    }
    List<KnClipInfo> clips(Output<KnClipInfo> out) const {
        return out.fill(kn_controller_clips, handle_);
    }
    List<KnPropertyInfo> properties(Output<KnPropertyInfo> out) const {
        return out.fill(kn_controller_properties, handle_);
    }

    // Sprites
    List<KnSheet> sheets(Output<KnSheet> out) const {
        return out.fill(kn_controller_sheets, handle_);
    }
    Result<KnRegion> region(const char *region_name) const {
        return detail::get<KnRegion>(kn_controller_region, handle_, region_name);
    }
    List<KnName> equipment(Output<KnName> out) const {
        return out.fill(kn_controller_equipment, handle_);
    }
    List<KnFacingClip> facings(Output<KnFacingClip> out) const {
        return out.fill(kn_controller_facings, handle_);
    }
    Result<uint32_t> sprite_file_count() const {
        return detail::get<uint32_t>(kn_controller_sprite_file_count, handle_);
    }
    Result<SpriteFile> sprite_file(uint32_t index) const {
        return detail::get<KnSpriteFile, SpriteFile>(kn_controller_sprite_file, handle_, index);
    }

    // Skeletons
    Result<Model> model() const {
        return detail::get<KnModel, Model>(kn_controller_model, handle_);
    }
    List<KnName> ik_chains(Output<KnName> out) const {
        return out.fill(kn_controller_ik_chains, handle_);
    }
    List<uint32_t> joint_map(Span<const KnName> names, Output<uint32_t> out) const {
        return out.fill(kn_controller_joint_map, handle_, names.data(), names.size());
    }
};

/// A draft of a clip, of which each animator takes a copy.
class Clip : public detail::Owner<KnClip, kn_clip_destroy> {
public:
    using Owner::Owner;
    static Result<Clip> create(const char *name, double duration) {
        return detail::get<KnClip, Clip>(kn_clip_create, name, duration);
    }
    static Result<Clip> create_grid(const char *name, const KnGrid &grid, double fps) {
        return detail::get<KnClip, Clip>(kn_clip_create_grid, name, &grid, fps);
    }

    Result<KnClipInfo> info() const { return detail::get<KnClipInfo>(kn_clip_info, handle_); }
    Status set_name(const char *name) { return kn_clip_set_name(handle_, name); }
    Status set_direction(KnDirection direction, uint32_t repeat = 0) {
        return kn_clip_set_direction(handle_, direction, repeat);
    }
    Status set_grid(const KnGrid &grid) { return kn_clip_set_grid(handle_, &grid); }
    Status set_fps(double fps) { return kn_clip_set_fps(handle_, fps); }
    Status add_event(const char *name, double time, const KnValue &carried = {}) {
        return kn_clip_add_event(handle_, name, &carried, time);
    }
    Status add_frame_event(const char *name, uint32_t frame, const KnValue &carried = {}) {
        return kn_clip_add_frame_event(handle_, name, &carried, frame);
    }
    Status add_window(const char *name, double from, double to) {
        return kn_clip_add_window(handle_, name, from, to);
    }
    Status add_frame_window(const char *name, uint32_t first, uint32_t last) {
        return kn_clip_add_frame_window(handle_, name, first, last);
    }
    Status set_property_track(const char *path, KnInterpolation interpolation,
                              Span<const KnKey> keys) {
        return kn_clip_set_property_track(handle_, path, interpolation, keys.data(), keys.size());
    }
    Status set_joint_track(const char *joint, KnJointPart part, KnInterpolation interpolation,
                           Span<const KnKey> keys) {
        return kn_clip_set_joint_track(handle_, joint, part, interpolation, keys.data(),
                                       keys.size());
    }
};

} // namespace kineo

#endif
