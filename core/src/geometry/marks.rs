//! A set's marks: those in its file, and those that were added to it.

use glam::Affine3A;

use crate::document::{MarkKind, SetLayout, SetMark};
use crate::model::Model;

/// How the names of a file's marks start. The first that fits is taken.
const PREFIXES: [(&str, MarkKind); 4] = [
    ("mark_seat_", MarkKind::Seat),
    ("mark_door_", MarkKind::Door),
    ("mark_interest_", MarkKind::Interest),
    ("mark_", MarkKind::Place),
];

/// Every mark of a set, in the world. In the file, a mark is a node with no mesh that is called `Mark_NAME`,
/// `Mark_Seat_NAME`, `Mark_Door_NAME` or `Mark_Interest_NAME`, and that faces along its +Z.
pub fn set_marks(scenery: Option<&Model>, layout: &SetLayout) -> Vec<SetMark> {
    let mut marks: Vec<SetMark> = Vec::new();
    let added = layout.marks.iter().map(|mark| layout.mark_in_world(mark));
    for mark in added.chain(scenery.into_iter().flat_map(|model| marks_in_file(model, layout.to_affine()))) {
        if marks.iter().all(|known| known.name != mark.name) {
            marks.push(mark);
        }
    }
    marks.sort_by(|a, b| a.name.cmp(&b.name));
    marks
}

fn marks_in_file(model: &Model, to_world: Affine3A) -> impl Iterator<Item = SetMark> {
    model.nodes.iter().enumerate().filter_map(move |(index, node)| {
        let (name, kind) = PREFIXES.iter().find_map(|(prefix, kind)| {
            let (start, name) = node.name.split_at_checked(prefix.len())?;
            (start.eq_ignore_ascii_case(prefix) && !name.is_empty()).then_some((name, *kind))
        })?;
        let world = to_world * model.rest.world[index];
        let forwards = world.matrix3.z_axis;
        model.parts.iter().all(|part| part.node != index).then(|| SetMark {
            name: name.replace('_', " "),
            kind,
            position: world.translation.into(),
            heading: forwards.x.atan2(forwards.z).to_degrees(),
        })
    })
}
