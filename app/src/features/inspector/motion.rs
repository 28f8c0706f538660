//! The motions that an actor plays, and one clip's options.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, ClipId, Cut, Ending, Id, Item, Mask, MotionClip, MotionLayer, MotionSource};
use koma_core::model::Model;

use super::field_rows::some_item_rows;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::{edits, names};
use crate::ui::forms::{action_button, button_group, choice_row, picked_bones};
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, icon, tr};

/// Choosing a motion changes the one that this cut is playing, or gives the cut one from its start.
pub(super) fn of_actor(context: &mut EditorContext, ui: &mut Ui, actor: Id<Actor>, model: &Model) {
    let player = context.session.player();
    let cut = context.session.current_cut();
    let options = names::motion_options(&context.session, actor);
    if model.humanoid.is_none() {
        super::bone_map::invitation(context, ui, actor);
    }
    if options.len() == 1 {
        return;
    }
    let frame = context.session.frame_in_cut();
    // A walk's gait is played, but is no clip of the document.
    let spans = player.clip_spans(cut, actor);
    let mut playing = player.playing(&context.session.moment(), actor);
    playing.retain(|playing| spans.iter().any(|span| span.clip.id == playing.clip.id));
    let walk = player
        .walks(cut)
        .iter()
        .find(|walk| walk.actor == actor && (walk.start..walk.end()).contains(&context.session.action_frame()));
    let under_the_walk = spans.iter().filter(|span| walk.is_some() && span.frames.start <= frame).map(|span| span.clip);
    let base = under_the_walk
        .chain(playing.iter().map(|playing| &playing.clip))
        .rfind(|clip| clip.layer() == MotionLayer::BASE);
    let base_clip = base.and_then(|clip| player.scene().cut(cut)?.motion_clip(clip.id)).map(|(_, clip)| clip);
    let current = base.map_or_else(
        || tr(if model.humanoid.is_some() { label!("none-stands-at-ease") } else { label!("none-rest-pose") }),
        |clip| names::motion_name(&context.session, actor, &clip.source),
    );
    if let Some(source) = choice_row(ui, label!("motion"), &current, options.clone()) {
        set_motion(context, cut, actor, base_clip, source);
    }
    if let Some(item) = walk.map(|walk| Item::Clip(walk.cut, ClipId::Walk(walk.id))) {
        let name = names::item_name(&context.session, &item);
        if ui.add(ListRow { detail: &tr!("walks"), ..ListRow::new(names::item_icon(&item), &name) }).clicked() {
            context.session.select([item]);
        }
    }
    for clip in playing.iter().map(|playing| &playing.clip).filter(|clip| clip.layer() != MotionLayer::BASE) {
        let name = names::motion_name(&context.session, actor, &clip.source);
        let layer = names::layer_name(clip.layer());
        if ui.add(ListRow { detail: &layer, ..ListRow::new(icon::STACK, &name) }).clicked() {
            context.session.select(
                player
                    .scene()
                    .cuts
                    .iter()
                    .find(|cut| cut.motion_clip(clip.id).is_some())
                    .map(|cut| Item::Clip(cut.id, ClipId::Motion(clip.id))),
            );
        }
    }
    button_group(ui, |ui| {
        let add =
            ui.add(action_button(icon::PLUS, label!("add-label")).tooltip(tr!("starts-a-motion-at-the-playhead")));
        if let Some(source) = choices::menu(&add, "", options.clone()) {
            edits::start_motion(&mut context.session, actor, source);
        }
        let layer = ui.add(action_button(icon::STACK, label!("layer")).tooltip(tr!("motion-layer-help")));
        if let Some(source) = choices::menu(&layer, "", options) {
            edits::start_layer(
                &mut context.session,
                actor,
                source,
                MotionLayer {
                    additive: false,
                    mask: if model.humanoid.is_some() { Mask::UpperBody } else { Mask::Picked },
                },
            );
        }
        let timing = action_button(icon::SLIDERS_HORIZONTAL, label!("options")).tooltip(tr!("motion-options-help"));
        if ui.add_enabled(base_clip.is_some(), timing).clicked() {
            context.session.select(base_clip.map(|clip| Item::Clip(cut, ClipId::Motion(clip.id))));
        }
        context.commands.icon_buttons(ui, &[Command::ShowCharacter]);
    });
}

fn set_motion(
    context: &mut EditorContext,
    cut: Id<Cut>,
    actor: Id<Actor>,
    clip: Option<&MotionClip>,
    source: MotionSource,
) {
    context.session.edit_scene(label!("set-motion"), None, |scene| match clip {
        Some(clip) => {
            scene.cut_mut(cut)?.find_mut(clip.id)?.set_source(source);
            Some(())
        }
        None => scene.start_motion(cut, actor, 0, source).map(drop),
    });
}

pub(super) fn clip(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: Id<MotionClip>) {
    let player = context.session.player();
    let item = Item::Clip(cut, ClipId::Motion(id));
    let Some((actor, clip)) = player.scene().cut(cut).and_then(|cut| cut.motion_clip(id)) else { return };
    let fields = |context: &mut EditorContext, ui: &mut Ui, names: &[&str]| {
        some_item_rows(context, ui, &item, |name| names.contains(&name))
    };
    rows::fact_row(ui, &tr!("actor"), &names::item_name(&context.session, &Item::Actor(actor)));
    let current = names::motion_name(&context.session, actor, &clip.source);
    if let Some(source) = choice_row(ui, label!("motion"), &current, names::motion_options(&context.session, actor)) {
        set_motion(context, cut, actor, Some(clip), source);
    }
    fields(context, ui, &["start", "length"]);
    rows::section(ui, label!("transition"), true, |ui| fields(context, ui, &["fade", "wait_for_fade", "keep_phase"]));
    rows::section(ui, label!("playback"), true, |ui| {
        fields(context, ui, &["offset", "speed", "reverse", "mirror", "travel", "keep_turn", "ending"]);
        let source = context
            .session
            .model_of(actor)
            .and_then(|model| context.session.library().clip(context.session.project(), &clip.source, &model));
        if source.is_some_and(|(source, index)| source.clips[index].vat.is_some()) {
            fields(context, ui, &["stepped"]);
        }
        if clip.length > 0 || clip.ending == Ending::Release {
            fields(context, ui, &["fade_out"]);
        }
    });
    rows::section(ui, label!("layering"), true, |ui| {
        fields(context, ui, &["mask"]);
        if let Some(bones) = context.session.model_of(actor).and_then(|model| picked_bones(ui, &model, clip)) {
            context.session.edit_scene(label!("pick-bones"), None, |scene| {
                scene.cut_mut(cut)?.find_mut(id)?.bones = bones;
                Some(())
            });
        }
        if (Mask::UpperBody..=Mask::RightArm).contains(&clip.mask) && !clip.additive {
            fields(context, ui, &["keep_aim"]);
        }
        fields(context, ui, &["additive", "weight"]);
    });
    rows::hint(ui, &tr!("motion-length-hint"));
}
