//! Characters that are posed in every nth update, and move in straight lines between those poses.
//!
//! What is kept of them belongs to the view, as their level of detail does.

use parking_lot::Mutex;
use xxhash_rust::xxh3::xxh3_64;

use super::{AnimatorRef, Output, Poses, Space};
use crate::{
    Name, Result,
    asset::Layout,
    math::{Mat4, Sink},
    memory::room,
    pose::{Pose, Scratch, Skip, Trail},
    shared::Digest,
};

/// What the host has lately asked of one animator.
#[derive(Debug, Default)]
pub(super) struct Kept(Mutex<Vec<Request>>);

/// The last two answers to one question.
#[derive(Debug, Default)]
struct Request {
    question: Question,
    /// The period of the newer, unless both are out of date.
    period: Option<u64>,
    matrices: Trail,
    poses: Option<Box<[Pose; 2]>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Question {
    subject: Subject,
    /// A hash of the host's order of joints.
    order: Option<u64>,
    layout: Digest,
    every: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Subject {
    /// Local transforms and morph weights.
    #[default]
    Pose,
    Matrices(Space),
    Socket(Name),
}

impl Kept {
    /// Keeps the memory, for the next time that the animator is far away.
    pub fn forget(&mut self) {
        self.0.get_mut().iter_mut().for_each(|request| request.period = None);
    }

    pub fn bytes(&self) -> usize {
        let poses =
            |it: &Request| it.poses.iter().flat_map(|it| it.iter()).map(Pose::bytes).sum::<usize>();
        let requests = self.0.lock();
        room(&requests) + requests.iter().map(|it| it.matrices.bytes() + poses(it)).sum::<usize>()
    }
}

/// The request for a question, which takes the place of one that is no longer asked.
fn find(requests: &mut Vec<Request>, question: Question, period: u64) -> &mut Request {
    let is_stale = |it: &Request| it.period.is_none_or(|it| !(it..=it + 1).contains(&period));
    let known = requests.iter().position(|it| it.question == question);
    let index = known.or_else(|| requests.iter().position(is_stale)).unwrap_or_else(|| {
        requests.reserve_exact(1);
        requests.push(Request::default());
        requests.len() - 1
    });
    let request = &mut requests[index];
    if is_stale(request) {
        (request.question, request.period) = (question, None);
    }
    request
}

impl Poses<'_> {
    /// As [`Poses::write_one`], for an animator that is posed once in `every` updates.
    #[inline(never)]
    pub(super) fn write_far(
        &self,
        (animator, layout, every): (&AnimatorRef, &Layout, u8),
        output: Output,
        scratch: &mut Scratch,
        out: Sink,
    ) -> Result<()> {
        // Neighbours take turns, so that every frame has the same share of the work.
        let time = self.world.tick().wrapping_add(animator.id.slot() as u64);
        let (period, phase) = (time / u64::from(every), (time % u64::from(every)) as u8);
        let amount = (f32::from(phase) + self.between) / f32::from(every);
        let (subject, sampled) = match output {
            Output::Socket(name) => (Subject::Socket(name), output),
            Output::Matrices(space) | Output::Matrices3x4(space) if space != Space::Local => {
                (Subject::Matrices(space), Output::Matrices(space))
            }
            _ => (Subject::Pose, output),
        };
        let order = self.joints.filter(|_| matches!(subject, Subject::Matrices(_)));
        let order = order.map(|joints| xxh3_64(bytemuck::cast_slice(joints)));
        let mut requests = self.world.kept[animator.id.slot()].0.lock();
        let request =
            find(&mut requests, Question { subject, order, layout: layout.digest, every }, period);
        let (now, last) = (self.between(1.0), request.period.replace(period));

        if subject == Subject::Pose {
            let [older, newer] = &mut **request.poses.get_or_insert_default();
            if last != Some(period) {
                now.evaluate(animator, layout, None, scratch)?;
                older.copy_from(if last.is_some() { newer } else { &scratch.pose });
                newer.copy_from(&scratch.pose);
            }
            scratch.pose.copy_from(older);
            scratch.pose.blend_towards(newer, amount, Skip::default());
            return self.write_pose(animator, layout, (output, (None, None)), scratch, out);
        }
        // A reload may give the same skeleton another skin.
        let count = self.records(&animator.view, layout, output)?;
        let last = last.filter(|_| request.matrices.len() == count);
        if last != Some(period) {
            let mut matrices = std::mem::take(&mut scratch.far);
            matrices.resize(count, Mat4::IDENTITY);
            now.write_one(animator, layout, sampled, scratch, Sink::new(&mut matrices))?;
            (0..if last.is_some() { 1 } else { 2 }).for_each(|_| request.matrices.push(&matrices));
            scratch.far = matrices;
        }
        request.matrices.write(amount, matches!(output, Output::Matrices3x4(_)), out);
        Ok(())
    }
}
