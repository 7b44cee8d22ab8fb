//! The data of the earlier, Python ShadowGraph: a graph of nodes and edges, in SQLite or as JSONL.
//! It is untrusted, and only ever read.

pub mod anchoring;
mod constraints;
mod database;
mod notes;
mod old_source;
mod rows;

pub use constraints::quoted_text_checks;
pub(super) use database::{has_database, is_database, read_database};
pub(super) use notes::{OldNote, without_repeats};
pub(super) use rows::{Row, Rows};
