//! Turns a file's references into edges.

use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::{
    BindingId, BindingKind, Expr, ExprId, Flags, Reference, ScopeId, ScopeKind, SymbolIndex, Usage,
};
use shadowgraph_syntax::text::Position;

use crate::loose::Loose;
use crate::names::Meaning;
use crate::ty::{In, Ty};
use crate::{FileId, Key, Mode, Module, Resolver};

/// A call that may mean more declarations than this is only likely to mean any one.
const MAX_EXACT_TARGETS: usize = 8;

#[derive(Debug, Default)]
pub struct Resolution {
    /// The import path of the file's package.
    pub package: String,
    pub imports: Vec<ImportRecord>,
    /// Uses in this file, in source order.
    pub edges: Vec<Edge>,
    /// Overrides and implementations that this file's types give rise to. Either end may be elsewhere.
    pub relations: Vec<Edge>,
    pub loose_calls: Vec<LooseCall>,
    /// All of the above holds until the answer to one of these changes.
    pub consulted: Vec<Key>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolRef {
    pub file: FileId,
    pub index: SymbolIndex,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub source: SymbolRef,
    pub target: SymbolRef,
    pub kind: EdgeKind,
    pub exact: bool,
    pub at: Position,
    /// The token at that position, if it is not the target's name.
    pub spelling: Option<String>,
    /// Whether that token is the callee of a call. A constructor is called without being named.
    pub is_callee: bool,
    /// Whether it may reach an override of the target instead. A call through `super` cannot.
    pub dispatches: bool,
}

/// The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EdgeKind {
    Calls = 0,
    Instantiates = 1,
    References = 2,
    Imports = 3,
    Extends = 4,
    Implements = 5,
    Overrides = 6,
}

/// A call that has no exact target in the workspace.
#[derive(Debug, Clone)]
pub struct LooseCall {
    pub source: SymbolIndex,
    pub line: u32,
    /// The dotted name of a library function, or the callee's token if the target is not known.
    pub name: String,
    pub external: bool,
    /// A library's function that is not called here, but passed to something that may.
    pub is_handed_on: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ImportRecord {
    pub line: u32,
    pub specifier: String,
    /// What is taken from a library. Of the workspace's own modules, the edges say that.
    pub item: Option<String>,
    pub alias: Option<String>,
    pub origin: Origin,
    /// A file of the imported package, if it is local.
    pub file: Option<FileId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Local = 0,
    Standard = 1,
    External = 2,
}

#[derive(Clone, Copy, PartialEq)]
struct Target {
    symbol: SymbolRef,
    exact: bool,
    /// It computes a value when read, so what follows it is not a call of it.
    is_accessor: bool,
}

impl<'a> Resolver<'a> {
    pub(crate) fn resolve(mut self) -> Resolution {
        let mut resolution = Resolution {
            package: self.rules.package(self.origin, &self.lookup),
            ..Resolution::default()
        };
        if self.settings.open_classes {
            self.resolve_objects(&mut resolution);
        } else {
            for reference in &self.facts(self.origin).references {
                self.resolve_reference(reference, &mut resolution);
            }
            resolution.relations = self.relations();
        }
        resolution.imports = self.import_records();
        resolution.consulted = self.lookup.consulted();
        resolution
    }

