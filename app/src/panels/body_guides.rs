//! Overlays on a body, in the viewport and in the Character panel: its bones, and where it can look.

use egui::{Align2, Color32, Painter, Pos2, Stroke, vec2};
use glam::{Vec2, Vec3};
use koma_core::document::Gaze;
use koma_core::model::Bone;
use koma_core::motion::BodyFrame;
use koma_core::play::Figure;

use super::names;
use super::viewport::guides::{badge, line};
use super::viewport::screen::Screen;
use crate::ui::{theme, tr};

/// Points. A click this near a joint picks it, and fingers this near their parents are left out.
const REACH: f32 = 9.0;

/// The joints worth showing, each with its place on the screen and that of the joint above it.
fn joints(screen: &Screen, figure: &Figure) -> Vec<(usize, Pos2, Option<Pos2>)> {
    let (model, at) = (&figure.model, |node: usize| screen.to_screen(figure.world[node].translation.into()));
    let nodes: Vec<usize> = match &model.humanoid {
        Some(humanoid) => {
            humanoid.bones().filter(|(bone, _)| bone.parent() != Some(Bone::Head)).map(|(_, node)| node).collect()
        }
        None => model.joints(),
    };
    let hand_is_small = |bone: Bone| {
        let ends = [Bone::LeftHand, Bone::LeftLowerArm].map(|own| at(model.bone(own.on(bone.side()?))?));
        ends[0].zip(ends[1]).is_none_or(|(hand, elbow)| hand.distance(elbow) < 12.0 * REACH)
    };
    let is_crowded = |node: usize| {
        model
            .humanoid
            .as_ref()
            .and_then(|own| own.bone(node))
            .is_some_and(|bone| bone.is_finger() && hand_is_small(bone))
    };
    let above = |node: usize| {
        std::iter::successors(model.nodes[node].parent, |&own| model.nodes[own].parent).find(|own| nodes.contains(own))
    };
    nodes
        .iter()
        .filter(|&&node| !is_crowded(node))
        .filter_map(|&node| Some((node, at(node)?, above(node).and_then(at))))
        .collect()
}

pub(super) fn joint_at(screen: &Screen, figure: &Figure, pointer: Pos2) -> Option<usize> {
    let near = joints(screen, figure)
        .into_iter()
        .map(|(node, at, _)| (at.distance(pointer), node))
        .filter(|(distance, _)| *distance < REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
}

pub(super) fn skeleton(
    painter: &Painter,
    screen: &Screen,
    figure: &Figure,
    selected: Option<usize>,
    pointer: Option<Pos2>,
) {
    let (joints, hovered) = (joints(screen, figure), pointer.and_then(|pointer| joint_at(screen, figure, pointer)));
    joints
        .iter()
        .filter_map(|(_, at, above)| Some(vec![(*above)?, *at]))
        .for_each(|ends| line(painter, ends, theme::BONE));
    for (node, at, _) in joints {
        let is_dragged = figure.model.humanoid.as_ref().and_then(|own| own.bone(node)?.limb()).is_some();
        let fill = if selected == Some(node) {
            theme::ACCENT
        } else if is_dragged {
            theme::KEY
        } else {
            theme::BONE
        };
        let radius =
            if is_dragged || selected == Some(node) { 5.0 } else { 3.5 } + f32::from(hovered == Some(node)) * 1.5;
        painter.circle(at, radius, fill, Stroke::new(1.0, Color32::from_black_alpha(190)));
        if hovered == Some(node) && selected != hovered {
            badge(painter, Align2::LEFT_CENTER, at + vec2(18.0, 0.0), names::bone_name(&figure.model.bone_key(node)));
        }
    }
}

/// The body frame's axes, a fan for each of the head's, neck's and chest's limits, the tilt limit, and the line of sight.
pub(super) fn gaze(painter: &Painter, screen: &Screen, pure: &Figure, settings: &Gaze, target: Option<Vec3>) {
    let Some((frame, eye)) = BodyFrame::of(pure).and_then(|frame| Some((frame, screen.to_screen(frame.origin)?)))
    else {
        return;
    };
    let radius =
        screen.metres_per_point(frame.origin.distance(screen.view.eye)) * (0.3 * screen.rect.height()).min(150.0);
    let towards = |direction: Vec3| screen.to_screen(frame.origin + direction * radius);
    let arc = |from: Vec2, to: Vec2| -> Vec<Pos2> {
        (0..=16).filter_map(|step| towards(frame.direction(from.lerp(to, step as f32 / 16.0)))).collect()
    };
    let mut from = 0.0;
    for (name, limit, strength, row) in
        [("Head", settings.head, 0.36, 1.0), ("Neck", settings.neck, 0.22, 0.0), ("Chest", settings.chest, 0.11, -1.0)]
    {
        for side in [Vec2::X, Vec2::NEG_X].into_iter().filter(|_| limit > 0.0) {
            let rim = arc(side * from, side * (from + limit));
            let mut fan = egui::Mesh::default();
            std::iter::once(&eye)
                .chain(&rim)
                .for_each(|&point| fan.colored_vertex(point, theme::GAZE.gamma_multiply(strength)));
            (1..rim.len() as u32).for_each(|corner| fan.add_triangle(0, corner, corner + 1));
            painter.add(fan);
            rim.last().into_iter().for_each(|&end| _ = painter.line_segment([eye, end], Stroke::new(1.0, theme::GAZE)));
            line(painter, rim, theme::GAZE);
        }
        from += limit;
        let ends = [from, -from].map(|yaw| towards(frame.direction(Vec2::X * yaw) * 1.06));
        let outer = ends.into_iter().flatten().max_by(|a, b| a.x.total_cmp(&b.x));
        if let Some(end) = outer.filter(|_| limit > 0.0) {
            // Seen from the front the fans are edge on, so their labels are stacked.
            let place = Pos2::new(end.x + 10.0, eye.y + 24.0 * row);
            painter.line_segment([end, place], Stroke::new(1.0, theme::GAZE));
            badge(painter, Align2::LEFT_CENTER, place + vec2(7.0, 0.0), format!("{} {limit:.0}°", tr(name)));
        }
    }
    line(painter, arc(Vec2::Y * settings.tilt, Vec2::NEG_Y * settings.tilt), theme::GAZE);
    for (axis, color) in Vec3::AXES.into_iter().zip(theme::AXES) {
        towards(frame.rotation * axis * 0.45).into_iter().for_each(|end| line(painter, vec![eye, end], color));
    }
    if let Some(target) = target.and_then(|target| screen.to_screen(target)) {
        painter.extend(egui::Shape::dashed_line(
            &[eye, eye + (target - eye).clamp(vec2(-4e3, -4e3), vec2(4e3, 4e3))],
            Stroke::new(1.5, theme::KEY),
            6.0,
            4.0,
        ));
        painter.circle(target, 5.0, theme::KEY, Stroke::new(1.0, Color32::from_black_alpha(190)));
    }
}
