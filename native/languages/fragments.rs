//! Python and JavaScript declarations that were stored without their decorators, their `export` and
//! their class, as the earlier ShadowGraph stored them.

use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_syntax::Symbol;
use shadowgraph_syntax::text::Position;

/// The text to put before and after the declaration, so that it parses by itself.
pub fn surroundings(source: &str, class: Option<&str>) -> (String, &'static str) {
    match class {
        None => (String::new(), "\n"),
        Some(class) if source.starts_with("def ") || source.starts_with("async def ") => {
            (format!("class {class}:\n    "), "\n")
        }
        Some(class) => (format!("class {class} {{\n  "), "\n}\n"),
    }
}

/// The part of today's declaration, in `text`, that would have been stored.
pub fn stored_part(source: &str, today: &Symbol, text: &str) -> std::ops::Range<usize> {
    let start = stored_start(source, today, text);
    start..offset(text, today.end).max(start)
}

/// Where in today's declaration the part begins that would have been stored.
fn stored_start(source: &str, today: &Symbol, text: &str) -> usize {
    static LEFT_OUT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"^\s*(@[\w.]+(\(.*\))?\s+)*(export\s+(default\s+)?)?(?<keyword>(const|let|var)\s+)?",
        )
        .expect("the pattern is valid")
    });
    let (start, name) = (offset(text, today.start), offset(text, today.name_start));
    let name_line = offset(text, Position { column: 1, ..today.name_start });
    if source.starts_with('@') {
        return text[start..]
            .find('@')
            .map(|at| start + at)
            .filter(|&at| at < name)
            .unwrap_or(start);
    }
    let from = start.max(name_line).min(name);
    let Some(found) = LEFT_OUT.captures(&text[from..name]) else { return from };
    let stored_keyword = found.name("keyword").filter(|_| !source.starts_with(today.name.simple()));
    from + stored_keyword.map_or(found.get_match().end(), |keyword| keyword.start())
}

/// The lines after the first kept their indentation. If the file's has grown since, a body that is
/// not in braces would fall out of its declaration.
pub fn indented(source: &str, before: &str) -> String {
    let margin = |line: &str| line.len() - line.trim_start().len();
    let line = before.rsplit('\n').next().unwrap_or_default();
    let body = source.lines().skip(1).find(|line| !line.trim().is_empty());
    match body.is_some_and(|body| margin(body) <= margin(line)) && !source.ends_with('}') {
        true => source.replace('\n', &format!("\n{}", &line[..margin(line)])),
        false => source.to_owned(),
    }
}

fn offset(text: &str, Position { line, column }: Position) -> usize {
    let lines = text.split_inclusive('\n').take(line.saturating_sub(1) as usize);
    let (start, mut units): (usize, _) = (lines.map(str::len).sum(), 1);
    let within = text[start..].find(|character: char| {
        let is_reached = units >= column;
        units += character.len_utf16() as u32;
        is_reached
    });
    within.map_or(text.len(), |within| start + within)
}
