//! A following camera goes smoothly, keeps clear of everyone and everything, and keeps its subjects' heads in the picture.

use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Actor, Camera, Framing, Gait, Id, ShotKind, ShotSize, Walk, WalkGoal};
use koma_core::model::Bounds;
use koma_core::play::Player;

use super::seeded::{SETS, near, nearest_hit, populated, triangles, within};
use super::shots::{ASPECT, face, shows};
use super::{Staged, figure, position, to};

const CASES: usize = 36;

fn following(subjects: &[Id<Actor>], size: ShotSize) -> Framing {
    Framing {
        kind: if subjects.len() == 1 { ShotKind::Single } else { ShotKind::TwoShot },
        size,
        subject: Some(subjects[0]),
        partner: subjects.get(1).copied(),
        follow: 1.0,
        ..Framing::default()
    }
}

fn beside(leader: Id<Actor>) -> Walk {
    Walk { goal: WalkGoal::Beside, actor: Some(leader), ..Walk::default() }
}

fn cameras(player: &Player) -> Vec<Camera> {
    (0..player.length()).map(|frame| player.camera(&player.moment_at(frame))).collect()
}

/// The first thing that is wrong with a following shot, judged on the triangles and the bodies that are drawn.
fn fault_of_shot(player: &Player, subjects: &[Id<Actor>], people: &[Id<Actor>]) -> Option<String> {
    let cameras = cameras(player);
    let set = triangles(&player.sketch(&player.moment_at(0)));
    let set = near(&set, Bounds::around(cameras.iter().map(|camera| camera.position))?.grown(0.1));
    for (frame, run) in cameras.windows(3).enumerate() {
        let [before, now, after] = [0, 1, 2].map(|index| run[index].position - run[index].target);
        // As shares of the camera's distance, since that is how large they look.
        let speed = after.distance(now) / now.length();
        let jolt = (after.normalize() - 2.0 * now.normalize() + before.normalize()).length();
        if speed > 0.08 || jolt > 0.012 {
            return Some(format!("frame {frame}: the camera jumps by {speed} or jolts by {jolt}"));
        }
        let (direction, stride) = (run[1].position - run[0].position).normalize_and_length();
        if stride > 0.0 && nearest_hit(&set, run[0].position, direction) < stride + 0.03 {
            return Some(format!("frame {frame}: the camera meets the set at {}", run[0].position));
        }
    }
    for (frame, camera) in (0..).zip(&cameras).step_by(3) {
        for &person in people {
            let figure = figure(player, frame, person);
            let is_close = figure.bounds().grown(0.3).overlaps(Bounds::point(camera.position));
            if is_close && figure.points().iter().any(|point| point.position.distance(camera.position) < 0.3) {
                return Some(format!("frame {frame}: the camera is up against someone"));
            }
            let head = figure.model.head_bounds(&figure.world)?;
            let is_shown = |share: f32| {
                let place = camera.view().project(head.center() + Vec3::Y * share * head.size().y, ASPECT);
                place.is_some_and(|place| place.abs().max_element() < 1.0)
            };
            if subjects.contains(&person) && ![-0.3, 0.4].into_iter().all(is_shown) {
                return Some(format!("frame {frame}: a head is cropped"));
            }
        }
    }
    None
}

/// How many of the looks that are taken at a shot's faces, one a second, find the set in the way, and how many are taken.
fn faces_behind_the_set(player: &Player, subjects: &[Id<Actor>]) -> [usize; 2] {
    let set = triangles(&player.sketch(&player.moment_at(0)));
    let mut counts = [0, 0];
    for frame in (5..player.length()).step_by(24) {
        let frame = player.sketch(&player.moment_at(frame));
        for &subject in subjects {
            let face = face(&frame, subject);
            let (direction, distance) = (frame.shot.view.eye - face).normalize_and_length();
            counts[0] += usize::from(nearest_hit(&set, face, direction) < distance);
            counts[1] += 1;
        }
    }
    counts
}

