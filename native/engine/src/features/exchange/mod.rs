//! Notes that travel by other means than their own files: one JSONL file, and the data of the
//! earlier ShadowGraph.

mod arrival;
mod committed;
pub mod export;
pub mod import;
mod ledger;
pub mod legacy;
mod lineage;
mod lines;
mod location;
mod merge;
