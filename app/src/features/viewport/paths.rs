//! The paths of walks, of position keys and of the camera, with the handles that shape them.

use egui::{Align2, Color32, Id, Shape, Ui};
use glam::Vec3;
use koma_core::base::time::Ticks;
use koma_core::base::{Label, rounded};
use koma_core::document::{self, Actor, AnyTrack, ClipId, Cut, Group, Item, Value, Walk, WalkGoal};
use koma_core::play::{Moment, SolvedWalk, WalkFault};

use super::ground::Ground;
use super::handles::{self, Handle, POINT_RADIUS, Spot};
use super::{ViewportPanel, messages};
use crate::services::EditorContext;
use crate::session::{Session, edits, names};
use crate::ui::screen::Screen;
use crate::ui::{icon, overlay, theme, tr};

/// The places at which a cut's keyed path is measured.
const KEYED_PATH_POINTS: i32 = 48;
/// Metres. Feet that are nearer to the ground than this are on it, though a body glides over stairs.
const ON_THE_GROUND: f32 = 0.15;

/// A point that shapes a path, by its index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PathPoint {
    Via(document::Id<Cut>, document::Id<Walk>, usize),
    Camera(usize),
}

impl PathPoint {
    fn owner(self) -> Item {
        match self {
            Self::Via(cut, walk, _) => Item::Clip(cut, ClipId::Walk(walk)),
            Self::Camera(_) => Item::Camera,
        }
    }

    fn handle_id(self) -> Id {
        match self {
            Self::Via(_, walk, index) => Id::new(("via point", walk, index)),
            Self::Camera(index) => Id::new(("camera path point", index)),
        }
    }

    fn edit(self, session: &mut Session, label: Label, change: impl FnOnce(&mut Vec<Vec3>, usize)) {
        let gesture = handles::gesture();
        match self {
            Self::Via(cut, walk, index) => {
                edits::edit_walk(session, label, gesture, (cut, walk), |walk| change(&mut walk.via, index));
            }
            Self::Camera(index) => edits::edit_camera_path(session, label, gesture, |points| change(points, index)),
        }
    }

    fn exists(self, session: &Session) -> bool {
        match self {
            Self::Via(cut, walk, index) => {
                session.cut(cut).and_then(|(_, cut)| cut.find(walk)).is_some_and(|walk| index < walk.via.len())
            }
            Self::Camera(index) => edits::camera_path_cut(session).is_some_and(|cut| index < cut.camera_path.len()),
        }
    }
}

impl ViewportPanel {
    /// Whether a point of a path was the last thing to be clicked, so that Delete is for that.
    pub(crate) fn has_chosen_point(&self, session: &Session) -> bool {
        self.chosen_point.is_some_and(|point| session.selection() == Some(&point.owner()) && point.exists(session))
    }

    pub(crate) fn remove_chosen_point(&mut self, session: &mut Session) {
        if let Some(point) = self.chosen_point.take() {
            point.edit(session, label!("remove-a-point"), |points, index| _ = points.remove(index));
        }
    }
}

/// In the top view everyone's paths are shown, and otherwise those of what is selected.
pub(super) fn show(panel: &mut ViewportPanel, context: &mut EditorContext, ui: &Ui, screen: &Screen) {
    let session = &context.session;
    let is_top = session.view.top().is_some();
    if ui.input(|input| input.pointer.any_pressed()) {
        panel.chosen_point = None;
    }
    if session.is_playing() && !is_top {
        return;
    }
    let player = session.player();
    let selected_actor = session.selected_actor();
    let selected_walk =
        if let Some(Item::Clip(_, ClipId::Walk(walk))) = session.selection() { Some(*walk) } else { None };
    let is_shown = |actor: document::Id<Actor>| is_top || selected_actor == Some(actor);
    let cut = session.current_cut();
    for actor in player.scene().actors.iter().map(|actor| actor.id).filter(|actor| is_shown(*actor)) {
        position_keys(panel, &mut context.session, ui, screen, actor);
    }
    for solved in player.walks(cut).iter().filter(|solved| is_shown(solved.actor)) {
        let color = if is_top { super::top_view::color_of(player.scene(), solved.actor) } else { theme::PLAN_PATH };
        let is_faint = selected_walk.is_some_and(|walk| walk != solved.id);
        walk(panel, context, ui, screen, solved, if is_faint { color.gamma_multiply(0.55) } else { color });
    }
    if context.session.view.is_free {
        camera_path(panel, context, ui, screen);
    }
}

