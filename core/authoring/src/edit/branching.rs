//! Keeps a story's branches whole while cuts come and go.

use std::collections::HashSet;

use koma_core::document::{Cut, Destination, Id, Scene};

use super::SceneCuts;
use super::clipboard::redirect_cut;

/// Whether the story can go on to the next cut on the timeline.
pub(crate) fn leads_onward(cut: &Cut) -> bool {
    cut.then == Destination::Onward && reaches_its_end(cut)
}

/// Whether a cut can play to its end, which it does unless every answer to one of its lines leads elsewhere.
fn reaches_its_end(cut: &Cut) -> bool {
    let mut asked = cut.lines.iter().filter(|line| line.wait_in(cut).is_some() && !line.choices.is_empty());
    asked.all(|line| line.choices.iter().any(|choice| choice.then == Destination::Onward))
}

fn jump_targets(scene: &Scene) -> HashSet<Id<Cut>> {
    let target = |then: Destination| if let Destination::Cut(id) = then { Some(id) } else { None };
    scene.enabled_cuts().flat_map(Cut::destinations).filter_map(target).collect()
}

/// Has whatever jumps to one cut jump to another.
pub(super) fn redirect_jumps(scene: &mut Scene, from: Id<Cut>, to: Id<Cut>) {
    let jumps = |cut: &Cut| {
        [cut].into_iter().chain(&cut.takes).flat_map(Cut::destinations).any(|then| then == Destination::Cut(from))
    };
    for cut in scene.cuts.iter_mut().filter(|cut| jumps(cut)) {
        redirect_cut(cut, &[(from, to)].into());
    }
}

fn cut_before(scene: &Scene, id: Id<Cut>) -> Option<&Cut> {
    scene.cuts[..scene.cut_index(id)?].iter().rfind(|cut| !cut.disabled).map(|cut| &**cut)
}

/// Has a cut that has just been put in its place take part in the branch of the cut before it. If it comes from the
/// branch that starts at `former`, and lies just before that, it becomes that branch's first.
pub(crate) fn join_branch(scene: &mut Scene, id: Id<Cut>, former: Option<Id<Cut>>) -> Option<()> {
    let cut = scene.cut(id).filter(|cut| !cut.disabled && cut.then == Destination::Onward)?;
    let has_condition = !cut.condition.is_empty();
    let previous = cut_before(scene, id)?.clone();
    let next = scene.cut_after(id).and_then(|next| scene.cut(next)).map(|next| (next.id, next.condition.clone()));
    let condition = match next {
        Some((next, condition)) if former == Some(next) || !reaches_its_end(&previous) => {
            redirect_jumps(scene, next, id);
            condition
        }
        _ if previous.then != Destination::Onward => {
            scene.cut_mut(previous.id)?.then = Destination::Onward;
            scene.cut_mut(id)?.then = previous.then;
            previous.condition
        }
        Some((_, condition)) if condition == previous.condition => condition,
        _ => return None,
    };
    if !has_condition && !condition.is_empty() {
        scene.cut_mut(id)?.condition = condition;
    }
    Some(())
}

/// Readies a cut to be taken from its place: its neighbours take over its part in the story. Returns the first cut
/// of the branch that it leaves. A branch of this cut alone is left as it is.
pub(crate) fn leave_branch(scene: &mut Scene, id: Id<Cut>) -> Option<Id<Cut>> {
    let cut = scene.cut(id).filter(|cut| !cut.disabled)?;
    let targets = jump_targets(scene);
    if targets.contains(&id) {
        let next = scene.cut_after(id).filter(|_| leads_onward(cut))?;
        redirect_jumps(scene, id, next);
        return Some(next);
    }
    let earlier = scene.cuts[..scene.cut_index(id)?].iter().rev().filter(|cut| !cut.disabled);
    let first = earlier.take_while(|cut| leads_onward(cut)).map(|cut| cut.id).find(|id| targets.contains(id));
    let heir = cut_before(scene, id).filter(|previous| leads_onward(previous) && previous.condition == cut.condition);
    if let (Some(heir), then @ (Destination::Cut(_) | Destination::End)) = (heir.map(|heir| heir.id), cut.then) {
        scene.cut_mut(heir)?.then = then;
        scene.cut_mut(id)?.then = Destination::Onward;
    }
    first
}

/// The enabled cuts that no way through the story plays, whatever its variables hold.
pub(crate) fn unreachable_cuts(scene: &Scene) -> HashSet<Id<Cut>> {
    let cuts: Vec<&Cut> = scene.enabled_cuts().collect();
    let indices: std::collections::HashMap<Id<Cut>, usize> =
        cuts.iter().enumerate().map(|(index, cut)| (cut.id, index)).collect();
    let mut unreached: HashSet<Id<Cut>> = indices.keys().copied().collect();
    let mut waiting = vec![0];
    while let Some(index) = waiting.pop() {
        let Some(cut) = cuts.get(index).filter(|cut| unreached.remove(&cut.id)) else { continue };
        let asked = cut.lines.iter().filter(|line| line.wait_in(cut).is_some());
        let answers =
            asked.flat_map(|line| &line.choices).map(|choice| choice.then).filter(|then| *then != Destination::Onward);
        let passed_by = (!cut.condition.trim().is_empty()).then_some(Destination::Onward);
        for then in answers.chain(reaches_its_end(cut).then_some(cut.then)).chain(passed_by) {
            match then {
                Destination::Onward => waiting.push(index + 1),
                Destination::Cut(id) => waiting.push(indices.get(&id).copied().unwrap_or(index + 1)),
                Destination::End => {}
            }
        }
    }
    unreached
}
