//! A note as it is stored.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use shadowgraph_syntax::{Fingerprint, Sketch, SymbolKind, SymbolName, Watch};

use crate::format::Fields;
use crate::matching::{Bearings, Lookalikes, Namesakes};
use crate::parts::PartRecord;
use crate::{CheckRecord, RepoPath};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NoteRecord {
    pub kind: Kind,
    pub severity: Option<Severity>,
    pub confidence: Option<Certainty>,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The client, if a coding agent wrote it.
    pub agent: Option<String>,
    /// The key of the suggestion that it was accepted from.
    pub suggestion: Option<String>,
    pub archived: bool,
    pub supersedes: Option<NoteId>,
    pub created: Option<Timestamp>,
    /// When the text last changed.
    pub edited: Option<Timestamp>,
    pub edited_by: Option<String>,
    pub checks: Vec<CheckRecord>,
    /// With none, the note is about the whole workspace.
    pub anchors: Vec<AnchorRecord>,
    pub text: String,
    /// What a later version or a person added. It is written back.
    pub unknown: Fields,
    pub comments: Vec<String>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Kind {
    #[default]
    Thought,
    Constraint,
    Decision,
    Pattern,
    Requirement,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Certainty {
    Low,
    Medium,
    High,
}

/// The gravest first.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Severity {
    Critical,
    #[strum(to_string = "high", serialize = "error")]
    High,
    #[strum(to_string = "medium", serialize = "warning")]
    Medium,
    #[strum(to_string = "low", serialize = "info")]
    Low,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnchorRecord {
    pub place: Place,
    pub watch: Watch,
    /// None for an anchor that was written by hand.
    pub confirmed: Option<Confirmation>,
    pub unknown: Fields,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Place {
    Symbol(RepoPath, SymbolName),
    File(RepoPath),
    Folder(RepoPath),
}

/// What the note's author, or whoever last confirmed it, saw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Confirmation {
    pub by: Option<String>,
    pub at: Option<Timestamp>,
    /// The symbol's qualified name then. `sync` changes the place, but not this.
    pub name: Option<String>,
    pub fingerprint: StoredFingerprint,
    pub soundness: Soundness,
    pub sketch: Option<Sketch>,
    pub lookalikes: Lookalikes,
    pub namesakes: Option<Namesakes>,
    pub bearings: Option<Bearings>,
    /// Only for a field, a key, a section, a table or chosen lines.
    pub part: Option<Box<PartRecord>>,
    pub unknown: Fields,
}

/// Where there were syntax errors. Those may be the grammar's fault and so never go away, and
/// must not hide the status for good.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(ascii_case_insensitive)]
pub enum Soundness {
    #[default]
    #[strum(serialize = "none")]
    Sound,
    #[strum(serialize = "file")]
    ErrorsInFile,
    #[strum(serialize = "symbol")]
    ErrorsInSymbol,
}

/// Written `py1:0123…`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredFingerprint {
    /// The language and version.
    pub scheme: String,
    /// Of the code as it is written. An anchor finds its code by this alone.
    pub digest: Digest,
    pub additions: StoredAdditions,
}

/// What a second version also compares. Each is None where it would say nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredAdditions {
    /// Of the code with all its optional braces, and its imports in order.
    pub tidied: Option<Digest>,
    pub surroundings: Option<Digest>,
    /// Of what the symbol's own file does not show, such as methods that are apart from their type.
    pub elsewhere: Option<Digest>,
    /// For a member that is not private: whether all that holds it was public.
    pub has_public_owner: Option<bool>,
}

/// The first 128 bits of a fingerprint.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(u128);

/// The name of a note's file, less `.md`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NoteId(String);

impl Severity {
    /// That of a constraint which states none.
    pub const USUAL: Self = Self::High;
}

impl NoteRecord {
    /// None unless it is a constraint.
    pub fn severity_in_force(&self) -> Option<Severity> {
        (self.kind == Kind::Constraint).then(|| self.severity.unwrap_or(Severity::USUAL))
    }

    pub fn is_active_and_critical(&self) -> bool {
        !self.archived && self.severity_in_force() == Some(Severity::Critical)
    }

