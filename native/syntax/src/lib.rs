//! Turns the text of one file into symbols, fingerprints and the facts that resolution needs.
//!
//! It touches no disk and no SQL, and links no language's parser: a [`Grammar`] brings that, with
//! its queries and settings. Code for one [`Family`] alone is in a file that bears its name, or
//! behind a test of it. Broken code gives a value plus problems, and only a timeout is an error.

pub mod anatomy;
pub mod edits;
pub mod facts;
pub mod fields;
pub mod parts;
pub mod text;
pub mod wiring;

mod comments;
mod deadline;
mod documented;
mod extract;
mod fingerprint;
mod grammar;
mod mending;
mod occurrences;
mod parse;
mod preprocessed;
mod query;
mod reading;
mod settings;
mod symbol;
mod transcript;
mod tree;

pub use comments::{Comment, Stance};
pub use deadline::Deadline;
pub use documented::{About, Tag, TagReader, Written};
pub use fingerprint::{
    Additions, ConditionReader, Facet, Fingerprint, FormerNames, LiteralReader, Piece, Prints,
    RangePrints, Scheme, Sketch, Watch,
};
pub use grammar::{Grammar, GrammarError, GrammarSource, Mask, SchemeSource};
pub use mending::{Mend, Mending};
pub use occurrences::{Occurrence, Role};
pub use parse::{Extraction, ParsedFile};
pub use preprocessed::{Attachment, Branch, Preprocess, Preprocessed, SpeltName};
pub use reading::ParseTimeout;
pub use settings::{Family, Inheritance, MentionSettings, Pattern, Relative, Settings};
pub use symbol::{Symbol, SymbolKind, SymbolName};
pub use transcript::{Transcribe, Transcript};
pub use tree::Node;
