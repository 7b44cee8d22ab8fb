//! How much of a list a request wants.

/// A request's `limit`, in which 0 means no limit.
pub fn limit_or(limit: Option<u32>, default: usize) -> usize {
    match limit {
        None => default,
        Some(0) => usize::MAX,
        Some(limit) => limit as usize,
    }
}
