//! Vertex animations that need no clip: a waving flag, a pane that shatters, and any model melting.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3};

use crate::animation::Sample;
use crate::base::Progress;
use crate::base::color::Color;
use crate::document::Ease;
use crate::model::{
    AlphaMode, BakeError, BakeLimits, Bounds, Clip, Image, Material, Mesh, Model, SurfacePoint, TextureUse, Vat,
    VatLayout, Vertex,
};

const RATE: f32 = 24.0;

/// Makes one of [`koma_assets::BAKED`], or `melt-NAME`, which is a motion for one of the built-in cast.
pub(crate) fn builtin(name: &str) -> Option<Model> {
    match name {
        "flag" => flag(),
        "glass" => glass(),
        _ => melting(
            name.strip_prefix("melt-")
                .filter(|character| koma_assets::CHARACTERS.iter().any(|known| known.name == *character))?,
        ),
    }
}

fn melting(character: &str) -> Option<Model> {
    let model = super::builtin_model(character)?;
    let idle = super::builtin_model(koma_assets::IDLE)?;
    let standing = Sample::of_clip(&model, &idle, idle.clips.first()?, 0.0).points(&model);
    let vat = melt(&standing, 2.0, RATE, BakeLimits::default(), &Progress::default()).ok()?;
    let clips = vec![Clip::of_vat("Melt", vat)];
    Some(Model {
        name: format!("melt-{character}"),
        clips,
        ..Model::of_nodes(crate::model::SourceFormat::Baked, Vec::new())
    })
}

/// A clip that gives a mesh's vertices their places by formula. The mesh is left as it is in the first frame.
///
/// `moved` is given a vertex's number, the vertex and the seconds, and returns where the vertex is then.
fn animate(
    mesh: &mut Mesh,
    seconds: f32,
    loops: bool,
    moved: impl Fn(usize, &Vertex, f32) -> Vec3 + Sync,
) -> Option<Vat> {
    let layout = VatLayout::new(mesh.vertices.len(), (seconds * RATE) as usize + 1, BakeLimits::default()).ok()?;
    let points = |frame: f32| {
        let vertices = mesh.vertices.iter().enumerate();
        let mut points: Vec<SurfacePoint> =
            vertices.map(|(index, vertex)| SurfacePoint::at(moved(index, vertex, frame / RATE))).collect();
        mesh.fill_normals(&mut points);
        points
    };
    let vat = Vat::sampled(layout, seconds, loops, &Progress::default(), points).ok()?;
    for (vertex, base) in mesh.vertices.iter_mut().zip(&vat.base) {
        vertex.position = base.position;
        vertex.normal = base.normal;
    }
    Some(vat)
}

/// A rounded pillar of a person's size, standing on the origin.
pub(super) fn pillar() -> Model {
    const HALF_SIZE: Vec3 = vec3(0.25, 0.8, 0.25);
    let mut mesh = Mesh::default();
    mesh.add_grid([16, 12], |uv| {
        let (radius, height) = (uv.y * TAU / 2.0).sin_cos();
        let on_sphere = vec3(radius * (uv.x * TAU).sin(), height, radius * (uv.x * TAU).cos());
        Vertex::new(
            SurfacePoint::new((on_sphere + Vec3::Y) * HALF_SIZE, (on_sphere / HALF_SIZE).normalize()),
            uv,
            Vec4::ONE,
        )
    });
    mesh.close_primitive(0);
    Model::of_mesh("placeholder", mesh, vec![Material::default()], Vec::new())
}

/// The flag's cloth: red, with a cream border and a golden blossom.
fn flag_picture() -> Image {
    Image::painted([256, 160], |uv| {
        let place = (uv - vec2(0.42, 0.5)) * vec2(1.6, 1.0);
        let petals = 0.2 + 0.11 * (2.5 * place.x.atan2(-place.y)).cos().abs().sqrt();
        let color = match (place.length(), (uv.y - 0.5).abs()) {
            (..0.06, _) => 0xd8453c,
            (away, _) if away < petals => 0xffd76a,
            (_, 0.39..0.45) => 0xfff2d8,
            _ => 0xe5483f,
        };
        Color::hex(color).to_linear().extend(1.0)
    })
}

