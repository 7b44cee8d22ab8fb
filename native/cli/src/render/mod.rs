//! The layouts that several commands share, and the formats that other programs read.
//!
//! Nothing here runs a command or writes to a stream. Text is drawn on a [`page::Page`], which
//! escapes all that it is given, so no layout has to remember to.

pub mod annotations;
pub mod card;
pub mod doubt;
pub mod escape;
pub mod field;
pub mod markdown;
pub mod mermaid;
pub mod notes;
pub mod page;
pub mod problems;
pub mod sarif;
pub mod style;
pub mod tree;
pub mod verdict;
pub mod wording;
