//! Commands on whole cuts, their takes and scenes.

use koma_authoring::edit::JoinLoss;
use koma_authoring::prelude::*;
use koma_core::document::{Cut, Id, Item, Project, Scene};

use super::Editor;
use super::dialogs::{Dialog, question};
use crate::ui::tr;

impl Editor {
    /// `insert` is given the cut and frame at the playhead, and returns the new cut.
    pub(super) fn insert_cut(
        &mut self,
        label: &'static str,
        insert: impl FnOnce(&mut Scene, Id<Cut>, i32) -> Option<Id<Cut>>,
    ) {
        let (cut, frame) = self.session.here();
        if let Some(new) = self.session.edit_scene(label, None, |scene| insert(scene, cut, frame)) {
            self.session.reveal(Item::Cut(new));
        }
    }

    /// Past the next enabled cut, in either direction.
    pub(super) fn move_cut(&mut self, by: isize) {
        let (cut, scene) = (self.session.here().0, self.session.scene());
        let neighbour =
            scene.cut_index(cut).and_then(|index| scene.cuts.get(index.checked_add_signed(by)?)).map(|own| own.id);
        self.session
            .edit_scene("Move cut", None, |scene| scene.cut_index(neighbour?).map(|index| scene.move_cut(cut, index)));
    }

    /// Puts a cut just before another, or at the end.
    pub(crate) fn reorder_cut(&mut self, cut: Id<Cut>, before: Option<Id<Cut>>) {
        self.session.edit_scene("Move cut", None, |scene| {
            let (from, gap) =
                (scene.cut_index(cut)?, before.map_or(Some(scene.cuts.len()), |own| scene.cut_index(own))?);
            let passed = &scene.cuts[from.min(gap)..from.max(gap)];
            // Being let go where it was is no move, even if disabled cuts lie there.
            let moves = scene.cuts[from].disabled || passed.iter().any(|own| own.id != cut && !own.disabled);
            moves.then(|| scene.move_cut(cut, gap - usize::from(gap > from)))
        });
    }

    pub(crate) fn edit_cut(&mut self, label: &'static str, change: impl FnOnce(&mut Cut)) {
        let cut = self.session.here().0;
        self.session.edit_scene(label, None, |scene| scene.cut_mut(cut).map(change));
    }

    pub(crate) fn enable_cut(&mut self, cut: Id<Cut>, is_enabled: bool) {
        self.session.edit_scene(if is_enabled { "Enable cut" } else { "Disable cut" }, None, |scene| {
            scene.enable_cut(cut, is_enabled);
            Some(())
        });
        if is_enabled {
            self.session.reveal(Item::Cut(cut));
        }
    }

    pub(super) fn join_cuts(&mut self) {
        let cut = self.session.here().0;
        if self.session.whole_scene().join_losses(cut).is_empty() {
            self.join_with_next(cut);
        } else {
            self.dialogs.push_back(Dialog::Join(cut));
        }
    }

    fn join_with_next(&mut self, cut: Id<Cut>) {
        let player = self.session.unmuted_player();
        self.session.edit_scene("Join cuts", None, |scene| scene.join_cuts(cut, &player));
    }

    /// Returns whether the dialog is done with.
    pub(super) fn join_dialog(&mut self, ui: &mut egui::Ui, cut: Id<Cut>) -> bool {
        let describe = |loss: JoinLoss| {
            tr(match loss {
                JoinLoss::Transition => "The transition between them is dropped.",
                JoinLoss::Condition => "Their conditions differ, and the first cut's holds for both.",
                JoinLoss::Destination => "The first cut no longer leads where it did.",
                JoinLoss::Jumps => "Jumps to the second cut lead to the start of the first.",
            })
        };
        let losses: Vec<String> = self.session.whole_scene().join_losses(cut).into_iter().map(describe).collect();
        let answer = question(ui, &tr("Join these cuts?"), &losses.join("\n"), &["Join cuts", "Cancel"]);
        if answer == Some("Join cuts") {
            self.join_with_next(cut);
        }
        answer.is_some()
    }

    pub(super) fn fit_cut(&mut self) {
        let (cut, library) = (self.session.here().0, self.session.library().clone());
        self.session.edit_scene("Fit cut", None, |scene| {
            scene.fit_cut(cut, |line| Some(library.sound(line.voice.as_ref()?)?.seconds()))
        });
    }

    pub(super) fn insert_scene(
        &mut self,
        label: &'static str,
        insert: fn(&mut Project, Id<Scene>) -> Option<Id<Scene>>,
    ) {
        let scene = self.session.scene().id;
        if let Some(new) = self.session.edit(label, None, |project| insert(project, scene)) {
            self.session.open_scene(new);
            self.session.select([Item::Scene]);
        }
    }

    pub(super) fn delete_scene(&mut self) {
        let scene = self.session.scene().id;
        self.session.edit("Delete scene", None, |project| project.remove_scene(scene));
    }
}
