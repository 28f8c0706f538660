//! Meshes made of grids, and the bones that they follow.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec2, Vec3};
use koma_generator::smoothstep;

use crate::curve::{flowing, point};

/// Bones with weights that sum to one.
#[derive(Clone, Default)]
pub(crate) struct Skin(pub(crate) Vec<(usize, f32)>);

impl Skin {
    pub(crate) fn of(bone: usize) -> Self {
        Self(vec![(bone, 1.0)])
    }

    pub(crate) fn towards(mut self, bone: usize, share: f32) -> Self {
        self.0.iter_mut().for_each(|(_, weight)| *weight *= 1.0 - share);
        match self.0.iter_mut().find(|(own, _)| *own == bone) {
            Some((_, weight)) => *weight += share,
            None => self.0.push((bone, share)),
        }
        self
    }

    /// Hands over to each bone in turn as `along` passes its joint, within `blend` to either side.
    pub(crate) fn chain(self, joints: &[(usize, f32)], along: f32, blend: f32) -> Self {
        joints
            .iter()
            .fold(self, |skin, &(bone, joint)| skin.towards(bone, smoothstep(joint - blend, joint + blend, along)))
    }
}

#[derive(Clone)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    /// Zero to have it worked out from the triangles.
    pub(crate) normal: Vec3,
    pub(crate) uv: Vec2,
    /// Lower is shaded flatter and inked thinner.
    pub(crate) alpha: f32,
    pub(crate) skin: Skin,
}

impl Vertex {
    pub(crate) fn new(position: Vec3, uv: Vec2, skin: Skin) -> Self {
        Self { position, normal: Vec3::ZERO, uv, alpha: 1.0, skin }
    }
}

/// Which way a grid's triangles are to face.
#[derive(Clone, Copy)]
pub(crate) enum Facing {
    Outwards,
    Forwards,
}

#[derive(Default)]
pub(crate) struct Surface {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) triangles: Vec<[usize; 3]>,
}

impl Surface {
    /// `vertex` is given shares, from zero to one, across the columns and down the rows.
    pub(crate) fn grid(&mut self, [columns, rows]: [usize; 2], facing: Facing, vertex: impl Fn(f32, f32) -> Vertex) {
        let shares = (0..=rows).flat_map(|row| {
            (0..=columns).map(move |column| (column as f32 / columns as f32, row as f32 / rows as f32))
        });
        let mut vertices: Vec<Vertex> = shares.map(|(across, down)| vertex(across, down)).collect();
        let corners = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
        let mut triangles: Vec<[usize; 3]> =
            corners.flat_map(|at| [[at, at + 1, at + columns + 2], [at, at + columns + 2, at + columns + 1]]).collect();
        let positions: Vec<Vec3> = vertices.iter().map(|own| own.position).collect();
        let middle = positions.iter().sum::<Vec3>() / positions.len() as f32;
        let area = |&[a, b, c]: &[usize; 3]| (positions[b] - positions[a]).cross(positions[c] - positions[a]);
        let agreement = |triangle: &[usize; 3]| match facing {
            Facing::Outwards => area(triangle).dot(positions[triangle[0]] - middle),
            Facing::Forwards => area(triangle).z,
        };
        if triangles.iter().map(agreement).sum::<f32>() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        // Seams and poles share their normals.
        let spot = |index: usize| (positions[index] * 2e4).round().as_ivec3();
        let mut normals: HashMap<_, Vec3> = HashMap::new();
        triangles
            .iter()
            .for_each(|own| own.iter().for_each(|&index| *normals.entry(spot(index)).or_default() += area(own)));
        for (index, own) in vertices.iter_mut().enumerate().filter(|(_, own)| own.normal == Vec3::ZERO) {
            own.normal = normals[&spot(index)].normalize_or(Vec3::Z);
        }
        self.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|index| index + self.vertices.len())));
        self.vertices.extend(vertices);
    }

    /// A ball of radius one, transformed.
    pub(crate) fn blob(&mut self, transform: Affine3A, uv: Vec2, skin: &Skin) {
        self.grid([12, 8], Facing::Outwards, |around, down| {
            let ring = Vec2::from_angle(around * TAU) * (down * PI).sin();
            Vertex::new(transform.transform_point3(Vec3::new(ring.x, (down * PI).cos(), ring.y)), uv, skin.clone())
        });
    }

    /// A lock, a ribbon or a finger. Each row is a point, a half-width and a half-thickness, and its broad side is
    /// turned to `broad_side`. `dress` is given the shares around and along it.
    pub(crate) fn strand(
        &mut self,
        rows: &[[f32; 5]],
        broad_side: Vec3,
        steps: [usize; 2],
        dress: impl Fn(f32, f32) -> (Vec2, Skin),
    ) {
        let at = |along: f32| point(&flowing(rows, along));
        // The frame is carried along the strand, so that it cannot flip where the strand turns.
        let frames: Vec<[Vec3; 2]> = (0..=steps[1])
            .map(|step| step as f32 / steps[1] as f32)
            .scan(broad_side, |out, along| {
                let tangent = (at(along + 0.02) - at(along - 0.02)).normalize();
                *out = out.reject_from(tangent).normalize();
                Some([tangent.cross(*out), *out])
            })
            .collect();
        self.grid(steps, Facing::Outwards, |around, along| {
            let ([.., width, thickness], [side, out]) =
                (flowing(rows, along), frames[(along * steps[1] as f32).round() as usize]);
            let (ring, (uv, skin)) = (Vec2::from_angle(around * TAU), dress(around, along));
            Vertex::new(at(along) + side * ring.x * width.max(0.0) + out * ring.y * thickness.max(0.0), uv, skin)
        });
    }
}
