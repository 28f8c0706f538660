//! Hit-stops and slow motion.

use glam::Vec3;
use koma_authoring::edit::{Document, Gesture};
use koma_authoring::prelude::*;
use koma_core::base::time::Ticks;
use koma_core::document::{
    ActionClock, AnyTrack, EffectCue, Gait, Group, Project, SoundClip, SpeedRamp, Track, Value, Walk,
};
use koma_core::play::{Player, Story};

use super::{apart, assert_survives_splits, cut, key_position, play, pure, shown, stage};
use crate::directing::say;
use crate::support::{frame_at, player};

fn stop(start: i32, length: i32) -> SpeedRamp {
    SpeedRamp { start, length, speed: 0.0, ..SpeedRamp::default() }
}

fn slow(start: i32, length: i32) -> SpeedRamp {
    SpeedRamp { start, length, speed: 0.25, ease_in: 3, ease_out: 4, ..SpeedRamp::default() }
}

/// Adds ramps to the first cut one at a time, as the editor does.
fn with_ramps(project: &Project, ramps: &[SpeedRamp]) -> Project {
    let mut document = Document::new(project.clone());
    for ramp in ramps {
        document.edit("add", None, |project| cut(project, 0).ramps.push(ramp.clone()));
    }
    document.project().clone()
}

/// Hina waves while keys slide her along, and then walks on into a second cut.
fn busy() -> Project {
    let (mut project, actor) = stage(&[40, 20]);
    play(&mut project, actor, "wave", 0);
    key_position(&mut project, actor, 2, Vec3::ZERO);
    key_position(&mut project, actor, 18, Vec3::X);
    let walk = Walk { start: 22, point: Vec3::new(1.0, 0.0, 4.0), ..Walk::default() };
    cut(&mut project, 0).actors.get_mut(&actor).unwrap().walks.push(walk);
    project
}

#[test]
fn the_clock_never_goes_back_and_is_whole_outside_its_ramps() {
    let fast = SpeedRamp { speed: 2.7, ..slow(50, 9) };
    let clock = ActionClock::new(&[slow(-6, 17), slow(20, 21), stop(25, 3), fast]);
    assert!((0..1000).contains(&clock.on_frame(0).0));
    for frame in -20..80 {
        let [now, next] = [frame, frame + 1].map(|frame| clock.on_frame(frame));
        assert_eq!(now == next, (25..28).contains(&frame), "{frame}");
        assert!(now <= next && (clock.real_time(now) == Ticks::from_frames(frame) || (26..=28).contains(&frame)));
        assert!(now.0 % 1000 == 0 || [-5..11, 21..41, 51..59].iter().any(|ramp| ramp.contains(&frame)), "{frame}");
    }
    let extreme = ActionClock::new(&[stop(i32::MIN, 5), slow(i32::MAX - 2, 10_000)]);
    assert_eq!((extreme.action_frame(7), extreme.real_frame(7)), (7, 7));
}

#[test]
fn a_hit_stop_freezes_body_and_hair_and_skips_nothing_in_its_cut_or_the_next() {
    let mut project = busy();
    cut(&mut project, 0).set_value(&Group::Wind.track("strength"), 0, Value::Number(1.0));
    let plain = player(&project);
    let stopped = player(&with_ramps(&project, &[stop(10, 4), stop(34, 3)]));
    assert_eq!(stopped.length(), plain.length() + 7);
    for (frame, same) in
        [(9, 9), (10, 10), (12, 10), (14, 10), (15, 11), (35, 30), (38, 31), (46, 39), (47, 40), (60, 53)]
    {
        assert!(apart(&shown(&stopped, frame), &shown(&plain, same)) < 1e-3, "{frame}");
    }
    assert!(apart(&shown(&plain, 10), &shown(&plain, 11)) > 0.05);
}

