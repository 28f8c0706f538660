//! Every character side by side, blinking and talking through the expressions, with what each lacks.

mod messages;

use egui::{Align, Layout, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};
use koma_core::audio::Speech;
use koma_core::camera::PortraitSubject;
use koma_core::document::{FaceExpression, Item};

use crate::services::commands::Command;
use crate::services::export::cast_sheet::describe_gaps;
use crate::services::jobs::JobKind;
use crate::services::render_thread::Urgency;
use crate::services::{EditorContext, export_job, file_dialog};
use crate::session::character_preview::{CharacterPreview, moved};
use crate::ui::buttons::{self, Button, Emphasis};
use crate::ui::strings::BuiltIn;
use crate::ui::{choices, icon, rows, theme, tr};

/// Seconds that each expression is shown for.
const EXPRESSION_SECONDS: f64 = 3.2;
/// Seconds into an expression at which the cast starts to talk.
const TALK_START: f64 = 1.2;
/// A line that has every vowel, and a closure of the lips.
const LINE: &str = "あいうえお、まみむめも";
/// Points: the room under a face for words, and the least that a face is wide.
const CAPTION: f32 = 56.0;
const MIN_WIDTH: f32 = 150.0;
/// The pixels that a software adapter draws for all of the faces together.
const DRAFT_PIXELS: f32 = 260_000.0;

#[derive(Default)]
pub(crate) struct CastSheetPanel {
    cast: Vec<CharacterPreview>,
    expression: usize,
    /// How long the present expression has been shown for.
    seconds: f64,
    /// The expression stays, and the cast goes on talking in it.
    is_held: bool,
}

pub(crate) fn show(panel: &mut CastSheetPanel, context: &mut EditorContext, ui: &mut Ui) {
    let project = context.session.project().clone();
    let mut earlier = std::mem::take(&mut panel.cast);
    for character in project.characters.iter().map(|character| character.id) {
        let earlier =
            earlier.iter().position(|preview| preview.character == character).map(|index| earlier.swap_remove(index));
        let preview = CharacterPreview::current(earlier, &context.session, character);
        panel.cast.extend(preview.filter(|preview| preview.subject.is_a_character()));
    }
    if panel.cast.is_empty() {
        rows::empty_state(ui, icon::USERS_THREE, &tr!("cast-sheet-empty"), |ui| {
            context.commands.labelled_button(ui, Command::Import, Emphasis::Primary)
        });
    } else {
        let expressions: Vec<(String, &FaceExpression)> = project.all_expressions().collect();
        panel.expression %= expressions.len();
        panel.toolbar(context, ui, &expressions);
        let (track, expression) = &expressions[panel.expression];
        panel.advance(ui, track);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| panel.faces(context, ui, expression));
    }
}

impl CastSheetPanel {
    fn toolbar(&mut self, context: &mut EditorContext, ui: &mut Ui, expressions: &[(String, &FaceExpression)]) {
        let before = self.expression;
        let count = expressions.len();
        buttons::toolbar(ui, |ui| {
            let (icon, label) = if self.is_held {
                (icon::PLAY, label!("cycle-expressions"))
            } else {
                (icon::PAUSE, label!("pause-expressions"))
            };
            self.is_held ^= ui.add(Button::icon(icon, tr(label))).clicked();
            for (icon, label, by) in [
                (icon::CARET_LEFT, label!("previous-expression"), count - 1),
                (icon::CARET_RIGHT, label!("next-expression"), 1),
            ] {
                if ui.add(Button::icon(icon, tr(label))).clicked() {
                    self.expression = (before + by) % count;
                }
            }
            ui.allocate_ui(vec2(160.0, theme::CONTROL_HEIGHT), |ui| {
                let (_, shown) = expressions[before];
                let options =
                    expressions.iter().map(|(_, expression)| BuiltIn::Expression.name(&expression.name)).enumerate();
                let picked =
                    choices::choice(ui, &tr!("expression-shown"), &BuiltIn::Expression.name(&shown.name), options);
                self.expression = picked.unwrap_or(self.expression);
                self.is_held = self.is_held || picked.is_some();
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let save = Button::icon(icon::IMAGE, tr!("save-as-png")).with_label().emphasis(Emphasis::Filled);
                if ui
                    .add_enabled(
                        !context.services.jobs.is_running(JobKind::Export),
                        save.tooltip(tr!("every-character-in-every-expression")),
                    )
                    .clicked()
                {
                    save_as_png(context, self.cast.iter().map(|preview| preview.subject.clone()).collect());
                }
            });
        });
        if self.expression != before {
            self.seconds = 0.0;
        }
    }

