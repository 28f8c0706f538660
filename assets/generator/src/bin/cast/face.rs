//! Eyes, brows and mouth, in the head's space.
//!
//! Each eye and the mouth is a real opening: a patch of skin runs from a hole in the head in to the lids or the lips,
//! and what shows through lies behind it. A morph is the same face, built again with another expression.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2};
use koma_generator::smoothstep;

use crate::atlas::{Texel, ToonTexture};
use crate::curve::monotone_spline;
use crate::expressions::Expression;
use crate::mesh::{Facing, Mesh, Vertex};

/// The patch of skin round the left eye.
const EYE: Ellipse = Ellipse { center: Vec2::new(0.425, -0.36), radii: Vec2::new(0.35, 0.39) };
/// The patch of skin round the mouth.
const MOUTH: Ellipse = Ellipse { center: Vec2::new(0.0, -0.83), radii: Vec2::new(0.32, 0.225) };
/// The height of shut lips.
const LIPS: f32 = -0.785;
/// How far layers stand off the head. The eye lies deep, since a lid's morph cuts a straight line through the curve.
const SKIN_LIFT: f32 = 0.003;
const LINE_LIFT: f32 = 0.012;
const WHITE_LIFT: f32 = -0.05;
const IRIS_LIFT: f32 = -0.03;
const GLINT_LIFT: f32 = -0.02;
/// Where the flat colours are in the mouth's texture.
const THROAT: Vec2 = Vec2::new(0.25, 0.25);
const TONGUE: Vec2 = Vec2::new(0.75, 0.25);
const TEETH: Vec2 = Vec2::new(0.25, 0.75);
const LIP_LINE: Vec2 = Vec2::new(0.75, 0.75);

/// An ellipse on the front of the face.
#[derive(Clone, Copy)]
pub(crate) struct Ellipse {
    pub(crate) center: Vec2,
    pub(crate) radii: Vec2,
}

/// What makes one face differ from another. Colours are sRGB.
#[derive(Clone, Copy)]
pub(crate) struct FaceStyle {
    pub(crate) skin: u32,
    pub(crate) blush: f32,
    /// The hair's colour at the roots and at the tips.
    pub(crate) hair: [u32; 2],
    pub(crate) lashes: u32,
    pub(crate) brows: u32,
    /// The iris's dark, middle and light colours.
    pub(crate) iris: [u32; 3],
    /// How much narrower the jaw is than a child's.
    pub(crate) jaw: f32,
    /// Half the size of the open eye, and of its iris.
    pub(crate) eye: Vec2,
    pub(crate) iris_size: Vec2,
    /// The outer corner's rise over run.
    pub(crate) slant: f32,
    /// How long the lashes' points are, and how thick the brows.
    pub(crate) flick: f32,
    pub(crate) brow: f32,
    /// The fraction of each lock, from its root, that a hat keeps in shade.
    pub(crate) hat_shadow: f32,
}

#[derive(Default)]
pub(crate) struct Face {
    pub(crate) skin: Mesh,
    pub(crate) whites: Mesh,
    pub(crate) irises: Mesh,
    pub(crate) glints: Mesh,
    pub(crate) lashes: Mesh,
    pub(crate) brows: Mesh,
    pub(crate) mouth: Mesh,
}

/// Goes over the top from -1 to 1 along X, and back underneath. Returns X, and whether it is on top.
fn around_opening(around: f32) -> (f32, bool) {
    (-(around * TAU).cos(), around <= 0.5)
}

fn rim(ellipse: Ellipse, around: f32) -> Vec2 {
    ellipse.center + Vec2::from_angle(PI - around * TAU) * ellipse.radii
}

fn superellipse(x: f32, squareness: f32) -> f32 {
    (1.0 - x.abs().powf(squareness)).max(0.0).powf(squareness.recip())
}

/// One side of a face. Its places are given as for the left.
struct FaceHalf<'a> {
    style: &'a FaceStyle,
    expression: &'a Expression,
    sign: f32,
}

