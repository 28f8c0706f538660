//! Lines that cannot be read: untranslated, too fast or too long.

use koma_core::base::Progress;
use koma_core::base::message::Decimal;
use koma_core::base::time::Ticks;
use koma_core::base::words::{excerpt, reading_length};
use koma_core::document::{ClipId, Cut, Item, Line, Scene, Translations};
use koma_core::text::subtitle_room;

use super::{Check, Checker, messages};

/// The fastest that anyone reads, in Latin letters a second. It is about ten of Japanese.
const FASTEST: f64 = 23.0;

impl Checker<'_> {
    pub(super) fn reading(&mut self, scene: &Scene, progress: &Progress) {
        let languages = self.project.line_languages();
        let cuts: Vec<(i64, &Cut)> = scene.timed_cuts().collect();
        for (index, &(start, cut)) in cuts.iter().enumerate().take_while(|_| !progress.is_cancelled()) {
            self.cut = Some((cut.id, index + 1));
            // A line runs on only until another starts in a later cut.
            let first_line =
                |(start, cut): &(i64, &Cut)| Some(start + i64::from(cut.lines.iter().map(|line| line.start).min()?));
            let limit = cuts[index + 1..].iter().find_map(first_line).unwrap_or(scene.length()) - start;
            for line in cut.lines.iter().filter(|line| line.start < cut.length && line.end() > 0) {
                let answers = line.choices.iter().map(|choice| (&choice.text, &choice.translations));
                let texts = || answers.clone().chain([(&line.text, &line.translations)]);
                let lacks = |code: &str, (text, translations): (&String, &Translations)| {
                    text.contains(char::is_alphabetic)
                        && translations.get(code).is_none_or(|translation| translation.trim().is_empty())
                };
                for code in languages.iter() {
                    let Some((text, _)) = texts().rfind(|wording| lacks(code, *wording)) else { continue };
                    let message = messages::translation_missing(&excerpt(text, 30), code);
                    self.warn(
                        Check::MissingTranslation,
                        (Item::Clip(cut.id, ClipId::Line(line.id)), None),
                        code,
                        message,
                    );
                }
                let frames = i64::from(line.end()).min(limit) - i64::from(line.start);
                self.legibility(scene, (cut, line), scene.rate.seconds(Ticks::from_frames(frames.max(1))));
            }
        }
        self.cut = None;
    }

    fn legibility(&mut self, scene: &Scene, (cut, line): (&Cut, &Line), seconds: f64) {
        let style = &self.project.subtitles;
        let (letters, most_rows) = subtitle_room(style, glam::UVec2::from(scene.size()).as_vec2());
        let font = style.font.as_ref().and_then(|path| self.library.font(path));
        let place = (Item::Clip(cut.id, ClipId::Line(line.id)), None);
        let translations = line.translations.iter().map(|(code, text)| (code.as_str(), text));
        for (code, text) in [("", &line.text)].into_iter().chain(translations).filter(|_| style.shown) {
            let quoted = excerpt(text, 30);
            let needed = reading_length(text) / FASTEST;
            if needed > seconds && line.wait_in(cut).is_none() {
                let message = messages::line_too_fast(&quoted, Decimal::new(seconds, 1), Decimal::new(needed, 1));
                self.warn(Check::TooFast, place.clone(), code, message);
            }
            let rows = self.typesetter.rows(text, font.as_ref(), letters).len();
            if rows > most_rows {
                let message = messages::line_too_long(&quoted, rows, most_rows);
                self.warn(Check::TooLong, place.clone(), code, message);
            }
        }
    }
}
