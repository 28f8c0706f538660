//! One effect and its parts, playing over and over on a stage of its own.

pub(crate) mod commands;
mod messages;

use egui::{Align, Layout, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};
use koma_authoring::direct::EffectPreview;
use koma_core::base::message::Decimal;
use koma_core::document::{Camera, Effect, Emitter, Id, Item, Set};

use crate::services::commands::Command;
use crate::services::{EditorContext, picture};
use crate::session::edits::{self, DropTarget};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::rows::{self, ListRow};
use crate::ui::screen::Screen;
use crate::ui::strings::BuiltIn;
use crate::ui::{choices, common, icon, navigation, theme, tr};

const LIST_WIDTH: f32 = 190.0;

#[derive(Default)]
pub(crate) struct EffectsPanel {
    shown: Option<Id<Effect>>,
    /// The preview, with the session's version that it was made at.
    effect_preview: Option<(u64, EffectPreview)>,
    camera: Option<Camera>,
    seconds: f32,
    is_paused: bool,
    /// The time of day, counted back from the last of [`Set::TIMES`], as light shows best by night.
    time_of_day: usize,
}

pub(crate) fn show(panel: &mut EffectsPanel, context: &mut EditorContext, ui: &mut Ui) {
    let Some(effect) = commands::shown_effect(panel, &context.session).cloned() else { return };
    if panel.shown.replace(effect.id) != Some(effect.id) {
        panel.effect_preview = None;
        panel.camera = None;
        panel.seconds = 0.0;
    }
    toolbar(panel, context, ui, &effect);
    let (whole, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let (list, stage) = whole.split_left_right_at_x(whole.left() + LIST_WIDTH.min(whole.width() / 3.0));
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(&mut ui.new_child(UiBuilder::new().max_rect(list)), |ui| parts(context, ui, &effect));
    if stage.size().min_elem() > 80.0 {
        preview(panel, context, ui, stage, &effect);
    }
}

fn toolbar(panel: &mut EffectsPanel, context: &mut EditorContext, ui: &mut Ui, effect: &Effect) {
    buttons::toolbar(ui, |ui| {
        ui.allocate_ui(vec2(LIST_WIDTH - 12.0, theme::CONTROL_HEIGHT), |ui| {
            let options =
                context.session.project().all_effects().map(|effect| (effect.id, BuiltIn::Effect.name(&effect.name)));
            if let Some(picked) =
                choices::choice(ui, &tr!("effect-shown"), &BuiltIn::Effect.name(&effect.name), options)
            {
                context.session.select([Item::Effect(picked)]);
            }
        });
        context.commands.icon_buttons(ui, &[Command::NewEffect, Command::DuplicateEffect]);
        buttons::gap(ui);

        let time = BuiltIn::TimeOfDay.name(Set::TIMES[Set::TIMES.len() - 1 - panel.time_of_day]);
        if ui.add(Button::icon(icon::SUN_HORIZON, time).with_label().tooltip(tr!("effects-time-of-day-help"))).clicked()
        {
            panel.time_of_day = (panel.time_of_day + 1) % Set::TIMES.len();
            panel.effect_preview = None;
        }
        if panel.camera.is_some() && ui.add(Button::icon(icon::CORNERS_OUT, tr!("show-the-whole-effect"))).clicked() {
            panel.camera = None;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui
                .add(Button::icon(icon::PLUS, tr!("add-at-the-playhead")).with_label().emphasis(Emphasis::Filled))
                .clicked()
            {
                let target = DropTarget { actor: context.session.subject(), ground: None };
                edits::start_effect(&mut context.session, effect.id, target);
                context.commands.push(Command::ShowViewport);
            }
        });
    });
}

