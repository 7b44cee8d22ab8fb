//! A limit on the time that one thread works, so that a paused or busy machine does not reach it.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

#[derive(Clone, Copy)]
pub struct Deadline {
    limit: Duration,
    start: Instant,
    thread_start: Option<ThreadTime>,
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self { limit, start: Instant::now(), thread_start: ThreadTime::try_now().ok() }
    }

    /// The wall clock is asked first, because that needs no system call.
    pub fn has_passed(&self) -> bool {
        let worked = || self.thread_start?.try_elapsed().ok();
        self.start.elapsed() > self.limit && worked().is_none_or(|worked| worked > self.limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_work_counts() {
        let limit = Duration::from_millis(50);
        let deadline = Deadline::after(limit);
        std::thread::sleep(2 * limit);
        assert!(!deadline.has_passed());
        while !deadline.has_passed() {}
    }
}
