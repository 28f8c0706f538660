//! The editor's log: a file in the settings folder, which `tracing` writes to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tracing::dispatcher::DefaultGuard;
use tracing::{Dispatch, Level};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

use super::Services;

const FILE_NAME: &str = "koma.log";
/// A full log takes this name, in place of the one before it.
const OLD_FILE_NAME: &str = "koma.old.log";
const MAX_BYTES: u64 = 1 << 20;

pub(crate) struct Log {
    /// `None` where settings cannot be kept.
    path: Option<PathBuf>,
    dispatch: Dispatch,
}

/// Opens the file for each entry, so that several editors can share it and any of them can start it afresh.
struct LogWriter(PathBuf);

impl Write for LogWriter {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        let path = &self.0;
        std::fs::create_dir_all(path.with_file_name(""))?;
        if path.metadata().is_ok_and(|file| file.len() + entry.len() as u64 > MAX_BYTES) {
            std::fs::rename(path, path.with_file_name(OLD_FILE_NAME))?;
        }
        File::options().append(true).create(true).open(path)?.write(entry)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Log {
    pub(crate) fn new(settings_folder: Option<PathBuf>) -> Self {
        let path = settings_folder.map(|folder| folder.join(FILE_NAME));
        let dispatch = path.clone().map_or_else(Dispatch::none, |path| {
            // A log that cannot be written has nowhere to say so.
            let file = tracing_subscriber::fmt::layer()
                .log_internal_errors(false)
                .with_writer(move || LogWriter(path.clone()));
            let levels = Targets::new().with_default(Level::WARN).with_target("koma", Level::INFO);
            tracing_subscriber::registry().with(file).with(levels).into()
        });
        Self { path, dispatch }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Takes the calling thread's events, and those of the jobs that it starts, for as long as the guard is kept.
    pub(crate) fn enter(&self) -> DefaultGuard {
        tracing::dispatcher::set_default(&self.dispatch)
    }

    /// Takes the whole process's events from now on: those of every thread, panics, and the warnings that wgpu and
    /// the window give through `log`.
    pub(crate) fn install(self) {
        // They fail only where a program that embeds the editor has a log of its own, which then serves.
        _ = tracing::dispatcher::set_global_default(self.dispatch);
        _ = tracing_log::LogTracer::init_with_filter(tracing_log::log::LevelFilter::Warn);
        let previous = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            tracing::error!("{panic}\n{}", std::backtrace::Backtrace::force_capture());
            previous(panic);
        }));
    }
}

/// Shows the log in the system's viewer.
pub(crate) fn open(services: &mut Services) {
    let Some(path) = services.log.path() else { return };
    if let Err(cause) = services.host.open_file(path) {
        services.dialogs.error(label!("the-log-could-not-be-opened"), cause.at(path));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_keeps_its_latest_entries_within_a_bounded_size() {
        let folder = tempfile::tempdir().unwrap();
        let log = Log::new(Some(folder.path().into()));
        let _log = log.enter();
        let filler = "x".repeat(10_000);
        for number in 0..500 {
            tracing::info!("entry {number} {filler}");
        }
        let sizes: Vec<u64> =
            folder.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().len()).collect();
        assert!(sizes.len() == 2 && sizes.iter().all(|size| *size <= MAX_BYTES), "{sizes:?}");
        assert!(std::fs::read_to_string(log.path().unwrap()).unwrap().contains("entry 499 "));
    }
}
