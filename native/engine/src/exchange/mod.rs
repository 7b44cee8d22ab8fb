//! Notes that travel by other means than their own files: one JSONL file, and the data of the
//! earlier ShadowGraph.

mod export;
mod import;
mod legacy;
mod lines;
mod location;
mod merge;
mod recency;

pub(crate) mod note_log;
pub(crate) mod revision;

pub use legacy::quoted_text_checks;
