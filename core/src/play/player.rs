//! The compiled scene, and the frames that it gives. What an editor asks besides is in `queries`.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Moment;
use super::cache::PoseCache;
use super::checkpoints::Checkpoints;
use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use super::sequence::CutSequence;
use crate::assets::Library;
use crate::base::View;
use crate::base::time::Ticks;
use crate::document::{Actor, Camera, Cut, Id, Lane, Muting, Project, Scene, Shared, Subtitles};
use crate::frame::{Captions, Frame};
use crate::motion::Rig;

/// A scene, compiled. A moment gives the same frame whatever was asked before.
#[derive(Debug)]
pub struct Player {
    sequence: CutSequence,
    pub(super) resources: Arc<SceneResources>,
    pub(super) subtitles: Subtitles,
    cache: Mutex<PoseCache>,
    checkpoints: Arc<Mutex<Checkpoints>>,
}

/// A handle to a scene, with no copy if it is one of the project's own.
fn shared_scene(project: &Project, scene: &Scene) -> Shared<Scene> {
    project
        .scenes
        .iter()
        .find(|candidate| std::ptr::eq::<Scene>(&***candidate, scene))
        .cloned()
        .unwrap_or_else(|| scene.clone().into())
}

impl Player {
    /// Compiles one of a project's scenes. Whatever `library` lacks is played by a placeholder.
    pub fn new(project: &Project, scene: &Scene, library: &Library) -> Self {
        Self {
            sequence: CutSequence::new(shared_scene(project, scene)),
            resources: SceneResources::new(project, scene, library, scene.lanes.disabled.clone()).into(),
            subtitles: project.subtitles.clone(),
            cache: Mutex::default(),
            checkpoints: Arc::default(),
        }
    }

    /// A player of a cast and a set alone, in which a cut can be measured while it is being compiled.
    pub(super) fn without_cuts(resources: Arc<SceneResources>) -> Self {
        Self {
            sequence: CutSequence::new(resources.scene.clone().into()),
            resources,
            subtitles: Subtitles::default(),
            cache: Mutex::default(),
            checkpoints: Arc::default(),
        }
    }

    /// As [`Self::new`], after an edit. It keeps the work that the edit has left good.
    #[must_use]
    pub fn recompiled(&self, project: &Project, scene: &Scene, library: &Library) -> Self {
        self.recompiled_muting(project, scene, library, &Muting::default())
    }

    /// As [`Self::recompiled`], for an editor, which can mute and solo lanes.
    #[must_use]
    pub fn recompiled_muting(&self, project: &Project, scene: &Scene, library: &Library, muting: &Muting) -> Self {
        let silent_lanes = &muting.silent_lanes(&scene.actors) | &scene.lanes.disabled;
        let keeps_resources = self.resources.is_valid_for(project, scene, library, &silent_lanes);
        Self {
            sequence: self.sequence.edited(shared_scene(project, scene), keeps_resources),
            resources: if keeps_resources {
                Arc::clone(&self.resources)
            } else {
                SceneResources::new(project, scene, library, silent_lanes).into()
            },
            subtitles: project.subtitles.clone(),
            cache: Mutex::default(),
            // Checkpoints would keep models alive that have been read again.
            checkpoints: if self.library().is(library) { Arc::clone(&self.checkpoints) } else { Arc::default() },
        }
    }

    /// A player of the same scene with other cuts, and with all else as it is.
    pub fn of_edited_scene(&self, scene: &Scene) -> Self {
        self.recompiled(&self.resources.project, scene, self.library())
    }

    /// The scene that is played, without its disabled cuts.
    pub fn scene(&self) -> &Scene {
        &self.sequence.scene
    }

    /// Whether a lane is neither disabled nor muted.
    pub fn plays(&self, lane: Lane) -> bool {
        !self.resources.silent_lanes.contains(&lane)
    }

    /// As [`Scene::length`], in constant time.
    pub fn length(&self) -> i64 {
        self.sequence.index.starts[self.scene().cuts.len()]
    }

    /// A cut's index among those that are enabled.
    pub fn index_of(&self, cut: Id<Cut>) -> Option<usize> {
        self.sequence.index.indices.get(&cut).copied()
    }

    /// The index of the cut that a frame falls in, or else of the nearest.
    pub fn index_at(&self, frame: i64) -> usize {
        self.sequence.index.starts[..self.scene().cuts.len()].partition_point(|start| *start <= frame).saturating_sub(1)
    }

    /// The scene's frames that the cut at an index takes up. Past the last cut there are none.
    pub fn frames_of(&self, index: usize) -> Range<i64> {
        let [start, end] =
            [0, 1].map(|next| self.sequence.index.starts[index.saturating_add(next).min(self.scene().cuts.len())]);
        start..end
    }

    /// The moment that a frame of the timeline stands for, with no waits or jumps before it; see [`super::Route`] for
    /// those. A frame outside the scene belongs to its nearest cut.
    pub fn moment_at(&self, frame: i64) -> Moment {
        let within = |index: usize| {
            let compiled = self.compiled_cut(index);
            let time = Ticks::from_frames(frame - compiled.start);
            let variables = compiled.variables_at(&compiled.cut, time);
            Moment { time, variables, ..Moment::opening(compiled.cut.id, Ticks::from_frames(frame)) }
        };
        let index = self.index_at(frame);
        let mut moment = within(index);
        if index > 0 {
            let mut previous = within(index - 1);
            previous.advance(Ticks(0) - moment.time);
            moment.previous = Some(Arc::new(previous));
        }
        moment
    }

    /// The camera that films a moment.
    pub fn camera(&self, moment: &Moment) -> Camera {
        self.evaluator(moment).camera(moment.stage_time())
    }

    /// All that a renderer needs to draw a moment.
    pub fn frame(&self, moment: &Moment) -> Frame {
        self.evaluator(moment).frame()
    }

    /// Changes a frame's view, for a picture of some shape, and works out its crowds and effects again for that view.
    pub fn look_from(&self, moment: &Moment, frame: &mut Frame, view: View, aspect: f32) {
        let evaluator = self.evaluator(moment);
        let shot = &mut frame.shot;
        if shot.view != view {
            shot.view = view;
            evaluator.add_crowds(shot, aspect);
            shot.weather.roofs = evaluator.roofs(shot);
            evaluator.add_effects(shot, &Camera::default());
            shot.view = view;
        }
    }

    /// The captions of [`Self::frame`], without the cost of the rest.
    pub fn captions(&self, moment: &Moment) -> Captions {
        self.evaluator(moment).captions()
    }

    /// The lines being said, whether or not they are shown.
    pub fn said(&self, moment: &Moment) -> Vec<crate::frame::Caption> {
        self.evaluator(moment).said()
    }

    /// A frame with no transition, titles or captions.
    pub fn bare_frame(&self, moment: &Moment) -> Frame {
        self.evaluator(moment).bare_frame()
    }

    /// The rig that plays an actor. `None` for one who is not in the scene.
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

    /// The assets that the player was compiled with.
    pub fn library(&self) -> &Library {
        &self.resources.library
    }

    pub(super) fn compiled_cut(&self, index: usize) -> &Arc<CompiledCut> {
        self.sequence.compiled(index, &self.resources)
    }

    /// A cut without what is in silent lanes. For one that the scene lacks, the first. Its action is on its [`Self::clock`].
    pub fn played(&self, cut: Id<Cut>) -> &Cut {
        &self.compiled_cut(self.index_of(cut).unwrap_or(0)).cut
    }
}
