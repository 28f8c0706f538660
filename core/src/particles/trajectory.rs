//! Where one particle is at any age, in closed form.

use fastrand::Rng;
use glam::{Affine3A, Vec3};

use super::random;
use crate::document::Emitter;

/// All that is settled about a particle at its birth.
pub(super) struct Trajectory<'a> {
    pub(super) emitter: &'a Emitter,
    /// Seconds from the effect's start.
    pub(super) birth: f32,
    /// Seconds, above zero.
    pub(super) life: f32,
    /// From the effect's space to the world.
    pub(super) origin: Affine3A,
    /// The position and the velocity at birth, in the effect's space.
    pub(super) start: Vec3,
    pub(super) velocity: Vec3,
    /// Where a projectile ends, in the world.
    pub(super) goal: Vec3,
    /// The height of the ground that it lands on.
    pub(super) ground: f32,
    pub(super) seed: u64,
}

/// What a particle draws random numbers for. Each purpose has its own stream, so that none disturbs another.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Trail,
    Hue,
    Pose,
    /// A new stream for each jump of a shake.
    Shake(u64),
}

impl Trajectory<'_> {
    pub(super) fn rng(&self, stream: Stream) -> Rng {
        let number = match stream {
            Stream::Trail => 1,
            Stream::Hue => 2,
            Stream::Pose => 3,
            Stream::Shake(jump) => 4 + jump,
        };
        random::stream(self.seed, number)
    }

    /// The particle's turn of hue, in degrees, in an effect that has a turn of its own.
    pub(super) fn hue(&self, effect_hue: f32) -> f32 {
        effect_hue + self.emitter.hue + self.emitter.hue_spread * self.rng(Stream::Hue).f32()
    }

    /// The effect's scale in the world.
    pub(super) fn scale(&self) -> f32 {
        self.origin.matrix3.x_axis.length()
    }

    /// The particle's position in the world, so many seconds after its birth.
    pub(super) fn position(&self, age: f32) -> Vec3 {
        let Emitter { drag, gravity, flies, arc, .. } = *self.emitter;
        let progress = age / self.life;
        // The integrals of a speed that drag eats away, and of gravity against that drag.
        let coasted = if drag > 0.01 { (1.0 - (-drag * age).exp()) / drag } else { age };
        let fallen = if drag > 0.01 { (age - coasted) / drag } else { age * age / 2.0 };
        let free = self.origin.transform_point3(self.start + self.velocity * coasted)
            - Vec3::Y * gravity * fallen * self.scale();
        if flies { free.lerp(self.goal, progress) + Vec3::Y * 4.0 * arc * progress * (1.0 - progress) } else { free }
    }

    /// The age at which the particle reaches its target or the ground, if it does.
    pub(super) fn hit_age(&self) -> Option<f32> {
        if self.emitter.flies {
            return Some(self.life);
        }
        (self.position(self.life).y <= self.ground).then(|| self.landing_age())
    }

    /// The last age at which a particle that ends under the ground is above it, by bisection.
    fn landing_age(&self) -> f32 {
        let mut above = 0.0_f32;
        let mut below = self.life;
        for _ in 0..12 {
            let middle = above.midpoint(below);
            if self.position(middle).y > self.ground {
                above = middle;
            } else {
                below = middle;
            }
        }
        above
    }
}
