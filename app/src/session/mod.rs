//! One open project: its document, and all that the features share about it which is not saved or undone.

pub(crate) mod action_menu;
mod actions;
pub(crate) mod character_preview;
pub(crate) mod edits;
mod messages;
pub(crate) mod names;
pub(crate) mod node_text;
pub(crate) mod notices;
pub(crate) mod play_mode;
mod playhead;
mod poses;
pub(crate) mod problems;
mod prop_marks;
pub(crate) mod scenery;
mod selection;
mod stage;
pub(crate) mod story_preview;
pub(crate) mod surfaces;
mod transport;
pub(crate) mod tree_trace;
mod trees;
mod view;
mod walks;
pub(crate) mod widgets;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use koma_authoring::edit::{Document, Gesture, UndoStep};
use koma_authoring::files::WriteGuard;
use koma_authoring::formats::script::Note;
use koma_authoring::prelude::*;
use koma_authoring::project::{self, FileVersion, Replacing};
use koma_core::assets::{Asset, Library};
use koma_core::base::Loaded;
use koma_core::document::{Actor, AssetKind, AssetPath, Cut, Id, Item, Muting, Node, Project, Scene, Shared, Tree};
use koma_core::formats::FileError;
use koma_core::model::Model;
use koma_core::play::Player;

use self::play_mode::PlayModeRun;
pub(crate) use self::stage::SubjectStatus;
use self::story_preview::StoryPreview;
use self::transport::Transport;
pub(crate) use self::view::TopView;
use koma_core::base::Label;

/// Where the artist was working.
struct EditLocation {
    scene: Id<Scene>,
    playhead: i64,
    selected: Vec<Item>,
}

pub(crate) struct Session {
    document: Document,
    path: Option<PathBuf>,
    /// The file as it was opened or last saved.
    pub(crate) file_version: Option<FileVersion>,
    library: Library,
    /// Compiled from the open scene, and always up to date with it.
    player: Arc<Player>,
    /// What is muted and solo in each scene. Only the player above has it.
    muting: HashMap<Id<Scene>, Muting>,
    /// The players that edits have replaced, until a background job frees them.
    retired: Vec<Arc<Player>>,
    problems: problems::ProblemList,
    pub(crate) notices: notices::Notices,
    pub(crate) view: view::ViewMode,
    /// Through the pointer while it is in the viewport, or through where it opened the viewport's menu.
    pub(crate) pointer_ray: Option<surfaces::PointerRay>,
    /// The tree on show while the selection has none. With none, or if it has gone, the project's main tree is.
    last_tree: Option<Id<Tree>>,
    /// What the director had to say of a script's text, until the Script panel takes it.
    pub(crate) director_notes: Option<(Shared<String>, Vec<Note>)>,
    /// The inspector shows the last item. Several items are all cuts, all timed items, all on the stage or all nodes of one tree.
    selected: Vec<Item>,
    pub(crate) transport: Transport,
    /// While there is a story preview, it moves the playhead.
    pub(crate) story_preview: Option<StoryPreview>,
    /// Play mode, which the viewport shows in place of the timeline.
    pub(crate) play_mode: Option<PlayModeRun>,
    pub(crate) breakpoints: HashSet<Id<Node>>,
    /// Changing a value at the playhead keys it.
    pub(crate) auto_key: bool,
    /// Where the artist was on the other side of each undo step, by the step's revision.
    location_by_step: HashMap<u64, EditLocation>,
    /// The language that lines are previewed in.
    pub(crate) language: Option<String>,
    /// Changes whenever a frame might.
    version: u64,
    /// Something changed after some panels had been drawn.
    changed: bool,
    /// How often the story or play mode has been started, which tells one run's sound from another's.
    runs_started: u64,
    /// No project has been opened or begun.
    is_welcome: bool,
    /// The features have not yet been reset for this session.
    is_new: bool,
    /// The artist has saved or given up the project, and the editor is closing.
    pub(crate) is_quitting: bool,
}

impl Session {
    pub(crate) fn new(project: Project, path: Option<PathBuf>) -> Self {
        let library = Library::default();
        Self {
            player: Arc::new(Player::new(&project, &project.scenes[0], &library)),
            document: Document::new(project),
            file_version: path.as_deref().and_then(FileVersion::of_file),
            path,
            library,
            muting: HashMap::new(),
            retired: Vec::new(),
            problems: Default::default(),
            notices: Default::default(),
            view: Default::default(),
            pointer_ray: None,
            last_tree: None,
            director_notes: None,
            runs_started: 0,
            is_welcome: false,
            is_new: true,
            is_quitting: false,
            selected: Vec::new(),
            story_preview: None,
            play_mode: None,
            breakpoints: HashSet::new(),
            auto_key: false,
            transport: Transport::default(),
            location_by_step: HashMap::new(),
            language: None,
            version: 0,
            changed: true,
        }
    }

