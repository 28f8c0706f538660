//! All that a tick reads and never changes: the project, its scene's player and the compiled trees.

use std::collections::HashMap;
use std::sync::Arc;

use super::pawn::ModelClip;
use crate::base::Loaded;
use crate::behavior::Program;
use crate::document::{Actor, Id, Project, Scene, Tree};
use crate::model::Model;
use crate::play::Player;

pub(super) struct Context {
    pub(super) project: Project,
    pub(super) player: Arc<Player>,
    /// It has every tree that the scene or one of its actors runs.
    pub(super) programs: HashMap<Id<Tree>, Arc<Program>>,
}

impl Context {
    /// Programs are taken over from `previous` if no tree has changed.
    pub(super) fn new(project: &Project, player: Arc<Player>, previous: Option<&Self>) -> Self {
        let unchanged = previous.filter(|previous| previous.project.behaviors == project.behaviors);
        let mut programs = unchanged.map(|previous| previous.programs.clone()).unwrap_or_default();
        for tree in player.scene().actors.iter().filter_map(|actor| actor.tree).chain(player.scene().tree) {
            programs.entry(tree).or_insert_with(|| Program::compile(&project.behaviors, tree));
        }
        Self { project: project.clone(), player, programs }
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
    pub(super) fn is_solid(&self, actor: usize) -> bool {
        let actor = &self.scene().actors[actor];
        !actor.is_prop || actor.tree.is_some()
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

    fn cast(&self) -> impl Iterator<Item = (Id<Actor>, &Loaded<Model>)> {
        self.scene().actors.iter().enumerate().map(|(index, actor)| (actor.id, self.model(index)))
    }
}
