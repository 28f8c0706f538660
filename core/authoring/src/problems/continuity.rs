//! What a script supervisor watches for: who can be seen, where the camera stands, and how shots follow each other.

use std::collections::{BTreeSet, HashMap};

use glam::{Vec2, Vec3};
use koma_core::animation::Sample;
use koma_core::base::{Progress, View};
use koma_core::document::{
    Actor, AssetPath, ClipId, Cut, Id, Item, Lane, Scene, Set, ShotKind, State, Target, TransitionStyle,
};
use koma_core::frame::Figure;
use koma_core::model::Bone;
use koma_core::play::Player;

use super::geometry::Solid;
use super::{Check, Finder};

/// Two shots of the same people jump unless the camera goes this many degrees round them, or their size changes so much.
const JUMP: (f32, f32) = (20.0, 1.2);
/// The sine of the angle within which a camera is on the line, and so on neither side.
const ON_THE_LINE: f32 = 0.15;
/// Two people overlap when their hips are nearer than this share of their height.
const GIRTH: f32 = 0.17;
/// The most frames of one cut that are looked at for the camera's and the actors' places.
const MOST_SAMPLES: i32 = 6;

/// What stands where on one frame.
struct Look {
    view: View,
    aspect: f32,
    state: State,
    set: Set,
    solids: Vec<Solid>,
    /// Of those who are no props, with their heads' heights.
    faces: Vec<(Id<Actor>, Vec3, f32)>,
}

impl Look {
    fn at(player: &Player, frame: i64) -> Self {
        let (moment, scene) = (player.moment_at(frame), player.scene());
        let state = player.state(&moment);
        let set = scene.set_for(&state.scenery);
        let is_shown = |actor: &&Actor| {
            actor.crowd.is_none()
                && state.actor(actor.id).place.visible
                && !scene.lanes.disabled.contains(&Lane::Actor(actor.id))
                && !set.without.contains(&actor.id)
        };
        let (mut solids, mut faces) = (Vec::new(), Vec::new());
        for (actor, figure) in
            scene.actors.iter().filter(is_shown).filter_map(|own| Some((own, player.pure_figure(&moment, own.id)?)))
        {
            let head = figure.model.head_bounds(&figure.world).unwrap_or_else(|| figure.bounds());
            let marks = player.rig(actor.id).and_then(|rig| rig.face().landmarks());
            let eyes =
                marks.and_then(|own| Some((*figure.world.get(own.node)? * own.from_node.inverse()).translation.into()));
            faces.extend((!actor.is_prop).then_some((actor.id, eyes.unwrap_or(head.center()), head.size().y)));
            solids.push(Solid::new(figure));
        }
        Self { view: player.camera(&moment).view(), aspect: scene.aspect(), state, set, solids, faces }
    }

    fn face(&self, actor: Id<Actor>) -> Option<(Vec3, f32)> {
        self.faces.iter().find(|own| own.0 == actor).map(|own| (own.1, own.2))
    }

    fn place_of(&self, point: Vec3) -> Option<Vec2> {
        self.view.project(point, self.aspect).filter(|own| own.abs().max_element() <= 1.0)
    }

    /// How large something at a point is shown.
    fn scale(&self, point: Vec3) -> f32 {
        self.view.lens / self.view.eye.distance(point)
    }

    /// Above zero for a camera on one side of the line from one to the other, and below it on the other side.
    fn side(&self, [first, second]: [Id<Actor>; 2]) -> Option<f32> {
        let [first, second] = [self.face(first)?.0, self.face(second)?.0];
        let [line, out] =
            [second - first, self.view.eye - first.midpoint(second)].map(|own| own.with_y(0.0).normalize_or_zero());
        Some(line.cross(out).y).filter(|own| own.abs() > ON_THE_LINE)
    }

    /// Whom a cut is about, if they are in the picture: its speaker, or else its shot's subject.
    fn principal(&self, cut: &Cut) -> Option<Id<Actor>> {
        let framed =
            self.state.framing.subject.filter(|_| !matches!(self.state.framing.kind, ShotKind::Free | ShotKind::Group));
        let candidates = cut.lines.iter().filter_map(|line| line.speaker).chain(framed);
        candidates.into_iter().find(|own| self.face(*own).is_some_and(|(face, _)| self.place_of(face).is_some()))
    }
}

