//! Puts what the Assets panel offers into the scene, by a click or at the end of a drag.

use glam::{Affine3A, Vec3};
use koma_assets::{Asset, Kind};
use koma_authoring::direct;
use koma_authoring::prelude::*;
use koma_core::base::{self, Loaded};
use koma_core::document::{Actor, AssetPath, Character, Effect, Group, Id, Item, MotionSource, Project, Value};
use koma_core::model::Model;

use crate::session::surfaces::{Support, origin_height};
use crate::session::{Session, edits, messages, names};
use crate::ui::strings::asset_name;
use crate::ui::tr;

/// Something that can be put in the scene. It is the payload of a drag.
#[derive(Clone)]
pub(crate) enum Placeable {
    Character(Id<Character>),
    Motion(MotionSource),
    Effect(Id<Effect>),
    /// A character, a prop or a set.
    Builtin(&'static Asset),
}

/// What an asset is let go on.
#[derive(Clone, Copy, Default)]
pub(crate) struct DropTarget {
    pub(crate) ground: Option<Vec3>,
    pub(crate) actor: Option<Id<Actor>>,
}

impl Placeable {
    pub(crate) fn of(asset: &'static Asset) -> Self {
        match asset.kind {
            Kind::Cycle | Kind::Gesture | Kind::Move => Self::Motion(MotionSource::Builtin(asset.name.into())),
            _ => Self::Builtin(asset),
        }
    }

    fn kind(&self) -> Option<Kind> {
        if let Self::Builtin(asset) = self { Some(asset.kind) } else { None }
    }

    /// Whether it goes to an actor, given one, and not onto the ground.
    pub(crate) fn is_for_an_actor(&self) -> bool {
        matches!(self, Self::Motion(_) | Self::Effect(_)) || matches!(self.kind(), Some(Kind::Handheld | Kind::Carried))
    }

    /// The model, if it is a set.
    pub(crate) fn scenery(&self) -> Option<AssetPath> {
        match self {
            Self::Builtin(asset) if asset.kind == Kind::Set => Some(AssetPath::Builtin(asset.name.into())),
            _ => None,
        }
    }

    fn model(&self, session: &Session) -> Option<Loaded<Model>> {
        match self {
            Self::Builtin(asset) => session.library().model(&AssetPath::Builtin(asset.name.into())),
            Self::Character(id) => session.library().character_model(session.project(), Some(*id)),
            Self::Motion(_) | Self::Effect(_) => None,
        }
    }

