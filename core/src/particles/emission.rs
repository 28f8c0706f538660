//! Works out every particle of some effects at one moment.

use std::collections::HashMap;
use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, EulerRot, Mat4, Quat, Vec2, Vec3, vec3};

use super::shapes;
use crate::assets::Library;
use crate::base::View;
use crate::document::{Actor, AssetPath, Effect, Emitter, Id, Mixing, Shape, Shared, find_effect};
use crate::frame::{Particle, ParticleBatch, ParticleMaterial};

/// The most particles that are worked out for one frame, and the most effects that may start one another.
pub const PARTICLE_BUDGET: usize = 20_000;
pub const MAX_EFFECT_DEPTH: usize = 4;

/// An effect under way. Times are seconds since it started.
#[derive(Clone, Copy, Debug)]
pub struct EffectInstance {
    pub time: f32,
    /// For how long it emits. `None` for the effect's own length.
    pub length: Option<f32>,
    /// Where it is now, and where it was when it started.
    pub place: Affine3A,
    pub first_place: Affine3A,
    pub goal: Vec3,
    pub holder: Option<Id<Actor>>,
    pub target: Option<Id<Actor>>,
    /// Degrees.
    pub hue: f32,
    pub seed: u64,
}

impl EffectInstance {
    /// At a place that does not move, on nobody.
    pub fn new(time: f32, place: Affine3A, goal: Vec3) -> Self {
        Self { time, length: None, place, first_place: place, goal, holder: None, target: None, hue: 0.0, seed: 0 }
    }
}

/// All that some effects do to one frame.
pub struct EffectEvaluator<'a> {
    effects: &'a [Shared<Effect>],
    library: &'a Library,
    view: View,
    parts: Vec<(&'a Emitter, Vec<Particle>)>,
    tails: HashMap<(Id<Effect>, usize), f32>,
    spent: usize,
    /// Looks by name, with their weights; and how far actors are dissolved, with the colour of the edge.
    pub(crate) looks: Vec<(Id<Actor>, &'a str, f32)>,
    pub(crate) dissolved: Vec<(Id<Actor>, glam::Vec4)>,
    pub(crate) jolt: f32,
}

/// One particle's chances, and the way that it goes.
struct Flight<'a> {
    part: &'a Emitter,
    birth: f32,
    life: f32,
    origin: Affine3A,
    from: Vec3,
    speed: Vec3,
    goal: Vec3,
    seed: u64,
}

fn any_vector(rng: &mut Rng) -> Vec3 {
    vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5
}

fn any_direction(rng: &mut Rng) -> Vec3 {
    let (height, round) = (2.0 * rng.f32() - 1.0, Vec2::from_angle(TAU * rng.f32()));
    (round * (1.0 - height * height).sqrt()).extend(height)
}

fn seeded(seed: u64, salt: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(seed ^ salt.wrapping_mul(0x9e37_79b9_7f4a_7c15)).u64(..))
}

impl Flight<'_> {
    fn scale(&self) -> f32 {
        self.origin.matrix3.x_axis.length()
    }

    fn position(&self, age: f32) -> Vec3 {
        let (part, share) = (self.part, age / self.life);
        // The integrals of a speed that drag eats away, and of gravity against that drag.
        let coasted = if part.drag > 0.01 { (1.0 - (-part.drag * age).exp()) / part.drag } else { age };
        let fallen = if part.drag > 0.01 { (age - coasted) / part.drag } else { age * age / 2.0 };
        let free = self.origin.transform_point3(self.from + self.speed * coasted)
            - Vec3::Y * part.gravity * fallen * self.scale();
        if part.flies { free.lerp(self.goal, share) + Vec3::Y * 4.0 * part.arc * share * (1.0 - share) } else { free }
    }

    /// The age at which it reaches its target or the ground, if it does.
    fn hit(&self) -> Option<f32> {
        let halve = |(early, late): (f32, f32), _| match early.midpoint(late) {
            middle if self.position(middle).y > 0.0 => (middle, late),
            middle => (early, middle),
        };
        if self.part.flies {
            Some(self.life)
        } else {
            (self.position(self.life).y <= 0.0).then(|| (0..12).fold((0.0, self.life), halve).0)
        }
    }
}

impl<'a> EffectEvaluator<'a> {
    /// `effects` are a project's own.
    pub fn new(effects: &'a [Shared<Effect>], library: &'a Library, view: View) -> Self {
        let (parts, tails, looks, dissolved) = Default::default();
        Self { effects, library, view, parts, tails, spent: 0, looks, dissolved, jolt: 0.0 }
    }

    pub fn play(&mut self, effect: &'a Effect, launch: EffectInstance) {
        self.effect(effect, launch, &|_| launch.place, 0);
    }

    /// Whether particles were left out.
    pub fn is_over_budget(&self) -> bool {
        self.spent > PARTICLE_BUDGET
    }

