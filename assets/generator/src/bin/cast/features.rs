//! Eyes, brows and mouth, in the head's space.
//!
//! Each eye and the mouth is a real opening: a patch of skin runs from a hole in the head in to the lids or the lips,
//! and what shows through lies behind it. A morph is the same face, built again in another mood.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2};
use koma_generator::smoothstep;

use crate::atlas::{Canvas, Paint};
use crate::curve::profile;
use crate::expressions::Mood;
use crate::surface::{Facing, Surface, Vertex};

/// The middle of the left eye, and half the size of its patch of skin.
const EYE: [Vec2; 2] = [Vec2::new(0.425, -0.36), Vec2::new(0.35, 0.39)];
const MOUTH: [Vec2; 2] = [Vec2::new(0.0, -0.83), Vec2::new(0.32, 0.225)];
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

/// What makes one face differ from another. Colours are sRGB.
#[derive(Clone, Copy)]
pub(crate) struct Looks {
    pub(crate) skin: u32,
    pub(crate) blush: f32,
    /// At the roots and at the tips.
    pub(crate) hair: [u32; 2],
    pub(crate) lashes: u32,
    pub(crate) brows: u32,
    /// Dark, middle and light.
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
    /// The share of each lock, from its root, that a hat keeps in shade.
    pub(crate) hat_shadow: f32,
}

#[derive(Default)]
pub(crate) struct Face {
    pub(crate) skin: Surface,
    pub(crate) whites: Surface,
    pub(crate) irises: Surface,
    pub(crate) glints: Surface,
    pub(crate) lashes: Surface,
    pub(crate) brows: Surface,
    pub(crate) mouth: Surface,
}

/// Goes over the top from -1 to 1 along X, and back underneath. Returns X, and whether it is on top.
fn round_about(around: f32) -> (f32, bool) {
    (-(around * TAU).cos(), around <= 0.5)
}

fn rim([middle, size]: [Vec2; 2], around: f32) -> Vec2 {
    middle + Vec2::from_angle(PI - around * TAU) * size
}

fn dome(x: f32, squareness: f32) -> f32 {
    (1.0 - x.abs().powf(squareness)).max(0.0).powf(squareness.recip())
}

/// One side of a face. Its places are given as for the left.
struct Side<'a> {
    looks: &'a Looks,
    mood: &'a Mood,
    sign: f32,
}

