use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::camera;
use glam::{Affine3A, Vec3};

use super::Moment;
use super::cache::PoseCache;
use super::checkpoints::Checkpoints;
use super::compiled_cut::CompiledCut;
use super::evaluator::CutEvaluator;
use super::resources::SceneResources;
use super::sequence::CutSequence;
use crate::animation::PlayingClip;
use crate::assets::Library;
use crate::base::View;
use crate::base::time::Ticks;
use crate::camera::ShotSubject;
use crate::document::{
    Actor, Camera, Cut, Framing, Id, Lane, MotionClip, Muting, Project, Scene, Shared, State, Subtitles,
};
use crate::frame::{Captions, Figure, Frame};
use crate::motion::Rig;

/// The frames of a cut through which a clip has its layer.
#[derive(Clone, Debug, PartialEq)]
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
    sequence: CutSequence,
    pub(super) resources: Arc<SceneResources>,
    pub(super) subtitles: Subtitles,
    cache: Mutex<PoseCache>,
    checkpoints: Arc<Mutex<Checkpoints>>,
}

/// With no copy, if it is one of the project's own.
fn shared(project: &Project, scene: &Scene) -> Shared<Scene> {
    project
        .scenes
        .iter()
        .find(|own| std::ptr::eq::<Scene>(&***own, scene))
        .cloned()
        .unwrap_or_else(|| scene.clone().into())
}

impl Player {
    /// Whatever `library` lacks is played by a placeholder.
    pub fn new(project: &Project, scene: &Scene, library: &Library) -> Self {
        Self {
            sequence: CutSequence::new(shared(project, scene)),
            resources: SceneResources::new(project, scene, library, scene.lanes.disabled.clone()).into(),
            subtitles: project.subtitles.clone(),
            cache: Mutex::default(),
            checkpoints: Arc::default(),
        }
    }

    /// As [`Self::new`], after an edit. It keeps the work that the edit has left good.
    #[must_use]
    pub fn recompiled(&self, project: &Project, scene: &Scene, library: &Library) -> Self {
        self.recompiled_muting(project, scene, library, &Muting::default())
    }

    /// The same for an editor, which can mute and solo lanes.
    #[must_use]
    pub fn recompiled_muting(&self, project: &Project, scene: &Scene, library: &Library, muting: &Muting) -> Self {
        let silent_lanes = &muting.silent_lanes(&scene.actors) | &scene.lanes.disabled;
        let suits = self.resources.suits(project, scene, library, &silent_lanes);
        Self {
            sequence: self.sequence.edited(shared(project, scene), suits),
            resources: if suits {
                Arc::clone(&self.resources)
            } else {
                SceneResources::new(project, scene, library, silent_lanes).into()
            },
            subtitles: project.subtitles.clone(),
            cache: Mutex::default(),
            // They would keep models alive that have been read again.
            checkpoints: if self.library().is(library) { Arc::clone(&self.checkpoints) } else { Arc::default() },
        }
    }

    /// For its scene with other cuts, and all else as it is.
    pub fn of_edited_scene(&self, scene: &Scene) -> Self {
        self.recompiled(&self.resources.project, scene, self.library())
    }

    /// Without its disabled cuts.
    pub fn scene(&self) -> &Scene {
        &self.sequence.scene
    }

    /// Whether a lane is neither disabled nor muted.
    pub fn plays(&self, lane: Lane) -> bool {
        !self.resources.silent_lanes.contains(&lane)
    }

    /// As [`Scene::length`], in constant time.
    pub fn length(&self) -> i64 {
        self.sequence.timing.starts[self.scene().cuts.len()]
    }

    /// A cut's place among those that are enabled.
    pub fn index_of(&self, cut: Id<Cut>) -> Option<usize> {
        self.sequence.timing.indices.get(&cut).copied()
    }

    /// The place of the cut that a frame falls in, or else of the nearest.
    pub fn index_at(&self, frame: i64) -> usize {
        self.sequence.timing.starts[..self.scene().cuts.len()]
            .partition_point(|start| *start <= frame)
            .saturating_sub(1)
    }

    /// The scene's frames that the cut in a place takes up. Past the last there are none.
    pub fn frames_of(&self, index: usize) -> Range<i64> {
        let [start, end] =
            [0, 1].map(|next| self.sequence.timing.starts[index.saturating_add(next).min(self.scene().cuts.len())]);
        start..end
    }

