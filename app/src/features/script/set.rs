//! The set that the script's scenes are made in.

use egui::Ui;
use koma_core::document::{AssetKind, AssetPath, Set, Value};

use crate::services::commands::Command;
use crate::services::{EditorContext, loading, scenery};
use crate::ui::strings::asset_name;
use crate::ui::{choices, rows, theme};

enum SetChoice {
    ByHeading,
    /// With its placement, its nodes' settings and its marks.
    OpenScenes,
    Builtin(&'static str),
    File,
}

pub(super) fn row(context: &mut EditorContext, ui: &mut Ui) {
    let session = &context.session;
    let current = match session.project().script.set.as_ref().map(|set| &set.model) {
        None => tr!("script-set-by-heading"),
        Some(None) => tr!("plain-ground"),
        Some(Some(AssetPath::Builtin(name))) => koma_assets::find(name).map_or_else(|| name.clone(), asset_name),
        Some(Some(file)) => file.short_name(),
    };
    let options = [
        (SetChoice::ByHeading, tr!("script-set-by-heading")),
        (SetChoice::OpenScenes, tr!("script-set-of-open-scene")),
    ]
    .into_iter()
    .chain(koma_assets::SETS.iter().map(|asset| (SetChoice::Builtin(asset.name), asset_name(asset))))
    .chain([(SetChoice::File, tr!("a-file"))]);
    let label = tr!("script-set");
    let row = rows::property_row(ui, &label, theme::text(), |ui| choices::choice(ui, &label, &current, options));
    row.label.on_hover_text(tr!("script-set-help"));
    match row.value {
        Some(SetChoice::ByHeading) => use_set(context, None),
        Some(SetChoice::OpenScenes) => {
            use_set(context, Some(Set { without: Vec::new(), ..context.session.scene().set.clone() }))
        }
        Some(SetChoice::Builtin(name)) => scenery::use_for_script(context, AssetPath::Builtin(name.into())),
        Some(SetChoice::File) => loading::browse(context, AssetKind::Model, |context, file| {
            if let Value::File(Some(path)) = file {
                scenery::use_for_script(context, path);
            }
        }),
        None => {}
    }
}

fn use_set(context: &mut EditorContext, set: Option<Set>) {
    context.session.edit(scenery::CHANGE, None, |project| project.script.set = set.map(Into::into));
    if !context.session.project().script.drafts.is_empty() {
        context.commands.push(Command::MakeScenes);
    }
}
