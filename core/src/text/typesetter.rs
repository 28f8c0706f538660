//! Turns captions, titles and labels into pixels.

use cosmic_text::Align;
use glam::Vec2;

use super::canvas::{Canvas, PanelStyle};
use super::picture::placed;
use super::shaper::Shaper;
use crate::base::Loaded;
use crate::base::color::Color;
use crate::frame::{Captions, Title};
use crate::model::{Font, Image};

/// The width of the letters' dark edge, as a share of their size.
pub(super) const EDGE_WIDTH: f32 = 0.085;
/// The height of a title's letters at a size of one, as a share of the picture's shorter side.
const TITLE_SIZE: f32 = 0.1;
/// The share of the picture's width that a title may take.
const TITLE_WIDTH: f32 = 0.86;

/// How a title or a label is lettered.
#[derive(Clone, Copy)]
struct EdgedStyle {
    /// The height of a letter and the greatest width of a row, in pixels.
    size: f32,
    width: f32,
    color: Color,
    /// Whether the text lies on a dark band across the picture.
    is_banded: bool,
}

/// A piece of a picture that has been lettered.
#[derive(Debug)]
pub struct TextImage {
    /// Its pixels, in sRGB with straight alpha.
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
            let style = EdgedStyle {
                size: TITLE_SIZE * title.size * picture.min_element(),
                width: picture.x * TITLE_WIDTH,
                color: title.color,
                is_banded: title.is_banded,
            };
            pieces.push(self.shaper(font).edged(&title.text, style, |_| middle, picture));
        }
        pieces
    }

    /// Text in the middle of a box as wide as `width`, in letters `size` pixels tall. It is as tall as the text needs.
    pub fn label(&mut self, text: &str, width: u32, size: f32, color: Color) -> Option<Image> {
        let room = Vec2::new(1.0, 8.0) * width as f32;
        let middle = |height: f32| Vec2::new(width as f32, height + 0.6 * size) / 2.0;
        let style = EdgedStyle { size, width: room.x * TITLE_WIDTH, color, is_banded: false };
        (!text.is_empty()).then(|| self.shaper(None).edged(text, style, middle, room).image)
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
    /// Centred text with a dark edge, as a band across a picture. `middle` is given the text's height.
    fn edged(&mut self, text: &str, style: EdgedStyle, middle: impl Fn(f32) -> Vec2, picture: Vec2) -> TextImage {
        let EdgedStyle { size, width, color, is_banded } = style;
        let text = self.balanced(text, size, width);
        let corner = middle(text.height) - Vec2::new(width, text.height) / 2.0;
        let padding = 0.3 * size;
        let band = [Vec2::new(0.0, corner.y - padding), Vec2::new(picture.x, corner.y + text.height + padding)];
        let mut canvas = Canvas::over(band, picture);
        if is_banded {
            canvas.panel(band, 0.0, PanelStyle::plain(Color::hex(0x171a33), 0.6));
        }
        self.draw(&mut canvas, &text, corner, color, None);
        canvas.paint(size * EDGE_WIDTH * 0.7)
    }
}
