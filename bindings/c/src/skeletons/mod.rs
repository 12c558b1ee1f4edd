//! Drawing in 3D.

pub mod models;

pub mod poses;

pub mod matching;

pub mod retargeting;

pub mod ik;

pub mod root_motion;

pub mod places;

pub mod warping;

pub mod rig;

pub mod ragdolls;

pub mod motion_matching;
