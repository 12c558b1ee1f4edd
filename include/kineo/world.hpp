// Worlds and their snapshots. Include <kineo.hpp>, not this.

#ifndef KINEO_WORLD_HPP
#define KINEO_WORLD_HPP

#include "animator.hpp"

namespace kineo {

/// Room for a world's state, for rollback.
class Snapshot : public detail::Owner<KnSnapshot, kn_snapshot_destroy> {
public:
    using Owner::Owner;
#include "generated/snapshot.inc"
};

/// Animators that are updated together. One thread at a time may ask for a list in the storage that
/// this keeps, and a loop over one may call anything else.
class World : public detail::Owner<KnWorld, kn_world_destroy> {
public:
    using Owner::Owner;

    /// Adds the animators of a save, as `kn_world_load` describes.
    List<KnLoadedAnimator> load(Span<const uint8_t> data, const WorldLoadOptions &options,
                                Output<KnLoadedAnimator> out) {
        return out.fill(kn_world_load, handle_, data.data(), data.size(), &options);
    }

#include "generated/world.inc"
};

} // namespace kineo

#endif
