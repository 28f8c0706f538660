//! Finds the particles of some effects that are alive at one moment, and the effects that those start.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use glam::{Affine3A, Vec3, Vec4};

use super::trajectory::{Stream, Trajectory};
use super::{appearance, random};
use crate::assets::Library;
use crate::base::View;
use crate::document::{Actor, Effect, Emitter, Id, Shape, Shared, find_effect};
use crate::frame::{Particle, ParticleBatch};

/// The most particles that are worked out for one frame.
pub const PARTICLE_BUDGET: usize = 20_000;
/// The longest chain of effects that may start one another.
pub const MAX_EFFECT_DEPTH: usize = 4;

/// An effect under way.
#[derive(Clone, Copy, Debug)]
pub struct EffectInstance {
    /// Seconds since the effect started.
    pub time: f32,
    /// Seconds for which it emits. `None` for the effect's own length.
    pub length: Option<f32>,
    /// Where the effect is in the world now.
    pub place: Affine3A,
    /// Where it was when it started, which its projectiles fly from.
    pub first_place: Affine3A,
    /// Where its projectiles fly to, in the world.
    pub goal: Vec3,
    /// The height of the ground under it, which its particles land on.
    pub ground: f32,
    /// The actor that it is on, who takes its looks and its dissolve.
    pub holder: Option<Id<Actor>>,
    /// The actor who holds whatever its projectiles start when they hit.
    pub target: Option<Id<Actor>>,
    /// Degrees that its hues are turned by.
    pub hue: f32,
    /// Equal seeds give the same particles.
    pub seed: u64,
}

impl EffectInstance {
    /// An effect at a place that does not move, and on nobody.
    pub fn new(time: f32, place: Affine3A, goal: Vec3) -> Self {
        Self {
            time,
            length: None,
            place,
            first_place: place,
            goal,
            ground: 0.0,
            holder: None,
            target: None,
            hue: 0.0,
            seed: 0,
        }
    }
}

/// A look that an effect puts on an actor.
pub(crate) struct AppliedLook<'a> {
    pub(crate) actor: Id<Actor>,
    pub(crate) name: &'a str,
    pub(crate) weight: f32,
}

/// Gathers all that some effects do to one frame.
pub struct EffectEvaluator<'a> {
    effects: &'a [Shared<Effect>],
    library: &'a Library,
    view: View,
    particles: Vec<(&'a Emitter, Vec<Particle>)>,
    /// For an effect that is started from a depth, the seconds for which it may be seen.
    effect_durations: HashMap<(Id<Effect>, usize), f32>,
    particle_count: usize,
    pub(crate) looks: Vec<AppliedLook<'a>>,
    /// Actors that are dissolving, each with a [`crate::frame::Style::dissolve`].
    pub(crate) dissolves: Vec<(Id<Actor>, Vec4)>,
    /// The strongest shake that any particle asks for.
    pub(crate) camera_shake: f32,
}

/// The numbers of an emitter's bursts whose particles may be seen at `time`, in an effect that emits for `length`.
fn visible_bursts(emitter: &Emitter, time: f32, length: f32, visible_for: f32) -> RangeInclusive<i64> {
    if emitter.rate == 0.0 {
        let is_out_of_sight = time < emitter.start || time > emitter.start + visible_for;
        let last = if is_out_of_sight { -1 } else { 0 };
        return 0..=last;
    }
    let bursts_by = |time: f32| (time - emitter.start) * emitter.rate;
    // A warm emitter has been running since before the effect started.
    let earliest = if emitter.warm { i64::MIN } else { 0 };
    (bursts_by(time - visible_for).ceil() as i64).max(earliest)..=bursts_by(time.min(length - 1e-4)).floor() as i64
}

