//! Symbols: the declarations that have a name and can carry a note.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::facts::Flags;
use crate::fingerprint::{Additions, Fingerprint, Prints, Sketch, Watch};
use crate::text::Position;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    pub name: SymbolName,
    /// The index of the enclosing symbol in the file's list. 0 is the module itself.
    pub parent: u32,
    /// The whole declaration, with its decorators and modifiers.
    pub start: Position,
    pub end: Position,
    pub name_start: Position,
    pub signature: String,
    /// For a method of an anonymous class: the field or variable that holds its object.
    pub holder: Option<String>,
    pub flags: Flags,
    pub fingerprint: Fingerprint,
    /// With the bodies of its members, if that makes a difference.
    pub full_fingerprint: Option<Fingerprint>,
    pub additions: Additions,
    pub sketch: Sketch,
    /// If it declares routes: the fingerprint of its other code. No note stores this.
    pub apart_from_routes: Option<Fingerprint>,
}

/// Written `kind:Outer.inner`, with `~2` and so on for later declarations of one name in a file.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SymbolName {
    pub kind: SymbolKind,
    pub qualified: String,
    /// From 1.
    pub ordinal: u32,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum SymbolKind {
    /// The code of a file that is in no other symbol.
    Module,
    Namespace,
    Function,
    Method,
    Class,
    Interface,
    Type,
    Enum,
    Const,
    Var,
    /// A test or suite that is declared by a call with a title.
    Test,
    /// An HTTP method and a path, as in `GET /books/{id}`. Its dots separate nothing.
    Route,
    /// A field, a property, a class attribute or a member of an enum.
    Field,
    /// An entry of a data file, or an item of a list there.
    Key,
    /// A heading, with the text under it.
    Section,
    Table,
    /// Lines that someone selected, named `10-14` after where they are.
    Lines,
}

impl Symbol {
    /// Whether reading or writing a member of its name runs it.
    pub fn is_accessor(&self) -> bool {
        self.flags.intersects(Flags::GETTER | Flags::SETTER)
    }

    pub fn watched(&self, watch: Watch) -> Fingerprint {
        match watch {
            Watch::Default => self.fingerprint,
            Watch::All => self.full_fingerprint.unwrap_or(self.fingerprint),
        }
    }

    pub fn prints(&self, watch: Watch) -> Prints {
        let (written, Additions { tidied, full_tidied, surroundings, .. }) =
            (self.watched(watch), self.additions);
        let tidied = full_tidied.filter(|_| watch == Watch::All).or(tidied);
        Prints { written, tidied: tidied.unwrap_or(written), surroundings }
    }
}

impl SymbolKind {
    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Method)
    }

    pub fn is_type(self) -> bool {
        matches!(self, Self::Class | Self::Interface | Self::Type | Self::Enum)
    }

    /// Whether it is left out of the graph, and only read from its file when it is asked for.
    pub fn is_part(self) -> bool {
        matches!(self, Self::Field | Self::Key | Self::Section | Self::Table | Self::Lines)
    }

    /// Whether a refactor can plausibly turn one into the other.
    pub fn is_akin_to(self, other: Self) -> bool {
        let is_value = |kind: Self| matches!(kind, Self::Const | Self::Var);
        self == other
            || self.is_callable() && other.is_callable()
            || self.is_type() && other.is_type()
            || is_value(self) && is_value(other)
    }
}

impl SymbolName {
    /// The last part: `login` of `method:AuthService.login`.
    pub fn simple(&self) -> &str {
        &self.qualified[self.qualifier().map_or(0, |qualifier| qualifier.len() + 1)..]
    }

    /// All but the last part.
    pub fn qualifier(&self) -> Option<&str> {
        let parts = self.qualified.rsplit_once('.').filter(|_| self.kind != SymbolKind::Route);
        parts.map(|(qualifier, _)| qualifier)
    }

    /// The simple name of the type that a method belongs to.
    pub fn owner(&self) -> Option<&str> {
        self.qualifier().filter(|_| self.kind == SymbolKind::Method)?.rsplit('.').next()
    }

    /// Takes `~2` off the end of a name.
    pub fn split_ordinal(text: &str) -> (&str, Option<u32>) {
        match text.rsplit_once('~').map(|(name, digits)| (name, digits.parse())) {
            Some((name, Ok(ordinal @ 1..))) => (name, Some(ordinal)),
            _ => (text, None),
        }
    }
}

impl fmt::Display for SymbolName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.kind, self.qualified)?;
        if self.ordinal > 1 { write!(out, "~{}", self.ordinal) } else { Ok(()) }
    }
}

impl FromStr for SymbolName {
    type Err = strum::ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (kind, rest) = text.split_once(':').ok_or(strum::ParseError::VariantNotFound)?;
        let (qualified, ordinal) = Self::split_ordinal(rest);
        Ok(Self { kind: kind.parse()?, qualified: qualified.into(), ordinal: ordinal.unwrap_or(1) })
    }
}
