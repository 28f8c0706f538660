//! A project as an undo step holds it: without the cuts that it shares with the project on the step's other side.
//!
//! Sharing alone would leave each step a pointer for every cut of a feature film.

use std::ops::Range;

use koma_core::document::{Cut, Project, Scene, Shared};

#[derive(Debug)]
pub(super) struct Snapshot {
    project: Project,
    gaps: Vec<Gap>,
}

/// A scene of a snapshot that holds only the cuts which take the place of some of its neighbour's.
#[derive(Debug)]
struct Gap {
    /// The scene's place in the snapshot, and in the neighbour.
    scenes: [usize; 2],
    replaced: Range<usize>,
}

fn scene_with_cuts(scene: &Scene, cuts: &[Shared<Cut>]) -> Scene {
    Scene {
        name: scene.name.clone(),
        set: scene.set.clone(),
        variants: scene.variants.clone(),
        distant: scene.distant.clone(),
        actors: scene.actors.clone(),
        groups: scene.groups.clone(),
        music: scene.music.clone(),
        lanes: scene.lanes.clone(),
        controls: scene.controls.clone(),
        cuts: cuts.into(),
        ..*scene
    }
}

impl Snapshot {
    /// Leaves in `spares` the scenes that it has hollowed out.
    pub(super) fn new(mut project: Project, neighbour: &Project, spares: &mut Vec<Shared<Scene>>) -> Self {
        let mut gaps = Vec::new();
        spares.clear();
        for (own_index, scene) in project.scenes.iter_mut().enumerate() {
            let other = neighbour.scenes.iter().enumerate().find(|(_, other)| other.id == scene.id && !other.is(scene));
            if let Some((index, other)) = other {
                let [kept, replaced] = Shared::differing(&scene.cuts, &other.cuts);
                spares.push(std::mem::replace(scene, scene_with_cuts(scene, &scene.cuts[kept]).into()));
                gaps.push(Gap { scenes: [own_index, index], replaced });
            }
        }
        Self { project, gaps }
    }

    /// The whole project. A spare scene's list of cuts is nearly right, and mending it is quicker than counting a new
    /// reference to every cut.
    pub(super) fn restore(mut self, neighbour: &Project, spares: &mut [Shared<Scene>]) -> Project {
        for Gap { scenes, replaced } in self.gaps {
            let scene = &mut *self.project.scenes[scenes[0]];
            let other = &neighbour.scenes[scenes[1]].cuts;
            let spare = spares.iter_mut().find(|spare| spare.id == scene.id).and_then(Shared::unshared);
            let mut cuts = spare.map(|spare| std::mem::take(&mut spare.cuts)).unwrap_or_default();
            let mut count = 0;
            for part in [&other[..replaced.start], &scene.cuts, &other[replaced.end..]] {
                let stale = cuts[count..].iter_mut().zip(part).filter(|(cut, wanted)| !cut.is(wanted));
                for (cut, wanted) in stale {
                    *cut = wanted.clone();
                }
                cuts.extend_from_slice(&part[(cuts.len() - count).min(part.len())..]);
                count += part.len();
            }
            cuts.truncate(count);
            scene.cuts = cuts;
        }
        self.project
    }
}
