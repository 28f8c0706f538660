//! The cut's camera with its wedge of view, those of the cuts nearby, and the line of action.

use egui::{Align2, Color32, Id, Mesh, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};
use glam::Vec3;
use koma_core::base::rounded;
use koma_core::document::{self, Actor, AnyTrack, Camera, Cut, Framing, Group, Item, ShotKind, ShotSize, Value};

use super::super::derived::Derived;
use super::super::guides::CAMERA_RADIUS;
use super::super::handles::{self, Handle, Spot};
use super::super::{ViewportPanel, ground, messages};
use super::caption;
use super::people::Person;
use crate::services::EditorContext;
use crate::services::commands::menus::{CAMERA_MOVES_MENU, CAMERA_SET_COMMANDS};
use crate::services::jobs::JobKind;
use crate::session::{Session, edits, names};
use crate::ui::screen::Screen;
use crate::ui::{icon, overlay, theme, tr};

/// How many cuts before and after this one show their cameras.
const NEARBY_CUTS: usize = 2;
/// Points: the length of another cut's wedge, how far the line of action runs on past its people, and the least depth of its shade.
const OTHER_WEDGE: f32 = 46.0;
const LINE_OVERRUN: f32 = 150.0;
const SHADE_DEPTH: f32 = 110.0;
/// Points by which the target's handle gives way to a disc.
const TARGET_CLEARANCE: f32 = 52.0;

/// Each nearby cut's camera on its first frame. They are for a version of the session, and the index of a cut.
pub(super) type OtherCameras = Derived<(u64, usize), Vec<(document::Id<Cut>, Camera)>>;

/// The two whom the shot is about: those that it frames, or else the speaker and whom they are with.
pub(super) fn pair(session: &Session) -> Option<[document::Id<Actor>; 2]> {
    let framing = session.framing();
    let scene = session.scene();
    let framed = framing.subject.filter(|_| !matches!(framing.kind, ShotKind::Free | ShotKind::Group));
    let speaker = || scene.cut(session.current_cut())?.lines.iter().find_map(|line| line.speaker);
    let first = framed.or_else(speaker).or_else(|| Some(scene.actors.iter().find(|actor| !actor.is_prop)?.id))?;
    let second = framing.partner.filter(|partner| framing.kind.has_partner() && *partner != first);
    Some([first, second.or_else(|| session.partner_of(first))?])
}

