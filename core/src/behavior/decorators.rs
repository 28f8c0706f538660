//! Nodes with one child, by BehaviorTree.CPP 4's rules, but with simulated time.

use super::Status::{self, Failure, Running, Skipped, Success};
use super::instance::Run;
use super::program::Op;
use super::{Step, World};

impl<W: World + ?Sized> Run<'_, W> {
    pub(super) fn decorator(&mut self, step: &Step, is_starting: bool) -> Status {
        let (at, child, state) = (step.index, step.children[0], self.states[step.index]);
        match step.op {
            Op::Repeat => return self.again(step, Success),
            Op::Retry => return self.again(step, Failure),
            Op::RunOnce if state.first > 0 && self.port(step, 0).is_true() => return Skipped,
            Op::RunOnce if state.first > 0 => return if state.first == 1 { Success } else { Failure },
            Op::Delay if !self.states[child].is_running && self.now < self.after(state.time, step, 1e6) => {
                return Running;
            }
            Op::Cooldown if is_starting && self.now < state.time => return Failure,
            Op::Timeout if (state.time + 1..=self.now).contains(&self.after(state.time, step, 1e6)) => {
                self.halt(child);
                return Failure;
            }
            Op::Precondition if !self.states[child].is_running && !self.port(step, 0).is_true() => {
                return match self.port(step, 1).text() {
                    "SUCCESS" => Success,
                    "RUNNING" => Running,
                    "SKIPPED" => Skipped,
                    _ => Failure,
                };
            }
            _ => {}
        }
        match (step.op, self.tick(child)) {
            (Op::Inverter, Failure) | (Op::ForceSuccess, Failure) => Success,
            (Op::Inverter, Success) | (Op::ForceFailure, Success) => Failure,
            (Op::KeepRunning, Success | Skipped) => Running,
            (Op::RunOnce, status @ (Success | Failure)) => {
                self.states[at].first = 1 + u32::from(status == Failure);
                status
            }
            (Op::Cooldown, Success) => {
                self.states[at].time = self.after(self.now, step, 1e9);
                Success
            }
            (_, status) => status,
        }
    }

    /// Counts the rounds that end in `counted`. One that began in this tick ends the tick, so no loop can hang it.
    fn again(&mut self, step: &Step, counted: Status) -> Status {
        let (at, child, rounds) = (step.index, step.children[0], self.port(step, 0).number().unwrap_or(0.0) as i64);
        let goes_on = |done: u32| rounds == -1 || i64::from(done) < rounds;
        while goes_on(self.states[at].first) {
            let (began_now, status) = (!self.states[child].is_running, self.tick(child));
            if status != counted {
                return status;
            }
            self.states[at].first = self.states[at].first.saturating_add(1);
            if began_now && goes_on(self.states[at].first) {
                return Running;
            }
        }
        // The count may have been lowered under a child that is running.
        self.halt(child);
        counted
    }
}
