//! Works out the text of a file with one symbol replaced, or why that would break it.

use std::ops::Range;

use shadowgraph_languages::Language;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{ParsedFile, Symbol, SymbolName};

use super::indentation::{Indentation, indent_of, may_hang, reindent, step_of};
use super::surroundings::{Modifiers, claim, line_start};
use crate::{Error, Result};

/// A change to a file's text that leaves it sound.
pub(super) struct Rewrite {
    pub range: Range<usize>,
    pub replacement: String,
    /// What the symbol has become, and its lines.
    pub heir: Symbol,
    pub excerpt: String,
    pub kept: Vec<String>,
}

/// One version of the file.
pub(super) struct Version<'l> {
    language: &'l Language,
    pub text: SourceText,
    pub symbols: Vec<Symbol>,
    errors: Vec<Range<usize>>,
    /// Where the language forbids what its grammar lets pass.
    misplaced: Vec<usize>,
    breaks_in_strings: Vec<usize>,
}

impl<'l> Version<'l> {
    pub fn parse(language: &'l Language, text: SourceText) -> Result<Self> {
        let parsed = ParsedFile::new(language.grammar()?, &text)
            .map_err(|cause| refusal("syntax_error", cause, "Edit the file another way."))?;
        let offsets = |all: Vec<u32>| all.into_iter().map(|at| at as usize).collect();
        let misplaced = language.definition.misplaced.map(|find| find(parsed.root()));
        Ok(Self {
            language,
            symbols: parsed.extract("").symbols,
            errors: parsed.errors().iter().map(|at| at.start as usize..at.end as usize).collect(),
            misplaced: offsets(misplaced.unwrap_or_default()),
            breaks_in_strings: offsets(parsed.breaks_in_strings()),
            text,
        })
    }

    pub fn excerpt(&self, symbol: &Symbol) -> String {
        self.text.lines(symbol.start.line, symbol.end.line)
    }

    pub fn rewrite(&self, old: &Symbol, code: &str, drop_modifiers: bool) -> Result<Rewrite> {
        if old.flags.contains(Flags::BROKEN) {
            return Err(refusal(
                "syntax_error",
                format!("{} has a syntax error, which hides where it ends", old.name),
                "Repair it by editing the file, then add the thought.",
            ));
        }
        let code = SourceText::new(code);
        let first_word = code.as_str().len() - code.as_str().trim_start().len();
        let code = code.as_str()[line_start(code.as_str(), first_word)..].trim_end();
        let (range, code) = claim(self.text.as_str(), self.extent(old), code);

        let base = indent_of(&self.text.as_str()[line_start(self.text.as_str(), range.start)..]);
        let step = step_of(self.code_lines(range.clone(), base).iter().map(String::as_str))
            .map(str::to_owned)
            .or_else(|| step_of(self.text.as_str().lines()).map(str::to_owned));
        let attempt = |code: &str| {
            let to = Indentation { base, step: step.as_deref() };
            let mut replacement = self.indented(&range, code, to)?;
            let (mut after, mut heir) = self.verified(old, &range, &replacement)?;
            let mut kept = Vec::new();
            if !drop_modifiers {
                let at = after.text.offset(heir.start) - range.start;
                kept =
                    carry_over(self.modifiers(old), after.modifiers(&heir), at, &mut replacement);
            }
            if !kept.is_empty() {
                (after, heir) = self.verified(old, &range, &replacement)?;
            }
            Ok(Rewrite {
                range: range.clone(),
                replacement,
                excerpt: after.excerpt(&heir),
                heir,
                kept,
            })
        };
        match may_hang(&code, base) {
            true => attempt(&format!("{base}{code}")).or_else(|_| attempt(&code)),
            false => attempt(&code),
        }
    }

    fn extent(&self, symbol: &Symbol) -> Range<usize> {
        self.text.offset(symbol.start)..self.text.offset(symbol.end)
    }

