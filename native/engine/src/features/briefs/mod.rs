//! Answers that search or gather notes.

pub mod context;
pub mod orient;
pub mod recall;
pub mod report;
