//! The editor as it draws on a GPU: on the window's own device, with no read-back. Any adapter can take that path.

use std::sync::Arc;

use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuSetup};
use eframe::wgpu;
use egui::{Key, Modifiers};
use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};
use image::{RgbaImage, imageops};
use koma::shell::{Command, Editor};
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::document::Crowd;
use koma_render::FrameRenderer;

use super::driver::Driver;
use crate::support::{Folder, adapter, mean_difference};

fn window_device(limits: wgpu::Limits) -> RenderState {
    let WgpuSetup::CreateNew(mut setup) = default_wgpu_setup() else { panic!("the test harness brings no device") };
    setup.device_descriptor = Arc::new(move |adapter| wgpu::DeviceDescriptor {
        required_features: adapter.features() & FrameRenderer::OPTIONAL_FEATURES,
        required_limits: limits.clone(),
        ..Default::default()
    });
    create_render_state(WgpuSetup::CreateNew(setup), RendererOptions::PREDICTABLE)
}

/// A part of the window as egui draws it, once every picture has arrived.
fn on_screen(driver: &mut Driver, widget: &str) -> RgbaImage {
    driver.catch_up_with(|editor: &Editor| editor.is_working() || editor.is_drawing());
    let rect = driver.rect(widget);
    let window = driver.harness.render().unwrap();
    imageops::crop_imm(&window, rect.left() as u32, rect.top() as u32, rect.width() as u32, rect.height() as u32)
        .to_image()
}

/// The greeting, before a small crowd whose atlas has to be baked.
fn greeting_with_a_crowd(folder: &Folder) -> std::path::PathBuf {
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    let mut crowd = Crowd { characters: vec![project.characters[0].id], most_models: 0, ..Crowd::default() };
    crowd.imposters.tile = 32;
    crowd.imposters.cameras = 2;
    crowd.imposters.poses = 1;
    project.scenes[0].add_crowd("Crowd", crowd, glam::Vec3::NEG_Z * 8.0).unwrap();
    let path = folder.join("greeting.koma.ron");
    project::save(&project, &path).unwrap();
    path
}

#[test]
fn on_the_windows_device_the_viewport_and_thumbnails_look_the_same_and_nothing_is_read_back() {
    let Some(_) = adapter() else { return };
    let folder = Folder::new();
    let path = greeting_with_a_crowd(&folder);
    let views = |driver: &mut Driver| {
        let first = [on_screen(driver, "Scene picture"), on_screen(driver, "Cut 2")];
        driver.key(Modifiers::NONE, Key::ArrowDown);
        let next_cut = on_screen(driver, "Scene picture");
        assert!(mean_difference(&first[0], &next_cut) > 5.0, "the viewport does not follow the playhead");
        // Another workspace gives the viewport another size.
        driver.press(Command::ForBehavior);
        first.into_iter().chain([next_cut, on_screen(driver, "Scene picture")]).collect::<Vec<_>>()
    };
    let mut reading_back = Driver::start(&Folder::new(), Some(path.clone()));
    let expected = views(&mut reading_back);
    assert!(reading_back.editor().viewport_picture().is_some());
    drop(reading_back);

    let window = window_device(wgpu::Limits::default());
    let mut driver = Driver::start_on(&folder, Some(path), Some(window.clone()));
    for (index, (seen, expected)) in views(&mut driver).iter().zip(&expected).enumerate() {
        let difference = mean_difference(seen, expected);
        assert!(difference < 0.2, "view {index} differs by {difference}");
    }
    assert!(driver.editor().viewport_picture().is_none(), "the viewport was read back");

    driver.run(Command::Statistics);
    if window.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
        let is_timed = |driver: &mut Driver| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            driver.harness.run_steps(2);
            // A real window submits on every frame, which is when the device reports back.
            window.queue.submit([]);
            !driver.shows("Scene – ")
        };
        assert!((0..1200).any(|_| is_timed(&mut driver)), "the passes are never timed");
    }
    assert!(driver.shows("Skinning") && driver.shows("Resolve"));

    let native_textures =
        || (0..1000).filter(|id| window.renderer.read().texture(&egui::TextureId::User(*id)).is_some()).count();
    assert!(native_textures() > 4);
    drop(driver);
    assert_eq!(native_textures(), 0);
}

#[test]
fn pictures_are_read_back_from_another_device_when_the_windows_cannot_draw_them() {
    let Some(_) = adapter() else { return };
    // The renderer refuses the first outright. On the second, wgpu refuses a pipeline.
    let too_few_buffers = wgpu::Limits { max_storage_buffers_per_shader_stage: 4, ..Default::default() };
    let too_few_groups = wgpu::Limits { max_bind_groups: 3, ..Default::default() };
    for limits in [too_few_buffers, too_few_groups] {
        let folder = Folder::new();
        folder.koma("new @empty.koma.ron --sample empty").ok();
        let mut driver = Driver::start_on(&folder, Some(folder.join("empty.koma.ron")), Some(window_device(limits)));
        assert!(driver.picture().width() > 100 && !driver.shows("cannot be drawn"));
    }
}
