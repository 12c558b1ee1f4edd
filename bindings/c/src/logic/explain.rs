//! Why didn't it transition?

use std::ffi::c_char;

use crate::{
    basics::status::KnStatus,
    logic::animators::KnAnimator,
    support::{Buffer, choice, guard},
};
use kineo::internals::error;

/// The form of an explanation.
pub type KnExplainFormat = u32;
/// Lines for people.
pub const KN_EXPLAIN_TEXT: KnExplainFormat = 0;
/// An object of `layers`, each with `layer`, `state`, `weights` and `transitions` (`to`, `reasons`),
/// and of `recent` transitions (`tick`, `time`, `layer`, `from`, `to`, `cause`).
pub const KN_EXPLAIN_JSON: KnExplainFormat = 1;

/// Sets whether an animator keeps its recent transitions. Until then, explaining costs nothing.
#[unsafe(no_mangle)]
pub extern "C" fn kn_animator_set_explaining(animator: KnAnimator, explaining: bool) -> KnStatus {
    guard(|| animator.change(|animator| animator.set_explaining(explaining)))
}

/// Says, for each transition out of each layer's state, why it does not fire: the lock, the gate
/// and when it opens, or the part of the condition that is false, with the values. It also gives
/// the clips' weights, and the recent transitions if they are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kn_animator_explain(
    animator: KnAnimator,
    format: KnExplainFormat,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> KnStatus {
    guard(|| {
        let out = unsafe { Buffer::new(text, capacity, count, "text") }?;
        let as_json = choice(format, &[false, true], "format")?;
        let explanation = animator.read(|animator| Ok(animator.explain()))?;
        if as_json {
            out.text(&serde_json::to_string(&explanation).map_err(|it| error!(Internal, "{it}"))?)
        } else {
            out.text(&explanation.to_string())
        }
    })
}
