//! A character as it is being built.

use glam::{Vec2, Vec3};

use crate::atlas::Atlas;
use crate::face::FaceStyle;
use crate::mesh::{Mesh, Weights};
use crate::skeleton::{Proportions, Skeleton};

/// Bones that swing, from the root to the tip.
pub(crate) struct Spring {
    pub(crate) bones: Vec<usize>,
    pub(crate) stiffness: f32,
    pub(crate) gravity: f32,
    /// A bone whose own movement does not swing it.
    pub(crate) center: Option<usize>,
}

pub(crate) struct Character {
    pub(crate) name: &'static str,
    pub(crate) proportions: Proportions,
    pub(crate) style: FaceStyle,
    pub(crate) skeleton: Skeleton,
    pub(crate) springs: Vec<Spring>,
    /// The bones that the panels of a skirt or a coat hang from, in order round from the front to the left.
    pub(crate) panels: Vec<usize>,
    pub(crate) atlas: Atlas,
    pub(crate) skin: Mesh,
    pub(crate) clothes: Mesh,
    pub(crate) hair: Mesh,
    /// For each lock over the face, its two edges from root to tip, as seen from the front in the head's space.
    pub(crate) fringe: Vec<Vec<[Vec2; 2]>>,
}

impl Character {
    /// A character with a neck and hands, and nothing else of the body: what shows of it depends on the clothes.
    pub(crate) fn new(name: &'static str, proportions: Proportions, style: FaceStyle) -> Self {
        let mut character = Self {
            name,
            proportions,
            style,
            skeleton: Skeleton::new(&proportions),
            springs: Vec::new(),
            panels: Vec::new(),
            atlas: Atlas::new(),
            skin: Mesh::default(),
            clothes: Mesh::default(),
            hair: Mesh::default(),
            fringe: Vec::new(),
        };
        character.neck_and_ears();
        character.hands();
        character
    }

    pub(crate) fn bound_to(&self, bone: &str) -> Weights {
        Weights::rigid(self.skeleton.index(bone))
    }

    /// Hangs a chain of bones along a path, from a fraction of the way down it. Returns the weights for any fraction.
    pub(crate) fn add_spring_chain(
        &mut self,
        parent: &str,
        path: &dyn Fn(f32) -> Vec3,
        from: f32,
        joints: usize,
        stiffness: f32,
    ) -> impl Fn(f32) -> Weights + use<> {
        let step = (1.0 - from) / joints as f32;
        let number = self.springs.len() + 1;
        let fractions = (0..=joints).map(|joint| from + step * joint as f32);
        let bones = self.skeleton.chain(
            Some(parent),
            (1..).zip(fractions.clone()).map(|(joint, along)| (format!("Swing{number}_{joint}"), path(along))),
        );
        let root = self.bound_to(parent);
        let joint_positions: Vec<(usize, f32)> = bones[..joints].iter().copied().zip(fractions).collect();
        // What is long and limp hangs, whichever way the head or the back is bent.
        self.springs.push(Spring { bones, stiffness, gravity: if stiffness < 1.0 { 0.3 } else { 0.04 }, center: None });
        move |along| root.clone().chain(&joint_positions, along, step / 2.0)
    }
}
