//! An effect, one of its parts, and a cue that starts it.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::assets::PICTURES;
use koma_core::base::Label;
use koma_core::document::{
    AssetPath, ClipId, Cut, EFFECT_PRESETS, Effect, EffectCue, Emitter, Id, Item, LifeCurve, Shape,
};

use super::assets::problems;
use super::field_rows::{file_choice, name_list, name_row, named_item_rows};
use crate::services::EditorContext;
use crate::services::commands::open_effect;
use crate::session::edits;
use crate::ui::bone_names::{bone_name, bones_of};
use crate::ui::forms::{action_button, button_group, choice_row};
use crate::ui::life_curve::life_curve;
use crate::ui::strings::BuiltIn;
use crate::ui::{icon, rows, theme, tr};

pub(super) fn effect_names(context: &EditorContext) -> Vec<(String, String)> {
    context
        .session
        .project()
        .all_effects()
        .map(|effect| (effect.name.clone(), BuiltIn::Effect.name(&effect.name)))
        .collect()
}

pub(super) fn effect(context: &mut EditorContext, ui: &mut Ui, id: Id<Effect>) {
    let item = Item::Effect(id);
    let project = context.session.project();
    let Some(name) = project.effect(id).map(|effect| effect.name.clone()) else { return };
    let is_preset = EFFECT_PRESETS.iter().any(|preset| preset.id == id);
    let is_changed = project.effects.iter().any(|effect| effect.id == id);
    // Other presets call a preset by its name.
    if let Some(name) = (!is_preset).then(|| name_row(ui, &name)).flatten() {
        context.session.edit(label!("rename"), None, |project| project.rename_effect(id, &name));
    }
    named_item_rows(context, ui, &item, &["seconds", "home"]);
    problems(context, ui, &item);
    button_group(ui, |ui| {
        if ui.add(action_button(icon::FIRE, label!("show-emitters"))).clicked() {
            open_effect(context, Some(id));
        }
        if is_preset
            && ui
                .add_enabled(is_changed, action_button(icon::ARROW_COUNTER_CLOCKWISE, label!("reset-the-preset")))
                .clicked()
        {
            edits::delete(&mut context.session, &item);
        }
    });
    if is_preset {
        rows::hint(ui, &tr!("effect-preset-hint"));
    }
}

pub(super) fn part(context: &mut EditorContext, ui: &mut Ui, id: Id<Effect>, index: usize) {
    let item = Item::Emitter(id, index);
    let Some(part) = context.session.project().effect(id).and_then(|effect| effect.parts.get(index)).cloned() else {
        return;
    };
    let mut changed = part.clone();
    let mut gesture = None;
    let is_seen = part.shape != Shape::Nothing;
    let fields = |context: &mut EditorContext, ui: &mut Ui, names: &[&str]| named_item_rows(context, ui, &item, names);
    fields(context, ui, if part.shape == Shape::Model { &["name", "shape", "model"] } else { &["name", "shape"] });
    problems(context, ui, &item);
    rows::section(ui, label!("emission"), true, |ui| {
        fields(context, ui, &["start", "count", "rate", "warm", "life", "variety", "fade_out"])
    });
    if is_seen {
        rows::section(ui, label!("colour-and-texture"), true, |ui| {
            if let Some(picture) = file_choice(context, ui, &item, "picture", PICTURES) {
                let side =
                    if let Some(AssetPath::Builtin(name)) = &picture { koma_core::assets::sheet_side(name) } else { 1 };
                changed.picture = picture;
                changed.columns = side;
                changed.rows = side;
            }
            fields(context, ui, &["mixing", "color", "end_color", "glow", "heat", "hue", "hue_spread"]);
        });
        rows::section(ui, label!("size-and-rotation"), false, |ui| {
            fields(context, ui, &["size", "proportions", "faces_camera", "stretch", "turn", "spin", "tumbles"])
        });
    }
    rows::section(ui, label!("over-lifetime"), true, |ui| {
        let curves: [(Label, &mut LifeCurve, f32, bool); 3] = [
            (label!("growth"), &mut changed.growth, 2.0, is_seen),
            (label!("opacity"), &mut changed.opacity, 1.0, true),
            (label!("dissolved"), &mut changed.erosion, 1.0, part.dissolves || part.dissolves_actor),
        ];
        for (label, curve, top, _) in curves.into_iter().filter(|&(.., is_shown)| is_shown) {
            let label = tr(label);
            if let (Some(new), id) =
                rows::property_row(ui, &label, theme::text(), |ui| (life_curve(ui, &label, curve, top), ui.id())).value
            {
                *curve = new;
                gesture = Some(id);
            }
        }
    });
    rows::section(ui, label!("movement"), false, |ui| {
        fields(
            context,
            ui,
            &["offset", "area", "velocity", "burst", "gravity", "drag", "flies", "arc", "shake", "jolt"],
        )
    });
    if is_seen {
        rows::section(ui, label!("shader"), false, |ui| {
            changed.mask = file_choice(context, ui, &item, "mask", &["band", "glow", "noise", "ring"])
                .unwrap_or(changed.mask.take());
            changed.matcap = file_choice(context, ui, &item, "matcap", &["sheen"]).unwrap_or(changed.matcap.take());
            fields(context, ui, &["lit", "two_sided", "projected", "dissolves", "in_front"]);
        });
        rows::section(ui, label!("flipbook-and-scroll"), false, |ui| {
            fields(context, ui, &["columns", "rows", "sheet_rate", "scroll_across", "scroll_up"])
        });
    }
    rows::section(ui, label!("other-effects-and-the-actor"), !is_seen, |ui| {
        spawn_rows(context, ui, &item, &mut changed)
    });
    if changed != part {
        context.session.edit(label!("change-a-value"), gesture, |project| {
            *project.effect_mut(id)?.parts.get_mut(index)? = changed;
            Some(())
        });
    }
}

