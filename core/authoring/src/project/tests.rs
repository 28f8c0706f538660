//! Saves that fail at each of their steps in turn.

use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::path::Path;

use koma_core::document::Project;

use super::backups::MOST_KEPT;
use super::{backup_path, load, save};

thread_local! {
    /// How many more steps succeed, and how the next one fails.
    static FAILURE: Cell<Option<(usize, ErrorKind)>> = const { Cell::new(None) };
}

pub(crate) fn fail_if_due() -> io::Result<()> {
    let Some((left, kind)) = FAILURE.take() else { return Ok(()) };
    FAILURE.set(left.checked_sub(1).map(|left| (left, kind)));
    if left == 0 { Err(kind.into()) } else { Ok(()) }
}

fn named(number: usize) -> Project {
    let mut project = Project::default();
    project.scenes[0].name = number.to_string();
    project
}

fn number_in(path: &Path) -> Option<usize> {
    load(path).ok()?.scenes[0].name.parse().ok()
}

#[test]
fn whichever_step_fails_the_old_project_is_whole_and_no_backup_is_lost() {
    let causes = [
        (ErrorKind::StorageFull, "the disk is full"),
        (ErrorKind::ReadOnlyFilesystem, "read-only"),
        (ErrorKind::PermissionDenied, "denied"),
    ];
    for ((kind, words), earlier, steps) in causes.into_iter().flat_map(|own| [(own, 1, 11), (own, 4, 9)]) {
        for step in 0..=steps {
            let folder = tempfile::tempdir().expect("there is a temporary folder");
            let (path, latest) = (folder.path().join("a.koma.ron"), named(earlier));
            (0..earlier).for_each(|number| assert_eq!(save(&named(number), &path), Ok(())));
            FAILURE.set(Some((step, kind)));
            let saved = save(&latest, &path);
            assert_eq!(FAILURE.take().is_some(), step == steps, "the save has another number of steps");
            assert_eq!(saved.is_err_and(|error| error.cause.contains(words)), step < steps, "step {step}");
            assert_eq!(number_in(&path), Some(earlier - usize::from(step < steps)), "step {step}");
            let files =
                [folder.path().into(), folder.path().join(".koma")].into_iter().flat_map(std::fs::read_dir).flatten();
            assert!(files.flatten().all(|own| !own.file_name().to_string_lossy().ends_with(".tmp")), "step {step}");

            assert_eq!(save(&latest, &path), Ok(()));
            let kept: Vec<usize> = (1..=MOST_KEPT).filter_map(|age| number_in(&backup_path(&path, age))).collect();
            assert_eq!(kept, (0..earlier).rev().collect::<Vec<_>>(), "step {step}");
        }
    }
}
