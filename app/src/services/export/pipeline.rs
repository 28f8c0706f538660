//! Evaluates, draws, reads back and encodes four frames at once, each at its own stage.

use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::Result;
use koma_core::base::Progress;
use koma_core::frame::Frame;
use koma_core::model::Image;
use koma_render::{RenderError, Renderer};

use super::{Export, Sink, failure};

/// Frames that may wait between two stages. More would only take memory.
const QUEUE_LENGTH: usize = 1;

impl Export {
    /// Returns how many frames were written, which is fewer than all only if `progress` was cancelled.
    pub(super) fn run_pipeline(
        &self,
        renderer: &mut Renderer,
        sink: &mut dyn Sink,
        progress: &Progress,
        frame_at: impl Fn(i64) -> Frame + Sync,
        count_written: impl Fn(i64),
    ) -> Result<i64> {
        // A stage that stops drops its ends of the queues, which stops the others.
        let (evaluated, frames) = sync_channel(QUEUE_LENGTH);
        let (drawn, pictures) = sync_channel(QUEUE_LENGTH);
        let wanted = || self.frames.clone().take_while(|_| !progress.is_cancelled());
        std::thread::scope(|scope| {
            let frame_at = &frame_at;
            scope.spawn(move || wanted().try_for_each(|frame| evaluated.send(frame_at(frame)).ok()));
            scope.spawn(move || {
                let outcome = self.draw_all(renderer, frames, |picture| drawn.send(Ok(picture)).is_ok());
                outcome.err().map(|error| drawn.send(Err(error)).is_ok())
            });
            let mut written = 0;
            for (picture, frame) in pictures.into_iter().zip(wanted()) {
                sink.write(frame, picture?).map_err(|error| failure(&self.output, error))?;
                written += 1;
                count_written(written);
            }
            Ok(written)
        })
    }

    /// `deliver` returns whether more are wanted.
    fn draw_all(
        &self,
        renderer: &mut Renderer,
        frames: Receiver<Frame>,
        deliver: impl Fn(Image) -> bool,
    ) -> Result<(), RenderError> {
        let mut in_flight = None;
        for frame in frames {
            let frame = if self.is_transparent { frame.without_set() } else { frame };
            let started = renderer.start(&frame, self.size)?;
            let picture = in_flight.replace(started).map(|earlier| renderer.finish(earlier)).transpose()?;
            if picture.is_some_and(|picture| !deliver(picture)) {
                break;
            }
        }
        // A driver may crash if the process ends while it is drawing, so the last is waited for even if it is not wanted.
        if let Some(picture) = in_flight.map(|pending| renderer.finish(pending)).transpose()? {
            deliver(picture);
        }
        Ok(())
    }
}
