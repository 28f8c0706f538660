//! Overlays on a body, in the viewport and in the Character panel: its bones, and where it can look.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, vec2};
use glam::{Vec2, Vec3};
use koma_core::base::Label;
use koma_core::document::Gaze;
use koma_core::frame::Figure;
use koma_core::model::Bone;

use super::bone_names::bone_name;
use super::overlay::{badge, line};
use super::screen::Screen;
use super::{theme, tr};

/// A click within so many points of a joint picks it. It also sets how small a hand may be before its fingers are hidden.
const PICK_RADIUS: f32 = 9.0;

/// Whether a joint is dragged about, and not only turned.
pub(crate) fn is_movable(bone: Bone) -> bool {
    bone == Bone::Hips || bone.limb().is_some()
}

/// A joint, where it is on the screen.
struct ScreenJoint {
    node: usize,
    position: Pos2,
    /// The position of the nearest joint above it that is shown.
    parent: Option<Pos2>,
}

/// The joints that are worth showing.
fn joints(screen: &Screen, figure: &Figure) -> Vec<ScreenJoint> {
    let model = &figure.model;
    let at = |node: usize| screen.to_screen(figure.world[node].translation.into());
    let nodes: Vec<usize> = match &model.humanoid {
        Some(humanoid) => {
            humanoid.bones().filter(|(bone, _)| bone.parent() != Some(Bone::Head)).map(|(_, node)| node).collect()
        }
        None => model.joints(),
    };
    let hand_is_small = |bone: Bone| {
        let ends = [Bone::LeftHand, Bone::LeftLowerArm].map(|end| at(model.bone(end.on(bone.side()?))?));
        ends[0].zip(ends[1]).is_none_or(|(hand, elbow)| hand.distance(elbow) < 12.0 * PICK_RADIUS)
    };
    let is_crowded = |node: usize| {
        model
            .humanoid
            .as_ref()
            .and_then(|humanoid| humanoid.bone(node))
            .is_some_and(|bone| bone.is_finger() && hand_is_small(bone))
    };
    let above = |node: usize| {
        std::iter::successors(model.nodes[node].parent, |&ancestor| model.nodes[ancestor].parent)
            .find(|ancestor| nodes.contains(ancestor))
    };
    nodes
        .iter()
        .filter(|&&node| !is_crowded(node))
        .filter_map(|&node| Some(ScreenJoint { node, position: at(node)?, parent: above(node).and_then(at) }))
        .collect()
}

pub(crate) fn joint_at(screen: &Screen, figure: &Figure, pointer: Pos2) -> Option<usize> {
    let near = joints(screen, figure)
        .into_iter()
        .map(|joint| (joint.position.distance(pointer), joint.node))
        .filter(|(distance, _)| *distance < PICK_RADIUS);
    near.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, node)| node)
}

pub(crate) fn skeleton(
    painter: &Painter,
    screen: &Screen,
    figure: &Figure,
    selected: Option<usize>,
    pointer: Option<Pos2>,
) {
    let joints = joints(screen, figure);
    let hovered = pointer.and_then(|pointer| joint_at(screen, figure, pointer));
    for ends in joints.iter().filter_map(|joint| Some(vec![joint.parent?, joint.position])) {
        line(painter, ends, theme::BONE);
    }
    for ScreenJoint { node, position, .. } in joints {
        let is_dragged =
            figure.model.humanoid.as_ref().and_then(|humanoid| humanoid.bone(node)).is_some_and(is_movable);
        let fill = if selected == Some(node) {
            theme::accent()
        } else if is_dragged {
            theme::key()
        } else {
            theme::BONE
        };
        let radius =
            if is_dragged || selected == Some(node) { 5.0 } else { 3.5 } + f32::from(hovered == Some(node)) * 1.5;
        painter.circle(position, radius, fill, Stroke::new(1.0, Color32::from_black_alpha(190)));
        if hovered == Some(node) && selected != hovered {
            badge(painter, Align2::LEFT_CENTER, position + vec2(18.0, 0.0), bone_name(&figure.model.bone_key(node)));
        }
    }
}

