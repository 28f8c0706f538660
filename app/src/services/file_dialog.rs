//! Asks for files through the system's dialog, which answers on a later frame.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use koma_core::base::{Label, Message};

use super::host::{FileMode, FileRequest};
use super::{EditorContext, messages};
use crate::ui::tr;

type OnChosen = Box<dyn FnOnce(&mut EditorContext, Vec<PathBuf>)>;

/// A file dialog that is waiting for its answer.
pub(crate) struct OpenFileDialog {
    answer: Receiver<Result<Vec<PathBuf>, Message>>,
    then: OnChosen,
}

/// Shows a file dialog, unless one is showing. `then` runs only if something is chosen.
pub(crate) fn ask(
    context: &mut EditorContext,
    title: Label,
    mode: FileMode,
    extensions: &[&'static str],
    then: impl FnOnce(&mut EditorContext, Vec<PathBuf>) + 'static,
) {
    if context.services.file_dialog.is_some() {
        return;
    }
    let project_folder = context.session.path().and_then(Path::parent).map(Path::to_owned);
    let folder =
        context.services.settings.last_folder.clone().or(project_folder).or_else(|| std::env::current_dir().ok());
    let (sender, answer) = channel();
    let egui = context.services.egui.clone();
    let reply = Box::new(move |paths| {
        _ = sender.send(paths);
        egui.request_repaint();
    });
    context
        .services
        .host
        .choose_files(FileRequest { title: tr(title), mode, extensions: extensions.into(), folder }, reply);
    context.services.file_dialog = Some(OpenFileDialog { answer, then: Box::new(then) });
}

/// Asks where to write a file, and gives its name the extension if it lacks it.
pub(crate) fn ask_where_to_save(
    context: &mut EditorContext,
    title: Label,
    stem: &str,
    extension: &'static str,
    then: impl FnOnce(&mut EditorContext, PathBuf) + 'static,
) {
    let last = extension.rsplit('.').next().unwrap_or(extension);
    ask(context, title, FileMode::Save(format!("{stem}.{extension}")), &[last], move |context, mut paths| {
        let mut path = paths.remove(0);
        if !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(last)) {
            let missing =
                if path.extension().is_some_and(|found| extension.starts_with(&format!("{}.", found.display()))) {
                    last
                } else {
                    extension
                };
            path.as_mut_os_string().push(format!(".{missing}"));
            // The dialog asked about overwriting another name.
            if path.exists() {
                let advice = messages::file_already_exists(&path);
                return context.services.dialogs.error(label!("nothing-was-written-label"), advice);
            }
        }
        then(context, path);
    });
}

pub(crate) fn poll(context: &mut EditorContext) {
    let Some(pending) = context.services.file_dialog.take() else { return };
    match pending.answer.try_recv() {
        Err(TryRecvError::Empty) => context.services.file_dialog = Some(pending),
        Ok(Ok(paths)) if !paths.is_empty() => {
            context.services.settings.last_folder = paths[0].parent().map(Path::to_owned);
            (pending.then)(context, paths);
        }
        Ok(Err(advice)) => context.services.dialogs.error(label!("no-file-dialog-could-be-opened"), advice),
        Ok(Ok(_)) | Err(TryRecvError::Disconnected) => {}
    }
}
