//! The words in which every front end reports a doubt.

use super::Topic;
use crate::api::{BlindSpot, Doubt, DoubtKind};

pub(super) fn describe(
    kind: DoubtKind,
    mut places: Vec<BlindSpot>,
    topic: Topic,
    limit: usize,
) -> Doubt {
    let (total, direct) = (places.len(), places.iter().filter(|place| place.direct).count());
    let (one, several) = match kind {
        DoubtKind::UnreadCode => ("place in unread code", "places in unread code"),
        DoubtKind::UnknownCall => ("call with no known target", "calls with no known target"),
        DoubtKind::UnknownImport => ("import with no known file", "imports with no known file"),
        DoubtKind::OutsideCaller => ("entry point or hook", "entry points or hooks"),
    };
    let label = format!("{total} {}", if total == 1 { one } else { several });
    let subject = match topic {
        Topic::Target => "it",
        Topic::Change => "the change",
    };
    let way = match direct {
        _ if direct == total => String::new(),
        0 => " through its dependents".into(),
        _ => format!(", {direct} of them directly"),
    };
    let summary = match kind {
        DoubtKind::OutsideCaller => {
            format!("Some callers may be outside the graph, and reach {subject} by {label}.")
        }
        _ => format!("{label} may reach {subject}{way}."),
    };
    places.truncate(limit);
    Doubt { kind, label, summary, total: total as u32, places }
}
