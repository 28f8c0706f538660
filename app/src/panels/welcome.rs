//! What is shown before any project is open.

use std::thread::JoinHandle;
use std::time::Duration;

use egui::{Rect, RichText, Sense, Ui, UiBuilder, vec2};
use koma_authoring::samples;
use koma_core::assets::Library;
use koma_core::play::Player;

use super::viewport;
use super::viewport::screen::Screen;
use crate::editor::session::project_name;
use crate::editor::{Command, Editor};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::rows::ListRow;
use crate::ui::{icon, theme, tr};

const COLUMN: f32 = 330.0;
const GAP: f32 = 44.0;

/// The sample, playing over and over.
#[derive(Default)]
pub(crate) struct Showreel {
    /// Reading its models would hold up the first frames of the interface.
    loading: Option<JoinHandle<Player>>,
    player: Option<Player>,
    /// When its first picture came, by egui's clock.
    began: Option<f64>,
    pub(crate) frame: Option<i64>,
    is_paused: bool,
}

impl Showreel {
    fn load(&mut self) {
        if let Some(loaded) = self.loading.take_if(|thread| thread.is_finished()) {
            self.player = loaded.join().ok();
        } else if self.loading.is_none() && self.player.is_none() {
            self.loading = Some(std::thread::spawn(|| {
                let project = samples::sample("showcase").unwrap_or_default();
                let player = Player::new(&project, &project.scenes[0], &Library::load(&project));
                player.compile_all(&Default::default());
                player
            }));
        }
    }
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let window = ui.max_rect();
    let picture = vec2(16.0, 9.0) * ((window.width() - COLUMN - 3.0 * GAP).min(720.0) / 16.0).floor().max(1.0);
    let page = Rect::from_center_size(window.center() - vec2(0.0, 16.0), vec2(COLUMN + GAP + picture.x, 450.0));
    ui.scope_builder(UiBuilder::new().max_rect(page.with_max_x(page.left() + COLUMN)), |ui| {
        ui.label(RichText::new("Koma").font(theme::strong_font(38.0)).color(theme::text_strong()));
        ui.label(RichText::new(tr("Anime cutscenes from your own characters.")).size(14.0));
        ui.add_space(20.0);
        ui.horizontal(|ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (32.0, 8.0);
            editor.labelled_button(ui, Command::New, Emphasis::Primary);
            editor.labelled_button(ui, Command::Open, Emphasis::Filled);
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 32.0;
            editor.labelled_button(ui, Command::OpenScript, Emphasis::Filled);
        });
        ui.add_space(8.0);
        ui.label(RichText::new(tr("Or drop a script and VRM, glTF or FBX files here.")).weak());
        ui.add_space(26.0);
        recent(editor, ui);
    });
    sample(editor, ui, Rect::from_min_size(page.right_top() + vec2(-picture.x, 10.0), picture));
}

fn recent(editor: &mut Editor, ui: &mut Ui) {
    ui.label(RichText::new(tr("Recent projects")).font(theme::strong_font(12.5)));
    ui.add_space(4.0);
    if editor.settings.recent.is_empty() {
        ui.label(RichText::new(tr("Projects that you save are listed here.")).weak());
    }
    for path in editor.settings.recent.clone() {
        let (name, folder) =
            (project_name(&path), path.parent().map(|folder| folder.display().to_string()).unwrap_or_default());
        if ui
            .add(ListRow { detail: &folder, ..ListRow::new(icon::FILM_SLATE, &name) })
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            editor.open_files(vec![path]);
        }
    }
}

fn sample(editor: &mut Editor, ui: &mut Ui, rect: Rect) {
    let (mut reel, now) = (std::mem::take(&mut editor.welcome), ui.input(|input| input.time));
    reel.load();
    ui.painter().rect_filled(rect, 0.0, theme::panel());
    if let Some(player) = &reel.player {
        let (scene, shown) = (player.scene(), reel.frame.unwrap_or(0));
        let running = reel.began.map_or(shown, |began| scene.rate.ticks_in(now - began).frame() % scene.length());
        let frame = player.frame(&player.moment_at(running).in_language(editor.preferred_language()));
        let screen = Screen { rect, gate: rect, view: frame.shot.view };
        let is_drawn =
            viewport::picture(editor, ui, egui::Id::new("sample"), &screen, &frame, !reel.is_paused).is_some();
        let began = reel.began.unwrap_or(now - shown as f64 / scene.rate.per_second());
        (reel.frame, reel.began) = (Some(running), Some(began).filter(|_| is_drawn && !reel.is_paused));
    }
    if !reel.is_paused && editor.render_thread.failure().is_none() {
        ui.ctx().request_repaint_after(Duration::from_millis(40));
    }
    if ui.interact(rect, ui.id().with("sample"), Sense::CLICK).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    {
        editor.request(Command::OpenShowcase);
    }
    let below = Rect::from_min_size(rect.left_bottom() + vec2(0.0, 8.0), vec2(rect.width(), theme::ROW_HEIGHT));
    ui.scope_builder(UiBuilder::new().max_rect(below), |ui| {
        ui.horizontal(|ui| {
            let (icon, label) =
                if reel.is_paused { (icon::PLAY, "Play the sample") } else { (icon::PAUSE, "Pause the sample") };
            reel.is_paused ^= ui.add(Button::icon(icon, tr(label))).clicked();
            editor.labelled_button(ui, Command::OpenShowcase, Emphasis::Filled);
        })
    });
    editor.welcome = reel;
}
