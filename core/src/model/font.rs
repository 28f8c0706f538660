//! A font file, as it was read.

use std::sync::Arc;

use cosmic_text::fontdb::Weight;

/// A font file that a project names.
pub struct Font {
    pub(crate) family: String,
    pub(crate) weight: Weight,
    pub(crate) bytes: Arc<Vec<u8>>,
}

impl std::fmt::Debug for Font {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Font({})", self.family)
    }
}

impl Font {
    /// The name of the font's family, as its file gives it.
    pub fn family(&self) -> &str {
        &self.family
    }
}
