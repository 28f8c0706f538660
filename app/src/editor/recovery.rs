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

use egui::Ui;
use koma_authoring::project;
use koma_core::document::Project;
use koma_core::formats::{FileError, describe_io_error};

use super::Editor;
use super::dialogs::question;
use super::files::Next;
use super::notices::Notice;
use super::session::project_name;
use crate::ui::{fill, tr};

const FOLDER: &str = "recovery";
const NOTE: &str = "note";
/// From a change to its copy, unless copies take so long that they would fill more than a tenth of the time.
const DELAY: Duration = Duration::from_secs(2);

/// A project with unsaved changes, and its file if it has one.
type Work = (Project, Option<PathBuf>);

struct Keeper {
    copy: PathBuf,
    /// What is still to be written.
    pending: Mutex<Option<Work>>,
    /// It holds the project's path. `None` while there is no copy. It is locked all through a write.
    note: Mutex<Option<File>>,
    failure: Mutex<Option<FileError>>,
}

pub(super) struct Recovery {
    keeper: Arc<Keeper>,
    wake: Sender<()>,
    /// The document's revision that the copy is, or will be, of.
    kept: Option<u64>,
    has_warned: bool,
}

/// The copy of an editor that has gone. It is locked, so that no other offers it too.
pub(super) struct Orphan {
    copy: PathBuf,
    original: Option<PathBuf>,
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

impl Keeper {
    fn write(&self, note: &mut Option<File>) -> Result<(), FileError> {
        let Some((project, original)) = take(&self.pending) else { return Ok(()) };
        let mut write_note = || {
            std::fs::create_dir_all(self.copy.with_file_name(""))?;
            let opened =
                note.take().map_or_else(|| File::create(note_of(&self.copy)).inspect(|own| _ = own.try_lock()), Ok)?;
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
    pub(super) fn new(settings: Option<PathBuf>) -> (Self, Vec<Orphan>) {
        let folder = settings.unwrap_or_else(|| std::env::temp_dir().join("koma")).join(FOLDER);
        let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let copy = folder.join(format!("{since_1970}-{}.{}", std::process::id(), project::EXTENSION));
        let (pending, note, failure) = Default::default();
        let (keeper, (wake, woken)) = (Arc::new(Keeper { copy, pending, note, failure }), channel());
        let (weak, mut delay) = (Arc::downgrade(&keeper), DELAY);
        std::thread::spawn(move || {
            while woken.recv().is_ok() {
                std::thread::sleep(delay);
                woken.try_iter().for_each(drop);
                let start = Instant::now();
                weak.upgrade().map(|own| own.flush());
                delay = DELAY.max(10 * start.elapsed());
            }
        });
        (Self { keeper, wake, kept: None, has_warned: false }, Orphan::all_in(&folder))
    }

    /// Has a panic on any thread write the copy first, since not every one unwinds as far as the editor.
    pub(super) fn write_on_panic(&self) {
        let (keeper, previous): (Weak<Keeper>, _) = (Arc::downgrade(&self.keeper), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            previous(panic);
            let Some(keeper) = keeper.upgrade() else { return };
            // The thread that holds the lock may be the one that panicked.
            for _ in 0..100 {
                match keeper.note.try_lock() {
                    Ok(mut note) => return drop(keeper.write(&mut note)),
                    Err(TryLockError::Poisoned(note)) => return drop(keeper.write(&mut note.into_inner())),
                    Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(50)),
                }
            }
        }));
    }

    /// Once the work has been saved or given up.
    pub(super) fn clear(&mut self) {
        if self.kept.take().is_some() {
            let mut note = self.keeper.note.lock().unwrap_or_else(PoisonError::into_inner);
            (_, *note) = (take(&self.keeper.pending), None);
            remove(&self.keeper.copy);
        }
    }
}

impl Drop for Editor {
    /// The window may be lost with no chance to ask, as when its graphics device is.
    fn drop(&mut self) {
        self.keep_recovery_copy();
        self.recovery.keeper.flush();
    }
}

impl Orphan {
    /// The newest comes first.
    fn all_in(folder: &Path) -> Vec<Self> {
        let mut copies: Vec<PathBuf> =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|own| own.path()).collect();
        copies.retain(|own| own.to_string_lossy().ends_with(project::EXTENSION));
        copies.sort();
        let adopt = |copy: PathBuf| {
            let (mut note, mut original) =
                (File::options().read(true).append(true).create(true).open(note_of(&copy)).ok()?, String::new());
            // On a disk that has no locks, a copy is better offered twice than never.
            if matches!(note.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
                return None;
            }
            _ = note.read_to_string(&mut original);
            Some(Self { copy, original: Some(original).filter(|own| !own.is_empty()).map(Into::into), _note: note })
        };
        copies.into_iter().rev().filter_map(adopt).collect()
    }

    fn age_of(path: &Path) -> Option<Duration> {
        path.metadata().ok()?.modified().ok()?.elapsed().ok()
    }
}

impl Editor {
    pub(super) fn keep_recovery_copy(&mut self) {
        let (document, recovery) = (self.session.document(), &mut self.recovery);
        if self.quitting || !document.is_modified() {
            recovery.clear();
        } else if recovery.kept.replace(document.revision()) != Some(document.revision()) {
            let path = self.session.path().and_then(|own| std::path::absolute(own).ok());
            put(&recovery.keeper.pending, Some((document.project().clone(), path)));
            _ = recovery.wake.send(());
        }
        if let Some(error) =
            take(&recovery.keeper.failure).filter(|_| !std::mem::replace(&mut recovery.has_warned, true))
        {
            self.notify(Notice::new(tr("Autosave is not working"), error.to_string()));
        }
    }

    /// Returns whether the dialog is done with.
    pub(super) fn recovery_dialog(&mut self, ui: &mut Ui, orphan: &Arc<Orphan>) -> bool {
        let name = orphan.original.as_deref().map_or_else(|| tr("Untitled"), project_name);
        let age = match Orphan::age_of(&orphan.copy).unwrap_or_default().as_secs() / 60 {
            0..2 => tr("a moment ago"),
            minutes @ 2..120 => fill("{0} minutes ago", &[&minutes]),
            minutes @ 120..2880 => fill("{0} hours ago", &[&(minutes / 60)]),
            minutes => fill("{0} days ago", &[&(minutes / 1440)]),
        };
        let text = fill(
            "Koma stopped before it was saved. A copy was kept {0}. Recovering it changes no file until you save.",
            &[&age],
        );
        let answer = question(ui, &fill("Recover {0}?", &[&name]), &text, &["Recover", "Later", "Discard"]);
        match answer {
            Some("Recover") => self.leave_for(Next::Recover(Arc::clone(orphan))),
            Some("Discard") => remove(&orphan.copy),
            _ => {}
        }
        answer.is_some()
    }

    pub(super) fn recover(&mut self, orphan: &Orphan) {
        let Some(project) = self.read_project(&orphan.copy) else { return };
        self.replace_project(project, orphan.original.clone());
        let ages = orphan.original.as_deref().and_then(Orphan::age_of).zip(Orphan::age_of(&orphan.copy));
        self.session.mark_unsaved(ages.is_some_and(|(original, copy)| original < copy));
        // The old copy goes only once this editor has its own.
        self.keep_recovery_copy();
        if self.recovery.keeper.flush() {
            remove(&orphan.copy);
        }
    }
}
