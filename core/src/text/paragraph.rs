//! One text, broken into rows by Unicode's rules, which include those of Japanese, and with its ruby.

use cosmic_text::{Align, LayoutGlyph};
use glam::Vec2;

use super::typesetter::Shaper;
use crate::base::ruby;

/// These are shares of the text's size.
const LINE_HEIGHT: f32 = 1.3;
const RUBY_SIZE: f32 = 0.48;
/// From a row's baseline up to its ruby's.
const RUBY_RISE: f32 = 0.98;
/// Keeps the letters of a word that has ruby on one row.
const WORD_JOINER: char = '\u{2060}';

pub(super) struct Paragraph {
    /// Each with where its row starts on the baseline, and how many characters must have been typed for it to show.
    pub(super) glyphs: Vec<(LayoutGlyph, Vec2, usize)>,
    /// That of the longest row.
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) rows: Vec<String>,
}

impl Paragraph {
    fn clean_breaks(&self) -> usize {
        let is_clean = |rows: &&[String]| {
            rows[0].trim_end().ends_with(['、', '。', '！', '？', '…', '」', '』', ',', '.', '!', '?'])
                || rows[1].starts_with(['「', '『', '（'])
        };
        self.rows.windows(2).filter(is_clean).count()
    }
}

impl Shaper {
    /// Sizes are in pixels. With no `width` the text has one row, and starts at zero.
    pub(super) fn paragraph(&mut self, text: &str, size: f32, width: Option<f32>, align: Align) -> Paragraph {
        let (plain, readings) = ruby::parse(text);
        let mut paragraph = Paragraph { glyphs: Vec::new(), width: 0.0, height: 0.0, rows: Vec::new() };
        let (mut first_byte, mut typed) = (0, 0);
        for line in plain.split_inclusive('\n') {
            // For each byte that is laid out, its character's number and the reading over it.
            let (mut joined, mut owners) = (String::new(), Vec::new());
            for (at, letter) in line.char_indices().map(|(at, letter)| (first_byte + at, letter)) {
                typed += 1;
                let reading = readings.iter().position(|(word, _)| word.contains(&at));
                joined.extend(reading.filter(|&own| readings[own].0.start < at).map(|_| WORD_JOINER));
                joined.extend(
                    Some(if letter.is_control() { ' ' } else { letter }).filter(|_| !matches!(letter, '\n' | '\r')),
                );
                owners.resize(joined.len(), (typed, reading));
            }
            first_byte += line.len();
            let owner = |glyph: &LayoutGlyph| owners.get(glyph.start).copied().unwrap_or_default();
            for run in self.lay_out(&joined, size, width, align).layout_runs() {
                let words = run.glyphs.chunk_by(|a, b| owner(a).1 == owner(b).1);
                let words: Vec<_> = words.filter_map(|word| Some((word, readings[owner(&word[0]).1?].1))).collect();
                paragraph.height += if words.is_empty() { 0.0 } else { size * RUBY_SIZE * 0.85 };
                let baseline = Vec2::Y * (paragraph.height + size * (LINE_HEIGHT / 2.0 + 0.38)).round();
                paragraph.glyphs.extend(run.glyphs.iter().map(|glyph| (glyph.clone(), baseline, owner(glyph).0)));
                let mut free_from = f32::MIN;
                for (word, reading) in words {
                    let left = word.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
                    let span = word.iter().map(|glyph| glyph.w).sum::<f32>();
                    // A long reading may hang half a letter over either neighbour, and is then made smaller.
                    let natural = self.paragraph(reading, size * RUBY_SIZE, None, Align::Left).width;
                    let shrunk = ((span + size) / natural).clamp(0.7, 1.0);
                    let own = self.paragraph(reading, size * RUBY_SIZE * shrunk, None, Align::Left);
                    let origin =
                        Vec2::new((left + (span - own.width) / 2.0).max(free_from), baseline.y - size * RUBY_RISE);
                    let shown_at = word.iter().map(|glyph| owner(glyph).0).max().unwrap_or(0);
                    paragraph.glyphs.extend(own.glyphs.into_iter().map(|(glyph, ..)| (glyph, origin, shown_at)));
                    free_from = origin.x + own.width + size * 0.1;
                }
                let letters = run
                    .glyphs
                    .chunk_by(|a, b| a.start == b.start)
                    .filter_map(|own| run.text.get(own[0].start..own[0].end));
                paragraph.rows.push(letters.collect::<String>().replace(WORD_JOINER, ""));
                (paragraph.width, paragraph.height) =
                    (paragraph.width.max(run.line_w), paragraph.height + size * LINE_HEIGHT);
            }
        }
        paragraph
    }

    /// Centred, in rows of about one length, so that no word is left alone on the last, and broken at punctuation if they can be.
    pub(super) fn balanced(&mut self, text: &str, size: f32, width: f32) -> Paragraph {
        let mut best = (self.paragraph(text, size, Some(width), Align::Center), width);
        if best.0.rows.len() > text.lines().count() {
            for narrower in (8..20).rev().map(|twentieths| width * twentieths as f32 / 20.0) {
                let tried = self.paragraph(text, size, Some(narrower), Align::Center);
                if tried.rows.len() > best.0.rows.len() {
                    break;
                }
                if tried.clean_breaks() >= best.0.clean_breaks() {
                    best = (tried, narrower);
                }
            }
        }
        best.0.glyphs.iter_mut().for_each(|(_, origin, _)| origin.x += (width - best.1) / 2.0);
        best.0
    }
}
