//! The notes as they are placed now, in the form that a search needs.

use std::cell::OnceCell;

use shadowgraph_graph::Graph;
use shadowgraph_notes::{NoteRecord, Place};

use super::corpus::{Corpus, Text};
use crate::Result;
use crate::api::Status;
use crate::notes::anchors::placement::{PlacedNote, Placement};

/// Kept until the notes are read again, so that a keystroke does not place them all anew.
#[derive(Default)]
pub struct CatalogueMemo(OnceCell<Catalogue>);

pub struct Catalogue {
    /// Parallel to the workspace's notes, as the texts of `corpus` are.
    pub entries: Vec<Entry>,
    pub corpus: Corpus,
}

pub struct Entry {
    pub anchors: Vec<Placement>,
    pub status: Status,
}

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
        self.0.get().map_or(Ok(()), |catalogue| catalogue.corpus.index_in(graph))
    }
}

impl Catalogue {
    fn new(placed: Vec<PlacedNote>) -> Self {
        let corpus = Corpus::new(placed.iter().map(text_of));
        let entry = |placed: PlacedNote| Entry { status: placed.status(), anchors: placed.anchors };
        Self { entries: placed.into_iter().map(entry).collect(), corpus }
    }

    /// Whether a search would find a full-text index of just these notes.
    pub fn is_indexed(&self, cache: &Graph) -> Result<bool> {
        self.corpus.is_indexed(cache)
    }
}

pub fn text_of(placed: &PlacedNote) -> Text {
    text_at(&placed.note.record, placed.anchors.iter().map(|anchor| &anchor.place))
}

/// That of a note whose anchors are at these places.
pub fn text_at<'p>(record: &NoteRecord, places: impl Iterator<Item = &'p Place> + Clone) -> Text {
    let places = || places.clone();
    let checks = record.checks.iter().flat_map(|check| {
        std::iter::once(check.rule.value.as_str()).chain(check.summary.as_deref())
    });
    Text {
        title: record.title.clone().unwrap_or_default(),
        names: as_lines(places().filter_map(|place| Some(place.symbol()?.qualified.as_str()))),
        body: as_lines(std::iter::once(record.text.as_str()).chain(checks)),
        paths: as_lines(places().map(|place| place.path().as_str())),
        touched: record.last_touched(),
    }
}

fn as_lines<'t>(texts: impl Iterator<Item = &'t str>) -> String {
    texts.collect::<Vec<_>>().join("\n")
}
