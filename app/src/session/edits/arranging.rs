//! Moves and turns the selected actors, props and marks together, and keeps them on the ground.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use koma_authoring::prelude::*;
use koma_core::base::rounded;
use koma_core::document::{Actor, AnyTrack, Group, Id, Item, Place, SetMark, TrackId, Value};
use koma_core::geometry::Owner;

use crate::session::Session;
use crate::session::surfaces::{PointerRay, Support, Surfaces, origin_height};

/// Metres from a surface within which a thing is on it.
const CONTACT: f32 = 0.04;

/// The selected things as a drag finds them.
#[derive(Clone)]
pub(crate) struct Arrangement {
    /// From the lowest up, so that each comes after what it stands on.
    pieces: Vec<Piece>,
    /// Without the pieces themselves.
    surfaces: Surfaces,
}

#[derive(Clone)]
struct Piece {
    kind: PieceKind,
    /// Where its origin is shown in the world.
    shown: Vec3,
    /// The point in the world that a drag changes. It is elsewhere while a walk or a motion has taken an actor from their place.
    start: Vec3,
    /// Metres from its base up to its origin.
    origin_height: f32,
    support: Support,
    /// What it rests on. `None` in the air, or in a set that is only a picture.
    rests_on: Option<Owner>,
    /// A drag across the picture puts it on the surface under the pointer.
    lands: bool,
}

#[derive(Clone)]
enum PieceKind {
    Actor {
        id: Id<Actor>,
        place: Place,
        /// From the world to the bone that holds the actor. `None` unless one does.
        to_holder: Option<Affine3A>,
    },
    Mark(SetMark),
}

impl Piece {
    fn of_actor(session: &Session, surfaces: &Surfaces, id: Id<Actor>) -> Option<Self> {
        let player = session.player();
        let moment = session.moment();
        let actor = session.scene().actor(id)?;
        let (_, cut) = session.cut(session.current_cut())?;
        let performance = session.whole_scene().cut(cut.id)?.actors.get(&id);
        let is_keyed = performance.is_some_and(|performance| performance.place.position.is_keyed());
        let placing = session.placing_moment(id);
        let state = player.state_of(Some(id), placing.ambient.frame()).actor(id);
        let place = state.place;
        let anchor = state.attachment.holder.map(|_| player.anchor(&placing, id));
        let placed = anchor.unwrap_or_default().transform_point3(place.position);
        let shown = if anchor.is_some() { placed } else { player.position(&moment, id)? };

        let is_prop = actor.is_prop && actor.crowd.is_none();
        let support = if is_prop { Support::AnySurface } else { Support::Ground };
        let model = session.model_of(id).filter(|_| is_prop);
        let origin_height = model.map_or(0.0, |model| origin_height(&model, place.to_affine()));
        let is_grounded = place.grounded && anchor.is_none();
        let is_at_place = shown.xz().distance(placed.xz()) < 0.01;
        let base = if is_at_place { shown } else { placed } - Vec3::Y * origin_height;
        let contact = surfaces.ignoring(vec![id]).under(base, support).filter(|hit| {
            is_grounded && session.scene().solid && (!is_at_place || (hit.point.y - base.y).abs() < CONTACT)
        });
        // A key in the air is a jump or a throw.
        let lands =
            is_grounded && is_at_place && (contact.is_some() || !is_keyed) && (is_prop || session.scene().solid);
        Some(Self {
            shown,
            start: contact.map_or(placed, |hit| placed.with_y(hit.point.y + origin_height)),
            origin_height,
            support,
            rests_on: contact.map(|hit| hit.owner),
            lands,
            kind: PieceKind::Actor { id, place, to_holder: anchor.map(|anchor| anchor.inverse()) },
        })
    }

    fn of_mark(surfaces: &Surfaces, mark: SetMark) -> Self {
        let contact = surfaces.under(mark.position, Support::Ground);
        Self {
            shown: mark.position,
            start: mark.position,
            origin_height: 0.0,
            support: Support::Ground,
            rests_on: contact.filter(|hit| (hit.point.y - mark.position.y).abs() < CONTACT).map(|hit| hit.owner),
            lands: true,
            kind: PieceKind::Mark(mark),
        }
    }

    fn actor(&self) -> Option<Id<Actor>> {
        if let PieceKind::Actor { id, .. } = self.kind { Some(id) } else { None }
    }
}

impl Arrangement {
    /// `None` if nothing that is selected can be moved. What is locked stays, and what a selected actor holds goes with them.
    pub(crate) fn of_selection(session: &Session) -> Option<Self> {
        let items = session.selected_on_stage();
        let surfaces = session.surfaces();
        let is_carried = |id: Id<Actor>| {
            let holder = session.player().state_of(Some(id), session.playhead()).actor(id).attachment.holder;
            holder.is_some_and(|holder| items.contains(&Item::Actor(holder)))
        };
        let piece_of = |item: &Item| match item {
            Item::Actor(id) if !is_carried(*id) => Piece::of_actor(session, &surfaces, *id),
            Item::Mark(name) => Some(Piece::of_mark(&surfaces, session.mark(name)?)),
            _ => None,
        };
        let mut pieces: Vec<Piece> =
            items.iter().filter(|item| !session.scene().is_locked(item)).filter_map(piece_of).collect();
        pieces.sort_by(|a, b| (a.start.y - a.origin_height).total_cmp(&(b.start.y - b.origin_height)));
        let surfaces = surfaces.ignoring(pieces.iter().filter_map(Piece::actor).collect());
        (!pieces.is_empty()).then_some(Self { pieces, surfaces })
    }

