//! The files that a project names.

use std::collections::BTreeSet;

use super::field::fields;
use super::{AssetKind, AssetPath, Cut, Line, Project, Set, Track};
use crate::model::Relinks;

fields! {
    /// Where one of a model's own files, such as a texture, was found when it was not where the model says.
    pub struct Relink {
        /// The model's file.
        model: Option<AssetPath> = None,
        /// The file as the model names it.
        name: String = String::new(),
        /// Where the file is.
        file: Option<AssetPath> = None,
    }
}

impl Project {
    /// Where a model's own files have been found.
    pub fn relinks_of(&self, model: &AssetPath) -> Relinks {
        let found = |relink: &Relink| match &relink.file {
            Some(AssetPath::File(file)) => Some((relink.name.clone(), file.clone())),
            _ => None,
        };
        self.relinks.iter().filter(|relink| relink.model.as_ref() == Some(model)).filter_map(found).collect()
    }

    /// Forgets where the files are of models that the project no longer uses.
    pub fn drop_unused_relinks(&mut self) {
        if !self.relinks.is_empty() {
            let assets = self.assets();
            self.relinks.retain(|relink| assets.iter().any(|(_, path)| relink.model.as_ref() == Some(path)));
        }
    }

    /// Every asset that the project refers to, once each.
    pub fn assets(&self) -> Vec<(AssetKind, AssetPath)> {
        let mut assets = Vec::new();
        // A bone map alone is no reason to read its file.
        Self { bone_maps: Vec::new(), ..self.clone() }.visit_assets(|kind, path| assets.push((kind, path.clone())));
        assets.sort();
        assets.dedup();
        assets
    }

    /// Every file that it names, whether or not it is played.
    pub fn files(&self) -> BTreeSet<std::path::PathBuf> {
        let mut files = BTreeSet::new();
        self.clone().visit_paths(|path| {
            if let AssetPath::File(file) = path {
                files.insert(file.clone());
            }
        });
        files
    }

    /// Lets `visit` change every path in the project: the assets', their relinked files', the script's and those of lines that have left it.
    pub fn visit_paths(&mut self, mut visit: impl FnMut(&mut AssetPath)) {
        self.visit_assets(|_, path| visit(path));
        let removed = self
            .script
            .removed_lines
            .iter_mut()
            .filter(|removed| removed.line.as_ref().is_some_and(Line::names_a_file));
        let lines = removed.flat_map(|removed| &mut removed.line);
        let voices = lines.flat_map(|line| [&mut line.voice, &mut line.timing]).flatten();
        let relinks = self.relinks.iter_mut().flat_map(|relink| [&mut relink.model, &mut relink.file]).flatten();
        for path in self.script.file.iter_mut().chain(&mut self.redistributable).chain(voices).chain(relinks) {
            visit(path);
        }
    }

    pub(crate) fn visit_assets(&mut self, mut visit: impl FnMut(AssetKind, &mut AssetPath)) {
        let mut visit = |kind: AssetKind, path: &mut Option<AssetPath>| {
            if let Some(path) = path {
                visit(kind, path);
            }
        };
        for character in &mut self.characters {
            visit(AssetKind::Model, &mut character.model);
            if let Some(matcap) = &mut character.own_matcap {
                visit(AssetKind::Image, &mut matcap.picture);
            }
            for material in character.materials.values_mut() {
                visit(AssetKind::Image, &mut material.cartoon_map);
            }
        }
        for motion in &mut self.motions {
            visit(AssetKind::Model, &mut motion.file);
        }
        for map in &mut self.bone_maps {
            visit(AssetKind::Model, &mut map.file);
        }
        for look in &mut self.looks {
            visit(AssetKind::Image, &mut look.matcap.picture);
        }
        visit(AssetKind::Image, &mut self.matcap.picture);
        visit(AssetKind::Font, &mut self.subtitles.font);
        for part in self.effects.iter_mut().flat_map(|effect| &mut effect.parts) {
            visit(AssetKind::Model, &mut part.model);
            for path in [&mut part.picture, &mut part.mask, &mut part.matcap] {
                visit(AssetKind::Image, path);
            }
        }
        if let Some(set) = &mut self.script.set {
            set.visit_assets(&mut visit);
        }
        for scene in self.scenes.iter_mut().map(|scene| &mut **scene) {
            for set in scene.variants.iter_mut().chain([&mut scene.set]) {
                set.visit_assets(&mut visit);
            }
            for clip in &mut scene.music {
                visit(AssetKind::Sound, &mut clip.file);
            }
            // Only cuts that name a file are touched, since touching one copies it.
            for cut in scene.cuts.iter_mut().filter(|cut| cut.names_a_file()) {
                cut.visit_assets(&mut visit);
            }
        }
    }
}

impl Set {
    fn visit_assets(&mut self, visit: &mut impl FnMut(AssetKind, &mut Option<AssetPath>)) {
        visit(AssetKind::Model, &mut self.model);
        visit(AssetKind::Lut, &mut self.lut);
        visit(AssetKind::CubeMap, &mut self.room);
        for path in [&mut self.window, &mut self.picture] {
            visit(AssetKind::Image, path);
        }
    }
}

impl Line {
    fn names_a_file(&self) -> bool {
        self.voice.is_some() || self.timing.is_some()
    }
}

impl Cut {
    fn names_a_file(&self) -> bool {
        self.post.lut != Track::Unset || !self.takes.is_empty() || self.clips().any(|clip| !clip.files().is_empty())
    }

    fn visit_assets(&mut self, visit: &mut impl FnMut(AssetKind, &mut Option<AssetPath>)) {
        for path in self.post.lut.values_mut() {
            visit(AssetKind::Lut, path);
        }
        self.for_each_clip(|clip| clip.visit_files(visit));
        for take in &mut self.takes {
            take.visit_assets(visit);
        }
    }
}
