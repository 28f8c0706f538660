//! Mouths from recordings.

use std::path::Path;
use std::process::Command;

use koma_authoring::prelude::*;
use koma_core::assets::FolderSource;
use koma_core::audio::Voice;
use koma_core::base::Progress;
use koma_core::document::{AssetPath, ClipId, Item, MouthShape, MouthStyle};
use koma_core::formats::read_sound;

use super::Face;
use crate::motion::SceneFixture;
use crate::support::sound::{A, I, vowels, wav};
use crate::support::{Folder, assert_mentions, program, shared};

fn voice(path: &Path) -> Voice {
    read_sound(&FolderSource, path, &Progress::default()).unwrap().voice
}

fn mouth(voice: &Voice, frame: usize) -> [f32; 5] {
    voice.speech.mouth(frame as f64 / 24.0, 1.0 / 24.0, false, MouthStyle::Smooth).vowels
}

/// A letter for each frame, or a dot where the mouth is shut.
fn by_frame(voice: &Voice) -> String {
    let letter =
        |vowels: [f32; 5]| (0..5).find(|&vowel| vowels[vowel] > 0.3).map_or(".", |vowel| MouthShape::ALL[vowel].name());
    (0..24).map(|frame| letter(mouth(voice, frame))).collect()
}

#[test]
fn any_rate_channels_and_format_give_the_same_mouth() {
    let folder = Folder::new();
    let sung = [([0.145, 0.395], A), ([0.605, 0.855], I)];
    let wanted = "....AAAAAA.....IIIIII...";
    for (rate, channels) in [(8000, 1), (22_050, 2), (96_000, 6), (44_100, 1)] {
        assert_eq!(
            by_frame(&voice(&folder.write("a.wav", wav(&vowels(rate, 1.0, &sung), rate, channels)))),
            wanted,
            "{rate}"
        );
    }
    let Some(()) = program("ffmpeg", "-version") else { return };
    for name in ["b.ogg", "b.mp3", "b.flac"] {
        assert!(
            Command::new("ffmpeg")
                .args(["-v", "error", "-i"])
                .args(["a.wav", name].map(|file| folder.join(file)))
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(by_frame(&voice(&folder.join(name))), wanted, "{name}");
    }
}

#[test]
fn silence_keeps_the_mouth_shut_and_the_shortest_sounds_are_read() {
    let folder = Folder::new();
    for samples in [vec![0.0; 16_000], vec![0.4; 16_000], Vec::new(), vec![0.5]] {
        assert_eq!(by_frame(&voice(&folder.write("a.wav", wav(&samples, 16_000, 1)))), ".".repeat(24));
    }
    let blip = voice(&folder.write("a.wav", wav(&vowels(16_000, 0.06, &[([0.0, 0.06], A)]), 16_000, 1)));
    assert!(by_frame(&blip).starts_with(['A', '.']) && by_frame(&blip).contains('A'));
}

#[test]
fn a_voice_that_cannot_be_decoded_is_a_problem_on_its_line_which_is_said_from_its_text() {
    let folder = Folder::new();
    let mut fixture = SceneFixture::new(&[24]);
    let actor = fixture.cast(&Face::full().body.file);
    let cut = fixture.cut(0).id;
    let line = fixture.project.scenes[0].add_line(cut, Some(actor), 0).unwrap();
    fixture.cut(0).lines[0].text = "あーーー".into();
    for (bytes, words) in [
        (b"not a sound".to_vec(), "not WAV"),
        (wav(&[0.0; 9], 8000, 1)[..30].to_vec(), "a.wav"),
        (wav(&vowels(8000, 2.0, &[([0.0, 2.0], A)]), 8000, 1), "ends 24 frames before"),
    ] {
        fixture.cut(0).lines[0].voice = Some(AssetPath::File(folder.write("a.wav", bytes)));
        let problem = crate::player::problems_of(&fixture.project)
            .into_iter()
            .find(|problem| !problem.message.to_string().contains("font"))
            .unwrap();
        assert_eq!(problem.item, Item::Clip(cut, ClipId::Line(line)));
        assert_mentions(problem.message, &[words]);
        assert!(
            crate::support::frame_at(&crate::support::player(&fixture.project), 6).shot.figures[0].weights[8] > 0.5
        );
    }
}

#[test]
fn a_line_is_fitted_to_its_voice_and_those_after_it_make_way() {
    let mut fixture = SceneFixture::new(&[48]);
    let cut = fixture.cut(0).id;
    let first = [0, 24].map(|frame| fixture.project.scenes[0].add_line(cut, None, frame).unwrap())[0];
    for (seconds, wanted) in [(1.75, [48, 48, 72]), (0.25, [12, 48, 72])] {
        fixture.project.scenes[0].fit_line(cut, first, seconds);
        let cut = fixture.cut(0);
        assert_eq!([cut.lines[0].length, cut.lines[1].start, cut.length], wanted);
    }
}

/// Pauses and onsets are found from ffmpeg's decoding and plain loudness, apart from Koma's analysis.
#[test]
fn on_real_speech_the_mouth_shuts_in_pauses_and_opens_within_a_frame() {
    let Some(shared) = shared() else { return };
    let Some(()) = program("ffmpeg", "-version") else { return };
    let mut pauses = 0;
    for path in std::fs::read_dir(shared.join("corpus/audio")).unwrap().map(|entry| entry.unwrap().path()) {
        let decoded = Command::new("ffmpeg")
            .arg("-i")
            .arg(&path)
            .args("-af highpass=150 -ac 1 -ar 12000 -f f32le -".split(' '))
            .output()
            .unwrap();
        let samples: Vec<f32> = bytemuck::pod_collect_to_vec(&decoded.stdout);
        // Decibels about each frame's own instant.
        let level = |window: &[f32]| 10.0 * (window.iter().map(|sample| sample * sample).sum::<f32>() / 500.0).log10();
        let levels: Vec<f32> = [-99.0].into_iter().chain(samples[250..].chunks(500).map(level)).collect();
        let mut sorted = levels.clone();
        sorted.sort_by(f32::total_cmp);
        let peak = sorted[sorted.len() * 19 / 20];
        let voice = voice(&path);
        let is_quiet = |frame: usize| levels[frame] < peak - 25.0;
        let is_open = |frame: usize| mouth(&voice, frame).iter().sum::<f32>() > 0.1;
        for frame in (2..levels.len() - 6).filter(|frame| (frame - 2..=frame + 2).all(is_quiet)) {
            assert!(!is_open(frame), "{path:?} is open on frame {frame}");
            if let Some(onset) =
                (frame + 3..frame + 6).find(|&later| levels[later] > peak - 15.0).filter(|_| !is_quiet(frame + 3))
            {
                assert!((onset - 1..=onset + 1).any(is_open), "{path:?} is late on frame {onset}");
                pauses += 1;
            }
        }
        let loud: Vec<usize> = (0..levels.len()).filter(|&frame| levels[frame] > peak - 10.0).collect();
        assert!(loud.iter().filter(|&&frame| is_open(frame)).count() * 100 >= loud.len() * 95, "{path:?}");
    }
    assert!(pauses >= 15, "{pauses}");
}

#[test]
fn vowels_are_told_apart_in_voices_that_the_analysis_was_not_tuned_on() {
    let Some(()) = program("espeak-ng", "--version") else { return };
    let folder = Folder::new();
    let mut told = 0;
    let mut all = 0;
    for variant in "m2 m4 m6 m7 f2 f4 Andy Michael belinda anika klatt3 Alicia".split(' ') {
        for (index, kana) in "あいうえおかきくけこなにぬねの".chars().enumerate() {
            let mut espeak = Command::new("espeak-ng");
            assert!(
                espeak
                    .args(["-v", &format!("ja+{variant}"), "-w"])
                    .arg(folder.join("a.wav"))
                    .arg(kana.to_string())
                    .status()
                    .unwrap()
                    .success()
            );
            let voice = voice(&folder.join("a.wav"));
            let mut shown = [0.0_f32; 5];
            for frame in 0..24 {
                for (sum, later) in shown.iter_mut().zip(mouth(&voice, frame)) {
                    *sum += later;
                }
            }
            told += usize::from((0..5).all(|other| other == index % 5 || shown[other] < shown[index % 5]));
            all += 1;
        }
    }
    println!("{told} of {all} vowels were told apart");
    assert!(told * 100 >= all * 80, "{told} of {all}");
}
