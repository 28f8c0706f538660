//! Shots, sounds, titles and jumps that cannot be played as they are meant.

use std::collections::HashSet;

use koma_core::base::message::Argument;
use koma_core::base::{Message, Severity};
use koma_core::document::{
    Actor, AnyTrack, AssetKind, ClipId, ClipKind, Cut, Destination, Id, Item, Lane, Scene, ShotKind, SoundClip, Value,
};
use koma_core::play::{Condition, Variables};

use super::{Check, Checker, keys, messages};

fn lane_name(scene: &Scene, lane: Lane) -> Message {
    let actor_name = |id: Id<Actor>| scene.actor(id).map_or("?", |actor| &actor.name);
    match lane {
        Lane::Clips(kind) => messages::lane_of_clips(kind.info().lane.unwrap_or(kind.info().label).into()),
        Lane::Voices => messages::lane_of_voices(),
        Lane::Music => messages::lane_of_music(),
        Lane::Actor(id) => messages::lane_of_actor(actor_name(id)),
        Lane::Walks(id) => messages::lane_of_actor_part(actor_name(id), ClipKind::Walk.info().label.into()),
        Lane::Actions(id) => messages::lane_of_actor_part(actor_name(id), ClipKind::Action.info().label.into()),
        Lane::Pins(id) => messages::lane_of_actor_part(actor_name(id), ClipKind::Pin.info().label.into()),
        Lane::Layer(id, layer) => messages::lane_of_actor_part(actor_name(id), layer.mask.label().into()),
        Lane::Holds(id) => messages::lane_of_actor_part(actor_name(id), ClipKind::Hold.info().label.into()),
        Lane::Tracks(group) => match group.actor() {
            Some(id) => messages::lane_of_actor_part(actor_name(id), keys::of_group(group).into()),
            None => messages::lane_of_keys(keys::of_group(group)),
        },
    }
}

/// Each variable that a cut sets, with its value and what sets it.
fn assignments(cut: &Cut) -> impl Iterator<Item = (&str, &str, Item)> {
    let answers = cut.lines.iter().flat_map(|line| {
        line.choices.iter().map(|choice| (&choice.variable, &choice.value, Item::Clip(cut.id, ClipId::Line(line.id))))
    });
    let events =
        cut.events.iter().map(|event| (&event.variable, &event.value, Item::Clip(cut.id, ClipId::Event(event.id))));
    answers
        .chain(events)
        .map(|(name, value, item)| (name.trim(), value.trim(), item))
        .filter(|(name, ..)| !name.is_empty())
}

/// The variables that a scene sets or reads.
pub(super) fn variable_names(scene: &Scene) -> HashSet<&str> {
    let read =
        scene.enabled_cuts().filter_map(|cut| Condition::parse(&cut.condition)).map(|condition| condition.variable);
    scene.enabled_cuts().flat_map(assignments).map(|(name, ..)| name).chain(read).collect()
}

