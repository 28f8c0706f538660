use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{Affine3A, Vec3};

use super::compile::{self, Casting, Entry};
use super::memory::Memory;
use super::stage::Stage;
use super::{Captions, Figure, Frame, Library, Moment, View};
use crate::crowd::Gathering;
use crate::direct::{self, Mark};
use crate::document::{Actor, Camera, Cut, Effect, Framing, Id, MotionClip, Project, Scene, Shared, State, Subtitles};
use crate::motion::{Playing, Rig};
use crate::time::Ticks;

/// The frames of a cut through which a clip has its layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipSpan<'a> {
    /// It may belong to an earlier cut.
    pub clip: &'a MotionClip,
    pub frames: Range<i32>,
    /// Those on which its motion runs out or starts again.
    pub seams: Vec<i32>,
}

/// A scene, compiled. A moment gives the same frame whatever was asked before.
#[derive(Debug)]
pub struct Player {
    /// Without its disabled cuts.
    scene: Scene,
    /// For each actor.
    pub(super) cast: Vec<Arc<Casting>>,
    /// For each cut.
    played: Vec<Shared<Cut>>,
    entries: Vec<Entry>,
    cut_indices: HashMap<Id<Cut>, usize>,
    seats: HashMap<Id<Actor>, usize>,
    pub(super) subtitles: Subtitles,
    /// With their actors' seats.
    pub(super) crowds: Vec<(usize, Gathering)>,
    pub(super) effects: Vec<Shared<Effect>>,
    /// Each look's name, and its track's.
    pub(super) look_tracks: Vec<(String, String)>,
    pub(crate) library: Library,
    memory: Mutex<Memory>,
}

impl Player {
    /// Whatever `library` lacks is played by a placeholder.
    pub fn new(project: &Project, scene: &Scene, library: &Library) -> Self {
        let mut scene = scene.clone();
        scene.cuts.retain(|cut| !cut.disabled);
        if scene.cuts.is_empty() {
            scene.insert_cut(0);
        }
        let (cast, played) = (compile::cast(project, &scene, library), compile::played(&scene));
        Self {
            entries: compile::entries(project, (&scene, &played), &cast, library),
            played,
            crowds: (0..)
                .zip(&scene.actors)
                .filter_map(|(seat, own)| Some((seat, Gathering::new(project, own.crowd.as_ref()?, library))))
                .collect(),
            effects: project.effects.clone(),
            look_tracks: project.all_looks().map(|(track, own)| (own.name.clone(), track)).collect(),
            cut_indices: scene.cuts.iter().enumerate().map(|(index, cut)| (cut.id, index)).collect(),
            seats: scene.actors.iter().enumerate().map(|(seat, actor)| (actor.id, seat)).collect(),
            scene,
            cast,
            subtitles: project.subtitles.clone(),
            library: library.clone(),
            memory: Mutex::default(),
        }
    }

    /// As [`Self::new`], after an edit. It is quicker to seek in the cuts whose action the edit left alone.
    #[must_use]
    pub fn recompiled(&self, project: &Project, scene: &Scene, library: &Library) -> Self {
        let new = Self::new(project, scene, library);
        let memory = self.memory().part(|cut| {
            let moment = Moment::opening(cut, Ticks(0));
            new.cut_indices.contains_key(&cut) && self.stage(&moment).moves_as(&new.stage(&moment))
        });
        Self { memory: memory.into(), ..new }
    }

    /// Without its disabled cuts.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The moment that a frame of the timeline stands for, with no waits or jumps before it; see [`super::Route`] for
    /// those. A frame outside the scene belongs to its nearest cut.
    pub fn moment_at(&self, frame: i64) -> Moment {
        let within = |index: usize| {
            let (entry, cut) = (&self.entries[index], &self.played[index]);
            let time = Ticks::from_frames(frame - entry.start);
            Moment {
                time,
                variables: entry.variables_at(cut, time),
                ..Moment::opening(cut.id, Ticks::from_frames(frame))
            }
        };
        let index = self.entries.partition_point(|entry| entry.start <= frame).saturating_sub(1);
        let moment = within(index);
        let left = index.checked_sub(1).map(within).map(|mut left| {
            left.pass(Ticks(0) - moment.time);
            Arc::new(left)
        });
        Moment { left, ..moment }
    }

    /// The value of every animatable field. A moment in a cut that the scene lacks is taken in its first.
    pub fn state(&self, moment: &Moment) -> State {
        let Stage { cut, entry, .. } = self.stage(moment);
        entry.state.during(cut, moment.time)
    }

    /// The camera that films a moment.
    pub fn camera(&self, moment: &Moment) -> Camera {
        self.stage(moment).camera(moment.elapsed())
    }

    /// The same before its moves: as its keys place it, or as its framing is solved.
    pub fn placed_camera(&self, moment: &Moment) -> Camera {
        let stage = self.stage(moment);
        stage.placed_camera(moment.elapsed(), &stage.shared(moment.elapsed()))
    }

    /// The camera that a framing would give for the actors as they stand at a moment.
    pub fn camera_for(&self, moment: &Moment, framing: &Framing) -> Camera {
        let (stage, lens) = (self.stage(moment), framing.size.lens());
        let marks: Vec<Mark> = stage
            .seats_in(framing, moment.elapsed())
            .into_iter()
            .map(|seat| stage.mark_at(seat, moment.elapsed()))
            .collect();
        direct::solve(framing, &marks, &Camera { lens, ..Camera::default() }, self.scene.aspect())
            .unwrap_or_else(|| self.placed_camera(moment))
    }

    pub fn frame(&self, moment: &Moment) -> Frame {
        let stage = self.stage(moment);
        Frame { crossing: stage.crossing(), titles: stage.titles(), captions: stage.captions(), ..stage.picture() }
    }

