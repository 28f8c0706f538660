//! Two clips sampled, blended and taken to model space for 1,000 characters, by Koma and in the plain way.

use std::hint::black_box;

use anyhow::{Result, ensure};
use base64::Engine;
use glam::{Affine3A, Mat4, Quat, Vec3, vec3};
use koma_core::assets::FolderSource;
use koma_core::base::Progress;
use koma_core::formats::parse_model;
use koma_core::model::{Model, Pose};
use serde_json::json;

use crate::measuring::side_by_side;

const CHARACTERS: usize = 1000;
const ROUNDS: usize = 101;
/// Three seconds at 30 a second.
const KEYS: usize = 91;
const SECONDS: f32 = 3.0;
/// A spine and head, eyes, two legs and two arms with fingers: the joint that each chain hangs from, and its length.
const CHAINS: [(usize, usize); 17] = [
    (0, 6),
    (5, 1),
    (5, 1),
    (0, 5),
    (0, 5),
    (3, 4),
    (22, 4),
    (22, 4),
    (22, 4),
    (22, 4),
    (22, 4),
    (3, 4),
    (46, 4),
    (46, 4),
    (46, 4),
    (46, 4),
    (46, 4),
];

/// A joint's translation, rotation and scale, each with its own times, as a file has them.
struct Joint {
    times: [Vec<f32>; 3],
    translations: Vec<Vec3>,
    rotations: Vec<Quat>,
    scales: Vec<Vec3>,
}

type Clips = [Vec<Joint>; 2];

/// What one character is playing.
#[derive(Clone, Copy)]
struct Phase {
    /// The seconds into each clip.
    times: [f32; 2],
    /// How far the first clip is blended into the second.
    amount: f32,
}

fn parents() -> Vec<Option<usize>> {
    let mut parents = vec![None];
    for (root, length) in CHAINS {
        let first = parents.len();
        parents.extend([root].into_iter().chain(first..first + length - 1).map(Some));
    }
    parents
}

/// A random joint, which swings up to 40 degrees about each axis, twice in the clip, and stretches a little.
fn joint(rng: &mut fastrand::Rng) -> Joint {
    let times: Vec<f32> = (0..KEYS).map(|key| SECONDS * key as f32 / (KEYS - 1) as f32).collect();
    let mut wave = |reach: f32| -> Vec<Vec3> {
        let phase = vec3(rng.f32(), rng.f32(), rng.f32()) * std::f32::consts::TAU;
        times.iter().map(|time| (phase + 4.2 * time).map(f32::sin) * reach).collect()
    };
    Joint {
        translations: wave(0.01).into_iter().map(|offset| offset + 0.1 * Vec3::Y).collect(),
        rotations: wave(0.7).into_iter().map(Quat::from_scaled_axis).collect(),
        scales: wave(0.02).into_iter().map(|change| change + 1.0).collect(),
        times: [times.clone(), times.clone(), times],
    }
}

fn model(parents: &[Option<usize>], clips: &Clips) -> Result<Model> {
    let mut bytes = Vec::<u8>::new();
    let mut accessors = Vec::new();
    let mut add = |floats: &[f32], shape: &str| {
        accessors.push(
            json!({"bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": shape, "count": KEYS}),
        );
        bytes.extend(bytemuck::cast_slice(floats));
        accessors.len() - 1
    };
    let animations = clips.each_ref().map(|joints| {
        let mut samplers = Vec::new();
        let mut channels = Vec::new();
        for (node, joint) in joints.iter().enumerate() {
            let curves = [
                ("translation", "VEC3", bytemuck::cast_slice(&joint.translations)),
                ("rotation", "VEC4", bytemuck::cast_slice(&joint.rotations)),
                ("scale", "VEC3", bytemuck::cast_slice(&joint.scales)),
            ];
            for ((path, shape, values), times) in curves.into_iter().zip(&joint.times) {
                channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
                samplers.push(json!({"input": add(times, "SCALAR"), "output": add(values, shape)}));
            }
        }
        json!({"samplers": samplers, "channels": channels})
    });
    let children = |node: usize| (0..parents.len()).filter(|&child| parents[child] == Some(node)).collect::<Vec<_>>();
    let uri =
        format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(&bytes));
    let file = json!({
        "asset": {"version": "2.0"},
        "nodes": (0..parents.len()).map(|node| json!({"children": children(node)})).collect::<Vec<_>>(),
        "buffers": [{"byteLength": bytes.len(), "uri": uri}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "accessors": accessors,
        "animations": animations,
    });
    Ok(parse_model(&FolderSource, file.to_string().as_bytes(), "skeleton.gltf".as_ref(), &Progress::default())?)
}

