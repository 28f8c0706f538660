//! The matcap editor: a sphere on which the light is dragged, and the matcap's fields.

use egui::{Color32, ColorImage, Sense, Stroke, TextureHandle, TextureOptions, Ui, WidgetInfo, WidgetType, vec2};
use glam::{Vec2, Vec3};
use koma_core::base::color::encode_srgb;
use koma_core::document::{Item, Matcap, Value};
use koma_core::frame::MatcapSampler;

use super::field_rows::item_rows;
use crate::services::EditorContext;
use crate::session::edits;
use crate::ui::{rows, theme};

/// The sphere's radius, in points.
const RADIUS: f32 = 58.0;
/// The light is behind the sphere between its rim and this many radii.
const REACH: f32 = 1.32;
const TEXELS: usize = 192;
/// The sphere's grey. A white sphere could show no highlight.
const ALBEDO: f32 = 0.72;

/// `item` is the one whose fields are `matcap`.
pub(super) fn show(context: &mut EditorContext, ui: &mut Ui, item: &Item, matcap: &Matcap) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0 * RADIUS * REACH + 14.0), Sense::hover());
    let center = area.center();
    let response = ui.interact(
        egui::Rect::from_center_size(center, egui::Vec2::splat(area.height())),
        ui.id().with("sphere"),
        Sense::CLICK | Sense::DRAG,
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, tr!("light-on-the-sphere")));
    let painter = ui.painter();
    let sphere = egui::Rect::from_center_size(center, egui::Vec2::splat(2.0 * RADIUS));
    painter.circle(center, RADIUS * REACH, theme::well(), theme::divider());
    rows::picture(
        painter,
        sphere,
        sphere_texture(ui, MatcapSampler::new(matcap, context.session.library())).id(),
        RADIUS,
    );

    // A picture has its light painted in.
    if matcap.picture.is_none() {
        let handle = handle_of(matcap) * RADIUS;
        painter.circle(center + vec2(handle.x, -handle.y), 6.5, theme::key(), Stroke::new(1.5, theme::window()));
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() || response.dragged_by(egui::PointerButton::Primary))
        {
            let (angle, tilt) = light_at(Vec2::new(pointer.x - center.x, center.y - pointer.y) / RADIUS);
            for (name, degrees) in [("angle", angle), ("tilt", tilt)] {
                edits::set_field(&mut context.session, item, name, Value::Number(degrees.round()), Some(response.id));
            }
        }
        response.on_hover_text(tr!("light-sphere-help"));
    }
    item_rows(context, ui, item);
}

/// Where the light's handle is: in radii, with +Y up.
fn handle_of(matcap: &Matcap) -> Vec2 {
    let behind = 1.0 + (matcap.tilt - 90.0) / 90.0 * (REACH - 1.0);
    Vec2::from_angle(matcap.angle.to_radians())
        * if matcap.tilt <= 90.0 { matcap.tilt.to_radians().sin() } else { behind }
}

/// The angle and tilt, in degrees, that put the handle at a place.
fn light_at(handle: Vec2) -> (f32, f32) {
    let radius = handle.length().min(REACH);
    let tilt = if radius <= 1.0 { radius.asin().to_degrees() } else { 90.0 + 90.0 * (radius - 1.0) / (REACH - 1.0) };
    (handle.to_angle().to_degrees(), tilt)
}

fn sphere_texture(ui: &Ui, sampler: MatcapSampler) -> TextureHandle {
    let id = ui.id().with("sphere texture");
    if let Some((_, texture)) =
        ui.data(|data| data.get_temp::<(MatcapSampler, TextureHandle)>(id)).filter(|(drawn, _)| *drawn == sampler)
    {
        return texture;
    }
    let coordinate = |index: usize| (index as f32 + 0.5) / TEXELS as f32 * 2.0 - 1.0;
    let texel = |index: usize| {
        let sample = sampler.sample(Vec2::new(coordinate(index % TEXELS), -coordinate(index / TEXELS)));
        let light = (sample.truncate() * ALBEDO + sample.w).min(Vec3::ONE);
        let [red, green, blue] = light.to_array().map(|channel| (encode_srgb(channel) * 255.0).round() as u8);
        Color32::from_rgb(red, green, blue)
    };
    let texture = ui.ctx().load_texture(
        "sphere",
        ColorImage::new([TEXELS; 2], (0..TEXELS * TEXELS).map(texel).collect()),
        TextureOptions::LINEAR,
    );
    ui.data_mut(|data| data.insert_temp(id, (sampler, texture.clone())));
    texture
}
