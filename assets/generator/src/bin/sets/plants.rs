//! Trees, bushes and flowers.

use glam::{Quat, Vec3, vec3};
use koma_generator::{linear, smoothstep};

use crate::bake::SUN;
use crate::model::{Model, on_circle};
use crate::noise::{fractal_noise, hash};
use crate::paint::{Paint, Shading, SurfacePoint};
use crate::patterns::{even, toned, washes};
use crate::shapes::bezier;
use crate::sprites::Sprite;

pub(crate) const LEAVES: Paint =
    Paint::detailed("Leaves", 0x78ae5a, foliage).with_shading(Shading::Cutout(Sprite::Leaves));
pub(crate) const BARK: Paint = Paint::detailed("Bark", 0x9c8268, bark);
const BLOSSOMS: Paint = Paint::detailed("Blossoms", 0xffffff, even).with_shading(Shading::Cutout(Sprite::Blossoms));

pub(crate) const PETALS: [u32; 5] = [0xf58fa8, 0xfff8ec, 0xffd95e, 0xef6f68, 0xb9a0ee];

/// Three tones, from blue-green to yellow-green, by how a clump is turned to the light.
fn foliage(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let light = surface.normal.dot((SUN + Vec3::Y * 0.7).normalize()) + 0.2 * (hash(surface.seed, 0, 0) - 0.5);
    let middle = (color * vec3(0.55, 0.72, 1.15)).lerp(color, smoothstep(-0.1, 0.3, light));
    middle.lerp(color * vec3(1.6, 1.28, 1.05) + vec3(0.05, 0.03, 0.0), smoothstep(0.55, 0.85, light))
}

fn bark(color: Vec3, surface: &SurfacePoint) -> Vec3 {
    let furrows = washes(surface.position * vec3(6.0, 0.7, 6.0));
    toned(color, 0.45 * furrows)
        .lerp(linear(0x7f9a52), 0.6 * smoothstep(0.15, 0.5, fractal_noise(surface.position * 0.9)))
}

/// The direction to the actors from a place in the space being built in. Cameras stand near them.
fn towards_actors(model: &Model, place: Vec3) -> Vec3 {
    (model.placement.inverse().transform_point3(vec3(0.0, 1.5, 2.0)) - place).normalize()
}

/// A square of leaves or petals that is lit as if it faced `normal`.
pub(crate) fn card(model: &mut Model, paint: Paint, middle: Vec3, normal: Vec3, size: f32) {
    let facing = (towards_actors(model, middle) + normal * 0.55 + model.random_direction() * 0.3).normalize();
    let turn = Quat::from_rotation_arc(Vec3::Z, facing) * Quat::from_rotation_z(model.random_between(-0.9, 0.9));
    let normal = model.placement.transform_vector3(normal).normalize();
    model.surface(paint, [1, 1], |u, v| middle + turn * vec3(u - 0.5, v - 0.5, 0.0) * size).normals.fill(normal);
}

/// Cards of leaves, each `leaf_size` wide, over a solid core that hides the gaps between them.
pub(crate) fn clump(model: &mut Model, paint: Paint, middle: Vec3, radii: Vec3, leaf_size: f32) {
    if radii.min_element() > leaf_size * 0.5 {
        model.ellipsoid(paint.with_shading(Shading::Plain), 6, middle, radii * 0.76, 0.1);
    }
    let count = (radii.x * (radii.y + radii.z) / leaf_size.powi(2) * 11.0) as usize + 3;
    let front = towards_actors(model, middle);
    let start = model.random_between(0.0, 1.0);
    for index in 0..count {
        let height = 1.0 - 1.85 * (index as f32 + 0.5) / count as f32;
        let out = on_circle(start + index as f32 * 0.618, (1.0 - height * height).sqrt(), height);
        if out.dot(front) > -0.35 || index % 3 == 0 {
            let depth = model.random_between(0.8, 1.02);
            let size = model.random_between(0.9, 1.3);
            card(model, paint, middle + out * radii * depth, out, leaf_size * size);
        }
    }
}

pub(crate) fn blossoms(model: &mut Model, color: u32, middle: Vec3, size: f32) {
    card(model, BLOSSOMS.colored(color), middle, Vec3::Y, size);
}

/// A low mound of leaves, in flower if `petals` gives a colour.
pub(crate) fn bush(model: &mut Model, place: Vec3, radius: f32, petals: Option<u32>) {
    let radii = vec3(1.0, 0.75, 1.0) * radius;
    let middle = place + Vec3::Y * radius * 0.45;
    let leaves = LEAVES.colored(model.random_choice(&[0x74ac52, 0x62a05c, 0x84b354]));
    clump(model, leaves, middle, radii, 0.2 + radius * 0.5);
    let Some(color) = petals else { return };
    for _ in 0..4 + (radius * 12.0) as usize {
        let out = (model.random_direction() + towards_actors(model, middle) * 0.7 + Vec3::Y * 0.6).normalize();
        blossoms(model, color, middle + out * radii * 1.15, 0.2 + radius * 0.2);
    }
}

