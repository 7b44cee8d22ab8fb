//! Ways to code that is registered when the program starts, and that nothing calls by name.

use shadowgraph_graph::SymbolId;
use shadowgraph_languages::unread::is_configuration;
use shadowgraph_resolve::EdgeKind;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;

use super::Guess;
use super::loading::runs_on_load;
use super::network::Node;
use super::ways::Way;
use crate::Result;
use crate::view::doubt::named_by_templates;
use crate::view::members::variables_used_by;
use crate::view::symbols::with_inside;
use crate::view::{Table, View};

pub(super) struct Registered<'v, 'w> {
    view: &'v View<'w>,
    /// Functions that the product does not use, and for which templates have not been searched yet.
    unused: Vec<SymbolId>,
}

impl<'v, 'w> Registered<'v, 'w> {
    pub fn new(view: &'v View<'w>) -> Self {
        Self { view, unused: Vec::new() }
    }

    pub fn add_ways(
        &mut self,
        table: &Table,
        id: SymbolId,
        users: &[SymbolId],
        ways: &mut Vec<Way>,
    ) -> Result<()> {
        let (view, symbol) = (self.view, &table.symbols[id.index()]);
        let filled = |variable| Way {
            from: Node::Registry(variable),
            needs: None,
            guess: Some(Guess::Filled { variable, by: id }),
        };
        match symbol.name.kind {
            _ if runs_on_load(view, table, id) => {
                let mut variables = variables_used_by(view, id)?;
                // A top level mostly just reads what it imports.
                variables.retain(|(it, _)| it.file() == id.file() || !id.is_top_level());
                ways.extend(variables.into_iter().map(|(variable, _)| filled(variable)));
            }
            SymbolKind::Const | SymbolKind::Var
                if (users.is_empty() || is_configuration(table.path.as_str()))
                    && self.is_setting(id)? =>
            {
                ways.push(Way::by_any_request(Guess::Setting(id)));
            }
            _ if view.is_test(id)? || self.has_product_among(users, id)? => {}
            SymbolKind::Function | SymbolKind::Class => {
                let (objects, functions) = self.decorators(table, id)?;
                if symbol.name.kind == SymbolKind::Function {
                    match objects.is_empty() || symbol.flags.contains(Flags::ENTRY) {
                        true => self.unused.push(id),
                        false => ways.push(Way::by_any_request(Guess::Setting(id))),
                    }
                }
                ways.extend(objects.into_iter().chain(functions.iter().copied()).map(filled));
                for function in functions {
                    for part in with_inside(view, function)? {
                        ways.extend(
                            variables_used_by(view, part)?.into_iter().map(|it| filled(it.0)),
                        );
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// A decorator runs once, and not with the function that it registers.
    pub fn ways_to_registry(&self, registry: SymbolId) -> Result<Vec<Way>> {
        let mut ways = Vec::new();
        for edge in self.view.graph.uses_of(registry)? {
            let user = &self.view.table_of(edge.source)?.symbols[edge.source.index()];
            let is_decorator = user.name.kind.is_callable() && edge.at.line < user.name_start.line;
            let is_use = !is_decorator && edge.kind != EdgeKind::Imports;
            ways.extend(is_use.then_some(Way::sure(edge.source)));
        }
        Ok(ways)
    }

    /// For the functions met so far that a template names. One search serves them all.
    pub fn through_templates(&mut self) -> Result<Vec<(SymbolId, Way)>> {
        let named = named_by_templates(self.view, &std::mem::take(&mut self.unused))?;
        Ok(named.into_iter().map(|id| (id, Way::by_any_request(Guess::Mentioned(id)))).collect())
    }

    /// Other than the methods of the class itself.
    fn has_product_among(&self, users: &[SymbolId], class: SymbolId) -> Result<bool> {
        for &user in users {
            let is_own = user.file() == class.file()
                && self.view.table_of(user)?.around(user.index()).any(|it| it == class.index());
            if !is_own && !self.view.is_test(user)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether it names code in a string, as a list of middleware does.
    fn is_setting(&self, variable: SymbolId) -> Result<bool> {
        let uses = self.view.graph.uses_by(variable)?;
        let mut spellings = uses.iter().filter_map(|edge| edge.spelling.as_deref());
        Ok(spellings.any(|spelling| spelling.contains(['.', ':', '\\'])))
    }

    /// The variables, and the functions, that its decorators name.
    fn decorators(&self, table: &Table, id: SymbolId) -> Result<(Vec<SymbolId>, Vec<SymbolId>)> {
        let (graph, line) = (self.view.graph, table.symbols[id.index()].name_start.line);
        let (mut objects, mut functions) = (Vec::new(), Vec::new());
        for edge in graph.uses_by(id)?.into_iter().filter(|edge| edge.at.line < line) {
            match graph.kind_of(edge.target)? {
                Some(SymbolKind::Const | SymbolKind::Var) => objects.push(edge.target),
                Some(SymbolKind::Function) => functions.push(edge.target),
                _ => {}
            }
        }
        Ok((objects, functions))
    }
}
