//! Shots, sounds, titles and jumps that cannot be played as they are meant.

use super::{Finder, Severity};
use crate::document::{AnyTrack, AssetKind, Cut, Destination, Item, Lane, Scene, ShotKind, SoundClip, Value};
use crate::play::Variables;

impl Finder<'_> {
    pub(super) fn whole_scene(&mut self, scene: &Scene) {
        scene.music.iter().for_each(|clip| self.sound("Music", clip, Item::Music(clip.id)));
        for lane in &scene.lanes.solo {
            let message = match lane {
                Lane::Actor(id) => format!(
                    "{} is solo, so the other actors are hidden in exports too",
                    scene.actor(*id).map_or("An actor", |own| &own.name)
                ),
                _ => "A lane of sound is solo, so the others are silent in exports too".into(),
            };
            self.report(Severity::Warning, Item::Scene, message);
        }
    }

    fn sound(&mut self, name: &str, clip: &SoundClip, item: Item) {
        match &clip.file {
            Some(path) => _ = self.asset(name, AssetKind::Sound, path, &item),
            None => self.report(Severity::Error, item, format!("{name}: no file has been chosen")),
        }
    }

    pub(super) fn shot(&mut self, scene: &Scene, cut: &Cut) {
        let kinds = cut.framing.kind.values().into_iter().filter_map(|own| match own {
            Value::Choice(index) => ShotKind::ALL.get(index).copied(),
            _ => None,
        });
        for kind in kinds.filter(|kind| !matches!(kind, ShotKind::Free | ShotKind::Group)) {
            let partners = cut.framing.partner.values().into_iter().filter(|_| kind.has_partner());
            let is_there = |own: Value| matches!(own, Value::Actor(Some(id)) if scene.actor(id).is_some());
            if !cut.framing.subject.values().into_iter().chain(partners).all(is_there) {
                self.report(Severity::Error, Item::Camera, "the shot needs an actor who is not in the scene".into());
            }
        }
    }

    pub(super) fn cues(&mut self, cut: &Cut) {
        cut.sounds.iter().for_each(|clip| self.sound("Sound", clip, Item::Sound(cut.id, clip.id)));
        for own in &cut.overlays {
            let item = Item::Overlay(cut.id, own.id);
            own.picture.iter().for_each(|path| _ = self.asset("Overlay", AssetKind::Image, path, &item));
            own.translations.values().chain([&own.text]).for_each(|text| self.lettering(text, item.clone()));
        }
        for event in cut.events.iter().filter(|event| !(0..cut.length).contains(&event.start)) {
            let message = format!("the event \"{}\" lies outside the cut, so it never fires", event.name);
            self.report(Severity::Warning, Item::Event(cut.id, event.id), message);
        }
    }

    pub(super) fn jumps(&mut self, scene: &Scene, cut: &Cut) {
        let is_broken =
            |then: Destination| matches!(then, Destination::Cut(id) if scene.cut(id).is_none_or(|own| own.disabled));
        if is_broken(cut.then) {
            self.report(Severity::Error, Item::Cut(cut.id), "it leads to a cut that is deleted or disabled".into());
        }
        for (item, choice) in
            cut.lines.iter().flat_map(|line| line.choices.iter().map(|own| (Item::Line(cut.id, line.id), own)))
        {
            if is_broken(choice.then) {
                let message = format!("the answer \"{}\" leads to a cut that is deleted or disabled", choice.text);
                self.report(Severity::Error, item.clone(), message);
            }
            if choice.text.trim().is_empty() {
                self.report(Severity::Warning, item.clone(), "an answer has no text".into());
            }
            choice.translations.values().chain([&choice.text]).for_each(|text| self.lettering(text, item.clone()));
        }
        let sets = |name: &str, cut: &Cut| {
            let choices = cut.lines.iter().flat_map(|line| &line.choices).map(|own| &own.variable);
            choices.chain(cut.events.iter().map(|own| &own.variable)).any(|own| own.trim() == name)
        };
        if let Some(name) = Variables::spelled_out(&cut.condition)
            .map(|own| own.0)
            .filter(|name| !scene.enabled_cuts().any(|own| sets(name, own)))
        {
            let message = format!("it depends on the variable \"{name}\", which no choice or event in the scene sets");
            self.report(Severity::Warning, Item::Cut(cut.id), message);
        }
    }
}
