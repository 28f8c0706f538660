//! The curve editor: one keyed track of the cut at the playhead, as a graph.

mod graph;
mod messages;
mod plot;

use egui::{Ui, UiBuilder};
use koma_core::document::{Cut, Ease, Item, TrackId};

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{edits, names};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::rows::{self, ListRow};
use crate::ui::{icon, theme, tr};

const LIST_WIDTH: f32 = 184.0;

#[derive(Default)]
pub(crate) struct CurvesPanel {
    track: Option<TrackId>,
    drag: Option<graph::Drag>,
}

impl CurvesPanel {
    pub(crate) fn cancel_drag(&mut self) {
        self.drag = None;
    }
}

pub(crate) fn show(panel: &mut CurvesPanel, context: &mut EditorContext, ui: &mut Ui) {
    let player = context.session.player();
    let Some(cut) = player.scene().cut(context.session.current_cut()) else { return };
    let is_a_curve = |id: &TrackId| !plot::parts(&(id.field().default)()).is_empty();
    let tracks: Vec<TrackId> =
        cut.tracks().into_iter().filter(|(id, track)| is_a_curve(id) && track.is_keyed()).map(|(id, _)| id).collect();
    // The graph follows a key that is selected elsewhere.
    let wanted: Vec<&TrackId> = match context.session.selection() {
        Some(Item::Keys(key_cut, keyed, _)) if *key_cut == cut.id && keyed.iter().any(is_a_curve) => {
            tracks.iter().filter(|id| keyed.contains(id)).collect()
        }
        _ => tracks.iter().collect(),
    };
    let Some(track) = panel.track.iter().find(|track| wanted.contains(track)).or(wanted.first().copied()).cloned()
    else {
        let advice = tr!("curves-panel-empty");
        return rows::empty_state(ui, icon::BEZIER_CURVE, &advice, |ui| {
            context.commands.labelled_button(ui, Command::PushIn, Emphasis::Filled)
        });
    };
    panel.track = Some(track.clone());
    presets(context, ui, cut, &track);
    let whole = ui.available_rect_before_wrap();
    let (list, area) = whole.split_left_right_at_x(whole.left() + LIST_WIDTH);
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui.new_child(UiBuilder::new().max_rect(list)), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for listed in &tracks {
            let owner =
                listed.group.actor().map(|id| names::item_name(&context.session, &Item::Actor(id))).unwrap_or_default();
            let name = names::track_name(&context.session, listed);
            if ui
                .add(ListRow { detail: &owner, selected: *listed == track, ..ListRow::new(icon::BEZIER_CURVE, &name) })
                .clicked()
            {
                panel.track = Some(listed.clone());
                context.session.select(None);
            }
        }
    });
    ui.painter().rect_filled(area, 0.0, theme::well());
    if area.size().min_elem() > 80.0 {
        let mut inside = ui.new_child(UiBuilder::new().max_rect(area));
        inside.shrink_clip_rect(area);
        graph::show(panel, context, &inside, area, cut, &track);
    }
}

/// The buttons that ease the selected keys, or else the stretch at the playhead.
fn presets(context: &mut EditorContext, ui: &mut Ui, cut: &Cut, track: &TrackId) {
    let keys = cut.track(track).map(|track| track.keys()).unwrap_or_default();
    let now = context.session.frame_in_cut();
    let item = |frame: i32| Item::Keys(cut.id, vec![track.clone()], frame);
    let selected = keys.iter().rfind(|key| context.session.is_selected(&item(key.frame)));
    let stretches = &keys[..keys.len().saturating_sub(1)];
    let current = selected.or(stretches.iter().rfind(|key| key.frame <= now)).or(keys.first());
    buttons::toolbar(ui, |ui| {
        context.commands.button(ui, Command::Play, |button| button.tint(theme::text_strong(), true));
        ui.weak(names::cut_name(&context.session, cut.id));
        buttons::gap(ui);
        for (name, ease) in Ease::PRESETS {
            let button = Button::text(tr(name))
                .emphasis(Emphasis::Quiet)
                .selected(Some(current.is_some_and(|key| key.ease == ease)));
            if ui.add(button.tooltip(tr!("curves-preset-help"))).clicked() {
                let items = if selected.is_some() {
                    context.session.selected().to_vec()
                } else {
                    Vec::from_iter(current.map(|key| item(key.frame)))
                };
                edits::set_ease(&mut context.session, &items, ease);
            }
        }
    });
}
