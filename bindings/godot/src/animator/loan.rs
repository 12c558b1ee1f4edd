//! Lending a plain character's model to its shared world, which then poses it without the node. Taking
//! hold of a node costs two system calls, and they would be a third of such a character's frame.

use std::{cell::RefCell, rc::Rc};

use kineo::{AnimatorRef, math::Transform};

use super::{KineoAnimator, ik::Ik, model::Model};
use crate::{
    character::{self, Single},
    engine,
    node::Writes,
};

/// While it is lent: the model, and the seconds in the last step.
#[derive(Clone, Default)]
pub struct Loan(Rc<RefCell<Option<(Model, f64)>>>);

impl Loan {
    pub fn is_made(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Shows a pose, unless the node has to do that. `delta` is that of an update, if there was one.
    pub fn show(
        &self,
        animator: &AnimatorRef,
        pose: &[Transform],
        amount: f32,
        delta: Option<f64>,
    ) -> Option<Writes> {
        let mut lent = self.0.borrow_mut();
        let (model, last_delta) = lent.as_mut().filter(|(model, _)| model.is_intact())?;
        animator.properties().next().is_none().then_some(())?;
        *last_delta = delta.unwrap_or(*last_delta);
        let mut writes = Writes::default();
        model.take_pose(pose);
        model
            .present(animator.pose(), amount, 1.0, &mut writes)
            .into_iter()
            .for_each(engine::warning);
        Some(writes)
    }
}

impl KineoAnimator {
    /// Lends the model, if the node has nothing to gather and nothing else to show.
    pub(super) fn lend_if_plain(&mut self) {
        let is_plain = self.stage.host.is_some()
            && self.influence() == 1.0
            && self.lod_distances.is_empty()
            && self.sprite.is_empty()
            && !self.is_windy
            && self.wind.is_zero_approx()
            && self.ik.as_ref().is_some_and(Ik::is_idle)
            && character::is_plain(&self.character)
            && self.query(|it| Ok(it.lod() == 0 && it.properties().next().is_none())) == Ok(true);
        if let Some(model) = self.model.take_if(|model| is_plain && !model.has_bodies()) {
            self.loan.0.replace(Some((model, self.stage.delta)));
        }
    }

    /// Takes the model back, so that the node has its turn in the next step.
    pub(super) fn recall(&mut self) {
        if let Some((model, delta)) = self.loan.0.take() {
            (self.model, self.stage.delta) = (Some(model), delta);
        }
    }
}
