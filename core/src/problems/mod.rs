//! What is unfinished or broken in a project. None of it stops the project from playing or saving.

mod body;
mod face;
mod story;
mod trees;
mod world;

use std::collections::HashMap;

use crate::document::{
    Actor, AnyTrack, AssetKind, AssetPath, Character, Cut, Id, Item, Line, MaterialLook, MotionClip, MotionSource,
    Performance, Project, Scene, Value,
};
use crate::look::material_key;
use crate::model::Model;
use crate::motion::{Rig, can_play};
use crate::play::{Asset, Library, Loaded};
use crate::text::Typesetter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Something that the project asks for is not in the picture.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    /// What to select in order to mend it, and where.
    pub item: Item,
    pub scene: Option<Id<Scene>>,
    pub cut: Option<Id<Cut>>,
}

/// Errors come first. An asset that the library has not tried yet is no problem.
pub fn find(project: &Project, library: &Library, typesetter: &mut Typesetter) -> Vec<Problem> {
    let mut finder =
        Finder { project, library, typesetter, scene: None, cut: None, rigs: HashMap::new(), problems: Vec::new() };
    finder.assets();
    finder.trees();
    finder.effects();
    for scene in &project.scenes {
        finder.scene(scene);
    }
    finder.problems.sort_by_key(|problem| problem.severity);
    finder.problems
}

struct Finder<'a> {
    project: &'a Project,
    library: &'a Library,
    typesetter: &'a mut Typesetter,
    /// The place being looked at. The cut comes with its number.
    scene: Option<Id<Scene>>,
    cut: Option<(Id<Cut>, usize)>,
    rigs: HashMap<Id<Character>, Rig>,
    problems: Vec<Problem>,
}

impl<'a> Finder<'a> {
    fn report(&mut self, severity: Severity, item: Item, message: String) {
        let message = self.cut.map_or_else(String::new, |(_, number)| format!("Cut {number}: ")) + &message;
        self.problems.push(Problem { severity, message, item, scene: self.scene, cut: self.cut.map(|(id, _)| id) });
    }

    fn assets(&mut self) {
        for character in &self.project.characters {
            let item = Item::Character(character.id);
            let maps = character.materials.values().map(|material| &material.cartoon_map);
            for path in character.own_matcap.iter().map(|matcap| &matcap.picture).chain(maps).flatten() {
                self.asset(&character.name, AssetKind::Image, path, &item);
            }
            let Some(model) = self.model(&character.name, &character.model, &item) else { continue };
            for warning in &model.warnings {
                self.report(Severity::Warning, item.clone(), format!("{}: {warning}", character.name));
            }
            let keys: Vec<String> = (0..model.materials.len()).map(|index| material_key(&model, index)).collect();
            for (key, _) in
                character.materials.iter().filter(|(key, own)| !keys.contains(key) && **own != MaterialLook::default())
            {
                let message = format!(
                    "{}: there are settings for a material \"{key}\", which the model does not have",
                    character.name
                );
                self.report(Severity::Warning, item.clone(), message);
            }
            for spring in character.springs.iter().filter(|spring| model.node_with_key(&spring.bone).is_none()) {
                let message = format!(
                    "{}: a spring is on a bone \"{}\", which the model does not have",
                    character.name, spring.bone
                );
                self.report(Severity::Error, item.clone(), message);
            }
            self.face_map(character, &model);
            if !model.has_geometry() {
                self.report(Severity::Error, item, format!("{}: the model has nothing to draw", character.name));
            }
        }
        let mut files = Vec::new();
        for motion in &self.project.motions {
            // A library's clips share one file, whose faults are reported once.
            let (item, is_first) = (Item::Motion(motion.id), motion.file.is_none() || !files.contains(&&motion.file));
            files.push(&motion.file);
            let model = match &motion.file {
                Some(file) if !is_first => self.library.model(file),
                _ => self.model(&motion.name, &motion.file, &item),
            };
            let Some((model, file)) = model.zip(motion.file.as_ref()) else { continue };
            if motion.clip >= model.clips.len() {
                self.report(Severity::Error, item, format!("{}: the file has no clip {}", motion.name, motion.clip));
            }
            if is_first && self.project.characters.iter().all(|character| character.model != motion.file) {
                let faults =
                    model.warnings.iter().filter(|_| !model.has_geometry()).cloned().chain(model.mapping_fault());
                faults.for_each(|fault| {
                    self.report(
                        Severity::Warning,
                        Item::Skeleton(file.clone()),
                        format!("{}: {fault}", file.short_name()),
                    )
                });
            }
        }
        let looks = self.project.looks.iter().map(|look| (look.name.as_str(), &look.matcap, Item::Look(look.id)));
        for (name, matcap, item) in looks.chain([("Character light", &self.project.matcap, Item::Matcap)]) {
            matcap.picture.iter().for_each(|path| _ = self.asset(name, AssetKind::Image, path, &item));
        }
        if let Some(font) = &self.project.subtitles.font {
            self.asset("Subtitle font", AssetKind::Font, font, &Item::Subtitles);
        }
    }

