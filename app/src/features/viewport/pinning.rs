//! Pins in the picture: a hand or a foot that is dragged onto something is pinned there, and a pin can be dragged on.

use std::sync::Arc;

use egui::{Pos2, Ui};
use glam::Vec3;
use koma_authoring::direct::{anchor_space, point_in_space};
use koma_authoring::prelude::*;
use koma_core::base::rounded;
use koma_core::document::{Actor, ClipId, Cut, HandShape, Id, Item, Lane, Limb, Pin};
use koma_core::frame::Figure;
use koma_core::play::Player;

use super::ViewportPanel;
use super::acting::{Pointed, PointedOwner, pointed};
use super::handles::{self, POINT_RADIUS, Spot};
use crate::services::EditorContext;
use crate::session::{Session, edits};
use crate::ui::screen::Screen;
use crate::ui::theme;

/// In lengths of the limb, from its root: how far off a surface may be to be meant, and not just to lie behind the pointer.
const HAND_REACH: f32 = 2.0;
const FOOT_REACH: f32 = 1.05;
/// Metres above the actor's feet from which a surface takes a foot. The floor does not, or no foot could be posed over it.
const RAISED: f32 = 0.08;

/// A hand or a foot that is being dragged, with all as the drag found it.
#[derive(Clone)]
pub(super) struct LimbDrag {
    actor: Id<Actor>,
    limb: Limb,
    player: Arc<Player>,
    figures: Vec<Figure>,
    /// The artist's own pin that has the limb already, with its cut.
    pinned: Option<(Id<Cut>, Pin)>,
}

/// A pin's anchor and point for a surface.
fn on_surface(player: &Player, session: &Session, surface: &Pointed, pin: Pin) -> Option<Pin> {
    let (target, bone, on_surface): (_, String, _) = match surface.owner {
        PointedOwner::Actor(actor, node) => {
            let model = player.rig(actor)?.model();
            let bone =
                model.humanoid.as_ref().and_then(|humanoid| model.ancestry(node).find_map(|node| humanoid.bone(node)));
            (Some(actor), bone.map_or(String::new(), |bone| bone.name().into()), bone.is_some())
        }
        PointedOwner::Node(ref key) => (None, key.clone(), false),
        PointedOwner::Ground => (None, String::new(), false),
    };
    let moment = session.moment();
    // Someone's head is shown turned by their gaze, and the pin must go with it.
    let shown = session.frame().shot.figures.into_iter().find(|figure| target.is_some() && figure.actor == target);
    let shown = shown.and_then(|figure| Some(figure.bone_space(figure.model.bone_with_key(&bone)?)));
    let space = shown.or_else(|| anchor_space(player, &moment, target, &bone))?;
    let normal = space.inverse().transform_vector3(surface.spot.normal).normalize_or_zero().map(rounded);
    Some(Pin {
        target,
        bone,
        on_surface,
        normal,
        direction: Vec3::ZERO,
        point: point_in_space(space, surface.spot.point),
        ..pin
    })
}

/// The pin on whatever is under the pointer, or else moved across the picture with what it is on.
fn moved(session: &Session, screen: &Screen, actor: Id<Actor>, pin: &Pin, pointer: Pos2) -> Option<Pin> {
    let player = session.player();
    let frame = session.frame();
    let others = frame.shot.figures.iter().filter(|figure| figure.actor != Some(actor));
    let figure = player.pure_figure(&session.moment(), actor)?;
    match pointed(session, screen, others, pointer).filter(|surface| takes(&figure, pin.limb, surface)) {
        Some(surface) => on_surface(&player, session, &surface, pin.clone()),
        None => {
            let space = anchor_space(&player, &session.moment(), pin.target, &pin.bone)?;
            let point = screen.at_depth_of(space.transform_point3(pin.point), pointer);
            Some(Pin { point: point_in_space(space, point), on_surface: false, ..pin.clone() })
        }
    }
}

