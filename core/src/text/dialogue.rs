//! The layout of subtitles, the dialogue box and choices. Lengths are counted in letters, so any picture's shape works.

use cosmic_text::Align;
use glam::Vec2;

use super::paragraph::Paragraph;
use super::stencil::{INK, Stencil};
use super::typesetter::{EDGE_WIDTH, Shaper, TextImage};
use crate::base::color::Color;
use crate::document::{DialogueStyle, Subtitles};
use crate::frame::Captions;

/// A letter's height at a size of one, as a share of the picture's shorter side.
const LETTER: f32 = 0.05;
const SPEAKER_SIZE: f32 = 0.64;
const BOXED: f32 = 0.9;
/// Shares of the picture's width and height that text keeps clear of its sides and foot.
const SIDE_MARGIN: f32 = 0.07;
const FOOT_MARGIN: f32 = 0.055;
/// In letters.
const WIDEST_BOX: f32 = 31.0;
const BOX_PADDING: Vec2 = Vec2::new(1.1, 0.72);
const CHOICE_WIDTHS: (f32, f32) = (8.5, 17.0);

/// In pixels.
fn letter_size(captions: &Captions, picture: Vec2) -> f32 {
    (LETTER * captions.style.size * picture.min_element()).max(1.0)
}

/// The top left and bottom right corners of each choice, in a picture of some width and height.
pub fn choice_areas(captions: &Captions, picture: Vec2) -> Vec<[Vec2; 2]> {
    let (size, count) = (letter_size(captions, picture), captions.choices.len() as f32);
    // They stand on the dialogue, and shrink if there are too many.
    let foot = (picture.y * (1.0 - FOOT_MARGIN) - 4.7 * size).max(picture.y * 0.5);
    let pitch = (1.95 * size).min((foot - picture.y * FOOT_MARGIN) / count);
    // An estimate, so that a click can be placed with no font at hand. The words shrink to fit it.
    let letters = |text: &String| {
        crate::base::ruby::plain(text).chars().map(|own| if own.is_ascii() { 0.45 } else { 0.8 }).sum::<f32>()
    };
    let (longest, room) =
        (captions.choices.iter().map(letters).fold(0.0, f32::max), picture.x * (1.0 - 2.0 * SIDE_MARGIN));
    let half = ((longest + 1.6).clamp(CHOICE_WIDTHS.0, CHOICE_WIDTHS.1) * size).min(room) / 2.0;
    let middle = picture.x / 2.0 + captions.style.choices_across * (room / 2.0 - half);
    let tops = (0..captions.choices.len()).map(|index| foot - pitch * (count - index as f32));
    tops.map(|top| [Vec2::new(middle - half, top), Vec2::new(middle + half, top + pitch * 0.82)]).collect()
}

/// How many full-width letters go in a row, and how many rows in the fifth of a picture that dialogue may cover.
pub fn subtitle_room(subtitles: &Subtitles, picture: Vec2) -> (f32, usize) {
    let size = LETTER * subtitles.size * picture.min_element();
    let letters = match subtitles.style {
        DialogueStyle::Subtitle => picture.x * (1.0 - 2.0 * SIDE_MARGIN) / size,
        DialogueStyle::Box => {
            (picture.x * (1.0 - SIDE_MARGIN * 1.4) / (BOXED * size)).min(WIDEST_BOX) - 2.0 * BOX_PADDING.x
        }
    };
    (letters.max(1.0), ((0.2 * picture.y / (1.3 * size)) as usize).max(2))
}

/// Whichever of black and white reads on a colour.
fn ink_on(color: Color) -> Color {
    if color.to_linear().dot(glam::Vec3::new(0.21, 0.72, 0.07)) > 0.25 { INK } else { Color::WHITE }
}

impl Shaper {
    pub(super) fn dialogue(&mut self, captions: &Captions, picture: Vec2) -> Vec<TextImage> {
        let lines = (!captions.lines.is_empty()).then(|| match captions.style.style {
            DialogueStyle::Subtitle => self.subtitle(captions, picture),
            DialogueStyle::Box => self.boxed(captions, picture),
        });
        lines.into_iter().chain(self.choices(captions, picture)).collect()
    }

