//! Turns beats into ordinary cuts.

use std::collections::BTreeMap;

use glam::Vec3;
use koma_core::assets::{Library, builtin_model};
use koma_core::base::words::{excerpt, reading_length};
use koma_core::document::{
    Actor, AssetPath, Cut, Framing, Group, Id, Line, MotionSource, Project, Scene, ShotSize, State, Target, Value,
};
use koma_core::play::Player;

use super::beats::{Beat, Kind, Reading};
use super::coverage::{Coverage, Shot};
use super::floor::{self, GAZE, Spot};
use super::lexicon::{self, Passing, Words};
use crate::direct::{CutFraming, CutMoves, Gait, SceneWalking, staging};
use crate::edit::{CutKeying, CutLengthInternal, SceneItems};

/// Latin letters a second, and the seconds that any line takes besides.
const READING: (f64, f64) = (15.0, 0.6);
/// Seconds before a line and after it.
pub(super) const LEAD: f64 = 0.17;
const TAIL: f64 = 0.25;
/// How many cuts an emotion stays on a face for.
const MOOD: usize = 3;

/// How one person is left by the cuts so far.
#[derive(Clone, Default)]
struct Bearing {
    motion: &'static str,
    face: BTreeMap<String, f32>,
    /// The cut in which the face was last given a feeling.
    felt_in: usize,
    target: Target,
    has_left: bool,
}

pub(super) struct Blocking<'a> {
    project: &'a Project,
    library: &'a Library,
    scene: Scene,
    is_japanese: bool,
    /// By seat, as are the next two.
    actors: &'a [Id<Actor>],
    spots: Vec<Spot>,
    bearings: Vec<Bearing>,
}

impl<'a> Blocking<'a> {
    /// A cut for each beat. `scene` gives the picture's shape and rate, and the actors.
    pub(super) fn cuts(
        project: &'a Project,
        library: &'a Library,
        scene: &Scene,
        actors: &'a [Id<Actor>],
        Reading { beats, is_japanese, .. }: &Reading,
    ) -> Vec<Cut> {
        let widths: Vec<_> =
            actors.iter().map(|id| Some(staging::width(project, scene.actor(*id)?, library))).collect();
        let mut blocking = Self {
            spots: floor::spots(&widths, beats),
            bearings: vec![Bearing::default(); actors.len()],
            scene: Scene { cuts: Vec::new(), lanes: Default::default(), ..scene.clone() },
            is_japanese: *is_japanese,
            project,
            library,
            actors,
        };
        let mut coverage = Coverage::new(scene.aspect());
        for (index, beat) in beats.iter().enumerate() {
            let mut cut = blocking.timed(beat, beats.get(index + 1));
            let walkers = blocking.place(&mut cut, beat);
            let shot = coverage.next(beat, &blocking.spots);
            blocking.act(&mut cut, beat, shot.is_some());
            blocking.scene.cuts.push(cut.into());
            walkers.into_iter().for_each(|seat| _ = blocking.walk(seat, beat));
            shot.into_iter().for_each(|shot| blocking.film(&shot));
        }
        let mut cuts: Vec<Cut> = blocking.scene.cuts.iter().map(|cut| Cut::clone(cut)).collect();
        cuts.iter_mut().for_each(|cut| cut.actors.retain(|id, _| scene.actor(*id).is_some()));
        cuts
    }

    /// With its name, its length and its line.
    fn timed(&self, beat: &Beat, next: Option<&Beat>) -> Cut {
        let (entry, frames, now) =
            (&beat.entry, |seconds: f64| self.scene.rate.frames_in(seconds), self.scene.length() as i32);
        let voice = self.project.script.voice(&entry.voice);
        let timing = voice.as_ref().and_then(AssetPath::timing_beside);
        let longest =
            entry.translations.values().chain([&entry.text]).map(|own| reading_length(own)).fold(0.0, f64::max);
        let heard = voice.as_ref().and_then(|own| self.library.sound(own)).map(|own| own.seconds() + TAIL);
        let (start, length) = match entry.times {
            Some([start, end]) => (frames(start) - now, frames(end) - frames(start)),
            None => (frames(LEAD), frames(heard.unwrap_or((READING.1 + longest / READING.0).max(1.1)))),
        };
        let gesture = beat.motion.and_then(builtin_model).and_then(|own| Some(f64::from(own.clips.first()?.duration)));
        let named = |english: &str, japanese: &str| String::from(if self.is_japanese { japanese } else { english });
        let (name, natural) = match beat.kind {
            Kind::Opening => (named("Establishing shot", "状況説明"), frames(2.5)),
            Kind::Line => (excerpt(&entry.text, 28), start + length + frames(if heard.is_some() { 0.0 } else { TAIL })),
            Kind::Action => (excerpt(&entry.text, 28), frames(gesture.map_or(1.4, |own| own.clamp(1.2, 2.4)))),
            Kind::Reaction => (named("Reaction", "リアクション"), frames(1.0)),
            Kind::Pause => (named("Pause", "間"), frames(1.4)),
            Kind::Closing => (named("Closing shot", "締め"), frames(2.5)),
        };
        // A cue's cut starts just before it, but not before the last cue has ended.
        let until = next
            .filter(|own| own.kind == Kind::Line)
            .and_then(|own| own.entry.times)
            .map(|[next, _]| frames(next.min((next - LEAD).max(entry.times.map_or(0.0, |own| own[1])))) - now);
        let line = (beat.kind == Kind::Line).then(|| Line {
            label: entry.label.clone(),
            speaker: beat.who.first().map(|&seat| self.actors[seat]),
            text: entry.text.clone(),
            translations: entry.translations.clone(),
            emotion: beat.emotion.clone(),
            unspoken: beat.is_thought,
            start: start.max(0),
            length: length.clamp(1, 1_000_000),
            voice,
            timing,
            ..Line::default()
        });
        let mut cut = Cut { name, notes: beat.notes.clone(), lines: line.into_iter().collect(), ..Cut::default() };
        cut.set_length(until.unwrap_or(natural).into());
        cut
    }

