//! Gathers one shot: its camera, set, figures and post effects.

use glam::{Affine3A, Vec2, Vec3};

use super::evaluator::CutEvaluator;
use crate::base::Loaded;
use crate::base::time::Ticks;
use crate::document::{Actor, ActorState, Camera, Id, Lane, Segment, Set, SetLayout, Shared};
use crate::frame::{Backdrop, Figure, Frame, Lighting, PostEffects, RoofMap, ShadowReach, Shot, Weather};
use crate::geometry::{NodePoses, Solids};
use crate::model::Model;

/// All that a map of roofs depends on. Cuts whose props stand differently share one.
#[derive(Clone, PartialEq)]
struct RoofKey {
    model: Loaded<Model>,
    layout: Shared<SetLayout>,
    poses: NodePoses,
    has_plain_ground: bool,
    center: Vec2,
}

impl CutEvaluator<'_> {
    /// A frame with no transition, titles or captions.
    pub(super) fn bare_frame(&self) -> Frame {
        let scene = self.player.scene();
        let library = self.player.library();
        let now = self.moment.stage_time();
        let state = self.scene_state(now);
        let camera = self.camera(now);
        let set = scene.set_for(&state.scenery);
        let seconds = self.ambient_seconds(now);
        let lighting = Lighting::new(&state.light, &set);
        let scenery = set.model.as_ref().and_then(|path| library.model(path));
        let cutaway = self.cutaway();
        let mut shot = Shot {
            view: camera.view(),
            lighting,
            scenery: scenery.map(|model| crate::frame::scenery(&model, &set, &NodePoses::of(&state), &lighting)),
            cutaway,
            fitted_cutaway: cutaway.and_then(|cutaway| self.fitted_cutaway(cutaway)),
            backdrop: Backdrop::new(&set),
            weather: Weather::new(&set, library, seconds),
            figures: self.visible_figures(&set),
            smears: Vec::new(),
            extras: Vec::new(),
            crowds: Vec::new(),
            particles: Vec::new(),
            seconds,
        };
        self.add_crowds(&mut shot, scene.aspect());
        self.fit_shadows(&mut shot);
        self.add_effects(&mut shot, &camera);
        self.add_smears(&mut shot);
        let effects = PostEffects {
            lut: state.post.lut.as_ref().and_then(|path| library.lut(path)),
            focus: self.focus(&shot, state.post.focus, &camera),
            frame: self.moment.ambient.frame(),
            settings: state.post,
        };
        Frame::new(shot, effects)
    }

    /// `None` in a scene whose set is only a picture.
    fn solid_set(&self) -> Option<&Solids> {
        Some(&self.compiled.solid_stage(&self.player.resources)?.solids)
    }

    /// Has the figures' shadows fall on the ground that is under them, and keeps the clouds' outdoors.
    pub(super) fn fit_shadows(&self, shot: &mut Shot) {
        shot.weather.roofs = self.roofs(shot);
        if shot.scenery.is_some()
            && shot.lighting.shadow > 0.0
            && let Some(solids) = self.solid_set()
        {
            for figure in &mut shot.figures {
                figure.shadow_reach = ShadowReach::of(figure, &shot.lighting, solids);
            }
        }
    }

    /// The roofs round a shot's eye, as they are on the cut's first frame. `None` where they would change nothing.
    pub(super) fn roofs(&self, shot: &Shot) -> Option<RoofMap> {
        let scenery = shot.scenery.as_ref().filter(|_| shot.weather.cloud_shadows.cover > 0.0)?;
        let solids = self.solid_set()?;
        let state = self.compiled.state.shared_during(self.cut, Ticks(0));
        let set = self.player.scene().set_for(&state.scenery);
        let model = self.player.library().model(set.model.as_ref()?).filter(|model| *model == scenery.model)?;
        let key = RoofKey {
            model,
            layout: set.layout,
            poses: NodePoses::of(&state),
            has_plain_ground: set.ground_shown,
            center: RoofMap::center_for(shot.view.eye),
        };
        let roofs = self.player.library().derived.get_or_build(key, |key| RoofMap::new(&key.model, solids, key.center));
        Some(RoofMap::clone(&roofs))
    }

    /// The height of the ground under an effect's place, or zero with none, unless the place is lower.
    pub(super) fn ground_under(&self, place: Affine3A) -> f32 {
        let Some(solids) = self.solid_set().filter(|solids| !solids.is_flat()) else { return 0.0 };
        let point = Vec3::from(place.translation);
        solids.floor_height(point, f32::MAX).unwrap_or(point.y.min(0.0))
    }

    /// Whether an actor's lane plays, and the set does not leave them out.
    fn takes_part(&self, actor: Id<Actor>, set: &Set) -> bool {
        self.player.plays(Lane::Actor(actor)) && !set.without.contains(&actor)
    }

    /// The actors who are in the shot, apart from crowds.
    fn visible_figures(&self, set: &Set) -> Vec<Figure> {
        let now = self.moment.stage_time();
        let mut figures = Vec::new();
        for (actor_index, actor) in self.player.scene().actors.iter().enumerate() {
            if actor.crowd.is_none() && self.takes_part(actor.id, set) {
                let state = self.actor_state(actor_index, now);
                if state.place.visible {
                    figures.push(self.styled(actor_index, &state, self.figure(actor_index, now)));
                }
            }
        }
        figures
    }

    /// The point that stays sharp: an actor's head, or else the camera's target.
    fn focus(&self, shot: &Shot, focused: Option<Id<Actor>>, camera: &Camera) -> Vec3 {
        let head_of = |actor: Option<Id<Actor>>| match shot.figures.iter().find(|figure| figure.actor == actor) {
            Some(figure) => figure.model.head_bounds(&figure.world).unwrap_or_else(|| figure.bounds()).center(),
            None => camera.target,
        };
        // Between two keys the focus racks from one actor to the other.
        match self.cut.post.focus.segment(self.moment.time) {
            Some(Segment { from: &from, to: &to, amount }) => head_of(from) + (head_of(to) - head_of(from)) * amount,
            None => head_of(focused),
        }
    }

    /// Works out the crowds for a shot's view and time, in place of any that it has.
    pub(super) fn add_crowds(&self, shot: &mut Shot, aspect: f32) {
        let now = self.moment.stage_time();
        shot.extras.clear();
        shot.crowds.clear();
        for &(actor_index, ref crowd) in &self.player.resources.crowds {
            let actor = self.actor_id(actor_index);
            let state = self.actor_state(actor_index, now);
            let set = self.player.scene().set_for(&self.scene_state(now).scenery);
            if state.place.visible && self.takes_part(actor, &set) {
                // A crowd is partly set and partly cast, and takes some of the tint that parts the two.
                let tint = state.shading.tint.to_linear() * set.tint.to_linear().powf(0.3);
                let placement = self.pure_placement(actor_index, now, &self.body(actor_index, now));
                let ground = self.uneven_ground(actor_index, now);
                let keeps_clear = !self.compiled.moves(&self.player.resources, actor_index);
                let layout = crowd.layout_on(ground, placement, keeps_clear, self.player.library());
                crowd.add_to_shot(shot, &layout, actor, placement, tint, aspect);
            }
        }
    }

    /// A figure with its actor's shading and looks. A placeholder is drawn as stone.
    pub(super) fn styled(&self, actor_index: usize, state: &ActorState, mut figure: Figure) -> Figure {
        let character = &self.player.resources.cast[actor_index];
        figure.style = if character.is_placeholder {
            character.style_template.style(&state.shading, &[("petrified".into(), 1.0)].into())
        } else {
            character.style_template.style(&state.shading, &state.looks)
        };
        figure
    }
}