    /// The moment that a frame of the timeline stands for, with no waits or jumps before it; see [`super::Route`] for
    /// those. A frame outside the scene belongs to its nearest cut.
    pub fn moment_at(&self, frame: i64) -> Moment {
        let within = |index: usize| {
            let entry @ CompiledCut { cut, .. } = &**self.entry(index);
            let time = Ticks::from_frames(frame - entry.start);
            Moment {
                time,
                variables: entry.variables_at(cut, time),
                ..Moment::opening(cut.id, Ticks::from_frames(frame))
            }
        };
        let index = self.index_at(frame);
        let moment = within(index);
        let left = index.checked_sub(1).map(within).map(|mut left| {
            left.pass(Ticks(0) - moment.time);
            Arc::new(left)
        });
        Moment { left, ..moment }
    }

    /// The value of every animatable field. A moment in a cut that the scene lacks is taken in its first.
    pub fn state(&self, moment: &Moment) -> State {
        let CutEvaluator { cut, entry, .. } = self.evaluator(moment);
        entry.state.during(cut, moment.time)
    }

    /// The same on a frame of the timeline, with every actor but one at their defaults. It is quicker with a large cast.
    pub fn state_of(&self, actor: Option<Id<Actor>>, frame: i64) -> State {
        let CompiledCut { cut, state, start, .. } = &**self.entry(self.index_at(frame));
        state.during_for(actor, cut, Ticks::from_frames(frame - start))
    }

    /// The camera that films a moment.
    pub fn camera(&self, moment: &Moment) -> Camera {
        self.evaluator(moment).camera(moment.elapsed())
    }

    /// The same before its moves: as its keys place it, or as its framing is solved.
    pub fn placed_camera(&self, moment: &Moment) -> Camera {
        let evaluator = self.evaluator(moment);
        evaluator.placed_camera(moment.elapsed(), &evaluator.scene_state(moment.elapsed()))
    }

    /// The camera that a framing would give for the actors as they stand at a moment.
    pub fn camera_for(&self, moment: &Moment, framing: &Framing) -> Camera {
        let (evaluator, lens) = (self.evaluator(moment), framing.size.lens());
        let marks: Vec<ShotSubject> = evaluator
            .seats_in(framing, moment.elapsed())
            .iter()
            .map(|&actor_index| evaluator.mark_at(actor_index, moment.elapsed()))
            .collect();
        camera::solve(framing, &marks, &Camera { lens, ..Camera::default() }, self.scene().aspect())
            .unwrap_or_else(|| self.placed_camera(moment))
    }

    pub fn frame(&self, moment: &Moment) -> Frame {
        self.evaluator(moment).frame()
    }

    /// Has a frame seen from another view, in a picture of some shape: crowds and effects are worked out for that one.
    pub fn look_from(&self, moment: &Moment, frame: &mut Frame, view: View, aspect: f32) {
        let (evaluator, shot) = (self.evaluator(moment), &mut frame.shot);
        if shot.view != view {
            shot.view = view;
            evaluator.add_crowds(shot, aspect);
            evaluator.add_effects(shot, &Camera::default());
            shot.view = view;
        }
    }

    /// A frame's alone.
    pub fn captions(&self, moment: &Moment) -> Captions {
        self.evaluator(moment).captions()
    }

    /// The lines being said, whether or not they are shown.
    pub fn said(&self, moment: &Moment) -> Vec<crate::frame::Caption> {
        self.evaluator(moment).said()
    }

    /// A frame with no transition, titles or captions.
    pub fn bare_frame(&self, moment: &Moment) -> Frame {
        self.evaluator(moment).picture()
    }

    /// The clips that an actor is playing, by layer and oldest first. Some may belong to earlier cuts.
    pub fn playing(&self, moment: &Moment, actor: Id<Actor>) -> Vec<PlayingClip> {
        self.actor_index(actor)
            .map(|actor_index| self.evaluator(moment).entry.mixers[actor_index].playing(moment.time))
            .unwrap_or_default()
    }

