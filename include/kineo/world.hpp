// Worlds and their snapshots. Include <kineo.hpp>, not this.

#ifndef KINEO_WORLD_HPP
#define KINEO_WORLD_HPP

#include "animator.hpp"

namespace kineo {

/// Room for a world's state, for rollback.
class Snapshot : public detail::Owner<KnSnapshot, kn_snapshot_destroy> {
public:
    using Owner::Owner;
    static Result<Snapshot> create() {
        return detail::get<KnSnapshot, Snapshot>(kn_snapshot_create);
    }

    Result<uint64_t> tick() const { return detail::get<uint64_t>(kn_snapshot_tick, handle_); }
};

/// Animators that are updated together.
class World : public detail::Owner<KnWorld, kn_world_destroy> {
public:
    using Owner::Owner;
    static Result<World> create(const WorldOptions &options = {}) {
        return detail::get<KnWorld, World>(kn_world_create, &options);
    }

    Result<Animator> create_animator(KnController controller, const AnimatorOptions &options = {}) {
        return detail::get<KnAnimator, Animator>(kn_animator_create, handle_, controller, &options);
    }
    Status update(double dt) { return kn_world_update(handle_, dt); }
    Status set_time_scale(float scale) { return kn_world_set_time_scale(handle_, scale); }
    Status set_paused(bool paused) { return kn_world_set_paused(handle_, paused); }
    Result<KnWorldInfo> info() const { return detail::get<KnWorldInfo>(kn_world_info, handle_); }
    List<KnAnimator> animators(Output<KnAnimator> out) const {
        return out.fill(kn_world_animators, handle_);
    }

    // These lists are in storage that this object keeps, so each lasts until it is next asked for,
    // and one thread at a time may ask. A loop over one may call anything else.
    List<KnEvent> events() { return pull(events_, kn_world_events); }
    List<KnSprite> sprites() { return pull(sprites_, kn_world_sprites); }
    List<KnSprite> changed_sprites() { return pull(changed_sprites_, kn_world_changed_sprites); }
    List<KnHitbox> hitboxes() { return pull(hitboxes_, kn_world_hitboxes); }
    List<KnProperty> properties() { return pull(properties_, kn_world_properties); }
    List<KnProperty> changed_properties() {
        return pull(changed_properties_, kn_world_changed_properties);
    }

    // The same lists in the caller's storage, for any thread.
    List<KnEvent> events(Output<KnEvent> out) const { return out.fill(kn_world_events, handle_); }
    List<KnSprite> sprites(Output<KnSprite> out) const {
        return out.fill(kn_world_sprites, handle_);
    }
    List<KnSprite> changed_sprites(Output<KnSprite> out) const {
        return out.fill(kn_world_changed_sprites, handle_);
    }
    List<KnHitbox> hitboxes(Output<KnHitbox> out) const {
        return out.fill(kn_world_hitboxes, handle_);
    }
    List<KnProperty> properties(Output<KnProperty> out) const {
        return out.fill(kn_world_properties, handle_);
    }
    List<KnProperty> changed_properties(Output<KnProperty> out) const {
        return out.fill(kn_world_changed_properties, handle_);
    }

    // Camera shake
    Status set_shake_options(const ShakeOptions &options) {
        return kn_world_set_shake_options(handle_, &options);
    }
    Status add_trauma(float amount) { return kn_world_add_trauma(handle_, amount); }
    Result<KnShake> shake() const { return detail::get<KnShake>(kn_world_shake, handle_); }

    // Rollback and saving
    Status take_snapshot(KnSnapshot snapshot) const {
        return kn_world_take_snapshot(handle_, snapshot);
    }
    Status restore_snapshot(KnSnapshot snapshot) {
        return kn_world_restore_snapshot(handle_, snapshot);
    }
    Result<uint64_t> checksum() const { return detail::get<uint64_t>(kn_world_checksum, handle_); }
    List<uint8_t> save(Output<uint8_t> out) const { return out.fill(kn_world_save, handle_); }
    List<KnLoadedAnimator> load(Span<const uint8_t> data, const WorldLoadOptions &options,
                                Output<KnLoadedAnimator> out) {
        return out.fill(kn_world_load, handle_, data.data(), data.size(), &options);
    }
    List<KnReset> resets(Output<KnReset> out) const { return out.fill(kn_world_resets, handle_); }

private:
    template <class T, class Function> List<T> pull(std::vector<T> &storage, Function function) {
        return Output<T>::fill_growing(storage, function, handle_);
    }

    std::vector<KnEvent> events_;
    std::vector<KnSprite> sprites_, changed_sprites_;
    std::vector<KnHitbox> hitboxes_;
    std::vector<KnProperty> properties_, changed_properties_;
};

} // namespace kineo

#endif
