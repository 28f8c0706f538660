//! Effects, which are made of emitters.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::field::fields;
use super::value::choice;
use super::{AssetKind, AssetPath, Ease, Id, Unit, messages};
use crate::base::color::Color;
use crate::base::message::refuse;

fields! {
    /// An effect made of particles. Cuts, trees and other effects call it by its name. One of the project's takes the
    /// place of a preset of that name.
    pub struct Effect {
        /// The effect's unique id.
        id: Id<Effect> = Id::new(),
        /// Its name in cues, trees and other effects, in any letter case.
        name: String = String::new(),
        seconds: f32 = 1.0 => ("effect-seconds", Unit::Seconds, 0.02..=600.0),
        home: Home = Home::Feet => ("effect-home", Unit::Choice(Home::LABELS)),
        /// Its emitters.
        parts: Vec<Emitter> = Vec::new(),
    }
}

choice! {
    /// Where a new cue of an effect is put.
    pub enum Home {
        Feet "home-feet",
        Chest "home-chest",
        Hand "home-hand",
        World "home-world",
        Within "home-within",
    }
}

choice! {
    /// The mesh of an emitter's particles.
    pub enum Shape {
        Card "shape-card",
        Disc "shape-disc",
        Arc "shape-arc",
        Ring "shape-ring",
        Tube "shape-tube",
        Ball "shape-ball",
        Shard "shape-shard",
        Model "shape-model",
        Screen "shape-screen",
        Nothing "shape-nothing",
    }
}

choice! {
    /// How particles are blended with what is behind them.
    pub enum Mixing {
        Add "mixing-add",
        Alpha "mixing-alpha",
        Distort "mixing-distort",
        Invert "mixing-invert",
    }
}

/// A value over a particle's life.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LifeCurve {
    /// What it goes through. X runs from zero at the particle's birth to one at its end.
    #[serde(deserialize_with = "finite_points")]
    pub points: Vec<Vec2>,
}

fn finite_points<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec2>, D::Error> {
    let points = Some(Vec::<Vec2>::deserialize(deserializer)?).filter(|all| all.iter().all(|point| point.is_finite()));
    points.ok_or_else(|| serde::de::Error::custom(refuse(messages::curve_not_numbers())))
}

impl LifeCurve {
    fn through(points: &[[f32; 2]]) -> Self {
        Self { points: points.iter().copied().map(Vec2::from).collect() }
    }

    /// The value at a share of a particle's life. The curve eases out of each point, and with no points it is one.
    pub fn at(&self, share: f32) -> f32 {
        let next = self.points.partition_point(|point| point.x <= share);
        let value = match (next.checked_sub(1).map(|previous| self.points[previous]), self.points.get(next)) {
            (Some(from), Some(to)) => {
                let amount = (share - from.x) / (to.x - from.x);
                from.y + (to.y - from.y) * amount.midpoint(Ease::Smooth.apply(amount))
            }
            (from, to) => from.or(to.copied()).map_or(1.0, |point| point.y),
        };
        if value.is_finite() { value } else { 0.0 }
    }
}