impl<'a> EffectEvaluator<'a> {
    /// An evaluator with no particles yet. `effects` are a project's own, which its effects may start by name.
    pub fn new(effects: &'a [Shared<Effect>], library: &'a Library, view: View) -> Self {
        Self {
            effects,
            library,
            view,
            particles: Vec::new(),
            effect_durations: HashMap::new(),
            particle_count: 0,
            looks: Vec::new(),
            dissolves: Vec::new(),
            camera_shake: 0.0,
        }
    }

    /// Adds an effect's particles, and those of all the effects that they start.
    pub fn play(&mut self, effect: &'a Effect, instance: EffectInstance) {
        self.add_effect(effect, instance, &|_| instance.place, 0);
    }

    /// Whether particles were left out, to keep within [`PARTICLE_BUDGET`].
    pub fn is_over_budget(&self) -> bool {
        self.particle_count > PARTICLE_BUDGET
    }

    /// Seconds for which something of an effect may still be seen after it has stopped emitting.
    pub fn linger_seconds(&mut self, effect: &Effect) -> f32 {
        self.longest_visible(effect, 0)
    }

    /// Takes the particles so far. Solid meshes come first, and then emitters in the order that their effects have them.
    pub fn batches(&mut self) -> Vec<ParticleBatch> {
        let emitters = std::mem::take(&mut self.particles).into_iter();
        let mut batches: Vec<_> =
            emitters.filter_map(|(emitter, particles)| appearance::batch(emitter, particles, self.library)).collect();
        batches.sort_by_key(|batch| (!batch.material.is_solid, batch.material.fills_screen));
        batches
    }

    fn longest_visible(&mut self, effect: &Effect, depth: usize) -> f32 {
        effect.parts.iter().map(|emitter| self.visible_for(emitter, depth)).fold(0.0, f32::max)
    }

    /// Seconds after its birth for which a particle, or anything that it starts, may be seen.
    fn visible_for(&mut self, emitter: &Emitter, depth: usize) -> f32 {
        let mut longest_started = 0.0_f32;
        if depth + 1 < MAX_EFFECT_DEPTH {
            for effect in emitter.calls().filter_map(|name| find_effect(self.effects, name)) {
                let key = (effect.id, depth);
                if !self.effect_durations.contains_key(&key) {
                    let duration = effect.seconds + self.longest_visible(effect, depth + 1);
                    self.effect_durations.insert(key, duration);
                }
                longest_started = longest_started.max(self.effect_durations[&key]);
            }
        }
        emitter.life * (1.0 + emitter.variety) + longest_started
    }

    /// `place_at` gives where the effect was at one of its own times.
    fn add_effect(
        &mut self,
        effect: &'a Effect,
        instance: EffectInstance,
        place_at: &dyn Fn(f32) -> Affine3A,
        depth: usize,
    ) {
        let plays = depth < MAX_EFFECT_DEPTH && instance.time >= 0.0;
        if !plays {
            return;
        }
        let length = instance.length.unwrap_or(effect.seconds);
        for (emitter_number, emitter) in (1..).zip(&effect.parts) {
            // A particle with no life of its own lasts as long as the effect, and moves with it.
            let has_life = emitter.life > 0.0;
            let visible_for = self.visible_for(emitter, depth) + if has_life { 0.0 } else { length };
            let emitter_seed = instance.seed.wrapping_add(emitter_number << 48);
            // The newest come first, so that it is the oldest that the budget leaves out.
            for burst in visible_bursts(emitter, instance.time, length, visible_for).rev().take(PARTICLE_BUDGET) {
                let birth = emitter.start + if emitter.rate > 0.0 { burst as f32 / emitter.rate } else { 0.0 };
                for number in 0..emitter.count {
                    self.particle_count += 1;
                    if self.is_over_budget() {
                        return;
                    }
                    let mut rng = random::stream(emitter_seed, (burst << 16) as u64 + number as u64);
                    let life_factor = random::variation(&mut rng, emitter.variety);
                    let speed_factor = random::variation(&mut rng, emitter.variety);
                    let start = emitter.offset + random::point(&mut rng) * emitter.area;
                    let velocity = (emitter.velocity + random::direction(&mut rng) * emitter.burst) * speed_factor;
                    let seed = rng.u64(..);
                    let life = if has_life { emitter.life * life_factor } else { length - birth };
                    let origin = if emitter.flies && depth == 0 {
                        instance.first_place
                    } else {
                        place_at(if has_life { birth } else { instance.time })
                    };
                    let trajectory = Trajectory {
                        emitter,
                        birth,
                        life: life.max(1e-4),
                        origin,
                        start,
                        velocity,
                        goal: instance.goal,
                        ground: instance.ground,
                        seed,
                    };
                    self.add_particle(&trajectory, EffectInstance { length: Some(length), ..instance }, depth);
                }
            }
        }
    }

