//! The product as its users meet it: the real binary, real git and real SQLite.

// A failed unwrap is a failed test, in the harness too.
#![allow(clippy::unwrap_used)]

mod language;
mod repo;
mod run;

mod anchors;
mod bad_input;
mod blast;
mod doubt;
mod encodings;
mod git;
mod golden;
mod graph;
mod hostile_text;
mod impact;
mod indexing;
mod notes;
mod queries;
mod refactors;
mod review;
mod targets;
mod usage;