fields! {
    /// One part of an effect: a mesh, or many particles. Places are from where the effect is, which faces +Z.
    pub struct Emitter {
        name: String = "Part".into() => ("emitter-name"),
        shape: Shape = Shape::Card => ("emitter-shape", Unit::Choice(Shape::LABELS)),
        model: Option<AssetPath> = None => ("emitter-model", Unit::File(AssetKind::Model)),
        size: f32 = 0.3 => ("emitter-size", Unit::Metres, 0.0..=1000.0),
        proportions: Vec3 = Vec3::ONE => ("emitter-proportions", Unit::Times, 0.0..=100.0),
        turn: Vec3 = Vec3::ZERO => ("emitter-turn", Unit::Degrees, -360.0..=360.0),
        spin: f32 = 0.0 => ("emitter-spin", Unit::DegreesPerSecond, -7200.0..=7200.0),
        tumbles: bool = false => ("emitter-tumbles"),
        faces_camera: bool = true => ("emitter-faces-camera"),
        stretch: f32 = 0.0 => ("emitter-stretch", Unit::Seconds, 0.0..=2.0),

        start: f32 = 0.0 => ("emitter-start", Unit::Seconds, 0.0..=600.0),
        count: i32 = 1 => ("emitter-count", Unit::Count, 0.0..=5000.0),
        rate: f32 = 0.0 => ("emitter-rate", Unit::Hertz, 0.0..=1000.0),
        warm: bool = false => ("emitter-warm"),
        life: f32 = 0.6 => ("emitter-life", Unit::Seconds, 0.0..=10.0),
        variety: f32 = 0.0 => ("emitter-variety", Unit::Amount, 0.0..=0.9),
        fade_out: f32 = 0.0 => ("emitter-fade-out", Unit::Seconds, 0.0..=60.0),

        offset: Vec3 = Vec3::ZERO => ("emitter-offset", Unit::Metres, -1e4..=1e4),
        area: Vec3 = Vec3::ZERO => ("emitter-area", Unit::Metres, 0.0..=1e4),
        velocity: Vec3 = Vec3::ZERO => ("emitter-velocity", Unit::None, -1e3..=1e3),
        burst: Vec3 = Vec3::ZERO => ("emitter-burst", Unit::None, -1e3..=1e3),
        gravity: f32 = 0.0 => ("emitter-gravity", Unit::None, -100.0..=100.0),
        drag: f32 = 0.0 => ("emitter-drag", Unit::Amount, 0.0..=20.0),
        flies: bool = false => ("emitter-flies"),
        arc: f32 = 0.0 => ("emitter-arc", Unit::Metres, -100.0..=100.0),
        shake: f32 = 0.0 => ("emitter-shake", Unit::Metres, 0.0..=10.0),
        jolt: f32 = 0.0 => ("emitter-jolt", Unit::Amount, 0.0..=1.0),

        mixing: Mixing = Mixing::Add => ("emitter-mixing", Unit::Choice(Mixing::LABELS)),
        picture: Option<AssetPath> = Some(AssetPath::Builtin("glow".into())) => ("emitter-picture", Unit::File(AssetKind::Image)),
        color: Color = Color::WHITE => ("emitter-color"),
        end_color: Color = Color::WHITE => ("emitter-end-color"),
        glow: f32 = 1.0 => ("emitter-glow", Unit::Amount, 0.0..=8.0),
        heat: f32 = 0.0 => ("emitter-heat", Unit::Amount, 0.0..=1.0),
        hue: f32 = 0.0 => ("emitter-hue", Unit::Degrees, -360.0..=360.0),
        hue_spread: f32 = 0.0 => ("emitter-hue-spread", Unit::Degrees, 0.0..=360.0),
        mask: Option<AssetPath> = None => ("emitter-mask", Unit::File(AssetKind::Image)),
        matcap: Option<AssetPath> = None => ("emitter-matcap", Unit::File(AssetKind::Image)),
        lit: bool = false => ("emitter-lit"),
        two_sided: bool = true => ("emitter-two-sided"),
        projected: bool = false => ("emitter-projected"),
        dissolves: bool = false => ("emitter-dissolves"),
        in_front: bool = false => ("emitter-in-front"),
        columns: i32 = 1 => ("emitter-columns", Unit::Count, 1.0..=64.0),
        rows: i32 = 1 => ("emitter-rows", Unit::Count, 1.0..=64.0),
        sheet_rate: f32 = 0.0 => ("emitter-sheet-rate", Unit::Hertz, 0.0..=120.0),
        scroll_across: f32 = 0.0 => ("emitter-scroll-across", Unit::Hertz, -100.0..=100.0),
        scroll_up: f32 = 0.0 => ("emitter-scroll-up", Unit::Hertz, -100.0..=100.0),

        dissolves_actor: bool = false => ("emitter-dissolves-actor"),
        /// By name: a look that the actor wears, by the part's opacity.
        look: String = String::new(),
        /// Each particle trails one of these effects, picked at random.
        emits: Vec<String> = Vec::new(),
        /// An effect that starts where a particle reaches its target or the ground.
        on_hit: String = String::new(),
        /// What multiplies a particle's size through its life.
        growth: LifeCurve = LifeCurve::through(&[[0.0, 1.0], [1.0, 1.0]]),
        /// A particle's opacity through its life.
        opacity: LifeCurve = LifeCurve::through(&[[0.0, 1.0], [0.6, 1.0], [1.0, 0.0]]),
        /// The Dissolve curve: how much of a particle is eaten away through its life.
        erosion: LifeCurve = LifeCurve::through(&[[0.0, 0.0], [1.0, 1.0]]),
    }
}

impl Emitter {
    /// The effects that it starts.
    pub fn calls(&self) -> impl Iterator<Item = &String> {
        self.emits.iter().chain(Some(&self.on_hit).filter(|name| !name.is_empty()))
    }
}
