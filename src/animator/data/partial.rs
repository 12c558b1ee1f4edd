//! The sums in which a property's values blend.

use crate::{
    asset::{Value, ValueKind},
    math::Quat,
};

type Numbers = [f32; 4];

/// A property as the last update left it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shown {
    /// [`Value::None`] where it is not reported.
    pub value: Value,
    pub changed: bool,
}

/// A weighted sum of values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    pub numbers: Numbers,
    pub weight: f32,
}

impl Sum {
    /// Adds `share` of another sum.
    pub fn add(&mut self, other: Self, share: f32, kind: ValueKind) {
        let far_side =
            kind == ValueKind::Quat && Quat::from(self.numbers).dot(other.numbers.into()) < 0.0;
        let signed = if far_side { -share } else { share };
        self.numbers = std::array::from_fn(|i| self.numbers[i] + other.numbers[i] * signed);
        self.weight += other.weight * share;
    }

    pub fn of(numbers: Numbers) -> Self {
        Self { numbers, weight: 1.0 }
    }
}

/// One layer's part in a property.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Partial {
    pub blended: Sum,
    pub added: Sum,
}

impl Partial {
    pub fn add(&mut self, other: Self, share: f32, kind: ValueKind) {
        self.blended.add(other.blended, share, kind);
        self.added.add(other.added, share, kind);
    }

    /// The value after a layer of that weight, over the value `below` it.
    pub fn over(self, mut below: Option<Numbers>, weight: f32, kind: ValueKind) -> Option<Numbers> {
        let (is_rotation, identity) = (kind == ValueKind::Quat, Quat::IDENTITY.to_array());
        if self.blended.weight * weight > 0.0 {
            let mut sum = Sum::default();
            sum.add(self.blended, weight, kind);
            if let Some(below) = below {
                sum.add(Sum::of(below), (1.0 - sum.weight).max(0.0), kind);
            }
            below = Some(sum.numbers.map(|number| number / sum.weight));
        }
        if self.added.weight * weight > 0.0 {
            let mut change = Sum::default();
            change.add(self.added, weight, kind);
            below = Some(if is_rotation {
                change.add(Sum::of(identity), (1.0 - change.weight).max(0.0), kind);
                (Quat::from(below.unwrap_or(identity)) * Quat::from(change.numbers)).to_array()
            } else {
                std::array::from_fn(|i| below.map_or(0.0, |below| below[i]) + change.numbers[i])
            });
        }
        // A rotation has two signs; keeping to one keeps it from seeming to change.
        let unit = |it: Numbers| Quat::from(it.map(|part| part * it[3].signum())).normalized();
        below.map(|it| if is_rotation { unit(it).to_array() } else { it })
    }
}
