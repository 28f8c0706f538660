//! Shows a frame in a panel, as the viewport and the previews do.

use egui::{Ui, UiBuilder};
use koma_core::base::ToMessage;
use koma_core::frame::Frame;

use super::EditorContext;
use super::render_thread::Urgency;
use crate::ui::screen::Screen;
use crate::ui::{common, icon, rows, tr};

/// The pixels that a software adapter draws while things move, unless that would be under half the width and height.
const DRAFT_PIXELS: f32 = 140_000.0;

/// Paints a frame, and returns its size in pixels once there is something to show.
pub(crate) fn show(
    context: &mut EditorContext,
    ui: &mut Ui,
    id: egui::Id,
    screen: &Screen,
    frame: &Frame,
    is_playing: bool,
) -> Option<[u32; 2]> {
    let moving = is_playing || ui.input(|input| input.pointer.is_decidedly_dragging() || input.is_scrolling());
    let is_slow = context.services.render_thread.is_software();
    let size = screen.rect.size() * ui.pixels_per_point();
    let size = (size * if moving && is_slow { (DRAFT_PIXELS / (size.x * size.y)).sqrt().clamp(0.5, 1.0) } else { 1.0 })
        .round();
    let size = [size.x as u32, size.y as u32];
    if moving && is_slow {
        // Nothing else may wake the interface to sharpen the picture once the movement ends.
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(200));
    }
    let every_pass = ui.ctx().cumulative_pass_nr();
    let texture = context.services.render_thread.picture(id, Urgency::Viewport, every_pass, size, || frame.clone());
    match (context.services.render_thread.failure(), texture) {
        (Some(failure), _) => {
            let mut inside = ui.new_child(UiBuilder::new().max_rect(screen.rect));
            rows::empty_state(
                &mut inside,
                icon::MONITOR,
                &format!("{} {}", tr!("the-picture-cannot-be-drawn"), tr(common::sentence(failure.to_message()))),
                |_| {},
            );
            None
        }
        (None, Some(texture)) => {
            rows::picture(ui.painter(), screen.rect, texture, 0.0);
            Some(size)
        }
        (None, None) => None,
    }
}
