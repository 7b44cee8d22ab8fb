//! The types in PHPDoc comments, with the generics that PHPStan and Psalm add.

use shadowgraph_syntax::{About, Tag, Written};

const MAX_NESTING: u32 = 12;
const ARRAYS: [&str; 6] =
    ["array", "list", "iterable", "non-empty-array", "non-empty-list", "associative-array"];
/// The prelude gives these only the type of their values.
const COLLECTIONS: [&str; 7] = [
    "Traversable",
    "Iterator",
    "IteratorAggregate",
    "Generator",
    "ArrayAccess",
    "ArrayObject",
    "ArrayIterator",
];
const SCALARS: [&str; 11] = [
    "string", "int", "integer", "float", "double", "bool", "boolean", "true", "resource", "scalar",
    "numeric",
];

pub fn read(comment: &str) -> Vec<Tag<'_>> {
    let Some(body) = comment.strip_prefix("/**") else { return Vec::new() };
    let lines = body.trim_end_matches("*/").lines();
    lines.filter_map(|line| tag(line.trim_start_matches([' ', '\t', '*']))).collect()
}

fn tag(line: &str) -> Option<Tag<'_>> {
    let (name, rest) = line.strip_prefix('@')?.split_once([' ', '\t'])?;
    let mut reader = Reader { rest, depth: 0 };
    let name = name.trim_start_matches("phpstan-").trim_start_matches("psalm-");
    if matches!(name, "template" | "template-covariant" | "template-contravariant") {
        let about = About::TypeParameter(reader.word()?);
        let bound = matches!(reader.word(), Some("of" | "as")).then(|| reader.union()).flatten();
        return Some(Tag { about, ty: bound.unwrap_or(Written::Unknown) });
    }
    // `@var $name Type` is common too.
    let early = (name == "var").then(|| reader.variable()).flatten();
    let ty = reader.union()?;
    let about = match name.trim_start_matches("template-") {
        "param" => About::Parameter(reader.variable()?),
        "return" => About::Result,
        "var" => About::Variable(early.or_else(|| reader.variable())),
        "extends" | "implements" => About::Base,
        "property" | "property-read" => About::Field(reader.variable()?),
        _ => return None,
    };
    Some(Tag { about, ty })
}

struct Reader<'t> {
    rest: &'t str,
    depth: u32,
}

impl<'t> Reader<'t> {
    fn union(&mut self) -> Option<Written<'t>> {
        self.depth += 1;
        let mut cases = vec![self.intersection()?];
        while self.eat("|") {
            cases.push(self.intersection()?);
        }
        self.depth -= 1;
        if cases.len() == 1 { cases.pop() } else { Some(Written::Union(cases)) }
    }

    fn intersection(&mut self) -> Option<Written<'t>> {
        let mut parts = vec![self.term()?];
        // In `Cart &$cart`, it belongs to the parameter.
        while !self.rest.trim_start().starts_with("&$") && self.eat("&") {
            parts.push(self.term()?);
        }
        if parts.len() == 1 { parts.pop() } else { Some(Written::Intersection(parts)) }
    }

    fn term(&mut self) -> Option<Written<'t>> {
        self.eat("?");
        let mut ty = if self.depth > MAX_NESTING {
            return None;
        } else if self.eat("(") {
            self.union().filter(|_| self.eat(")"))?
        } else {
            let name = self.word()?;
            named(name, self.arguments()?)
        };
        for _ in 0..MAX_NESTING {
            let Some(rest) = self.rest.strip_prefix("[]") else { break };
            (self.rest, ty) = (rest, Written::Builtin("__Array", vec![ty]));
        }
        // Shapes, signatures and constants say nothing of the methods that a value has.
        (!self.rest.starts_with(['{', '(', ':'])).then_some(ty)
    }

    fn arguments(&mut self) -> Option<Vec<Written<'t>>> {
        let mut arguments = Vec::new();
        if self.rest.starts_with('<') && self.eat("<") {
            while !self.eat(">") {
                arguments.push(self.union()?);
                self.eat(",");
            }
        }
        Some(arguments)
    }

    fn variable(&mut self) -> Option<&'t str> {
        let rest = self.rest.trim_start_matches([' ', '\t', '&', '.']);
        self.rest = Some(rest).filter(|rest| rest.starts_with('$'))?;
        self.word()
    }

    fn word(&mut self) -> Option<&'t str> {
        let text = self.rest.trim_start();
        let is_part = |each: char| each.is_alphanumeric() || matches!(each, '_' | '\\' | '$' | '-');
        let (word, rest) = text.split_at(text.find(|each| !is_part(each)).unwrap_or(text.len()));
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}

fn named<'t>(name: &'t str, mut arguments: Vec<Written<'t>>) -> Written<'t> {
    let is_collection = COLLECTIONS.contains(&name.trim_start_matches('\\'));
    if arguments.len() > 1 && (is_collection || ARRAYS.contains(&name)) {
        arguments = vec![arguments.swap_remove(1)];
    }
    match name {
        "static" | "$this" => Written::Receiver,
        "null" | "void" | "false" | "never" => Written::Nothing,
        "class-string" => {
            arguments.pop().map_or(Written::Unknown, |it| Written::ClassOf(it.into()))
        }
        _ if ARRAYS.contains(&name) => Written::Builtin("__Array", arguments),
        _ if SCALARS.contains(&name) => Written::Nothing,
        "mixed" | "object" | "callable" => Written::Unknown,
        _ if name.contains(['-', '$']) || name.starts_with(|it: char| it.is_ascii_digit()) => {
            Written::Unknown
        }
        _ => Written::Named(name, arguments),
    }
}
