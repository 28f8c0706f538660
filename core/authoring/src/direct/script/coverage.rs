//! Which shot each beat gets.

use koma_core::document::{BeatKind, ShotKind, ShotSize};

use super::beats::Beat;
use super::marks::StageMark;
use crate::direct::CameraMove;

/// After this many closer shots, the next calm line shows everyone again, if the picture is wide enough.
const MOST_CLOSE_SHOTS: usize = 7;
/// Degrees. A tall picture takes a row of people from this far round, so that they stand in depth and not side by side.
const ALONG_THE_ROW: f32 = 42.0;
/// Degrees between two shots of one person.
const SWING: f32 = 28.0;
/// Degrees between where a face points and the camera that films it.
const THREE_QUARTER: f32 = 20.0;

/// The shot that a beat gets. Actors are counted as in a [`Beat`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlannedShot {
    pub(super) kind: ShotKind,
    pub(super) size: ShotSize,
    pub(super) subject: Option<usize>,
    pub(super) partner: Option<usize>,
    pub(super) side: f32,
    pub(super) height: f32,
    pub(super) across: f32,
    pub(super) movement: Option<CameraMove>,
    /// One if its subject faces right across the picture, and minus one if left.
    facing: f32,
}

/// Chooses a scene's shots in order, each in the light of those before.
#[derive(Debug)]
pub(super) struct Coverage {
    is_wide: bool,
    last: Option<PlannedShot>,
    close_shots: usize,
    lines: usize,
}

impl PlannedShot {
    fn of_everyone(size: ShotSize, height: f32, movement: Option<CameraMove>) -> Self {
        Self {
            kind: ShotKind::Group,
            size,
            subject: None,
            partner: None,
            side: 0.0,
            height,
            across: 0.0,
            movement,
            facing: 1.0,
        }
    }

    fn shows_all(&self) -> bool {
        matches!(self.kind, ShotKind::Group | ShotKind::TwoShot)
    }
}

impl Coverage {
    pub(super) fn new(aspect: f32) -> Self {
        Self { is_wide: aspect > 1.1, last: None, close_shots: 0, lines: 0 }
    }

    /// The beat's shot. `None` holds the shot before, where a new one would be so like it as to jump. `marks` are as
    /// the beat starts.
    pub(super) fn next(&mut self, beat: &Beat, marks: &[StageMark]) -> Option<PlannedShot> {
        let shot = self.wanted(beat, marks);
        self.lines += usize::from(beat.kind == BeatKind::Line);
        let shot = shot.and_then(|shot| self.avoid_jump_cut(shot, beat));
        self.last = shot.or(self.last);
        self.close_shots = if self.last.is_some_and(|last| last.shows_all()) { 0 } else { self.close_shots + 1 };
        shot
    }

