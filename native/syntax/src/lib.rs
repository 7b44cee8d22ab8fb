//! Turns the text of one file into symbols, fingerprints and the facts that resolution needs.
//!
//! It knows no disk, no SQL and no language: a [`Grammar`] brings all that is particular to one.
//! Broken code gives a value plus problems, never an error.

pub mod anatomy;
pub mod facts;
pub mod text;

mod comments;
mod deadline;
mod documented;
mod extract;
mod fingerprint;
mod grammar;
mod mending;
mod parse;
mod preprocessed;
mod query;
mod reading;
mod settings;
mod symbol;
mod tree;

pub use comments::{Comment, Stance};
pub use deadline::Deadline;
pub use documented::{About, Tag, TagReader, Written};
pub use fingerprint::{Fingerprint, FormerNames, LiteralReader, Piece, Scheme, Sketch, Watch};
pub use grammar::{Grammar, GrammarError, GrammarSource, Mask, SchemeSource};
pub use mending::{Mend, Mending};
pub use parse::{Extraction, ParsedFile};
pub use preprocessed::{Attachment, Preprocess, Preprocessed, SpeltName};
pub use reading::ParseTimeout;
pub use settings::{Inheritance, Overloading, Relative, Settings};
pub use symbol::{Symbol, SymbolKind, SymbolName};
pub use tree::Node;
