//! What the last frame took, by stage and by pass.

use std::time::Duration;

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use koma_core::base::Label;
use koma_render::PassStatistics;

use super::ViewportPanel;
use crate::services::EditorContext;
use crate::ui::strings::BuiltIn;
use crate::ui::{common, theme, tr};

const ROW: f32 = 15.0;
/// The right edges of the columns of figures, from the table's left.
const COLUMNS: [f32; 3] = [168.0, 214.0, 280.0];

/// A label, its figures, and whether it is a part of the row above.
type Row = (String, [String; 3], bool);

fn milliseconds(time: Option<Duration>) -> String {
    time.map_or_else(|| "–".into(), |time| format!("{:.1}", time.as_secs_f64() * 1e3))
}

fn figures<'a>(time: Option<Duration>, passes: impl Iterator<Item = &'a PassStatistics> + Clone) -> [String; 3] {
    let calls: usize = passes.clone().map(|pass| pass.draw_calls).sum();
    let triangles: u64 = passes.map(|pass| pass.triangles).sum();
    [milliseconds(time), calls.to_string(), triangles.to_string()]
}

fn rows(panel: &ViewportPanel, context: &EditorContext) -> Vec<Row> {
    let timings = panel.timings;
    let drawn = context.services.render_thread.statistics();
    let stage =
        |name: Label, time: Duration| (tr(name), [milliseconds(Some(time)), String::new(), String::new()], false);
    let mut rows = vec![
        (
            tr(common::picture_dimensions(drawn.size[0], drawn.size[1])),
            [label!("unit-milliseconds"), label!("draws"), label!("triangles")].map(tr),
            true,
        ),
        stage(label!("interface"), timings.whole.saturating_sub(timings.evaluation)),
        stage(label!("evaluation"), timings.evaluation),
        (tr!("whole-picture"), figures(Some(drawn.time), drawn.passes.iter()), false),
    ];
    // A chain of passes, such as the bloom's, has one row for each name.
    for (index, pass) in drawn.passes.iter().enumerate() {
        if drawn.passes[..index].iter().all(|earlier| earlier.name != pass.name) {
            let alike = drawn.passes.iter().filter(|other| other.name == pass.name);
            let name = pass.name[..1].to_uppercase() + &pass.name[1..].replace('_', " ");
            rows.push((
                BuiltIn::RenderPass.name(&name),
                figures(alike.clone().map(|other| other.time).sum(), alike),
                true,
            ));
        }
    }
    let gpu_time: Option<Duration> = drawn.passes.iter().map(|pass| pass.time).sum();
    let rest = [milliseconds(gpu_time.map(|passes| drawn.time.saturating_sub(passes))), String::new(), String::new()];
    rows.push((tr!("record-read-back"), rest, true));
    rows
}

pub(super) fn show(panel: &ViewportPanel, context: &EditorContext, ui: &Ui, area: Rect) {
    context.services.render_thread.time_passes(panel.shows_statistics);
    if !panel.shows_statistics {
        return;
    }
    let rows = rows(panel, context);
    let painter = ui.painter_at(area);
    let table = Rect::from_min_size(area.min + vec2(22.0, 20.0), vec2(COLUMNS[2], ROW * rows.len() as f32));
    painter.rect_filled(table.expand2(vec2(8.0, 6.0)), theme::RADIUS, theme::window().gamma_multiply(0.9));
    for (index, (label, figures, is_detail)) in rows.iter().enumerate() {
        let y = table.top() + ROW * (index as f32 + 0.5);
        let color = if *is_detail { theme::text_weak() } else { theme::text_strong() };
        let indent = if *is_detail && index > 0 { 10.0 } else { 0.0 };
        painter.text(pos2(table.left() + indent, y), Align2::LEFT_CENTER, label, theme::small_font(), color);
        let font = if index == 0 { theme::small_font() } else { theme::time_font(11.0) };
        for (figure, right) in figures.iter().zip(COLUMNS) {
            painter.text(pos2(table.left() + right, y), Align2::RIGHT_CENTER, figure, font.clone(), color);
        }
    }
    ui.interact(table, ui.id().with("statistics"), Sense::hover()).widget_info(|| {
        let lines: Vec<String> =
            rows.iter().map(|(label, figures, _)| format!("{label} {}", figures.join(" "))).collect();
        WidgetInfo::labeled(WidgetType::Label, true, lines.join("\n"))
    });
}

/// What the last frame of the interface took on its own thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings {
    pub whole: Duration,
    /// The part of it that went on the viewport's frame.
    pub evaluation: Duration,
}