    /// What it comes to rest on when it is let go.
    pub(crate) fn support(&self, session: &Session) -> Support {
        if self.model(session).is_some_and(|model| model.has_skeleton()) {
            Support::Ground
        } else {
            Support::AnySurface
        }
    }
}

pub(crate) fn placeable_name(session: &Session, placeable: &Placeable) -> String {
    match placeable {
        Placeable::Character(id) => names::item_name(session, &Item::Character(*id)),
        Placeable::Motion(source) => names::source_name(session, None, source),
        Placeable::Effect(id) => names::item_name(session, &Item::Effect(*id)),
        Placeable::Builtin(asset) => asset_name(asset),
    }
}

/// The actor who would take an asset, if they can.
pub(crate) fn receiving_actor(session: &Session, placeable: &Placeable, actor: Option<Id<Actor>>) -> Option<Id<Actor>> {
    let model = session.model_of(actor?)?;
    actor.filter(|_| match placeable {
        Placeable::Motion(source) => {
            let clip = session.library().clip(session.project(), source, &model);
            clip.is_some_and(|(source, _)| koma_core::animation::can_play(&model, &source))
        }
        Placeable::Effect(id) => {
            session.project().effect(*id).is_some_and(|effect| effect.home != koma_core::document::Home::World)
        }
        _ => placeable.is_for_an_actor() && model.humanoid.is_some(),
    })
}

/// What placing an asset would do, in words, and whether it can be done.
pub(crate) fn describe_placing(session: &Session, placeable: &Placeable, actor: Option<Id<Actor>>) -> (String, bool) {
    let name = placeable_name(session, placeable);
    let receiver =
        receiving_actor(session, placeable, actor).map(|actor| names::item_name(session, &Item::Actor(actor)));
    match (placeable, receiver) {
        (Placeable::Motion(_), Some(actor)) => (tr(messages::have_actor_play_name(&actor, &name)), true),
        (Placeable::Motion(_), None) => (tr(messages::needs_a_humanoid_actor(&name)), false),
        (Placeable::Effect(_), Some(actor)) => (tr(messages::start_name_on_actor(&name, &actor)), true),
        (Placeable::Effect(_), None) => (tr(messages::start_name(&name)), true),
        (_, Some(actor)) => (tr(messages::have_actor_hold_the_name(&actor, &name.to_lowercase())), true),
        _ if placeable.scenery().is_some() => (tr(messages::set_the_scene_in_the(&name.to_lowercase())), true),
        _ => (tr(messages::add_to_the_scene_named(&name)), true),
    }
}

/// With no place on the ground, a newcomer is staged beside the others. A set takes a job, and is not placed here.
pub(crate) fn place(session: &mut Session, placeable: &Placeable, target: DropTarget) {
    let receiver = receiving_actor(session, placeable, target.actor);
    match placeable {
        Placeable::Motion(source) => {
            if let Some(actor) = receiver {
                edits::start_motion(session, actor, source.clone());
            }
        }
        Placeable::Effect(id) => edits::start_effect(session, *id, DropTarget { actor: receiver, ..target }),
        _ if placeable.scenery().is_some() => {}
        Placeable::Builtin(asset) => {
            let name = asset_name(asset);
            // What is made to be held is never staged in the row.
            let ground = target.ground.or(placeable.is_for_an_actor().then_some(Vec3::Z));
            let character =
                |project: &mut Project| project.import_character(&AssetPath::Builtin(asset.name.into()), &name);
            add_actor_at(session, character, DropTarget { ground, actor: receiver }, asset.kind == Kind::Carried);
        }
        Placeable::Character(id) => _ = add_actor_at(session, |_| *id, DropTarget { actor: receiver, ..target }, false),
    }
}

/// Casts the character that `character` finds or adds, in one undo step. What `stays_upright` hangs so from whoever holds it.
pub(super) fn add_actor_at(
    session: &mut Session,
    character: impl FnOnce(&mut Project) -> Id<Character>,
    DropTarget { ground, actor: receiver }: DropTarget,
    stays_upright: bool,
) -> Option<Id<Character>> {
    let scene = session.scene().id;
    let library = session.library().clone();
    let camera = session.view.free_camera().unwrap_or_else(|| session.camera()).position;
    let (character, actor) = session.edit(label!("add-actor"), None, |project| {
        let character = character(project);
        let name = project.character(character)?.name.clone();
        let prop = library.character_model(project, Some(character)).filter(|model| !model.has_skeleton());
        let height = prop.map_or(0.0, |model| origin_height(&model, Affine3A::IDENTITY));
        let before = project.scene(scene)?.cuts.clone();
        let actor = direct::add_actor(project, scene, character, &name, &library)?;
        let scene = project.scene_mut(scene)?;
        let values = match (receiver, ground) {
            (Some(_), _) => {
                let values = [("holder", Value::Actor(receiver)), ("upright", Value::Flag(stays_upright))];
                values.map(|(name, value)| (Group::Attachment(actor).track(name), value)).to_vec()
            }
            (None, Some(at)) => {
                let facing = Vec3::Y * (camera.x - at.x).atan2(camera.z - at.z).to_degrees().round();
                let values = [("position", (at + Vec3::Y * height).map(base::rounded)), ("rotation", facing)];
                values.map(|(name, value)| (Group::Place(actor).track(name), Value::Vector(value))).into()
            }
            (None, None) => return Some((character, actor)),
        };
        // What is put in its place moves neither the others nor the camera.
        scene.cuts = before;
        let (first_cut, _) = scene.cut_at(0)?;
        let first = scene.cut_mut(first_cut)?;
        for (track, value) in values {
            first.set_value(&track, 0, value);
        }
        Some((character, actor))
    })?;
    session.select([Item::Actor(actor)]);
    Some(character)
}