    pub(crate) fn resolve_reference(
        &mut self,
        reference: &'a Reference,
        resolution: &mut Resolution,
    ) {
        let expr = In { file: self.origin, id: reference.expr };
        let name = self.facts(self.origin).name(reference.name);
        let is_call = matches!(reference.usage, Usage::Call | Usage::New);
        let whole = reference.whole.map(|whole| expr.with(whole));
        let overloaded =
            self.settings.has_overloads().then(|| self.meant(expr, whole, reference.usage));
        let overloaded =
            overloaded.map(|meanings| match is_call && self.settings.linked_declarations {
                true => self.for_receiver(meanings, expr, reference.within),
                false => meanings,
            });
        let call = whole.filter(|_| is_call && self.settings.impl_blocks);
        let overloaded = overloaded.or_else(|| Some(self.impl_targets(call?)));
        let mut targets = match &overloaded {
            Some(meanings) => self.declared_targets(meanings, reference.usage),
            None => self.targets(expr, reference.usage),
        };
        if is_call && targets.is_empty() {
            let (source, line) = (reference.within, reference.at.line);
            let mut record = |name, external| {
                resolution.loose_calls.push(LooseCall {
                    source,
                    line,
                    name,
                    external,
                    is_handed_on: false,
                })
            };
            let meanings = overloaded.unwrap_or_else(|| self.meanings(expr, Mode::Value).to_vec());
            match self.loose_callee(expr, &meanings, name) {
                Loose::Library(dotted) => record(dotted, true),
                Loose::Unknown => record(name.to_owned(), false),
                Loose::Guess(method) => {
                    self.binding_targets(&[method], false, Usage::Call, &mut targets)
                }
                Loose::Variable => {}
            }
        } else if reference.usage == Usage::Value && targets.is_empty()
            // An import may have a fallback beside it, for when it fails.
            || is_call && matches!(self.get(expr), Expr::Bound(ids) if ids.len() > 1)
        {
            let (source, line) = (reference.within, reference.at.line);
            resolution.loose_calls.extend(self.library_value(expr).map(|name| LooseCall {
                source,
                line,
                name,
                external: true,
                is_handed_on: !is_call,
            }));
        }
        let is_crowded = targets.len() > MAX_EXACT_TARGETS
            || targets.len() > 1 && self.is_in_unusual_build(reference.within);
        let source = SymbolRef { file: self.origin, index: reference.within };
        let edge = |target, kind, exact| Edge {
            source,
            target,
            kind,
            exact,
            at: reference.at,
            spelling: None,
            is_callee: false,
            dispatches: false,
        };
        let first_edge = resolution.edges.len();
        for target in targets {
            let symbol = self.get(In { file: target.symbol.file, id: target.symbol.index });
            let mut kind = self.edge_kind(reference.usage, symbol.kind, target.is_accessor);
            // One list may hold both the base class and the interfaces.
            if self.settings.has_overloads()
                && (kind, symbol.kind) == (EdgeKind::Extends, SymbolKind::Interface)
                && self.get(expr.with(reference.within)).kind != SymbolKind::Interface
            {
                kind = EdgeKind::Implements;
            }
            let is_same_name = self.facts(target.symbol.file).name(symbol.name) == name;
            resolution.edges.push(Edge {
                spelling: (!is_same_name).then(|| name.to_owned()),
                is_callee: is_call && kind != EdgeKind::References,
                dispatches: symbol.kind == SymbolKind::Method && self.may_dispatch(expr),
                ..edge(target.symbol, kind, target.exact && !is_crowded)
            });
            let class = symbol.scope.filter(|_| is_call && kind == EdgeKind::Instantiates);
            let class = class.map(|id| In { file: target.symbol.file, id });
            for constructor in
                class.map_or_else(Vec::new, |class| self.constructors_run(class, whole))
            {
                let exact = target.exact && constructor.exact;
                let edge = Edge {
                    spelling: Some(name.to_owned()),
                    ..edge(constructor.symbol, EdgeKind::Calls, exact)
                };
                // Each part of a class leads to the same constructor.
                if !resolution.edges[first_edge..].contains(&edge) {
                    resolution.edges.push(edge);
                }
            }
        }
    }

    fn constructors_run(&mut self, class: In<ScopeId>, call: Option<In<ExprId>>) -> Vec<Target> {
        let Some(arguments) = call.and_then(|call| self.arguments_of(call)) else {
            let all = self.constructor_symbols(&Ty::instance(class).class()).into_iter();
            return all.map(|symbol| Target { symbol, exact: true, is_accessor: false }).collect();
        };
        let mut chosen = self.constructor_called(&Ty::instance(class), arguments);
        // Any others run whatever the arguments are.
        let others = self.settings.constructors.iter().skip(1);
        chosen.extend(others.map(|name| Meaning::exactly(self.own_members(class, name))));
        self.declared_targets(&chosen, Usage::Call)
    }

    /// Where types are declared, calling a variable says nothing of the function that it holds.
    fn declared_targets(&mut self, meanings: &[Meaning], usage: Usage) -> Vec<Target> {
        let linked = self.settings.linked_declarations.then(|| self.linked(meanings));
        let mut targets = Vec::new();
        for meaning in linked.as_deref().unwrap_or(meanings) {
            let Meaning::Bindings { ids, exact, .. } = meaning else { continue };
            let mut ids = ids.clone();
            ids.retain(|&id| self.get(id).symbol.is_some());
            self.binding_targets(&ids, *exact, usage, &mut targets);
        }
        targets
    }

