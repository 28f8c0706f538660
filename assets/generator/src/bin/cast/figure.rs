//! A character as it is being built.

use glam::{Vec2, Vec3};

use crate::atlas::Atlas;
use crate::features::Looks;
use crate::skeleton::{Build, Skeleton};
use crate::surface::{Skin, Surface};

/// Bones that swing, from the root to the tip.
pub(crate) struct Spring {
    pub(crate) bones: Vec<usize>,
    pub(crate) stiffness: f32,
    pub(crate) gravity: f32,
    /// A bone whose own movement does not swing it.
    pub(crate) center: Option<usize>,
}

pub(crate) struct Figure {
    pub(crate) name: &'static str,
    pub(crate) build: Build,
    pub(crate) looks: Looks,
    pub(crate) skeleton: Skeleton,
    pub(crate) springs: Vec<Spring>,
    /// The bones that the panels of a skirt or a coat hang from, in order round from the front to the left.
    pub(crate) panels: Vec<usize>,
    pub(crate) atlas: Atlas,
    pub(crate) skin: Surface,
    pub(crate) clothes: Surface,
    pub(crate) hair: Surface,
    /// For each lock over the face, its two edges from root to tip, as seen from the front in the head's space.
    pub(crate) fringe: Vec<Vec<[Vec2; 2]>>,
}

impl Figure {
    /// With a neck and hands, and nothing else of the body: what shows of it depends on the clothes.
    pub(crate) fn new(name: &'static str, build: Build, looks: Looks) -> Self {
        let mut figure = Self {
            name,
            build,
            looks,
            skeleton: Skeleton::new(&build),
            springs: Vec::new(),
            panels: Vec::new(),
            atlas: Atlas::new(),
            skin: Surface::default(),
            clothes: Surface::default(),
            hair: Surface::default(),
            fringe: Vec::new(),
        };
        figure.neck_and_ears();
        figure.hands();
        figure
    }

    pub(crate) fn follows(&self, bone: &str) -> Skin {
        Skin::of(self.skeleton.index(bone))
    }

    /// Hangs a chain of bones along a path, from a share of the way down it. Returns the skin for any share.
    pub(crate) fn swing(
        &mut self,
        parent: &str,
        path: &dyn Fn(f32) -> Vec3,
        from: f32,
        joints: usize,
        stiffness: f32,
    ) -> impl Fn(f32) -> Skin + use<> {
        let step = (1.0 - from) / joints as f32;
        let (number, shares) = (self.springs.len() + 1, (0..=joints).map(|joint| from + step * joint as f32));
        let bones = self.skeleton.chain(
            Some(parent),
            (1..).zip(shares.clone()).map(|(joint, along)| (format!("Swing{number}_{joint}"), path(along))),
        );
        let (root, handovers): (Skin, Vec<(usize, f32)>) =
            (self.follows(parent), bones[..joints].iter().copied().zip(shares).collect());
        // What is long and limp hangs, whichever way the head or the back is bent.
        self.springs.push(Spring { bones, stiffness, gravity: if stiffness < 1.0 { 0.3 } else { 0.04 }, center: None });
        move |along| root.clone().chain(&handovers, along, step / 2.0)
    }
}
