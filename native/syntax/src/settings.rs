//! A language's `settings.toml`: the differences between languages that are a matter of choice.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::grammar::{GrammarError, fault_in};

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub family: Family,
    /// A name belongs to its whole scope, even before the line that binds it.
    pub hoists_names: bool,
    /// A parameter is in scope for the defaults and types of later ones.
    pub parameters_see_each_other: bool,
    /// Code that stands directly in a class body sees its members by bare name.
    pub class_body_is_scope: bool,
    /// Types have names of their own, which can be the same as those of values.
    pub separate_type_names: bool,
    /// A module offers only what it exports, rather than all its top-level names.
    pub explicit_exports: bool,
    /// A bare name can mean a member, even an inherited one, of any class around it.
    pub members_in_scope: bool,
    /// Packages and namespaces are known by their full names, and any file can add to one.
    pub open_namespaces: bool,
    /// The words with which a path starts from a module near its own.
    pub relative_modules: BTreeMap<String, Relative>,
    pub inheritance: Inheritance,
    /// The prelude's type that all others extend without saying so.
    pub root_type: Option<String>,
    /// The members that convert implicitly: from their parameter, or else their class, to their result.
    pub conversion_method: Option<String>,
    /// The methods that creating an instance runs. With none, calling a type is a conversion.
    pub constructors: Vec<String>,
    /// The method that calling an instance runs.
    pub call_method: Option<String>,
    /// The function that a module or an instance runs for a member that it lacks.
    pub missing_member_method: Option<String>,
    /// A library's class whose heirs pass each static call on to some object.
    pub forwarding_base: Option<String>,
    /// The member that describes `new` on something that is not a class.
    pub construct_method: Option<String>,
    /// The method that `x[i]` runs.
    pub index_method: Option<String>,
    /// By an operator or a built-in function: the methods that it `@runs`.
    pub implied_methods: BTreeMap<String, String>,
    /// The prelude's type of a class as a value, where the class's bare name is none.
    pub class_type: Option<String>,
    /// The chain of methods that gives an element. With none, only tuples can be unpacked.
    pub iterate_methods: Vec<String>,
    /// The prelude's types for what an async function returns, a generator, a tuple, a list of
    /// surplus arguments, and the result of a type guard.
    pub promise_type: Option<String>,
    pub generator_type: Option<String>,
    pub tuple_type: Option<String>,
    pub rest_type: Option<String>,
    pub guard_type: Option<String>,
    /// A regex for the names that a language keeps out of a module's or class's public face.
    pub private_names: Option<String>,
    /// Functions that need no import. In a check, such a name does not also mean every method of it.
    pub builtins: Vec<String>,
    /// What those can also be reached through, as in `window.eval`.
    pub global_objects: Vec<String>,
    /// By a kind of node: the kinds that are part of it, though the grammar can put them after it.
    pub trailing_parts: BTreeMap<String, Vec<String>>,
    pub mentions: MentionSettings,
}

/// What checks need to know to account for each mention of a name.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MentionSettings {
    /// The names of functions, methods and classes are the same in any case.
    pub ignores_case: bool,
    /// A dot is part of a module's name, as in `socket.io`.
    pub dots_in_module_names: bool,
    /// The kinds of node that only import or declare a package.
    pub imports: Vec<String>,
    /// The kinds of node that take an object apart by the names of its members.
    pub patterns: Vec<String>,
    /// The kinds of node that hold a type, where types are written like values.
    pub types: Vec<String>,
    /// Ends the code before a string that is the name of a member.
    pub selects: Pattern,
    /// Code that may find a function by any string that is near it.
    pub reflects: Pattern,
    /// Ends the code before a name that is only compared or tested, and cannot be called there.
    pub inspects: Pattern,
    /// Ends the code before a string that names a module or a file to load.
    pub loads: Pattern,
    /// Code that loads a module whose name is computed.
    pub loads_computed: Pattern,
    /// Library classes, or members of them, that are used through the class's name and no instance.
    pub statics: Vec<String>,
    /// The methods of strings and collections that the prelude leaves out, with spaces between.
    pub everyday_methods: String,
}

/// A regex that is compiled when it is first needed. An empty one matches nothing.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "String")]
pub struct Pattern(String, OnceLock<Option<Regex>>);

impl From<String> for Pattern {
    fn from(source: String) -> Self {
        Self(source, OnceLock::new())
    }
}

