//! A scene's cuts, lines, voices, events, waits and jumps as JSON, for any engine to drive it by.

use std::collections::HashMap;

use koma_core::base::ruby;
use koma_core::document::{
    AssetPath, Cut, Destination, EffectCue, Freshness, Id, Lane, Line, SoundClip, Translations, translated,
};
use koma_core::frame::Cutaway;
use koma_core::play::Condition;
use serde_json::{Value, json};

use super::SceneExport;
use crate::lines::ProjectLines;

/// The version of the layout. Fields may be added within one.
const FORMAT: u32 = 1;

fn destination(then: Destination) -> Value {
    match then {
        Destination::Onward => Value::Null,
        Destination::Cut(id) => json!(id),
        Destination::End => "end".into(),
    }
}

fn sets(variable: &str, value: &str) -> Value {
    let value = Some(value.trim()).filter(|value| !value.is_empty()).unwrap_or("true");
    json!(
        Some(variable.trim())
            .filter(|name| !name.is_empty())
            .map(|variable| json!({"variable": variable, "value": value}))
    )
}

/// The name of a cut's own camera in the GLB.
pub(super) fn camera_name(number: usize) -> String {
    format!("Cut {number:03}")
}

impl SceneExport<'_> {
    /// The scene as JSON for a game.
    pub fn story(&self) -> String {
        format!("{:#}\n", self.story_value())
    }

    pub(super) fn line_keys(&self) -> HashMap<Id<Line>, String> {
        let lines = self.project.lines().into_iter().filter(|listed| listed.scene.id == self.player.scene().id);
        lines.map(|listed| (listed.line.id, listed.key)).collect()
    }

    pub(super) fn story_value(&self) -> Value {
        let scene = self.player.scene();
        let keys = self.line_keys();
        let names = self.node_names();
        let actors = scene.actors.iter().zip(names).map(|(actor, node)| {
            let model = actor.character.and_then(|id| self.project.character(id)?.model.as_ref());
            let node = actor.crowd.is_none().then_some(node);
            json!({"id": actor.id, "name": actor.name, "node": node, "prop": actor.is_prop, "model": self.path(model)})
        });
        let cuts = (1..)
            .zip(scene.timed_cuts())
            .map(|(number, (start, cut))| self.cut(number, start, self.player.played(cut.id), &keys));
        json!({
            "format": FORMAT,
            "name": scene.name,
            "width": scene.width,
            "height": scene.height,
            "rate": {"frames": scene.rate.ratio().0, "seconds": scene.rate.ratio().1},
            "length": scene.length(),
            "language": self.language,
            "credits": self.credits,
            "actors": actors.collect::<Vec<_>>(),
            "music": self.sounds(Lane::Music, &scene.music),
            "cuts": cuts.collect::<Vec<_>>(),
        })
    }

    fn path(&self, path: Option<&AssetPath>) -> Option<String> {
        path.map(|path| self.sidecars.name(path, self.folder))
    }

    /// Adds a text's three forms to an object.
    fn worded(&self, mut object: Value, text: &str, translations: &Translations) -> Value {
        let text = translated(text, translations, self.language);
        object["text"] = ruby::plain(text).into();
        object["marked"] = text.into();
        object["translations"] = json!(translations);
        object
    }

    fn sounds(&self, lane: Lane, clips: &[SoundClip]) -> Vec<Value> {
        clips.iter().filter(|_| self.player.plays(lane)).map(|clip| self.sound(clip)).collect()
    }

    fn sound(&self, clip: &SoundClip) -> Value {
        let SoundClip { start, length, offset, gain, fade_in, fade_out, loops, .. } = *clip;
        json!({
            "file": self.path(clip.file.as_ref()), "start": start, "length": length, "skip": offset, "gain": gain,
            "fade_in": fade_in, "fade_out": fade_out, "loops": loops,
        })
    }

    fn cut(&self, number: usize, start: i64, cut: &Cut, keys: &HashMap<Id<Line>, String>) -> Value {
        let mut lines: Vec<&Line> = cut.lines.iter().filter(|line| line.start < cut.length && line.end() > 0).collect();
        lines.sort_by_key(|line| line.start);
        let lines = lines.into_iter().map(|line| {
            let choices = line.choices.iter().map(|choice| {
                let fields = json!({"then": destination(choice.then), "sets": sets(&choice.variable, &choice.value)});
                self.worded(fields, &choice.text, &choice.translations)
            });
            let emotion = self.project.all_expressions().find(|(track, _)| *track == line.emotion);
            let emotion = emotion.map(|(_, expression)| expression.name.to_lowercase());
            let voice = line.voice.as_ref().filter(|_| self.player.plays(Lane::Voices));
            let is_cast = |actor: &_| self.player.scene().actor(*actor).is_some();
            let chorus = line.speakers().filter(|actor| Some(*actor) != line.speaker).filter(is_cast);
            let fields = json!({
                "id": keys.get(&line.id),
                "speaker": line.speaker,
                "chorus": chorus.collect::<Vec<_>>(),
                "start": line.start,
                "length": line.length,
                "emotion": emotion,
                "thought": line.unspoken,
                "voice": self.path(voice),
                "gain": line.gain,
                "out_of_date": line.freshness() != Freshness::Current,
                "wait": line.wait_in(cut),
                "choices": choices.collect::<Vec<_>>(),
            });
            self.worded(fields, &line.text, &line.translations)
        });
        let events = cut.events.iter().filter(|event| (0..cut.length).contains(&event.start));
        let titles = cut.overlays.iter().map(|overlay| {
            let fields = json!({
                "start": overlay.start,
                "length": overlay.length,
                "picture": self.path(overlay.picture.as_ref()),
            });
            self.worded(fields, &overlay.text, &overlay.translations)
        });
        let effects = cut.effects.iter().map(|cue| {
            let EffectCue { effect, start, holder, bone, target, .. } = cue;
            json!({"name": effect, "start": start, "on": holder, "bone": bone, "target": target})
        });
        let events = events.map(
            |event| json!({"name": event.name, "start": event.start, "sets": sets(&event.variable, &event.value)}),
        );
        let markers = cut.markers.iter().map(|marker| json!({"name": marker.name, "start": marker.start}));
        let condition = Condition::parse(&cut.condition).map(
            |Condition { variable, value, expected }| json!({"variable": variable, "equals": value, "is": expected}),
        );
        let cutaway = self.player.cutaway(&self.player.moment_at(start));
        json!({
            "id": cut.id,
            "number": number,
            "name": cut.name,
            "notes": if self.has_notes { &cut.notes } else { "" },
            "start": start,
            "length": cut.length,
            "camera": camera_name(number),
            "cutaway": cutaway.map(|Cutaway { point, normal, floor }| json!({"point": point, "normal": normal, "floor": floor})),
            "transition": {"style": cut.transition.style.name().to_lowercase(), "length": cut.transition.length},
            "condition": condition,
            "then": destination(cut.then),
            "lines": lines.collect::<Vec<_>>(),
            "events": events.collect::<Vec<_>>(),
            "sounds": self.sounds(Lane::SOUNDS, &cut.sounds),
            "titles": titles.collect::<Vec<_>>(),
            "effects": effects.collect::<Vec<_>>(),
            "markers": markers.collect::<Vec<_>>(),
        })
    }
}
