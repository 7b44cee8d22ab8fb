//! Finds an anchor's code from the note and the working tree alone.
//!
//! First by name in its own file ([`find_by_name`]); failing that, among everything of its sort
//! ([`follow`]). A wrong match is worse than none, so every doubt ends in an orphan.

mod evidence;
mod follow;
mod lookalikes;
mod namesakes;

pub use follow::{Lost, Origins, Outcome, follow};
pub use lookalikes::Lookalikes;
pub use namesakes::{Namesakes, find_by_name, find_unchanged};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shadowgraph_syntax::{Sketch, Symbol, SymbolName, Watch};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Digest, Place, RepoPath};

/// A sketch with fewer features is so small that unrelated code can be identical.
const TRIVIAL_WEIGHT: u32 = 30;

/// A symbol, file or folder that an anchor might belong to.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub place: Place,
    /// Its fingerprints for the default watch, and for watching all.
    pub digests: [Digest; 2],
    pub sketch: Sketch,
    pub sort: Sort,
    address: Address,
    gist: u64,
    /// The declarations before and after it.
    neighbours: [Neighbour; 2],
}

/// Only things of one sort can be each other's heirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sort {
    /// Of a family of languages.
    Symbol(&'static str),
    /// With a hash of its type.
    File(u64),
    Folder,
}

/// Short hashes of a declaration's name and of its code. Both are 0 where there is none.
type Neighbour = [u8; 2];

const NO_NEIGHBOURS: [Neighbour; 2] = [[0; 2]; 2];

/// Short hashes of where something is and what it is called. They are stored in notes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Address {
    /// The file of a symbol, or the folder of a file or folder.
    container: u32,
    /// The last part of that, and the one before.
    container_names: [u8; 2],
    name: u32,
}

impl Candidate {
    pub fn new(place: Place, digests: [Digest; 2], sketch: Sketch, sort: Sort) -> Self {
        Self {
            address: Address::of(&place),
            gist: gist_of_name(&place),
            neighbours: NO_NEIGHBOURS,
            place,
            digests,
            sketch,
            sort,
        }
    }

    /// One for each of a file's symbols.
    pub fn for_symbols(file: &RepoPath, symbols: &[Symbol], family: &'static str) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::with_capacity(symbols.len());
        let mut last_child = FxHashMap::default();
        for (index, symbol) in symbols.iter().enumerate() {
            let digests = [Watch::Default, Watch::All].map(|watch| symbol.watched(watch).into());
            let mut candidate = Self::new(
                Place::Symbol(file.clone(), symbol.name.clone()),
                digests,
                symbol.sketch,
                Sort::Symbol(family),
            );
            if let Some(before) =
                last_child.insert(symbol.parent, index).filter(|&before| before > 0)
            {
                candidate.neighbours[0] = all[before].as_neighbour();
                all[before].neighbours[1] = candidate.as_neighbour();
            }
            all.push(candidate);
        }
        all
    }

    fn as_neighbour(&self) -> Neighbour {
        [self.gist as u8, self.digests[0].short() as u8].map(|hash| hash.max(1))
    }

    fn could_replace(&self, place: &Place, sort: Sort) -> bool {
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
        let mut parts = container.rsplit('/');
        let container_names = [(); 2].map(|()| short_hash(parts.next().unwrap_or_default()) as u8);
        Self { container: short_hash(container), container_names, name: short_hash(name) }
    }

    /// How many of the last parts of their containers are the same.
    fn shared_names(self, other: Self) -> u32 {
        self.container_names
            .iter()
            .zip(other.container_names)
            .take_while(|(own, other)| **own == *other)
            .count() as u32
    }
}

fn short_hash(text: &str) -> u32 {
    (xxh3_64(text.as_bytes()) >> (64 - Address::BITS)) as u32
}

/// A hash of the last part of the name, less the case and marks that only say who may use it.
fn gist_of_name(place: &Place) -> u64 {
    let name = place.symbol().map_or_else(|| place.path().split().1, SymbolName::simple);
    let letters: Vec<u8> = name
        .bytes()
        .filter(|byte| !b"_#".contains(byte))
        .map(|byte| byte.to_ascii_lowercase())
        .collect();
    xxh3_64(&letters)
}
