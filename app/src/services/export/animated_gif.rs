use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::Result;
use koma_authoring::files::AtomicFile;
use koma_core::base::time::{FrameRate, Ticks};
use koma_core::model::Image;

use super::{Export, Sink};

/// The palette is learnt from one pixel in this many.
const SAMPLING: i32 = 10;
/// Players stretch a delay of fewer hundredths of a second to a tenth of a second.
const SHORTEST_DELAY: i64 = 2;

pub(super) struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    file: AtomicFile,
    size: [u16; 2],
    rate: FrameRate,
    frames: i64,
    /// Hundredths of a second written so far.
    elapsed: i64,
}

impl Gif {
    pub(super) fn start(export: &Export) -> Result<Self> {
        let file = export.sources.guard.create(&export.output)?;
        let size = [u16::try_from(export.size[0])?, u16::try_from(export.size[1])?];
        let mut encoder = gif::Encoder::new(BufWriter::new(file.file().try_clone()?), size[0], size[1], &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for credit in &export.sources.credits {
            encoder.write_raw_extension(gif::Extension::Comment.into(), &[credit.as_bytes()])?;
        }
        Ok(Self { encoder, file, size, rate: export.rate, frames: 0, elapsed: 0 })
    }
}

impl Sink for Gif {
    /// Delays are rounded from the running time, so the whole keeps its length at any rate.
    fn write(&mut self, _: i64, mut picture: Image) -> Result<()> {
        self.frames += 1;
        let delay = (self.rate.seconds(Ticks::from_frames(self.frames)) * 100.0).round() as i64 - self.elapsed;
        if delay < SHORTEST_DELAY && self.frames > 1 {
            return Ok(());
        }
        let mut frame = gif::Frame::from_rgba_speed(self.size[0], self.size[1], &mut picture.pixels, SAMPLING);
        frame.delay = u16::try_from(delay.max(SHORTEST_DELAY))?;
        self.elapsed += i64::from(frame.delay);
        Ok(self.encoder.write_frame(&frame)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.encoder.into_inner()?.flush()?;
        Ok(self.file.commit()?)
    }
}
