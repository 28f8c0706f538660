//! Adds music, overlays and effects at the playhead.

use koma_authoring::prelude::*;
use koma_core::base::Label;
use koma_core::document::{ClipId, Cut, Effect, Fields, Id, Item, Overlay, Scene, SoundClip, Value};

use super::DropTarget;
use crate::session::Session;
use crate::session::notices::Notice;

/// Makes an edit that adds an item, unless the item would lie in a locked lane, which a notice then says.
pub(crate) fn add_to_scene(
    session: &mut Session,
    label: Label,
    add: impl FnOnce(&mut Scene) -> Option<Item>,
) -> Option<Item> {
    let mut edited = session.whole_scene().clone();
    let item = add(&mut edited)?;
    if edited.is_locked(&item) {
        session.notify(Notice::new(tr!("nothing-was-added"), tr!("would-go-in-a-locked-lane")));
        return None;
    }
    session.edit_scene(label, None, |scene| {
        *scene = edited;
        Some(item)
    })
}

/// Adds an item and selects it. `add` is given the cut and the frame at the playhead, and returns the new item.
pub(crate) fn add_at_playhead(
    session: &mut Session,
    label: Label,
    add: impl FnOnce(&mut Cut, i32) -> Item,
) -> Option<Item> {
    let (cut, frame) = session.cut_and_frame();
    let item = add_to_scene(session, label, |scene| Some(add(scene.cut_mut(cut)?, frame)));
    session.select(item.clone());
    item
}

/// Adds music at the playhead. It is quieter than the voices, and fades at its end.
pub(crate) fn add_music(session: &mut Session, file: Value) -> Option<Item> {
    const UNDER_VOICES: f32 = -12.0;
    let mut clip = SoundClip::default();
    let scene = session.scene();
    clip.set("file", file);
    clip.start = session.playhead().try_into().unwrap_or(0);
    clip.gain = UNDER_VOICES;
    clip.fade_out = scene.rate.frames_in(1.0);
    let item = Item::Music(clip.id);
    let item = add_to_scene(session, label!("add-music"), |scene| {
        scene.music.push(clip);
        Some(item)
    });
    session.select(item.clone());
    item
}

/// Adds a picture, or a title if there is none. The playhead moves on to where it has faded in.
pub(crate) fn add_overlay(session: &mut Session, picture: Value) {
    let mut overlay = Overlay::default();
    let is_title = picture == Value::File(None);
    overlay.set("picture", picture);
    overlay.length = session.scene().rate.frames_in(2.5);
    overlay.size = if is_title { 1.0 } else { 0.5 };
    let mut frames_to_skip = 0;
    let label = if is_title { label!("add-title") } else { label!("add-picture") };
    let added = add_at_playhead(session, label, |cut, frame| {
        // It ends with its cut, unless that would leave no time to read it.
        overlay.length = Some(cut.length - frame)
            .filter(|left| (overlay.length / 2..overlay.length).contains(left))
            .unwrap_or(overlay.length);
        overlay.start = frame;
        frames_to_skip = overlay.fade_in.min(cut.length - 1 - frame);
        let item = Item::Clip(cut.id, ClipId::Overlay(overlay.id));
        cut.overlays.push(overlay);
        item
    });
    if added.is_some() {
        session.step_to(session.playhead() + i64::from(frames_to_skip));
    }
}

/// Starts an effect at the playhead, on an actor or else on the ground.
pub(crate) fn start_effect(session: &mut Session, effect: Id<Effect>, target: DropTarget) {
    let (cut, frame) = session.cut_and_frame();
    let scene = session.scene();
    let Some(effect) = session.project().effect(effect) else { return };
    let other =
        scene.actors.iter().find(|actor| !actor.is_prop && Some(actor.id) != target.actor).map(|actor| actor.id);
    let mut cue =
        effect.cue(frame, target.actor, session.partner().filter(|partner| Some(*partner) != target.actor).or(other));
    cue.position += target.ground.filter(|_| cue.holder.is_none()).unwrap_or_default().map(koma_core::base::rounded);
    // The playhead moves on to where there is something to see.
    let item = Item::Clip(cut, ClipId::Effect(cue.id));
    let frames_to_skip = scene.rate.frames_in(f64::from(effect.seconds * 0.3).min(0.5));
    let frames_to_skip = scene.cut(cut).map_or(0, |cut| frames_to_skip.min(cut.length - 1 - frame));
    let added = add_to_scene(session, label!("add-effect"), |scene| {
        scene.cut_mut(cut)?.effects.push(cue);
        Some(item)
    });
    if added.is_some() && !session.is_playing() {
        session.step_to(session.playhead() + i64::from(frames_to_skip));
    }
    session.select(added);
}
