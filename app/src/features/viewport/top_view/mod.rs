//! The view from straight above, as a director's floor plan: walls, people, cameras and the line of action.

mod cameras;
mod people;

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Painter, PointerButton, Pos2, Rect, Response, Ui, vec2};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use koma_core::base::View;
use koma_core::document::{Actor, Id, Item, Scene};
use koma_core::frame::Frame;
use koma_core::model::Bounds;

use self::people::Person;
use super::derived::{Derived, SolidsKey};
use super::{ViewportPanel, ground, messages, paths};
use crate::services::EditorContext;
use crate::services::jobs::JobKind;
use crate::session::{Session, TopView};
use crate::ui::screen::Screen;
use crate::ui::{overlay, theme, tr};

/// The eye's height, in widths of the picture. From there a wall leans by less than its thickness.
const HEIGHT: f32 = 20.0;
/// The least and the most metres that the picture can hold.
const MIN_SIZE: f32 = 1.5;
const MAX_SIZE: f32 = 250.0;
/// The metres that a fitted view holds at least, and those that it leaves round its subjects.
const FITTED_SIZE: f32 = 5.0;
const MARGIN: f32 = 1.3;
const ZOOM_PER_POINT: f32 = 0.0025;
/// Metres above the tallest head at which the scenery is cut away.
const HEADROOM: f32 = 0.2;
/// Metres above the floor at which walls are outlined. It is over tables and under lintels, so doors show as gaps.
const SECTION_HEIGHT: f32 = 1.2;
/// Metres. The cut's height goes by such steps, so that it holds still while people move.
const HEIGHT_STEP: f32 = 0.2;
/// The linear colour beyond the edge of the set.
const VOID: Vec3 = Vec3::new(0.018, 0.02, 0.026);

#[derive(Default)]
pub(super) struct FloorPlan {
    walls: Derived<(SolidsKey, f32), Vec<[Vec3; 2]>>,
    other_cameras: cameras::OtherCameras,
}

impl FloorPlan {
    pub(super) fn poll(&mut self) {
        self.walls.poll();
        self.other_cameras.poll();
    }
}

pub(super) fn color_of(scene: &Scene, actor: Id<Actor>) -> Color32 {
    let index = scene.actors.iter().filter(|other| !other.is_prop).position(|other| other.id == actor);
    index.map_or(theme::PLAN_PATH, |index| theme::PLAN_PEOPLE[index % theme::PLAN_PEOPLE.len()])
}

/// It comes back as it was left, unless nobody would be in it.
pub(crate) fn toggle(session: &mut Session) {
    if session.view.top().is_some() {
        return session.view.leave_top();
    }
    let people = people::all(session, &session.frame());
    let shows_someone =
        |top: &TopView| people.iter().any(|person| (person.feet - top.center).xz().abs().cmplt(top.size / 2.0).all());
    match session.view.last_top().filter(shows_someone) {
        Some(top) => session.view.set_top(top),
        None => fit(session, &whole_cut(session, &people)),
    }
}

/// Frames what is selected, with any walks, or else the whole cut.
pub(super) fn frame_selection(session: &mut Session) {
    let frame = session.frame();
    let actor = session.selected_actor();
    let selected = super::selection::bounds(session, &frame.shot.figures);
    let mut points: Vec<Vec3> = selected.into_iter().flat_map(Bounds::corners).collect();
    let player = session.player();
    let walks = player.walks(session.current_cut()).iter().filter(|walk| Some(walk.actor) == actor);
    points.extend(walks.flat_map(|walk| walk.path.points()));
    if points.is_empty() {
        points = whole_cut(session, &people::all(session, &frame));
    }
    fit(session, &points);
}

/// The people, their walks, and the camera with its path.
fn whole_cut(session: &Session, people: &[Person]) -> Vec<Vec3> {
    let player = session.player();
    let camera = session.camera();
    let mut points: Vec<Vec3> = people.iter().map(|person| person.feet).collect();
    points.extend([camera.position, camera.target]);
    points.extend(player.walks(session.current_cut()).iter().flat_map(|walk| walk.path.points()));
    points.extend(player.camera_path(&session.moment()).iter().flat_map(|path| path.points()));
    points
}

fn fit(session: &mut Session, points: &[Vec3]) {
    let Some(bounds) = Bounds::around(points.iter().copied()) else { return };
    let size = (bounds.size().xz() + 2.0 * MARGIN).clamp(Vec2::splat(FITTED_SIZE), Vec2::splat(MAX_SIZE));
    session.view.set_top(TopView { center: bounds.center().with_y(bounds.min.y), size, ceiling: bounds.max.y });
}

pub(super) fn screen(top: TopView, area: Rect, pixels_per_point: f32) -> Screen {
    let rect = area.round_to_pixels(pixels_per_point);
    let metres_per_point = (top.size.x / rect.width()).max(top.size.y / rect.height());
    let eye = top.center + Vec3::Y * HEIGHT * metres_per_point * rect.size().max_elem();
    // A lens is measured on film that is 36 mm wide.
    let view = View { eye, rotation: Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2), lens: 36.0 * HEIGHT };
    Screen { rect, gate: rect, view }
}