/// Whether a surface is near enough for a figure's limb to be meant for it.
fn takes(figure: &Figure, limb: Limb, surface: &Pointed) -> bool {
    let joints = limb.bone().limb().into_iter().flatten().filter_map(|bone| figure.model.bone(bone));
    let [root, middle, tip] = joints.map(|node| Vec3::from(figure.world[node].translation)).collect::<Vec<Vec3>>()[..]
    else {
        return false;
    };
    let distance = surface.spot.point.distance(root) / (root.distance(middle) + middle.distance(tip));
    if limb.is_hand() {
        distance < HAND_REACH
    } else {
        distance < FOOT_REACH && surface.spot.point.y > figure.placement.translation.y + RAISED
    }
}

impl LimbDrag {
    /// `None` if the actor's pins are locked.
    pub(super) fn new(session: &Session, actor: Id<Actor>, limb: Limb) -> Option<Self> {
        let player = session.unmuted_player();
        let moment = session.moment();
        let contacts = player.pin_contacts(&moment).into_iter().rev();
        let holding = contacts.filter(|contact| contact.weight > 0.5).map(|contact| contact.played);
        let mut holding = holding.filter(|played| (played.actor, played.pin.limb) == (actor, limb));
        let pinned = holding
            .find_map(|played| Some((played.cut, session.scene().cut(played.cut)?.find(played.pin.id)?.clone())));
        let figures = session.frame().shot.figures;
        (!session.scene().lanes.locks(Lane::Pins(actor))).then_some(Self { actor, limb, player, figures, pinned })
    }

    /// Pins the limb to what is under the pointer, or moves the pin that it has. Returns whether it did. If not, whatever
    /// the drag had done is taken back, and the limb is to be posed.
    pub(super) fn apply(
        &self,
        session: &mut Session,
        screen: &Screen,
        pointer: Pos2,
        snaps: bool,
        gesture: egui::Id,
    ) -> bool {
        if let Some((cut, pin)) = &self.pinned {
            if let Some(pin) = moved(session, screen, self.actor, pin, pointer) {
                edits::replace_pin(session, Some(gesture), *cut, pin);
            }
            return true;
        }
        let (dragged, others): (Vec<&Figure>, Vec<&Figure>) =
            self.figures.iter().partition(|figure| figure.actor == Some(self.actor));
        let surface = pointed(session, screen, others.into_iter(), pointer);
        let surface = surface.filter(|surface| snaps && dragged.iter().any(|figure| takes(figure, self.limb, surface)));
        let shape = if self.limb.is_hand() { HandShape::Relaxed } else { HandShape::Motion };
        let pin = surface.and_then(|surface| {
            on_surface(&self.player, session, &surface, Pin { limb: self.limb, shape, ..Pin::default() })
        });
        let frame = session.playhead();
        let is_pinned = pin.is_some();
        let label = if is_pinned { label!("pin-a-limb") } else { label!("pose") };
        session.drag(label, gesture, |scene| {
            pin.map_or(Some(()), |pin| scene.add_pin(&self.player, frame, self.actor, pin))
        });
        is_pinned
    }
}

/// A handle on the selected pin, and on each of the selected actor's that holds at the playhead.
pub(super) fn show(panel: &mut ViewportPanel, context: &mut EditorContext, ui: &Ui, screen: &Screen) {
    let session = &mut context.session;
    if session.is_playing() {
        return;
    }
    let player = session.player();
    let moment = session.moment();
    for contact in player.pin_contacts(&moment) {
        let played = contact.played;
        let item = Item::Clip(played.cut, ClipId::Pin(played.pin.id));
        let is_selected = session.is_selected(&item);
        let saved = player.scene().cut(played.cut).and_then(|cut| cut.find(played.pin.id));
        let is_shown = is_selected || session.selected_actor() == Some(played.actor);
        let Some((pin, point)) = saved.zip(contact.point).filter(|_| is_shown) else { continue };
        let spot = Spot::at(ui.id().with(("pin", played.actor, pin.limb)), screen, point, POINT_RADIUS);
        let Some(handle) = panel.points.point(ui, screen, spot, &session.pin_name(pin)) else { continue };
        handle.paint(&ui.painter_at(screen.rect), theme::PLAN_PATH, "", is_selected);
        if handle.is_picked() {
            session.select([item.clone()]);
        }
        let pointer = handle.moved_to.filter(|_| !session.scene().is_locked(&item));
        if let Some(pin) = pointer.and_then(|pointer| moved(session, screen, played.actor, pin, pointer)) {
            edits::replace_pin(session, handles::gesture(), played.cut, pin);
        }
    }
}
