//! What one clip touches when one model plays it. Each part is worked out at first use, and the model keeps it.

use std::sync::{OnceLock, Weak};

use super::feet::Plants;
use super::touches::Touches;
use crate::base::Loaded;
use crate::model::Model;

#[derive(Debug)]
pub(crate) struct ClipContacts {
    /// It does not keep the file alive, which may be the very model that keeps this.
    source: Weak<Model>,
    clip: usize,
    plants: OnceLock<Plants>,
    touches: OnceLock<Touches>,
}

impl ClipContacts {
    pub(crate) fn of(model: &Model, source: &Loaded<Model>, clip: usize) -> Loaded<Self> {
        let source = source.downgrade();
        let is_wanted = |known: &Loaded<Self>| known.source.ptr_eq(&source) && known.clip == clip;
        model.clip_contacts.get_or_insert(is_wanted, || {
            Self { source: source.clone(), clip, plants: OnceLock::new(), touches: OnceLock::new() }.into()
        })
    }

    /// The two models are those that it was made for.
    pub(crate) fn plants(&self, model: &Model, source: &Model) -> &Plants {
        self.plants.get_or_init(|| Plants::find(model, source, &source.clips[self.clip]))
    }

    /// As [`Self::plants`], for the hands.
    pub(crate) fn touches(&self, model: &Model, source: &Model) -> &Touches {
        self.touches.get_or_init(|| Touches::find(model, source, &source.clips[self.clip]))
    }
}
