//! Planted feet stay where they are. A foot is judged by its mesh alone: whatever part of it is on the ground must not move.

use std::path::PathBuf;
use std::time::Duration;

use glam::{Affine3A, Vec3, vec3};
use koma_authoring::prelude::*;
use koma_core::document::{Actor, AssetPath, Ending, Gait, Id, Mask, MotionClip, MotionSource, Walk};
use koma_core::frame::Figure;
use koma_core::geometry::Solids;
use koma_core::model::{Bone, Model, Side};
use koma_core::motion::{Controller, Rig};

use super::house::slope;
use super::{Staged, assert_faces, assert_near, bone, figure, position, to};
use crate::support::{frame_at, shared};

/// Metres. A point that is nearer than this to the ground is on it.
const CONTACT: f32 = 0.003;
pub(super) const MAX_SLIDE: f32 = 0.01;

/// The built-in cast, and two characters by other people if they are there.
pub(super) fn cast() -> Vec<AssetPath> {
    let corpus = shared()
        .into_iter()
        .flat_map(|folder| ["Test-Kun.vrm", "Godette_vrm_v4.vrm"].map(|name| folder.join("corpus/vrm").join(name)));
    ["hina", "ren", "mio"]
        .map(|name| AssetPath::Builtin(name.into()))
        .into_iter()
        .chain(corpus.map(AssetPath::File))
        .collect()
}

impl Staged {
    /// Has the first character played by a model.
    pub(super) fn recast(&mut self, model: &AssetPath) {
        self.project.characters[0].model = Some(model.clone());
    }

    /// Adds a built-in motion to the first cut.
    pub(super) fn play(&mut self, actor: Id<Actor>, motion: &str, options: MotionClip) {
        let clip = MotionClip { source: MotionSource::Builtin(motion.into()), ..options };
        self.project.scenes[0].cuts[0].actors.entry(actor).or_default().motions.push(clip);
    }

    fn last(&mut self, frames: i32) {
        self.project.scenes[0].cuts[0].length = frames;
    }

    /// Adds walks to the first cut, each at its own start.
    fn go_on_walks(&mut self, actor: Id<Actor>, walks: impl IntoIterator<Item = Walk>) {
        self.project.scenes[0].cuts[0].actors.entry(actor).or_default().walks.extend(walks);
    }

    fn tracks(&self, actor: Id<Actor>) -> Tracks {
        let player = self.player();
        let figures: Vec<Figure> = (0..player.length()).map(|frame| figure(&player, frame, actor)).collect();
        Tracks::of(&figures, &player.solids(&player.moment_at(0)))
    }
}

fn from(start: i32) -> MotionClip {
    MotionClip { start, fade: 6, ..MotionClip::default() }
}

#[derive(Clone)]
struct SoleVertex {
    part: usize,
    position: Vec3,
    /// Of the foot's own joints.
    weights: Vec<(usize, f32)>,
}

/// Some of the vertices of the underside of a foot.
fn sole(model: &Model, side: Side) -> Vec<SoleVertex> {
    let world = model.world_transforms(&model.rest_pose(), Affine3A::IDENTITY);
    let foot = model.bone(Bone::LeftFoot.on(side)).unwrap();
    let ankle = Vec3::from(world[foot].translation);
    let mut low = Vec::new();
    for (index, part) in model.parts.iter().enumerate() {
        let points = model.deform(part, &world, &model.rest_pose().weights).into_iter().enumerate();
        let under = points.filter(|(_, point)| point.y < 0.4 * ankle.y && point.x * ankle.x > 0.0);
        for (vertex, _) in under {
            // A heel that the shin partly moves is stretched as the knee bends, though the foot stays where it is.
            let joints = &model.skins[part.skin.unwrap()].joints;
            let is_of_the_foot = |(joint, _): &(usize, f32)| model.ancestry(joints[*joint]).any(|node| node == foot);
            let weights: Vec<(usize, f32)> =
                model.meshes[part.mesh].influences_of(vertex).filter(is_of_the_foot).collect();
            let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
            let weights = weights.into_iter().map(|(joint, weight)| (joint, weight / total)).collect();
            low.extend((total > 0.5).then_some(SoleVertex {
                part: index,
                position: model.meshes[part.mesh].vertices[vertex].position,
                weights,
            }));
        }
    }
    low.iter().step_by(low.len().div_ceil(150)).cloned().collect()
}

