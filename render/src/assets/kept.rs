use std::sync::Weak;

use koma_core::base::Loaded;

/// What has been made from shared sources, for as long as each source lives.
pub(crate) struct Kept<S, V>(Vec<(Weak<S>, V)>);

impl<S, V> Default for Kept<S, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S, V> Kept<S, V> {
    pub(crate) fn forget_dropped(&mut self) {
        self.0.retain(|(source, _)| source.strong_count() > 0);
    }

    pub(crate) fn get_or_try<E>(
        &mut self,
        source: &Loaded<S>,
        make: impl FnOnce() -> Result<V, E>,
    ) -> Result<&mut V, E> {
        let source = source.downgrade();
        let index = self.0.iter().position(|(known, _)| known.ptr_eq(&source)).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push((source, make()?));
        }
        Ok(&mut self.0[index].1)
    }

    pub(crate) fn get(&mut self, source: &Loaded<S>, make: impl FnOnce() -> V) -> &mut V {
        let Ok(value) = self.get_or_try(source, || Ok::<V, std::convert::Infallible>(make()));
        value
    }
}
