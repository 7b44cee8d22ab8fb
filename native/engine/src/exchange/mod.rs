//! Notes that travel by other means than their own files: one JSONL file, and the data of the
//! earlier ShadowGraph.

mod arrival;
mod export;
mod history;
mod import;
mod ledger;
mod legacy;
mod lineage;
mod lines;
mod location;
mod merge;

pub(crate) mod note_log;

pub use legacy::quoted_text_checks;