/// A round tree about 4.6 m tall.
pub(crate) fn tree(model: &mut Model, leaves: Paint, leaf_size: f32) {
    let fork = vec3(0.08, 1.6, 0.0);
    model.tube(BARK, 6, &[(Vec3::Y * -0.2, 0.27), (Vec3::Y * 0.3, 0.16), (fork, 0.13), (Vec3::Y * 3.4, 0.05)]);
    clump(model, leaves, Vec3::Y * 3.8, vec3(1.05, 0.8, 1.05), leaf_size);
    for limb in 0..6 {
        let reach = model.random_between(0.95, 1.3);
        let height = 2.45 + (limb % 2) as f32 * 0.6;
        let end = on_circle(limb as f32 / 6.0, reach, height);
        let radius = model.random_between(0.75, 0.95);
        model.tube(BARK, 4, &[(fork, 0.08), (end, 0.03)]);
        clump(model, leaves, end, vec3(1.0, 0.72, 1.0) * radius, leaf_size);
    }
}

/// An old spreading tree, 9 m tall and 13 m wide.
pub(crate) fn great_tree(model: &mut Model) {
    let trunk = [Vec3::Y * -0.4, vec3(-0.45, 1.7, 0.0), vec3(0.25, 3.9, 0.0)];
    model.surface(BARK, [21, 9], |u, v| {
        let buttress = 0.5 + 0.5 * ((u * 7.0 + v * 0.9) * std::f32::consts::TAU).cos();
        let flare = (1.0 - v).powi(5);
        bezier(trunk, v) + on_circle(u + 0.5, 0.68 - 0.2 * v + flare * 0.7 + buttress * (0.08 + flare * 0.7), 0.0)
    });
    for (count, reach, height) in [(9, 5.0, 3.9), (7, 3.7, 5.7), (4, 2.0, 7.2), (1, 0.1, 8.0)] {
        for limb in 0..count {
            let turns = (limb as f32 + model.random_between(0.2, 0.7)) / count as f32;
            let end =
                on_circle(turns, reach * model.random_between(0.88, 1.1), height + model.random_between(-0.4, 0.5));
            let path = [bezier(trunk, model.random_between(0.5, 0.8)), (end * 0.4).with_y(height * 0.92), end];
            model.curve(BARK, [6, 6], |fraction| {
                (bezier(path, fraction) + Vec3::Y * 0.12 * (fraction * 9.0).sin(), 0.32 - 0.27 * fraction)
            });
            clump(model, LEAVES, end + Vec3::Y * 0.3, vec3(1.45, 0.85, 1.45), 0.72);
            for _ in 0..2 {
                let offset = model.random_direction() * vec3(1.7, 0.7, 1.7);
                let radius = model.random_between(0.65, 1.0);
                clump(model, LEAVES.colored(0x80b350), end + offset, vec3(1.0, 0.6, 1.0) * radius, 0.62);
            }
        }
    }
}

/// Foliage for a prop, whose outline is inked and so cannot be cut from cards.
fn puffs(model: &mut Model, middle: Vec3, radii: Vec3, count: usize) {
    let greens = [0x5c9c52, 0x74b056, 0x92c25e].map(|color| Paint::plain("Leaves", color));
    model.ellipsoid(greens[0], 7, middle, radii * 0.85, 0.0);
    for index in 0..count {
        let height = 0.95 - 1.4 * index as f32 / count as f32;
        let out = on_circle(index as f32 * 0.618, (1.0 - height * height).sqrt(), height);
        let radius = radii.x * model.random_between(0.36, 0.48);
        model.ellipsoid(
            greens[2 - index * 3 / count],
            8,
            middle + out * radii * 0.74,
            vec3(1.0, 0.8, 1.0) * radius,
            0.14,
        );
    }
}

pub(crate) fn solid_tree(model: &mut Model) {
    let fork = vec3(0.07, 1.1, 0.0);
    model.tube(
        BARK,
        9,
        &[(Vec3::ZERO, 0.3), (Vec3::Y * 0.15, 0.2), (Vec3::Y * 0.5, 0.15), (fork, 0.14), (Vec3::Y * 2.2, 0.09)],
    );
    for turns in [0.2, 0.5, 0.8] {
        let path = [fork, on_circle(turns, 0.5, 1.4), on_circle(turns, 0.7, 2.1)];
        model.curve(BARK, [6, 4], |fraction| (bezier(path, fraction), 0.09 - 0.04 * fraction));
    }
    puffs(model, Vec3::Y * 2.5, vec3(1.3, 1.05, 1.3), 16);
}

pub(crate) fn solid_bush(model: &mut Model) {
    let middle = Vec3::Y * 0.28;
    let radii = vec3(0.55, 0.36, 0.5);
    puffs(model, middle, radii, 11);
    for index in 0..12 {
        let out = on_circle(index as f32 * 0.382, 1.0, index as f32 / 9.0).normalize();
        model.ball(Paint::plain("Berries", 0xe8606a), 6, middle + out * radii * 1.12, 0.032);
    }
}
