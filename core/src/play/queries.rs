//! What an editor or a check asks a [`Player`] about the parts of a moment: fields, cameras, clips and actors.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::camera::FramedSubjects;
use super::{Moment, Player, SolvedAction, SolvedWalk, stage};
use crate::animation::PlayingClip;
use crate::base::Pooled;
use crate::base::time::Ticks;
use crate::camera::{self, ShotSubject};
use crate::document::{Action, Actor, Camera, Cut, Framing, Id, MotionClip, SetMark, State, Walk};
use crate::frame::{Cutaway, Figure};
use crate::geometry::{Path, Solids, set_marks};

/// The frames of a cut through which a clip has its layer.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipSpan<'a> {
    /// The clip, which may belong to an earlier cut. Its own frames are those of the action; see [`Player::clock`].
    pub clip: &'a MotionClip,
    /// Counted from the cut's start, and within its length.
    pub frames: Range<i32>,
    /// The frames on which the clip's motion runs out or starts again.
    pub seams: Vec<i32>,
}

impl Player {
    /// The value of every animatable field. A moment in a cut that the scene lacks is taken in its first.
    pub fn state(&self, moment: &Moment) -> State {
        let compiled = self.evaluator(moment).compiled;
        compiled.state.during(&compiled.cut, compiled.timing.clock.both(moment.time))
    }

    /// As [`Self::state`] on a frame of the timeline, with every actor but one at their defaults. It is quicker with a large cast.
    pub fn state_of(&self, actor: Option<Id<Actor>>, frame: i64) -> State {
        let compiled = self.compiled_cut(self.index_at(frame));
        compiled.state.during_for(
            actor,
            &compiled.cut,
            compiled.timing.clock.both(Ticks::from_frames(frame - compiled.start)),
        )
    }

    /// The camera before its moves: as its keys place it, or as its framing is solved.
    pub fn placed_camera(&self, moment: &Moment) -> Camera {
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        evaluator.placed_camera(now, &evaluator.scene_state(now))
    }

    /// The camera that a framing would give for the actors as they stand at a moment.
    pub fn camera_for(&self, moment: &Moment, framing: &Framing) -> Camera {
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        let actor_indices = evaluator.framed_actors(framing, now);
        if actor_indices.is_empty() {
            return self.placed_camera(moment);
        }
        let opening: Pooled<ShotSubject> =
            actor_indices.iter().map(|&index| evaluator.subject_at(index, now)).collect();
        let subjects = FramedSubjects { actor_indices, now: opening.clone(), opening };
        let placed = Camera { lens: framing.size.lens(), ..Camera::default() };
        let solve = |framing: &Framing| evaluator.solve(framing, &subjects, &placed);
        let adjustment = evaluator.adjustment_at(framing, now, solve);
        camera::dollied(&solve(&adjustment.framing(framing)), adjustment.dolly)
    }

    /// The scenery, the standing props and the plain ground, as they are in a moment's cut. The first call may build them.
    pub fn solids(&self, moment: &Moment) -> Arc<Solids> {
        Arc::clone(&self.evaluator(moment).compiled.stage(&self.resources).solids)
    }

    /// The nodes of the scenery that move or go during a moment's cut, alone and as they stand at that moment. `None` if
    /// there are none. [`Self::solids`] has them where they start, and in nobody's way.
    pub fn moving_scenery(&self, moment: &Moment) -> Option<Solids> {
        stage::moving_scenery(self.evaluator(moment).compiled, &self.resources, moment.time)
    }

    /// The marks of the set that a moment is in, in the world and by name.
    pub fn marks(&self, moment: &Moment) -> Vec<SetMark> {
        let set = self.scene().set_for(&self.evaluator(moment).scene_state(moment.stage_time()).scenery);
        let scenery = set.model.as_ref().and_then(|path| self.library().model(path));
        set_marks(scenery.as_deref(), &set.layout)
    }

    /// The walks that are under way at some time in a cut, as they are solved. Some may belong to earlier cuts.
    pub fn walks(&self, cut: Id<Cut>) -> &[SolvedWalk] {
        let walks = self.all_walks(cut);
        &walks[..walks.partition_point(|walk| walk.action.is_none())]
    }

    /// The same for those of one action: into range, onto a seat, or to the floor. Some may be another actor's.
    pub fn walks_of_action(&self, cut: Id<Cut>, id: Id<Action>) -> impl Iterator<Item = &SolvedWalk> {
        self.all_walks(cut).iter().filter(move |walk| walk.action == Some(id))
    }

    fn all_walks(&self, cut: Id<Cut>) -> &[SolvedWalk] {
        self.index_of(cut).map_or(&[], |index| &self.compiled_cut(index).walks)
    }

    /// The actions that are under way at some time in a cut, or are waiting, as they are solved. Some may belong to earlier cuts.
    pub fn actions(&self, cut: Id<Cut>) -> &[SolvedAction] {
        self.index_of(cut).map_or(&[], |index| &self.compiled_cut(index).actions)
    }

    /// Whether someone is seated or has fallen, and so must get up before they can walk.
    pub fn is_down(&self, moment: &Moment, actor: Id<Actor>) -> bool {
        let is_seated = self
            .actor_index(actor)
            .is_some_and(|index| self.evaluator(moment).body(index, moment.stage_time()).posture.seated > 0.5);
        is_seated || super::actions::is_falling(self.playing(moment, actor))
    }