    /// An empty project, for which the welcome screen stands in until it is edited or another is opened.
    pub(crate) fn welcome() -> Self {
        Self { is_welcome: true, ..Self::new(Project::default(), None) }
    }

    pub(crate) fn is_welcome(&self) -> bool {
        self.is_welcome
    }

    pub(crate) fn take_is_new(&mut self) -> bool {
        std::mem::take(&mut self.is_new)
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

    /// The player without mute and solo, for whatever is exported or written into the project.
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

    /// The open scene as it plays: without its disabled cuts.
    pub(crate) fn scene(&self) -> &Scene {
        self.player.scene()
    }

    /// The scene's length, in frames.
    pub(crate) fn length(&self) -> i64 {
        self.player.length()
    }

    /// An enabled cut, with the scene's frame on which it starts.
    pub(crate) fn cut(&self, id: Id<Cut>) -> Option<(i64, &Cut)> {
        self.player.index_of(id).map(|index| (self.player.frames_of(index).start, &*self.scene().cuts[index]))
    }

    /// The open scene as it is saved, with its disabled cuts.
    pub(crate) fn whole_scene(&self) -> &Scene {
        self.project().scene(self.scene().id).unwrap_or(self.scene())
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The real folder of the project's file.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        project::folder_of(self.path()?).ok()
    }

    pub(crate) fn write_guard(&self) -> WriteGuard {
        WriteGuard::of_project(self.project(), self.path(), &self.library)
    }

    pub(crate) fn name(&self) -> String {
        self.path().map_or_else(|| tr!("untitled"), project_name)
    }

    /// Edits the project. Every edit of the editor's goes through here.
    ///
    /// Edits with the same gesture make one undo step.
    pub(crate) fn edit<T>(
        &mut self,
        label: Label,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Project) -> T,
    ) -> T {
        self.record_step(|document| document.edit(label.id(), gesture.map(|id| Gesture(id.value())), change))
    }

    /// Takes the result of a bulk change as one undo step.
    pub(crate) fn replace(&mut self, label: Label, project: Project) {
        self.record_step(|document| document.replace(label.id(), project));
    }

    /// Remembers where the artist was, if `change` begins an undo step.
    fn record_step<T>(&mut self, change: impl FnOnce(&mut Document) -> T) -> T {
        let revision = self.document.revision();
        let before = self.edit_location();
        let result = self.with_document(before.scene, change);
        if self.document.next_undo().is_some_and(|step| step.revision == revision) {
            self.location_by_step.insert(revision, before);
        }
        result
    }

