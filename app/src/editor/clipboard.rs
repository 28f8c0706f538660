//! Commands on all that is selected: copy, paste and delete.

use koma_authoring::prelude::*;
use koma_core::base::ruby;
use koma_core::document::Item;

use super::Editor;
use super::notices::Notice;
use crate::panels::names;
use crate::ui::{fill, tr};

#[derive(Clone)]
pub(super) enum Copied {
    Timed(Box<koma_authoring::edit::Clipping>),
    Nodes(koma_authoring::edit::Branches),
}

impl Editor {
    pub(super) fn copy(&mut self) {
        let (session, scene) = (&self.session, self.session.whole_scene());
        self.clipboard = self
            .copy_nodes()
            .map(Copied::Nodes)
            .or_else(|| scene.copy(session.selected()).map(|own| Copied::Timed(own.into())));
        // A window reports a paste only while the system's clipboard has text, so it is given the lines' words.
        let words = session.selected().iter().map(|item| match *item {
            Item::Line(cut, id) => {
                scene.cut(cut).and_then(|cut| cut.line(id)).map(|line| ruby::plain(&line.text)).unwrap_or_default()
            }
            _ => names::item_name(session, item),
        });
        self.context.copy_text(words.collect::<Vec<_>>().join("\n") + "\n");
    }

    pub(super) fn cut_out(&mut self) {
        self.copy();
        self.delete_selection();
    }

    /// One actor's clips and keys go to the actor who is selected.
    pub(super) fn paste(&mut self) {
        let (clipping, playhead) = match self.clipboard.clone() {
            Some(Copied::Timed(clipping)) => (clipping, self.session.playhead()),
            Some(Copied::Nodes(nodes)) => return self.paste_nodes(&nodes, self.spot_for_node()),
            None => return,
        };
        let onto = if let Some(&Item::Actor(actor)) = self.session.selection() { Some(actor) } else { None };
        let pasted = self.session.edit_scene("Paste", None, |scene| {
            let mut edited = scene.clone();
            let items = edited
                .paste(&clipping, playhead, onto)
                .filter(|items| items.iter().all(|own| !edited.is_locked(own)))?;
            *scene = edited;
            Some(items)
        });
        let Some(items) = pasted else {
            return self.notify(Notice::new(tr("Nothing was pasted"), tr("It would go in a locked lane.")));
        };
        items.first().cloned().into_iter().for_each(|first| self.session.reveal(first));
        self.session.select(items);
    }

    pub(super) fn delete_selection(&mut self) {
        if self.node_in_hand().is_some() {
            return self.delete_nodes();
        }
        let (scene, items) = (self.session.scene().id, self.session.selected().to_vec());
        let (before, name) =
            (self.session.problems().len(), items.last().map(|own| names::item_name(&self.session, own)));
        self.session.edit("Delete", None, |project| items.iter().for_each(|item| project.remove(scene, item)));
        let advice = tr("It was in use. The Problems panel lists where, and undo brings it back.");
        self.background.caution = name.map(|name| (Notice::new(fill("Deleted {0}", &[&name]), advice), before));
    }

    /// What is in the unlocked lanes of the cut at the playhead, or while the graph shows, all its nodes.
    pub(super) fn select_all(&mut self) {
        if let Some(tree) = self.tree().filter(|_| self.graph.area(&self.context).is_some()) {
            return self.select_nodes(tree.id, tree.nodes.iter().map(|node| node.id).collect());
        }
        let scene = self.session.scene();
        let items = scene.cut(self.session.here().0).map(|cut| cut.items()).unwrap_or_default();
        self.session.select(items.into_iter().filter(|item| !scene.is_locked(item)).collect::<Vec<_>>());
    }
}
