//! A blast radius, as a tree each way.

use shadowgraph_engine::api::{Blast, Direction, GraphNode};

use super::page::Page;
use super::style::{DOUBT, FAINT, STRONG};
use super::tree::{Forest, draw_root};
use super::wording::{self, LIST_ALL, count};

pub fn blast(page: &mut Page, blast: &Blast, asked: Direction) {
    draw_root(page, &blast.root);

    let mut side = |direction, title, nodes: &[GraphNode], total| {
        if asked == direction || asked == Direction::Both {
            page.gap();
            page.say(STRONG, wording::heading(title, nodes.len(), total));
            let mut forest = Forest::new(nodes, direction, Some(&blast.root));
            forest.draw_children(page, &blast.root.target, "");
            forest.draw_rest(page, "");
        }
    };
    side(Direction::Dependents, "Dependents", &blast.dependents, blast.total_dependents);
    side(Direction::Dependencies, "Dependencies", &blast.dependencies, blast.total_dependencies);

    gaps(page, blast, asked);
}

/// What the trees leave out.
fn gaps(page: &mut Page, blast: &Blast, asked: Direction) {
    let shows_dependents = asked != Direction::Dependencies;
    page.gap();
    if shows_dependents && blast.root.entry_point {
        page.say(FAINT, "This is an entry point, so its callers may be outside the graph.");
    }
    if shows_dependents && blast.unresolved_calls > 0 {
        page.say(DOUBT, wording::unresolved_calls(blast.unresolved_calls));
    }
    if blast.collapsed > 0 {
        let symbols = count(blast.collapsed, "generated or vendored symbol");
        page.hint(format_args!("Pass `--show-generated` to list {symbols}."));
    }
    if blast.truncated {
        page.hint(format_args!("Only the nearest symbols are listed. {LIST_ALL}"));
    }
}