fn parts(context: &mut EditorContext, ui: &mut Ui, effect: &Effect) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.add_space(4.0);
    let whole = (Item::Effect(effect.id), BuiltIn::Effect.name(&effect.name), icon::FIRE, 0);
    let parts = effect
        .parts
        .iter()
        .enumerate()
        .map(|(index, part)| (Item::Emitter(effect.id, index), part.name.clone(), icon::DROP, 1));
    for (item, name, icon, depth) in [whole].into_iter().chain(parts) {
        let row = ui
            .push_id(&item, |ui| {
                ui.add(ListRow {
                    depth,
                    selected: context.session.selection() == Some(&item),
                    ..ListRow::new(icon, &name)
                })
            })
            .inner;
        if row.clicked() || row.secondary_clicked() {
            context.session.select([item]);
        }
        row.context_menu(|ui| context.commands.menu(ui, &[&[Command::Delete]]));
    }
    if ui
        .add(ListRow { depth: 1, icon_color: theme::accent(), ..ListRow::new(icon::PLUS, &tr!("add-emitter")) })
        .clicked()
    {
        let part = Emitter {
            name: tr(messages::part_number(effect.parts.len() + 1)),
            offset: effect.parts.last().map_or(glam::Vec3::Y, |last| last.offset),
            ..Emitter::default()
        };
        context.session.edit(label!("add-emitter"), None, |project| {
            project.effect_mut(effect.id)?.parts.push(part);
            Some(())
        });
        context.session.select([Item::Emitter(effect.id, effect.parts.len())]);
    }
    if context.session.selection().is_none_or(|selected| !matches!(selected, Item::Effect(_) | Item::Emitter(..))) {
        rows::hint(ui, &tr!("effects-select-hint"));
    }
}

fn preview(panel: &mut EffectsPanel, context: &mut EditorContext, ui: &mut Ui, whole: egui::Rect, effect: &Effect) {
    let (area, foot) = whole.split_top_bottom_at_y(whole.bottom() - theme::TOOLBAR_HEIGHT);
    let session = &context.session;

    let aspect = area.aspect_ratio();
    let (version, effect_preview) = match panel.effect_preview.take() {
        Some((version, kept)) if version == session.version() => (version, kept),
        stale => {
            let time = Set::TIMES[Set::TIMES.len() - 1 - panel.time_of_day];
            (
                session.version(),
                EffectPreview::new(
                    session.project(),
                    effect,
                    time,
                    session.library(),
                    stale.as_ref().map(|(_, earlier)| earlier),
                ),
            )
        }
    };
    ui.new_child(UiBuilder::new().max_rect(foot.shrink2(vec2(6.0, 4.0)))).horizontal_centered(|ui| {
        let (icon, label) = if panel.is_paused {
            (icon::PLAY, label!("play-the-effect"))
        } else {
            (icon::PAUSE, label!("pause-the-effect"))
        };
        panel.is_paused ^= ui.add(Button::icon(icon, tr(label))).clicked();
        ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(20.0);
        let slider = ui.add(
            egui::Slider::new(&mut panel.seconds, 0.0..=effect_preview.seconds()).show_value(false).smart_aim(false),
        );
        crate::ui::fields::set_name(&slider, &tr!("time-in-the-effect"));
        panel.is_paused |= slider.dragged() || slider.clicked();
        ui.label(
            egui::RichText::new(tr(common::seconds_value(Decimal::new(panel.seconds, 2))))
                .font(theme::time_font(12.0))
                .weak(),
        );
    });
    if !panel.is_paused {
        panel.seconds = (panel.seconds + ui.input(|input| input.unstable_dt.min(0.25))) % effect_preview.seconds();
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(30));
    }
    let response = ui.interact(area, ui.id().with("stage"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("effect-picture")));
    let camera = panel.camera.get_or_insert_with(|| effect_preview.camera(effect, aspect));
    let screen = Screen::new(area, aspect, camera, true, ui.pixels_per_point());
    if let Some(moved) = navigation::navigate(&response, &screen, camera, false) {
        *camera = moved;
    }
    let frame = effect_preview.frame(panel.seconds, screen.view, aspect);
    let is_playing = !panel.is_paused;
    panel.effect_preview = Some((version, effect_preview));
    ui.painter().rect_filled(area, 0.0, theme::surround());
    picture::show(context, ui, egui::Id::new("effect picture"), &screen, &frame, is_playing);
}
