//! Answers that search or gather notes.

mod context;
mod orient;
mod recall;
mod report;

pub(crate) use recall::CatalogueMemo;
