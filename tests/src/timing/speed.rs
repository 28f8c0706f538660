//! An actor's keyed speed.

use koma_core::document::{Actor, Ease, Ending, Group, Id, Project, Value};
use koma_core::frame::Figure;
use koma_core::model::Bone;

use super::{apart, assert_survives_splits, cut, play, pure, stage};
use crate::support::humanoid::position;
use crate::support::player;

fn key_speeds(project: &mut Project, actor: Id<Actor>, ease: Ease, keys: &[(i32, f32)]) {
    let track = Group::Acting(actor).track("speed");
    for &(frame, speed) in keys {
        cut(project, 0).key_value(&track, frame, Value::Number(speed));
        cut(project, 0).edit_track(&track, |track| track.set_ease(frame, ease));
    }
}

#[test]
fn speed_is_summed_so_that_pose_and_travel_follow_it_into_the_next_cut() {
    let (mut project, actor) = stage(&[30, 60]);
    play(&mut project, actor, "run", 0);
    let plain = player(&project);
    // Ten frames at full speed, ten that slow to a stop, and ten that rise to three times.
    key_speeds(&mut project, actor, Ease::Linear, &[(10, 1.0), (20, 0.0), (30, 3.0)]);
    let keyed = player(&project);
    for (frame, same) in [(40, 60), (10, 10), (20, 15), (30, 30), (31, 33)] {
        // Feet are planted frame by frame, so the legs differ a little at another speed.
        let keyed = pure(&keyed, frame);
        let plain = pure(&plain, same);
        let hand = |figure: &Figure| position(figure, Bone::LeftHand) - position(figure, Bone::Hips);
        assert!(
            keyed.placement.abs_diff_eq(plain.placement, 1e-3) && hand(&keyed).distance(hand(&plain)) < 1e-3,
            "{frame}"
        );
        assert!(apart(&keyed, &plain) < 0.1, "{frame}");
    }
    assert!(pure(&keyed, 40).placement.translation.z > 3.0);
    assert_survives_splits(&project, &[5, 14, 20, 27]);
}

#[test]
fn a_gesture_ends_when_it_has_been_played_through_and_never_while_it_is_stopped() {
    let (mut project, actor) = stage(&[400]);
    play(&mut project, actor, "wave", 4);
    cut(&mut project, 0).actors.get_mut(&actor).unwrap().motions[0].ending = Ending::Release;
    let id = project.scenes[0].cuts[0].id;
    let end = |project: &Project| player(project).clip_spans(id, actor)[0].frames.end;
    let natural = end(&project);
    key_speeds(&mut project, actor, Ease::Hold, &[(0, 1.0), (10, 0.0), (30, 1.0)]);
    assert_eq!(end(&project), natural + 20);
    assert_survives_splits(&project, &[20, natural + 18]);
    key_speeds(&mut project, actor, Ease::Hold, &[(30, 0.0)]);
    assert_eq!(end(&project), 400);
}