    fn wanted(&self, beat: &Beat, marks: &[StageMark]) -> Option<PlannedShot> {
        let is_present = |actor_index: &usize| marks[*actor_index].is_present;
        let present = marks.iter().filter(|mark| mark.is_present).count();
        let subject = beat.performers.first().copied().filter(is_present);
        let other = beat.addressee.filter(is_present);
        let (widest, side) =
            if self.is_wide || present < 2 { (ShotSize::Wide, 0.0) } else { (ShotSize::Full, ALONG_THE_ROW) };
        let everyone = PlannedShot { side, ..PlannedShot::of_everyone(ShotSize::Full, 3.0, None) };
        if self.last.is_none() {
            return Some(PlannedShot { size: widest, height: 6.0, movement: Some(CameraMove::PushIn), ..everyone });
        }
        let subject = match (beat.kind, subject) {
            (BeatKind::Closing, _) => {
                return Some(PlannedShot::of_everyone(widest, 9.0, Some(CameraMove::PullOut))).filter(|_| present > 0);
            }
            // A voice from elsewhere is played on whoever hears it.
            (BeatKind::Line, None) if other.is_some() => {
                return other.map(|hearer| self.single(hearer, None, ShotSize::Bust, marks));
            }
            (_, Some(subject)) if beat.performers.len() == 1 && beat.stage_move.is_none() => subject,
            _ => return Some(everyone).filter(|_| present > 0),
        };
        let is_pair = other.is_some_and(|other| marks[subject].is_end && marks[other].is_end);
        let is_due = self.lines == 0 || self.close_shots >= MOST_CLOSE_SHOTS;
        if is_due && beat.kind == BeatKind::Line && beat.intensity < 1.5 && present > 1 && self.is_wide {
            return Some(PlannedShot::of_everyone(
                if present < 4 { ShotSize::Medium } else { ShotSize::Knee },
                2.0,
                None,
            ));
        }
        let size = match beat.intensity {
            _ if beat.is_motion_scripted && !matches!(beat.motion, Some("nod" | "shake-head")) => ShotSize::Medium,
            _ if beat.motion == Some("wave") => ShotSize::Medium,
            2.3.. => ShotSize::CloseUp,
            0.7.. => ShotSize::Bust,
            _ if beat.is_thought => ShotSize::Bust,
            _ => ShotSize::Medium,
        };
        let single = self.single(subject, other, size, marks);
        Some(match beat.emotion.as_str() {
            "rage" => PlannedShot { height: single.height - 6.0, movement: Some(CameraMove::Shake), ..single },
            "crying" | "sad" => {
                PlannedShot { height: single.height + 4.0, movement: Some(CameraMove::PushIn), ..single }
            }
            // A tall picture has no room for a shoulder beside the face.
            _ if self.is_wide
                && is_pair
                && beat.intensity < 0.7
                && beat.kind == BeatKind::Line
                && !beat.is_motion_scripted
                && !beat.is_thought =>
            {
                PlannedShot {
                    kind: ShotKind::OverShoulder,
                    partner: other,
                    side: 0.0,
                    height: 0.0,
                    across: 0.0,
                    ..single
                }
            }
            _ => single,
        })
    }

    /// A shot of one actor, from a little to the front of where they look, with room in the picture on that side.
    fn single(&self, subject: usize, other: Option<usize>, size: ShotSize, marks: &[StageMark]) -> PlannedShot {
        let face = other.map_or(marks[subject].turn, |other| marks[subject].face_towards(&marks[other]));
        let facing = if face.abs() < 1.0 { 0.0 } else { face.signum() };
        let camera = facing * (face.abs() - THREE_QUARTER).clamp(0.0, 42.0);
        PlannedShot {
            kind: ShotKind::Single,
            subject: Some(subject),
            facing: face.signum(),
            side: (camera - marks[subject].turn).round(),
            // In the middle of the arc, that would bring a neighbour's arm into the picture.
            across: if self.is_wide && marks[subject].is_end { -0.16 * facing } else { 0.0 },
            ..PlannedShot::of_everyone(
                size,
                other.map_or(0.0, |other| marks[subject].tilt_towards(&marks[other]).round()),
                None,
            )
        }
    }

    /// Keeps a shot from jumping: a second shot of the same people must be much closer or wider, or from elsewhere.
    fn avoid_jump_cut(&self, shot: PlannedShot, beat: &Beat) -> Option<PlannedShot> {
        let Some(last) = self.last.filter(|last| last.subject == shot.subject) else { return Some(shot) };
        let steps = (shot.size as i32 - last.size as i32).abs();
        if shot.shows_all() {
            let is_apart = self.is_wide && (steps >= 2 || (steps == 1 && shot.size.max(last.size) == ShotSize::Wide));
            // Whoever comes or goes must be in the picture, so that shot is taken from well to the side instead.
            let aside = PlannedShot { side: if last.side > 0.0 { 0.0 } else { 34.0 }, ..shot };
            let is_needed = beat.stage_move.is_some() || beat.kind == BeatKind::Closing;
            return if is_apart || (shot.side - last.side).abs() > 30.0 {
                Some(shot)
            } else {
                is_needed.then_some(aside)
            };
        }
        // One size apart is too little for some figures and pictures, so the camera also goes round, towards the front.
        let is_beside = shot.kind == last.kind && (shot.side - last.side).abs() < SWING;
        let swung = PlannedShot { side: if is_beside { last.side - SWING * shot.facing } else { shot.side }, ..shot };
        match steps {
            2.. => Some(shot),
            1 if shot.kind == ShotKind::Single && (shot.size < last.size || beat.is_motion_scripted) => Some(swung),
            // Strong feeling moves the body, and would take the face out of a held shot.
            _ if shot.kind == ShotKind::Single && beat.intensity >= 2.0 => Some(swung),
            _ => None,
        }
    }
}
