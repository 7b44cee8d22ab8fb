//! Results that are costly to work out again, kept in the cache for the next process.
//!
//! Each says what it was worked out from, so an outdated one is harmless, as is a missing one.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use shadowgraph_graph::Graph;
use xxhash_rust::xxh3::xxh3_64;

use crate::Result;

#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(prefix = "memo: ", serialize_all = "kebab-case")]
pub enum Topic {
    Listing,
    Tracked,
    Unmarked,
    Notes,
    SettledFiles,
    Ages,
    Vocabularies,
    OldCode,
    EarlierVersions,
}

/// Those that wait for the request's read transaction to end.
#[derive(Default)]
pub struct Memos(RefCell<Vec<(Topic, Vec<u8>)>>);

/// A memo as it is stored. Unlike the cache, it can go to another thread.
#[derive(Default)]
pub struct Encoded(Vec<u8>);

impl Memos {
    pub fn keep(&self, topic: Topic, value: &impl Serialize) {
        if let Ok(mut bytes) = postcard::to_stdvec(value) {
            bytes.extend(xxh3_64(&bytes).to_le_bytes());
            self.0.borrow_mut().push((topic, bytes));
        }
    }

    /// None is worth waiting for another writer, or failing a request.
    pub fn write(&self, graph: &Graph) {
        for (topic, bytes) in self.0.take() {
            graph.set_meta_unless_busy(topic.into(), &bytes);
        }
    }
}

pub fn fetch(graph: &Graph, topic: Topic) -> Result<Encoded> {
    Ok(Encoded(graph.meta(topic.into())?.unwrap_or_default()))
}

impl Encoded {
    pub fn decode<'e, T: Deserialize<'e>>(&'e self) -> Option<T> {
        let (bytes, checksum) = self.0.split_last_chunk()?;
        (xxh3_64(bytes).to_le_bytes() == *checksum).then(|| postcard::from_bytes(bytes).ok())?
    }
}
