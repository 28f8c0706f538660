//! How bodies move.

pub(crate) mod captures;
pub(crate) mod files;
mod gaze;
mod holds;
mod mapping;
mod pipeline;
mod posing;
mod retargeting;
mod springs;
mod transitions;
mod vrm_animation;
mod whole_poses;

use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{Actor, AssetPath, Id, MotionClip, MotionSource, Project};
use koma_core::frame::Figure;
use koma_core::play::Player;

use crate::support::gltf::Gltf;
use crate::support::{Folder, frame_at};

/// A scene whose actors and motions come from fixtures.
pub(crate) struct SceneFixture {
    pub(crate) project: Project,
    library: Library,
    folder: Folder,
}

impl SceneFixture {
    pub(crate) fn new(lengths: &[i32]) -> Self {
        let mut project = Project::default();
        for index in 1..lengths.len() {
            project.scenes[0].insert_cut(index);
        }
        for (cut, length) in project.scenes[0].cuts.iter_mut().zip(lengths) {
            cut.length = *length;
        }
        Self { project, library: Library::default(), folder: Folder::new() }
    }

    fn write(&self, file: &Gltf) -> AssetPath {
        AssetPath::File(self.folder.write(&format!("{}.gltf", self.folder.names("").len()), file.bytes()))
    }

    /// Adds an actor at the origin, facing +Z.
    pub(crate) fn cast(&mut self, file: &Gltf) -> Id<Actor> {
        let scene = self.project.scenes[0].id;
        let character = self.project.import_character(&self.write(file), "Actor");
        self.library.load_untried(&self.project);
        let before = self.project.scenes[0].cuts[0].clone();
        let actor = direct::add_actor(&mut self.project, scene, character, "Actor", &self.library).unwrap();
        self.project.scenes[0].cuts[0] = before;
        actor
    }

    fn play(&mut self, cut: usize, actor: Id<Actor>, file: &Gltf, options: impl FnOnce(&mut MotionClip)) {
        let mut clip = MotionClip::default();
        let cut = self.project.scenes[0].cuts[cut].id;
        clip.source = MotionSource::Imported(self.project.import_motions(&self.write(file), &file.model())[0]);
        options(&mut clip);
        self.project.scenes[0].add_clip(cut, actor, clip);
        self.library.load_untried(&self.project);
    }

    pub(crate) fn cut(&mut self, index: usize) -> &mut koma_core::document::Cut {
        &mut self.project.scenes[0].cuts[index]
    }

    pub(crate) fn player(&self) -> Player {
        Player::new(&self.project, &self.project.scenes[0], &self.library)
    }

    /// The first actor's figure on a frame.
    fn figure_at(&self, frame: i64) -> Figure {
        frame_at(&self.player(), frame).shot.figures.remove(0)
    }
}
