//! The tree of scopes, and what each says of itself: bases, results and context.

use super::Extractor;
use super::vocabulary::{ExprRole, ScopeRole, Slot, Statement, Trait};
use crate::facts::{
    BaseKind, BindingId, BindingKind, Context, Expr, Facts, Flags, Scope, ScopeId, ScopeKind,
};
use crate::settings::Family;
use crate::tree::Node;

/// More distinct results than this say nothing useful about a function's type.
const MAX_RESULTS: usize = 12;

impl<'t> Extractor<'_, 't> {
    pub(super) fn open_scopes(&mut self) {
        self.facts.scopes.push(Scope::default());
        self.scope_nodes.push(self.root);
        let mut current = ScopeId::MODULE;
        for node in self.root.descendants() {
            while !self.is_in_scope_of(node, self.scope_nodes[current.0 as usize]) {
                current = self.facts[current].parent.unwrap_or(ScopeId::MODULE);
            }
            self.scope_of.push(current);
            let kind = match self.roles.scope(node).map(|(role, _)| role) {
                Some(ScopeRole::Function) => ScopeKind::Function,
                Some(ScopeRole::Class) => ScopeKind::Class,
                Some(ScopeRole::Object) => ScopeKind::Object,
                Some(ScopeRole::Namespace) => ScopeKind::Namespace,
                Some(ScopeRole::Alias) => ScopeKind::Alias,
                Some(ScopeRole::Block) => ScopeKind::Block,
                Some(ScopeRole::None) | None => continue,
            };
            let flags = self.roles.flags(node);
            let is_named = matches!(kind, ScopeKind::Class | ScopeKind::Namespace);
            let name = self.scope_slot(node, Slot::Name).filter(|_| is_named);
            let name = name.map(|name| self.intern(name.text()));
            let shape = self.roles.shapes.get(&node.id).copied().unwrap_or_default();
            self.facts.scopes.push(Scope {
                kind,
                parent: Some(current),
                flags,
                name,
                shape,
                ..Scope::default()
            });
            self.scope_nodes.push(node);
            current = ScopeId(self.facts.scopes.len() as u32 - 1);
        }
    }

    /// Asked of the nodes after `opener` in turn, until one is not.
    fn is_in_scope_of(&self, node: Node, opener: Node) -> bool {
        opener.contains(node)
            || self.roles.is(opener, Trait::Heading)
                && !self.roles.is(node, Trait::Heading)
                && opener.parent().is_some_and(|parent| parent.contains(node))
    }

    pub(super) fn describe_scopes(&mut self) {
        for (node, statement, found) in self.roles.statements() {
            let base = match statement {
                Statement::Extends => BaseKind::Extends,
                Statement::Implements => BaseKind::Implements,
                Statement::Underlying => BaseKind::Underlying,
                Statement::Copies => BaseKind::Copied,
                Statement::Opens => {
                    let home = self.namespace_at(node);
                    let opened = (self.lower(node), BaseKind::Underlying);
                    self.facts[home].bases.push(opened);
                    continue;
                }
                Statement::Returns | Statement::Return | Statement::Yield => {
                    self.add_result(node, statement);
                    continue;
                }
                _ => continue,
            };
            // An anonymous class's base stands outside it.
            let anonymous = found.slot(Slot::Body).and_then(|body| self.opened_by(body));
            let scope = anonymous.unwrap_or(self.scope_of[node.index()]);
            let mut expr = self.lower(node);
            if let Some(arguments) = found.slot(Slot::TypeArguments) {
                expr = self.apply(expr, arguments.named_children().collect());
            }
            let bases = &mut self.facts[scope].bases;
            let is_before = |(_, kind): &(_, _)| base != BaseKind::Copied || *kind == base;
            bases.insert(bases.partition_point(is_before), (expr, base));
        }
        for index in 1..self.scope_nodes.len() {
            if matches!(self.facts.scopes[index].kind, ScopeKind::Function | ScopeKind::Object) {
                self.note_argument_context(ScopeId(index as u32));
            } else if let Some(owner) = self.scope_slot(self.scope_nodes[index], Slot::Owner) {
                self.facts.scopes[index].owner = Some(self.lower(owner));
            }
        }
    }

    fn add_result(&mut self, node: Node<'t>, statement: Statement) {
        let is_callable = |kind| matches!(kind, ScopeKind::Function | ScopeKind::Alias);
        let Some(id) = self.enclosing(node, is_callable) else { return };
        let expr = self.lower(node);
        if statement == Statement::Returns {
            let declared = self.declared_results.entry(id).or_default();
            declared.push(expr);
            let several = (declared.len() > 1).then(|| Expr::Tuple(declared.as_slice().into()));
            self.facts[id].returns = Some(several.map_or(expr, |tuple| self.add(tuple)));
            return;
        }
        let scope = &mut self.facts[id];
        if statement == Statement::Yield && !scope.flags.contains(Flags::GENERATOR) {
            scope.flags |= Flags::GENERATOR;
            scope.results.clear();
        }
        let counts = (statement == Statement::Yield) == scope.flags.contains(Flags::GENERATOR);
        if counts && scope.results.len() < MAX_RESULTS && !scope.results.contains(&expr) {
            scope.results.push(expr);
        }
        self.set_context(node, Context::Returned(id));
    }

    fn note_argument_context(&mut self, scope: ScopeId) {
        let node = self.scope_nodes[scope.0 as usize];
        // Far enough for an argument list, a keyword, a choice and a pair of parentheses.
        for call in node.ancestors().take(5) {
            let Some((ExprRole::Call | ExprRole::New, found)) = self.roles.expr(call) else {
                continue;
            };
            let is_it = |argument: &Node<'t>| {
                let keyword =
                    self.roles.expr(*argument).filter(|(role, _)| *role == ExprRole::Keyword);
                let value = keyword.and_then(|(_, found)| found.slot(Slot::Value));
                self.alternatives(value.unwrap_or(*argument)).iter().any(|each| each.id == node.id)
            };
            if let Some(index) = found.arguments().iter().position(is_it) {
                let expected = self.declared_types.get(&call.id).copied();
                let (call, index) = (self.lower(call), index as u32);
                self.facts[scope].context = Some(Context::Argument { call, index, expected });
            }
            return;
        }
    }

    /// Does nothing unless `value` is an anonymous function or object.
    pub(super) fn set_context(&mut self, value: Node<'t>, context: Context) {
        for each in self.alternatives(value) {
            if let Some(scope) = self.opened_by(each) {
                self.facts[scope].context.get_or_insert(context);
            }
        }
    }

    /// The sides of `a ? b : c` or `b || c`, or else just the value.
    fn alternatives(&self, value: Node<'t>) -> Vec<Node<'t>> {
        let value = self.roles.unwrapped(value);
        match self.roles.expr(value) {
            Some((ExprRole::Union, _)) => {
                value.named_children().map(|each| self.roles.unwrapped(each)).collect()
            }
            _ => vec![value],
        }
    }

    /// A slot of the pattern that made this node a scope.
    pub(super) fn scope_slot(&self, node: Node, slot: Slot) -> Option<Node<'t>> {
        self.roles.scope(node)?.1.slot(slot)
    }

    pub(super) fn opened_by(&self, node: Node) -> Option<ScopeId> {
        self.roles.scope(node)?;
        let after = self.scope_nodes.partition_point(|each| each.id <= node.id);
        Some(ScopeId(after as u32 - 1))
    }

    /// From the scope that `node` stands in, outwards.
    pub(super) fn scopes_around(&self, node: Node) -> impl Iterator<Item = ScopeId> + use<'_> {
        let facts = &self.facts;
        std::iter::successors(Some(self.scope_of[node.index()]), move |&id| facts[id].parent)
    }

    pub(super) fn enclosing(
        &self,
        node: Node,
        wanted: impl Fn(ScopeKind) -> bool,
    ) -> Option<ScopeId> {
        self.scopes_around(node).find(|&id| wanted(self.facts[id].kind))
    }

    /// The scope whose receiver a `this` at `node` means.
    pub(super) fn receiver_scope(&self, node: Node) -> Option<ScopeId> {
        if self.family == Family::Ruby {
            return Some(self.scope_running(node));
        }
        self.scopes_around(node).find(|&id| match self.facts[id].kind {
            ScopeKind::Function => !self.facts[id].flags.contains(Flags::LEXICAL_THIS),
            kind => kind == ScopeKind::Class,
        })
    }
}

impl Facts {
    pub(super) fn is_member(&self, id: BindingId) -> bool {
        let binding = &self[id];
        let has_members = !matches!(self[binding.scope].kind, ScopeKind::Block | ScopeKind::Alias);
        let is_local = self[binding.scope].kind == ScopeKind::Function
            && !binding.flags.contains(Flags::INSTANCE);
        let is_generic =
            binding.kind == BindingKind::TypeParameter && binding.scope != ScopeId::MODULE;
        has_members && !is_local && !is_generic
    }

    pub(super) fn index_members(&mut self, has_local_items: bool) {
        let is_member =
            |id: &BindingId| self.is_member(*id) || has_local_items && self[*id].kind.is_item();
        let mut members: Vec<_> =
            (0..self.bindings.len() as u32).map(BindingId).filter(is_member).collect();
        members.sort_by_key(|&id| (self[id].scope, self.name(self[id].name)));
        let end = |scope| members.partition_point(|&id| self[id].scope <= scope) as u32;
        let scopes = members.last().map_or(0, |&last| self[last].scope.0 + 1);
        self.member_ends = (0..scopes).map(ScopeId).map(end).collect();
        self.members = members;
    }
}
