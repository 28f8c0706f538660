//! Plays a project in a window of its own: `cargo run -p koma-example -- PROJECT [SCENE]`.
//!
//! It shows the events that the story and the trees give, offers the story's choices, and runs a tree node of its own.
//! Frames are drawn on the window's own device, into a texture that egui then shows.

use std::error::Error;
use std::time::Duration;

use eframe::egui_wgpu::RenderState;
use egui::Key;
use egui::load::SizedTexture;
use koma_core::Runtime;
use koma_core::base::ruby;
use koma_core::behavior::Status;
use koma_render::{FrameRenderer, RenderError, wgpu};

/// Pixels on the picture's longer side, which a software adapter can keep up with.
const SIDE: u32 = 960;
/// The one format that egui shows.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const EVENTS_SHOWN: usize = 6;

struct Game {
    runtime: Runtime,
    screen: Screen,
    events: Vec<String>,
}

/// Draws the runtime's frames on the window's device.
struct Screen {
    window: RenderState,
    renderer: FrameRenderer,
    target: wgpu::TextureView,
    /// The target, as egui knows it.
    texture_id: egui::TextureId,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("name a project, such as one that `koma new` has written")?;
    let mut runtime = Runtime::open(path.as_ref())?;
    if let Some(scene) = arguments.next() {
        runtime.play(&scene)?;
    }

    // A tree's `GiveGold` node, with a port `amount`, now runs this.
    let mut purse = 0.0;
    runtime.register("GiveGold", move |call| {
        let Some(amount) = call.input("amount").number() else { return Status::Failure };
        purse += amount;
        println!("The purse holds {purse} gold");
        Status::Success
    });

    let viewport = egui::ViewportBuilder::default().with_inner_size([960.0, 620.0]);
    let start = |window: &eframe::CreationContext| {
        let screen = Screen::new(window.wgpu_render_state.clone().ok_or("the window has no wgpu device")?)?;
        Ok(Box::new(Game { runtime, screen, events: Vec::new() }) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("Koma example", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(start))?)
}

fn create_target(device: &wgpu::Device, [width, height]: [u32; 2]) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("picture"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

impl Screen {
    fn new(window: RenderState) -> Result<Self, RenderError> {
        let renderer = FrameRenderer::new(&window.device, &window.queue)?;
        let target = create_target(&window.device, [1, 1]);
        let texture_id =
            window.renderer.write().register_native_texture(&window.device, &target, wgpu::FilterMode::Linear);
        Ok(Self { window, renderer, target, texture_id })
    }

    fn draw(&mut self, runtime: &Runtime) -> Result<SizedTexture, RenderError> {
        let RenderState { device, queue, renderer: egui_renderer, .. } = &self.window;
        let [width, height] = runtime.size();
        let size = [width, height].map(|side| (side * SIDE / width.max(height)).max(1));
        if size != [self.target.texture().width(), self.target.texture().height()] {
            self.target = create_target(device, size);
            let filter = wgpu::FilterMode::Linear;
            egui_renderer.write().update_egui_texture_from_wgpu_texture(device, &self.target, filter, self.texture_id);
        }

        let frame = runtime.frame();
        // A crowd's far members appear once their atlases are there. A game would bake them behind a loading screen.
        self.renderer.bake_atlases(&frame)?;
        let prepared = self.renderer.prepare(&frame, size, FORMAT)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        prepared.record(&mut encoder, &self.target)?;
        queue.submit([encoder.finish()]);
        Ok(SizedTexture::new(self.texture_id, size.map(|side| side as f32)))
    }
}

impl Game {
    fn play(&mut self, input: &egui::InputState) {
        let axis = |less: Key, more: Key| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        self.runtime.input.steer = [axis(Key::A, Key::D), 0.0, axis(Key::W, Key::S)].into();
        if input.key_pressed(Key::Space) {
            self.runtime.proceed(None);
        }
        for event in self.runtime.advance(Duration::from_secs_f32(input.unstable_dt.clamp(0.0, 0.5))) {
            println!("Event: {event}");
            self.events.push(event);
        }
        self.events.drain(..self.events.len().saturating_sub(EVENTS_SHOWN));
    }

    fn controls(&mut self, ui: &mut egui::Ui) {
        let choices = self.runtime.choices();
        for (index, choice) in choices.iter().enumerate() {
            if ui.button(ruby::plain(choice)).clicked() {
                self.runtime.proceed(Some(index));
            }
        }
        if choices.is_empty() && self.runtime.is_waiting() && ui.button("Go on").clicked() {
            self.runtime.proceed(None);
        }
        if self.runtime.is_over() {
            ui.label("The end");
        }
    }
}

impl eframe::App for Game {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        ui.input(|input| self.play(input));
        egui::Panel::bottom("controls").exact_size(64.0).show(ui, |ui| {
            ui.horizontal(|ui| self.controls(ui));
            ui.label(format!("Events: {}", self.events.join(", ")));
        });
        let picture = self.screen.draw(&self.runtime);
        egui::CentralPanel::default().show(ui, |ui| match picture {
            Ok(texture) => ui.centered_and_justified(|ui| ui.add(egui::Image::new(texture).shrink_to_fit())).inner,
            Err(error) => ui.label(error.to_string()),
        });
        ui.ctx().request_repaint();
    }
}
