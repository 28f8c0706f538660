//! The editor: its state, and the order of work in one frame of its interface.

mod actions;
mod audio;
mod availability;
mod background;
mod bake_dialog;
mod baking;
mod casting;
mod change_review;
mod chores;
mod clearing;
mod clipboard;
pub(crate) mod command_buttons;
mod commands;
mod cues;
mod cutting;
mod dialogs;
mod exporting;
mod files;
mod handing;
mod host;
mod importing;
mod keyboard;
mod launch;
pub(crate) mod layout;
pub(crate) mod live;
mod menus;
mod notices;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use koma_authoring::edit::Document;
use koma_core::document::{AssetKind, AssetPath};

pub use audio::Feed;
pub use commands::Command;
pub use host::{FileMode, FileRequest, Host, Reply};
pub(crate) use launch::launch;

use self::dialogs::Dialog;
use self::layout::{Dock, Tab};
use self::session::Session;
use crate::panels;
use crate::panels::character::Preview;
use crate::panels::timeline::Timeline;
use crate::panels::viewport::Viewport;
use crate::services::render_thread::RenderThread;
use crate::ui::theme;

mod palette;
mod performing;
pub(crate) mod placing;
mod posing;
mod preferences;
mod recovery;
mod rehearsal;
mod scripts;
pub(crate) mod session;
mod settings;
mod shooting;
mod speaker;
mod transport;
mod tree_files;
mod trees;
mod voices;
mod watcher;
mod worker;
mod world;

pub struct Editor {
    pub(crate) context: egui::Context,
    pub(crate) session: Session,
    pub(crate) render_thread: RenderThread,
    pub(crate) viewport: Viewport,
    pub(crate) timeline: Timeline,
    pub(crate) curves: panels::curves::Curves,
    pub(crate) graph: panels::behavior::Graph,
    pub(crate) preview: Preview,
    pub(crate) assets: panels::assets::Shelves,
    pub(crate) welcome: panels::welcome::Showreel,
    pub(crate) face: panels::face::Blender,
    pub(crate) cast_sheet: panels::cast_sheet::CastSheet,
    pub(crate) effects: panels::effects::Workshop,
    pub(crate) script: panels::script::Desk,
    pub(crate) lines: panels::lines::Table,
    pub(crate) settings: settings::Settings,
    host: Box<dyn Host>,
    audio: audio::Audio,
    clipboard: Option<clipboard::Copied>,
    workspace: layout::Workspace,
    dock: Dock,
    is_japanese: bool,
    recovery: recovery::Recovery,
    /// Asked for by a panel, while the dock was being drawn.
    wanted_tabs: Vec<Tab>,
    /// The welcome screen stands in for the panels until a project is opened or begun.
    welcoming: bool,
    /// The first is showing.
    dialogs: VecDeque<Dialog>,
    file_dialog: Option<files::PendingDialog>,
    loads: Vec<importing::Load>,
    export_options: exporting::Options,
    export: Option<exporting::Running>,
    baking: Option<baking::Baking>,
    chores: VecDeque<chores::Chore>,
    notices: Vec<notices::Notice>,
    /// Commands wait until the panels have been drawn, since some rearrange them.
    requests: Vec<Command>,
    keyboard: keyboard::Keyboard,
    watcher: watcher::Watcher,
    background: background::Background,
    /// As of the last survey.
    listed_assets: Vec<(AssetKind, AssetPath)>,
    pub(crate) timings: Timings,
    title: String,
    quitting: bool,
}

/// What the last frame of the interface took on its own thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    pub whole: Duration,
    /// The part of it that went on the viewport's frame.
    pub evaluation: Duration,
}

impl Editor {
    /// Needs no graphics state: pictures are drawn on a thread with a device of its own.
    pub fn new(context: &egui::Context, host: Box<dyn Host>, file: Option<PathBuf>) -> Self {
        theme::install(context);
        let settings = settings::Settings::load(host.settings_folder());
        let (recovery, orphans) = recovery::Recovery::new(host.settings_folder());
        let mut editor = Self {
            context: context.clone(),
            session: Session::new(Default::default(), None),
            render_thread: RenderThread::new(context),
            viewport: Viewport::default(),
            timeline: Timeline::default(),
            preview: Preview::default(),
            assets: Default::default(),
            welcome: Default::default(),
            face: Default::default(),
            cast_sheet: Default::default(),
            workspace: Default::default(),
            dock: settings.layout(Default::default()),
            is_japanese: false,
            recovery,
            settings,
            host,
            curves: Default::default(),
            graph: Default::default(),
            audio: Default::default(),
            clipboard: None,
            wanted_tabs: Vec::new(),
            welcoming: true,
            dialogs: VecDeque::new(),
            file_dialog: None,
            loads: Vec::new(),
            export_options: Default::default(),
            export: None,
            baking: None,
            chores: VecDeque::new(),
            script: Default::default(),
            lines: Default::default(),
            effects: Default::default(),
            notices: Vec::new(),
            requests: Vec::new(),
            keyboard: Default::default(),
            watcher: watcher::Watcher::new(context),
            background: background::Background::new(context),
            listed_assets: Vec::new(),
            timings: Timings::default(),
            title: String::new(),
            quitting: false,
        };
        editor.apply_preferences();
        editor.open_files(file.into_iter().collect());
        editor.dialogs.extend(orphans.into_iter().map(|own| Dialog::Recover(own.into())));
        editor
    }

    pub fn document(&self) -> &Document {
        self.session.document()
    }

    /// How often Undo can be pressed: the project's steps, and on top of them those of the Face panel's blend.
    pub fn undo_steps(&self) -> usize {
        self.document().undo_steps() + self.face.history.undo_steps(self)
    }

