//! What is drawn and exported: transitions, overlays, slices, and sound with its picture.

use koma_authoring::direct::CameraMove;
use koma_authoring::prelude::*;
use koma_authoring::project;
use koma_core::base::color::Color;
use koma_core::base::time::{FrameRate, Ticks};
use koma_core::document::{
    AssetPath, Destination, DialogueStyle, Group, Overlay, Project, State, TransitionStyle, Value,
};

use super::sound::clip;
use super::{answer, empty_cuts, say};
use crate::support::{Folder, adapter, assert_mentions, decode_video, frame_at, pixel, player, program};

/// Cuts that are each one colour all over.
fn colored(cuts: &[(i32, u32)]) -> Project {
    let mut project = empty_cuts(&cuts.iter().map(|&(length, _)| length).collect::<Vec<_>>());
    for (cut, (_, color)) in project.scenes[0].cuts.iter_mut().zip(cuts) {
        cut.set_value(&Group::Post.track("fade"), 0, Value::Number(1.0));
        cut.set_value(&Group::Post.track("fade_color"), 0, Value::Color(Color::hex(*color)));
    }
    project
}

#[track_caller]
fn assert_near(seen: [u8; 3], expected: [u8; 3]) {
    assert!(seen.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{seen:?} is not {expected:?}");
}

#[test]
fn each_transition_goes_from_one_picture_to_the_next() {
    let Some(adapter) = adapter() else { return };
    let red = [255, 0, 0];
    let blue = [0, 0, 255];
    let mut project = colored(&[(10, 0xff0000), (10, 0x0000ff)]);
    project.scenes[0].cuts[1].transition.length = 5;
    let mut ends = |style: TransitionStyle, frame: i64| {
        project.scenes[0].cuts[1].transition.style = style;
        let picture = adapter.draw(&frame_at(&player(&project), frame), [64, 36]);
        [8, 55].map(|x| pixel(&picture, x, 18))
    };
    for &style in TransitionStyle::ALL {
        assert_eq!([ends(style, 9), ends(style, 15)], [[red; 2], [blue; 2]]);
    }
    assert_near(ends(TransitionStyle::Dissolve, 10)[0], [230, 0, 25]);
    assert_near(ends(TransitionStyle::Dissolve, 12)[0], [128, 0, 128]);
    assert_eq!(ends(TransitionStyle::Wipe, 12), [blue, red]);
    for (frame, color) in [(10, [191, 0, 0]), (12, [0; 3]), (14, [0, 0, 191])] {
        assert_near(ends(TransitionStyle::Fade, frame)[0], color);
    }
    assert_eq!(ends(TransitionStyle::Flash, 10), [[255; 3]; 2]);
}

#[test]
fn the_outgoing_cut_plays_on_past_its_end() {
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    let mut longer = project.clone();
    longer.scenes[0].cuts[0].length += 12;
    project.scenes[0].cuts[1].transition.style = TransitionStyle::Dissolve;
    let (outgoing, _) = frame_at(&player(&project), 65).transition.unwrap().outgoing.unwrap();
    assert!(outgoing.shot == frame_at(&player(&longer), 65).shot);
}

#[test]
fn a_picture_overlay_has_its_place_size_alpha_and_fade_and_runs_across_a_cut() {
    let Some(adapter) = adapter() else { return };
    let mut project = colored(&[(4, 0), (20, 0)]);
    let folder = Folder::new();
    let mut overlay = Overlay::default();
    let half_clear =
        image::RgbaImage::from_fn(20, 20, |_, y| image::Rgba(if y < 10 { [0, 255, 0, 255] } else { [255, 0, 0, 0] }));
    half_clear.save(folder.join("a.png")).unwrap();
    overlay.picture = Some(AssetPath::File(folder.join("a.png")));
    overlay.size = 0.5;
    overlay.across = 1.0;
    overlay.start = 2;
    overlay.length = 10;
    overlay.fade_in = 1;
    overlay.fade_out = 0;
    project.scenes[0].cuts[0].overlays.push(overlay);
    let [before, fading, shown, after] =
        [1, 2, 11, 12].map(|frame| adapter.draw(&frame_at(&player(&project), frame), [160, 80]));
    assert_eq!(
        [(141, 21), (138, 21), (141, 18), (150, 50)].map(|(x, y)| pixel(&shown, x, y)),
        [[0, 255, 0], [0; 3], [0; 3], [0; 3]]
    );
    assert!(shown.pixels.chunks(4).all(|rgba| rgba[0] == 0), "what is clear tinted the edge");
    assert_near(pixel(&fading, 150, 30), [0, 128, 0]);
    assert_eq!([&before, &after].map(|picture| pixel(picture, 150, 30)), [[0; 3]; 2]);
}

#[test]
fn slices_that_are_rendered_apart_equal_the_whole_film() {
    let Some(_) = adapter() else { return };
    let mut project = koma_authoring::samples::sample("greeting").unwrap();
    let folder = Folder::new();
    project.subtitles.style = DialogueStyle::Box;
    project.subtitles.typewriter = 40.0;
    project.subtitles.pause = 0.0;
    let scene = &mut *project.scenes[0];
    scene.rate = FrameRate::PRESETS[0];
    for cut in &mut scene.cuts {
        cut.length = 9;
    }
    scene.cuts[0].set_value(&Group::Post.track("noise"), 0, Value::Number(0.4));
    scene.cuts[0].set_value(&Group::Wind.track("strength"), 0, Value::Number(2.0));
    scene.cuts[0].add_move(CameraMove::Shake, 3, &State::default(), FrameRate::FILM);
    scene.cuts[2].transition.style = TransitionStyle::Dissolve;
    scene.cuts[3].transition.style = TransitionStyle::Wipe;
    scene.cuts[0].lines[0].choices =
        vec![answer("On", Destination::Onward, "", ""), answer("Past", Destination::Cut(scene.cuts[2].id), "", "")];
    project::save(&project, &folder.join("a.koma.ron")).unwrap();
    assert_mentions(
        folder.koma("render @a.koma.ron -o @whole/ --size 96x54 --choose 2").ok().messages,
        &["--choose 2 has 45 frames"],
    );
    for frames in ["29..45", "0..5", "14..29", "5..14"] {
        folder.koma(&format!("render @a.koma.ron -o @slices/ --size 96x54 --choose 2 --frames {frames}")).ok();
    }
    let read = |name: &str| {
        folder
            .names(name)
            .iter()
            .map(|file| image::open(folder.join(name).join(file)).unwrap().into_bytes())
            .collect::<Vec<_>>()
    };
    assert!(read("whole").len() == 45 && read("whole").windows(2).all(|pair| pair[0] != pair[1]));
    assert!(read("whole") == read("slices"));
    folder.koma("render @a.koma.ron -o @x/ --choose 3").fails(1, &["a.koma.ron", "cut 1", "answers 1 to 2"]);
    folder.koma("render @a.koma.ron -o @x/ --choose 0").fails(2, &["--choose"]);
}

#[test]
fn a_jump_loop_cannot_hang_an_export() {
    let Some(_) = adapter() else { return };
    let mut project = empty_cuts(&[2, 3]);
    let folder = Folder::new();
    project.scenes[0].cuts[1].then = Destination::Cut(project.scenes[0].cuts[0].id);
    project::save(&project, &folder.join("a.koma.ron")).unwrap();
    assert_mentions(
        folder.koma("render @a.koma.ron -o @a/ --size 16x16").ok().messages,
        &["back to cut 1", "Wrote 5 frames"],
    );
}

/// The seconds at which each click of a video's sound begins.
fn clicks(video: &std::path::Path) -> Vec<f64> {
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    // The sound is laid out by its timestamps, as a player would.
    ffmpeg
        .args(["-v", "error", "-i"])
        .arg(video)
        .args("-af aresample=async=1:first_pts=0 -ac 1 -ar 48000 -f s16le -".split(' '));
    let samples = ffmpeg.output().unwrap().stdout;
    let (samples, _) = samples.as_chunks::<2>();
    let loud = samples.iter().enumerate().filter(|(_, sample)| i16::from_le_bytes(**sample).unsigned_abs() > 8000);
    let mut seconds: Vec<f64> = loud.map(|(index, _)| index as f64 / 48_000.0).collect();
    seconds.dedup_by(|later, first| *later - *first < 0.2);
    seconds
}

/// The seconds at which each white frame of a video is shown.
fn flashes(video: &std::path::Path) -> Vec<f64> {
    let mut ffprobe = std::process::Command::new("ffprobe");
    ffprobe.args("-v error -select_streams v -show_entries packet=pts_time -of csv=p=0".split(' ')).arg(video);
    let times = String::from_utf8(ffprobe.output().unwrap().stdout).unwrap();
    let mut times: Vec<f64> = times.lines().filter_map(|line| line.trim_end_matches(',').parse().ok()).collect();
    times.sort_by(f64::total_cmp);
    decode_video(video)
        .chunks(16 * 16 * 4)
        .zip(times)
        .filter(|(frame, _)| frame[0] > 240)
        .map(|(_, time)| time)
        .collect()
}

fn a_click_and_its_flash_stay_together(rate: FrameRate, seconds: f64, name: &str) {
    let Some(()) = program("ffmpeg", "-version") else { return };
    let Some(_) = adapter() else { return };
    let mut project = empty_cuts(&[12, rate.frames_in(seconds), 12]);
    let folder = Folder::new();
    let click = clip(&folder, &(0..160).map(|index| if index % 8 < 4 { 0.8 } else { -0.8 }).collect::<Vec<_>>(), 1);
    say(&mut project, 2, 0..6, "").voice = click.file.clone();
    let scene = &mut *project.scenes[0];
    scene.rate = rate;
    scene.set.clouds = 0.0;
    scene.cuts[1].sounds.push(click);
    for cut in scene.cuts[1..].iter_mut() {
        (cut.transition.style, cut.transition.length) = (TransitionStyle::Flash, 1);
    }
    let length = scene.length();
    project::save(&project, &folder.join("a.koma.ron")).unwrap();
    folder.koma(&format!("render @a.koma.ron -o @{name} --size 16x16")).ok();
    folder.koma(&format!("render @a.koma.ron -o @end-{name} --size 16x16 --frames {}..{length}", length - 20)).ok();
    for (name, frames) in [(name.to_owned(), vec![12, length - 12]), (format!("end-{name}"), vec![8])] {
        let heard = clicks(&folder.join(&name));
        let seen = flashes(&folder.join(&name));
        assert_eq!((heard.len(), seen.len()), (frames.len(), frames.len()), "{heard:?} {seen:?}");
        for ((heard, seen), frame) in heard.into_iter().zip(seen).zip(frames) {
            let frames_apart = [heard - seen, seen - rate.seconds(Ticks::from_frames(frame))]
                .map(|seconds| seconds.abs() * rate.per_second());
            assert!(frames_apart.iter().all(|frames| *frames < 0.25), "{name}: heard at {heard} s, seen at {seen} s");
        }
    }
}

#[test]
fn sound_keeps_to_the_picture_for_five_minutes_at_24() {
    a_click_and_its_flash_stay_together(FrameRate::FILM, 300.0, "a.mp4");
}

#[test]
fn sound_keeps_to_the_picture_for_five_minutes_at_29_97() {
    a_click_and_its_flash_stay_together(FrameRate::PRESETS[4], 300.0, "a.mp4");
}

#[test]
fn webm_has_its_sound_too() {
    a_click_and_its_flash_stay_together(FrameRate::FILM, 1.0, "a.webm");
}
