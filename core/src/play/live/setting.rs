//! The project as play mode sees it, and the things that trees call by name.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::Loaded;
use crate::behavior::Program;
use crate::document::{Id, Project, Tree};
use crate::model::Model;
use crate::play::Player;

pub(super) struct Setting {
    pub(super) project: Project,
    pub(super) player: Arc<Player>,
    pub(super) programs: HashMap<Id<Tree>, Arc<Program>>,
}

impl Setting {
    /// Programs are taken over from `old` if no tree has changed.
    pub(super) fn new(project: &Project, player: Arc<Player>, old: Option<&Self>) -> Self {
        let mut programs = old
            .filter(|own| own.project.behaviors == project.behaviors)
            .map(|own| own.programs.clone())
            .unwrap_or_default();
        for tree in player.scene().actors.iter().filter_map(|actor| actor.tree).chain(player.scene().tree) {
            programs.entry(tree).or_insert_with(|| Program::compile(&project.behaviors, tree));
        }
        Self { project: project.clone(), player, programs }
    }

    /// That of the actor who is steered.
    pub(super) fn steered(&self) -> Option<usize> {
        self.player.seat(self.player.scene().player()?.id)
    }

    pub(super) fn motion(&self, seat: usize, name: &str) -> Option<(Loaded<Model>, usize)> {
        self.player.library().clip_named(&self.project, name, self.player.company.cast[seat].rig.model())
    }

    pub(super) fn expression(&self, name: &str) -> Option<String> {
        self.project.expression_named(name)
    }

    pub(super) fn look(&self, name: &str) -> Option<String> {
        self.project.look_named(name)
    }
}
