//! Tells which navigation meshes a run is about to need, so that they can be built on another thread.

use std::sync::Arc;

use glam::Vec3;

use super::Simulation;
use crate::geometry::{BodySize, Navigation, Solids};
use crate::model::Bounds;

/// Metres round a pawn that it may reach in the next few ticks.
const LOOK_AHEAD: f32 = 2.0;

/// A navigation mesh, which a tick builds for itself if nothing has built it before.
#[derive(Clone, Debug)]
pub struct NavigationNeed {
    solids: Arc<Solids>,
    area: Bounds,
    body: BodySize,
}

impl PartialEq for NavigationNeed {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.solids, &other.solids) && self.area == other.area && self.body == other.body
    }
}

impl NavigationNeed {
    /// Builds the mesh, which the set then keeps. It may take a second or more.
    pub fn build(&self) {
        self.solids.navigation(self.area, self.body);
    }
}

impl Simulation {
    /// The meshes that the next few ticks may use, whether or not they have been built.
    pub fn navigation_needs(&self) -> Vec<NavigationNeed> {
        let context = &self.context;
        let mut needs = Vec::new();
        let Some(solids) = context.solids() else { return needs };
        for (actor, pawn) in self.world().pawns.iter().enumerate() {
            if !(pawn.is_grounded && context.is_live(actor) && context.scene().actors[actor].is_solid) {
                continue;
            }
            for corner in Bounds::point(pawn.position).grown(LOOK_AHEAD).corners() {
                let area = Navigation::tile_at(Vec3 { y: pawn.position.y, ..corner });
                let need = NavigationNeed { solids: Arc::clone(solids), area, body: context.size(actor, pawn) };
                if !needs.contains(&need) {
                    needs.push(need);
                }
            }
        }
        needs
    }
}
