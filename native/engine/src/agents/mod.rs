//! What coding agents need beyond notes.

mod by_path;
mod comments;
mod counterparts;
mod heads;
mod indentation;
mod lines;
mod removals;
mod replace;
mod rewrite;
mod sightings;
mod soundness;
mod source_file;
mod statements;
mod surroundings;
mod version;
