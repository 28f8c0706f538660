//! Saves that fail at each of their steps in turn.

use std::io::ErrorKind;
use std::path::Path;

use koma_core::document::Project;

use super::backups::MOST_KEPT;
use super::{backup_path, load, save};
use crate::files::failures::{cancel_failure, fail_after};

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
    for ((kind, words), earlier, steps) in causes.into_iter().flat_map(|cause| [(cause, 1, 11), (cause, 4, 9)]) {
        for step in 0..=steps {
            let folder = tempfile::tempdir().expect("there is a temporary folder");
            let path = folder.path().join("a.koma.ron");
            let latest = named(earlier);
            for number in 0..earlier {
                assert_eq!(save(&named(number), &path), Ok(()));
            }
            fail_after(step, kind);
            let saved = save(&latest, &path);
            assert_eq!(cancel_failure(), step == steps, "the save has another number of steps");
            assert_eq!(saved.is_err_and(|error| error.cause.to_string().contains(words)), step < steps, "step {step}");
            assert_eq!(number_in(&path), Some(earlier - usize::from(step < steps)), "step {step}");
            let files =
                [folder.path().into(), folder.path().join(".koma")].into_iter().flat_map(std::fs::read_dir).flatten();
            assert!(files.flatten().all(|entry| !entry.file_name().to_string_lossy().ends_with(".tmp")), "step {step}");

            assert_eq!(save(&latest, &path), Ok(()));
            let kept: Vec<usize> = (1..=MOST_KEPT).filter_map(|age| number_in(&backup_path(&path, age))).collect();
            assert_eq!(kept, (0..earlier).rev().collect::<Vec<_>>(), "step {step}");
        }
    }
}
