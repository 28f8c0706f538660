//! The Face panel's close-up, with what can be done with the blend above it and a line to try below.

use egui::{Align, Layout, Sense, TextEdit, Ui, WidgetInfo, WidgetType, vec2};
use glam::Affine3A;
use koma_core::animation::face::FaceState;
use koma_core::audio::Speech;
use koma_core::base::{Label, Message};
use koma_core::document::Item;
use koma_core::frame::Figure;

use super::{FacePanel, messages};
use crate::services::{EditorContext, picture};
use crate::session::character_preview::{CharacterPreview, moved};
use crate::session::names;
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::screen::Screen;
use crate::ui::{fields, icon, navigation, theme, tr};

/// The face as it is drawn, with the state that gave it. While the panel is paused it neither blinks nor talks.
pub(super) fn shown(panel: &FacePanel, preview: &CharacterPreview) -> (Figure, FaceState) {
    let rig = &preview.subject.rig;
    if panel.is_paused {
        (rig.figure(rig.at_ease(), &panel.face, Affine3A::IDENTITY), panel.face.clone())
    } else {
        (preview.controller.figure(), preview.controller.face.clone())
    }
}

pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, panel: &mut FacePanel, preview: &mut CharacterPreview) {
    toolbar(context, ui, panel, preview);
    preview.controller.face.weights.clone_from(&panel.face.weights);
    preview.controller.face.features.clone_from(&panel.face.features);
    preview.advance(ui, panel.is_paused);
    let size =
        (ui.available_size() - vec2(0.0, theme::TOOLBAR_HEIGHT + ui.spacing().item_spacing.y)).max(egui::Vec2::ZERO);
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("face-picture")));
    context.session.notices.anchor = Some(area);
    if size.min_elem() >= 32.0 {
        let (figure, _) = shown(panel, preview);
        let aspect = area.aspect_ratio();
        if response.double_clicked() {
            panel.camera = None;
        }
        let drift = preview.subject.drift(&figure);
        let camera = moved(&panel.camera.clone().unwrap_or_else(|| preview.subject.camera(aspect)), drift);
        let screen = Screen::new(area, aspect, &camera, true, ui.pixels_per_point());
        if let Some(camera) = navigation::navigate(&response, &screen, &camera, false) {
            panel.camera = Some(moved(&camera, -drift));
        }
        let mut frame = preview.subject.frame(figure, &camera);
        frame.shot.view = screen.view;
        picture::show(context, ui, egui::Id::new("face picture"), &screen, &frame, !panel.is_paused);
    }
    line_to_try(ui, panel, preview);
}

fn toolbar(context: &mut EditorContext, ui: &mut Ui, panel: &mut FacePanel, preview: &CharacterPreview) {
    let actor = panel.picker.actor(&context.session);
    let about = |text: fn(&str) -> Message| {
        actor.as_ref().map_or_else(|| tr!("character-not-in-scene"), |actor| tr(text(&actor.name)))
    };
    buttons::toolbar(ui, |ui| {
        let is_roomy = ui.available_width() > 400.0;
        if ui.add(Button::icon(icon::ARROW_COUNTER_CLOCKWISE, tr!("clear-the-blend"))).clicked() {
            panel.clear();
        }
        let take = Button::icon(icon::EYEDROPPER, tr!("sample-the-face")).tooltip(about(messages::face_sample_help));
        if ui.add_enabled(actor.is_some(), take).clicked()
            && let Some(actor) = &actor
        {
            panel.take_from(&context.session, actor.id);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let button = |icon: &'static str, label: Label, tooltip: String, emphasis: Emphasis| {
                let button = Button::icon(icon, tr(label)).tooltip(tooltip).emphasis(emphasis);
                if is_roomy || emphasis == Emphasis::Primary { button.with_label() } else { button }
            };
            let key = button(icon::DIAMOND, label!("key-face"), about(messages::face_key_help), Emphasis::Primary);
            let set = button(
                icon::FILM_STRIP,
                label!("set-for-cut"),
                about(messages::face_set_for_cut_help),
                Emphasis::Filled,
            );
            for (button, is_keyed) in [(key, true), (set, false)] {
                if ui.add_enabled(actor.is_some(), button).clicked()
                    && let Some(actor) = &actor
                {
                    panel.apply_to_actor(context, actor.id, is_keyed);
                }
            }
            let has_blend = !panel.face.weights.is_empty();
            let new = button(icon::PLUS, label!("save-as-new"), tr!("face-save-help"), Emphasis::Filled);
            if ui.add_enabled(has_blend, new).clicked() {
                panel.save(context, preview, None);
            }
            if let Some(&Item::Expression(id)) = context.session.selection() {
                let name = names::item_name(&context.session, &Item::Expression(id));
                if ui
                    .add_enabled(has_blend, Button::icon(icon::FLOPPY_DISK, tr(messages::save_over_name(&name))))
                    .clicked()
                {
                    panel.save(context, preview, Some(id));
                }
            }
        });
    });
}

fn line_to_try(ui: &mut Ui, panel: &mut FacePanel, preview: &mut CharacterPreview) {
    /// Seconds that a line is given, which is more than it will take.
    const MAX_LINE_SECONDS: f64 = 600.0;
    buttons::toolbar(ui, |ui| {
        let (icon, label) = if panel.is_paused {
            (icon::PLAY, label!("play-face-preview"))
        } else {
            (icon::PAUSE, label!("pause-face-preview"))
        };
        panel.is_paused ^= ui.add(Button::icon(icon, tr(label))).clicked();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let clicked = ui.add(Button::icon(icon::CHAT_TEXT, tr!("speak")).with_label()).clicked();
            let example = tr!("face-sample-line");
            let text = TextEdit::singleline(&mut panel.line)
                .hint_text(&example)
                .desired_width(ui.available_width())
                .margin(vec2(6.0, 3.5));
            let text = ui.add(text);
            fields::set_name(&text, &tr!("line-to-try"));
            if clicked || (text.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))) {
                let line = if panel.line.trim().is_empty() { &example } else { &panel.line };
                preview.controller.say(Speech::of_text(line, MAX_LINE_SECONDS));
                panel.is_paused = false;
            }
        });
    });
}