#[test]
fn following_shots_of_random_walks_stay_smooth_and_clear_and_keep_their_heads() {
    let mut faults = Vec::new();
    let mut spoilt_as_asked = 0;
    let mut hidden = 0;
    let mut looks = 0;
    for case in 0..CASES {
        let mut random = fastrand::Rng::with_seed(2000 + case as u64);
        let (set, reach) = SETS[case % SETS.len()];
        let (mut staged, people) = populated(set, reach, 2.5, &mut random);
        let subjects = &people[..1 + case % 2];
        let player = staged.player();
        let start = position(&player, 0, people[0]);
        let mut goals: Vec<Vec3> = player.marks(&player.moment_at(0)).iter().map(|mark| mark.position).collect();
        goals.retain(|goal| (2.0..12.0).contains(&goal.distance(start)));
        let goal = random.choice(goals).unwrap_or_else(|| within(&mut random, reach));
        staged.walk(0, people[0], Walk { gait: Gait::running_if(case % 5 == 0), ..to(goal) });
        staged.walk(0, people[1], if subjects.len() == 2 { beside(people[0]) } else { to(within(&mut random, reach)) });
        let size = [ShotSize::Bust, ShotSize::Medium, ShotSize::Knee, ShotSize::Full][random.usize(..4)];
        let framing = Framing {
            side: 120.0 * random.f32() - 60.0,
            height: 25.0 * random.f32() - 10.0,
            ..following(subjects, size)
        };

        staged.project.scenes[0].cuts[0].set_framing(&Framing { clear: false, ..framing.clone() });
        spoilt_as_asked += usize::from(fault_of_shot(&staged.player(), subjects, &people).is_some());
        staged.project.scenes[0].cuts[0].set_framing(&framing);
        let player = staged.player();
        let fault = fault_of_shot(&player, subjects, &people);
        faults.extend(fault.map(|fault| format!("case {case} in the {set}, {size:?} of {}: {fault}", subjects.len())));
        let counts = faces_behind_the_set(&player, subjects);
        hidden += counts[0];
        looks += counts[1];
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(hidden * 50 <= looks, "{hidden} of {looks} faces are behind something");
    assert!(spoilt_as_asked >= 8, "only {spoilt_as_asked} needed steering");
}

#[test]
fn a_pair_is_followed_behind_the_bar_alike_by_seeking_and_however_the_shot_is_split() {
    let mut staged = Staged::in_builtin("tavern");
    let pair = [staged.add("hina", vec3(0.0, 0.0, 6.0), 180.0), staged.add("ren", vec3(0.8, 0.0, 6.0), 180.0)];
    let walk = staged.walk(0, pair[0], Walk { goal: WalkGoal::Mark, mark: "Behind the bar".into(), ..Walk::default() });
    staged.walk(0, pair[1], beside(pair[0]));
    let cut = &mut staged.project.scenes[0].cuts[0];
    cut.length = cut.length.max(420);
    cut.set_framing(&following(&pair, ShotSize::Medium));
    let whole = staged.player();
    assert_eq!(fault_of_shot(&whole, &pair, &pair), None);
    for frame in [290, 320, 350, 419] {
        let sketch = whole.sketch(&whole.moment_at(frame));
        assert!(pair.iter().all(|actor| shows(&sketch, *actor)), "frame {frame}");
    }
    let towards_the_camera = whole.camera(&whole.moment_at(419)).position - position(&whole, 419, pair[0]);
    assert!(towards_the_camera.normalize().z > 0.3, "it does not end on their faces");

    let played = cameras(&whole);
    for frame in [419, 289, 283, 20] {
        let seeking = staged.player();
        assert_eq!(seeking.camera(&seeking.moment_at(frame)), played[frame as usize], "frame {frame}");
    }
    staged.project.scenes[0].split_cut(walk.cut, 300).unwrap();
    assert_eq!(fault_of_shot(&staged.player(), &pair, &pair), None);
}

#[test]
fn a_following_shots_opening_takes_no_account_of_what_comes_long_after() {
    let opening = |length: i32| {
        let mut staged = Staged::in_builtin("tavern");
        let walker = staged.add("hina", vec3(0.0, 0.0, 6.0), 180.0);
        staged.walk(0, walker, Walk { goal: WalkGoal::Mark, mark: "Behind the bar".into(), ..Walk::default() });
        let cut = &mut staged.project.scenes[0].cuts[0];
        cut.length = length;
        cut.set_framing(&following(&[walker], ShotSize::Medium));
        let player = staged.player();
        [0, 140, 280].map(|frame| player.camera(&player.moment_at(frame)))
    };
    assert_eq!(opening(480), opening(20_000));
}
