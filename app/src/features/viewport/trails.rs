//! Motion trails: where the selected bone, or else the hands and feet or a prop, is on each frame of the cut.

use std::ops::Range;

use egui::{Align2, CursorIcon, Pos2, Rect, Sense, Shape, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::base::Progress;
use koma_core::document::{Actor, Group, Id, Item};
use koma_core::frame::Figure;
use koma_core::model::Bone;
use koma_core::play::Player;

use super::derived::Derived;
use super::messages;
use crate::services::EditorContext;
use crate::services::jobs::JobKind;
use crate::session::Session;
use crate::ui::screen::Screen;
use crate::ui::{overlay, theme, tr};

/// The most frames in a trail. A longer cut shows those round the playhead.
const MAX_FRAMES: i64 = 240;
/// Those frames move on by so many at a time, so that a trail is not worked out again on every frame.
const WINDOW_STEP: i64 = 48;
/// Points from a dot within which the pointer is on it.
const REACH: f32 = 6.0;

#[derive(Clone, PartialEq)]
struct Subject {
    actor: Id<Actor>,
    bone: Option<String>,
    /// The scene's frames.
    frames: Range<i64>,
}

#[derive(Clone, Copy)]
struct Dot {
    frame: i64,
    point: Vec3,
}

type Trail = Vec<Dot>;

#[derive(Default)]
pub(super) struct Trails {
    /// By the session's version. Each trail has its dots in order, with none where the actor is hidden.
    derived: Derived<(u64, Subject), (Subject, Vec<Trail>)>,
    /// The dots as they were last painted, but for those at the playhead.
    painted: Vec<(i64, Pos2)>,
}

/// The actor who has onion skins and trails. A crowd has no one body, and the top view draws none.
pub(super) fn guided_actor(session: &Session) -> Option<Id<Actor>> {
    let actor = session.scene().actor(session.selected_actor()?)?;
    (actor.crowd.is_none() && session.view.top().is_none()).then_some(actor.id)
}

/// The scene's frames that have an actor's pose keys, or else those of their place, in the cut at the playhead.
pub(super) fn key_frames(session: &Session, actor: Id<Actor>) -> Vec<i64> {
    let Some((start, cut)) = session.cut(session.current_cut()) else { return Vec::new() };
    let mut frames = cut.pose_key_frames(actor);
    if frames.is_empty() {
        frames.extend(cut.tracks_of(Group::Place(actor)).flat_map(|(_, track)| track.key_frames()));
        frames.sort_unstable();
        frames.dedup();
    }
    frames.into_iter().filter(|frame| (0..cut.length).contains(frame)).map(|frame| start + i64::from(frame)).collect()
}

impl Subject {
    fn of(session: &Session) -> Option<Self> {
        let bone = if let Some(Item::Bone(_, key)) = session.selection() { Some(key.clone()) } else { None };
        let player = session.player();
        let cut = player.frames_of(player.index_at(session.playhead()));
        let middle = session.playhead() / WINDOW_STEP * WINDOW_STEP + WINDOW_STEP / 2;
        let start = (middle - MAX_FRAMES / 2).min(cut.end - MAX_FRAMES).max(cut.start);
        Some(Self { actor: guided_actor(session)?, bone, frames: start..cut.end.min(start + MAX_FRAMES) })
    }

    /// The points of a figure that leave trails.
    fn points(&self, figure: &Figure) -> Vec<Vec3> {
        let model = &figure.model;
        let nodes: Vec<usize> = match &self.bone {
            Some(key) => model.bone_with_key(key).into_iter().collect(),
            None => [Bone::LeftHand, Bone::RightHand, Bone::LeftFoot, Bone::RightFoot]
                .into_iter()
                .filter_map(|bone| model.bone(bone))
                .collect(),
        };
        if nodes.is_empty() {
            return vec![figure.bounds().center()];
        }
        nodes.into_iter().map(|node| figure.world[node].translation.into()).collect()
    }

    fn trace(&self, player: &Player, progress: &Progress) -> Vec<Vec<Dot>> {
        let mut trails: Vec<Vec<Dot>> = Vec::new();
        for frame in self.frames.clone().take_while(|_| !progress.is_cancelled()) {
            let Some(figure) = player.sketch_of(&player.moment_at(frame), self.actor, false) else { continue };
            let points = self.points(&figure);
            trails.resize_with(points.len(), Vec::new);
            for (trail, point) in trails.iter_mut().zip(points) {
                trail.push(Dot { frame, point });
            }
        }
        trails
    }
}

impl Trails {
    pub(super) fn poll(&mut self) {
        self.derived.poll();
    }

    /// The frame of the dot under the pointer, with its place.
    pub(super) fn dot_at(&self, pointer: Pos2) -> Option<(i64, Pos2)> {
        let near = self.painted.iter().filter(|(_, place)| place.distance(pointer) < REACH);
        near.min_by(|(_, a), (_, b)| a.distance(pointer).total_cmp(&b.distance(pointer))).copied()
    }

    /// `pointer` is `None` while a click would not reach a dot.
    pub(super) fn show(&mut self, context: &mut EditorContext, ui: &Ui, screen: &Screen, pointer: Option<Pos2>) {
        self.painted.clear();
        let session = &context.session;
        let is_watching = session.is_playing() && session.view.is_through_camera();
        let Some(subject) = Subject::of(session).filter(|_| !is_watching) else { return };
        self.derived.want((session.version(), subject.clone()), |(_, subject)| {
            let player = session.player();
            context.services.jobs.start(JobKind::Trails, move |progress| {
                let trails = subject.trace(&player, progress);
                (subject, trails)
            })
        });
        let playhead = session.playhead();
        let Some((traced, trails)) = self.derived.value() else { return };
        if (traced.actor, &traced.bone) != (subject.actor, &subject.bone) || !traced.frames.contains(&playhead) {
            return;
        }
        let keys = key_frames(session, subject.actor);
        let painter = ui.painter_at(screen.rect);
        for trail in trails {
            let in_sight =
                |dot: &Dot| screen.to_screen(dot.point).filter(|place| screen.rect.expand(2e3).contains(*place));
            let dots: Vec<(i64, Pos2)> = trail.iter().filter_map(|dot| Some((dot.frame, in_sight(dot)?))).collect();
            // Planted feet would only be covered by their dots.
            let is_still = dots.iter().all(|(_, place)| place.distance(dots[0].1) < REACH);
            if is_still && trails.len() > 1 {
                continue;
            }
            paint(&painter, &dots, playhead, &keys);
            // A click on something that stands still is not meant for the dots that are heaped on it.
            let now = dots.iter().find(|(frame, _)| *frame == playhead).map(|(_, place)| *place);
            self.painted.extend(dots.iter().filter(|(_, place)| now.is_none_or(|now| now.distance(*place) > REACH)));
        }
        if let Some((frame, place)) = pointer.and_then(|pointer| self.dot_at(pointer)) {
            let words = tr(messages::go_to_frame(frame));
            painter.circle(place, 4.5, theme::PLAN_INK, (1.0, theme::PLAN_SHADE));
            ui.interact(Rect::from_center_size(place, Vec2::splat(2.0 * REACH)), ui.id().with("trail"), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &words));
            overlay::badge(&painter, Align2::LEFT_CENTER, place + vec2(18.0, 0.0), words);
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
    }
}

/// One trail: a line, a dot for each frame, a diamond for each key, and a ring at the playhead.
fn paint(painter: &egui::Painter, dots: &[(i64, Pos2)], playhead: i64, keys: &[i64]) {
    let color_of = |frame: i64| theme::BEFORE_AND_AFTER[usize::from(frame > playhead)];
    for pair in dots.windows(2) {
        if let [(earlier, from), (later, to)] = *pair
            && later == earlier + 1
            && from.distance(to) > 1.0
        {
            overlay::line(painter, vec![from, to], color_of(later));
        }
    }
    for &(frame, place) in dots {
        painter.circle(place, 2.4, color_of(frame), (0.8, theme::PLAN_SHADE));
    }
    for &(frame, place) in dots {
        if keys.contains(&frame) {
            let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| place + way * 5.5);
            painter.add(Shape::convex_polygon(corners.into(), theme::TRAIL_KEY, (1.0, theme::PLAN_SHADE)));
        }
        if frame == playhead {
            painter.circle_stroke(place, 7.0, (1.5, theme::PLAN_INK));
        }
    }
}
