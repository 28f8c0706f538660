//! A copy of unsaved work, kept up to date on another thread and offered again after a crash.
//!
//! Each editor has a copy and a note of its own in the settings folder, which works for a project that has no folder yet,
//! or one on a disk that is full. It keeps its note locked, so one that can be locked belongs to an editor that has gone.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError, TryLockError, Weak};
use std::time::{Duration, Instant};

use koma_authoring::project;
use koma_core::document::Project;
use koma_core::formats::{FileError, describe_io_error};

use crate::session::Session;
use crate::session::notices::Notice;

const FOLDER: &str = "recovery";
const NOTE: &str = "note";
/// The time from a change to its copy, unless copies take so long that they would fill more than a tenth of the time.
const DELAY: Duration = Duration::from_secs(2);

/// A project with unsaved changes, and its file if it has one.
type Work = (Project, Option<PathBuf>);

struct CopyWriter {
    copy: PathBuf,
    /// What is still to be written.
    pending: Mutex<Option<Work>>,
    /// The file that holds the project's path, or `None` while there is no copy. It is locked all through a write.
    note: Mutex<Option<File>>,
    failure: Mutex<Option<FileError>>,
}

pub(crate) struct Recovery {
    writer: Arc<CopyWriter>,
    wake: Sender<()>,
    /// The document's revision that the copy is, or will be, of.
    kept: Option<u64>,
    has_warned: bool,
}

/// The copy of an editor that has gone. It is locked, so that no other offers it too.
pub(crate) struct AbandonedCopy {
    pub(crate) copy: PathBuf,
    /// The project's own file, if it had one.
    pub(crate) original: Option<PathBuf>,
    _note: File,
}

fn take<T>(shared: &Mutex<Option<T>>) -> Option<T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner).take()
}

fn put<T>(shared: &Mutex<Option<T>>, value: Option<T>) {
    *shared.lock().unwrap_or_else(PoisonError::into_inner) = value;
}

fn note_of(copy: &Path) -> PathBuf {
    copy.with_extension("").with_extension(NOTE)
}

fn remove(copy: &Path) {
    // One that is left is only offered again.
    _ = std::fs::remove_file(copy).and(std::fs::remove_file(note_of(copy)));
}

impl CopyWriter {
    fn write(&self, note: &mut Option<File>) -> Result<(), FileError> {
        let Some((project, original)) = take(&self.pending) else { return Ok(()) };
        let mut write_note = || {
            std::fs::create_dir_all(self.copy.with_file_name(""))?;
            let opened = note
                .take()
                .map_or_else(|| File::create(note_of(&self.copy)).inspect(|file| _ = file.try_lock()), Ok)?;
            let file = note.insert(opened);
            file.set_len(0).and_then(|()| file.rewind())?;
            file.write_all(original.as_deref().and_then(Path::to_str).unwrap_or_default().as_bytes())
        };
        write_note().map_err(|error| FileError::new(&self.copy, describe_io_error(&error)))?;
        project::save_copy(&project, &self.copy)
    }

    /// Returns whether all is written.
    fn flush(&self) -> bool {
        let failure = self.write(&mut self.note.lock().unwrap_or_else(PoisonError::into_inner)).err();
        put(&self.failure, failure.clone());
        failure.is_none()
    }
}

impl Recovery {
    pub(crate) fn new(settings: Option<PathBuf>) -> Self {
        let folder = settings.unwrap_or_else(|| std::env::temp_dir().join("koma")).join(FOLDER);
        let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let copy = folder.join(format!("{since_1970}-{}.{}", std::process::id(), project::EXTENSION));
        let writer =
            Arc::new(CopyWriter { copy, pending: Mutex::default(), note: Mutex::default(), failure: Mutex::default() });
        let (wake, woken) = channel();
        let weak = Arc::downgrade(&writer);
        let mut delay = DELAY;
        std::thread::spawn(move || {
            while woken.recv().is_ok() {
                std::thread::sleep(delay);
                woken.try_iter().for_each(drop);
                let start = Instant::now();
                if let Some(writer) = weak.upgrade() {
                    writer.flush();
                }
                delay = DELAY.max(10 * start.elapsed());
            }
        });
        Self { writer, wake, kept: None, has_warned: false }
    }

    /// The copies of editors that have gone, the newest first.
    pub(crate) fn abandoned_copies(&self) -> Vec<AbandonedCopy> {
        AbandonedCopy::all_in(&self.writer.copy.with_file_name(""))
    }

    /// Has the copy follow the session's document, a moment later.
    pub(crate) fn keep_copy(&mut self, session: &mut Session) {
        let document = session.document();
        if session.is_quitting || !document.is_modified() {
            self.clear();
        } else if self.kept.replace(document.revision()) != Some(document.revision()) {
            let path = session.path().and_then(|path| std::path::absolute(path).ok());
            put(&self.writer.pending, Some((document.project().clone(), path)));
            _ = self.wake.send(());
        }
        if let Some(error) = take(&self.writer.failure).filter(|_| !self.has_warned) {
            self.has_warned = true;
            session.notify(Notice::warning(tr!("autosave-is-not-working"), error.to_string()));
        }
    }

    /// Returns whether all is written.
    pub(crate) fn write_now(&self) -> bool {
        self.writer.flush()
    }

    /// Has a panic on any thread write the copy first, since not every one unwinds as far as the editor.
    pub(crate) fn write_on_panic(&self) {
        let writer: Weak<CopyWriter> = Arc::downgrade(&self.writer);
        let previous = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            previous(panic);
            let Some(writer) = writer.upgrade() else { return };
            // The thread that holds the lock may be the one that panicked.
            for _ in 0..100 {
                match writer.note.try_lock() {
                    Ok(mut note) => return drop(writer.write(&mut note)),
                    Err(TryLockError::Poisoned(note)) => return drop(writer.write(&mut note.into_inner())),
                    Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
                }
            }
        }));
    }

    /// Removes the copy, once the work has been saved or given up.
    pub(crate) fn clear(&mut self) {
        if self.kept.take().is_some() {
            let mut note = self.writer.note.lock().unwrap_or_else(PoisonError::into_inner);
            _ = take(&self.writer.pending);
            *note = None;
            remove(&self.writer.copy);
        }
    }
}

impl AbandonedCopy {
    /// The abandoned copies in a folder, the newest first.
    fn all_in(folder: &Path) -> Vec<Self> {
        let mut copies: Vec<PathBuf> =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        copies.retain(|copy| copy.to_string_lossy().ends_with(project::EXTENSION));
        copies.sort();
        let adopt = |copy: PathBuf| {
            let mut note = File::options().read(true).append(true).create(true).open(note_of(&copy)).ok()?;
            let mut original = String::new();
            // On a disk that has no locks, a copy is better offered twice than never.
            if matches!(note.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
                return None;
            }
            _ = note.read_to_string(&mut original);
            Some(Self { copy, original: Some(original).filter(|path| !path.is_empty()).map(Into::into), _note: note })
        };
        copies.into_iter().rev().filter_map(adopt).collect()
    }

    pub(crate) fn age(&self) -> Option<Duration> {
        Self::age_of(&self.copy)
    }

    /// Whether the project's own file was written after the copy was.
    pub(crate) fn is_outdated(&self) -> bool {
        let ages = self.original.as_deref().and_then(Self::age_of).zip(self.age());
        ages.is_some_and(|(original, copy)| original < copy)
    }

    pub(crate) fn remove(&self) {
        remove(&self.copy);
    }

    fn age_of(path: &Path) -> Option<Duration> {
        path.metadata().ok()?.modified().ok()?.elapsed().ok()
    }
}
