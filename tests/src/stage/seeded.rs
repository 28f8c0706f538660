//! Random walks and shots in the built-in sets, judged on the triangles that are drawn and not on the solver's own geometry.

use glam::{Quat, Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Actor, Framing, Gait, Id, ShotKind, ShotSize, Walk, WalkGoal};
use koma_core::frame::Frame;
use koma_core::geometry::BodySize;
use koma_core::model::hit_triangle;
use koma_core::model::{AlphaMode, Bounds};
use koma_core::play::{Player, WalkFault};

use super::shots::{shows, why_unseen};
use super::{Staged, position, to};
use crate::support::frame_at;

/// Each set, with the metres round its middle within which people are put.
pub(super) const SETS: [(&str, f32); 3] = [("town", 11.0), ("tavern", 5.5), ("hilltop", 9.0)];
const CASES: usize = 200;

pub(super) fn within(random: &mut fastrand::Rng, reach: f32) -> Vec3 {
    vec3(2.0 * random.f32() - 1.0, 0.0, 2.0 * random.f32() - 1.0) * reach
}

/// Three people and two props, where there is room for them.
pub(super) fn populated(set: &str, reach: f32, spread: f32, random: &mut fastrand::Rng) -> (Staged, Vec<Id<Actor>>) {
    let mut staged = Staged::in_builtin(set);
    let middle = within(random, reach - spread);
    let mut places = Vec::new();
    let mut actors = Vec::new();
    for model in ["barrel", "table", "hina", "ren", "mio"] {
        let player = staged.player();
        let wanted = middle + within(random, spread);
        let solids = player.solids(&player.moment_at(0));
        let anchor = places.get(2).copied().unwrap_or(Vec3::ZERO);
        let place = solids.standing_place(anchor, wanted, BodySize { radius: 0.3, height: 1.75 }, &places);
        let place =
            place.unwrap_or_else(|| panic!("no room near {wanted} in the {set}, from {anchor}, among {places:?}"));
        places.push(place);
        actors.push(staged.add(model, place, 360.0 * random.f32()));
    }
    (staged, actors.split_off(2))
}

/// The opaque triangles of the scenery and the props.
pub(super) fn triangles(frame: &Frame) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    for figure in frame.shot.everything().filter(|figure| figure.model.humanoid.is_none()) {
        for part in figure.shown_parts() {
            let mesh = &figure.model.meshes[part.mesh];
            let points = figure.model.deform(part, &figure.world, &figure.weights);
            let opaque = mesh
                .primitives
                .iter()
                .filter(|primitive| figure.model.materials[primitive.material].alpha == AlphaMode::Opaque);
            let corners = opaque.flat_map(|primitive| mesh.indices_of(primitive).as_chunks::<3>().0);
            triangles.extend(corners.map(|corners| corners.map(|corner| points[corner as usize])));
        }
    }
    triangles
}

pub(super) fn near(triangles: &[[Vec3; 3]], bounds: Bounds) -> Vec<[Vec3; 3]> {
    triangles.iter().copied().filter(|corners| Bounds::around(*corners).unwrap().overlaps(bounds)).collect()
}

pub(super) fn nearest_hit(triangles: &[[Vec3; 3]], origin: Vec3, direction: Vec3) -> f32 {
    triangles.iter().filter_map(|corners| hit_triangle(origin, direction, *corners)).fold(f32::MAX, f32::min)
}

/// What is wrong with how someone stands on a frame, if anything is.
fn fault_of_stance(triangles: &[[Vec3; 3]], feet: Vec3, height: f32) -> Option<&'static str> {
    let around = near(triangles, Bounds { min: feet - 0.4, max: feet + vec3(0.4, height, 0.4) });
    let knee = feet + Vec3::Y * 0.45;
    let spokes = (0..8).map(|spoke| Quat::from_rotation_y(spoke as f32 * std::f32::consts::FRAC_PI_4) * Vec3::Z);
    let mut rays = spokes.flat_map(|spoke| [0.0, 0.25, 0.5].map(|share| (knee + Vec3::Y * share * height, spoke)));
    if nearest_hit(&around, knee, Vec3::Y) < 0.9 * height - 0.45
        || rays.any(|(origin, spoke)| nearest_hit(&around, origin, spoke) < 0.1)
    {
        return Some("in something");
    }
    let ground =
        [0.0, 0.03, -0.03].map(|aside| nearest_hit(&around, knee + aside + 1e-3 - Vec3::Y * aside, Vec3::NEG_Y));
    ground.iter().all(|depth| (depth - 0.45).abs() > 0.18).then_some("off the ground")
}

