//! Finds the least change to a shot that keeps its camera out of walls and its subjects' faces in view.
//!
//! Each change has a cost, and so has each fault that is left. One unit is about what a director would give to swing the
//! camera 30 degrees from where they asked for it.

use glam::{Vec2, Vec3};

use super::Silhouette;
use crate::base::View;
use crate::document::{Actor, Camera, Framing, Id};
use crate::frame::Cutaway;
use crate::geometry::{Blocking, Hit, Owner, STEP_HEIGHT, Solids};

/// The changes that are tried, in degrees and in half widths of the picture.
const SWINGS: [f32; 10] = [0.0, 7.0, 15.0, 25.0, 37.0, 52.0, 70.0, 95.0, 130.0, 180.0];
const RISES: [f32; 5] = [0.0, 9.0, 20.0, -8.0, 38.0];
const SHIFTS: [f32; 5] = [0.0, 0.14, -0.14, 0.28, -0.28];
/// From nearer, with a wider lens, less is seen of those who stand before the subject on both sides.
const STEPS_IN: [f32; 3] = [1.0, 0.75, 0.57];
/// The shares of its distance at which a camera is tried, with a lens that is wider to match.
const DOLLIES: [f32; 11] = [1.0, 0.92, 0.84, 0.75, 0.66, 0.57, 0.48, 0.4, 0.32, 0.25, 0.18];
/// Metres that the lens keeps from any surface.
const LENS_ROOM: f32 = 0.1;
/// Millimetres. No wider lens is used, and one under the second distorts a face.
const WIDEST_LENS: f32 = 15.0;
const FLATTERING_LENS: f32 = 26.0;

const COST_OF_HIDDEN_FACE: f32 = 60.0;
const COST_OF_BEING_IN_A_WALL: f32 = 200.0;
const COST_OF_TURNED_FACE: f32 = 4.0;
const COST_OF_CROSSING_THE_LINE: f32 = 2.5;
/// For the chest, and again for the hips.
const COST_OF_HIDDEN_BODY: f32 = 1.5;
const COST_OF_SLIVER: f32 = 2.4;
/// For bringing the whole width of the nearer actor into a shot over their shoulder.
const COST_OF_MORE_SHOULDER: f32 = 5.0;
/// For losing them from it, which they begin to be when less than a share of their width is shown.
const COST_OF_NO_SHOULDER: f32 = 10.0;
const ENOUGH_SHOULDER: f32 = 0.4;
/// For a picture that is wholly filled by something in front of the subject.
const COST_OF_FOREGROUND: f32 = 10.0;

/// What is added to a framing to give a clear view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Adjustment {
    side: f32,
    height: f32,
    across: f32,
    /// The share of its distance that the camera is brought in to.
    pub(crate) dolly: f32,
}

/// What someone is to a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Their face must be seen, and matters so much, up to one.
    Subject(f32),
    /// Their shoulder is meant to be in the picture.
    Shoulder,
    /// The camera looks through their eyes.
    Viewer,
    Neighbour,
    /// Something that is carried or thrown, which may be cut by the picture's edge.
    Prop,
}

pub(crate) struct Presence {
    pub(crate) actor: Id<Actor>,
    pub(crate) role: Role,
    pub(crate) silhouette: Silhouette,
    /// In metres a second.
    pub(crate) velocity: Vec3,
}

/// The stage at one time in a shot.
pub(crate) struct ShotSample {
    pub(crate) people: Vec<Presence>,
    /// Where the subject looks, if at another actor. The line of action runs there.
    pub(crate) looks_at: Option<Vec3>,
}

/// What is the same all through a shot.
pub(crate) struct ShotSetting<'a> {
    pub(crate) solids: &'a Solids,
    pub(crate) aspect: f32,
    /// A wall may be cut away.
    pub(crate) cuts_away: bool,
    /// The camera moves with its subject, and so is brought in only while it must be.
    pub(crate) follows: bool,
}

