//! One text, broken into rows by Unicode's rules, which include those of Japanese, and with its ruby.

use cosmic_text::{Align, LayoutGlyph};
use glam::Vec2;

use super::shaper::Shaper;
use crate::base::ruby;

// A paragraph's measures are shares of the text's size.
const LINE_HEIGHT: f32 = 1.3;
const RUBY_SIZE: f32 = 0.48;
/// From a row's baseline up to its ruby's.
const RUBY_RISE: f32 = 0.98;
/// Keeps the letters of a word that has ruby on one row.
const WORD_JOINER: char = '\u{2060}';

/// A glyph of a paragraph, or of its ruby.
pub(super) struct PlacedGlyph {
    pub(super) glyph: LayoutGlyph,
    /// Where its row starts on the baseline, in pixels from the paragraph's top left.
    pub(super) origin: Vec2,
    /// How many characters a typewriter must have typed for it to show.
    pub(super) shown_at: usize,
}

/// The character that a byte of laid-out text comes from.
#[derive(Clone, Copy, Default)]
struct Letter {
    /// Counted from one through the whole paragraph.
    number: usize,
    /// The index of the reading over it.
    reading: Option<usize>,
}

/// A text that has been laid out. Lengths are in pixels.
pub(super) struct Paragraph {
    pub(super) glyphs: Vec<PlacedGlyph>,
    /// The width of the longest row.
    pub(super) width: f32,
    pub(super) height: f32,
    /// The text of each row, without its ruby.
    pub(super) rows: Vec<String>,
}

impl Paragraph {
    /// How many rows end at punctuation, or before an opening bracket.
    fn clean_breaks(&self) -> usize {
        let is_clean = |rows: &&[String]| {
            rows[0].trim_end().ends_with(['、', '。', '！', '？', '…', '」', '』', ',', '.', '!', '?'])
                || rows[1].starts_with(['「', '『', '（'])
        };
        self.rows.windows(2).filter(is_clean).count()
    }
}

fn word_width(word: &[LayoutGlyph]) -> f32 {
    word.iter().map(|glyph| glyph.w).sum()
}

impl Shaper {
    /// Sizes are in pixels. With no `width` the text has one row, and starts at zero.
    pub(super) fn paragraph(&mut self, text: &str, size: f32, width: Option<f32>, align: Align) -> Paragraph {
        let (plain, readings) = ruby::parse(text);
        let mut paragraph = Paragraph { glyphs: Vec::new(), width: 0.0, height: 0.0, rows: Vec::new() };
        let mut first_byte = 0;
        let mut typed = 0;
        for line in plain.split_inclusive('\n') {
            // The text that is laid out, and the letter that each of its bytes belongs to.
            let mut joined = String::new();
            let mut owners = Vec::new();
            for (at, letter) in line.char_indices().map(|(at, letter)| (first_byte + at, letter)) {
                typed += 1;
                let reading = readings.iter().position(|reading| reading.word.contains(&at));
                if reading.map(|index| &readings[index]).is_some_and(|reading| reading.word.start < at) {
                    joined.push(WORD_JOINER);
                }
                if !matches!(letter, '\n' | '\r') {
                    joined.push(if letter.is_control() { ' ' } else { letter });
                }
                owners.resize(joined.len(), Letter { number: typed, reading });
            }
            first_byte += line.len();
            let owner = |glyph: &LayoutGlyph| owners.get(glyph.start).copied().unwrap_or_default();
            for run in self.lay_out(&joined, size, width, align).layout_runs() {
                let words = run.glyphs.chunk_by(|a, b| owner(a).reading == owner(b).reading);
                let words: Vec<_> =
                    words.filter_map(|word| Some((word, readings[owner(&word[0]).reading?].text))).collect();
                paragraph.height += if words.is_empty() { 0.0 } else { size * RUBY_SIZE * 0.85 };
                let baseline = Vec2::Y * (paragraph.height + size * (LINE_HEIGHT / 2.0 + 0.38)).round();
                for glyph in run.glyphs {
                    paragraph.glyphs.push(PlacedGlyph {
                        glyph: glyph.clone(),
                        origin: baseline,
                        shown_at: owner(glyph).number,
                    });
                }
                let mut free_from = f32::MIN;
                for (word, reading) in words {
                    let ruby = self.fitted_ruby(reading, word, size);
                    let left = word.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
                    let centred = left + (word_width(word) - ruby.width) / 2.0;
                    let origin = Vec2::new(centred.max(free_from), baseline.y - size * RUBY_RISE);
                    let shown_at = word.iter().map(|glyph| owner(glyph).number).max().unwrap_or(0);
                    for placed in ruby.glyphs {
                        paragraph.glyphs.push(PlacedGlyph { origin, shown_at, ..placed });
                    }
                    free_from = origin.x + ruby.width + size * 0.1;
                }
                let letters = run
                    .glyphs
                    .chunk_by(|a, b| a.start == b.start)
                    .filter_map(|cluster| run.text.get(cluster[0].start..cluster[0].end));
                paragraph.rows.push(letters.collect::<String>().replace(WORD_JOINER, ""));
                paragraph.width = paragraph.width.max(run.line_w);
                paragraph.height += size * LINE_HEIGHT;
            }
        }
        paragraph
    }

    /// A word's reading, on one row. A long one may hang half a letter over either neighbour, and is then made smaller.
    fn fitted_ruby(&mut self, reading: &str, word: &[LayoutGlyph], size: f32) -> Paragraph {
        let natural = self.paragraph(reading, size * RUBY_SIZE, None, Align::Left).width;
        let shrunk = ((word_width(word) + size) / natural).clamp(0.7, 1.0);
        self.paragraph(reading, size * RUBY_SIZE * shrunk, None, Align::Left)
    }

    /// Centred, in rows of about one length, so that no word is left alone on the last, and broken at punctuation if they can be.
    pub(super) fn balanced(&mut self, text: &str, size: f32, width: f32) -> Paragraph {
        let mut best = self.paragraph(text, size, Some(width), Align::Center);
        let mut best_width = width;
        if best.rows.len() > text.lines().count() {
            for narrower in (8..20).rev().map(|twentieths| width * twentieths as f32 / 20.0) {
                let tried = self.paragraph(text, size, Some(narrower), Align::Center);
                if tried.rows.len() > best.rows.len() {
                    break;
                }
                if tried.clean_breaks() >= best.clean_breaks() {
                    best = tried;
                    best_width = narrower;
                }
            }
        }
        for placed in &mut best.glyphs {
            placed.origin.x += (width - best_width) / 2.0;
        }
        best
    }
}
