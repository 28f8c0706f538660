//! What can be put in a scene: the project's own things, and the built-in cast, motions, sets, props and effects.

mod messages;
mod previews;
mod project;

use egui::{Align, DragAndDrop, Layout, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_assets::Asset;
use koma_core::base::Label;
use koma_core::document::Home;

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::services::dialogs::Dialog;
use crate::services::scenery;
use crate::session::edits::{self, DropTarget, Placeable};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::forms::button_group;
use crate::ui::prompts::button_row;
use crate::ui::strings::{BuiltIn, asset_name};
use crate::ui::{icon, overlay, rows, theme, tr};

/// A page of built-in assets.
struct Category {
    icon: &'static str,
    name: Label,
    /// Empty for the effect presets, which are not files.
    assets: &'static [&'static [Asset]],
}

static CATEGORIES: [Category; 5] = [
    Category { icon: icon::USERS, name: label!("cast"), assets: &[koma_assets::CHARACTERS] },
    Category { icon: icon::PERSON_SIMPLE_RUN, name: label!("motions"), assets: &[koma_assets::MOTIONS] },
    Category { icon: icon::MOUNTAINS, name: label!("sets"), assets: &[koma_assets::SETS] },
    Category { icon: icon::CUBE, name: label!("props"), assets: &[koma_assets::PROPS, koma_assets::BAKED] },
    Category { icon: icon::FIRE, name: label!("presets"), assets: &[] },
];
/// Points: the least that a tile is wide, and the room for its name.
const MIN_WIDTH: f32 = 70.0;
const CAPTION_HEIGHT: f32 = 17.0;

#[derive(Default)]
pub(crate) struct AssetsPanel {
    /// One of [`CATEGORIES`], or `None` for the project's own things. Until one is chosen, it goes by what the project has.
    chosen: Option<Option<usize>>,
}

pub(crate) fn show(panel: &mut AssetsPanel, context: &mut EditorContext, ui: &mut Ui) {
    let project = context.session.project();
    let shown = panel.chosen.unwrap_or((project.characters.is_empty() && project.motions.is_empty()).then_some(0));
    buttons::toolbar(ui, |ui| {
        let builtin = (0..).zip(&CATEGORIES).map(|(index, category)| (Some(index), category.icon, category.name));
        for (category, icon, name) in [(None, icon::FOLDER, label!("project"))].into_iter().chain(builtin) {
            if ui.add(Button::icon(icon, tr(name)).selected(Some(category == shown))).clicked() {
                panel.chosen = Some(category);
            }
        }
        let name =
            egui::RichText::new(tr(shown.map_or(label!("project"), |category| CATEGORIES[category].name))).weak();
        let name = egui::WidgetText::from(name).into_galley(
            ui,
            Some(egui::TextWrapMode::Extend),
            f32::INFINITY,
            egui::TextStyle::Body,
        );
        // With room for the button after it.
        if ui.available_width() > name.size().x + 40.0 {
            ui.add_space(6.0);
            ui.label(name);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            context.commands.button(ui, Command::Import, |button| button.emphasis(Emphasis::Filled))
        });
    });
    egui::ScrollArea::vertical().id_salt(shown).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(3.0);
        match shown {
            Some(category) if CATEGORIES[category].assets.is_empty() => _ = effect_tiles(context, ui, MIN_WIDTH),
            Some(category) => category_tiles(panel, context, ui, category),
            None => project::show(context, ui),
        }
    });
}

fn category_tiles(panel: &mut AssetsPanel, context: &mut EditorContext, ui: &mut Ui, category: usize) {
    let assets: Vec<&Asset> = CATEGORIES[category].assets.iter().copied().flatten().collect();
    let placeables = assets.iter().map(|asset| (Placeable::of(asset), asset_name(asset))).collect();
    let is_used =
        tiles(context, ui, MIN_WIDTH, placeables, |context, index| previews::of_builtin(context, assets[index]));
    if is_used || DragAndDrop::has_any_payload(ui.ctx()) {
        panel.chosen = Some(Some(category));
    }
    if category == 0 {
        rows::hint(ui, &tr!("assets-drop-hint"));
    }
}

