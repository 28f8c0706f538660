//! A crowd made ready to play, and the level of detail that each of its members gets in a shot.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::grounding::Grounding;
use super::{CrowdVariant, layout};
use crate::animation::{Sample, can_play};
use crate::assets::Library;
use crate::base::{Loaded, View};
use crate::camera::PortraitSubject;
use crate::document::{Actor, Camera, Crowd, CrowdShape, Id, Project};
use crate::frame::{CrowdLayout, CrowdMember, Figure, ImposterBatch, NearbyMember, Shot, VatInstance, VatPlayback};
use crate::geometry::Solids;

#[derive(Debug)]
pub(crate) struct CompiledCrowd {
    settings: Crowd,
    layout: Loaded<CrowdLayout>,
    /// One for each of the layout's groups.
    variants: Vec<Loaded<CrowdVariant>>,
}

impl CompiledCrowd {
    /// A character or a motion that is missing is left out.
    pub(crate) fn new(project: &Project, crowd: &Crowd, library: &Library) -> Self {
        let mut variants = Vec::new();
        for character in crowd.characters.iter().filter_map(|id| project.character(*id)) {
            let Some(model) = library.character_model(project, Some(character.id)) else { continue };
            let clips = crowd.motions.iter().filter_map(|name| library.clip_named(project, name, &model));
            let mut clips: Vec<_> = clips.filter(|(source, _)| can_play(&model, source)).map(Some).collect();
            // A character who can play none of the motions stands at ease.
            if clips.is_empty() {
                clips.push(None);
            }
            let subject = PortraitSubject::new(project, character, &model, library);
            for clip in clips {
                let variant = CrowdVariant::new(subject.clone(), clip, &crowd.expression, crowd.imposters.clone());
                variants.push(variant.shared(library));
            }
        }
        let cycle_seconds: Vec<f32> = variants.iter().map(|variant| variant.seconds()).collect();
        Self { settings: crowd.clone(), layout: shared_layout(crowd, &cycle_seconds, library), variants }
    }

    /// Who stands where, each on the ground that is under them. Those on a stand keep to its rows.
    pub(crate) fn layout_on(
        &self,
        ground: Option<&Arc<Solids>>,
        placement: Affine3A,
        keeps_clear: bool,
        library: &Library,
    ) -> Loaded<CrowdLayout> {
        let Some(solids) = ground.filter(|_| self.settings.shape == CrowdShape::Area) else {
            return self.layout.clone();
        };
        let solids = Arc::clone(solids).into();
        let grounding = Grounding { layout: self.layout.clone(), solids, placement, keeps_clear };
        library.derived.get_or_build(grounding, |grounding| grounding.apply(&self.settings)).into()
    }

    /// Adds the crowd to a shot, whose view and time are set. From near to far, members are full models, models in held
    /// poses, vertex animations and imposters. `aspect` is the picture's.
    pub(crate) fn add_to_shot(
        &self,
        shot: &mut Shot,
        layout: &Loaded<CrowdLayout>,
        actor: Id<Actor>,
        placement: Affine3A,
        tint: Vec3,
        aspect: f32,
    ) {
        // A longer lens brings every level of detail further out.
        let zoom = shot.view.lens / Camera::default().lens;
        let full_within = self.settings.full_within * zoom;
        let posed_within = full_within.max(self.settings.reduced_within * zoom);
        let models_within = posed_within.max(self.settings.baked_within * zoom);
        let (near, imposter_distance) = self.members_as_models(layout, &shot.view, aspect, placement, models_within);

        let mut instances: Vec<Vec<VatInstance>> = vec![Vec::new(); self.variants.len()];
        for NearbyMember { group, member, distance } in near {
            let variant = &self.variants[group];
            let turn = Quat::from_rotation_y(member.heading);
            let in_crowd = Affine3A::from_scale_rotation_translation(Vec3::splat(member.scale), turn, member.position);
            let seconds = member.phase_at(shot.seconds as f32) * variant.seconds();
            if distance < posed_within || variant.vat().is_none() {
                let figure = if distance < full_within { variant.figure(seconds) } else { variant.held(seconds) };
                let mut figure = figure.placed(placement * in_crowd);
                figure.style.tint = figure.style.tint * member.tint * tint;
                figure.style.dye = member.dye;
                shot.extras.push(figure);
            } else {
                instances[group].push(VatInstance { placement: in_crowd, seconds, tint: member.tint, dye: member.dye });
            }
        }
        for (variant, instances) in self.variants.iter().zip(instances) {
            if !instances.is_empty() {
                let baked = variant.vat().map(|vat| VatPlayback { vat: vat.clone(), blends: true, instances });
                let mut figure = Figure { baked, face: None, ..variant.held(0.0).placed(placement) };
                figure.style.tint *= tint;
                shot.extras.push(figure);
            }
        }
        if let Some(stand) = &layout.stand {
            let mut figure = Figure::new(stand, Sample::rest(stand), placement);
            figure.style.tint = tint;
            shot.extras.push(figure);
        }
        shot.crowds.push(ImposterBatch {
            actor: Some(actor),
            layout: layout.clone(),
            imposters: self.variants.iter().map(|variant| variant.imposter().clone()).collect(),
            placement,
            tint,
            min_distance: imposter_distance,
        });
    }

    /// The members in sight that are drawn as models, nearest first, and the distance from which the rest are imposters.
    /// That is `within`, unless there would be more models than the crowd allows. Both are in the crowd's own metres.
    fn members_as_models<'a>(
        &self,
        layout: &'a CrowdLayout,
        view: &View,
        aspect: f32,
        placement: Affine3A,
        within: f32,
    ) -> (Vec<NearbyMember<'a>>, f32) {
        let half_extent = view.half_extent(aspect);
        let scale = placement.matrix3.x_axis.length();
        let is_in_sight = |member: &CrowdMember| {
            let middle = placement.transform_point3(member.position + Vec3::Y * 0.8);
            let in_view = view.rotation.inverse() * (middle - view.eye);
            let limit = half_extent * -in_view.z + 1.4 * scale * (1.0 + half_extent);
            in_view.truncate().abs().cmple(limit).all() && in_view.z < scale
        };
        let max_models = self.settings.most_models as usize;
        let mut imposter_distance = if max_models == 0 { 0.0 } else { within };
        let eye = placement.inverse().transform_point3(view.eye);
        let mut near: Vec<_> =
            layout.within(eye, imposter_distance).filter(|nearby| is_in_sight(nearby.member)).collect();
        near.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        if let Some([last, next, ..]) = near.get(max_models.saturating_sub(1)..) {
            imposter_distance = last.distance.midpoint(next.distance);
        }
        near.retain(|nearby| nearby.distance < imposter_distance);
        (near, imposter_distance)
    }
}

/// A crowd's layout, with what it was made from.
#[derive(Clone)]
struct CachedLayout {
    crowd: Crowd,
    cycle_seconds: Vec<f32>,
    layout: Loaded<CrowdLayout>,
}

/// The library's layout of the same crowd, if it has one, so that the adapter keeps its list of members.
fn shared_layout(crowd: &Crowd, cycle_seconds: &[f32], library: &Library) -> Loaded<CrowdLayout> {
    let is_wanted = |cached: &CachedLayout| cached.crowd == *crowd && cached.cycle_seconds == cycle_seconds;
    let make = || CachedLayout {
        crowd: crowd.clone(),
        cycle_seconds: cycle_seconds.into(),
        layout: layout::lay_out(crowd, cycle_seconds).into(),
    };
    library.derived.get_or_insert(is_wanted, make).layout
}
