//! How bodies move.

pub(crate) mod files;
mod gaze;
mod holds;
mod mapping;
mod posing;
mod retargeting;
mod springs;
mod transitions;
mod vrm_animation;

use koma_core::direct;
use koma_core::document::{Actor, AssetPath, Id, MotionClip, MotionSource, Project};
use koma_core::play::{Figure, Library, Player};

use crate::support::gltf::Gltf;
use crate::support::{Folder, frame_at};

/// A scene whose actors and motions come from fixtures.
pub(crate) struct Shoot {
    pub(crate) project: Project,
    library: Library,
    folder: Folder,
}

impl Shoot {
    pub(crate) fn new(lengths: &[i32]) -> Self {
        let mut project = Project::default();
        (1..lengths.len()).for_each(|index| _ = project.scenes[0].insert_cut(index));
        project.scenes[0].cuts.iter_mut().zip(lengths).for_each(|(cut, length)| cut.length = *length);
        Self { project, library: Library::default(), folder: Folder::new() }
    }

    fn write(&self, file: &Gltf) -> AssetPath {
        AssetPath::File(self.folder.write(&format!("{}.gltf", self.folder.names("").len()), file.bytes()))
    }

    /// At the origin, facing +Z.
    pub(crate) fn cast(&mut self, file: &Gltf) -> Id<Actor> {
        let (scene, character) = (self.project.scenes[0].id, self.project.import_character(&self.write(file), "Actor"));
        self.library.load_untried(&self.project);
        let before = self.project.scenes[0].cuts[0].clone();
        let actor = direct::add_actor(&mut self.project, scene, character, "Actor", &self.library).unwrap();
        self.project.scenes[0].cuts[0] = before;
        actor
    }

    fn play(&mut self, cut: usize, actor: Id<Actor>, file: &Gltf, options: impl FnOnce(&mut MotionClip)) {
        let (mut clip, cut) = (MotionClip::default(), self.project.scenes[0].cuts[cut].id);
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

    /// The first actor.
    fn at(&self, frame: i64) -> Figure {
        frame_at(&self.player(), frame).shot.figures.remove(0)
    }
}
