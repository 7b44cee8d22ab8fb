//! The public methods of [`Workspace`](crate::Workspace), by topic.

pub(crate) mod adding;
pub(crate) mod ages;
pub(crate) mod blast;
mod blocks;
pub(crate) mod changes;
mod counterparts;
mod dating;
mod diff;
pub(crate) mod drafting;
mod editing;
mod editor;
mod find;
mod health;
mod hot_spots;
mod impact;
mod marks;
pub(crate) mod navigate;
pub(crate) mod nodes;
pub(crate) mod notes;
mod packages;
mod proposals;
mod rebinding;
mod review;
pub(crate) mod versions;

use crate::api::Confidence;

/// A request's `limit`, in which 0 means no limit.
pub(crate) fn limit_or(limit: Option<u32>, default: usize) -> usize {
    match limit {
        None => default,
        Some(0) => usize::MAX,
        Some(limit) => limit as usize,
    }
}

pub(crate) fn confidence(exact: bool) -> Confidence {
    if exact { Confidence::Exact } else { Confidence::Likely }
}
