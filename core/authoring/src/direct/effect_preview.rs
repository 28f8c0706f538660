//! A stage of its own, on which an effect is previewed.

use std::sync::LazyLock;

use easy_ext::ext;
use glam::Vec3;
use koma_core::assets::Library;
use koma_core::base::View;
use koma_core::base::time::Ticks;
use koma_core::camera::frame_bounds;
use koma_core::document::{Actor, AssetPath, Camera, Effect, EffectCue, Group, Home, Id, Project, Set, Value};
use koma_core::frame::Frame;
use koma_core::model::Bounds;
use koma_core::particles::EffectEvaluator;
use koma_core::play::{Moment, Player};

use super::add_actor;
use crate::edit::ProjectAssets;

/// Seconds: the most that is shown after an effect has stopped emitting, and the rest before it starts again.
const LONGEST_TAIL: f32 = 2.2;
const REST: f32 = 0.3;
/// Metres. The camera makes no room for a particle that is narrower.
const SMALLEST_FRAMED: f32 = 0.2;

/// A project with one actor who casts the effect, and one at whom it is aimed.
static STAGE: LazyLock<Project> = LazyLock::new(|| {
    let mut project = Project::default();
    let scene = project.scenes[0].id;
    for (asset, (x, turn)) in koma_assets::CHARACTERS.iter().zip([(0.0, 50.0), (3.2, -70.0)]) {
        let character = project.import_character(&AssetPath::Builtin(asset.name.into()), asset.label);
        let Some(actor) = add_actor(&mut project, scene, character, asset.label, &Library::default()) else { continue };
        for (name, value) in [("position", Vec3::X * x), ("rotation", Vec3::Y * turn)] {
            project.scenes[0].cuts[0].set_value(&Group::Place(actor).track(name), 0, Value::Vector(value));
        }
    }
    project.scenes[0].cuts[0].set_value(&Group::Post.track("bloom"), 0, Value::Number(0.35));
    project
});

/// Makes cues of an effect.
#[ext(EffectCues)]
pub impl Effect {
    /// Whether the effect goes to a target.
    fn flies(&self) -> bool {
        self.parts.iter().any(|part| part.flies)
    }

    /// A cue that starts the effect where it usually is.
    fn cue(&self, start: i32, holder: Option<Id<Actor>>, target: Option<Id<Actor>>) -> EffectCue {
        let holder = holder.filter(|_| self.home != Home::World);
        let (bone, position) = match (self.home, holder) {
            (Home::Chest, Some(_)) => ("chest", Vec3::Z * 0.2),
            (Home::Hand, Some(_)) => ("rightHand", Vec3::Z * 0.15),
            (Home::Chest | Home::Hand, None) | (Home::Within, _) => ("", Vec3::Y),
            _ => ("", Vec3::ZERO),
        };
        let target = target.filter(|_| self.flies());
        EffectCue {
            effect: self.name.clone(),
            start,
            holder,
            target,
            bone: bone.into(),
            position,
            ..EffectCue::default()
        }
    }
}

/// An effect that plays round and round between two of the built-in cast.
#[derive(Debug)]
pub struct EffectPreview {
    player: Player,
}

impl EffectPreview {
    /// Stages an effect at one of the set's times of day. `earlier` saves the work that the two have in common.
    pub fn new(
        project: &Project,
        effect: &Effect,
        time_of_day: &str,
        library: &Library,
        earlier: Option<&Self>,
    ) -> Self {
        let mut stage = Project { effects: project.effects.clone(), looks: project.looks.clone(), ..STAGE.clone() };
        let lingers = EffectEvaluator::new(&project.effects, library, Camera::default().view()).linger_seconds(effect);
        let scene = &mut *stage.scenes[0];
        let [holder, target] = [0, 1].map(|index| scene.actors.get(index).map(|actor| actor.id));
        scene.set =
            Set { without: target.filter(|_| !effect.flies()).into_iter().collect(), ..scene.set.at(time_of_day) };
        scene.cuts[0].length = scene.rate.frames_in((effect.seconds + lingers.min(LONGEST_TAIL) + REST).into());
        scene.cuts[0].effects = vec![EffectCue { id: Id::from_bits(1), ..effect.cue(0, holder, target) }];
        let scene = &stage.scenes[0];
        Self {
            player: earlier.map_or_else(
                || Player::new(&stage, scene, library),
                |earlier| earlier.player.recompiled(&stage, scene, library),
            ),
        }
    }

    /// How long one round lasts.
    pub fn seconds(&self) -> f32 {
        let scene = self.player.scene();
        scene.rate.seconds(Ticks::from_frames(scene.length())) as f32
    }

    fn moment(&self, seconds: f32) -> Moment {
        let scene = self.player.scene();
        self.player.moment_at(i64::from(scene.rate.frames_in(seconds.into())).clamp(0, scene.length() - 1))
    }

    /// The picture at a time in the round, from any view.
    pub fn frame(&self, seconds: f32, view: View, aspect: f32) -> Frame {
        let moment = self.moment(seconds);
        let mut frame = self.player.frame(&moment);
        self.player.look_from(&moment, &mut frame, view, aspect);
        frame
    }

    /// A camera that takes in the actors and most of an effect. What is always going, as rain is, is seen from within.
    pub fn camera(&self, effect: &Effect, aspect: f32) -> Camera {
        let mut subjects = Vec::new();
        for share in [0.1, 0.45, 0.95] {
            let shot = self.player.frame(&self.moment(effect.seconds * share)).shot;
            subjects.extend(shot.figures.iter().map(|figure| figure.bounds()));
            if effect.parts.iter().any(|part| part.warm) {
                continue;
            }
            for particle in
                shot.particles.iter().filter(|batch| !batch.material.fills_screen).flat_map(|batch| &batch.particles)
            {
                if particle.rows.iter().map(|row| row.x.abs()).sum::<f32>() > SMALLEST_FRAMED {
                    let middle = Vec3::from(particle.rows.map(|row| row.w));
                    let reach = Vec3::from(particle.rows.map(|row| 0.3 * row.truncate().length()));
                    subjects.push(Bounds {
                        min: (middle + shot.view.eye - reach).max(Vec3::new(-1e4, 0.0, -1e4)),
                        max: middle + shot.view.eye + reach,
                    });
                }
            }
        }
        let is_aloft = subjects.iter().any(|bounds| bounds.min.y > 6.0);
        let camera = frame_bounds(&subjects, Vec3::new(0.0, if is_aloft { -0.1 } else { 0.2 }, 1.0), 40.0, aspect);
        Camera { position: camera.target.lerp(camera.position, 1.15).max(Vec3::new(-1e5, 0.5, -1e5)), ..camera }
    }
}
