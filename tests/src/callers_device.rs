//! The renderer on a device that the test opens, and what that needed: real alpha, and transitions with no read-back.

use glam::Vec3;
use koma_core::base::color::Color;
use koma_core::frame::{Frame, Reveal};
use koma_core::model::Image;
use koma_render::{FrameRenderer, FrameStatistics, RenderError, wgpu};
use serde_json::json;
use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};

use crate::pictures::{square, stage, unlit};
use crate::support::{adapter, frame_at, mean_difference, player};

/// Rows of this width need no padding to be copied to a buffer.
const SIZE: [u32; 2] = [128, 72];

/// A device with WebGPU's default limits, as a game might have. wgpu panics on any error in its use.
pub(crate) struct Game {
    pub(crate) device: wgpu::Device,
    queue: wgpu::Queue,
    pub(crate) renderer: FrameRenderer,
}

fn open_device(features: wgpu::Features, limits: wgpu::Limits) -> (wgpu::Device, wgpu::Queue) {
    let mut options = wgpu::InstanceDescriptor::new_without_display_handle();
    options.backends = wgpu::Backends::PRIMARY;
    let instance = wgpu::Instance::new(options.with_env());
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let request = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    let adapter = pollster::block_on(instance.request_adapter(&request)).unwrap();
    let required_features = features & adapter.features();
    let request = wgpu::DeviceDescriptor { required_features, required_limits: limits, ..Default::default() };
    pollster::block_on(adapter.request_device(&request)).unwrap()
}

impl Game {
    pub(crate) fn new(features: wgpu::Features) -> Self {
        let (device, queue) = open_device(features, wgpu::Limits::default());
        Self { renderer: FrameRenderer::new(&device, &queue).unwrap(), device, queue }
    }

    /// A view in `format`, or if that is an sRGB one, in its plain twin.
    fn target(&self, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
        let view_format = format.remove_srgb_suffix();
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[view_format],
        });
        texture.create_view(&wgpu::TextureViewDescriptor { format: Some(view_format), ..Default::default() })
    }

    /// Runs the commands, and returns the bytes that a target then holds.
    fn read(&self, mut encoder: wgpu::CommandEncoder, target: &wgpu::TextureView) -> Vec<u8> {
        let texture = target.texture();
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(texture.width() * texture.height() * 4),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(texture.width() * 4), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }

    fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub(crate) fn draw(&mut self, frame: &Frame, format: wgpu::TextureFormat) -> (Vec<u8>, FrameStatistics) {
        let target = self.target(SIZE, format);
        let mut encoder = self.encoder();
        let prepared = self.renderer.prepare(frame, SIZE, format.remove_srgb_suffix()).unwrap();
        let statistics = prepared.record(&mut encoder, &target).unwrap();
        (self.read(encoder, &target), statistics)
    }
}

/// Frames of the showcase, by cut and by frame within it. Crowds are left out, since their bakes are slow.
fn showcase<const N: usize>(moments: [(usize, i64); N]) -> [Frame; N] {
    fn remove_crowds(frame: &mut Frame) {
        frame.shot.crowds.clear();
        if let Some((outgoing, _)) = frame.transition.as_mut().and_then(|transition| transition.outgoing.as_mut()) {
            remove_crowds(outgoing);
        }
    }
    let player = player(&koma_authoring::samples::sample("showcase").unwrap());
    moments.map(|(cut, frame)| {
        let mut frame = frame_at(&player, player.frames_of(cut).start + frame);
        remove_crowds(&mut frame);
        frame
    })
}

const DIALOGUE: (usize, i64) = (1, 50);
const DISSOLVE: (usize, i64) = (4, 7);
const FLASH: (usize, i64) = (5, 3);
const FIREBALL: (usize, i64) = (6, 24);
const IMPACT: (usize, i64) = (7, 22);
const SHOCK_WAVE: (usize, i64) = (7, 28);

