use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::builtin::{builtin, builtin_model};
use crate::audio::{Sound, Speech, SpeechSource};
use crate::base::time::{FrameRate, Ticks};
use crate::base::{Loaded, Progress, RecentCache};
use crate::document::{AssetKind, AssetPath, BoneMap, Character, Id, Line, MotionSource, Project};
use crate::formats::{self, FileError};
use crate::model::{Font, Image, Lut, Model};

#[derive(Clone, Debug)]
pub enum Asset {
    Model(Loaded<Model>),
    Font(Loaded<Font>),
    Image(Loaded<Image>),
    Lut(Loaded<Lut>),
    Sound(Loaded<Sound>),
    Timing(Loaded<Speech>),
}

impl Asset {
    pub fn read(kind: AssetKind, path: &AssetPath, progress: &Progress) -> Result<Self, FileError> {
        match (kind, path) {
            (AssetKind::Model, _) => Self::read_model(path, progress).map(Self::Model),
            (AssetKind::Font, AssetPath::File(file)) => formats::read_font(file).map(|font| Self::Font(font.into())),
            (AssetKind::Image, AssetPath::File(file)) => {
                formats::read_image(file).map(|image| Self::Image(image.into()))
            }
            (AssetKind::Lut, AssetPath::File(file)) => formats::read_lut(file).map(|lut| Self::Lut(lut.into())),
            (AssetKind::Sound, AssetPath::File(file)) => {
                formats::read_sound(file, progress).map(|sound| Self::Sound(sound.into()))
            }
            (AssetKind::Timing, AssetPath::File(file)) => {
                formats::read_timing(file).map(|speech| Self::Timing(speech.into()))
            }
            (AssetKind::Room, AssetPath::File(file)) => formats::read_room(file).map(|image| Self::Image(image.into())),
            (_, AssetPath::Builtin(name)) => builtin(kind, name).ok_or_else(|| not_built_in(path)),
        }
    }

    pub fn read_model(path: &AssetPath, progress: &Progress) -> Result<Loaded<Model>, FileError> {
        match path {
            AssetPath::File(file) => formats::read_model(file, progress).map(Loaded::from),
            AssetPath::Builtin(name) => builtin_model(name).ok_or_else(|| not_built_in(path)),
        }
    }
}

fn not_built_in(path: &AssetPath) -> FileError {
    FileError::new(Path::new(&path.to_string()), "Koma has no built-in asset of that name")
}

/// The assets that have been read, and the reasons why others could not be.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Copied on write.
    entries: Arc<Entries>,
    /// Clones share it.
    remapped: Arc<Mutex<HashMap<AssetPath, Remapped>>>,
    /// What later layers have made from the assets lately, so that an edit does not have it all baked again.
    pub(crate) derived: RecentCache,
}

type Entries = HashMap<(AssetKind, AssetPath), Result<Asset, FileError>>;

/// A model as it was read, and the copy of it that a bone map gave.
#[derive(Debug)]
struct Remapped {
    original: Loaded<Model>,
    map: BoneMap,
    copy: Loaded<Model>,
}

impl Library {
    /// Reads every asset of a project. One that fails becomes a problem and a placeholder, not an error.
    pub fn load(project: &Project) -> Self {
        let mut library = Self::default();
        library.load_untried(project);
        library
    }

    /// Reads those of a project's assets that have not been tried yet.
    pub fn load_untried(&mut self, project: &Project) {
        self.read_all(self.untried(project));
    }

