//! Drags on the timeline. Each is worked out afresh from where it began, and makes one undo step.

use egui::{PointerButton, Response, Ui};
use koma_core::document::{Cut, Fields, Id, Item, Scene, Value};
use koma_core::time::Ticks;

use crate::editor::Editor;

/// The part of an item that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Grip {
    Body,
    Start,
    End,
}

#[derive(Clone)]
pub(super) struct Drag {
    pub(super) item: Item,
    pub(super) grip: Grip,
    /// Where the button went down.
    from_x: f32,
    /// For a clip, the frame of its cut on which it ended then.
    clip_end: i32,
    /// For a cut being reordered, the gap that it is over: zero is before the first.
    pub(super) gap: Option<usize>,
}

/// Selects the item when it is clicked, and starts a drag when it is dragged.
pub(super) fn grab(editor: &mut Editor, response: &Response, item: &Item, grip: Grip) {
    if response.clicked() || response.secondary_clicked() {
        editor.session.reveal(item.clone());
    }
    if response.drag_started_by(PointerButton::Primary)
        && let Some(origin) = response.ctx.input(|input| input.pointer.press_origin())
    {
        editor.session.reveal(item.clone());
        let clip_end = clip_end(editor, item).unwrap_or(0);
        editor.timeline.drag = Some(Drag { item: item.clone(), grip, from_x: origin.x, clip_end, gap: None });
    }
}

fn clip_end(editor: &Editor, item: &Item) -> Option<i32> {
    let (player, Item::Clip(cut, id)) = (editor.session.player(), item) else { return None };
    let spans = player.clip_spans(*cut, player.scene().cut(*cut)?.clip(*id)?.0);
    spans.iter().find(|span| span.clip.id == *id).map(|span| span.frames.end)
}

pub(super) fn follow(editor: &mut Editor, ui: &Ui) {
    let Some(mut drag) = editor.timeline.drag.take() else { return };
    let (pointer, held) = ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down()));
    let (scale, x) = (editor.timeline.scale, pointer.map_or(drag.from_x, |pointer| pointer.x));
    let (frames, gesture) = (((x - drag.from_x) / scale.frame_width()).round() as i32, egui::Id::new("timeline drag"));
    match (&drag.item, drag.grip) {
        (Item::Cut(cut), Grip::Body) => {
            let middles = editor.session.scene().timed_cuts().map(|(start, cut)| start + i64::from(cut.length) / 2);
            let gap = middles.filter(|&middle| scale.x_of(middle) < x).count();
            drag.gap = Some(gap);
            if !held {
                reorder(editor, *cut, gap);
            }
        }
        (item, Grip::Body) => {
            if let Some(moved) = editor.session.drag("Move", gesture, |scene| shift(scene, item, frames)) {
                editor.session.reveal(moved);
            }
        }
        (item, grip) => {
            _ = editor.session.drag("Trim", gesture, |scene| trim(scene, item, grip, frames, drag.clip_end))
        }
    }
    ui.ctx().set_cursor_icon(if drag.grip == Grip::Body {
        egui::CursorIcon::Grabbing
    } else {
        egui::CursorIcon::ResizeHorizontal
    });
    editor.timeline.drag = held.then_some(drag);
}

fn reorder(editor: &mut Editor, cut: Id<Cut>, gap: usize) {
    editor.session.edit_scene("Move cut", None, |scene| {
        scene.cut_index(cut).map(|from| scene.move_cut(cut, gap - usize::from(gap > from)))
    });
}

/// Clips and lines go to whichever cut they are dragged over. Keys stay within their own.
fn shift(scene: &mut Scene, item: &Item, frames: i32) -> Option<Item> {
    if frames == 0 {
        return Some(item.clone());
    }
    let (start, own) = scene.timed_cuts().find(|(_, cut)| Some(cut.id) == item.cut())?;
    let from = match item {
        Item::Clip(_, id) => own.clip(*id)?.1.start,
        Item::Line(_, id) => own.line(*id)?.start,
        Item::Keys(.., frame) => {
            return scene.move_item(item, own.id, frame.saturating_add(frames).clamp(0, own.length - 1));
        }
        _ => return None,
    };
    let target = (start + i64::from(from) + i64::from(frames)).clamp(0, scene.length() - 1);
    let (start, cut) = scene.timed_cuts().take_while(|(start, _)| *start <= target).last()?;
    scene.move_item(item, cut.id, (target - start) as i32)
}

fn trim(scene: &mut Scene, item: &Item, grip: Grip, frames: i32, clip_end: i32) -> Option<()> {
    let rate = scene.rate;
    let cut = scene.cut_mut(item.cut()?)?;
    match (item, grip) {
        (Item::Cut(_), Grip::Start) => cut.trim_start(frames),
        (Item::Cut(_), _) => cut.set("length", Value::Whole(cut.length.saturating_add(frames))),
        (Item::Line(_, id), Grip::Start) => {
            let last = cut.length - 1;
            let line = cut.line_mut(*id)?;
            let end = line.start.saturating_add(line.length);
            line.start = line.start.saturating_add(frames).min(end - 1).min(last).max(line.start.min(0));
            line.set("length", Value::Whole(end.saturating_sub(line.start)));
        }
        (Item::Line(_, id), _) => {
            cut.line_mut(*id).map(|line| line.set("length", Value::Whole(line.length.saturating_add(frames))))?
        }
        // What is left of the motion stays on the frames where it was.
        (Item::Clip(_, id), Grip::Start) => {
            let clip = cut.clip_mut(*id)?;
            let by = clip.start.saturating_add(frames).min(clip_end - 1).max(clip.start.min(0)) - clip.start;
            clip.set("offset", Value::Number(clip.offset + rate.seconds(Ticks::from_frames(by)) as f32 * clip.speed));
            (clip.start, clip.length) = (clip.start + by, if clip.length > 0 { (clip.length - by).max(1) } else { 0 });
        }
        (Item::Clip(_, id), _) if frames != 0 => {
            let clip = cut.clip_mut(*id)?;
            clip.set("length", Value::Whole(clip_end.saturating_add(frames).saturating_sub(clip.start).max(1)));
        }
        (Item::Clip(..), _) => {}
        _ => return None,
    }
    Some(())
}
