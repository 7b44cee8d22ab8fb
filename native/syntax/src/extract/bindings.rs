//! Declares every name. Values are lowered afterwards, since they can use names declared later.

use super::declarations::DraftSymbol;
use super::roles::Found;
use super::vocabulary::{ExprRole, PatternRole, Slot, Statement, Trait};
use super::{Extractor, unquoted};
use crate::facts::{
    Binding, BindingId, BindingKind, Context, Expr, ExprId, Flags, NameId, ScopeId, ScopeKind,
};
use crate::symbol::SymbolKind;
use crate::tree::Node;

/// Destructuring deeper than this binds nothing.
const MAX_PATTERN_DEPTH: usize = 16;

pub(super) struct BindingSite<'t> {
    /// The statement, or parameter, that binds it.
    pub node: Node<'t>,
    /// The offset from which it has its value.
    pub from: u32,
    pub value: Option<Node<'t>>,
    /// It gives a new value to a variable that is declared elsewhere.
    pub reassigns: bool,
}

pub(super) struct PendingValue<'t> {
    binding: BindingId,
    origin: Origin<'t>,
}

/// Where a target's value comes from.
#[derive(Clone, Default)]
struct Origin<'t> {
    declared: Option<Node<'t>>,
    value: Option<Node<'t>>,
    /// A parameter that is being destructured.
    whole: Option<BindingId>,
    via: Option<&'t str>,
    path: Vec<Access>,
    /// How many patterns lie around the target.
    depth: usize,
}

#[derive(Clone, Copy)]
enum Access {
    Element(u32),
    Member(NameId),
    Unknown,
}

/// A statement that binds one or more targets.
#[derive(Clone, Copy)]
struct Binder<'t> {
    node: Node<'t>,
    statement: Statement,
    scope: ScopeId,
    from: u32,
}

