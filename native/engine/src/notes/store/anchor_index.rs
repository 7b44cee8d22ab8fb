//! The anchors of some notes, by the path that they name.

use rustc_hash::FxHashMap;
use shadowgraph_notes::RepoPath;

use super::stored::StoredNote;

pub struct AnchorIndex(pub FxHashMap<RepoPath, Group>);

#[derive(Default)]
pub struct Group {
    pub anchors: Vec<AnchorId>,
    /// A hash of their notes.
    pub content: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnchorId {
    pub note: usize,
    pub anchor: usize,
}

impl AnchorIndex {
    pub fn new(notes: &[StoredNote]) -> Self {
        let mut groups: FxHashMap<RepoPath, Group> = FxHashMap::default();
        for id in (0..notes.len()).flat_map(|note| anchors_of(notes, note)) {
            let note = &notes[id.note];
            let group =
                groups.entry(note.record.anchors[id.anchor].place.path().clone()).or_default();
            group.anchors.push(id);
            group.content = group.content.wrapping_add(note.content);
        }
        Self(groups)
    }

    pub fn on(&self, path: &RepoPath) -> &[AnchorId] {
        self.0.get(path).map_or(&[], |group| &group.anchors)
    }
}

pub fn anchors_of(notes: &[StoredNote], note: usize) -> impl Iterator<Item = AnchorId> + use<> {
    (0..notes[note].record.anchors.len()).map(move |anchor| AnchorId { note, anchor })
}
