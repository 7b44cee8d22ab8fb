//! A language's `settings.toml`: the differences between languages that are a matter of choice.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::grammar::{GrammarError, fault_in};

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// A name belongs to its whole scope, even before the line that binds it.
    pub hoists_names: bool,
    /// A parameter is in scope for the defaults and types of later ones.
    pub parameters_see_each_other: bool,
    /// Code that stands directly in a class body sees its members by bare name.
    pub class_body_is_scope: bool,
    /// A method's first parameter is its receiver.
    pub implicit_receiver: bool,
    /// Types have names of their own, which can be the same as those of values.
    pub separate_type_names: bool,
    /// Assigning to a variable that has a declared type narrows it to the assigned one.
    pub assignment_narrows: bool,
    /// A module offers only what it exports, rather than all its top-level names.
    pub explicit_exports: bool,
    /// A type implements every interface whose methods it has.
    pub structural_interfaces: bool,
    /// A method hides that of a concrete base, but calls through the base do not reach it.
    pub static_dispatch: bool,
    /// Files that share a namespace are only likely to see each other's names, as scripts are.
    pub loose_namespaces: bool,
    /// A bare name can mean a member, even an inherited one, of any class around it.
    pub members_in_scope: bool,
    /// Packages and namespaces are known by their full names, and any file can add to one.
    pub open_namespaces: bool,
    /// What joins the parts of a name, where a file's namespace and imports alone give its full one.
    pub path_separator: Option<String>,
    /// What a variable's name starts with. Only a closure sees those of the code around it.
    pub variable_prefix: Option<char>,
    /// An import pastes in a file's text, and a declaration stands for a definition in any file.
    pub linked_declarations: bool,
    /// A class has the members and bases of all its parts, which are flagged `partial`.
    pub partial_classes: bool,
    /// A module or block has only the items that it declares or imports, and paths name the rest.
    pub scoped_items: bool,
    /// The words with which a path starts from a module near its own.
    pub relative_modules: BTreeMap<String, Relative>,
    /// A type's methods are in blocks apart from it, each of which may implement a trait.
    pub impl_blocks: bool,
    /// What a class, or such a block, calls the type that it is for.
    pub self_type: Option<String>,
    /// The associated type that says whose members a pointer offers.
    pub deref_type: Option<String>,
    /// Classes are objects that constants name, any file can add to one, and all members are methods.
    pub open_classes: bool,
    /// There: what assigning to a member adds to its name, and the prelude's class of all classes.
    pub setter_suffix: Option<String>,
    pub class_type: Option<String>,
    /// Methods have names of their own, which can be the same as those of fields and variables.
    pub separate_method_names: bool,
    /// A function can stand for an interface that requires just one method.
    pub functional_interfaces: bool,
    /// `A` and `A<T>` are different types.
    pub arity_distinguishes_types: bool,
    pub inheritance: Inheritance,
    pub overloading: Overloading,
    /// The prelude's type that all others extend without saying so.
    pub root_type: Option<String>,
    /// The members that convert implicitly: from their parameter, or else their class, to their result.
    pub conversion_method: Option<String>,
    /// The methods that creating an instance runs. With none, calling a type is a conversion.
    pub constructors: Vec<String>,
    /// The method that calling an instance runs.
    pub call_method: Option<String>,
    /// The member that describes `new` on something that is not a class.
    pub construct_method: Option<String>,
    /// The method that `x[i]` runs.
    pub index_method: Option<String>,
    /// The method through which a class attribute computes what reading it gives.
    pub descriptor_method: Option<String>,
    /// The chain of methods that gives an element. With none, only tuples can be unpacked.
    pub iterate_methods: Vec<String>,
    /// The prelude's types for what an async function returns, a generator, a tuple, a list of
    /// surplus arguments, and the result of a type guard.
    pub promise_type: Option<String>,
    pub generator_type: Option<String>,
    pub tuple_type: Option<String>,
    pub rest_type: Option<String>,
    pub guard_type: Option<String>,
    /// The prelude's base for classes that unpack into their fields.
    pub record_type: Option<String>,
    /// A regex for the names that a language keeps out of a module's or class's public face.
    pub private_names: Option<String>,
    /// Functions that need no import. In a check, such a name does not also mean every method of it.
    pub builtins: Vec<String>,
    /// What those can also be reached through, as in `window.eval`.
    pub global_objects: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relative {
    Own,
    Parent,
    Root,
}

/// How the overloads of a class compete with those of its bases.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Overloading {
    /// A name means one function, though that may have several signatures.
    #[default]
    None,
    /// As equals. One that needs no conversion wins.
    Inherited,
    /// A base's count only if none of the class's own fits.
    Nearest,
    /// A base's count only if the class has no member of that name.
    Hiding,
}

impl Settings {
    /// From the text of `settings.toml`.
    pub fn parse(text: &str) -> Result<Self, GrammarError> {
        toml::from_str(text).map_err(fault_in("settings.toml"))
    }

    pub fn has_overloads(&self) -> bool {
        self.overloading != Overloading::None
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
