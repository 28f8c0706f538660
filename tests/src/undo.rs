//! Undo, redo and gestures.

use koma_authoring::edit::{Document, Gesture};
use koma_authoring::{project, samples};

use crate::support::property::check;
use crate::support::{Folder, frame_at, player, random_edits};

fn set_length(document: &mut Document, gesture: Option<u64>, length: i32) {
    document.edit("Trim", gesture.map(Gesture), |project| project.scenes[0].cuts[0].length = length);
}

#[test]
fn random_edits_undo_to_the_start_redo_to_the_end_and_survive_save_and_load() {
    let folder = Folder::new();
    let mut edit_count = 0;
    let mut step_count = 0;
    check(12, random_edits::edits(150), |edits| {
        let mut document = Document::new(samples::sample("greeting").unwrap());
        let mut states = vec![document.project().clone()];
        for edit in &edits {
            document.edit("Edit", None, |project| edit.apply(project));
            if states.last() != Some(document.project()) {
                states.push(document.project().clone());
            }
        }
        assert_eq!(document.undo_steps(), states.len() - 1);
        edit_count += edits.len();
        step_count += document.undo_steps();

        let path = folder.join("random.koma.ron");
        project::save(document.project(), &path).unwrap();
        let loaded = project::load(&path).unwrap();
        assert_eq!(&loaded, document.project());
        assert!(frame_at(&player(&loaded), 7) == frame_at(&player(document.project()), 7));

        for state in states.iter().rev().skip(1) {
            assert!(document.undo() && document.project() == state);
        }
        assert!(!document.undo() && !document.is_modified());
        for state in &states[1..] {
            assert!(document.redo() && document.project() == state);
        }
    });
    assert!(step_count * 10 > edit_count * 6, "only {step_count} of {edit_count} edits changed anything");
}

#[test]
fn a_gesture_is_one_step_and_the_next_is_another() {
    let mut document = Document::new(Default::default());
    for length in 50..60 {
        set_length(&mut document, Some(1), length);
    }
    set_length(&mut document, Some(2), 70);
    document.end_gesture();
    set_length(&mut document, Some(2), 80);
    let lengths: Vec<i32> =
        std::iter::from_fn(|| document.undo().then(|| document.project().scenes[0].cuts[0].length)).collect();
    assert_eq!(lengths, [70, 59, 48]);
}

#[test]
fn what_changes_nothing_leaves_no_step_and_keeps_redo() {
    let mut document = Document::new(Default::default());
    set_length(&mut document, None, 10);
    document.undo();
    set_length(&mut document, None, 48);
    for length in [30, 48] {
        set_length(&mut document, Some(1), length);
    }
    document.end_gesture();
    set_length(&mut document, Some(2), 5);
    document.cancel_gesture();
    assert_eq!(
        (document.undo_steps(), document.is_modified(), document.next_redo().map(|step| step.label)),
        (0, false, Some("Trim"))
    );
}

#[test]
fn a_step_shares_the_cuts_that_it_did_not_touch() {
    let mut document = Document::new(samples::sample("greeting").unwrap());
    let before = document.project().clone();
    set_length(&mut document, None, 10);
    let shared =
        |index: usize| std::ptr::eq(&*before.scenes[0].cuts[index], &*document.project().scenes[0].cuts[index]);
    assert_eq!([shared(0), shared(1)], [false, true]);
}
