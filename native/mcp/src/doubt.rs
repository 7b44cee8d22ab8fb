//! What an answer could not see, as lines of a reply.

use shadowgraph_engine::api::{BlindSpot, Doubt};

use crate::fitting::Part;

pub const PART: Part = Part::new("doubt", 12);

/// The sentences, and then the places or how to get them.
pub fn lines(doubts: &[Doubt], shows_places: bool) -> Vec<String> {
    let mut lines: Vec<String> = doubts.iter().map(|doubt| doubt.summary.clone()).collect();
    if shows_places {
        let mut places: Vec<&BlindSpot> = doubts.iter().flat_map(|doubt| &doubt.places).collect();
        places.sort_by_key(|place| !place.direct);
        lines.extend(places.into_iter().map(describe));
    } else if !lines.is_empty() {
        lines.push("Call again with show_doubt=true to list those places.".into());
    }
    lines
}

fn describe(BlindSpot { file, line, name, reason, .. }: &BlindSpot) -> String {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    let name = name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    format!("{file}{line}{name}: {reason}")
}
