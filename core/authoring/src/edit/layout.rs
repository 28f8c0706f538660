//! Changes to how a set's scenery stands, and to its nodes and marks.

use easy_ext::ext;
use glam::Vec3;
use koma_core::document::{Cut, Fields, Item, Scene, SetLayout, SetMark, SetNode, Value};

use super::groups::leave_groups;
use super::names::copy_name;

/// Edits a set's layout.
#[ext(LayoutEditing)]
pub impl SetLayout {
    /// Sets the position, the rotation or the scale. The last two work about the world's origin, so that the floor stays under the actors.
    fn set_about_origin(&mut self, field: &str, value: Value) {
        let underfoot = self.to_affine().inverse().transform_point3(Vec3::ZERO);
        self.set(field, value);
        if field != "position" {
            self.position -= self.to_affine().transform_point3(underfoot);
        }
    }

    /// Changes a node's settings. A node that is left as its file has it keeps no entry.
    fn edit_node(&mut self, key: &str, change: impl FnOnce(&mut SetNode)) {
        change(self.nodes.entry(key.into()).or_default());
        self.nodes.retain(|_, node| *node != SetNode::default());
    }

    /// Saves a mark that is given in the world, in place of any of its name.
    fn put_mark(&mut self, mark: &SetMark) {
        let mut saved = self.mark_as_saved(mark);
        // Adding zero turns -0 into 0.
        saved.heading = (saved.heading * 100.0).round() / 100.0 + 0.0;
        match self.marks.iter_mut().find(|other| other.name == mark.name) {
            Some(old) => *old = saved,
            None => self.marks.push(saved),
        }
    }
}

/// Edits the layouts of a scene's sets. Each takes the variant whose layout it is, or `None` for the scene's own.
#[ext(SceneLayouts)]
pub impl Scene {
    /// Whose layout a set has: a variant has its own only if it has other scenery than the scene.
    fn layout_owner(&self, variant: Option<usize>) -> Option<usize> {
        variant.filter(|index| self.variants.get(*index).is_some_and(|variant| variant.model != self.set.model))
    }

    /// A layout to change.
    fn layout_mut(&mut self, variant: Option<usize>) -> Option<&mut SetLayout> {
        let set = match variant {
            Some(index) => self.variants.get_mut(index)?,
            None => &mut self.set,
        };
        Some(&mut set.layout)
    }

    /// Adds a mark that is given in the world, under a name that none of `existing` has. Returns that name.
    fn add_mark(&mut self, variant: Option<usize>, mark: &SetMark, existing: &[SetMark]) -> Option<String> {
        let layout = self.layout_mut(variant)?;
        let is_taken = |name: &str| existing.iter().chain(&layout.marks).any(|other| other.name == name);
        let name = copy_name(&mark.name, is_taken);
        layout.put_mark(&SetMark { name: name.clone(), ..mark.clone() });
        Some(name)
    }

    /// Saves a mark that is given in the world under another name, which must be free. Walks, actions and groups follow.
    fn rename_mark(&mut self, variant: Option<usize>, mark: &SetMark, name: &str) -> Option<()> {
        let layout = self.layout_mut(variant)?;
        match layout.marks.iter_mut().find(|saved| saved.name == mark.name) {
            Some(saved) => saved.name = name.into(),
            None => layout.put_mark(&SetMark { name: name.into(), ..mark.clone() }),
        }
        for member in self.groups.iter_mut().flat_map(|group| &mut group.marks).filter(|member| **member == mark.name) {
            *member = name.into();
        }
        for cut in self.cuts.iter_mut().filter(|cut| leads_to(cut, &mark.name)) {
            redirect(cut, &mark.name, name);
        }
        Some(())
    }

    /// Removes a saved mark. If the scenery's file has one of that name, it shows again.
    fn remove_mark(&mut self, variant: Option<usize>, name: &str) {
        if let Some(layout) = self.layout_mut(variant) {
            layout.marks.retain(|mark| mark.name != name);
        }
        leave_groups(self, &[Item::Mark(name.into())]);
    }
}

fn leads_to(cut: &Cut, mark: &str) -> bool {
    cut.actors.values().flat_map(|performance| &performance.walks).any(|walk| walk.mark == mark)
        || cut.actors.values().flat_map(|performance| &performance.actions).any(|action| action.mark == mark)
        || cut.takes.iter().any(|take| leads_to(take, mark))
}

fn redirect(cut: &mut Cut, old: &str, new: &str) {
    for performance in cut.actors.values_mut() {
        let of_actions = performance.actions.iter_mut().map(|action| &mut action.mark);
        for mark in
            performance.walks.iter_mut().map(|walk| &mut walk.mark).chain(of_actions).filter(|mark| *mark == old)
        {
            *mark = new.into();
        }
    }
    for take in &mut cut.takes {
        redirect(take, old, new);
    }
}
