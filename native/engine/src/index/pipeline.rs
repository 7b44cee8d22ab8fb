//! Works on all cores, and stores the results one at a time and in order.
//!
//! Rows that come in the order of their keys fill the database's pages, and no core waits for
//! another to write.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;

use crate::Result;
use crate::base::locks::locked;

/// The results that wait for an earlier one, or for the core that is storing.
struct Queue<R> {
    waiting: BTreeMap<usize, R>,
    /// It only moves on once that result is stored, so no two are stored at once.
    next: usize,
}

pub(super) fn run<'i, I: Sync, R: Send>(
    items: &'i [I],
    work: impl Fn(&'i I) -> Result<R> + Sync,
    store: impl FnMut(R) -> Result<()> + Send,
) -> Result<()> {
    let (queue, store) =
        (Mutex::new(Queue { waiting: BTreeMap::new(), next: 0 }), Mutex::new(store));
    items.iter().enumerate().par_bridge().try_for_each(|(position, item)| {
        let result = work(item)?;
        let mut ready = locked(&queue).add(position, result);
        while let Some(result) = ready {
            locked(&store)(result)?;
            ready = locked(&queue).advance();
        }
        Ok(())
    })
}

impl<R> Queue<R> {
    /// Gives it back if its turn has come.
    fn add(&mut self, position: usize, result: R) -> Option<R> {
        self.waiting.insert(position, result);
        self.waiting.remove(&self.next)
    }

    fn advance(&mut self) -> Option<R> {
        self.next += 1;
        self.waiting.remove(&self.next)
    }
}