impl Side<'_> {
    fn at(&self, place: Vec2, lift: f32) -> Vertex {
        self.looks.on_face(place.with_x(place.x * self.sign), lift)
    }

    fn shut(&self) -> f32 {
        self.mood.shut[usize::from(self.sign < 0.0)]
    }

    /// A lid, from -1 at the inner corner to 1 at the outer.
    fn lid(&self, x: f32, is_upper: bool) -> Vec2 {
        let (mood, bow, outwards) = (self.mood, 1.0 - x * x, (x + 1.0) / 2.0);
        let open =
            if is_upper { 0.05 + 0.95 * dome(x, 2.5) } else { 0.05 - 1.05 * dome(x, 2.7) } * (1.0 + 0.14 * mood.wide);
        let [resting, arched] = [-0.25 - 0.3 * bow, -0.42 + 0.62 * bow];
        let lowered = match is_upper {
            true => {
                mood.glaring * (0.68 - 0.62 * outwards) + mood.drooping * (0.02 + 0.55 * outwards) + 0.06 * mood.narrow
            }
            false => 0.08 * mood.glaring + 0.42 * mood.narrow,
        };
        let height = open
            .lerp(if is_upper { resting } else { arched }, lowered)
            .lerp(resting, self.shut())
            .lerp(arched, mood.smiling);
        let slant = self.looks.slant * x * self.looks.eye.x * (1.0 - 0.6 * (self.shut() + mood.smiling));
        EYE[0] + Vec2::new(x, height) * self.looks.eye + Vec2::Y * slant
    }

    /// A line along a lid, between two places on it. `width` is given the share along, and is outwards from the eye.
    fn lid_line(
        &self,
        surface: &mut Surface,
        [from, to]: [f32; 2],
        is_upper: bool,
        off: Vec2,
        width: impl Fn(f32) -> f32,
    ) {
        surface.grid([18, 1], Facing::Forwards, |along, edge| {
            let lid = |along: f32| self.lid(-(PI * from.lerp(to, along).clamp(0.0, 1.0)).cos(), is_upper);
            let out = (lid(along + 0.03) - lid(along - 0.03)).normalize().perp() * if is_upper { 1.0 } else { -1.0 };
            self.at(lid(along) + off + out * width(along) * (edge - 0.2), LINE_LIFT)
        });
    }

    fn lids(&self, face: &mut Face) {
        let still = Side { mood: &Mood { wide: 1.3, ..Mood::default() }, ..*self };
        face.skin.grid([36, 4], Facing::Forwards, |around, outwards| {
            let (x, is_upper) = round_about(around);
            let (edge, fixed) =
                (self.lid(x, is_upper), EYE[0] + (still.lid(x, is_upper) - EYE[0]) * Vec2::new(1.06, 1.0));
            let place = if outwards < 0.8 { edge.lerp(fixed, outwards / 0.75) } else { rim(EYE, around) };
            self.at(place, SKIN_LIFT)
        });
        let (closed, flick) = (self.shut() + self.mood.smiling, self.looks.flick);
        let lash = [[0.0], [0.03], [0.052], [0.062], [0.068], [0.062], [0.004]];
        self.lid_line(&mut face.lashes, [0.08, 1.0], true, Vec2::ZERO, |along| {
            profile(&lash, along)[0] * (1.0 - 0.25 * closed)
        });
        let tapered = |width: f32| move |along: f32| width * (along * PI).sin() * (1.0 - 0.98 * closed);
        self.lid_line(&mut face.lashes, [0.36, 0.8], false, Vec2::ZERO, tapered(0.016));
        self.lid_line(&mut face.lashes, [0.2, 0.62], true, Vec2::Y * 0.085, tapered(0.009));
        for (x, open, shut) in [
            (0.93, Vec2::new(0.115, 0.025), Vec2::new(0.1, -0.025)),
            (0.74, Vec2::new(0.11, 0.07), Vec2::new(0.085, -0.075)),
        ] {
            let (root, reach) = (
                self.lid(x, true) + Vec2::Y * 0.018,
                open.lerp(shut, self.shut()).lerp(shut.with_y(0.3 * open.y - 0.02), self.mood.smiling) * flick,
            );
            face.lashes.grid([4, 1], Facing::Forwards, |along, edge| {
                self.at(
                    root + reach * along
                        + reach.perp().normalize() * (0.05 * (1.0 - along) * (edge - 0.4) + 0.018 * along * along),
                    LINE_LIFT,
                )
            });
        }
    }

    /// `uv` is given a point of the unit circle.
    fn disc(
        &self,
        surface: &mut Surface,
        [middle, size]: [Vec2; 2],
        rings: usize,
        lift: impl Fn(f32) -> f32,
        uv: impl Fn(Vec2) -> Vec2,
    ) {
        surface.grid([8 * rings.max(2), rings], Facing::Forwards, |around, outwards| {
            let unit = Vec2::from_angle(around * TAU) * outwards;
            Vertex { uv: uv(unit), ..self.at(middle + unit * size, lift(outwards)) }
        });
    }

    fn eye(&self, face: &mut Face) {
        let (looks, mood, upright) = (self.looks, self.mood, |unit: Vec2| unit * Vec2::new(0.5, -0.5) + 0.5);
        let socket = |outwards: f32| WHITE_LIFT * if outwards < 1.0 { 1.0 } else { 0.25 };
        self.disc(&mut face.whites, EYE, 5, socket, |unit| upright(unit * EYE[1] / looks.eye * 0.6));
        let gaze = mood.gaze * Vec2::new(0.085 * self.sign, 0.07);
        let (middle, size) =
            (EYE[0] + Vec2::new(-0.018, 0.0) + gaze, looks.iris_size * (1.0 - 0.48 * mood.small_pupils));
        self.disc(&mut face.irises, [middle, size], 4, |_| IRIS_LIFT, upright);
        // Both eyes catch the light on the same side of the picture.
        for (place, radius) in
            [(Vec2::new(0.38, 0.4), Vec2::new(0.36, 0.24)), (Vec2::new(-0.45, -0.42), Vec2::new(0.16, 0.11))]
        {
            let glint = [
                middle + place.with_x(place.x * self.sign) * size - 0.3 * gaze,
                radius * size * (1.0 - 0.99 * mood.dull),
            ];
            self.disc(&mut face.glints, glint, 1, |_| GLINT_LIFT, upright);
        }
    }

    fn brow(&self, face: &mut Face) {
        let (mood, looks) = (self.mood, self.looks);
        face.brows.grid([12, 1], Facing::Forwards, |along, edge| {
            let (arch, inner) = ((along * PI).sin(), 1.0 - along);
            let rest = EYE[0].y + looks.eye.y + 0.155 + 0.04 * arch + (looks.slant - 0.04) * 0.4 * (along - 0.5);
            let up = mood.brows_up * (0.11 + 0.04 * arch);
            let angry = mood.brows_angry * (0.05 - 0.24 * inner - 0.045 * arch);
            let sad = mood.brows_sad * (0.19 * inner - 0.075 - 0.075 * arch);
            let width = looks.brow * profile(&[[0.35], [1.0], [0.85], [0.5], [0.03]], along)[0];
            let x = 0.19 + 0.46 * along - 0.04 * (mood.brows_angry + mood.brows_sad) * inner;
            self.at(Vec2::new(x, rest + up + angry + sad + width * (edge - 0.5)), 2.0 * LINE_LIFT)
        });
    }
}

