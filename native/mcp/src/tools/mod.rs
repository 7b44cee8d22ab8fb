//! The tools, in the order in which a task needs them.

mod add_thought;

use crate::tool::Entry;

pub const TOOLS: &[Entry] = &[Entry::of::<add_thought::AddThought>()];
