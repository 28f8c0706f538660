//! Adds crowds, effects and variants of the set.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::document::{AssetPath, Crowd, Effect, Emitter, Group, Id, Item, Project, Value};

use super::Editor;
use super::layout::Tab;
use super::placing::Spot;
use crate::ui::strings::asset_name;
use crate::ui::tr;

impl Editor {
    /// It stands behind the stage. The built-in cast makes it up, so that nobody in it is a second copy of a user's hero.
    pub(super) fn add_crowd(&mut self) {
        let scene = self.session.scene().id;
        let actor = self.session.edit("Add crowd", None, |project| {
            let cast = koma_assets::CHARACTERS.iter();
            let crowd = Crowd {
                dyes: 1.0,
                characters: cast
                    .map(|own| project.import_character(&AssetPath::Builtin(own.name.into()), &asset_name(own)))
                    .collect(),
                ..Crowd::default()
            };
            project.scene_mut(scene)?.add_crowd(&tr("Crowd"), crowd, Vec3::NEG_Z * 10.0)
        });
        self.session.select(actor.map(Item::Actor));
    }

    /// Starts an effect at the playhead, on an actor or else on the ground.
    pub(crate) fn start_effect(&mut self, effect: Id<Effect>, spot: Spot) {
        let ((cut, frame), scene) = (self.session.here(), self.session.scene());
        let Some(effect) = self.session.project().effect(effect) else { return };
        let other = scene.actors.iter().find(|own| !own.is_prop && Some(own.id) != spot.actor).map(|own| own.id);
        let mut cue = effect.cue(frame, spot.actor, self.partner().filter(|own| Some(*own) != spot.actor).or(other));
        cue.position += spot.ground.filter(|_| cue.holder.is_none()).unwrap_or_default().map(koma_core::base::rounded);
        // The playhead moves on to where there is something to see.
        let (item, shown) = (Item::Cue(cut, cue.id), scene.rate.frames_in(f64::from(effect.seconds * 0.3).min(0.5)));
        let shown = scene.cut(cut).map_or(0, |own| shown.min(own.length - 1 - frame));
        self.session.edit_scene("Add effect", None, |scene| scene.cut_mut(cut).map(|own| own.effects.push(cue)));
        if !self.session.is_playing() {
            self.step_to(self.session.playhead() + i64::from(shown));
        }
        self.session.select([item]);
    }

    /// The one that the Effects panel shows.
    pub(crate) fn effect_in_hand(&self) -> Option<&Effect> {
        let project = self.session.project();
        let selected = match self.session.selection() {
            Some(Item::Effect(id) | Item::Emitter(id, _)) => project.effect(*id),
            Some(Item::Cue(cut, id)) => {
                let cue = self.session.scene().cut(*cut).and_then(|own| own.effects.iter().find(|own| own.id == *id));
                cue.and_then(|own| project.effect_named(&own.effect))
            }
            _ => None,
        };
        selected.or_else(|| project.effect(self.effects.shown?)).or_else(|| project.all_effects().next())
    }

    pub(crate) fn open_effect(&mut self, effect: Option<Id<Effect>>) {
        self.session.select(effect.map(Item::Effect));
        self.show_tab(Tab::Effects);
    }

    /// Of the one in hand, or else a plain spray.
    pub(super) fn new_effect(&mut self, is_a_copy: bool) {
        let mut effect = self.effect_in_hand().filter(|_| is_a_copy).cloned().unwrap_or_else(|| {
            let (mut effect, mut part) = (Effect::default(), Emitter::default());
            (part.rate, part.offset, part.burst, part.glow) = (30.0, Vec3::Y, Vec3::splat(1.8), 1.5);
            (effect.name, effect.parts) = (tr("Effect"), vec![part]);
            effect
        });
        effect.id = Id::new();
        let added = self.session.edit("New effect", None, |project: &mut Project| project.add_effect(&effect));
        self.open_effect(Some(added));
    }

    /// The scene's own, or the variant that the playhead shows.
    pub(super) fn set_in_use(&self) -> Item {
        let name = self.session.state().scenery.variant;
        self.session.scene().variants.iter().position(|own| own.name == name).map_or(Item::Set, Item::Variant)
    }

    /// A copy of the set as the playhead has it, which is used from this cut on.
    pub(super) fn new_variant(&mut self) {
        let (cut, scene) = (self.session.here().0, self.session.scene());
        let scenery = koma_core::document::Scenery {
            variant: self.session.state().scenery.variant,
            ..koma_core::document::Scenery::default()
        };
        let set = scene.set_for(&scenery);
        let index = self.session.edit_scene("New variant", None, |scene| {
            let index = scene.add_variant(&tr("Variant"), set);
            let name = Value::Text(scene.variants[index].name.clone());
            scene.cut_mut(cut)?.set_value(&Group::Scenery.track("variant"), 0, name);
            Some(index)
        });
        self.session.select(index.map(Item::Variant));
    }
}
