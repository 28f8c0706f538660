//! Commands on all that is selected: copy, paste, duplicate and delete.

mod duplicate;
mod messages;

use koma_authoring::prelude::*;
use koma_core::animation::BodyPose;
use koma_core::base::ruby;
use koma_core::document::{ClipId, Item};

use crate::services::EditorContext;
use crate::session::notices::Notice;
use crate::session::{Session, edits, names};
use crate::ui::tr;

pub(crate) use duplicate::duplicate;

#[derive(Clone)]
pub(crate) enum Copied {
    Timed(Box<koma_authoring::edit::ClipboardItems>),
    Nodes(koma_authoring::edit::CopiedNodes),
    Pose(Box<BodyPose>),
}

#[derive(Default)]
pub(crate) struct Clipboard {
    copied: Option<Copied>,
}

impl Clipboard {
    pub(crate) fn is_empty(&self) -> bool {
        self.copied.is_none()
    }

    pub(crate) fn pose(&self) -> Option<&BodyPose> {
        if let Some(Copied::Pose(pose)) = &self.copied { Some(pose) } else { None }
    }
}

pub(crate) fn is_selection_locked(session: &Session) -> bool {
    session.selected().iter().chain(&session.selected_on_stage()).any(|item| session.scene().is_locked(item))
}

pub(crate) fn can_copy(session: &Session) -> bool {
    session.selection().is_some_and(|item| item.is_timed() || matches!(item, Item::Cut(_) | Item::Node(..)))
}

/// Whether Copy takes the pose.
pub(crate) fn is_a_bone_selected(session: &Session) -> bool {
    matches!(session.selection(), Some(Item::Bone(..)))
}

pub(crate) fn can_duplicate(session: &Session) -> bool {
    !session.selection().is_some_and(Item::is_removable) || !is_selection_locked(session)
}

pub(crate) fn can_delete(session: &Session) -> bool {
    // The scenery's file keeps its own marks.
    let is_removable =
        |item: &Item| if let Item::Mark(name) = item { session.is_mark_saved(name) } else { item.is_removable() };
    session.selected().iter().any(is_removable) && !is_selection_locked(session)
}

pub(crate) fn copy(clipboard: &mut Clipboard, context: &mut EditorContext) {
    let session = &context.session;
    let scene = context.session.whole_scene();
    clipboard.copied = edits::copy_nodes(&context.session)
        .map(Copied::Nodes)
        .or_else(|| scene.copy(session.selected()).map(|items| Copied::Timed(items.into())));
    // A window reports a paste only while the system's clipboard has text, so it is given the lines' words.
    let words = session.selected().iter().map(|item| match *item {
        Item::Clip(cut, ClipId::Line(id)) => {
            scene.cut(cut).and_then(|cut| cut.line(id)).map(|line| ruby::plain(&line.text)).unwrap_or_default()
        }
        _ => names::item_name(session, item),
    });
    context.services.egui.copy_text(words.collect::<Vec<_>>().join("\n") + "\n");
}

pub(crate) fn copy_pose(clipboard: &mut Clipboard, context: &mut EditorContext) {
    let Some(pose) = context.session.subject_pose() else { return };
    clipboard.copied = Some(Copied::Pose(pose.into()));
    // As for any copy, a window must have some text to report a paste.
    context.services.egui.copy_text(tr!("pose"));
}

pub(crate) fn paste_mirrored_pose(clipboard: &Clipboard, session: &mut Session) {
    if let Some(pose) = clipboard.pose() {
        edits::give_pose(session, label!("command-paste-mirrored-pose"), &pose.mirrored());
    }
}

pub(crate) fn cut(clipboard: &mut Clipboard, context: &mut EditorContext) {
    copy(clipboard, context);
    delete_selection(context);
}

/// One actor's clips and keys go to the actor who is selected.
pub(crate) fn paste(clipboard: &Clipboard, session: &mut Session) {
    let (copied_items, playhead) = match clipboard.copied.clone() {
        Some(Copied::Timed(copied_items)) => (copied_items, session.playhead()),
        Some(Copied::Nodes(nodes)) => return edits::paste_nodes(session, &nodes, edits::slot_for_node(session)),
        Some(Copied::Pose(pose)) => return edits::give_pose(session, label!("command-paste-pose"), &pose),
        None => return,
    };
    let onto = if let Some(&Item::Actor(actor)) = session.selection() { Some(actor) } else { None };
    let pasted = session.edit_scene(label!("paste"), None, |scene| {
        let mut edited = scene.clone();
        let items = edited
            .paste(&copied_items, playhead, onto)
            .filter(|items| items.iter().all(|item| !edited.is_locked(item)))?;
        *scene = edited;
        Some(items)
    });
    let Some(items) = pasted else {
        return session.notify(Notice::new(tr!("nothing-was-pasted"), tr!("would-go-in-a-locked-lane")));
    };
    duplicate::reveal_all(session, items);
}

pub(crate) fn delete_selection(context: &mut EditorContext) {
    if context.session.selected_node().is_some() {
        return edits::delete_nodes(&mut context.session);
    }
    let scene = context.session.scene().id;
    // A group goes with all its members.
    let items = [context.session.selected_on_stage(), context.session.selected().to_vec()].concat();
    let variant = context.session.layout_in_use();
    let before = context.session.problems().len();
    let name = items.last().map(|item| names::item_name(&context.session, item));
    context.session.edit(label!("delete"), None, |project| {
        for item in &items {
            match (item, project.scene_mut(scene)) {
                (Item::Mark(name), Some(scene)) => scene.remove_mark(variant, name),
                _ => project.remove(scene, item),
            }
        }
    });
    // A mark that was the copy of one in the scenery's file is still there, as that one.
    let session = &mut context.session;
    let is_gone = |item: &&Item| matches!(item, Item::Mark(name) if session.mark(name).is_none());
    session.select(session.selected().iter().filter(|item| !is_gone(item)).cloned().collect::<Vec<_>>());
    let advice = tr!("deleted-item-was-in-use");
    if let Some(name) = name {
        let notice = Notice::new(tr(messages::deleted_name(&name)), advice);
        context.services.checks.warn_of_new_problems(notice, before);
    }
}

/// What is in the unlocked lanes of the cut at the playhead, or while the graph shows, all its nodes.
pub(crate) fn select_all(session: &mut Session, is_graph_showing: bool) {
    if let Some(tree) = session.shown_tree().filter(|_| is_graph_showing) {
        return session.select_nodes(tree.id, tree.nodes.iter().map(|node| node.id).collect());
    }
    let scene = session.scene();
    let items = scene.cut(session.current_cut()).map(|cut| cut.items()).unwrap_or_default();
    session.select(items.into_iter().filter(|item| !scene.is_locked(item)).collect::<Vec<_>>());
}
