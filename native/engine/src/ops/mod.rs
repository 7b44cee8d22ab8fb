//! The public methods of [`Workspace`](crate::Workspace), by topic.

mod ages;
mod blast;
mod changes;
mod diff;
mod editor;
mod find;
mod health;
mod impact;
mod navigate;
mod nodes;
mod notes;
mod packages;
mod rebinding;
mod review;

use crate::api::Confidence;

/// A request's `limit`, in which 0 means no limit.
fn limit_or(limit: Option<u32>, default: usize) -> usize {
    match limit {
        None => default,
        Some(0) => usize::MAX,
        Some(limit) => limit as usize,
    }
}

fn confidence(exact: bool) -> Confidence {
    if exact { Confidence::Exact } else { Confidence::Likely }
}
