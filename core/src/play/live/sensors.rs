//! What the world writes to a blackboard before each tick.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::pawn::Pawn;
use super::state::WorldState;
use super::{Agent, Context};
use crate::behavior::{SELF_SLOT, Writer};
use crate::document::{Actor, Id, KeyType, Scene, Sensor, SensorKind};
use crate::expression::Datum;

impl WorldState {
    /// Writes where each actor on an agent's blackboard is, and what each of its sensors finds.
    pub(super) fn sense(&self, context: &Context, agent: &mut Agent) {
        let program = Arc::clone(agent.instance.program());
        let pawn_of = |actor: Id<Actor>| Some(&self.pawns[context.actor_index(actor)?]);
        let locate = |actor: Id<Actor>| Some(Datum::Actor(actor, pawn_of(actor)?.position));

        let values = agent.instance.values_mut();
        values[SELF_SLOT] = agent.actor.and_then(locate).unwrap_or_default();
        for (value, slot) in values.iter_mut().zip(&program.slots) {
            let actor = match &*value {
                Datum::Text(name) if slot.key_type == KeyType::Actor => actor_named(context.scene(), name),
                other => other.actor(),
            };
            if let Some(located) = actor.and_then(locate) {
                *value = located;
            }
        }

        let observer = agent.actor.and_then(pawn_of);
        for compiled in &program.sensors {
            let watched = agent.instance.read(compiled.watched).map(|(value, _)| value.clone()).unwrap_or_default();
            let is_hidden = || agent.actor.is_some_and(|actor| self.is_hidden(context, actor, &watched));
            let reading = self.read_sensor(&compiled.sensor, observer, watched.place(), is_hidden);
            agent.instance.write(compiled.output, reading, Writer::Sensor(compiled.sensor.id));
        }
    }

    /// Whether the set hides an actor's head and chest, or a point, from an observer's eyes.
    fn is_hidden(&self, context: &Context, observer: Id<Actor>, watched: &Datum) -> bool {
        let up_the_body = |actor: Id<Actor>, share: f32| {
            let index = context.actor_index(actor)?;
            Some(self.pawns[index].position + Vec3::Y * share * context.size(index, &self.pawns[index]).height)
        };
        let Some((eye, place)) = up_the_body(observer, 0.9).zip(watched.place()) else { return false };
        // A point is looked at from a little above, since it usually lies on the ground.
        let points = [0.9, 0.6].map(|share| {
            watched.actor().and_then(|actor| up_the_body(actor, share)).unwrap_or(place + Vec3::Y * (share - 0.5))
        });
        !points.into_iter().any(|point| context.is_in_sight(eye, point, watched.actor()))
    }

    fn read_sensor(
        &self,
        sensor: &Sensor,
        observer: Option<&Pawn>,
        watched: Option<Vec3>,
        is_hidden: impl Fn() -> bool,
    ) -> Datum {
        // Along the ground, in the observer's space, where +Z is ahead.
        let offset = observer.zip(watched).map(|(observer, watched)| {
            Quat::from_rotation_y(-observer.heading) * (watched - observer.position).with_y(0.0)
        });
        let in_range = offset.filter(|offset| offset.length() <= sensor.reach);
        let is_in_cone = |offset: Vec3| offset.x.atan2(offset.z).abs().to_degrees() <= sensor.angle / 2.0;
        let is_in_zone = |place: Vec3| (place - sensor.center).with_y(0.0).length() <= sensor.reach;
        match sensor.kind {
            SensorKind::Position => watched.map_or(Datum::Unset, Datum::Vector),
            SensorKind::Range => Datum::Flag(in_range.is_some()),
            SensorKind::Sight => Datum::Flag(in_range.is_some_and(is_in_cone) && !is_hidden()),
            SensorKind::Zone => Datum::Flag(watched.is_some_and(is_in_zone)),
            SensorKind::Input => Datum::Flag(self.held.contains(&sensor.button)),
        }
    }
}

/// `player` is whoever is steered, unless an actor has that name.
fn actor_named(scene: &Scene, name: &str) -> Option<Id<Actor>> {
    let named = scene.actors.iter().find(|actor| actor.name == name);
    Some(named.or(scene.player().filter(|_| name == "player"))?.id)
}
