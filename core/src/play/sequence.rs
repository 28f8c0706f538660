//! A scene's enabled cuts in order: where each starts, and its compiled form.
//!
//! A cut is compiled when it, or a later one, is first asked for. After an edit, those before the first changed cut are
//! kept, so the cost of an edit follows neither the length of the scene nor how much lies after it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::compiled_cut::CompiledCut;
use super::resources::SceneResources;
use crate::document::{Cut, Id, Scene, Shared};

/// Compiled cuts are handed on from edit to edit so many at a time.
const PAGE: usize = 64;

type Page = [OnceLock<Arc<CompiledCut>>; PAGE];

#[derive(Debug)]
pub(super) struct CutSequence {
    /// The scene without its disabled cuts, and with at least one cut.
    pub(super) scene: Shared<Scene>,
    pub(super) index: Arc<CutIndex>,
    /// The cuts that have been compiled come before all that have not.
    pages: Vec<OnceLock<Arc<Page>>>,
}

#[derive(Debug)]
pub(super) struct CutIndex {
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

impl CutIndex {
    fn of(scene: &Scene) -> Arc<Self> {
        let starts = scene.timed_cuts().map(|(start, _)| start).chain([scene.length()]).collect();
        Arc::new(Self { starts, indices: scene.cuts.iter().enumerate().map(|(index, cut)| (cut.id, index)).collect() })
    }
}

impl CutSequence {
    pub(super) fn new(scene: Shared<Scene>) -> Self {
        let scene = playable(scene);
        Self::uncompiled(CutIndex::of(&scene), scene)
    }

    fn uncompiled(index: Arc<CutIndex>, scene: Shared<Scene>) -> Self {
        Self { pages: vec![OnceLock::new(); scene.cuts.len().div_ceil(PAGE)], scene, index }
    }

    /// The sequence of an edited scene. No compiled cut is kept unless the resources are the same.
    pub(super) fn edited(&self, mut scene: Shared<Scene>, has_same_resources: bool) -> Self {
        let [mut before, mut after] = Shared::differing(&self.scene.cuts, &scene.cuts);
        if scene.cuts.is_empty() || scene.cuts[after.clone()].iter().any(|cut| cut.disabled) {
            scene = playable(scene);
            [before, after] = Shared::differing(&self.scene.cuts, &scene.cuts);
        }
        let kept = if has_same_resources { after.start } else { 0 };
        let span = |cut: &Shared<Cut>| (cut.id, cut.length);
        let is_timed_alike = self.scene.cuts[before].iter().map(span).eq(scene.cuts[after].iter().map(span));
        let mut sequence =
            Self::uncompiled(if is_timed_alike { Arc::clone(&self.index) } else { CutIndex::of(&scene) }, scene);
        sequence.pages[..kept / PAGE].clone_from_slice(&self.pages[..kept / PAGE]);
        for (index, compiled) in (kept / PAGE * PAGE..kept).map_while(|index| Some((index, self.cached(index)?))) {
            sequence.cell(index).get_or_init(|| Arc::clone(compiled));
        }
        sequence
    }

    fn cached(&self, index: usize) -> Option<&Arc<CompiledCut>> {
        self.pages[index / PAGE].get()?[index % PAGE].get()
    }

    fn cell(&self, index: usize) -> &OnceLock<Arc<CompiledCut>> {
        &self.pages[index / PAGE].get_or_init(|| Arc::new([const { OnceLock::new() }; PAGE]))[index % PAGE]
    }

    /// Compiles the cut if need be, and before it all that it inherits from.
    pub(super) fn compiled(&self, index: usize, resources: &Arc<SceneResources>) -> &Arc<CompiledCut> {
        if let Some(compiled) = self.cached(index) {
            return compiled;
        }
        let compile = |index: usize| {
            self.cell(index).get_or_init(|| {
                let previous = index.checked_sub(1).and_then(|previous| self.cached(previous));
                CompiledCut::new(resources, previous.map(Arc::as_ref), &self.scene.cuts[index]).into()
            })
        };
        let last_cached = (0..index).rfind(|&earlier| self.cached(earlier).is_some());
        for earlier in last_cached.map_or(0, |last| last + 1)..index {
            compile(earlier);
        }
        compile(index)
    }
}