/// The limits as seen from above, in a corner of the picture: from the front, the arcs round the head are edge on.
fn gaze_dial(painter: &Painter, corner: Pos2, limits: [(Label, f32, Color32); 3], yaw: Option<f32>) {
    const RADIUS: f32 = 46.0;
    let card = Rect::from_min_size(corner + vec2(8.0, 8.0), vec2(2.0 * RADIUS + 104.0, 2.0 * RADIUS + 16.0));
    painter.rect_filled(card, theme::RADIUS, theme::scrim());
    let center = card.left_center() + vec2(RADIUS + 8.0, 0.0);
    let at = |degrees: f32| center + vec2(degrees.to_radians().sin(), degrees.to_radians().cos()) * RADIUS;
    painter.circle_stroke(center, RADIUS, Stroke::new(1.0, theme::text_disabled()));
    let mut from = 0.0;
    for (row, (name, limit, color)) in (0_u8..).zip(limits) {
        for side in [1.0, -1.0].into_iter().filter(|_| limit > 0.0) {
            let rim = (0..=12).map(|step| at(side * (from + limit * step as f32 / 12.0)));
            let fan = std::iter::once(center).chain(rim).collect();
            painter.add(egui::Shape::convex_polygon(fan, color.gamma_multiply(0.75), Stroke::NONE));
        }
        from += limit;
        let place = Pos2::new(center.x + RADIUS + 12.0, card.top() + 22.0 + 20.0 * f32::from(row));
        painter.text(place, Align2::LEFT_CENTER, format!("{} {limit:.0}°", tr(name)), theme::body_font(), color);
    }
    let note = Pos2::new(center.x + RADIUS + 12.0, card.bottom() - 18.0);
    painter.text(note, Align2::LEFT_CENTER, tr!("from-above"), theme::small_font(), theme::text_weak());
    painter.hline(center.x - 16.0..=center.x + 16.0, center.y, Stroke::new(5.0, theme::text_weak()));
    if let Some(yaw) = yaw {
        painter.line_segment([center, at(yaw)], Stroke::new(2.0, theme::key()));
    }
    painter.circle_filled(center, 6.0, theme::text_strong());
}

/// The body frame's axes, an arc for each of the head's, neck's and chest's limits, the tilt limit, and the line of sight.
pub(crate) fn gaze(painter: &Painter, screen: &Screen, pure: &Figure, settings: &Gaze, target: Option<Vec3>) {
    let Some((frame, eye)) = Figure::body_frame(pure).and_then(|frame| Some((frame, screen.to_screen(frame.origin)?)))
    else {
        return;
    };
    let radius =
        screen.metres_per_point(frame.origin.distance(screen.view.eye)) * (0.3 * screen.rect.height()).min(150.0);
    let towards = |direction: Vec3| screen.to_screen(frame.origin + direction * radius);
    let arc = |from: Vec2, to: Vec2| -> Vec<Pos2> {
        (0..=16).filter_map(|step| towards(frame.direction(from.lerp(to, step as f32 / 16.0)))).collect()
    };
    let [head, neck, chest] = theme::GAZE;
    let limits = [
        (label!("head"), settings.head, head),
        (label!("neck"), settings.neck, neck),
        (label!("chest"), settings.chest, chest),
    ];
    let mut from = 0.0;
    for (_, limit, color) in limits {
        for side in [Vec2::X, Vec2::NEG_X] {
            line(painter, arc(side * from, side * (from + limit)), color);
        }
        from += limit;
    }
    let seen = target.map(|target| frame.rotation.inverse() * (target - frame.origin));
    gaze_dial(painter, screen.rect.left_top(), limits, seen.map(|seen| seen.x.atan2(seen.z).to_degrees()));
    line(painter, arc(Vec2::Y * settings.tilt, Vec2::NEG_Y * settings.tilt), head);
    for (axis, color) in Vec3::AXES.into_iter().zip(theme::AXES) {
        if let Some(end) = towards(frame.rotation * axis * 0.45) {
            line(painter, vec![eye, end], color);
        }
    }
    if let Some(target) = target.and_then(|target| screen.to_screen(target)) {
        painter.extend(egui::Shape::dashed_line(
            &[eye, eye + (target - eye).clamp(vec2(-4e3, -4e3), vec2(4e3, 4e3))],
            Stroke::new(1.5, theme::key()),
            6.0,
            4.0,
        ));
        painter.circle(target, 5.0, theme::key(), Stroke::new(1.0, Color32::from_black_alpha(190)));
    }
}
