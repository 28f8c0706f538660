//! Shows the first of the dialogs that are waiting, over everything else.

use egui::{Align2, Color32, Modal, Pos2, vec2};

use crate::services::EditorContext;
use crate::services::dialogs::Placement;
use crate::ui::theme;

/// The greatest height of a dialog that is placed at a point, in points.
const TALLEST_POPUP: f32 = 440.0;
/// The room beside such a dialog for its frame, in points.
const POPUP_MARGIN: f32 = 30.0;

pub(super) fn show(context: &mut EditorContext) {
    let Some(mut dialog) = context.services.dialogs.take_first() else { return };
    let egui = context.services.egui.clone();
    let id = egui::Id::new(("dialog", dialog.name));
    let modal = Modal::new(id).backdrop_color(Color32::from_black_alpha(120));
    let modal = match dialog.placement {
        Placement::Centered => modal.frame(theme::card()),
        Placement::Top => {
            let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 70.0]);
            modal.area(area).frame(theme::card().inner_margin(8))
        }
        Placement::At(corner) => {
            // It is placed by its fullest size, so that it stays put as its list shortens.
            let corner = corner.min(egui.content_rect().max - vec2(dialog.width + POPUP_MARGIN, TALLEST_POPUP));
            let area = Modal::default_area(id).anchor(Align2::LEFT_TOP, corner.max(Pos2::ZERO).to_vec2());
            modal.area(area).frame(theme::card().inner_margin(8)).backdrop_color(Color32::TRANSPARENT)
        }
    };
    let shown = modal.show(&egui, |ui| {
        ui.set_width(dialog.width);
        dialog.show(context, ui)
    });
    if shown.inner || shown.should_close() {
        egui.request_repaint();
    } else {
        context.services.dialogs.put_back(dialog);
    }
}
