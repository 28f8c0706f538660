//! Imported data: skeleton, meshes, materials, clips and the humanoid map.
//!
//! A [`Model`] is immutable once loaded. Every index in it has been checked by the importer.

mod bake_limits;
mod bounds;
mod building;
mod clip;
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
mod messages;
mod packed;
mod pose;
mod properties;
mod rest;
mod rigging;
mod root_motion;
mod skeleton;
mod slerp;
mod standing;
mod stored_image;
mod transform;
mod vat;

use std::collections::BTreeMap;

use glam::{Affine3A, Quat};

pub use bake_limits::{BakeError, BakeLimits};
pub use bounds::Bounds;
pub use building::SurfacePoint;
pub use clip::Clip;
pub(crate) use clip::{Channel, Curve, Interpolation, Property};
pub(crate) use deform::Extents;
pub use deform::hit_triangle;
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
pub(crate) use packed::PackedClip;
pub use pose::Pose;
pub(crate) use properties::{AnimatedProperties, MaterialFactors, UvPlacement};
pub(crate) use rest::{Rest, arc};
pub use rigging::{Collider, ColliderKind};
pub(crate) use rigging::{Constraint, ConstraintKind, EyeRange, Eyes, SkirtPanel, SpringJoint, Springs};
pub(crate) use root_motion::RootMotion;
pub(crate) use standing::Joints;
pub use stored_image::StoredImage;
pub use transform::Transform;
pub(crate) use transform::four;
pub use vat::{Vat, VatAccuracy, VatLayout};

use self::transform::FourMatrices;
use crate::base::{Message, OnceCache, Pooled, RecentCache};

/// Where some of the files that a model names have been found, by the names that it gives them.
pub type Relinks = BTreeMap<String, std::path::PathBuf>;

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
    /// The file's name without its extension, unless the file gives another.
    pub name: String,
    /// The kind of file that the model came from.
    pub format: SourceFormat,
    /// The joints and other nodes. Parents come before their children.
    pub nodes: Vec<Node>,
    /// Turns the file's frame so that the model faces +Z.
    pub facing: Quat,
    /// The geometry, which `parts` place.
    pub meshes: Vec<Mesh>,
    /// The sets of joints that deform parts.
    pub skins: Vec<Skin>,
    /// What is drawn: each mesh where a node places it.
    pub parts: Vec<Part>,
    /// The surfaces that the meshes' primitives refer to.
    pub materials: Vec<Material>,
    /// The materials' textures. `None` where an image is missing or damaged; `warnings` says why.
    pub images: Vec<Option<StoredImage>>,
    /// The file's own animations.
    pub clips: Vec<Clip>,
    /// The nodes that play humanoid bones: as the file says, as guessed, or as an artist has corrected them.
    pub bone_map: BTreeMap<Bone, usize>,
    /// The bone map, made quick to look up. `None` while [`Self::missing_bones`] has any.
    pub humanoid: Option<Humanoid>,
    /// A VRM's expressions, or else one for each named morph.
    pub expressions: Vec<Expression>,
    /// The terms of use, if the file states any.
    pub licence: Option<Licence>,
    /// Faults that the importer worked round.
    pub warnings: Vec<Message>,
    /// The textures and buffers that lie in files of their own.
    pub linked_files: Vec<std::path::PathBuf>,
    /// The textures and material libraries that were not found, as the file names them.
    pub missing_files: Vec<String>,
    /// Where the files that it names were said to be, when it was read.
    pub(crate) relinks: Relinks,
    /// What the reader multiplied the file's vertices by, to bring them to metres.
    pub(crate) geometry_scale: f32,
    pub(crate) properties: AnimatedProperties,
    /// The morph weights of all parts at rest, end to end.
    pub(crate) rest_weights: Vec<f32>,
    pub(crate) rest: Rest,
    pub(crate) extents: Extents,
    pub(crate) springs: Springs,
    /// Each constraint comes after any that it depends on.
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) eyes: Eyes,
    /// The model's `FaceRig`, for a character whose face map has not been changed.
    pub(crate) face: OnceCache,
    /// Its triangles as `geometry` searches them, once it is a set or a prop.
    pub(crate) shape: OnceCache,
    /// Its `Anatomy`, once it has touched or been touched.
    pub(crate) anatomy: OnceCache,
    /// What the clips that it has played lately touch.
    pub(crate) clip_contacts: RecentCache,
}