    /// The point that the pieces turn about: their middle, at the height of the lowest.
    pub(crate) fn pivot(&self) -> Vec3 {
        let sum: Vec3 = self.pieces.iter().map(|piece| piece.shown).sum();
        (sum / self.pieces.len() as f32).with_y(self.pieces[0].shown.y)
    }

    /// The point on the ground that [`Self::slide`] brings under its ray.
    pub(crate) fn base(&self) -> Vec3 {
        self.pivot() - Vec3::Y * self.pieces[0].origin_height
    }

    /// Puts a lone piece on the surface that a ray meets. Several go along the ground to under the ray.
    pub(crate) fn slide(&self, session: &mut Session, ray: PointerRay, gesture: egui::Id) {
        if let [piece] = &self.pieces[..]
            && piece.lands
        {
            if let Some(base) = self.surfaces.resting_place(ray, piece.support) {
                self.write(session, &[base + Vec3::Y * piece.origin_height], 0.0, false, gesture);
            }
        } else if let Some(point) = ray.at_height(self.base().y) {
            self.move_by(session, (point - self.base()).with_y(0.0), 0.0, gesture);
        }
    }

    /// Shifts the pieces, and turns them about the upright through their pivot. A shift up or down takes them off the ground.
    pub(crate) fn move_by(&self, session: &mut Session, shift: Vec3, radians: f32, gesture: egui::Id) {
        let is_lifted = rounded(shift.y) != 0.0;
        let pivot = self.pivot();
        let mut positions: Vec<Vec3> = Vec::new();
        for piece in &self.pieces {
            let arm = piece.shown - pivot;
            let way = shift + Quat::from_rotation_y(radians) * arm - arm;
            let is_its_carrier =
                |other: &Piece| other.actor().is_some_and(|id| piece.rests_on == Some(Owner::Prop(id)));
            let carrier = self.pieces.iter().zip(&positions).find(|(other, _)| is_its_carrier(other));
            let rise = match carrier {
                _ if is_lifted || piece.rests_on.is_none() => 0.0,
                Some((carrier, position)) => position.y - carrier.start.y,
                None => self.surfaces.rise(piece.start - Vec3::Y * piece.origin_height, way, piece.support),
            };
            positions.push(piece.start + way + Vec3::Y * rise);
        }
        self.write(session, &positions, radians, is_lifted, gesture);
    }

    fn write(&self, session: &mut Session, positions: &[Vec3], radians: f32, is_lifted: bool, gesture: egui::Id) {
        let label = if radians == 0.0 { label!("move") } else { label!("rotate") };
        let mut values: Vec<(TrackId, Value)> = Vec::new();
        let mut marks = Vec::new();
        for (piece, &position) in self.pieces.iter().zip(positions) {
            match &piece.kind {
                PieceKind::Actor { id, place, to_holder } => {
                    let track = |name: &str| Group::Place(*id).track(name);
                    let to_local = to_holder.unwrap_or_default();
                    values.push((track("position"), Value::Vector(to_local.transform_point3(position).map(rounded))));
                    if radians != 0.0 {
                        let axis = to_local.transform_vector3(Vec3::Y).normalize_or(Vec3::Y);
                        values.push((track("rotation"), Value::Vector(turned(place, axis, radians).map(rounded))));
                    }
                    if is_lifted && place.grounded && to_holder.is_none() {
                        values.push((track("grounded"), Value::Flag(false)));
                    }
                }
                PieceKind::Mark(mark) => {
                    let heading = mark.heading + radians.to_degrees();
                    marks.push(SetMark { position: position.map(rounded), heading, ..mark.clone() });
                }
            }
        }
        let variant = session.layout_in_use();
        if !marks.is_empty() {
            session.edit_scene(label, Some(gesture), |scene| {
                let layout = scene.layout_mut(variant)?;
                for mark in &marks {
                    layout.put_mark(mark);
                }
                Some(())
            });
        }
        session.edit_at_playhead(label, Some(gesture), |cut, frame| {
            for (track, value) in values {
                cut.set_value(&track, frame, value);
            }
        });
    }
}

/// The rotation, in degrees, after a turn about an axis. Whole turns are kept, since keys go through them.
pub(crate) fn turned(place: &Place, axis: Vec3, radians: f32) -> Vec3 {
    let mut wrapped = place.clone();
    wrapped.set_orientation(Quat::from_axis_angle(axis, radians) * place.orientation());
    let expected = place.rotation + Vec3::Y * axis.y * radians.to_degrees();
    wrapped.rotation + ((expected - wrapped.rotation) / 360.0).round() * 360.0
}