    /// When it was last written, edited or confirmed.
    pub fn last_touched(&self) -> Option<Timestamp> {
        let confirmations = self.anchors.iter().filter_map(|anchor| anchor.confirmed.as_ref()?.at);
        confirmations.chain(self.created).chain(self.edited).max()
    }
}

impl Kind {
    /// Of a note that does not give its kind.
    pub fn implied_by(has_severity: bool, has_confidence: bool) -> Self {
        match (has_severity, has_confidence) {
            (true, _) => Self::Constraint,
            (_, true) => Self::Decision,
            _ => Self::Thought,
        }
    }

    pub fn has_confidence(self) -> bool {
        matches!(self, Self::Decision | Self::Pattern)
    }
}

impl Place {
    pub fn path(&self) -> &RepoPath {
        match self {
            Self::Symbol(path, _) | Self::File(path) | Self::Folder(path) => path,
        }
    }

    pub fn symbol(&self) -> Option<&SymbolName> {
        if let Self::Symbol(_, name) = self { Some(name) } else { None }
    }

    /// The name of a field, a key, a section, a table or chosen lines.
    pub fn part(&self) -> Option<&SymbolName> {
        self.symbol().filter(|name| name.kind.is_part())
    }

    /// Whether a note that says `stored` need not be rewritten. Lines shift with every edit above them.
    pub fn is_told_by(&self, stored: &Self) -> bool {
        let is_lines = |place: &Self| place.symbol().is_some_and(|it| it.kind == SymbolKind::Lines);
        self == stored || is_lines(self) && is_lines(stored) && self.path() == stored.path()
    }
}

/// As a target.
impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.symbol() {
            Some(name) => write!(out, "{}#{name}", self.path()),
            None => self.path().fmt(out),
        }
    }
}

impl Digest {
    pub fn to_bytes(self) -> [u8; 16] {
        self.0.to_be_bytes()
    }

    /// Enough to tell a few symbols apart.
    pub(crate) fn short(self) -> u16 {
        (self.0 >> 112) as u16
    }
}

impl From<Fingerprint> for Digest {
    fn from(fingerprint: Fingerprint) -> Self {
        Self(fingerprint.0[..16].iter().fold(0, |digest, &byte| digest << 8 | u128::from(byte)))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

impl FromStr for Digest {
    type Err = ();

    fn from_str(hex: &str) -> Result<Self, ()> {
        u128::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 32).map(Self).ok_or(())
    }
}

impl StoredFingerprint {
    pub fn new(scheme: &str, digest: Digest) -> Self {
        Self { scheme: scheme.to_ascii_lowercase(), digest, additions: StoredAdditions::default() }
    }
}

/// Without the additions, which have keys of their own.
impl fmt::Display for StoredFingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.scheme, self.digest)
    }
}

impl FromStr for StoredFingerprint {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (scheme, hex) = text.split_once(':').ok_or(())?;
        Ok(Self::new(scheme, hex.parse()?))
    }
}

impl NoteId {
    const LENGTH: usize = 10;
    const MAX_LENGTH: usize = 100;

    /// Lower case only, for file systems that ignore case, and without vowels, so that no id spells
    /// a word or is mistaken for a symbol.
    pub fn from_random(mut random: u64) -> Self {
        const ALPHABET: &[u8] = b"bcdfghjkmnpqrstvwxz0123456789";
        const LETTERS: u64 = 19;
        let mut next = |choices: u64| {
            let character = char::from(ALPHABET[(random % choices) as usize]);
            random /= choices;
            character
        };
        Self(
            (0..Self::LENGTH)
                .map(|index| next(if index == 0 { LETTERS } else { ALPHABET.len() as u64 }))
                .collect(),
        )
    }

    /// People may name a note's file themselves.
    pub fn new(text: &str) -> Option<Self> {
        let is_safe = |each: char| each.is_ascii_alphanumeric() || matches!(each, '-' | '_');
        let starts_well = text.starts_with(|first: char| first.is_ascii_alphanumeric());
        (starts_well && text.len() <= Self::MAX_LENGTH && text.chars().all(is_safe))
            .then(|| Self(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for NoteId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