pub(super) fn goal_id(walk: document::Id<Walk>) -> Id {
    Id::new(("walk goal", walk))
}

/// Adds a point to a walk where the actor is on a frame of the action, and passes the drag to it.
pub(super) fn bend(panel: &mut ViewportPanel, session: &mut Session, solved: &SolvedWalk, frame: i32) {
    let Some(walk) = session.cut(solved.cut).and_then(|(_, cut)| cut.find(solved.id)) else { return };
    let elapsed = ((frame - solved.start).max(0) as usize).min(solved.steps.len() - 1);
    let line: Vec<Vec3> = solved.steps.iter().map(|step| step.position).collect();
    let point = PathPoint::Via(solved.cut, solved.id, handles::passed(&walk.via, &line, elapsed));
    insert(panel, session, point, line[elapsed]);
    panel.points.pass_to(point.handle_id());
}

fn insert(panel: &mut ViewportPanel, session: &mut Session, point: PathPoint, place: Vec3) {
    point.edit(session, label!("add-a-point"), |points, index| points.insert(index, place.map(rounded)));
    session.select([point.owner()]);
    panel.chosen_point = Some(point);
}

/// A line that a drag or a double click adds a point to. `point_at` names the point that would have an index.
fn shaped_line(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    (ui, screen): (&Ui, &Screen),
    [line, shaping]: [&[Vec3]; 2],
    point_at: impl Fn(usize) -> PathPoint,
) {
    let Some(hit) = panel.points.line(ui, screen, point_at(0).handle_id().with("line"), line) else { return };
    let point = point_at(handles::passed(shaping, line, hit.segment));
    if hit.adds_a_point() {
        insert(panel, &mut context.session, point, hit.point);
        if hit.response.dragged() {
            panel.points.pass_to(point.handle_id());
        }
    } else if hit.response.clicked() {
        context.session.select([point.owner()]);
    } else if hit.response.secondary_clicked() {
        panel.offer = None;
    }
    super::context_menu(panel, context, &hit.response);
}

/// Chooses, moves or removes a point, as its handle asks.
fn work_point(
    panel: &mut ViewportPanel,
    session: &mut Session,
    point: PathPoint,
    handle: &Handle,
    moved_to: Option<Vec3>,
) {
    if handle.is_picked() {
        session.select([point.owner()]);
        panel.chosen_point = Some(point);
    }
    if !point.exists(session) {
        return;
    }
    if handle.response.secondary_clicked() {
        point.edit(session, label!("remove-a-point"), |points, index| _ = points.remove(index));
    } else if let Some(place) = moved_to {
        point.edit(session, label!("move-a-point"), |points, index| points[index] = place.map(rounded));
    }
}

