//! The commands that search and gather notes.
