// Many characters in one call. Include <kineo.hpp>, not this.

#ifndef KINEO_BATCH_HPP
#define KINEO_BATCH_HPP

#include "animator.hpp"

namespace kineo {

/// A view of an array of animators of one world. A call locks the world once, and changes all of
/// them or none. Each array of values must have an item for each animator.
class Batch {
public:
    Batch(const KnAnimator *first, size_t count) : animators_(first), animator_count_(count) {}
    explicit Batch(Span<const KnAnimator> animators) : Batch(animators.data(), animators.size()) {}
    explicit Batch(Span<const Animator> animators) : Batch(animators.data(), animators.size()) {
        static_assert(sizeof(Animator) == sizeof(KnAnimator), "C walks the array");
    }

#include "generated/batch.inc"

private:
    /// An array of the wrong length goes to C as null, which fails the call and names the array.
    template <class T> const T *each(Span<const T> items) const {
        return items.size() == animator_count_ ? items.data() : nullptr;
    }

    const KnAnimator *animators_;
    size_t animator_count_;
};

} // namespace kineo

#endif
