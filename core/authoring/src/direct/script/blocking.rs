//! Turns beats into ordinary cuts.

use std::collections::BTreeMap;

use glam::Vec3;
use koma_core::assets::{Library, builtin_model};
use koma_core::base::words::{excerpt, reading_length};
use koma_core::document::{
    Actor, AssetPath, BeatKind, Cut, Framing, Gait, Group, Id, Line, MotionSource, Project, Scene, ShotSize, State,
    Target, Value, Walk,
};
use koma_core::geometry::BodySize;
use koma_core::play::Player;

use super::beats::{Beat, Breakdown};
use super::coverage::{Coverage, PlannedShot};
use super::cues::caption_seconds;
use super::lexicon::{self, SearchText, StageMove};
use super::marks::{self, GAZE, StageMark};
use crate::direct::scenery::{FloorSpace, body_size};
use crate::direct::{CutFraming, CutMoves, SceneWalking, staging};
use crate::edit::{CutKeying, SceneItems, SceneWalkKeys, set_cut_length};
use crate::files::{AssetPathOnDisk, ScriptVoiceFiles};
use crate::formats::script::EntryKind;

/// Latin letters a second.
const READING_SPEED: f64 = 15.0;
/// The seconds that any line takes besides.
const READING_DELAY: f64 = 0.6;
/// Seconds before a line and after it.
pub(super) const LEAD: f64 = 0.17;
const TAIL: f64 = 0.25;
/// Seconds that a silence lasts, unless the script says.
const PAUSE: f64 = 1.4;
/// How many cuts an emotion stays on a face for.
const MOOD_CUTS: usize = 3;

/// How one person is left by the cuts so far.
#[derive(Clone, Default)]
struct Continuity {
    motion: &'static str,
    face: BTreeMap<String, f32>,
    /// The cut in which the face was last given a feeling.
    felt_in: usize,
    target: Target,
    has_left: bool,
}

/// The cuts of one scene, as they are made.
pub(super) struct Blocking<'a> {
    project: &'a Project,
    library: &'a Library,
    scene: Scene,
    is_japanese: bool,
    /// By the beats' actor indices, as the next two lists are.
    actors: &'a [Id<Actor>],
    marks: Vec<StageMark>,
    continuities: Vec<Continuity>,
}

impl<'a> Blocking<'a> {
    /// A cut for each beat. `scene` gives the picture's shape and rate, and the actors.
    pub(super) fn cuts(
        project: &'a Project,
        library: &'a Library,
        scene: &Scene,
        actors: &'a [Id<Actor>],
        Breakdown { beats, is_japanese, .. }: &Breakdown,
    ) -> Vec<Cut> {
        let widths: Vec<_> =
            actors.iter().map(|id| Some(staging::width(project, scene.actor(*id)?, library))).collect();
        let body_of =
            |id: &Id<Actor>| scene.actor(*id).map_or(BodySize::PERSON, |actor| body_size(project, actor, library));
        let bodies: Vec<BodySize> = actors.iter().map(body_of).collect();
        let mut marks = marks::marks(&widths, beats);
        marks::fit_to_set(&mut marks, &bodies, beats, &FloorSpace::of(project, scene, library));
        // The cuts are made with no places for anyone else, who would all stand in the middle of the stage.
        let people = scene.actors.iter().filter(|actor| actors.contains(&actor.id));
        let mut blocking = Self {
            marks,
            continuities: vec![Continuity::default(); actors.len()],
            scene: Scene {
                cuts: Vec::new(),
                lanes: Default::default(),
                actors: people.cloned().collect(),
                ..scene.clone()
            },
            is_japanese: *is_japanese,
            project,
            library,
            actors,
        };
        let mut coverage = Coverage::new(scene.aspect());
        for (index, beat) in beats.iter().enumerate() {
            let mut cut = blocking.timed_cut(beat, beats.get(index + 1));
            let walkers = blocking.place(&mut cut, beat);
            let shot = coverage.next(beat, &blocking.marks);
            blocking.act(&mut cut, beat, shot.is_some());
            blocking.scene.cuts.push(cut.into());
            for actor_index in walkers {
                blocking.walk(actor_index, beat);
            }
            if let Some(shot) = shot {
                blocking.frame_last_cut(&shot);
            }
        }
        let mut cuts: Vec<Cut> = blocking.scene.cuts.iter().map(|cut| Cut::clone(cut)).collect();
        for cut in cuts.iter_mut() {
            cut.actors.retain(|id, _| scene.actor(*id).is_some());
        }
        cuts
    }