#[test]
fn frames_recorded_in_one_encoder_on_the_callers_device_equal_the_headless_ones() {
    let Some(adapter) = adapter() else { return };
    let mut game = Game::new(FrameRenderer::OPTIONAL_FEATURES);
    let frames = showcase([DIALOGUE, DISSOLVE, FIREBALL, IMPACT]);
    let prepared = frames.each_ref().map(|frame| game.renderer.prepare(frame, SIZE, Rgba8Unorm).unwrap());
    let targets = frames.each_ref().map(|_| game.target(SIZE, Rgba8Unorm));
    let mut encoder = game.encoder();
    for (prepared, target) in prepared.into_iter().zip(&targets).rev() {
        prepared.record(&mut encoder, target).unwrap();
    }
    game.queue.submit([encoder.finish()]);
    for (index, (frame, target)) in frames.iter().zip(&targets).enumerate() {
        assert!(game.read(game.encoder(), target) == adapter.draw(frame, SIZE).pixels, "frame {index}");
    }
}

#[test]
fn a_device_with_no_features_draws_on_bgra_and_on_the_plain_view_of_an_srgb_texture() {
    let Some(adapter) = adapter() else { return };
    let mut game = Game::new(wgpu::Features::empty());
    game.renderer.time_passes(true);
    for frame in showcase([DISSOLVE, IMPACT]) {
        let expected = adapter.draw(&frame, SIZE).pixels;
        for format in [Bgra8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb] {
            let (mut pixels, statistics) = game.draw(&frame, format);
            if format != Rgba8UnormSrgb {
                for pixel in pixels.chunks_mut(4) {
                    pixel.swap(0, 2);
                }
            }
            // Its depth has 24 bits, which may settle a tie another way.
            assert!(mean_difference(&pixels, &expected) < 0.3, "{format:?}");
            assert!(statistics.passes().iter().all(|pass| pass.time.is_none()) && !statistics.is_waiting_for_times());
        }
    }
}

#[test]
fn a_wrong_target_or_a_lesser_device_is_refused_before_wgpu_would_panic() {
    let Some(_) = adapter() else { return };
    let mut game = Game::new(wgpu::Features::empty());
    let frame = stage(square([0.0, 0.0, 1.0], unlit([1.0; 4])).figure());
    assert!(matches!(game.renderer.prepare(&frame, SIZE, Rgba8UnormSrgb), Err(RenderError::Target(_))));
    assert!(matches!(game.renderer.prepare(&frame, [0, 9], Rgba8Unorm), Err(RenderError::PictureSize { .. })));
    let mut encoder = game.encoder();
    for target in [game.target([64, 72], Rgba8Unorm), game.target(SIZE, Bgra8Unorm)] {
        let prepared = game.renderer.prepare(&frame, SIZE, Rgba8Unorm).unwrap();
        assert!(matches!(prepared.record(&mut encoder, &target), Err(RenderError::Target(_))));
    }
    game.queue.submit([encoder.finish()]);

    let (device, queue) = open_device(wgpu::Features::empty(), wgpu::Limits::downlevel_webgl2_defaults());
    assert!(matches!(FrameRenderer::new(&device, &queue), Err(RenderError::Unusable { .. })));
}

fn count_passes(statistics: &FrameStatistics, name: &str) -> usize {
    statistics.passes().iter().filter(|pass| pass.name == name).count()
}

#[test]
fn a_dissolve_and_a_wipe_mix_the_two_cuts_pictures_with_or_without_their_sets() {
    let Some(_) = adapter() else { return };
    let mut game = Game::new(FrameRenderer::OPTIONAL_FEATURES);
    let [dissolve] = showcase([DISSOLVE]);
    for mut frame in [dissolve.without_set(), dissolve] {
        frame.titles.clear();
        frame.captions = Default::default();
        let mut incoming = frame.clone();
        let (outgoing, reveal) = incoming.transition.take().unwrap().outgoing.unwrap();
        let [from, to] = [&*outgoing, &incoming].map(|side| game.draw(side, Rgba8Unorm).0);

        let (mixed, statistics) = game.draw(&frame, Rgba8Unorm);
        assert_eq!([count_passes(&statistics, "scene"), count_passes(&statistics, "transition")], [2, 1]);
        for ((&mixed, &from), &to) in mixed.iter().zip(&from).zip(&to) {
            let expected = f32::from(from) + (f32::from(to) - f32::from(from)) * reveal.amount;
            assert!((f32::from(mixed) - expected).abs() <= 1.0);
        }

        let wipe = Reveal { amount: 0.5, direction: Some(glam::Vec2::Y) };
        frame.transition.as_mut().unwrap().outgoing = Some((outgoing, wipe));
        let (wiped, _) = game.draw(&frame, Rgba8Unorm);
        let third = wiped.len() / 3;
        assert!(wiped[..third] == to[..third] && wiped[2 * third..] == from[2 * third..]);
    }
}

