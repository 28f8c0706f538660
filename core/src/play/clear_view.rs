//! Gives a shot by intent a clear view of the real cast and set, and cuts a wall away for a cut that asks.

use glam::Vec3;

use super::Moment;
use super::cache::ShotKey;
use super::evaluator::CutEvaluator;
use super::stage::changes;
use crate::base::time::Ticks;
use crate::camera::{self, Adjustment, Presence, Role, ShotSample, ShotSetting, ShotSubject, Silhouette};
use crate::document::{Camera, Framing, Group, Moves, ShotKind, Target};
use crate::frame::{Cutaway, Figure};
use crate::geometry::Solids;

/// Seconds between the times at which a shot is looked at, if anything in it moves, and the most such times.
const SAMPLE_SECONDS: f64 = 0.3;
const MAX_SAMPLES: i32 = 12;
/// Seconds between the times at which a moving camera's room is measured.
const DOLLY_SECONDS: f64 = 0.125;
/// How many of those times ahead it starts to come in, and behind it goes out again.
const DOLLY_REACH: i64 = 4;

impl CutEvaluator<'_> {
    /// The set that a shot must respect, unless it is to be taken just as it was asked for.
    fn setting(&self, framing: &Framing) -> Option<ShotSetting<'_>> {
        let is_solved = framing.kind != ShotKind::Free && framing.clear && self.compiled.camera_path.is_none();
        let stage = self.compiled.solid_stage(&self.player.resources).filter(|_| is_solved)?;
        let aspect = self.player.scene().aspect();
        Some(ShotSetting { solids: &stage.solids, aspect, cuts_away: self.cut.cutaway, follows: framing.follow > 0.0 })
    }

    /// What a framing needs for a clear view. It is worked out once, over the cut that sets the shot, and holds until the next shot.
    pub(super) fn adjustment(&self, framing: &Framing) -> Adjustment {
        if self.setting(framing).is_none() {
            return Adjustment::NONE;
        }
        let key = ShotKey::new(self.compiled.shot_set_in, framing, self.cut.cutaway);
        if let Some(adjustment) = self.player.cache().adjustment(&key) {
            return adjustment;
        }
        let opening = Moment::opening(self.compiled.shot_set_in, Ticks(0));
        let adjustment = self.player.evaluator(&opening).find_adjustment(framing, &key);
        self.player.cache().insert_adjustment(key, adjustment);
        adjustment
    }

    fn find_adjustment(&self, framing: &Framing, key: &ShotKey) -> Adjustment {
        let states = self.sample_times().map(|time| (time, self.scene_state(time)));
        let mut states: Vec<_> =
            states.filter(|(_, state)| ShotKey::new(key.cut, &state.framing, key.cuts_away) == *key).collect();
        // A framing that only a later cut keys is measured as if it held from the first.
        if states.is_empty() {
            let mut state = self.scene_state(Ticks(0));
            state.framing = framing.clone();
            states.push((Ticks(0), state));
        }
        let Some(setting) = self.setting(&states[0].1.framing) else { return Adjustment::NONE };
        let samples: Vec<ShotSample> =
            states.iter().map(|(time, state)| self.shot_sample(&state.framing, *time)).collect();
        let subjects: Vec<_> = states.iter().map(|(time, state)| self.framed_subjects(&state.framing, *time)).collect();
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
        let Some(setting) = self.setting(framing) else { return Adjustment::NONE };
        setting.adjust(&[self.shot_sample(framing, time)], |_, adjustment| solve(&adjustment.framing(framing)))
    }

    fn sample_times(&self) -> impl Iterator<Item = Ticks> + use<> {
        let last = self.cut.length - 1;
        let anyone_moves =
            (0..self.player.scene().actors.len()).any(|index| self.compiled.moves(&self.player.resources, index));
        let spacing = self.player.scene().rate.frames_in(SAMPLE_SECONDS).max(1);
        let most = if anyone_moves || self.is_camera_keyed() { MAX_SAMPLES } else { 2 };
        let spans = (last / spacing).clamp(1, most);
        (0..=spans).map(move |span| Ticks::from_frames(i64::from(last) * i64::from(span) / i64::from(spans)))
    }

    fn is_camera_keyed(&self) -> bool {
        let moves = &self.cut.moves;
        changes(&moves.push, self.cut.length)
            || changes(&moves.orbit, self.cut.length)
            || self.cut.tracks_of(Group::Framing).any(|(_, track)| changes(track, self.cut.length))
    }

    fn shot_sample(&self, framing: &Framing, time: Ticks) -> ShotSample {
        let resources = &self.player.resources;
        let set = self.player.scene().set_for(&self.scene_state(time).scenery);
        let framed = self.framed_actors(framing, Ticks(0));
        let mut people = Vec::new();
        for (actor_index, actor) in self.player.scene().actors.iter().enumerate() {
            let body = self.body(actor_index, time);
            let role = self.role(actor_index, framing, &framed, time);
            let is_solid_already = self.compiled.stage(resources).prop_offset(actor_index).is_some();
            let is_there = body.place.visible && actor.crowd.is_none() && resources.takes_part(actor.id, &set);
            if is_there && !(is_solid_already && role == Role::Prop) {
                let figure = self.pure_figure(actor_index, time);
                let silhouette = Silhouette::of(&figure, self.subject_of(actor_index, &figure).features(), body.holder);
                people.push(Presence { actor: actor.id, role, silhouette });
            }
        }
        let looks_at = framed.first().filter(|_| framing.kind != ShotKind::Group).and_then(|&subject| {
            let partner = framed.get(1).map(|&partner| Target::Actor(self.actor_id(partner)));
            let Target::Actor(other) = partner.unwrap_or(self.body(subject, time).gaze.target) else { return None };
            Some(people.iter().find(|person| person.actor == other)?.silhouette.face.center())
        });
        ShotSample { people, looks_at }
    }

    fn role(&self, actor_index: usize, framing: &Framing, framed: &[usize], time: Ticks) -> Role {
        let actor = &self.player.scene().actors[actor_index];
        match (framing.kind, framed.iter().position(|&framed| framed == actor_index)) {
            (_, None) if actor.is_prop => Role::Prop,
            (_, None) => Role::Neighbour,
            (ShotKind::OverShoulder, Some(1)) => Role::Shoulder,
            (ShotKind::PointOfView, Some(1)) => Role::Viewer,
            (ShotKind::Group, _) if self.cut.lines.iter().any(|line| line.is_said_by(actor.id)) => Role::Subject(1.0),
            // Someone who is coming or going may pass behind things, and in a throng some are always behind others.
            (ShotKind::Group, _) => {
                let is_walking =
                    self.compiled.walks.iter().any(|walk| walk.actor == actor.id && time.frame() < walk.end().into());
                Role::Subject(if is_walking { 0.03 } else { (2.0 / framed.len() as f32).powi(2).min(0.5) })
            }
            _ => Role::Subject(1.0),
        }
    }

    /// The share of its distance that a moving camera is brought in to at a time, to pass a wall. It changes smoothly.
    pub(super) fn passing_dolly(&self, time: Ticks, framing: &Framing) -> f32 {
        if self.setting(framing).is_none() || !(framing.follow > 0.0 || self.is_camera_keyed()) {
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
        let dolly = evaluator.lead_face(&state.framing, story_time, &camera).zip(self.setting(&state.framing));
        let dolly = dolly.map_or(1.0, |((actor_index, face), setting)| {
            setting.dolly_towards(face, Some(self.actor_id(actor_index)), &camera)
        });
        self.player.cache().insert_dolly(self.cut.id, story_time, dolly);
        dolly
    }

    /// The framed face that is nearest to the middle of the picture, as the framing has it, with its actor's index.
    fn lead_face(&self, framing: &Framing, time: Ticks, camera: &Camera) -> Option<(usize, Vec3)> {
        let subjects = self.framed_subjects(framing, time);
        let count = if framing.kind.solves_its_lens() { 1 } else { usize::MAX };
        let faces = subjects.actor_indices.iter().copied().zip(subjects.now.iter().map(ShotSubject::face)).take(count);
        faces.min_by(|(_, a), (_, b)| a.distance(camera.target).total_cmp(&b.distance(camera.target)))
    }

    /// The part of the scenery that the cut takes out, as it is on the cut's first frame.
    pub(super) fn cutaway(&self) -> Option<Cutaway> {
        if !self.cut.cutaway {
            return None;
        }
        let plain = Moment::opening(self.cut.id, Ticks(0));
        let evaluator = self.player.evaluator(&plain);
        let camera = evaluator.camera(Ticks(0));
        let framing = evaluator.scene_state(Ticks(0)).framing;
        let face = Some(&framing)
            .filter(|framing| framing.kind != ShotKind::Free)
            .and_then(|framing| evaluator.lead_face(framing, Ticks(0), &camera));
        let solids: &Solids = &self.compiled.stage(&self.player.resources).solids;
        camera::wall_between(solids, face.map_or(camera.target, |(_, face)| face), camera.position)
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
