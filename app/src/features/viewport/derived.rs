//! Something that the viewport draws, and that a job works out.

use std::sync::Arc;

use koma_core::geometry::Solids;

use crate::services::jobs::Job;

/// The last value stands until the next is ready.
pub(super) struct Derived<Key, Value> {
    /// What the job, or else the value, is for.
    key: Option<Key>,
    job: Option<Job<Value>>,
    value: Option<Value>,
}

impl<Key, Value> Default for Derived<Key, Value> {
    fn default() -> Self {
        Self { key: None, job: None, value: None }
    }
}

impl<Key: Clone + PartialEq, Value> Derived<Key, Value> {
    /// Starts a job if the key has changed, once any earlier job has ended.
    pub(super) fn want(&mut self, key: Key, start: impl FnOnce(Key) -> Job<Value>) {
        if self.job.is_none() && self.key.as_ref() != Some(&key) {
            self.key = Some(key.clone());
            self.job = Some(start(key));
        }
    }

    /// Takes in the job's result, if it has ended.
    pub(super) fn poll(&mut self) {
        if let Some(result) = Job::take_result(&mut self.job) {
            self.value = result.ok();
        }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.progress().is_cancelled())
    }

    pub(super) fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }
}

/// A key that changes when the set or its standing props do.
#[derive(Clone)]
pub(super) struct SolidsKey(pub(super) Arc<Solids>);

impl PartialEq for SolidsKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