    fn may_dispatch(&mut self, member: In<ExprId>) -> bool {
        let object = match self.get(member) {
            Expr::Member { object, .. } => object,
            Expr::Method(_) => return true,
            Expr::Free { .. } => return self.settings.members_in_scope,
            _ => return false,
        };
        match self.value(member.with(*object)) {
            receiver if self.settings.impl_blocks => self.is_abstract(&receiver),
            Ty::Super { .. } => false,
            Ty::Class(instance) => !matches!(*instance, Ty::Instance(_)),
            _ => true,
        }
    }

    fn edge_kind(&self, usage: Usage, target: SymbolKind, is_accessor: bool) -> EdgeKind {
        match usage {
            Usage::Call
                if is_accessor || target.is_type() && self.settings.constructors.is_empty() =>
            {
                EdgeKind::References
            }
            Usage::Call if !target.is_type() => EdgeKind::Calls,
            Usage::Call | Usage::New | Usage::Literal => EdgeKind::Instantiates,
            Usage::Import => EdgeKind::Imports,
            Usage::Extends => EdgeKind::Extends,
            // The block is no symbol, so a relation links its type to the trait.
            Usage::Implements if self.settings.impl_blocks => EdgeKind::References,
            Usage::Implements => EdgeKind::Implements,
            Usage::Value | Usage::Type | Usage::Fixture => EdgeKind::References,
        }
    }

    fn targets(&mut self, expr: In<ExprId>, usage: Usage) -> Vec<Target> {
        let modes: &[Mode] = match usage {
            Usage::Type | Usage::Literal | Usage::Implements => &[Mode::Type],
            Usage::Import => &[Mode::Value, Mode::Type],
            Usage::Value | Usage::Extends if self.settings.separate_type_names => {
                &[Mode::Value, Mode::Type]
            }
            _ => &[Mode::Value],
        };
        let mut targets = Vec::new();
        match self.get(expr) {
            Expr::Bound(ids) if usage == Usage::Fixture => {
                let fixture = ids.first().and_then(|&id| self.fixture(expr.with(id)));
                self.binding_targets(fixture.as_slice(), true, usage, &mut targets);
            }
            Expr::Super { .. } => {
                let class = self.value(expr);
                let constructors = self.constructor_symbols(&class).into_iter();
                targets.extend(constructors.map(|symbol| Target {
                    symbol,
                    exact: true,
                    is_accessor: false,
                }));
            }
            _ => {
                for &mode in modes {
                    if targets.is_empty() || usage == Usage::Import {
                        self.collect_targets(expr, mode, usage, &mut targets);
                    }
                }
            }
        }
        targets
    }

    fn collect_targets(
        &mut self,
        expr: In<ExprId>,
        mode: Mode,
        usage: Usage,
        targets: &mut Vec<Target>,
    ) {
        for meaning in self.meanings(expr, mode).iter() {
            match meaning {
                Meaning::Bindings { ids, exact, .. } => {
                    self.binding_targets(ids, *exact, usage, targets)
                }
                Meaning::Value(ty) => self.value_targets(ty, true, usage, targets),
            }
        }
    }

    fn binding_targets(
        &mut self,
        ids: &[In<BindingId>],
        exact: bool,
        usage: Usage,
        targets: &mut Vec<Target>,
    ) {
        let is_signature = |id: &In<BindingId>| self.get(*id).flags.contains(Flags::SIGNATURE);
        // Overloads stand for their implementation, or else for the first of them.
        let mut ids = ids.to_vec();
        if ids.iter().all(is_signature) {
            ids.truncate(1)
        } else {
            ids.retain(|id| !is_signature(id))
        }
        // A namespace that is merged with a class or function is not what using that means.
        let is_namespace = |id: &In<BindingId>| {
            self.declared_scope(*id)
                .is_some_and(|scope| self.get(scope).kind == ScopeKind::Namespace)
        };
        if !ids.iter().all(is_namespace) {
            ids.retain(|id| !is_namespace(id));
        }
        for id in ids.into_iter().filter(|id| id.file != FileId::PRELUDE) {
            let binding = self.get(id);
            let is_call = matches!(usage, Usage::Call | Usage::New);
            let is_property = self.get(id.with(binding.scope)).kind == ScopeKind::Object;
            match (binding.symbol, binding.value) {
                (Some(index), _) => {
                    let is_accessor = binding.flags.intersects(Flags::GETTER | Flags::SETTER);
                    push_new(
                        targets,
                        Target { symbol: SymbolRef { file: id.file, index }, exact, is_accessor },
                    );
                }
                // `{ f }` passes on whatever `f` is.
                (None, Some(value))
                    if is_property
                        && matches!(
                            self.get(id.with(value)),
                            Expr::Bound(_) | Expr::Free { .. } | Expr::Member { .. }
                        ) =>
                {
                    self.deeper(|this| {
                        this.collect_targets(id.with(value), Mode::Value, usage, targets)
                    });
                }
                (None, _) if is_call => {
                    // A caller can pass a parameter anything, whatever its default is.
                    let is_default = binding.kind == BindingKind::Parameter
                        && binding.declared.is_none()
                        && !binding.flags.contains(Flags::RECEIVER);
                    let ty = self.type_of_bindings(&[id], Mode::Value);
                    self.value_targets(&ty, exact && !is_default, usage, targets);
                }
                (None, _) => {}
            }
        }
    }

