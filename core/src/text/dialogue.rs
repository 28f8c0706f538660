//! The layout of subtitles, the dialogue box and choices. Lengths are counted in letters, so any picture's shape works.

use cosmic_text::Align;
use glam::Vec2;

use super::canvas::{Canvas, INK, PanelStyle};
use super::paragraph::Paragraph;
use super::shaper::Shaper;
use super::typesetter::{EDGE_WIDTH, TextImage};
use crate::base::color::Color;
use crate::document::{DialogueStyle, Subtitles};
use crate::frame::Captions;

/// A letter's height at a size of one, as a share of the picture's shorter side.
const LETTER: f32 = 0.05;
/// The sizes of a speaker's name and of the words in a box, as shares of a subtitle's.
const SPEAKER_SIZE: f32 = 0.64;
const BOXED: f32 = 0.9;
/// Shares of the picture's width and height that text keeps clear of its sides and foot.
const SIDE_MARGIN: f32 = 0.07;
const FOOT_MARGIN: f32 = 0.055;
// The dialogue box's lengths are in letters.
const WIDEST_BOX: f32 = 31.0;
const BOX_PADDING: Vec2 = Vec2::new(1.1, 0.72);
const MIN_CHOICE_WIDTH: f32 = 8.5;
const MAX_CHOICE_WIDTH: f32 = 17.0;

/// A paragraph of a subtitle: a speaker's name, or their line.
struct Block {
    paragraph: Paragraph,
    color: Color,
    /// How many characters show. `None` for all.
    typed: Option<usize>,
}

/// The height of a letter of dialogue, in pixels.
fn letter_size(captions: &Captions, picture: Vec2) -> f32 {
    (LETTER * captions.style.size * picture.min_element()).max(1.0)
}

