//! The captures that an `extract.scm` may use.
//! `docs/contributing/adding-a-language.md` introduces them.
//!
//! A pattern gives nodes *roles*, and names the *slots* that those roles read. Where several
//! patterns give one node a role of the same family, the first wins.

use std::str::FromStr;

use strum::EnumString;

use crate::facts::{FixtureRole, Flags};
use crate::symbol::SymbolKind;

/// The keys that `#set!` may use.
pub(crate) const PROPERTIES: &[&str] = &[
    "via", "builtin", "item", "name", "hoist", "through", "inside", "prefix", "suffix", "chained",
    "needs",
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Capture {
    /// `@scope.*`
    Scope(ScopeRole),
    /// `@expr.*`
    Expr(ExprRole),
    /// `@pattern.*`
    Pattern(PatternRole),
    /// `@test.*`
    Test(TestRole),
    /// `@flag.*`
    Flag(Flags),
    /// `@is.*`
    Trait(Trait),
    Statement(Statement),
    Slot(Slot),
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ScopeRole {
    Function,
    Class,
    Object,
    Namespace,
    Alias,
    Block,
    /// Keeps later patterns from making it one.
    None,
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ExprRole {
    Name,
    TypeName,
    Member,
    TypeMember,
    /// Of the `@callee`, or of the method `@name`, on the `@object` if there is one.
    Call,
    New,
    /// The method `@name` of `@object`, where it is not called.
    Method,
    /// A literal of the named `@type`.
    Literal,
    /// What the call around it stores in the argument that it is part of.
    Received,
    /// A value of the type that is expected where it stands: see [`Statement::Expects`].
    Expected,
    Keyword,
    Index,
    /// The same as its `@value`, or its first named child.
    Same,
    Union,
    Intersection,
    Tuple,
    /// A tuple, unless it has just one element.
    List,
    Builtin,
    /// A string: a builtin, but also a key or a quoted type.
    Text,
    Await,
    Cast,
    ClassOf,
    TypeOf,
    /// The types of what calling, constructing and awaiting a value of `@type` give.
    ResultOf,
    InstanceOf,
    Awaited,
    /// The receiver, or with `@flag.class_receiver` its class.
    This,
    Super,
    /// The file itself, as other modules see it.
    Module,
    Import,
    Nothing,
    Unknown,
}

/// What can stand on the left of a binding, other than a name.
#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum PatternRole {
    Name,
    /// A name that takes the member of that name.
    Shorthand,
    Tuple,
    List,
    /// Each child, or the `@target`, takes the whole value.
    Same,
    /// The `@target` takes the member `@name`.
    Property,
    /// The children take something that is not known.
    Rest,
    /// The member `@name` of `@object`.
    Field,
    /// Parts of a `@declarator`, around their `@target`: a pointer or an array of the `builtin`
    /// type, a function that takes `@arguments`, and a name in the type or namespace `@owner`.
    Pointer,
    Function,
    Qualified,
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum TestRole {
    /// True if `@subject` is of `@type`.
    Type,
    /// A call that may be a type guard for `@subject`.
    Guard,
    /// True if `@subject` has the member `@item`, and that is the string `@value` if one is given.
    Has,
    Lacks,
    Not,
    And,
    Or,
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Trait {
    /// It is part of the declaration inside it: `export`, decorators.
    Wrapper,
    /// It is part of the declaration after it.
    Prefix,
    /// In a wrapper, it is part of each declaration there.
    Suffix,
    /// Text that belongs to the line before it, as that of a heredoc does.
    Trailer,
    /// Its value depends on its place in its group, or repeats an earlier one's.
    Sequenced,
    /// It may not run.
    Conditional,
    /// At most one of its conditional children runs.
    Choice,
    /// It runs only when something has failed.
    Fallback,
    /// Control does not pass it.
    Exit,
    /// Strings in it are types.
    Annotation,
    /// Strings in it are not types after all.
    Verbatim,
    /// It stands in a list of arguments or operands without being one, as a lifetime does.
    Aside,
    /// A name that is not a use.
    Label,
    /// A binding that is another name for its value.
    Alias,
    /// Its scope runs on to the next heading, or to the end of the file.
    Heading,
    /// An import statement, as a whole.
    Import,
    /// Literal text in a string, and what joins its children into one string.
    Fragment,
    Joined,
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Statement {
    /// `@symbol.*`. A variable is a symbol only at the top level.
    #[strum(disabled)]
    Symbol(SymbolKind),
    Bind,
    /// Gives a new value to a variable that is declared elsewhere.
    Assign,
    /// A member that is no symbol, such as a call signature. It has a `@name`, or the pattern sets one.
    Member,
    /// A field of `@type` whose name is its position.
    Element,
    /// A further `@type` that the type parameter `@subject` must be.
    Bound,
    /// One leaf of a tree of imports: the path `@source`, perhaps under an `@alias`.
    Use,
    /// The module `@alias`, whose code is in another file.
    Submodule,
    /// A name that is declared in an outer scope.
    Outer,
    Parameter,
    Receiver,
    TypeParameter,
    Returns,
    Return,
    Yield,
    Extends,
    Implements,
    Underlying,
    /// A type whose members are copied into the class, where they come before inherited ones.
    Copies,
    /// A module that the class around it includes. Flags say where its methods go instead:
    /// `override` before the class's own, `static` to the class, `extension` to its includers.
    Mixin,
    /// Its flags pass to the methods in its `@body`, to the earlier one called `@name`, or else to
    /// those between it and the next section.
    Section,
    /// A namespace whose names can be used in the one around the node.
    Opens,
    Package,
    BuildCondition,
    /// A string that lists a name as public. Anything else leaves the list open.
    Public,
    Import,
    Export,
    /// `@then` runs if `@condition` holds, and `@else` if not.
    Branch,
    /// The rest of the block runs only if `@condition` holds.
    Assume,
    /// Within `@then`, `@subject` is of `@type`, or passes `@test.has`.
    Narrow,
    /// A token that runs methods of `@object`, or of an instance of `@owner`, without naming them.
    /// The pattern sets their `name`, or else the setting `implied_methods` has it for the token.
    /// Spaces part those that all run, `|` those of which the first that exists does, and `>` leads
    /// to a method of the result. `=` is the method that the token names, and `()` the object itself.
    /// After a leading `?`, they are only likely to run.
    Runs,
    /// A string, perhaps a computed one, that names a member of `@object`. The pattern can set the
    /// `name` instead.
    Spells,
    /// A string that may be the full name of something.
    Path,
    /// The name of a view, after any `prefix` that the pattern sets. If it sets the `name` to `=`,
    /// this is a token at which the view of the function around it is shown.
    Renders,
    /// `@fixture.*`: a name, and what it says of the `@owner`, or else of the scope around it.
    #[strum(disabled)]
    Fixture(FixtureRole),
    /// A token of a test, the `@owner`, which a runner gives fixtures to.
    GivenFixtures,
    /// An annotation that writes methods for the field `@name`, in a file that imports what it
    /// `needs`. Those in `name` give the field's `@type`, and those in `chained` their receiver.
    /// `*` stands for the field's name with a capital, and `=` for the name itself.
    Derives,
    /// A call whose arguments say what a function's parameters may hold. It has `@arguments` if its
    /// expression has none.
    Passes,
    /// An expression that must be of the `@type`, of the `@subject`'s type, or else of its function's result.
    Expects,
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Slot {
    Name,
    Owner,
    Body,
    Target,
    /// A name inside parts of its type. It gives the `@name` or `@target`, and the `@owner`.
    Declarator,
    Type,
    Value,
    Object,
    Callee,
    /// A node whose named children are the arguments.
    Arguments,
    /// One argument. It can be given several times.
    Argument,
    TypeArguments,
    Source,
    Item,
    Alias,
    Condition,
    Then,
    Else,
    Subject,
}

impl Statement {
    /// A node has one statement of each family; all ways of declaring a name make one.
    pub fn family(self) -> Self {
        match self {
            Self::Symbol(_)
            | Self::Assign
            | Self::Member
            | Self::Parameter
            | Self::Receiver
            | Self::TypeParameter => Self::Bind,
            Self::Extends | Self::Implements | Self::Copies => Self::Underlying,
            other => other,
        }
    }
}

impl FromStr for Capture {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let unknown = strum::ParseError::VariantNotFound;
        match name.split_once('.') {
            Some(("scope", role)) => role.parse().map(Self::Scope),
            Some(("expr", role)) => role.parse().map(Self::Expr),
            Some(("pattern", role)) => role.parse().map(Self::Pattern),
            Some(("test", role)) => role.parse().map(Self::Test),
            Some(("is", name)) => name.parse().map(Self::Trait),
            Some(("symbol", kind)) => kind.parse().map(Statement::Symbol).map(Self::Statement),
            Some(("fixture", role)) => role.parse().map(Statement::Fixture).map(Self::Statement),
            Some(("flag", flag)) => {
                Flags::from_name(&flag.to_uppercase()).map(Self::Flag).ok_or(unknown)
            }
            Some(_) => Err(unknown),
            None => name.parse().map(Self::Statement).or_else(|_| name.parse().map(Self::Slot)),
        }
    }
}
