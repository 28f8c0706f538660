//! Effects, which are made of emitters.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::field::fields;
use super::value::choice;
use super::{AssetKind, AssetPath, Ease, Id, Unit};
use crate::base::color::Color;

fields! {
    /// An effect made of particles. Cuts, trees and other effects call it by its name. One of the project's takes the
    /// place of a preset of that name.
    pub struct Effect {
        /// What selections and problems call the effect.
        id: Id<Effect> = Id::new(),
        /// What cues, trees and other effects call it, in any letter case.
        name: String = String::new(),
        seconds: f32 = 1.0 => ("Length", "How long it goes on emitting, unless its cue has a length.", Unit::Seconds, 0.02..=600.0),
        home: Home = Home::Feet => ("Starts at", "Where it is put when it is added to a cut.", Unit::Choice(Home::LABELS)),
        /// Its emitters.
        parts: Vec<Emitter> = Vec::new(),
    }
}

choice! {
    /// Where a new cue of an effect is put.
    pub enum Home {
        Feet "An actor's feet",
        Chest "An actor's chest",
        Hand "An actor's hand",
        World "The middle of the stage",
        Within "Only other effects",
    }
}

choice! {
    /// The mesh of an emitter's particles.
    pub enum Shape {
        Card "Card",
        Disc "Card on the ground",
        Arc "Arc",
        Ring "Ring",
        Tube "Tube",
        Ball "Ball",
        Shard "Shard",
        Model "A model",
        Screen "The whole picture",
        Nothing "Nothing",
    }
}

choice! {
    /// How particles are blended with what is behind them.
    pub enum Mixing {
        Add "Additive",
        Alpha "Alpha blend",
        Distort "Distort the screen",
        Invert "Invert the screen",
    }
}

/// A value over a particle's life, through points whose X runs from zero at its birth to one at its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LifeCurve(#[serde(deserialize_with = "finite_points")] pub Vec<Vec2>);

fn finite_points<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec2>, D::Error> {
    let points = Some(Vec::<Vec2>::deserialize(deserializer)?).filter(|all| all.iter().all(|point| point.is_finite()));
    points.ok_or_else(|| serde::de::Error::custom("a curve's points must be numbers"))
}

impl LifeCurve {
    fn through(points: &[[f32; 2]]) -> Self {
        Self(points.iter().copied().map(Vec2::from).collect())
    }

