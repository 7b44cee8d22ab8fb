//! Fingerprints: a SHA-256 over a declaration's tokens and the nesting that carries meaning.
//!
//! They are committed in notes, so what this module computes is a stored format. It never hashes
//! a grammar's node names, and a released [`Scheme`] never changes: see
//! `docs/contributing/fingerprints.md`.

mod digest;
mod lexed;
mod sketch;
mod strings;
mod tokens;

use std::fmt;

use regex::Regex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
pub use sketch::Sketch;
pub(crate) use tokens::Tokens;

use crate::grammar::{GrammarError, SchemeSource, fault_in};
use crate::query::Query;
use crate::tree::Node;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u8; 32]);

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
}

/// One version of one language's fingerprint.
pub struct Scheme {
    tag: &'static str,
    query: Query<Mark>,
    directives: Option<Regex>,
    read_literal: LiteralReader,
}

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
}

/// The captures of a fingerprint query.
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
}

impl Scheme {
    pub(crate) fn new(
        language: &tree_sitter::Language,
        source: &SchemeSource,
    ) -> Result<Self, GrammarError> {
        let file = format!("fingerprint {}", source.tag);
        Ok(Self {
            tag: source.tag,
            query: Query::new(language, &source.query).map_err(fault_in(&file))?,
            directives: source.directives.map(Regex::new).transpose().map_err(fault_in(&file))?,
            read_literal: source.read_literal,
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