/// The top left and bottom right corners of each choice, in a picture of some width and height.
pub fn choice_areas(captions: &Captions, picture: Vec2) -> Vec<[Vec2; 2]> {
    let size = letter_size(captions, picture);
    let count = captions.choices.len() as f32;
    // They stand on the dialogue, and shrink if there are too many.
    let foot = (picture.y * (1.0 - FOOT_MARGIN) - 4.7 * size).max(picture.y * 0.5);
    let pitch = (1.95 * size).min((foot - picture.y * FOOT_MARGIN) / count);
    // An estimate, so that a click can be placed with no font at hand. The words shrink to fit it.
    let letters = |text: &String| {
        crate::base::ruby::plain(text).chars().map(|letter| if letter.is_ascii() { 0.45 } else { 0.8 }).sum::<f32>()
    };
    let longest = captions.choices.iter().map(letters).fold(0.0, f32::max);
    let room = picture.x * (1.0 - 2.0 * SIDE_MARGIN);
    let half = ((longest + 1.6).clamp(MIN_CHOICE_WIDTH, MAX_CHOICE_WIDTH) * size).min(room) / 2.0;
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
        let size = letter_size(captions, picture);
        let style = &captions.style;
        let side = picture.x * SIDE_MARGIN;
        let width = picture.x - 2.0 * side;
        let mut blocks = Vec::new();
        for line in &captions.lines {
            if !line.speaker.is_empty() {
                let paragraph = self.balanced(&line.speaker, size * SPEAKER_SIZE, width);
                blocks.push(Block { paragraph, color: style.accent, typed: None });
            }
            if !line.text.is_empty() {
                let paragraph = self.balanced(&line.text, size, width);
                blocks.push(Block { paragraph, color: style.color, typed: line.typed });
            }
        }
        let foot = picture.y * (1.0 - FOOT_MARGIN);
        let mut top = foot - blocks.iter().map(|block| block.paragraph.height).sum::<f32>();
        let mut canvas =
            Canvas::over([Vec2::new(0.0, top - 0.3 * size), Vec2::new(picture.x, foot + 0.7 * size)], picture);
        for Block { paragraph, color, typed } in &blocks {
            self.draw(&mut canvas, paragraph, Vec2::new(side, top), *color, *typed);
            top += paragraph.height;
        }
        if captions.is_waiting {
            canvas.arrow(Vec2::new(picture.x / 2.0, foot + 0.25 * size), 0.26 * size, style.accent);
        }
        canvas.paint(size * EDGE_WIDTH)
    }

    /// Lines that are said at once share the box, and the plate has all their names.
    fn boxed(&mut self, captions: &Captions, picture: Vec2) -> TextImage {
        let size = letter_size(captions, picture) * BOXED;
        let style = &captions.style;
        let width = (picture.x * (1.0 - SIDE_MARGIN * 1.4)).min(WIDEST_BOX * size);
        let padding = BOX_PADDING * size;
        let room = (width - 2.0 * padding.x).max(size);
        let blocks: Vec<Paragraph> =
            captions.lines.iter().map(|line| self.paragraph(&line.text, size, Some(room), Align::Left)).collect();
        let height = blocks.iter().map(|paragraph| paragraph.height).sum::<f32>().max(2.6 * size) + 1.7 * padding.y;
        let far = Vec2::new((picture.x + width) / 2.0, picture.y * (1.0 - FOOT_MARGIN * 0.8));
        let near = far - Vec2::new(width, height);
        let mut canvas = Canvas::over([near - size, far + 2.0], picture);
        let panel =
            PanelStyle { fill: style.box_color, opacity: style.box_opacity, rim: style.accent, rim_width: 0.05 * size };
        canvas.panel([near, far], 0.55 * size, panel);

        let mut names: Vec<&str> =
            captions.lines.iter().map(|line| line.speaker.as_str()).filter(|name| !name.is_empty()).collect();
        names.dedup();
        if !names.is_empty() {
            let name = self.fitted(&names.join("・"), size * 0.74, room - 1.4 * size);
            let corner = near + Vec2::new(0.8, -0.66) * size;
            let plate = Vec2::new((name.width + 1.4 * size).max(3.6 * size), 1.2 * size);
            canvas.panel([corner, corner + plate], 0.6 * size, PanelStyle::plain(style.accent, 1.0));
            self.draw(
                &mut canvas,
                &name,
                corner + (plate - Vec2::new(name.width, name.height)) / 2.0,
                ink_on(style.accent),
                None,
            );
        }
        let mut origin = near + padding;
        for (paragraph, line) in blocks.iter().zip(&captions.lines) {
            self.draw(&mut canvas, paragraph, origin, style.color, line.typed);
            origin.y += paragraph.height;
        }
        if captions.is_waiting {
            canvas.arrow(far - Vec2::new(0.75, 0.6) * size, 0.28 * size, style.accent);
        }
        // Over a box that hides little, letters need their edge again.
        canvas.paint(if style.box_opacity < 0.5 { size * EDGE_WIDTH } else { 0.0 })
    }

    fn choices(&mut self, captions: &Captions, picture: Vec2) -> Option<TextImage> {
        let areas = choice_areas(captions, picture);
        let style = &captions.style;
        let mut canvas = Canvas::over([areas.first()?[0] - 2.0, areas.last()?[1] + 2.0], picture);
        for (index, (text, &[near, far])) in captions.choices.iter().zip(&areas).enumerate() {
            let area = far - near;
            let is_highlighted = captions.pointed_at == Some(index);
            let mut panel = PanelStyle {
                fill: style.box_color,
                opacity: style.box_opacity.max(0.7),
                rim: style.accent,
                rim_width: area.y * 0.03,
            };
            let mut ink = style.color;
            if is_highlighted {
                panel.fill = style.accent;
                panel.opacity = 1.0;
                ink = ink_on(style.accent);
            }
            canvas.panel([near, far], area.y / 2.0, panel);
            let label = self.fitted(text, area.y * 0.5, area.x - area.y);
            self.draw(&mut canvas, &label, near + (area - Vec2::new(label.width, label.height)) / 2.0, ink, None);
        }
        Some(canvas.paint(0.0))
    }

    /// Lays a text out on one row, in smaller letters if it would be too wide.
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
