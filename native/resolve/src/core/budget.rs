//! Ends the resolution of a file that would take far too long.
//!
//! Thousands of declarations of one name make many lookups quadratic. The resolver cannot fail, so
//! it is left by unwinding, which calls no panic hook.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use shadowgraph_syntax::Deadline;

/// A step is one look at a file's facts. The largest generated files of real projects take a million.
const MAX_STEPS: u64 = 30_000_000;
/// For lookups that do much in each step.
const MAX_TIME: Duration = Duration::from_secs(20);
const STEPS_BETWEEN_CHECKS: u64 = 1024;

#[derive(Default)]
pub(crate) struct Budget {
    steps: Cell<u64>,
    /// None while it is not enforced.
    deadline: Cell<Option<Deadline>>,
}

struct Exhausted;

impl Budget {
    pub fn spend(&self) {
        let steps = self.steps.get() + 1;
        self.steps.set(steps);
        if steps.is_multiple_of(STEPS_BETWEEN_CHECKS)
            && self.deadline.get().is_some_and(|end| steps > MAX_STEPS || end.has_passed())
        {
            resume_unwind(Box::new(Exhausted));
        }
    }

    /// False if `work` was abandoned.
    pub fn allow(&self, work: impl FnOnce()) -> bool {
        self.deadline.set(Some(Deadline::after(MAX_TIME)));
        let outcome = catch_unwind(AssertUnwindSafe(work));
        self.deadline.set(None);
        match outcome {
            Err(panic) if !panic.is::<Exhausted>() => resume_unwind(panic),
            other => other.is_ok(),
        }
    }
}