#[test]
fn in_two_hundred_walks_nobody_enters_anything_or_anyone() {
    let mut faults = Vec::new();
    let mut arrivals = 0;
    let mut detours = 0;
    // Each case has two walks.
    for case in 0..CASES / 2 {
        let mut random = fastrand::Rng::with_seed(case as u64);
        let (set, reach) = SETS[case % SETS.len()];
        let (mut staged, people) = populated(set, reach, 3.5, &mut random);
        let cut = &mut staged.project.scenes[0].cuts[0];
        for (index, actor) in people[..2].iter().enumerate() {
            let walk = match (index, case % 5) {
                (1, 0) => Walk { goal: WalkGoal::Beside, actor: Some(people[0]), ..Walk::default() },
                (1, 1) => Walk { goal: WalkGoal::Actor, actor: Some(people[2]), ..Walk::default() },
                _ => Walk {
                    start: random.i32(0..20),
                    gait: Gait::running_if(random.u8(0..4) == 0),
                    ..to(within(&mut random, reach))
                },
            };
            cut.actors.get_mut(actor).unwrap().walks.push(walk);
        }
        cut.length = 1000;
        let id = cut.id;

        let player = staged.player();
        let triangles = triangles(&player.sketch(&player.moment_at(0)));
        assert_eq!(player.walks(id).len(), 2);
        for walk in player.walks(id) {
            arrivals += usize::from(walk.fault.is_none());
            detours += usize::from(walk.path.length() > walk.steps[0].position.distance(walk.path.end()) + 0.1);
            let height = BodySize::of(player.rig(walk.actor).unwrap().model(), 1.0).height;
            let along = near(&triangles, Bounds::around(walk.path.points().iter().copied()).unwrap().grown(2.0));
            let mut found = (walk.start..=walk.end()).step_by(2).filter_map(|frame| {
                let feet = position(&player, frame, walk.actor);
                let others = people.iter().filter(|other| **other != walk.actor);
                let is_in_someone = others.clone().any(|other| position(&player, frame, *other).distance(feet) < 0.3);
                let is_reported =
                    player.walks(id).iter().any(|walk| matches!(walk.fault, Some(WalkFault::RunsInto(_))));
                let fault =
                    fault_of_stance(&along, feet, height).or((is_in_someone && !is_reported).then_some("in someone"))?;
                Some(format!("case {case} in the {set}, frame {frame}: {fault} at {feet}"))
            });
            faults.extend(found.next());
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(arrivals >= 160 && detours >= 50, "{arrivals} arrive, and {detours} go round something");
}

#[test]
fn in_two_hundred_shots_no_subject_is_hidden_and_no_camera_is_in_a_wall() {
    let mut faults = Vec::new();
    let mut hidden_as_asked = 0;
    for case in 0..CASES / 4 {
        let mut random = fastrand::Rng::with_seed(1000 + case as u64);
        let (set, reach) = SETS[case % SETS.len()];
        let (mut staged, mut people) = populated(set, reach, 1.8, &mut random);
        let triangles = triangles(&frame_at(&staged.player(), 0));
        for _ in 0..4 {
            random.shuffle(&mut people);
            let framing = Framing {
                kind: ShotKind::ALL[random.usize(1..ShotKind::ALL.len())],
                size: ShotSize::ALL[random.usize(..ShotSize::ALL.len())],
                subject: Some(people[0]),
                partner: Some(people[1]),
                side: 120.0 * random.f32() - 60.0,
                height: 45.0 * random.f32() - 20.0,
                ..Framing::default()
            };
            let subjects = &people[..[1, 2, 3]
                [usize::from(framing.kind == ShotKind::TwoShot) + 2 * usize::from(framing.kind == ShotKind::Group)]];
            let mut film = |clear: bool| {
                staged.project.scenes[0].cuts[0].set_framing(&Framing { clear, ..framing.clone() });
                let player = staged.player();
                player.sketch(&player.moment_at(0))
            };
            let as_asked = film(false);
            hidden_as_asked += usize::from(!subjects.iter().all(|subject| shows(&as_asked, *subject)));
            let frame = film(true);
            let eye = frame.shot.view.eye;
            let around = near(&triangles, Bounds::point(eye).grown(0.1));
            let is_in_a_wall =
                Vec3::AXES.iter().flat_map(|axis| [*axis, -*axis]).any(|way| nearest_hit(&around, eye, way) < 0.05);
            let fault = subjects
                .iter()
                .find_map(|subject| why_unseen(&frame, *subject))
                .or(is_in_a_wall.then(|| "in a wall".into()));
            faults.extend(fault.map(|fault| {
                format!("case {case} in the {set}, {:?} {:?} from {eye}: {fault}", framing.kind, framing.size)
            }));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(hidden_as_asked >= 40, "only {hidden_as_asked} needed clearing");
}

#[test]
fn seeking_equals_playing_through_walks_and_a_following_shot() {
    for (seed, (set, reach)) in (0..).zip(SETS) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut staged, people) = populated(set, reach, 2.5, &mut random);
        let walk = staged.walk(0, people[0], to(within(&mut random, 4.0)));
        staged.walk(0, people[1], Walk { goal: WalkGoal::Beside, actor: Some(people[0]), ..Walk::default() });
        let scene = &mut staged.project.scenes[0];
        scene.cuts[0].set_framing(&Framing {
            kind: ShotKind::Single,
            subject: Some(people[0]),
            follow: 1.0,
            ..Framing::default()
        });
        scene.split_cut(walk.cut, walk.end() / 2).unwrap();

        let playing = staged.player();
        let played: Vec<Frame> = (0..playing.length()).map(|frame| frame_at(&playing, frame)).collect();
        let seeking = Player::new(&staged.project, &staged.project.scenes[0], &koma_core::assets::Library::default());
        for _ in 0..6 {
            let frame = random.usize(..played.len());
            assert!(
                frame_at(&seeking, frame as i64).shot.view == played[frame].shot.view,
                "frame {frame} in the {set}"
            );
            assert!(
                frame_at(&seeking, frame as i64).shot.figures == played[frame].shot.figures,
                "frame {frame} in the {set}"
            );
        }
    }
}
