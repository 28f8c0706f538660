//! What holds for every kind of clip. A new kind is tested here with no change.

use std::collections::HashSet;

use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::{Actor, ClipKind, Item, Lane, Project, Scene, Trim};

use super::empty_cuts;
use crate::support::{Folder, player};

/// Two cuts of 48 frames, and a clip on frame 30 of the first that lasts 10 frames if its kind lasts at all.
fn project_with(kind: ClipKind) -> (Project, Item) {
    let mut project = empty_cuts(&[48, 48]);
    let scene = &mut *project.scenes[0];
    scene.actors.push(Actor::default());
    let mut clip = kind.new_clip();
    clip.set_start(30);
    clip.set_length(10);
    clip.insert_into(&mut scene.cuts[0], Some(scene.actors[0].id)).unwrap();
    let item = Item::Clip(scene.cuts[0].id, clip.clip_id());
    (project, item)
}

/// The starts of each cut's clips.
fn starts(scene: &Scene) -> Vec<Vec<i32>> {
    scene.cuts.iter().map(|cut| cut.clips().map(|clip| clip.start()).collect()).collect()
}

#[test]
fn each_kind_has_a_key_and_a_lane_of_its_own() {
    let keys: HashSet<&str> = ClipKind::ALL.iter().map(|kind| kind.info().key).collect();
    assert_eq!(keys.len(), ClipKind::ALL.len());
    for &kind in ClipKind::ALL {
        let (mut project, item) = project_with(kind);
        let scene = &mut *project.scenes[0];
        let other_kinds = ClipKind::ALL.iter().filter(|other| **other != kind);
        for &other in other_kinds {
            scene.cuts[0].clear_lane(Lane::Clips(other));
        }
        assert!(scene.clip(&item).is_some(), "{kind:?}");
        scene.cuts[0].clear_lane(Lane::Clips(kind));
        assert_eq!(scene.clip(&item).is_none(), kind.info().lane.is_some(), "{kind:?}");
    }
}

#[test]
fn each_kind_is_moved_copied_saved_and_removed() {
    let folder = Folder::new();
    for &kind in ClipKind::ALL {
        let (mut project, item) = project_with(kind);
        let scene = &mut *project.scenes[0];
        let moved = scene.retime(&[item], |frame| frame + 25).unwrap();
        assert_eq!(starts(scene), [vec![], vec![7]], "{kind:?}");

        let copied = scene.copy(&moved).unwrap();
        let pasted = scene.paste(&copied, 60, None).unwrap();
        assert_eq!(starts(scene), [vec![], vec![7, 12]], "{kind:?}");
        assert_ne!(pasted, moved, "{kind:?}");

        let file = folder.join(&format!("{kind:?}.koma.ron"));
        project::save(&project, &file).unwrap();
        assert_eq!(project::load(&file).unwrap().scenes, project.scenes, "{kind:?}");

        let scene = project.scenes[0].id;
        project.remove(scene, &moved[0]);
        assert_eq!(starts(&project.scenes[0]), [vec![], vec![12]], "{kind:?}");
    }
}

#[test]
fn each_kind_keeps_its_time_through_a_split_and_a_join() {
    for &kind in ClipKind::ALL {
        let (mut project, _) = project_with(kind);
        let first = project.scenes[0].cuts[0].id;
        project.scenes[0].split_cut(first, 20).unwrap();
        assert_eq!(starts(&project.scenes[0]), [vec![], vec![10], vec![]], "{kind:?}");
        let compiled = player(&project);
        project.scenes[0].join_cuts(first, &compiled).unwrap();
        assert_eq!(starts(&project.scenes[0]), [vec![30], vec![]], "{kind:?}");
    }
}

#[test]
fn trimming_a_start_keeps_the_end() {
    for &kind in ClipKind::ALL {
        let (mut project, item) = project_with(kind);
        let rate = project.scenes[0].rate;
        let clip = project.scenes[0].clip_mut(&item).unwrap();
        let expected = if clip.length().is_some() { (34, Some(6)) } else { (30, None) };
        clip.move_start(Trim { frames: 4, shown_length: 10, latest_start: 47, rate });
        assert_eq!((clip.start(), clip.length()), expected, "{kind:?}");
    }
}