impl Adjustment {
    pub(crate) const NONE: Self = Self { side: 0.0, height: 0.0, across: 0.0, dolly: 1.0 };

    pub(crate) fn framing(&self, framing: &Framing) -> Framing {
        Framing {
            side: framing.side + self.side,
            height: framing.height + self.height,
            across: (framing.across + self.across).clamp(-0.7, 0.7),
            ..framing.clone()
        }
    }

    fn cost(&self) -> f32 {
        self.side.abs() / 30.0 + self.height.abs() / 16.0 + self.across.abs() * 2.0 + (1.0 - self.dolly) * 2.0
    }
}

/// The camera at a share of its distance, with the lens that keeps its subject the same size.
pub(crate) fn dollied(camera: &Camera, share: f32) -> Camera {
    if share == 1.0 {
        return camera.clone();
    }
    let lens = (camera.lens * share).max(WIDEST_LENS.min(camera.lens));
    Camera { position: camera.target.lerp(camera.position, share), lens, ..camera.clone() }
}

/// The cost of a lens that is wider than was asked for, and than flatters a face.
pub(super) fn distortion(camera: &Camera, asked: &Camera) -> f32 {
    (FLATTERING_LENS.min(asked.lens) - camera.lens).max(0.0) / 5.0
}

/// The wall, or the ceiling, that lies between a point and a camera.
pub(crate) fn wall_between(solids: &Solids, point: Vec3, eye: Vec3) -> Option<Cutaway> {
    /// Metres into the room that are cut away too, for what hangs on the wall.
    const MARGIN: f32 = 0.25;
    /// The most surfaces that are passed in search of the wall itself.
    const MOST_CLUTTER: usize = 12;
    let next_surface = |from: Vec3| solids.obstruction(from, eye, |owner| !matches!(owner, Owner::Scenery(_)));
    let first = next_surface(point).filter(|first| first.normal.y < 0.5)?;
    // A bottle on a shelf says where the cut must start, and the wall behind it which way the cut runs.
    let surfaces = std::iter::successors(Some(first), |hit| next_surface(hit.point.move_towards(eye, 2e-3)));
    let flat = surfaces.take(MOST_CLUTTER).find(|hit| hit.normal.y < 0.5 && is_broad_and_flat(solids, hit));
    let wall = Hit { normal: flat.unwrap_or(first).normal, ..first };
    // A beam or a moulding may face any way, but the camera must be on the side that goes.
    let outwards = if wall.normal.dot((point - eye).normalize_or_zero()) > 0.3 {
        -wall.normal
    } else {
        (eye - point).normalize_or(Vec3::Z)
    };
    let floor = solids.ground_below(point).map_or(f32::MIN, |ground| ground.point.y + Cutaway::FLOOR_MARGIN);
    let margin = MARGIN.min(0.5 * outwards.dot(wall.point - point));
    Some(Cutaway { point: wall.point - outwards * margin, normal: outwards, floor })
}

/// Whether a surface goes on in its plane round where it was met, as a wall does.
fn is_broad_and_flat(solids: &Solids, hit: &Hit) -> bool {
    /// Metres along the plane, and off it.
    const REACH: f32 = 0.6;
    const TOLERANCE: f32 = 0.02;
    let (across, up) = hit.normal.any_orthonormal_pair();
    let goes_on = |way: &Vec3| {
        let over = hit.point + *way * REACH + hit.normal * TOLERANCE;
        let surface = solids.cast_ray(over, -hit.normal, 2.0 * TOLERANCE, Blocking::Sight);
        surface.is_some_and(|surface| surface.normal.dot(hit.normal) > 0.99)
    };
    [across, -across, up, -up].into_iter().filter(goes_on).count() >= 2
}

