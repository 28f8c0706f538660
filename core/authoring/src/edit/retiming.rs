//! Changes a scene's frame rate, and keeps its times in seconds as nearly as whole frames allow.

use koma_core::base::time::FrameRate;
use koma_core::document::{Cut, Fields, Scene, Unit, Value};

use super::cuts::set_cut_length;

/// Takes the frames of a cut from one rate to another.
#[derive(Clone, Copy)]
pub(super) struct Retiming {
    /// New frames to an old one.
    ratio: f64,
    /// The old frame of the scene on which the cut starts. Rounding the scene's frames keeps errors from adding up.
    origin: i64,
}

impl Retiming {
    pub(super) fn new(from: FrameRate, to: FrameRate) -> Self {
        Self { ratio: to.per_second() / from.per_second(), origin: 0 }
    }

    pub(super) fn span(self, frames: i64) -> i64 {
        (frames as f64 * self.ratio).round() as i64
    }

    fn frame(self, frame: i32) -> i32 {
        let frame = self.span(self.origin + i64::from(frame)) - self.span(self.origin);
        frame.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Retimes every field that counts frames. What lasted a frame still does.
    pub(super) fn apply(self, item: &mut dyn Fields) {
        let start = if let Some(Value::Whole(start)) = item.get("start") { Some(start) } else { None };
        for field in item.fields().iter().filter(|field| field.unit == Unit::Frames) {
            let Some(Value::Whole(old)) = item.get(field.name) else { continue };
            let new = match (field.name, start) {
                ("start", _) => self.frame(old),
                _ if old == 0 => 0,
                ("length", Some(start)) => {
                    self.frame(start.saturating_add(old)).saturating_sub(self.frame(start)).max(1)
                }
                _ => self.span(old.into()).clamp(1, i32::MAX.into()) as i32,
            };
            item.set(field.name, Value::Whole(new));
        }
    }

    /// Retimes a cut and its takes. Returns how many keys were merged with others.
    fn apply_to_cut(self, cut: &mut Cut) -> usize {
        let old_length = cut.length;
        set_cut_length(cut, self.frame(old_length).into());
        let last = cut.length - 1;
        let mut merged = 0;
        for id in cut.tracks().into_iter().map(|(id, _)| id).collect::<Vec<_>>() {
            // A move that ends with its cut still does, and what was inside the cut stays so.
            let moved = |frame: i32| match frame {
                0 => 0,
                _ if frame == old_length - 1 => last,
                _ if frame < old_length => self.frame(frame).min(last),
                _ => self.frame(frame),
            };
            cut.edit_track(&id, |track| merged += track.retime(&moved));
        }
        cut.for_each_clip(|clip| {
            let was_inside = clip.start() < old_length;
            self.apply(clip);
            clip.set_start(if was_inside { clip.start().min(last) } else { clip.start().max(last + 1) });
        });
        // A straight cut has a length that nothing reads, and that would only make it look edited.
        if cut.transition != Default::default() {
            self.apply(&mut cut.transition);
        }
        merged + cut.takes.iter_mut().map(|take| self.apply_to_cut(take)).sum::<usize>()
    }
}

pub(crate) fn change_cut_rate(cut: &mut Cut, from: FrameRate, to: FrameRate) {
    if from != to {
        Retiming::new(from, to).apply_to_cut(cut);
    }
}

/// Changes a scene's rate. Returns how many keys fell on the same frame as another, and were merged.
pub(crate) fn change_scene_rate(scene: &mut Scene, rate: FrameRate) -> usize {
    if rate == scene.rate {
        return 0;
    }
    let mut retiming = Retiming::new(std::mem::replace(&mut scene.rate, rate), rate);
    for clip in &mut scene.music {
        retiming.apply(clip);
    }
    let mut merged = 0;
    for cut in &mut scene.cuts {
        let length = if cut.disabled { 0 } else { cut.length };
        merged += retiming.apply_to_cut(cut);
        retiming.origin += i64::from(length);
    }
    merged
}
