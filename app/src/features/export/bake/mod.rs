//! Chooses what to bake, and shows it beforehand.

mod job;

use egui::{Color32, ColorImage, Rect, Sense, Stroke, TextureHandle, Ui, WidgetInfo, WidgetType, vec2};
use glam::{Affine3A, Vec3};
use koma_core::animation::Sample;
use koma_core::animation::face::FaceState;
use koma_core::base::message::Decimal;
use koma_core::base::{Label, Loaded, Message, ToMessage};
use koma_core::camera::{self, PortraitSubject};
use koma_core::crowd::CrowdVariant;
use koma_core::document::{Character, Field, Fields, Id, Imposters, MotionSource, ShotSize};
use koma_core::frame::{Atlas, Frame, Imposter};

use super::preflight;
use crate::features::export::messages;
use crate::services::EditorContext;
use crate::services::dialogs::Dialog;
use crate::services::export::bake::{Bake, Movement};
use crate::services::render_thread::Urgency;
use crate::session::names;
use crate::ui::buttons::{Button, Emphasis};
use crate::ui::forms::preview_field_rows;
use crate::ui::overlay::badge;
use crate::ui::prompts::{button_row, entered};
use crate::ui::{choices, common, rows, theme, tr};

const WIDTH: f32 = 860.0;
const SETTINGS_WIDTH: f32 = 330.0;
const MODEL_SIZE: [u32; 2] = [510, 200];
const ATLAS_HEIGHT: f32 = 256.0;
const RATES: [f32; 7] = [6.0, 8.0, 12.0, 15.0, 24.0, 30.0, 60.0];
const MELT_SECONDS: [f32; 6] = [0.5, 1.0, 2.0, 3.0, 5.0, 8.0];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BakeKind {
    Vat,
    Melt,
    Imposter,
}

struct BakeDialog {
    kind: BakeKind,
    character: Id<Character>,
    /// `None` for the first that the character can play.
    motion: Option<MotionSource>,
    rate: f32,
    seconds: f32,
    imposters: Imposters,
    /// The imposter that is shown.
    shown_imposter: Option<ShownImposter>,
}

struct ShownImposter {
    character: Id<Character>,
    variant: Loaded<CrowdVariant>,
    /// Its atlas, once that is baked.
    texture: Option<TextureHandle>,
}

pub(crate) fn open_dialog(context: &mut EditorContext, kind: BakeKind) {
    let project = context.session.project();
    let actor = context.session.subject().and_then(|id| context.session.scene().actor(id));
    let crowd = actor.and_then(|actor| actor.crowd.as_ref());
    let chosen = match context.session.selection() {
        Some(koma_core::document::Item::Character(id)) => Some(*id),
        _ => actor.and_then(|actor| actor.character).or(crowd.and_then(|crowd| crowd.characters.first().copied())),
    };
    let Some(character) =
        chosen.and_then(|id| project.character(id)).or(project.characters.first()).map(|character| character.id)
    else {
        return;
    };
    let playing = actor.and_then(|actor| {
        Some(context.session.player().playing(&context.session.moment(), actor.id).first()?.clip.source.clone())
    });
    let motion = playing.or(crowd.and_then(|crowd| project.motion_named(crowd.motions.first()?)));
    let imposters = crowd.map(|crowd| crowd.imposters.clone()).unwrap_or_default();
    context.session.step_to(context.session.playhead());
    let mut state = BakeDialog { kind, character, motion, rate: 24.0, seconds: 2.0, imposters, shown_imposter: None };
    let dialog = Dialog::new("bake", move |context, ui| {
        let is_done = state.show(context, ui);
        preflight::list_outside_files(context, ui);
        is_done
    });
    context.services.dialogs.open(dialog.with_width(WIDTH));
}

impl BakeDialog {
    /// Returns whether the dialog is done with.
    fn show(&mut self, context: &mut EditorContext, ui: &mut Ui) -> bool {
        ui.heading(tr!("bake"));
        ui.add_space(6.0);
        let mut bake = None;
        ui.horizontal_top(|ui| {
            let settings =
                ui.allocate_ui_with_layout(vec2(SETTINGS_WIDTH, 0.0), egui::Layout::top_down(egui::Align::Min), |ui| {
                    ui.set_width(SETTINGS_WIDTH);
                    self.settings(context, ui)
                });
            if let Some((planned, subject)) = settings.inner {
                bake = planned
                    .size(context.services.render_thread.limits())
                    .is_ok()
                    .then(|| (planned.clone(), subject.rig.model().clone()));
                ui.vertical(|ui| self.preview(context, ui, &planned, bake.is_some(), &subject));
            }
        });
        let (start, cancel) = button_row(ui, |ui| {
            let start =
                ui.add_enabled(bake.is_some(), Button::text(tr!("bake-to")).emphasis(Emphasis::Primary)).clicked();
            (start || (bake.is_some() && entered(ui)), ui.add(Button::text(tr!("cancel"))).clicked())
        });
        if let Some((bake, model)) = bake.filter(|_| start) {
            job::ask_where_to_bake(context, bake, &model, self.kind == BakeKind::Melt);
        }
        start || cancel
    }

