//! The tools, in the order in which a task needs them.
//!
//! Their names, arguments and result keys are in users' prompts. Those of the Python ShadowGraph's
//! eight tools are all kept.

mod adding;
mod auditing;
mod context;
mod editing;
mod graph;
mod orient;
mod review;
mod searching;
mod session;

use crate::tool::Entry;

pub const TOOLS: &[Entry] = &[
    Entry::of::<orient::Orient>(),
    Entry::of::<searching::Recall>(),
    Entry::of::<searching::FindSymbol>(),
    Entry::of::<context::GetContext>(),
    Entry::of::<graph::QueryBlastRadius>(),
    Entry::of::<review::GetDiff>(),
    Entry::of::<editing::EditCodeWithThought>(),
    Entry::of::<adding::AddThought>(),
    Entry::of::<adding::AddConstraint>(),
    Entry::of::<graph::GetImpact>(),
    Entry::of::<auditing::ValidateConstraints>(),
    Entry::of::<auditing::CheckDrift>(),
    Entry::of::<review::ReviewNote>(),
    Entry::of::<session::EndSession>(),
    Entry::of::<searching::IndexFile>(),
];
