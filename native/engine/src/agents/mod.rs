//! What coding agents need beyond notes.

mod by_path;
mod indentation;
mod replace;
mod rewrite;
mod source_file;
mod surroundings;
