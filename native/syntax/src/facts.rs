//! What resolution knows of a file. Lexical lookups are done already: a name is either
//! [`Expr::Bound`] to the bindings that can reach it, or [`Expr::Free`].
//!
//! Types and values share one expression language, since many languages write them alike.

use serde::{Deserialize, Serialize};

use crate::settings::Family;
use crate::symbol::SymbolKind;
use crate::text::Position;
use crate::wiring::{Template, Wiring};

/// The name of what a module exports without naming it.
pub const DEFAULT_EXPORT: &str = "default";

macro_rules! tables {
    ($($id:ident => $table:ident: $row:ty,)*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $id(pub u32);

        impl std::ops::Index<$id> for Facts {
            type Output = $row;

            fn index(&self, id: $id) -> &$row {
                &self.$table[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$id> for Facts {
            fn index_mut(&mut self, id: $id) -> &mut $row {
                &mut self.$table[id.0 as usize]
            }
        }
    )*};
}

tables! {
    SymbolIndex => symbols: SymbolFacts,
    ScopeId => scopes: Scope,
    BindingId => bindings: Binding,
    ExprId => exprs: Expr,
    ImportId => imports: Import,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NameId(pub u32);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub family: Family,
    /// Parallel to the file's list of symbols.
    pub symbols: Vec<SymbolFacts>,
    pub scopes: Vec<Scope>,
    pub bindings: Vec<Binding>,
    pub exprs: Vec<Expr>,
    pub imports: Vec<Import>,
    pub references: Vec<Reference>,
    pub fixtures: Vec<FixtureFact>,
    pub passings: Vec<Passings>,
    /// The package or namespace that the file says it belongs to.
    pub package: Option<NameId>,
    /// When the file is built, in its language's own words.
    pub build_condition: Option<NameId>,
    /// The names that the module lists as its public ones, if it lists any and all are literal.
    pub public_names: Vec<NameId>,
    /// The text of each binding that is given a short string, in the order of the bindings.
    pub texts: Vec<(BindingId, Template)>,
    /// None if the file tells no framework anything.
    pub wiring: Option<Box<Wiring>>,
    /// A hash of all that other files can learn from this one. While it stays the same, so do
    /// their edges.
    pub interface: u64,
    /// The bindings that can be reached as members, sorted by scope and name.
    pub(crate) members: Vec<BindingId>,
    /// By scope: where its members end.
    pub(crate) member_ends: Vec<u32>,
    /// Kotlin: the innermost scope around each use of a member, sorted.
    pub(crate) scopes_of_members: Vec<(ExprId, ScopeId)>,
    pub(crate) name_text: String,
    pub(crate) name_ends: Vec<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SymbolFacts {
    pub kind: SymbolKind,
    pub name: NameId,
    pub binding: Option<BindingId>,
    /// The scope that it opens.
    pub scope: Option<ScopeId>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub flags: Flags,
    pub symbol: Option<SymbolIndex>,
    /// Of a class or namespace, as written.
    pub name: Option<NameId>,
    pub parameters: Vec<BindingId>,
    /// For a function with a declarator: a hash of how its parameters' types are spelt.
    pub shape: u64,
    pub type_parameters: Vec<BindingId>,
    pub bases: Vec<(ExprId, BaseKind)>,
    /// A function's declared return type, or what an alias stands for.
    pub returns: Option<ExprId>,
    /// The values that it returns, or yields if it is a generator.
    pub results: Vec<ExprId>,
    /// For a method, or a block of them, declared outside its type: that type.
    pub owner: Option<ExprId>,
    /// Where an anonymous function or object stands, which says what type it must have.
    pub context: Option<Context>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ScopeKind {
    #[default]
    Module,
    Namespace,
    Function,
    Class,
    /// An object literal, or an anonymous type with members.
    Object,
    Alias,
    Block,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BaseKind {
    Extends,
    Implements,
    /// It has that type's fields and elements, but is not one.
    Underlying,
    /// Its members are the class's own, unless the class declares them too.
    Copied,
    /// A mixin whose methods come before the class's own.
    Prepended,
    /// A mixin whose methods are those of the class itself.
    ForClass,
    /// A mixin that a module passes to each class that includes it, as [`Self::ForClass`].
    ForIncluders,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Context {
    /// `expected` is the type that the result of the call is declared to have.
    Argument {
        call: ExprId,
        index: u32,
        expected: Option<ExprId>,
    },
    Declared(ExprId),
    /// It is assigned to this expression.
    Assigned(ExprId),
    Returned(ScopeId),
    Property {
        object: ScopeId,
        name: NameId,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Binding {
    pub kind: BindingKind,
    pub name: NameId,
    pub scope: ScopeId,
    pub flags: Flags,
    pub symbol: Option<SymbolIndex>,
    /// Its declared type, or the bound of a type parameter.
    pub declared: Option<ExprId>,
    /// Its value, or its default.
    pub value: Option<ExprId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BindingKind {
    /// A function, class or type.
    Declaration,
    Variable,
    Parameter,
    TypeParameter,
    /// Another name for its value, such as an import.
    Alias,
    /// An alias that only other modules see.
    Export,
    /// A member that is declared outside the named type.
    Detached {
        owner: NameId,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expr {
    Unknown,
    /// Null, and its like.
    Nothing,
    Bound(Box<[BindingId]>),
    Free {
        name: NameId,
        scope: ScopeId,
    },
    Member {
        object: ExprId,
        name: NameId,
    },
    /// The methods that this name or member can mean, as a value.
    Method(ExprId),
    Call {
        callee: ExprId,
        arguments: Box<[ExprId]>,
    },
    New {
        class: ExprId,
        arguments: Box<[ExprId]>,
    },
    /// What a call stores in the variable that is its argument at `index`.
    Received {
        call: ExprId,
        index: u32,
    },
    Keyword {
        name: NameId,
        value: ExprId,
    },
    /// A subscript, or type arguments.
    Index {
        object: ExprId,
        arguments: Box<[ExprId]>,
    },
    /// A string whose text matters: a key, or the tag of a field.
    Key(NameId),
    /// An instance of a type from the prelude.
    Builtin {
        name: NameId,
        arguments: Box<[ExprId]>,
    },
    Union(Box<[ExprId]>),
    Intersection(Box<[ExprId]>),
    Tuple(Box<[ExprId]>),
    Unpack {
        value: ExprId,
        index: u32,
    },
    Await(ExprId),
    /// A value of this type.
    Cast(ExprId),
    /// The class of a value, or of a type's instances.
    ClassOf(ExprId),
    /// The type of this value.
    TypeOf(ExprId),
    /// `value`, where a test has shown it to be of the class or type `to`.
    Narrowed {
        value: ExprId,
        to: ExprId,
    },
    /// `value`, where a test has shown it not to be of `from`.
    Excluded {
        value: ExprId,
        from: ExprId,
    },
    /// `value`, where a test has shown whether it has this member, with this text if one is given.
    Having {
        value: ExprId,
        member: NameId,
        text: Option<NameId>,
        holds: bool,
    },
    /// `value`, where this call of a possible type guard has returned true.
    Guarded {
        value: ExprId,
        call: ExprId,
    },
    Scope(ScopeId),
    /// The receiver of the method, or the instance of the class, that opens this scope.
    This(ScopeId),
    /// The same, with only the members from after its own class, or from after the class named.
    Super {
        scope: ScopeId,
        after: Option<ExprId>,
    },
    Import(ImportId),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Import {
    /// The module, as written.
    pub specifier: NameId,
    /// What is taken from it. None for the module itself.
    pub item: Option<NameId>,
    pub alias: Option<NameId>,
    /// All that it names, where that is a path through modules and types.
    pub path: Option<ExprId>,
    pub flags: Flags,
    /// Of the specifier.
    pub line: u32,
}

/// A use of a name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Reference {
    pub expr: ExprId,
    pub name: NameId,
    pub usage: Usage,
    /// The call, or else the type with arguments, that it heads. Kept where there are overloads.
    pub whole: Option<ExprId>,
    pub within: SymbolIndex,
    pub at: Position,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Usage {
    Value,
    Type,
    Call,
    New,
    /// A literal of a named type.
    Literal,
    Import,
    /// A parameter or a string that asks for the fixture of its name, or a test, which is given
    /// some without asking.
    Fixture,
    /// Methods that run without being named, as behind an operator. The member's name lists them.
    Implied,
    /// The members whose names fit a text, in which `*` stands for what is computed.
    Spelt,
    /// A string that may be the full name of something.
    Path,
    /// The name of a view to show.
    View,
    /// The view that a framework shows for the function around it, if it is told no other.
    OwnView,
    Extends,
    Implements,
}

/// The calls of one name whose arguments may say what that function's parameters hold.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Passings {
    /// Of the function, or of the class that is created.
    pub name: NameId,
    pub calls: Vec<ExprId>,
    /// A hash of all that can be learnt from them. They are no part of the file's interface.
    pub hash: u32,
}

/// What the code tells a test runner about a function, a class or the module.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct FixtureFact {
    pub scope: ScopeId,
    pub role: FixtureRole,
    pub name: NameId,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum FixtureRole {
    /// The function is a fixture, and has this name.
    Declared,
    /// It is asked for by this name instead.
    Renamed,
    /// Every test that can see it is given it.
    Automatic,
    /// It, or each test in it, asks for this fixture.
    Requested,
    /// The fixtures of the module of this name can be asked for too.
    Plugin,
}

bitflags::bitflags! {
    /// Set by `@flag.NAME` captures, and kept on symbols, scopes, bindings and imports.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Flags: u32 {
        const EXPORTED = 1;
        /// It belongs to the class, and has no receiver unless it is also `CLASS_RECEIVER`.
        const STATIC = 1 << 1;
        /// It names a type, not a value. Neither or both flags mean that it names both.
        const TYPE = 1 << 2;
        const VALUE = 1 << 3;
        /// A declaration without a body, such as an overload.
        const SIGNATURE = 1 << 4;
        const GETTER = 1 << 5;
        const SETTER = 1 << 6;
        const ASYNC = 1 << 7;
        const GENERATOR = 1 << 8;
        /// A function that uses the `this` of the code around it.
        const LEXICAL_THIS = 1 << 9;
        const CLASS_RECEIVER = 1 << 10;
        /// A parameter that takes all further arguments.
        const REST = 1 << 11;
        const OPTIONAL = 1 << 12;
        const RECEIVER = 1 << 13;
        const INTERFACE = 1 << 14;
        /// An import of all of a module's names.
        const WILDCARD = 1 << 15;
        /// An import that only exists because of another, or a name that code around it cannot use.
        const IMPLIED = 1 << 16;
        const PRIVATE = 1 << 17;
        /// Something outside the code may call it: a route handler, a task, a main.
        const ENTRY = 1 << 18;
        /// A test runner passes its result to the parameters of its name.
        const FIXTURE = 1 << 19;
        /// A symbol that a syntax error touches.
        const BROKEN = 1 << 20;
        /// A field that is bound by assigning to the receiver.
        const INSTANCE = 1 << 21;
        /// A binding that is only made when something has failed, as an import can.
        const FALLBACK = 1 << 22;
        /// One of several declarations that make up a class.
        const PARTIAL = 1 << 23;
        /// A class that nothing can extend.
        const FINAL = 1 << 24;
        /// A method that says it overrides another.
        const OVERRIDE = 1 << 25;
        /// A preprocessor expands it, wherever it is declared.
        const MACRO = 1 << 26;
        /// A value that cannot be changed, or a method that does not change its receiver.
        const CONSTANT = 1 << 27;
        /// A conversion that is never applied unasked, or a member that only an interface reaches.
        const EXPLICIT = 1 << 28;
        /// A static method that can be called on its first argument.
        const EXTENSION = 1 << 29;
        /// A function that a test runner calls, whatever its name.
        const TEST = 1 << 30;
        /// It stands beside the product's code but is only built for tests, as is all inside it.
        const TEST_ONLY = 1 << 31;
    }
}

impl ScopeId {
    pub const MODULE: Self = Self(0);
}

impl SymbolIndex {
    pub const MODULE: Self = Self(0);
}

impl BindingKind {
    /// Whether a path can name it.
    pub fn is_item(self) -> bool {
        matches!(self, Self::Declaration | Self::Alias | Self::Export)
    }
}

impl Flags {
    /// On a variable: a method that an annotation writes, which gives the variable's type.
    pub const DERIVED: Self = Self::GETTER.union(Self::IMPLIED);

    /// Whether a binding with these flags can be what a type name, or else a value name, means.
    pub fn names(self, a_type: bool) -> bool {
        let (wanted, other) =
            if a_type { (Self::TYPE, Self::VALUE) } else { (Self::VALUE, Self::TYPE) };
        self.contains(wanted) || !self.contains(other)
    }
}

impl Facts {
    pub fn name(&self, id: NameId) -> &str {
        let index = id.0 as usize;
        let start = index.checked_sub(1).map_or(0, |before| self.name_ends[before]);
        &self.name_text[start as usize..self.name_ends[index] as usize]
    }

    /// The members of a module, class or object, sorted by name and then in source order.
    pub fn members(&self, scope: ScopeId) -> &[BindingId] {
        let index = scope.0 as usize;
        let Some(&end) = self.member_ends.get(index) else { return &[] };
        let start = index.checked_sub(1).map_or(0, |before| self.member_ends[before]);
        &self.members[start as usize..end as usize]
    }

    pub fn members_named(&self, scope: ScopeId, name: &str) -> &[BindingId] {
        let (all, name_of) = (self.members(scope), |id: BindingId| self.name(self[id].name));
        let rest = &all[all.partition_point(|&id| name_of(id) < name)..];
        &rest[..rest.iter().take_while(|&&id| name_of(id) == name).count()]
    }

    pub fn text_of(&self, id: BindingId) -> Option<&Template> {
        let found = self.texts.binary_search_by_key(&id, |(binding, _)| *binding);
        found.ok().map(|index| &self.texts[index].1)
    }

    pub fn scope_of_member(&self, id: ExprId) -> Option<ScopeId> {
        let found = self.scopes_of_members.binary_search_by_key(&id, |(member, _)| *member);
        found.ok().map(|index| self.scopes_of_members[index].1)
    }

    /// The last part of a name, as it was before any import renamed it.
    pub fn written_name(&self, expr: ExprId) -> Option<&str> {
        let name = match &self[expr] {
            Expr::Free { name, .. } | Expr::Member { name, .. } => *name,
            Expr::Index { object, .. } => return self.written_name(*object),
            Expr::Bound(ids) => {
                let binding = &self[*ids.first()?];
                let item = match binding.value.map(|value| &self[value]) {
                    Some(Expr::Import(import)) => self[*import].item,
                    _ => None,
                };
                item.filter(|&item| self.name(item) != DEFAULT_EXPORT).unwrap_or(binding.name)
            }
            _ => return None,
        };
        self.name(name).rsplit('\\').next()
    }

    pub fn imports(&self) -> impl Iterator<Item = (ImportId, &Import)> {
        (0..).map(ImportId).zip(&self.imports)
    }

    pub fn scopes(&self) -> impl Iterator<Item = (ScopeId, &Scope)> {
        (0..).map(ScopeId).zip(&self.scopes)
    }
}