    fn value_targets(&mut self, ty: &Ty, exact: bool, usage: Usage, targets: &mut Vec<Target>) {
        for case in ty.cases() {
            let scope = match case {
                Ty::Module(Module::File(file)) if usage == Usage::Import && targets.is_empty() => {
                    Some(In { file: *file, id: ScopeId::MODULE })
                }
                Ty::Function(overloads, _) => overloads.last().copied(),
                Ty::Class(instance) => match **instance {
                    Ty::Instance(ref class) => Some(class.scope),
                    Ty::Receiver(class) => Some(class),
                    _ => None,
                },
                _ => None,
            };
            if let Some(symbol) = scope.and_then(|scope| self.symbol_of(scope)) {
                push_new(targets, Target { symbol, exact, is_accessor: false });
            }
        }
    }

    pub(crate) fn symbol_of(&self, scope: In<ScopeId>) -> Option<SymbolRef> {
        let index = if scope.id == ScopeId::MODULE {
            SymbolIndex::MODULE
        } else {
            self.get(scope).symbol?
        };
        (scope.file != FileId::PRELUDE).then_some(SymbolRef { file: scope.file, index })
    }

    fn constructor_symbols(&mut self, class: &Ty) -> Vec<SymbolRef> {
        let constructors = self.constructors(class);
        let implementations = constructors
            .iter()
            .filter(|each| !self.get(each.scope).flags.contains(Flags::SIGNATURE));
        implementations.filter_map(|each| self.symbol_of(each.scope)).collect()
    }

    fn import_records(&mut self) -> Vec<ImportRecord> {
        let facts = self.facts(self.origin);
        let mut records = if self.settings.scoped_items { self.path_records() } else { Vec::new() };
        let by_specifier = facts.imports.iter().filter(|import| import.path.is_none());
        for import in by_specifier
            .filter(|import| !import.flags.intersects(Flags::IMPLIED | Flags::TEST_ONLY))
        {
            let specifier = facts.name(import.specifier);
            let mut module = self.module(self.origin, specifier);
            if let Some(inner) = import
                .item
                .and_then(|item| self.rules.submodule(&module, facts.name(item), &self.lookup))
            {
                module = inner;
            }
            let (origin, file) = match module {
                Module::File(file) => (Origin::Local, Some(file)),
                Module::Namespace(name) => {
                    let item = import.item.filter(|_| self.settings.open_namespaces);
                    let item = item.map(|item| format!("{name}.{}", facts.name(item)));
                    (
                        Origin::Local,
                        self.rules.namespace_file(item.as_deref().unwrap_or(&name), &self.lookup),
                    )
                }
                Module::Folders(_) | Module::Missing => (Origin::Local, None),
                Module::External(_) if self.rules.is_standard(specifier) => {
                    (Origin::Standard, None)
                }
                Module::External(_) => (Origin::External, None),
            };
            let alias = import
                .alias
                .filter(|_| import.item.is_none())
                .map(|alias| facts.name(alias).to_owned());
            let item = import.item.filter(|_| origin != Origin::Local);
            records.push(ImportRecord {
                line: import.line,
                specifier: specifier.to_owned(),
                item: item.map(|item| facts.name(item).to_owned()),
                alias,
                origin,
                file,
            });
        }
        records.sort();
        records.dedup();
        records
    }
}

fn push_new(targets: &mut Vec<Target>, target: Target) {
    match targets.iter_mut().find(|each| each.symbol == target.symbol) {
        Some(known) => known.exact |= target.exact,
        None => targets.push(target),
    }
}