    fn modifiers(&self, symbol: &Symbol) -> Modifiers<'_> {
        let head = self.text.offset(symbol.start)..self.text.offset(symbol.name_start);
        Modifiers::of(self.text.as_str().get(head).unwrap_or_default())
    }

    /// For each line of the range, whether it starts inside a string.
    fn lines_in_strings(&self, range: Range<usize>) -> Vec<bool> {
        let breaks = self.text.as_str()[range.clone()].match_indices('\n');
        let later = breaks.map(|(at, _)| self.breaks_in_strings.binary_search(&(range.start + at)));
        std::iter::once(false).chain(later.map(|found| found.is_ok())).collect()
    }

    fn code_lines(&self, range: Range<usize>, base: &str) -> Vec<String> {
        let text = format!("{base}{}", &self.text.as_str()[range.clone()]);
        let lines = text.split('\n').zip(self.lines_in_strings(range));
        lines.filter(|(_, is_in_string)| !is_in_string).map(|(line, _)| line.to_owned()).collect()
    }

    fn with(&self, range: &Range<usize>, replacement: &str) -> Result<Self> {
        let mut text = self.text.as_str().to_owned();
        text.replace_range(range.clone(), replacement);
        Self::parse(self.language, SourceText::new(&text))
    }

    /// Without the first line's indent, which the file supplies.
    fn indented(&self, range: &Range<usize>, code: &str, to: Indentation) -> Result<String> {
        let from = Indentation { base: indent_of(code), step: None };
        // Only a parse can tell which lines are inside strings, and a rough fit is enough for that.
        let draft = reindent(code, from, to, |_| false);
        let draft = draft.trim_start();
        let in_strings =
            self.with(range, draft)?.lines_in_strings(range.start..range.start + draft.len());
        let is_in_string = |index: usize| in_strings.get(index) == Some(&true);
        let lines = code.split('\n').enumerate().filter(|(index, _)| !is_in_string(*index));
        let from = Indentation { step: step_of(lines.map(|(_, line)| line)), ..from };
        Ok(reindent(code, from, to, is_in_string).trim_start().to_owned())
    }

    /// The file after the change, and what the symbol has become in it.
    fn verified(
        &self,
        old: &Symbol,
        range: &Range<usize>,
        replacement: &str,
    ) -> Result<(Self, Symbol)> {
        let after = self.with(range, replacement)?;
        let written = range.start..range.start + replacement.len();
        if let Some(at) = after.fault(&written, self) {
            let at = replacement.floor_char_boundary(at.saturating_sub(written.start));
            let index = replacement[..at].matches('\n').count();
            let line = replacement.split('\n').nth(index).unwrap_or_default().trim();
            return Err(refusal(
                "syntax_error",
                format!("the new code does not parse, near its line {}: {line}", index + 1),
                "Correct it. Give the whole declaration, with no Markdown fence.",
            ));
        }
        let (replaced, neighbours_before) = self.divide(range);
        let (declared, neighbours) = after.divide(&written);
        let heir = heir(old, &declared)?.clone();
        let name = |symbol: &&Symbol| symbol.name.qualified.clone();
        if !neighbours_before.iter().map(name).eq(neighbours.iter().map(name)) {
            return Err(refusal(
                "changes_neighbours",
                "the new code would change what the rest of the file declares",
                "Give only this declaration, with its brackets and indentation balanced.",
            ));
        }
        let is_lost = |symbol: &&&Symbol| {
            symbol.parent == old.parent
                && symbol.name.qualified != old.name.qualified
                && declared.iter().all(|new| new.name.qualified != symbol.name.qualified)
        };
        if let Some(lost) = replaced.iter().find(is_lost) {
            return Err(refusal(
                "changes_neighbours",
                format!(
                    "the same declaration declares `{}`, which the new code drops",
                    lost.name.qualified
                ),
                "Give the whole declaration, with all of its names.",
            ));
        }
        let is_taken = |name: &SymbolName| {
            name.qualified != old.name.qualified
                && neighbours.iter().any(|other| other.name.qualified == name.qualified)
        };
        if let Some(twin) = declared.iter().find(|symbol| is_taken(&symbol.name)) {
            return Err(refusal(
                "duplicate_symbol",
                format!("the new code declares `{}`, which the file has", twin.name.qualified),
                "Leave it out, and replace each symbol by itself.",
            ));
        }
        Ok((after, heir))
    }

    /// Where the change broke the file. An error that was there before is not held against it.
    fn fault(&self, written: &Range<usize>, before: &Self) -> Option<usize> {
        let touches =
            |error: &&Range<usize>| error.start <= written.end && written.start <= error.end;
        let innermost = self.errors.iter().filter(touches).min_by_key(|error| error.len());
        let misplaced = self.misplaced.iter().find(|at| written.contains(at));
        let has_more = self.errors.len() > before.errors.len()
            || self.misplaced.len() > before.misplaced.len();
        innermost
            .map(|error| error.start)
            .or(misplaced.copied())
            .or(has_more.then_some(written.end))
    }

    /// The outermost symbols that start in the range, and all that start outside it.
    fn divide(&self, range: &Range<usize>) -> (Vec<&Symbol>, Vec<&Symbol>) {
        let [start, end] = [range.start, range.end].map(|offset| self.text.position(offset));
        let is_inside = |symbol: &Symbol| (start..end).contains(&symbol.name_start);
        let (mut inside, outside): (Vec<_>, Vec<_>) =
            self.symbols[1..].iter().partition(|symbol| is_inside(symbol));
        inside.retain(|each| each.parent == 0 || !is_inside(&self.symbols[each.parent as usize]));
        (inside, outside)
    }
}

/// The declaration of the same name, or else the only one of its sort.
fn heir<'s>(old: &Symbol, declared: &[&'s Symbol]) -> Result<&'s Symbol> {
    let namesakes = || declared.iter().filter(|each| each.name.qualified == old.name.qualified);
    // Of several overloads, the one with the body stands for the function.
    let same =
        namesakes().find(|each| !each.flags.contains(Flags::SIGNATURE)).or(namesakes().next());
    match (same, declared) {
        (Some(same), _) => Ok(same),
        (None, [only]) if only.name.kind.is_akin_to(old.name.kind) => Ok(only),
        (None, _) => {
            let names: Vec<String> = declared.iter().map(|each| each.name.to_string()).collect();
            let found = if names.is_empty() { "nothing".to_owned() } else { names.join(", ") };
            Err(refusal(
                "wrong_symbol",
                format!("in place of {}, the new code declares {found}", old.name),
                "Give that symbol's whole declaration, and not its class or only its body. To delete it, edit the file.",
            ))
        }
    }
}

/// Puts the modifiers that only the old code has before the declaration at `at`, and lists them.
fn carry_over(old: Modifiers, new: Modifiers, at: usize, code: &mut String) -> Vec<String> {
    let decorators = if new.decorators.is_empty() { old.decorators } else { "" };
    let export = if new.export.is_empty() { old.export } else { "" };
    code.insert_str(at + new.decorators.len(), export);
    code.insert_str(at, decorators);
    let kept = [decorators, export].into_iter().filter(|each| !each.is_empty());
    kept.map(|each| each.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn refusal(code: &'static str, reason: impl std::fmt::Display, hint: &str) -> Error {
    Error::new(code, format!("nothing was written: {reason}"), hint)
}