impl Looks {
    /// Under one for a place on the skin that stretches when the eyes shut.
    pub(crate) fn beyond_the_lids(&self, place: Vec2) -> f32 {
        ((place.with_x(place.x.abs()) - EYE[0]) / (self.eye * Vec2::new(1.08, 1.22))).abs().powf(2.5).element_sum()
    }

    fn mouth(&self, mood: &Mood, face: &mut Face) {
        // From -1 to 1 across, and from zero on the upper lip to one on the lower.
        let within = |x: f32, down: f32| {
            let (line, gape) = (LIPS + (0.012 + 0.068 * mood.smile) * (x * x - 0.55), dome(x, 2.0));
            let [upper, lower] = [0.07 * mood.round * gape, -0.175 * mood.open * gape - 0.0005];
            Vec2::new(x * 0.095 * (1.0 + mood.mouth_wide), line + upper.lerp(lower, down))
        };
        let lip = |around: f32| {
            let (x, is_upper) = round_about(around);
            within(x, f32::from(!is_upper))
        };
        let inside = |place: Vec2, lift: f32, uv: Vec2| Vertex { uv, ..self.on_face(place, lift) };
        face.skin.grid([32, 4], Facing::Forwards, |around, outwards| {
            self.on_face(lip(around).lerp(rim(MOUTH, around), outwards), SKIN_LIFT)
        });
        face.mouth.grid([32, 3], Facing::Forwards, |around, inwards| {
            let behind = rim([MOUTH[0], MOUTH[1] * 0.95], around);
            inside(behind.lerp(MOUTH[0], inwards * inwards), -0.02 - 0.09 * (inwards * 3.0).min(1.0), THROAT)
        });
        face.mouth.grid([12, 2], Facing::Forwards, |across, up| {
            let x = -(across * PI).cos();
            inside(
                within(0.85 * x, 0.85).lerp(within(0.85 * x, 0.85 - 0.45 * dome(x, 2.0)), up)
                    - Vec2::Y * 0.03 * (1.0 - up),
                -0.035,
                TONGUE,
            )
        });
        face.mouth.grid([12, 1], Facing::Forwards, |across, down| {
            let x = -(across * PI).cos();
            let length = 0.012 * mood.open + 0.008 * mood.round + 0.04 * mood.teeth;
            inside(within(x, 0.0) + Vec2::Y * 0.01.lerp(-length * dome(x, 4.0), down), -0.018, TEETH)
        });
        for (down, width) in [(0.0, 0.013), (1.0, -0.006)] {
            face.mouth.grid([16, 1], Facing::Forwards, |across, edge| {
                let x = -(across * PI).cos();
                let out = Vec2::new(0.006 * x * x * x, width * (0.45 + 0.55 * dome(x, 4.0)));
                inside(within(x, down) + out * (edge - 0.25), LINE_LIFT, LIP_LINE)
            });
        }
    }

    pub(crate) fn face(&self, mood: &Mood) -> Face {
        let mut face = Face { skin: self.head([EYE, MOUTH]), ..Face::default() };
        for side in [1.0, -1.0].map(|sign| Side { looks: self, mood, sign }) {
            side.lids(&mut face);
            side.eye(&mut face);
            side.brow(&mut face);
        }
        self.mouth(mood, &mut face);
        face
    }

    /// Dark under the lid and glowing at the foot, inside a dark ring.
    pub(crate) fn iris_texture(&self) -> Canvas {
        let [dark, middle, light] = self.iris;
        Canvas::painted(256, |uv| {
            let place = (uv - 0.5) * Vec2::new(2.0, -2.0);
            let (radius, rays) = (place.length(), (place.to_angle() * 23.0).sin() * (place.to_angle() * 9.0).cos());
            let glow =
                smoothstep(1.0, 0.9, ((place - Vec2::new(0.0, -0.62)) / Vec2::new(0.62, 0.34)).length() + 0.04 * rays);
            let pupil = ((place - Vec2::Y * 0.05) / Vec2::new(0.42, 0.46)).length();
            Paint::flat(middle)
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

/// With the upper lid's shadow.
pub(crate) fn white_texture() -> Canvas {
    Canvas::painted(128, |uv| Paint::flat(0xffffff).or(0xcfd0ea, uv.y < 0.34 + 0.9 * (uv.x - 0.5).powi(2)))
}

pub(crate) fn mouth_texture() -> Canvas {
    let colors = [(THROAT, 0x8e3040), (TONGUE, 0xf2848a), (TEETH, 0xffffff), (LIP_LINE, 0x6b2c2e)];
    Canvas::painted(32, |uv| {
        colors.iter().fold(Paint::flat(0), |paint, &(at, hex)| paint.or(hex, (uv - at).abs().max_element() <= 0.25))
    })
}
