//! Searching notes.
