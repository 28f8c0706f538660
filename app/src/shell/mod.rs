//! The editor's window: its state, and the order of work in one frame of its interface.
//!
//! Only the shell knows the features. It draws their panels in the dock, and maps each command to one of their functions.

mod command_states;
mod desktop;
mod dialog_host;
mod dispatch;
mod inspection;
mod keyboard;
mod launch;
mod layout;
mod menu_bar;
mod messages;
mod notice_cards;
mod open;
mod palette;
mod panels;
mod preferences;
mod project;
mod speaker;
mod status_bar;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::Ui;

use self::keyboard::Keyboard;
use self::layout::DockLayout;
use self::panels::Features;
use crate::features::{assets, behavior, welcome};
use crate::services::log::Log;
use crate::services::{EditorContext, checks, edit_jobs, file_dialog, jobs, loading};
use crate::session::Session;
use crate::ui::{texts, theme};

pub use crate::features::viewport::Timings;
pub use crate::services::audio::AudioFeed;
pub use crate::services::commands::Command;
pub use crate::services::host::{FileMode, FileRequest, Host, Reply};
pub(crate) use launch::launch;

pub struct Editor {
    context: EditorContext,
    features: Features,
    layout: DockLayout,
    keyboard: Keyboard,
    /// The window's title, as it was last set.
    title: String,
    has_logged_adapter: bool,
}

impl Editor {
    /// Needs no graphics state: until [`Self::use_window_device`], pictures are read back from a device of their own.
    pub fn new(egui: &egui::Context, host: Box<dyn Host>, file: Option<PathBuf>) -> Self {
        let log = Log::new(host.settings_folder());
        let _log = log.enter();
        tracing::info!("Koma {} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
        theme::install(egui);
        let mut context = EditorContext::new(egui, host, log);
        preferences::apply(&mut context.services);
        open::open_files(&mut context, file.into_iter().collect());
        project::offer_recovery(&mut context);
        Self {
            layout: DockLayout::load(&context.services.settings),
            context,
            features: Features::default(),
            keyboard: Keyboard::default(),
            title: String::new(),
            has_logged_adapter: false,
        }
    }

    /// Draws the viewport and the thumbnails on the window's device, with no read-back. That suits a GPU; on a software
    /// adapter the interface would wait for each picture.
    pub fn use_window_device(&self, window: &eframe::egui_wgpu::RenderState) {
        self.context.services.render_thread.use_window_device(window);
    }

    /// Opens a project among the files, and imports the rest.
    pub fn open_files(&mut self, paths: Vec<PathBuf>) {
        let _log = self.context.services.log.enter();
        open::open_files(&mut self.context, paths);
        self.follow_session();
    }

    /// Runs a command. It does nothing while the command is not available.
    pub fn run(&mut self, command: Command) {
        let _log = self.context.services.log.enter();
        self.context.commands.push(command);
        self.run_queued_commands();
    }

    fn run_queued_commands(&mut self) {
        self.follow_session();
        while let Some(command) = self.context.commands.pop() {
            if command_states::can_run(self, command) {
                self.context.services.egui.request_repaint();
                dispatch::run(self, command);
                self.follow_session();
            }
        }
    }

    /// The features start afresh with each project.
    fn follow_session(&mut self) {
        if self.context.session.take_is_new() {
            self.features = Features::default();
        }
    }

    fn take_input(&mut self) {
        let egui = self.context.services.egui.clone();
        self.open_files(egui.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect()));
        if egui.input(|input| input.viewport().close_requested()) && !self.context.session.is_quitting {
            egui.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.context.commands.push(Command::Quit);
        }
        if egui.input(|input| input.key_pressed(egui::Key::Escape) && input.pointer.primary_down()) {
            self.context.session.cancel_gesture();
            self.features.cancel_drags();
        }
        for command in keyboard::take_shortcuts(&mut self.keyboard, &self.context, &self.features.behavior) {
            self.run(command);
        }
    }