impl Checker<'_> {
    /// Stories have no arithmetic, and would take an expression for a name or a text.
    pub(super) fn expressions_in_story(&mut self, cut: &Cut, variables: &HashSet<&str>) {
        if !Variables::is_a_condition(&cut.condition) {
            let message = messages::not_a_condition(cut.condition.trim());
            self.report("condition", Severity::Error, Item::Cut(cut.id), message);
        }
        for (name, value, item) in assignments(cut) {
            if !Variables::is_a_name(name) {
                let message = messages::not_a_variable_name(name);
                self.report("variable-name", Severity::Error, item, message);
            } else if Variables::is_arithmetic(value, |term| variables.contains(term)) {
                let message = messages::variable_value_not_plain(value, name);
                self.report("variable-value", Severity::Error, item, message);
            }
        }
    }

    pub(super) fn whole_scene(&mut self, scene: &Scene) {
        for clip in &scene.music {
            self.sound(messages::place_music(), clip, Item::Music(clip.id));
        }
        for lane in &scene.lanes.disabled {
            let message = messages::lane_disabled(lane_name(scene, *lane));
            self.warn(Check::DisabledLane, (Item::Scene, None), &keys::of_lane(*lane), message);
        }
    }

    fn sound(&mut self, name: impl Into<Argument>, clip: &SoundClip, item: Item) {
        match &clip.file {
            Some(path) => _ = self.asset(name, AssetKind::Sound, path, &item),
            None if !clip.cue.is_empty() => {
                self.report("cue-has-no-file", Severity::Warning, item, messages::cue_has_no_file(&clip.cue));
            }
            None => self.report("no-file", Severity::Error, item, messages::no_file_chosen(name.into())),
        }
    }

    pub(super) fn shot(&mut self, scene: &Scene, cut: &Cut) {
        let kinds = cut.framing.kind.values().into_iter().filter_map(|value| match value {
            Value::Choice(index) => ShotKind::ALL.get(index).copied(),
            _ => None,
        });
        for kind in kinds.filter(|kind| !matches!(kind, ShotKind::Free | ShotKind::Group)) {
            let partners = cut.framing.partner.values().into_iter().filter(|_| kind.has_partner());
            let is_there = |value: Value| matches!(value, Value::Actor(Some(id)) if scene.actor(id).is_some());
            if !cut.framing.subject.values().into_iter().chain(partners).all(is_there) {
                self.report("subject-missing", Severity::Error, Item::Camera, messages::shot_actor_missing());
            }
        }
    }

    pub(super) fn cues(&mut self, cut: &Cut) {
        // A line's files are checked with the rest of the line.
        for clip in cut.clips().filter(|clip| clip.kind() != ClipKind::Line) {
            let item = Item::Clip(cut.id, clip.clip_id());
            let label = clip.kind().info().label;
            match clip.downcast() {
                Some(sound) => self.sound(label, sound, item),
                None => {
                    for (kind, path) in clip.files() {
                        self.asset(label, kind, &path, &item);
                    }
                }
            }
        }
        for overlay in &cut.overlays {
            for text in overlay.translations.values().chain([&overlay.text]) {
                self.lettering(text, Item::Clip(cut.id, ClipId::Overlay(overlay.id)));
            }
        }
        for event in cut.events.iter().filter(|event| !(0..cut.length).contains(&event.start)) {
            let message = messages::event_outside_cut(&event.name);
            self.report("event-outside-cut", Severity::Warning, Item::Clip(cut.id, ClipId::Event(event.id)), message);
        }
    }

    pub(super) fn jumps(&mut self, scene: &Scene, cut: &Cut) {
        let is_broken = |then: Destination| match then {
            Destination::Cut(id) => scene.cut(id).is_none_or(|target| target.disabled),
            _ => false,
        };
        if is_broken(cut.then) {
            self.report("broken-jump", Severity::Error, Item::Cut(cut.id), messages::jump_target_missing());
        }
        for (item, choice) in cut
            .lines
            .iter()
            .flat_map(|line| line.choices.iter().map(|choice| (Item::Clip(cut.id, ClipId::Line(line.id)), choice)))
        {
            if is_broken(choice.then) {
                let message = messages::answer_target_missing(&choice.text);
                self.report("broken-answer", Severity::Error, item.clone(), message);
            }
            if choice.text.trim().is_empty() {
                self.report("empty-answer", Severity::Warning, item.clone(), messages::answer_empty());
            }
            for text in choice.translations.values().chain([&choice.text]) {
                self.lettering(text, item.clone());
            }
        }
        let sets = |name: &str, cut: &Cut| assignments(cut).any(|(variable, ..)| variable == name);
        if let Some(name) = Condition::parse(&cut.condition).map(|condition| condition.variable).filter(|name| {
            Variables::is_a_condition(&cut.condition) && !scene.enabled_cuts().any(|other| sets(name, other))
        }) {
            let message = messages::variable_never_set(name);
            self.report("unset-variable", Severity::Warning, Item::Cut(cut.id), message);
        }
    }
}
