//! Finds an anchor's code from the note and the working tree alone.
//!
//! First by name in its own file ([`find_by_name`]); failing that, among everything of its sort
//! ([`follow`]). A wrong match is worse than none, so every doubt ends in an orphan.

mod follow;
mod lookalikes;
mod namesakes;

pub use follow::{Lost, Outcome, follow};
pub use lookalikes::Lookalikes;
pub use namesakes::{Namesakes, find_by_name};
use shadowgraph_syntax::{Sketch, SymbolName};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Digest, Place};

/// A symbol, file or folder that an anchor might belong to.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub place: Place,
    /// Its fingerprints for the default watch, and for watching all.
    pub digests: [Digest; 2],
    pub sketch: Sketch,
    /// Only candidates of one sort can be each other's heirs. For symbols it is the language.
    pub sort: &'static str,
    address: Address,
}

/// Short hashes of where something is and what it is called. They are stored in notes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Address {
    /// The file of a symbol, or the folder of a file or folder.
    container: u32,
    /// The last part of that.
    container_name: u8,
    name: u32,
}

impl Candidate {
    pub fn new(place: Place, digests: [Digest; 2], sketch: Sketch, sort: &'static str) -> Self {
        Self { address: Address::of(&place), place, digests, sketch, sort }
    }

    fn could_replace(&self, place: &Place, sort: &str) -> bool {
        let kinds = self.place.symbol().zip(place.symbol());
        kinds.is_none_or(|(own, other)| own.kind.is_akin_to(other.kind)) && self.sort == sort
    }
}

impl Address {
    const BITS: u32 = 24;

    fn of(place: &Place) -> Self {
        let (container, name) = match place {
            Place::Symbol(file, name) => (file.as_str(), name.qualified.as_str()),
            Place::File(path) | Place::Folder(path) => path.split(),
        };
        let container_name = container.rsplit('/').next().unwrap_or_default();
        Self {
            container: short_hash(container),
            container_name: short_hash(container_name) as u8,
            name: short_hash(name),
        }
    }
}

fn short_hash(text: &str) -> u32 {
    (xxh3_64(text.as_bytes()) >> (64 - Address::BITS)) as u32
}

fn simple_name(place: &Place) -> &str {
    place.symbol().map_or_else(|| place.path().split().1, SymbolName::simple)
}