    fn advance(&mut self, ui: &Ui, track: &str) {
        let mut step: f64 = 0.0;
        for (index, preview) in self.cast.iter_mut().enumerate() {
            preview.controller.face.weights = [(track.into(), 1.0)].into();
            preview.controller.seat = index;
            step = step.max(preview.advance(ui, false));
        }
        if (self.seconds..self.seconds + step).contains(&TALK_START) {
            for preview in &mut self.cast {
                preview.controller.say(Speech::of_text(LINE, EXPRESSION_SECONDS - TALK_START));
            }
        }
        self.seconds += step;
        if self.seconds > EXPRESSION_SECONDS {
            self.seconds = 0.0;
            self.expression += usize::from(!self.is_held);
        }
    }

    fn faces(&self, context: &mut EditorContext, ui: &mut Ui, expression: &FaceExpression) {
        let room = ui.available_size() - vec2(theme::PADDING, theme::PADDING);
        let count = self.cast.len();
        let gap = theme::PADDING;
        let fitted =
            |columns: usize| (room.x / columns as f32 - gap).min(room.y / count.div_ceil(columns) as f32 - CAPTION);
        let side = (1..=count).map(fitted).fold(MIN_WIDTH, f32::max).floor();
        let columns = ((room.x / (side + gap)) as usize).clamp(1, count);
        let size = vec2(ui.available_width(), count.div_ceil(columns) as f32 * (side + CAPTION) + gap);
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let left = area.center().x - (columns as f32 * (side + gap) - gap) / 2.0;
        let is_slow = context.services.render_thread.is_software();
        let pixels = (side * ui.pixels_per_point()).min(if is_slow {
            (DRAFT_PIXELS / count as f32).sqrt().max(128.0)
        } else {
            f32::MAX
        });
        for (index, preview) in self.cast.iter().enumerate() {
            let corner =
                vec2((index % columns) as f32 * (side + gap), (index / columns) as f32 * (side + CAPTION) + gap);
            let rect = Rect::from_min_size(egui::pos2(left, area.top()) + corner, egui::Vec2::splat(side));
            if ui.is_rect_visible(rect.expand(CAPTION)) {
                card(context, ui, rect, pixels as u32, preview, expression);
            }
        }
    }
}

/// A click leads to the character's face map.
fn card(
    context: &mut EditorContext,
    ui: &Ui,
    rect: Rect,
    pixels: u32,
    preview: &CharacterPreview,
    expression: &FaceExpression,
) {
    let subject = &preview.subject;
    let id = egui::Id::new(("cast sheet", preview.character));
    let item = Item::FaceMap(preview.character);
    let texture = context.services.render_thread.picture(
        id,
        Urgency::Thumbnail,
        ui.ctx().cumulative_pass_nr(),
        [pixels; 2],
        || {
            let figure = preview.controller.figure();
            let camera = moved(&subject.camera(1.0), subject.drift(&figure));
            subject.frame(figure, &camera)
        },
    );
    let response = ui.interact(rect, id, Sense::CLICK);
    let gaps = describe_gaps(subject.rig.face(), expression);
    let label = tr(messages::face_of_character(&subject.name))
        + &gaps.iter().map(|(text, _)| format!(". {text}")).collect::<String>();
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
    let caption = Rect::from_min_size(rect.left_bottom(), vec2(rect.width(), 22.0));
    rows::tile(
        ui.painter(),
        [rect, rect, caption],
        texture,
        &subject.name,
        context.session.selection() == Some(&item),
        &response,
    );
    if let Some((text, is_lost)) = gaps {
        let color = if is_lost { theme::warning() } else { theme::text_weak() };
        let mut job = egui::text::LayoutJob::simple(text, theme::small_font(), color, rect.width());
        job.halign = Align::Center;
        job.wrap.max_rows = 2;
        ui.painter().galley(caption.center_bottom(), ui.painter().layout_job(job), color);
    }
    if response.on_hover_text(format!("{label}\n{}", tr!("click-for-the-face-map"))).clicked() {
        context.session.select(Some(item));
    }
}

fn save_as_png(context: &mut EditorContext, cast: Vec<PortraitSubject>) {
    file_dialog::ask_where_to_save(
        context,
        label!("save-the-cast-sheet"),
        &tr(messages::name_faces(&context.session.name())),
        "png",
        |context, output| {
            let guard = context.session.write_guard();
            export_job::start(context, output.clone(), Vec::new(), move |project, _, progress| {
                crate::services::export::cast_sheet::write(project, &cast, &output, guard, progress)
            });
        },
    );
}
