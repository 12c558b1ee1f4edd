// The valid values from which the misuse test makes its calls.

#pragma once

#include "abi.hpp"

#include <kineo.hpp>

namespace misuse {

class Fixture {
public:
    Fixture();

    /// Values of a type that some call may accept, the likeliest first.
    std::vector<Bytes> valid(const Variable &variable) const;
    /// A handle of that type which has been destroyed or released.
    Bytes stale(const std::string &type) const { return stale_handles.at(type); }
    uint64_t checksum() const { return *world.checksum(); }

    /// Frees whatever a successful call has handed out.
    void discard(const Function &function, const std::vector<Bytes> &outputs) const;
    /// Undoes a successful call of that function.
    void renew(const std::string &function);

    kineo::World empty_world;
    /// An animator of another world.
    KnAnimator stranger;

private:
    void load_assets();
    void build_world();
    std::vector<Bytes> valid_record(const std::string &type) const;

    kineo::World world, other_world;
    std::vector<kineo::Controller> controllers;
    std::vector<KnController> controller_handles;
    std::vector<KnAnimator> animators;
    kineo::Model model;
    kineo::SpriteFile sprite_files[2];
    kineo::Clip clip, skeletal_clip;
    kineo::Snapshot snapshot;
    Bytes save, packet, difference;
    std::map<std::string, Bytes> stale_handles;
};

/// Whether kineo.h gives a null pointer a meaning there.
bool may_be_null(const Function &function, const Variable &parameter);

} // namespace misuse