    /// Reads those of some sounds that it does not hold, whether or not they were tried before.
    pub fn load_sounds<'a>(&mut self, paths: impl Iterator<Item = &'a AssetPath>) {
        self.read_all(
            paths.filter(|path| self.sound(path).is_none()).map(|path| (AssetKind::Sound, path.clone())).collect(),
        );
    }

    /// Reads some sounds, whether or not it holds them.
    pub fn reload_sounds<'a>(&mut self, paths: impl Iterator<Item = &'a AssetPath>) {
        self.read_all(paths.map(|path| (AssetKind::Sound, path.clone())).collect());
    }

    fn read_all(&mut self, assets: Vec<(AssetKind, AssetPath)>) {
        let read = |(kind, path): (AssetKind, AssetPath)| {
            let asset = Asset::read(kind, &path, &Progress::default());
            ((kind, path), asset)
        };
        self.extend(assets.into_par_iter().map(read).collect());
    }

    pub fn untried(&self, project: &Project) -> Vec<(AssetKind, AssetPath)> {
        project.assets().into_iter().filter(|asset| !self.entries.contains_key(asset)).collect()
    }

    pub fn insert(&mut self, kind: AssetKind, path: AssetPath, asset: Result<Asset, FileError>) {
        self.extend(vec![((kind, path), asset)]);
    }

    fn extend(&mut self, read: Vec<<Entries as IntoIterator>::Item>) {
        if !read.is_empty() {
            Arc::make_mut(&mut self.entries).extend(read);
        }
    }

    /// Whether one is a clone of the other, and neither has read anything since.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries)
    }

    /// Takes what a copy of it has read since, and keeps what it holds itself.
    pub fn absorb(&mut self, other: Self) {
        let is_new = |key: &(AssetKind, AssetPath)| self.entries.get(key).is_none_or(Result::is_err);
        let new: Vec<_> = Arc::unwrap_or_clone(other.entries).into_iter().filter(|(key, _)| is_new(key)).collect();
        self.extend(new);
    }

    /// `None` until the asset has been tried.
    pub fn get(&self, kind: AssetKind, path: &AssetPath) -> Option<Result<&Asset, &FileError>> {
        self.entries.get(&(kind, path.clone())).map(Result::as_ref)
    }

    /// As its file has it; see [`Self::mapped_model`].
    pub fn model(&self, path: &AssetPath) -> Option<Loaded<Model>> {
        match (path, self.get(AssetKind::Model, path)) {
            (AssetPath::Builtin(name), _) => builtin_model(name),
            (_, Some(Ok(Asset::Model(model)))) => Some(model.clone()),
            _ => None,
        }
    }

    /// With the project's corrections to its bones.
    pub fn mapped_model(&self, project: &Project, path: &AssetPath) -> Option<Loaded<Model>> {
        let original = self.model(path)?;
        let Some(map) = project.bone_map(path) else { return Some(original) };
        let mut remapped = self.remapped.lock().unwrap_or_else(PoisonError::into_inner);
        if remapped.get(path).is_none_or(|known| known.original != original || known.map != *map) {
            let copy = original.remapped(&map.bones).into();
            remapped.insert(path.clone(), Remapped { original, map: map.clone(), copy });
        }
        remapped.get(path).map(|known| known.copy.clone())
    }

    pub fn font(&self, path: &AssetPath) -> Option<Loaded<Font>> {
        let Ok(Asset::Font(font)) = self.get(AssetKind::Font, path)? else { return None };
        Some(font.clone())
    }

    fn asset(&self, kind: AssetKind, path: &AssetPath) -> Option<Asset> {
        if let AssetPath::Builtin(name) = path { builtin(kind, name) } else { self.get(kind, path)?.ok().cloned() }
    }

    pub fn image(&self, path: &AssetPath) -> Option<Loaded<Image>> {
        if let Asset::Image(image) = self.asset(AssetKind::Image, path)? { Some(image) } else { None }
    }

    /// As a cross.
    pub fn room(&self, path: &AssetPath) -> Option<Loaded<Image>> {
        if let Asset::Image(image) = self.asset(AssetKind::Room, path)? { Some(image) } else { None }
    }

    pub fn lut(&self, path: &AssetPath) -> Option<Loaded<Lut>> {
        if let Asset::Lut(lut) = self.asset(AssetKind::Lut, path)? { Some(lut) } else { None }
    }

    /// A clip of a model's own comes before a motion of the project's or a built-in one.
    pub(crate) fn clip_named(
        &self,
        project: &Project,
        name: &str,
        model: &Loaded<Model>,
    ) -> Option<(Loaded<Model>, usize)> {
        let own = model.clips.iter().position(|clip| clip.name == name).map(MotionSource::Own);
        self.clip(project, &own.or_else(|| project.motion_named(name))?, model)
    }

    pub fn sound(&self, path: &AssetPath) -> Option<Loaded<Sound>> {
        let Ok(Asset::Sound(sound)) = self.get(AssetKind::Sound, path)? else { return None };
        Some(sound.clone())
    }

    pub fn timing(&self, path: &AssetPath) -> Option<Loaded<Speech>> {
        let Ok(Asset::Timing(speech)) = self.get(AssetKind::Timing, path)? else { return None };
        Some(speech.clone())
    }

    pub fn character_model(&self, project: &Project, character: Option<Id<Character>>) -> Option<Loaded<Model>> {
        self.mapped_model(project, project.character(character?)?.model.as_ref()?)
    }

    /// The model that holds a motion, and the clip's index in it. `own` is the model of the actor who plays it.
    pub fn clip(
        &self,
        project: &Project,
        source: &MotionSource,
        own: &Loaded<Model>,
    ) -> Option<(Loaded<Model>, usize)> {
        let (model, clip) = match source {
            MotionSource::Builtin(name) => (builtin_model(name)?, 0),
            MotionSource::Imported(id) => {
                let motion = project.motion(*id)?;
                (self.mapped_model(project, motion.file.as_ref()?)?, motion.clip)
            }
            MotionSource::Own(clip) => (own.clone(), *clip),
            MotionSource::Nothing => return None,
        };
        (clip < model.clips.len()).then_some((model, clip))
    }

    /// The mouth cues of a line, from the first that it has of: edited cues, a timing file, a voice, and its reading or text.
    pub fn speech_of(&self, line: &Line, language: Option<&str>, rate: FrameRate) -> (Speech, SpeechSource) {
        let timed = || Some((Speech::clone(&*self.timing(line.timing.as_ref()?)?), SpeechSource::Timing));
        let voiced = || Some((self.sound(line.voice.as_ref()?)?.voice.speech.clone(), SpeechSource::Voice));
        let edited = (!line.mouth.is_empty()).then(|| (Speech::new(line.mouth.clone()), SpeechSource::Edited));
        edited.or_else(timed).or_else(voiced).unwrap_or_else(|| {
            let text = line.text_in(language);
            let text = if text == line.text && !line.reading.trim().is_empty() { &line.reading } else { text };
            (
                Speech::of_text(&crate::base::ruby::spoken(text), rate.seconds(Ticks::from_frames(line.length))),
                SpeechSource::Text,
            )
        })
    }
}