impl Pattern {
    pub fn is_in(&self, text: &str) -> bool {
        let compile = || Regex::new(&self.0).ok().filter(|_| !self.0.is_empty());
        self.1.get_or_init(compile).as_ref().is_some_and(|regex| regex.is_match(text))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relative {
    Own,
    Parent,
    Root,
}

/// Whose rules of its own a language follows, beside those that all share.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// None: a name is found in the scopes around it, and through the file's imports.
    #[default]
    Plain,
    /// With C++. An include pastes in a file's text, and a declaration stands for a definition in
    /// any file. A class's member hides the overloads of its bases.
    C,
    /// Partial classes and extension methods. A base's overloads count only if no nearer one fits.
    CSharp,
    /// A type implements every interface whose methods it has.
    Go,
    /// Methods and fields can share a name, and a function can stand for an interface. A base's
    /// overloads compete as equals.
    Java,
    /// As Java, with extensions, implicit receivers, companions and properties.
    Kotlin,
    /// A file's namespace and imports alone give the full form of a name.
    Php,
    /// A method's first parameter is its receiver, and an assignment narrows a declared type.
    Python,
    /// Classes are objects that constants name, any file can add to one, and all members are methods.
    Ruby,
    /// Paths name the items of modules, and `impl` blocks apart from a type hold its methods.
    Rust,
    /// Any file can extend any type, and the labels of a call's arguments choose among overloads.
    Swift,
    /// With JavaScript. Scripts are only likely to see each other's names.
    TypeScript,
}

impl Family {
    /// Whether one name can mean several functions, among which the arguments choose.
    pub fn has_overloads(self) -> bool {
        matches!(self, Self::C | Self::CSharp) || self.is_jvm()
    }

    /// Whether it is one of the two whose files use each other's classes.
    pub fn is_jvm(self) -> bool {
        matches!(self, Self::Java | Self::Kotlin)
    }

    /// The methods through which another language reads and writes a field.
    pub fn accessors_of(self, field: &str) -> Vec<String> {
        let (initial, rest) = field.split_at(field.ceil_char_boundary(1));
        let prefixes = ["get", "set"].into_iter().filter(|_| self == Self::Kotlin);
        let usual = prefixes.map(|prefix| format!("{prefix}{}{rest}", initial.to_uppercase()));
        let of_flag = field.strip_prefix("is").filter(|_| self == Self::Kotlin);
        usual.chain(of_flag.map(|rest| format!("set{rest}"))).collect()
    }

    /// Whether it takes the whole call, and not just its callee, to say what runs.
    pub fn resolves_whole_calls(self) -> bool {
        self.has_overloads() || matches!(self, Self::Rust | Self::Swift)
    }

    /// Whether every parameter and field has a declared type.
    pub fn declares_types(self) -> bool {
        self.resolves_whole_calls() || self == Self::Go
    }

    /// Whether it is usual for a framework to make the instances of a project's classes.
    pub fn has_containers(self) -> bool {
        matches!(self, Self::CSharp | Self::Php | Self::TypeScript) || self.is_jvm()
    }

    /// Whether a class fits an interface by having its methods.
    pub fn has_structural_types(self) -> bool {
        matches!(self, Self::Go | Self::Python | Self::TypeScript)
    }

    /// The same, where resolution does not work out which classes do.
    pub fn fits_without_edges(self) -> bool {
        self.has_structural_types() && self != Self::Go
    }

    /// Whether an object of one class can have the methods of another.
    pub fn has_subclasses(self) -> bool {
        !matches!(self, Self::Go | Self::Rust)
    }

    /// Whether a declaration stands for a definition in another file.
    pub fn links_declarations(self) -> bool {
        self == Self::C
    }

    /// Whether any file, in any package, can add to a class by declaring it again.
    pub fn reopens_classes(self) -> bool {
        self == Self::Ruby
    }

    /// Whether one symbol can be declared in several files.
    pub fn spreads_symbols(self) -> bool {
        matches!(self, Self::C | Self::CSharp | Self::Ruby)
    }

    /// Whether a type's methods are in blocks apart from it.
    pub fn keeps_methods_in_blocks(self) -> bool {
        matches!(self, Self::Rust | Self::Swift)
    }

    /// Whether a type's methods can be in any file of its package.
    pub fn spreads_methods_over_package(self) -> bool {
        self == Self::Go
    }

    /// Whether a path to an item starts from its package's name, and leaves out that one's folders.
    pub fn starts_paths_at_package(self) -> bool {
        self == Self::Rust
    }
}

impl Settings {
    /// Whether code can use what another file declares without importing that one.
    pub fn names_need_no_import(&self) -> bool {
        self.open_namespaces
            || self.family == Family::Swift
            || self.family.starts_paths_at_package()
            || self.family.reopens_classes()
    }

    /// From the text of `settings.toml`.
    pub fn parse(text: &str) -> Result<Self, GrammarError> {
        toml::from_str(text).map_err(fault_in("settings.toml"))
    }
}

/// The order in which bases are searched for a member.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Inheritance {
    /// Each base with its own bases in turn.
    #[default]
    DepthFirst,
    /// The same, but a base that several share comes after them all.
    Linearized,
    /// The shallowest wins.
    BreadthFirst,
}
