//! Built-in assets, each made at first use.

mod generators;
mod pictures;
mod rooms;

pub use generators::melt;
pub use pictures::{PICTURES, sheet_side};
use std::collections::HashMap;
use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::{Asset, MemorySource};
use crate::base::{Loaded, Progress};
use crate::document::AssetKind;
use crate::formats;
use crate::model::{Lut, Model};

/// Decodes one of the files that `koma-assets` embeds.
fn embedded_model(name: &str) -> Option<Model> {
    let asset = koma_assets::find(name).filter(|_| cfg!(feature = "builtin"))?;
    formats::parse_model(&MemorySource::default(), asset.content, Path::new(name), &Progress::default()).ok()
}

/// Whether a model is in the catalogue, but cannot be made since this build has left out the embedded files.
pub(super) fn is_left_out(name: &str) -> bool {
    !cfg!(feature = "builtin") && koma_assets::find(name.strip_prefix("melt-").unwrap_or(name)).is_some()
}

fn make(kind: AssetKind, name: &str) -> Option<Asset> {
    Some(match (kind, name) {
        (AssetKind::Model, _) => Asset::Model(generators::builtin(name).or_else(|| embedded_model(name))?.into()),
        (AssetKind::CubeMap, "room") => Asset::Image(rooms::room().into()),
        (AssetKind::Image, "curtains") => Asset::Image(rooms::curtains().into()),
        (AssetKind::Image, _) => Asset::Image(pictures::paint(name)?.into()),
        (AssetKind::Lut, _) => Asset::Lut(Lut::builtin(name)?.into()),
        _ => return None,
    })
}

pub(super) fn builtin(kind: AssetKind, name: &str) -> Option<Asset> {
    static MADE: LazyLock<Mutex<HashMap<(AssetKind, String), Asset>>> = LazyLock::new(Mutex::default);
    let made = || MADE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (kind, name.to_owned());
    if let Some(asset) = made().get(&key) {
        return Some(asset.clone());
    }
    // The lock is not held here: making one shares a thread pool with other callers of this function.
    let asset = make(kind, name)?;
    Some(made().entry(key).or_insert(asset).clone())
}

/// A built-in character, motion, set or prop, by its name.
pub fn builtin_model(name: &str) -> Option<Loaded<Model>> {
    if let Asset::Model(model) = builtin(AssetKind::Model, name)? { Some(model) } else { None }
}

/// What stands in for a model that cannot be read: one of the cast, or a pillar without the `builtin` feature.
pub(crate) fn placeholder_model() -> Loaded<Model> {
    static PILLAR: LazyLock<Loaded<Model>> = LazyLock::new(|| generators::pillar().into());
    builtin_model(koma_assets::PLACEHOLDER).unwrap_or_else(|| PILLAR.clone())
}
