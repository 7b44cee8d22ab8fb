//! The notes as they are placed now, in the form that a search needs.

use std::cell::OnceCell;
use std::sync::OnceLock;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use shadowgraph_graph::{Document, Graph};
use xxhash_rust::xxh3::xxh3_64;

use super::words::{self, Term};
use crate::Result;
use crate::api::Status;
use crate::notes::anchors::placement::{PlacedNote, Placement};

/// Kept until the notes are read again, so that a keystroke does not place them all anew.
#[derive(Default)]
pub struct CatalogueMemo(OnceCell<Catalogue>);

pub struct Catalogue {
    /// Parallel to the workspace's notes, as `keys` is.
    pub entries: Vec<Entry>,
    keys: Vec<u64>,
    positions: FxHashMap<u64, usize>,
    /// Stands in for a cache that cannot be written now.
    spare: OnceCell<Graph>,
}

pub struct Entry {
    pub anchors: Vec<Placement>,
    pub status: Status,
    pub touched: Option<Timestamp>,
    /// The title, names, text and paths, as they are written.
    fields: [String; 4],
    folded: OnceLock<String>,
    spelt: OnceLock<String>,
}

/// For one term: the positions of the notes that hold it, and how strongly.
pub type Hits = Vec<(usize, f64)>;

impl CatalogueMemo {
    pub fn get<'n>(
        &self,
        place_all: impl FnOnce() -> Result<Vec<PlacedNote<'n>>>,
    ) -> Result<&Catalogue> {
        if let Some(catalogue) = self.0.get() {
            return Ok(catalogue);
        }
        let catalogue = Catalogue::new(place_all()?);
        Ok(self.0.get_or_init(|| catalogue))
    }

    /// Makes the full-text index agree with the notes. `graph` is being written to.
    pub fn index_in(&self, graph: &Graph) -> Result<()> {
        self.0.get().map_or(Ok(()), |catalogue| catalogue.index_in(graph))
    }
}

impl Catalogue {
    fn new(placed: Vec<PlacedNote>) -> Self {
        let catalogued = |placed: PlacedNote| {
            let (note, entry) = (placed.note, Entry::new(placed));
            (xxh3_64([note.path(), entry.fields.join("\0")].concat().as_bytes()), entry)
        };
        let (keys, entries): (Vec<u64>, _) = placed.into_iter().map(catalogued).unzip();
        let positions = keys.iter().copied().zip(0..).collect();
        Self { entries, keys, positions, spare: OnceCell::new() }
    }

    /// Whether a search would find a full-text index of just these notes.
    pub fn is_indexed(&self, cache: &Graph) -> Result<bool> {
        Ok(self.spare.get().is_some() || cache.has_documents(&self.keys)?)
    }

    /// Parallel to the terms.
    pub fn search(&self, cache: &Graph, terms: &[Term]) -> Result<Vec<Hits>> {
        if let Some(spare) = self.spare.get() {
            return self.hits(spare, terms);
        }
        if cache.has_documents(&self.keys)? {
            return self.hits(cache, terms);
        }
        let spare = Graph::create(None, "")?;
        spare.begin(true)?;
        self.index_in(&spare)?;
        spare.commit()?;
        self.hits(self.spare.get_or_init(|| spare), terms)
    }

    fn index_in(&self, graph: &Graph) -> Result<()> {
        graph.set_documents(&self.keys, |position| {
            let [title, names, text, paths] =
                self.entries[position].fields.each_ref().map(|field| words::spell_out(field));
            Document { title, names, text, paths }
        })?;
        Ok(())
    }

    fn hits(&self, graph: &Graph, terms: &[Term]) -> Result<Vec<Hits>> {
        let located = |(key, strength)| Some((*self.positions.get(&key)?, strength));
        let hits = |term: &Term| {
            Ok(graph.search(&term.phrases())?.into_iter().filter_map(located).collect())
        };
        terms.iter().map(hits).collect()
    }
}

impl Entry {
    fn new(placed: PlacedNote) -> Self {
        let record = &placed.note.record;
        let places = || placed.anchors.iter().map(|anchor| &anchor.place);
        let names = places().filter_map(|place| Some(place.symbol()?.qualified.as_str()));
        let checks = record.checks.iter().flat_map(|check| {
            std::iter::once(check.rule.value.as_str()).chain(check.summary.as_deref())
        });
        Self {
            status: placed.status(),
            touched: record.last_touched(),
            fields: [
                record.title.clone().unwrap_or_default(),
                as_lines(names),
                as_lines(std::iter::once(record.text.as_str()).chain(checks)),
                as_lines(places().map(|place| place.path().as_str())),
            ],
            anchors: placed.anchors,
            folded: OnceLock::new(),
            spelt: OnceLock::new(),
        }
    }

    /// `text` is folded.
    pub fn contains(&self, text: &str) -> bool {
        self.folded.get_or_init(|| words::fold(&self.fields.join("\n"))).contains(text)
    }

    /// The index cannot say, as it holds stems: that of `running` does not start with `runn`.
    pub fn has_word_starting(&self, spaced_prefix: &str) -> bool {
        self.spelt.get_or_init(|| words::spell_out(&self.fields.join("\n"))).contains(spaced_prefix)
    }
}

fn as_lines<'t>(texts: impl Iterator<Item = &'t str>) -> String {
    texts.collect::<Vec<_>>().join("\n")
}
