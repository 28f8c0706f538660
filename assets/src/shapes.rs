//! Smooth solids, each fixed to one bone.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

const AROUND: u16 = 20;
const RINGS: u16 = 14;

/// The triangles of one material.
#[derive(Default)]
pub(crate) struct Surface {
    pub(crate) positions: Vec<[f32; 3]>,
    pub(crate) normals: Vec<[f32; 3]>,
    pub(crate) bones: Vec<u16>,
    pub(crate) indices: Vec<u16>,
}

impl Surface {
    /// A sheet of `columns` by `rows` quads. `vertex` gives a position and a normal for coordinates from zero to one.
    pub(crate) fn grid(&mut self, bone: usize, [columns, rows]: [u16; 2], vertex: impl Fn(f32, f32) -> (Vec3, Vec3)) {
        let first = self.positions.len() as u16;
        for row in 0..=rows {
            for column in 0..=columns {
                let (position, normal) =
                    vertex(f32::from(column) / f32::from(columns), f32::from(row) / f32::from(rows));
                self.positions.push(position.into());
                self.normals.push(normal.normalize().into());
                self.bones.push(bone as u16);
                if row < rows && column < columns {
                    let (corner, above) = (first + row * (columns + 1) + column, columns + 1);
                    self.indices.extend([
                        corner,
                        corner + 1,
                        corner + above + 1,
                        corner,
                        corner + above + 1,
                        corner + above,
                    ]);
                }
            }
        }
    }

    pub(crate) fn ellipsoid(&mut self, bone: usize, center: Vec3, radii: Vec3) {
        self.grid(bone, [AROUND * 2, RINGS * 2], |around, up| {
            let unit = on_sphere(around, up);
            (center + unit * radii, unit / radii)
        });
    }

    /// Two spheres, each a centre and a radius, and the cone that joins them.
    pub(crate) fn limb(&mut self, bone: usize, from: (Vec3, f32), to: (Vec3, f32)) {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to.0 - from.0).normalize());
        self.grid(bone, [AROUND, RINGS + 1], |around, up| {
            let (center, radius) = if up < 0.5 { from } else { to };
            let unit = turn * on_sphere(around, up);
            (center + unit * radius, unit)
        });
    }
}

fn on_sphere(around: f32, up: f32) -> Vec3 {
    let (across, height) = ((up * PI).sin(), -(up * PI).cos());
    Vec3::new((around * TAU).sin() * across, height, (around * TAU).cos() * across)
}
