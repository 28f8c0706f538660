//! Nodes with several children, by BehaviorTree.CPP 4's rules.

use super::Status::{self, Failure, Running, Skipped, Success};
use super::instance::{NodeState, Run};
use super::program::Op;
use super::{Step, World};

impl<W: World + ?Sized> Run<'_, W> {
    /// `None` for a step that is no composite.
    pub(super) fn composite(&mut self, step: &Step, is_starting: bool) -> Option<Status> {
        Some(match step.op {
            Op::Sequence | Op::SequenceWithMemory => self.in_order(step, Success),
            Op::Fallback => self.in_order(step, Failure),
            Op::ReactiveSequence => self.reactive(step, Success),
            Op::ReactiveFallback => self.reactive(step, Failure),
            Op::Parallel | Op::ParallelAll => self.parallel(step, is_starting),
            Op::IfThenElse | Op::WhileDoElse => self.branch(step),
            Op::Switch => {
                let value = self.port(step, 0);
                let case = (1..step.children.len()).position(|port| self.port(step, port).equals(&value));
                self.only(step, case.unwrap_or(step.children.len() - 1))
            }
            Op::Random => self.random(step, is_starting),
            _ => return None,
        })
    }

    /// Goes on to the next child for as long as each gives `onward`. It keeps its place, and how many were skipped.
    pub(super) fn in_order(&mut self, step: &Step, onward: Status) -> Status {
        let (at, remembers, count) = (step.index, step.op == Op::SequenceWithMemory, step.children.len() as u32);
        let NodeState { first: mut place, second: mut skipped, .. } = self.states[at];
        let status = loop {
            let Some(&child) = step.children.get(place as usize) else {
                place = 0;
                break if std::mem::take(&mut skipped) == count { Skipped } else { onward };
            };
            let (pauses, status) = (remembers && !self.states[child].is_running, self.tick(child));
            if status != onward && status != Skipped {
                break status;
            }
            (place, skipped) = (place + 1, skipped + u32::from(status == Skipped));
            if pauses && status == onward && place < count {
                break Running;
            }
        };
        (self.states[at].first, self.states[at].second) = (place, skipped);
        status
    }

    fn reactive(&mut self, step: &Step, onward: Status) -> Status {
        let mut result = Skipped;
        for &child in &step.children {
            match self.tick(child) {
                Skipped => {}
                status if status == onward => result = onward,
                status => {
                    self.halt_children(step, Some(child));
                    return status;
                }
            }
        }
        result
    }

    /// It counts successes and failures.
    fn parallel(&mut self, step: &Step, is_starting: bool) -> Status {
        let (at, count, mut skipped) = (step.index, step.children.len() as i64, 0);
        if is_starting {
            step.children.iter().for_each(|&child| self.states[child].is_done = false);
        }
        let given = [0, 1].map(|port| self.port(step, port).number().unwrap_or(0.0) as i64);
        let [first, second] = given.map(|own| if own < 0 { (count + own + 1).max(0) } else { own });
        for &child in &step.children {
            if !self.states[child].is_done {
                let status = self.tick(child);
                self.states[child].is_done = matches!(status, Success | Failure);
                self.states[at].first += u32::from(status == Success);
                self.states[at].second += u32::from(status == Failure);
                skipped += i64::from(status == Skipped);
            }
            let (successes, failures) = (i64::from(self.states[at].first), i64::from(self.states[at].second));
            let result = match step.op {
                _ if skipped == count => Skipped,
                Op::ParallelAll if successes + failures + skipped < count => continue,
                Op::ParallelAll if failures >= first => Failure,
                Op::ParallelAll => Success,
                _ if successes + if given[0] < 0 { skipped } else { 0 } >= first => Success,
                _ if count - failures < first || failures == second => Failure,
                _ => continue,
            };
            self.halt_children(step, None);
            return result;
        }
        Running
    }

    /// It keeps the place of the branch that it has taken.
    fn branch(&mut self, step: &Step) -> Status {
        if self.states[step.index].first == 0 || step.op == Op::WhileDoElse {
            self.states[step.index].first = match self.tick(step.children[0]) {
                Running => return Running,
                Success => 1,
                Failure | Skipped => 2,
            };
        }
        self.only(step, self.states[step.index].first as usize)
    }

    /// Halts all children but one, and then ticks that. With no such child, it fails.
    fn only(&mut self, step: &Step, place: usize) -> Status {
        let child = step.children.get(place).copied();
        self.halt_children(step, child);
        child.map_or(Failure, |child| self.tick(child))
    }

    fn random(&mut self, step: &Step, is_starting: bool) -> Status {
        if is_starting {
            let roll = self.chance.f64();
            let weights =
                || (0..step.children.len()).map(|place| self.port(step, place).number().unwrap_or(1.0).max(0.0));
            let mut left = roll * weights().sum::<f64>();
            let picked = weights().position(|weight| {
                left -= weight;
                left < 0.0
            });
            self.states[step.index].first = picked.unwrap_or(step.children.len()) as u32;
        }
        self.only(step, self.states[step.index].first as usize)
    }
}