fn walk(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    ui: &Ui,
    screen: &Screen,
    solved: &SolvedWalk,
    color: Color32,
) {
    let player = context.session.player();
    let Some(walk) = player.scene().cut(solved.cut).and_then(|cut| cut.find(solved.id)) else { return };
    let item = Item::Clip(solved.cut, ClipId::Walk(solved.id));
    let painter = ui.painter_at(screen.rect);
    let line = solved.path.points();
    handles::paint_path(&painter, screen, line, color);
    let ground = Ground::of_actor(&context.session, solved.actor);
    let falls_short = solved.fault == Some(WalkFault::NoPath);
    let goal = if walk.goal == WalkGoal::Point { ground.near(walk.point) } else { solved.path.end() };
    if let Some((end, goal)) = screen.to_screen(solved.path.end()).zip(screen.to_screen(goal)).filter(|_| falls_short) {
        let ends = [end, goal].map(|end| screen.rect.expand(2000.0).clamp(end));
        painter.extend(Shape::dashed_line(&ends, (2.0, theme::PLAN_FAULT), 5.0, 4.0));
    }
    if player.scene().is_locked(&item) || matches!(solved.fault, Some(WalkFault::Carried)) {
        return;
    }
    let name = names::item_name(&context.session, &Item::Actor(solved.actor));
    if walk.goal != WalkGoal::Beside {
        shaped_line(panel, context, (ui, screen), [line, &walk.via], |index| {
            PathPoint::Via(solved.cut, walk.id, index)
        });
        for (index, &via) in walk.via.iter().enumerate() {
            let point = PathPoint::Via(solved.cut, walk.id, index);
            let spot = Spot::at(point.handle_id(), screen, ground.near(via), POINT_RADIUS);
            let label = tr(messages::walk_point_of_name(index + 1, &name));
            let Some(handle) = panel.points.point(ui, screen, spot, &label) else { continue };
            let moved_to = handle.moved_to.and_then(|pointer| ground.dragged(ground.near(via), screen, pointer));
            work_point(panel, &mut context.session, point, &handle, moved_to);
            handle.paint(&painter, color, &(index + 1).to_string(), panel.chosen_point == Some(point));
        }
    }

    let spot = Spot::at(goal_id(walk.id), screen, goal, POINT_RADIUS + 1.0);
    let Some(handle) = panel.points.point(ui, screen, spot, &tr(messages::walk_goal_of_name(&name))) else { return };
    if handle.is_picked() || handle.response.secondary_clicked() {
        context.session.select([item]);
        panel.offer = None;
    }
    super::context_menu(panel, context, &handle.response);
    if let Some(point) = handle.moved_to.and_then(|pointer| ground.dragged(goal, screen, pointer)) {
        edits::edit_walk(
            &mut context.session,
            label!("move-a-goal"),
            handles::gesture(),
            (solved.cut, walk.id),
            |walk| {
                walk.goal = WalkGoal::Point;
                walk.point = point.map(rounded);
                walk.mark.clear();
                walk.actor = None;
            },
        );
    }
    let (sign, fill) = if solved.fault.is_some() { (icon::WARNING, theme::PLAN_FAULT) } else { (icon::FLAG, color) };
    painter.circle(handle.center, POINT_RADIUS + 1.0 + f32::from(handle.is_active), fill, (1.5, theme::PLAN_SHADE));
    painter.text(handle.center, Align2::CENTER_CENTER, sign, theme::icon_font(11.0, true), theme::PLAN_SHADE);
}