/// The same frame over a plain grey, which it draws as it does any sky.
fn over_grey(transparent: &Frame, light: f32) -> Frame {
    let mut frame = transparent.clone();
    let backdrop = &mut frame.shot.backdrop;
    backdrop.is_clear = false;
    backdrop.clouds = 0.0;
    backdrop.stars = 0.0;
    backdrop.sun_size = 0.0;
    [backdrop.sky, backdrop.haze, backdrop.horizon] = [Vec3::splat(light); 3];
    frame
}

#[test]
fn a_transparent_frame_is_drawn_once_and_has_the_alpha_that_black_and_white_backdrops_show() {
    let Some(_) = adapter() else { return };
    let mut game = Game::new(FrameRenderer::OPTIONAL_FEATURES);
    for (index, mut frame) in showcase([DIALOGUE, FLASH, FIREBALL, SHOCK_WAVE]).into_iter().enumerate() {
        frame.effects = Default::default();
        // A fade takes the frame through the post pass, which has its own way to alpha.
        for fade in [0.0, 0.3] {
            frame.effects.settings.fade = fade;
            frame.effects.settings.fade_color = Color::hex(0x4080c0);
            let frame = frame.without_set();
            let (drawn, statistics) = game.draw(&frame, Rgba8Unorm);
            assert_eq!(count_passes(&statistics, "scene"), 1);

            let [black, white] = [0.0, 1.0].map(|light| game.draw(&over_grey(&frame, light), Rgba8Unorm).0);
            let mut worst = 0;
            for ((drawn, black), white) in drawn.chunks(4).zip(black.chunks(4)).zip(white.chunks(4)) {
                assert!(drawn[..3].iter().all(|channel| *channel <= drawn[3]), "{drawn:?} is not premultiplied");
                let hidden = (0..3).map(|channel| 255 - white[channel].saturating_sub(black[channel])).max().unwrap();
                for (seen, expected) in drawn.iter().zip([black[0], black[1], black[2], hidden]) {
                    worst = worst.max(seen.abs_diff(expected));
                }
            }
            assert!(worst <= 16, "frame {index}, with a fade of {fade}, is out by {worst}");
        }
    }
}

fn middle_and_corner(picture: &Image) -> [[u8; 4]; 2] {
    let pixels = picture.pixels.as_chunks::<4>().0;
    [pixels[(picture.width * (picture.height + 1) / 2) as usize], pixels[0]]
}

#[test]
fn the_headless_renderer_gives_straight_alpha_and_a_cut_out_surface_is_wholly_opaque() {
    let Some(adapter) = adapter() else { return };
    let drawn = |mode: &str, opacity: f32| {
        let mut material = unlit([1.0, 0.0, 0.0, opacity]);
        material["alphaMode"] = json!(mode);
        middle_and_corner(&adapter.draw(&stage(square([0.0, 0.0, 1.0], material).figure()).without_set(), [64, 64]))
    };
    assert_eq!(drawn("OPAQUE", 0.2), [[255, 0, 0, 255], [0; 4]]);
    assert_eq!(drawn("MASK", 0.6), [[255, 0, 0, 255], [0; 4]]);
    assert_eq!(drawn("MASK", 0.4), [[0; 4]; 2]);
    let [[red, green, blue, alpha], corner] = drawn("BLEND", 0.5);
    assert_eq!(([red, green, blue], corner), ([255, 0, 0], [0; 4]));
    assert!(alpha.abs_diff(128) <= 10, "{alpha}");
}
