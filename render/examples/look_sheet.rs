//! Draws every built-in look and post preset on one sheet: `look_sheet OUT.png [MODEL]...`

use std::error::Error;
use std::path::Path;

use glam::Vec3;
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::base::color::Color;
use koma_core::camera::{self, subject_bounds};
use koma_core::document::{AssetPath, Group, Project, ShotSize, Value, presets};
use koma_core::frame::Frame;
use koma_core::play::Player;
use koma_render::Renderer;

const TILE: [u32; 2] = [512, 288];
const COLUMNS: u32 = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let output = arguments.next().ok_or("usage: look_sheet OUT.png [MODEL]...")?;
    let mut models: Vec<String> = arguments.collect();
    if models.is_empty() {
        models = vec!["builtin:hina".into(), "builtin:ren".into()];
    }
    let (project, library) = cast(&models);

    let looks = presets::LOOKS.iter().map(|look| tile(&project, &library, &look.name, Some(&look.name.to_lowercase())));
    let post_presets = presets::POST.iter().map(|preset| {
        let mut frame = tile(&project, &library, preset.name, None);
        frame.effects.settings = preset.over(&frame.effects.settings);
        frame
    });
    let frames: Vec<Frame> = post_presets.chain(looks).collect();

    let mut renderer = Renderer::new()?;
    let mut sheet = image::RgbaImage::new(TILE[0] * COLUMNS, TILE[1] * (frames.len() as u32).div_ceil(COLUMNS));
    for (index, frame) in (0..).zip(&frames) {
        let picture = image::RgbaImage::from_raw(TILE[0], TILE[1], renderer.render(frame, TILE)?.pixels)
            .ok_or("a picture has the wrong size")?;
        image::imageops::replace(
            &mut sheet,
            &picture,
            (index % COLUMNS * TILE[0]).into(),
            (index / COLUMNS * TILE[1]).into(),
        );
    }
    Ok(image::DynamicImage::from(sheet).into_rgb8().save(output)?)
}

fn cast(models: &[String]) -> (Project, Library) {
    let mut project = Project::default();
    let mut library = Library::default();
    let scene = project.scenes[0].id;
    for model in models {
        let character = project.import_character(&AssetPath::locate(Path::new(model)), model);
        library.load_untried(&project);
        direct::add_actor(&mut project, scene, character, model, &library);
    }
    project.subtitles.size = 1.3;
    (project, library)
}

/// A medium shot of everyone, captioned. A light effect is shown against the kind of sky that it is meant for.
fn tile(project: &Project, library: &Library, caption: &str, look: Option<&str>) -> Frame {
    let mut scene = (*project.scenes[0]).clone();
    let cut = scene.cuts[0].id;
    scene.add_line(cut, None, 0);
    scene.cuts[0].lines[0].text = caption.into();
    if let Some(look) = look {
        for actor in &project.scenes[0].actors {
            scene.cuts[0].set_value(&Group::Looks(actor.id).track(look), 0, Value::Number(1.0));
        }
    }
    let time = match look {
        Some("fire glow" | "moonlight") => "Night",
        Some("backlight") => "Dusk",
        _ => "Noon",
    };
    scene.set = scene.set.at(time);
    // The look is to be seen alone, without the hour's own tint.
    scene.set.daylight = Color::WHITE;
    let player = Player::new(project, &scene, library);
    let mut frame = player.frame(&player.moment_at(12));
    let subjects: Vec<_> = frame.shot.figures.iter().map(|figure| subject_bounds(ShotSize::CloseUp, figure)).collect();
    frame.shot.view = camera::frame_bounds(&subjects, Vec3::Z, ShotSize::Medium.lens(), scene.aspect() * 0.85).view();
    frame
}
