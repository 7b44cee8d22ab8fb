//! The product as its users meet it: the real binary, real git and real SQLite.

// A failed unwrap is a failed test, in the harness too.
#![allow(clippy::unwrap_used)]

mod kotlin;
mod language;
mod real_model;
mod repo;
mod routes;
mod run;

mod agents;
mod anchors;
mod bad_input;
mod blast;
mod blind_spots;
mod briefs;
mod c;
mod checkouts;
mod checks;
mod conflicts;
mod decisions;
mod doubt;
mod embedded;
mod encodings;
mod exchange;
mod extensions;
#[cfg(target_os = "linux")]
mod faults;
mod freshness;
mod gate;
mod git;
mod go_interfaces;
mod golden;
mod graph;
mod heirs;
mod hooks;
mod hostile_text;
mod impact;
mod indexing;
mod java_and_csharp;
mod legacy;
mod lsp;
mod manual_links;
mod meaning;
mod mended_syntax;
mod model;
mod notes;
mod parts;
mod php_and_ruby;
mod placing;
mod private_files;
mod publishing;
mod pull_request;
mod queries;
mod recall;
mod refactors;
mod review;
mod rust;
mod schema;
mod sessions;
mod setup;
mod stored;
mod suggest;
mod surroundings;
mod swift;
mod targets;
#[cfg(unix)]
mod terminal;
mod tests_for;
mod tests_to_run;
mod traces;
#[cfg(unix)]
mod tutorial;
mod usage;
