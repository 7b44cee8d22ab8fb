//! Tells keys of one path apart by the resource, the item or the document that each stands in.

use shadowgraph_languages::documents::Labels;
use shadowgraph_notes::AnchorRecord;
use shadowgraph_notes::parts::Identity;

use crate::view::Table;

/// None if nothing around the key says what it is.
pub(super) fn record(table: &Table, index: usize) -> Option<Identity> {
    let labels = labels_of(table, index);
    let has_twin = |at: usize| {
        table.namesakes(at).any(|other| labels_of(table, other) == labels_of(table, at))
    };
    let around = table.around(index).filter(|&outer| table.is_part(outer));
    (labels != Labels::default()).then(|| Identity {
        owner: labels.owner,
        title: labels.title,
        count: table.namesakes(index).count() as u32 + 1,
        is_telling: !around.chain([index]).any(has_twin),
        has_other_titles: table.labels.iter().skip(1).any(|it| it.title != labels.title),
    })
}

/// What an anchor recorded, beside the file as it is now.
pub(super) struct Sought<'t> {
    then: Identity,
    table: &'t Table,
    /// A lone document that takes another name is still itself.
    counts_title: bool,
}

impl<'t> Sought<'t> {
    pub fn of(anchor: &AnchorRecord, table: &'t Table) -> Option<Self> {
        let then = anchor.confirmed.as_ref()?.part.as_ref()?.identity?;
        let has_title = || then.title != 0 && table.labels.iter().any(|it| it.title == then.title);
        Some(Self { then, table, counts_title: then.has_other_titles || has_title() })
    }

    /// The key of that path. `by_likeness` is asked if the labels do not decide.
    pub fn find(&self, path: &str, by_likeness: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let named = self.table.named(path).iter().copied();
        let named: Vec<usize> = named.filter(|&index| self.table.is_part(index)).collect();
        let own: Vec<usize> = named.iter().copied().filter(|&index| self.fits(index)).collect();
        match own[..] {
            [only] if self.then.is_telling => Some(only),
            // Its owner may have been renamed, unless others have come or gone.
            [] if self.then.owner != 0 || self.then.has_other_titles => by_likeness()
                .filter(|&index| named.len() == self.then.count as usize && self.allows(index)),
            _ => by_likeness(),
        }
    }

    /// While its owner is there, it is not in another.
    pub fn allows(&self, index: usize) -> bool {
        !self.then.is_telling
            || !self.is_foreign(index, false)
            || !self.table.parts().any(|other| self.fits(other))
    }

    /// A file that has both another path and another title is taken for another.
    pub fn is_foreign(&self, index: usize, has_moved: bool) -> bool {
        let (then, now) = (self.then, labels_of(self.table, index));
        then.owner != 0 && then.owner != now.owner
            || then.title != now.title && (self.counts_title || has_moved)
    }

    fn fits(&self, index: usize) -> bool {
        labels_of(self.table, index).owner == self.then.owner && !self.is_foreign(index, false)
    }
}

fn labels_of(table: &Table, index: usize) -> Labels {
    table.labels.get(index).copied().unwrap_or_default()
}
