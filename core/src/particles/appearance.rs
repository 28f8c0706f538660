//! How particles are drawn: each one's transform and colour, and each emitter's mesh, material and textures.

use std::f32::consts::TAU;

use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec4};

use super::trajectory::{Stream, Trajectory};
use super::{random, shapes};
use crate::assets::Library;
use crate::base::View;
use crate::document::{AssetPath, Emitter, Mixing, Shape};
use crate::frame::{Particle, ParticleBatch, ParticleMaterial};

/// A shake jumps this many times a second, as a drawn one does.
const SHAKE_RATE: f32 = 24.0;

/// A particle at an age, as seen from a view. `color` is linear, with its opacity, and `effect_hue` is in degrees.
pub(super) fn particle(trajectory: &Trajectory, age: f32, color: Vec4, effect_hue: f32, view: &View) -> Particle {
    let emitter = trajectory.emitter;
    let progress = age / trajectory.life;
    let growth = emitter.growth.at(progress);

    let mut rng = trajectory.rng(Stream::Pose);
    let size = emitter.size * trajectory.scale() * growth * random::variation(&mut rng, emitter.variety);
    let start_angle = TAU * rng.f32();
    let tumble_axis = random::direction(&mut rng);
    let tumble_speed = 2.0 * rng.f32() - 1.0;

    let steady_spin = emitter.spin.to_radians() * age;
    let spin = if emitter.tumbles { start_angle + steady_spin * tumble_speed } else { steady_spin };
    let turn = emitter.turn.map(f32::to_radians);
    let mut shake_rng = trajectory.rng(Stream::Shake((age * SHAKE_RATE) as u64));
    let jitter = random::point(&mut shake_rng) * 2.0 * emitter.shake * trajectory.scale();
    let position = trajectory.position(age) + jitter;
    let mut scale = emitter.proportions * size;
    let rotation = if emitter.faces_camera && emitter.stretch > 0.0 {
        let moved = view.rotation.inverse() * (trajectory.position(age + 0.01) - trajectory.position(age));
        let streak = moved.truncate() * 100.0 * emitter.stretch;
        scale.y += streak.length();
        view.rotation * Quat::from_rotation_z((-streak.x).atan2(streak.y))
    } else if emitter.faces_camera {
        view.rotation * Quat::from_rotation_z(turn.z + spin)
    } else {
        let axis = if emitter.tumbles { tumble_axis } else { Vec3::Y };
        let local = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z) * Quat::from_axis_angle(axis, spin);
        let (_, effect_rotation, _) = trajectory.origin.to_scale_rotation_translation();
        effect_rotation * local
    };
    let transform = if emitter.shape == Shape::Screen {
        Mat4::from_scale_rotation_translation(Vec3::splat(growth), Quat::from_rotation_z(turn.z + spin), jitter)
    } else {
        Mat4::from_scale_rotation_translation(scale, rotation, position - view.eye)
    };

    let cells = (emitter.columns * emitter.rows) as f32;
    let cell = if emitter.sheet_rate > 0.0 {
        (age * emitter.sheet_rate + start_angle * cells) % cells
    } else {
        progress * cells
    };
    Particle {
        rows: [0, 1, 2].map(|row| transform.row(row)),
        color,
        scroll: (Vec2::new(emitter.scroll_across, emitter.scroll_up) * age).fract(),
        cell: cell.floor(),
        hue: trajectory.hue(effect_hue).to_radians(),
        threshold: emitter.erosion.at(progress),
        noise: tumble_axis.truncate().into(),
        ground: trajectory.ground,
    }
}

/// An emitter's particles, farthest first. `None` if they are made of a model that the library lacks.
pub(super) fn batch(emitter: &Emitter, mut particles: Vec<Particle>, library: &Library) -> Option<ParticleBatch> {
    let distance_squared = |particle: &Particle| particle.rows.map(|row| row.w * row.w).iter().sum::<f32>();
    particles.sort_by(|a, b| distance_squared(b).total_cmp(&distance_squared(a)));
    let Emitter { mixing, lit, two_sided, projected, shape, .. } = *emitter;
    let noise = emitter.dissolves.then(|| AssetPath::Builtin("noise".into()));
    Some(ParticleBatch {
        mesh: if shape == Shape::Model { library.model(emitter.model.as_ref()?)? } else { shapes::of(shape) },
        material: ParticleMaterial {
            mixing,
            lit,
            two_sided,
            projected,
            fills_screen: shape == Shape::Screen,
            is_solid: mixing == Mixing::Alpha && matches!(shape, Shape::Ball | Shape::Shard | Shape::Model),
            in_front: emitter.in_front && mixing != Mixing::Distort,
        },
        textures: [&emitter.picture, &emitter.mask, &emitter.matcap, &noise].map(|path| library.image(path.as_ref()?)),
        sheet: Vec2::new(emitter.columns as f32, emitter.rows as f32),
        heat: emitter.heat,
        particles,
    })
}
