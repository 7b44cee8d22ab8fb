//! A reason that was found, before it is ranked.

use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::Fingerprint;

use super::markdown;
use crate::api::{FoundNote, NoteKind, SourceKind, SuggestionSource};
use crate::base::prose;
use crate::view::Table;
use crate::view::target::Target;

pub(super) const KEY_LENGTH: usize = 10;

#[derive(Clone)]
pub(super) struct Finding {
    pub key: String,
    pub kind: NoteKind,
    pub title: Option<String>,
    pub text: String,
    /// With none, it is about the workspace.
    pub targets: Vec<Target>,
    pub source: SuggestionSource,
    /// From 0 to 1.
    pub clarity: f32,
}

impl Finding {
    pub fn new(text: &str, clarity: f32, targets: Vec<Target>, source: SuggestionSource) -> Self {
        Self {
            key: key_of(text),
            kind: NoteKind::Thought,
            title: None,
            text: markdown::from_prose(text),
            targets,
            source,
            clarity,
        }
    }

    /// That of its first target.
    pub fn place(&self) -> Place {
        self.targets.first().map_or(Place::Folder(RepoPath::default()), Target::place)
    }

    pub fn present(&self) -> FoundNote {
        let place = self.place();
        FoundNote {
            key: self.key.clone(),
            kind: self.kind,
            title: self.title.clone(),
            text: self.text.clone(),
            target: place.to_string(),
            file: (!place.path().is_root()).then(|| place.path().to_string()),
            symbol: place.symbol().map(ToString::to_string),
            line: match self.targets.first() {
                Some(Target::Symbol(table, index)) => Some(table.symbols[*index].name_start.line),
                _ => None,
            },
            also: self.targets.iter().skip(1).map(|each| each.place().to_string()).collect(),
            source: self.source.clone(),
        }
    }

    pub fn touches(&self, scope: &RepoPath) -> bool {
        scope.holds(&self.source.file)
            || self.targets.iter().any(|target| scope.holds(target.place().path().as_str()))
    }
}

/// Notes and dismissals store keys, so this must never change.
pub(super) fn key_of(text: &str) -> String {
    Fingerprint::of(prose::words(text).as_bytes()).to_string()[..KEY_LENGTH].to_owned()
}

pub(super) fn source_at(kind: SourceKind, file: &RepoPath, line: u32) -> SuggestionSource {
    SuggestionSource { kind, file: file.to_string(), line: Some(line), commit: None }
}

pub(super) fn commit_source(id: &str, targets: &[Target]) -> SuggestionSource {
    let file = targets.first().map(|first| first.place().path().clone()).unwrap_or_default();
    let commit = Some(id.to_owned());
    SuggestionSource { kind: SourceKind::Commit, file: file.to_string(), line: None, commit }
}

/// The outermost function around a symbol, or else the symbol itself.
pub(super) fn outermost(table: &Table, index: usize) -> usize {
    let parent =
        |&index: &usize| (index != TOP_LEVEL).then(|| table.symbols[index].parent as usize);
    let around = std::iter::successors(Some(index), parent);
    around.filter(|&each| table.symbols[each].name.kind.is_callable()).last().unwrap_or(index)
}

#[cfg(test)]
mod tests {
    use super::key_of;

    #[test]
    fn a_key_is_the_start_of_the_sha_256_of_the_words() {
        assert_eq!(key_of("ABC."), "ba7816bf8f");
        assert_eq!(key_of("Keep it,\n  `always`!"), key_of("keep it always"));
    }
}
