//! Keeps a story's branches whole while cuts come and go.

use std::collections::HashSet;

use easy_ext::ext;
use koma_core::document::{Cut, Destination, Id, Scene};

use super::{CutClipboard, SceneCuts};

#[ext(CutBranching)]
pub(crate) impl Cut {
    /// Whether the story can go on to the next cut on the timeline.
    fn leads_onward(&self) -> bool {
        self.then == Destination::Onward && self.reaches_its_end()
    }

    /// Unless every answer to one of its lines leads elsewhere.
    fn reaches_its_end(&self) -> bool {
        let mut asked = self.lines.iter().filter(|line| line.wait_in(self).is_some() && !line.choices.is_empty());
        asked.all(|line| line.choices.iter().any(|choice| choice.then == Destination::Onward))
    }
}

#[ext(SceneBranching)]
pub(crate) impl Scene {
    fn jump_targets(&self) -> HashSet<Id<Cut>> {
        let target = |then: Destination| if let Destination::Cut(id) = then { Some(id) } else { None };
        self.enabled_cuts().flat_map(Cut::destinations).filter_map(target).collect()
    }

    /// Has whatever jumps to one cut jump to another.
    fn redirect_jumps(&mut self, from: Id<Cut>, to: Id<Cut>) {
        let jumps = |cut: &Cut| {
            [cut].into_iter().chain(&cut.takes).flat_map(Cut::destinations).any(|then| then == Destination::Cut(from))
        };
        for cut in self.cuts.iter_mut().filter(|cut| jumps(cut)) {
            cut.redirect(&[(from, to)].into());
        }
    }

    fn cut_before(&self, id: Id<Cut>) -> Option<&Cut> {
        self.cuts[..self.cut_index(id)?].iter().rfind(|cut| !cut.disabled).map(|cut| &**cut)
    }

    /// Has a cut that has just been put in its place take part in the branch of the cut before it. If it comes from the
    /// branch that starts at `former`, and lies just before that, it becomes that branch's first.
    fn join_branch(&mut self, id: Id<Cut>, former: Option<Id<Cut>>) -> Option<()> {
        let cut = self.cut(id).filter(|cut| !cut.disabled && cut.then == Destination::Onward)?;
        let has_condition = !cut.condition.is_empty();
        let previous = self.cut_before(id)?.clone();
        let next = self.cut_after(id).and_then(|next| self.cut(next)).map(|next| (next.id, next.condition.clone()));
        let condition = match next {
            Some((next, condition)) if former == Some(next) || !previous.reaches_its_end() => {
                self.redirect_jumps(next, id);
                condition
            }
            _ if previous.then != Destination::Onward => {
                self.cut_mut(previous.id)?.then = Destination::Onward;
                self.cut_mut(id)?.then = previous.then;
                previous.condition
            }
            Some((_, condition)) if condition == previous.condition => condition,
            _ => return None,
        };
        if !has_condition && !condition.is_empty() {
            self.cut_mut(id)?.condition = condition;
        }
        Some(())
    }

    /// Readies a cut to be taken from its place: its neighbours take over its part in the story. Returns the first cut
    /// of the branch that it leaves. A branch of this cut alone is left as it is.
    fn leave_branch(&mut self, id: Id<Cut>) -> Option<Id<Cut>> {
        let cut = self.cut(id).filter(|cut| !cut.disabled)?;
        let targets = self.jump_targets();
        if targets.contains(&id) {
            let next = self.cut_after(id).filter(|_| cut.leads_onward())?;
            self.redirect_jumps(id, next);
            return Some(next);
        }
        let earlier = self.cuts[..self.cut_index(id)?].iter().rev().filter(|cut| !cut.disabled);
        let first = earlier.take_while(|cut| cut.leads_onward()).map(|cut| cut.id).find(|id| targets.contains(id));
        let heir =
            self.cut_before(id).filter(|previous| previous.leads_onward() && previous.condition == cut.condition);
        if let (Some(heir), then @ (Destination::Cut(_) | Destination::End)) = (heir.map(|heir| heir.id), cut.then) {
            self.cut_mut(heir)?.then = then;
            self.cut_mut(id)?.then = Destination::Onward;
        }
        first
    }

    /// The enabled cuts that no way through the story plays, whatever its variables hold.
    fn unreachable_cuts(&self) -> HashSet<Id<Cut>> {
        let cuts: Vec<&Cut> = self.enabled_cuts().collect();
        let indices: std::collections::HashMap<Id<Cut>, usize> =
            cuts.iter().enumerate().map(|(index, cut)| (cut.id, index)).collect();
        let mut unreached: HashSet<Id<Cut>> = indices.keys().copied().collect();
        let mut waiting = vec![0];
        while let Some(index) = waiting.pop() {
            let Some(cut) = cuts.get(index).filter(|cut| unreached.remove(&cut.id)) else { continue };
            let asked = cut.lines.iter().filter(|line| line.wait_in(cut).is_some());
            let answers = asked
                .flat_map(|line| &line.choices)
                .map(|choice| choice.then)
                .filter(|then| *then != Destination::Onward);
            let passed_by = (!cut.condition.trim().is_empty()).then_some(Destination::Onward);
            for then in answers.chain(cut.reaches_its_end().then_some(cut.then)).chain(passed_by) {
                match then {
                    Destination::Onward => waiting.push(index + 1),
                    Destination::Cut(id) => waiting.push(indices.get(&id).copied().unwrap_or(index + 1)),
                    Destination::End => {}
                }
            }
        }
        unreached
    }
}
