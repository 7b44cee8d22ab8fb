//! Works out the text of a file with one symbol replaced, or why that would break it or lose
//! something.

use std::ops::Range;

use shadowgraph_syntax::Symbol;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::SourceText;

use super::counterparts::pair_up;
use super::heads::{self, Insertion};
use super::indentation::{Indentation, indent_at, line_start, may_hang, reindent, step_of};
use super::removals::Removals;
use super::soundness::{Draft, verified};
use super::surroundings::claim;
use super::version::{Site, Version, refusal};
use super::{comments, losses, statements};
use crate::Result;
use crate::api::{CodePiece, ErrorCode};
use crate::base::prose::indent_of;

/// A change to a file's text that leaves it sound.
pub(super) struct Rewrite {
    pub range: Range<usize>,
    pub replacement: String,
    /// What the symbol has become, and its lines.
    pub heir: Symbol,
    pub excerpt: String,
    pub kept: Vec<CodePiece>,
    pub removed: Vec<CodePiece>,
}

pub(super) fn rewrite(
    version: &Version,
    symbol: usize,
    code: &str,
    removals: &Removals,
) -> Result<Rewrite> {
    if version.symbols[symbol].flags.contains(Flags::BROKEN) {
        return Err(refusal(
            ErrorCode::SyntaxError,
            format!(
                "{} has a syntax error, which hides where it ends",
                version.symbols[symbol].name
            ),
            "Repair it by editing the file, then add the thought.",
        ));
    }
    let code = SourceText::new(code);
    let first_word = code.as_str().len() - code.as_str().trim_start().len();
    let code = code.as_str()[line_start(code.as_str(), first_word)..].trim_end();
    let (range, separator) = claim(version, symbol, code);
    let old = Site { version, range, symbol };

    let attempt = |code: &str| verified(&old, &fitted(&old, code, separator)?);
    let base = indent_at(old.source(), old.range.start);
    let mut draft = match may_hang(code, base, old.text().lines().last().unwrap_or_default()) {
        true => attempt(&format!("{base}{code}")).or_else(|_| attempt(code))?,
        false => attempt(code)?,
    };
    let mut kept = keep_heads(&old, &mut draft, removals)?;
    kept.extend(keep_on_statements(&old, &mut draft, removals));
    kept.extend(keep_comments(&old, &mut draft, removals));
    let new = draft.site();
    Ok(Rewrite {
        range: old.range.clone(),
        replacement: new.text().to_owned(),
        heir: draft.version.symbols[draft.heir].clone(),
        excerpt: draft.version.excerpt(draft.heir),
        kept,
        removed: losses::removed(&old, &new, &pair_up(&old, &new)),
    })
}

fn keep_heads<'l>(
    old: &Site<'l>,
    draft: &mut Draft<'l>,
    removals: &Removals,
) -> Result<Vec<CodePiece>> {
    let new = draft.site();
    let pairs = pair_up(old, &new);
    removals.check(old, &pairs)?;
    let (code, kept) = inserted(&new, heads::restore(old, &new, &pairs, removals));
    if !kept.is_empty() {
        *draft = verified(old, &code).map_err(|_| {
            let texts: Vec<String> = kept.iter().map(|it| format!("`{:.80}`", it.text)).collect();
            refusal(
                ErrorCode::SyntaxError,
                format!("the new code leaves out {}, which cannot be put back", texts.join(", ")),
                "Write each where it belongs, or name it in `remove`.",
            )
        })?;
    }
    Ok(kept)
}

fn keep_on_statements<'l>(
    old: &Site<'l>,
    draft: &mut Draft<'l>,
    removals: &Removals,
) -> Vec<CodePiece> {
    let new = draft.site();
    let (code, kept) = inserted(&new, statements::restore(old, &new, removals));
    if !kept.is_empty() {
        let Ok(fuller) = verified(old, &code) else { return Vec::new() };
        *draft = fuller;
    }
    kept
}

fn keep_comments<'l>(old: &Site<'l>, draft: &mut Draft<'l>, removals: &Removals) -> Vec<CodePiece> {
    let new = draft.site();
    let (code, kept) = inserted(&new, comments::restore(old, &new, &pair_up(old, &new), removals));
    if kept.is_empty() {
        return kept;
    }
    // The line may stand in markup now, where a comment would be text.
    let still_missing = comments::missing(old, &new).len() - kept.len();
    match verified(old, &code) {
        Ok(fuller) if comments::missing(old, &fuller.site()).len() <= still_missing => {
            *draft = fuller;
            kept
        }
        _ => Vec::new(),
    }
}

fn inserted(new: &Site, mut insertions: Vec<Insertion>) -> (String, Vec<CodePiece>) {
    insertions.sort_by_key(|insertion| insertion.at.start);
    let (mut code, mut kept, mut copied_to) = (String::new(), Vec::new(), new.range.start);
    for insertion in insertions {
        if copied_to <= insertion.at.start && insertion.at.end <= new.range.end {
            code.extend([&new.source()[copied_to..insertion.at.start], &insertion.text]);
            kept.extend(insertion.kept);
            copied_to = insertion.at.end;
        }
    }
    (code + &new.source()[copied_to..new.range.end], kept)
}

/// At the file's indentation, less that of the first line, which the file supplies.
fn fitted(old: &Site, code: &str, separator: &str) -> Result<String> {
    let step_in = |range| {
        let lines = old.version.lines(range).filter(|line| old.version.starts_with_code(*line));
        step_of(lines.map(|(_, line)| line))
    };
    let step = step_in(old.range.clone()).or_else(|| step_in(0..old.source().len()));
    let to = Indentation { base: indent_at(old.source(), old.range.start), step };
    let from = Indentation { base: indent_of(code), step: None };

    // Only a parse can tell strings and comments from code, and a rough fit is enough for that.
    let rough = reindent(code, from, to, |_| false);
    let written = old.range.start..old.range.start + rough.trim_start().len();
    let parsed = old.version.with(&old.range, rough.trim_start())?;
    let lines: Vec<(usize, &str)> = parsed.lines(written.clone()).collect();
    let is_in_string = |index: usize| {
        index > 0 && lines.get(index).is_some_and(|(start, _)| parsed.starts_in_string(*start))
    };
    let own = code.split('\n').zip(&lines).filter(|(_, line)| parsed.starts_with_code(**line));
    let from = Indentation { step: step_of(own.map(|(line, _)| line)), ..from };
    let mut code = reindent(code, from, to, is_in_string).trim_start().to_owned();

    let comment = parsed.comment_at(written.end.saturating_sub(1));
    let comment_length = comment.map_or(0, |it| written.end.saturating_sub(it.range.start));
    let end =
        code[..code.floor_char_boundary(code.len().saturating_sub(comment_length))].trim_end();
    if !end.ends_with(separator) {
        code.insert_str(end.len(), separator);
    }
    Ok(code)
}
