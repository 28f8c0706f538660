//! One open project: its document, and everything about it that is not saved or undone.

mod playhead;
mod review;
mod selection;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use koma_authoring::edit::{Document, Gesture, Step};
use koma_authoring::files::WriteGuard;
use koma_authoring::prelude::*;
use koma_authoring::project::{self, FileVersion, Replacing};
use koma_core::assets::{Asset, Library};
use koma_core::base::Loaded;
use koma_core::document::{Actor, AssetKind, AssetPath, Cut, Id, Item, Muting, Node, Project, Scene};
use koma_core::formats::FileError;
use koma_core::model::Model;
use koma_core::play::Player;

use super::live::Live;
use super::rehearsal::Rehearsal;
use super::transport::Transport;
use crate::ui::tr;

/// Where the artist was working.
struct Attention {
    scene: Id<Scene>,
    playhead: i64,
    selected: Vec<Item>,
}

pub(crate) struct Session {
    document: Document,
    path: Option<PathBuf>,
    /// The file as it was opened or last saved.
    pub(super) file_version: Option<FileVersion>,
    library: Library,
    /// Compiled from the open scene, and always up to date with it.
    player: Arc<Player>,
    /// What is muted and solo in each scene. Only the player above has it.
    muting: HashMap<Id<Scene>, Muting>,
    /// Those that edits have replaced.
    retired: Vec<Arc<Player>>,
    review: review::Review,
    /// The inspector shows the last. If there are several, they are all cuts, all timed items or all nodes of one tree.
    selected: Vec<Item>,
    pub(super) transport: Transport,
    /// While there is one, it moves the playhead.
    pub(crate) rehearsal: Option<Rehearsal>,
    /// Play mode, which the viewport shows in place of the timeline.
    pub(crate) live: Option<Live>,
    pub(crate) breakpoints: HashSet<Id<Node>>,
    /// Changing a value at the playhead keys it.
    pub(super) keys_itself: bool,
    /// On the far side of each undo step, by the step's revision.
    attention_by_step: HashMap<u64, Attention>,
    /// The language that lines are previewed in.
    pub(crate) language: Option<String>,
    /// Changes whenever a frame might.
    version: u64,
    /// Something changed after some panels had been drawn.
    changed: bool,
}

