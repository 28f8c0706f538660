//! Which shot each beat gets.

use koma_core::document::{ShotKind, ShotSize};

use super::beats::{Beat, Kind};
use super::floor::Spot;
use crate::direct::CameraMove;

/// After this many closer shots, the next calm line shows everyone again, if the picture is wide enough.
const MOST_CLOSE_SHOTS: usize = 7;
/// Degrees. A tall picture takes a row of people from this far round, so that they stand in depth and not side by side.
const ALONG_THE_ROW: f32 = 42.0;
/// Degrees between two shots of one person.
const SWING: f32 = 28.0;
/// Degrees between where a face points and the camera that films it.
const THREE_QUARTER: f32 = 20.0;

/// People are counted as in a [`Beat`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shot {
    pub(super) kind: ShotKind,
    pub(super) size: ShotSize,
    pub(super) subject: Option<usize>,
    pub(super) partner: Option<usize>,
    pub(super) side: f32,
    pub(super) height: f32,
    pub(super) across: f32,
    pub(super) movement: Option<CameraMove>,
    /// One if its subject faces right across the picture, and minus one if left.
    way: f32,
}

#[derive(Debug)]
pub(super) struct Coverage {
    is_wide: bool,
    last: Option<Shot>,
    close_shots: usize,
    lines: usize,
}

impl Shot {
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
            way: 1.0,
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

    /// `None` holds the shot before, where a new one would be so like it as to jump. `spots` are as the beat starts.
    pub(super) fn next(&mut self, beat: &Beat, spots: &[Spot]) -> Option<Shot> {
        let shot = self.wanted(beat, spots);
        self.lines += usize::from(beat.kind == Kind::Line);
        let shot = shot.and_then(|shot| self.told_apart(shot, beat));
        self.last = shot.or(self.last);
        self.close_shots = if self.last.is_some_and(|own| own.shows_all()) { 0 } else { self.close_shots + 1 };
        shot
    }

    fn wanted(&self, beat: &Beat, spots: &[Spot]) -> Option<Shot> {
        let is_present = |seat: &usize| spots[*seat].is_present;
        let present = spots.iter().filter(|own| own.is_present).count();
        let (own, other) = (beat.who.first().copied().filter(is_present), beat.towards.filter(is_present));
        let (widest, side) =
            if self.is_wide || present < 2 { (ShotSize::Wide, 0.0) } else { (ShotSize::Full, ALONG_THE_ROW) };
        let everyone = Shot { side, ..Shot::of_everyone(ShotSize::Full, 3.0, None) };
        if self.last.is_none() {
            return Some(Shot { size: widest, height: 6.0, movement: Some(CameraMove::PushIn), ..everyone });
        }
        let own = match (beat.kind, own) {
            (Kind::Closing, _) => {
                return Some(Shot::of_everyone(widest, 9.0, Some(CameraMove::PullOut))).filter(|_| present > 0);
            }
            // A voice from elsewhere is played on whoever hears it.
            (Kind::Line, None) if other.is_some() => {
                return other.map(|own| self.single(own, None, ShotSize::Bust, spots));
            }
            (_, Some(own)) if beat.who.len() == 1 && beat.passing.is_none() => own,
            _ => return Some(everyone).filter(|_| present > 0),
        };
        let is_pair = other.is_some_and(|other| spots[own].is_end && spots[other].is_end);
        let is_due = self.lines == 0 || self.close_shots >= MOST_CLOSE_SHOTS;
        if is_due && beat.kind == Kind::Line && beat.heat < 1.5 && present > 1 && self.is_wide {
            return Some(Shot::of_everyone(if present < 4 { ShotSize::Medium } else { ShotSize::Knee }, 2.0, None));
        }
        let size = match beat.heat {
            _ if beat.is_asked && !matches!(beat.motion, Some("nod" | "shake-head")) => ShotSize::Medium,
            _ if beat.motion == Some("wave") => ShotSize::Medium,
            2.3.. => ShotSize::CloseUp,
            0.7.. => ShotSize::Bust,
            _ if beat.is_thought => ShotSize::Bust,
            _ => ShotSize::Medium,
        };
        let single = self.single(own, other, size, spots);
        Some(match beat.emotion.as_str() {
            "rage" => Shot { height: single.height - 6.0, movement: Some(CameraMove::Shake), ..single },
            "crying" | "sad" => Shot { height: single.height + 4.0, movement: Some(CameraMove::PushIn), ..single },
            // A tall picture has no room for a shoulder beside the face.
            _ if self.is_wide
                && is_pair
                && beat.heat < 0.7
                && beat.kind == Kind::Line
                && !beat.is_asked
                && !beat.is_thought =>
            {
                Shot { kind: ShotKind::OverShoulder, partner: other, side: 0.0, height: 0.0, across: 0.0, ..single }
            }
            _ => single,
        })
    }

    /// From a little to the front of where they look, with room in the picture on that side.
    fn single(&self, own: usize, other: Option<usize>, size: ShotSize, spots: &[Spot]) -> Shot {
        let face = other.map_or(spots[own].turn, |other| spots[own].face_towards(&spots[other]));
        let way = if face.abs() < 1.0 { 0.0 } else { face.signum() };
        let camera = way * (face.abs() - THREE_QUARTER).clamp(0.0, 42.0);
        Shot {
            kind: ShotKind::Single,
            subject: Some(own),
            way: face.signum(),
            side: (camera - spots[own].turn).round(),
            // In the middle of the arc, that would bring a neighbour's arm into the picture.
            across: if self.is_wide && spots[own].is_end { -0.16 * way } else { 0.0 },
            ..Shot::of_everyone(size, other.map_or(0.0, |other| spots[own].tilt_towards(&spots[other]).round()), None)
        }
    }

    /// A second shot of the same people must be much closer or wider, or from elsewhere.
    fn told_apart(&self, shot: Shot, beat: &Beat) -> Option<Shot> {
        let Some(last) = self.last.filter(|last| last.subject == shot.subject) else { return Some(shot) };
        let steps = (shot.size as i32 - last.size as i32).abs();
        if shot.shows_all() {
            let is_apart = self.is_wide && (steps >= 2 || (steps == 1 && shot.size.max(last.size) == ShotSize::Wide));
            // Whoever comes or goes must be in the picture, so that shot is taken from well to the side instead.
            let aside = Shot { side: if last.side > 0.0 { 0.0 } else { 34.0 }, ..shot };
            let is_needed = beat.passing.is_some() || beat.kind == Kind::Closing;
            return if is_apart || (shot.side - last.side).abs() > 30.0 {
                Some(shot)
            } else {
                is_needed.then_some(aside)
            };
        }
        // One size apart is too little for some figures and pictures, so the camera also goes round, towards the front.
        let is_beside = shot.kind == last.kind && (shot.side - last.side).abs() < SWING;
        let swung = Shot { side: if is_beside { last.side - SWING * shot.way } else { shot.side }, ..shot };
        match steps {
            2.. => Some(shot),
            1 if shot.kind == ShotKind::Single && (shot.size < last.size || beat.is_asked) => Some(swung),
            // Strong feeling moves the body, and would take the face out of a held shot.
            _ if shot.kind == ShotKind::Single && beat.heat >= 2.0 => Some(swung),
            _ => None,
        }
    }
}