/// Returns whether an effect was added.
fn effect_tiles(context: &mut EditorContext, ui: &mut Ui, min_width: f32) -> bool {
    let project = context.session.project().clone();
    let effects: Vec<_> = project.all_effects().filter(|effect| effect.home != Home::Within).collect();
    let placeables =
        effects.iter().map(|effect| (Placeable::Effect(effect.id), BuiltIn::Effect.name(&effect.name))).collect();
    tiles(context, ui, min_width, placeables, |context, index| previews::of_effect(context, effects[index]))
}

/// Returns whether an asset was placed.
fn tiles(
    context: &mut EditorContext,
    ui: &mut Ui,
    min_width: f32,
    placeables: Vec<(Placeable, String)>,
    thumbnail: impl Fn(&mut EditorContext, usize) -> Option<egui::TextureId>,
) -> bool {
    let mut is_placed = false;
    button_group(ui, |ui| {
        let room = ui.available_width() + ui.spacing().item_spacing.x;
        let gap = ui.spacing().item_spacing.x;
        let width = (room / (room / (min_width + gap)).floor().max(1.0) - gap).floor();
        for (index, (placeable, name)) in placeables.into_iter().enumerate() {
            let (rect, response) =
                ui.allocate_exact_size(vec2(width, width + CAPTION_HEIGHT), Sense::click() | Sense::DRAG);
            let actor = context.session.subject();
            let (action, is_possible) = edits::describe_placing(&context.session, &placeable, actor);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &action));
            let (above, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
            let texture = ui.is_rect_visible(rect).then(|| thumbnail(context, index)).flatten();
            rows::tile(ui.painter(), [above, above, caption], texture, &name, false, &response);
            make_draggable(&response, &placeable);
            // A double click means the same as one, and not two of the thing.
            let is_repeated = response.double_clicked() || response.triple_clicked();
            let advice = if ui.layer_id() == egui::LayerId::background() {
                format!("\n{}", tr!("or-drag-it-into-the-viewport"))
            } else {
                String::new()
            };
            if response.on_hover_text(action + &advice).clicked() && !is_repeated && is_possible {
                scenery::place(context, &placeable, DropTarget { actor, ground: None });
                is_placed = true;
            }
        }
    });
    is_placed
}

/// Lets an asset be dragged from a widget.
fn make_draggable(response: &Response, placeable: &Placeable) {
    if response.drag_started_by(egui::PointerButton::Primary) {
        DragAndDrop::set_payload(&response.ctx, placeable.clone());
    }
}

pub(crate) fn show_dragged(context: &EditorContext) {
    let egui = &context.services.egui;
    let action = overlay::take_drop_hint(egui);
    if let Some((placeable, pointer)) = DragAndDrop::payload::<Placeable>(egui).zip(egui.pointer_latest_pos()) {
        let painter = egui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("drop action")));
        let text = action.unwrap_or_else(|| edits::placeable_name(&context.session, &placeable));
        overlay::badge(&painter, egui::Align2::LEFT_TOP, pointer + vec2(24.0, theme::PADDING + 6.0), text);
    }
}

pub(crate) fn open_effect_gallery(context: &mut EditorContext) {
    context.services.dialogs.open(Dialog::new("add_effect", effect_dialog).with_width(720.0));
}

fn effect_dialog(context: &mut EditorContext, ui: &mut Ui) -> bool {
    ui.heading(tr!("add-an-effect-at-the-playhead"));
    let tiles = |ui: &mut Ui| effect_tiles(context, ui, 92.0);
    let is_added = egui::ScrollArea::vertical().max_height(420.0).show(ui, tiles).inner;
    button_row(ui, |ui| ui.add(Button::text(tr!("cancel"))).clicked()) || is_added
}
