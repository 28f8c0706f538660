//! All that a tick reads and never changes: the project, its scene's player and the compiled trees.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec3;

use super::action_timeline::ActionTimeline;
use super::pawn::{ModelClip, Pawn};
use crate::base::Loaded;
use crate::behavior::Program;
use crate::document::{Actor, Id, Project, Scene, Tree};
use crate::geometry::{BodySize, Navigation, Owner, Solids};
use crate::model::{Bounds, Model};
use crate::play::Player;

/// Metres. What is lower than this can be talked and reached across.
const OVER_A_COUNTER: f32 = 1.25;

pub(super) struct Context {
    pub(super) project: Project,
    pub(super) player: Arc<Player>,
    /// It has every tree that the scene or one of its actors runs.
    pub(super) programs: HashMap<Id<Tree>, Arc<Program>>,
    /// The set on the scene's first frame. `None` if it is only a picture, or only the plain ground.
    opening_solids: Option<Arc<Solids>>,
    /// The same, with doors and props where actions have left them by the tick that is being run.
    solids: Option<Arc<Solids>>,
    /// Each actor's size, at a scale of one.
    sizes: Vec<BodySize>,
    /// The meshes that pawns have been on. Asking the set for one takes longer than a tick can spare.
    meshes: Mutex<Vec<(Bounds, BodySize, Arc<Navigation>)>>,
}

impl Context {
    /// Programs are taken over from `previous` if no tree has changed.
    pub(super) fn new(project: &Project, player: Arc<Player>, previous: Option<&Self>) -> Self {
        let unchanged = previous.filter(|previous| previous.project.behaviors == project.behaviors);
        let mut programs = unchanged.map(|previous| previous.programs.clone()).unwrap_or_default();
        for tree in player.scene().actors.iter().filter_map(|actor| actor.tree).chain(player.scene().tree) {
            programs.entry(tree).or_insert_with(|| Program::compile(&project.behaviors, tree));
        }
        let solids =
            player.scene().solid.then(|| player.solids(&player.moment_at(0))).filter(|solids| !solids.is_flat());
        let sizes = player.resources.cast.iter().map(|character| BodySize::of(character.rig.model(), 1.0)).collect();
        Self {
            project: project.clone(),
            player,
            programs,
            opening_solids: solids.clone(),
            solids,
            sizes,
            meshes: Mutex::default(),
        }
    }

    /// Takes the set as actions have left it, before a tick.
    pub(super) fn follow(&mut self, timeline: Option<&ActionTimeline>) {
        let solids = timeline.map_or(self.opening_solids.as_ref(), ActionTimeline::solids);
        if solids.map(Arc::as_ptr) != self.solids.as_ref().map(Arc::as_ptr) {
            self.solids = solids.cloned();
            self.meshes = Mutex::default();
        }
    }

    pub(super) fn scene(&self) -> &Scene {
        self.player.scene()
    }

    /// An actor's index in the scene, which is also that of their pawn and their body.
    pub(super) fn actor_index(&self, actor: Id<Actor>) -> Option<usize> {
        self.player.actor_index(actor)
    }

    /// The index of the actor whom the player steers.
    pub(super) fn steered(&self) -> Option<usize> {
        self.actor_index(self.scene().player()?.id)
    }

    pub(super) fn model(&self, actor: usize) -> &Loaded<Model> {
        self.player.resources.cast[actor].rig.model()
    }

    /// Whether an actor can be hit and bumped into, which a prop that nothing drives cannot.
    pub(super) fn is_live(&self, actor: usize) -> bool {
        let actor = &self.scene().actors[actor];
        !actor.is_prop || actor.tree.is_some()
    }

    pub(super) fn solids(&self) -> Option<&Arc<Solids>> {
        self.solids.as_ref()
    }

    pub(super) fn size(&self, actor: usize, pawn: &Pawn) -> BodySize {
        let BodySize { radius, height } = self.sizes[actor];
        BodySize { radius: radius * pawn.scale, height: height * pawn.scale }
    }

    /// The mesh round a pawn, for its size. `None` for one that nothing stops.
    pub(super) fn navigation(&self, actor: usize, pawn: &Pawn) -> Option<Arc<Navigation>> {
        let solids = self.solids().filter(|_| pawn.is_grounded && self.scene().actors[actor].is_solid)?;
        let area = Navigation::tile_at(pawn.position);
        let size = self.size(actor, pawn);
        let mut meshes = self.meshes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, _, mesh)) =
            meshes.iter().find(|(known_area, known_size, _)| *known_area == area && *known_size == size)
        {
            return Some(Arc::clone(mesh));
        }
        let mesh = solids.navigation(area, size);
        meshes.push((area, size, Arc::clone(&mesh)));
        Some(mesh)
    }

    /// Whether no wall or prop, apart from `target`, hides one point from another.
    pub(super) fn is_in_sight(&self, eye: Vec3, point: Vec3, target: Option<Id<Actor>>) -> bool {
        let is_target = |owner: Owner| target.is_some_and(|target| owner == Owner::Prop(target));
        self.solids().is_none_or(|solids| solids.obstruction(eye, point, is_target).is_none())
    }

    /// Whether someone's feet and a place are on one storey, with no wall between. A place with no ground at it is on any storey.
    pub(super) fn are_together(&self, feet: Vec3, place: Vec3, target: Option<Id<Actor>>) -> bool {
        let Some(solids) = self.solids() else { return true };
        let there = solids.ground(place).map_or(place.with_y(feet.y), |ground| ground.point);
        (there.y - feet.y).abs() < OVER_A_COUNTER
            && self.is_in_sight(feet + Vec3::Y * OVER_A_COUNTER, there + Vec3::Y * OVER_A_COUNTER, target)
    }

    /// A motion that an actor can play, by its name.
    pub(super) fn motion(&self, actor: usize, name: &str) -> Option<ModelClip> {
        let (model, index) = self.player.library().clip_named(&self.project, name, self.model(actor))?;
        Some(ModelClip { model, index })
    }

    /// Whether both have the same actors in the same order, with the same models.
    pub(super) fn has_cast_of(&self, other: &Self) -> bool {
        self.cast().eq(other.cast())
    }

    /// Whether both have the same set, with all as it is in the same first cut.
    pub(super) fn has_stage_of(&self, other: &Self) -> bool {
        self.player.resources.scene == other.player.resources.scene
            && self.scene().cuts.first() == other.scene().cuts.first()
    }

    fn cast(&self) -> impl Iterator<Item = (Id<Actor>, &Loaded<Model>)> {
        self.scene().actors.iter().enumerate().map(|(index, actor)| (actor.id, self.model(index)))
    }
}