    /// Returns the seats of those who walk on or off in the cut.
    fn place(&mut self, cut: &mut Cut, beat: &Beat) -> Vec<usize> {
        let (is_first, mut walkers) = (self.scene.cuts.is_empty(), Vec::new());
        for (seat, (spot, bearing)) in self.spots.iter_mut().zip(&mut self.bearings).enumerate() {
            let mut set =
                |name: &str, value: Value| cut.set_value(&Group::Place(self.actors[seat]).track(name), 0, value);
            if is_first {
                set("position", Value::Vector(spot.position));
                set("rotation", Value::Vector(Vec3::Y * spot.turn));
            }
            if std::mem::take(&mut bearing.has_left) || (is_first && !spot.is_present) {
                spot.is_present = false;
                set("visible", Value::Flag(false));
            }
            match beat.passing.filter(|_| beat.who.contains(&seat)) {
                Some(Passing::Enter) if !spot.is_present => {
                    let way = spot.position - spot.wings();
                    set("position", Value::Vector(spot.wings()));
                    set("rotation", Value::Vector(Vec3::Y * way.x.atan2(way.z).to_degrees().round()));
                    set("visible", Value::Flag(true));
                    spot.is_present = true;
                }
                Some(Passing::Exit) if spot.is_present => bearing.has_left = true,
                _ => continue,
            }
            walkers.push(seat);
        }
        walkers
    }

    fn walk(&mut self, seat: usize, beat: &Beat) -> Option<()> {
        let (id, spot, actor) = (self.scene.cuts.last()?.id, self.spots[seat], self.actors[seat]);
        let (start, is_leaving) = (self.scene.cut_start(id)?, self.bearings[seat].has_left);
        let goal = if is_leaving { spot.wings() } else { spot.position };
        let gait = if Words::of(&beat.entry.text).has(lexicon::HURRY) { Gait::Run } else { Gait::Walk };
        let walked =
            self.scene.walk_to(&Player::new(self.project, &self.scene, self.library), start, actor, goal, gait);
        let (turning, cut) = (self.scene.rate.frames_in(0.5), self.scene.cut_mut(id)?);
        self.bearings[seat].motion = "";
        match walked.and_then(|clip| cut.clip(clip)).map(|(_, clip)| clip.length) {
            Some(arrival) if !is_leaving => {
                let (track, from) = (Group::Place(actor).track("rotation"), (arrival - turning).max(2));
                let heading = cut.track(&track)?.values().pop()?;
                cut.key_value(&track, from, heading);
                cut.key_value(&track, arrival, Value::Vector(Vec3::Y * spot.turn));
                cut.set_length((arrival + turning).into());
            }
            Some(_) => {}
            // A model that cannot walk is simply there.
            None => {
                cut.set_value(&Group::Place(actor).track("position"), 0, Value::Vector(spot.position));
                cut.set_value(&Group::Place(actor).track("rotation"), 0, Value::Vector(Vec3::Y * spot.turn));
            }
        }
        Some(())
    }

