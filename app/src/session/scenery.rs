//! The scenery at the playhead: where it stands, its nodes and its marks.

use glam::{Affine3A, Quat, Vec3};
use koma_authoring::prelude::*;
use koma_core::base::Loaded;
use koma_core::document::{Item, Set, SetLayout, SetMark, Shared};
use koma_core::geometry::{NodePoses, hinge_of, set_marks};
use koma_core::model::Model;

use super::Session;

/// The model of the set that the playhead shows.
pub(crate) struct ShownScenery {
    pub(crate) model: Loaded<Model>,
    pub(crate) layout: Shared<SetLayout>,
}

/// A node of the scenery as it is posed at the playhead, in the world.
pub(crate) struct PosedNode {
    /// The point that it turns about.
    pub(crate) hinge: Vec3,
    /// The axes that its move and its rotation are given in.
    pub(crate) axes: Quat,
    /// The corners of the box round it and all under it, in the order of [`koma_core::model::Bounds::corners`].
    pub(crate) corners: Option<[Vec3; 8]>,
}

impl Session {
    /// The variant that has the layout of a set, which is `None` if that is the scene's own.
    pub(crate) fn layout_owner(&self, set: &Item) -> Option<usize> {
        match *set {
            Item::Variant(index) | Item::SetLayout(Some(index)) => self.scene().layout_owner(Some(index)),
            _ => None,
        }
    }

    /// The same for the set that the playhead shows.
    pub(crate) fn layout_in_use(&self) -> Option<usize> {
        if self.scene().variants.is_empty() { None } else { self.layout_owner(&self.set_in_use()) }
    }

    /// The set that a command acts on: the selected one, or else the one at the playhead.
    pub(crate) fn selected_set(&self) -> Item {
        let selected = self.selection().filter(|item| matches!(item, Item::Set | Item::Variant(_)));
        selected.cloned().unwrap_or_else(|| self.set_in_use())
    }

    /// A variant, or with `None` the scene's own set.
    pub(crate) fn set_of(&self, variant: Option<usize>) -> &Set {
        variant.and_then(|index| self.scene().variants.get(index)).unwrap_or(&self.scene().set)
    }

    /// `None` while there is no scenery, or its file is not read.
    pub(crate) fn shown_scenery(&self) -> Option<ShownScenery> {
        let set = self.set_of(self.layout_in_use());
        Some(ShownScenery { model: self.library().model(set.model.as_ref()?)?, layout: set.layout.clone() })
    }

    pub(crate) fn posed_node(&self, key: &str) -> Option<PosedNode> {
        let ShownScenery { model, layout } = self.shown_scenery()?;
        let node = model.node_with_key(key)?;
        let to_world = layout.to_affine();
        let rest = model.world_transforms(&model.rest_pose(), to_world);
        let mut world = rest.clone();
        NodePoses::of(&self.state()).apply(&model, &layout, &mut world);
        let change = |node: usize| Some(world[node] * rest[node].inverse()).filter(Affine3A::is_finite);
        let carried = model.nodes[node].parent.and_then(change).unwrap_or_default();
        let bounds = model.bounds_under(node, &world);
        Some(PosedNode {
            hinge: (change(node)? * to_world).transform_point3(hinge_of(&model, &layout, node)),
            axes: Quat::from_affine3a(&carried).normalize() * layout.place().orientation(),
            corners: bounds.map(|bounds| bounds.corners().map(|corner| world[node].transform_point3(corner))),
        })
    }

    /// The marks of the set at the playhead, in the world.
    pub(crate) fn marks(&self) -> Vec<SetMark> {
        self.player.marks(&self.moment())
    }

    pub(crate) fn mark(&self, name: &str) -> Option<SetMark> {
        self.marks().into_iter().find(|mark| mark.name == name)
    }

    /// Whether the scenery's file has a mark of this name.
    pub(crate) fn is_mark_in_file(&self, name: &str) -> bool {
        let marks = self.shown_scenery().map(|scenery| set_marks(Some(&scenery.model), &SetLayout::default()));
        marks.into_iter().flatten().any(|mark| mark.name == name)
    }

    /// Whether the project has a mark of this name, as opposed to the scenery's file alone.
    pub(crate) fn is_mark_saved(&self, name: &str) -> bool {
        self.set_of(self.layout_in_use()).layout.marks.iter().any(|mark| mark.name == name)
    }
}
