//! A skinned mannequin with locomotion, a jump and a wave, as a GLB file.

mod body;
mod glb;
mod motion;
mod rig;

/// The bytes of `mannequin.glb`.
pub fn build() -> Vec<u8> {
    glb::write(&rig::joints(), &body::build(), &motion::clips())
}
