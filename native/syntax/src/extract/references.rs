//! Lists the uses of names that could mean a symbol.

use rustc_hash::FxHashMap;

use super::Extractor;
use super::vocabulary::{ExprRole, Slot, Statement, Trait};
use crate::facts::{
    Binding, BindingId, BindingKind, Expr, ExprId, Flags, NameId, Reference, SymbolIndex, Usage,
};
use crate::settings::Family;
use crate::tree::{Node, NodeId};

impl<'t> Extractor<'_, 't> {
    pub(super) fn list_references(&mut self) {
        let mut usages: FxHashMap<NodeId, Usage> = FxHashMap::default();
        for (node, statement, _) in self.roles.statements() {
            match statement {
                Statement::Extends | Statement::Copies => {
                    usages.insert(self.head(node).id, Usage::Extends)
                }
                Statement::Implements => usages.insert(self.head(node).id, Usage::Implements),
                _ => None,
            };
        }
        let mut sites: Vec<(NodeId, NameId, ExprId, Usage)> = Vec::new();
        let mut wholes: FxHashMap<NodeId, Node<'t>> = FxHashMap::default();
        let mut whole_at: FxHashMap<NodeId, Node<'t>> = FxHashMap::default();
        let mut import_end = 0;
        for node in self.root.descendants() {
            if self.roles.is(node, Trait::Import) {
                import_end = node.end();
            }
            let Some((role, found)) = self.roles.expr(node).filter(|_| node.start() >= import_end)
            else {
                continue;
            };
            let mut used_as = |slot, usage| {
                if let Some(used) = found.slot(slot) {
                    usages.insert(self.head(used).id, usage);
                    wholes.insert(self.head(used).id, node);
                }
                None
            };
            let named = match role {
                ExprRole::Call if found.slot(Slot::Callee).is_none() => {
                    if let Some((name, expr)) =
                        found.slot(Slot::Name).zip(self.callee_named(node, found))
                    {
                        sites.push((name.id, self.intern(name.text()), expr, Usage::Call));
                        whole_at.insert(name.id, node);
                    }
                    None
                }
                // `A a = new()` creates the type that was written earlier.
                ExprRole::New
                    if let Some(class) = found.slot(Slot::Callee)
                        && class.end() <= node.start() =>
                {
                    let head = self.head(class);
                    let named = self.roles.expr(head).and_then(|(_, it)| it.slot(Slot::Name));
                    let name = self.intern(named.unwrap_or(head).text());
                    sites.push((node.id, name, self.lower(head), Usage::New));
                    whole_at.insert(node.id, node);
                    None
                }
                ExprRole::Call => used_as(Slot::Callee, Usage::Call),
                ExprRole::New => used_as(Slot::Callee, Usage::New),
                ExprRole::Literal => used_as(Slot::Type, Usage::Literal),
                ExprRole::Name | ExprRole::TypeName if !self.roles.is(node, Trait::Label) => {
                    // A path is found at its last part.
                    let is_path = self.family == Family::Php;
                    found.slot(Slot::Name).filter(|_| is_path).or(Some(node))
                }
                ExprRole::This | ExprRole::Expected
                    if usages.get(&node.id) == Some(&Usage::New) =>
                {
                    Some(node)
                }
                ExprRole::Index => {
                    wholes.entry(self.head(node).id).or_insert(node);
                    None
                }
                ExprRole::Member | ExprRole::TypeMember | ExprRole::Method => {
                    found.slot(Slot::Name)
                }
                ExprRole::This if self.family.has_overloads() => {
                    (usages.get(&node.id) == Some(&Usage::Call)).then_some(node)
                }
                ExprRole::Super if usages.contains_key(&node.id) => Some(node),
                // Lowering these records the names in them.
                ExprRole::Import | ExprRole::Text
                    if role == ExprRole::Import || self.is_quoted_type(node) =>
                {
                    self.lower(node);
                    None
                }
                _ => None,
            };
            let Some(name_node) = named.filter(|name| !self.declares[name.index()]) else {
                continue;
            };
            let is_type = matches!(role, ExprRole::TypeName | ExprRole::TypeMember);
            let usage =
                usages.remove(&node.id).unwrap_or(if is_type { Usage::Type } else { Usage::Value });
            if let Some(suffix) = found.property("suffix").filter(|it| !node.text().ends_with(it)) {
                let longer = self.look_up_type_with_suffix(node, suffix);
                sites.push((node.id, self.intern(node.text()), longer, usage));
            }
            let expr = self.lower(node);
            if matches!(usage, Usage::Call | Usage::New) || !self.is_local(expr) {
                sites.push((name_node.id, self.intern(name_node.text()), expr, usage));
                whole_at.extend(wholes.remove(&node.id).map(|whole| (name_node.id, whole)));
            }
        }
        sites.extend(
            self.import_sites.iter().map(|&(node, name, expr)| (node, name, expr, Usage::Import)),
        );
        sites.extend(
            self.quoted_sites.iter().map(|&(node, name, expr)| (node, name, expr, Usage::Type)),
        );
        for id in (0..self.facts.bindings.len() as u32).map(BindingId) {
            let Binding { kind, flags, name, .. } = self.facts[id];
            if kind == BindingKind::Parameter
                && flags.contains(Flags::FIXTURE)
                && !flags.contains(Flags::RECEIVER)
            {
                let expr = self.add(Expr::Bound([id].into()));
                sites.push((self.sites[id.0 as usize].node.id, name, expr, Usage::Fixture));
            }
        }
        sites.sort_by_key(|site| site.0);
        let owners = self.symbol_of_each_node();
        let keeps_wholes = self.family.resolves_whole_calls();
        let references = sites.into_iter().map(|(node, name, expr, usage)| Reference {
            expr,
            name,
            usage,
            whole: whole_at
                .get(&node)
                .filter(|_| keeps_wholes)
                .map(|&whole| self.lower_bare(whole)),
            within: owners[node as usize],
            at: self.lines.position(self.root.at(node).start()),
        });
        self.facts.references = references.collect();
    }

    /// The name in `(f)` or `f[T]`.
    pub(super) fn head(&self, node: Node<'t>) -> Node<'t> {
        let node = self.roles.unwrapped(node);
        let applied = self.roles.expr(node).filter(|(role, _)| *role == ExprRole::Index);
        let object = applied.and_then(|(_, found)| found.slot(Slot::Object));
        object.map_or(node, |object| self.roles.unwrapped(object))
    }

    pub(super) fn is_local(&self, expr: ExprId) -> bool {
        match &self.facts[expr] {
            Expr::Bound(ids) => ids
                .iter()
                .map(|&id| &self.facts[id])
                .all(|binding| binding.symbol.is_none() && binding.kind != BindingKind::Alias),
            Expr::Narrowed { value, .. }
            | Expr::Excluded { value, .. }
            | Expr::Having { value, .. }
            | Expr::Guarded { value, .. } => self.is_local(*value),
            _ => false,
        }
    }

    pub(super) fn symbol_of_each_node(&self) -> Vec<SymbolIndex> {
        let mut owners = vec![SymbolIndex::MODULE; self.scope_of.len()];
        // Outer symbols come first, so inner ones overwrite them.
        for (index, draft) in (1..).zip(&self.drafts) {
            for part in self.parts(draft) {
                owners[part.index()..][..part.descendants().len()].fill(SymbolIndex(index));
            }
        }
        owners
    }
}
