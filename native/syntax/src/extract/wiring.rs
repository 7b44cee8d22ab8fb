//! Runs the frameworks that a file uses, and ties what they find to its symbols and expressions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Extractor;
use crate::facts::{BindingId, Expr, ExprId, NameId, SymbolIndex};
use crate::tree::{Node, NodeId};
use crate::wiring::shapes::Shapes;
use crate::wiring::{Spot, SpotId, Template, Wirer, Wiring, content_of};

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
        let draft = draft.filter(|draft| !draft.shapes.spot_nodes().is_empty());
        self.facts.texts = self.texts_of_bindings(draft.as_ref().map(|draft| &draft.shapes));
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
        for (id, node) in (0..).zip(shapes.spot_nodes()) {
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

    /// Without shapes: only plain strings, and only of the bindings that other files can reach.
    fn texts_of_bindings(&self, shapes: Option<&Shapes>) -> Vec<(BindingId, Template)> {
        let text_of = |id: BindingId, value: Node| {
            if value.text().len() > MAX_TEXT_BYTES {
                return None;
            }
            let template = match shapes.map(|shapes| shapes.code(value)) {
                Some(code) if code.is_text() => code.template(),
                None if self.facts.is_member(id) && is_plain_string(value.text()) => {
                    value.text()[content_of(value.text())].into()
                }
                _ => return None,
            };
            Some((id, template)).filter(|(_, it)| !it.outline().contains(char::is_whitespace))
        };
        let values = (0..).map(BindingId).zip(&self.sites);
        values.filter_map(|(id, site)| text_of(id, site.value?)).collect()
    }
}

fn is_plain_string(text: &str) -> bool {
    let inside = &text[content_of(text)];
    text.starts_with(['"', '\'', '`'])
        && inside.len() + 2 == text.len()
        && !inside.contains(['"', '\'', '$', '#'])
}
