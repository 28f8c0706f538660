//! A scene's enabled cuts in order: where each starts, and its entry.
//!
//! An entry is worked out when it, or a later one, is first asked for. After an edit, those before the first changed cut
//! are kept, so the cost of an edit follows neither the length of the scene nor how much lies after it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::document::{Cut, Id, Scene, Shared};

/// Entries are handed on from edit to edit so many at a time.
const PAGE: usize = 64;

type Page = [OnceLock<Arc<CompiledCut>>; PAGE];

#[derive(Debug)]
pub(super) struct CutSequence {
    /// Without its disabled cuts, and with at least one.
    pub(super) scene: Shared<Scene>,
    pub(super) timing: Arc<Timing>,
    /// Those that are known come before all that are not.
    pages: Vec<OnceLock<Arc<Page>>>,
}

#[derive(Debug)]
pub(super) struct Timing {
    /// The frame on which each cut starts, and then the scene's length.
    pub(super) starts: Vec<i64>,
    pub(super) indices: HashMap<Id<Cut>, usize>,
}

fn playable(mut scene: Shared<Scene>) -> Shared<Scene> {
    if scene.cuts.iter().any(|cut| cut.disabled) {
        scene.cuts.retain(|cut| !cut.disabled);
    }
    if scene.cuts.is_empty() {
        scene.insert_cut(0);
    }
    scene
}

impl Timing {
    fn of(scene: &Scene) -> Arc<Self> {
        let starts = scene.timed_cuts().map(|(start, _)| start).chain([scene.length()]).collect();
        Arc::new(Self { starts, indices: scene.cuts.iter().enumerate().map(|(index, cut)| (cut.id, index)).collect() })
    }
}

impl CutSequence {
    pub(super) fn new(scene: Shared<Scene>) -> Self {
        let scene = playable(scene);
        Self::blank(Timing::of(&scene), scene)
    }

    fn blank(timing: Arc<Timing>, scene: Shared<Scene>) -> Self {
        Self { pages: vec![OnceLock::new(); scene.cuts.len().div_ceil(PAGE)], scene, timing }
    }

    /// No entry is kept unless the company is the same.
    pub(super) fn edited(&self, mut scene: Shared<Scene>, has_same_company: bool) -> Self {
        let [mut before, mut after] = Shared::differing(&self.scene.cuts, &scene.cuts);
        if scene.cuts.is_empty() || scene.cuts[after.clone()].iter().any(|cut| cut.disabled) {
            scene = playable(scene);
            [before, after] = Shared::differing(&self.scene.cuts, &scene.cuts);
        }
        let (kept, span) = (if has_same_company { after.start } else { 0 }, |cut: &Shared<Cut>| (cut.id, cut.length));
        let is_timed_alike = self.scene.cuts[before].iter().map(span).eq(scene.cuts[after].iter().map(span));
        let mut sequence =
            Self::blank(if is_timed_alike { Arc::clone(&self.timing) } else { Timing::of(&scene) }, scene);
        sequence.pages[..kept / PAGE].clone_from_slice(&self.pages[..kept / PAGE]);
        for (index, entry) in (kept / PAGE * PAGE..kept).map_while(|index| Some((index, self.known(index)?))) {
            sequence.cell(index).get_or_init(|| Arc::clone(entry));
        }
        sequence
    }

    fn known(&self, index: usize) -> Option<&Arc<CompiledCut>> {
        self.pages[index / PAGE].get()?[index % PAGE].get()
    }

    fn cell(&self, index: usize) -> &OnceLock<Arc<CompiledCut>> {
        &self.pages[index / PAGE].get_or_init(|| Arc::new([const { OnceLock::new() }; PAGE]))[index % PAGE]
    }

    pub(super) fn entry(&self, index: usize, resources: &SceneResources) -> &Arc<CompiledCut> {
        let compile = |own: usize| {
            let previous = || own.checked_sub(1).and_then(|own| self.known(own)).map(Arc::as_ref);
            self.cell(own).get_or_init(|| CompiledCut::new(resources, previous(), &self.scene.cuts[own]).into())
        };
        self.known(index).unwrap_or_else(|| {
            let first = (0..index).rfind(|&own| self.known(own).is_some()).map_or(0, |own| own + 1);
            (first..index).for_each(|own| _ = compile(own));
            compile(index)
        })
    }
}
