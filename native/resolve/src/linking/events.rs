//! Connects the code that sends an event to its listeners.

use rustc_hash::FxHashMap;
use shadowgraph_syntax::text::Position;

use super::{AllWires, Links, edge, symbol_of};
use crate::wiring::wires::RouterId;
use crate::{EdgeKind, SymbolRef};

/// Stands for the line of the source itself.
const NOWHERE: Position = Position { line: 0, column: 0 };

pub(super) fn connect(all: AllWires, links: &mut Links) {
    let mut listening: FxHashMap<RouterId, Vec<SymbolRef>> = FxHashMap::default();
    let mut add = |source: SymbolRef, listeners: &[SymbolRef], kind, at| {
        let others = listeners.iter().filter(|listener| **listener != source);
        links.edges.extend(others.map(|&listener| edge(source, listener, kind, false, at)));
    };
    for event in all.iter().flat_map(|(_, wires)| &wires.events) {
        let Some(listeners) = &event.listeners else { continue };
        event.senders.iter().for_each(|&sender| add(sender, listeners, EdgeKind::Calls, NOWHERE));
        if let Some(channel) = event.channel {
            let known = listening.entry(channel).or_default();
            let new: Vec<_> = listeners.iter().filter(|it| !known.contains(it)).copied().collect();
            known.extend(new);
        }
    }
    for (file, wires) in all {
        for event in wires.events.iter().filter(|event| event.listeners.is_none()) {
            if let Some(listeners) = event.channel.and_then(|channel| listening.get(&channel)) {
                let kind = if event.is_read { EdgeKind::References } else { EdgeKind::Calls };
                add(symbol_of(*file, event.site), listeners, kind, event.site.at);
            }
        }
    }
}
