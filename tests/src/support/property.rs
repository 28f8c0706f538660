//! Runs property tests, on the same cases every time.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// Some cases take a second, so shrinking is limited by time and not by proptest's count.
const SHRINK_MILLISECONDS: u32 = 60_000;

fn config(cases: u32) -> Config {
    let factor: u32 = std::env::var("KOMA_FUZZ").map_or(1, |factor| factor.parse().unwrap());
    // The default has what proptest's own environment variables say.
    let mut config = Config { cases: cases * factor, failure_persistence: None, ..Config::default() };
    if matches!(config.rng_seed, RngSeed::Random) {
        config.rng_seed = RngSeed::Fixed(0);
    }
    if config.max_shrink_time == 0 {
        config.max_shrink_time = SHRINK_MILLISECONDS;
    }
    if config.max_shrink_iters == u32::MAX {
        config.max_shrink_iters = 1_000_000;
    }
    config
}

/// Runs `test` on `cases` values of a strategy. If it panics, the value is shrunk, and the smallest is printed.
///
/// `test` may count what it sees in variables outside it, so that its caller can check that the cases were not trivial.
#[track_caller]
pub(crate) fn check<S: Strategy>(cases: u32, strategy: S, test: impl FnMut(S::Value)) {
    let test = RefCell::new(test);
    let run = |id_seed: u64, value: S::Value| {
        // Ids come from the thread's generator, and decide such things as when an actor blinks.
        fastrand::seed(id_seed);
        test.borrow_mut()(value);
    };
    let outcome = TestRunner::new(config(cases)).run(&(any::<u64>().no_shrink(), strategy), |(id_seed, value)| {
        run(id_seed, value);
        Ok(())
    });
    match outcome {
        Ok(()) => {}
        Err(TestError::Abort(reason)) => panic!("no cases could be generated: {reason}"),
        Err(TestError::Fail(reason, (id_seed, value))) => {
            println!("The smallest failing case: {value:#?}");
            // It is run once more, so that the last panic in the output is its own.
            run(id_seed, value);
            panic!("that case passed when it was run again, after failing with: {reason}");
        }
    }
}

/// A choice among things that are not known until a test runs, such as the cuts that earlier edits have left.
pub(crate) fn index() -> impl Strategy<Value = Index> {
    any::<Index>()
}

/// The item that an index chooses, unless there are none.
pub(crate) fn pick<T>(index: Index, items: &[T]) -> Option<&T> {
    (!items.is_empty()).then(|| index.get(items))
}
