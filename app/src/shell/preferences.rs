//! The interface's language, theme and size, and the list of shortcuts.

use egui::{RichText, Ui};
use koma_core::base::Locale;

use crate::services::commands::MENUS;
use crate::services::dialogs::Dialog;
use crate::services::settings::{Language, Preferences};
use crate::services::{EditorContext, Services, own_wording};
use crate::ui::prompts::close_button;
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, strings, theme, tr};

/// The interface's sizes, in per cent.
const SCALES: [u32; 8] = [75, 90, 100, 110, 125, 150, 175, 200];

pub(super) fn apply(services: &mut Services) {
    let Preferences { language, is_light, scale } = services.settings.preferences;
    let by_system = || services.host.language().is_some_and(|tag| tag.split(['-', '_']).next() == Some("ja"));
    let is_japanese = language == Language::Japanese || (language == Language::System && by_system());
    services.settings.is_japanese = is_japanese;
    let locale = if is_japanese { Locale::Japanese } else { Locale::English };
    let wording = own_wording::load(&services.settings, locale);
    strings::set_wording(locale, wording.phrasebook);
    if let Some(error) = wording.error {
        services.dialogs.error(label!("the-translations-could-not-be-read"), error);
    }
    theme::set_light(&services.egui, is_light);
    // egui's own keys for it would not be remembered.
    services.egui.options_mut(|options| options.zoom_with_keyboard = false);
    services.egui.set_zoom_factor(scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]) as f32 / 100.0);
}

fn change(services: &mut Services, preferences: Preferences) {
    if preferences != services.settings.preferences {
        services.settings.remember_preferences(preferences);
        apply(services);
    }
}

pub(super) fn scale_interface(services: &mut Services, is_larger: bool) {
    let now = services.settings.preferences;
    let next = if is_larger {
        SCALES.into_iter().find(|scale| *scale > now.scale)
    } else {
        SCALES.into_iter().rfind(|scale| *scale < now.scale)
    };
    change(services, Preferences { scale: next.unwrap_or(now.scale), ..now });
}

pub(super) fn open_dialog(context: &mut EditorContext) {
    context.services.dialogs.open(Dialog::new("preferences", preferences_dialog));
}

pub(super) fn open_shortcuts_dialog(context: &mut EditorContext) {
    let mut query = String::new();
    context.services.dialogs.open(Dialog::new("shortcuts", move |_, ui| shortcuts_dialog(ui, &mut query)));
}

/// Returns whether the dialog is done with.
fn preferences_dialog(context: &mut EditorContext, ui: &mut Ui) -> bool {
    let mut preferences = context.services.settings.preferences;
    ui.heading(tr!("preferences"));
    ui.add_space(6.0);
    // Each language is named in itself, so that it can be found from any other.
    choices::row(
        ui,
        label!("interface-language"),
        &mut preferences.language,
        [Language::System, Language::English, Language::Japanese],
        |language| match language {
            Language::System => tr!("system-default"),
            Language::English => "English".into(),
            Language::Japanese => "日本語".into(),
        },
    );
    choices::row(ui, label!("theme"), &mut preferences.is_light, [false, true], |is_light| {
        tr(if is_light { label!("light-theme") } else { label!("dark-theme") })
    });
    choices::row(ui, label!("interface-scale"), &mut preferences.scale, SCALES, |scale| format!("{scale}%"));
    change(&mut context.services, preferences);
    close_button(ui)
}

/// Returns whether the dialog is done with.
fn shortcuts_dialog(ui: &mut Ui, query: &mut String) -> bool {
    ui.heading(tr!("keyboard-shortcuts"));
    ui.add_space(6.0);
    choices::search_box(ui, query, ui.available_width());
    let height = (ui.ctx().content_rect().height() - 220.0).clamp(120.0, 560.0);
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height).show(ui, |ui| {
        let mut is_empty = true;
        for menu in MENUS {
            let rows = menu.groups.iter().copied().flatten().filter(|command| !command.shortcuts().is_empty()).map(
                |command| {
                    let keys: Vec<String> =
                        command.shortcuts().iter().map(|keys| ui.ctx().format_shortcut(keys)).collect();
                    (command.icon(), tr(command.label()), keys.join(",  "))
                },
            );
            let rows: Vec<_> =
                rows.filter(|(_, label, keys)| choices::matches(query, &format!("{label} {keys}"))).collect();
            if !rows.is_empty() {
                ui.add_space(8.0);
                ui.label(RichText::new(tr(menu.title)).font(theme::strong_font(12.5)));
                is_empty = false;
            }
            for (icon, label, keys) in rows.iter() {
                ui.add(ListRow { detail: keys, ..ListRow::new(icon, label) });
            }
        }
        if is_empty {
            rows::hint(ui, &tr!("shortcuts-no-match"));
        }
    });
    close_button(ui)
}