    /// Text that overflows the picture loses its first rows.
    fn subtitle(&mut self, captions: &Captions, picture: Vec2) -> TextImage {
        let (size, style, side) = (letter_size(captions, picture), &captions.style, picture.x * SIDE_MARGIN);
        let texts = captions.lines.iter().flat_map(|line| {
            [(&line.speaker, size * SPEAKER_SIZE, style.accent, None), (&line.text, size, style.color, line.typed)]
        });
        let blocks: Vec<(Paragraph, Color, Option<usize>)> = (texts.filter(|(text, ..)| !text.is_empty()))
            .map(|(text, size, color, typed)| (self.balanced(text, size, picture.x - 2.0 * side), color, typed))
            .collect();
        let foot = picture.y * (1.0 - FOOT_MARGIN);
        let mut top = foot - blocks.iter().map(|(own, ..)| own.height).sum::<f32>();
        let mut stencil =
            Stencil::over([Vec2::new(0.0, top - 0.3 * size), Vec2::new(picture.x, foot + 0.7 * size)], picture);
        for (paragraph, color, typed) in &blocks {
            self.draw(&mut stencil, paragraph, Vec2::new(side, top), *color, *typed);
            top += paragraph.height;
        }
        if captions.is_waiting {
            stencil.arrow(Vec2::new(picture.x / 2.0, foot + 0.25 * size), 0.26 * size, style.accent);
        }
        stencil.paint(size * EDGE_WIDTH)
    }

    /// Lines that are said at once share the box, and the plate has all their names.
    fn boxed(&mut self, captions: &Captions, picture: Vec2) -> TextImage {
        let (size, style) = (letter_size(captions, picture) * BOXED, &captions.style);
        let (width, padding) = ((picture.x * (1.0 - SIDE_MARGIN * 1.4)).min(WIDEST_BOX * size), BOX_PADDING * size);
        let room = (width - 2.0 * padding.x).max(size);
        let blocks: Vec<Paragraph> =
            captions.lines.iter().map(|line| self.paragraph(&line.text, size, Some(room), Align::Left)).collect();
        let height = blocks.iter().map(|own| own.height).sum::<f32>().max(2.6 * size) + 1.7 * padding.y;
        let far = Vec2::new((picture.x + width) / 2.0, picture.y * (1.0 - FOOT_MARGIN * 0.8));
        let near = far - Vec2::new(width, height);
        let mut stencil = Stencil::over([near - size, far + 2.0], picture);
        stencil.panel([near, far], 0.55 * size, (style.box_color, style.box_opacity), (style.accent, 0.05 * size));

        let mut names: Vec<&str> =
            captions.lines.iter().map(|line| line.speaker.as_str()).filter(|own| !own.is_empty()).collect();
        names.dedup();
        if !names.is_empty() {
            let name = self.fitted(&names.join("・"), size * 0.74, room - 1.4 * size);
            let (corner, plate) =
                (near + Vec2::new(0.8, -0.66) * size, Vec2::new((name.width + 1.4 * size).max(3.6 * size), 1.2 * size));
            stencil.panel([corner, corner + plate], 0.6 * size, (style.accent, 1.0), (style.accent, 0.0));
            self.draw(
                &mut stencil,
                &name,
                corner + (plate - Vec2::new(name.width, name.height)) / 2.0,
                ink_on(style.accent),
                None,
            );
        }
        let mut origin = near + padding;
        for (paragraph, line) in blocks.iter().zip(&captions.lines) {
            self.draw(&mut stencil, paragraph, origin, style.color, line.typed);
            origin.y += paragraph.height;
        }
        if captions.is_waiting {
            stencil.arrow(far - Vec2::new(0.75, 0.6) * size, 0.28 * size, style.accent);
        }
        // Over a box that hides little, letters need their edge again.
        stencil.paint(if style.box_opacity < 0.5 { size * EDGE_WIDTH } else { 0.0 })
    }

    fn choices(&mut self, captions: &Captions, picture: Vec2) -> Option<TextImage> {
        let (areas, style) = (choice_areas(captions, picture), &captions.style);
        let mut stencil = Stencil::over([areas.first()?[0] - 2.0, areas.last()?[1] + 2.0], picture);
        for (index, (text, &[near, far])) in captions.choices.iter().zip(&areas).enumerate() {
            let (area, is_in_hand) = (far - near, captions.pointed_at == Some(index));
            let (fill, ink) = match is_in_hand {
                true => ((style.accent, 1.0), ink_on(style.accent)),
                false => ((style.box_color, style.box_opacity.max(0.7)), style.color),
            };
            stencil.panel([near, far], area.y / 2.0, fill, (style.accent, area.y * 0.03));
            let label = self.fitted(text, area.y * 0.5, area.x - area.y);
            self.draw(&mut stencil, &label, near + (area - Vec2::new(label.width, label.height)) / 2.0, ink, None);
        }
        Some(stencil.paint(0.0))
    }

    /// On one row, in smaller letters if it would be too wide.
    fn fitted(&mut self, text: &str, size: f32, width: f32) -> Paragraph {
        let text = text.replace('\n', " ");
        let natural = self.paragraph(&text, size, None, Align::Left);
        if natural.width <= width {
            natural
        } else {
            self.paragraph(&text, size * width / natural.width, None, Align::Left)
        }
    }
}