    /// Adds a particle if it is still alive, then its trail, then what it starts where it hits.
    fn add_particle(&mut self, trajectory: &Trajectory<'a>, instance: EffectInstance, depth: usize) {
        let emitter = trajectory.emitter;
        let age = instance.time - trajectory.birth;
        let remaining = instance.length.unwrap_or(0.0) - instance.time;
        let fade = if emitter.fade_out > 0.0 { (remaining / emitter.fade_out).min(1.0) } else { 1.0 };
        if fade <= 0.0 {
            return;
        }
        let hit_effect = if emitter.on_hit.is_empty() { None } else { find_effect(self.effects, &emitter.on_hit) };
        let hit = hit_effect.and_then(|effect| Some((effect, trajectory.hit_age()?)));
        let end = hit.map_or(trajectory.life, |(_, hit_age)| hit_age);
        if age < end {
            self.show(trajectory, instance, fade);
        }

        let place_at =
            |age: f32| Affine3A { translation: trajectory.position(age.clamp(0.0, end)).into(), ..trajectory.origin };
        let child = EffectInstance { time: age, seed: trajectory.seed, hue: trajectory.hue(instance.hue), ..instance };
        if let Some(trail) =
            trajectory.rng(Stream::Trail).choice(&emitter.emits).and_then(|name| find_effect(self.effects, name))
        {
            let length = (emitter.shape != Shape::Nothing).then_some(end);
            self.add_effect(trail, EffectInstance { length, ..child }, &place_at, depth + 1);
        }
        if let Some((effect, hit_age)) = hit {
            let holder = if emitter.flies { instance.target } else { None };
            let impact = EffectInstance { time: age - hit_age, length: None, holder, seed: !trajectory.seed, ..child };
            self.add_effect(effect, impact, &|_| place_at(hit_age), depth + 1);
        }
    }

    /// Records what a living particle does to the picture, the camera and the effect's holder.
    fn show(&mut self, trajectory: &Trajectory<'a>, instance: EffectInstance, fade: f32) {
        let emitter = trajectory.emitter;
        let age = instance.time - trajectory.birth;
        let progress = age / trajectory.life;
        let opacity = emitter.opacity.at(progress).clamp(0.0, 1.0) * fade;
        let color = emitter.color.to_linear().lerp(emitter.end_color.to_linear(), progress) * emitter.glow;
        self.camera_shake = self.camera_shake.max(emitter.jolt * opacity);
        if let Some(actor) = instance.holder {
            if !emitter.look.is_empty() {
                self.looks.push(AppliedLook { actor, name: &emitter.look, weight: opacity });
            }
            if emitter.dissolves_actor {
                self.dissolves.push((actor, color.extend(emitter.erosion.at(progress))));
            }
        }
        if emitter.shape == Shape::Nothing || opacity <= 0.0 {
            return;
        }
        let particle = appearance::particle(trajectory, age, color.extend(opacity), instance.hue, &self.view);
        match self.particles.iter_mut().rfind(|(known, _)| std::ptr::eq(*known, emitter)) {
            Some((_, particles)) => particles.push(particle),
            None => self.particles.push((emitter, vec![particle])),
        }
    }
}