/// Whether the same faces are shown from nearly, but not quite, the same place.
fn jumps(before: &Look, after: &Look) -> bool {
    let seen = |look: &Look| {
        look.faces.iter().filter(|own| look.place_of(own.1).is_some()).map(|own| own.0).collect::<Vec<_>>()
    };
    let changes = |actor: &Id<Actor>| {
        let [from, to] = [before.face(*actor)?.0, after.face(*actor)?.0];
        let (angle, growth) =
            ((before.view.eye - from).angle_between(after.view.eye - to), after.scale(to) / before.scale(from));
        // The same point through both cameras, so that a change of pose under a held shot is no jump.
        let shift = before.place_of(to).map_or(1.0, |own| own.distance(after.place_of(to).unwrap_or(own)));
        Some((angle.to_degrees(), growth.max(growth.recip()), shift))
    };
    let all: Vec<(f32, f32, f32)> = seen(after).iter().filter_map(changes).collect();
    let is_held = |own: &(f32, f32, f32)| own.0 < 1.5 && own.1 < 1.03 && own.2 < 0.03;
    seen(before) == seen(after) && !all.iter().all(is_held) && all.iter().all(|own| own.0 < JUMP.0 && own.1 < JUMP.1)
}

/// One walk through a scene's cuts.
struct Watch<'a, 'b> {
    finder: &'a mut Finder<'b>,
    scene: &'a Scene,
    sceneries: HashMap<AssetPath, Solid>,
    /// Those who overlapped in the cut before, which is reported once.
    overlapping: BTreeSet<[Id<Actor>; 2]>,
}

impl Finder<'_> {
    pub(super) fn continuity(&mut self, scene: &Scene, progress: &Progress) {
        let (player, mut before) = (Player::new(self.project, scene, self.library), None);
        let mut watch = Watch { finder: self, scene, sceneries: HashMap::new(), overlapping: BTreeSet::new() };
        for (index, (start, cut)) in scene.timed_cuts().enumerate().take_while(|_| !progress.is_cancelled()) {
            watch.finder.cut = Some((cut.id, index + 1));
            let steps = (cut.length / 12).clamp(1, MOST_SAMPLES - 1);
            let frames = (0..=steps).map(|step| (cut.length - 1) * step / steps);
            let mut looks: Vec<(i32, Look)> =
                frames.map(|frame| (frame, Look::at(&player, start + i64::from(frame)))).collect();
            if let Some((earlier, last)) = before.take() {
                watch.join([earlier, cut], [&last, &looks[0].1]);
            }
            watch.overlaps(&looks);
            if !looks.iter().any(|(frame, look)| watch.is_inside(look, *frame)) {
                watch.speakers(cut, |frame| Look::at(&player, start + i64::from(frame)));
            }
            before = looks.pop().map(|(_, look)| (cut, look));
        }
        self.cut = None;
    }
}

impl Watch<'_, '_> {
    fn name(&self, actor: Option<Id<Actor>>) -> &str {
        actor.and_then(|id| self.scene.actor(id)).map_or("the scenery", |own| &own.name)
    }

    /// The first thing in a look, the scenery last, that passes a test. The scenery has no actor.
    fn first(&mut self, look: &Look, test: impl Fn(&Solid) -> bool) -> Option<Option<Id<Actor>>> {
        let scenery = look.set.model.as_ref().and_then(|path| {
            let model = self.finder.library.model(path)?;
            let make = || Solid::new(Figure::new(&model, Sample::rest(&model), glam::Affine3A::IDENTITY));
            Some(&*self.sceneries.entry(path.clone()).or_insert_with(make))
        });
        look.solids.iter().chain(scenery).find(|own| test(own)).map(|own| own.figure.actor)
    }

    fn is_inside(&mut self, look: &Look, frame: i32) -> bool {
        let is_buried =
            look.view.eye.y < -0.02 && (look.set.ground_shown || matches!(look.set.model, Some(AssetPath::Builtin(_))));
        let message = match self.first(look, |own| own.encloses(look.view.eye)) {
            Some(actor) => format!("the camera is inside {}", self.name(actor)),
            None if is_buried => "the camera is under the ground".into(),
            None => return false,
        };
        self.finder.warn(Check::CameraInside, (Item::Camera, Some(frame)), "", message);
        true
    }

