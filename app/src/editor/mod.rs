//! The editor: its state, and the order of work in one frame of its interface.

mod actions;
mod audio;
mod availability;
mod bake_dialog;
mod baking;
mod casting;
mod clipboard;
pub(crate) mod commands;
mod cues;
mod cutting;
mod dialogs;
mod exporting;
mod files;
mod host;
mod importing;
mod keyboard;
mod launch;
pub(crate) mod layout;
pub(crate) mod live;
mod menus;
mod notices;
pub(crate) mod painter;
mod palette;
pub(crate) mod placing;
mod posing;
mod rehearsal;
pub(crate) mod session;
mod settings;
mod shooting;
mod speaker;
mod transport;
mod trees;
mod voices;
mod watcher;
mod world;

use std::collections::VecDeque;
use std::path::PathBuf;

use koma_core::edit::Document;
use koma_core::play::Frame;

pub use audio::Feed;
pub use commands::Command;
pub use host::{FileMode, FileRequest, Host, Reply};
pub(crate) use launch::launch;

use self::dialogs::Dialog;
use self::layout::{Dock, Tab};
use self::session::Session;
use crate::panels::{self, character::Preview, timeline::Timeline, viewport::Viewport};
use crate::ui::{strings, theme};

pub struct Editor {
    pub(crate) context: egui::Context,
    pub(crate) session: Session,
    pub(crate) painter: painter::Painter,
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
    pub(crate) settings: settings::Settings,
    host: Box<dyn Host>,
    audio: audio::Audio,
    clipboard: Option<clipboard::Copied>,
    dock: Dock,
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
    notices: Vec<notices::Notice>,
    /// Commands wait until the panels have been drawn, since some rearrange them.
    requests: Vec<Command>,
    keyboard: keyboard::Keyboard,
    watcher: watcher::Watcher,
    /// The session's version when its assets were last listed.
    listed_assets: Option<u64>,
    title: String,
    quitting: bool,
}

impl Editor {
    /// Needs no graphics state: pictures are drawn on a thread with a device of its own.
    pub fn new(context: &egui::Context, host: Box<dyn Host>, file: Option<PathBuf>) -> Self {
        theme::install(context);
        let (settings, layout) = settings::Settings::load(host.settings_folder());
        let table = settings.string_table();
        let mut editor = Self {
            context: context.clone(),
            session: Session::new(Default::default(), None),
            painter: painter::Painter::new(context),
            viewport: Viewport::default(),
            timeline: Timeline::default(),
            preview: Preview::default(),
            assets: Default::default(),
            welcome: Default::default(),
            face: Default::default(),
            cast_sheet: Default::default(),
            dock: layout.filter(layout::is_complete).unwrap_or_else(layout::default_layout),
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
            effects: Default::default(),
            notices: Vec::new(),
            requests: Vec::new(),
            keyboard: Default::default(),
            watcher: watcher::Watcher::new(context),
            listed_assets: None,
            title: String::new(),
            quitting: false,
        };
        match table {
            Ok(table) => strings::set_table(table),
            Err(error) => editor.report("The translations could not be read", error),
        }
        editor.open_files(file.into_iter().collect());
        editor
    }

    pub fn document(&self) -> &Document {
        self.session.document()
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
    pub fn is_working(&self) -> bool {
        !self.loads.is_empty() || self.export.is_some() || self.baking.is_some() || self.file_dialog.is_some()
    }

    /// What the viewport shows, once it has caught up with the playhead.
    pub fn viewport_picture(&self) -> Option<&egui::ColorImage> {
        self.painter.settled(panels::viewport::picture_id())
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

    /// A small picture of the scene, with its longer side in pixels. It waits while the viewport needs the renderer.
    pub(crate) fn scene_thumbnail(
        &mut self,
        (id, longer_side): (egui::Id, f32),
        version: u64,
        frame: impl FnOnce(&Session) -> Frame,
    ) -> Option<egui::TextureId> {
        if self.session.is_playing()
            || self.session.live.is_some()
            || self.context.input(|input| input.pointer.any_down())
        {
            return self.painter.last_picture(id);
        }
        // Settling a cut's hair takes a while, so the interface does it for one thumbnail at a time.
        if !self.painter.may_evaluate(id, version) {
            return self.painter.last_picture(id);
        }
        let aspect = self.session.scene().aspect();
        let size = [aspect.min(1.0), aspect.recip().min(1.0)].map(|share| (share * longer_side).round() as u32);
        self.painter.picture(id, painter::Urgency::Thumbnail, version, size, || frame(&self.session))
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
        self.painter.collect();
        self.session.advance(ui.input(|input| input.time));
        self.advance_live();
        self.keep_sound_in_step();

        self.menu_bar(ui);
        self.status_bar(ui);
        egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(theme::WINDOW)).show(ui, |ui| {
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
            self.settings.remember_layout(&self.dock);
        }
        self.graph.tree = self.tree_in_hand().or(self.graph.tree);
        self.keep_assets_current();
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
        self.show(ui);
    }

    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.keyboard.pace(&mut input.events) {
            context.request_repaint();
        }
    }
}
