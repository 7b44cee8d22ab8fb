//! Lays results out for people. Everything is drawn on a [`Page`], which escapes all that it is
//! given, so no layout has to remember to.

pub mod blast;
pub mod card;
pub mod diff;
pub mod gate;
pub mod golden;
pub mod impact;
pub mod notes;
pub mod packages;
pub mod page;
pub mod problems;
pub mod style;
pub mod symbols;
pub mod uses;
pub mod wording;
pub mod workspace;

mod tree;

pub use page::Page;
