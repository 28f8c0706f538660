//! The edge at which labels and messages become words, in the language of the thread that runs the interface.

use std::cell::RefCell;

use koma_core::base::message::Phrasebook;
use koma_core::base::{Label, Locale, ToMessage};

#[derive(Default)]
struct Wording {
    locale: Locale,
    /// The user's own texts, which come before the catalogues'.
    overrides: Option<Phrasebook>,
}

thread_local! {
    static WORDING: RefCell<Wording> = RefCell::default();
}

pub(crate) fn set_wording(locale: Locale, overrides: Option<Phrasebook>) {
    WORDING.set(Wording { locale, overrides });
}

/// A label, a message or an error in the interface's language.
pub(crate) fn tr(text: impl ToMessage) -> String {
    WORDING.with_borrow(|wording| match &wording.overrides {
        Some(overrides) => text.to_message().text_with(wording.locale, overrides),
        None => text.localized(wording.locale),
    })
}

/// The label of an undo step, which the document keeps by its id.
pub(crate) fn step_label(id: &'static str) -> Label {
    label!(id)
}

/// A kind of thing that Koma ships some of. Projects refer to those by their English names, which therefore never change.
#[derive(Clone, Copy)]
pub(crate) enum BuiltIn {
    /// An effect, or a part of one.
    Effect,
    Expression,
    Look,
    /// A mark of a set, which may be one of several that are numbered.
    Mark,
    RenderPass,
    TimeOfDay,
}

impl BuiltIn {
    /// The name to show. One that is not a built-in's of this kind is the user's, and stays as it is.
    pub(crate) fn name(self, name: &str) -> String {
        let kind = match self {
            Self::Effect => "effect",
            Self::Expression => "expression",
            Self::Look => "look",
            Self::Mark => match name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()) {
                Some((stem, number)) => return format!("{} {number}", self.name(stem)),
                None => "mark",
            },
            Self::RenderPass => "pass",
            Self::TimeOfDay => "time",
        };
        let label = crate::CATALOG.find(&format!("{kind}-{}", name.to_lowercase().replace(' ', "-")));
        label.filter(|label| label.english() == name).map_or_else(|| name.into(), tr)
    }
}

pub(crate) fn asset_name(asset: &koma_assets::Asset) -> String {
    crate::CATALOG.find(&format!("asset-{}", asset.name)).map_or_else(|| asset.label.into(), tr)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_built_in_of_the_same_kind_has_its_name_translated() {
        set_wording(Locale::Japanese, None);
        assert_eq!(BuiltIn::Effect.name("Fireball"), "火の玉");
        assert_eq!(BuiltIn::Mark.name("Bar stool 2"), "カウンター席 2");
        for name in ["Delete", "Smile", "fireball", "left hand", "Cut 3", "{ $name }"] {
            assert_eq!(BuiltIn::Effect.name(name), name);
        }
    }

    #[test]
    fn every_built_in_has_a_name_in_japanese() {
        use koma_core::assets::Library;
        use koma_core::document::{AssetPath, Project, Set};
        use koma_core::geometry::set_marks;

        set_wording(Locale::Japanese, None);
        let project = Project::default();
        let assets =
            [koma_assets::CHARACTERS, koma_assets::MOTIONS, koma_assets::SETS, koma_assets::PROPS, koma_assets::BAKED];
        let mut names: Vec<String> = assets.into_iter().flatten().map(asset_name).collect();
        names.extend(project.all_effects().map(|effect| BuiltIn::Effect.name(&effect.name)));
        names.extend(
            project.all_effects().flat_map(|effect| &effect.parts).map(|part| BuiltIn::Effect.name(&part.name)),
        );
        names.extend(project.all_expressions().map(|(_, expression)| BuiltIn::Expression.name(&expression.name)));
        names.extend(project.all_looks().map(|(_, look)| BuiltIn::Look.name(&look.name)));
        names.extend(Set::TIMES.map(|time| BuiltIn::TimeOfDay.name(time)));
        for set in koma_assets::SETS {
            let scenery = Library::default().model(&AssetPath::Builtin(set.name.into()));
            let marks = set_marks(scenery.as_deref(), &Default::default());
            names.extend(marks.iter().map(|mark| BuiltIn::Mark.name(&mark.name)));
        }
        names.retain(|name| name.is_ascii());
        assert!(names.is_empty(), "add these to app/locales/*/names.ftl: {names:?}");
    }
}
