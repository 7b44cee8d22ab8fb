//! What coding agents need beyond notes: replacing a symbol, and answers about one path.

use std::collections::BTreeMap;

use super::{
    FileProblem, GraphNode, Note, PathRequest, Symbol, Verdict, Violation, methods, requests,
    results,
};

methods! {
    replace(ReplaceRequest) -> Replacement;
    check_path(PathRequest) -> Verdict;
    index_path(PathRequest) -> IndexedPath;
}

requests! {
    /// Replaces a symbol's code, and attaches a thought to the new code.
    pub struct ReplaceRequest {
        pub target: String,
        /// The whole declaration, at any indentation. Others may stand before and after it.
        pub code: String,
        pub thought: String,
        /// Code that has no decorator, or no `export`, keeps the old one's unless this is set.
        #[serde(default)]
        pub drop_modifiers: bool,
        /// The lines of symbols as the caller last saw them, by full target. If the target is
        /// among them and has changed since, nothing is written.
        #[serde(default)]
        pub seen: BTreeMap<String, String>,
    }
}

results! {
    pub struct IndexedPath {
        pub path: String,
        pub symbols: Vec<Symbol>,
        /// Its files that were skipped or have a syntax error.
        pub problems: Vec<FileProblem>,
    }

    pub struct Replacement {
        /// In full, after the change.
        pub target: String,
        /// Its target before, if the new code renames it.
        pub was: Option<String>,
        pub line: u32,
        pub end_line: u32,
        /// Those lines, as they were written.
        pub code: String,
        /// The decorators and `export` that were carried over from the old code.
        pub kept: Vec<String>,
        pub thought: Note,
        /// The notes that were valid, and now are stale or orphaned.
        pub stale: Vec<Note>,
        /// Those that the change caused, and those that remain in the new code.
        pub violations: Vec<Violation>,
        /// What used the old code directly.
        pub dependents: Vec<GraphNode>,
    }
}