    /// How long something of an effect may still be seen after it has stopped emitting.
    pub fn linger_seconds(&mut self, effect: &Effect) -> f32 {
        effect.parts.iter().map(|part| self.tail(part, 0)).fold(0.0, f32::max)
    }

    /// How long after a particle's birth it, or anything that it starts, may be seen.
    fn tail(&mut self, part: &Emitter, depth: usize) -> f32 {
        let mut later = 0.0_f32;
        for effect in
            part.calls().filter(|_| depth + 1 < MAX_EFFECT_DEPTH).filter_map(|name| find_effect(self.effects, name))
        {
            if !self.tails.contains_key(&(effect.id, depth)) {
                let tail = effect.parts.iter().map(|own| self.tail(own, depth + 1)).fold(0.0, f32::max);
                self.tails.insert((effect.id, depth), effect.seconds + tail);
            }
            later = later.max(self.tails[&(effect.id, depth)]);
        }
        part.life * (1.0 + part.variety) + later
    }

    /// `place` gives where the effect was at one of its times.
    fn effect(&mut self, effect: &'a Effect, launch: EffectInstance, place: &dyn Fn(f32) -> Affine3A, depth: usize) {
        let length = launch.length.unwrap_or(effect.seconds);
        for (index, part) in (1..).zip(&effect.parts).filter(|_| depth < MAX_EFFECT_DEPTH && launch.time >= 0.0) {
            let tail = self.tail(part, depth) + if part.life > 0.0 { 0.0 } else { length };
            let rounds = match part.rate {
                0.0 => 0..=-i64::from(launch.time < part.start || launch.time > part.start + tail),
                rate => {
                    let [first, last] =
                        [launch.time - tail, launch.time.min(length - 1e-4)].map(|own| (own - part.start) * rate);
                    (first.ceil() as i64).max(if part.warm { i64::MIN } else { 0 })..=last.floor() as i64
                }
            };
            for (round, number) in
                rounds.rev().take(PARTICLE_BUDGET).flat_map(|round| (0..part.count).map(move |own| (round, own)))
            {
                self.spent += 1;
                if self.is_over_budget() {
                    return;
                }
                let mut rng = seeded(launch.seed.wrapping_add(index << 48), (round << 16) as u64 + number as u64);
                let birth = part.start + if part.rate > 0.0 { round as f32 / part.rate } else { 0.0 };
                let [life, speed] = [(); 2].map(|()| 1.0 + part.variety * (2.0 * rng.f32() - 1.0));
                let (life, origin) = if part.life > 0.0 {
                    (part.life * life, place(birth))
                } else {
                    (length - birth, place(launch.time))
                };
                let origin = if part.flies && depth == 0 { launch.first_place } else { origin };
                let (from, speed) = (
                    part.offset + any_vector(&mut rng) * part.area,
                    (part.velocity + any_direction(&mut rng) * part.burst) * speed,
                );
                let flight = Flight {
                    part,
                    birth,
                    life: life.max(1e-4),
                    origin,
                    from,
                    speed,
                    goal: launch.goal,
                    seed: rng.u64(..),
                };
                self.particle(&flight, EffectInstance { length: Some(length), ..launch }, depth);
            }
        }
    }

    fn particle(&mut self, flight: &Flight<'a>, launch: EffectInstance, depth: usize) {
        let (part, age, mut rng) = (flight.part, launch.time - flight.birth, seeded(flight.seed, 1));
        let on_hit = Some(&part.on_hit)
            .filter(|own| !own.is_empty())
            .and_then(|name| Some((find_effect(self.effects, name)?, flight.hit()?)));
        let (end, left) = (on_hit.map_or(flight.life, |own| own.1), launch.length.unwrap_or(0.0) - launch.time);
        let fade = if part.fade_out > 0.0 { (left / part.fade_out).min(1.0) } else { 1.0 };
        if fade <= 0.0 {
            return;
        } else if age < end {
            self.draw(flight, launch, fade);
        }
        let at = |age: f32| Affine3A { translation: flight.position(age.clamp(0.0, end)).into(), ..flight.origin };
        let hue = launch.hue + part.hue + part.hue_spread * seeded(flight.seed, 2).f32();
        let launch = EffectInstance { time: age, seed: flight.seed, hue, ..launch };
        if let Some(trail) = rng.choice(&part.emits).and_then(|name| find_effect(self.effects, name)) {
            self.effect(
                trail,
                EffectInstance { length: (part.shape != Shape::Nothing).then_some(end), ..launch },
                &at,
                depth + 1,
            );
        }
        if let Some((effect, hit)) = on_hit {
            let holder = launch.target.filter(|_| part.flies);
            self.effect(
                effect,
                EffectInstance { time: age - hit, length: None, holder, seed: !flight.seed, ..launch },
                &|_| at(hit),
                depth + 1,
            );
        }
    }

