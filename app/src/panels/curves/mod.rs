//! The curve editor: one keyed track of the cut at the playhead, as a graph.

mod graph;
mod plot;

use egui::{Ui, UiBuilder};
use koma_core::document::{Cut, Ease, Item, TrackId};

use super::names;
use crate::editor::{Command, Editor};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::rows::{self, ListRow};
use crate::ui::{icon, theme, tr};

const LIST_WIDTH: f32 = 184.0;

#[derive(Default)]
pub(crate) struct Curves {
    track: Option<TrackId>,
    drag: Option<graph::Drag>,
}

impl Curves {
    pub(crate) fn cancel_drag(&mut self) {
        self.drag = None;
    }
}

/// Gives the keys among some items an ease, in one step.
pub(super) fn set_ease(editor: &mut Editor, items: &[Item], ease: Ease) {
    editor.session.edit_scene("Set easing", None, |scene| {
        for item in items.iter().filter(|item| !scene.is_locked(item)).collect::<Vec<_>>() {
            if let Item::Keys(cut, tracks, frame) = item {
                let cut = scene.cut_mut(*cut)?;
                tracks.iter().for_each(|track| cut.edit_track(track, |own| own.set_ease(*frame, ease)));
            }
        }
        Some(())
    });
}

pub(crate) fn show(editor: &mut Editor, ui: &mut Ui) {
    let player = editor.session.player();
    let Some(cut) = player.scene().cut(editor.session.here().0) else { return };
    let is_a_curve = |id: &TrackId| !plot::parts(&(id.field().default)()).is_empty();
    let tracks: Vec<TrackId> = cut
        .tracks()
        .into_iter()
        .filter(|(id, own)| is_a_curve(id) && !own.keys().is_empty())
        .map(|(id, _)| id)
        .collect();
    // The graph follows a key that is selected elsewhere.
    let wanted: Vec<&TrackId> = match editor.session.selection() {
        Some(Item::Keys(own, keyed, _)) if *own == cut.id && keyed.iter().any(is_a_curve) => {
            tracks.iter().filter(|id| keyed.contains(id)).collect()
        }
        _ => tracks.iter().collect(),
    };
    let Some(track) = editor.curves.track.iter().find(|own| wanted.contains(own)).or(wanted.first().copied()).cloned()
    else {
        let advice = tr("This cut has no keyed numbers yet. Click the diamond beside a field, or add a camera move.");
        return rows::empty_state(ui, icon::BEZIER_CURVE, &advice, |ui| {
            editor.labelled_button(ui, Command::PushIn, Emphasis::Filled)
        });
    };
    editor.curves.track = Some(track.clone());
    presets(editor, ui, cut, &track);
    let whole = ui.available_rect_before_wrap();
    let (list, area) = whole.split_left_right_at_x(whole.left() + LIST_WIDTH);
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui.new_child(UiBuilder::new().max_rect(list)), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for own in &tracks {
            let owner =
                own.group.actor().map(|id| names::item_name(&editor.session, &Item::Actor(id))).unwrap_or_default();
            let name = names::track_name(&editor.session, own);
            if ui
                .add(ListRow { detail: &owner, selected: *own == track, ..ListRow::new(icon::BEZIER_CURVE, &name) })
                .clicked()
            {
                editor.curves.track = Some(own.clone());
                editor.session.select(None);
            }
        }
    });
    ui.painter().rect_filled(area, 0.0, theme::well());
    if area.size().min_elem() > 80.0 {
        let mut inside = ui.new_child(UiBuilder::new().max_rect(area));
        inside.shrink_clip_rect(area);
        graph::show(editor, &inside, area, cut, &track);
    }
}

/// They ease the selected keys, or else the stretch at the playhead.
fn presets(editor: &mut Editor, ui: &mut Ui, cut: &Cut, track: &TrackId) {
    let (keys, now) = (cut.track(track).map(|own| own.keys()).unwrap_or_default(), editor.session.here().1);
    let item = |frame: i32| Item::Keys(cut.id, vec![track.clone()], frame);
    let selected = keys.iter().rfind(|key| editor.session.is_selected(&item(key.0)));
    let stretches = &keys[..keys.len().saturating_sub(1)];
    let current = selected.or(stretches.iter().rfind(|key| key.0 <= now)).or(keys.first());
    buttons::toolbar(ui, |ui| {
        editor.command_button(ui, Command::Play, |button| button.tint(theme::text_strong(), true));
        ui.weak(names::cut_name(&editor.session, cut.id));
        buttons::gap(ui);
        for (name, ease) in Ease::PRESETS {
            let button = Button::text(tr(name))
                .emphasis(Emphasis::Quiet)
                .selected(Some(current.is_some_and(|key| key.1 == ease)));
            if ui.add(button.tooltip(tr("How the selected key goes to the next"))).clicked() {
                let items = if selected.is_some() {
                    editor.session.selected().to_vec()
                } else {
                    Vec::from_iter(current.map(|key| item(key.0)))
                };
                set_ease(editor, &items, ease);
            }
        }
    });
}
