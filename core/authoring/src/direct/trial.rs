//! A stage of its own, on which an effect is tried out.

use std::sync::LazyLock;

use easy_ext::ext;
use glam::Vec3;
use koma_core::assets::Library;
use koma_core::camera::frame_bounds;
use koma_core::document::{Actor, AssetPath, Camera, Effect, EffectCue, Group, Home, Id, Project, Set, Value};
use koma_core::frame::Frame;
use koma_core::model::Bounds;
use koma_core::particles::Show;
use koma_core::play::Player;

use super::add_actor;
use crate::edit::ProjectAssets;

/// Seconds: the most that is shown after an effect has stopped emitting, and the rest before it starts again.
const AFTERMATH: f32 = 2.2;
const REST: f32 = 0.3;
/// Metres. The camera makes no room for a particle that is narrower.
const MOTE: f32 = 0.2;

/// One who casts the effect, and one at whom it is aimed.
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

/// What trying an effect out needs to know of it.
#[ext(EffectTrial)]
pub impl Effect {
    /// Whether it goes to a target.
    fn flies(&self) -> bool {
        self.parts.iter().any(|own| own.flies)
    }

    /// A cue that starts it where it usually is.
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

#[derive(Debug)]
pub struct Trial {
    player: Player,
}

impl Trial {
    /// `earlier` saves the work that the two have in common.
    pub fn new(
        project: &Project,
        effect: &Effect,
        time_of_day: &str,
        library: &Library,
        earlier: Option<&Self>,
    ) -> Self {
        let mut stage = Project { effects: project.effects.clone(), looks: project.looks.clone(), ..STAGE.clone() };
        let lingers = Show::new(&project.effects, library, Camera::default().view()).lingers(effect);
        let scene = &mut *stage.scenes[0];
        let [holder, target] = [0, 1].map(|seat| scene.actors.get(seat).map(|own| own.id));
        scene.set =
            Set { without: target.filter(|_| !effect.flies()).into_iter().collect(), ..scene.set.at(time_of_day) };
        scene.cuts[0].length = scene.rate.frames_in((effect.seconds + lingers.min(AFTERMATH) + REST).into());
        scene.cuts[0].effects = vec![EffectCue { id: Id::from_bits(1), ..effect.cue(0, holder, target) }];
        let scene = &stage.scenes[0];
        Self {
            player: earlier.map_or_else(
                || Player::new(&stage, scene, library),
                |own| own.player.recompiled(&stage, scene, library),
            ),
        }
    }

    /// Of one time round.
    pub fn seconds(&self) -> f32 {
        let scene = self.player.scene();
        scene.rate.seconds(koma_core::base::time::Ticks::from_frames(scene.length())) as f32
    }

    fn moment(&self, seconds: f32) -> koma_core::play::Moment {
        let scene = self.player.scene();
        self.player.moment_at(i64::from(scene.rate.frames_in(seconds.into())).clamp(0, scene.length() - 1))
    }

    pub fn frame(&self, seconds: f32, view: koma_core::base::View, aspect: f32) -> Frame {
        let moment = self.moment(seconds);
        let mut frame = self.player.frame(&moment);
        self.player.look_from(&moment, &mut frame, view, aspect);
        frame
    }

    /// One that takes in the actors and most of an effect. What is always going, as rain is, is seen from within.
    pub fn camera(&self, effect: &Effect, aspect: f32) -> Camera {
        let mut subjects = Vec::new();
        for share in [0.1, 0.45, 0.95] {
            let shot = self.player.frame(&self.moment(effect.seconds * share)).shot;
            let batches = shot
                .particles
                .iter()
                .filter(|own| !own.finish.fills_screen && effect.parts.iter().all(|own| !own.warm));
            subjects.extend(
                shot.figures.iter().map(|own| own.bounds()).chain(
                    batches
                        .flat_map(|own| &own.particles)
                        .filter(|own| own.rows.iter().map(|row| row.x.abs()).sum::<f32>() > MOTE)
                        .map(|own| {
                            let [middle, reach] =
                                [own.rows.map(|row| row.w), own.rows.map(|row| 0.3 * row.truncate().length())]
                                    .map(Vec3::from);
                            Bounds {
                                min: (middle + shot.view.eye - reach).max(Vec3::new(-1e4, 0.0, -1e4)),
                                max: middle + shot.view.eye + reach,
                            }
                        }),
                ),
            );
        }
        let is_aloft = subjects.iter().any(|own| own.min.y > 6.0);
        let camera = frame_bounds(&subjects, Vec3::new(0.0, if is_aloft { -0.1 } else { 0.2 }, 1.0), 40.0, aspect);
        Camera { position: camera.target.lerp(camera.position, 1.15).max(Vec3::new(-1e5, 0.5, -1e5)), ..camera }
    }
}
