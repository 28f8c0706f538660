//! Makes new effects.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::document::{ClipId, Effect, Emitter, Id, Item, Project};

use super::EffectsPanel;
use crate::services::EditorContext;
use crate::services::commands::open_effect;
use crate::session::Session;
use crate::ui::tr;

/// The one that the Effects panel shows.
pub(crate) fn shown_effect<'a>(panel: &EffectsPanel, session: &'a Session) -> Option<&'a Effect> {
    let project = session.project();
    let selected = match session.selection() {
        Some(Item::Effect(id) | Item::Emitter(id, _)) => project.effect(*id),
        Some(Item::Clip(cut, ClipId::Effect(id))) => {
            let cue = session.scene().cut(*cut).and_then(|own| own.effects.iter().find(|own| own.id == *id));
            cue.and_then(|own| project.effect_named(&own.effect))
        }
        _ => None,
    };
    selected.or_else(|| project.effect(panel.shown?)).or_else(|| project.all_effects().next())
}

/// Of the one in hand, or else a plain spray.
pub(crate) fn new_effect(panel: &EffectsPanel, context: &mut EditorContext, is_a_copy: bool) {
    let mut effect = shown_effect(panel, &context.session).filter(|_| is_a_copy).cloned().unwrap_or_else(|| {
        let (mut effect, mut part) = (Effect::default(), Emitter::default());
        (part.rate, part.offset, part.burst, part.glow) = (30.0, Vec3::Y, Vec3::splat(1.8), 1.5);
        (effect.name, effect.parts) = (tr("Effect"), vec![part]);
        effect
    });
    effect.id = Id::new();
    let added = context.session.edit("New effect", None, |project: &mut Project| project.add_effect(&effect));
    open_effect(context, Some(added));
}