#[test]
fn voices_mouths_and_the_shake_go_on_through_a_hit_stop_while_a_spark_hangs() {
    let (mut project, actor) = stage(&[40]);
    say(&mut project, 0, 0..36, "A big open mouth, and more and more");
    cut(&mut project, 0).set_value(&Group::Moves.track("shake"), 0, Value::Number(1.0));
    let spark = EffectCue { effect: "Hit spark".into(), start: 10, holder: Some(actor), ..EffectCue::default() };
    cut(&mut project, 0).effects.push(spark);
    cut(&mut project, 0).sounds = [10, 20].map(|start| SoundClip { start, ..SoundClip::default() }).into();
    let stopped = with_ramps(&project, &[stop(10, 12)]);
    let edited = &stopped.scenes[0].cuts[0];
    assert_eq!((edited.lines[0].length, edited.sounds[0].start, edited.sounds[1].start), (36, 10, 32));

    let player = player(&stopped);
    let frames: Vec<_> = (13..22).map(|frame| frame_at(&player, frame).shot).collect();
    assert!(frames.windows(2).all(|pair| pair[0].view != pair[1].view));
    assert!(frames.iter().any(|shot| shot.figures[0].weights != frames[0].figures[0].weights));
    let colors = |frame: i64| -> Vec<_> {
        let batches = frame_at(&player, frame).shot.particles;
        batches.iter().flat_map(|batch| &batch.particles).map(|particle| particle.color).collect()
    };
    assert!(colors(13).iter().any(|color| color.w > 0.5) && colors(9).is_empty());
    assert!(colors(13) == colors(22) && colors(22) != colors(24));
}

#[test]
fn slow_motion_moves_on_every_frame_and_seeking_equals_playing() {
    let project = with_ramps(&busy(), &[slow(4, 24)]);
    let played = player(&project);
    let figures: Vec<_> = (0..30).map(|frame| shown(&played, frame)).collect();
    let plain = player(&busy());
    let full_speed = apart(&pure(&plain, 8), &pure(&plain, 9));
    for frame in 12..22 {
        let step = apart(&pure(&played, frame), &pure(&played, frame + 1));
        assert!((0.1 * full_speed..0.4 * full_speed).contains(&step), "{frame}: {step} of {full_speed}");
    }
    assert_eq!(shown(&player(&project), 17), figures[17]);
    // A player that is recompiled must not keep hair that swung at another speed.
    let other = with_ramps(&project, &[stop(8, 2)]);
    let recompiled = played.recompiled(&other, &other.scenes[0], played.library());
    assert_eq!(shown(&recompiled, 17), shown(&player(&other), 17));
}

#[test]
fn what_is_set_on_a_frame_of_a_ramp_shows_on_that_frame() {
    let (mut project, actor) = stage(&[60]);
    cut(&mut project, 0).ramps = vec![slow(4, 24), stop(40, 6)];
    let keyed = [0, 13, 14, 15, 40, 42, 45, 50];
    for frame in keyed {
        key_position(&mut project, actor, frame, Vec3::X * frame as f32);
    }
    let clip = play(&mut project, actor, "wave", 17);
    let player = player(&project);
    for frame in keyed {
        let moment = player.moment_at(frame.into());
        assert_eq!(player.position(&moment, actor).unwrap().x, frame as f32);
        assert_eq!(player.state(&moment).actor(actor).place.position.x, frame as f32);
    }
    let is_playing =
        |frame: i64| player.playing(&player.moment_at(frame), actor).iter().any(|playing| playing.clip.id == clip);
    assert_eq!((is_playing(16), is_playing(17)), (false, true));
    assert_eq!(player.clip_spans(project.scenes[0].cuts[0].id, actor)[0].frames.start, 17);
}

#[test]
fn a_split_anywhere_in_or_between_ramps_changes_nothing() {
    let project = with_ramps(&busy(), &[slow(4, 14), stop(8, 3), slow(40, 15)]);
    assert_survives_splits(&project, &[3, 6, 9, 15, 23, 45, 57]);
}

#[test]
fn fast_motion_plays_clips_that_lie_past_the_cuts_length_in_frames() {
    let (mut project, actor) = stage(&[40, 10]);
    play(&mut project, actor, "wave", 34);
    let fast = with_ramps(&project, &[SpeedRamp { speed: 3.0, ..stop(0, 10) }]);
    assert_eq!(fast.scenes[0].cuts[0].length, 20);
    for frame in [18, 25] {
        assert!(apart(&pure(&player(&fast), frame), &pure(&player(&project), frame + 20)) < 1e-4);
    }
}

