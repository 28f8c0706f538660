//! What dragging an end or a knob of a block does to it.

use koma_authoring::prelude::*;
use koma_core::document::{ClipKind, Cut, Fields, Id, Item, Pin, Scene, SoundClip, Trim, Value};

use super::drag::Grip;

/// `shown_length` is how many frames the block took up when the drag began, which for some is not saved.
pub(super) fn trim(scene: &mut Scene, item: &Item, handle: Grip, frames: i32, shown_length: i32) -> Option<()> {
    if frames == 0 {
        return Some(());
    }
    let new_length = shown_length.saturating_add(frames).max(1);
    if let Item::Cut(cut) = item {
        return trim_cut(scene, *cut, handle, frames, new_length);
    }
    let rate = scene.rate;
    let latest_start = item.cut().and_then(|cut| scene.cut(cut)).map_or(i32::MAX, |cut| cut.length - 1);
    let clip = scene.clip_mut(item)?;
    match handle {
        Grip::Start => clip.move_start(Trim { frames, shown_length, latest_start, rate }),
        Grip::FadeIn | Grip::FadeOut if clip.kind() == ClipKind::Pin => {
            let pin = clip.downcast::<Pin>()?;
            let (name, ease) = match handle {
                Grip::FadeIn => ("ease_in", pin.ease_in.saturating_sub(frames)),
                _ => ("ease_out", pin.ease_out.saturating_add(frames)),
            };
            clip.set(name, Value::Whole(ease));
        }
        Grip::FadeIn => {
            let fade = clip.downcast::<SoundClip>()?.fade_in.saturating_add(frames);
            clip.set("fade_in", Value::Whole(fade.min(shown_length)));
        }
        Grip::FadeOut => {
            let fade = clip.downcast::<SoundClip>()?.fade_out.saturating_sub(frames);
            clip.set("fade_out", Value::Whole(fade.min(shown_length)));
        }
        _ => clip.set_length(new_length),
    }
    Some(())
}

fn trim_cut(scene: &mut Scene, cut: Id<Cut>, handle: Grip, frames: i32, new_length: i32) -> Option<()> {
    match handle {
        Grip::Roll => scene.roll_cut(cut, frames)?,
        Grip::Start => scene.cut_mut(cut)?.trim_start(frames),
        _ => scene.cut_mut(cut)?.set("length", Value::Whole(new_length)),
    }
    Some(())
}
