//! A program's skins in a host's own axes.

use std::sync::OnceLock;

use super::Program;
use crate::{asset::Skin, math::Axes};

/// A copy for each set of axes that has been asked for. It only grows, so reading takes no lock.
#[derive(Debug, Default)]
pub(crate) struct HostSkins(OnceLock<Box<(Axes, Vec<Skin>, HostSkins)>>);

impl Program {
    /// The skins, in a world's axes if it has its own.
    #[inline]
    pub fn skins_in(&self, axes: Option<&Axes>) -> &[Skin] {
        let Some(axes) = axes else { return &self.skins };
        let convert = || {
            let skins = self.skins.iter().map(|skin| skin.in_axes(axes));
            Box::new((*axes, skins.collect(), HostSkins::default()))
        };
        let mut copies = &self.host_skins;
        loop {
            let (known, skins, others) = &**copies.0.get_or_init(convert);
            if known == axes {
                return skins;
            }
            copies = others;
        }
    }
}
