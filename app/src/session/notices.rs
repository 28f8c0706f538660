//! Reports of what was done, which do not get in the way. The shell shows them as cards.

use koma_core::base::Label;
use koma_core::document::{AssetPath, Item};

use super::Session;
use crate::ui::tr;

const MAX_SHOWN: usize = 3;

pub(crate) struct Notice {
    pub(crate) title: String,
    pub(crate) text: String,
    /// A button's label, and what it does.
    pub(crate) link: Option<(Label, NoticeLink)>,
    /// When the notice is hidden, by egui's clock. `None` until it is first shown.
    pub(crate) until: Option<f64>,
    is_warning: bool,
}

pub(crate) enum NoticeLink {
    Select(Item),
    /// Takes a model as a prop that was taken as the set, or the other way round.
    ChangeRole(ImportedModel),
}

/// A model whose role Koma has guessed.
#[derive(Clone)]
pub(crate) struct ImportedModel {
    pub(crate) path: AssetPath,
    pub(crate) is_set: bool,
    /// The document's revision just after it was imported.
    pub(crate) revision: u64,
}

impl Notice {
    pub(crate) fn new(title: String, text: String) -> Self {
        Self { title, text, link: None, until: None, is_warning: false }
    }

    /// A notice of something that has gone wrong. It is logged as a warning.
    pub(crate) fn warning(title: String, text: String) -> Self {
        Self { is_warning: true, ..Self::new(title, text) }
    }

    pub(crate) fn leading_to(self, label: Label, item: Item) -> Self {
        Self { link: Some((label, NoticeLink::Select(item))), ..self }
    }

    pub(crate) fn offering_other_role(self, model: ImportedModel) -> Self {
        let label = if model.is_set { label!("use-as-a-prop-instead") } else { label!("use-as-the-set-instead") };
        Self { link: Some((label, NoticeLink::ChangeRole(model))), ..self }
    }
}

#[derive(Default)]
pub(crate) struct Notices {
    /// The oldest notice comes first.
    pub(crate) shown: Vec<Notice>,
    /// The picture in whose corner the notices stand: the last that the viewport or a preview drew.
    pub(crate) anchor: Option<egui::Rect>,
}

impl Session {
    pub(crate) fn notify(&mut self, notice: Notice) {
        let shown = &mut self.notices.shown;
        if notice.is_warning {
            tracing::warn!("{}: {}", notice.title, notice.text);
            // A fault that comes back with every edit makes one card.
            shown.retain(|earlier| earlier.title != notice.title || earlier.text != notice.text);
        } else {
            tracing::info!("{}: {}", notice.title, notice.text);
        }
        shown.push(notice);
        shown.drain(..shown.len().saturating_sub(MAX_SHOWN));
        self.changed = true;
    }

    /// Tells why a small thing was not done, without stopping the work.
    pub(crate) fn decline(&mut self, title: Label, cause: String) {
        self.notify(Notice::warning(tr(title), cause));
    }
}