    /// Has a frame seen from another view, in a picture of some shape: crowds and effects are worked out for that one.
    pub fn look_from(&self, moment: &Moment, frame: &mut Frame, view: View, aspect: f32) {
        let (stage, shot) = (self.stage(moment), &mut frame.shot);
        if shot.view != view {
            shot.view = view;
            stage.add_crowds(shot, aspect);
            stage.add_effects(shot, &Camera::default());
            shot.view = view;
        }
    }

    /// A frame's alone.
    pub fn captions(&self, moment: &Moment) -> Captions {
        self.stage(moment).captions()
    }

    /// A frame with no transition, titles or captions.
    pub fn bare_frame(&self, moment: &Moment) -> Frame {
        self.stage(moment).picture()
    }

    /// The clips that an actor is playing, by layer and oldest first. Some may belong to earlier cuts.
    pub fn playing(&self, moment: &Moment, actor: Id<Actor>) -> Vec<Playing> {
        self.seat(actor).map(|seat| self.stage(moment).entry.mixers[seat].playing(moment.time)).unwrap_or_default()
    }

    /// An actor's clips in a cut, by layer and in order. One that never shows has no frames.
    pub fn clip_spans(&self, cut: Id<Cut>, actor: Id<Actor>) -> Vec<ClipSpan<'_>> {
        let Some((&index, seat)) = self.cut_indices.get(&cut).zip(self.seat(actor)) else { return Vec::new() };
        let frame = |time: Ticks| time.frame().clamp(0, self.scene.cuts[index].length.into()) as i32;
        let cues: Vec<_> = self.entries[index].mixers[seat].spans().collect();
        let spans = cues.iter().enumerate().map(|(at, &(clip, start, end))| {
            let next = cues.get(at + 1).filter(|(next, ..)| next.layer() == clip.layer()).map(|(_, start, _)| *start);
            // A clip that fades into the next over their overlap lasts to its own end.
            let overlaps = |end: &Ticks| {
                cues.get(at + 1).is_some_and(|(own, from, _)| *from + Ticks::from_frames(own.fade) == *end)
            };
            let next = next.filter(|_| clip.length == 0 || !end.as_ref().is_some_and(overlaps));
            let frames = frame(start)..frame(end.into_iter().chain(next).min().unwrap_or(Ticks(i64::MAX)));
            ClipSpan { clip, seams: self.entries[index].mixers[seat].seams(clip, &frames), frames }
        });
        spans.collect()
    }

    /// The moment whose pose an actor is holding.
    pub fn held(&self, moment: &Moment, actor: Id<Actor>) -> Moment {
        let (stage, now, mut held) = (self.stage(moment), moment.elapsed(), moment.clone());
        held.pass(self.seat(actor).map_or(now, |seat| stage.timing(seat, now, &stage.state(seat, now)).pose) - now);
        held
    }

    /// An actor as they are shown, but without look-at, springs and expressions.
    pub fn pure_figure(&self, moment: &Moment, actor: Id<Actor>) -> Option<Figure> {
        let (stage, seat, now) = (self.stage(moment), self.seat(actor)?, moment.elapsed());
        let state = stage.state(seat, now);
        let timing = stage.timing(seat, now, &state);
        let sample = stage.pure_pose(seat, timing.pose, &stage.state(seat, timing.pose));
        let placement = stage.placement(seat, now, (&state, &timing), 0);
        Some(Figure { actor: Some(actor), ..Figure::new(self.cast[seat].rig.model(), sample, placement) })
    }

    /// Where an actor's feet are in the world, by their place and their motions' travel.
    pub fn position(&self, moment: &Moment, actor: Id<Actor>) -> Option<Vec3> {
        let (stage, seat, now) = (self.stage(moment), self.seat(actor)?, moment.elapsed());
        Some(stage.pure_placement(seat, now, &stage.state(seat, now), 0).translation.into())
    }

    /// The point in the world that an actor is asked to look at.
    pub fn gaze_target(&self, moment: &Moment, actor: Id<Actor>) -> Option<Vec3> {
        let (stage, seat, now) = (self.stage(moment), self.seat(actor)?, moment.elapsed());
        stage.target(seat, now, &stage.state(seat, now))
    }

    /// From the space that an actor's place is given in to the world: the bone that they are attached to, if any.
    pub fn anchor(&self, moment: &Moment, actor: Id<Actor>) -> Affine3A {
        let (stage, now) = (self.stage(moment), moment.elapsed());
        self.seat(actor).map_or(Affine3A::IDENTITY, |seat| stage.anchor(now, &stage.state(seat, now), 0))
    }

    pub fn rig(&self, actor: Id<Actor>) -> Option<&Rig> {
        Some(&self.cast[self.seat(actor)?].rig)
    }

    /// How many poses have been worked out for frames. One that is held counts once.
    pub fn pose_updates(&self) -> u64 {
        self.memory().pose_updates
    }

    pub(super) fn seat(&self, actor: Id<Actor>) -> Option<usize> {
        self.seats.get(&actor).copied()
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn index_of(&self, cut: Id<Cut>) -> Option<usize> {
        self.cut_indices.get(&cut).copied()
    }

    /// A cut without what is muted. For one that the scene lacks, the first.
    pub(crate) fn played(&self, cut: Id<Cut>) -> &Cut {
        &self.played[self.index_of(cut).unwrap_or(0)]
    }

    pub(super) fn stage<'a>(&'a self, moment: &'a Moment) -> Stage<'a> {
        let index = self.index_of(moment.cut).unwrap_or(0);
        let (cut, entry, ambient) = (&*self.played[index], &self.entries[index], moment.ambient - moment.elapsed());
        Stage { player: self, cut, entry, moment, ambient, last_camera: Default::default() }
    }
}
