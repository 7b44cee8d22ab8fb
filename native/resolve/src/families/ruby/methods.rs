//! Which method a call runs.

use std::rc::Rc;

use shadowgraph_syntax::facts::{BindingId, BindingKind, Expr, ExprId, Flags, ScopeId, ScopeKind};

use super::ancestry::{Link, Table};
use super::keys::{Claim, is_method};
use super::{Class, Object, Ruby, Side, Value};
use crate::core::ty::In;
use crate::{FileId, Module};

/// An alias of an alias of an alias is as far as it is worth going.
const MAX_ALIAS_STEPS: usize = 4;

/// Methods of one name, each with the class that it is defined on from outside.
pub(super) type Attached = Rc<[(Class, In<BindingId>)]>;

/// The definitions of a method that may be the one in force.
pub(super) struct Method {
    pub ids: Vec<In<BindingId>>,
    pub is_exact: bool,
}

/// A call, whatever its syntax.
pub(super) struct Message<'a> {
    pub receiver: Value,
    pub name: &'a str,
    /// It names no receiver, so it can mean a function at the top level.
    pub is_bare: bool,
    /// For `super`: where the running method is, after which the search begins.
    pub after: Option<Link>,
}

impl<'a> Ruby<'_, 'a> {
    pub(super) fn message(&mut self, callee: In<ExprId>) -> Option<Message<'a>> {
        let facts = self.facts(callee.file);
        let (receiver, name, is_bare, after) = match facts[callee.id] {
            Expr::Free { name, scope } => (self.receiver(callee.with(scope)), name, true, None),
            Expr::Member { object, name } => (self.value(callee.with(object)), name, false, None),
            Expr::Super { scope, .. } => {
                let mut around = std::iter::successors(Some(scope), |&id| facts[id].parent);
                let method = around.find(|&id| facts[id].kind == ScopeKind::Function)?;
                let id = facts[facts[method].symbol?].binding?;
                let after = self.link_of(callee.with(id))?;
                (self.receiver(callee.with(method)), facts[id].name, false, Some(after))
            }
            _ => return None,
        };
        Some(Message { receiver, name: facts.name(name), is_bare, after })
    }

    /// Where a method is kept.
    pub(super) fn link_of(&mut self, method: In<BindingId>) -> Option<Link> {
        let (binding, table) = (self.get(method), Table::of(self.get(method).flags));
        let class = match (binding.kind, self.get(method.with(binding.scope)).kind) {
            (BindingKind::Detached { .. }, _) => {
                let owner = self.get(self.body_of(method)?).owner?;
                self.value(method.with(owner)).as_class()?
            }
            (_, ScopeKind::Class) => self.class_of(method.with(binding.scope)),
            _ => return None,
        };
        Some(Link { class, table })
    }

    pub(super) fn body_of(&self, method: In<BindingId>) -> Option<In<ScopeId>> {
        let scope = method.with(self.get(method.with(self.get(method).symbol?)).scope?);
        (self.get(scope).kind == ScopeKind::Function).then_some(scope)
    }

    pub(super) fn method_for(&mut self, object: &Object, message: &Message<'a>) -> Option<Method> {
        let order = match &message.after {
            Some(link) => self.order_after(link),
            None => self.search_order(&object.class, object.side),
        };
        let own = self.search(&order, message.name).or_else(|| {
            let functions = message.is_bare.then(|| self.top_level_functions(message.name))?;
            let is_near = self.is_near(functions.first()?.file);
            let is_sure = is_near || !order.iter().any(|link| self.is_foreign_base(link));
            self.in_force(functions, is_sure)
        });
        own.or_else(|| message.is_bare.then(|| self.auto_imported(message.name))?)
    }

    /// A method that a framework lends to the file, such as a view's helper.
    fn auto_imported(&mut self, name: &str) -> Option<Method> {
        let (origin, mut ids) = (self.resolver.origin, Vec::new());
        for file in self.resolver.rules.auto_imports(origin, name, &self.resolver.lookup) {
            let classes = self.facts(file).scopes().filter(|(_, it)| it.kind == ScopeKind::Class);
            ids.extend(classes.flat_map(|(id, _)| self.methods_in(In { file, id }, name)));
        }
        ids.retain(|&id| Table::Instance.holds(self.get(id).flags));
        self.in_force(ids, true)
    }

    /// What follows a module depends on the class that includes it, so only its own mixins count.
    pub(super) fn order_after(&mut self, link: &Link) -> Vec<Option<Link>> {
        let order = match self.is_module(&link.class) {
            true => self.chain(&link.class, link.table.side()).to_vec(),
            false => self.search_order(&link.class, link.table.side()),
        };
        order.into_iter().skip_while(|each| each.as_ref() != Some(link)).skip(1).collect()
    }

    pub(super) fn search(&mut self, order: &[Option<Link>], name: &'a str) -> Option<Method> {
        let (index, ids) = order.iter().enumerate().find_map(|(index, link)| {
            Some((index, self.own_methods(link.as_ref()?, name))).filter(|(_, it)| !it.is_empty())
        })?;
        // A polyfill is only defined where the library lacks it.
        let is_conditional = ids.iter().all(|&id| self.get(id).flags.contains(Flags::FALLBACK));
        let may_be_hidden = self.resolver.rules.is_library_method(name)
            && (is_conditional || order[..index].iter().any(|link| self.is_opaque(link)));
        self.in_force(ids, !may_be_hidden)
    }

    /// A library's class or module, other than those that the prelude describes.
    pub(super) fn is_foreign_base(&mut self, link: &Option<Link>) -> bool {
        self.is_opaque(link) && link.as_ref().is_none_or(|link| self.parts(&link.class).is_empty())
    }

    pub(super) fn own_methods(&mut self, link: &Link, name: &'a str) -> Vec<In<BindingId>> {
        let mut found = Vec::new();
        for &part in self.parts(&link.class).iter() {
            found.extend(self.methods_in(part, name));
        }
        found.retain(|&id| self.get(id).kind == BindingKind::Declaration);
        found.retain(|&id| link.table.holds(self.get(id).flags));
        if link.table == Table::Static {
            let attached = self.attached_methods(name);
            found.extend(attached.iter().filter(|it| it.0 == link.class).map(|it| it.1));
        }
        found
    }

    /// In source order. An accessor can be both a getter and a setter.
    pub(super) fn methods_in(&self, scope: In<ScopeId>, name: &str) -> Vec<In<BindingId>> {
        let facts = self.facts(scope.file);
        let accessors = Flags::GETTER | Flags::SETTER;
        let named = facts.members_named(scope.id, name).iter();
        let named = named.filter(|&&id| facts[id].flags & accessors != Flags::SETTER);
        let setters = field_set_by(name).map_or(&[][..], |it| facts.members_named(scope.id, it));
        let setters = setters.iter().filter(|&&id| facts[id].flags.contains(Flags::SETTER));
        let mut ids: Vec<_> =
            named.chain(setters).copied().filter(|&id| is_method(facts, id)).collect();
        ids.sort_unstable();
        ids.into_iter().map(|id| scope.with(id)).collect()
    }

    fn attached_methods(&mut self, name: &'a str) -> Attached {
        let work = |this: &mut Self| {
            let ids = this.module_members(Claim::Attaches, name).into_iter();
            ids.filter_map(|id| Some((this.link_of(id)?.class, id))).collect()
        };
        self.remembered(|this| &mut this.detached, name, Rc::default, work)
    }

    fn top_level_functions(&mut self, name: &str) -> Vec<In<BindingId>> {
        let mut all = self.module_members(Claim::Defines, name);
        all.retain(|&id| self.get(id).kind == BindingKind::Declaration);
        self.nearest(all)
    }

    fn module_members(&self, claim: Claim, name: &str) -> Vec<In<BindingId>> {
        let files = self.claimants(claim, name).into_iter();
        files.flat_map(|file| self.methods_in(In { file, id: ScopeId::MODULE }, name)).collect()
    }

    /// A later definition replaces an earlier one, but the order in which files load is not known.
    fn in_force(&mut self, mut ids: Vec<In<BindingId>>, is_sure: bool) -> Option<Method> {
        if ids.iter().any(|id| id.file != FileId::PRELUDE) {
            ids.retain(|id| id.file != FileId::PRELUDE);
        }
        let replaces = |later: &In<BindingId>, id: &In<BindingId>| {
            later.file == id.file
                && later.id > id.id
                && !self.get(*later).flags.contains(Flags::FALLBACK)
        };
        let kept = ids.iter().filter(|id| !ids.iter().any(|later| replaces(later, id)));
        let ids: Vec<_> = kept.copied().collect();
        (!ids.is_empty()).then_some(Method { is_exact: is_sure && ids.len() == 1, ids })
    }

    /// Of rival declarations: the file's own, or else those that it imports, or else all.
    pub(super) fn nearest(&mut self, mut ids: Vec<In<BindingId>>) -> Vec<In<BindingId>> {
        let origin = self.resolver.origin;
        if ids.iter().any(|id| id.file == origin) {
            ids.retain(|id| id.file == origin);
        } else if ids.len() > 1 && ids.iter().any(|id| self.is_near(id.file)) {
            ids.retain(|id| self.is_near(id.file));
        }
        ids
    }

    fn is_near(&mut self, file: FileId) -> bool {
        let (origin, facts) = (self.resolver.origin, self.facts(self.resolver.origin));
        let mut specifiers = facts.imports.iter().map(|import| facts.name(import.specifier));
        file == origin
            || specifiers.any(|it| self.resolver.module(origin, it) == Module::File(file))
    }

    /// What `new` runs, where no class on the way defines that itself.
    pub(super) fn constructor(
        &mut self,
        object: &Object,
        message: &Message,
    ) -> Option<Option<Method>> {
        let settings = self.resolver.settings;
        let creates = object.side == Side::Class
            && settings.construct_method.as_deref() == Some(message.name)
            && !self.is_module(&object.class);
        let order = creates.then(|| self.chain(&object.class, Side::Instance))?;
        Some(settings.constructors.first().and_then(|name| self.search(&order, name)))
    }

    /// The method that an alias was made from, or else the method itself.
    pub(super) fn original(&mut self, mut id: In<BindingId>) -> Method {
        let mut is_exact = true;
        for _ in 0..MAX_ALIAS_STEPS {
            match self.aliased(id) {
                Some(Method { ids, is_exact: is_sure }) if let [only] = ids[..] => {
                    (id, is_exact) = (only, is_exact && is_sure);
                }
                Some(rivals) => return rivals,
                None => break,
            }
        }
        Method { ids: vec![id], is_exact }
    }

    /// An alias keeps the method as it was then, whatever is defined further down.
    pub(super) fn aliased(&mut self, alias: In<BindingId>) -> Option<Method> {
        let facts = self.facts(alias.file);
        let Expr::Method(named) = facts[facts[alias.id].value?] else { return None };
        let Expr::Free { name, .. } = facts[named] else { return None };
        let (name, home) = (facts.name(name), alias.with(facts[alias.id].scope));
        let link = self
            .link_of(alias)
            .unwrap_or(Link { class: Class::Anonymous(home), table: Table::Instance });
        let mut earlier = self.own_methods(&link, name);
        earlier.retain(|id| id.file != alias.file || id.id < alias.id);
        self.in_force(earlier, true).or_else(|| {
            let order = self.order_after(&link);
            self.search(&order, name)
        })
    }
}

pub(super) fn field_set_by(method: &str) -> Option<&str> {
    method.strip_suffix('=')
}