impl ShotSetting<'_> {
    /// `camera_at` gives the camera of a sample, by its index, with an adjustment and with its moves.
    pub(crate) fn adjust(&self, samples: &[ShotSample], camera_at: impl Fn(usize, Adjustment) -> Camera) -> Adjustment {
        let asked: Vec<Camera> = (0..samples.len()).map(|index| camera_at(index, Adjustment::NONE)).collect();
        let mut best = Adjustment::NONE;
        let mut least = f32::MAX;
        for mut candidate in candidates() {
            if candidate.cost() >= least {
                break;
            }
            let cameras: Vec<Camera> = (0..samples.len()).map(|index| camera_at(index, candidate)).collect();
            let dollies: Vec<f32> =
                samples.iter().zip(&cameras).map(|(sample, camera)| self.dolly(sample, camera)).collect();
            if !self.follows {
                candidate.dolly = dollies.iter().copied().fold(candidate.dolly, f32::min);
            }
            let mut cost = candidate.cost();
            for (index, sample) in samples.iter().enumerate() {
                if cost >= least {
                    break;
                }
                let dolly = dollies[index].min(candidate.dolly);
                let camera = dollied(&cameras[index], dolly);
                let distortion = distortion(&camera, &asked[index]);
                cost += (2.0 * (candidate.dolly - dolly) + distortion + self.faults(sample, &camera, &asked[index]))
                    / samples.len() as f32;
            }
            if cost < least {
                least = cost;
                best = candidate;
            }
        }
        best
    }

    fn dolly(&self, sample: &ShotSample, camera: &Camera) -> f32 {
        sample
            .lead(camera)
            .map_or(1.0, |lead| self.dolly_towards(lead.silhouette.face.center(), Some(lead.actor), camera))
    }

    /// The largest share of its distance from which a camera has room, and sees a point of a subject. It is one if none does.
    pub(crate) fn dolly_towards(&self, point: Vec3, subject: Option<Id<Actor>>, camera: &Camera) -> f32 {
        let is_clear = |share: &f32| {
            let eye = dollied(camera, *share).position;
            let cutaway = self.cutaway(point, eye);
            self.obstruction(point, eye, subject, cutaway).is_none() && self.has_room(eye, cutaway)
        };
        DOLLIES.into_iter().find(is_clear).unwrap_or(1.0)
    }

    pub(super) fn cutaway(&self, point: Vec3, eye: Vec3) -> Option<Cutaway> {
        self.cuts_away.then(|| wall_between(self.solids, point, eye)).flatten()
    }

    /// What hides a point from the eye, apart from the subject itself and what is cut away.
    pub(super) fn obstruction(
        &self,
        point: Vec3,
        eye: Vec3,
        subject: Option<Id<Actor>>,
        cutaway: Option<Cutaway>,
    ) -> Option<Hit> {
        let hit = self
            .solids
            .obstruction(point, eye, |owner| subject.is_some_and(|subject| owner == Owner::Prop(subject)))?;
        let is_gone =
            matches!(hit.owner, Owner::Scenery(_)) && cutaway.is_some_and(|cutaway| cutaway.removes(hit.point));
        (!is_gone).then_some(hit)
    }

    fn has_room(&self, eye: Vec3, cutaway: Option<Cutaway>) -> bool {
        let is_cut_away = cutaway.is_some_and(|cutaway| cutaway.removes(eye));
        self.is_off_the_floor(eye, cutaway)
            && (is_cut_away || self.solids.sweep_ball(eye, eye, LENS_ROOM, Blocking::Sight).is_none())
    }

    /// Beyond a cut wall the floor is the room's, which is drawn as going on.
    pub(super) fn is_off_the_floor(&self, eye: Vec3, cutaway: Option<Cutaway>) -> bool {
        match cutaway.filter(|cutaway| cutaway.depth(eye) > 0.0) {
            Some(cutaway) => eye.y > cutaway.floor + LENS_ROOM,
            None => self.solids.cast_ray(eye, Vec3::NEG_Y, LENS_ROOM, Blocking::Sight).is_none(),
        }
    }

    /// The cost of all that is wrong with a camera. `asked` is the one with no adjustment.
    fn faults(&self, sample: &ShotSample, camera: &Camera, asked: &Camera) -> f32 {
        let Some(lead) = sample.lead(camera) else { return 0.0 };
        let eye = camera.position;
        let view = camera.view();
        let face = lead.silhouette.face.center();
        let cutaway = self.cutaway(face, eye);
        let mut cost = 0.0;
        let is_in_someone = |other: &Presence| other.role != Role::Viewer && other.silhouette.contains(eye);
        if !self.has_room(eye, cutaway) || sample.people.iter().any(is_in_someone) {
            cost += COST_OF_BEING_IN_A_WALL;
        }
        if let Some(other) = sample.looks_at {
            let side_of = |eye: Vec3| (other - face).cross(eye - face).y > 0.0;
            cost += COST_OF_CROSSING_THE_LINE * f32::from(side_of(eye) != side_of(asked.position));
        }
        for person in &sample.people {
            cost += match person.role {
                Role::Subject(weight) => weight * self.faults_of_subject(sample, person, &view, &asked.view(), cutaway),
                Role::Neighbour => COST_OF_SLIVER * self.intrusion(sample, person, &view, eye.distance(face)),
                Role::Shoulder => self.faults_of_shoulder(person, &view, &asked.view()),
                Role::Viewer | Role::Prop => 0.0,
            };
        }
        cost + COST_OF_FOREGROUND * self.foreground(sample, &view, cutaway)
    }

    pub(super) fn faults_of_shoulder(&self, viewer: &Presence, view: &View, asked: &View) -> f32 {
        let [shown, as_asked] = [view, asked].map(|view| viewer.silhouette.share_shown(view, self.aspect));
        COST_OF_MORE_SHOULDER * (shown - as_asked).max(0.0)
            + COST_OF_NO_SHOULDER * (as_asked.min(ENOUGH_SHOULDER) - shown).max(0.0) / ENOUGH_SHOULDER
    }

    fn faults_of_subject(
        &self,
        sample: &ShotSample,
        subject: &Presence,
        view: &View,
        asked: &View,
        cutaway: Option<Cutaway>,
    ) -> f32 {
        let face = subject.silhouette.face;
        let from_middle =
            |view: &View| view.project(face.center(), self.aspect).map_or(f32::MAX, |place| place.abs().max_element());
        // Someone who has walked out of the shot is not to be chased.
        if from_middle(asked) > 1.0 {
            return 0.0;
        }
        if from_middle(view) > from_middle(asked).max(0.9) {
            return 2.0 * COST_OF_HIDDEN_FACE;
        }
        let size = subject.silhouette.face_size();
        let offsets =
            [Vec2::ZERO, Vec2::new(-0.5, 0.3), Vec2::new(0.5, 0.3), Vec2::new(-0.35, -0.45), Vec2::new(0.35, -0.45)];
        let points = offsets.map(|offset| face.center() + view.rotation * (offset * size).extend(0.0));
        let is_hidden = |point: &&Vec3| {
            let mut others = sample.people.iter().filter(|other| other.actor != subject.actor);
            others
                .any(|other| other.silhouette.hides(**point, view.eye, subject.silhouette.holder == Some(other.actor)))
                || self.obstruction(**point, view.eye, Some(subject.actor), cutaway).is_some()
        };
        let hidden = points.iter().filter(is_hidden).count() as f32 / points.len() as f32;
        let shows_face = |view: &View| {
            subject
                .silhouette
                .facing
                .is_none_or(|facing| facing.dot((view.eye - face.center()).normalize_or_zero()) > -0.05)
        };
        let body = [0.35, 0.6].map(|share| face.center().lerp(subject.silhouette.base, share));
        let is_behind_furniture = |point: &&Vec3| {
            view.project(**point, self.aspect).is_some_and(|place| place.abs().max_element() < 1.0)
                && self.obstruction(**point, view.eye, Some(subject.actor), cutaway).is_some()
        };
        COST_OF_HIDDEN_FACE * hidden
            + COST_OF_TURNED_FACE * f32::from(shows_face(asked) && !shows_face(view))
            + COST_OF_HIDDEN_BODY * body.iter().filter(is_behind_furniture).count() as f32
    }

    /// How badly a neighbour spoils a picture, from zero to two: by a sliver at its edge, or by standing before the subject.
    fn intrusion(&self, sample: &ShotSample, neighbour: &Presence, view: &View, subject_distance: f32) -> f32 {
        let silhouette = &neighbour.silhouette;
        let is_behind_someone = |point: Vec3| {
            let mut others = sample.people.iter().filter(|other| other.actor != neighbour.actor);
            others.any(|other| other.silhouette.hides(point, view.eye, false))
        };
        if silhouette.points_shown(view, self.aspect).all(is_behind_someone) {
            return 0.0;
        }
        let is_in_front = silhouette.face.center().distance(view.eye) < 0.75 * subject_distance;
        f32::from(silhouette.share_shown(view, self.aspect) < 0.7) + f32::from(is_in_front)
    }

    /// The share of the picture that walls and furniture fill well in front of the subjects.
    pub(super) fn foreground(&self, sample: &ShotSample, view: &View, cutaway: Option<Cutaway>) -> f32 {
        const ACROSS: [f32; 5] = [-0.85, -0.45, 0.0, 0.45, 0.85];
        const UP: [f32; 3] = [-0.6, 0.05, 0.7];
        let nearest = sample
            .subjects()
            .map(|subject| subject.silhouette.face.center().distance(view.eye))
            .fold(f32::MAX, f32::min);
        let Some(subject) = sample.subjects().next() else { return 0.0 };
        let is_filled = |place: &Vec2| {
            let far = view.eye + view.ray(*place, self.aspect) * 0.65 * nearest;
            self.obstruction(far, view.eye, Some(subject.actor), cutaway).is_some_and(|hit| {
                // The floor before someone's feet, and a ceiling, are part of any wide shot.
                let is_floor = hit.point.y < subject.silhouette.base.y + STEP_HEIGHT;
                let is_ceiling = hit.point.y > view.eye.y && hit.normal.y.abs() > 0.9;
                !(is_floor || is_ceiling) || hit.point.distance(view.eye) < 0.2 * nearest
            })
        };
        let places = ACROSS.into_iter().flat_map(|x| UP.map(|y| Vec2::new(x, y)));
        places.filter(is_filled).count() as f32 / (ACROSS.len() * UP.len()) as f32
    }
}

