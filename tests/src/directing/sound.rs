//! The mix.

use koma_authoring::prelude::*;
use koma_core::document::{AssetPath, Destination, Lane, Project, SoundClip};
use koma_core::play::Route;
use koma_core::sound::Soundtrack;

use super::{answer, empty_cuts, say};
use crate::player::problems_of;
use crate::support::sound::wav;
use crate::support::{Folder, assert_mentions, player};

/// A file at 8,000 samples a second, with sound in its last channel alone.
pub(crate) fn clip(folder: &Folder, samples: &[f32], channels: u16) -> SoundClip {
    SoundClip {
        file: Some(AssetPath::File(
            folder.write(&format!("{}.wav", folder.names("").len()), wav(samples, 8000, channels)),
        )),
        ..SoundClip::default()
    }
}

/// The whole film's sound, at 2,000 samples a frame.
fn mix(project: &Project, answers: &[usize]) -> Vec<[f32; 2]> {
    let player = player(project);
    let route = Route::through(&player, answers).unwrap();
    let mut mixed = vec![[9.0; 2]; route.length() as usize * 2000];
    Soundtrack::new(&player, &route).mix(0, 48_000, &mut mixed);
    mixed
}

/// The right channel in the middle of each frame, in hundredths.
fn levels(project: &Project, answers: &[usize]) -> Vec<i32> {
    mix(project, answers).chunks(2000).map(|frame| (frame[1000][1] * 100.0).round() as i32).collect()
}

#[test]
fn a_sound_has_its_start_gain_fades_and_channels_and_plays_on_across_a_cut() {
    let mut project = empty_cuts(&[2, 3, 7]);
    let folder = Folder::new();
    let mut sound = clip(&folder, &[0.8; 8000], 2);
    sound.start = 1;
    sound.length = 7;
    sound.gain = -6.0206;
    sound.fade_in = 2;
    sound.fade_out = 1;
    project.scenes[0].cuts[1].sounds.push(sound);
    assert_eq!(levels(&project, &[]), [0, 0, 0, 10, 30, 40, 40, 40, 40, 20, 0, 0]);
    assert!(mix(&project, &[]).iter().all(|[left, _]| *left == 0.0));
    project.scenes[0].cuts[0].length = 4;
    assert_eq!(levels(&project, &[])[4..6], [0, 10]);
}

#[test]
fn any_stretch_is_the_same_as_in_the_whole_mix_and_nothing_clips() {
    let mut project = empty_cuts(&[24]);
    let folder = Folder::new();
    let mut music = clip(
        &folder,
        &(0..800).map(|index| (index as f32 * std::f32::consts::TAU / 20.0).sin() * 0.5).collect::<Vec<_>>(),
        1,
    );
    music.loops = true;
    music.offset = 0.0125;
    project.scenes[0].music.push(music.clone());
    let whole = mix(&project, &[]);
    // 400 Hz, resampled, across the loop's seams.
    assert!(
        (300..47_000)
            .all(|index| (whole[index][0] - (index as f32 * std::f32::consts::TAU / 120.0).sin() * 0.5).abs() < 0.003)
    );
    let compiled = player(&project);
    let mut part = [[0.0; 2]; 777];
    Soundtrack::new(&compiled, &Route::straight(&compiled)).mix(12_345, 48_000, &mut part);
    assert!(part == whole[12_345..][..777]);
    project.scenes[0].music = vec![music; 4];
    assert!(
        (0.95..=1.0)
            .contains(&mix(&project, &[]).as_flattened().iter().fold(0.0, |most: f32, sample| most.max(sample.abs())))
    );
}

#[test]
fn voices_follow_the_route_while_music_plays_on_and_lanes_are_muted_and_soloed() {
    let mut project = empty_cuts(&[2, 2, 2]);
    let folder = Folder::new();
    project.subtitles.pause = 0.0;
    let last = Destination::Cut(project.scenes[0].cuts[2].id);
    say(&mut project, 0, 0..2, "?").choices = vec![answer("a", Destination::Onward, "", ""), answer("b", last, "", "")];
    say(&mut project, 1, 0..1, "a").voice = clip(&folder, &[0.2; 8000], 1).file;
    say(&mut project, 2, 1..2, "b").voice = clip(&folder, &[0.4; 8000], 1).file;
    project.scenes[0].music.push(clip(&folder, &[0.01; 24_000], 1));
    let after_the_choice = |project: &Project, answer: usize| levels(project, &[answer]).split_off(37);
    assert_eq!([0, 1].map(|answer| after_the_choice(&project, answer)), [vec![1, 21, 1, 1, 41], vec![1, 1, 41]]);
    project.scenes[0].lanes.disabled = [Lane::Voices, Lane::SOUNDS].into();
    assert_eq!(after_the_choice(&project, 1), [1, 1, 1]);
    project.scenes[0].lanes.disabled = [Lane::Music].into();
    assert_eq!(after_the_choice(&project, 1), [0, 0, 40]);
}

#[test]
fn trimming_a_cuts_start_trims_its_voice_and_a_missing_file_is_a_silent_problem() {
    let mut project = empty_cuts(&[6]);
    let folder = Folder::new();
    let ramp: Vec<f32> = (0..8000).map(|index| (index * 24 / 8000) as f32 / 100.0).collect();
    say(&mut project, 0, 0..24, "a").voice = clip(&folder, &ramp, 1).file;
    project.scenes[0].cuts[0].trim_start(3);
    assert_eq!(levels(&project, &[]), [3, 4, 5]);
    project.scenes[0].music.push(clip(&folder, &ramp, 1));
    std::fs::remove_file(folder.join("1.wav")).unwrap();
    assert_mentions(&problems_of(&project)[0].message, &["Music", "1.wav"]);
    assert_eq!(levels(&project, &[]), [3, 4, 5]);
}

#[test]
fn a_voice_is_heard_once_when_its_cut_is_split_under_it() {
    let mut project = empty_cuts(&[12]);
    let folder = Folder::new();
    let mut line = koma_core::document::Line { length: 10, waits: true, ..koma_core::document::Line::default() };
    line.voice = clip(&folder, &[0.3; 3000], 1).file;
    project.scenes[0].cuts[0].lines.push(line);
    let whole = levels(&project, &[]);
    let cut = project.scenes[0].cuts[0].id;
    project.scenes[0].split_cut(cut, 4).unwrap();
    assert_eq!((levels(&project, &[]), whole[6]), (whole.clone(), 30));
}