impl FaceHalf<'_> {
    fn vertex_at(&self, place: Vec2, lift: f32) -> Vertex {
        self.style.on_face(place.with_x(place.x * self.sign), lift)
    }

    fn shut(&self) -> f32 {
        self.expression.shut[usize::from(self.sign < 0.0)]
    }

    /// A lid, from -1 at the inner corner to 1 at the outer.
    fn lid(&self, x: f32, is_upper: bool) -> Vec2 {
        let expression = self.expression;
        let bow = 1.0 - x * x;
        let outwards = (x + 1.0) / 2.0;
        let open = if is_upper { 0.05 + 0.95 * superellipse(x, 2.5) } else { 0.05 - 1.05 * superellipse(x, 2.7) }
            * (1.0 + 0.14 * expression.wide);
        let resting = -0.25 - 0.3 * bow;
        let arched = -0.42 + 0.62 * bow;
        let lowered = match is_upper {
            true => {
                expression.glaring * (0.68 - 0.62 * outwards)
                    + expression.drooping * (0.02 + 0.55 * outwards)
                    + 0.06 * expression.narrow
            }
            false => 0.08 * expression.glaring + 0.42 * expression.narrow,
        };
        let height = open
            .lerp(if is_upper { resting } else { arched }, lowered)
            .lerp(resting, self.shut())
            .lerp(arched, expression.smiling);
        let slant = self.style.slant * x * self.style.eye.x * (1.0 - 0.6 * (self.shut() + expression.smiling));
        EYE.center + Vec2::new(x, height) * self.style.eye + Vec2::Y * slant
    }

    /// A line along a lid, between two places on it. `width` is given the fraction along, and is outwards from the eye.
    fn lid_line(&self, mesh: &mut Mesh, [from, to]: [f32; 2], is_upper: bool, off: Vec2, width: impl Fn(f32) -> f32) {
        mesh.grid([18, 1], Facing::Forwards, |along, edge| {
            let lid = |along: f32| self.lid(-(PI * from.lerp(to, along).clamp(0.0, 1.0)).cos(), is_upper);
            let out = (lid(along + 0.03) - lid(along - 0.03)).normalize().perp() * if is_upper { 1.0 } else { -1.0 };
            self.vertex_at(lid(along) + off + out * width(along) * (edge - 0.2), LINE_LIFT)
        });
    }

    fn lids(&self, face: &mut Face) {
        let still = FaceHalf { expression: &Expression { wide: 1.3, ..Expression::default() }, ..*self };
        face.skin.grid([36, 4], Facing::Forwards, |around, outwards| {
            let (x, is_upper) = around_opening(around);
            let edge = self.lid(x, is_upper);
            let fixed = EYE.center + (still.lid(x, is_upper) - EYE.center) * Vec2::new(1.06, 1.0);
            let place = if outwards < 0.8 { edge.lerp(fixed, outwards / 0.75) } else { rim(EYE, around) };
            self.vertex_at(place, SKIN_LIFT)
        });
        let closed = self.shut() + self.expression.smiling;
        let flick = self.style.flick;
        let lash = [[0.0], [0.03], [0.052], [0.062], [0.068], [0.062], [0.004]];
        self.lid_line(&mut face.lashes, [0.08, 1.0], true, Vec2::ZERO, |along| {
            monotone_spline(&lash, along)[0] * (1.0 - 0.25 * closed)
        });
        let tapered = |width: f32| move |along: f32| width * (along * PI).sin() * (1.0 - 0.98 * closed);
        self.lid_line(&mut face.lashes, [0.36, 0.8], false, Vec2::ZERO, tapered(0.016));
        self.lid_line(&mut face.lashes, [0.2, 0.62], true, Vec2::Y * 0.085, tapered(0.009));
        for (x, open, shut) in [
            (0.93, Vec2::new(0.115, 0.025), Vec2::new(0.1, -0.025)),
            (0.74, Vec2::new(0.11, 0.07), Vec2::new(0.085, -0.075)),
        ] {
            let root = self.lid(x, true) + Vec2::Y * 0.018;
            let reach =
                open.lerp(shut, self.shut()).lerp(shut.with_y(0.3 * open.y - 0.02), self.expression.smiling) * flick;
            face.lashes.grid([4, 1], Facing::Forwards, |along, edge| {
                self.vertex_at(
                    root + reach * along
                        + reach.perp().normalize() * (0.05 * (1.0 - along) * (edge - 0.4) + 0.018 * along * along),
                    LINE_LIFT,
                )
            });
        }
    }

    /// Adds a filled ellipse. `uv` is given a point of the unit circle.
    fn disc(
        &self,
        mesh: &mut Mesh,
        ellipse: Ellipse,
        rings: usize,
        lift: impl Fn(f32) -> f32,
        uv: impl Fn(Vec2) -> Vec2,
    ) {
        mesh.grid([8 * rings.max(2), rings], Facing::Forwards, |around, outwards| {
            let unit = Vec2::from_angle(around * TAU) * outwards;
            Vertex { uv: uv(unit), ..self.vertex_at(ellipse.center + unit * ellipse.radii, lift(outwards)) }
        });
    }

    fn eye(&self, face: &mut Face) {
        let style = self.style;
        let expression = self.expression;
        let upright = |unit: Vec2| unit * Vec2::new(0.5, -0.5) + 0.5;
        let socket = |outwards: f32| WHITE_LIFT * if outwards < 1.0 { 1.0 } else { 0.25 };
        self.disc(&mut face.whites, EYE, 5, socket, |unit| upright(unit * EYE.radii / style.eye * 0.6));
        let gaze = expression.gaze * Vec2::new(0.085 * self.sign, 0.07);
        let middle = EYE.center + Vec2::new(-0.018, 0.0) + gaze;
        let size = style.iris_size * (1.0 - 0.48 * expression.small_pupils);
        self.disc(&mut face.irises, Ellipse { center: middle, radii: size }, 4, |_| IRIS_LIFT, upright);
        // Both eyes catch the light on the same side of the picture.
        for (place, radius) in
            [(Vec2::new(0.38, 0.4), Vec2::new(0.36, 0.24)), (Vec2::new(-0.45, -0.42), Vec2::new(0.16, 0.11))]
        {
            let glint = Ellipse {
                center: middle + place.with_x(place.x * self.sign) * size - 0.3 * gaze,
                radii: radius * size * (1.0 - 0.99 * expression.dull),
            };
            self.disc(&mut face.glints, glint, 1, |_| GLINT_LIFT, upright);
        }
    }

    fn brow(&self, face: &mut Face) {
        let expression = self.expression;
        let style = self.style;
        face.brows.grid([12, 1], Facing::Forwards, |along, edge| {
            let arch = (along * PI).sin();
            let inner = 1.0 - along;
            let rest = EYE.center.y + style.eye.y + 0.155 + 0.04 * arch + (style.slant - 0.04) * 0.4 * (along - 0.5);
            let up = expression.brows_up * (0.11 + 0.04 * arch);
            let angry = expression.brows_angry * (0.05 - 0.24 * inner - 0.045 * arch);
            let sad = expression.brows_sad * (0.19 * inner - 0.075 - 0.075 * arch);
            let width = style.brow * monotone_spline(&[[0.35], [1.0], [0.85], [0.5], [0.03]], along)[0];
            let x = 0.19 + 0.46 * along - 0.04 * (expression.brows_angry + expression.brows_sad) * inner;
            self.vertex_at(Vec2::new(x, rest + up + angry + sad + width * (edge - 0.5)), 2.0 * LINE_LIFT)
        });
    }
}

