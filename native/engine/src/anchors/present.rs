//! Notes as the API gives them.

use jiff::Timestamp;
use shadowgraph_notes::{self as notes, AnchorRecord, Place};
use shadowgraph_syntax::{Symbol, Watch};

use super::{PlacedNote, Placement};
use crate::api::{self, AnchorKind, NoteKind, Severity};
use crate::target::Target;

impl PlacedNote<'_> {
    pub fn present(&self) -> api::Note {
        let record = &self.note.record;
        let anchors: Vec<api::Anchor> = record
            .anchors
            .iter()
            .zip(&self.anchors)
            .map(|(anchor, placement)| placement.present(anchor))
            .collect();
        let default_severity =
            (record.kind == notes::Kind::Constraint).then_some(notes::Severity::High);
        api::Note {
            id: self.note.id.to_string(),
            kind: record.kind.into(),
            title: record.title.clone(),
            text: record.text.clone(),
            severity: record.severity.or(default_severity).map(Into::into),
            file: anchors.first().map(|first| first.file.clone()),
            symbol: anchors.first().and_then(|first| first.symbol.clone()),
            line: anchors.first().and_then(|first| first.line),
            status: self.status(),
            anchors,
            author: record.author.clone(),
            created: record.created.map(shown),
            edited: record.edited.map(shown),
            private: self.note.private,
            path: self.note.path(),
        }
    }
}

impl Placement {
    fn present(&self, anchor: &AnchorRecord) -> api::Anchor {
        let api::Place { file, symbol } = (&self.place).into();
        let found = self.target.as_ref().and_then(symbol_of);
        let suggest = |(target, similarity): &(Target, u8)| {
            let api::Place { file, symbol } = (&target.place()).into();
            let line = symbol_of(target).map(|symbol| symbol.name_start.line);
            api::Suggestion {
                target: target.place().to_string(),
                file,
                symbol,
                line,
                similarity: *similarity,
            }
        };
        api::Anchor {
            kind: match self.place {
                Place::Symbol(..) => AnchorKind::Symbol,
                Place::File(_) => AnchorKind::File,
                Place::Folder(_) => AnchorKind::Folder,
            },
            file,
            symbol,
            line: found.map(|symbol| symbol.name_start.line),
            end_line: found.map(|symbol| symbol.end.line),
            status: self.status,
            reason: self.reason.clone(),
            moved_from: (self.place != anchor.place).then(|| (&anchor.place).into()),
            watch_all: anchor.watch == Watch::All,
            confirmed_by: anchor.confirmed.as_ref().and_then(|confirmed| confirmed.by.clone()),
            confirmed_at: anchor.confirmed.as_ref().and_then(|confirmed| confirmed.at).map(shown),
            suggestions: self.suggestions.iter().map(suggest).collect(),
        }
    }
}

fn symbol_of(target: &Target) -> Option<&Symbol> {
    if let Target::Symbol(table, index) = target { table.symbols.get(*index) } else { None }
}

fn shown(time: Timestamp) -> String {
    format!("{time:.0}")
}

impl From<&Place> for api::Place {
    fn from(place: &Place) -> Self {
        Self { file: place.path().to_string(), symbol: place.symbol().map(ToString::to_string) }
    }
}

/// The stored words and the API's are separate types, so that neither changes by accident.
macro_rules! same_words {
    ($stored:ty, $public:ty: $($word:ident)*) => {
        impl From<$stored> for $public {
            fn from(word: $stored) -> Self {
                match word { $(<$stored>::$word => Self::$word,)* }
            }
        }

        impl From<$public> for $stored {
            fn from(word: $public) -> Self {
                match word { $(<$public>::$word => Self::$word,)* }
            }
        }
    };
}

same_words!(notes::Kind, NoteKind: Thought Constraint Decision Pattern Requirement);
same_words!(notes::Severity, Severity: Critical High Medium Low);
same_words!(shadowgraph_resolve::EdgeKind, api::EdgeKind: Calls Instantiates References Imports Extends Implements Overrides);
same_words!(shadowgraph_resolve::Origin, api::ImportOrigin: Local Standard External);