fn flag() -> Option<Model> {
    const SECONDS: f32 = 2.0;
    const TOP: f32 = 3.6;
    let mut mesh = Mesh::default();
    mesh.add_grid([28, 12], |uv| Vertex::new(SurfacePoint::at(Vec3::ZERO), uv, Vec4::ONE));
    mesh.close_primitive(0);
    let cloth = mesh.vertices.len();
    let round = |uv: Vec2, radius: f32, y: f32| vec3(radius * (uv.x * TAU).sin(), y, radius * (uv.x * TAU).cos());
    let plain = |point: Vec3, uv: Vec2, color: u32| {
        Vertex::new(SurfacePoint::at(point), uv, Color::hex(color).to_linear().extend(1.0))
    };
    mesh.add_grid([8, 1], |uv| plain(round(uv, 0.025 + 0.012 * uv.y, (1.0 - uv.y) * (TOP + 0.08)), uv, 0x8c6652));
    let ball = |uv: Vec2| Vec2::from_angle(uv.y * TAU / 2.0) * 0.06;
    mesh.add_grid([8, 5], |uv| plain(round(uv, ball(uv).y, TOP + 0.12 + ball(uv).x), uv, 0xffd76a));
    mesh.close_primitive(1);
    let banner = Material {
        name: "Flag".into(),
        double_sided: true,
        base_texture: Some(TextureUse::of(0)),
        ..Material::default()
    };
    let materials = vec![banner, Material { name: "Pole".into(), ..Material::default() }];
    let vat = animate(&mut mesh, SECONDS, true, |index, vertex, seconds| {
        let Vec2 { x: out, y: down } = vertex.uvs[0];
        let turn = TAU * seconds / SECONDS;
        // Ripples run out from the pole, slanting and growing. Each goes a whole number of times round the loop.
        let ripple =
            0.15 * (8.0 * out + 2.2 * down - 2.0 * turn).sin() + 0.05 * (17.0 * out - 3.0 * down - 3.0 * turn).sin();
        let sag = out * out * (0.13 + 0.05 * (turn + 3.0 * out).sin()) + 0.2 * ripple * out;
        // A swallow's tail is cut from its free end.
        let length = 1.45 - 0.3 * (1.0 - (2.0 * down - 1.0).abs()) * out;
        let waved = vec3(
            0.03 + out * length,
            TOP - 0.9 * down - sag,
            out.powf(0.7) * (ripple + 0.1 * (turn - 2.0 * out).sin()),
        );
        if index < cloth { waved } else { vertex.position }
    })?;
    let still = Model::of_mesh("flag", mesh, materials, vec![Some(flag_picture().into())]);
    Some(Model { clips: vec![Clip::of_vat("Wave", vat)], ..still })
}

/// One triangle of broken glass, and how it flies.
#[derive(Clone, Copy)]
struct Shard {
    middle: Vec3,
    /// Metres a second, as it leaves the pane.
    speed: Vec3,
    /// The axis that the shard tumbles about.
    axis: Vec3,
    /// Seconds until the cracks reach the shard.
    delay: f32,
}