struct Transform {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

/// The plain way: a binary search for each channel, slerp, and `Mat4`.
fn pose_plainly(parents: &[Option<usize>], clips: &Clips, Phase { times, amount }: Phase, world: &mut Vec<Mat4>) {
    fn sample<T: Copy>(times: &[f32], values: &[T], time: f32, between: impl Fn(T, T, f32) -> T) -> T {
        let next = times.partition_point(|key_time| *key_time <= time).clamp(1, times.len() - 1);
        between(values[next - 1], values[next], (time - times[next - 1]) / (times[next] - times[next - 1]))
    }
    world.clear();
    for (index, parent) in parents.iter().enumerate() {
        let [from, to] = [0, 1].map(|clip| {
            let joint = &clips[clip][index];
            let time = times[clip];
            Transform {
                translation: sample(&joint.times[0], &joint.translations, time, Vec3::lerp),
                rotation: sample(&joint.times[1], &joint.rotations, time, Quat::slerp),
                scale: sample(&joint.times[2], &joint.scales, time, Vec3::lerp),
            }
        });
        let local = Mat4::from_scale_rotation_translation(
            from.scale.lerp(to.scale, amount),
            from.rotation.slerp(to.rotation, amount),
            from.translation.lerp(to.translation, amount),
        );
        world.push(parent.map_or(local, |parent| world[parent] * local));
    }
}

fn pose_with_koma(
    model: &Model,
    Phase { times, amount }: Phase,
    [first, second]: &mut [Pose; 2],
) -> koma_core::base::Pooled<Affine3A> {
    first.sample(&model.clips[0], times[0]);
    second.sample(&model.clips[1], times[1]);
    first.blend(second, amount);
    model.world_transforms(first, Affine3A::IDENTITY)
}

pub(crate) fn run() -> Result<()> {
    let parents = parents();
    let mut rng = fastrand::Rng::with_seed(1);
    let clips: Clips = [(); 2].map(|()| parents.iter().map(|_| joint(&mut rng)).collect());
    let model = model(&parents, &clips)?;
    let mut matrices = Vec::new();
    let mut phase =
        || Phase { times: [rng.f32(), rng.f32()].map(|fraction| fraction * SECONDS), amount: 0.05 + 0.9 * rng.f32() };
    let random: Vec<Vec<Phase>> = (0..ROUNDS).map(|_| (0..CHARACTERS).map(|_| phase()).collect()).collect();
    let later = |round: usize, phase: &Phase| Phase {
        times: phase.times.map(|time| (time + round as f32 / 60.0) % SECONDS),
        ..*phase
    };
    let playing: Vec<Vec<Phase>> =
        (0..ROUNDS).map(|round| random[0].iter().map(|phase| later(round, phase)).collect()).collect();

    let mut worst = 0.0_f32;
    for &phase in &random[0] {
        pose_plainly(&parents, &clips, phase, &mut matrices);
        for (node, transform) in
            model.nodes.iter().zip(&pose_with_koma(&model, phase, &mut [(); 2].map(|()| model.rest_pose())))
        {
            worst = worst.max(matrices[node.source_index].w_axis.truncate().distance(transform.translation.into()));
        }
    }
    ensure!(worst < 1e-4, "the two put a joint {worst} m apart");
    println!("{CHARACTERS} characters of {} joints; the two agree within {:.4} mm", parents.len(), worst * 1e3);

    let pose_all = |phases: &[Phase]| {
        let mut poses = [(); 2].map(|()| model.rest_pose());
        for &phase in phases.iter() {
            black_box(pose_with_koma(&model, phase, &mut poses));
        }
    };
    for (name, rounds) in [("Playing", &playing), ("At random times", &random)] {
        let mut for_plain = rounds.iter();
        let mut for_koma = rounds.iter();
        let mut by_plain = || {
            for &phase in for_plain.next().into_iter().flatten() {
                pose_plainly(&parents, &clips, phase, black_box(&mut matrices));
            }
        };
        let mut by_koma = || {
            if let Some(phases) = for_koma.next() {
                pose_all(phases);
            }
        };
        let times = side_by_side(ROUNDS, [&mut by_plain, &mut by_koma]);
        let [plain, by_koma] = times.map(|time| time / CHARACTERS as u32);
        println!(
            "{name}: plain {plain:.2?}, Koma {by_koma:.2?} a character; {:.1} times faster",
            plain.div_duration_f64(by_koma)
        );
    }
    // What a second thread gains depends on the machine, so the plain version shows what there is to gain.
    let all_plainly = |phases: &[Phase]| {
        let mut matrices = Vec::new();
        for &phase in phases[..CHARACTERS / 20].iter() {
            pose_plainly(&parents, &clips, phase, black_box(&mut matrices));
        }
    };
    for (name, work) in [("Koma", &pose_all as &(dyn Fn(&[Phase]) + Sync)), ("Plain", &all_plainly)] {
        let half = |which: usize| {
            for phases in &random {
                work(&phases[which * CHARACTERS / 2..][..CHARACTERS / 2]);
            }
        };
        let mut on_one = || {
            half(0);
            half(1);
        };
        let mut on_two = || {
            std::thread::scope(|scope| {
                scope.spawn(|| half(0));
                half(1);
            })
        };
        let [one, two] = side_by_side(21, [&mut on_one, &mut on_two]);
        println!("{name} on two threads: {:.2} times faster than on one", one.div_duration_f64(two));
    }
    Ok(())
}
