//! What is kept of a file's wiring.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::facts::{ExprId, SymbolIndex};
use crate::text::Position;

/// The label that stands for an empty [list of guards](Guarded::Listed).
pub const NO_GUARDS: &str = "[]";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Wiring {
    pub spots: Vec<Spot>,
    pub routes: Vec<Route>,
    pub prefixes: Vec<Prefix>,
    pub mounts: Vec<Mount>,
    /// Pairs that are one router.
    pub aliases: Vec<(Router, Router)>,
    pub guard_uses: Vec<GuardUse>,
    pub requests: Vec<Request>,
    pub events: Vec<Event>,
    pub roles: Vec<(Pointer, Role)>,
    pub settings: Vec<Setting>,
    /// The file is a test, by its path.
    pub is_test: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SpotId(pub u32);

/// A piece of the file's code.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Spot {
    pub expr: ExprId,
    /// For a declaration, its own symbol.
    pub within: SymbolIndex,
    pub at: Position,
    /// It makes a router, rather than naming one.
    pub is_router: bool,
}

/// A string, with the expressions that are put into it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Template(pub Vec<Part>);

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Part {
    Text(String),
    /// With the name to show if its text is not known.
    Value(SpotId, String),
}

/// A value with a name like `apiPrefix`, which another file may put into a path.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setting {
    pub spot: SpotId,
    pub name: String,
    pub text: String,
}

/// Whatever holds routes: an application, a group, a controller or a module.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Router {
    Value(SpotId),
    /// That class, and each of its bases.
    Lineage(SpotId),
    /// The class that this one extends.
    Base(SpotId),
    /// What the function returns.
    Result(SpotId),
    /// A parameter of the function.
    Parameter(SpotId, u32),
    /// The parameter that takes this argument of the call. None is for its receiver.
    Argument(SpotId, Option<u32>),
    ThisFile,
    /// As an import would name it.
    Module(String),
    /// By its path from the root.
    File(String),
    /// One that is the same in every file.
    Named(String),
}

/// Code that a framework runs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Pointer {
    /// What the expression names, or else what it wraps.
    Value(SpotId),
    /// The function that the call there runs, whatever it is given.
    Callee(SpotId),
    /// The symbol that is declared there, or in which that stands.
    Around(SpotId),
    /// A method of the class that the expression names.
    Member(SpotId, String),
    /// A method of the class that has this full name. With an empty one, a function.
    Named { class: String, member: String },
    /// What is given to the function of this name, in the expression or in an alias that it uses.
    GivenTo(SpotId, String),
    /// The top level of the file at this path.
    File(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    /// As it is written. Empty for one that goes by the names of its code, and is none without any.
    pub label: String,
    pub code: Option<Pointer>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Route {
    pub symbol: SymbolIndex,
    pub spot: SpotId,
    pub framework: String,
    pub router: Option<Router>,
    /// In capitals. None for any.
    pub method: Option<String>,
    pub path: Template,
    pub name: Option<String>,
    /// Empty if the handler is written in place.
    pub handlers: Vec<Pointer>,
    /// Other code that it runs, such as a view.
    pub extras: Vec<Pointer>,
    /// With any, it serves only the methods of those that its handler has.
    pub actions: Vec<Action>,
    pub guards: Vec<Guard>,
    /// The guards of its groups or its class that it does without: by name, by the list that they are
    /// in, or after a `*` by a part of the name.
    pub lifts: Vec<String>,
    /// Words in its prefixes, and what they stand for here.
    pub tokens: Vec<(String, String)>,
    /// `/books` and `/` make `/books`, and not `/books/`.
    pub trims_slash: bool,
    /// It is served only if something mounts its router.
    pub needs_mount: bool,
}

/// A method of a handler's class, which serves one HTTP method.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Action {
    pub method: String,
    pub member: String,
    /// The library's classes from which it can be inherited.
    pub given_by: Vec<String>,
}

/// What a router puts before the paths and names of its routes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Prefix {
    pub router: Router,
    pub spot: SpotId,
    pub path: Template,
    pub name: String,
    /// The project's own class of which it is an instance, and whose guards it has.
    pub class: Option<Router>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mount {
    pub spot: SpotId,
    pub parent: Option<Router>,
    pub child: Router,
    pub path: Template,
    /// Takes the place of the child's own prefix for names.
    pub name: Option<String>,
    /// Whether `path` takes the place of the child's own prefix, too.
    pub replaces_path: bool,
    /// The child surely serves requests, so if it has no routes, those could not be read.
    pub serves: bool,
    pub guards: Vec<Guard>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GuardUse {
    pub spot: SpotId,
    pub on: Guarded,
    pub guard: Guard,
    /// If it is added under a condition: the code for whose routes that is sure to hold.
    pub sure_within: Option<Range<Position>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Guarded {
    /// All its routes.
    Router(Router),
    /// Those of its routes that are added later, and whose paths start so.
    Later(Router, Template),
    /// The routes that this function or class handles, or only some of the class's methods.
    Handler { only: Vec<String>, except: Vec<String> },
    /// The same, but it takes away an inherited guard.
    Exempt { only: Vec<String>, except: Vec<String> },
    /// The routes that this class handles. It is in a list of this name, which replaces a base class's.
    Listed(String),
    /// Nothing, but it has the code of every guard that goes by its label.
    Alias,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Request {
    pub spot: SpotId,
    pub method: Option<String>,
    pub address: Address,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Address {
    /// What a client is given.
    Path(Template),
    /// A string that looks like a path, whatever is done with it.
    Mention(Template),
    Name(Template),
    /// One that a response gave, as a redirect does. Nothing else in the function tells which.
    Unknown,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Event {
    pub spot: SpotId,
    pub channel: Channel,
    /// None where it is sent.
    pub listener: Option<Pointer>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Channel {
    Name(Template),
    /// A variable, which is its own listener. To read it by this name is to send.
    Setting(String),
    /// A signal, which is an object.
    Object(SpotId),
    /// A class, any use of which may send it.
    Class(SpotId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Model,
    Job,
}

impl Wiring {
    pub fn spot(&self, id: SpotId) -> &Spot {
        &self.spots[id.0 as usize]
    }
}

impl Template {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|part| matches!(part, Part::Text(text) if text.is_empty()))
    }

    /// With each value as `{name}`.
    pub fn outline(&self) -> String {
        let spell = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Value(_, name) => format!("{{{name}}}"),
        };
        self.0.iter().map(spell).collect()
    }

    pub fn then(mut self, rest: impl Into<Self>) -> Self {
        self.0.extend(rest.into().0);
        self
    }

    pub fn map_text(mut self, map: impl Fn(&str) -> String) -> Self {
        for part in &mut self.0 {
            if let Part::Text(text) = part {
                *text = map(text);
            }
        }
        self
    }
}

impl<T: Into<String>> From<T> for Template {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.into())])
    }
}

impl Guard {
    /// One that is known only by a name.
    pub fn named(label: impl Into<String>) -> Self {
        Self { label: label.into(), code: None }
    }
}
