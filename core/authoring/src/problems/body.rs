//! Gazes, attachments, masks and poses that refer to something that is not there.

use koma_core::base::Severity;
use koma_core::document::{Actor, AnyTrack, ClipId, Cut, Item, Mask, Performance, Scene, Target, Turns, Value};
use koma_core::model::Bone;

use super::{Checker, messages};

impl Checker<'_> {
    pub(super) fn body(&mut self, scene: &Scene, cut: &Cut, actor: &Actor, performance: &Performance) {
        self.contact_targets(scene, cut, actor, performance);
        let name = &actor.name;
        let item = Item::Actor(actor.id);
        let model = self.library.character_model(self.project, actor.character);
        for target in
            performance.gaze.target.values().into_iter().filter(|target| *target != Value::Target(Target::Nothing))
        {
            let message = match target {
                Value::Target(Target::Actor(other)) if scene.actor(other).is_none() => {
                    messages::gaze_target_missing(name)
                }
                _ if model.as_ref().is_some_and(|model| model.humanoid.is_none()) => {
                    messages::gaze_bones_unmapped(name)
                }
                _ => continue,
            };
            self.report("gaze", Severity::Error, Item::Gaze(actor.id), message);
        }
        for holder in performance.attachment.holder.values() {
            let Value::Actor(Some(holder)) = holder else { continue };
            let Some(holder) = scene.actor(holder).filter(|holder| holder.id != actor.id) else {
                self.report("holder-missing", Severity::Error, item.clone(), messages::holder_missing(name));
                continue;
            };
            let holder_model = self.library.character_model(self.project, holder.character);
            for bone in performance.attachment.bone.values() {
                if let (Value::Text(key), Some(holder_model)) = (bone, &holder_model)
                    && !key.is_empty()
                    && holder_model.bone_with_key(&key).is_none()
                {
                    self.report(
                        "holder-bone",
                        Severity::Error,
                        item.clone(),
                        messages::holder_bone_missing(name, &key, &holder.name),
                    );
                }
            }
        }
        let Some(model) = model else { return };
        // A pose made for a fuller skeleton may name fingers or an upper chest that this one does without.
        let lacks = |key: &&String| {
            let is_standard = Bone::from_name(key).is_some() || *key == Turns::SHIFT.name;
            model.bone_with_key(key).is_none() && !(is_standard && model.humanoid.is_some())
        };
        for key in performance.pose.0.keys().chain(performance.bone_scales.0.keys()).filter(lacks) {
            self.report(
                "unknown-bone",
                Severity::Error,
                Item::Bone(actor.id, key.clone()),
                messages::posed_bone_missing(name, key),
            );
        }
        for clip in performance.motions.iter().filter(|clip| clip.mask != Mask::Body) {
            let picks_none = || clip.bones.iter().all(|key| model.bone_with_key(key).is_none());
            if if clip.mask == Mask::Picked { picks_none() } else { model.humanoid.is_none() } {
                let message = messages::layer_moves_nothing(name);
                self.report("empty-layer", Severity::Warning, Item::Clip(cut.id, ClipId::Motion(clip.id)), message);
            }
        }
    }
}