impl FaceStyle {
    /// A place's distance from the eye, which is under one where the skin stretches when the eyes shut.
    pub(crate) fn distance_from_eye(&self, place: Vec2) -> f32 {
        ((place.with_x(place.x.abs()) - EYE.center) / (self.eye * Vec2::new(1.08, 1.22))).abs().powf(2.5).element_sum()
    }

    fn mouth(&self, expression: &Expression, face: &mut Face) {
        // A point of the opening: from -1 to 1 across, and from zero on the upper lip to one on the lower.
        let within = |x: f32, down: f32| {
            let line = LIPS + (0.012 + 0.068 * expression.smile) * (x * x - 0.55);
            let gape = superellipse(x, 2.0);
            let upper = 0.07 * expression.round * gape;
            let lower = -0.175 * expression.open * gape - 0.0005;
            Vec2::new(x * 0.095 * (1.0 + expression.mouth_wide), line + upper.lerp(lower, down))
        };
        let lip = |around: f32| {
            let (x, is_upper) = around_opening(around);
            within(x, f32::from(!is_upper))
        };
        let inside = |place: Vec2, lift: f32, uv: Vec2| Vertex { uv, ..self.on_face(place, lift) };
        face.skin.grid([32, 4], Facing::Forwards, |around, outwards| {
            self.on_face(lip(around).lerp(rim(MOUTH, around), outwards), SKIN_LIFT)
        });
        face.mouth.grid([32, 3], Facing::Forwards, |around, inwards| {
            let behind = rim(Ellipse { radii: MOUTH.radii * 0.95, ..MOUTH }, around);
            inside(behind.lerp(MOUTH.center, inwards * inwards), -0.02 - 0.09 * (inwards * 3.0).min(1.0), THROAT)
        });
        face.mouth.grid([12, 2], Facing::Forwards, |across, up| {
            let x = -(across * PI).cos();
            inside(
                within(0.85 * x, 0.85).lerp(within(0.85 * x, 0.85 - 0.45 * superellipse(x, 2.0)), up)
                    - Vec2::Y * 0.03 * (1.0 - up),
                -0.035,
                TONGUE,
            )
        });
        face.mouth.grid([12, 1], Facing::Forwards, |across, down| {
            let x = -(across * PI).cos();
            let length = 0.012 * expression.open + 0.008 * expression.round + 0.04 * expression.teeth;
            inside(within(x, 0.0) + Vec2::Y * 0.01.lerp(-length * superellipse(x, 4.0), down), -0.018, TEETH)
        });
        for (down, width) in [(0.0, 0.013), (1.0, -0.006)] {
            face.mouth.grid([16, 1], Facing::Forwards, |across, edge| {
                let x = -(across * PI).cos();
                let out = Vec2::new(0.006 * x * x * x, width * (0.45 + 0.55 * superellipse(x, 4.0)));
                inside(within(x, down) + out * (edge - 0.25), LINE_LIFT, LIP_LINE)
            });
        }
    }