    /// Each person's motion, face and gaze, where they change. `is_new_shot` hides a sudden change.
    fn act(&mut self, cut: &mut Cut, beat: &Beat, is_new_shot: bool) {
        let (index, fade) = (self.scene.cuts.len(), self.scene.rate.frames_in(0.3));
        let is_present = |seat: &usize| self.spots[*seat].is_present;
        let (lead, towards) = (beat.who.first().copied().filter(is_present), beat.towards.filter(is_present));
        for seat in (0..self.actors.len()).filter(is_present) {
            let (actor, bearing, is_acting) = (self.actors[seat], &mut self.bearings[seat], beat.who.contains(&seat));
            let motion = if is_acting { motion_for(beat, index) } else { None }
                .unwrap_or(["idle", "hand-on-hip", "idle", "arms-crossed"][seat % 4]);
            let is_gesture = koma_assets::find(motion).is_some_and(|own| own.kind == koma_assets::Kind::Gesture);
            let character = self.scene.actor(actor).and_then(|own| own.character);
            let can_move =
                self.library.character_model(self.project, character).is_none_or(|own| own.mapping_fault().is_none());
            if (motion != bearing.motion || is_gesture) && can_move {
                let mut clip = self.scene.new_clip(0);
                clip.set_source(MotionSource::Builtin(motion.into()));
                clip.fade = if is_new_shot { 0 } else { fade };
                cut.actors.entry(actor).or_default().motions.push(clip);
                bearing.motion = motion;
            }

            // A line's own emotion lies over the face, which holds what is left of it.
            let face = match beat.emotion.as_str() {
                "" if is_acting && beat.kind == Kind::Line => None,
                emotion if is_acting && !emotion.is_empty() => {
                    bearing.felt_in = index;
                    Some(if beat.kind == Kind::Line { lexicon::aftermath(emotion) } else { (emotion, 1.0) })
                }
                _ if index > bearing.felt_in + MOOD => None,
                _ => bearing.face.first_key_value().map(|(own, weight)| match lexicon::aftermath(own) {
                    (same, _) if same == own => (same, *weight),
                    other => other,
                }),
            };
            let face: BTreeMap<String, f32> = face.map(|(name, weight)| (name.into(), weight)).into_iter().collect();
            match (face == bearing.face, is_new_shot) {
                (true, _) => {}
                (_, true) => cut.set_face(actor, 0, &bearing.face, &face),
                (_, false) => cut.key_face(actor, [fade, fade], &bearing.face, &face),
            }
            bearing.face = face;

            let watched = if is_acting { towards.filter(|_| !beat.is_thought && !bearing.has_left) } else { lead };
            let neighbour = || (0..self.actors.len()).filter(is_present).find(|&other| other != seat && index == 0);
            let target = watched
                .filter(|&other| other != seat)
                .or_else(neighbour)
                .map(|other| Target::Actor(self.actors[other]));
            let target = target.unwrap_or(if is_acting { Target::Nothing } else { bearing.target });
            let has_gone = |(other, spot): (&Id<Actor>, &Spot)| target == Target::Actor(*other) && !spot.is_present;
            let target = if self.actors.iter().zip(&self.spots).any(has_gone) { Target::Nothing } else { target };
            if target != bearing.target {
                cut.set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(target));
                bearing.target = target;
            }
        }
        for &actor in self.actors.iter().filter(|_| index == 0) {
            cut.set_value(&Group::Gaze(actor).track("weight"), 0, Value::Number(GAZE));
        }
    }

    /// Gives the last cut its shot.
    fn film(&mut self, shot: &Shot) {
        let (&Shot { kind, size, side, height, across, .. }, rate) = (shot, self.scene.rate);
        let [subject, partner] = [shot.subject, shot.partner].map(|seat| seat.map(|seat| self.actors[seat]));
        let Some(cut) = self.scene.cuts.last_mut() else { return };
        cut.set_framing(&Framing { kind, subject, partner, size, side, height, across, ..Framing::default() });
        shot.movement.into_iter().for_each(|own| cut.add_move(own, rate.frames_in(LEAD), &State::default(), rate));
        let is_close = subject.is_some() && size < ShotSize::Knee;
        cut.set_value(&Group::Post.track("blur"), 0, Value::Number(if is_close { 0.4 } else { 0.0 }));
        cut.set_value(&Group::Post.track("focus"), 0, Value::Actor(subject));
    }
}

/// What the body of someone who acts in a beat does. `None` leaves them at rest.
fn motion_for(beat: &Beat, index: usize) -> Option<&'static str> {
    let felt = match beat.emotion.as_str() {
        _ if beat.passing.is_some() => return None,
        "laugh" => Some("laugh"),
        _ if beat.kind != Kind::Line => None,
        _ if beat.is_thought => Some("think"),
        "angry" | "rage" => Some("insist"),
        "smug" => Some("hand-on-hip"),
        "disgusted" => Some("arms-crossed"),
        "sad" | "crying" | "embarrassed" | "afraid" | "surprised" => Some("idle"),
        _ if reading_length(&beat.entry.text) > 36.0 && index.is_multiple_of(2) => Some("explain"),
        _ => Some("talk"),
    };
    beat.motion.filter(|_| beat.passing.is_none()).or(felt)
}
