//! Drags on the timeline. Each is worked out afresh from where it began, and makes one undo step.

use std::ops::{Range, RangeInclusive};

use egui::{CursorIcon, PointerButton, Response, Ui};
use koma_authoring::prelude::*;
use koma_core::document::{ClipId, Item, Scene};

use super::{TimelinePanel, clips, trimming};
use crate::services::EditorContext;
use crate::session::edits;
use crate::ui::overlay::badge;

/// Points within which an edge snaps.
const SNAP_DISTANCE: f32 = 6.0;

/// The part of an item that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Grip {
    Body,
    Start,
    End,
    /// The seam between a cut and the next.
    Roll,
    FadeIn,
    FadeOut,
    /// An end of all that is selected.
    ScaleStart,
    ScaleEnd,
}

pub(super) struct Drag {
    pub(super) item: Item,
    pub(super) grip: Grip,
    /// All that goes with the item, itself included.
    items: Vec<Item>,
    /// The frames that they can be moved by.
    move_range: RangeInclusive<i64>,
    /// Where the button went down.
    from_x: f32,
    /// The scene's frames that the item, or what is being scaled, took up then.
    span: Range<i64>,
    /// The scene's frames that an edge snaps to, and the one that it is on.
    snap_targets: Vec<i64>,
    pub(super) snapped: Option<i64>,
    /// For a cut being reordered, the gap that it is over: zero is before the first.
    pub(super) gap: Option<usize>,
}

/// Selects the item when it is clicked, and starts a drag when it is dragged.
pub(super) fn grab(
    panel: &mut TimelinePanel,
    context: &mut EditorContext,
    response: &Response,
    item: &Item,
    grip: Grip,
) {
    let (origin, modifiers) = response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers));
    let is_among_several = context.session.selected().len() > 1 && context.session.is_selected(item);
    if response.clicked() && (modifiers.shift || modifiers.command) {
        context.session.toggle(item);
    } else if response.clicked() || (response.secondary_clicked() && !is_among_several) {
        context.session.reveal(item.clone());
    }
    let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) else { return };
    let playhead = context.session.playhead();
    let is_scale = matches!(grip, Grip::ScaleStart | Grip::ScaleEnd);
    if !(is_among_several && item.is_timed() && (grip == Grip::Body || is_scale)) {
        context.session.select([item.clone()]);
    }
    let scene = context.session.scene();
    let items = context.session.selected().to_vec();
    let span = if is_scale { scene.extent(&items) } else { span_of(context, item) };
    let Some(span) = span.filter(|_| items.iter().all(|item| !scene.is_locked(item))) else { return };
    // What lies after a cut's end goes along with it, so only what the cut holds can be snapped to.
    let is_ripple = matches!((item, grip), (Item::Cut(_), Grip::End));
    let others = panel.in_view.iter();
    let others =
        others.filter(|other| !context.session.is_selected(other) && (!is_ripple || other.cut() == item.cut()));
    let seams =
        scene.timed_cuts().map(|(start, _)| start).chain([scene.length()]).filter(|_| !matches!(item, Item::Cut(_)));
    let snap_targets = others
        .filter_map(|other| scene.extent(std::slice::from_ref(other)))
        .flat_map(|extent| [extent.start, extent.end]);
    let snap_targets = snap_targets.chain(seams).chain([playhead]).collect();
    let move_range = scene.move_range(&items);
    if let Some(start) = scene
        .span_of(item)
        .filter(|span| matches!(item, Item::Cut(_)) && !span.contains(&playhead))
        .map(|span| span.start)
    {
        context.session.seek(start);
    }
    panel.drag = Some(Drag {
        item: item.clone(),
        grip,
        items,
        move_range,
        from_x: origin.x,
        span,
        snap_targets,
        snapped: None,
        gap: None,
    });
}

/// The scene's frames that a block is drawn over.
fn span_of(context: &EditorContext, item: &Item) -> Option<Range<i64>> {
    let player = context.session.player();
    let scene = context.session.scene();
    let saved = || scene.extent(std::slice::from_ref(item));
    match *item {
        Item::Cut(_) => scene.span_of(item),
        Item::Clip(cut, ClipId::Motion(id)) => {
            let (actor, _) = scene.cut(cut)?.motion_clip(id)?;
            let spans = player.clip_spans(cut, actor);
            Some(
                saved()?.start
                    ..scene.cut_start(cut)? + i64::from(spans.iter().find(|span| span.clip.id == id)?.frames.end),
            )
        }
        Item::Clip(cut, ClipId::Walk(id)) => context.session.walk_frames(cut, id),
        Item::Clip(cut, ClipId::Action(id)) => context.session.action_frames(cut, id),
        Item::Clip(_, ClipId::Pin(_)) => saved(),
        Item::Clip(..) | Item::Music(_) => Some(clips::frames_of(&context.session, scene.clip(item)?, saved()?.start)),
        _ => saved(),
    }
}