impl ShotSample {
    fn subjects(&self) -> impl Iterator<Item = &Presence> {
        self.people.iter().filter(|person| matches!(person.role, Role::Subject(_)))
    }

    /// The subject who matters most, and of those the nearest to the middle of the picture. The camera stays in their room.
    pub(crate) fn lead(&self, camera: &Camera) -> Option<&Presence> {
        let rank = |person: &Presence| match person.role {
            Role::Subject(weight) => 100.0 * weight - person.silhouette.face.center().distance(camera.target),
            _ => f32::MIN,
        };
        self.subjects().max_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}

/// Every adjustment that is tried, the cheapest first.
fn candidates() -> impl Iterator<Item = Adjustment> {
    static ALL: std::sync::LazyLock<Vec<Adjustment>> = std::sync::LazyLock::new(|| {
        let sides = SWINGS.into_iter().chain(SWINGS[1..SWINGS.len() - 1].iter().map(|swing| -swing));
        let angles = sides.flat_map(|side| RISES.map(|height| Adjustment { side, height, ..Adjustment::NONE }));
        // A shift or a step in only mends a sliver, which is not worth a large swing as well.
        let shifted = |angle: Adjustment| {
            let all =
                SHIFTS.into_iter().flat_map(move |across| STEPS_IN.map(|dolly| Adjustment { across, dolly, ..angle }));
            all.filter(move |adjustment| *adjustment == angle || angle.cost() < 1.3)
        };
        let mut all: Vec<Adjustment> = angles.flat_map(shifted).collect();
        all.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        all
    });
    ALL.iter().copied()
}
