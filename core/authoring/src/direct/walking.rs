//! Sends an actor somewhere on foot, with ordinary keys and an ordinary clip.

use easy_ext::ext;
use glam::{Quat, Vec2, Vec3};
use koma_core::animation::natural_speed;
use koma_core::assets::builtin_model;
use koma_core::base::rounded;
use koma_core::base::time::FrameRate;
use koma_core::document::{Actor, Ease, Group, Id, MotionClip, MotionSource, Place, Scene, TrackId, Value};
use koma_core::play::Player;

use crate::edit::{SceneItems, set_cut_length};

/// Seconds that a half turn takes.
const ABOUT_TURN: f64 = 0.6;
/// The pace is even, but for the first and the last step.
const PACE: Ease = Ease::Bezier(Vec2::new(0.2, 0.08), Vec2::new(0.8, 0.92));

/// How an actor goes on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// With the built-in walk.
    Walk,
    /// With the built-in run.
    Run,
}

/// The shorter way round from a place to face along a direction, in degrees, and the frames that it takes.
fn turn_towards(place: &Place, way: Vec3, rate: FrameRate) -> (f32, i32) {
    let turn = (way.x.atan2(way.z).to_degrees() - place.rotation.y + 180.0).rem_euclid(360.0) - 180.0;
    (turn, rate.frames_in(ABOUT_TURN * f64::from(turn.abs() / 180.0).sqrt()).max(1))
}

/// Turns actors and sends them somewhere on foot.
#[ext(SceneWalking)]
pub impl Scene {
    /// From a frame of the scene, an actor turns to another, though a little towards the front of the stage as actors do.
    /// On a cut's first frame they are simply placed so.
    fn turn_to(&mut self, player: &Player, frame: i64, actor: Id<Actor>, other: Id<Actor>) -> Option<()> {
        const OPEN: f32 = 0.35;
        let (id, start) = self.cut_at(frame)?;
        let moment = player.moment_at(frame);
        let way = (player.position(&moment, other)? - player.position(&moment, actor)?).with_y(0.0).try_normalize()?;
        let place = player.state(&moment).actor(actor).place;
        let track = Group::Place(actor).track("rotation");
        let (turn, turning) = turn_towards(&place, way + Vec3::Z * OPEN, self.rate);
        let cut = self.cut_mut(id)?;
        let turned = Value::Vector((place.rotation + Vec3::Y * turn).map(rounded));
        if start == 0 {
            cut.set_value(&track, 0, turned);
        } else {
            cut.key_value(&track, start, Value::Vector(place.rotation));
            cut.key_value(&track, start.saturating_add(turning), turned);
            // What is keyed past the cut's end would be passed on half done.
            set_cut_length(cut, cut.length.max(start.saturating_add(turning)).into());
        }
        Some(())
    }

    /// From a frame of the scene, an actor turns towards a point and goes there at their own natural pace. The cut grows
    /// to hold the walk. `player` is compiled from the scene.
    ///
    /// Returns the clip, whose stride follows the position keys from then on. It is `None` for an actor who is no
    /// humanoid, is attached to another, or is there already.
    fn walk_to(
        &mut self,
        player: &Player,
        frame: i64,
        actor: Id<Actor>,
        goal: Vec3,
        gait: Gait,
    ) -> Option<Id<MotionClip>> {
        let (id, start) = self.cut_at(frame)?;
        let moment = player.moment_at(frame);
        let rate = self.rate;
        let state = player.state(&moment).actor(actor);
        let figure = player.pure_figure(&moment, actor)?;
        let place = state.place;
        let from = Vec3::from(figure.placement.translation);
        let name = if gait == Gait::Run { "run" } else { "walk" };
        let way = goal - from;
        let source = builtin_model(name)?;
        if figure.model.humanoid.is_none()
            || state.attachment.holder.is_some()
            || !(0.02..1e4).contains(&way.with_y(0.0).length())
        {
            return None;
        }
        let (turn, turning) = turn_towards(&place, way, rate);
        let seconds =
            way.length() / (natural_speed(&figure.model, &source, source.clips.first()?) * place.scale).max(1e-3);
        let mut clip = self.new_clip(start);
        let setting_off = start.saturating_add(turning / 3);
        let arrival = setting_off.saturating_add(rate.frames_in(f64::from(seconds) + 0.15).clamp(turning, 100_000));
        clip.set_source(MotionSource::Builtin(name.into()));
        clip.fade = clip.fade_out;
        clip.length = arrival - start + clip.fade_out / 2;
        clip.match_stride = true;
        clip.travel = false;

        let cut = self.cut_mut(id)?;
        set_cut_length(cut, cut.length.max(start.saturating_add(clip.length).saturating_add(1)).into());
        let mut glide = |track: TrackId, keys: [(i32, Vec3); 2], ease: Ease| {
            cut.edit_track(&track, |keyed| {
                for at in keyed.key_frames() {
                    if (start + 1..=arrival).contains(&at) {
                        keyed.remove_key(at);
                    }
                }
            });
            for (at, value) in keys {
                cut.key_value(&track, at, Value::Vector(value.map(rounded)));
            }
            cut.edit_track(&track, |keyed| keyed.set_ease(keys[0].0, ease));
        };
        // What earlier motions have travelled is counted from the place, and so turns with it.
        let travelled = Quat::from_rotation_y(turn.to_radians()) * (from - place.position);
        let track = |name: &str| Group::Place(actor).track(name);
        glide(track("position"), [(setting_off, place.position), (arrival, goal - travelled)], PACE);
        glide(
            track("rotation"),
            [(start, place.rotation), (start + turning, place.rotation + Vec3::Y * turn)],
            Ease::Smooth,
        );
        self.add_clip(id, actor, clip)
    }
}