impl<'t> Extractor<'_, 't> {
    pub(super) fn declare_bindings(&mut self) {
        for (node, statement, found) in self.roles.statements() {
            match statement {
                Statement::Symbol(SymbolKind::Const | SymbolKind::Var) | Statement::Bind => {
                    self.declare_variable(node, statement, found);
                }
                Statement::Symbol(kind) => self.declare_symbol(node, kind, found),
                Statement::Parameter | Statement::Receiver => {
                    self.declare_parameter(node, statement, found)
                }
                Statement::TypeParameter => self.declare_type_parameter(node, found),
                Statement::Import => self.declare_import(node, found),
                Statement::Member => self.declare_nameless_member(node, found),
                Statement::Outer => {
                    let name = self.intern(node.text());
                    self.outer_names.push((self.scope_of[node.index()], name));
                }
                Statement::BuildCondition => {
                    self.facts.build_condition = Some(self.intern(node.text()))
                }
                Statement::Package => self.facts.package = Some(self.intern(node.text())),
                _ => {}
            }
        }
        self.list_public_names();
        // These need to know where their names are declared.
        for (node, statement, found) in self.roles.statements() {
            match statement {
                Statement::Assign => self.declare_variable(node, statement, found),
                Statement::Export => self.declare_export(node, found),
                _ => {}
            }
        }
        let sites = &self.sites;
        self.visible.values_mut().for_each(|ids| ids.sort_by_key(|id| sites[id.0 as usize].from));
    }

    pub(super) fn bind(
        &mut self,
        kind: BindingKind,
        name: NameId,
        scope: ScopeId,
        site: BindingSite<'t>,
    ) -> BindingId {
        let id = BindingId(self.facts.bindings.len() as u32);
        let mut flags = self.roles.flags(site.node);
        flags.set(
            Flags::FALLBACK,
            site.node.ancestors().take(4).any(|outer| self.roles.is(outer, Trait::Fallback)),
        );
        self.facts.bindings.push(Binding {
            kind,
            name,
            scope,
            flags,
            symbol: None,
            declared: None,
            value: None,
        });
        self.sites.push(site);
        id
    }

    /// Lets bare names find the binding.
    pub(super) fn expose(&mut self, id: BindingId) {
        let Binding { scope, name, kind, .. } = self.facts[id];
        let visible = match self.facts[scope].kind {
            _ if kind == BindingKind::TypeParameter => true,
            ScopeKind::Class => self.grammar.settings.class_body_is_scope,
            other => other != ScopeKind::Object,
        };
        if visible {
            self.visible.entry((scope, name)).or_default().push(id);
        }
    }

    pub(super) fn await_value(
        &mut self,
        binding: BindingId,
        declared: Option<Node<'t>>,
        value: Option<Node<'t>>,
    ) {
        self.pending.push(PendingValue {
            binding,
            origin: Origin { declared, value, ..Origin::default() },
        });
    }

    fn declare_symbol(&mut self, node: Node<'t>, kind: SymbolKind, found: Found<'_, 't>) {
        let Some(name_node) = found.slot(Slot::Name) else { return };
        self.declares[name_node.index()] = true;
        let (owner, value) = (found.slot(Slot::Owner), found.slot(Slot::Value).unwrap_or(node));
        let opens = self.opened_by(self.roles.unwrapped(value));
        let mut draft = DraftSymbol { node, name_node, kind, owner, opens, binding: None };
        if kind != SymbolKind::Test {
            let name = self.intern(unquoted(name_node));
            let from = if self.grammar.settings.hoists_names { node.end() } else { node.start() };
            let site = BindingSite { node, from, value: None, reassigns: false };
            let id = match owner {
                Some(owner) => {
                    let kind = BindingKind::Detached { owner: self.intern(owner.text()) };
                    self.bind(kind, name, ScopeId::MODULE, site)
                }
                None if self.roles.flags(node).contains(Flags::IMPLIED) => {
                    // Only a function that spells the name itself can use it.
                    let id = self.bind(
                        BindingKind::Declaration,
                        name,
                        opens.unwrap_or(ScopeId::MODULE),
                        BindingSite { from: 0, ..site },
                    );
                    if value.contains(name_node) {
                        self.expose(id);
                    }
                    id
                }
                None => {
                    let id = self.bind(
                        BindingKind::Declaration,
                        name,
                        self.scope_of[node.index()],
                        site,
                    );
                    self.expose(id);
                    id
                }
            };
            self.await_value(id, None, Some(value));
            draft.binding = Some(id);
        }
        self.drafts.push(draft);
    }

    fn declare_nameless_member(&mut self, node: Node<'t>, found: Found<'_, 't>) {
        let name = self.intern(found.property("name").unwrap_or_default());
        let site = BindingSite { node, from: node.end(), value: None, reassigns: false };
        let id = self.bind(BindingKind::Declaration, name, self.scope_of[node.index()], site);
        self.await_value(id, None, Some(node));
    }

    fn declare_variable(&mut self, node: Node<'t>, statement: Statement, found: Found<'_, 't>) {
        let Some(target) = found.slot(Slot::Target) else { return };
        let (declared, value) = (found.slot(Slot::Type), found.slot(Slot::Value));
        let scope = match found.property("hoist") {
            Some(_) => self.enclosing(target, |kind| kind != ScopeKind::Block),
            None => None,
        };
        let scope = scope.unwrap_or(self.scope_of[target.index()]);
        let outside = value.filter(|value| !value.contains(target));
        let from = [Some(target), declared, outside].into_iter().flatten().map(Node::end).max();
        let binder = Binder { node, statement, scope, from: from.unwrap_or_default() };
        let origin = Origin { declared, value, via: found.property("via"), ..Origin::default() };
        self.bind_target(binder, target, origin);
    }

    fn declare_parameter(&mut self, node: Node<'t>, statement: Statement, found: Found<'_, 't>) {
        let Some(function) = self.enclosing(node, |kind| kind == ScopeKind::Function) else {
            return;
        };
        let target = found.slot(Slot::Target);
        let is_name =
            |target: &Node| matches!(self.roles.pattern(*target), Some((PatternRole::Name, _)));
        let name_node = target.filter(is_name);
        let name = self.intern(name_node.map_or("", Node::text));
        let body = self.body(self.scope_nodes[function.0 as usize]);
        let from = match self.grammar.settings.parameters_see_each_other {
            true => node.end(),
            false => body.map_or(u32::MAX, Node::start),
        };
        let site = BindingSite { node, from, value: None, reassigns: false };
        let id = self.bind(BindingKind::Parameter, name, function, site);
        self.await_value(id, found.slot(Slot::Type), found.slot(Slot::Value));
        if statement == Statement::Receiver || self.is_implicit_receiver(function, id) {
            self.facts[id].flags |= Flags::RECEIVER;
        }
        self.facts[function].parameters.push(id);
        if let Some(name_node) = name_node {
            self.declares[name_node.index()] = true;
            self.expose(id);
        } else if let Some(target) = target {
            let binder = Binder { node, statement: Statement::Bind, scope: function, from };
            self.bind_target(binder, target, Origin { whole: Some(id), ..Origin::default() });
        }
        // A parameter that declares a field as well.
        if let Some(class) =
            self.facts[function].parent.filter(|_| self.roles.flags(node).contains(Flags::INSTANCE))
        {
            self.facts[id].flags -= Flags::INSTANCE;
            let site = BindingSite { node, from, value: None, reassigns: false };
            let field = self.bind(BindingKind::Variable, name, class, site);
            self.await_value(field, found.slot(Slot::Type), found.slot(Slot::Value));
        }
    }

    fn is_implicit_receiver(&self, function: ScopeId, parameter: BindingId) -> bool {
        let scope = &self.facts[function];
        self.grammar.settings.implicit_receiver
            && scope.parameters.is_empty()
            && !self.facts[parameter].flags.contains(Flags::REST)
            && (!scope.flags.contains(Flags::STATIC) || scope.flags.contains(Flags::CLASS_RECEIVER))
            && scope.parent.is_some_and(|parent| self.facts[parent].kind == ScopeKind::Class)
    }

    /// One that stands in no function, class or alias is a variable that others adopt by use.
    fn declare_type_parameter(&mut self, node: Node<'t>, found: Found<'_, 't>) {
        let Some(name_node) = found.slot(Slot::Name) else { return };
        let (name, scope) = (self.intern(name_node.text()), self.scope_of[node.index()]);
        let site = BindingSite { node, from: 0, value: None, reassigns: false };
        let id = self.bind(BindingKind::TypeParameter, name, scope, site);
        self.facts[id].flags |= Flags::TYPE;
        self.facts[scope].type_parameters.push(id);
        self.expose(id);
        self.await_value(id, found.slot(Slot::Type), found.slot(Slot::Value));
    }

    fn bind_target(&mut self, binder: Binder<'t>, target: Node<'t>, mut origin: Origin<'t>) {
        let Some((role, found)) = self.roles.pattern(target) else { return };
        origin.depth += 1;
        if origin.depth > MAX_PATTERN_DEPTH {
            return;
        }
        match role {
            PatternRole::Name => return self.bind_name(binder, target, origin),
            PatternRole::Shorthand => {
                origin.path.push(Access::Member(self.intern(target.text())));
                return self.bind_name(binder, target, origin);
            }
            PatternRole::Field => return self.bind_field(binder, found, origin),
            PatternRole::Property => {
                let key = found.slot(Slot::Name).map(|name| self.intern(unquoted(name)));
                origin.path.push(key.map_or(Access::Unknown, Access::Member));
            }
            PatternRole::Rest => origin.path.push(Access::Unknown),
            PatternRole::Same | PatternRole::Tuple | PatternRole::List => {}
        }
        if let Some(inner) = found.slot(Slot::Target) {
            return self.bind_target(binder, inner, origin);
        }
        // A list may share its node with a type or a value, and may have holes.
        let field = target.named_children().next().map(Node::field_id);
        let is_element = |child: &Node| child.is_named() && Some(child.field_id()) == field;
        let by_position = role == PatternRole::Tuple
            || role == PatternRole::List && target.children().filter(is_element).nth(1).is_some();
        let (mut index, mut after_rest) = (0, false);
        for child in target.children() {
            index += u32::from(child.text() == ",");
            if !is_element(&child) {
                continue;
            }
            let mut origin = origin.clone();
            if by_position {
                origin.path.push(if after_rest { Access::Unknown } else { Access::Element(index) });
            }
            after_rest |= matches!(self.roles.pattern(child), Some((PatternRole::Rest, _)));
            self.bind_target(binder, child, origin);
        }
    }

    fn bind_name(&mut self, binder: Binder<'t>, name_node: Node<'t>, origin: Origin<'t>) {
        let name = self.intern(unquoted(name_node));
        let reassigns = binder.statement == Statement::Assign
            || self.outer_names.contains(&(binder.scope, name));
        let mut scope = binder.scope;
        if reassigns {
            let mut around = self.scopes_around(name_node);
            let Some(home) = around.find(|&id| self.visible.contains_key(&(id, name))) else {
                return;
            };
            scope = home;
        }
        // An embedded field and a shorthand property use the name that they declare.
        let is_use = |source: Node| source.contains(name_node) && self.opened_by(source).is_none();
        self.declares[name_node.index()] =
            !reassigns && ![origin.declared, origin.value].into_iter().flatten().any(is_use);
        let site =
            BindingSite { node: binder.node, from: binder.from, value: origin.value, reassigns };
        let id = self.bind(BindingKind::Variable, name, scope, site);
        self.expose(id);
        if !reassigns {
            self.draft_variable(binder, name_node, id, &origin);
        }
        self.pending.push(PendingValue { binding: id, origin });
    }

    /// An assignment to a member of the receiver declares a field.
    fn bind_field(&mut self, binder: Binder<'t>, found: Found<'_, 't>, origin: Origin<'t>) {
        let (Some(object), Some(name_node)) = (found.slot(Slot::Object), found.slot(Slot::Name))
        else {
            return;
        };
        let Some(holder) = self.fields_of(object) else { return };
        let name = self.intern(name_node.text());
        let site = BindingSite {
            node: binder.node,
            from: binder.from,
            value: origin.value,
            reassigns: false,
        };
        let id = self.bind(BindingKind::Variable, name, holder, site);
        self.facts[id].flags |= Flags::INSTANCE;
        self.pending.push(PendingValue { binding: id, origin });
    }

    /// If `object` is a receiver: its class, or the function that serves as one.
    fn fields_of(&self, object: Node<'t>) -> Option<ScopeId> {
        let method = match self.roles.expr(object)?.0 {
            ExprRole::This => self.receiver_scope(object)?,
            _ => self.scopes_around(object).find(|&id| {
                self.facts[id].parameters.first().is_some_and(|&first| {
                    let first = &self.facts[first];
                    first.flags.contains(Flags::RECEIVER)
                        && self.facts.name(first.name) == object.text()
                })
            })?,
        };
        let is_class =
            |id: &ScopeId| matches!(self.facts[*id].kind, ScopeKind::Class | ScopeKind::Object);
        Some(
            self.facts[method]
                .parent
                .filter(is_class)
                .filter(|_| !is_class(&method))
                .unwrap_or(method),
        )
    }

    /// A variable is a symbol at the top level, and anywhere if it names a function or class.
    fn draft_variable(
        &mut self,
        binder: Binder<'t>,
        name_node: Node<'t>,
        id: BindingId,
        origin: &Origin<'t>,
    ) {
        let value = origin.value.filter(|_| origin.path.is_empty() && origin.via.is_none());
        let opens = value.and_then(|value| self.opened_by(self.roles.unwrapped(value)));
        let at_top =
            matches!(self.facts[binder.scope].kind, ScopeKind::Module | ScopeKind::Namespace);
        let kind = match (opens.map(|scope| self.facts[scope].kind), binder.statement) {
            _ if origin.value.is_some_and(|value| self.is_imported(value)) => {
                return self.facts[id].kind = BindingKind::Alias;
            }
            _ if name_node.text() == "_" || opens == Some(binder.scope) => return,
            (Some(ScopeKind::Function), _) => SymbolKind::Function,
            (Some(ScopeKind::Class), _) => SymbolKind::Class,
            (_, Statement::Symbol(kind)) if at_top => kind,
            _ => return,
        };
        self.drafts.push(DraftSymbol {
            node: binder.node,
            name_node,
            kind,
            owner: None,
            opens,
            binding: Some(id),
        });
    }

    /// Whether it is `require("m")`, or a member of that.
    fn is_imported(&self, mut value: Node<'t>) -> bool {
        loop {
            value = self.roles.unwrapped(value);
            let inner = match self.roles.expr(value) {
                Some((ExprRole::Import, _)) => return true,
                Some((ExprRole::Member, found)) => found.slot(Slot::Object),
                Some((ExprRole::Await, found)) => found.operand(value),
                _ => None,
            };
            let Some(inner) = inner else { return false };
            value = inner;
        }
    }

    pub(super) fn lower_bindings(&mut self) {
        for PendingValue { binding: id, origin } in std::mem::take(&mut self.pending) {
            let home = self.facts[self.facts[id].scope].kind;
            let may_be_tag = self.grammar.settings.separate_type_names
                && (home == ScopeKind::Class
                    || home == ScopeKind::Object && origin.value.is_none());
            let lower = if may_be_tag { Self::lower_keeping_text } else { Self::lower };
            let mut declared = origin.declared.map(|node| lower(self, node));
            let mut value = origin.value.map(|node| lower(self, node));
            if let Some(whole) = origin.whole {
                value = Some(self.add(Expr::Bound([whole].into())));
            }
            value = value.map(|value| self.call_methods(value, origin.via));
            if !origin.path.is_empty() {
                let whole =
                    declared.take().map(|declared| self.add(Expr::Cast(declared))).or(value);
                value = whole.map(|whole| {
                    origin.path.iter().fold(whole, |part, access| self.access(part, *access))
                });
            } else if let Some(node) = origin.value {
                let Binding { scope, name, .. } = self.facts[id];
                let in_object = self.facts[scope].kind == ScopeKind::Object;
                let as_property = in_object.then_some(Context::Property { object: scope, name });
                if let Some(context) = declared.map(Context::Declared).or(as_property) {
                    self.set_context(node, context);
                }
                self.declared_types.extend(declared.map(|declared| (node.id, declared)));
            }
            let Binding { kind, scope, name, .. } = self.facts[id];
            let redeclares =
                self.grammar.settings.assignment_narrows && kind == BindingKind::Variable;
            if declared.is_none() && (redeclares || self.sites[id.0 as usize].reassigns) {
                declared = self.first_declared_type(scope, name);
            }
            if self.facts[id].flags.contains(Flags::RECEIVER) && declared.is_none() {
                value = Some(self.add(Expr::This(self.facts[id].scope)));
            }
            (self.facts[id].declared, self.facts[id].value) = (declared, value);
        }
        self.note_assigned_contexts();
    }

    fn first_declared_type(&self, scope: ScopeId, name: NameId) -> Option<ExprId> {
        self.visible.get(&(scope, name))?.iter().find_map(|&id| self.facts[id].declared)
    }

    /// A function that is assigned to a typed member takes its parameters' types from it.
    fn note_assigned_contexts(&mut self) {
        for (_, statement, found) in self.roles.statements() {
            let (Some(target), Some(value)) = (found.slot(Slot::Target), found.slot(Slot::Value))
            else {
                continue;
            };
            if statement == Statement::Assign
                && self.opened_by(self.roles.unwrapped(value)).is_some()
            {
                let target = self.lower(target);
                self.set_context(value, Context::Assigned(target));
            }
        }
    }

    fn access(&mut self, value: ExprId, access: Access) -> ExprId {
        self.add(match access {
            Access::Element(index) => Expr::Unpack { value, index },
            Access::Member(name) => Expr::Member { object: value, name },
            Access::Unknown => Expr::Unknown,
        })
    }
}
