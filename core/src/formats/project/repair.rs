//! Restores what the editor relies on and a merge or a text editor can break.

use std::collections::HashSet;

use crate::document::{Behaviors, Cut, Id, Project, Scene};

/// Every project gets a scene, every scene an enabled cut, and every copy of something an id of its own.
pub(super) fn repair(project: &mut Project) {
    if project.scenes.is_empty() {
        project.scenes.push(Scene::default().into());
    }
    make_distinct(project.characters.iter_mut().map(|character| &mut character.id));
    make_distinct(project.motions.iter_mut().map(|motion| &mut motion.id));
    make_distinct(project.looks.iter_mut().map(|look| &mut look.id));
    make_distinct(project.poses.iter_mut().map(|pose| &mut pose.id));
    make_distinct(project.expressions.iter_mut().map(|expression| &mut expression.id));
    make_distinct(project.scenes.iter_mut().map(|scene| &mut scene.id));
    make_distinct(project.effects.iter_mut().map(|effect| &mut effect.id));
    repair_behaviors(&mut project.behaviors);
    for scene in &mut project.scenes {
        if scene.enabled_cuts().next().is_none() {
            scene.insert_cut(0);
        }
        make_distinct(scene.actors.iter_mut().map(|actor| &mut actor.id));
        make_distinct(scene.cuts.iter_mut().map(|cut| &mut cut.id));
        make_distinct(scene.cuts.iter_mut().flat_map(|cut| &mut cut.lines).map(|line| &mut line.id));
        make_distinct(scene.music.iter_mut().map(|clip| &mut clip.id));
        let performances = scene.cuts.iter_mut().flat_map(|cut| cut.actors.values_mut());
        make_distinct(performances.flat_map(|performance| &mut performance.motions).map(|clip| &mut clip.id));
        for cut in &mut scene.cuts {
            make_clips_distinct(cut);
            cut.number_takes();
        }
    }
}

/// Gives every tree, node, key, sensor and declared node an id of its own.
pub fn repair_behaviors(behaviors: &mut Behaviors) {
    make_distinct(behaviors.trees.iter_mut().map(|tree| &mut tree.id));
    make_distinct(behaviors.declared.iter_mut().map(|declaration| &mut declaration.id));
    for tree in &mut behaviors.trees {
        make_distinct(tree.nodes.iter_mut().map(|node| &mut node.id));
        make_distinct(tree.keys.iter_mut().map(|key| &mut key.id));
        make_distinct(tree.sensors.iter_mut().map(|sensor| &mut sensor.id));
    }
}

/// The first keeps its id, and so whatever refers to it. The others' new ids are the same at every load.
fn make_distinct<'a, T: 'a>(ids: impl Iterator<Item = &'a mut Id<T>>) {
    let mut seen = HashSet::new();
    for id in ids {
        while !seen.insert(*id) {
            *id = Id::from_bits(next_bits(id.bits()));
        }
    }
}

/// The same for a cut's clips, among those of each kind.
fn make_clips_distinct(cut: &mut Cut) {
    let mut seen = HashSet::new();
    cut.for_each_clip(|clip| {
        while !seen.insert(clip.clip_id()) {
            clip.set_id_bits(next_bits(clip.clip_id().bits()));
        }
    });
}

fn next_bits(bits: u64) -> u64 {
    fastrand::Rng::with_seed(bits).u64(..)
}