/// Any drag pans, and the wheel zooms at the pointer. The left button is the gizmo's while `on_handle`.
pub(super) fn navigate(session: &mut Session, response: &Response, screen: &Screen, on_handle: bool) {
    let Some(mut top) = session.view.top() else { return };
    let (scroll, pinch, pointer) =
        response.ctx.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.pointer.hover_pos()));
    if !(on_handle && response.dragged_by(PointerButton::Primary)) {
        let drag = response.drag_delta() * metres_per_point(screen, top);
        top.center -= Vec3::new(drag.x, 0.0, drag.y);
    }
    let pointer = pointer.filter(|_| response.contains_pointer() && (scroll != 0.0 || pinch != 1.0));
    if let Some(pivot) = pointer.and_then(|pointer| ground::on_level(screen, pointer, top.center.y)) {
        let size = top.size.max_element();
        let factor = (size * (-scroll * ZOOM_PER_POINT).exp() / pinch).clamp(MIN_SIZE, MAX_SIZE) / size;
        top.center = pivot + (top.center - pivot) * factor;
        top.size *= factor;
    }
    session.view.set_top(top);
}

fn metres_per_point(screen: &Screen, top: TopView) -> f32 {
    screen.metres_per_point(screen.view.eye.y - top.center.y)
}

/// Finds the storey, and takes out of a frame all that would hide it. Returns the people, on whichever storey.
pub(super) fn strip(session: &mut Session, frame: &mut Frame) -> Vec<Person> {
    let Some(mut top) = session.view.top() else { return Vec::new() };
    let people = people::all(session, frame);
    let leads = [session.selected_actor(), cameras::pair(session).map(|[first, _]| first)];
    let lead = leads.into_iter().find_map(|lead| people.iter().find(|person| Some(person.id) == lead));
    let floor = lead.or(people.first()).map_or_else(
        || {
            let ground = session.player().solids(&session.moment()).ground_below(session.camera().target);
            ground.map_or(0.0, |ground| ground.point.y)
        },
        |person| person.feet.y,
    );
    let heads = people.iter().filter(|person| person.is_on(floor)).map(|person| person.feet.y + person.body.height);
    let head = heads.fold(floor + SECTION_HEIGHT, f32::max);
    top.center.y = (floor / HEIGHT_STEP).round() * HEIGHT_STEP;
    top.ceiling = ((head + HEADROOM) / HEIGHT_STEP).ceil() * HEIGHT_STEP;
    session.view.set_top(top);

    let shot = &mut frame.shot;
    shot.cutaway = session.shown_cutaway();
    shot.figures.retain(|figure| figure.placement.translation.y < top.ceiling);
    // Straight down, the sky is all horizon.
    shot.backdrop.horizon = VOID;
    // From so far off, fog would hide everything.
    shot.weather.fog = Default::default();
    shot.weather.cloud_shadows = Default::default();
    shot.particles.clear();
    frame.effects.settings = Default::default();
    frame.effects.lut = None;
    people
}

/// Draws the plan over the picture, and works its handles.
pub(super) fn show(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    ui: &Ui,
    screen: &Screen,
    people: &[Person],
) {
    let Some(top) = context.session.view.top() else { return };
    let painter = ui.painter_at(screen.rect);
    // The set steps back, so that what is drawn on it reads.
    painter.rect_filled(screen.rect, 0.0, theme::PLAN_SHADE.gamma_multiply(0.42));
    walls(&mut panel.floor_plan, context, &painter, screen, top);
    cameras::line_of_action(&context.session, &painter, screen, people);
    cameras::show(panel, context, ui, screen, people);
    paths::show(panel, context, ui, screen);
    cameras::paint_rider(&context.session, &painter, screen);
    people::show(panel, context, ui, screen, people);
    scale_bar(&painter, screen, metres_per_point(screen, top));
}

/// Whether the plan has handles of its own for the selection, which take the gizmo's place.
pub(super) fn has_handles(session: &Session) -> bool {
    session.view.top().is_some()
        && match session.selected() {
            [Item::Camera] => true,
            [Item::Actor(actor)] => {
                session.scene().actor(*actor).is_some_and(|actor| !actor.is_prop && actor.crowd.is_none())
            }
            _ => false,
        }
}

fn walls(plan: &mut FloorPlan, context: &mut EditorContext, painter: &Painter, screen: &Screen, top: TopView) {
    let solids = SolidsKey(context.session.player().solids(&context.session.moment()));
    // Just off a round number, at which the tops of things tend to lie.
    plan.walls.want((solids, top.center.y + SECTION_HEIGHT + 0.013), |(solids, height)| {
        context.services.jobs.start(JobKind::FloorPlan, move |_| solids.0.section(height))
    });
    for ends in plan.walls.value().into_iter().flatten() {
        if let [Some(from), Some(to)] = ends.map(|end| screen.to_screen(end))
            && screen.rect.intersects(Rect::from_two_pos(from, to))
        {
            painter.line_segment([from, to], (1.5, theme::PLAN_WALL));
        }
    }
}

fn scale_bar(painter: &Painter, screen: &Screen, metres_per_point: f32) {
    let lengths = [1_u32, 2, 5, 10, 20, 50];
    let metres = lengths.into_iter().find(|metres| *metres as f32 / metres_per_point > 40.0).unwrap_or(100);
    let left: Pos2 = screen.rect.left_bottom() + vec2(16.0, -14.0);
    let right = left + vec2(metres as f32 / metres_per_point, 0.0);
    overlay::line(painter, vec![left - vec2(0.0, 5.0), left, right, right - vec2(0.0, 5.0)], theme::PLAN_INK);
    caption(painter, Align2::LEFT_BOTTOM, right + vec2(6.0, 3.0), &tr(messages::whole_metres(metres)), theme::PLAN_INK);
}

/// Words on the plan, with a dark edge.
fn caption(painter: &Painter, anchor: Align2, position: Pos2, text: &str, color: Color32) {
    let font = theme::strong_font(11.5);
    let edge = theme::PLAN_SHADE.gamma_multiply(0.8 * f32::from(color.a()) / 255.0);
    for offset in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
        painter.text(position + offset, anchor, text, font.clone(), edge);
    }
    painter.text(position, anchor, text, font, color);
}
