//! Fingerprints: a SHA-256 over a declaration's tokens and the nesting that carries meaning.
//!
//! They are committed in notes, so what this module computes is a stored format. It never hashes
//! a grammar's node names, and a released [`Scheme`] never changes: see
//! `docs/contributing/fingerprints.md`.

mod conditions;
mod digest;
mod facets;
mod findings;
mod lexed;
mod parts;
mod printer;
mod sketch;
mod strings;
mod substance;
mod surroundings;
mod tidying;
mod tokens;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

pub use facets::Facet;
pub use parts::RangePrints;
pub(crate) use printer::{Printer, Scan};
use regex::Regex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
pub use sketch::Sketch;
pub(crate) use tokens::Tokens;

use self::findings::{Role, WORD};
use crate::grammar::{GrammarError, SchemeSource, fault_in};
use crate::query::Query;
use crate::tree::Node;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(pub [u8; 32]);

/// What a second version adds to a symbol's fingerprints. Each is None where it would say nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Additions {
    /// The fingerprint if it had all its optional braces, and its imports in order.
    pub tidied: Option<Fingerprint>,
    /// The same with the bodies of its members.
    pub full_tidied: Option<Fingerprint>,
    /// Of what gives it its meaning from outside its tokens, such as an export or a condition.
    pub surroundings: Option<Fingerprint>,
    /// Whether all other code may use it. The notes on its members watch that.
    pub is_public: bool,
}

/// All that an anchor with one [`Watch`] compares of a symbol.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prints {
    pub written: Fingerprint,
    pub tidied: Fingerprint,
    pub surroundings: Option<Fingerprint>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Watch {
    /// For a class or namespace, all but the bodies of its functions.
    #[default]
    Default,
    All,
}

/// What a symbol, and the type that owns it, were called before a refactor.
#[derive(Debug, Clone, Copy)]
pub struct FormerNames<'n> {
    pub name: &'n str,
    pub owner: Option<&'n str>,
    /// Whether it went to another type, whose name was then a word like any other in it.
    pub has_moved: bool,
}

/// One version of one language's fingerprint.
pub struct Scheme {
    tag: &'static str,
    query: Query<Capture>,
    directives: Option<Regex>,
    read_literal: LiteralReader,
    read_condition: Option<ConditionReader>,
}

/// Gives the condition under which a whole file is compiled, spelt in one way, with the bytes of
/// the text that say it.
pub type ConditionReader = fn(path: &str, text: &str) -> Option<(String, Range<u32>)>;

/// Gives the value of a node captured as `@literal`, whatever its spelling.
pub type LiteralReader = for<'t> fn(Node<'t>) -> Vec<Piece<'t>>;

pub enum Piece<'t> {
    /// Counts as a token with this text.
    Word(String),
    /// Part of a string's value. Neighbouring parts are joined.
    Text(Vec<u8>),
    /// Code inside the literal.
    Code(Node<'t>),
    /// In a `@lexed` file: the pieces after it start at this offset.
    At(u32),
    /// The same, with a word that needs no copy.
    WordAt(u32, &'t str),
}

#[derive(Clone, Copy, PartialEq)]
enum Capture {
    Mark(Mark),
    Role(Role),
}

/// The captures that decide the tokens.
#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum Mark {
    /// Not a change.
    Ignore,
    /// Undoes `@ignore`.
    Keep,
    /// Where it starts and ends counts, so the brackets and separators around it need not.
    Nest,
    /// Undoes `@nest`.
    Flat,
    Literal,
    /// On the root: the reader of literals gives every token of the file.
    Lexed,
    /// A function's body, which its class does not watch.
    Body,
    /// A name that never means the symbol itself, as after a dot.
    Foreign,
    /// A bare name that is called.
    Callee,
    /// A method name that is called on the `@receiver`, two tokens before.
    MethodCallee,
    /// A word that stands for the receiver in the declaration that holds it.
    Receiver,
    /// A bare name that is called, where that can mean a method of the receiver.
    MemberCallee,
    /// On the root: a semicolon that the grammar hides is no token.
    Unseparated,
}

impl FromStr for Capture {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.parse().map(Self::Mark).or_else(|_| name.parse().map(Self::Role))
    }
}

impl Scheme {
    pub(crate) fn new(
        language: &tree_sitter::Language,
        source: &SchemeSource,
    ) -> Result<Self, GrammarError> {
        let file = format!("fingerprint {}", source.tag);
        let query = Query::new(language, &source.query).map_err(fault_in(&file))?;
        if let Some(key) = query.property_keys().find(|key| *key != WORD) {
            return Err(fault_in(&file)(format!("unknown property `{key}`")));
        }
        Ok(Self {
            tag: source.tag,
            query,
            directives: source.directives.map(Regex::new).transpose().map_err(fault_in(&file))?,
            read_literal: source.read_literal,
            read_condition: source.read_condition,
        })
    }

    pub fn tag(&self) -> &'static str {
        self.tag
    }
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(out, "{byte:02x}"))
    }
}
