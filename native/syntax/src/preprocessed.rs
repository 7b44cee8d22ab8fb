//! What stands in for a preprocessor, in languages whose macros keep a grammar from reading them.

use std::ops::Range;

pub type Preprocess = fn(text: &str) -> Preprocessed;

#[derive(Default)]
pub struct Preprocessed {
    /// Of the same length as the file's. The grammar reads this instead.
    pub text: String,
    pub attachments: Vec<Attachment>,
    /// Each one that ends up hidden from the grammar is still a use.
    pub names: Vec<SpeltName>,
    /// Code that the usual build leaves out. What it declares is flagged as a fallback.
    pub unusual: Vec<Range<u32>>,
    /// The parts of that which are for another system or compiler, and so not merely optional.
    pub foreign: Vec<Range<u32>>,
    /// Each branch of a conditional but the first, with its index, inner ones first. That is part
    /// of a declaration's fingerprint, since the same text means something else in another branch.
    pub later_branches: Vec<(Range<u32>, u32)>,
    /// Definitions of macros that the file has undefined first. They are flagged as overrides.
    pub replacements: Vec<Range<u32>>,
    pub branches: Vec<Branch>,
    /// The sorted names of macros that stand for more than one statement, so that braces around a
    /// use of one change its meaning.
    pub loose_macros: Vec<String>,
    /// It has hidden a declaration's name. The file needs its mends, even if it has no errors.
    pub is_misread: bool,
}

/// A line that opens a branch of a conditional. It counts in the fingerprints of what is declared
/// after it in that conditional.
pub struct Branch {
    /// Spelt in one way, whatever its layout.
    pub condition: String,
    pub line: Range<u32>,
    /// The whole conditional.
    pub choice: Range<u32>,
}

/// Hidden text that belongs to a declaration: the one that starts, or ends, at `from` reaches `to`.
#[derive(Clone, Copy)]
pub struct Attachment {
    pub from: u32,
    pub to: u32,
}

/// A word that looks like the use of a name.
pub struct SpeltName {
    pub qualifiers: Vec<Range<u32>>,
    pub name: Range<u32>,
    pub is_called: bool,
}

impl Preprocessed {
    pub(crate) fn later_branch_at(&self, offset: u32) -> Option<u32> {
        let found = self.later_branches.iter().find(|(range, _)| range.contains(&offset));
        found.map(|(_, index)| *index)
    }

    /// Forgets the names that are still there in the text that was parsed.
    pub(crate) fn keep_hidden_names(&mut self, original: &str, parsed: &str) {
        let differs = |part: &Range<u32>| {
            let bytes = part.start as usize..part.end as usize;
            original.as_bytes().get(bytes.clone()) != parsed.as_bytes().get(bytes)
        };
        self.names.retain(|each| differs(&each.name));
    }
}