    /// Takes in what other threads have finished, and moves time on.
    fn advance(&mut self, now: f64) {
        let context = &mut self.context;
        file_dialog::poll(context);
        loading::poll(context);
        jobs::poll(context);
        edit_jobs::poll(context);
        checks::poll(context);
        let services = &mut context.services;
        services.settling.poll();
        services.thumbnails.poll(&mut services.render_thread);
        services.render_thread.collect();
        context.session.advance(now);
        self.features.viewport.poll();
        behavior::play_mode::advance(&self.features.behavior, context);
        context.services.audio.follow_playhead(&mut context.session, &mut *context.services.host);
        self.run_queued_commands();
    }

    fn draw(&mut self, ui: &mut Ui) {
        let states = command_states::all(self);
        self.context.commands.set_states(states);
        menu_bar::show(&mut self.context, ui);
        self.follow_session();
        let Self { context, features, layout, .. } = self;
        status_bar::show(context, ui);
        egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(theme::window())).show(ui, |ui| {
            if !context.session.is_welcome() {
                layout.show(features, context, ui);
            } else if let Some(recent) = welcome::show(&mut features.welcome, context, ui) {
                open::open_files(context, vec![recent]);
            }
        });
        assets::show_dragged(context);
        notice_cards::show(context, ui.ctx());
        open::show_drop_target(ui.ctx());
        dialog_host::show(context);
    }

    /// Starts the background work that this frame has made due.
    fn finish_frame(&mut self) {
        let egui = self.context.services.egui.clone();
        let is_pointer_down = egui.input(|input| input.pointer.any_down());
        if !is_pointer_down && !egui.text_edit_focused() {
            self.context.session.end_gesture();
        }
        loading::read_changed_files(&mut self.context);
        let EditorContext { session, services, .. } = &mut self.context;
        if egui.input(|input| input.pointer.any_released()) || session.is_quitting {
            self.layout.save(&services.settings);
        }
        session.remember_shown_tree();
        services.recovery.keep_copy(session);
        let is_editing = is_pointer_down && session.document().gesture().is_some();
        // The review waits for a drag's end, and leaves the processor to whatever is being played or read.
        let is_busy = is_pointer_down
            || session.is_welcome()
            || session.is_playing()
            || session.play_mode.is_some()
            || services.loader.is_loading()
            || !services.settling.is_settled();
        services.settling.update(session, &mut services.jobs, is_editing);
        services.checks.update(session, &mut services.jobs, is_editing, !is_busy);
        if session.take_changed() || session.is_playing() {
            egui.request_repaint();
        }
        if services.checks.is_reviewing() || services.render_thread.baking().is_some() {
            egui.request_repaint_after(Duration::from_millis(180));
        }
        if !self.has_logged_adapter
            && let Some(adapter) = services.render_thread.adapter()
        {
            tracing::info!("pictures are drawn by {} (software: {})", adapter.name, adapter.is_software);
            self.has_logged_adapter = true;
        }
        let title = window_title(session);
        if title != self.title {
            egui.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

fn window_title(session: &Session) -> String {
    let mark = if session.document().is_modified() { "• " } else { "" };
    if session.is_welcome() { "Koma".into() } else { format!("{mark}{} – Koma", session.name()) }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let start = Instant::now();
        let _log = self.context.services.log.enter();
        self.take_input();
        self.advance(ui.input(|input| input.time));
        self.draw(ui);
        keyboard::save_when_typing_has_ended(&mut self.keyboard, &mut self.context);
        self.run_queued_commands();
        self.finish_frame();
        self.features.viewport.timings.whole = start.elapsed();
    }

    fn raw_input_hook(&mut self, egui: &egui::Context, input: &mut egui::RawInput) {
        if self.keyboard.pace(&mut input.events, texts::unsettled_box(egui)) {
            egui.request_repaint();
        }
    }
}

impl Drop for Editor {
    /// The window may be lost with no chance to ask, as when its graphics device is.
    fn drop(&mut self) {
        let EditorContext { session, services, .. } = &mut self.context;
        services.recovery.keep_copy(session);
        services.recovery.write_now();
    }
}