fn glass() -> Option<Model> {
    const SPOKES: usize = 15;
    const RINGS: [f32; 6] = [0.0, 0.12, 0.27, 0.48, 0.73, 1.0];
    let struck = vec2(0.0, 1.05);
    let half = vec2(0.7, 1.0);
    let mut rng = fastrand::Rng::with_seed(7);
    // Cracks run out to the pane's edge, and four of them to its corners.
    let mut angles: Vec<f32> =
        (0..SPOKES - 4).map(|spoke| (spoke as f32 + 0.6 * rng.f32()) * TAU / (SPOKES - 4) as f32).collect();
    angles.extend([1.0, 3.0, 5.0, 7.0].map(|eighth| eighth * TAU / 8.0));
    angles.sort_by(f32::total_cmp);
    let crack = |angle: f32| {
        let way = Vec2::from_angle(angle) / Vec2::from_angle(angle).abs().max_element();
        RINGS.map(|ring| {
            (struck + way * half * if ring < 1.0 { ring * (0.8 + 0.4 * rng.f32()) } else { 1.0 }).extend(0.0)
        })
    };
    let web: Vec<[Vec3; 6]> = angles.into_iter().map(crack).collect();
    let mut mesh = Mesh::default();
    let mut shards = Vec::new();
    for (spoke, ring) in (0..SPOKES).flat_map(|spoke| (0..RINGS.len() - 1).map(move |ring| (spoke, ring))) {
        let crack = web[spoke];
        let next = web[(spoke + 1) % SPOKES];
        let halves = [[crack[ring], crack[ring + 1], next[ring + 1]], [crack[ring], next[ring + 1], next[ring]]];
        // The innermost ring has only triangles, since its cracks meet at a point.
        for corners in halves.into_iter().take(ring + 1) {
            let middle = corners.iter().sum::<Vec3>() / 3.0;
            let mut any = || vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5;
            let away = middle - struck.extend(0.0);
            let speed = away * 1.3 + any() * 0.9 + vec3(0.0, 0.6, 1.2 / (0.35 + away.length()));
            shards.push(Shard { middle, speed, axis: any().normalize_or(Vec3::X), delay: 0.1 * away.length() });
            mesh.indices.extend((0..3).map(|corner| mesh.vertices.len() as u32 + corner));
            mesh.vertices.extend(corners.map(|corner| {
                Vertex::new(
                    SurfacePoint::new(corner, Vec3::Z),
                    (corner.truncate() - struck) / half / 2.0 + 0.5,
                    Vec4::ONE,
                )
            }));
        }
    }
    mesh.close_primitive(0);
    let glints =
        Image::painted([128, 128], |uv| match ((uv.x - 0.6 * uv.y).rem_euclid(1.0), (uv - 0.5).abs().max_element()) {
            (0.1..0.22 | 0.27..0.3 | 0.7..0.74, _) | (_, 0.485..) => Vec4::new(1.0, 1.0, 1.0, 0.85),
            _ => Vec4::new(0.5, 0.82, 1.0, 0.5),
        });
    let alpha = AlphaMode::Blend { writes_depth: false, queue: 0 };
    let base_texture = Some(TextureUse::of(0));
    let pane = Material { name: "Glass".into(), double_sided: true, alpha, base_texture, ..Material::default() };
    let vat = animate(&mut mesh, 1.5, false, |index, vertex, seconds| {
        const GRAVITY: f32 = 6.0;
        let Shard { middle, speed, axis, delay } = shards[index / 3];
        let lands = (speed.y + (speed.y * speed.y + 2.0 * GRAVITY * middle.y).sqrt()) / GRAVITY;
        let flown = (seconds - delay).clamp(0.0, lands);
        // The shard tumbles, and ends lying flat.
        let tumble =
            Quat::from_axis_angle(axis, TAU * flown / lands) * Quat::from_rotation_x(-TAU / 4.0 * flown / lands);
        let point =
            middle + speed * flown - Vec3::Y * GRAVITY * flown * flown / 2.0 + tumble * (vertex.position - middle);
        point.with_y(point.y.max(0.01 + 1e-4 * (index / 3) as f32))
    })?;
    let still = Model::of_mesh("glass", mesh, vec![pane], vec![Some(glints.into())]);
    Some(Model { clips: vec![Clip::of_vat("Shatter", vat)], ..still })
}

/// A posed model, given as its vertices, slumps from its feet up into a puddle.
pub fn melt(
    solid: &[SurfacePoint],
    seconds: f32,
    rate: f32,
    limits: BakeLimits,
    progress: &Progress,
) -> Result<Vat, BakeError> {
    let layout = VatLayout::for_clip(solid.len(), seconds, rate, limits)?;
    let bounds = Bounds::around(solid.iter().map(|point| point.position)).unwrap_or(Bounds::point(Vec3::ZERO));
    let foot = bounds.center().with_y(bounds.min.y);
    let height = bounds.size().y.max(1e-6);
    Vat::sampled(layout, seconds, false, progress, |frame| {
        let done = Ease::Smooth.apply(frame / (layout.frames - 1) as f32);
        let melted = |&SurfacePoint { position, normal }: &SurfacePoint| {
            let local = (position - foot) / height;
            let angle = local.x.atan2(local.z);
            let reach = local.with_y(0.0).length();
            let drips = 1.0 + 0.14 * (23.0 * local.x).sin() * (19.0 * local.z).cos() + 0.5 * reach;
            let level = local.y - 1.3 * done * drips.max(0.8);
            // What has reached the floor runs outwards, and what came from higher up lies on top.
            let pooled = Ease::Smooth.apply(((0.14 - level) / 0.42).clamp(0.0, 1.0)) * (8.0 * done).min(1.0);
            let rim = 1.0 + 0.16 * (3.0 * angle + 1.0).sin() + 0.09 * (7.0 * angle).sin();
            let spread = rim * (0.62 - 0.3 * local.y) * (0.45 + 0.55 * done) * (reach / 0.09).min(1.0).sqrt();
            let out = (reach * (1.0 + 0.35 * done)) + (spread - reach).max(0.0) * pooled;
            let floor = (0.004 + 0.03 * local.y).min(local.y) * (1.0 - 0.6 * pooled * (reach / 0.09).min(1.0));
            let sway = 0.025 * (9.0 * local.y + 7.0 * done).sin() * done * (1.0 - pooled);
            let point = vec3(out * angle.sin() + sway, level.max(floor), out * angle.cos());
            // What lies flat faces straight up, which also takes its outline away.
            let flatness = (1.0 - (level - floor) / 0.12).clamp(0.0, 1.0) * (8.0 * done).min(1.0);
            SurfacePoint::new(foot + point * height, normal.lerp(Vec3::Y, flatness).normalize_or(Vec3::Y))
        };
        solid.iter().map(melted).collect()
    })
}
