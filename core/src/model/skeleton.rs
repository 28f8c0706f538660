//! Finding bones in a model, and changing which nodes play them.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat};

use super::standing::{self, Standing};
use super::{Bone, Extents, Humanoid, Model, Pose, Rest, mapping, messages};
use crate::base::{Label, Message, OnceCache, Pooled, RecentCache};

impl Model {
    /// Works out all that follows from the nodes, the meshes and the bone map.
    pub(crate) fn measure(&mut self) {
        self.humanoid = self.missing_bones().is_empty().then(|| Humanoid::new(&self.bone_map));
        let mut standing = None;
        if !self.format.is_vrm() {
            self.facing = Quat::IDENTITY;
            standing = Standing::find(self);
            let pose = standing.as_ref().map_or_else(|| self.rest_pose(), |standing| standing.pose(self));
            self.facing = super::rest::facing(self, &pose).unwrap_or(Quat::IDENTITY);
        }
        self.extents = Extents::measure(self);
        self.rest = Rest::measure(self, standing);
        self.face = OnceCache::default();
        self.shape = OnceCache::default();
        self.anatomy = OnceCache::default();
        self.clip_contacts = RecentCache::default();
        for clip in &mut self.clips {
            clip.root_motion.take();
        }
    }

    pub(crate) fn guess_bones(&mut self) {
        self.bone_map = mapping::guess(self);
        if self.is_capture() && self.missing_bones().is_empty() && standing::has_sides_exchanged(self) {
            self.bone_map = standing::with_sides_exchanged(&self.bone_map);
            self.warnings.push(messages::bone_sides_exchanged());
        }
    }

    /// Whether the file has motion alone, with neither a mesh nor a specification to say how it stands.
    pub(super) fn is_capture(&self) -> bool {
        !self.has_geometry() && !self.format.is_vrm()
    }

    /// A copy in which bones, by name, are played by other nodes, by [`Self::node_key`], or by none.
    pub(crate) fn remapped(&self, changes: &BTreeMap<String, Option<String>>) -> Self {
        let mut model = self.clone();
        for (bone, key) in changes.iter().filter_map(|(name, key)| Some((Bone::from_name(name)?, key))) {
            match key.as_ref().map(|key| self.node_with_key(key)) {
                Some(Some(node)) => {
                    model.bone_map.retain(|_, mapped| *mapped != node);
                    model.bone_map.insert(bone, node);
                }
                Some(None) => model
                    .warnings
                    .push(messages::bone_mapped_to_missing_node(bone.label(), key.as_deref().unwrap_or_default())),
                None => _ = model.bone_map.remove(&bone),
            }
        }
        model.measure();
        model
    }

    /// The bones that must be mapped before the model is a humanoid. A VRM needs only hips.
    pub fn missing_bones(&self) -> Vec<Bone> {
        let needed = if self.format.is_vrm() { &[Bone::Hips] } else { &Bone::REQUIRED[..] };
        needed.iter().copied().filter(|bone| !self.bone_map.contains_key(bone)).collect()
    }

    /// Says which bones are missing. `None` for a humanoid.
    pub fn mapping_fault(&self) -> Option<Message> {
        let missing: Vec<Label> = self.missing_bones().iter().map(|bone| bone.label()).collect();
        (!missing.is_empty()).then(|| messages::bones_unmapped(missing))
    }

    /// Mapped bones whose nodes do not hang from the bone above them, each with that bone. Parents come first.
    pub fn unjoined_bones(&self) -> Vec<(Bone, Bone)> {
        let unjoined = |(&bone, &node): (&Bone, &usize)| {
            let above = bone.ancestors().find(|above| self.bone_map.contains_key(above))?;
            self.ancestry(node).all(|ancestor| ancestor != self.bone_map[&above]).then_some((bone, above))
        };
        self.bone_map.iter().filter_map(unjoined).collect()
    }

    /// Whether the model has joints, unlike a prop or a set.
    pub fn has_skeleton(&self) -> bool {
        !self.skins.is_empty() || !self.bone_map.is_empty() || (!self.has_geometry() && self.nodes.len() > 1)
    }

