//! The meshes that particles are made of. Each is about a metre across.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec4, vec3};

use crate::base::Loaded;
use crate::document::Shape;
use crate::model::{Material, Mesh, Model, SurfacePoint, Vertex};

/// The level unit direction at an angle round from +Z towards +X.
fn outwards(radians: f32) -> Vec3 {
    vec3(radians.sin(), 0.0, radians.cos())
}

fn build(shape: Shape) -> Model {
    let ball = |uv: Vec2| outwards(uv.x * TAU) * (uv.y * PI).sin() + Vec3::Y * (uv.y * PI).cos();
    let (cells, point): (_, &dyn Fn(Vec2) -> SurfacePoint) = match shape {
        Shape::Disc => ([1, 1], &|uv| SurfacePoint::new(vec3(uv.x - 0.5, 0.0, uv.y - 0.5), Vec3::Y)),
        // Both have the top of their picture at their outer edge.
        Shape::Arc => {
            ([32, 1], &|uv| SurfacePoint::new(outwards((0.5 - uv.x) * 1.15 * PI) * (0.5 - 0.3 * uv.y), Vec3::Y))
        }
        Shape::Ring => ([48, 1], &|uv| SurfacePoint::new(outwards(-uv.x * TAU) * (0.5 - 0.15 * uv.y), Vec3::Y)),
        Shape::Tube => ([24, 4], &|uv| {
            SurfacePoint::new(
                outwards(uv.x * TAU) * (0.36 + 0.14 * (uv.y * 2.2).sin()) + Vec3::Y * (1.0 - uv.y),
                outwards(uv.x * TAU),
            )
        }),
        Shape::Ball => ([48, 24], &|uv| SurfacePoint::new(ball(uv) / 2.0, ball(uv))),
        Shape::Shard => ([5, 3], &|uv| {
            SurfacePoint::new(
                ball(uv) * (0.42 + 0.12 * (2.0 * TAU * uv.x + 9.0 * uv.y).sin() * (uv.y * PI).sin()),
                ball(uv),
            )
        }),
        _ => ([1, 1], &|uv| SurfacePoint::new(vec3(uv.x - 0.5, 0.5 - uv.y, 0.0), Vec3::Z)),
    };
    let mut mesh = Mesh::default();
    mesh.add_grid(cells, |uv| Vertex::new(point(uv), uv, Vec4::ONE));
    mesh.close_primitive(0);
    Model::of_mesh(shape.name(), mesh, vec![Material::default()], Vec::new())
}

/// The mesh of a built-in shape, made at first use.
pub(super) fn of(shape: Shape) -> Loaded<Model> {
    static SHAPES: LazyLock<Vec<Loaded<Model>>> =
        LazyLock::new(|| Shape::ALL.iter().map(|shape| build(*shape).into()).collect());
    SHAPES[shape as usize].clone()
}