    pub(crate) fn face(&self, expression: &Expression) -> Face {
        let mut face = Face { skin: self.head([EYE, MOUTH]), ..Face::default() };
        for side in [1.0, -1.0].map(|sign| FaceHalf { style: self, expression, sign }) {
            side.lids(&mut face);
            side.eye(&mut face);
            side.brow(&mut face);
        }
        self.mouth(expression, &mut face);
        face
    }

    /// The iris: dark under the lid and glowing at the foot, inside a dark ring.
    pub(crate) fn iris_texture(&self) -> ToonTexture {
        let [dark, middle, light] = self.iris;
        ToonTexture::painted(256, |uv| {
            let place = (uv - 0.5) * Vec2::new(2.0, -2.0);
            let radius = place.length();
            let rays = (place.to_angle() * 23.0).sin() * (place.to_angle() * 9.0).cos();
            let glow =
                smoothstep(1.0, 0.9, ((place - Vec2::new(0.0, -0.62)) / Vec2::new(0.62, 0.34)).length() + 0.04 * rays);
            let pupil = ((place - Vec2::Y * 0.05) / Vec2::new(0.42, 0.46)).length();
            Texel::flat(middle)
                .mixed(light, 0.45 * smoothstep(0.1, -0.8, place.y) + 0.55 * glow)
                .mixed(
                    dark,
                    0.55 * smoothstep(-0.25, 0.5, place.y) + 0.35 * f32::from(place.y > 0.3 - 0.25 * place.x * place.x),
                )
                .mixed(dark, smoothstep(1.0, 0.94, pupil))
                .mixed(dark, smoothstep(0.84, 0.92, radius))
                .mixed(self.lashes, 0.6 * smoothstep(0.92, 0.97, radius).max(smoothstep(0.7, 0.6, pupil)))
        })
    }
}

/// The white of the eye, with the upper lid's shadow.
pub(crate) fn white_texture() -> ToonTexture {
    ToonTexture::painted(128, |uv| Texel::flat(0xffffff).colored_if(0xcfd0ea, uv.y < 0.34 + 0.9 * (uv.x - 0.5).powi(2)))
}

pub(crate) fn mouth_texture() -> ToonTexture {
    let colors = [(THROAT, 0x8e3040), (TONGUE, 0xf2848a), (TEETH, 0xffffff), (LIP_LINE, 0x6b2c2e)];
    ToonTexture::painted(32, |uv| {
        colors
            .iter()
            .fold(Texel::flat(0), |paint, &(at, hex)| paint.colored_if(hex, (uv - at).abs().max_element() <= 0.25))
    })
}
