use std::collections::HashMap;

use cosmic_text::fontdb::{Family, Query, Source, Weight};
use cosmic_text::{Align, Attrs, Buffer, FontSystem, Metrics, Shaping, SwashCache, Wrap};

use super::Font;
use super::fonts::{SUBTITLE_FAMILIES, SYSTEM_FONTS};
use super::stencil::Stencil;
use crate::color::Color;
use crate::model::Image;
use crate::play::{Caption, Captions, Loaded};

const SPEAKER_COLOR: Color = Color::hex(0xffe08a);
/// These three are shares of the text's size.
const SPEAKER_SIZE: f32 = 0.64;
const LINE_HEIGHT: f32 = 1.3;
const EDGE_WIDTH: f32 = 0.085;
/// Shares of the picture's width and height that text keeps clear of its sides and foot.
const SIDE_MARGIN: f32 = 0.07;
const FOOT_MARGIN: f32 = 0.055;

/// Captions as pixels: a band as wide as the picture, in sRGB.
#[derive(Debug)]
#[non_exhaustive]
pub struct Lettering {
    pub image: Image,
    /// The picture's row on which the band starts.
    pub top: u32,
}

/// Lays out and paints text in the project's font, and then in whichever of the system's covers it.
#[derive(Default)]
pub struct Typesetter {
    /// Made at first use, and again when the project's font changes.
    shaper: Option<Shaper>,
}

struct Shaper {
    font: Option<Loaded<Font>>,
    system: FontSystem,
    family: String,
    weight: Weight,
    uncovered: HashMap<String, Vec<char>>,
}

impl Typesetter {
    /// The characters of `text` that no font can draw.
    pub fn uncovered(&mut self, text: &str, font: Option<&Loaded<Font>>) -> Vec<char> {
        let shaper = self.shaper(font);
        if let Some(known) = shaper.uncovered.get(text) {
            return known.clone();
        }
        let mut missing = Vec::new();
        for run in shaper.lay_out(text, 16.0, None).layout_runs() {
            let letters = run
                .glyphs
                .iter()
                .filter(|glyph| glyph.glyph_id == 0)
                .filter_map(|glyph| run.text.get(glyph.start..glyph.end));
            missing.extend(letters.flat_map(str::chars).filter(|letter| !letter.is_control()));
        }
        missing.sort_unstable();
        missing.dedup();
        shaper.uncovered.insert(text.into(), missing.clone());
        missing
    }

    /// `None` when nothing is being said. Text that overflows the picture loses its first rows.
    pub fn letter(&mut self, captions: &Captions, [width, height]: [u32; 2]) -> Option<Lettering> {
        if captions.lines.is_empty() {
            return None;
        }
        let shaper = self.shaper(captions.font.as_ref());
        let size = (captions.size * width.min(height) as f32).max(1.0);
        let (edge, side) = (size * EDGE_WIDTH, width as f32 * SIDE_MARGIN);
        let paragraphs = captions
            .lines
            .iter()
            .flat_map(|line| [(&line.speaker, size * SPEAKER_SIZE, SPEAKER_COLOR), (&line.text, size, captions.color)]);
        let blocks: Vec<(Buffer, Color)> = paragraphs
            .filter(|(text, ..)| !text.is_empty())
            .map(|(text, size, color)| (shaper.lay_out(text, size, Some(width as f32 - 2.0 * side)), color))
            .collect();

        let text_height: f32 = blocks.iter().map(|(buffer, _)| height_of(buffer)).sum();
        let (text_bottom, padding) = (height as f32 * (1.0 - FOOT_MARGIN), edge + size * 0.2);
        let top = (text_bottom - text_height - padding).max(0.0) as u32;
        let bottom = ((text_bottom + padding).ceil() as u32).clamp(top + 1, height.max(1));
        let mut stencil = Stencil::new(width, bottom - top);
        let (mut glyphs, mut row) = (SwashCache::new(), text_bottom - text_height - top as f32);
        for (mut buffer, Color([red, green, blue])) in blocks {
            let (left, block_top) = (side.round() as i32, row.round() as i32);
            let color = cosmic_text::Color::rgb(red, green, blue);
            buffer.draw(&mut shaper.system, &mut glyphs, color, |x, y, _, _, pixel| {
                stencil.mark(left + x, block_top + y, pixel.as_rgba());
            });
            row += height_of(&buffer);
        }
        Some(Lettering { image: stencil.paint(edge), top })
    }

    /// Text in the middle of a box as wide as `width`, in letters `size` pixels tall. It is as tall as the text needs.
    pub fn label(&mut self, text: &str, width: u32, size: f32, color: Color) -> Option<Image> {
        let line = Caption { speaker: String::new(), text: text.into() };
        let captions = Captions { lines: vec![line], font: None, size: size / width as f32, color };
        self.letter(&captions, [width, 8 * width]).map(|lettering| lettering.image)
    }

    fn shaper(&mut self, font: Option<&Loaded<Font>>) -> &mut Shaper {
        self.shaper.take_if(|shaper| shaper.font.as_ref() != font);
        self.shaper.get_or_insert_with(|| Shaper::new(font))
    }
}

fn height_of(buffer: &Buffer) -> f32 {
    buffer.layout_runs().map(|run| run.line_height).sum()
}

impl Shaper {
    fn new(font: Option<&Loaded<Font>>) -> Self {
        let mut database = SYSTEM_FONTS.clone();
        let (family, weight) = match font {
            Some(font) => {
                // An installed font of the same name may be another version.
                let same =
                    SYSTEM_FONTS.faces().filter(|face| face.families.iter().any(|(name, _)| *name == font.family));
                same.for_each(|face| database.remove_face(face.id));
                database.load_font_source(Source::Binary(font.bytes.clone()));
                (font.family.clone(), font.weight)
            }
            None => {
                let families: Vec<Family> = SUBTITLE_FAMILIES.iter().map(|name| Family::Name(name)).collect();
                let best = database.query(&Query { families: &families, weight: Weight::BOLD, ..Query::default() });
                let face = best
                    .and_then(|id| database.face(id))
                    .and_then(|face| Some((face.families.first()?.0.clone(), face.weight)));
                face.unwrap_or_else(|| (database.family_name(&Family::SansSerif).into(), Weight::BOLD))
            }
        };
        // The locale picks the shapes of kanji, and must not differ between the machines that render one film.
        let system = FontSystem::new_with_locale_and_db("ja".into(), database);
        Self { font: font.cloned(), system, family, weight, uncovered: HashMap::new() }
    }

    fn lay_out(&mut self, text: &str, size: f32, width: Option<f32>) -> Buffer {
        let mut buffer = Buffer::new_empty(Metrics::new(size, size * LINE_HEIGHT));
        buffer.set_size(width, None);
        buffer.set_wrap(Wrap::WordOrGlyph);
        let style = Attrs::new().family(Family::Name(&self.family)).weight(self.weight);
        buffer.set_text(text, &style, Shaping::Advanced, Some(Align::Center));
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }
}
