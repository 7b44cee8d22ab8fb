//! What an editor asks about an open file. These requests answer from the unsaved buffer and the
//! index as it stands; they never scan the workspace, so they suit every keystroke.

use super::{Note, Status, methods, requests, results};

methods! {
    set_buffer(SetBufferRequest) -> ();
    annotations(FileRequest) -> FileAnnotations;
    symbol_at(PositionRequest) -> Option<LocatedSymbol>;
}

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
}

results! {
    pub struct FileAnnotations {
        pub file: String,
        /// The symbols that have notes, in source order.
        pub symbols: Vec<AnnotatedSymbol>,
        /// Notes on the file itself.
        pub file_notes: Vec<Note>,
        /// Notes whose symbol was last in this file, and is orphaned or hidden by a syntax error.
        pub unplaced_notes: Vec<Note>,
    }

    pub struct AnnotatedSymbol {
        pub symbol: LocatedSymbol,
        /// The worst status of the anchors on this symbol.
        pub status: Status,
        pub notes: Vec<AnchoredNote>,
    }

    pub struct AnchoredNote {
        pub note: Note,
        /// Of the note's anchor on this symbol.
        pub status: Status,
        pub reason: Option<String>,
    }

    pub struct LocatedSymbol {
        /// Ready for any request that takes a target.
        pub target: String,
        pub file: String,
        pub symbol: String,
        /// The declaration, with its decorators and modifiers.
        pub range: Range,
        pub name_range: Range,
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
