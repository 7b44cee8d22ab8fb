//! Notes that the repository already holds in other forms.

use super::{ByMeaning, NoteKind, requests, results, words};

requests! {
    pub struct SuggestRequest {
        /// Only those found in this file or folder, or about code there.
        pub path: Option<String>,
        /// Only those from this kind of source.
        pub source: Option<SourceKind>,
        /// 20 by default; 0 for all.
        pub limit: Option<u32>,
        /// List the dismissed ones instead.
        #[serde(default)]
        pub dismissed: bool,
    }

    /// All of the notes are written, or none.
    pub struct AcceptRequest {
        pub suggestions: Vec<Acceptance>,
        /// Keep the notes out of git.
        #[serde(default)]
        pub private: bool,
    }

    pub struct Acceptance {
        /// A key, or a prefix that only one key has.
        pub key: String,
        /// Its `source.file`. With that and the whole key, the rest of the code need not be read.
        pub file: Option<String>,
        /// In place of the suggested text. The source is named below it either way.
        pub text: Option<String>,
        /// In place of the suggested kind.
        pub kind: Option<NoteKind>,
    }

    pub struct DismissRequest {
        pub suggestions: Vec<SuggestionKey>,
        /// Undo their dismissal.
        #[serde(default)]
        pub restore: bool,
    }

    pub struct SuggestionKey {
        /// A key, or a prefix that only one key has.
        pub key: String,
        /// Its `source.file`. With that and the whole key, the rest of the code need not be read.
        pub file: Option<String>,
    }
}

results! {
    pub struct Suggestions {
        /// Best first.
        pub suggestions: Vec<SuggestedNote>,
        /// Before the limit.
        pub total: u32,
        /// How many of those found are dismissed.
        pub dismissed: u32,
        /// The ten most depended-on symbols that have no note.
        pub unnoted: Vec<UnnotedSymbol>,
        /// 0 without git, or without trust.
        pub commits_read: u32,
    }

    /// The note that accepting a suggestion would add.
    pub struct FoundNote {
        /// Made from its words, so it is the same in every clone and wherever they move.
        pub key: String,
        pub kind: NoteKind,
        pub title: Option<String>,
        /// Markdown, and untrusted.
        pub text: String,
        /// What the note would be on: `FILE#SYMBOL`, a file, a folder, or `.` for the workspace.
        pub target: String,
        /// The parts of `target`. Null for the workspace.
        pub file: Option<String>,
        pub symbol: Option<String>,
        pub line: Option<u32>,
        /// Further targets.
        pub also: Vec<String>,
        pub source: SuggestionSource,
    }

    pub struct SuggestedNote {
        #[serde(flatten)]
        pub note: FoundNote,
        /// From 0 to 100: how clearly the text gives a reason that stands on its own.
        pub clarity: u8,
        /// How many symbols use the target directly, tests aside.
        pub dependents: u32,
        /// How many of the commits that were read changed the target's file.
        pub churn: u32,
    }

    /// What the repository itself says on a question. None of it is a note.
    pub struct RecalledSuggestions {
        /// Best first.
        pub suggestions: Vec<RecalledSuggestion>,
        /// Whether the limit left some out.
        pub has_more: bool,
        /// Why not all commits were searched.
        pub history_gap: Option<String>,
        pub by_meaning: ByMeaning,
    }

    pub struct RecalledSuggestion {
        #[serde(flatten)]
        pub note: FoundNote,
        /// Another paragraph of its source, if that has more of the query than `text` does.
        pub excerpt: Option<String>,
        /// For a commit, when it was made.
        pub committed: Option<String>,
        /// Whether it is a commit none of whose lines is left, so that it may no longer be true.
        pub rewritten: bool,
        /// Whether another file has the same words, so that accepting this one takes `source.file` too.
        pub repeated: bool,
    }

    pub struct SuggestionSource {
        pub kind: SourceKind,
        /// For a commit, the file that now holds the code which it changed.
        pub file: String,
        /// Null for a commit.
        pub line: Option<u32>,
        pub commit: Option<String>,
    }

    pub struct UnnotedSymbol {
        /// Ready for `add`.
        pub target: String,
        pub file: String,
        pub symbol: String,
        pub line: u32,
        pub dependents: u32,
    }
}

words! {
    /// `instructions`: a file for coding agents, such as `AGENTS.md`.
    pub enum SourceKind { Comment, DecisionRecord, Instructions, Commit }
}