    fn draw(&mut self, flight: &Flight<'a>, launch: EffectInstance, fade: f32) {
        let (part, age, mut rng) = (flight.part, launch.time - flight.birth, seeded(flight.seed, 3));
        let share = age / flight.life;
        let (opacity, threshold) = (part.opacity.at(share).clamp(0.0, 1.0) * fade, part.erosion.at(share));
        let color = part.color.to_linear().lerp(part.end_color.to_linear(), share) * part.glow;
        self.jolt = self.jolt.max(part.jolt * opacity);
        self.looks
            .extend(launch.holder.filter(|_| !part.look.is_empty()).map(|own| (own, part.look.as_str(), opacity)));
        self.dissolved.extend(launch.holder.filter(|_| part.dissolves_actor).map(|own| (own, color.extend(threshold))));
        if part.shape == Shape::Nothing || opacity <= 0.0 {
            return;
        }
        let size = part.size * flight.scale() * part.growth.at(share) * (1.0 + part.variety * (2.0 * rng.f32() - 1.0));
        let (angle, axis, way) = (TAU * rng.f32(), any_direction(&mut rng), 2.0 * rng.f32() - 1.0);
        let spun = if part.tumbles { angle + part.spin.to_radians() * age * way } else { part.spin.to_radians() * age };
        let (turn, mut scale, camera) = (part.turn.map(f32::to_radians), part.proportions * size, self.view.rotation);
        // A shake jumps on every twenty-fourth of a second, as a drawn one does.
        let jitter = any_vector(&mut seeded(flight.seed, 4 + (age * 24.0) as u64)) * 2.0 * part.shake * flight.scale();
        let position = flight.position(age) + jitter;
        let rotation = if part.faces_camera && part.stretch > 0.0 {
            let travel = (camera.inverse() * (flight.position(age + 0.01) - flight.position(age))).truncate()
                * 100.0
                * part.stretch;
            scale.y += travel.length();
            camera * Quat::from_rotation_z((-travel.x).atan2(travel.y))
        } else if part.faces_camera {
            camera * Quat::from_rotation_z(turn.z + spun)
        } else {
            let own = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z)
                * Quat::from_axis_angle(if part.tumbles { axis } else { Vec3::Y }, spun);
            flight.origin.to_scale_rotation_translation().1 * own
        };
        let transform = match part.shape {
            Shape::Screen => Mat4::from_scale_rotation_translation(
                Vec3::splat(part.growth.at(share)),
                Quat::from_rotation_z(turn.z + spun),
                jitter,
            ),
            _ => Mat4::from_scale_rotation_translation(scale, rotation, position - self.view.eye),
        };
        let cells = (part.columns * part.rows) as f32;
        let particle = Particle {
            rows: [0, 1, 2].map(|row| transform.row(row)),
            color: color.extend(opacity),
            scroll: (Vec2::new(part.scroll_across, part.scroll_up) * age).fract(),
            cell: if part.sheet_rate > 0.0 { (age * part.sheet_rate + angle * cells) % cells } else { share * cells }
                .floor(),
            hue: (launch.hue + part.hue + part.hue_spread * seeded(flight.seed, 2).f32()).to_radians(),
            threshold,
            noise: axis.into(),
        };
        match self.parts.iter_mut().rfind(|(own, _)| std::ptr::eq(*own, part)) {
            Some((_, particles)) => particles.push(particle),
            None => self.parts.push((part, vec![particle])),
        }
    }

    /// Solid meshes come first, and then parts in the order that their effects have them.
    pub fn batches(&mut self) -> Vec<ParticleBatch> {
        let (library, parts) = (self.library, std::mem::take(&mut self.parts));
        let image = |path: &Option<AssetPath>| library.image(path.as_ref()?);
        let batch = |(part, mut particles): (&Emitter, Vec<Particle>)| {
            let distance = |own: &Particle| own.rows.map(|row| row.w * row.w).iter().sum::<f32>();
            particles.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
            let Emitter { mixing, lit, two_sided, projected, shape, .. } = *part;
            let is_solid = mixing == Mixing::Alpha && matches!(shape, Shape::Ball | Shape::Shard | Shape::Model);
            let in_front = part.in_front && mixing != Mixing::Distort;
            let noise = part.dissolves.then(|| AssetPath::Builtin("noise".into()));
            Some(ParticleBatch {
                mesh: if shape == Shape::Model { library.model(part.model.as_ref()?)? } else { shapes::of(shape) },
                material: ParticleMaterial {
                    mixing,
                    lit,
                    two_sided,
                    projected,
                    fills_screen: shape == Shape::Screen,
                    is_solid,
                    in_front,
                },
                textures: [&part.picture, &part.mask, &part.matcap, &noise].map(image),
                sheet: Vec2::new(part.columns as f32, part.rows as f32),
                heat: part.heat,
                particles,
            })
        };
        let mut batches: Vec<ParticleBatch> = parts.into_iter().filter_map(batch).collect();
        batches.sort_by_key(|own| (!own.material.is_solid, own.material.fills_screen));
        batches
    }
}