/// The way that an actor's position keys take them, with a dot to drag for each.
fn position_keys(
    panel: &mut ViewportPanel,
    session: &mut Session,
    ui: &Ui,
    screen: &Screen,
    actor: document::Id<Actor>,
) {
    let player = session.player();
    let (cut, frame) = session.cut_and_frame();
    let start = session.playhead() - i64::from(frame);
    let Some(cut) = player.scene().cut(cut) else { return };
    let Some(track) = cut.actors.get(&actor).map(|performance| &performance.place.position) else { return };
    let keys = track.key_frames();
    if keys.len() < 2 {
        return;
    }
    let opening = player.moment_at(start);
    // A key may lie on or past its cut's end, where the scene's frames belong to the next.
    let moment_on = |frame: i32| {
        let mut moment = opening.clone();
        moment.time = Ticks::from_frames(frame.clamp(0, cut.length));
        moment
    };
    let feet_on = |frame: i32| player.position(&moment_on(frame), actor);
    let mut frames: Vec<i32> = (0..=KEYED_PATH_POINTS)
        .map(|step| (i64::from(cut.length) * i64::from(step) / i64::from(KEYED_PATH_POINTS)) as i32)
        .collect();
    frames.extend(&keys);
    frames.sort_unstable();
    let painter = ui.painter_at(screen.rect);
    overlay::line(
        &painter,
        frames.into_iter().filter_map(|frame| screen.to_screen(feet_on(frame)?)).collect(),
        theme::key(),
    );

    let name = names::item_name(session, &Item::Actor(actor));
    let is_locked = player.scene().is_locked(&Item::Actor(actor));
    for key in keys.into_iter().filter(|key| (0..=cut.length).contains(key)) {
        let Some(feet) = feet_on(key) else { continue };
        let spot = Spot::at(Id::new(("position key", actor, key)), screen, feet, 5.0);
        let label = tr(messages::position_of_name_on_frame(&name, start + i64::from(key)));
        let Some(handle) = panel.points.point(ui, screen, spot, &label) else { continue };
        painter.circle(handle.center, if handle.is_active { 5.5 } else { 4.0 }, theme::key(), (1.0, theme::well()));
        if handle.response.clicked() {
            session.select([Item::Actor(actor)]);
            session.step_to(start + i64::from(key.min(cut.length - 1)));
        }
        let placed = handle
            .moved_to
            .filter(|_| !is_locked)
            .and_then(|pointer| dragged_position(session, (actor, &moment_on(key)), screen, pointer));
        if let Some(position) = placed {
            session.edit_scene(label!("move"), handles::gesture(), |scene| {
                scene.cut_mut(cut.id)?.key_value(&Group::Place(actor).track("position"), key, Value::Vector(position));
                Some(())
            });
        }
    }
}

/// The position that takes an actor, as they are at a moment, to the pointer. Whoever is on the ground stays on it, and
/// anything else keeps its height.
pub(super) fn dragged_position(
    session: &Session,
    (actor, moment): (document::Id<Actor>, &Moment),
    screen: &Screen,
    pointer: egui::Pos2,
) -> Option<Vec3> {
    let player = session.player();
    let feet = player.position(moment, actor)?;
    let state = player.state(moment).actor(actor);
    let ground = Ground::at_level(session, feet.y);
    let stands = state.place.grounded
        && state.attachment.holder.is_none()
        && ground.height_at(feet).is_some_and(|height| (height - feet.y).abs() < ON_THE_GROUND);
    let position = if stands {
        let to = ground.dragged(ground.near(feet), screen, pointer)?;
        (state.place.position + to - feet).with_y(to.y)
    } else {
        let to = super::ground::on_level(screen, pointer, feet.y)?;
        state.place.position + player.anchor(moment, actor).inverse().transform_vector3(to - feet)
    };
    Some(position.map(rounded)).filter(|position| position.abs().max_element() < 1e4)
}

/// Its points move across the picture, so the top view moves them over the ground and a level view up and down.
fn camera_path(panel: &mut ViewportPanel, context: &mut EditorContext, ui: &Ui, screen: &Screen) {
    let session = &context.session;
    let Some(path) = session.player().camera_path(&session.moment()) else { return };
    let Some(points) = edits::camera_path_cut(session).map(|cut| cut.camera_path.clone()) else { return };
    let painter = ui.painter_at(screen.rect);
    handles::paint_path(&painter, screen, path.points(), theme::PLAN_CAMERA);
    if session.scene().is_locked(&Item::Camera) {
        return;
    }
    shaped_line(panel, context, (ui, screen), [path.points(), &points], PathPoint::Camera);
    for (index, &place) in points.iter().enumerate() {
        let point = PathPoint::Camera(index);
        // A point at the view's own eye has no place in the picture.
        if place.distance(screen.view.eye) < 0.1 {
            continue;
        }
        let spot = Spot::at(point.handle_id(), screen, place, POINT_RADIUS);
        let Some(handle) = panel.points.point(ui, screen, spot, &tr(messages::camera_path_point(index + 1))) else {
            continue;
        };
        let moved_to = handle.moved_to.map(|pointer| screen.at_depth_of(place, pointer));
        work_point(panel, &mut context.session, point, &handle, moved_to);
        handle.paint(&painter, theme::PLAN_CAMERA, &(index + 1).to_string(), panel.chosen_point == Some(point));
    }
}
