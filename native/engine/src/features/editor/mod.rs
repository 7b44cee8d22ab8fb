//! What an editor asks for, beyond the requests that every front end makes.

pub mod destinations;
pub mod drafts;
pub mod lines;
pub mod marks;
pub mod open_file;
pub mod overview;
mod saved_bytes;
pub mod selection;
pub mod settings;
mod used_fields;
pub mod uses;
pub mod watching;
