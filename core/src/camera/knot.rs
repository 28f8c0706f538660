//! Judges the places from which a following shot could be taken at one time. Costs are in the units of `clearance.rs`.

use glam::Vec3;

use super::clearance::distortion;
use super::{Presence, Role, ShotSample, ShotSetting, Steering};
use crate::base::View;
use crate::document::Camera;
use crate::geometry::Blocking;

/// Seconds between the times at which a following shot is looked at.
pub(crate) const KNOT_SECONDS: f32 = 1.0 / 3.0;

/// Metres that the lens keeps from any surface on its way, which allows for the corners that smoothing cuts.
const LENS_ROOM: f32 = 0.2;
/// Metres from someone within which the lens is too close, and at half of which it is right up against them.
const PERSONAL_SPACE: f32 = 0.8;
/// Metres a second. Someone who goes past a subject faster than this hides them only for a moment.
const PASSING_SPEED: f32 = 0.6;

pub(super) const COST_OF_COLLISION: f32 = 200.0;
const COST_OF_CROPPED_HEAD: f32 = 60.0;
const COST_OF_HIDDEN_FACE: f32 = 20.0;
const COST_OF_CROWDING: f32 = 10.0;
const COST_OF_FOREGROUND: f32 = 6.0;
const COST_OF_BACK_TURNED: f32 = 3.0;
const COST_OF_HIDDEN_CHEST: f32 = 1.0;

/// A following shot at one time.
pub(crate) struct Knot<'a> {
    pub(crate) setting: ShotSetting<'a>,
    pub(crate) sample: ShotSample,
    /// The shot is asked to be on its subjects' faces, and not on their backs.
    pub(crate) wants_faces: bool,
    /// The camera with a steering, and with its moves.
    pub(crate) camera: Box<dyn Fn(Steering) -> Camera + 'a>,
}

impl Knot<'_> {
    /// How far a lens is into the space round the people, from zero to one. `seconds` have passed since the knot.
    fn crowding(&self, eye: Vec3, seconds: f32, asked: &Camera) -> f32 {
        // A very close shot is meant to be near.
        let space = PERSONAL_SPACE.min(0.5 * asked.position.distance(asked.target));
        let people = self.sample.people.iter();
        let gaps = people.map(|person| person.silhouette.gap(eye - person.velocity * seconds, space));
        1.0 - gaps.fold(space, f32::min).max(0.0) / space.max(1e-3)
    }

    /// Whether a lens meets anything or anyone between this knot and the next.
    pub(super) fn collides(&self, from: Vec3, to: Vec3, asked: &Camera) -> bool {
        let meets_someone = |share: f32| self.crowding(from.lerp(to, share), share * KNOT_SECONDS, asked) > 0.5;
        [0.25, 0.5, 0.75].into_iter().any(meets_someone) || self.meets_the_set(from, to, asked)
    }

    fn meets_the_set(&self, from: Vec3, to: Vec3, asked: &Camera) -> bool {
        let solids = self.setting.solids;
        let cutaway = self.sample.lead(asked).and_then(|lead| self.setting.cutaway(lead.silhouette.face.center(), to));
        let is_cut_away = cutaway.is_some_and(|cutaway| cutaway.removes(to));
        let (direction, length) = (to - from).normalize_and_length();
        // The ray is the quicker way to find most of what the ball would.
        let is_blocked = || {
            solids.cast_ray(from, direction, length, Blocking::Sight).is_some()
                || solids.sweep_ball(from, to, LENS_ROOM, Blocking::Sight).is_some()
        };
        !self.setting.is_off_the_floor(to, cutaway) || (!is_cut_away && is_blocked())
    }

    /// The cost of all that is wrong with a camera. `departure` is the cost of its station.
    pub(super) fn faults(&self, camera: &Camera, asked: &Camera, departure: f32) -> f32 {
        let Some(lead) = self.sample.lead(camera) else { return 0.0 };
        let view = camera.view();
        let crowding = self.crowding(view.eye, 0.0, asked);
        if crowding > 0.5 {
            return COST_OF_COLLISION;
        }
        let asked_view = asked.view();
        let mut cost = COST_OF_CROWDING * crowding + distortion(camera, asked);
        for person in &self.sample.people {
            cost += match person.role {
                Role::Subject(weight) => weight * self.faults_of_subject(person, &view, &asked_view, departure),
                Role::Shoulder => self.setting.faults_of_shoulder(person, &view, &asked_view),
                _ => 0.0,
            };
        }
        // The rest is slow to work out, and makes little odds to a picture that is spoilt already.
        if cost >= COST_OF_HIDDEN_FACE {
            return cost + COST_OF_FOREGROUND;
        }
        if self.meets_the_set(view.eye, view.eye, asked) {
            return COST_OF_COLLISION;
        }
        let cutaway = self.setting.cutaway(lead.silhouette.face.center(), view.eye);
        cost + COST_OF_FOREGROUND * self.setting.foreground(&self.sample, &view, cutaway)
    }

    fn faults_of_subject(&self, subject: &Presence, view: &View, asked: &View, departure: f32) -> f32 {
        let silhouette = &subject.silhouette;
        let face = silhouette.face.center();
        let size = silhouette.face_size();
        let from_middle = |view: &View, point: Vec3| {
            view.project(point, self.setting.aspect).map_or(f32::MAX, |place| place.abs().max_element())
        };
        // Someone whom a shot only partly follows may walk out of it.
        if from_middle(asked, face) > 1.5 {
            return 0.0;
        }
        let is_cropped = |point: Vec3| from_middle(view, point) > (1.05 * from_middle(asked, point)).max(0.92);
        if is_cropped(face) || is_cropped(face + Vec3::Y * size) {
            return COST_OF_CROPPED_HEAD;
        }

        let cutaway = self.setting.cutaway(face, view.eye);
        let is_behind_the_set =
            |point: Vec3| self.setting.obstruction(point, view.eye, Some(subject.actor), cutaway).is_some();
        let is_behind_someone = |point: Vec3| {
            self.sample.people.iter().any(|other| {
                other.actor != subject.actor
                    && other.velocity.distance(subject.velocity) < PASSING_SPEED
                    && other.silhouette.hides(point, view.eye, silhouette.holder == Some(other.actor))
            })
        };
        let points = [-0.6, 0.0, 0.6].map(|across| face + view.rotation * Vec3::X * across * size);
        let hidden = points.iter().filter(|point| is_behind_the_set(**point) || is_behind_someone(**point)).count();
        let chest = face.lerp(silhouette.base, 0.35);
        let is_back_turned =
            silhouette.facing.is_some_and(|facing| facing.dot((view.eye - face).normalize_or_zero()) < -0.05);
        // A back is no reason to leave the angle that was asked for, but a camera that has to go may as well find the face.
        COST_OF_HIDDEN_FACE * hidden as f32 / points.len() as f32
            + COST_OF_BACK_TURNED * departure.min(1.0) * f32::from(self.wants_faces && is_back_turned)
            + COST_OF_HIDDEN_CHEST * f32::from(from_middle(view, chest) < 1.0 && is_behind_the_set(chest))
    }
}