    /// An actor's clips in a cut, by layer and in order. One that never shows has no frames.
    pub fn clip_spans(&self, cut: Id<Cut>, actor: Id<Actor>) -> Vec<ClipSpan<'_>> {
        let Some((index, actor_index)) = self.index_of(cut).zip(self.actor_index(actor)) else { return Vec::new() };
        let frame = |time: Ticks| time.frame().clamp(0, self.scene().cuts[index].length.into()) as i32;
        let cues: Vec<_> = self.entry(index).mixers[actor_index].spans().collect();
        let spans = cues.iter().enumerate().map(|(at, &(clip, start, end))| {
            let next = cues.get(at + 1).filter(|(next, ..)| next.layer() == clip.layer()).map(|(_, start, _)| *start);
            // A clip that fades into the next over their overlap lasts to its own end.
            let overlaps = |end: &Ticks| {
                cues.get(at + 1).is_some_and(|(own, from, _)| *from + Ticks::from_frames(own.fade) == *end)
            };
            let next = next.filter(|_| clip.length == 0 || !end.as_ref().is_some_and(overlaps));
            let frames = frame(start)..frame(end.into_iter().chain(next).min().unwrap_or(Ticks(i64::MAX)));
            ClipSpan { clip, seams: self.entry(index).mixers[actor_index].seams(clip, &frames), frames }
        });
        spans.collect()
    }

    /// The moment whose pose an actor is holding.
    pub fn held(&self, moment: &Moment, actor: Id<Actor>) -> Moment {
        let (evaluator, now, mut held) = (self.evaluator(moment), moment.elapsed(), moment.clone());
        held.pass(
            self.actor_index(actor)
                .map_or(now, |actor_index| evaluator.timing(actor_index, now, &evaluator.body(actor_index, now)).pose)
                - now,
        );
        held
    }

    /// An actor as they are shown, but without look-at, springs and expressions.
    pub fn pure_figure(&self, moment: &Moment, actor: Id<Actor>) -> Option<Figure> {
        let (evaluator, actor_index, now) = (self.evaluator(moment), self.actor_index(actor)?, moment.elapsed());
        let state = evaluator.body(actor_index, now);
        let timing = evaluator.timing(actor_index, now, &state);
        let sample = evaluator.pure_pose(actor_index, timing.pose, &evaluator.body(actor_index, timing.pose));
        let placement = evaluator.placement(actor_index, now, (&state, &timing), 0);
        Some(Figure {
            actor: Some(actor),
            ..Figure::new(self.resources.cast[actor_index].rig.model(), sample, placement)
        })
    }

    /// Where an actor's feet are in the world, by their place and their motions' travel.
    pub fn position(&self, moment: &Moment, actor: Id<Actor>) -> Option<Vec3> {
        let (evaluator, actor_index, now) = (self.evaluator(moment), self.actor_index(actor)?, moment.elapsed());
        Some(evaluator.pure_placement(actor_index, now, &evaluator.body(actor_index, now), 0).translation.into())
    }

    /// The point in the world that an actor is asked to look at.
    pub fn gaze_target(&self, moment: &Moment, actor: Id<Actor>) -> Option<Vec3> {
        let (evaluator, actor_index, now) = (self.evaluator(moment), self.actor_index(actor)?, moment.elapsed());
        evaluator.target(actor_index, now, &evaluator.body(actor_index, now))
    }

    /// From the space that an actor's place is given in to the world: the bone that they are attached to, if any.
    pub fn anchor(&self, moment: &Moment, actor: Id<Actor>) -> Affine3A {
        let (evaluator, now) = (self.evaluator(moment), moment.elapsed());
        self.actor_index(actor)
            .map_or(Affine3A::IDENTITY, |actor_index| evaluator.anchor(now, &evaluator.body(actor_index, now), 0))
    }

    pub fn rig(&self, actor: Id<Actor>) -> Option<&Rig> {
        Some(&self.resources.cast[self.actor_index(actor)?].rig)
    }

    /// How many poses have been worked out for frames. One that is held counts once.
    pub fn pose_updates(&self) -> u64 {
        self.cache().pose_updates
    }

    pub(super) fn actor_index(&self, actor: Id<Actor>) -> Option<usize> {
        self.resources.actor_indices.get(&actor).copied()
    }

    pub(super) fn cache(&self) -> MutexGuard<'_, PoseCache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn checkpoints(&self) -> MutexGuard<'_, Checkpoints> {
        self.checkpoints.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn library(&self) -> &Library {
        &self.resources.library
    }

    pub(super) fn entry(&self, index: usize) -> &Arc<CompiledCut> {
        self.sequence.entry(index, &self.resources)
    }

    /// A cut without what is in silent lanes. For one that the scene lacks, the first.
    pub fn played(&self, cut: Id<Cut>) -> &Cut {
        &self.entry(self.index_of(cut).unwrap_or(0)).cut
    }

    pub(super) fn evaluator<'a>(&'a self, moment: &'a Moment) -> CutEvaluator<'a> {
        let (entry, ambient) = (self.entry(self.index_of(moment.cut).unwrap_or(0)), moment.ambient - moment.elapsed());
        let (last_camera, budget, is_rough) = Default::default();
        CutEvaluator { player: self, cut: &entry.cut, entry, moment, ambient, last_camera, budget, is_rough }
    }
}
