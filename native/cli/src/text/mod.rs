//! Lays results out for people. Everything is drawn on a [`Page`], which escapes all that it is
//! given, so no layout has to remember to.

pub mod blast;
pub mod diff;
pub mod golden;
pub mod impact;
pub mod notes;
pub mod packages;
pub mod problems;
pub mod symbols;
pub mod uses;
pub mod wording;
pub mod workspace;

mod card;
mod page;
mod style;
mod tree;

pub use page::Page;