    fn asset(&mut self, name: &str, kind: AssetKind, path: &AssetPath, item: &Item) -> Option<&'a Asset> {
        let asset = self.library.get(kind, path)?;
        asset.map_err(|error| self.report(Severity::Error, item.clone(), format!("{name}: {error}"))).ok()
    }

    fn model(&mut self, name: &str, path: &Option<AssetPath>, item: &Item) -> Option<Loaded<Model>> {
        let Some(path) = path else {
            self.report(Severity::Error, item.clone(), format!("{name}: no file has been chosen"));
            return None;
        };
        self.asset(name, AssetKind::Model, path, item).and_then(|_| self.library.mapped_model(self.project, path))
    }

    fn scene(&mut self, scene: &Scene) {
        (self.scene, self.cut) = (Some(scene.id), None);
        self.set(&scene.set, &Item::Set);
        scene.variants.iter().enumerate().for_each(|(index, own)| self.set(own, &Item::Variant(index)));
        for actor in &scene.actors {
            if let Some(crowd) = &actor.crowd {
                self.crowd(actor, crowd);
            } else if actor.character.and_then(|id| self.project.character(id)).is_none() {
                let message = format!("{} has no character, so a placeholder stands in", actor.name);
                self.report(Severity::Error, Item::Actor(actor.id), message);
            }
            self.lettering(&actor.name, Item::Actor(actor.id));
        }
        self.whole_scene(scene);
        for (index, cut) in scene.enabled_cuts().enumerate() {
            self.cut = Some((cut.id, index + 1));
            self.shot(scene, cut);
            self.cues(cut);
            self.world_of(scene, cut);
            self.jumps(scene, cut);
            for (id, performance) in &cut.actors {
                match scene.actor(*id) {
                    Some(actor) => {
                        self.performance(cut, actor, performance);
                        self.body(scene, cut, actor, performance);
                    }
                    None => self.report(
                        Severity::Warning,
                        Item::Cut(cut.id),
                        format!("it directs an actor who is not in the scene ({id:?})"),
                    ),
                }
            }
            cut.lines.iter().for_each(|line| self.line(scene, cut, line));
            self.post(scene, cut);
        }
    }

    fn post(&mut self, scene: &Scene, cut: &Cut) {
        for value in cut.post.lut.values().into_iter().chain(cut.post.focus.values()) {
            match value {
                Value::File(Some(path)) => _ = self.asset("LUT", AssetKind::Lut, &path, &Item::Post),
                Value::Actor(Some(actor)) if scene.actor(actor).is_none() => {
                    self.report(Severity::Error, Item::Post, "the actor in focus is not in the scene".into());
                }
                _ => {}
            }
        }
    }

    fn performance(&mut self, cut: &Cut, actor: &Actor, performance: &Performance) {
        let model = self.library.character_model(self.project, actor.character);
        for clip in &performance.motions {
            if let Some(fault) = self.clip_fault(clip, model.as_ref()) {
                self.report(Severity::Error, Item::Clip(cut.id, clip.id), format!("{} {fault}", actor.name));
            } else if clip.start >= cut.length {
                let message = format!("a motion of {} starts after the cut has ended", actor.name);
                self.report(Severity::Warning, Item::Clip(cut.id, clip.id), message);
            }
        }
        for name in performance.looks.0.keys().filter(|name| self.project.all_looks().all(|(known, _)| known != **name))
        {
            let message = format!("{} has a look, \"{name}\", that is neither built in nor in the project", actor.name);
            self.report(Severity::Error, Item::Actor(actor.id), message);
        }
        self.expressions(actor, performance);
    }

    /// A motion whose file is at fault is reported once, as an asset, and not at each use.
    fn clip_fault(&self, clip: &MotionClip, model: Option<&Loaded<Model>>) -> Option<String> {
        if matches!(clip.source, MotionSource::Imported(id) if self.project.motion(id).is_none()) {
            return Some("plays a motion that has been removed".into());
        }
        match (self.library.clip(self.project, &clip.source, model?), &clip.source) {
            (Some((source, _)), _) if can_play(model?, &source) => None,
            (Some((source, _)), _) => {
                if let Some(fault) = crate::motion::vat_misfit(model?, &source) {
                    return Some(format!("cannot play \"{}\": {fault}", source.name));
                }
                let (owner, fault) =
                    [&source, model?].into_iter().find_map(|own| Some((&own.name, own.mapping_fault()?)))?;
                Some(format!("cannot play \"{}\": in {owner}, {fault}", source.name))
            }
            (None, MotionSource::Builtin(name)) => Some(format!("plays \"{name}\", which is not a built-in motion")),
            (None, MotionSource::Own(index)) => Some(format!("plays clip {index}, which their model does not have")),
            (None, MotionSource::Imported(_) | MotionSource::Nothing) => None,
        }
    }

    fn line(&mut self, scene: &Scene, cut: &Cut, line: &Line) {
        let item = Item::Line(cut.id, line.id);
        if line.speaker.is_some_and(|speaker| scene.actor(speaker).is_none()) {
            self.report(
                Severity::Error,
                item.clone(),
                format!("the speaker of \"{}\" is not in the scene", line.text.chars().take(30).collect::<String>()),
            );
        }
        self.voice(scene, line, &item);
        if !line.emotion.is_empty() && self.project.all_expressions().all(|(name, _)| name != line.emotion) {
            self.report(
                Severity::Error,
                item.clone(),
                format!("a line's emotion, \"{}\", is no expression", line.emotion),
            );
        }
        if line.text.trim().is_empty() && line.voice.is_none() && line.choices.is_empty() {
            self.report(Severity::Warning, item.clone(), "a line has no text".into());
        }
        if line.start >= cut.length || line.start.saturating_add(line.length) <= 0 {
            self.report(Severity::Warning, item.clone(), "a line lies outside the cut, so it is never said".into());
        }
        for text in std::iter::once(&line.text).chain(line.translations.values()) {
            self.lettering(text, item.clone());
        }
    }

    fn lettering(&mut self, text: &str, item: Item) {
        let font = self.project.subtitles.font.as_ref().and_then(|path| self.library.font(path));
        let missing = self.typesetter.uncovered(text, font.as_ref());
        if !missing.is_empty() {
            let codes: Vec<String> =
                missing.iter().take(6).map(|&letter| format!("{letter} (U+{:04X})", letter as u32)).collect();
            let message =
                format!("no font can draw {}; install one that can, or choose a subtitle font", codes.join(", "));
            self.report(Severity::Error, item, message);
        }
    }
}
