//! From text to a tree, past what a grammar misreads.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::time::Duration;

use tree_sitter::{ParseOptions, Parser};

use crate::deadline::Deadline;
use crate::grammar::Grammar;
use crate::mending::Mending;
use crate::preprocessed::Preprocessed;
use crate::settings::Family;
use crate::text::stray_bytes;
use crate::tree::Tree;

/// Real files of several megabytes take about a second.
const PARSE_TIME_LIMIT: Duration = Duration::from_secs(20);
/// Hiding one misread construct can uncover the next.
const MASK_ROUNDS: usize = 6;

#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("parsing it took more than {} seconds", PARSE_TIME_LIMIT.as_secs())]
pub struct ParseTimeout;

/// Its offsets are those of the file's text, whatever the grammar was shown.
pub(crate) struct Reading {
    pub tree: Tree,
    pub preprocessed: Preprocessed,
}

/// All its readings share one time limit.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'g> {
    grammar: &'g Grammar,
    deadline: Deadline,
}

impl<'g> Reader<'g> {
    pub fn new(grammar: &'g Grammar) -> Self {
        Self { grammar, deadline: Deadline::after(PARSE_TIME_LIMIT) }
    }

    /// The first that has no errors, or else the one that is least in error.
    pub fn best(self, text: &str) -> Result<Reading, ParseTimeout> {
        let mut best = self.mended(text, text)?;
        if best.tree.errors().is_empty() {
            return Ok(best);
        }
        for respelt in stray_bytes::respellings(text) {
            match self.mended(text, &respelt) {
                Ok(next) if next.tree.errors().is_empty() => return Ok(next),
                Ok(next) if next.bytes_in_error() < best.bytes_in_error() => best = next,
                _ => {}
            }
        }
        Ok(best)
    }

    /// Notes depend on every result here, even where it has errors.
    pub fn unmended(self, text: &str) -> Result<Reading, ParseTimeout> {
        self.read(text, &Mending::new(self, text))
    }

    fn mended(self, text: &str, spelling: &str) -> Result<Reading, ParseTimeout> {
        let mut mending = Mending::new(self, spelling);
        let unmended = self.read(text, &mending)?;
        if !unmended.tree.errors().is_empty() || unmended.preprocessed.is_misread {
            (self.grammar.mend)(&mut mending);
        }
        if mending.is_empty() {
            return Ok(unmended);
        }
        Ok(self.read(text, &mending).unwrap_or(unmended))
    }

    pub fn read(self, text: &str, mending: &Mending) -> Result<Reading, ParseTimeout> {
        let (grammar, insertions) = (self.grammar, mending.insertions());
        let overwritten = mending.overwritten();
        let preprocess = mending.preprocess.or(grammar.preprocess);
        let mut preprocessed = preprocess.map(|run| run(overwritten)).unwrap_or_default();
        let prepared = std::mem::take(&mut preprocessed.text);
        let mut seen =
            insertions.added_to(if prepared.len() == text.len() { &prepared } else { overwritten });
        let mut tree = self.parse(&seen)?;
        for _ in 0..MASK_ROUNDS {
            let mask = grammar.mask.filter(|_| !tree.errors().is_empty());
            let next = mask
                .and_then(|mask| mask(&seen, tree.errors()))
                .or_else(|| self.blank_out(&tree, &seen));
            let Some(next) = next.filter(|next| next.len() == seen.len()) else { break };
            tree = self.parse(&next)?;
            seen = next.into();
        }
        if !insertions.is_empty() {
            tree.move_offsets(|offset| insertions.offset_without(offset));
        }
        tree.adopt(&grammar.settings.trailing_parts);
        tree.attach(&preprocessed.attachments);
        preprocessed.keep_hidden_names(text, &insertions.taken_from(&seen));
        Ok(Reading { tree, preprocessed })
    }

    fn blank_out(self, tree: &Tree, text: &str) -> Option<String> {
        let (root, mut blanked) = (tree.root(text), None);
        self.grammar.blank.each_match(root, |found| {
            for token in found.known().map(|(_, id)| root.at(id)) {
                let range = token.start() as usize..token.end() as usize;
                blanked
                    .get_or_insert_with(|| text.to_owned())
                    .replace_range(range.clone(), &" ".repeat(range.len()));
            }
        });
        blanked
    }

    fn parse(self, text: &str) -> Result<Tree, ParseTimeout> {
        thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
        let Self { grammar, deadline } = self;
        PARSER.with_borrow_mut(|parser| {
            // This also resets the parser, which would otherwise resume a parse that timed out.
            parser
                .set_language(&grammar.language)
                .expect("grammars are built with this tree-sitter");
            let mut keep_going = |_: &_| match deadline.has_passed() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            // A preprocessor line needs its line end, even as the last of the file. Ruby has no
            // such lines, and `rb1` reads a heredoc that ends the file without one.
            let has_directives =
                grammar.preprocess.is_some() && grammar.settings.family != Family::Ruby;
            let lacks_end = has_directives && !text.ends_with('\n');
            let parsed = parser.parse_with_options(
                &mut |offset, _| match lacks_end && offset == text.len() {
                    true => b"\n".as_slice(),
                    false => text.as_bytes().get(offset..).unwrap_or_default(),
                },
                None,
                Some(ParseOptions::new().progress_callback(&mut keep_going)),
            );
            Ok(Tree::copy(&parsed.ok_or(ParseTimeout)?, &grammar.language, text.len()))
        })
    }
}

impl Reading {
    fn bytes_in_error(&self) -> usize {
        self.tree.errors().iter().map(|error| error.len().max(1)).sum()
    }
}
