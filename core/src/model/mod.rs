//! Imported data: skeleton, meshes, materials, clips and the humanoid map.
//!
//! A [`Model`] is immutable once loaded. Every index in it has been checked by the importer.

mod bake_limits;
mod bounds;
mod building;
mod clip;
mod course;
mod deform;
mod expression;
mod face_shape;
mod font;
mod humanoid;
pub(crate) mod interpolation;
mod licence;
mod lut;
mod mapping;
mod material;
mod mesh;
mod packed;
mod pose;
mod rest;
mod rigging;
mod skeleton;
mod slerp;
mod stored_image;
mod transform;
mod vat;

use std::collections::BTreeMap;

use glam::{Affine3A, Quat};

pub use bake_limits::{BakeError, Limits};
pub use bounds::Bounds;
pub use building::Point;
pub use clip::Clip;
pub(crate) use clip::{Channel, Curve, Interpolation, Property};
pub(crate) use course::Course;
pub(crate) use deform::Extents;
pub(crate) use expression::{ColorBind, ColorSlot, MorphBind, Override, UvBind};
pub use expression::{Expression, ExpressionKind};
pub use face_shape::FaceShape;
pub use font::Font;
pub use humanoid::{Bone, Humanoid, Side};
pub use licence::Licence;
pub use lut::{Lut, LutTable};
pub use material::{
    AlphaMode, Image, Material, MaterialColors, Outline, OutlineWidth, Sampler, Shading, TextureUse, Toon, Wrap,
};
pub use mesh::{Influences, Mesh, Morph, MorphDelta, Primitive, Vertex};
pub(crate) use packed::Packed;
pub use pose::Pose;
pub(crate) use rest::{Rest, arc};
pub(crate) use rigging::{Collider, Constraint, ConstraintKind, EyeRange, Eyes, SpringJoint, Springs};
pub use stored_image::StoredImage;
pub use transform::Transform;
pub(crate) use transform::four;
pub use vat::{Accuracy, Layout, Vat};

use self::transform::FourMatrices;
use crate::base::{OnceCache, Pooled};

/// The kind of file that a model came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceFormat {
    /// VRM 0.x, whose characters face -Z.
    Vrm0,
    /// VRM 1.0.
    Vrm1,
    /// VRM animation: a humanoid's motion, with no meshes.
    Vrma,
    /// A mesh with vertex animation textures, or one that Koma made.
    Baked,
    /// Any format that needs no special treatment once it is read, by its name, such as "FBX".
    Plain(&'static str),
}

impl SourceFormat {
    /// The name to show, in English.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vrm0 => "VRM 0.x",
            Self::Vrm1 => "VRM 1.0",
            Self::Vrma => "VRM animation",
            Self::Baked => "Vertex animation",
            Self::Plain(name) => name,
        }
    }

    /// Whether the file names its own humanoid bones, and rests them in a T-pose.
    pub(crate) fn is_vrm(self) -> bool {
        matches!(self, Self::Vrm0 | Self::Vrm1 | Self::Vrma)
    }
}

/// A character, a prop or a file of motions.
#[derive(Clone, Debug)]
pub struct Model {
    pub name: String,
    pub format: SourceFormat,
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    /// Turns the file's frame so that the model faces +Z.
    pub facing: Quat,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub parts: Vec<Part>,
    pub materials: Vec<Material>,
    /// `None` where an image is missing or damaged; `warnings` says why.
    pub images: Vec<Option<StoredImage>>,
    pub clips: Vec<Clip>,
    /// The nodes that play humanoid bones: as the file says, as guessed, or as an artist has corrected them.
    pub bone_map: BTreeMap<Bone, usize>,
    /// `None` while [`Self::missing_bones`] has any.
    pub humanoid: Option<Humanoid>,
    pub expressions: Vec<Expression>,
    pub licence: Option<Licence>,
    /// Faults that the importer worked round.
    pub warnings: Vec<String>,
    /// The textures and buffers that lie in files of their own.
    pub linked_files: Vec<std::path::PathBuf>,
    /// The morph weights of all parts at rest, end to end.
    pub(crate) rest_weights: Vec<f32>,
    pub(crate) rest: Rest,
    pub(crate) extents: Extents,
    pub(crate) springs: Springs,
    /// Each comes after any that it depends on.
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) eyes: Eyes,
    /// Its `FaceRig`, for a character whose face map has not been changed.
    pub(crate) face: OnceCache,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    /// The node's index in the file, which need not be parent-first.
    pub source_index: usize,
    pub parent: Option<usize>,
    /// Relative to the parent.
    pub rest: Transform,
}

