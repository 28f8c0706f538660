//! Holds that are placed by hand.

use koma_core::document::{Actor, Id, Lane, PoseHold, Project, Track};

use super::{apart, assert_survives_splits, cut, play, pure, shown, stage};
use crate::directing::say;
use crate::support::player;

fn hold(project: &mut Project, actor: Id<Actor>, start: i32, length: i32) {
    cut(project, 0).actors.entry(actor).or_default().holds.push(PoseHold { id: Id::new(), start, length });
}

#[test]
fn a_hold_keeps_body_hair_and_place_while_the_mouth_goes_on_and_then_catches_up() {
    let (mut project, actor) = stage(&[40]);
    play(&mut project, actor, "run", 0);
    say(&mut project, 0, 0..36, "A big open mouth, and more and more");
    let plain = player(&project);
    hold(&mut project, actor, 9, 6);
    hold(&mut project, actor, 13, 5);
    let held = player(&project);
    for (frame, same) in [(8, 8), (9, 9), (12, 9), (17, 9), (18, 18)] {
        assert!(apart(&shown(&held, frame), &shown(&plain, same)) < 1e-5, "{frame}");
    }
    assert!((10..18).any(|frame| shown(&held, frame).weights != shown(&held, 9).weights));
    assert_eq!(held.held(&held.moment_at(16), actor).time.frame(), 9);

    project.scenes[0].lanes.disabled.insert(Lane::Holds(actor));
    assert_eq!(pure(&player(&project), 12), pure(&plain, 12));
}

#[test]
fn a_hold_keeps_the_pose_that_the_pose_rate_shows_and_lasts_through_a_split() {
    let (mut project, actor) = stage(&[30]);
    play(&mut project, actor, "run", 0);
    let plain = player(&project);
    hold(&mut project, actor, 9, 6);
    assert_survives_splits(&project, &[9, 12, 15]);
    cut(&mut project, 0).actors.get_mut(&actor).unwrap().acting.pose_rate = Track::Fixed(12);
    let held = player(&project);
    for (frame, same) in [(9, 8), (14, 8), (15, 14), (16, 16)] {
        assert_eq!(pure(&held, frame), pure(&plain, same), "{frame}");
    }
}
