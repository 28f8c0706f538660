//! What is wrong with sets, crowds and effects.

use koma_core::base::{Severity, View};
use koma_core::document::{Actor, AssetKind, ClipId, Crowd, Cut, Effect, Item, Scene, Set, Shape, Value};
use koma_core::model::Limits;
use koma_core::particles::{EffectEvaluator, EffectInstance, MAX_EFFECT_DEPTH, PARTICLE_BUDGET};

use super::Finder;

impl Finder<'_> {
    pub(super) fn effects(&mut self) {
        let project = self.project;
        for effect in &project.effects {
            for (index, part) in effect.parts.iter().enumerate() {
                let (item, name) =
                    (Item::Emitter(effect.id, index), format!("Effect \"{}\", part \"{}\"", effect.name, part.name));
                [&part.picture, &part.mask, &part.matcap]
                    .into_iter()
                    .flatten()
                    .for_each(|own| _ = self.asset(&name, AssetKind::Image, own, &item));
                if part.shape == Shape::Model {
                    self.model(&name, &part.model, &item);
                }
                let effects = part.calls().filter(|own| project.effect_named(own).is_none()).map(|own| ("effect", own));
                let look =
                    Some(("look", &part.look)).filter(|own| !own.1.is_empty() && project.look_named(own.1).is_none());
                effects.chain(look).for_each(|(kind, own)| {
                    self.report(
                        "unknown-reference",
                        Severity::Error,
                        item.clone(),
                        format!("{name}: there is no {kind} \"{own}\""),
                    )
                });
            }
            self.runaway(effect);
        }
    }

    fn runaway(&mut self, effect: &Effect) {
        let (project, mut called) = (self.project, vec![effect]);
        for _ in 0..MAX_EFFECT_DEPTH {
            called = called
                .iter()
                .flat_map(|own| &own.parts)
                .flat_map(|own| own.calls())
                .filter_map(|own| project.effect_named(own))
                .collect();
            called.sort_by_key(|own| own.id);
            called.dedup_by_key(|own| own.id);
        }
        let is_over = |share: &f32| {
            let mut show = EffectEvaluator::new(
                &project.effects,
                self.library,
                View::looking_at(glam::Vec3::Z, glam::Vec3::ZERO, 0.0, 45.0),
            );
            show.play(effect, EffectInstance::new(effect.seconds * share, Default::default(), glam::Vec3::Z));
            show.is_over_budget()
        };
        let causes = [
            (!called.is_empty()).then(|| {
                format!("it starts itself, or effects more than {MAX_EFFECT_DEPTH} deep, and is stopped there")
            }),
            [0.1, 0.99]
                .iter()
                .any(is_over)
                .then(|| format!("it has more than {PARTICLE_BUDGET} particles at once, and the rest are left out")),
        ];
        for (code, cause) in ["too-deep", "over-budget"].into_iter().zip(causes) {
            let Some(cause) = cause else { continue };
            self.report(
                code,
                Severity::Warning,
                Item::Effect(effect.id),
                format!("Effect \"{}\": {cause}", effect.name),
            );
        }
    }

    pub(super) fn set(&mut self, set: &Set, item: &Item) {
        let files = [
            ("Scenery", AssetKind::Model, &set.model),
            ("Set LUT", AssetKind::Lut, &set.lut),
            ("Room", AssetKind::Room, &set.room),
            ("Window picture", AssetKind::Image, &set.window),
            ("Backdrop", AssetKind::Image, &set.picture),
        ];
        files
            .into_iter()
            .for_each(|(name, kind, path)| path.iter().for_each(|own| _ = self.asset(name, kind, own, item)));
    }

    pub(super) fn crowd(&mut self, actor: &Actor, crowd: &Crowd) {
        let project = self.project;
        let mut causes: Vec<(&str, String)> = Vec::new();
        if crowd.characters.is_empty() {
            causes.push(("empty-crowd", "it has no characters".into()));
        }
        if crowd.characters.iter().any(|character| project.character(*character).is_none()) {
            causes.push(("no-character", "one of its characters has been removed".into()));
        }
        let models: Vec<_> =
            crowd.characters.iter().filter_map(|own| self.library.character_model(project, Some(*own))).collect();
        let is_known = |name: &String| {
            project.motion_named(name).is_some()
                || models.iter().flat_map(|own| &own.clips).any(|own| own.name == *name)
        };
        for motion in crowd.motions.iter().filter(|motion| !is_known(motion)) {
            causes.push(("unknown-motion", format!("there is no motion \"{motion}\"")));
        }
        if let Err(error) = crowd.imposters.atlas_size(Limits::default()) {
            causes.push(("imposters", format!("its imposters cannot be baked: {error}")));
        }
        for (code, cause) in causes {
            self.report(code, Severity::Error, Item::Actor(actor.id), format!("{}: {cause}", actor.name));
        }
    }

    pub(super) fn world_of(&mut self, scene: &Scene, cut: &Cut) {
        for cue in &cut.effects {
            let is_gone = [cue.holder, cue.target].into_iter().flatten().any(|own| scene.actor(own).is_none());
            let model =
                cue.holder.and_then(|own| self.library.character_model(self.project, scene.actor(own)?.character));
            let causes = [
                self.project
                    .effect_named(&cue.effect)
                    .is_none()
                    .then(|| "is neither built in nor in the project".to_owned()),
                is_gone.then(|| "is on, or aimed at, an actor who is not in the scene".into()),
                model
                    .filter(|own| !cue.bone.is_empty() && own.bone_with_key(&cue.bone).is_none())
                    .map(|_| format!("is on a bone \"{}\" that its actor lacks", cue.bone)),
            ];
            for (code, cause) in ["unknown-effect", "actor-missing", "unknown-bone"].into_iter().zip(causes) {
                let Some(cause) = cause else { continue };
                self.report(
                    code,
                    Severity::Error,
                    Item::Clip(cut.id, ClipId::Effect(cue.id)),
                    format!("the effect \"{}\" {cause}", cue.effect),
                );
            }
        }
        let is_known = |name: &str| {
            name.is_empty() || Set::TIMES.contains(&name) || scene.variants.iter().any(|own| own.name == name)
        };
        for value in koma_core::document::AnyTrack::values(&cut.scenery.variant) {
            if let Value::Text(name) = value
                && !is_known(&name)
            {
                self.report(
                    "unknown-variant",
                    Severity::Error,
                    Item::Set,
                    format!("the set has no variant \"{name}\""),
                );
            }
        }
    }
}
