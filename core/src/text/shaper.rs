//! Shapes text with one font, and whichever of the system's fill its gaps, and paints the glyphs.

use std::collections::HashMap;

use cosmic_text::fontdb::{Family, Query, Source, Weight};
use cosmic_text::{Align, Attrs, Buffer, FontSystem, Metrics, Shaping, SwashCache, Wrap};
use glam::Vec2;

use super::canvas::Canvas;
use super::fonts::{SUBTITLE_FAMILIES, SYSTEM_FONTS};
use super::paragraph::{Paragraph, PlacedGlyph};
use crate::base::Loaded;
use crate::base::color::Color;
use crate::model::Font;

/// Glyphs that are kept as pixels. Each size of picture has its own.
const MAX_CACHED_GLYPHS: usize = 8192;

/// The fonts, and the caches of what has been shaped and drawn with them.
pub(super) struct Shaper {
    pub(super) font: Option<Loaded<Font>>,
    system: FontSystem,
    family: String,
    weight: Weight,
    /// For each text that has been checked, the characters that no font can draw.
    pub(super) uncovered: HashMap<String, Vec<char>>,
    glyphs: SwashCache,
}

impl Shaper {
    pub(super) fn new(font: Option<&Loaded<Font>>) -> Self {
        let mut database = SYSTEM_FONTS.clone();
        let (family, weight) = match font {
            Some(font) => {
                // An installed font of the same name may be another version.
                let same =
                    SYSTEM_FONTS.faces().filter(|face| face.families.iter().any(|(name, _)| *name == font.family));
                for face in same {
                    database.remove_face(face.id);
                }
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
        Self { font: font.cloned(), system, family, weight, uncovered: HashMap::new(), glyphs: SwashCache::new() }
    }

    pub(super) fn lay_out(&mut self, text: &str, size: f32, width: Option<f32>, align: Align) -> Buffer {
        let mut buffer = Buffer::new_empty(Metrics::new(size.max(0.5), size.max(0.5)));
        buffer.set_size(width, None);
        buffer.set_wrap(Wrap::WordOrGlyph);
        let style = Attrs::new().family(Family::Name(&self.family)).weight(self.weight);
        buffer.set_text(text, &style, Shaping::Advanced, Some(align));
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }

    /// Paints a paragraph with its top left at `corner`. `typed` is how many characters show; `None` for all.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        text: &Paragraph,
        corner: Vec2,
        color: Color,
        typed: Option<usize>,
    ) {
        if self.glyphs.image_cache.len() > MAX_CACHED_GLYPHS {
            self.glyphs = SwashCache::new();
        }
        let color = cosmic_text::Color::rgb(color.0[0], color.0[1], color.0[2]);
        for PlacedGlyph { glyph, origin, shown_at } in &text.glyphs {
            if typed.is_some_and(|typed| *shown_at > typed) {
                continue;
            }
            let placed = glyph.physical((corner.round() + *origin).into(), 1.0);
            self.glyphs.with_pixels(&mut self.system, placed.cache_key, color, |x, y, pixel| {
                canvas.put_letter_pixel(placed.x + x, placed.y + y, pixel.as_rgba());
            });
        }
    }
}
