//! Lists of declarations.

use shadowgraph_engine::api::{Found, Symbol, SymbolMatch};

use super::page::{Line, Page, column_width};
use super::style::{self, FAINT, PATH, PLAIN};
use super::wording::{LIST_ALL, count};

/// Each file's symbols, under its name.
pub fn outline(page: &mut Page, symbols: &[Symbol]) {
    let files: Vec<&[Symbol]> = symbols.chunk_by(|a, b| a.file == b.file).collect();
    for symbols in &files {
        page.say(PATH.bold(), &symbols[0].file);
        let width =
            column_width(symbols.iter().map(|symbol| style::symbol(&symbol.symbol).width()));
        for symbol in symbols.iter() {
            let label = Line::new(FAINT, format_args!("{:>4}  ", symbol.line))
                .join(style::symbol(&symbol.symbol).into_cell(width));
            page.line_with_summary(label, PLAIN, &symbol.signature);
        }
        page.gap();
    }
    let (symbols, files) = (count(symbols.len(), "symbol"), count(files.len(), "file"));
    page.say(PLAIN, format_args!("{symbols} in {files}"));
}

pub fn found(page: &mut Page, found: &Found) {
    if found.symbols.is_empty() {
        page.say(PLAIN, "No symbols match.");
        let suggestions = found.suggestions.iter();
        page.table(2, suggestions.map(|target| [Line::new(FAINT, "perhaps ").then(PATH, target)]));
    }
    for symbol in &found.symbols {
        declaration(page, symbol, Line::default());
    }
    if found.symbols.len() < found.total as usize {
        page.gap();
        let (listed, total) = (found.symbols.len(), count(found.total, "symbol"));
        page.hint(format_args!("These are the best {listed} of {total}. {LIST_ALL}"));
    }
}

pub fn definitions(page: &mut Page, matches: &[SymbolMatch]) {
    list(page, matches, "No definition was found in this workspace.");
}

pub fn implementations(page: &mut Page, matches: &[SymbolMatch]) {
    list(page, matches, "No implementation was found in this workspace.");
}

fn list(page: &mut Page, matches: &[SymbolMatch], if_empty: &str) {
    if matches.is_empty() {
        page.say(PLAIN, if_empty);
    }
    for found in matches {
        declaration(page, &found.symbol, style::confidence(found.confidence));
    }
}

fn declaration(page: &mut Page, symbol: &Symbol, mark: Line) {
    page.line(style::place(Some(&symbol.symbol), &symbol.file, symbol.line).beside(mark));
    match &symbol.body {
        Some(body) => {
            body.lines().for_each(|line| page.line(Line::indent(2).then(PLAIN, line)));
            page.gap();
        }
        None if symbol.signature.is_empty() => {}
        None => page.line_with_summary(Line::indent(2), FAINT, &symbol.signature),
    }
}
