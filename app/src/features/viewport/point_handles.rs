//! The points on the ground that the selected node or sensor names, each with a handle to drag it by.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use glam::Vec3;
use koma_core::base::rounded;
use koma_core::behavior::{Definition, PortType};
use koma_core::document::{Item, KeyType, SensorKind, Value};
use koma_core::expression::Datum;

use super::ground::{self, Ground};
use crate::services::EditorContext;
use crate::session::{Session, edits};
use crate::ui::screen::Screen;
use crate::ui::{common, overlay, theme, tr};

/// A key's name is no point.
fn point_in(text: &str) -> Option<Vec3> {
    Datum::parse(text, KeyType::Vector).filter(|_| !text.trim().is_empty())?.place()
}

pub(super) fn show(context: &mut EditorContext, ui: &Ui, screen: &Screen) {
    let behaviors = context.session.project().behaviors.clone();
    let Some(item) = context.session.selection().cloned() else {
        return;
    };
    let Some(tree) = item.tree().and_then(|id| behaviors.tree(id)) else { return };
    if let Item::Sensor(_, id) = item {
        let zone = tree.sensors.iter().find(|sensor| sensor.id == id && sensor.kind == SensorKind::Zone);
        if let Some((_, point, gesture)) =
            zone.and_then(|zone| handles(&context.session, ui, screen, "center", &[Some(zone.center)]))
        {
            edits::set_field(&mut context.session, &item, "center", Value::Vector(point), Some(gesture));
        }
    } else if let Item::Node(_, id) = item
        && let Some((node, Definition::BuiltIn(kind))) =
            tree.node(id).map(|node| (node, Definition::of(&behaviors, node)))
    {
        for port in kind.info().ports.iter().filter(|port| matches!(port.port_type, PortType::Place | PortType::Places))
        {
            let text = node.attribute(port.name).unwrap_or(port.default);
            let mut parts: Vec<String> = text.split(['|', '\n']).map(|part| part.trim().into()).collect();
            parts.retain(|part| !part.is_empty());
            let points: Vec<_> = parts.iter().map(|part| point_in(part)).collect();
            if let Some((index, Vec3 { x, y, z }, gesture)) = handles(&context.session, ui, screen, port.name, &points)
            {
                parts[index] = format!("{x};{y};{z}");
                context.session.edit_tree(label!("move-a-point"), Some(gesture), |tree| {
                    tree.node_mut(id)?.set_attribute(port.name, Some(&parts.join(" | ")));
                    Some(())
                });
            }
        }
    }
}

/// Returns the one that is being dragged, with its new place.
fn handles(
    session: &Session,
    ui: &Ui,
    screen: &Screen,
    name: &str,
    points: &[Option<Vec3>],
) -> Option<(usize, Vec3, egui::Id)> {
    // A point that is written with no height is on the ground, and one that has been put in the air stays there.
    let ground_at = |point: Vec3| {
        let ground = Ground::at_level(session, point.y);
        (point.y == 0.0 || ground.height_at(point).is_some()).then_some(ground)
    };
    let on_ground = |point: Vec3| ground_at(point).map_or(point, |ground| ground.near(point));
    let points: Vec<_> = points.iter().map(|point| point.map(on_ground)).collect();
    let painter = ui.painter_at(screen.rect);
    let mut moved = None;
    let round = points.iter().chain(points.first()).filter_map(|point| screen.to_screen((*point)?));
    overlay::line(&painter, round.collect(), theme::accent());
    for (index, point) in points.iter().enumerate().filter_map(|(index, point)| Some((index, (*point)?))) {
        let Some(middle) = screen.to_screen(point).filter(|middle| screen.rect.contains(*middle)) else { continue };
        let response =
            ui.interact(Rect::from_center_size(middle, vec2(18.0, 18.0)), ui.id().with((name, index)), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, tr(common::point_number(index + 1))));
        let color = if response.hovered() { theme::accent() } else { theme::accent_fill() };
        painter.circle(middle, 8.0, color, (1.0, theme::text_strong()));
        painter.text(middle, Align2::CENTER_CENTER, index + 1, theme::strong_font(10.0), theme::text_strong());
        let pointer = response.interact_pointer_pos().filter(|_| response.drag_delta() != egui::Vec2::ZERO);
        let ground = pointer.and_then(|pointer| match ground_at(point) {
            Some(ground) => ground.dragged(point, screen, pointer),
            None => ground::on_level(screen, pointer, point.y),
        });
        moved = moved.or(ground.map(|ground| (index, ground.map(rounded), response.id)));
    }
    moved
}