#[derive(Clone, Debug)]
pub struct Skin {
    /// Node indices.
    pub joints: Vec<usize>,
    /// One for each joint.
    pub inverse_binds: Vec<Affine3A>,
}

/// A mesh placed in the model by a node.
#[derive(Clone, Debug)]
pub struct Part {
    pub node: usize,
    pub mesh: usize,
    pub skin: Option<usize>,
    /// This part's morph weights within a pose's.
    pub weights: std::ops::Range<usize>,
}

impl Model {
    /// An importer adds the rest, and then [`Self::measure`] works out what follows from it.
    pub(crate) fn of_nodes(format: SourceFormat, nodes: Vec<Node>) -> Self {
        Self {
            name: String::new(),
            format,
            nodes,
            facing: Quat::IDENTITY,
            meshes: Vec::new(),
            skins: Vec::new(),
            parts: Vec::new(),
            materials: Vec::new(),
            images: Vec::new(),
            clips: Vec::new(),
            bone_map: BTreeMap::new(),
            humanoid: None,
            expressions: Vec::new(),
            licence: None,
            warnings: Vec::new(),
            linked_files: Vec::new(),
            rest_weights: Vec::new(),
            rest: Rest::default(),
            extents: Extents::default(),
            springs: Springs::default(),
            constraints: Vec::new(),
            eyes: Eyes::default(),
            face: OnceCache::default(),
        }
    }

    pub fn rest_pose(&self) -> Pose {
        Pose { locals: self.nodes.iter().map(|node| node.rest).collect(), weights: self.rest_weights.as_slice().into() }
    }

    /// Each node's transform in the space that `placement` puts the model in.
    pub fn world_transforms(&self, pose: &Pose, placement: Affine3A) -> Pooled<Affine3A> {
        let root = placement * Affine3A::from_quat(self.facing);
        let ((nodes, last_nodes), (locals, last_locals)) = (self.nodes.as_chunks::<4>(), pose.locals.as_chunks::<4>());
        let mut world: Pooled<Affine3A> = Pooled::with_capacity(self.nodes.len());
        for (nodes, locals) in nodes.iter().zip(locals) {
            let matrices = FourMatrices::new(locals);
            four!(|lane| {
                let own =
                    matrices.under(lane, nodes[lane].parent.map_or(&root, |parent| &world[parent]), &locals[lane]);
                world.push(own);
            });
        }
        for (node, local) in last_nodes.iter().zip(last_locals) {
            let own = node.parent.map_or(root, |parent| world[parent]) * local.to_affine();
            world.push(own);
        }
        world
    }

    /// Whether there is anything to draw, as opposed to motion alone.
    pub fn has_geometry(&self) -> bool {
        self.triangle_count() > 0
    }

    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| self.meshes[part.mesh].indices.len() / 3).sum()
    }

    /// A clip's name, or its number if it has none.
    pub fn clip_name(&self, index: usize) -> String {
        let name = self.clips.get(index).map(|clip| &clip.name).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("Clip {index}"))
    }

    /// Whether a clip is meant to repeat. A library that calls some of its clips loops is believed about the others.
    pub fn is_cycle(&self, clip: usize) -> bool {
        if let Some(vat) = &self.clips[clip].vat {
            return vat.loops;
        }
        let is_called_a_loop = |clip: &Clip| crate::base::words::spaced(&clip.name).contains(" loop");
        match self.clips.iter().any(is_called_a_loop) {
            true => is_called_a_loop(&self.clips[clip]),
            false => self.clips[clip].is_seamless(),
        }
    }

    /// Finds an expression by its exact name, or else in any letter case.
    pub fn expression_index(&self, name: &str) -> Option<usize> {
        let names = || self.expressions.iter().map(|expression| expression.name.as_str());
        names().position(|own| own == name).or_else(|| names().position(|own| own.eq_ignore_ascii_case(name)))
    }
}
