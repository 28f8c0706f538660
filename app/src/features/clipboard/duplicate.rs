//! Duplicates whatever is selected.

use koma_authoring::prelude::*;
use koma_core::document::{Actor, Cut, Id, Item, Scene, SetMark, StageGroup};

use crate::services::EditorContext;
use crate::services::commands::Command;
use crate::session::Session;
use crate::ui::strings::BuiltIn;

/// With nothing selected that can be duplicated, the cut at the playhead is.
pub(crate) fn duplicate(context: &mut EditorContext) {
    let session = &mut context.session;
    match session.selection() {
        Some(item) if item.is_on_stage() => duplicate_on_stage(session),
        Some(item) if item.is_timed() => duplicate_timed(session),
        Some(Item::Cut(_)) => duplicate_cuts(session),
        Some(Item::Node(..)) => context.commands.push(Command::DuplicateNodes),
        Some(Item::Effect(_)) => context.commands.push(Command::DuplicateEffect),
        _ => context.commands.push(Command::DuplicateCut),
    }
}

/// The copies stand where the originals do, and are selected, ready to be dragged away.
fn duplicate_on_stage(session: &mut Session) {
    let selected = session.selected().to_vec();
    let originals = session.selected_on_stage();
    let actors: Vec<Id<Actor>> =
        originals.iter().filter_map(|item| if let Item::Actor(id) = item { Some(*id) } else { None }).collect();
    let marks = session.marks();
    let is_original = |mark: &&SetMark| originals.contains(&Item::Mark(mark.name.clone()));
    let variant = session.layout_in_use();
    let copies = session.edit_scene(label!("command-duplicate"), None, |scene| {
        let actor_copies = scene.duplicate_actors(&actors);
        let mut copies: Vec<(Item, Item)> =
            actor_copies.into_iter().map(|(original, copy)| (Item::Actor(original), Item::Actor(copy))).collect();
        for mark in marks.iter().filter(is_original) {
            // The copy of a built-in mark is numbered after the name that the artist sees.
            let shown = BuiltIn::Mark.name(&mark.name);
            let name = if shown == mark.name { shown } else { format!("{shown} 2") };
            let copy = scene.add_mark(variant, &SetMark { name, ..mark.clone() }, &marks)?;
            copies.push((Item::Mark(mark.name.clone()), Item::Mark(copy)));
        }
        let copy_of = |item: Item| copies.iter().find(|(original, _)| *original == item).map(|(_, copy)| copy.clone());
        let groups: Vec<StageGroup> =
            scene.groups.iter().filter(|group| selected.contains(&Item::Group(group.id))).cloned().collect();
        let is_in_those = |item: &Item| groups.iter().any(|group| group.members().any(|member| member == *item));
        let mut selection: Vec<Item> =
            selected.iter().filter(|item| !is_in_those(item)).cloned().filter_map(copy_of).collect();
        for group in &groups {
            let members: Vec<Item> = group.members().filter_map(copy_of).collect();
            if !members.is_empty() {
                selection.push(Item::Group(scene.add_group(&group.name, &members)));
            }
        }
        Some(selection)
    });
    session.select(copies.unwrap_or_default());
}

/// The copies follow straight on. They are refused if they would take the place of anything.
fn duplicate_timed(session: &mut Session) {
    let selected = session.selected().to_vec();
    let copies = session.edit_scene(label!("command-duplicate"), None, |scene| {
        let extent = scene.extent(&selected)?;
        let ends = selected.iter().filter_map(|item| scene.span_of(item)).map(|span| span.end);
        let frame = ends.fold(extent.end.max(extent.start + 1), i64::max);
        let mut edited = scene.clone();
        let copies = edited.paste(&scene.copy(&selected)?, frame, None)?;
        let has_room = !copies.iter().any(|copy| has_keys_there(scene, copy))
            && scene.cuts.iter().zip(&edited.cuts).all(|(old, new)| keeps_clips(old, new));
        has_room.then(|| {
            *scene = edited;
            copies
        })
    });
    let Some(copies) = copies else {
        return session.decline(label!("nothing-was-duplicated"), tr!("duplicate-has-no-room"));
    };
    reveal_all(session, copies);
}

fn has_keys_there(scene: &Scene, item: &Item) -> bool {
    let Item::Keys(cut, tracks, frame) = item else { return false };
    tracks.iter().filter_map(|track| scene.cut(*cut)?.track(track)).any(|track| track.key_frames().contains(frame))
}

fn keeps_clips(old: &Cut, new: &Cut) -> bool {
    old.clips().all(|clip| new.clip(clip.clip_id()).is_some())
}

/// The copies go after the last of the cuts.
fn duplicate_cuts(session: &mut Session) {
    let selected = session.selected().to_vec();
    let copies = session.edit_scene(label!("duplicate-cut"), None, |scene| {
        if let [Item::Cut(cut)] = selected[..] {
            return Some(vec![Item::Cut(scene.duplicate_cut(cut)?)]);
        }
        let last = selected.iter().filter_map(|item| scene.cut_start(item.cut()?)).max()?;
        scene.paste(&scene.copy(&selected)?, last, None)
    });
    reveal_all(session, copies.unwrap_or_default());
}

pub(super) fn reveal_all(session: &mut Session, items: Vec<Item>) {
    if let Some(first) = items.first().cloned() {
        session.reveal(first);
    }
    session.select(items);
}
