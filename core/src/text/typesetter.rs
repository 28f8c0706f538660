use std::collections::HashMap;

use cosmic_text::fontdb::{Family, Query, Source, Weight};
use cosmic_text::{Align, Attrs, Buffer, FontSystem, Metrics, Shaping, SwashCache, Wrap};
use glam::Vec2;

use super::fonts::{SUBTITLE_FAMILIES, SYSTEM_FONTS};
use super::inset::placed;
use super::paragraph::Paragraph;
use super::stencil::Stencil;
use crate::base::Loaded;
use crate::base::color::Color;
use crate::frame::{Captions, Title};
use crate::model::{Font, Image};

/// A share of the text's size.
pub(super) const EDGE_WIDTH: f32 = 0.085;
/// A title's letters at a size of one, as a share of the picture's shorter side, and its most width, as a share of the picture's.
const TITLE: (f32, f32) = (0.1, 0.86);
/// Glyphs that are kept as pixels. Each size of picture has its own.
const MOST_GLYPHS: usize = 8192;

/// A piece of a picture, in sRGB.
#[derive(Debug)]
pub struct TextImage {
    pub image: Image,
    /// The picture's column and row on which it starts.
    pub corner: [i32; 2],
}

/// Lays out and paints text in the project's font, and then in whichever of the system's covers it.
#[derive(Default)]
pub struct Typesetter {
    /// Made at first use, and again when the project's font changes.
    shaper: Option<Shaper>,
}

pub(super) struct Shaper {
    font: Option<Loaded<Font>>,
    system: FontSystem,
    family: String,
    weight: Weight,
    uncovered: HashMap<String, Vec<char>>,
    glyphs: SwashCache,
}

impl Typesetter {
    /// The characters of `text` that no font can draw.
    pub fn uncovered(&mut self, text: &str, font: Option<&Loaded<Font>>) -> Vec<char> {
        let shaper = self.shaper(font);
        if let Some(known) = shaper.uncovered.get(text) {
            return known.clone();
        }
        let mut missing = Vec::new();
        for run in shaper.lay_out(text, 16.0, None, Align::Left).layout_runs() {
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

    /// The lines and the choices, for a picture of some width and height.
    pub fn captions(&mut self, captions: &Captions, size: [u32; 2]) -> Vec<TextImage> {
        if captions.is_empty() {
            return Vec::new();
        }
        self.shaper(captions.font.as_ref()).dialogue(captions, glam::UVec2::from(size).as_vec2())
    }

    /// A title's picture, and then its text, at full opacity.
    pub fn title(&mut self, title: &Title, font: Option<&Loaded<Font>>, size: [u32; 2]) -> Vec<TextImage> {
        let picture = glam::UVec2::from(size).as_vec2();
        let middle = picture * (title.place * Vec2::new(0.5, -0.5) + 0.5);
        let mut pieces =
            Vec::from_iter(title.picture.as_ref().and_then(|image| placed(image, middle, title.size, picture)));
        if !title.text.is_empty() {
            let size = TITLE.0 * title.size * picture.min_element();
            let width = picture.x * TITLE.1;
            pieces.push(self.shaper(font).edged(
                &title.text,
                (size, width),
                (title.color, title.is_banded),
                |_| middle,
                picture,
            ));
        }
        pieces
    }

    /// Text in the middle of a box as wide as `width`, in letters `size` pixels tall. It is as tall as the text needs.
    pub fn label(&mut self, text: &str, width: u32, size: f32, color: Color) -> Option<Image> {
        let room = Vec2::new(1.0, 8.0) * width as f32;
        let middle = |height: f32| Vec2::new(width as f32, height + 0.6 * size) / 2.0;
        (!text.is_empty())
            .then(|| self.shaper(None).edged(text, (size, room.x * TITLE.1), (color, false), middle, room).image)
    }

    /// The rows, without their ruby, that a text is broken into to fit a width of so many full-width letters.
    pub fn rows(&mut self, text: &str, font: Option<&Loaded<Font>>, letters: f32) -> Vec<String> {
        self.shaper(font).paragraph(text, 32.0, Some(32.0 * letters), Align::Left).rows
    }

    fn shaper(&mut self, font: Option<&Loaded<Font>>) -> &mut Shaper {
        self.shaper.take_if(|shaper| shaper.font.as_ref() != font);
        self.shaper.get_or_insert_with(|| Shaper::new(font))
    }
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

    /// `typed` is how many characters show; `None` for all.
    pub(super) fn draw(
        &mut self,
        stencil: &mut Stencil,
        text: &Paragraph,
        corner: Vec2,
        color: Color,
        typed: Option<usize>,
    ) {
        if self.glyphs.image_cache.len() > MOST_GLYPHS {
            self.glyphs = SwashCache::new();
        }
        let color = cosmic_text::Color::rgb(color.0[0], color.0[1], color.0[2]);
        for (glyph, origin, _) in text.glyphs.iter().filter(|(.., place)| typed.is_none_or(|typed| *place <= typed)) {
            let placed = glyph.physical((corner.round() + *origin).into(), 1.0);
            self.glyphs.with_pixels(&mut self.system, placed.cache_key, color, |x, y, pixel| {
                stencil.mark(placed.x + x, placed.y + y, pixel.as_rgba());
            });
        }
    }

    /// Centred text with a dark edge, as a band across a picture. `middle` is given the text's height.
    fn edged(
        &mut self,
        text: &str,
        (size, width): (f32, f32),
        (color, is_banded): (Color, bool),
        middle: impl Fn(f32) -> Vec2,
        picture: Vec2,
    ) -> TextImage {
        let text = self.balanced(text, size, width);
        let corner = middle(text.height) - Vec2::new(width, text.height) / 2.0;
        let padding = 0.3 * size;
        let band = [Vec2::new(0.0, corner.y - padding), Vec2::new(picture.x, corner.y + text.height + padding)];
        let mut stencil = Stencil::over(band, picture);
        if is_banded {
            stencil.panel(band, 0.0, (Color::hex(0x171a33), 0.6), (color, 0.0));
        }
        self.draw(&mut stencil, &text, corner, color, None);
        stencil.paint(size * EDGE_WIDTH * 0.7)
    }
}
