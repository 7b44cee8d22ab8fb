//! Notes as the API gives them.

mod conflict;

use std::collections::BTreeSet;
use std::sync::Arc;

use shadowgraph_notes::{self as stored, AnchorRecord, Place};
use shadowgraph_syntax::{Symbol, Watch};

use super::Notes;
use super::anchors::placement::{PlacedNote, Placement};
use super::checks::outcome::Outcome;
use super::checks::outcomes_of;
use super::edit_versions::version;
use crate::Result;
use crate::api::{self, AnchorKind, Certainty, CheckStatus, NoteKind, Severity, State, Status};
use crate::base::time::shown;
use crate::view::View;
use crate::view::target::Target;

impl PlacedNote<'_> {
    /// This runs its checks.
    pub fn present(&self, view: &View, notes: &Notes) -> Result<api::Note> {
        Ok(self.present_with(view, notes, &outcomes_of(view, notes, self)?))
    }

    /// For a reader who is told what its checks are, and not how they came out.
    pub fn present_unchecked(&self, view: &View, notes: &Notes) -> api::Note {
        let not_run =
            Arc::new(Outcome { doubt: Some("it was not run".into()), ..Outcome::default() });
        self.present_with(view, notes, &vec![not_run; self.note.record.checks.len()])
    }

    fn present_with(&self, view: &View, notes: &Notes, outcomes: &[Arc<Outcome>]) -> api::Note {
        let record = &self.note.record;
        let anchors: Vec<api::Anchor> = record
            .anchors
            .iter()
            .zip(&self.anchors)
            .map(|(anchor, placement)| placement.present(anchor))
            .collect();
        let path = view.project.shadow.shown(&self.note.path());
        let checks: Vec<api::Check> = record
            .checks
            .iter()
            .zip(outcomes)
            .map(|(check, found)| found.present(check, &path))
            .collect();
        let is_broken = match checks.is_empty() {
            true => matches!(self.status(), Status::Stale | Status::Orphaned),
            false => checks.iter().any(|check| check.holds == Some(false)),
        };
        let state = self.note.state();
        let stated = record.confidence.map_or(Certainty::Medium, Into::into);
        let confidence = match stated {
            _ if state == State::Pending => stated,
            _ if checks.iter().all(|check| check.status == CheckStatus::Ok) => stated,
            Certainty::High => Certainty::Medium,
            _ => Certainty::Low,
        };
        let files = || {
            let placed = anchors.iter().filter(|anchor| anchor.status != Status::Orphaned);
            let anchored = placed.filter(|anchor| anchor.kind != AnchorKind::Folder);
            let matched = outcomes.iter().flat_map(|outcome| &outcome.files);
            let all: BTreeSet<&String> =
                anchored.map(|anchor| &anchor.file).chain(matched).collect();
            all.into_iter().cloned().collect()
        };
        api::Note {
            id: self.note.id.to_string(),
            version: version(record),
            kind: record.kind.into(),
            title: record.title.clone(),
            text: record.text.clone(),
            severity: record.severity_in_force().map(Into::into),
            confidence: record.kind.has_confidence().then_some(confidence),
            stated_confidence: record.kind.has_confidence().then_some(stated),
            state,
            violated: is_broken
                && record.kind == stored::Kind::Constraint
                && state == State::Active,
            files: (record.kind == stored::Kind::Pattern).then(files),
            supersedes: record.supersedes.as_ref().map(ToString::to_string),
            superseded_by: notes.store.successors.get(&self.note.id).map(ToString::to_string),
            conflict: self.note.conflict.as_deref().map(conflict::present),
            file: anchors.first().map(|first| first.file.clone()),
            symbol: anchors.first().and_then(|first| first.symbol.clone()),
            line: anchors.first().and_then(|first| first.line),
            status: self.status(),
            anchors,
            checks,
            author: record.author.clone(),
            agent: record.agent.clone(),
            created: record.created.map(shown),
            edited: record.edited.map(shown),
            edited_by: record.edited_by.clone(),
            private: self.note.is_private(),
            path,
            why_listed: None,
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
                label: label_of(target),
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
            label: self.target.as_ref().and_then(label_of),
            line: found.map(|symbol| symbol.name_start.line),
            end_line: found.map(|symbol| symbol.end.line),
            status: self.status,
            reason: self.reason.clone(),
            moved_from: (!self.place.is_told_by(&anchor.place)).then(|| (&anchor.place).into()),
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

fn label_of(target: &Target) -> Option<String> {
    if let Target::Symbol(table, index) = target { table.namesake_label(*index) } else { None }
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

same_words!(stored::Kind, NoteKind: Thought Constraint Decision Pattern Requirement);

same_words!(stored::Certainty, Certainty: Low Medium High);

same_words!(stored::CheckKind, api::CheckKind: FileExists SymbolExists Grep GrepAbsent MustCall NeverCalls OnlyCalledBy NeverImports MustUse NoCycles Layers);

same_words!(stored::Each, api::Each: Function Class Route EntryPoint);

same_words!(stored::Severity, Severity: Critical High Medium Low);

same_words!(shadowgraph_resolve::EdgeKind, api::EdgeKind: Calls Instantiates References Imports Extends Implements Overrides Requests);

same_words!(shadowgraph_resolve::Origin, api::ImportOrigin: Local Standard External);
