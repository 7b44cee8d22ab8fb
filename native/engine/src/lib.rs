//! [`Workspace`]: the one typed API behind the CLI and the editor.
//!
//! It owns the files, git, buffers, freshness and locks, and all the rules: a front end only
//! translates. Every answer first picks up what changed on disk, and no read changes a tracked file.

pub mod api;
pub mod golden;

mod agents;
mod anchors;
mod atomic;
mod briefs;
mod cache;
mod checks;
mod config;
mod error;
mod excerpts;
mod exchange;
mod gate;
mod git;
mod glob;
mod index;
mod memos;
mod note_store;
mod ops;
mod pull_request;
mod revision;
mod root;
mod sessions;
mod setup;
mod shadow_folder;
mod source;
mod spelling;
mod stamp;
mod suggest;
mod target;
#[cfg(test)]
mod tests;
mod time;
mod view;
mod workspace;

pub use error::{Error, Result};
pub use root::find_root;
pub use workspace::{Agent, Options, Workspace};

/// The stack that a thread needs to call the engine. Inference is recursive, to a fixed depth.
pub const STACK_SIZE: usize = 64 << 20;
