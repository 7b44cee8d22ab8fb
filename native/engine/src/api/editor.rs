//! What an editor asks. These requests answer from the unsaved buffers and the index as it stands;
//! they never scan the workspace, so they suit every keystroke.

use super::{
    AnchorKind, CallStep, Confidence, Doubt, Effect, Note, Status, requests, results, words,
};

requests! {
    pub struct SetBufferRequest {
        pub file: String,
        /// The unsaved text. Null once the file is saved, reverted or closed.
        pub text: Option<String>,
    }

    pub struct FileRequest {
        pub file: String,
    }

    pub struct PositionRequest {
        pub file: String,
        pub line: u32,
        pub column: u32,
    }

    /// For a cursor, the end is the same as the start.
    pub struct SelectionRequest {
        pub file: String,
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
    }

    pub struct LineRequest {
        pub file: String,
        /// In the saved file.
        pub line: u32,
    }

    pub struct DestinationsRequest {
        /// Part of a symbol's name or of a path, in any case.
        pub query: String,
    }
}

results! {
    pub struct FileAnnotations {
        pub file: String,
        /// The symbols that have notes, in source order.
        pub symbols: Vec<AnnotatedSymbol>,
        /// Notes on the file itself.
        pub file_notes: Vec<AnchoredNote>,
        /// Notes whose symbol was last in this file, and is orphaned or hidden by a syntax error.
        pub unplaced_notes: Vec<AnchoredNote>,
        /// A lens's title for each of the two lists.
        pub file_tally: String,
        pub unplaced_tally: String,
    }

    pub struct AnnotatedSymbol {
        pub symbol: LocatedSymbol,
        /// The worst status of the anchors on this symbol.
        pub status: Status,
        pub notes: Vec<AnchoredNote>,
        /// A lens's title: "2 thoughts · 1 stale".
        pub tally: String,
    }

    pub struct AnchoredNote {
        pub note: Note,
        /// Of the anchor that was asked about, or else of the whole note.
        pub status: Status,
        /// Why someone should look at it.
        pub concern: Option<Concern>,
        /// The concern, or the status, in a sentence.
        pub reason: Option<String>,
        /// What would settle the concern, the likeliest first.
        pub remedies: Vec<Remedy>,
        /// How a check fails, if one does. Confirming would not mend that.
        pub failure: Option<String>,
        pub captions: Captions,
    }

    /// What editors write about a note. All of it is plain text, and untrusted.
    pub struct Captions {
        /// Its title, or the start of its text, on one line.
        pub headline: String,
        /// "thought", "stale thought" or "violated constraint".
        pub standing: String,
        /// What else marks it out, if anything: "critical · private".
        pub traits: String,
        /// "Ada", or "claude-code (agent) for Ada".
        pub byline: String,
    }

    /// A symbol with notes that a name in the code stands for.
    pub struct UsedSymbol {
        pub file: String,
        pub symbol: String,
        /// Only if its file has others of its name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub label: Option<String>,
        pub line: u32,
        pub confidence: Confidence,
        /// Whether the name stands for a method that this one overrides or implements.
        pub overrides: bool,
        /// Whose notes these are: "on the override Card.pay · likely the one meant".
        pub whose: String,
        /// Constraints first. Those on its class are among them.
        pub notes: Vec<AnchoredNote>,
    }

    pub struct DependentCount {
        /// The direct ones.
        pub dependents: u32,
        /// Where there may be more. It lists no places.
        pub doubt: Vec<Doubt>,
    }

    #[derive(Default)]
    pub struct Overview {
        /// In every state: by concern and severity, then by place.
        pub notes: Vec<AnchoredNote>,
        pub problems: Vec<NoteProblem>,
    }

    /// One place where a note needs attention.
    pub struct NoteProblem {
        /// Both are null for a note file, or the settings, that cannot be read.
        pub id: Option<String>,
        pub concern: Option<Concern>,
        pub effect: Effect,
        /// If there is no code to point at, the note's own file.
        pub file: String,
        pub range: Range,
        /// "Stale thought: Round once." Null for a file that cannot be read.
        pub heading: Option<String>,
        pub message: String,
        /// For a call through other functions: each call on the way.
        pub path: Vec<CallStep>,
    }

    pub struct LocatedSymbol {
        /// Ready for any request that takes a target.
        pub target: String,
        pub file: String,
        pub symbol: String,
        /// Only if its file has others of its name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub label: Option<String>,
        /// The declaration, with its decorators and modifiers.
        pub range: Range,
        pub name_range: Range,
    }

    /// A symbol, file or folder that a note can be attached to.
    pub struct Destination {
        pub target: String,
        pub kind: AnchorKind,
        pub file: String,
        pub symbol: Option<String>,
        /// Only if its file has others of its name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub label: Option<String>,
        pub line: Option<u32>,
    }

    /// Files that bear on the answers, and that an editor may not be watching by itself.
    pub struct WatchedFiles {
        /// Absolute. It may be outside the root, and may not exist yet.
        pub folder: String,
        /// A glob, relative to the folder.
        pub pattern: String,
    }

    /// The end is exclusive.
    #[derive(Copy)]
    pub struct Range {
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
    }
}

words! {
    /// Most pressing first. `drifted`: a check finds less than it did, or cannot be evaluated.
    pub enum Concern { Violated, Conflicted, Stale, Orphaned, Drifted, Pending }

    /// `review`: see what changed under the note. `retry`: run a proposal's checks again.
    /// `accept`: say that a check's blind spots are harmless.
    pub enum Remedy {
        Review, Confirm, KeepOurs, KeepTheirs, KeepBoth, Retry, Edit, EditChecks, Move, Archive,
        Restore, Delete, Accept,
    }
}
