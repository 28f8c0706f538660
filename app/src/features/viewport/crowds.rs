//! The ground that a crowd covers: its outline, and a click on it.

use egui::{Painter, Pos2, Stroke};
use glam::{Affine3A, Vec2, Vec3};
use koma_core::document::{Actor, Crowd, CrowdShape, Id, Item};
use koma_core::model::Bounds;

use crate::session::Session;
use crate::ui::screen::Screen;
use crate::ui::theme;

/// A member's height in metres, for picking and framing.
const MEMBER_HEIGHT: f32 = 1.5;

/// The crowds that can be seen at the playhead.
fn crowds(session: &Session) -> impl Iterator<Item = (Id<Actor>, &Crowd, Affine3A)> {
    session.scene().actors.iter().filter_map(|actor| {
        let crowd = actor.crowd.as_ref()?;
        let place = session.state().actor(actor.id).place;
        place
            .visible
            .then(|| (actor.id, &**crowd, session.player().anchor(&session.moment(), actor.id) * place.to_affine()))
    })
}

pub(super) fn bounds(session: &Session, actor: Id<Actor>) -> Option<Bounds> {
    let (_, crowd, placement) = crowds(session).find(|(id, ..)| *id == actor)?;
    let half = Vec3::new(crowd.width, 0.0, crowd.depth) / 2.0;
    Some(Bounds { min: -half, max: half.with_y(MEMBER_HEIGHT) }.transformed(placement))
}

/// The crowd that has a member under the pointer, going by a ball round each.
pub(super) fn crowd_at(
    session: &Session,
    screen: &Screen,
    frame: &koma_core::frame::Frame,
    pointer: Pos2,
) -> Option<Id<Actor>> {
    let hit = |batch: &koma_core::frame::ImposterBatch| {
        let eye = batch.placement.inverse().transform_point3(screen.view.eye);
        let ray = batch.placement.inverse().transform_vector3(screen.ray(pointer)).normalize();
        let middles = batch.layout.members.iter().map(|member| member.position + Vec3::Y * MEMBER_HEIGHT * 0.6 - eye);
        let nearest = middles
            .filter(|middle| middle.dot(ray) > 0.0 && middle.reject_from(ray).length() < MEMBER_HEIGHT * 0.4)
            .map(Vec3::length)
            .reduce(f32::min)?;
        session.scene().actor(batch.actor?).map(|actor| (nearest, actor.id))
    };
    frame.shot.crowds.iter().filter_map(hit).min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, actor)| actor)
}

pub(super) fn outline(session: &Session, painter: &Painter, screen: &Screen) {
    let selected = session.selected_on_stage();
    for (_, crowd, placement) in crowds(session).filter(|(id, ..)| selected.contains(&Item::Actor(*id))) {
        outline_of(painter, screen, crowd, placement);
    }
}

fn outline_of(painter: &Painter, screen: &Screen, crowd: &Crowd, placement: Affine3A) {
    let edge = |step: i32| {
        let way = Vec2::from_angle(step as f32 * std::f32::consts::TAU / 96.0);
        let offset = if crowd.round && crowd.shape == CrowdShape::Area { way } else { way / way.abs().max_element() };
        screen
            .to_screen(placement.transform_point3(Vec3::new(offset.x * crowd.width, 0.0, offset.y * crowd.depth) / 2.0))
    };
    for (from, to) in (0..96).filter_map(|step| edge(step).zip(edge(step + 1))) {
        painter.line_segment([from, to], Stroke::new(1.5, theme::accent()));
    }
}