    /// The value at a share of a particle's life. The curve eases out of each point, and with no points it is one.
    pub fn at(&self, share: f32) -> f32 {
        let next = self.0.partition_point(|point| point.x <= share);
        let value = match (next.checked_sub(1).map(|previous| self.0[previous]), self.0.get(next)) {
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
        name: String = "Part".into() => ("Name", "What the part is called in its effect."),
        shape: Shape = Shape::Card => ("Shape", "What each particle is.", Unit::Choice(Shape::LABELS)),
        model: Option<AssetPath> = None => ("Model", "A glTF or FBX mesh.", Unit::File(AssetKind::Model)),
        size: f32 = 0.3 => ("Size", "How wide a particle is, before its curve.", Unit::Metres, 0.0..=1000.0),
        proportions: Vec3 = Vec3::ONE => ("Proportions", "Stretches it along its own axes.", Unit::Times, 0.0..=100.0),
        turn: Vec3 = Vec3::ZERO => ("Rotation", "How it is turned. Facing the camera, only Z counts.", Unit::Degrees, -360.0..=360.0),
        spin: f32 = 0.0 => ("Spin", "How fast it turns.", Unit::DegreesPerSecond, -7200.0..=7200.0),
        tumbles: bool = false => ("Tumble", "Each starts at any angle, and spins its own way."),
        faces_camera: bool = true => ("Face the camera", "It is turned to the picture, wherever the camera is."),
        stretch: f32 = 0.0 => ("Streak", "Facing the camera, it is drawn out by so much of its travel.", Unit::Seconds, 0.0..=2.0),

        start: f32 = 0.0 => ("Start", "When the first particles come.", Unit::Seconds, 0.0..=600.0),
        count: i32 = 1 => ("At a time", "How many come at once.", Unit::Count, 0.0..=5000.0),
        rate: f32 = 0.0 => ("Repeat", "How many times a second they come again. At zero they come once.", Unit::Hertz, 0.0..=1000.0),
        warm: bool = false => ("Already going", "It starts as if it had been repeating for ever, as rain should."),
        life: f32 = 0.6 => ("Life", "At zero it lasts as long as the effect, and goes where that goes.", Unit::Seconds, 0.0..=10.0),
        variety: f32 = 0.0 => ("Variety", "How much the particles' lives, sizes and speeds differ.", Unit::Amount, 0.0..=0.9),
        fade_out: f32 = 0.0 => ("Fade out", "The whole part fades over this time, and is gone when the effect ends.", Unit::Seconds, 0.0..=60.0),

        offset: Vec3 = Vec3::ZERO => ("Position", "Where particles start.", Unit::Metres, -1e4..=1e4),
        area: Vec3 = Vec3::ZERO => ("Area", "The size of a box there, anywhere in which they start.", Unit::Metres, 0.0..=1e4),
        velocity: Vec3 = Vec3::ZERO => ("Velocity", "Metres a second, for all alike.", Unit::None, -1e3..=1e3),
        burst: Vec3 = Vec3::ZERO => ("Burst", "Metres a second along each axis, in a direction of each one's own.", Unit::None, -1e3..=1e3),
        gravity: f32 = 0.0 => ("Gravity", "Metres a second, each second. Below zero they rise.", Unit::None, -100.0..=100.0),
        drag: f32 = 0.0 => ("Drag", "How quickly they lose their speed.", Unit::Amount, 0.0..=20.0),
        flies: bool = false => ("Fly to the target", "It reaches the cue's target as its life ends."),
        arc: f32 = 0.0 => ("Arc", "How high it rises on the way.", Unit::Metres, -100.0..=100.0),
        shake: f32 = 0.0 => ("Shake", "How far it jitters.", Unit::Metres, 0.0..=10.0),
        jolt: f32 = 0.0 => ("Camera shake", "Shakes the camera, by its opacity.", Unit::Amount, 0.0..=1.0),

        mixing: Mixing = Mixing::Add => ("Blend", "How it is laid over what is behind it.", Unit::Choice(Mixing::LABELS)),
        picture: Option<AssetPath> = Some(AssetPath::Builtin("glow".into())) => ("Picture", "With none it is plain.", Unit::File(AssetKind::Image)),
        color: Color = Color::WHITE => ("Colour", "Multiplies the picture, at birth."),
        end_color: Color = Color::WHITE => ("End colour", "The same at the end of its life."),
        glow: f32 = 1.0 => ("Brightness", "Above one it blooms. For a distortion, how strong that is.", Unit::Amount, 0.0..=8.0),
        heat: f32 = 0.0 => ("White core", "Leaves the picture's whitest parts white.", Unit::Amount, 0.0..=1.0),
        hue: f32 = 0.0 => ("Hue shift", "Turns its colours round the wheel.", Unit::Degrees, -360.0..=360.0),
        hue_spread: f32 = 0.0 => ("Hue spread", "Each particle is turned by up to this much more.", Unit::Degrees, 0.0..=360.0),
        mask: Option<AssetPath> = None => ("Mask", "Blends the picture out where this is dark or clear. It does not scroll.", Unit::File(AssetKind::Image)),
        matcap: Option<AssetPath> = None => ("Matcap", "A picture of a sphere, which shades a mesh.", Unit::File(AssetKind::Image)),
        lit: bool = false => ("Lit", "It takes the scene's light and shade."),
        two_sided: bool = true => ("Two-sided", "A mesh is seen from behind and from inside too."),
        projected: bool = false => ("Screen-projected", "The picture stays flat on the screen, and the shape is a window on it."),
        dissolves: bool = false => ("Dissolve", "It is eaten away wherever noise is under the Dissolve curve."),
        in_front: bool = false => ("In front", "It is drawn over everything, the dialogue box too."),
        columns: i32 = 1 => ("Sheet columns", "The picture is a sheet of frames, in reading order.", Unit::Count, 1.0..=64.0),
        rows: i32 = 1 => ("Sheet rows", "How many rows of frames it has.", Unit::Count, 1.0..=64.0),
        sheet_rate: f32 = 0.0 => ("Sheet rate", "Frames a second. At zero the sheet plays once in a life.", Unit::Hertz, 0.0..=120.0),
        scroll_across: f32 = 0.0 => ("Scroll across", "Widths of the picture a second.", Unit::Hertz, -100.0..=100.0),
        scroll_up: f32 = 0.0 => ("Scroll up", "Heights of the picture a second.", Unit::Hertz, -100.0..=100.0),

        dissolves_actor: bool = false => ("Dissolve the actor", "The actor that the effect is on is eaten away by the Dissolve curve."),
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
