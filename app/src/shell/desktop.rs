//! The real desktop's file dialogs, settings folder, language, sound and file viewer.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use super::{FileMode, FileRequest, Host, Reply};
use crate::services::audio::AudioFeed;
use koma_core::base::Message;

pub(super) struct Desktop;
/// Nobody cancels a dialog this fast, so an empty answer within it means that none was shown.
const QUICKEST_CANCEL: Duration = Duration::from_millis(200);

impl Host for Desktop {
    fn choose_files(&mut self, request: FileRequest, reply: Reply) {
        let mut dialog = rfd::AsyncFileDialog::new().set_title(request.title);
        if !request.extensions.is_empty() {
            let upper = request.extensions.iter().map(|extension| extension.to_uppercase());
            let both: Vec<String> = request.extensions.iter().map(|&extension| extension.into()).chain(upper).collect();
            dialog = dialog.add_filter(request.extensions.join(", "), &both);
        }
        if let Some(folder) = request.folder {
            dialog = dialog.set_directory(folder);
        }
        // macOS wants a dialog started on this thread; only the waiting moves to another.
        let chosen = match request.mode {
            FileMode::Open => listed(dialog.pick_file()),
            FileMode::Save(name) => listed(dialog.set_file_name(name).save_file()),
            FileMode::Folder => listed(dialog.pick_folder()),
            FileMode::OpenMany => {
                let files = dialog.pick_files();
                Box::pin(async { files.await.unwrap_or_default() })
            }
        };
        let opened = Instant::now();
        std::thread::spawn(move || {
            let paths: Vec<PathBuf> = pollster::block_on(chosen).iter().map(|file| file.path().into()).collect();
            let never_shown = cfg!(target_os = "linux") && paths.is_empty() && opened.elapsed() < QUICKEST_CANCEL;
            reply(if never_shown { Err(label!("file-dialog-unavailable-help").into()) } else { Ok(paths) });
        });
    }

    fn settings_folder(&self) -> Option<PathBuf> {
        std::env::var_os("KOMA_SETTINGS").map(PathBuf::from).or_else(|| Some(dirs::config_dir()?.join("koma")))
    }

    fn language(&self) -> Option<String> {
        sys_locale::get_locale()
    }

    fn open_speaker(&mut self, feed: AudioFeed) -> Result<Box<dyn Any>, Message> {
        Ok(Box::new(super::speaker::open(feed)?))
    }

    fn open_file(&mut self, path: &Path) -> Result<(), Message> {
        ::open::that_detached(path).map_err(|error| {
            tracing::warn!("no viewer opened {}: {error}", path.display());
            label!("no-program-opens-this-file").into()
        })
    }
}

type Chosen = Pin<Box<dyn Future<Output = Vec<rfd::FileHandle>> + Send>>;

fn listed(file: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static) -> Chosen {
    Box::pin(async { file.await.into_iter().collect() })
}
