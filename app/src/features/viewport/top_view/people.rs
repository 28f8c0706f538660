//! Each person as a disc that is dragged over the ground, with a handle that turns them.

use egui::{Align2, Color32, Id, Pos2, Shape, Stroke, Ui, Vec2, vec2};
use glam::Vec3;
use koma_authoring::direct::ActionTarget;
use koma_core::base::rounded;
use koma_core::document::{self, Actor, AnyTrack, ClipId, Group, Item, Value, WalkGoal};
use koma_core::frame::Frame;
use koma_core::geometry::BodySize;
use koma_core::play::{SolvedWalk, WalkFault};

use super::super::handles::{self, Handle, Spot};
use super::super::walking::{Destination, Offer};
use super::super::{ViewportPanel, context_menu, messages, paths};
use super::{caption, color_of, metres_per_point};
use crate::services::EditorContext;
use crate::session::action_menu::ActionMenu;
use crate::session::{Session, edits};
use crate::ui::screen::Screen;
use crate::ui::{theme, tr};

/// Metres up or down within which people are on one storey.
const SAME_STOREY: f32 = 1.0;
/// Points: the least and the greatest radius of a disc, and how far beyond it the handle is.
const MIN_RADIUS: f32 = 10.0;
const MAX_RADIUS: f32 = 20.0;
const HANDLE_GAP: f32 = 15.0;
/// The degrees that a turn snaps to with Ctrl.
const SNAP: f32 = 15.0;

pub(in crate::features::viewport) struct Person {
    pub(super) id: document::Id<Actor>,
    pub(super) feet: Vec3,
    pub(super) body: BodySize,
    /// Degrees round from +Z.
    heading: f32,
}

impl Person {
    pub(super) fn is_on(&self, floor: f32) -> bool {
        (self.feet.y - floor).abs() < SAME_STOREY
    }
}

pub(super) fn all(session: &Session, frame: &Frame) -> Vec<Person> {
    let people = frame.shot.figures.iter().filter_map(|figure| {
        let actor = session.scene().actor(figure.actor?).filter(|actor| !actor.is_prop)?;
        let ahead = figure.placement.transform_vector3(Vec3::Z);
        Some(Person {
            id: actor.id,
            feet: figure.placement.translation.into(),
            body: BodySize::of(&figure.model, ahead.length()),
            heading: ahead.x.atan2(ahead.z).to_degrees(),
        })
    });
    people.collect()
}

pub(super) fn show(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    ui: &Ui,
    screen: &Screen,
    people: &[Person],
) {
    let Some(top) = context.session.view.top() else { return };
    let player = context.session.player();
    let painter = ui.painter_at(screen.rect);
    // Those on other storeys lie underneath.
    let mut people: Vec<&Person> = people.iter().collect();
    people.sort_by_key(|person| person.is_on(top.center.y));
    let discs: Vec<Pos2> = people.iter().filter_map(|person| screen.to_screen(person.feet)).collect();
    for person in people {
        let Some(actor) = player.scene().actor(person.id) else { continue };
        let item = Item::Actor(person.id);
        let radius = (person.body.radius / metres_per_point(screen, top)).clamp(MIN_RADIUS, MAX_RADIUS);
        let spot = Spot::at(Id::new(("plan disc", person.id)), screen, person.feet, radius);
        let Some(disc) = panel.points.point(ui, screen, spot, &tr(messages::name_on_the_plan(&actor.name))) else {
            continue;
        };
        let (sine, cosine) = person.heading.to_radians().sin_cos();
        let ahead = vec2(sine, cosine);
        let center = Some(disc.center + ahead * (radius + HANDLE_GAP));
        let spot = Spot { id: Id::new(("plan facing", person.id)), center, radius: 6.0 };
        let facing = panel.points.point(ui, screen, spot, &tr(messages::facing_of_name(&actor.name)));

        let session = &mut context.session;
        if disc.response.secondary_clicked() {
            panel.offer = Offer::new(session, Destination::Actor(person.id));
            panel.actions = ActionMenu::new(session, &ActionTarget::Actor(person.id, None));
            session.select([item.clone()]);
        } else if disc.response.clicked() && ui.input(|input| input.modifiers.shift || input.modifiers.command) {
            session.toggle(&item);
        } else if disc.is_picked() || facing.as_ref().is_some_and(Handle::is_picked) {
            session.select([item.clone()]);
        }
        if !player.scene().is_locked(&item) {
            if let Some(pointer) = disc.moved_to {
                drag(panel, session, person, screen, pointer);
            }
            if let Some(facing) = &facing {
                turn(session, person, facing, disc.center);
            }
        }
        context_menu(panel, context, &disc.response);

        let opacity = if person.is_on(top.center.y) { 1.0 } else { 0.45 };
        let color = color_of(player.scene(), person.id).gamma_multiply(opacity);
        if context.session.is_selected(&item) {
            painter.circle_stroke(disc.center, radius + 3.5, (2.0, theme::PLAN_INK));
        }
        paint_disc(&painter, &disc, radius, ahead, color);
        if let Some(facing) = &facing {
            painter.circle(facing.center, if facing.is_active { 5.5 } else { 4.0 }, color, (1.5, theme::PLAN_SHADE));
        }
        let initial: String = actor.name.chars().take(1).collect();
        painter.text(disc.center, Align2::CENTER_CENTER, initial, theme::strong_font(radius), theme::PLAN_SHADE);
        let (anchor, place) = name_place(disc.center, radius, ahead, &discs);
        caption(&painter, anchor, place, &actor.name, theme::PLAN_INK.gamma_multiply(opacity));
    }
}