/// What the soles did through some frames.
#[derive(Debug, Default)]
pub(super) struct Tracks {
    /// The furthest that a point went while it stayed on the ground, and the frame by which it had.
    pub(super) slide: (f32, usize),
    /// The deepest that a point was in the ground, and when.
    depth: (f32, usize),
    /// The share of the frames on which some point was on the ground, or within a centimetre of it.
    pub(super) borne: f32,
    /// How many times a foot left the ground altogether.
    steps: usize,
}

impl Tracks {
    pub(super) fn of(figures: &[Figure], solids: &Solids) -> Self {
        let model = &figures[0].model;
        let mut tracks = Self::default();
        let mut is_borne = vec![false; figures.len()];
        for vertices in Side::BOTH.map(|side| sole(model, side)) {
            let mut touched: Vec<Option<Vec3>> = vec![None; vertices.len()];
            for (frame, figure) in figures.iter().enumerate() {
                let palettes: Vec<_> = model.parts.iter().map(|part| model.palette(part, &figure.world)).collect();
                let was_down = touched.iter().any(Option::is_some);
                for (SoleVertex { part, position, weights }, touched) in vertices.iter().zip(&mut touched) {
                    let skinned =
                        |(joint, weight): &(usize, f32)| palettes[*part][*joint].transform_point3(*position) * *weight;
                    let point: Vec3 = weights.iter().map(skinned).sum();
                    let gap = point.y - solids.ground_below(point).unwrap().point.y;
                    is_borne[frame] |= gap < 0.01;
                    if -gap > tracks.depth.0 {
                        tracks.depth = (-gap, frame);
                    }
                    *touched = (gap < CONTACT).then(|| touched.unwrap_or(point));
                    let slide = touched.map_or(0.0, |first| (point - first).with_y(0.0).length());
                    if slide > tracks.slide.0 {
                        tracks.slide = (slide, frame);
                    }
                }
                tracks.steps += usize::from(was_down && touched.iter().all(Option::is_none));
            }
        }
        tracks.borne = is_borne.iter().filter(|is_borne| **is_borne).count() as f32 / figures.len() as f32;
        tracks
    }

    /// Whether the feet neither slid nor sank, and bore the body on at least a share of the frames.
    fn is_planted(&self, borne: f32) -> bool {
        self.slide.0 < MAX_SLIDE && self.depth.0 < 0.02 && self.borne >= borne
    }
}

/// Plays a scene with each of the cast, and fails with all whose tracks are not good.
#[track_caller]
fn assert_for_all(staged: &mut Staged, actor: Id<Actor>, is_good: impl Fn(&Tracks) -> bool) {
    let mut faults = Vec::new();
    for model in cast() {
        staged.recast(&model);
        let tracks = staged.tracks(actor);
        if !is_good(&tracks) {
            faults.push(format!("{model:?}: {tracks:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn alone(mut staged: Staged, place: Vec3, heading: f32) -> (Staged, Id<Actor>) {
    let actor = staged.add("hina", place, heading);
    (staged, actor)
}

#[test]
fn standing_motions_keep_one_pair_of_prints_on_any_body() {
    let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 30.0);
    for (index, motion) in ["hand-on-hip", "bow", "laugh", "talk", "think"].into_iter().enumerate() {
        staged.play(actor, motion, from(12 + 36 * index as i32));
    }
    staged.last(200);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(1.0) && tracks.steps == 0);
}

#[test]
fn a_foot_steps_between_motions_whose_prints_differ_on_any_layer() {
    let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 0.0);
    staged.play(actor, "talk", MotionClip { mirror: true, ..from(6) });
    staged.play(actor, "sword-ready", from(36));
    staged.play(actor, "idle", from(66));
    staged.play(actor, "sword-swing", MotionClip { mask: Mask::Over, ending: Ending::Release, ..from(96) });
    staged.last(170);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(1.0) && (10..=14).contains(&tracks.steps));
}

