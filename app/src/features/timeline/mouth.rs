//! The selected line's mouth: a block for each shape, over the loudness of its voice.

use egui::{Align2, CursorIcon, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::document::{ClipId, Item, Lane, MouthCue, MouthShape};

use super::lanes::Lanes;
use super::messages;
use crate::session::edits;
use crate::ui::{theme, tr};

/// Milliseconds that a dragged edge keeps from its neighbours.
const MIN_CUE_MS: u32 = 10;

impl Lanes<'_> {
    pub(super) fn mouth(&mut self, ui: &mut Ui) {
        let &[Item::Clip(cut, ClipId::Line(id))] = self.context.session.selected() else { return };
        let scene = self.player.scene();
        let found = self
            .player
            .index_of(cut)
            .map(|index| self.visible.timed(index))
            .and_then(|(start, cut)| Some((start, cut.line(id)?)));
        let Some((start, line)) = found.filter(|(_, line)| !line.unspoken) else { return };
        let Some((lane_row, lane, _)) = self.begin_lane(ui, "", &tr!("mouth"), None, Lane::LINES, false) else {
            return;
        };
        let start = start + i64::from(line.start);
        let Some(whole) = lane_row.block(start, start + i64::from(line.length)) else { return };
        let origin = self.scale.x_of(start);
        let per_millisecond = self.scale.frame_width() * scene.rate.per_second() as f32 / 1000.0;
        let x_of = |at: u32| origin + at as f32 * per_millisecond;
        let time_at = |x: f32| ((x - origin) / per_millisecond) as u32;
        let painter = lane.painter_at(whole);
        painter.rect_filled(whole, theme::RADIUS, theme::raised());

        let (speech, _) = self.context.session.speech_of(line);
        let mut gesture = None;
        let mut cues = speech.cues().to_vec();
        let ends = speech.cues().iter().skip(1).map(|cue| cue.start).chain([u32::MAX]);
        let mut grips = Vec::new();
        for (index, (cue, end)) in speech.cues().iter().zip(ends).enumerate() {
            let MouthCue { start: at, shape, percent } = *cue;
            if x_of(end) <= whole.left() || x_of(at) >= whole.right() {
                continue;
            }
            let block =
                Rect::from_x_y_ranges(x_of(at).max(whole.left())..=x_of(end).min(whole.right()), whole.y_range());
            let open = block.shrink2(vec2(0.5, block.height() * (0.4 - 0.004 * f32::from(percent))));
            if shape != MouthShape::Closed {
                painter.rect_filled(open, 2.0, theme::vowels()[shape as usize]);
                if block.width() > 9.0 && percent > 40 {
                    painter.text(
                        block.center(),
                        Align2::CENTER_CENTER,
                        shape.label(),
                        theme::small_font(),
                        theme::text_strong(),
                    );
                }
            }
            let response = lane.interact(block, lane.id().with(index), Sense::CLICK);
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                // The first frame that shows the shape, so that the inspector edits the one that was clicked.
                let first = start + (f64::from(at) / 1000.0 * scene.rate.per_second()).ceil() as i64;
                self.context.session.step_to(self.scale.frame_at(pointer.x).max(first));
            }
            response.context_menu(|ui| {
                for &chosen in MouthShape::ALL
                    .iter()
                    .filter(|option| ui.selectable_label(**option == shape, tr(option.label())).clicked())
                {
                    cues[index] = MouthCue::new(at, chosen, if percent == 0 { 100 } else { percent });
                }
                ui.separator();
                if ui.add_enabled(cues.len() > 1, egui::Button::new(tr!("remove-this-shape"))).clicked() {
                    cues.remove(index);
                }
            });
            grips.push((
                index,
                Rect::from_center_size(
                    block.left_center(),
                    vec2(block.width().clamp(3.0, 12.0) / 2.0 + 1.0, block.height()),
                ),
            ));
        }
        if let Some(sound) = line.voice.as_ref().and_then(|path| self.context.session.library().sound(path)) {
            let level =
                |x: f32| sound.voice.loudness.get(time_at(x) as usize / 10).map_or(0.0, |loudness| loudness.min(1.0));
            let points = (whole.left() as i32..whole.right() as i32)
                .map(|x| egui::pos2(x as f32, whole.bottom() - 1.0 - level(x as f32) * (whole.height() - 2.0)));
            painter.line(points.collect(), Stroke::new(1.0, theme::text().gamma_multiply(0.45)));
        }
        for (index, area) in grips.into_iter().filter(|_| cues.len() == speech.cues().len()).collect::<Vec<_>>() {
            let grip = lane
                .interact(area, lane.id().with(("edge", index)), Sense::DRAG)
                .on_hover_cursor(CursorIcon::ResizeHorizontal);
            grip.widget_info(|| {
                WidgetInfo::labeled(WidgetType::ResizeHandle, true, tr(messages::start_of_shape_number(index + 1)))
            });
            if let Some(pointer) = grip.interact_pointer_pos().filter(|_| grip.dragged() && grip.drag_delta().x != 0.0)
            {
                let earliest = cues[..index].last().map_or(0, |previous| previous.start.saturating_add(MIN_CUE_MS));
                let latest =
                    cues.get(index + 1).map_or(time_at(whole.right()), |next| next.start.saturating_sub(MIN_CUE_MS));
                if earliest <= latest {
                    cues[index].start = time_at(pointer.x).clamp(earliest, latest);
                    gesture = Some(grip.id);
                }
            }
        }
        if cues != speech.cues() && !scene.lanes.locks(Lane::LINES) {
            edits::set_mouth(&mut self.context.session, cut, id, cues, gesture);
        }
    }
}
