// One character. Include <kineo.hpp>, not this.

#ifndef KINEO_ANIMATOR_HPP
#define KINEO_ANIMATOR_HPP

#include "assets.hpp"

namespace kineo {

/// A clip that was played directly on a layer of an animator.
class Playback {
public:
    Playback(KnAnimator animator, Name clip, Name layer)
        : animator_(animator), layer_(layer), clip_(clip) {}

    Result<KnPlaybackInfo> info() const {
        return detail::get<KnPlaybackInfo>(kn_playback_info, animator_, layer_, clip_);
    }
    Status set_paused(bool paused) const {
        return kn_playback_set_paused(animator_, layer_, clip_, paused);
    }
    Status stop() const { return kn_playback_stop(animator_, layer_, clip_); }
    Status restart() const { return kn_playback_restart(animator_, layer_, clip_); }
    Status remove(double fade = 0) const {
        return kn_playback_remove(animator_, layer_, clip_, fade);
    }
    Status set_weight(float weight, double fade = 0) const {
        return kn_playback_set_weight(animator_, layer_, clip_, weight, fade);
    }
    Status set_speed(float speed) const {
        return kn_playback_set_speed(animator_, layer_, clip_, speed);
    }
    Status set_fps(float fps) const { return kn_playback_set_fps(animator_, layer_, clip_, fps); }
    Status set_mode(KnPlayMode mode) const {
        return kn_playback_set_mode(animator_, layer_, clip_, mode);
    }
    Status seek(KnSeekUnit unit, double position) const {
        return kn_playback_seek(animator_, layer_, clip_, unit, position);
    }

private:
    KnAnimator animator_;
    KnName layer_, clip_;
};

/// A handle to a character, which its world owns. It copies, so it can sit in a component and be
/// rolled back with it. UniqueAnimator is the kind that destroys the character.
struct Animator : KnAnimator {
    Animator(KnAnimator animator = {}) : KnAnimator(animator) {}
    friend bool operator==(Animator a, Animator b) {
        return a.id == b.id && a.world.id == b.world.id;
    }
    friend bool operator!=(Animator a, Animator b) { return !(a == b); }

    bool exists() const { return kn_animator_exists(*this); }
    Status destroy() const { return kn_animator_destroy(*this); }
    Result<KnAnimatorInfo> info() const {
        return detail::get<KnAnimatorInfo>(kn_animator_info, *this);
    }
    Status set_user_data(uint64_t user_data) const {
        return kn_animator_set_user_data(*this, user_data);
    }
    Status set_paused(bool paused) const { return kn_animator_set_paused(*this, paused); }
    Status set_time_scale(float scale) const { return kn_animator_set_time_scale(*this, scale); }
    Status set_frame_events(bool report) const {
        return kn_animator_set_frame_events(*this, report);
    }
    List<uint8_t> save(Output<uint8_t> out) const { return out.fill(kn_animator_save, *this); }

    // Parameters
    Status set_float(Name name, float number) const {
        return kn_animator_set_float(*this, name, number);
    }
    Status set_vec2(Name name, KnVec2 pair) const {
        return kn_animator_set_vec2(*this, name, pair);
    }
    Status set_bool(Name name, bool on) const { return kn_animator_set_bool(*this, name, on); }
    Status set_string(Name name, Name string) const {
        return kn_animator_set_string(*this, name, string);
    }
    Status set_parameter(Name name, const KnValue &any) const {
        return kn_animator_set_parameter(*this, name, &any);
    }
    Status set_trigger(Name name) const { return kn_animator_set_trigger(*this, name); }
    Status reset_trigger(Name name) const { return kn_animator_reset_trigger(*this, name); }
    Result<KnValue> parameter(Name name) const {
        return detail::get<KnValue>(kn_animator_parameter, *this, name);
    }

    // States and layers
    Result<KnLayerStatus> status(Name layer = {}) const {
        return detail::get<KnLayerStatus>(kn_animator_status, *this, layer);
    }
    Result<bool> is_in_state(Name state, Name layer = {}) const {
        return detail::get<bool>(kn_animator_is_in_state, *this, layer, state);
    }
    Result<bool> is_window_open(Name window) const {
        return detail::get<bool>(kn_animator_is_window_open, *this, window);
    }
    List<KnClipWeight> clip_weights(Output<KnClipWeight> out, Name layer = {}) const {
        return out.fill(kn_animator_clip_weights, *this, layer);
    }
    Status force_state(Name state, double fade = 0, Name layer = {}) const {
        return kn_animator_force_state(*this, layer, state, fade);
    }
    Status travel(Name state, Name layer = {}) const {
        return kn_animator_travel(*this, layer, state);
    }
    Status seek(KnSeekUnit unit, double position, Name layer = {}) const {
        return kn_animator_seek(*this, layer, unit, position);
    }
    Status set_layer_enabled(Name layer, bool enabled) const {
        return kn_animator_set_layer_enabled(*this, layer, enabled);
    }
    Status set_layer_weight(Name layer, float weight) const {
        return kn_animator_set_layer_weight(*this, layer, weight);
    }
    Status set_explaining(bool explaining) const {
        return kn_animator_set_explaining(*this, explaining);
    }
    Result<std::string> explain(KnExplainFormat format = KN_EXPLAIN_TEXT) const {
        return detail::text(kn_animator_explain, *this, format);
    }

    // Direct playback
    Status play(Name clip, const PlayOptions &options = {}, Name layer = {}) const {
        return kn_animator_play(*this, layer, clip, &options);
    }
    Status crossfade(Name clip, double fade, Name layer = {}) const {
        return kn_animator_crossfade(*this, layer, clip, fade);
    }
    Result<bool> is_playing(Name clip, Name layer = {}) const {
        return detail::get<bool>(kn_animator_is_playing, *this, layer, clip);
    }
    List<KnPlaybackInfo> playbacks(Output<KnPlaybackInfo> out, Name layer = {}) const {
        return out.fill(kn_animator_playbacks, *this, layer);
    }
    Playback playback(Name clip, Name layer = {}) const { return {*this, clip, layer}; }

