//! What the viewport draws of an animator.

use std::collections::BTreeMap;

use kineo::{
    AnimatorRef, Controller, Name, PlayMode, PlayOptions, Result, Seek, Space, World,
    math::Mat4,
    sprite::{BlendMode, Sprite},
};
use serde::{Deserialize, Serialize};

use super::{
    history::Place,
    lines::{self, Lines},
};

#[derive(Serialize)]
pub struct Picture {
    sprites: Vec<SpritePicture>,
    canvas: Option<Canvas>,
    hitboxes: Vec<OtherBox>,
    pub pose: Option<Pose>,
}

#[derive(Serialize)]
struct SpritePicture {
    sheet: u32,
    page: u32,
    source: [i32; 4],
    rotated: bool,
    corner: [f32; 2],
    scale: [f32; 2],
    flip: [bool; 2],
    tint: [f32; 4],
    flash: [f32; 4],
    additive: bool,
    layer: String,
}

/// The base layer's frame, on which the document places boxes.
#[derive(Serialize)]
struct Canvas {
    clip: String,
    frame: u32,
    size: [i32; 2],
    pivot: [f32; 2],
    origin: [f32; 2],
    flip: [bool; 2],
    boxes: Vec<CanvasBox>,
}

#[derive(Serialize)]
struct CanvasBox {
    name: String,
    rect: [i32; 4],
    active: bool,
}

#[derive(Serialize)]
struct OtherBox {
    name: String,
    rect: [f32; 4],
}

#[derive(Serialize)]
pub struct Pose {
    joints: Vec<f32>,
    morphs: Vec<f32>,
    position: [f32; 3],
    rotation: [f32; 4],
    path: Vec<[f32; 3]>,
    pub targets: BTreeMap<String, serde_json::Value>,
    warps: BTreeMap<String, Warp>,
    lines: Lines,
}

#[derive(Serialize)]
struct Warp {
    position: [f32; 3],
    rotation: Option<[f32; 4]>,
}

impl Picture {
    /// `path` ends where the animator is.
    pub fn of(animator: &AnimatorRef, path: &[Place]) -> Result<Self> {
        let (base, mut sprites, mut hitboxes) =
            (animator.status(Name::NONE)?.layer, Vec::new(), Vec::new());
        animator.sprites(|sprite| sprites.push(*sprite));
        animator.hitboxes(|hitbox| hitboxes.push(*hitbox));
        let is_active = |name| hitboxes.iter().any(|it| (it.layer, it.name) == (base, name));
        let others = hitboxes.iter().filter(|it| it.layer != base);
        Ok(Self {
            canvas: Canvas::of(animator, sprites.iter().find(|it| it.layer == base), is_active),
            sprites: sprites.iter().map(SpritePicture::of).collect(),
            hitboxes: others
                .map(|it| OtherBox { name: it.name.to_string(), rect: it.rect })
                .collect(),
            pose: Pose::of(animator, path)?,
        })
    }
}

impl SpritePicture {
    fn of(sprite @ &Sprite { sheet, page, rotated, scale, tint, flash, .. }: &Sprite) -> Self {
        Self {
            sheet,
            page,
            source: sprite.source.to_array(),
            rotated,
            corner: sprite.corner(),
            scale,
            flip: [sprite.flip_x, sprite.flip_y],
            tint,
            flash,
            additive: sprite.blend == BlendMode::Additive,
            layer: sprite.layer.to_string(),
        }
    }
}

impl Canvas {
    fn of(
        animator: &AnimatorRef,
        sprite: Option<&Sprite>,
        is_active: impl Fn(Name) -> bool,
    ) -> Option<Self> {
        let status = animator.status(Name::NONE).ok()?;
        let (clip, frame) = (animator.clip(status.clip).ok()?, status.frame?);
        let region = &clip.sheet()?.regions()[clip.frames().get(frame as usize)?.region as usize];
        let flip = sprite.map_or([false; 2], |it| [it.flip_x, it.flip_y]);
        let offset = animator.layer_style(status.layer).map_or([0.0; 2], |style| style.offset);
        let boxes = region.slices.iter().map(|slice| CanvasBox {
            name: slice.name.to_string(),
            rect: slice.rect.to_array(),
            active: is_active(slice.name),
        });
        Some(Self {
            clip: status.clip.to_string(),
            frame,
            size: region.canvas,
            pivot: region.pivot,
            origin: [0, 1].map(|axis| if flip[axis] { -offset[axis] } else { offset[axis] }),
            flip,
            boxes: boxes.collect(),
        })
    }
}

impl Pose {
    fn of(animator: &AnimatorRef, path: &[Place]) -> Result<Option<Self>> {
        let (pose, place) = (animator.pose(), path.last().unwrap_or(&Place::START));
        let Ok(count @ 1..) = pose.count(Space::Model) else { return Ok(None) };
        let mut joints = vec![Mat4::IDENTITY; count];
        pose.matrices(Space::Model, &mut joints)?;
        let skeleton = animator.controller().skeleton();
        let mut morphs = vec![0.0; skeleton.map_or(0, |it| it.morph_targets().len())];
        pose.morph_weights(&mut morphs)?;
        let warps = animator.warp_targets().filter_map(|(window, it)| {
            let (position, rotation) =
                (it.position?.to_array(), it.rotation.map(|it| it.to_array()));
            Some((window.to_string(), Warp { position, rotation }))
        });
        Ok(Some(Self {
            joints: joints.iter().flat_map(|matrix| matrix.0).collect(),
            morphs,
            position: place.position.to_array(),
            rotation: place.rotation.to_array(),
            path: path.iter().map(|place| place.position.to_array()).collect(),
            targets: BTreeMap::new(),
            warps: warps.collect(),
            lines: lines::of(animator),
        }))
    }
}

/// A clip on its own, held on a frame or at a time.
#[derive(Deserialize)]
pub struct Audition {
    clip: String,
    #[serde(default)]
    time: f64,
    frame: Option<u32>,
}

impl Audition {
    /// The points of the root's path, up to its time.
    const STEPS: u32 = 32;

    pub fn picture(&self, controller: &Controller) -> Result<Picture> {
        let (mut world, mut path) = (World::new(), vec![Place::START]);
        let id = world.create_animator(&controller.clips_alone())?;
        let mut options = PlayOptions::default();
        options.mode = PlayMode::Hold;
        world.animator_mut(id)?.play_with(Name::NONE, self.clip.as_str(), &options)?;
        for step in 1..=Self::STEPS {
            let time = self.time * f64::from(step) / f64::from(Self::STEPS);
            let moved = world.animator(id)?.clip_root_motion(self.clip.as_str(), 0.0, time)?;
            path.push(Place::START.moved(moved.translation, moved.rotation));
        }
        let seek = self.frame.map_or(Seek::Time(self.time), Seek::Frame);
        world.animator_mut(id)?.seek(Name::NONE, seek)?;
        world.update(0.0)?;
        Picture::of(&world.animator(id)?, &path)
    }
}