/// A name goes on the side that is clearest of the facing handle and of other discs.
fn name_place(center: Pos2, radius: f32, ahead: Vec2, discs: &[Pos2]) -> (Align2, Pos2) {
    /// Points beyond which nothing is in a name's way.
    const CLEAR: f32 = 34.0;
    let sides = [
        (Align2::LEFT_CENTER, Vec2::RIGHT),
        (Align2::RIGHT_CENTER, Vec2::LEFT),
        (Align2::CENTER_TOP, Vec2::DOWN),
        (Align2::CENTER_BOTTOM, Vec2::UP),
    ];
    let room = |side: Vec2| {
        let middle = center + side * (radius + 16.0);
        let others = discs.iter().copied().filter(|disc| *disc != center);
        others.chain([center + ahead * (radius + HANDLE_GAP)]).map(|other| other.distance(middle)).fold(CLEAR, f32::min)
    };
    let (anchor, side) = sides.into_iter().max_by(|a, b| room(a.1).total_cmp(&room(b.1))).unwrap_or(sides[0]);
    (anchor, center + side * (radius + 6.0))
}

/// A disc with a nose.
fn paint_disc(painter: &egui::Painter, disc: &Handle, radius: f32, ahead: Vec2, color: Color32) {
    let radius = radius + f32::from(disc.is_active);
    let heading = ahead.angle();
    let rim = (0..=28_u8).map(|step| {
        disc.center + Vec2::angled(heading + 0.75 + (std::f32::consts::TAU - 1.5) * f32::from(step) / 28.0) * radius
    });
    let outline: Vec<Pos2> = rim.chain([disc.center + ahead * radius * 1.45]).collect();
    painter.line_segment([disc.center + ahead * radius, disc.center + ahead * (radius + HANDLE_GAP)], (1.5, color));
    painter.add(Shape::convex_polygon(outline, color, Stroke::new(1.5, theme::PLAN_SHADE)));
}

/// The walk that has put an actor where they are at the playhead, unless keys of a track have taken over since.
fn deciding_walk(session: &Session, actor: document::Id<Actor>, track: &str) -> Option<SolvedWalk> {
    let player = session.player();
    let cut = session.current_cut();
    let frame = session.action_frame();
    let mut walks = player.walks(cut).iter().filter(|walk| walk.fault != Some(WalkFault::Carried));
    let walk = walks.rfind(|walk| walk.actor == actor && walk.start < frame)?;
    let keys = player.scene().cut(cut)?.track(&Group::Place(actor).track(track)).map(AnyTrack::key_frames);
    let is_keyed_since = frame > walk.end()
        && keys.is_some_and(|keys| keys.iter().any(|key| player.clock(cut).action_frame(*key) > walk.end()));
    (!is_keyed_since).then(|| walk.clone())
}

/// Someone who has walked here takes their goal along, and someone on their way bends their path.
fn drag(panel: &mut ViewportPanel, session: &mut Session, person: &Person, screen: &Screen, pointer: Pos2) {
    let frame = session.action_frame();
    if let Some(solved) = deciding_walk(session, person.id, "position") {
        let walk = session.cut(solved.cut).and_then(|(_, cut)| cut.find(solved.id));
        if session.scene().is_locked(&Item::Clip(solved.cut, ClipId::Walk(solved.id))) {
            return;
        }
        if frame < solved.end() && walk.is_some_and(|walk| walk.goal != WalkGoal::Beside) {
            paths::bend(panel, session, &solved, frame);
        } else {
            panel.points.pass_to(paths::goal_id(solved.id));
        }
    } else if let Some(position) = paths::dragged_position(session, (person.id, &session.moment()), screen, pointer) {
        session.edit_at_playhead(label!("move"), handles::gesture(), |cut, frame| {
            cut.set_value(&Group::Place(person.id).track("position"), frame, Value::Vector(position));
        });
    }
}

/// Someone who has walked here turns on arrival.
fn turn(session: &mut Session, person: &Person, handle: &Handle, center: Pos2) {
    let Some(way) = handle.moved_to.map(|pointer| pointer - center) else { return };
    let step = if handle.response.ctx.input(|input| input.modifiers.command) { SNAP } else { 1.0 };
    let heading = (way.x.atan2(way.y).to_degrees() / step).round() * step + 0.0;
    if let Some(solved) = deciding_walk(session, person.id, "rotation") {
        if !session.scene().is_locked(&Item::Clip(solved.cut, ClipId::Walk(solved.id))) {
            edits::edit_walk(session, label!("rotate"), handles::gesture(), (solved.cut, solved.id), |walk| {
                walk.turns = true;
                walk.heading = heading;
            });
        }
        return;
    }
    // Motions may have turned them beyond their rotation.
    let (rotation, first_heading) =
        handle.at_start(|| (session.state().actor(person.id).place.rotation, person.heading));
    let turn = (heading - first_heading + 180.0).rem_euclid(360.0) - 180.0;
    session.edit_at_playhead(label!("rotate"), handles::gesture(), |cut, frame| {
        let turned = (rotation + Vec3::Y * turn).map(rounded);
        cut.set_value(&Group::Place(person.id).track("rotation"), frame, Value::Vector(turned));
    });
}