    // Clips
    List<KnClipInfo> clips(Output<KnClipInfo> out) const {
        return out.fill(kn_animator_clips, *this);
    }
    Result<KnClipInfo> clip_info(Name clip) const {
        return detail::get<KnClipInfo>(kn_animator_clip_info, *this, clip);
    }
    Result<Clip> copy_clip(Name clip) const {
        return detail::get<KnClip, Clip>(kn_animator_copy_clip, *this, clip);
    }
    Status add_clip(KnClip clip) const { return kn_animator_add_clip(*this, clip); }
    Status remove_clip(Name clip) const { return kn_animator_remove_clip(*this, clip); }
    Status swap_clips(KnController set, const char *prefix = nullptr) const {
        return kn_animator_swap_clips(*this, set, prefix);
    }

    // Properties
    Result<KnValue> property(Name path) const {
        return detail::get<KnValue>(kn_animator_property, *this, path);
    }
    List<KnProperty> properties(Output<KnProperty> out, float between = 1) const {
        return out.fill(kn_animators_properties, this, size_t{1}, between);
    }
    List<KnProperty> changed_properties(Output<KnProperty> out) const {
        return out.fill(kn_animator_changed_properties, *this);
    }

    // Sprites
    List<KnSprite> sprites(Output<KnSprite> out) const {
        return out.fill(kn_animator_sprites, *this);
    }
    List<KnHitbox> hitboxes(Output<KnHitbox> out) const {
        return out.fill(kn_animator_hitboxes, *this);
    }
    Result<KnHitbox> hitbox(Name name) const {
        return detail::get<KnHitbox>(kn_animator_hitbox, *this, name);
    }
    Result<KnLook> look() const { return detail::get<KnLook>(kn_animator_look, *this); }
    Status set_facing(KnFacing facing) const { return kn_animator_set_facing(*this, facing); }
    Status face(KnVec2 toward) const { return kn_animator_face(*this, toward); }
    Status set_flips(KnSpriteFlags flips) const { return kn_animator_set_flips(*this, flips); }
    Status set_tint(KnColor tint) const { return kn_animator_set_tint(*this, tint); }
    Status set_depth(float depth) const { return kn_animator_set_depth(*this, depth); }
    List<KnName> sprite_layers(Output<KnName> out) const {
        return out.fill(kn_animator_sprite_layers, *this);
    }
    Result<KnLayerStyle> layer_style(Name layer = {}) const {
        return detail::get<KnLayerStyle>(kn_animator_layer_style, *this, layer);
    }
    Status set_layer_style(Name layer, const KnLayerStyle &style) const {
        return kn_animator_set_layer_style(*this, layer, &style);
    }
    Status equip(Name slot, Name equipment) const {
        return kn_animator_equip(*this, slot, equipment);
    }
    Status unequip(Name slot) const { return kn_animator_unequip(*this, slot); }
    Result<Name> equipped(Name slot) const {
        return detail::get<KnName, Name>(kn_animator_equipped, *this, slot);
    }
    Status add_equipment(const char *name, KnController art, const char *prefix = nullptr) const {
        return kn_animator_add_equipment(*this, name, art, prefix);
    }
    Status flash(const FlashOptions &options = {}) const {
        return kn_animator_flash(*this, &options);
    }
    Status squash(KnVec2 scale, double duration) const {
        return kn_animator_squash(*this, scale, duration);
    }
    Status hit_stop(double duration) const { return kn_animator_hit_stop(*this, duration); }

    // Skeletons. Batch has the other forms of a pose.
    List<KnMat4> pose(KnSpace space, Output<KnMat4> out) const {
        return out.fill(kn_poses, this, size_t{1}, space);
    }
    Result<KnMat4> socket(Name joint) const {
        return detail::get<KnMat4>(kn_animator_socket, *this, joint);
    }
    Result<KnRootMotion> root_motion() const {
        return detail::get<KnRootMotion>(kn_animator_root_motion, *this);
    }
    Result<uint8_t> lod() const { return detail::get<uint8_t>(kn_animator_lod, *this); }
    Status set_lod(uint8_t level) const { return kn_animator_set_lod(*this, level); }
    Status set_ik_target(Name chain, const KnIkTarget &target) const {
        return kn_animator_set_ik_target(*this, chain, &target);
    }
    List<KnFoot> feet(Output<KnFoot> out) const { return out.fill(kn_animator_feet, *this); }
    Status set_ground(Name leg, const KnGround &ground) const {
        return kn_animator_set_ground(*this, leg, &ground);
    }
    Status set_joint_override(Name joint, const KnJointOverride &change) const {
        return kn_animator_set_joint_override(*this, joint, &change);
    }
};

/// An animator that is destroyed with this object. It may outlive its world.
class UniqueAnimator : public Animator {
public:
    UniqueAnimator() = default;
    explicit UniqueAnimator(Animator owned) : Animator(owned) {}
    UniqueAnimator(UniqueAnimator &&other) noexcept : Animator(other.detach()) {}
    UniqueAnimator &operator=(UniqueAnimator other) noexcept {
        std::swap<Animator>(*this, other);
        return *this;
    }
    ~UniqueAnimator() {
        if (id != 0) destroy();
    }

    /// Leaves the animator to its world.
    Animator detach() { return std::exchange<Animator>(*this, Animator()); }
};

} // namespace kineo

#endif