/// A joint, or any other place in a model's hierarchy.
#[derive(Clone, Debug)]
pub struct Node {
    /// The file's name for the node, which may be empty or shared; see [`Model::node_key`].
    pub name: String,
    /// The node's index in the file, which need not be parent-first.
    pub source_index: usize,
    /// An index into [`Model::nodes`] that is lower than the node's own. `None` for a root.
    pub parent: Option<usize>,
    /// The node's transform at rest, relative to its parent.
    pub rest: Transform,
}

/// The joints that a mesh's [`Influences`] refer to.
#[derive(Clone, Debug)]
pub struct Skin {
    /// Indices into [`Model::nodes`].
    pub joints: Vec<usize>,
    /// For each joint, from the mesh's space to the joint's.
    pub inverse_binds: Vec<Affine3A>,
}

/// A mesh placed in the model by a node.
#[derive(Clone, Debug)]
pub struct Part {
    /// An index into [`Model::nodes`]. A part with no skin moves with this node.
    pub node: usize,
    /// An index into [`Model::meshes`].
    pub mesh: usize,
    /// An index into [`Model::skins`].
    pub skin: Option<usize>,
    /// This part's morph weights within a pose's.
    pub weights: std::ops::Range<usize>,
}

impl Model {
    /// A model with only nodes. An importer adds the rest, and then [`Self::measure`] works out what follows from it.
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
            missing_files: Vec::new(),
            relinks: Relinks::new(),
            geometry_scale: 1.0,
            properties: AnimatedProperties::default(),
            rest_weights: Vec::new(),
            rest: Rest::default(),
            extents: Extents::default(),
            springs: Springs::default(),
            constraints: Vec::new(),
            eyes: Eyes::default(),
            face: OnceCache::default(),
            shape: OnceCache::default(),
            anatomy: OnceCache::default(),
            clip_contacts: RecentCache::default(),
        }
    }

    /// The pose that the file gives with no clip playing.
    pub fn rest_pose(&self) -> Pose {
        Pose { locals: self.nodes.iter().map(|node| node.rest).collect(), weights: self.rest_weights.as_slice().into() }
    }

    /// Each node's transform in the space that `placement` puts the model in.
    pub fn world_transforms(&self, pose: &Pose, placement: Affine3A) -> Pooled<Affine3A> {
        let root = placement * Affine3A::from_quat(self.facing);
        let (nodes, last_nodes) = self.nodes.as_chunks::<4>();
        let (locals, last_locals) = pose.locals.as_chunks::<4>();
        let mut world: Pooled<Affine3A> = Pooled::with_capacity(self.nodes.len());
        for (nodes, locals) in nodes.iter().zip(locals) {
            let matrices = FourMatrices::new(locals);
            four!(|lane| {
                let transform =
                    matrices.under(lane, nodes[lane].parent.map_or(&root, |parent| &world[parent]), &locals[lane]);
                world.push(transform);
            });
        }
        for (node, local) in last_nodes.iter().zip(last_locals) {
            let transform = node.parent.map_or(root, |parent| world[parent]) * local.to_affine();
            world.push(transform);
        }
        world
    }

    /// Whether there is anything to draw, as opposed to motion alone.
    pub fn has_geometry(&self) -> bool {
        self.triangle_count() > 0
    }

    /// The triangles of all parts, counting a mesh once for each place where it is used.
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
        if self.clips.iter().any(is_called_a_loop) {
            is_called_a_loop(&self.clips[clip])
        } else {
            self.clips[clip].is_seamless()
        }
    }

    /// Finds an expression by its exact name, or else in any letter case.
    pub fn expression_index(&self, name: &str) -> Option<usize> {
        let names = || self.expressions.iter().map(|expression| expression.name.as_str());
        names().position(|known| known == name).or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)))
    }
}