    pub(crate) fn edit_scene<T>(
        &mut self,
        label: Label,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Scene) -> Option<T>,
    ) -> Option<T> {
        let scene = self.scene().id;
        self.edit(label, gesture, |project| change(project.scene_mut(scene)?))
    }

    /// Edits the cut at the playhead, given the playhead's frame in it.
    pub(crate) fn edit_at_playhead(
        &mut self,
        label: Label,
        gesture: Option<egui::Id>,
        change: impl FnOnce(&mut Cut, i32),
    ) {
        let (cut, frame) = self.cut_and_frame();
        let old = self.auto_key.then(|| self.state());
        self.edit_scene(label, gesture, |scene| {
            let cut = scene.cut_mut(cut)?;
            let before = old.map(|old| (cut.clone(), old));
            change(cut, frame);
            if let Some((before, old)) = before {
                cut.key_changes(&before, &old, frame);
            }
            Some(())
        });
    }

    /// Edits the cut at the playhead, with no keys set by auto-key.
    pub(crate) fn edit_cut(&mut self, label: Label, change: impl FnOnce(&mut Cut)) {
        let cut = self.current_cut();
        self.edit_scene(label, None, |scene| scene.cut_mut(cut).map(change));
    }

    /// Applies a drag's whole change to the scene as the drag found it. If the change fails, the last one stands.
    pub(crate) fn drag<T>(
        &mut self,
        label: Label,
        gesture: egui::Id,
        change: impl FnOnce(&mut Scene) -> Option<T>,
    ) -> Option<T> {
        let mut project = self.document.before(Gesture(gesture.value())).clone();
        let result = change(project.scene_mut(self.scene().id)?)?;
        self.edit(label, Some(gesture), |current| *current = project);
        Some(result)
    }

    pub(crate) fn end_gesture(&mut self) {
        self.document.end_gesture();
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.with_document(self.scene().id, Document::cancel_gesture);
    }

    pub(crate) fn undo(&mut self) {
        self.undo_or_redo(self.document.next_undo(), Document::undo);
    }

    pub(crate) fn redo(&mut self) {
        self.undo_or_redo(self.document.next_redo(), Document::redo);
    }

    /// Undoes or redoes a step, and goes back to where it was made, so that the change is seen.
    fn undo_or_redo(&mut self, step: Option<UndoStep>, apply: fn(&mut Document) -> bool) {
        let current = self.edit_location();
        let target_location = step.and_then(|step| self.location_by_step.insert(step.revision, current));
        let scene = target_location.as_ref().map_or(self.scene().id, |location| location.scene);
        if let Some(target_location) = &target_location {
            self.selected.clone_from(&target_location.selected);
        }
        self.with_document(scene, apply);
        let Some(target_location) = target_location else { return };
        if !self.is_playing() {
            self.seek(target_location.playhead);
        }
    }

    fn edit_location(&self) -> EditLocation {
        EditLocation { scene: self.scene().id, playhead: self.playhead(), selected: self.selected.clone() }
    }

    pub(crate) fn save(&mut self, path: &Path, replacing: Replacing) -> Result<(), FileError> {
        self.file_version = Some(project::save_replacing(&self.document.numbered_project(), path, replacing)?);
        self.document.mark_saved();
        self.path = Some(path.into());
        Ok(())
    }

    /// `is_outdated` if the project's file was written after this project was, so that saving should ask first.
    pub(crate) fn mark_unsaved(&mut self, is_outdated: bool) {
        self.document.mark_unsaved();
        if is_outdated {
            self.file_version = None;
        }
    }

    /// Whether another program has changed the project's file. One that has gone can be written again with nothing lost.
    pub(crate) fn has_changed_on_disk(&self) -> bool {
        self.path().and_then(FileVersion::of_file).is_some_and(|now| Some(now) != self.file_version)
    }

    pub(crate) fn model_of(&self, actor: Id<Actor>) -> Option<Loaded<Model>> {
        self.library.character_model(self.project(), self.scene().actor(actor)?.character)
    }

    pub(crate) fn add_asset(&mut self, kind: AssetKind, path: AssetPath, asset: Result<Asset, FileError>) {
        self.library.insert(kind, path, asset);
        self.compile(self.scene().id);
    }

    pub(crate) fn add_assets(&mut self, library: Library) {
        self.library.absorb(library);
        self.compile(self.scene().id);
    }

    pub(crate) fn open_scene(&mut self, scene: Id<Scene>) {
        if scene != self.scene().id {
            self.play_mode = None;
            self.transport.range = None;
            self.compile(scene);
            self.seek(0);
        }
    }

    /// If the document changes, `scene` is the one that is open afterwards.
    fn with_document<T>(&mut self, scene: Id<Scene>, change: impl FnOnce(&mut Document) -> T) -> T {
        let revision = self.document.revision();
        let (cut, frame) = self.cut_and_frame();
        let result = change(&mut self.document);
        if self.document.revision() != revision {
            self.is_welcome = false;
            self.compile(scene);
            // The playhead rides with its cut, so that the inspector goes on editing the same one.
            let frames = self.player.index_of(cut).map(|index| self.player.frames_of(index));
            let frame_in_same_cut = frames.map(|frames| (frames.start + i64::from(frame)).min(frames.end - 1));
            let target = frame_in_same_cut.unwrap_or(self.playhead()).min(self.length() - 1);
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
        self.story_preview.take_if(|preview| self.player.scene().cut(preview.story.moment().cut).is_none());
        if let Some(preview) = &mut self.story_preview {
            preview.plan(&self.player);
        }
        if let Some(run) = &mut self.play_mode {
            run.simulation.update(project, Arc::clone(&self.player));
        }
        self.version += 1;
        self.changed = true;
    }

    pub(crate) fn take_retired(&mut self) -> Vec<Arc<Player>> {
        std::mem::take(&mut self.retired)
    }

    pub(crate) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }
}

/// A project file's name without its extensions.
pub(crate) fn project_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".koma").unwrap_or(&stem).to_owned()
}