#[test]
fn a_walk_sets_off_turns_corners_and_stops_without_sliding() {
    let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 170.0);
    let walk =
        Walk { start: 6, via: vec![vec3(0.0, 0.0, 1.2)], turns: true, heading: -30.0, ..to(vec3(1.2, 0.0, 1.3)) };
    staged.go_on_walks(actor, [walk]);
    staged.last(160);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(0.94) && tracks.steps >= 4);
}

#[test]
fn a_run_does_not_slide() {
    let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 0.0);
    staged
        .go_on_walks(actor, [Walk { start: 6, gait: Gait::Run, via: vec![Vec3::Z * 3.0], ..to(vec3(2.0, 0.0, 5.0)) }]);
    staged.last(120);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(0.6) && tracks.steps >= 5);
}

#[test]
fn short_ways_in_any_direction_and_turns_on_the_spot_are_made_in_steps() {
    let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 0.0);
    let goals = [(0.0, -0.2, 0.0), (0.35, -0.2, 0.0), (0.3, -0.15, 0.0), (0.3, -0.15, 100.0), (0.1, 0.1, -70.0)];
    let walk = |(index, (x, z, heading)): (usize, (f32, f32, f32))| Walk {
        start: 4 + 48 * index as i32,
        turns: true,
        heading,
        ..to(vec3(x, 0.0, z))
    };
    staged.go_on_walks(actor, goals.into_iter().enumerate().map(walk));
    staged.last(250);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(1.0) && (10..=30).contains(&tracks.steps));

    let player = staged.player();
    for frame in 0..96 {
        let figure = figure(&player, frame, actor);
        assert_faces(&figure, 0.0);
        assert!(
            bone(&figure, Bone::LeftFoot).x > bone(&figure, Bone::RightFoot).x + 0.05,
            "the legs cross on frame {frame}"
        );
    }
}

#[test]
fn feet_stay_on_a_slope_going_up_across_and_down() {
    let (mut staged, actor) = alone(Staged::in_model(&slope()), vec3(0.4, 0.1, 0.0), 90.0);
    let via = vec![vec3(1.6, 0.53, 0.0), vec3(1.7, 0.57, 0.8)];
    staged.go_on_walks(actor, [Walk { via, ..to(vec3(0.5, 0.17, 0.9)) }]);
    staged.last(190);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(0.95) && tracks.steps >= 5);
}

#[test]
fn feet_stay_on_stairs_going_up_and_down() {
    let (mut staged, actor) = alone(Staged::in_house(), vec3(-4.4, 0.0, 1.4), 180.0);
    staged.go_on_walks(actor, [to(vec3(-4.4, 0.9, -0.36)), Walk { start: 130, ..to(vec3(-4.4, 0.0, 1.5)) }]);
    staged.last(280);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(0.95) && tracks.steps >= 8);
}

#[test]
fn motions_that_travel_and_turn_do_not_slide() {
    let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 0.0);
    for (start, motion) in [(4, "walk"), (50, "turn-left"), (90, "walk-right"), (130, "idle"), (150, "sit-down")] {
        let ending = if motion == "sit-down" { Ending::Hold } else { Ending::Loop };
        staged.play(actor, motion, MotionClip { ending, ..from(start) });
    }
    staged.last(200);
    assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(0.95) && tracks.steps >= 8);
}

#[test]
fn imported_motions_do_not_slide() {
    let Some(folder) = shared() else { return };
    for (file, borne) in [("cmu_91_48.fbx", 0.5), ("mocopi-mobile-arm-raise-turn.bvh", 0.95), ("idle_loop.vrma", 1.0)] {
        let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 0.0);
        staged.import(actor, folder.join("corpus/motion").join(file));
        staged.last(120);
        assert_for_all(&mut staged, actor, |tracks| tracks.is_planted(borne));
    }
}

