//! The motions that an actor plays, and one clip's options.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, Cut, Ending, Id, Item, Mask, MotionClip, MotionLayer, MotionSource};
use koma_core::model::Model;

use super::field_rows::{action, button_cloud, choice_row, some_item_rows};
use crate::editor::{Command, Editor};
use crate::panels::names;
use crate::ui::buttons::Button;
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, fill, icon, tr};

/// Choosing a motion changes the one that this cut is playing, or gives the cut one from its start.
pub(super) fn of_actor(editor: &mut Editor, ui: &mut Ui, actor: Id<Actor>, model: &Model) {
    let (player, (cut, _), options) = (editor.session.player(), editor.session.here(), options(editor, actor));
    if model.humanoid.is_none() {
        super::bone_map::invitation(editor, ui, actor);
    }
    if options.len() == 1 {
        return;
    }
    let playing = player.playing(&editor.session.moment(), actor);
    let base = playing.iter().map(|own| &own.clip).rfind(|clip| clip.layer() == MotionLayer::BASE);
    let own = base.and_then(|clip| player.scene().cut(cut)?.clip(clip.id)).map(|(_, clip)| clip);
    let current = base.map_or_else(
        || tr(if model.humanoid.is_some() { "None (stands at ease)" } else { "None (rest pose)" }),
        |clip| names::motion_name(&editor.session, actor, &clip.source),
    );
    if let Some(source) = choice_row(ui, "Motion", &current, options.clone()) {
        set_motion(editor, cut, actor, own, source);
    }
    for clip in playing.iter().map(|own| &own.clip).filter(|clip| clip.layer() != MotionLayer::BASE) {
        let (name, layer) = (names::motion_name(&editor.session, actor, &clip.source), names::layer_name(clip.layer()));
        if ui.add(ListRow { detail: &layer, ..ListRow::new(icon::STACK, &name) }).clicked() {
            editor.session.select(
                player
                    .scene()
                    .cuts
                    .iter()
                    .find(|cut| cut.clip(clip.id).is_some())
                    .map(|cut| Item::Clip(cut.id, clip.id)),
            );
        }
    }
    button_cloud(ui, |ui| {
        let add = ui.add(action(icon::PLUS, "Add").tooltip(tr("Starts a motion at the playhead")));
        if let Some(source) = choices::menu(&add, "", options.clone()) {
            editor.start_motion(actor, source);
        }
        let layer =
            ui.add(action(icon::STACK, "Layer").tooltip(tr("Starts a motion on part of the body, over the others")));
        if let Some(source) = choices::menu(&layer, "", options) {
            editor.start_layer(
                actor,
                source,
                MotionLayer {
                    additive: false,
                    mask: if model.humanoid.is_some() { Mask::UpperBody } else { Mask::Picked },
                },
            );
        }
        let timing =
            action(icon::SLIDERS_HORIZONTAL, "Options").tooltip(tr("The fade, speed and loop of this cut's motion"));
        if ui.add_enabled(own.is_some(), timing).clicked() {
            editor.session.select(own.map(|clip| Item::Clip(cut, clip.id)));
        }
        editor.icon_buttons(ui, &[Command::ShowCharacter]);
    });
}

pub(crate) fn options(editor: &Editor, actor: Id<Actor>) -> Vec<(MotionSource, String)> {
    let mut options = names::motions_for(&editor.session, actor);
    options.push((MotionSource::Nothing, names::motion_name(&editor.session, actor, &MotionSource::Nothing)));
    options
}

fn set_motion(editor: &mut Editor, cut: Id<Cut>, actor: Id<Actor>, clip: Option<&MotionClip>, source: MotionSource) {
    editor.session.edit_scene("Set motion", None, |scene| match clip {
        Some(clip) => scene.cut_mut(cut)?.clip_mut(clip.id).map(|clip| clip.set_source(source)),
        None => scene.start_motion(cut, actor, 0, source).map(drop),
    });
}

pub(super) fn clip(editor: &mut Editor, ui: &mut Ui, cut: Id<Cut>, id: Id<MotionClip>) {
    let (player, item) = (editor.session.player(), Item::Clip(cut, id));
    let Some((actor, clip)) = player.scene().cut(cut).and_then(|cut| cut.clip(id)) else { return };
    let fields = |editor: &mut Editor, ui: &mut Ui, names: &[&str]| {
        some_item_rows(editor, ui, &item, |name| names.contains(&name))
    };
    rows::fact_row(ui, &tr("Actor"), &names::item_name(&editor.session, &Item::Actor(actor)));
    let current = names::motion_name(&editor.session, actor, &clip.source);
    if let Some(source) = choice_row(ui, "Motion", &current, options(editor, actor)) {
        set_motion(editor, cut, actor, Some(clip), source);
    }
    fields(editor, ui, &["start", "length"]);
    rows::section(ui, "Transition", true, |ui| fields(editor, ui, &["fade", "wait_for_fade", "keep_phase"]));
    rows::section(ui, "Playing", true, |ui| {
        fields(editor, ui, &["offset", "speed", "reverse", "mirror", "travel", "ending"]);
        let source = editor
            .session
            .model_of(actor)
            .and_then(|own| editor.session.library().clip(editor.session.project(), &clip.source, &own));
        if source.is_some_and(|(source, index)| source.clips[index].vat.is_some()) {
            fields(editor, ui, &["stepped"]);
        }
        if clip.length > 0 || clip.ending == Ending::Release {
            fields(editor, ui, &["fade_out"]);
        }
    });
    rows::section(ui, "Layering", true, |ui| {
        fields(editor, ui, &["mask"]);
        if let Some(bones) = editor.session.model_of(actor).and_then(|model| picked_bones(ui, &model, clip)) {
            editor
                .session
                .edit_scene("Pick bones", None, |scene| scene.cut_mut(cut)?.clip_mut(id).map(|own| own.bones = bones));
        }
        if (Mask::UpperBody..=Mask::RightArm).contains(&clip.mask) && !clip.additive {
            fields(editor, ui, &["keep_aim"]);
        }
        fields(editor, ui, &["additive", "weight"]);
    });
    rows::hint(
        ui,
        &tr("With no length, a motion plays until the next one on its layer starts, in this cut or a later one."),
    );
}

/// The bones of a clip whose mask is picked. Returns them if they were changed.
pub(crate) fn picked_bones(ui: &mut Ui, model: &Model, clip: &MotionClip) -> Option<Vec<String>> {
    if clip.mask != Mask::Picked {
        return None;
    }
    let mut bones = clip.bones.clone();
    bones.retain(|key| {
        let name = names::bone_name(key);
        let row =
            ui.add(ListRow { depth: 1, buttons: 1, detail: &tr("and under it"), ..ListRow::new(icon::BONE, &name) });
        !rows::row_buttons(ui, row.rect, |ui| ui.add(Button::icon(icon::X, fill("Remove {0}", &[&name])))).clicked()
    });
    let unpicked =
        std::iter::once(()).flat_map(|()| names::bones_of(model)).filter(|(key, _)| !clip.bones.contains(key));
    bones.extend(choice_row(ui, "Add a bone", &tr("Choose"), unpicked));
    (bones != clip.bones).then_some(bones)
}