/// Its ends are the two people's own discs.
pub(super) fn line_of_action(session: &Session, painter: &Painter, screen: &Screen, people: &[Person]) {
    let place = |actor| {
        let person = people.iter().find(|person| person.id == actor).map(|person| person.feet);
        let is_a_prop = session.scene().actor(actor)?.is_prop;
        screen.to_screen(person.or_else(|| session.player().position(&session.moment(), actor).filter(|_| is_a_prop))?)
    };
    let Some([Some(first), Some(second)]) = pair(session).map(|pair| pair.map(place)) else { return };
    let Some(eye) = screen.to_screen(session.camera().position).filter(|_| first.distance(second) > 1.0) else {
        return;
    };
    let along = (second - first).normalized();
    let across = along.rot90() * along.rot90().dot(eye - first).signum();
    let stops = [first - along * LINE_OVERRUN, first, second, second + along * LINE_OVERRUN];
    let mut shade = Mesh::default();
    for (index, stop) in (0..).zip(stops) {
        let strength = if index % 3 == 0 { 0.0 } else { 0.3 };
        shade.colored_vertex(stop, theme::PLAN_LINE.gamma_multiply(strength));
        shade.colored_vertex(stop + across * SHADE_DEPTH.max(across.dot(eye - first).min(400.0)), Color32::TRANSPARENT);
        if index > 0 {
            shade.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            shade.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    painter.add(shade);
    overlay::line(painter, vec![first, second], theme::PLAN_LINE);
    for ends in [[first, stops[0]], [second, stops[3]]] {
        painter.extend(Shape::dashed_line(&ends, (1.5, theme::PLAN_LINE), 7.0, 5.0));
    }
    let (end, outwards) = if along.x > 0.0 { (stops[3], along) } else { (stops[0], -along) };
    let anchor = if outwards.y > 0.7 {
        Align2::CENTER_TOP
    } else if outwards.y < -0.7 {
        Align2::CENTER_BOTTOM
    } else {
        Align2::LEFT_CENTER
    };
    caption(painter, anchor, end + outwards * 6.0, &tr!("line-of-action"), theme::PLAN_LINE);
}

/// A camera on the screen.
struct Outline {
    eye: Pos2,
    target: Pos2,
    ahead: Vec2,
    /// Half of its width of view, in radians.
    half_angle: f32,
}

impl Outline {
    fn of(camera: &Camera, screen: &Screen, aspect: f32) -> Option<Self> {
        let eye = screen.to_screen(camera.position)?;
        let target = screen.to_screen(camera.target)?;
        let ahead = if eye.distance(target) > 0.5 { (target - eye).normalized() } else { Vec2::UP };
        Some(Self { eye, target, ahead, half_angle: camera.view().half_extent(aspect).x.atan() })
    }

    fn paint_wedge(&self, painter: &Painter, length: f32, color: Color32) {
        let ray = |share: f32| self.eye + Vec2::angled(self.ahead.angle() + share * self.half_angle) * length;
        let mut wedge = Mesh::default();
        wedge.colored_vertex(self.eye, color.gamma_multiply(0.42));
        for step in 0..=12_u32 {
            wedge.colored_vertex(ray(step as f32 / 6.0 - 1.0), color.gamma_multiply(0.06));
            if step > 0 {
                wedge.add_triangle(0, step, step + 1);
            }
        }
        painter.add(wedge);
        painter.line(vec![ray(-1.0), self.eye, ray(1.0)], (1.0, color.gamma_multiply(0.85)));
    }

    /// A body behind the eye, and a hood that opens from it.
    fn paint_body(&self, painter: &Painter, scale: f32, color: Color32) {
        let at = |forwards: f32, aside: f32| self.eye + (self.ahead * forwards + self.ahead.rot90() * aside) * scale;
        let stroke = Stroke::new(1.5, theme::PLAN_SHADE.gamma_multiply(f32::from(color.a()) / 255.0));
        painter.add(Shape::convex_polygon(
            vec![at(4.0, 3.0), at(12.0, 7.5), at(12.0, -7.5), at(4.0, -3.0)],
            color,
            stroke,
        ));
        painter.add(Shape::convex_polygon(
            vec![at(-13.0, 7.5), at(5.0, 7.5), at(5.0, -7.5), at(-13.0, -7.5)],
            color,
            stroke,
        ));
    }

    fn caption(&self, painter: &Painter, gap: f32, text: &str, color: Color32) {
        let (anchor, side) = if self.ahead.y > 0.0 { (Align2::CENTER_BOTTOM, -1.0) } else { (Align2::CENTER_TOP, 1.0) };
        caption(painter, anchor, self.eye + vec2(0.0, side * gap), text, color);
    }
}

fn camera_id() -> Id {
    Id::new("plan camera")
}

pub(super) fn show(
    panel: &mut ViewportPanel,
    context: &mut EditorContext,
    ui: &Ui,
    screen: &Screen,
    people: &[Person],
) {
    let camera = context.session.camera();
    let Some(outline) = Outline::of(&camera, screen, context.session.scene().aspect()) else { return };
    others(panel, context, ui, screen, outline.eye);
    let painter = ui.painter_at(screen.rect);
    outline.paint_wedge(&painter, (1.3 * outline.eye.distance(outline.target)).max(70.0), theme::PLAN_CAMERA);

    let session = &mut context.session;
    let framing = session.framing();
    let is_locked = session.scene().is_locked(&Item::Camera);
    if framing.kind == ShotKind::Free {
        // It stands beyond a person whom the camera looks at, whose disc would cover it.
        let is_covered = |person: &Person| {
            screen.to_screen(person.feet).is_some_and(|disc| disc.distance(outline.target) < TARGET_CLEARANCE / 2.0)
        };
        let beyond = if people.iter().any(is_covered) { TARGET_CLEARANCE } else { 0.0 };
        let center = Some(outline.target + outline.ahead * beyond);
        let spot = Spot { id: camera_id().with("target"), center, radius: 7.0 };
        if let Some(handle) = panel.points.point(ui, screen, spot, &tr!("camera-target-on-the-plan")) {
            let font = theme::icon_font(if handle.is_active { 20.0 } else { 17.0 }, false);
            painter.circle_filled(handle.center, 7.0, theme::PLAN_SHADE.gamma_multiply(0.6));
            painter.text(handle.center, Align2::CENTER_CENTER, icon::CROSSHAIR, font, theme::PLAN_CAMERA);
            if !is_locked {
                drag_by_hand(session, &handle, screen, "target", |camera| camera.target);
            }
            if handle.is_picked() {
                session.select([Item::Camera]);
            }
        }
    }
    let spot = Spot { id: camera_id(), center: Some(outline.eye), radius: CAMERA_RADIUS + 2.0 };
    let Some(handle) = panel.points.point(ui, screen, spot, &tr!("camera-on-the-plan")) else { return };
    if handle.is_picked() || handle.response.secondary_clicked() {
        session.select([Item::Camera]);
    }
    if !is_locked {
        if edits::camera_path_cut(session).is_some() {
            drag_path(session, &handle, screen, camera.position);
        } else if framing.kind == ShotKind::Free {
            drag_by_hand(session, &handle, screen, "position", |camera| camera.position);
        } else if let Some(to) =
            handle.moved_to.and_then(|pointer| ground::on_level(screen, pointer, camera.position.y))
        {
            drag_by_intent(session, &framing, to);
        }
    }
    handle.response.context_menu(|ui| context.commands.menu(ui, &[CAMERA_MOVES_MENU, &[CAMERA_SET_COMMANDS]].concat()));
}

/// The camera itself, which lies over its path.
pub(super) fn paint_rider(session: &Session, painter: &Painter, screen: &Screen) {
    let camera = session.camera();
    let Some(outline) = Outline::of(&camera, screen, session.scene().aspect()) else { return };
    if session.selection() == Some(&Item::Camera) {
        painter.circle_stroke(outline.eye, CAMERA_RADIUS + 5.0, (2.0, theme::PLAN_INK));
    }
    outline.paint_body(painter, 1.0, theme::PLAN_CAMERA);
    let shot = names::shot_name(session, &session.framing());
    let words: Vec<String> = [names::cut_name(session, session.current_cut())].into_iter().chain(shot).collect();
    outline.caption(painter, CAMERA_RADIUS + 8.0, &words.join("  ·  "), theme::PLAN_CAMERA);
}

/// Taking hold of another cut's camera goes to that cut.
fn others(panel: &mut ViewportPanel, context: &mut EditorContext, ui: &Ui, screen: &Screen, current_eye: Pos2) {
    let player = context.session.player();
    let index = player.index_at(context.session.playhead());
    if context.session.document().gesture().is_none() {
        panel.floor_plan.other_cameras.want((context.session.version(), index), |_| {
            let player = context.session.player();
            context.services.jobs.start(JobKind::FloorPlan, move |_| {
                let cuts = player.scene().cuts.iter().enumerate();
                let nearby = cuts.take(index + NEARBY_CUTS + 1).skip(index.saturating_sub(NEARBY_CUTS));
                nearby
                    .map(|(index, cut)| (cut.id, player.camera(&player.moment_at(player.frames_of(index).start))))
                    .collect()
            })
        });
    }
    let painter = ui.painter_at(screen.rect);
    let current = context.session.current_cut();
    let mut taken = vec![current_eye];
    for (cut, camera) in panel.floor_plan.other_cameras.value().into_iter().flatten().filter(|(cut, _)| *cut != current)
    {
        let Some((outline, index)) = Outline::of(camera, screen, player.scene().aspect()).zip(player.index_of(*cut))
        else {
            continue;
        };
        // Cuts that share a set-up share its sign.
        if taken.iter().any(|eye| eye.distance(outline.eye) < CAMERA_RADIUS) {
            continue;
        }
        taken.push(outline.eye);
        let name = names::cut_name(&context.session, *cut);
        let spot = Spot { id: camera_id().with(cut), center: Some(outline.eye), radius: 10.0 };
        let Some(handle) = panel.points.point(ui, screen, spot, &tr(messages::camera_of_cut(&name))) else { continue };
        let color = theme::PLAN_CAMERA.gamma_multiply(if handle.is_active { 0.9 } else { 0.45 });
        outline.paint_wedge(&painter, OTHER_WEDGE, color);
        outline.paint_body(&painter, 0.7, color);
        outline.caption(&painter, 13.0, &(index + 1).to_string(), theme::PLAN_CAMERA.gamma_multiply(0.7));
        if handle.is_picked() {
            context.session.step_to(player.frames_of(index).start);
            context.session.select([Item::Camera]);
            if handle.moved_to.is_some() {
                panel.points.pass_to(camera_id());
            }
        }
    }
}

/// Moves the position or the target of a camera that is placed by hand, as far as the handle has gone.
fn drag_by_hand(session: &mut Session, handle: &Handle, screen: &Screen, name: &str, part: impl Fn(Camera) -> Vec3) {
    let Some(pointer) = handle.moved_to else { return };
    let (placed, start) = handle.at_start(|| (part(session.state().camera), handle.center));
    let [Some(from), Some(to)] = [start, pointer].map(|end| ground::on_level(screen, end, placed.y)) else { return };
    session.edit_at_playhead(label!("move-camera"), handles::gesture(), |cut, frame| {
        cut.set_value(&Group::Camera.track(name), frame, Value::Vector((placed + to - from).map(rounded)));
    });
}

/// A camera that rides a path takes it along.
fn drag_path(session: &mut Session, handle: &Handle, screen: &Screen, eye: Vec3) {
    let Some(pointer) = handle.moved_to else { return };
    let (points, from) = handle.at_start(|| (edits::camera_path_cut(session).map(|cut| cut.camera_path.clone()), eye));
    let Some((points, to)) = points.zip(ground::on_level(screen, pointer, from.y)) else { return };
    edits::edit_camera_path(session, label!("move-camera"), handles::gesture(), |path| {
        *path = points.into_iter().map(|point| (point + to - from).map(rounded)).collect();
    });
}

/// Gives a shot by intent the side that puts it at a point, the size that is nearest to that, and a push for the rest.
fn drag_by_intent(session: &mut Session, framing: &Framing, to: Vec3) {
    let player = session.player();
    let (cut, frame) = session.cut_and_frame();
    let opening = player.moment_at(session.playhead() - i64::from(frame));
    let state = session.state();
    let offset_for = |size: ShotSize| {
        let camera = player.camera_for(&opening, &Framing { size, clear: false, ..framing.clone() });
        (camera.position - camera.target).with_y(0.0)
    };
    let wanted = (to - player.placed_camera(&session.moment()).target).with_y(0.0);
    let heading = |way: Vec3| way.x.atan2(way.z).to_degrees();
    let turn = heading(wanted) - state.moves.orbit - heading(offset_for(framing.size));
    let side = ((framing.side + turn + 180.0).rem_euclid(360.0) - 180.0).round() + 0.0;

    // A push that is keyed is a move, and is left as it is.
    let is_push_keyed = player.scene().cut(cut).is_some_and(|cut| cut.moves.push.is_keyed());
    let distance = wanted.length().max(0.05) / if is_push_keyed { 1.0 - state.moves.push } else { 1.0 };
    let keeps_lens = |size: ShotSize| size == framing.size && !framing.kind.solves_its_lens();
    let distance_for = |size: ShotSize| {
        offset_for(size).length().max(0.05) * if keeps_lens(size) { state.camera.lens / size.lens() } else { 1.0 }
    };
    let sizes = ShotSize::ALL.iter().copied().filter(|size| *size == framing.size || !framing.kind.solves_its_lens());
    let shares = sizes.map(|size| (size, distance / distance_for(size)));
    let Some((size, share)) = shares.min_by(|a, b| a.1.ln().abs().total_cmp(&b.1.ln().abs())) else { return };
    session.edit_at_playhead(label!("move-camera"), handles::gesture(), |cut, frame| {
        cut.set_value(&Group::Framing.track("side"), frame, Value::Number(side));
        if size != framing.size {
            cut.set_value(&Group::Framing.track("size"), frame, Value::Choice(size as usize));
            cut.set_value(&Group::Camera.track("lens"), frame, Value::Number(size.lens()));
        }
        if !is_push_keyed {
            let push = ((1.0 - share).clamp(-0.9, 0.9) * 100.0).round() / 100.0 + 0.0;
            cut.set_value(&Group::Moves.track("push"), frame, Value::Number(push));
        }
    });
}
