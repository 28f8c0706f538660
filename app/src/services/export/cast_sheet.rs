//! Every character in every expression, as one picture with the gaps in each face written under it.

use std::path::Path;

use anyhow::Result;
use image::{Rgba, RgbaImage, imageops};
use koma_authoring::files::WriteGuard;
use koma_core::animation::face::{Coverage, FaceRig};
use koma_core::base::Progress;
use koma_core::base::color::Color;
use koma_core::camera::PortraitSubject;
use koma_core::document::{FaceExpression, FacePart, Project};
use koma_core::model::Image;
use koma_core::text::Typesetter;
use koma_render::Renderer;

use super::Outcome;
use crate::services::messages;
use crate::ui::strings::BuiltIn;
use crate::ui::tr;

const COLUMNS: u32 = 7;
/// Pixels: a portrait's side, the room under it for words, a character's heading, and the gap between cells.
const CELL: u32 = 280;
const CAPTION: u32 = 100;
const HEADING: u32 = 52;
const GAP: u32 = 8;
const PAPER: Rgba<u8> = Rgba([0x1c, 0x1c, 0x1f, 0xff]);
const FLAG: Color = Color::hex(0xf0bd55);

/// What an expression lacks on a character, in words, and whether any of it has no stand-in. `None` if it lacks nothing.
pub(crate) fn describe_gaps(face: &FaceRig, expression: &FaceExpression) -> Option<(String, bool)> {
    let gaps = face.gaps(expression);
    let lost: Vec<String> = gaps
        .iter()
        .filter(|(_, coverage)| *coverage == Coverage::Unmapped)
        .map(|(channel, _)| tr(channel.label()).to_lowercase())
        .collect();
    let stood_in = |part: &&FacePart| {
        gaps.iter().any(|(channel, coverage)| channel.part() == **part && *coverage != Coverage::Unmapped)
    };
    let parts: Vec<String> =
        FacePart::ALL.iter().filter(stood_in).map(|part| tr(part.label()).to_lowercase()).collect();
    let lacks = (!lost.is_empty()).then(|| tr(messages::cast_sheet_lacks(lost.clone())));
    let stand_ins = (!parts.is_empty()).then(|| tr(messages::cast_sheet_stand_ins(parts)));
    let text = lacks.into_iter().chain(stand_ins).collect::<Vec<_>>().join(" ");
    (!gaps.is_empty()).then_some((text, !lost.is_empty()))
}

fn to_buffer(image: Image) -> RgbaImage {
    RgbaImage::from_raw(image.width, image.height, image.pixels).unwrap_or_default()
}

pub(crate) fn write(
    project: &Project,
    cast: &[PortraitSubject],
    path: &Path,
    guard: WriteGuard,
    progress: &Progress,
) -> Result<Outcome> {
    guard.check(path)?;
    let mut renderer = Renderer::new()?;
    let mut typesetter = Typesetter::default();
    let expressions = project.all_expressions().collect::<Vec<_>>();
    let block = HEADING + (expressions.len() as u32).div_ceil(COLUMNS) * (CELL + CAPTION);
    let mut sheet = RgbaImage::from_pixel(COLUMNS * (CELL + GAP) + GAP, block * cast.len().max(1) as u32, PAPER);
    let mut label = |sheet: &mut RgbaImage, text: &str, [x, y, width, height]: [u32; 4], size: f32, color: Color| {
        let words = to_buffer(typesetter.label(text, width, size, color)?);
        imageops::overlay(sheet, &*imageops::crop_imm(&words, 0, 0, width, height), x.into(), y.into());
        Some(())
    };
    for (row, subject) in (0..).zip(cast) {
        let width = sheet.width();
        label(&mut sheet, &subject.name, [0, row * block + 4, width, HEADING], 26.0, Color::WHITE);
        for (index, (track, expression)) in (0..).zip(&expressions) {
            if progress.is_cancelled() {
                return Ok(Outcome::Cancelled);
            }
            let x = GAP + index % COLUMNS * (CELL + GAP);
            let y = row * block + HEADING + index / COLUMNS * (CELL + CAPTION);
            imageops::replace(
                &mut sheet,
                &to_buffer(renderer.render(&subject.portrait(track), [CELL; 2])?),
                x.into(),
                y.into(),
            );
            label(
                &mut sheet,
                &BuiltIn::Expression.name(&expression.name),
                [x, y + CELL - 2, CELL, 34],
                18.0,
                Color::WHITE,
            );
            if let Some((text, is_lost)) = describe_gaps(subject.rig.face(), expression) {
                label(
                    &mut sheet,
                    &text,
                    [x, y + CELL + 24, CELL, CAPTION - 26],
                    12.0,
                    if is_lost { FLAG } else { Color::hex(0x9d9da7) },
                );
            }
            progress.advance_to((row as f32 + (index + 1) as f32 / expressions.len() as f32) / cast.len() as f32);
        }
    }
    let picture = Image { width: sheet.width(), height: sheet.height(), pixels: sheet.into_raw() };
    let credits = cast.iter().filter_map(|subject| subject.rig.model().credit()).collect();
    super::images::write_png(path, &picture, &super::Sources { guard, credits }, None)
        .map_err(|error| super::failure(path, error))?;
    Ok(Outcome::Finished)
}
