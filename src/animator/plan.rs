//! The short list of clips, times and weights of which a pose is a pure function.

use arrayvec::ArrayVec;

use super::{LayerView, NO_STATE, voice::Voice};
use crate::{
    Flicks, Name,
    limits::CLIPS_PER_BLEND,
    pose::{LayerPlan, Source},
    program::{ClipId, Reference},
};

/// Room for the current state's blend and those of four states that are fading out.
pub(crate) type Sources<'a> = ArrayVec<Source<'a>, { 5 * CLIPS_PER_BLEND }>;

/// A clip's part in what a layer shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipWeight {
    /// The clip.
    pub clip: Name,
    /// Its weight within the layer, summed over the states that play it.
    pub weight: f32,
}

/// A clip that a layer shows.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub clip: ClipId,
    pub time: Flicks,
    pub weight: f32,
    /// The clip and the time that it adds its difference from, if it is additive.
    pub reference: Option<(ClipId, Flicks)>,
}

impl<'a> LayerView<'a> {
    /// Gives each clip that shows to `visit`, as it was `earlier` ago.
    #[inline]
    pub fn each_sample(&self, earlier: Flicks, mut visit: impl FnMut(Sample)) {
        let then = self.now - earlier;
        let mut voice = |voice: &Voice, weight: f32, additive: bool| {
            let reference = self.spec.additive.or(additive.then(Reference::default));
            voice.each_clip(earlier, self.repertoire, self.store, |clip, time, share| {
                let reference = reference.map(|it| (it.clip.unwrap_or(clip), it.time));
                if weight * share > 0.0 {
                    visit(Sample { clip, time, weight: weight * share, reference });
                }
            });
        };
        let scale = self.direct_scale(|ramp| ramp.at(then));
        for track in self.tracks() {
            let scale = if track.additive { 1.0 } else { scale };
            voice(&track.voice, track.weight.at(then) * scale, track.additive);
        }
        if self.layer.state != NO_STATE {
            voice(&self.layer.voice, self.state_weight(|ramp| ramp.at(then)), false);
        }
    }

    /// What scales the weights of clips played directly, so that they add up to no more than 1.
    #[inline]
    pub(super) fn direct_scale(&self, weight: impl Fn(&super::fade::Ramp) -> f32) -> f32 {
        if self.layer.state != NO_STATE || self.spec.additive.is_some() {
            return 1.0;
        }
        let blended = self.tracks().iter().filter(|track| !track.additive);
        1.0 / blended.map(|track| weight(&track.weight)).sum::<f32>().max(1.0)
    }

    /// The joint tracks that show, as they were `earlier` ago.
    pub fn sources(&self, earlier: Flicks) -> Sources<'a> {
        let mut sources = Sources::new();
        self.each_source(earlier, |source| sources.push(source));
        sources
    }

    /// Gives each of [`LayerView::sources`] to `visit`.
    #[inline]
    pub fn each_source(&self, earlier: Flicks, mut visit: impl FnMut(Source<'a>)) {
        let repertoire = self.repertoire;
        let joints = |clip| repertoire.clip(clip).clip.joints.as_deref();
        self.each_sample(earlier, |Sample { clip, time, weight, reference }| {
            if let Some(tracks) = joints(clip) {
                let reference =
                    reference.map(|(clip, time)| (joints(clip).unwrap_or(tracks), time));
                visit(Source { tracks, time, weight, reference });
            }
        });
    }

    /// The layer's part in the pose, given its [`LayerView::sources`].
    #[inline(always)]
    pub fn plan<'s>(&self, sources: &'s [Source<'a>], earlier: Flicks) -> LayerPlan<'s> {
        let (baked, then) = (&self.store.baked, self.now - earlier);
        LayerPlan {
            sources,
            weight: self.weight(),
            mask: self.spec.mask.as_ref(),
            frozen: self.frozen().map(|it| (&baked[it.pose], it.weight.at(then))),
            inertia: self.inertia().map(|it| (&baked[it.pose], it.progress.at(then))),
        }
    }

    #[inline]
    pub fn with_plan<R>(&self, earlier: Flicks, use_plan: impl FnOnce(&LayerPlan<'_>) -> R) -> R {
        let mut sources = Sources::new();
        self.each_source(earlier, |source| sources.push(source));
        use_plan(&self.plan(&sources, earlier))
    }

    /// The weights of the clips that show, summed by clip.
    pub fn clip_weights(&self) -> impl Iterator<Item = ClipWeight> + use<> {
        let mut weights = ArrayVec::<ClipWeight, { 5 * CLIPS_PER_BLEND }>::new();
        self.each_sample(0, |Sample { clip, weight, .. }| {
            let clip = self.repertoire.clip_name(clip);
            match weights.iter_mut().find(|known| known.clip == clip) {
                Some(known) => known.weight += weight,
                None if clip.is_none() => {}
                None => weights.push(ClipWeight { clip, weight }),
            }
        });
        weights.into_iter()
    }
}
