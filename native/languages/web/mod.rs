//! What the web frameworks of several languages have in common.

pub mod clients;
pub mod inflection;
pub mod settings;

pub use shadowgraph_syntax::wiring::paths::is_test_path;
use shadowgraph_syntax::wiring::{Action, Code, Shape};

pub const METHODS: [&str; 7] = ["get", "post", "put", "patch", "delete", "head", "options"];

/// The HTTP method that a word names, in any case: `GET`, `"get"`, `MethodGet` or `HttpMethod.Get`.
pub fn method_named(word: &str) -> Option<&'static str> {
    let word = word.strip_prefix("Method").or(word.strip_prefix("METHOD_")).unwrap_or(word);
    METHODS.into_iter().find(|method| method.eq_ignore_ascii_case(word))
}

pub fn method_in(code: Code) -> Option<&'static str> {
    method_named(&code.string().unwrap_or_else(|| code.name().to_owned()))
}

/// Those of a list. If there is none, or it cannot be read, the one that is usual.
pub fn methods_in(list: Option<Code>, usual: Option<&'static str>) -> Vec<Option<&'static str>> {
    let named = list.into_iter().flat_map(Code::elements).filter_map(method_in);
    match named.map(Some).collect::<Vec<_>>() {
        methods if methods.is_empty() => vec![usual.filter(|_| list.is_none())],
        methods => methods,
    }
}

/// For a class whose methods are named after those of HTTP.
pub fn actions_by_method() -> Vec<Action> {
    let action = |method: &str| Action {
        method: method.to_ascii_uppercase(),
        member: method.to_owned(),
        given_by: Vec::new(),
    };
    METHODS.into_iter().map(action).collect()
}

/// Whether it is text that starts with a slash, is empty, or starts with a value.
pub fn is_route_path(code: Code) -> bool {
    let first = code.terms().first().copied().unwrap_or(code);
    match first.string() {
        Some(text) => text.is_empty() || text.starts_with(['/', '*']),
        None => code.is_text() && code.template().outline().starts_with(['/', '{']),
    }
}

/// Whether it can be a function: one that is written in place, a name, or a call that makes one.
pub fn may_be_function(code: Code) -> bool {
    code.is_reference() || code.is(Shape::Closure) || code.is(Shape::Call)
}

/// What comes before the last folder of this name, with its slash.
pub fn root_before<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    let inner = path.rfind(&format!("/{folder}/")).map(|at| &path[..=at]);
    inner.or(path.starts_with(&format!("{folder}/")).then_some(""))
}
