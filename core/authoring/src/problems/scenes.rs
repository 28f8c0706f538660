//! What a scene's cuts ask for and cannot have.

use koma_core::animation::{can_play, vat_misfit};
use koma_core::base::words::excerpt;
use koma_core::base::{Loaded, Message, Severity};
use koma_core::document::{
    Actor, AnyTrack, AssetKind, ClipId, Cut, Item, Line, MotionClip, MotionSource, Performance, Scene, Value,
};
use koma_core::model::Model;

use super::{Check, Checker, messages};
use crate::edit::unreachable_cuts;

impl Checker<'_> {
    pub(super) fn scene(&mut self, scene: &Scene) {
        self.scene = Some(scene.id);
        self.cut = None;
        self.set(&scene.set, &Item::Set);
        for (index, variant) in scene.variants.iter().enumerate() {
            self.set(variant, &Item::Variant(index));
        }
        for actor in &scene.actors {
            if let Some(crowd) = &actor.crowd {
                self.crowd(actor, crowd);
            } else if actor.character.and_then(|id| self.project.character(id)).is_none() {
                let message = messages::actor_has_no_character(&actor.name);
                self.report("no-character", Severity::Error, Item::Actor(actor.id), message);
            }
            self.lettering(&actor.name, Item::Actor(actor.id));
        }
        self.scenery_nodes(scene);
        self.unmapped_faces(scene);
        self.whole_scene(scene);
        let unreachable = unreachable_cuts(scene);
        let variables = super::story::variable_names(scene);
        let mut previous = None;
        for (index, cut) in scene.enabled_cuts().enumerate() {
            self.cut = Some((cut.id, index + 1));
            self.shot(scene, cut);
            self.cues(cut);
            self.world_of(scene, cut);
            self.jumps(scene, cut);
            self.expressions_in_story(cut, &variables);
            self.freshness(cut);
            // Once for each run of them.
            if unreachable.contains(&cut.id) && previous.is_none_or(|previous| !unreachable.contains(&previous)) {
                let message = messages::cut_unreachable();
                self.warn(Check::Unreachable, (Item::Cut(cut.id), None), "", message);
            }
            previous = Some(cut.id);
            for (id, performance) in &cut.actors {
                match scene.actor(*id) {
                    Some(actor) => {
                        self.performance(cut, actor, performance);
                        self.body(scene, cut, actor, performance);
                    }
                    None => self.report(
                        "unknown-actor",
                        Severity::Warning,
                        Item::Cut(cut.id),
                        messages::directed_actor_missing(&format!("{id:?}")),
                    ),
                }
            }
            for line in &cut.lines {
                self.line(scene, cut, line);
            }
            self.post(scene, cut);
        }
    }

    fn post(&mut self, scene: &Scene, cut: &Cut) {
        for value in cut.post.lut.values().into_iter().chain(cut.post.focus.values()) {
            match value {
                Value::File(Some(path)) => _ = self.asset("LUT", AssetKind::Lut, &path, &Item::Post),
                Value::Actor(Some(actor)) if scene.actor(actor).is_none() => {
                    self.report("focus-missing", Severity::Error, Item::Post, messages::focus_actor_missing());
                }
                _ => {}
            }
        }
    }

    fn performance(&mut self, cut: &Cut, actor: &Actor, performance: &Performance) {
        let model = self.library.character_model(self.project, actor.character);
        for clip in &performance.motions {
            if let Some(message) = self.clip_fault(&actor.name, clip, model.as_ref()) {
                self.report("unplayable-motion", Severity::Error, Item::Clip(cut.id, ClipId::Motion(clip.id)), message);
            } else if clip.start >= cut.length {
                let message = messages::motion_after_cut(&actor.name);
                self.report(
                    "motion-after-cut",
                    Severity::Warning,
                    Item::Clip(cut.id, ClipId::Motion(clip.id)),
                    message,
                );
            }
        }
        for name in performance.looks.0.keys().filter(|name| self.project.all_looks().all(|(known, _)| known != **name))
        {
            let message = messages::unknown_look(&actor.name, name);
            self.report("unknown-look", Severity::Error, Item::Actor(actor.id), message);
        }
        self.expressions(actor, performance);
    }

    /// A motion whose file is at fault is reported once, as an asset, and not at each use.
    fn clip_fault(&self, actor: &str, clip: &MotionClip, model: Option<&Loaded<Model>>) -> Option<Message> {
        if matches!(clip.source, MotionSource::Imported(id) if self.project.motion(id).is_none()) {
            return Some(messages::motion_removed(actor));
        }
        match (self.library.clip(self.project, &clip.source, model?), &clip.source) {
            (Some((source, _)), _) if can_play(model?, &source) => None,
            (Some((source, _)), _) => {
                if let Some(fault) = vat_misfit(model?, &source) {
                    return Some(messages::motion_unplayable(actor, &source.name, fault));
                }
                let (owner, fault) =
                    [&source, model?].into_iter().find_map(|file| Some((&file.name, file.mapping_fault()?)))?;
                Some(messages::motion_unplayable_in(actor, &source.name, owner, fault))
            }
            (None, MotionSource::Builtin(name)) => Some(messages::unknown_built_in_motion(actor, name)),
            (None, MotionSource::Own(index)) => Some(messages::unknown_model_clip(actor, *index)),
            (None, MotionSource::Imported(_) | MotionSource::Nothing) => None,
        }
    }

    fn line(&mut self, scene: &Scene, cut: &Cut, line: &Line) {
        let item = Item::Clip(cut.id, ClipId::Line(line.id));
        if line.speaker.is_some_and(|speaker| scene.actor(speaker).is_none()) {
            self.report(
                "speaker-missing",
                Severity::Error,
                item.clone(),
                messages::speaker_missing(&excerpt(&line.text, 30)),
            );
        }
        self.voice(scene, line, &item);
        if !line.emotion.is_empty() && self.project.all_expressions().all(|(name, _)| name != line.emotion) {
            self.report("unknown-emotion", Severity::Error, item.clone(), messages::unknown_emotion(&line.emotion));
        }
        if line.text.trim().is_empty() && line.voice.is_none() && line.choices.is_empty() {
            self.report("empty-line", Severity::Warning, item.clone(), messages::line_empty());
        }
        if line.start >= cut.length || line.start.saturating_add(line.length) <= 0 {
            self.report("line-outside-cut", Severity::Warning, item.clone(), messages::line_outside_cut());
        }
        for text in std::iter::once(&line.text).chain(line.translations.values()) {
            self.lettering(text, item.clone());
        }
    }

    pub(super) fn lettering(&mut self, text: &str, item: Item) {
        let font = self.project.subtitles.font.as_ref().and_then(|path| self.library.font(path));
        let missing = self.typesetter.uncovered(text, font.as_ref());
        if !missing.is_empty() {
            let codes: Vec<String> =
                missing.iter().take(6).map(|&letter| format!("{letter} (U+{:04X})", letter as u32)).collect();
            let message = messages::glyphs_missing(codes);
            self.add(Severity::Error, Check::MissingGlyph, (item, None), "", message);
        }
    }
}
