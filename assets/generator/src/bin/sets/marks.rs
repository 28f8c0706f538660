//! The named places of a set or a prop, which its file holds as nodes with no mesh.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::model::Model;

#[derive(Clone, Copy)]
pub(crate) enum MarkKind {
    Place,
    /// Faces as one sits: on the floor under a seat of a set, and in the middle of the top of a prop's.
    Seat,
    /// Just clear of a door, facing it.
    Door,
    /// Beside something to look at, facing it.
    Interest,
    /// Where a hand closes round a prop, with +Y past the thumb and +Z along the straightened fingers.
    Grip,
}

pub(crate) struct Mark {
    kind: MarkKind,
    name: &'static str,
    position: Vec3,
    /// Radians from +Z towards +X.
    heading: f32,
}

impl Model {
    /// Marks a place in the space being built in, for someone who is turned from +Z towards +X. Marks of one name are numbered.
    pub(crate) fn mark(&mut self, kind: MarkKind, name: &'static str, place: Vec3, degrees: f32) {
        let forwards = self.placement.transform_vector3(Quat::from_rotation_y(degrees.to_radians()) * Vec3::Z);
        let position = self.placement.transform_point3(place);
        self.marks.push(Mark { kind, name, position, heading: forwards.x.atan2(forwards.z) });
    }

    /// Marks the middle of the top of a prop's seat. A set marks its own, since not all of its furniture can be sat on.
    pub(crate) fn mark_seat(&mut self, name: &'static str, top: Vec3) {
        if self.is_prop {
            self.mark(MarkKind::Seat, name, top, 0.0);
        }
    }
}

/// A glTF node for each mark.
pub(crate) fn nodes(marks: &[Mark]) -> impl Iterator<Item = Value> {
    marks.iter().enumerate().map(|(index, mark)| {
        let prefix = match mark.kind {
            MarkKind::Place | MarkKind::Grip => "Mark",
            MarkKind::Seat => "Mark_Seat",
            MarkKind::Door => "Mark_Door",
            MarkKind::Interest => "Mark_Interest",
        };
        let namesakes = |marks: &[Mark]| marks.iter().filter(|other| other.name == mark.name).count();
        let number = if namesakes(marks) > 1 { format!("_{}", namesakes(&marks[..=index])) } else { String::new() };
        json!({
            "name": format!("{prefix}_{}{number}", mark.name.replace(' ', "_")),
            "translation": mark.position.to_array(),
            "rotation": Quat::from_rotation_y(mark.heading).to_array(),
        })
    })
}
