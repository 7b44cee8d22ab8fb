//! Whether a file is still sound with new code in the place of one symbol.

use std::ops::Range;

use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::{Symbol, SymbolName};

use super::version::{Site, Version, refusal};
use crate::Result;
use crate::api::ErrorCode;

/// The file with new code in it.
pub(super) struct Draft<'l> {
    pub version: Version<'l>,
    pub written: Range<usize>,
    /// The index of what the symbol has become.
    pub heir: usize,
}

impl Draft<'_> {
    pub fn site(&self) -> Site<'_> {
        Site { version: &self.version, range: self.written.clone(), symbol: self.heir }
    }
}

pub(super) fn verified<'l>(site: &Site<'l>, replacement: &str) -> Result<Draft<'l>> {
    let (before, old) = (site.version, &site.version.symbols[site.symbol]);
    let after = before.with(&site.range, replacement)?;
    let written = site.range.start..site.range.start + replacement.len();
    if !before.is_all_code(&site.range) || !after.is_all_code(&written) {
        return Err(refusal(
            ErrorCode::ChangesNeighbours,
            "the new code would end the script that it is in",
            "Give only this declaration. In a string, write a closing tag as `<\\/script>`.",
        ));
    }
    if let Some(at) = fault(&after, &written, before) {
        let at = replacement.floor_char_boundary(at.saturating_sub(written.start));
        let index = replacement[..at].matches('\n').count();
        let line = replacement.split('\n').nth(index).unwrap_or_default().trim();
        return Err(refusal(
            ErrorCode::SyntaxError,
            format!("the new code does not parse, near its line {}: {line}", index + 1),
            "Correct it. Give the whole declaration, with no Markdown fence.",
        ));
    }
    if after.comment_at(written.end).is_some_and(|comment| comment.range.start < written.end) {
        return Err(refusal(
            ErrorCode::ChangesNeighbours,
            "the comment that ends the new code would swallow what follows it on that line",
            "Put the comment above the code.",
        ));
    }
    let (replaced, neighbours_before) = divide(before, &site.range);
    let (declared, neighbours) = divide(&after, &written);
    let heir = heir(old, &declared)?;
    let name = |symbol: &&Symbol| symbol.name.qualified.clone();
    if !neighbours_before.iter().map(name).eq(neighbours.iter().map(name)) {
        return Err(refusal(
            ErrorCode::ChangesNeighbours,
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
            ErrorCode::ChangesNeighbours,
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
            ErrorCode::DuplicateSymbol,
            format!("the new code declares `{}`, which the file has", twin.name.qualified),
            "Leave it out, and replace each symbol by itself.",
        ));
    }
    let heir = after.symbols.iter().take_while(|symbol| !std::ptr::eq(*symbol, heir)).count();
    Ok(Draft { version: after, written, heir })
}

/// Where the change broke the file. An error that was there before is not held against it.
fn fault(after: &Version, written: &Range<usize>, before: &Version) -> Option<usize> {
    let touches = |error: &&Range<usize>| error.start <= written.end && written.start <= error.end;
    let innermost = after.errors.iter().filter(touches).min_by_key(|error| error.len());
    let misplaced = after.misplaced.iter().find(|at| written.contains(at));
    let has_more =
        after.errors.len() > before.errors.len() || after.misplaced.len() > before.misplaced.len();
    innermost.map(|error| error.start).or(misplaced.copied()).or(has_more.then_some(written.end))
}

/// The outermost symbols that start in the range, and all that start outside it.
fn divide<'v>(version: &'v Version, range: &Range<usize>) -> (Vec<&'v Symbol>, Vec<&'v Symbol>) {
    let [start, end] = [range.start, range.end].map(|offset| version.text.position(offset));
    let is_inside = |symbol: &Symbol| (start..end).contains(&symbol.name_start);
    let (mut inside, outside): (Vec<_>, Vec<_>) =
        version.symbols[1..].iter().partition(|symbol| is_inside(symbol));
    inside.retain(|each| each.parent == 0 || !is_inside(&version.symbols[each.parent as usize]));
    // What a decorator's arguments declare is not the member of anything.
    let outermost = inside.clone();
    let is_in_head = |each: &Symbol| {
        outermost.iter().any(|it| it.start < each.start && each.end <= it.name_start)
    };
    inside.retain(|each| !is_in_head(each));
    (inside, outside)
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
                ErrorCode::WrongSymbol,
                format!("in place of {}, the new code declares {found}", old.name),
                "Give that symbol's whole declaration, and not its class or only its body. To delete it, edit the file.",
            ))
        }
    }
}
