//! Crowds: where their members stand, and how each is drawn at its distance.

mod layout;
mod variant;

use glam::{Affine3A, Quat, Vec3};

pub use variant::CrowdVariant;

use crate::assets::Library;
use crate::base::Loaded;
use crate::document::{Actor, Camera, Crowd, Id, Project};
use crate::frame::{CrowdLayout, CrowdMember, Figure, ImposterBatch, Shot, VatInstance, VatPlayback};

/// A crowd, compiled.
#[derive(Debug)]
pub(crate) struct CompiledCrowd {
    crowd: Crowd,
    layout: Loaded<CrowdLayout>,
    variants: Vec<Loaded<CrowdVariant>>,
}

impl CompiledCrowd {
    /// A character or a motion that is missing is left out.
    pub(crate) fn new(project: &Project, crowd: &Crowd, library: &Library) -> Self {
        let mut variants = Vec::new();
        for character in crowd.characters.iter().filter_map(|own| project.character(*own)) {
            let Some(model) = library.character_model(project, Some(character.id)) else { continue };
            let clips = crowd.motions.iter().filter_map(|name| library.clip_named(project, name, &model));
            let mut clips: Vec<_> =
                clips.filter(|(source, _)| crate::animation::can_play(&model, source)).map(Some).collect();
            clips.extend(clips.is_empty().then_some(None));
            let subject = crate::camera::PortraitSubject::new(project, character, &model, library);
            variants.extend(clips.into_iter().map(|clip| {
                CrowdVariant::new(subject.clone(), clip, &crowd.expression, crowd.imposters.clone()).shared(library)
            }));
        }
        let seconds: Vec<f32> = variants.iter().map(|own| own.seconds()).collect();
        Self { crowd: crowd.clone(), layout: shared_seating(crowd, &seconds, library), variants }
    }

    /// Adds it to a shot. `aspect` is the picture's, whose view and time the shot has already.
    pub(crate) fn show(&self, actor: Id<Actor>, (placement, tint): (Affine3A, Vec3), aspect: f32, shot: &mut Shot) {
        let (crowd, view, seconds) = (&self.crowd, shot.view, shot.seconds as f32);
        let (eye, reach) = (placement.inverse().transform_point3(view.eye), view.lens / Camera::default().lens);
        let [full, reduced, baked] =
            [crowd.full_within, crowd.reduced_within, crowd.baked_within].map(|own| own * reach);
        let (half, scale) = (view.half_extent(aspect), placement.matrix3.x_axis.length());
        let is_in_sight = |member: &CrowdMember| {
            let own =
                view.rotation.inverse() * (placement.transform_point3(member.position + Vec3::Y * 0.8) - view.eye);
            own.truncate().abs().cmple(half * -own.z + 1.4 * scale * (1.0 + half)).all() && own.z < scale
        };
        let mut min_distance = if crowd.most_models == 0 { 0.0 } else { full.max(reduced).max(baked) };
        let mut near: Vec<_> = self.layout.within(eye, min_distance).filter(|(_, own, _)| is_in_sight(own)).collect();
        near.sort_by(|a, b| a.2.total_cmp(&b.2));
        if let Some(&[last, next]) =
            near.get((crowd.most_models as usize).saturating_sub(1)..).and_then(|own| own.first_chunk())
        {
            min_distance = last.2.midpoint(next.2);
        }
        let mut instances: Vec<Vec<VatInstance>> = vec![Vec::new(); self.variants.len()];
        for (group, member, away) in near.into_iter().filter(|own| own.2 < min_distance) {
            let (variant, turn) = (&self.variants[group], Quat::from_rotation_y(member.heading));
            let own = Affine3A::from_scale_rotation_translation(Vec3::splat(member.scale), turn, member.position);
            let seconds = member.share_at(seconds) * variant.seconds();
            if away < full.max(reduced) || variant.vat().is_none() {
                let mut figure =
                    if away < full { variant.figure(seconds) } else { variant.held(seconds) }.placed(placement * own);
                (figure.style.tint, figure.style.dye) = (figure.style.tint * member.tint * tint, member.dye);
                shot.extras.push(figure);
            } else {
                instances[group].push(VatInstance { placement: own, seconds, tint: member.tint, dye: member.dye });
            }
        }
        for (variant, instances) in self.variants.iter().zip(instances).filter(|own| !own.1.is_empty()) {
            let baked = variant.vat().map(|vat| VatPlayback { vat: vat.clone(), blends: true, instances });
            let mut figure = Figure { baked, face: None, ..variant.held(0.0).placed(placement) };
            figure.style.tint *= tint;
            shot.extras.push(figure);
        }
        shot.extras.extend(self.layout.stand.iter().map(|model| {
            let mut figure = Figure::new(model, crate::animation::Sample::rest(model), placement);
            figure.style.tint = tint;
            figure
        }));
        shot.crowds.push(ImposterBatch {
            actor: Some(actor),
            layout: self.layout.clone(),
            imposters: self.variants.iter().map(|variant| variant.imposter().clone()).collect(),
            placement,
            tint,
            min_distance,
        });
    }
}

/// A crowd's layout, with what it was made from.
#[derive(Clone)]
struct CachedSeating {
    crowd: Crowd,
    seconds: Vec<f32>,
    layout: Loaded<CrowdLayout>,
}

/// The library's layout of the same crowd, if it has one, so that the adapter keeps its list of members.
fn shared_seating(crowd: &Crowd, seconds: &[f32], library: &Library) -> Loaded<CrowdLayout> {
    let is_wanted = |cached: &CachedSeating| cached.crowd == *crowd && cached.seconds == seconds;
    let make = || CachedSeating {
        crowd: crowd.clone(),
        seconds: seconds.into(),
        layout: layout::lay_out(crowd, seconds).into(),
    };
    library.derived.get_or_insert(is_wanted, make).layout
}
