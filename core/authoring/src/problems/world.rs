//! What is wrong with sets, crowds and effects.

use koma_core::base::{Severity, View};
use koma_core::document::{Actor, AnyTrack, AssetKind, ClipId, Crowd, Cut, Effect, Item, Scene, Set, Shape, Value};
use koma_core::model::BakeLimits;
use koma_core::particles::{EffectEvaluator, EffectInstance, MAX_EFFECT_DEPTH, PARTICLE_BUDGET};

use super::Checker;

impl Checker<'_> {
    pub(super) fn effects(&mut self) {
        let project = self.project;
        for effect in &project.effects {
            for (index, part) in effect.parts.iter().enumerate() {
                let item = Item::Emitter(effect.id, index);
                let name = format!("Effect \"{}\", part \"{}\"", effect.name, part.name);
                for path in [&part.picture, &part.mask, &part.matcap].into_iter().flatten() {
                    self.asset(&name, AssetKind::Image, path, &item);
                }
                if part.shape == Shape::Model {
                    self.model(&name, &part.model, &item);
                }
                let effects = part
                    .calls()
                    .filter(|called| project.effect_named(called).is_none())
                    .map(|called| ("effect", called));
                let look = Some(("look", &part.look))
                    .filter(|(_, look)| !look.is_empty() && project.look_named(look).is_none());
                for (kind, missing) in effects.chain(look) {
                    self.report(
                        "unknown-reference",
                        Severity::Error,
                        item.clone(),
                        format!("{name}: there is no {kind} \"{missing}\""),
                    );
                }
            }
            self.runaway(effect);
        }
    }

    fn runaway(&mut self, effect: &Effect) {
        let project = self.project;
        let mut called = vec![effect];
        for _ in 0..MAX_EFFECT_DEPTH {
            called = called
                .iter()
                .flat_map(|effect| &effect.parts)
                .flat_map(|part| part.calls())
                .filter_map(|name| project.effect_named(name))
                .collect();
            called.sort_by_key(|effect| effect.id);
            called.dedup_by_key(|effect| effect.id);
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
            ("Room", AssetKind::CubeMap, &set.room),
            ("Window picture", AssetKind::Image, &set.window),
            ("Backdrop", AssetKind::Image, &set.picture),
        ];
        for (name, kind, path) in files {
            for path in path.iter() {
                self.asset(name, kind, path, item);
            }
        }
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
            crowd.characters.iter().filter_map(|id| self.library.character_model(project, Some(*id))).collect();
        let is_known = |name: &String| {
            project.motion_named(name).is_some()
                || models.iter().flat_map(|model| &model.clips).any(|clip| clip.name == *name)
        };
        for motion in crowd.motions.iter().filter(|motion| !is_known(motion)) {
            causes.push(("unknown-motion", format!("there is no motion \"{motion}\"")));
        }
        if let Err(error) = crowd.imposters.atlas_size(BakeLimits::default()) {
            causes.push(("imposters", format!("its imposters cannot be baked: {error}")));
        }
        for (code, cause) in causes {
            self.report(code, Severity::Error, Item::Actor(actor.id), format!("{}: {cause}", actor.name));
        }
    }

    pub(super) fn world_of(&mut self, scene: &Scene, cut: &Cut) {
        for cue in &cut.effects {
            let is_gone = [cue.holder, cue.target].into_iter().flatten().any(|id| scene.actor(id).is_none());
            let model =
                cue.holder.and_then(|id| self.library.character_model(self.project, scene.actor(id)?.character));
            let causes = [
                self.project
                    .effect_named(&cue.effect)
                    .is_none()
                    .then(|| "is neither built in nor in the project".to_owned()),
                is_gone.then(|| "is on, or aimed at, an actor who is not in the scene".into()),
                model
                    .filter(|model| !cue.bone.is_empty() && model.bone_with_key(&cue.bone).is_none())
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
            name.is_empty() || Set::TIMES.contains(&name) || scene.variants.iter().any(|variant| variant.name == name)
        };
        for value in AnyTrack::values(&cut.scenery.variant) {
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
