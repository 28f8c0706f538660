//! Gives a shot by intent a clear view of the real cast and set.

use glam::Vec3;

use super::cache::ShotKey;
use super::compiled_cut::CompiledCut;
use super::evaluator::CutEvaluator;
use super::{Moment, SolvedWalk};
use crate::base::time::Ticks;
use crate::camera::{self, Adjustment, KNOT_SECONDS, Presence, Role, ShotSample, ShotSetting, ShotSubject, Silhouette};
use crate::document::{AnyTrack, Camera, Cut, Framing, Group, Line, Moves, ShotKind, Target};
use crate::frame::Figure;

/// Seconds between the times at which a shot is looked at, if anything in it moves, and the most such times.
const SAMPLE_SECONDS: f64 = 0.3;
const MAX_SAMPLES: i64 = 12;
/// The rest of a longer shot is not looked at, so that a frame's cost does not follow the scene's length.
const MAX_SHOT_SECONDS: f64 = 15.0;
/// Seconds between the times at which a moving camera's room is measured.
const DOLLY_SECONDS: f64 = 0.125;
/// How many of those times ahead it starts to come in, and behind it goes out again.
const DOLLY_REACH: i64 = 4;

/// Whether a cut's keys take its camera anywhere. Turning and zooming do not.
fn is_camera_keyed(cut: &Cut) -> bool {
    cut.moves.push.is_keyed()
        || cut.moves.orbit.is_keyed()
        || cut.tracks_of(Group::Framing).any(|(_, track)| track.is_keyed())
}

