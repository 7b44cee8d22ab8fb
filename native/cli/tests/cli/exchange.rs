//! The commands that export and import notes.