    /// A beat's cut, with its name, its length and its line.
    fn timed_cut(&self, beat: &Beat, next: Option<&Beat>) -> Cut {
        let entry = &beat.entry;
        let frames = |seconds: f64| self.scene.rate.frames_in(seconds);
        let now = self.scene.length() as i32;
        let voice = self.project.script.voice(&entry.voice);
        let timing = voice.as_ref().and_then(AssetPath::timing_beside);
        let longest =
            entry.translations.values().chain([&entry.text]).map(|text| reading_length(text)).fold(0.0, f64::max);
        let heard = voice.as_ref().and_then(|path| self.library.sound(path)).map(|sound| sound.seconds() + TAIL);
        let (start, length) = match entry.times {
            Some([start, end]) => (frames(start) - now, frames(end) - frames(start)),
            None => (frames(LEAD), frames(heard.unwrap_or((READING_DELAY + longest / READING_SPEED).max(1.1)))),
        };
        let gesture =
            beat.motion.and_then(builtin_model).and_then(|model| Some(f64::from(model.clips.first()?.duration)));
        let named = |english: &str, japanese: &str| String::from(if self.is_japanese { japanese } else { english });
        let (name, natural) = match beat.kind {
            BeatKind::Opening => (named("Establishing shot", "状況説明"), frames(2.5)),
            BeatKind::Line => {
                (excerpt(&entry.text, 28), start + length + frames(if heard.is_some() { 0.0 } else { TAIL }))
            }
            BeatKind::Action => {
                (excerpt(&entry.text, 28), frames(gesture.map_or(1.4, |seconds| seconds.clamp(1.2, 2.4))))
            }
            BeatKind::Reaction => (named("Reaction", "リアクション"), frames(1.0)),
            BeatKind::Pause if entry.kind == EntryKind::Caption => {
                (excerpt(&entry.text, 28), frames(caption_seconds(&entry.text)))
            }
            BeatKind::Pause if entry.kind == EntryKind::Direction => {
                (named("Pause", "間"), frames(lexicon::seconds_in(&entry.text).unwrap_or(PAUSE)))
            }
            BeatKind::Pause => (named("Pause", "間"), frames(PAUSE)),
            BeatKind::Closing => (named("Closing shot", "締め"), frames(2.5)),
        };
        // A cue's cut starts just before it, but not before the last cue has ended.
        let next_cue = next.filter(|next| next.kind == BeatKind::Line).and_then(|next| next.entry.times);
        let cue_end = entry.times.map_or(0.0, |[_, end]| end);
        let until = next_cue.map(|[start, _]| frames(start.min((start - LEAD).max(cue_end))) - now);
        // A line is said only if it starts within its cut.
        let least = if beat.kind == BeatKind::Line { start.max(0) + 1 } else { 0 };
        let line = (beat.kind == BeatKind::Line).then(|| Line {
            label: entry.label.clone(),
            speaker: beat.performers.first().map(|&actor_index| self.actors[actor_index]),
            chorus: beat.performers.iter().skip(1).map(|&actor_index| self.actors[actor_index]).collect(),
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
        set_cut_length(&mut cut, until.map_or(natural, |until| until.max(least)).into());
        cut
    }

    /// Puts the actors on their marks. Returns the indices of those who walk on or off in the cut.
    fn place(&mut self, cut: &mut Cut, beat: &Beat) -> Vec<usize> {
        let is_first = self.scene.cuts.is_empty();
        let mut walkers = Vec::new();
        for (actor_index, (mark, continuity)) in self.marks.iter_mut().zip(&mut self.continuities).enumerate() {
            let mut set =
                |name: &str, value: Value| cut.set_value(&Group::Place(self.actors[actor_index]).track(name), 0, value);
            if is_first {
                set("position", Value::Vector(mark.position));
                set("rotation", Value::Vector(Vec3::Y * mark.turn));
            }
            if std::mem::take(&mut continuity.has_left) || (is_first && !mark.is_present) {
                mark.is_present = false;
                set("visible", Value::Flag(false));
            }
            match beat.stage_move.filter(|_| beat.performers.contains(&actor_index)) {
                Some(StageMove::Enter) if !mark.is_present => {
                    let way = mark.position - mark.wings;
                    set("position", Value::Vector(mark.wings));
                    set("rotation", Value::Vector(Vec3::Y * way.x.atan2(way.z).to_degrees().round()));
                    set("visible", Value::Flag(true));
                    mark.is_present = true;
                }
                Some(StageMove::Exit) if mark.is_present => continuity.has_left = true,
                _ => continue,
            }
            walkers.push(actor_index);
        }
        walkers
    }

    /// Has an actor walk on or off in the last cut.
    fn walk(&mut self, actor_index: usize, beat: &Beat) -> Option<()> {
        let id = self.scene.cuts.last()?.id;
        let mark = self.marks[actor_index];
        let actor = self.actors[actor_index];
        let start = self.scene.cut_start(id)?;
        let is_leaving = self.continuities[actor_index].has_left;
        let goal = if is_leaving { mark.wings } else { mark.position };
        let gait = Gait::running_if(SearchText::of(&beat.entry.text).has(lexicon::HURRY));
        let walk = Walk {
            point: goal,
            gait,
            turns: !is_leaving,
            heading: if is_leaving { 0.0 } else { mark.turn },
            ..Walk::default()
        };
        let walked = self.scene.add_walk(&Player::new(self.project, &self.scene, self.library), start, actor, walk)?;
        self.continuities[actor_index].motion = "";
        // A set that is only a picture has nothing to go round, and earlier drafts in it have their walks as keys.
        if !self.scene.solid {
            self.scene.walk_to_keys(&Player::new(self.project, &self.scene, self.library), id, walked.id);
        }
        if !is_leaving {
            let end = walked.end() + self.scene.rate.frames_in(0.5);
            let cut = self.scene.cut_mut(id)?;
            set_cut_length(cut, cut.length.max(end).into());
        }
        Some(())
    }

    /// Sets each actor's motion, face and gaze, where they change. `is_new_shot` hides a sudden change.
    fn act(&mut self, cut: &mut Cut, beat: &Beat, is_new_shot: bool) {
        let index = self.scene.cuts.len();
        let fade = self.scene.rate.frames_in(0.3);
        let is_present = |actor_index: &usize| self.marks[*actor_index].is_present;
        let lead = beat.performers.first().copied().filter(is_present);
        let addressee = beat.addressee.filter(is_present);
        for actor_index in (0..self.actors.len()).filter(is_present) {
            let actor = self.actors[actor_index];
            let continuity = &mut self.continuities[actor_index];
            let is_acting = beat.performers.contains(&actor_index);
            let motion = if is_acting { motion_for(beat, index) } else { None }
                .unwrap_or(["idle", "hand-on-hip", "idle", "arms-crossed"][actor_index % 4]);
            let is_gesture = koma_assets::find(motion).is_some_and(|asset| asset.kind == koma_assets::Kind::Gesture);
            let character = self.scene.actor(actor).and_then(|actor| actor.character);
            let can_move = self
                .library
                .character_model(self.project, character)
                .is_none_or(|model| model.mapping_fault().is_none());
            if (motion != continuity.motion || is_gesture) && can_move {
                let mut clip = self.scene.new_clip(0);
                clip.set_source(MotionSource::Builtin(motion.into()));
                clip.fade = if is_new_shot { 0 } else { fade };
                cut.actors.entry(actor).or_default().motions.push(clip);
                continuity.motion = motion;
            }

            // A line's own emotion lies over the face, which holds what is left of it.
            let face = match beat.emotion.as_str() {
                "" if is_acting && beat.kind == BeatKind::Line => None,
                emotion if is_acting && !emotion.is_empty() => {
                    continuity.felt_in = index;
                    Some(if beat.kind == BeatKind::Line { lexicon::aftermath(emotion) } else { (emotion, 1.0) })
                }
                _ if index > continuity.felt_in + MOOD_CUTS => None,
                _ => continuity.face.first_key_value().map(|(emotion, weight)| match lexicon::aftermath(emotion) {
                    (same, _) if same == emotion => (same, *weight),
                    other => other,
                }),
            };
            let face: BTreeMap<String, f32> = face.map(|(name, weight)| (name.into(), weight)).into_iter().collect();
            if face != continuity.face {
                if is_new_shot {
                    cut.set_face(actor, 0, &continuity.face, &face);
                } else {
                    cut.key_face(actor, [fade, fade], &continuity.face, &face);
                }
            }
            continuity.face = face;

            let watched = if is_acting { addressee.filter(|_| !beat.is_thought && !continuity.has_left) } else { lead };
            let neighbour =
                || (0..self.actors.len()).filter(is_present).find(|&other| other != actor_index && index == 0);
            let target = watched
                .filter(|&other| other != actor_index)
                .or_else(neighbour)
                .map(|other| Target::Actor(self.actors[other]));
            let target = target.unwrap_or(if is_acting { Target::Nothing } else { continuity.target });
            let has_gone =
                |(other, mark): (&Id<Actor>, &StageMark)| target == Target::Actor(*other) && !mark.is_present;
            let target = if self.actors.iter().zip(&self.marks).any(has_gone) { Target::Nothing } else { target };
            if target != continuity.target {
                cut.set_value(&Group::Gaze(actor).track("target"), 0, Value::Target(target));
                continuity.target = target;
            }
        }
        for &actor in self.actors.iter().filter(|_| index == 0) {
            cut.set_value(&Group::Gaze(actor).track("weight"), 0, Value::Number(GAZE));
        }
    }

    /// Gives the last cut its shot.
    fn frame_last_cut(&mut self, shot: &PlannedShot) {
        let &PlannedShot { kind, size, side, height, across, .. } = shot;
        let rate = self.scene.rate;
        let [subject, partner] =
            [shot.subject, shot.partner].map(|actor_index| actor_index.map(|actor_index| self.actors[actor_index]));
        let Some(cut) = self.scene.cuts.last_mut() else { return };
        cut.set_framing(&Framing { kind, subject, partner, size, side, height, across, ..Framing::default() });
        if let Some(movement) = shot.movement {
            cut.add_move(movement, rate.frames_in(LEAD), &State::default(), rate);
        }
        let is_close = subject.is_some() && size < ShotSize::Knee;
        cut.set_value(&Group::Post.track("blur"), 0, Value::Number(if is_close { 0.4 } else { 0.0 }));
        cut.set_value(&Group::Post.track("focus"), 0, Value::Actor(subject));
    }
}

/// What the body of someone who acts in a beat does. `None` leaves them at rest.
fn motion_for(beat: &Beat, index: usize) -> Option<&'static str> {
    let felt = match beat.emotion.as_str() {
        _ if beat.stage_move.is_some() => return None,
        "laugh" => Some("laugh"),
        _ if beat.kind != BeatKind::Line => None,
        _ if beat.is_thought => Some("think"),
        "angry" | "rage" => Some("insist"),
        "smug" => Some("hand-on-hip"),
        "disgusted" => Some("arms-crossed"),
        "sad" | "crying" | "embarrassed" | "afraid" | "surprised" => Some("idle"),
        _ if reading_length(&beat.entry.text) > 36.0 && index.is_multiple_of(2) => Some("explain"),
        _ => Some("talk"),
    };
    beat.motion.filter(|_| beat.stage_move.is_none()).or(felt)
}