impl Staged {
    /// Starts a file's first motion on the first frame.
    pub(super) fn import(&mut self, actor: Id<Actor>, file: PathBuf) {
        let model =
            koma_core::formats::read_model(&koma_core::assets::FolderSource, &file, &Default::default()).unwrap();
        let source = MotionSource::Imported(self.project.import_motions(&AssetPath::File(file), &model)[0]);
        let clip = MotionClip { source, ending: Ending::Hold, ..MotionClip::default() };
        self.project.scenes[0].cuts[0].actors.entry(actor).or_default().motions.push(clip);
    }
}

#[test]
fn feet_go_on_across_cuts_and_are_the_same_however_a_frame_is_reached() {
    let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 120.0);
    staged.go_on_walks(actor, [Walk { start: 2, ..to(Vec3::Z * 1.2) }]);
    staged.play(actor, "sword-ready", from(80));
    staged.last(110);
    let whole = staged.player();
    // In the turn, in the stride, at the stop, and between the two steps into the stance.
    for frame in [86, 46, 25, 10] {
        let first = staged.project.scenes[0].cuts[0].id;
        staged.project.scenes[0].split_cut(first, frame).unwrap();
    }
    let split = staged.player();
    for frame in (0..110).rev() {
        for foot in [Bone::LeftFoot, Bone::RightFoot] {
            assert_near(bone(&figure(&split, frame, actor), foot), bone(&figure(&whole, frame, actor), foot), 2e-3);
        }
    }
    let played: Vec<_> = (0..=50).map(|frame| frame_at(&whole, frame)).collect();
    staged.project.scenes[0].cuts = whole.scene().cuts.clone();
    assert!(frame_at(&staged.player(), 50) == played[50]);
}

#[test]
fn someone_who_is_slid_by_keys_or_walks_on_the_spot_keeps_the_pose_of_their_motion() {
    for motion in ["idle", "walk"] {
        let (mut staged, actor) = alone(Staged::on_plain_ground(), Vec3::ZERO, 0.0);
        staged.play(actor, motion, MotionClip { travel: false, ..MotionClip::default() });
        let still = staged.player();
        staged.key_positions(actor, &[(0, Vec3::ZERO), (30, vec3(2.0, 0.0, -1.0))]);
        let slid = staged.player();
        let mut feet = Vec::new();
        for frame in 0..40 {
            let foot = bone(&figure(&still, frame, actor), Bone::LeftFoot);
            assert_near(bone(&figure(&slid, frame, actor), Bone::LeftFoot) - position(&slid, frame, actor), foot, 1e-3);
            feet.push(foot.z);
        }
        let stride = feet.iter().copied().fold(f32::MIN, f32::max) - feet.iter().copied().fold(f32::MAX, f32::min);
        assert_eq!(stride > 0.35, motion == "walk", "{stride}");
    }
}

#[test]
fn a_live_body_that_is_afoot_keeps_its_prints_and_any_other_is_carried() {
    let library = koma_core::assets::Library::default();
    let builtin = |name: &str| library.model(&AssetPath::Builtin(name.into())).unwrap();
    for is_afoot in [true, false] {
        let mut body = Controller::new(Rig::new(&builtin("ren")), koma_core::base::time::FrameRate::FILM);
        body.is_afoot = is_afoot;
        let mut figures = Vec::new();
        for tick in 0..240 {
            // It walks a fifth too slowly for its motion, stops dead, and turns round.
            match tick {
                10 => body.play(&builtin("walk"), 0, &MotionClip { travel: false, ..from(0) }),
                130 => body.stop(MotionClip::default().layer(), 6),
                170..210 => body.placement *= Affine3A::from_rotation_y(0.04),
                _ => {}
            }
            body.velocity = if (10..130).contains(&tick) { Vec3::Z * 0.8 } else { Vec3::ZERO };
            body.placement = Affine3A::from_translation(body.velocity / 60.0) * body.placement;
            body.advance(Duration::from_secs_f64(1.0 / 60.0));
            figures.push(body.figure());
        }
        let tracks = Tracks::of(&figures, &Solids::flat(0.0));
        assert!(if is_afoot { tracks.is_planted(0.95) } else { tracks.slide.0 > 0.1 }, "{tracks:?}");
    }
}
