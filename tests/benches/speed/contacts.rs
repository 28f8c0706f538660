//! What contacts add to an actor's frame, and the time that it takes to solve actions.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, Result};
use glam::{Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::assets::Library;
use koma_core::document::{
    Action, ActionKind, Actor, AssetPath, Id, Limb, MotionClip, MotionSource, Pin, Project, Target, Track,
};
use koma_core::play::Player;

use crate::measuring::{median, side_by_side, timed};

const FRAMES: i32 = 240;
const ROUNDS: usize = 21;

fn add(project: &mut Project, model: &AssetPath, position: Vec3, is_prop: bool) -> Id<Actor> {
    let character = project.import_character(model, "someone");
    let actor = Actor { character: Some(character), is_prop, ..Actor::default() };
    let id = actor.id;
    project.scenes[0].actors.push(actor);
    project.scenes[0].cuts[0].actors.entry(id).or_default().place.position = Track::Fixed(position);
    id
}

/// Two who stand close, talk and look at each other.
fn talking(model: &AssetPath) -> (Project, [Id<Actor>; 2]) {
    let mut project = Project::default();
    project.scenes[0].cuts[0].length = FRAMES;
    let people = [-0.25, 0.25].map(|x| add(&mut project, model, Vec3::X * x, false));
    for (actor, other, heading) in [(people[0], people[1], 90.0), (people[1], people[0], -90.0)] {
        let performance = project.scenes[0].cuts[0].actors.entry(actor).or_default();
        performance.place.rotation = Track::Fixed(Vec3::Y * heading);
        performance.gaze.target = Track::Fixed(Target::Actor(other));
        performance.motions.push(MotionClip { source: MotionSource::Builtin("talk".into()), ..MotionClip::default() });
    }
    (project, people)
}

fn frames(model: &AssetPath) {
    let (plain, people) = talking(model);
    let pin = || Pin { length: FRAMES, ease_in: 0, ..Pin::default() };
    let mut on_the_set = plain.clone();
    let mut seated = plain.clone();
    let mut on_the_other = plain.clone();
    for actor in people {
        on_the_set.scenes[0].cuts[0].actors.entry(actor).or_default().pins.push(Pin {
            point: Vec3::Y * 0.75,
            normal: Vec3::Y,
            ..pin()
        });
        let posture = &mut seated.scenes[0].cuts[0].actors.entry(actor).or_default().posture;
        posture.seated = Track::Fixed(1.0);
        posture.right_carry = Track::Fixed(1.0);
    }
    let shoulder =
        Pin { target: Some(people[1]), bone: "leftUpperArm".into(), normal: Vec3::Y, limb: Limb::RightHand, ..pin() };
    on_the_other.scenes[0].cuts[0].actors.entry(people[0]).or_default().pins.push(shoulder);

    let library = Library::load(&plain);
    let [mut a, mut b, mut c, mut d] = [&plain, &on_the_set, &seated, &on_the_other].map(|project| {
        let library = &library;
        move || {
            let player = Player::new(project, &project.scenes[0], library);
            for frame in 0..FRAMES {
                black_box(player.bare_frame(&player.moment_at(frame.into())));
            }
        }
    });
    let [plain, others @ ..] = side_by_side(ROUNDS, [&mut a, &mut b, &mut c, &mut d]);
    let [on_the_set, seated, on_the_other] = others.map(|time| 100.0 * (time.div_duration_f64(plain) - 1.0));
    println!(
        "{}: {:.1?} an actor's frame. A hand on the set adds {on_the_set:.1}%, sitting and carrying {seated:.1}%, a hand on the other {on_the_other:.1}%",
        model.short_name(),
        plain / (2 * FRAMES as u32),
    );
}

/// Eight actions in one cut, compiled from nothing as after an edit.
fn solving() -> Result<()> {
    use ActionKind::*;
    let builtin = |name: &str| AssetPath::Builtin(name.into());
    let mut project = Project::default();
    let [hina, ren] =
        [("hina", -1.5), ("ren", 1.5)].map(|(name, x)| add(&mut project, &builtin(name), Vec3::X * x, false));
    let [_, chair, stool, mug] =
        [("table", Vec3::ZERO), ("chair", Vec3::Z * -0.68), ("stool", Vec3::Z * 0.68), ("mug", vec3(0.0, 0.7, -0.2))]
            .map(|(name, place)| add(&mut project, &builtin(name), place, true));
    let script = [
        (hina, Sit, Some(chair)),
        (ren, Sit, Some(stool)),
        (hina, Slide, Some(ren)),
        (ren, Drink, None),
        (ren, PutDown, None),
        (hina, Grab, Some(ren)),
        (ren, Punch, Some(hina)),
        (hina, Kick, Some(ren)),
    ];
    let cut = &mut project.scenes[0].cuts[0];
    cut.length = 900;
    for (start, (actor, kind, target)) in (0..).zip(script) {
        let action = Action { kind, start, target, prop: kind.uses_a_prop().then_some(mug), ..Action::default() };
        cut.actors.entry(actor).or_default().actions.push(action);
    }
    let library = Library::load(&project);
    let cut = project.scenes[0].cuts.first().context("there is no cut")?.id;
    let solve = || Player::new(&project, &project.scenes[0], &library).actions(cut).len();
    println!("Solving {} actions: {:.1?}", solve(), median(&[(); 9].map(|()| timed(solve))));
    Ok(())
}

pub(crate) fn run() -> Result<()> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(std::env::var_os("KOMA_SHARED").unwrap_or("../shared".into()));
    let corpus = ["Test-Kun.vrm", "Godette_vrm_v4.vrm"].map(|name| shared.join("corpus/vrm").join(name));
    if !corpus.iter().all(|path| path.is_file()) {
        println!("Test-Kun and Godette are skipped: they need the corpus, in ../shared or $KOMA_SHARED");
    }
    let builtin = ["hina", "ren", "mio"].map(|name| AssetPath::Builtin(name.into()));
    for model in builtin.into_iter().chain(corpus.into_iter().filter(|path| path.is_file()).map(AssetPath::File)) {
        frames(&model);
    }
    solving()
}
