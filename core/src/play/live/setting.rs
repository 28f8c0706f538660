//! The project as play mode sees it, and the things that trees call by name.

use std::collections::HashMap;
use std::sync::Arc;

use crate::behavior::Program;
use crate::document::{Id, MotionSource, Project, Tree};
use crate::model::Model;
use crate::play::{Loaded, Player};

pub(super) struct Setting {
    pub(super) project: Project,
    pub(super) player: Arc<Player>,
    pub(super) programs: HashMap<Id<Tree>, Arc<Program>>,
}

impl Project {
    /// One of the project's motions by its name, or else a built-in one.
    pub fn motion_named(&self, name: &str) -> Option<MotionSource> {
        let built_in = || {
            koma_assets::MOTIONS.iter().find(|own| own.name == name).map(|own| MotionSource::Builtin(own.name.into()))
        };
        self.motions.iter().find(|own| own.name == name).map(|own| MotionSource::Imported(own.id)).or_else(built_in)
    }

    /// The track's name of an expression, by its own name in any letter case.
    pub(crate) fn expression_named(&self, name: &str) -> Option<String> {
        self.all_expressions().filter(|(_, own)| own.name.eq_ignore_ascii_case(name)).last().map(|(track, _)| track)
    }

    /// The same for a look.
    pub(crate) fn look_named(&self, name: &str) -> Option<String> {
        self.all_looks().filter(|(_, own)| own.name.eq_ignore_ascii_case(name)).last().map(|(track, _)| track)
    }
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
