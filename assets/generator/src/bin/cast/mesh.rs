//! Meshes made of grids, and the bones that they follow.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};
use koma_generator::smoothstep;

use crate::curve::{catmull_rom, point};

/// Bones with weights that sum to one.
#[derive(Clone, Default)]
pub(crate) struct Weights {
    pub(crate) influences: Vec<Influence>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Influence {
    pub(crate) bone: usize,
    pub(crate) weight: f32,
}

impl Weights {
    pub(crate) fn rigid(bone: usize) -> Self {
        Self { influences: vec![Influence { bone, weight: 1.0 }] }
    }

    /// Moves a fraction of all the weight to one bone.
    pub(crate) fn blended(mut self, bone: usize, fraction: f32) -> Self {
        for influence in &mut self.influences {
            influence.weight *= 1.0 - fraction;
        }
        match self.influences.iter_mut().find(|influence| influence.bone == bone) {
            Some(influence) => influence.weight += fraction,
            None => self.influences.push(Influence { bone, weight: fraction }),
        }
        self
    }

    /// Hands over to each bone in turn as `along` passes its joint, within `blend` to either side.
    pub(crate) fn chain(self, joints: &[(usize, f32)], along: f32, blend: f32) -> Self {
        joints.iter().fold(self, |weights, &(bone, joint)| {
            weights.blended(bone, smoothstep(joint - blend, joint + blend, along))
        })
    }
}

#[derive(Clone)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    /// A zero normal is worked out from the triangles.
    pub(crate) normal: Vec3,
    pub(crate) uv: Vec2,
    /// The vertex colour's alpha. Lower is shaded flatter and inked thinner.
    pub(crate) alpha: f32,
    pub(crate) weights: Weights,
}

impl Vertex {
    pub(crate) fn new(position: Vec3, uv: Vec2, weights: Weights) -> Self {
        Self { position, normal: Vec3::ZERO, uv, alpha: 1.0, weights }
    }
}

/// Which way a grid's triangles are to face.
#[derive(Clone, Copy)]
pub(crate) enum Facing {
    Outwards,
    Forwards,
}

#[derive(Default)]
pub(crate) struct Mesh {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: Vec<[usize; 3]>,
}

impl Mesh {
    /// Adds a grid of quads. `vertex` is given fractions across the columns and down the rows.
    pub(crate) fn grid(&mut self, [columns, rows]: [usize; 2], facing: Facing, vertex: impl Fn(f32, f32) -> Vertex) {
        let fractions = (0..=rows).flat_map(|row| {
            (0..=columns).map(move |column| (column as f32 / columns as f32, row as f32 / rows as f32))
        });
        let mut vertices: Vec<Vertex> = fractions.map(|(across, down)| vertex(across, down)).collect();
        let corners = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
        let mut triangles: Vec<[usize; 3]> = corners
            .flat_map(|first| {
                [[first, first + 1, first + columns + 2], [first, first + columns + 2, first + columns + 1]]
            })
            .collect();
        let positions: Vec<Vec3> = vertices.iter().map(|vertex| vertex.position).collect();
        let middle = positions.iter().sum::<Vec3>() / positions.len() as f32;
        let area = |&[a, b, c]: &[usize; 3]| (positions[b] - positions[a]).cross(positions[c] - positions[a]);
        let agreement = |triangle: &[usize; 3]| match facing {
            Facing::Outwards => area(triangle).dot(positions[triangle[0]] - middle),
            Facing::Forwards => area(triangle).z,
        };
        if triangles.iter().map(agreement).sum::<f32>() < 0.0 {
            for triangle in &mut triangles {
                triangle.swap(1, 2);
            }
        }
        // Seams and poles share their normals.
        let weld_key = |index: usize| (positions[index] * 2e4).round().as_ivec3();
        let mut normals: HashMap<_, Vec3> = HashMap::new();
        for triangle in &triangles {
            for &index in triangle {
                *normals.entry(weld_key(index)).or_default() += area(triangle);
            }
        }
        for (index, vertex) in vertices.iter_mut().enumerate() {
            if vertex.normal == Vec3::ZERO {
                vertex.normal = normals[&weld_key(index)].normalize_or(Vec3::Z);
            }
        }
        self.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|index| index + self.vertices.len())));
        self.vertices.extend(vertices);
    }

    /// Adds a ball of radius one, transformed.
    pub(crate) fn ellipsoid(&mut self, transform: Affine3A, uv: Vec2, weights: &Weights) {
        self.grid([12, 8], Facing::Outwards, |around, down| {
            let ring = Vec2::from_angle(around * TAU) * (down * PI).sin();
            Vertex::new(transform.transform_point3(Vec3::new(ring.x, (down * PI).cos(), ring.y)), uv, weights.clone())
        });
    }

    /// Adds a lock or a ribbon. Each row is a point, a half-width and a half-thickness, and its broad side is
    /// turned to `broad_side`. `uv_and_weights` is given the fractions around and along it.
    pub(crate) fn sweep(
        &mut self,
        rows: &[[f32; 5]],
        broad_side: Vec3,
        steps: [usize; 2],
        uv_and_weights: impl Fn(f32, f32) -> (Vec2, Weights),
    ) {
        let center_at = |along: f32| point(&catmull_rom(rows, along));
        // The frame is carried along the strand, so that it cannot flip where the strand turns.
        let mut frames = Vec::new();
        let mut out = broad_side;
        for step in 0..=steps[1] {
            let along = step as f32 / steps[1] as f32;
            let tangent = (center_at(along + 0.02) - center_at(along - 0.02)).normalize();
            out = out.reject_from(tangent).normalize();
            frames.push([tangent.cross(out), out]);
        }
        self.grid(steps, Facing::Outwards, |around, along| {
            let [.., width, thickness] = catmull_rom(rows, along);
            let [side, out] = frames[(along * steps[1] as f32).round() as usize];
            let ring = Vec2::from_angle(around * TAU);
            let (uv, weights) = uv_and_weights(around, along);
            Vertex::new(
                center_at(along) + side * ring.x * width.max(0.0) + out * ring.y * thickness.max(0.0),
                uv,
                weights,
            )
        });
    }
}