impl Drag {
    /// The whole frames that a drag of some comes to, once its nearest edge has snapped. `reach` is in frames too.
    fn snap(&mut self, frames: f32, reach: f32) -> i64 {
        let edges = match (self.grip, &self.item) {
            (Grip::Start | Grip::Body, Item::Cut(_)) | (Grip::FadeIn | Grip::FadeOut, _) => vec![],
            (Grip::Body, _) => vec![self.span.start, self.span.end],
            (Grip::Start | Grip::ScaleStart, _) => vec![self.span.start],
            (Grip::End | Grip::Roll | Grip::ScaleEnd, _) => vec![self.span.end],
        };
        let moves = edges.into_iter().flat_map(|edge| self.snap_targets.iter().map(move |stop| (stop - edge, *stop)));
        let miss = |(by, _): &(i64, i64)| (*by as f32 - frames).abs();
        let nearest = moves.filter(|candidate| miss(candidate) < reach).min_by(|a, b| miss(a).total_cmp(&miss(b)));
        self.snapped = nearest.map(|(_, stop)| stop);
        nearest.map_or(frames.round() as i64, |(by, _)| by)
    }

    /// Fails if the scale would turn things round, or take a key out of its cut or anything out of the scene.
    fn scale(&self, scene: &mut Scene, frames: i64) -> Option<Vec<Item>> {
        let (pivot, held) = if self.grip == Grip::ScaleEnd {
            (self.span.start, self.span.end)
        } else {
            (self.span.end, self.span.start)
        };
        let factor = Some((held + frames - pivot) as f64 / (held - pivot) as f64)
            .filter(|factor| factor.is_finite() && *factor > 0.0)?;
        let to = |frame: i64| pivot + ((frame - pivot) as f64 * factor).round() as i64;
        let fits = |item: &Item| {
            let item = std::slice::from_ref(item);
            scene.extent(item).is_some_and(|extent| scene.move_range(item).contains(&(to(extent.start) - extent.start)))
        };
        self.items.iter().all(fits).then(|| scene.retime(&self.items, to))?
    }
}

pub(super) fn follow(panel: &mut TimelinePanel, context: &mut EditorContext, ui: &Ui) {
    let Some(mut drag) = panel.drag.take() else { return };
    let (pointer, held, inverts_snapping) =
        ui.input(|input| (input.pointer.latest_pos(), input.pointer.primary_down(), input.modifiers.command));
    let scale = panel.scale;
    let x = pointer.map_or(drag.from_x, |pointer| pointer.x);
    let reach = if panel.is_snapping_off != inverts_snapping { 0.0 } else { SNAP_DISTANCE / scale.frame_width() };
    let frames = drag.snap((x - drag.from_x) / scale.frame_width(), reach);
    let gesture = egui::Id::new("timeline drag");
    let moved = match (&drag.item, drag.grip) {
        (Item::Cut(cut), Grip::Body) => {
            let middles = context.session.scene().timed_cuts().map(|(start, cut)| start + i64::from(cut.length) / 2);
            let gap = middles.filter(|&middle| scale.x_of(middle) < x).count();
            drag.gap = Some(gap);
            if !held {
                let before = context.session.scene().cuts.get(gap).map(|next| next.id);
                edits::reorder_cut(&mut context.session, *cut, before);
            }
            None
        }
        (_, Grip::Body) => context.session.drag(label!("move"), gesture, |scene| {
            let frames = frames.clamp(*drag.move_range.start(), *drag.move_range.end());
            if frames == 0 { Some(drag.items.clone()) } else { scene.retime(&drag.items, |frame| frame + frames) }
        }),
        (_, Grip::ScaleStart | Grip::ScaleEnd) => context.session.drag(label!("scale"), gesture, |scene| {
            if frames == 0 { Some(drag.items.clone()) } else { drag.scale(scene, frames) }
        }),
        (item, grip) => {
            let [frames, shown] =
                [frames, drag.span.end - drag.span.start].map(|count| count.clamp(-1 << 24, 1 << 24) as i32);
            let label = if grip == Grip::Roll { label!("roll") } else { label!("trim") };
            context.session.drag(label, gesture, |scene| trimming::trim(scene, item, grip, frames, shown));
            None
        }
    };
    let is_held_back = match drag.grip {
        Grip::Body if drag.item.is_timed() => !drag.move_range.contains(&frames),
        Grip::ScaleStart | Grip::ScaleEnd => moved.is_none(),
        _ => false,
    };
    if let Some(pointer) =
        pointer.filter(|_| is_held_back && drag.items.iter().any(|item| matches!(item, Item::Keys(..))))
    {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, gesture));
        badge(&painter, egui::Align2::LEFT_BOTTOM, pointer + egui::vec2(18.0, -10.0), tr!("drag-keys-refused"));
    }
    match moved.as_deref() {
        // The picture follows one thing that is moved, unless it is playing.
        Some([only])
            if !context.session.is_playing()
                && !matches!(only, Item::Clip(_, ClipId::Sound(_)) | Item::Clip(_, ClipId::Marker(_))) =>
        {
            context.session.reveal(only.clone())
        }
        Some(all) => context.session.select(all.to_vec()),
        None => {}
    }
    ui.ctx().set_cursor_icon(if drag.grip == Grip::Body { CursorIcon::Grabbing } else { CursorIcon::ResizeHorizontal });
    panel.drag = held.then_some(drag);
}
