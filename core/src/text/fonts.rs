//! The system's fonts.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::FontSystem;
use cosmic_text::fontdb::{Database, Family, ID, Query, Source, Weight};

/// Families that cover Japanese, by system. The first also covers Korean and Chinese.
pub(super) const SUBTITLE_FAMILIES: &[&str] =
    &["Noto Sans CJK JP", "Noto Sans JP", "Source Han Sans", "Hiragino Sans", "Yu Gothic UI", "Meiryo"];

/// Finding the system's fonts reads every font folder, so it is done once.
pub(super) static SYSTEM_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    // Layout needs some font, even on a system that has none.
    database.load_font_source(Source::Binary(Arc::new(epaint_default_fonts::UBUNTU_LIGHT)));
    database
});

/// A font file's content, and which of its faces is meant.
#[derive(Clone, Copy, Debug)]
pub struct FontData {
    /// The whole file, which stays mapped until the program ends.
    pub bytes: &'static [u8],
    /// The face's index, in a file that holds several.
    pub index: u32,
}

/// The first of some families that is installed, at the nearest weight: 400 is regular and 700 bold.
pub fn system_font(families: &[&str], weight: u16) -> Option<FontData> {
    let families: Vec<Family> = families.iter().map(|name| Family::Name(name)).collect();
    let id = SYSTEM_FONTS.query(&Query { families: &families, weight: Weight(weight), ..Query::default() })?;
    // A Japanese font is tens of megabytes, so its file is mapped for good and never copied.
    static MAPPED: Mutex<BTreeMap<ID, Option<FontData>>> = Mutex::new(BTreeMap::new());
    *MAPPED.lock().unwrap_or_else(PoisonError::into_inner).entry(id).or_insert_with(|| {
        let face = SYSTEM_FONTS.face(id)?;
        let mut alone = Database::new();
        let id = alone.push_face_info(face.clone());
        let font = FontSystem::new_with_locale_and_db(String::new(), alone).get_font(id, face.weight)?;
        Some(FontData { bytes: Box::leak(Box::new(font)).data(), index: face.index })
    })
}
