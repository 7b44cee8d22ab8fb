//! Gives bindings and scopes the types that the comments before them write down.

use super::Extractor;
use super::bindings::BindingSite;
use super::lookup::Wanted;
use crate::documented::{About, Tag, Written};
use crate::facts::{BindingId, BindingKind, Expr, ExprId, Flags, ScopeId};
use crate::tree::{Node, NodeId};

/// The code after a comment.
#[derive(Clone, Copy)]
struct Subject<'b, 't> {
    node: Node<'t>,
    opens: Option<ScopeId>,
    /// All that are bound inside it, in source order.
    bindings: &'b [(NodeId, BindingId)],
}

impl<'t> Extractor<'_, 't> {
    pub(super) fn apply_documented_types(&mut self) {
        let Some(read) = self.grammar.read_tags else { return };
        let sites = self.sites.iter().map(|site| site.node.id);
        let mut bindings: Vec<_> = sites.zip((0..).map(BindingId)).collect();
        bindings.sort_unstable();
        for comment in self.root.descendants().filter(|node| node.is_extra()) {
            let mut later = std::iter::successors(Some(comment), |node| node.next_sibling());
            let mut tags = read(comment.text());
            if tags.is_empty() {
                continue;
            }
            let Some(node) = later.find(|node| !node.is_extra()) else { continue };
            let from = |id| bindings.partition_point(|(site, _)| *site < id);
            let inside = from(node.id)..from(node.after());
            let subject =
                Subject { node, opens: self.opened_by(node), bindings: &bindings[inside] };
            // The other tags may use these, wherever they stand.
            tags.sort_by_key(|tag| !matches!(tag.about, About::TypeParameter(_)));
            tags.iter().for_each(|tag| self.apply_tag(tag, subject));
        }
    }

    fn apply_tag(&mut self, tag: &Tag<'t>, subject: Subject<'_, 't>) {
        let inside = subject.node.children().next().unwrap_or(subject.node);
        let ty = self.lower_written(&tag.ty, inside);
        match (tag.about, subject.opens) {
            (About::Variable(name), None) => {
                let scope = self.scope_of[subject.node.index()];
                self.document_binding(subject, scope, name, ty);
            }
            (About::Parameter(name), Some(function)) => {
                self.document_binding(subject, function, Some(name), ty)
            }
            (About::Result, Some(function)) => {
                self.facts[function].returns = self.more_telling(self.facts[function].returns, ty);
            }
            (About::Base, Some(class)) => {
                let Expr::Index { object, .. } = self.facts[ty] else { return };
                let mut bases = self.facts[class].bases.iter_mut();
                if let Some((base, _)) = bases.find(|(base, _)| *base == object) {
                    *base = ty;
                }
            }
            (About::TypeParameter(name), Some(scope)) => {
                let id = self.bind_documented(BindingKind::TypeParameter, name, scope, ty);
                self.facts[id].flags = Flags::TYPE;
                self.facts[scope].type_parameters.push(id);
                self.expose(id);
            }
            (About::Field(name), Some(class)) => {
                self.bind_documented(BindingKind::Variable, name, class, ty);
            }
            _ => {}
        }
    }

    /// A parameter that declares a field as well gives it the same type.
    fn document_binding(
        &mut self,
        subject: Subject,
        scope: ScopeId,
        name: Option<&str>,
        ty: ExprId,
    ) {
        let is_meant = |(_, id): &&(NodeId, BindingId)| {
            let binding = &self.facts[*id];
            let is_assigned_field = binding.flags.contains(Flags::INSTANCE);
            matches!(binding.kind, BindingKind::Variable | BindingKind::Parameter)
                && (binding.scope == scope || is_assigned_field && subject.opens.is_none())
                && name.is_none_or(|name| self.facts.name(binding.name) == name)
        };
        let Some(&(site, first)) = subject.bindings.iter().find(is_meant) else { return };
        for &(_, id) in subject.bindings.iter().filter(|(each, _)| *each == site) {
            if self.facts[id].name == self.facts[first].name {
                self.facts[id].declared = self.more_telling(self.facts[id].declared, ty);
            }
        }
    }

    fn bind_documented(
        &mut self,
        kind: BindingKind,
        name: &'t str,
        scope: ScopeId,
        ty: ExprId,
    ) -> BindingId {
        let node = self.scope_nodes[scope.0 as usize];
        let name = self.intern(name);
        let site = BindingSite { node, from: 0, value: None, reassigns: false };
        let id = self.bind(kind, name, scope, site);
        self.facts[id].declared = self.more_telling(None, ty);
        id
    }

    /// Nothing checks a comment, so it only wins over the code where it says what code cannot.
    fn more_telling(&self, in_code: Option<ExprId>, in_comment: ExprId) -> Option<ExprId> {
        let is_known = |id: &ExprId| self.facts[*id] != Expr::Unknown;
        match in_code.filter(is_known) {
            Some(_) if !self.is_generic(in_comment) => in_code,
            _ => Some(in_comment).filter(is_known).or(in_code),
        }
    }

    fn is_generic(&self, ty: ExprId) -> bool {
        match &self.facts[ty] {
            Expr::Index { .. } | Expr::Bound(_) | Expr::This(_) | Expr::ClassOf(_) => true,
            Expr::Builtin { arguments, .. } => !arguments.is_empty(),
            Expr::Union(parts) | Expr::Intersection(parts) => {
                parts.iter().any(|&part| self.is_generic(part))
            }
            _ => false,
        }
    }

    fn lower_written(&mut self, written: &Written<'t>, at: Node<'t>) -> ExprId {
        let mut all = |parts: &[Written<'t>]| -> Box<[ExprId]> {
            parts.iter().map(|part| self.lower_written(part, at)).collect()
        };
        let expr = match written {
            Written::Unknown => Expr::Unknown,
            Written::Nothing => Expr::Nothing,
            Written::Named(name, arguments) => {
                let (arguments, object) = (all(arguments), self.look_up(name, at, Wanted::Type));
                if arguments.is_empty() {
                    return object;
                }
                Expr::Index { object, arguments }
            }
            Written::Builtin(name, arguments) => {
                let arguments = all(arguments);
                Expr::Builtin { name: self.intern(name), arguments }
            }
            Written::Union(cases) => Expr::Union(all(cases)),
            Written::Intersection(parts) => Expr::Intersection(all(parts)),
            Written::ClassOf(instance) => Expr::ClassOf(self.lower_written(instance, at)),
            Written::Receiver => self.receiver_scope(at).map_or(Expr::Unknown, Expr::This),
        };
        self.add(expr)
    }
}