    fn settings(&mut self, context: &mut EditorContext, ui: &mut Ui) -> Option<(Bake, PortraitSubject)> {
        let project = context.session.project();
        let library = context.session.library();
        let kinds = [
            (BakeKind::Vat, label!("vertex-animation")),
            (BakeKind::Melt, label!("melt-into-a-puddle")),
            (BakeKind::Imposter, label!("imposters")),
        ]
        .map(|(kind, name)| (kind, tr(name)));
        let (_, current) = kinds[self.kind as usize].clone();
        self.kind = wide_choice_row(ui, label!("bake"), &current, kinds).unwrap_or(self.kind);
        let character = project.character(self.character)?;
        let characters = project.characters.iter().map(|character| (character.id, character.name.clone()));
        self.character = wide_choice_row(ui, label!("model"), &character.name, characters).unwrap_or(self.character);
        let Some(model) = library.character_model(project, Some(character.id)) else {
            rows::hint(ui, &tr!("bake-model-unread"));
            return None;
        };
        let subject = PortraitSubject::new(project, character, &model, library);
        let motions = names::motions_of(&context.session, &model);
        let (source, name) = motions
            .iter()
            .find(|(source, _)| Some(source) == self.motion.as_ref())
            .or(motions.first())
            .cloned()
            .unzip();
        let clip = source.and_then(|source| library.clip(project, &source, &model));
        if self.kind != BakeKind::Melt {
            self.motion = wide_choice_row(ui, label!("motion"), &name.clone().unwrap_or_else(|| tr!("none")), motions)
                .or(self.motion.take());
        }
        let mut number = |label: Label, value: &mut f32, options: &[f32], unit: fn(f32) -> Message| {
            let named = |number: f32| tr(unit(number));
            *value = wide_choice_row(ui, label, &named(*value), options.iter().map(|option| (*option, named(*option))))
                .unwrap_or(*value);
        };
        let (bake, advice) = match self.kind {
            BakeKind::Imposter => {
                let names: Vec<&str> = self.imposters.fields().iter().map(|field: &Field| field.name).collect();
                preview_field_rows(ui, &mut self.imposters, &names, context.session.scene());
                let wanted = CrowdVariant::new(subject.clone(), clip, "", self.imposters.clone());
                self.shown_imposter.take_if(|cached| cached.character != character.id || *cached.variant != wanted);
                let ShownImposter { variant, .. } = self.shown_imposter.get_or_insert_with(|| ShownImposter {
                    character: character.id,
                    variant: wanted.into(),
                    texture: None,
                });
                let title = name.map_or(character.name.clone(), |motion| format!("{}-{motion}", character.name));
                (Bake::Imposter(title, variant.clone()), label!("bake-imposters-help"))
            }
            BakeKind::Melt => {
                number(label!("length"), &mut self.seconds, &MELT_SECONDS, |seconds| {
                    common::seconds_value(Decimal::new(seconds, usize::from(seconds.fract() != 0.0)))
                });
                number(label!("rate"), &mut self.rate, &RATES, messages::value_frames_a_second);
                (Bake::Vat(model, Movement::Melt(self.seconds), self.rate), label!("bake-melt-help"))
            }
            BakeKind::Vat => {
                number(label!("rate"), &mut self.rate, &RATES, messages::value_frames_a_second);
                let Some((source, clip)) = clip else {
                    rows::hint(ui, &tr!("bake-no-motion"));
                    return None;
                };
                (Bake::Vat(model, Movement::Clip(source, clip), self.rate), label!("bake-vat-help"))
            }
        };
        match bake.size(context.services.render_thread.limits()) {
            Ok([width, height]) => rows::fact_row(ui, &tr!("texture"), &tr(common::picture_dimensions(width, height))),
            Err(cause) => {
                _ = rows::padded(ui, |ui| {
                    ui.add(
                        egui::Label::new(
                            egui::RichText::new(tr(messages::cannot_be_baked(cause.to_message())))
                                .color(theme::warning()),
                        )
                        .wrap(),
                    )
                })
            }
        }
        rows::hint(ui, &tr(advice));
        Some((bake, subject))
    }