    /// Half way through each line. Someone who is not on stage is taken to be heard from elsewhere.
    fn speakers(&mut self, cut: &Cut, look_at: impl Fn(i32) -> Look) {
        for line in cut.lines.iter().filter(|line| !line.unspoken && (0..cut.length).contains(&line.start)) {
            let frame = line.start.midpoint(line.end().min(cut.length));
            let (look, place) = (look_at(frame), (Item::Clip(cut.id, ClipId::Line(line.id)), Some(frame)));
            let Some((face, size)) = line.speaker.and_then(|own| look.face(own)) else { continue };
            let points = [[0.0, 0.0], [-0.2, 0.0], [0.2, 0.0], [-0.1, -0.25], [0.1, -0.25]]
                .map(|[x, y]| face + look.view.rotation * Vec3::new(x, y, 0.0) * size);
            let hides = |own: &Solid| {
                own.figure.actor != line.speaker
                    && points.iter().filter(|point| !own.hides(**point, look.view.eye)).nth(2).is_none()
            };
            if look.place_of(face).is_none() {
                let message = format!("{} speaks, but their face is out of the picture", self.name(line.speaker));
                self.finder.warn(Check::SpeakerOutOfFrame, place, "", message);
            } else if let Some(other) = self.first(&look, hides) {
                let message = format!("{} speaks, but is hidden behind {}", self.name(line.speaker), self.name(other));
                self.finder.warn(Check::SpeakerHidden, place, "", message);
            }
        }
    }

    fn overlaps(&mut self, looks: &[(i32, Look)]) {
        let mut found = BTreeSet::new();
        for (frame, look) in looks {
            let body = |own: &Solid| {
                let actor = own
                    .figure
                    .actor
                    .filter(|id| look.face(*id).is_some() && look.state.actor(*id).attachment.holder.is_none())?;
                let hips = own
                    .figure
                    .model
                    .bone(Bone::Hips)
                    .map_or(own.bounds.center(), |node| own.figure.world[node].translation.into());
                Some((actor, hips, own.bounds.size().max_element()))
            };
            let bodies: Vec<(Id<Actor>, Vec3, f32)> = look.solids.iter().filter_map(body).collect();
            for (first, second) in
                bodies.iter().enumerate().flat_map(|(index, own)| bodies[..index].iter().map(move |other| (other, own)))
            {
                // People are about three times as tall as they are round.
                let is_overlap =
                    ((first.1 - second.1) * Vec3::new(1.0, 0.3, 1.0)).length() < GIRTH * first.2.midpoint(second.2);
                if is_overlap && found.insert([first.0, second.0]) && !self.overlapping.contains(&[first.0, second.0]) {
                    let message =
                        format!("{} and {} stand in each other", self.name(Some(first.0)), self.name(Some(second.0)));
                    self.finder.warn(
                        Check::Overlap,
                        (Item::Actor(second.0), Some(*frame)),
                        &first.0.to_string(),
                        message,
                    );
                }
            }
        }
        self.overlapping = found;
    }

    /// The last frame of one cut against the first of the next.
    fn join(&mut self, [earlier, cut]: [&Cut; 2], [before, after]: [&Look; 2]) {
        // A transition or a change of set says that time has passed, and a cut that jumps away is not followed by this.
        let leads_here = earlier.destinations().all(|own| own == koma_core::document::Destination::Onward)
            && cut.condition.is_empty();
        if cut.transition.style != TransitionStyle::Cut || before.set != after.set || !leads_here || !cut.sets_a_shot()
        {
            return;
        }
        if jumps(before, after) {
            let message = "the shot is so like the one before that it jumps; go closer or wider, or 30° round";
            self.finder.warn(Check::JumpCut, (Item::Camera, Some(0)), "", message.into());
        }
        let Some(own) = after.principal(cut) else { return };
        let watched = if let Target::Actor(other) = after.state.actor(own).gaze.target { Some(other) } else { None };
        let other = before.principal(earlier).and_then(|last| if last == own { watched } else { Some(last) });
        let Some(other) = other.filter(|other| *other != own) else { return };
        if before.side([own, other]).zip(after.side([own, other])).is_some_and(|(before, after)| before * after < 0.0) {
            let names = [own, other].map(|own| self.name(Some(own)));
            let message =
                format!("the camera has crossed the line between {} and {}, so they change sides", names[0], names[1]);
            self.finder.warn(Check::CrossedLine, (Item::Camera, Some(0)), "", message);
        }
    }
}
