//! The face map's editor: what each channel moves on one character.

use egui::{Ui, vec2};
use koma_core::animation::face::Coverage;
use koma_core::document::{Channel, Character, FaceBind, FacePart, FaceSource, Id, Item};
use koma_core::model::Side;
use koma_core::motion::Rig;

use super::field_rows::item_rows;
use super::messages;
use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::names;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::{action_button, button_group};
use crate::ui::{choices, common, fields, icon, rows, theme, tr};

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, id: Id<Character>) {
    let project = context.session.project().clone();
    let version = context.session.version();
    let Some((character, model)) =
        project.character(id).zip(context.session.library().character_model(&project, Some(id)))
    else {
        return rows::hint(ui, &tr!("bone-map-file-unread"));
    };
    // Measuring a face takes too long to do for every frame of the interface.
    let kept = ui
        .data(|data| data.get_temp::<(u64, Rig)>(ui.id()))
        .filter(|(cached_version, rig)| *cached_version == version && rig.model() == &model);
    let rig = kept.map_or_else(|| Rig::of_character(&project, character, &model), |(_, rig)| rig);
    ui.data_mut(|data| data.insert_temp(ui.id(), (version, rig.clone())));

    let lost = Channel::ALL.iter().filter(|&&channel| rig.face().coverage(channel) == Coverage::Unmapped).count();
    rows::hint(
        ui,
        &match lost {
            0 => tr!("face-map-complete"),
            _ => tr(messages::channels_unplayed(lost)),
        },
    );
    button_group(ui, |ui| {
        context.commands.labelled_button(ui, Command::ShowFace, Emphasis::Filled);
        if ui
            .add_enabled(
                character.face != Default::default(),
                action_button(icon::ARROW_COUNTER_CLOCKWISE, label!("reset-changes")),
            )
            .clicked()
        {
            context.session.edit(label!("reset-face-map"), None, |project| {
                project.character_mut(id)?.face = Default::default();
                Some(())
            });
        }
    });
    for &part in FacePart::ALL.iter().filter(|part| **part != FacePart::Extras) {
        rows::section(ui, part.label(), true, |ui| {
            for &channel in Channel::ALL.iter().filter(|channel| channel.part() == part) {
                let Some((binds, gesture)) = ui.push_id(channel, |ui| channel_rows(ui, &rig, channel)).inner else {
                    continue;
                };
                context.session.edit(label!("map-a-channel"), gesture, |project| {
                    project.character_mut(id)?.face.channels.insert(channel, binds);
                    Some(())
                });
            }
        });
    }
    rows::section(ui, label!("extras"), true, |ui| match rig.face().landmarks() {
        Some(_) => item_rows(context, ui, &Item::FaceMap(id)),
        None => rows::hint(ui, &tr!("face-map-extras-need-head")),
    });
}

fn source_name(source: &FaceSource) -> String {
    match source {
        FaceSource::Own(name) => tr(messages::name_expression(name)),
        FaceSource::Morph(name) => name.clone(),
    }
}

/// Returns the channel's binds if they were changed, with the gesture if it is a drag.
fn channel_rows(ui: &mut Ui, rig: &Rig, channel: Channel) -> Option<(Vec<FaceBind>, Option<egui::Id>)> {
    let mut binds = rig.face().binds(channel).to_vec();
    let mut gesture = None;
    let label = tr(channel.label());
    let coverage = rig.face().coverage(channel);
    let sources = || {
        let authored =
            rig.model().expressions.iter().filter(|expression| !expression.is_empty() && !expression.is_morph);
        let morphs = rig.face().morph_names().iter().cloned().map(FaceSource::Morph);
        morphs
            .chain(authored.map(|expression| FaceSource::Own(expression.name.clone())))
            .map(|source| (source.clone(), source_name(&source)))
    };
    let current = match &binds[..] {
        [] if coverage == Coverage::Mapped => tr!("eye-bones"),
        [] => names::coverage_name(coverage),
        binds => binds.iter().map(|bind| source_name(&bind.source)).collect::<Vec<_>>().join(" + "),
    };
    let color = if coverage == Coverage::Unmapped { theme::warning() } else { theme::text() };
    let new_bind = |source: FaceSource| FaceBind { source, ..FaceBind::default() };
    let options =
        [(None, tr!("nothing-of-its-own"))].into_iter().chain(sources().map(|(source, name)| (Some(source), name)));
    let row = rows::wide_row(ui, &label, color, |ui| choices::choice(ui, &label, &current, options));
    if let Some(picked) = row.value {
        binds = picked.map(new_bind).into_iter().collect();
    }
    let was_open = ui.data(|data| data.get_temp(ui.id())).unwrap_or(false);
    let caret = Button::icon(
        if was_open { icon::CARET_DOWN } else { icon::CARET_RIGHT },
        tr(messages::details_of_label(&label)),
    );
    let is_open = was_open != rows::row_buttons(ui, row.key.translate(vec2(2.0, 0.0)), |ui| ui.add(caret)).clicked();
    ui.data_mut(|data| data.insert_temp(ui.id(), is_open));
    if is_open {
        let mut index = 0;
        binds.retain_mut(|bind| {
            index += 1;
            ui.push_id(index, |ui| bind_row(ui, bind, &mut gesture)).inner
        });
        button_group(ui, |ui| {
            binds.extend(
                choices::menu(&ui.add(action_button(icon::PLUS, label!("add-a-morph"))), "", sources()).map(new_bind),
            )
        });
    }
    (binds != rig.face().binds(channel)).then_some((binds, gesture))
}

/// Returns false to remove the bind.
fn bind_row(ui: &mut Ui, bind: &mut FaceBind, gesture: &mut Option<egui::Id>) -> bool {
    let name = source_name(&bind.source);
    let field = &FaceBind::FIELDS[0];
    let row = rows::wide_row(ui, &format!("    {name}"), theme::text_weak(), |ui| {
        fields::amount(ui, field, &tr(common::name_weight(&name)), bind.weight).map(|weight| (weight, ui.id()))
    });
    if let Some((weight, id)) = row.value {
        bind.weight = weight;
        *gesture = Some(id);
    }
    let remove = Button::icon(icon::X, tr(common::remove_name(&name)));
    let is_kept = !rows::row_buttons(ui, row.key.translate(vec2(2.0, 0.0)), |ui| ui.add(remove)).clicked();
    let side_name = |side: Option<Side>| {
        tr(side.map_or(label!("both-sides"), |side| {
            if side == Side::Left { label!("the-left-only") } else { label!("the-right-only") }
        }))
    };
    let sides = [None, Some(Side::Left), Some(Side::Right)].map(|side| (side, side_name(side)));
    let moves = rows::wide_row(ui, &format!("    {}", tr!("it-moves")), theme::text_weak(), |ui| {
        choices::choice(ui, &tr(messages::what_name_moves(&name)), &side_name(bind.side), sides)
    });
    bind.side = moves.value.unwrap_or(bind.side);
    is_kept
}