#[test]
fn changing_and_removing_a_ramp_puts_everything_back_and_loses_no_key() {
    let project = with_ramps(&busy(), &[stop(30, 2)]);
    let mut document = Document::new(with_ramps(&project, &[slow(4, 24)]));
    let slowed = document.project().clone();
    for speed in [0.9, 4.0, 0.0, 0.6, 0.25] {
        document.edit("drag", Some(Gesture(1)), |project| cut(project, 0).ramps[0].speed = speed);
        let performance = document.project().scenes[0].cuts[0].actors.values().next().unwrap();
        assert_eq!(performance.place.position.key_frames().len(), 2);
    }
    assert_eq!(document.project(), &slowed);
    document.edit("delete", None, |project| _ = cut(project, 0).ramps.remove(0));
    assert_eq!(document.project(), &project);

    let (mut dense, actor) = stage(&[30]);
    cut(&mut dense, 0).ramps.push(stop(5, 10));
    for frame in 5..12 {
        key_position(&mut dense, actor, frame, Vec3::X * frame as f32);
    }
    let mut document = Document::new(dense);
    document.edit("delete", None, |project| cut(project, 0).ramps.clear());
    assert_eq!(document.project().scenes[0].cuts[0].actors[&actor].place.position.key_frames().len(), 7);
}

#[test]
fn a_walk_that_is_added_in_slow_motion_gets_room_and_converts_to_the_same_keys() {
    let (mut project, actor) = stage(&[30]);
    cut(&mut project, 0).ramps.push(slow(4, 40));
    let id = project.scenes[0].cuts[0].id;
    let before = player(&project);
    let walk = project.scenes[0].walk_to(&before, 10, actor, Vec3::Z * 2.0, Gait::Walk).unwrap();
    let walking = player(&project);
    let position = |player: &Player, frame: i64| player.position(&player.moment_at(frame), actor).unwrap();
    let arrival = walking.frame_of_action(id, walk.end());
    assert!(
        arrival < walking.length() && position(&walking, arrival).z > 1.999 && position(&walking, arrival - 4).z < 1.99
    );
    assert_eq!(position(&walking, 7), Vec3::ZERO);

    project.scenes[0].walk_to_keys(&walking, id, walk.id).unwrap();
    let keyed = player(&project);
    assert!((0..keyed.length()).all(|frame| position(&keyed, frame).distance(position(&walking, frame)) < 0.02));
}

#[test]
fn a_hit_stop_between_two_poses_shows_the_blow_and_never_steps_back() {
    let (mut project, actor) = stage(&[30]);
    play(&mut project, actor, "run", 0);
    let smooth = player(&project);
    cut(&mut project, 0).actors.get_mut(&actor).unwrap().acting.pose_rate = Track::Fixed(4);
    let stopped = player(&with_ramps(&project, &[stop(7, 2)]));
    for frame in 7..12 {
        assert!(apart(&pure(&stopped, frame), &pure(&smooth, 7)) < 1e-4, "{frame}");
    }
}

#[test]
fn hair_swings_on_through_a_wait_in_slow_motion() {
    let (mut project, actor) = stage(&[40]);
    play(&mut project, actor, "talk", 0);
    cut(&mut project, 0).ramps.push(slow(4, 30));
    say(&mut project, 0, 0..16, "Well?").waits = true;
    let player = player(&project);
    let mut story = Story::at(&player, 14);
    let mut last = player.frame(story.moment()).shot.figures.remove(0);
    for step in 0..14 {
        if step == 9 {
            assert!(story.proceed(&player, None));
        }
        story.advance(&player, Ticks::from_frames(1));
        let figure = player.frame(story.moment()).shot.figures.remove(0);
        assert!((1e-5..0.08).contains(&apart(&last, &figure)), "{step}");
        last = figure;
    }
}
