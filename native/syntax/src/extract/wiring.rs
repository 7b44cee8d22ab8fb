//! Runs the frameworks that a file uses, and ties what they find to its symbols and expressions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Extractor;
use super::bindings::BindingSite;
use crate::facts::{BindingId, BindingKind, Expr, ExprId, NameId, SymbolIndex};
use crate::tree::{Node, NodeId};
use crate::wiring::shapes::Shapes;
use crate::wiring::{Guarded, Spot, SpotId, Template, Wirer, Wiring, content_of};

/// A longer string is no path and no name.
const MAX_TEXT_BYTES: usize = 120;

/// Wiring whose spots are still nodes.
pub(super) struct DraftWiring {
    pub wiring: Wiring,
    pub shapes: Shapes,
    routers: FxHashSet<SpotId>,
}

impl<'t> Extractor<'_, 't> {
    /// Adds a draft of each route's symbol.
    pub(super) fn find_wiring(&mut self, path: &str) -> Option<DraftWiring> {
        let frameworks = self.grammar.frameworks.iter().copied();
        let used: Vec<_> =
            frameworks.filter(|it| it.is_used_in(path, self.root.source())).collect();
        if used.is_empty() {
            return None;
        }
        let shapes = Shapes::find(&self.grammar.shapes, self.root);
        let (wiring, extents, routers) = Wirer::run(&used, &shapes, self.root, path);
        let draft = DraftWiring { wiring, shapes, routers };
        self.draft_routes(&draft, extents);
        Some(draft)
    }

    /// Once the symbols are named.
    pub(super) fn finish_wiring(&mut self, draft: Option<DraftWiring>) {
        self.facts.texts = self.texts_of_bindings(draft.as_ref().map(|draft| &draft.shapes));
        let draft = draft.filter(|draft| !draft.shapes.spot_nodes().is_empty());
        let Some(DraftWiring { mut wiring, shapes, routers }) = draft else { return };
        let mut symbols = vec![None; wiring.routes.len()];
        for (index, draft) in (1..).zip(&self.drafts) {
            if let Some(route) = &draft.route {
                symbols[route.index] = Some(SymbolIndex(index));
            }
        }
        // One that is nested too deeply has no symbol.
        let mut symbols = symbols.into_iter();
        wiring.routes.retain_mut(|route| {
            symbols.next().flatten().map(|symbol| route.symbol = symbol).is_some()
        });
        let owners = self.symbol_of_each_node();
        let bindings = (0..).map(BindingId).zip(&self.sites);
        let declared =
            bindings.map(|(id, site)| ((site.node.id, self.facts[id].name), id)).collect();
        let nodes = shapes.spot_nodes();
        for each in &mut wiring.guard_uses {
            if let Guarded::Router(_) | Guarded::Later(..) = each.on
                && let Some(branch) =
                    shapes.branch_around(self.root.at(nodes[each.spot.0 as usize]))
            {
                each.sure_within =
                    Some(self.lines.position(branch.start())..self.lines.position(branch.end()));
            }
        }
        for (id, node) in (0..).zip(nodes) {
            let node = self.root.at(node);
            wiring.spots.push(Spot {
                expr: self.lower_spot(node, &declared),
                within: owners[node.index()],
                at: self.lines.position(node.start()),
                is_router: routers.contains(&SpotId(id)),
            });
        }
        self.facts.wiring = Some(Box::new(wiring));
    }

    /// A name that is being declared stands for its own binding.
    fn lower_spot(
        &mut self,
        node: Node<'t>,
        declared: &FxHashMap<(NodeId, NameId), BindingId>,
    ) -> ExprId {
        let mut statements = std::iter::once(node).chain(node.ancestors());
        let name = self.names.get(node.text()).filter(|_| self.declares[node.index()]);
        match name.and_then(|&name| statements.find_map(|outer| declared.get(&(outer.id, name)))) {
            Some(&id) => self.add(Expr::Bound([id].into())),
            None => self.lower(node),
        }
    }

    /// Locals count only in a file that has wiring. Without shapes, only plain strings are read.
    fn texts_of_bindings(&self, shapes: Option<&Shapes>) -> Vec<(BindingId, Template)> {
        let reads_locals = shapes.is_some_and(|shapes| !shapes.spot_nodes().is_empty());
        let text_of = |id: BindingId, site: &BindingSite<'t>| {
            if !(reads_locals || self.facts.is_member(id)) {
                return None;
            }
            let is_parameter = self.facts[id].kind == BindingKind::Parameter;
            let value = site.value.or_else(|| initializer(site.node).filter(|_| !is_parameter))?;
            let template = match shapes.map(|shapes| shapes.code(value).unwrapped()) {
                _ if value.text().len() > MAX_TEXT_BYTES => return None,
                Some(code) if code.is_text() => code.template(),
                None if is_plain_string(value.text()) => {
                    value.text()[content_of(value.text())].into()
                }
                _ => return None,
            };
            Some((id, template)).filter(|(_, it)| !it.outline().contains(char::is_whitespace))
        };
        (0..).map(BindingId).zip(&self.sites).filter_map(|(id, site)| text_of(id, site)).collect()
    }
}

/// What follows `=`. A query captures no value for a constant whose type is written.
fn initializer(declaration: Node<'_>) -> Option<Node<'_>> {
    let value = declaration.named_children().last()?;
    let before = declaration.source().get(declaration.start() as usize..value.start() as usize)?;
    before.trim_end().ends_with('=').then_some(value)
}

fn is_plain_string(text: &str) -> bool {
    let inside = &text[content_of(text)];
    text.starts_with(['"', '\'', '`'])
        && inside.len() + 2 == text.len()
        && !inside.contains(['"', '\'', '$', '#'])
}
