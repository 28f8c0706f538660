//! Puts a scene in other scenery, and finds its people room there.

use std::sync::Arc;

use easy_ext::ext;
use glam::Vec3;
use koma_core::assets::Library;
use koma_core::base::rounded;
use koma_core::document::{Actor, AssetPath, Id, Project, Scene, Set, Track, WalkGoal};
use koma_core::geometry::{BodySize, Proposal, Solids};
use koma_core::play::Player;

use super::script::keeping_drafts;

/// Gives a set a model as its scenery.
#[ext(SetScenery)]
pub impl Set {
    /// Stands a model as it was proposed, by [`koma_core::geometry::propose_layout`]. A built-in set needs no proposal.
    fn use_scenery(&mut self, model: AssetPath, proposal: Option<&Proposal>) {
        self.set_model(Some(model));
        if let Some(proposal) = proposal {
            self.layout.position = proposal.layout.position;
            self.layout.rotation = proposal.layout.rotation;
            self.layout.scale = proposal.layout.scale;
            self.ground_shown = !proposal.has_floor;
        }
    }
}

/// Changes a scene's scenery.
#[ext(ProjectScenery)]
pub impl Project {
    /// Makes a model a scene's solid set, and moves whoever would be left inside something, or off the ground, to the nearest
    /// free place. Variants that had the old scenery get the new. `library` holds the model.
    fn use_scenery(
        &mut self,
        id: Id<Scene>,
        model: &AssetPath,
        proposal: Option<&Proposal>,
        library: &Library,
    ) -> Option<()> {
        let scene = self.scene_mut(id)?;
        let old = scene.set.model.clone();
        scene.solid = true;
        for set in scene.variants.iter_mut().filter(|variant| variant.model == old).chain([&mut scene.set]) {
            set.use_scenery(model.clone(), proposal);
        }
        let mut settled = scene.clone();
        settle(self, &mut settled, library);
        keeping_drafts(self, id, |scene| *scene = settled)
    }
}

/// The room in a scene's set, for someone who is looking for a place to stand.
pub(super) struct FloorSpace {
    /// `None` if the set is only a picture.
    solids: Option<Arc<Solids>>,
}

impl FloorSpace {
    pub(super) fn of(project: &Project, scene: &Scene, library: &Library) -> Self {
        let player = Player::new(project, scene, library);
        Self { solids: scene.solid.then(|| player.solids(&player.moment_at(0))) }
    }

    /// The nearest place to `wanted` that can be walked to from `anchor`, clear of the set and of others.
    pub(super) fn nearest(&self, anchor: Vec3, wanted: Vec3, body: BodySize, others: &[Vec3]) -> Vec3 {
        let place = self.solids.as_ref().and_then(|solids| {
            let anchor = solids.nearest_ground(anchor)?.point;
            solids.standing_place(anchor, wanted.with_y(anchor.y), body, others)
        });
        place.map_or(wanted, |place| place.map(rounded))
    }

    fn has_room(&self, feet: Vec3, body: BodySize) -> bool {
        self.solids.as_ref().is_none_or(|solids| {
            solids.ground(feet).is_some_and(|ground| {
                solids.sweep_body(ground.point, ground.point, body).is_none()
                    && solids.enclosure(ground.point + Vec3::Y).is_none()
            })
        })
    }
}

pub(super) fn body_size(project: &Project, actor: &Actor, library: &Library) -> BodySize {
    library.character_model(project, actor.character).map_or(BodySize::PERSON, |model| BodySize::of(&model, 1.0))
}

/// Mends the places that people are put at, or walk to. Those that are keyed, or in the air, are the artist's business.
fn settle(project: &Project, scene: &mut Scene, library: &Library) {
    let space = FloorSpace::of(project, scene, library);
    let people: Vec<Actor> = scene.actors.iter().filter(|actor| !actor.is_prop).cloned().collect();
    // Each place that has been seen, with its person and where it went, so that the same place goes the same way in every cut.
    let mut places: Vec<(Id<Actor>, Vec3, Vec3)> = Vec::new();
    for cut in &mut scene.cuts {
        for actor in &people {
            let Some(mut performance) = cut.actors.get(&actor.id).cloned() else { continue };
            let body = body_size(project, actor, library);
            let is_free =
                performance.attachment.holder == Track::Unset && performance.place.grounded != Track::Fixed(false);
            let fixed =
                if let Track::Fixed(position) = &mut performance.place.position { Some(position) } else { None };
            let goals =
                performance.walks.iter_mut().filter(|walk| walk.goal == WalkGoal::Point).map(|walk| &mut walk.point);
            for place in fixed.filter(|_| is_free).into_iter().chain(goals) {
                let known =
                    places.iter().find(|(person, old, _)| *person == actor.id && old == place).map(|(.., new)| *new);
                let new = known.unwrap_or_else(|| {
                    let others: Vec<Vec3> =
                        places.iter().filter(|(person, ..)| *person != actor.id).map(|(.., new)| *new).collect();
                    if space.has_room(*place, body) { *place } else { space.nearest(Vec3::ZERO, *place, body, &others) }
                });
                places.extend(known.is_none().then_some((actor.id, *place, new)));
                *place = new;
            }
            if cut.actors[&actor.id] != performance {
                cut.actors.insert(actor.id, performance);
            }
        }
    }
}