    /// The nodes that an artist would call bones.
    pub fn joints(&self) -> Vec<usize> {
        let mut is_joint = vec![self.skins.is_empty(); self.nodes.len()];
        let skinned = self.skins.iter().flat_map(|skin| &skin.joints);
        for &node in skinned.chain(self.bone_map.values()) {
            is_joint[node] = true;
        }
        for (index, node) in self.nodes.iter().enumerate() {
            is_joint[index] |=
                node.parent.is_some_and(|parent| is_joint[parent]) && self.parts.iter().all(|part| part.node != index);
        }
        (0..self.nodes.len()).filter(|&node| is_joint[node]).collect()
    }

    /// What a project calls a node: its name, with its number if that alone would not tell it.
    pub fn node_key(&self, node: usize) -> String {
        let name = &self.nodes[node].name;
        let is_ambiguous = name.is_empty() || self.nodes[..node].iter().any(|earlier| earlier.name == *name);
        if is_ambiguous { format!("{name}#{node}") } else { name.clone() }
    }

    /// The node that a [`Self::node_key`] stands for.
    pub fn node_with_key(&self, key: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == key && !key.is_empty()).or_else(|| {
            let (name, number) = key.rsplit_once('#')?;
            number.parse().ok().filter(|&node: &usize| self.nodes.get(node).is_some_and(|found| found.name == name))
        })
    }

    /// What a project calls a bone: its humanoid name, which holds for any character, or else its node's key.
    pub fn bone_key(&self, node: usize) -> String {
        let key = self.node_key(node);
        match self.humanoid.as_ref().and_then(|humanoid| humanoid.bone(node)) {
            Some(bone) => bone.name().into(),
            None if Bone::from_name(&key).is_some() && self.humanoid.is_some() => format!("{key}#{node}"),
            None => key,
        }
    }

    /// The node that a [`Self::bone_key`] stands for.
    pub fn bone_with_key(&self, key: &str) -> Option<usize> {
        match Bone::from_name(key).zip(self.humanoid.as_ref()) {
            Some((bone, humanoid)) => humanoid.node(bone),
            None => self.node_with_key(key),
        }
    }

    /// A humanoid bone's node.
    pub fn bone(&self, bone: Bone) -> Option<usize> {
        self.humanoid.as_ref()?.node(bone)
    }

    /// The node, and then those above it.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// For each node, whether it is one of `roots` or under one.
    pub(crate) fn under(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut under = vec![false; self.nodes.len()];
        for root in roots {
            under[root] = true;
        }
        for (index, node) in self.nodes.iter().enumerate() {
            under[index] |= node.parent.is_some_and(|parent| under[parent]);
        }
        under
    }

    /// One node's transform in the model's space. With no node, the space that roots are given in.
    pub(crate) fn transform_of(&self, node: Option<usize>, pose: &Pose) -> Affine3A {
        let chain = node.into_iter().flat_map(|node| self.ancestry(node));
        Affine3A::from_quat(self.facing)
            * chain.fold(Affine3A::IDENTITY, |below, node| pose.locals[node].to_affine() * below)
    }

    /// As [`Self::transform_of`], for rotation alone.
    pub(crate) fn rotation_of(&self, node: Option<usize>, pose: &Pose) -> Quat {
        let chain = node.into_iter().flat_map(|node| self.ancestry(node));
        self.facing * chain.fold(Quat::IDENTITY, |below, node| pose.locals[node].rotation * below)
    }

    /// Every node's rotation in the model's space.
    pub(crate) fn rotations(&self, pose: &Pose) -> Pooled<Quat> {
        let mut rotations: Pooled<Quat> = Pooled::with_capacity(self.nodes.len());
        for (node, local) in self.nodes.iter().zip(&pose.locals) {
            let above = node.parent.map_or(self.facing, |parent| rotations[parent]);
            rotations.push(above * local.rotation);
        }
        rotations
    }
}
