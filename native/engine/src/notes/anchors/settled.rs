//! Remembers the files in which every anchor is where its note says, so that looking for those that
//! are not need not load them.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;

use crate::Result;
use crate::project::memos::{self, Topic};
use crate::view::View;

/// Checking fewer files again takes less time than keeping them all.
const WORTH_A_MEMO: usize = 50;

/// Each is known by a hash of its content and of the notes on it.
#[derive(Default)]
pub struct SettledFiles(OnceCell<RefCell<FxHashSet<u64>>>);

impl SettledFiles {
    pub(super) fn has(&self, view: &View, key: u64) -> Result<bool> {
        if self.0.get().is_none() {
            let kept = memos::fetch(view.graph, Topic::SettledFiles)?.decode();
            self.0.get_or_init(|| RefCell::new(kept.unwrap_or_default()));
        }
        Ok(self.0.get().is_some_and(|keys| keys.borrow().contains(&key)))
    }

    /// These are all that are settled now, and `new` of them were not known to be.
    pub(super) fn set(&self, view: &View, keys: Vec<u64>, new: usize) {
        if new >= WORTH_A_MEMO {
            view.known.memos.keep(Topic::SettledFiles, &keys);
        }
        if let Some(known) = self.0.get().filter(|_| new > 0) {
            known.replace(keys.into_iter().collect());
        }
    }
}
