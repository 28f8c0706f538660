//! What is shown before any project is open.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Rect, RichText, Sense, Ui, UiBuilder, vec2};
use koma_authoring::samples;
use koma_core::assets::Library;
use koma_core::play::Player;

use crate::services::commands::Command;
use crate::services::jobs::{Job, JobKind, Jobs};
use crate::services::{EditorContext, picture};
use crate::session::project_name;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::rows::ListRow;
use crate::ui::screen::Screen;
use crate::ui::{icon, theme, tr};

const COLUMN: f32 = 330.0;
const GAP: f32 = 44.0;

/// The sample, playing over and over.
#[derive(Default)]
pub(crate) struct WelcomeScreen {
    /// Reading its models would hold up the first frames of the interface.
    loading: Option<Job<Player>>,
    has_started_loading: bool,
    player: Option<Player>,
    /// When its first picture came, by egui's clock.
    began: Option<f64>,
    pub(crate) frame: Option<i64>,
    is_paused: bool,
}

impl WelcomeScreen {
    fn load(&mut self, jobs: &mut Jobs) {
        if !self.has_started_loading {
            self.has_started_loading = true;
            self.loading = Some(jobs.start(JobKind::Welcome, |progress| {
                let project = samples::sample("showcase").unwrap_or_default();
                let player = Player::new(&project, &project.scenes[0], &Library::load(&project));
                player.compile_all(progress);
                player
            }));
        }
        if let Some(Ok(player)) = Job::take_result(&mut self.loading) {
            self.player = Some(player);
        }
    }
}

/// Returns the recent project that was clicked.
pub(crate) fn show(welcome: &mut WelcomeScreen, context: &mut EditorContext, ui: &mut Ui) -> Option<PathBuf> {
    let window = ui.max_rect();
    let picture = vec2(16.0, 9.0) * ((window.width() - COLUMN - 3.0 * GAP).min(720.0) / 16.0).floor().max(1.0);
    let page = Rect::from_center_size(window.center() - vec2(0.0, 16.0), vec2(COLUMN + GAP + picture.x, 450.0));
    let column = ui.scope_builder(UiBuilder::new().max_rect(page.with_max_x(page.left() + COLUMN)), |ui| {
        ui.label(RichText::new("Koma").font(theme::strong_font(38.0)).color(theme::text_strong()));
        ui.label(RichText::new(tr!("welcome-tagline")).size(14.0));
        ui.add_space(20.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 32.0;
            ui.spacing_mut().item_spacing.x = 8.0;
            context.commands.labelled_button(ui, Command::New, Emphasis::Primary);
            context.commands.labelled_button(ui, Command::Open, Emphasis::Filled);
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 32.0;
            context.commands.labelled_button(ui, Command::OpenScript, Emphasis::Filled);
        });
        ui.add_space(8.0);
        ui.label(RichText::new(tr!("welcome-drop-hint")).weak());
        ui.add_space(26.0);
        recent(&context.services.settings.recent, ui)
    });
    sample(welcome, context, ui, Rect::from_min_size(page.right_top() + vec2(-picture.x, 10.0), picture));
    column.inner
}

fn recent(paths: &[PathBuf], ui: &mut Ui) -> Option<PathBuf> {
    ui.label(RichText::new(tr!("recent-projects")).font(theme::strong_font(12.5)));
    ui.add_space(4.0);
    if paths.is_empty() {
        ui.label(RichText::new(tr!("welcome-recent-empty")).weak());
    }
    let mut clicked = None;
    for path in paths {
        let name = project_name(path);
        let folder = path.parent().map(|folder| folder.display().to_string()).unwrap_or_default();
        if ui
            .add(ListRow { detail: &folder, ..ListRow::new(icon::FILM_SLATE, &name) })
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            clicked = Some(path.clone());
        }
    }
    clicked
}

fn sample(welcome: &mut WelcomeScreen, context: &mut EditorContext, ui: &mut Ui, rect: Rect) {
    let now = ui.input(|input| input.time);
    welcome.load(&mut context.services.jobs);
    ui.painter().rect_filled(rect, 0.0, theme::panel());
    if let Some(player) = &welcome.player {
        let scene = player.scene();
        let shown = welcome.frame.unwrap_or(0);
        let running = welcome.began.map_or(shown, |began| scene.rate.ticks_in(now - began).frame() % scene.length());
        let frame =
            player.frame(&player.moment_at(running).in_language(context.services.settings.preferred_language()));
        let screen = Screen { rect, gate: rect, view: frame.shot.view };
        let is_drawn =
            picture::show(context, ui, egui::Id::new("sample"), &screen, &frame, !welcome.is_paused).is_some();
        let began = welcome.began.unwrap_or(now - shown as f64 / scene.rate.per_second());
        welcome.frame = Some(running);
        welcome.began = Some(began).filter(|_| is_drawn && !welcome.is_paused);
    }
    if !welcome.is_paused && context.services.render_thread.failure().is_none() {
        ui.ctx().request_repaint_after(Duration::from_millis(40));
    }
    if ui.interact(rect, ui.id().with("sample"), Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    {
        context.commands.push(Command::OpenShowcase);
    }
    let below = Rect::from_min_size(rect.left_bottom() + vec2(0.0, 8.0), vec2(rect.width(), theme::ROW_HEIGHT));
    ui.scope_builder(UiBuilder::new().max_rect(below), |ui| {
        ui.horizontal(|ui| {
            let (icon, label) = if welcome.is_paused {
                (icon::PLAY, label!("play-the-sample"))
            } else {
                (icon::PAUSE, label!("pause-the-sample"))
            };
            welcome.is_paused ^= ui.add(Button::icon(icon, tr(label))).clicked();
            context.commands.labelled_button(ui, Command::OpenShowcase, Emphasis::Filled);
        })
    });
}
