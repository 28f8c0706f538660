//! Actions in the picture: what a right click would have one done to, and the walk and the contact of the selected one.

use egui::{Align2, Painter, Pos2};
use glam::Vec3;
use koma_authoring::direct::{ActionTarget, SurfaceSpot};
use koma_core::document::{ActionKind, Actor, ClipId, Id, Item};
use koma_core::frame::{Figure, Frame};
use koma_core::geometry::Owner;
use koma_core::play::SolvedAction;

use super::{ViewportPanel, handles, marks};
use crate::session::Session;
use crate::ui::clip_style::action_icon;
use crate::ui::screen::Screen;
use crate::ui::theme;

/// Metres. Scenery that is no further than this in front of an actor is what is meant, as a table is that hides their knees.
const IN_FRONT: f32 = 1.5;
/// The radius of the badge at a contact, in points.
const BADGE_RADIUS: f32 = 11.0;

/// A surface under the pointer.
pub(super) struct Pointed {
    pub(super) spot: SurfaceSpot,
    pub(super) owner: PointedOwner,
}

pub(super) enum PointedOwner {
    /// With the node of their model that moves the spot.
    Actor(Id<Actor>, usize),
    /// By its key.
    Node(String),
    Ground,
}

/// The nearest of the set and some figures.
pub(super) fn pointed<'a>(
    session: &Session,
    screen: &Screen,
    figures: impl Iterator<Item = &'a Figure>,
    pointer: Pos2,
) -> Option<Pointed> {
    let ray = session.ray(screen, pointer);
    let on_figures = figures.filter_map(|figure| Some((figure.actor?, figure.surface_hit(ray.origin, ray.direction)?)));
    let on_a_figure = on_figures.min_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance));
    let on_the_set = session.set_hit(ray).filter(|hit| {
        on_a_figure
            .is_none_or(|(_, behind)| (0.005..IN_FRONT).contains(&(behind.distance - hit.point.distance(ray.origin))))
    });
    if let Some(hit) = on_the_set {
        let owner = match hit.owner {
            Owner::Scenery(node) => PointedOwner::Node(session.shown_scenery()?.model.node_key(node)),
            _ => PointedOwner::Ground,
        };
        return Some(Pointed { spot: SurfaceSpot { point: hit.point, normal: hit.normal }, owner });
    }
    let (actor, hit) = on_a_figure?;
    let spot = SurfaceSpot { point: ray.origin + ray.direction * hit.distance, normal: hit.normal };
    Some(Pointed { spot, owner: PointedOwner::Actor(actor, hit.node) })
}

/// The mark, the actor, the prop or the spot of the set that is under the pointer.
pub(super) fn target_at(
    panel: &ViewportPanel,
    session: &Session,
    screen: &Screen,
    frame: &Frame,
    pointer: Pos2,
) -> Option<ActionTarget> {
    if let Some(Item::Mark(name)) = marks::mark_at(panel, session, screen, pointer) {
        return Some(ActionTarget::Mark(name));
    }
    let Pointed { spot, owner } =
        pointed(session, screen, frame.shot.figures.iter(), pointer).filter(|_| screen.rect.contains(pointer))?;
    Some(match owner {
        PointedOwner::Actor(actor, _) => ActionTarget::Actor(actor, Some(spot)),
        PointedOwner::Node(key) => ActionTarget::Node(key, Some(spot)),
        PointedOwner::Ground => ActionTarget::Ground(spot.point),
    })
}

/// Where an action lands, in the world. `None` for one that touches nothing.
fn contact_point(session: &Session, solved: &SolvedAction) -> Option<Vec3> {
    let player = session.player();
    let moment = player.moment_at(player.frame_of_action(solved.cut, solved.contact));
    if solved.kind == ActionKind::Sit && solved.contact > solved.start {
        let seat_height = player.state(&moment).actor(solved.actor).posture.seat_height;
        return Some(player.position(&moment, solved.actor)? + Vec3::Y * seat_height);
    }
    let held = || {
        let contacts = player.pin_contacts(&moment).into_iter();
        let acting = contacts
            .filter(|contact| contact.played.actor == solved.actor && Some(contact.played.pin.limb) == solved.limb);
        acting.max_by(|a, b| a.weight.total_cmp(&b.weight))?.point
    };
    solved.parts.effects.first().map(|cue| cue.position).or_else(held)
}

/// Paints the selected action's walks, and where it lands.
pub(super) fn paint(session: &Session, painter: &Painter, screen: &Screen) {
    let Some(&Item::Clip(cut, ClipId::Action(id))) = session.selection() else { return };
    let Some(solved) = session.solved_action(cut, id) else { return };
    if session.is_playing() && session.view.is_through_camera() {
        return;
    }
    let color = if solved.fault.is_some() { theme::PLAN_FAULT } else { theme::PLAN_PATH };
    for walk in session.player().walks_of_action(cut, id) {
        let line: Vec<Vec3> = walk.steps.iter().map(|step| step.position).collect();
        handles::paint_path(painter, screen, &line, color);
    }
    if let Some(point) = contact_point(session, solved).and_then(|point| screen.to_screen(point)) {
        // The badge stands off, so that the contact itself can be seen.
        let badge = point + egui::vec2(20.0, -20.0);
        painter.line_segment([point, badge], (1.5, color));
        painter.circle(point, 3.5, color, (1.5, theme::PLAN_SHADE));
        painter.circle(badge, BADGE_RADIUS, color, (1.5, theme::PLAN_SHADE));
        painter.text(
            badge,
            Align2::CENTER_CENTER,
            action_icon(solved.kind),
            theme::icon_font(14.0, true),
            theme::PLAN_SHADE,
        );
    }
}
