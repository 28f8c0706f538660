//! The interface's language, theme and size, and the list of shortcuts.

use egui::{RichText, Ui};
use serde::{Deserialize, Serialize};

use super::Editor;
use super::commands::MENUS;
use super::dialogs::{button_row, entered};
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::rows::{self, ListRow};
use crate::ui::{choices, strings, theme, tr};

/// Per cent.
const SCALES: [u32; 8] = [75, 90, 100, 110, 125, 150, 175, 200];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Language {
    #[default]
    System,
    English,
    Japanese,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    language: Language,
    is_light: bool,
    /// Per cent of the size that the system asks for.
    scale: u32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { language: Language::System, is_light: false, scale: 100 }
    }
}

fn close_button(ui: &mut Ui) -> bool {
    button_row(ui, |ui| ui.add(Button::text(tr("Close")).emphasis(Emphasis::Primary)).clicked() || entered(ui))
}

impl Editor {
    /// `None` for English.
    pub(crate) fn preferred_language(&self) -> Option<String> {
        self.is_japanese.then(|| "ja".into())
    }

    pub(super) fn apply_preferences(&mut self) {
        let Preferences { language, is_light, scale } = self.settings.preferences;
        let by_system = || self.host.language().is_some_and(|own| own.split(['-', '_']).next() == Some("ja"));
        self.is_japanese = language == Language::Japanese || (language == Language::System && by_system());
        let (mut table, own) =
            (if self.is_japanese { strings::japanese() } else { Default::default() }, self.settings.string_table());
        table.extend(own.clone().unwrap_or_default());
        strings::set_table(table);
        own.err().into_iter().for_each(|error| self.report("The translations could not be read", error));
        theme::set_light(&self.context, is_light);
        // egui's own keys for it would not be remembered.
        self.context.options_mut(|options| options.zoom_with_keyboard = false);
        self.context.set_zoom_factor(scale.clamp(SCALES[0], SCALES[SCALES.len() - 1]) as f32 / 100.0);
    }

    fn prefer(&mut self, preferences: Preferences) {
        if preferences != self.settings.preferences {
            self.settings.remember_preferences(preferences);
            self.apply_preferences();
        }
    }

    pub(super) fn scale_interface(&mut self, is_larger: bool) {
        let now = self.settings.preferences;
        let next = match is_larger {
            true => SCALES.into_iter().find(|own| *own > now.scale),
            false => SCALES.into_iter().rfind(|own| *own < now.scale),
        };
        self.prefer(Preferences { scale: next.unwrap_or(now.scale), ..now });
    }

    /// Returns whether the dialog is done with.
    pub(super) fn preferences_dialog(&mut self, ui: &mut Ui) -> bool {
        let mut own = self.settings.preferences;
        ui.heading(tr("Preferences"));
        ui.add_space(6.0);
        // Each language is named in itself, so that it can be found from any other.
        choices::row(
            ui,
            "Interface language",
            &mut own.language,
            [Language::System, Language::English, Language::Japanese],
            |own| match own {
                Language::System => tr("As the system"),
                Language::English => "English".into(),
                Language::Japanese => "日本語".into(),
            },
        );
        choices::row(ui, "Theme", &mut own.is_light, [false, true], |is_light| {
            tr(if is_light { "Light theme" } else { "Dark theme" })
        });
        choices::row(ui, "Interface size", &mut own.scale, SCALES, |own| format!("{own}%"));
        self.prefer(own);
        close_button(ui)
    }

    /// The same.
    pub(super) fn shortcuts_dialog(&self, ui: &mut Ui, query: &mut String) -> bool {
        ui.heading(tr("Keyboard shortcuts"));
        ui.add_space(6.0);
        choices::search_box(ui, query, ui.available_width());
        let height = (self.context.content_rect().height() - 220.0).clamp(120.0, 560.0);
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height).show(ui, |ui| {
            let mut is_empty = true;
            for menu in MENUS {
                let rows = menu.groups.iter().copied().flatten().filter(|own| !own.shortcuts().is_empty()).map(|own| {
                    let keys: Vec<String> = own.shortcuts().iter().map(|keys| ui.ctx().format_shortcut(keys)).collect();
                    (own.icon(), tr(own.label()), keys.join(",  "))
                });
                let rows: Vec<_> =
                    rows.filter(|(_, label, keys)| choices::matches(query, &format!("{label} {keys}"))).collect();
                if !rows.is_empty() {
                    ui.add_space(8.0);
                    ui.label(RichText::new(tr(menu.title)).font(theme::strong_font(12.5)));
                    is_empty = false;
                }
                rows.iter()
                    .for_each(|(icon, label, keys)| _ = ui.add(ListRow { detail: keys, ..ListRow::new(icon, label) }));
            }
            is_empty.then(|| rows::hint(ui, &tr("No shortcut has those words.")));
        });
        close_button(ui)
    }
}
