//! Commands on what is selected on the stage: grouping it, and putting an actor on a mark.

use egui::Ui;
use koma_authoring::prelude::*;
use koma_core::document::{Actor, Id, Item, SetMark};

use crate::services::EditorContext;
use crate::services::dialogs::{Dialog, Placement};
use crate::session::{Session, edits, names};
use crate::ui::finder::{Finder, rank};
use crate::ui::rows::{self, ListRow};
use crate::ui::strings::BuiltIn;
use crate::ui::tr;

pub(crate) fn can_group(session: &Session) -> bool {
    session.selected().iter().filter(|item| item.is_on_stage()).count() > 1
}

/// Groups that are selected along with other things are merged into the new one.
pub(crate) fn group(session: &mut Session) {
    let members = session.selected_on_stage();
    let group = session
        .edit_scene(label!("command-group-selection"), None, |scene| Some(scene.add_group(&tr!("group"), &members)));
    session.select(group.map(Item::Group));
}

/// The groups that are selected, or that something selected is in.
pub(crate) fn selected_groups(session: &Session) -> Vec<Item> {
    let group_of = |item: &Item| match item {
        Item::Group(id) => Some(*id),
        member => session.scene().group_of(member).map(|group| group.id),
    };
    session.selected().iter().filter_map(group_of).map(Item::Group).collect()
}

pub(crate) fn ungroup(session: &mut Session) {
    let scene = session.scene().id;
    let members = session.selected_on_stage();
    let groups = selected_groups(session);
    session.edit(label!("command-ungroup"), None, |project| {
        for group in &groups {
            project.remove(scene, group);
        }
    });
    session.select(members);
}

/// The actor among what is selected, or else the subject.
fn actor_to_put(session: &Session) -> Option<Id<Actor>> {
    let selected =
        session.selected().iter().rev().find_map(|item| if let Item::Actor(id) = item { Some(*id) } else { None });
    selected.or_else(|| session.subject()).filter(|actor| !session.scene().is_locked(&Item::Actor(*actor)))
}

pub(crate) fn can_put_on_mark(session: &Session) -> bool {
    actor_to_put(session).is_some()
}

/// Puts the actor on the mark that is selected with them, or else asks which.
pub(crate) fn put_on_mark(context: &mut EditorContext) {
    let session = &mut context.session;
    let Some(actor) = actor_to_put(session) else { return };
    let marks = session.marks();
    if let Some(mark) = marks.iter().find(|mark| session.is_selected(&Item::Mark(mark.name.clone()))) {
        return edits::put_on_mark(session, actor, mark);
    }
    if marks.is_empty() {
        return session.decline(label!("the-set-has-no-marks"), tr!("marks-empty-help"));
    }
    let mut finder = Finder::default();
    let dialog = Dialog::new("mark", move |context, ui| {
        let Some(mark) = find_mark(ui, &mut finder, &marks) else { return false };
        edits::put_on_mark(&mut context.session, actor, mark);
        true
    });
    context.services.dialogs.open(dialog.placed(Placement::Top));
}

fn find_mark<'a>(ui: &mut Ui, finder: &mut Finder, marks: &'a [SetMark]) -> Option<&'a SetMark> {
    let search =
        |query: &str| marks.iter().filter(|mark| rank(&BuiltIn::Mark.name(&mark.name), query).is_some()).collect();
    let (found, picked) = finder.show(ui, &tr!("type-a-marks-name"), search, |ui, mark: &&SetMark, selected| {
        let name = BuiltIn::Mark.name(&mark.name);
        ui.add(ListRow { detail: &tr(mark.kind.label()), selected, ..ListRow::new(names::mark_icon(mark.kind), &name) })
    });
    if found.is_empty() {
        rows::hint(ui, &tr!("no-mark-matches"));
    }
    picked.map(|index| found[index])
}
