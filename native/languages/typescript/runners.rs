//! Jest and Vitest, which take files and one pattern for the titles in all of them.

use shadowgraph_syntax::{Symbol, SymbolKind};

use crate::runner::{EMPTY_NAME, NO_SELECTION, Runner, Selection, TestFile, any_of};

/// Any text, line breaks included.
const ANYTHING: &str = "[^]*";

pub static VITEST: Runner = Runner {
    name: "vitest",
    family: "ecmascript",
    can_run: |_| true,
    whole_suite: NO_SELECTION,
    arguments: files_and_titles,
};

pub static JEST: Runner = Runner {
    name: "jest",
    // Without the flag, each path is a regular expression.
    arguments: |selection| [vec!["--runTestsByPath".into()], files_and_titles(selection)].concat(),
    ..VITEST
};

fn files_and_titles(selection: &Selection) -> Vec<String> {
    let mut arguments = selection.each(|file, _| file.argument.clone());
    if let Some(titles) = selection.each(full_title).into_iter().collect::<Option<Vec<_>>>() {
        arguments.extend(["-t".into(), any_of(&titles, EMPTY_NAME)]);
    }
    arguments
}

/// None for a whole file. Suites whose titles are computed may stand before and between the known ones.
fn full_title(file: &TestFile, nesting: &[&Symbol]) -> Option<String> {
    let titled: Vec<_> = nesting.iter().filter(|it| it.name.kind == SymbolKind::Test).collect();
    let callee = file.text_from(titled.last()?).split('(').next()?;
    let is_suite = ["describe", "suite", "context"].iter().any(|word| callee.contains(word));
    let literal = |symbol: &Symbol| &file.text.as_str()[file.text.offset(symbol.name_start)..];
    let titles = titled.iter().map(|symbol| title_pattern(literal(symbol)));
    let titles = titles.collect::<Option<Vec<_>>>()?.join(ANYTHING);
    Some(if is_suite { titles } else { titles + "$" })
}

/// Given the text from a literal's opening quote. The pattern has no space or quote, whatever the
/// title has, and after the first hole or escape it matches anything.
fn title_pattern(literal: &str) -> Option<String> {
    let quote = literal.chars().next().filter(|first| "'\"`".contains(*first))?;
    let rest = &literal[1..];
    // `%s` and `$name` are filled in by a parameterised test.
    let (known, after) = rest.split_at(rest.find([quote, '\\', '$', '%', '\n'])?);
    let mut pattern = String::new();
    for character in known.trim().chars() {
        match character.len_utf16() {
            1 if character.is_alphanumeric() => pattern.push(character),
            units => pattern += &".".repeat(units),
        }
    }
    let is_whole = after.starts_with(quote) && !known.ends_with(char::is_whitespace);
    Some(if is_whole { pattern } else { pattern + ANYTHING })
}
