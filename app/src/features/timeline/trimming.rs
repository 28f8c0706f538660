//! What dragging an end or a knob of a block does to it.

use koma_authoring::prelude::*;
use koma_core::base::time::Ticks;
use koma_core::document::{Fields, Item, Scene, SoundClip, Value};

use super::drag::Handle;

/// Moves a start, but not before the cut's own or past `end`, and keeps the end where it is.
fn from_the_start(start: &mut i32, length: &mut i32, frames: i32, last_frame: i32) {
    let end = start.saturating_add(*length);
    *start = start.saturating_add(frames).min(end - 1).min(last_frame).max((*start).min(0));
    *length = end.saturating_sub(*start);
}

fn sound_of<'a>(scene: &'a mut Scene, item: &Item) -> Option<&'a mut SoundClip> {
    match *item {
        Item::Music(id) => scene.music.iter_mut().find(|own| own.id == id),
        Item::Sound(cut, id) => scene.cut_mut(cut)?.sounds.iter_mut().find(|own| own.id == id),
        _ => None,
    }
}

/// `shown` is how many frames the block took up when the drag began, which for some is not saved.
pub(super) fn trim(scene: &mut Scene, item: &Item, grip: Handle, frames: i32, shown: i32) -> Option<()> {
    let (rate, length) = (scene.rate, Value::Whole(shown.saturating_add(frames).max(1)));
    if frames == 0 {
        return Some(());
    }
    let last_frame = item.cut().and_then(|cut| scene.cut(cut)).map_or(i32::MAX, |cut| cut.length - 1);
    if let Some(sound) = sound_of(scene, item) {
        match grip {
            Handle::Start => sound.trim_start(
                frames.min(shown - 1).min(last_frame.saturating_sub(sound.start)).max(-sound.start.max(0)),
                rate,
            ),
            Handle::FadeIn => sound.set("fade_in", Value::Whole(sound.fade_in.saturating_add(frames).min(shown))),
            Handle::FadeOut => sound.set("fade_out", Value::Whole(sound.fade_out.saturating_sub(frames).min(shown))),
            _ => sound.set("length", length),
        }
        return Some(());
    }
    if let (Item::Cut(cut), Handle::Roll) = (item, grip) {
        return scene.roll_cut(*cut, frames);
    }
    let cut = scene.cut_mut(item.cut()?)?;
    match (item, grip == Handle::Start) {
        (Item::Cut(_), true) => cut.trim_start(frames),
        (Item::Cut(_), false) => cut.set("length", length),
        (Item::Line(_, id), true) => {
            cut.line_mut(*id).map(|own| from_the_start(&mut own.start, &mut own.length, frames, last_frame))?
        }
        (Item::Line(_, id), false) => cut.line_mut(*id)?.set("length", length),
        (Item::Overlay(_, id), is_start) => {
            let own = cut.overlays.iter_mut().find(|own| own.id == *id)?;
            if is_start {
                from_the_start(&mut own.start, &mut own.length, frames, last_frame)
            } else {
                own.set("length", length)
            }
        }
        (Item::Cue(_, id), is_start) => {
            let own = cut.effects.iter_mut().find(|own| own.id == *id)?;
            own.set("length", if is_start { Value::Whole(shown) } else { length });
            if is_start {
                from_the_start(&mut own.start, &mut own.length, frames, last_frame);
            }
        }
        // What is left of the motion stays on the frames where it was.
        (Item::Clip(_, id), true) => {
            let clip = cut.clip_mut(*id)?;
            let by = frames.min(shown - 1).max(-clip.start.max(0));
            clip.set("offset", Value::Number(clip.offset + rate.seconds(Ticks::from_frames(by)) as f32 * clip.speed));
            (clip.start, clip.length) = (clip.start + by, if clip.length > 0 { (clip.length - by).max(1) } else { 0 });
        }
        (Item::Clip(_, id), false) => cut.clip_mut(*id)?.set("length", length),
        _ => return None,
    }
    Some(())
}
