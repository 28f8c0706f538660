//! A character's face alone, for thumbnails and sheets.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::{frame_bounds, subject_bounds};
use crate::animation::Sample;
use crate::animation::face::FaceState;
use crate::assets::Library;
use crate::base::Loaded;
use crate::document::{Camera, Character, Project, ShotSize};
use crate::frame::{Figure, Frame, Style, StyleTemplate};
use crate::model::{Bounds, Model};
use crate::motion::Rig;

/// A character, ready to be pictured outside any scene.
#[derive(Clone, Debug)]
pub struct PortraitSubject {
    /// The character's name, for a label.
    pub name: String,
    /// What poses the character.
    pub rig: Rig,
    /// The character's usual look.
    pub style: Style,
}

impl PortraitSubject {
    /// `model` is the character's own, which the caller has loaded.
    pub fn new(project: &Project, character: &Character, model: &Loaded<Model>, library: &Library) -> Self {
        Self {
            name: character.name.clone(),
            rig: Rig::of_character(project, character, model),
            style: StyleTemplate::new(project, character, model, library).style(&character.shading, &BTreeMap::new()),
        }
    }

    /// Whether the model has a skeleton or a face, as a prop or a set has not.
    pub fn is_a_character(&self) -> bool {
        let model = self.rig.model();
        model.has_geometry() && (model.has_skeleton() || self.rig.face().can_blink())
    }

    /// A camera on the face from the front, from just under the chin to above the brows; or on all of a model with no
    /// head.
    pub fn camera(&self, aspect: f32) -> Camera {
        let whole = || {
            subject_bounds(
                ShotSize::CloseUp,
                &Figure::new(self.rig.model(), Sample::rest(self.rig.model()), Affine3A::IDENTITY),
            )
        };
        let face = self.rig.face().landmarks().map(|face| {
            let corners = Bounds { min: Vec3::new(-2.3, face.mouth - 0.75, -0.5), max: Vec3::new(2.3, 2.3, 0.0) };
            corners.transformed(face.from_model.inverse())
        });
        frame_bounds(&[face.unwrap_or_else(whole)], Vec3::Z, 100.0, aspect)
    }

    /// How far a figure's eyes are from where they rest, which is how far a camera must move to keep them framed.
    pub fn drift(&self, figure: &Figure) -> Vec3 {
        let moved = self.rig.face().landmarks().and_then(|face| {
            Some(
                (*figure.world.get(face.node)? * face.from_node.inverse()).translation
                    - face.from_model.inverse().translation,
            )
        });
        moved.unwrap_or_default().into()
    }

    /// A frame of one of the subject's figures, in its usual look and against a plain backdrop.
    pub fn frame(&self, figure: Figure, camera: &Camera) -> Frame {
        Frame::portrait(Figure { style: self.style.clone(), ..figure }, camera, 0.0)
    }

    /// A square close-up of one expression, by its track's name.
    pub fn portrait(&self, expression: &str) -> Frame {
        let face = FaceState { weights: [(expression.into(), 1.0)].into(), ..FaceState::default() };
        let figure = self.rig.figure(self.rig.at_ease(), &face, Affine3A::IDENTITY);
        let mut camera = self.camera(1.0);
        camera.position += self.drift(&figure);
        camera.target += self.drift(&figure);
        self.frame(figure, &camera)
    }
}
