//! Changes a scene's frame rate, and keeps its times in seconds as nearly as whole frames allow.

use easy_ext::ext;
use koma_core::base::time::FrameRate;
use koma_core::document::{Cut, Fields, Scene, Unit, Value};

use super::CutLengthInternal;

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

    /// Every field that counts frames. What lasted a frame still does.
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

    /// Returns how many keys were merged with others.
    fn apply_to_cut(self, cut: &mut Cut) -> usize {
        let old_length = cut.length;
        cut.set_length(self.frame(old_length).into());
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

#[ext(CutRetiming)]
pub(crate) impl Cut {
    fn change_rate(&mut self, from: FrameRate, to: FrameRate) {
        if from != to {
            Retiming::new(from, to).apply_to_cut(self);
        }
    }
}

#[ext(SceneRetiming)]
pub(crate) impl Scene {
    /// Returns how many keys fell on the same frame as another, and were merged.
    fn change_rate(&mut self, rate: FrameRate) -> usize {
        if rate == self.rate {
            return 0;
        }
        let mut retiming = Retiming::new(std::mem::replace(&mut self.rate, rate), rate);
        self.music.iter_mut().for_each(|clip| retiming.apply(clip));
        let mut merged = 0;
        for cut in &mut self.cuts {
            let length = if cut.disabled { 0 } else { cut.length };
            merged += retiming.apply_to_cut(cut);
            retiming.origin += i64::from(length);
        }
        merged
    }
}
