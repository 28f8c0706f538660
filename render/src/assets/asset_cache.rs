//! A cache whose entries last as long as the assets that they were made from.

use std::convert::Infallible;
use std::sync::Weak;

use koma_core::base::Loaded;

/// Holds a `V` for each `Asset`, without keeping the asset alive.
pub(crate) struct AssetCache<Asset, V> {
    entries: Vec<(Weak<Asset>, V)>,
}

impl<Asset, V> Default for AssetCache<Asset, V> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<Asset, V> AssetCache<Asset, V> {
    pub(crate) fn forget_dropped(&mut self) {
        self.entries.retain(|(asset, _)| asset.strong_count() > 0);
    }

    pub(crate) fn get_or_try_insert_with<E>(
        &mut self,
        asset: &Loaded<Asset>,
        make: impl FnOnce() -> Result<V, E>,
    ) -> Result<&mut V, E> {
        let (_, value) = match self.index_of(asset) {
            Some(index) => &mut self.entries[index],
            None => self.entries.push_mut((asset.downgrade(), make()?)),
        };
        Ok(value)
    }

    pub(crate) fn get_or_insert_with(&mut self, asset: &Loaded<Asset>, make: impl FnOnce() -> V) -> &mut V {
        let Ok(value) = self.get_or_try_insert_with(asset, || Ok::<V, Infallible>(make()));
        value
    }

    pub(crate) fn take(&mut self, asset: &Loaded<Asset>) -> Option<V> {
        let (_, value) = self.entries.swap_remove(self.index_of(asset)?);
        Some(value)
    }

    fn index_of(&self, asset: &Loaded<Asset>) -> Option<usize> {
        let asset = asset.downgrade();
        self.entries.iter().position(|(known, _)| known.ptr_eq(&asset))
    }
}
