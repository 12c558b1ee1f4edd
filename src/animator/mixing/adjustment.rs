//! What the host asks of an animator's pose: joint overrides, IK targets and the ground.

use crate::{
    Flicks, Name, Result,
    animator::{Live, Repertoire, View},
    asset::Layout,
    error::{ensure, error, unknown_name},
    limits,
    rig::{Footing, Ground, IkTarget, JointOverride},
    time,
};

/// One of the host's requests. It names its joint, chain or leg, so that it outlasts a reload; one
/// whose subject has gone does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Adjustment {
    pub subject: Name,
    pub kind: AdjustmentKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum AdjustmentKind {
    Joint(JointOverride),
    Ik(IkTarget),
    /// The last ground that was given, and what has been smoothed towards it.
    Foot(Ground, Footing),
}

impl AdjustmentKind {
    /// A request for new ground.
    pub fn ground(ground: Ground) -> Self {
        Self::Foot(ground, Footing::default())
    }
}

impl Adjustment {
    /// The same request with its numbers checked and tidied, if the repertoire has its subject.
    pub fn checked(self, repertoire: &Repertoire) -> Result<Self> {
        let (Self { mut subject, kind }, program) = (self, &repertoire.program);
        let kind = match kind {
            AdjustmentKind::Joint(change) => {
                let layout = repertoire.posed_layout()?;
                subject = layout.skeleton().joints()[layout.find_joint(subject)?].name;
                AdjustmentKind::Joint(change.checked()?)
            }
            AdjustmentKind::Ik(target) => {
                require("IK chain", subject, program.ik.iter().map(|chain| chain.name))?;
                AdjustmentKind::Ik(target.checked()?)
            }
            AdjustmentKind::Foot(ground, footing) => {
                let legs = program.feet.iter().flat_map(|feet| &feet.legs);
                require("leg", subject, legs.map(|leg| leg.name))?;
                AdjustmentKind::Foot(ground.checked()?, footing)
            }
        };
        Ok(Self { subject, kind })
    }

    /// Whether it has no effect, and will have none.
    fn is_idle(&self) -> bool {
        match self.kind {
            AdjustmentKind::Joint(change) => change.weight == 0.0,
            AdjustmentKind::Ik(target) => target.weight == 0.0,
            AdjustmentKind::Foot(ground, footing) => ground.weight == 0.0 && footing.weight == 0.0,
        }
    }

    /// Its place in an animator's list: overrides come parents first, and the order of the host's
    /// calls leaves no trace.
    pub fn rank(&self, layout: Option<&Layout>) -> (u8, Option<usize>, Name) {
        match self.kind {
            AdjustmentKind::Joint(_) => {
                (0, layout.and_then(|layout| layout.joint(self.subject)), self.subject)
            }
            AdjustmentKind::Ik(_) => (1, None, self.subject),
            AdjustmentKind::Foot(..) => (2, None, self.subject),
        }
    }

    fn replaces(&self, other: &Self) -> bool {
        self.rank(None) == other.rank(None)
    }
}

fn require(what: &str, name: Name, known: impl Iterator<Item = Name> + Clone) -> Result<()> {
    match known.clone().any(|other| other == name) {
        true => Ok(()),
        false => Err(unknown_name(what, name, known)),
    }
}

impl Repertoire {
    /// The skeleton, for a call that needs one.
    #[inline]
    pub fn posed_layout(&self) -> Result<&Layout> {
        self.layout().ok_or_else(|| {
            error!(InvalidState, "controller `{}` has no skeleton to pose", self.program.name)
        })
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn adjustments(&self) -> &'a [Adjustment] {
        &self.store.adjustments[self.animator.adjustments]
    }

    /// Checks that there is room for `more` overrides, besides those that it has.
    pub fn check_room_for_overrides(&self, more: usize) -> Result<()> {
        let is_override = |it: &&Adjustment| matches!(it.kind, AdjustmentKind::Joint(_));
        let (count, most) =
            (self.adjustments().iter().filter(is_override).count(), limits::OVERRIDES);
        ensure!(count + more <= most, LimitExceeded, "at most {most} joints can be overridden");
        Ok(())
    }

    /// Whether a request would add an override to the list.
    pub fn gains_override(&self, request: &Adjustment) -> bool {
        matches!(request.kind, AdjustmentKind::Joint(_))
            && !request.is_idle()
            && !self.adjustments().iter().any(|known| request.replaces(known))
    }
}

impl Live<'_> {
    /// Takes a request that has been checked, in place of any for the same subject.
    pub fn adjust(&mut self, mut request: Adjustment) {
        let (pool, run) = (&mut self.store.adjustments, &mut self.animator.adjustments);
        let known = pool[*run].iter().position(|known| request.replaces(known));
        if let (AdjustmentKind::Foot(ground, footing), Some(feet)) =
            (&mut request.kind, &self.repertoire.program.feet)
        {
            let so_far = match known.map(|index| pool[*run][index].kind) {
                Some(AdjustmentKind::Foot(_, so_far)) => so_far,
                _ => Footing::default(),
            };
            *footing = feet.smooth(so_far, ground, 0.0);
        }
        match (known, request.is_idle()) {
            (Some(index), false) => pool[*run][index] = request,
            (Some(index), true) => _ = pool.remove(run, index),
            (None, false) => {
                pool.push(run, request);
                pool[*run].sort_unstable_by_key(|it| it.rank(self.repertoire.layout()));
            }
            (None, true) => {}
        }
    }

    /// Moves each foot's smoothed ground on by some of the animator's time.
    pub fn smooth_feet(&mut self, elapsed: Flicks) {
        let Some(feet) = &self.repertoire.program.feet else { return };
        let (pool, run) = (&mut self.store.adjustments, &mut self.animator.adjustments);
        for index in (0..run.len()).rev() {
            if let AdjustmentKind::Foot(ground, footing) = &mut pool[*run][index].kind {
                *footing = feet.smooth(*footing, ground, time::to_seconds(elapsed) as f32);
                if pool[*run][index].is_idle() {
                    pool.remove(run, index);
                }
            }
        }
    }
}
