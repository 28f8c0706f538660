//! Notices when a project's assets change on disk.
//!
//! It looks twice a second, on a thread that wakes the interface only for a change. Unlike the system's notifications,
//! that works alike on network drives, for files that do not exist yet, and for programs that save by renaming.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(500);

/// Tells one state of a file from another. `None` for a file that is not there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Default)]
struct Watched {
    /// Each file as it was last reported, and as it was last seen.
    files: HashMap<PathBuf, [Stamp; 2]>,
    changed: Vec<PathBuf>,
}

/// Polls files on a thread, which ends when it is dropped.
pub(super) struct FileWatcher(Arc<Mutex<Watched>>);

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

impl FileWatcher {
    pub(super) fn new(context: &egui::Context) -> Self {
        let watched = Arc::new(Mutex::default());
        let weak = Arc::downgrade(&watched);
        let context = context.clone();
        std::thread::spawn(move || {
            while let Some(any_changed) = weak.upgrade().map(|watched| poll_files(&watched)) {
                if any_changed {
                    context.request_repaint();
                }
                std::thread::sleep(INTERVAL);
            }
        });
        Self(watched)
    }

    /// Watches these files and no others.
    pub(super) fn watch(&self, paths: impl IntoIterator<Item = PathBuf>) {
        let mut watched = lock(&self.0);
        let with_stamps = |path: PathBuf| {
            let stamps = watched.files.get(&path).copied().unwrap_or_else(|| [stamp(&path); 2]);
            (path, stamps)
        };
        watched.files = paths.into_iter().map(with_stamps).collect();
    }

    pub(super) fn take_changed(&self) -> Vec<PathBuf> {
        std::mem::take(&mut lock(&self.0).changed)
    }
}

/// A file counts as changed only once it has stopped changing, so that it is not read half written.
fn poll_files(watched: &Mutex<Watched>) -> bool {
    // A slow disk must not hold the lock.
    let paths: Vec<PathBuf> = lock(watched).files.keys().cloned().collect();
    let stamps: Vec<Stamp> = paths.iter().map(|path| stamp(path)).collect();
    let Watched { files, changed } = &mut *lock(watched);
    for (path, now) in paths.into_iter().zip(stamps) {
        let Some([reported, seen]) = files.get_mut(&path) else { continue };
        if std::mem::replace(seen, now) == now && std::mem::replace(reported, now) != now {
            changed.push(path);
        }
    }
    !changed.is_empty()
}