impl CutEvaluator<'_> {
    /// Whether a shot respects the set, and is not taken just as it was asked for.
    pub(super) fn is_cleared(&self, framing: &Framing) -> bool {
        let is_solved = framing.kind != ShotKind::Free && framing.clear && self.compiled.camera_path.is_none();
        is_solved && self.player.scene().solid
    }

    pub(super) fn setting(&self, framing: &Framing) -> ShotSetting<'_> {
        ShotSetting {
            solids: &self.compiled.stage(&self.player.resources).solids,
            aspect: self.player.scene().aspect(),
            cuts_away: self.cut.cutaway,
            follows: framing.follow > 0.0,
        }
    }

    /// What a framing needs for a clear view. It is worked out once for the whole shot, however that is split into cuts.
    pub(super) fn adjustment(&self, framing: &Framing) -> Adjustment {
        if !self.is_cleared(framing) {
            return Adjustment::NONE;
        }
        let key = ShotKey::new(self.compiled.shot_set_in, framing, self.cut.cutaway);
        if let Some(adjustment) = self.player.cache().adjustment(&key) {
            return adjustment;
        }
        let adjustment = self.find_adjustment(framing, &key);
        self.player.cache().insert_adjustment(key, adjustment);
        adjustment
    }

    fn find_adjustment(&self, framing: &Framing, key: &ShotKey) -> Adjustment {
        let player = self.player;
        let cuts = self.cuts_of_shot();
        let lines: Vec<&Line> = cuts.iter().flat_map(|compiled| &compiled.cut.lines).collect();
        let moments: Vec<Moment> = self.sample_frames(&cuts).map(|frame| player.moment_at(frame)).collect();
        let states = moments.iter().map(|moment| (moment, player.evaluator(moment).scene_state(moment.time)));
        let mut states: Vec<_> =
            states.filter(|(_, state)| ShotKey::new(key.cut, &state.framing, key.cuts_away) == *key).collect();
        // A framing that is keyed between those frames is measured as if it held from the first.
        if states.is_empty() {
            let mut state = player.evaluator(&moments[0]).scene_state(Ticks(0));
            state.framing = framing.clone();
            states.push((&moments[0], state));
        }

        let mut samples = Vec::new();
        let mut subjects = Vec::new();
        for (moment, state) in &states {
            let evaluator = player.evaluator(moment);
            let framed = evaluator.framed_subjects(&state.framing, moment.time);
            samples.push(evaluator.shot_sample(&state.framing, &framed.actor_indices, &lines, moment.time));
            subjects.push(framed);
        }
        let (first_moment, first_state) = &states[0];
        let at_first = player.evaluator(first_moment);
        if !at_first.is_cleared(&first_state.framing) {
            return Adjustment::NONE;
        }
        let setting = at_first.setting(&first_state.framing);
        ShotSetting { cuts_away: key.cuts_away, ..setting }.adjust(&samples, |index, adjustment| {
            let (_, state) = &states[index];
            let camera = self.solve(&adjustment.framing(&state.framing), &subjects[index], &state.camera);
            camera::apply_moves(&Moves { shake: 0.0, ..state.moves.clone() }, &camera, 0, 0.0)
        })
    }

    /// What a framing needs for a clear view of the actors as they stand at one time.
    pub(super) fn adjustment_at(
        &self,
        framing: &Framing,
        time: Ticks,
        solve: impl Fn(&Framing) -> Camera,
    ) -> Adjustment {
        if !self.is_cleared(framing) {
            return Adjustment::NONE;
        }
        let setting = self.setting(framing);
        let sample = self.shot_sample(framing, &self.framed_actors(framing, time), &[], time);
        setting.adjust(&[sample], |_, adjustment| solve(&adjustment.framing(framing)))
    }

    /// The cut that sets the shot, and those that hold it within [`MAX_SHOT_SECONDS`].
    fn cuts_of_shot(&self) -> Vec<&CompiledCut> {
        let player = self.player;
        let first = player.index_of(self.compiled.shot_set_in).unwrap_or(0);
        let end = player.frames_of(first).start + i64::from(player.scene().rate.frames_in(MAX_SHOT_SECONDS));
        let holds = |index: &usize| player.frames_of(*index).start < end && !player.scene().cuts[*index].sets_a_shot();
        let later = (first + 1..player.scene().cuts.len()).take_while(holds);
        [first].into_iter().chain(later).map(|index| &**player.compiled_cut(index)).collect()
    }

    /// The scene's frames on which a shot is looked at. There are more if anything in it moves.
    fn sample_frames(&self, cuts: &[&CompiledCut]) -> impl Iterator<Item = i64> + use<> {
        let resources = &self.player.resources;
        let rate = resources.scene.rate;
        let start = cuts[0].start;
        let length: i64 = cuts.iter().map(|compiled| i64::from(compiled.cut.length)).sum();
        let last = length.min(rate.frames_in(MAX_SHOT_SECONDS).into()) - 1;
        let moves = |compiled: &&CompiledCut| {
            is_camera_keyed(&compiled.cut) || (0..resources.cast.len()).any(|index| compiled.moves(resources, index))
        };
        let most = if cuts.iter().any(moves) { MAX_SAMPLES } else { 2 };
        let spans = (last / i64::from(rate.frames_in(SAMPLE_SECONDS).max(1))).clamp(1, most);
        (0..=spans).map(move |span| start + last * span / spans)
    }

    /// `framed` has the indices of the framing's actors, and `lines` are those that are said during the shot.
    pub(super) fn shot_sample(&self, framing: &Framing, framed: &[usize], lines: &[&Line], time: Ticks) -> ShotSample {
        let resources = &self.player.resources;
        let set = self.player.scene().set_for(&self.scene_state(time).scenery);
        let mut people = Vec::new();
        for (actor_index, actor) in self.player.scene().actors.iter().enumerate() {
            let body = self.body(actor_index, time);
            let role = self.role(actor_index, framing, framed, lines, time);
            let is_solid_already = self.compiled.stage(resources).prop_offset(actor_index).is_some();
            let is_there = body.place.visible && actor.crowd.is_none() && resources.takes_part(actor.id, &set);
            if is_there && !(is_solid_already && role == Role::Prop) {
                let figure = self.pure_figure(actor_index, time);
                let silhouette = Silhouette::of(&figure, self.subject_of(actor_index, &figure).features(), body.holder);
                people.push(Presence { actor: actor.id, role, silhouette, velocity: self.velocity(actor_index, time) });
            }
        }
        let looks_at = framed.first().filter(|_| framing.kind != ShotKind::Group).and_then(|&subject| {
            let partner = framed.get(1).map(|&partner| Target::Actor(self.actor_id(partner)));
            let Target::Actor(other) = partner.unwrap_or(self.body(subject, time).gaze.target) else { return None };
            Some(people.iter().find(|person| person.actor == other)?.silhouette.face.center())
        });
        ShotSample { people, looks_at }
    }

    /// An actor's mean velocity from a time to a following camera's next knot.
    fn velocity(&self, actor_index: usize, time: Ticks) -> Vec3 {
        let later = time + self.player.scene().rate.ticks_in(KNOT_SECONDS.into());
        let [from, to] =
            [time, later].map(|time| self.pure_placement(actor_index, time, &self.body(actor_index, time)));
        Vec3::from(to.translation - from.translation) / KNOT_SECONDS
    }

    fn role(&self, actor_index: usize, framing: &Framing, framed: &[usize], lines: &[&Line], time: Ticks) -> Role {
        let actor = &self.player.scene().actors[actor_index];
        let is_under_way =
            |walk: &SolvedWalk| walk.actor == actor.id && self.action_time(time).frame() < walk.end().into();
        match (framing.kind, framed.iter().position(|&framed| framed == actor_index)) {
            (_, None) if actor.is_prop => Role::Prop,
            (_, None) => Role::Neighbour,
            (ShotKind::OverShoulder, Some(1)) => Role::Shoulder,
            (ShotKind::PointOfView, Some(1)) => Role::Viewer,
            // Someone who is coming or going may pass behind things, and in a throng some are always behind others.
            (ShotKind::Group, _) if self.compiled.walks.iter().any(is_under_way) => Role::Subject(0.03),
            (ShotKind::Group, _) if !lines.iter().any(|line| line.is_said_by(actor.id)) => {
                Role::Subject((2.0 / framed.len() as f32).powi(2).min(0.5))
            }
            _ => Role::Subject(1.0),
        }
    }

    /// The share of its distance that a camera which moves, and is not steered, is brought in to at a time, to pass a wall.
    /// It changes smoothly.
    pub(super) fn passing_dolly(&self, time: Ticks, framing: &Framing) -> f32 {
        if !self.is_cleared(framing) || self.is_steered(framing) || !(framing.follow > 0.0 || is_camera_keyed(self.cut))
        {
            return 1.0;
        }
        let spacing = self.player.scene().rate.ticks_in(DOLLY_SECONDS).0.max(1);
        let story_time = self.moment.story_time_at(time).0;
        let first = story_time.div_euclid(spacing) - 2 * DOLLY_REACH;
        let needed: [f32; 4 * DOLLY_REACH as usize + 2] =
            std::array::from_fn(|index| self.needed_dolly(Ticks((first + index as i64) * spacing)));
        // The mean of the least in each window is no more than what is needed in the middle.
        let width = 2 * DOLLY_REACH as usize + 1;
        let eased = |around: &[f32]| {
            around.windows(width).map(|window| window.iter().copied().fold(1.0, f32::min)).sum::<f32>() / width as f32
        };
        let before = eased(&needed[..needed.len() - 1]);
        let after = eased(&needed[1..]);
        before + (after - before) * story_time.rem_euclid(spacing) as f32 / spacing as f32
    }

    fn needed_dolly(&self, story_time: Ticks) -> f32 {
        if let Some(dolly) = self.player.cache().dolly(self.cut.id, story_time) {
            return dolly;
        }
        let plain = Moment::opening(self.cut.id, Ticks(0));
        let evaluator = self.player.evaluator(&plain);
        let state = evaluator.scene_state(story_time);
        let camera = camera::apply_moves(&state.moves, &evaluator.placed_camera(story_time, &state), 0, 0.0);
        let lead = evaluator.lead_face(&state.framing, story_time, &camera).filter(|_| self.is_cleared(&state.framing));
        let dolly = lead.map_or(1.0, |(actor_index, face)| {
            self.setting(&state.framing).dolly_towards(face, Some(self.actor_id(actor_index)), &camera)
        });
        self.player.cache().insert_dolly(self.cut.id, story_time, dolly);
        dolly
    }

    /// The framed face that is nearest to the middle of the picture, as the framing has it, with its actor's index.
    pub(super) fn lead_face(&self, framing: &Framing, time: Ticks, camera: &Camera) -> Option<(usize, Vec3)> {
        let subjects = self.framed_subjects(framing, time);
        let count = if framing.kind.solves_its_lens() { 1 } else { usize::MAX };
        let faces = subjects.actor_indices.iter().copied().zip(subjects.now.iter().map(ShotSubject::face)).take(count);
        faces.min_by(|(_, a), (_, b)| a.distance(camera.target).total_cmp(&b.distance(camera.target)))
    }

    pub(super) fn pure_figure(&self, actor_index: usize, time: Ticks) -> Figure {
        let body = self.body(actor_index, time);
        Figure::new(
            self.rig(actor_index).model(),
            self.pure_pose(actor_index, time, &body),
            self.pure_placement(actor_index, time, &body),
        )
    }
}
