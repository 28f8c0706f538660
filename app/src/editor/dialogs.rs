//! Questions and refusals, which stop other work until they are answered.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align, Key, Layout, Ui};
use koma_authoring::export::Collection;
use koma_authoring::project::Replacing;
use koma_core::document::{AssetKind, AssetPath, Cut, Id};

use super::Editor;
use super::bake_dialog::{self, BakeDialog};
use super::chores::Pending;
use super::clearing::PendingExport;
use super::files::Next;
use super::handing::HandoffOptions;
use super::recovery::Orphan;
use super::scripts::Start;
use crate::panels::behavior::adding::Adder;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::finder::Finder;
use crate::ui::{explain, fill, theme, tr};

const WIDTH: f32 = 440.0;
const GALLERY_WIDTH: f32 = 720.0;
const ADDER_WIDTH: f32 = 320.0;

pub(super) enum Dialog {
    Message {
        title: &'static str,
        text: String,
    },
    Unsaved(Next),
    /// The project's file is not as it was opened or last saved.
    ChangedOnDisk(Option<Next>),
    /// A picture was dropped, and might be an overlay, a LUT, a matcap or a backdrop.
    PictureUse(PathBuf),
    /// A humanoid with clips was dropped, and might be wanted for those alone.
    ModelUse(AssetPath),
    /// A sheet was dropped, and might be a script or the translations of the lines that are there.
    SheetUse(PathBuf),
    StartAfresh,
    Changes(Option<Box<Pending>>),
    /// Joining a cut with the next would drop something.
    Join(Id<Cut>),
    QuitDuringExport,
    Export,
    Handoff(HandoffOptions),
    Preflight(Option<PendingExport>),
    Collect(Box<Collection>),
    Bake(Box<BakeDialog>),
    AddEffect,
    Palette(Finder),
    AddNode(Adder),
    Preferences,
    /// With what is being searched for.
    Shortcuts(String),
    Recover(Arc<Orphan>),
}

