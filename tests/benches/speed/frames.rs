//! Loading, drawing and exporting, on the adapter that Koma finds.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use glam::{Affine3A, Vec3};
use koma::services::export::{Export, Format};
use koma_authoring::samples;
use koma_core::assets::{FolderSource, Library};
use koma_core::base::time::FrameRate;
use koma_core::base::{Loaded, Progress};
use koma_core::document::{Camera, MotionClip};
use koma_core::formats::{parse_model, read_model};
use koma_core::frame::Frame;
use koma_core::model::Bone;
use koma_core::motion::{Controller, Rig};
use koma_core::play::Player;
use koma_render::Renderer;

use crate::measuring::{median, timed};

const SIZE: [u32; 2] = [1280, 720];
const FRAMES: usize = 25;

/// Test-Kun as authored, idling in a close-up, beside three-vrm doing the same.
pub(crate) fn model() -> Result<()> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(std::env::var_os("KOMA_SHARED").unwrap_or("../shared".into()));
    let path = shared.join("corpus/vrm/Test-Kun.vrm");
    let progress = Progress::default();
    let Ok(bytes) = std::fs::read(&path) else {
        println!("Skipped: it needs the corpus, in ../shared or $KOMA_SHARED");
        return Ok(());
    };
    let load = median(&[(); 9].map(|()| timed(|| parse_model(&FolderSource, &bytes, &path, &progress))));
    let model: Loaded<_> = parse_model(&FolderSource, &bytes, &path, &progress)?.into();
    let mut body = Controller::new(Rig::new(&model), FrameRate::FILM);
    let mut renderer = Renderer::new()?;
    body.play(
        &read_model(&FolderSource, &shared.join("corpus/motion/idle_loop.vrma"), &progress)?.into(),
        0,
        &MotionClip::default(),
    );
    body.advance(Duration::from_secs(1));
    let head: Affine3A = body.figure().world[model.bone(Bone::Head).context("it has no head")?];
    let mut camera = Camera::default();
    let mut times = Vec::new();
    camera.target = Vec3::from(head.translation) + 0.07 * Vec3::Y;
    // It sees 25 degrees from top to bottom.
    camera.position = camera.target + Vec3::Z;
    camera.lens = 18.0 * 9.0 / 16.0 / 12.5_f32.to_radians().tan();
    for _ in 0..FRAMES {
        let start = std::time::Instant::now();
        body.advance(Duration::from_secs(1) / 24);
        renderer.render(&Frame::portrait(body.figure(), &camera, 0.0), SIZE)?;
        times.push(start.elapsed());
    }
    println!("Koma on {}: load {load:.0?}, frame {:.0?}", renderer.adapter_name(), median(&times));
    print_passes(&mut renderer, &Frame::portrait(body.figure(), &camera, 0.0), SIZE)?;
    let peer = std::process::Command::new(shared.join("tools/three-vrm-time")).output();
    let Some(peer) = peer.ok().and_then(|output| serde_json::from_slice::<serde_json::Value>(&output.stdout).ok())
    else {
        println!("three-vrm was not timed: that needs npm, chromium and xvfb");
        return Ok(());
    };
    let ratio = |time: Duration, key: &str| time.as_secs_f64() * 1e3 / peer[key].as_f64().unwrap_or(f64::NAN);
    println!("three-vrm on {}: load {} ms, frame {} ms", peer["adapter"], peer["load_ms"], peer["frame_ms"]);
    println!(
        "Koma's share of that: load {:.2}, frame {:.2}",
        ratio(load, "load_ms"),
        ratio(median(&times), "frame_ms")
    );
    Ok(())
}

fn print_passes(renderer: &mut Renderer, frame: &Frame, size: [u32; 2]) -> Result<()> {
    renderer.time_passes(true);
    renderer.render(frame, size)?;
    renderer.time_passes(false);
    for pass in renderer.passes() {
        println!(
            "  {}: {:.1?}, {} draws, {} triangles",
            pass.name,
            pass.time.unwrap_or_default(),
            pass.draw_calls,
            pass.triangles
        );
    }
    Ok(())
}

/// The default sample as PNG files, one stage after another and overlapped; and a frame of the festival.
pub(crate) fn export() -> Result<()> {
    const COUNT: u32 = 96;
    let project = samples::default_sample();
    let folder = tempfile::tempdir()?;
    let player = Player::new(&project, &project.scenes[0], &Library::load(&project));
    let frame_at = |frame: i64| player.frame(&player.moment_at(frame));
    let in_turn = || -> Result<()> {
        let mut renderer = Renderer::new()?;
        for frame in 0..COUNT {
            let picture = renderer.render(&frame_at(frame.into()), SIZE)?;
            let path = folder.path().join(format!("{frame}.png"));
            image::save_buffer(path, &picture.pixels, SIZE[0], SIZE[1], image::ColorType::Rgba8)?;
        }
        Ok(())
    };
    let output = folder.path().into();
    let frames = 0..COUNT.into();
    let sound = Default::default();
    let export = Export {
        film: Default::default(),
        sources: Default::default(),
        output,
        format: Format::Sequence,
        frames,
        size: SIZE,
        rate: FrameRate::FILM,
        sound,
        is_transparent: false,
    };
    let overlapped = || export.run(&Progress::default(), frame_at).map(drop);
    // The first run fills the driver's cache of shaders.
    in_turn()?;
    for (name, work) in [("In turn", &in_turn as &dyn Fn() -> Result<()>), ("Overlapped", &overlapped)] {
        let start = std::time::Instant::now();
        work()?;
        println!("{name}: {:.0?} a frame at 1280x720", start.elapsed() / COUNT);
    }

    let project = samples::sample("festival").context("there is no festival")?;
    let mut renderer = Renderer::new()?;
    let player = Player::new(&project, &project.scenes[0], &Library::load(&project));
    let mut times = Vec::new();
    let frame_at = |index: i64| player.frame(&player.moment_at(index * player.length() / 9));
    for frame in (0..9).map(frame_at) {
        renderer.render(&frame, [1920, 1080])?;
        times.push(timed(|| renderer.render(&frame, [1920, 1080])));
    }
    println!("The festival at 1920x1080 on {}: {:.1?} a frame", renderer.adapter_name(), median(&times));
    print_passes(&mut renderer, &frame_at(4), [1920, 1080])
}