    fn preview(
        &mut self,
        context: &mut EditorContext,
        ui: &mut Ui,
        bake: &Bake,
        fits: bool,
        subject: &PortraitSubject,
    ) {
        let seconds = ui.input(|input| input.time) as f32;
        let [width, height] = MODEL_SIZE.map(|side| side as f32);
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("bake-preview")));
        ui.painter().rect_filled(rect, theme::RADIUS, theme::well());
        let frame = || -> Frame {
            let posed = |sample: Sample| subject.rig.figure(sample, &FaceState::default(), Affine3A::IDENTITY);
            let figure = match bake {
                Bake::Imposter(_, variant) if fits => {
                    return Imposter::beside_its_model(variant.imposter(), seconds, width / height);
                }
                Bake::Vat(model, Movement::Clip(source, clip), _) => {
                    let clip = &source.clips[*clip];
                    posed(Sample::of_clip(model, source, clip, seconds % clip.duration.max(1e-3)))
                }
                _ => posed(subject.rig.at_ease()),
            };
            let camera = camera::frame_figure(
                &posed(subject.rig.at_ease()),
                ShotSize::Full,
                Vec3::new(0.4, 0.15, 1.0),
                width / height,
            );
            subject.frame(figure, &camera)
        };
        let texture = context.services.render_thread.picture(
            egui::Id::new("bake"),
            Urgency::Viewport,
            (seconds * 12.0) as u64,
            MODEL_SIZE,
            frame,
        );
        if let Some(texture) = texture {
            rows::picture(ui.painter(), rect, texture, theme::RADIUS);
        }
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(80));
        let Some(ShownImposter { variant, texture, .. }) =
            self.shown_imposter.as_mut().filter(|_| self.kind == BakeKind::Imposter && fits)
        else {
            return;
        };
        for (text, align) in
            [(label!("the-model"), egui::Align2::LEFT_TOP), (label!("its-imposter"), egui::Align2::RIGHT_TOP)]
        {
            badge(ui.painter(), align, align.pos_in_rect(&rect.shrink(8.0)), tr(text));
        }
        let (rect, response) = ui.allocate_exact_size(vec2(width, ATLAS_HEIGHT), Sense::hover());
        ui.painter().rect_filled(rect, theme::RADIUS, theme::control());
        let Some(atlas) = variant.imposter().atlas() else {
            let done =
                context.services.render_thread.baking().map_or(0.0, |progress| progress.fraction() * 100.0).round();
            return rows::centered(
                ui.painter(),
                rect,
                &tr(messages::baking_progress(done)),
                theme::body_font(),
                theme::text_weak(),
            );
        };
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, tr!("atlas")));
        paint_atlas(ui, rect.shrink(2.0), atlas, texture.get_or_insert_with(|| texture_of(ui, atlas)));
    }
}

/// A drop-down in line with the rows of fields.
fn wide_choice_row<T>(
    ui: &mut Ui,
    label: Label,
    current: &str,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let label = tr(label);
    rows::wide_row(ui, &label, theme::text(), |ui| choices::choice(ui, &label, current, options)).value
}

/// An atlas as a texture of at most twice the size that it is shown at, since the interface's may not be as large.
fn texture_of(ui: &Ui, atlas: &Atlas) -> TextureHandle {
    let image = &atlas.image;
    let side = atlas.image.width.max(atlas.image.height);
    let [width, height] =
        [image.width, image.height].map(|length| (length * side.min(2 * MODEL_SIZE[0]) / side).max(1));
    let whole = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(image.width, image.height, &*image.pixels);
    let small = whole.map_or_else(
        || image::RgbaImage::new(width, height),
        |whole| image::imageops::thumbnail(&whole, width, height),
    );
    ui.ctx().load_texture(
        "atlas",
        ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &small),
        egui::TextureOptions::LINEAR,
    )
}

fn paint_atlas(ui: &Ui, room: Rect, atlas: &Atlas, texture: &TextureHandle) {
    let tiles = vec2(atlas.views as f32, atlas.poses as f32);
    let side = (room.size() / tiles).min_elem();
    let rect = Rect::from_center_size(room.center(), tiles * side);
    rows::picture(ui.painter(), rect, texture.id(), 0.0);
    for (tile, polygon) in (0..).zip(&atlas.polygons) {
        let corner = rect.min + vec2((tile % atlas.views) as f32, (tile / atlas.views) as f32) * side;
        let points = polygon.iter().map(|vertex| corner + vec2(vertex.x, vertex.y) * side).collect();
        ui.painter().add(egui::Shape::closed_line(points, Stroke::new(1.0, Color32::from_white_alpha(50))));
    }
}