impl Editor {
    /// Tells the user why something that they asked for was not done.
    pub(super) fn report(&mut self, title: &'static str, cause: impl std::fmt::Display) {
        match self.dialogs.back_mut() {
            // A folder's worth of bad files makes one message.
            Some(Dialog::Message { title: showing, text }) if *showing == title => {
                *text += &format!("\n\n{}", explain(&cause))
            }
            _ => self.dialogs.push_back(Dialog::Message { title, text: explain(&cause) }),
        }
        self.context.request_repaint();
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop_front() else { return };
        let id = egui::Id::new(std::mem::discriminant(&dialog));
        let mut modal = egui::Modal::new(id).frame(theme::card()).backdrop_color(egui::Color32::from_black_alpha(120));
        if matches!(dialog, Dialog::Palette(_)) {
            modal = modal
                .area(egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]))
                .frame(theme::card().inner_margin(8));
        }
        if let Dialog::AddNode(adder) = &dialog {
            // It is placed by its fullest size, so that it stays put as the list shortens.
            let corner = adder.corner.min(self.context.content_rect().max - egui::vec2(ADDER_WIDTH + 30.0, 440.0));
            let area =
                egui::Modal::default_area(id).anchor(egui::Align2::LEFT_TOP, corner.max(egui::Pos2::ZERO).to_vec2());
            modal = modal.area(area).frame(theme::card().inner_margin(8)).backdrop_color(egui::Color32::TRANSPARENT);
        }
        let shown = modal.show(&self.context.clone(), |ui| {
            ui.set_width(match dialog {
                Dialog::AddNode(_) => ADDER_WIDTH,
                Dialog::Bake(_) => bake_dialog::WIDTH,
                Dialog::AddEffect => GALLERY_WIDTH,
                Dialog::Changes(_) => super::change_review::WIDTH,
                Dialog::PictureUse(_) => WIDTH + 40.0,
                _ => WIDTH,
            });
            match &mut dialog {
                Dialog::Message { title, text } => question(ui, &tr(title), text, &["OK"]).is_some(),
                Dialog::Unsaved(next) => self.unsaved_dialog(ui, next),
                Dialog::ChangedOnDisk(next) => self.overwrite_dialog(ui, next.clone()),
                Dialog::PictureUse(path) => self.picture_dialog(ui, path),
                Dialog::ModelUse(path) => self.model_dialog(ui, path),
                Dialog::QuitDuringExport => self.quit_dialog(ui),
                Dialog::SheetUse(path) => self.sheet_dialog(ui, path),
                Dialog::StartAfresh => self.afresh_dialog(ui),
                Dialog::Changes(pending) => self.changes_dialog(ui, pending),
                Dialog::Join(cut) => self.join_dialog(ui, *cut),
                Dialog::Export => self.export_dialog(ui),
                Dialog::Handoff(chosen) => self.handoff_dialog(ui, chosen),
                Dialog::Preflight(pending) => self.clearance_dialog(ui, pending),
                Dialog::Collect(collection) => self.collect_dialog(ui, collection),
                Dialog::Bake(own) => (own.show(self, ui), self.list_strays(ui)).0,
                Dialog::Preferences => self.preferences_dialog(ui),
                Dialog::Shortcuts(query) => self.shortcuts_dialog(ui, query),
                Dialog::Recover(orphan) => self.recovery_dialog(ui, orphan),
                Dialog::AddEffect => self.effect_dialog(ui),
                Dialog::Palette(finder) => self.palette(ui, finder),
                Dialog::AddNode(adder) => adder.show(self, ui),
            }
        });
        if shown.inner || shown.should_close() {
            self.context.request_repaint();
        } else {
            self.dialogs.push_front(dialog);
        }
    }

    fn unsaved_dialog(&mut self, ui: &mut Ui, next: &Next) -> bool {
        let title = fill("Save the changes to {0}?", &[&self.session.name()]);
        let answer =
            question(ui, &title, &tr("They will be lost if you discard them."), &["Save", "Cancel", "Discard"]);
        match answer {
            Some("Save") => self.save(Some(next.clone())),
            Some("Discard") => self.go_on(next.clone()),
            _ => {}
        }
        answer.is_some()
    }

    fn overwrite_dialog(&mut self, ui: &mut Ui, next: Option<Next>) -> bool {
        let title = fill("{0} has changed on disk", &[&self.session.name()]);
        let text = tr("Another program changed the file while it was open. Overwriting it loses those changes.");
        let answer = question(ui, &title, &text, &["Save as…", "Cancel", "Overwrite"]);
        match (answer, self.session.path().map(Path::to_owned)) {
            (Some("Save as…"), _) => self.save_as(next),
            (Some("Overwrite"), Some(path)) => self.save_to(&path, Replacing::Anything, next),
            _ => {}
        }
        answer.is_some()
    }

    fn picture_dialog(&mut self, ui: &mut Ui, path: &Path) -> bool {
        let title = fill("What is {0}?", &[&path.file_name().unwrap_or_default().display()]);
        let text = tr(
            "An overlay is laid over the shot at the playhead. A LUT grades the picture from this cut on. A matcap becomes the characters' light. A backdrop takes the place of the sky.",
        );
        let answer = question(ui, &title, &text, &["An overlay", "A LUT", "A matcap", "A backdrop", "Cancel"]);
        match answer {
            Some("An overlay") => self.load_into(AssetKind::Image, path, Self::add_overlay),
            Some("A LUT") => self.import(AssetKind::Lut, path, true),
            Some("A matcap") => self.import_matcap(path),
            Some("A backdrop") => self.load_into(AssetKind::Image, path, |editor, file| {
                let set = editor.set_in_use();
                editor.set_field(&set, "picture", file, None);
                editor.show_imported(set);
            }),
            _ => {}
        }
        answer.is_some()
    }

    fn model_dialog(&mut self, ui: &mut Ui, path: &AssetPath) -> bool {
        let text = tr("It has both a character and motions. Either way, whoever they fit can play the motions.");
        let answer = question(
            ui,
            &fill("What should come from {0}?", &[&path.short_name()]),
            &text,
            &["Motions only", "The character too", "Cancel"],
        );
        match answer {
            Some("Motions only") => self.import_motions(path),
            Some("The character too") => self.import_character(path),
            _ => {}
        }
        answer.is_some()
    }

    fn sheet_dialog(&mut self, ui: &mut Ui, path: &Path) -> bool {
        let title = fill("What is {0}?", &[&path.file_name().unwrap_or_default().display()]);
        let text = tr("Translations and voices go to the lines with the same ids. A script is made into scenes.");
        let answer = question(ui, &title, &text, &["Translations or voices", "A script", "Cancel"]);
        match answer {
            Some("Translations or voices") => self.import_sheet(path.into()),
            Some("A script") => self.make_scenes(Start::From(path.into())),
            _ => {}
        }
        answer.is_some()
    }

    fn afresh_dialog(&mut self, ui: &mut Ui) -> bool {
        let text = tr(
            "The script's scenes are made again without your edits. Lines keep their ids, voices and translations. You can undo it.",
        );
        let answer = question(ui, &tr("Start afresh?"), &text, &["Start afresh", "Cancel"]);
        if answer == Some("Start afresh") {
            self.make_scenes(Start::Afresh);
        }
        answer.is_some()
    }

    fn effect_dialog(&mut self, ui: &mut Ui) -> bool {
        ui.heading(tr("Add an effect at the playhead"));
        let tiles = |ui: &mut Ui| crate::panels::assets::effect_tiles(self, ui, 92.0);
        let is_added = egui::ScrollArea::vertical().max_height(420.0).show(ui, tiles).inner;
        button_row(ui, |ui| ui.add(Button::text(tr("Cancel"))).clicked()) || is_added
    }

    fn quit_dialog(&mut self, ui: &mut Ui) -> bool {
        let answer =
            question(ui, &tr("An export is running"), &tr("Quitting now cancels it."), &["Keep exporting", "Quit"]);
        if answer == Some("Quit") {
            self.export = None;
            self.go_on(Next::Quit);
        }
        answer.is_some()
    }
}

/// Enter gives the first answer.
pub(super) fn question(ui: &mut Ui, title: &str, text: &str, answers: &[&'static str]) -> Option<&'static str> {
    ui.heading(title);
    ui.add_space(6.0);
    egui::ScrollArea::vertical()
        .max_height(320.0)
        .show(ui, |ui| ui.add(egui::Label::new(text).wrap().selectable(true)));
    button_row(ui, |ui| {
        let mut given = answers.first().copied().filter(|_| entered(ui));
        for (index, &answer) in answers.iter().enumerate() {
            let emphasis = if index == 0 { Emphasis::Primary } else { Emphasis::Filled };
            if ui.add(Button::text(tr(answer)).emphasis(emphasis)).clicked() {
                given = Some(answer);
            }
        }
        given
    })
}

/// Buttons from right to left, at the foot of a dialog.
pub(super) fn button_row<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    const HEIGHT: f32 = 28.0;
    ui.add_space(14.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.x) = (HEIGHT, 8.0);
            buttons(ui)
        },
    );
    row.inner
}

/// Whether Enter was pressed for the dialog as a whole, and not for a widget in it.
pub(super) fn entered(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && !ui.ctx().any_popup_open()
        && ui.input(|input| input.key_pressed(Key::Enter))
}
