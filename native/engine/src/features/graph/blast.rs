//! The blast radius: what a symbol depends on, and what depends on it.

use shadowgraph_graph::{Heading, Reached, SymbolId, Walk};

use super::fields::field_doubts;
use super::nodes::{Nodes, hang_from};
use crate::Result;
use crate::api::{Blast, BlastRequest, Direction, Doubt, GraphNode};
use crate::base::limit::limit_or;
use crate::history::ages::add_ages;
use crate::notes::Notes;
use crate::notes::anchors::active_notes_around;
use crate::notes::checks::withholding::Withheld;
use crate::view::View;
use crate::view::doubt::{Inquiry, Topic, doubts, unresolved_calls};
use crate::view::field_uses::{FieldUses, Search, field_named, uses_of_field};
use crate::view::members::with_members;
use crate::view::reach::walk_graph;
use crate::view::symbols::graph_symbol;

pub const DEFAULT_DEPTH: u32 = 2;
pub const DEFAULT_LIMIT: usize = 50;

/// What the radius is of.
enum Centre {
    /// `starts` are the symbol and its members.
    Symbol { id: SymbolId, starts: Vec<SymbolId> },
    /// A field is not in the graph, so its uses are found first.
    Field(FieldUses),
}

pub fn blast(view: &View, notes: &Notes, request: &BlastRequest) -> Result<Blast> {
    let centre = Centre::named(view, &request.target)?;
    let depth = request.depth.unwrap_or(DEFAULT_DEPTH);
    let limit = limit_or(request.limit, DEFAULT_LIMIT);
    let walk = |heading, unwanted| {
        if request.direction == Some(unwanted) {
            return Ok(Vec::new());
        }
        let walk = Walk {
            follow_likely: !request.hide_likely,
            // A failure to tell comes up again when the symbol is listed.
            admits: &|id| !request.hide_tests || !view.is_test(id).unwrap_or(false),
            ..Walk::new(heading, depth)
        };
        centre.walk(view, walk)
    };
    let dependents = walk(Heading::Dependents, Direction::Dependencies)?;
    let dependencies = walk(Heading::Dependencies, Direction::Dependents)?;
    let all = || dependents.iter().chain(&dependencies);
    let around = all().map(|each| each.symbol).chain(centre.home(view)?);
    let placed = active_notes_around(view, notes, around)?;
    let nodes = Nodes::new(view, &placed, &[&dependents, &dependencies])?;
    let root = centre.node(&nodes)?;
    let is_shown = |each: &Reached| {
        request.show_generated || root.generated || !nodes.is_generated(each.symbol)
    };
    let list = |reached: &[Reached]| -> Result<_> {
        Ok(hang_from(&root.target, nodes.list(reached, centre.id(), limit, is_shown)?))
    };
    let inquiry = Inquiry {
        reached: &dependents,
        depth,
        hide_tests: request.hide_tests,
        ..Inquiry::default()
    };
    let mut blast = Blast {
        dependents: list(&dependents)?,
        dependencies: list(&dependencies)?,
        truncated: false,
        total_dependents: dependents.len() as u32,
        total_dependencies: dependencies.len() as u32,
        collapsed: all().filter(|each| !is_shown(each)).count() as u32,
        unresolved_calls: centre.id().map_or(Ok(0), |id| unresolved_calls(view, id))?,
        doubt: match request.direction {
            Some(Direction::Dependencies) => Vec::new(),
            _ => centre.doubts(view, inquiry, limit)?,
        },
        root: root.clone(),
    };
    let listed = blast.dependents.len() + blast.dependencies.len();
    blast.truncated = listed + (blast.collapsed as usize) < all().count();
    if !request.skip_ages {
        let reached = blast.dependents.iter_mut().chain(&mut blast.dependencies);
        add_ages(view, centre.id().map(|_| &mut blast.root).into_iter().chain(reached).collect())?;
    }
    Withheld::of(view, notes)?.leave_out_of_blast(&mut blast);
    Ok(blast)
}

impl Centre {
    fn named(view: &View, target: &str) -> Result<Self> {
        if let Some(field) = field_named(view, target)? {
            return Ok(Self::Field(uses_of_field(view, field, Search::Everywhere)?));
        }
        let id = graph_symbol(view, target)?;
        Ok(Self::Symbol { id, starts: with_members(view, id)? })
    }

    fn id(&self) -> Option<SymbolId> {
        if let Self::Symbol { id, .. } = self { Some(*id) } else { None }
    }

    /// The symbol of the graph that it is, or that holds it.
    fn home(&self, view: &View) -> Result<Option<SymbolId>> {
        let Self::Field(FieldUses { field, .. }) = self else { return Ok(self.id()) };
        view.symbol_id(&field.table.place(field.table.holder_of_part(field.index)))
    }

    fn walk(&self, view: &View, walk: Walk) -> Result<Vec<Reached>> {
        match self {
            Self::Symbol { id, starts } => {
                let walk = Walk { follow_imports: id.is_top_level(), ..walk };
                walk_graph(view, starts, Vec::new(), &walk)
            }
            Self::Field(uses) => uses.walk(view, &walk),
        }
    }

    fn node(&self, nodes: &Nodes) -> Result<GraphNode> {
        match self {
            Self::Symbol { id, .. } => nodes.start(*id),
            Self::Field(uses) => Ok(nodes.outside_graph(&uses.field)),
        }
    }

    fn doubts(&self, view: &View, inquiry: Inquiry, limit: usize) -> Result<Vec<Doubt>> {
        match self {
            Self::Symbol { starts, .. } => {
                doubts(view, &Inquiry { starts, ..inquiry }, Topic::Target, limit)
            }
            Self::Field(uses) => field_doubts(view, uses, inquiry, limit),
        }
    }
}