    /// One of a cut's own walks as the last cut that it runs into has it, which may have found the rest of its way again.
    pub fn finished_walk(&self, cut: Id<Cut>, id: Id<Walk>) -> Option<&SolvedWalk> {
        let cuts = &self.scene().cuts[self.index_of(cut)?..];
        cuts.iter().map_while(|cut| self.walks(cut.id).iter().find(|walk| walk.id == id)).last()
    }

    /// The part of the scenery that a moment's cut takes out.
    pub fn cutaway(&self, moment: &Moment) -> Option<Cutaway> {
        self.evaluator(moment).cutaway()
    }

    /// The path that a moment's camera rides.
    pub fn camera_path(&self, moment: &Moment) -> Option<Arc<Path>> {
        self.evaluator(moment).compiled.camera_path.clone()
    }

    /// The clips that an actor is playing, by layer and oldest first. Some may belong to earlier cuts.
    pub fn playing(&self, moment: &Moment, actor: Id<Actor>) -> Vec<PlayingClip> {
        let Some(actor_index) = self.actor_index(actor) else { return Vec::new() };
        let compiled = self.evaluator(moment).compiled;
        compiled.mixers[actor_index].playing(compiled.timing.clock.action_time(moment.time))
    }

    /// An actor's clips in a cut, by layer and in order. One that never shows has no frames.
    pub fn clip_spans(&self, cut: Id<Cut>, actor: Id<Actor>) -> Vec<ClipSpan<'_>> {
        let Some(cut_index) = self.index_of(cut) else { return Vec::new() };
        let Some(actor_index) = self.actor_index(actor) else { return Vec::new() };
        let mixer = &self.compiled_cut(cut_index).mixers[actor_index];
        let clock = self.clock(cut);
        let length = i64::from(self.scene().cuts[cut_index].length);
        let frame_of = |time: Ticks| clock.real_time(time).frame().clamp(0, length) as i32;
        let mut spans = Vec::new();
        let mut instances = mixer.instances().peekable();
        while let Some(instance) = instances.next() {
            let clip = &instance.clip;
            let mut end = instance.end().unwrap_or(Ticks(i64::MAX));
            if let Some(next) = instances.peek().filter(|next| next.clip.layer() == clip.layer()) {
                // A clip that fades into the next over their overlap lasts to its own end.
                let fades_over_overlap = clip.length != 0 && next.start + Ticks::from_frames(next.clip.fade) == end;
                if !fades_over_overlap {
                    end = end.min(next.start);
                }
            }
            let frames = frame_of(instance.start)..frame_of(end);
            if !instance.is_implied {
                let seams = mixer.seams(clip, &(clock.action_frame(frames.start)..clock.action_frame(frames.end)));
                spans.push(ClipSpan {
                    clip,
                    seams: seams.into_iter().map(|seam| clock.real_frame(seam)).collect(),
                    frames,
                });
            }
        }
        spans
    }

    /// The moment whose pose an actor is holding.
    pub fn held(&self, moment: &Moment, actor: Id<Actor>) -> Moment {
        let mut held = moment.clone();
        if let Some(actor_index) = self.actor_index(actor) {
            let evaluator = self.evaluator(moment);
            let now = moment.stage_time();
            held.advance(evaluator.timing(actor_index, now, &evaluator.body(actor_index, now)).hold.time - now);
        }
        held
    }

    /// An actor as they are shown, but without look-at, springs and expressions.
    pub fn pure_figure(&self, moment: &Moment, actor: Id<Actor>) -> Option<Figure> {
        let actor_index = self.actor_index(actor)?;
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        let body = evaluator.body(actor_index, now);
        let timing = evaluator.timing(actor_index, now, &body);
        let sample = evaluator.pure_pose(actor_index, timing.hold.time, &evaluator.body(actor_index, timing.hold.time));
        let placement = evaluator.placement(actor_index, now, &body, &timing, 0);
        Some(Figure { actor: Some(actor), ..Figure::new(evaluator.rig(actor_index).model(), sample, placement) })
    }

    /// Where an actor's feet are in the world, by their place, their walks, their motions' travel and the ground.
    pub fn position(&self, moment: &Moment, actor: Id<Actor>) -> Option<Vec3> {
        let actor_index = self.actor_index(actor)?;
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        Some(evaluator.pure_placement(actor_index, now, &evaluator.body(actor_index, now)).translation.into())
    }

    /// The point in the world that an actor is asked to look at.
    pub fn gaze_target(&self, moment: &Moment, actor: Id<Actor>) -> Option<Vec3> {
        let actor_index = self.actor_index(actor)?;
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        evaluator.gaze_target(actor_index, now, &evaluator.body(actor_index, now))
    }

    /// From the space that an actor's place is given in to the world: the bone that they are attached to, if any.
    pub fn anchor(&self, moment: &Moment, actor: Id<Actor>) -> Affine3A {
        let Some(actor_index) = self.actor_index(actor) else { return Affine3A::IDENTITY };
        let evaluator = self.evaluator(moment);
        let now = moment.stage_time();
        evaluator.anchor(now, &evaluator.body(actor_index, now), 0)
    }
}
