//! Splits the scenery's draws where a cutaway keeps or removes things whole, and adds those that carry its floor on.

use std::ops::Range;

use koma_core::frame::{FittedCutaway, ThingFate, TriangleRun};

/// What a cutaway does to a draw, as in `inputs.wgsl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Cutting {
    #[default]
    Nothing,
    Slices,
    MirrorsFloor,
}

/// The draws that one primitive of the scenery becomes. `part` is its part's index in the model.
pub(super) fn draws(fitted: &FittedCutaway, part: usize, indices: &Range<u32>) -> Vec<(Range<u32>, Cutting)> {
    let is_before = |run: &TriangleRun| (run.part, run.indices.end) <= (part, indices.start);
    let shared = |run: &TriangleRun| {
        let shared = run.indices.start.max(indices.start)..run.indices.end.min(indices.end);
        (run.part == part && !shared.is_empty()).then_some(shared)
    };
    let mut draws = Vec::new();
    let mut next = indices.start;
    let things = &fitted.things[fitted.things.partition_point(|(run, _)| is_before(run))..];
    for (thing, fate) in things.iter().map_while(|(run, fate)| Some((shared(run)?, *fate))) {
        draws.push((next..thing.start, Cutting::Slices));
        next = thing.end;
        if fate == ThingFate::Kept {
            draws.push((thing, Cutting::Nothing));
        }
    }
    draws.push((next..indices.end, Cutting::Slices));
    if let Some(floor) = &fitted.floor {
        let runs = &floor.runs[floor.runs.partition_point(is_before)..];
        draws.extend(runs.iter().map_while(shared).map(|run| (run, Cutting::MirrorsFloor)));
    }
    draws.retain(|(indices, _)| !indices.is_empty());
    draws
}
