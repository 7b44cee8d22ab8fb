//! What coding agents need beyond notes: edits to code, hooks, and their clients' settings.

pub mod by_path;
pub mod hooks;
pub mod rewriting;
pub mod setup;