fn spawn_rows(context: &mut EditorContext, ui: &mut Ui, item: &Item, part: &mut Emitter) {
    name_list(ui, label!("sub-emitters"), icon::FIRE, &mut part.emits, effect_names(context));
    if part.emits.len() > 1 {
        rows::hint(ui, &tr!("emitter-colours-hint"));
    }
    let looks = context
        .session
        .project()
        .all_looks()
        .map(|(_, look)| (look.name.clone(), BuiltIn::Look.name(&look.name)))
        .collect();
    for (label, kind, name, options) in [
        (label!("on-hit"), BuiltIn::Effect, &mut part.on_hit, effect_names(context)),
        (label!("actors-look"), BuiltIn::Look, &mut part.look, looks),
    ] {
        let current = if name.is_empty() { tr!("none") } else { kind.name(name) };
        if let Some(picked) = choice_row(ui, label, &current, [(String::new(), tr!("none"))].into_iter().chain(options))
        {
            *name = picked;
        }
    }
    named_item_rows(context, ui, item, &["dissolves_actor"]);
}

pub(super) fn cue(context: &mut EditorContext, ui: &mut Ui, cut: Id<Cut>, id: Id<EffectCue>) {
    let item = Item::Clip(cut, ClipId::Effect(id));
    let Some(cue) =
        context.session.scene().cut(cut).and_then(|cut| cut.effects.iter().find(|cue| cue.id == id)).cloned()
    else {
        return;
    };
    let effect = choice_row(ui, label!("effect"), &BuiltIn::Effect.name(&cue.effect), effect_names(context));
    let mut bone = None;
    problems(context, ui, &item);
    named_item_rows(context, ui, &item, &["start", "length", "hue"]);
    rows::section(ui, label!("transform"), true, |ui| {
        named_item_rows(context, ui, &item, &["holder"]);
        if let Some(model) = cue.holder.and_then(|holder| context.session.model_of(holder)) {
            let current = if cue.bone.is_empty() { tr!("at-the-feet") } else { bone_name(&cue.bone) };
            let bones = std::iter::once(()).flat_map(|()| bones_of(&model));
            bone = choice_row(
                ui,
                label!("bone"),
                &current,
                [(String::new(), tr!("at-the-feet"))].into_iter().chain(bones),
            );
            named_item_rows(context, ui, &item, &["upright"]);
        }
        named_item_rows(context, ui, &item, &["position", "rotation", "scale"]);
    });
    let known = context.session.project().effect_named(&cue.effect).map(|effect| (effect.id, effect.flies()));
    if known.is_some_and(|(_, flies)| flies) {
        rows::section(ui, label!("flight"), true, |ui| {
            named_item_rows(context, ui, &item, if cue.target.is_some() { &["target"] } else { &["target", "aim"] })
        });
    }
    button_group(ui, |ui| {
        if ui.add_enabled(known.is_some(), action_button(icon::FIRE, label!("edit-the-effect"))).clicked() {
            open_effect(context, known.map(|(id, _)| id));
        }
    });
    if effect.is_some() || bone.is_some() {
        context.session.edit_scene(label!("change-a-value"), None, |scene| {
            let edited = scene.cut_mut(cut)?.effects.iter_mut().find(|cue| cue.id == id)?;
            edited.effect = effect.unwrap_or(cue.effect);
            edited.bone = bone.unwrap_or(cue.bone);
            Some(())
        });
    }
}
