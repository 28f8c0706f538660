//! Small pictures of models and motions.

use egui::TextureId;
use glam::{Affine3A, Vec3};
use koma_assets::{Asset, Kind};
use koma_authoring::direct::EffectPreview;
use koma_core::animation::Sample;
use koma_core::animation::face::FaceState;
use koma_core::assets::Library;
use koma_core::base::Loaded;
use koma_core::camera::{self, PortraitSubject};
use koma_core::document::{AssetPath, Character, Effect, Project, ShotSize};
use koma_core::frame::Frame;
use koma_core::model::Model;
use koma_core::play::Player;

use crate::services::{EditorContext, thumbnails};

const PIXELS: u32 = 144;

fn picture(
    context: &mut EditorContext,
    id: egui::Id,
    version: u64,
    frame: impl FnOnce() -> Frame + Send + 'static,
) -> Option<TextureId> {
    thumbnails::thumbnail(context, id, version, [PIXELS; 2], |_| frame)
}

/// A number that changes when the model is read again.
fn version_of(model: &Loaded<Model>) -> u64 {
    std::ptr::from_ref(&**model).addr() as u64
}

fn builtin(name: &str) -> Option<Loaded<Model>> {
    Library::default().model(&AssetPath::Builtin(name.into()))
}

fn portrait(model: &Loaded<Model>, sample: Option<Sample>, size: ShotSize) -> Frame {
    let subject = PortraitSubject::new(&Project::default(), &Character::default(), model, &Library::default());
    let figure =
        subject.rig.figure(sample.unwrap_or_else(|| subject.rig.at_ease()), &FaceState::default(), Affine3A::IDENTITY);
    let is_face = size == ShotSize::CloseUp && model.humanoid.is_some();
    let from = if is_face { Vec3::new(0.25, 0.05, 1.0) } else { Vec3::new(0.7, 0.25, 1.0) };
    let camera = camera::frame_figure(&figure, size, from, 1.0);
    subject.frame(figure, &camera)
}

/// A built-in character that plays a clip, at a share of the way through.
fn motion(source: &Model, clip: usize, share: f32) -> Option<Frame> {
    let model = builtin(koma_assets::PLACEHOLDER)?;
    let clip = source.clips.get(clip)?;
    Some(portrait(&model, Some(Sample::of_clip(&model, source, clip, clip.duration * share)), ShotSize::Full))
}

fn scenery(path: Option<AssetPath>) -> Frame {
    let mut project = Project::default();
    project.scenes[0].set.set_model(path);
    let player = Player::new(&project, &project.scenes[0], &Library::default());
    let mut frame = player.frame(&player.moment_at(0));
    let camera = koma_core::document::Camera { target: Vec3::Y * 1.7, lens: 50.0, ..Default::default() };
    frame.shot.view = camera.view();
    frame
}

pub(super) fn of_builtin(context: &mut EditorContext, asset: &Asset) -> Option<TextureId> {
    let name = asset.name;
    let kind = asset.kind;
    picture(context, egui::Id::new(("built-in", name)), 0, move || {
        let drawn = builtin(name).and_then(|model| match kind {
            Kind::Set => Some(scenery(Some(AssetPath::Builtin(name.into())))),
            Kind::Cycle => motion(&model, 0, 0.05),
            Kind::Gesture => motion(&model, 0, 0.35),
            Kind::Move => motion(&model, 0, 0.45),
            _ => Some(portrait(&model, None, ShotSize::CloseUp)),
        });
        drawn.unwrap_or_else(|| scenery(None))
    })
}

pub(super) fn of_model(context: &mut EditorContext, path: &AssetPath) -> Option<TextureId> {
    let model = context.session.library().model(path)?;
    picture(context, egui::Id::new(path), version_of(&model), move || portrait(&model, None, ShotSize::CloseUp))
}

pub(super) fn of_motion(context: &mut EditorContext, path: &AssetPath, clip: usize) -> Option<TextureId> {
    let model = context
        .session
        .library()
        .mapped_model(context.session.project(), path)
        .filter(|model| model.humanoid.is_some())?;
    picture(context, egui::Id::new((path, clip)), version_of(&model), move || {
        motion(&model, clip, 0.4).unwrap_or_else(|| scenery(None))
    })
}

pub(super) fn of_effect(context: &mut EditorContext, effect: &Effect) -> Option<TextureId> {
    let is_a_preset = context.session.project().effects.iter().all(|custom| custom.id != effect.id);
    let version = if is_a_preset { 0 } else { context.session.version() + 1 };
    thumbnails::thumbnail(context, egui::Id::new(effect.id), version, [PIXELS; 2], |session| {
        let project = session.project().clone();
        let library = session.library().clone();
        let effect = effect.clone();
        move || {
            let effect_preview = EffectPreview::new(&project, &effect, "Night", &library, None);
            effect_preview.frame((0.42 * effect.seconds).min(1.6), effect_preview.camera(&effect, 1.0).view(), 1.0)
        }
    })
}
