//! Translations and voices that were made for other words, and ids that do not tell one line from another.

use std::collections::HashMap;

use koma_core::base::Message;
use koma_core::base::words::{digest, excerpt};
use koma_core::document::{ClipId, Cut, Freshness, Item, MadeFor, Wording};

use super::{Check, Checker, messages};
use crate::lines::ProjectLines;

impl Checker<'_> {
    pub(super) fn freshness(&mut self, cut: &Cut) {
        for line in &cut.lines {
            let item = Item::Clip(cut.id, ClipId::Line(line.id));
            self.translations(line, &item);
            for choice in &line.choices {
                self.translations(choice, &item);
            }
            let Some((freshness, recording)) = line.voice_freshness().zip(line.recording.as_ref()) else { continue };
            let words = excerpt(&line.text, 30);
            let speaker = &recording.speaker;
            let message = match (freshness, &recording.made_for) {
                (Freshness::Current, _) => continue,
                _ if !speaker.is_empty() => messages::voice_of_other_speaker(&words, speaker),
                (_, MadeFor::Words(old)) => messages::voice_out_of_date(&words, &excerpt(old, 30)),
                (_, MadeFor::Unknown) => messages::voice_unconfirmed(&words),
            };
            self.stale(freshness, &item, "voice", &line.text, message);
        }
        for overlay in &cut.overlays {
            self.translations(overlay, &Item::Clip(cut.id, ClipId::Overlay(overlay.id)));
        }
    }

    fn translations(&mut self, wording: &dyn Wording, item: &Item) {
        for (language, made_for) in &wording.history().translated {
            let Some(freshness) =
                wording.translation_freshness(language).filter(|freshness| *freshness != Freshness::Current)
            else {
                continue;
            };
            let words = excerpt(wording.words(), 30);
            let message = match made_for {
                MadeFor::Words(old) => messages::translation_out_of_date(language, &words, &excerpt(old, 30)),
                MadeFor::Unknown => messages::translation_unconfirmed(language, &words),
            };
            self.stale(freshness, item, language, wording.words(), message);
        }
    }

    /// Its key has the words in it, so that silencing it for these does not hide the next rewording.
    fn stale(&mut self, freshness: Freshness, item: &Item, work: &str, words: &str, message: Message) {
        let check = if freshness == Freshness::OutOfDate { Check::OutOfDate } else { Check::Unconfirmed };
        self.warn(check, (item.clone(), None), &format!("{work} {}", digest(words)), message);
    }

    pub(super) fn repeated_ids(&mut self) {
        let lines = self.project.lines();
        let owners: HashMap<String, &str> =
            lines.iter().map(|listed| (listed.key.to_lowercase(), listed.line.text.as_str())).collect();
        for listed in &lines {
            let label = listed.line.label.trim();
            let Some(owner) = owners.get(&label.to_lowercase()).filter(|_| listed.key != label) else { continue };
            self.scene = Some(listed.scene.id);
            self.cut = Some((listed.cut.id, listed.cut_number));
            let words = excerpt(&listed.line.text, 30);
            let owner = excerpt(owner, 30);
            let message = messages::line_id_repeated(&words, label, &owner);
            self.warn(Check::RepeatedId, (listed.item(), None), "", message);
        }
    }
}