    /// Edits the cut at the playhead as a panel would, given the playhead's frame in it.
    pub fn edit_here(&mut self, label: &'static str, change: impl FnOnce(&mut koma_core::document::Cut, i32)) {
        self.session.edit_here(label, None, change);
    }

    /// The scene's frame at the playhead.
    pub fn playhead(&self) -> i64 {
        self.session.playhead()
    }

    /// What the viewport is asked to show.
    pub fn moment(&self) -> koma_core::play::Moment {
        self.session.moment()
    }

    /// Whether files are being read, written or asked for.
    pub fn is_using_files(&self) -> bool {
        !self.loads.is_empty()
            || self.export.is_some()
            || self.baking.is_some()
            || self.file_dialog.is_some()
            || (!self.chores.is_empty() && !self.is_showing_changes())
    }

    /// The same, or whether hair, thumbnails or the list of problems still lag behind an edit.
    pub fn is_catching_up(&self) -> bool {
        self.is_using_files() || self.background.is_busy()
    }

    /// The same, or whether the project's shots and trees are being reviewed.
    pub fn is_working(&self) -> bool {
        self.is_catching_up() || self.session.is_being_reviewed()
    }

    /// Whether the viewport or a thumbnail still waits for its picture.
    pub fn is_drawing(&self) -> bool {
        self.render_thread.is_busy()
    }

    /// Whether the viewport's hair and gaze have caught up with the playhead.
    pub fn is_settled(&self) -> bool {
        !self.background.is_rough
    }

    pub fn timings(&self) -> Timings {
        self.timings
    }

    /// What the viewport shows, once it has caught up with the playhead.
    pub fn viewport_picture(&self) -> Option<&egui::ColorImage> {
        self.render_thread.settled(panels::viewport::picture_id()).filter(|_| self.is_settled())
    }

    /// The frame of the sample that the welcome screen is playing.
    pub fn welcome_frame(&self) -> Option<i64> {
        self.welcome.frame.filter(|_| self.welcoming)
    }

    /// The body that the Character panel is previewing.
    pub fn previewed(&self) -> Option<&koma_core::motion::Controller> {
        self.preview.controller()
    }

    /// The face that the Face panel is previewing.
    pub fn previewed_face(&self) -> Option<&koma_core::motion::Controller> {
        self.face.controller()
    }

    pub(crate) fn request(&mut self, command: Command) {
        self.requests.push(command);
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        self.take_input();
        self.poll_file_dialog();
        self.poll_loads();
        self.poll_export();
        self.poll_bake();
        self.poll_chores();
        self.take_reports();
        self.render_thread.collect();
        self.session.advance(ui.input(|input| input.time));
        self.advance_live();
        self.keep_sound_in_step();

        self.menu_bar(ui);
        self.status_bar(ui);
        egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(theme::window())).show(ui, |ui| {
            match self.welcoming {
                true => panels::welcome::show(self, ui),
                false => self.show_dock(ui),
            }
        });
        panels::assets::show_dragged(self);
        self.show_notices();
        self.show_drop_target();
        self.show_dialog();

        for command in std::mem::take(&mut self.requests) {
            self.run(command);
        }
        self.save_when_typing_has_ended();
        self.finish_frame();
    }

    fn take_input(&mut self) {
        let (dropped, closing) = self.context.input(|input| {
            let dropped: Vec<PathBuf> = input.raw.dropped_files.iter().map(|file| file.path().into()).collect();
            (dropped, input.viewport().close_requested())
        });
        self.open_files(dropped);
        if closing && !self.quitting {
            self.context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.request(Command::Quit);
        }
        if self.context.input(|input| input.key_pressed(egui::Key::Escape) && input.pointer.primary_down()) {
            self.session.cancel_gesture();
            self.timeline.cancel_drag();
            self.viewport.cancel_drag();
            self.curves.cancel_drag();
            self.graph.cancel_drag();
        }
        self.take_shortcuts();
    }

    fn finish_frame(&mut self) {
        let (held, released) = self.context.input(|input| (input.pointer.any_down(), input.pointer.any_released()));
        if !held && !self.context.text_edit_focused() {
            self.session.end_gesture();
        }
        if released {
            self.remember_layout();
        }
        self.graph.tree = self.tree_in_hand().or(self.graph.tree);
        self.keep_recovery_copy();
        self.read_changed_assets();
        // The review waits for a drag's end, and leaves the processor to whatever is being played or read.
        let is_busy = held
            || self.welcoming
            || self.session.is_playing()
            || self.session.live.is_some()
            || !self.loads.is_empty();
        if self.session.keep_reviewing(&self.context, !is_busy && self.is_settled() && self.is_surveyed()) {
            self.survey_again();
        }
        self.work_in_background(held);
        if self.session.take_changed() || self.session.is_playing() {
            self.context.request_repaint();
        }
        let title = self.window_title();
        if title != self.title {
            self.context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn window_title(&self) -> String {
        let mark = if self.document().is_modified() { "• " } else { "" };
        if self.welcoming { "Koma".into() } else { format!("{mark}{} – Koma", self.session.name()) }
    }

    pub(crate) fn show_tab(&mut self, tab: Tab) {
        match self.dock.find_tab(&tab) {
            Some(path) => _ = self.dock.set_active_tab(path),
            None => self.wanted_tabs.push(tab),
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let start = Instant::now();
        self.background.is_rough = false;
        self.show(ui);
        self.timings.whole = start.elapsed();
    }

    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.keyboard.pace(&mut input.events, crate::ui::texts::unsettled_box(context)) {
            context.request_repaint();
        }
    }
}
