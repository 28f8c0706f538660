use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use koma_core::formats::AtomicFile;
use koma_core::model::Image;

use super::Sink;

/// One PNG, or a folder of them. Each is whole as soon as it appears, so a cancelled sequence keeps its frames.
pub(super) struct Images {
    pub(super) path: PathBuf,
    pub(super) numbered: bool,
}

impl Sink for Images {
    fn write(&mut self, frame: i64, picture: Image) -> Result<()> {
        let path = if self.numbered { self.path.join(format!("{frame:06}.png")) } else { self.path.clone() };
        write_png(&path, &picture)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(())
    }
}

pub(super) fn write_png(path: &Path, picture: &Image) -> Result<()> {
    let file = AtomicFile::create(path)?;
    let mut writer = BufWriter::new(file.file());
    PngEncoder::new(&mut writer).write_image(
        &picture.pixels,
        picture.width,
        picture.height,
        image::ExtendedColorType::Rgba8,
    )?;
    writer.flush()?;
    drop(writer);
    Ok(file.commit()?)
}
