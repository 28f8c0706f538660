//! Makes new effects.

use glam::Vec3;
use koma_authoring::prelude::*;
use koma_core::document::{ClipId, Effect, Emitter, Id, Item, Project};

use super::EffectsPanel;
use crate::services::EditorContext;
use crate::services::commands::open_effect;
use crate::session::Session;

/// The effect that the Effects panel shows.
pub(crate) fn shown_effect<'a>(panel: &EffectsPanel, session: &'a Session) -> Option<&'a Effect> {
    let project = session.project();
    let selected = match session.selection() {
        Some(Item::Effect(id) | Item::Emitter(id, _)) => project.effect(*id),
        Some(Item::Clip(cut, ClipId::Effect(id))) => {
            let cue = session.scene().cut(*cut).and_then(|cut| cut.effects.iter().find(|cue| cue.id == *id));
            cue.and_then(|cue| project.effect_named(&cue.effect))
        }
        _ => None,
    };
    selected.or_else(|| project.effect(panel.shown?)).or_else(|| project.all_effects().next())
}

/// Adds a copy of the effect on show if `is_a_copy`, or else a plain spray.
pub(crate) fn new_effect(panel: &EffectsPanel, context: &mut EditorContext, is_a_copy: bool) {
    let mut effect = shown_effect(panel, &context.session).filter(|_| is_a_copy).cloned().unwrap_or_else(|| {
        let part = Emitter { rate: 30.0, offset: Vec3::Y, burst: Vec3::splat(1.8), glow: 1.5, ..Emitter::default() };
        Effect { name: tr!("effect"), parts: vec![part], ..Effect::default() }
    });
    effect.id = Id::new();
    let added = context.session.edit(label!("new-effect"), None, |project: &mut Project| project.add_effect(&effect));
    open_effect(context, Some(added));
}
