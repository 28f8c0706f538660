//! Plays a project in a window of its own: `cargo run -p koma-example -- PROJECT [SCENE]`.
//!
//! It shows the events that the story and the trees give, offers the story's choices, and runs a tree node of its own.

use std::error::Error;
use std::time::Duration;

use egui::{ColorImage, Key, TextureHandle};
use koma_core::Runtime;
use koma_core::base::ruby;
use koma_core::behavior::Status;
use koma_render::Renderer;

/// Pixels on the picture's longer side, which a software adapter can keep up with.
const SIDE: u32 = 960;
const EVENTS_SHOWN: usize = 6;

struct Game {
    runtime: Runtime,
    renderer: Renderer,
    texture: TextureHandle,
    events: Vec<String>,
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

    let renderer = Renderer::new()?;
    let viewport = egui::ViewportBuilder::default().with_inner_size([960.0, 620.0]);
    let start = |window: &eframe::CreationContext| {
        let texture = window.egui_ctx.load_texture("picture", ColorImage::example(), Default::default());
        Ok(Box::new(Game { runtime, renderer, texture, events: Vec::new() }) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("Koma example", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(start))?)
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
        let size = self.runtime.size();
        let picture =
            self.renderer.render(&self.runtime.frame(), size.map(|side| (side * SIDE / size[0].max(size[1])).max(1)));
        egui::CentralPanel::default().show(ui, |ui| match picture {
            Ok(picture) => {
                let size = [picture.width as usize, picture.height as usize];
                self.texture.set(ColorImage::from_rgba_unmultiplied(size, &picture.pixels), Default::default());
                ui.centered_and_justified(|ui| ui.add(egui::Image::new(&self.texture).shrink_to_fit())).inner
            }
            Err(error) => ui.label(error.to_string()),
        });
        ui.ctx().request_repaint();
    }
}