impl Session {
    pub(super) fn new(project: Project, path: Option<PathBuf>) -> Self {
        let library = Library::default();
        Self {
            player: Arc::new(Player::new(&project, &project.scenes[0], &library)),
            document: Document::new(project),
            file_version: path.as_deref().and_then(FileVersion::of_file),
            path,
            library,
            muting: HashMap::new(),
            retired: Vec::new(),
            review: Default::default(),
            selected: Vec::new(),
            rehearsal: None,
            live: None,
            breakpoints: HashSet::new(),
            keys_itself: false,
            transport: Transport::default(),
            attention_by_step: HashMap::new(),
            language: None,
            version: 0,
            changed: true,
        }
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    pub(crate) fn project(&self) -> &Project {
        self.document.project()
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// A snapshot that a panel can hold while it edits.
    pub(crate) fn player(&self) -> Arc<Player> {
        Arc::clone(&self.player)
    }

    /// Without mute and solo, for whatever is exported or written into the project.
    pub(crate) fn unmuted_player(&self) -> Arc<Player> {
        if self.muting() == Muting::default() {
            return self.player();
        }
        Arc::new(self.player.recompiled(self.project(), self.whole_scene(), &self.library))
    }

    pub(crate) fn muting(&self) -> Muting {
        self.muting.get(&self.scene().id).cloned().unwrap_or_default()
    }

    pub(crate) fn set_muting(&mut self, muting: Muting) {
        self.muting.insert(self.scene().id, muting);
        self.compile(self.scene().id);
    }

    /// As it plays: without its disabled cuts.
    pub(crate) fn scene(&self) -> &Scene {
        self.player.scene()
    }

    /// The scene's, in frames.
    pub(crate) fn length(&self) -> i64 {
        self.player.length()
    }

    /// An enabled cut, with the scene's frame on which it starts.
    pub(crate) fn cut(&self, id: Id<Cut>) -> Option<(i64, &Cut)> {
        self.player.index_of(id).map(|index| (self.player.frames_of(index).start, &*self.scene().cuts[index]))
    }

    /// As it is saved.
    pub(crate) fn whole_scene(&self) -> &Scene {
        self.project().scene(self.scene().id).unwrap_or(self.scene())
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The real folder of the project's file.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        project::folder_of(self.path()?).ok()
    }

    pub(super) fn write_guard(&self) -> WriteGuard {
        WriteGuard::of_project(self.project(), self.path(), &self.library)
    }

    pub(crate) fn name(&self) -> String {
        self.path().map_or_else(|| tr("Untitled"), project_name)
    }

    /// The editor's way to the document's one door. Edits with the same gesture make one undo step.
    pub(crate) fn edit<T>(
        &mut self,
        label: &'static str,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Project) -> T,
    ) -> T {
        self.step(|document| document.edit(label, gesture.map(|id| Gesture(id.value())), change))
    }

    /// Takes the result of a bulk change as one undo step.
    pub(super) fn replace(&mut self, label: &'static str, project: Project) {
        self.step(|document| document.replace(label, project));
    }

    /// Remembers where the artist was, if `change` begins an undo step.
    fn step<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let (revision, before) = (self.document.revision(), self.attention());
        let result = self.with_document(before.scene, change);
        if self.document.next_undo().is_some_and(|step| step.revision == revision) {
            self.attention_by_step.insert(revision, before);
        }
        result
    }

    pub(crate) fn edit_scene<T>(
        &mut self,
        label: &'static str,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Scene) -> Option<T>,
    ) -> Option<T> {
        let scene = self.scene().id;
        self.edit(label, gesture, |project| change(project.scene_mut(scene)?))
    }

    /// Edits the cut at the playhead, given the playhead's frame in it.
    pub(crate) fn edit_here(
        &mut self,
        label: &'static str,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Cut, i32),
    ) {
        let ((cut, frame), old) = (self.here(), self.keys_itself.then(|| self.state()));
        self.edit_scene(label, gesture, |scene| {
            let cut = scene.cut_mut(cut)?;
            let before = old.map(|old| (cut.clone(), old));
            change(cut, frame);
            before.map(|(before, old)| cut.key_changes(&before, &old, frame))
        });
    }

    /// Applies a drag's whole change to the scene as the drag found it. If the change fails, the last one stands.
    pub(crate) fn drag<T>(
        &mut self,
        label: &'static str,
        gesture: egui::Id,
        change: impl FnOnce(&mut Scene) -> Option<T>,
    ) -> Option<T> {
        let mut project = self.document.before(Gesture(gesture.value())).clone();
        let result = change(project.scene_mut(self.scene().id)?)?;
        self.edit(label, Some(gesture), |current| *current = project);
        Some(result)
    }

    pub(super) fn end_gesture(&mut self) {
        self.document.end_gesture();
    }

    pub(super) fn cancel_gesture(&mut self) {
        self.with_document(self.scene().id, Document::cancel_gesture);
    }

    pub(super) fn undo(&mut self) {
        self.cross(self.document.next_undo(), Document::undo);
    }

    pub(super) fn redo(&mut self) {
        self.cross(self.document.next_redo(), Document::redo);
    }

    /// Undoes or redoes a step, and goes back to where it was made, so that the change is seen.
    fn cross(&mut self, step: Option<Step>, cross: fn(&mut Document) -> bool) {
        let here = self.attention();
        let there = step.and_then(|step| self.attention_by_step.insert(step.revision, here));
        let scene = there.as_ref().map_or(self.scene().id, |own| own.scene);
        there.iter().for_each(|own| self.selected.clone_from(&own.selected));
        self.with_document(scene, cross);
        let Some(there) = there else { return };
        if !self.is_playing() {
            self.seek(there.playhead);
        }
    }

    fn attention(&self) -> Attention {
        Attention { scene: self.scene().id, playhead: self.playhead(), selected: self.selected.clone() }
    }

    pub(super) fn save(&mut self, path: &Path, replacing: Replacing) -> Result<(), FileError> {
        self.file_version = Some(project::save_replacing(&self.document.numbered_project(), path, replacing)?);
        self.document.mark_saved();
        self.path = Some(path.into());
        Ok(())
    }

    /// `is_outdated` if the project's file was written after this project was, so that saving should ask first.
    pub(super) fn mark_unsaved(&mut self, is_outdated: bool) {
        self.document.mark_unsaved();
        self.file_version.take_if(|_| is_outdated);
    }

    /// A file that has gone can be written again with nothing lost.
    pub(super) fn has_changed_on_disk(&self) -> bool {
        self.path().and_then(FileVersion::of_file).is_some_and(|now| Some(now) != self.file_version)
    }

    pub(crate) fn model_of(&self, actor: Id<Actor>) -> Option<Loaded<Model>> {
        self.library.character_model(self.project(), self.scene().actor(actor)?.character)
    }

    pub(super) fn add_asset(&mut self, kind: AssetKind, path: AssetPath, asset: Result<Asset, FileError>) {
        self.library.insert(kind, path, asset);
        self.compile(self.scene().id);
    }

    pub(super) fn add_assets(&mut self, library: Library) {
        self.library.absorb(library);
        self.compile(self.scene().id);
    }

    pub(crate) fn open_scene(&mut self, scene: Id<Scene>) {
        if scene != self.scene().id {
            (self.live, self.transport.range) = (None, None);
            self.compile(scene);
            self.seek(0);
        }
    }

    /// If the document changes, `scene` is the one that is open afterwards.
    fn with_document<T>(&mut self, scene: Id<Scene>, change: impl FnOnce(&mut Document) -> T) -> T {
        let (revision, (cut, frame)) = (self.document.revision(), self.here());
        let result = change(&mut self.document);
        if self.document.revision() != revision {
            self.compile(scene);
            // The playhead rides with its cut, so that the inspector goes on editing the same one.
            let frames = self.player.index_of(cut).map(|index| self.player.frames_of(index));
            let riding = frames.map(|own| (own.start + i64::from(frame)).min(own.end - 1));
            let target = riding.unwrap_or(self.playhead()).min(self.length() - 1);
            if target != self.playhead() {
                self.transport.seek(target, self.length());
            }
        }
        result
    }

    fn compile(&mut self, scene: Id<Scene>) {
        let project = self.document.project();
        let scene = project.scene(scene).unwrap_or(&project.scenes[0]);
        let is_playable = |item: &Item| item.cut().and_then(|cut| scene.cut(cut)).is_none_or(|cut| !cut.disabled);
        self.selected.retain(|item| project.contains(scene.id, item) && is_playable(item));
        let muting = self.muting.get(&scene.id).cloned().unwrap_or_default();
        let player = Arc::new(self.player.recompiled_muting(project, scene, &self.library, &muting));
        self.retired.push(std::mem::replace(&mut self.player, player));
        self.rehearsal.take_if(|own| self.player.scene().cut(own.story.moment().cut).is_none());
        self.rehearsal.iter_mut().for_each(|own| own.plan(&self.player));
        self.live.iter_mut().for_each(|own| own.simulation.update(project, Arc::clone(&self.player)));
        (self.version, self.changed) = (self.version + 1, true);
    }

    pub(super) fn take_retired(&mut self) -> Vec<Arc<Player>> {
        std::mem::take(&mut self.retired)
    }

    pub(super) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}

/// A project file's name without its extensions.
pub(crate) fn project_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".koma").unwrap_or(&stem).to_owned()
}
