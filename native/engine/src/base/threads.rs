//! Waiting for another program without keeping a thread of the pool from its work.

use std::panic::resume_unwind;
use std::thread;

/// Does `work` on this thread, and `waiting` on one of its own.
pub fn beside<A, B: Send>(work: impl FnOnce() -> A, waiting: impl Fn() -> B + Sync) -> (A, B) {
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, &waiting);
        let own = work();
        match other {
            Ok(other) => (own, other.join().unwrap_or_else(|panic| resume_unwind(panic))),
            // The system has no thread to spare.
            Err(_) => (own, waiting()),
        }
    })
}
