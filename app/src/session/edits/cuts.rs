//! Moves, enables and disables cuts.

use koma_authoring::prelude::*;
use koma_core::document::{Cut, Id, Item};

use crate::session::Session;

/// Puts a cut just before another, or at the end.
pub(crate) fn reorder_cut(session: &mut Session, cut: Id<Cut>, before: Option<Id<Cut>>) {
    session.edit_scene(label!("move-cut"), None, |scene| {
        let from = scene.cut_index(cut)?;
        let gap = before.map_or(Some(scene.cuts.len()), |next| scene.cut_index(next))?;
        let passed = &scene.cuts[from.min(gap)..from.max(gap)];
        // Being let go where it was is no move, even if disabled cuts lie there.
        let moves = scene.cuts[from].disabled || passed.iter().any(|other| other.id != cut && !other.disabled);
        if moves {
            scene.move_cut(cut, gap - usize::from(gap > from));
        }
        Some(())
    });
}

pub(crate) fn enable_cut(session: &mut Session, cut: Id<Cut>, is_enabled: bool) {
    session.edit_scene(if is_enabled { label!("enable-cut") } else { label!("disable-cut") }, None, |scene| {
        scene.enable_cut(cut, is_enabled);
        Some(())
    });
    if is_enabled {
        session.reveal(Item::Cut(cut));
    }
}
