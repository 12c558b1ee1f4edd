//! What takes the place of the compiler, in a build that has none.

use super::Controller;
use crate::{BakeOptions, Error, Result, bake::Whole, error::error, import::Files};

fn refusal(advice: &str) -> Error {
    let cause = "this library is the runtime alone, which lacks the `compile` feature";
    error!(Unsupported, "{advice}: {cause}")
}

pub(super) fn compile(path: &str, _: Vec<u8>, _: &dyn Files) -> Result<Whole> {
    Err(refusal("bake it first, with `kineo bake`").within(path))
}

impl Controller {
    /// Fails, as this build cannot bake.
    pub fn bake(_: &[Self], _: BakeOptions) -> Result<Vec<u8>> {
        Err(refusal("bake with the full library"))
    }

    /// Fails, as this build cannot pack.
    pub fn share_atlas(_: &[Self], _page_size: u32) -> Result<()> {
        Err(refusal("bake the atlas, with `kineo bake --atlas`"))
    }
}
