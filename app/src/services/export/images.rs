use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use koma_core::model::Image;

use super::{Export, Format, Sink, Sources, sequence};

/// One PNG, or a folder of them. Each is whole as soon as it appears, so a cancelled sequence keeps its frames.
pub(super) struct Images<'a> {
    pub(super) export: &'a Export,
    /// Another film's frames, which go once this one has a frame to put in their place.
    pub(super) stale: Vec<PathBuf>,
}

impl Sink for Images<'_> {
    fn write(&mut self, frame: i64, picture: Image) -> Result<()> {
        for stale in self.stale.drain(..) {
            // Another slice may be clearing the folder too.
            std::fs::remove_file(&stale).or_else(|error| if stale.exists() { Err(error) } else { Ok(()) })?;
        }
        let Export { output, format, sources, .. } = self.export;
        let path = if *format == Format::Sequence { output.join(sequence::file_name(frame)) } else { output.clone() };
        write_png(&path, &picture, sources, Some(&sequence::tag(self.export)))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}

/// `film_tag` tells which film a frame is of.
pub(super) fn write_png(path: &Path, picture: &Image, sources: &Sources, film_tag: Option<&str>) -> Result<()> {
    let file = sources.guard.create(path)?;
    let mut buffer = BufWriter::new(file.file());
    let mut encoder = png::Encoder::new(&mut buffer, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    if let Some(tag) = film_tag {
        encoder.add_text_chunk(sequence::TAG_KEYWORD.into(), tag.into())?;
    }
    if !sources.credits.is_empty() {
        encoder.add_itxt_chunk("Copyright".into(), sources.credits.join("\n"))?;
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels)?;
    writer.finish()?;
    buffer.flush()?;
    drop(buffer);
    Ok(file.commit()?)
}
