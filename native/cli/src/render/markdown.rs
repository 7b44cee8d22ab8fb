//! The impact of a change as Markdown, and the parts that a pull request's comment shares with it.

use shadowgraph_engine::api::{
    BlindSpot, ChangedSymbol, Confidence, FileProblem, GraphNode, Impact, ImpactNote, NoteWord,
    Status,
};

use super::escape::{markdown_block, markdown_span as code};
use super::wording::{self, UNCOMPARED, UNTRACED, count, heading, short_commit};

/// GitHub scrolls a code block sideways instead of wrapping it.
const NOTE_WIDTH: usize = 100;
/// Where room is short, text is cut to this many bytes.
const BRIEF_BLOCK_BYTES: usize = 1000;
const BRIEF_SPAN_BYTES: usize = 240;

pub fn impact(impact: &Impact, shows_doubt: bool) -> String {
    let since = impact.base.as_deref().map(|base| format!(" since {}", code(short_commit(base))));
    let mut blocks = vec![format!("## Impact of the changes{}", since.unwrap_or_default())];

    let files = impact.other_files.iter().map(|file| format!("- changed {}", code(file)));
    let changes: Vec<String> = impact.changed.iter().map(changed_item).chain(files).collect();
    if !changes.is_empty() {
        blocks.extend([format!("### Changed ({})", changes.len()), changes.join("\n")]);
    } else if impact.uncompared.is_empty() {
        blocks.push("No code has changed, formatting aside.".into());
    }
    if !impact.uncompared.is_empty() {
        let items: Vec<_> = impact.uncompared.iter().map(|it| uncompared_item(it, code)).collect();
        let title = format!("### Not compared ({})", items.len());
        blocks.extend([title, items.join("\n"), UNCOMPARED.into()]);
    }
    if !impact.notes.is_empty() {
        blocks.push(format!("### Notes ({})", impact.notes.len()));
        blocks.extend(impact.notes.iter().map(|each| note(each, block, code)));
    }
    let lists = [
        ("Dependents", &impact.dependents, impact.total_dependents),
        ("Tests", &impact.tests, impact.total_tests),
    ];
    for (title, nodes, total) in lists.into_iter().filter(|(.., total)| *total > 0) {
        blocks.push(format!("### {}", heading(title, nodes.len(), total)));
        blocks.push(nodes.iter().map(node_item).collect::<Vec<_>>().join("\n"));
        if title == "Dependents" && impact.collapsed > 0 {
            let symbols = count(impact.collapsed, "generated or vendored symbol");
            blocks.push(format!("The list leaves out {symbols}."));
        }
    }
    if !impact.untraced.is_empty() {
        let items: Vec<_> = impact.untraced.iter().map(|it| format!("- {}", code(it))).collect();
        let title = format!("### Not traced ({})", items.len());
        blocks.extend([title, items.join("\n"), UNTRACED.into()]);
    }
    blocks.extend((!impact.doubt.is_empty()).then(|| "### What could not be seen".into()));
    for doubt in &impact.doubt {
        let places = doubt.places.iter().filter(|_| shows_doubt);
        let items = places.map(|place| format!("\n  - {}", blind_spot(place, code)));
        blocks.push(format!("- {}{}", doubt.summary, String::from_iter(items)));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

/// The reason may quote the repository too.
pub fn blind_spot(spot: &BlindSpot, code: fn(&str) -> String) -> String {
    format!("{}: {}", place(spot.name.as_deref(), &spot.file, spot.line, code), code(&spot.reason))
}

fn changed_item(symbol: &ChangedSymbol) -> String {
    let place = place(Some(&symbol.symbol), &symbol.file, Some(symbol.line), code);
    let was = symbol.was.as_deref().map(|was| format!(", was {}", code(was)));
    format!("- {} {place}{}", symbol.change, was.unwrap_or_default())
}

pub fn uncompared_item(file: &FileProblem, code: fn(&str) -> String) -> String {
    format!(
        "- {} could not be compared: {}.",
        place(None, &file.file, file.line, code),
        file.reason
    )
}

fn node_item(node: &GraphNode) -> String {
    let mut parts = vec![place(Some(&node.symbol), &node.file, Some(node.line), code)];
    if let Some(via) = &node.via {
        let parent = code(&via.parent);
        parts.push(match node.intermediaries().last() {
            Some(nearest) => format!("reaches {parent} by way of {}", code(nearest)),
            None => format!("{} {parent}", via.kind),
        });
    }
    parts.extend((node.confidence == Confidence::Likely).then(|| "likely".into()));
    parts.extend(node.reason.as_deref().map(code));
    parts.extend(node.entry_point.then(|| "entry point".into()));
    format!("- {}", parts.join(", "))
}

/// `block` and `code` set text apart, in full or briefly.
pub fn note(
    ImpactNote { note, also_see, touched_by, .. }: &ImpactNote,
    block: fn(&str) -> String,
    code: fn(&str) -> String,
) -> String {
    let status = match note.status {
        Status::Valid => note.status.to_string(),
        status => format!("**{status}**"),
    };
    let place = match &note.file {
        Some(file) => place(note.symbol.as_deref(), file, note.line, code),
        None => "the workspace".into(),
    };
    let mut blocks = vec![
        format!("{} {} on {place}: {status}", code(&note.id), wording::kind(note)),
        block(&titled(note.title.as_deref(), &note.text)),
    ];
    for change in touched_by {
        let (target, words) = (code(&change.target), NoteWord::list(&change.words, code));
        blocks.push(format!("It uses {target}, whose changed lines have its words: {words}."));
    }
    if !also_see.is_empty() {
        let targets: Vec<String> = also_see.iter().map(|target| code(target)).collect();
        blocks.push(format!("Also check {}.", targets.join(", ")));
    }
    blocks.join("\n\n")
}

pub fn titled(title: Option<&str>, text: &str) -> String {
    title.map_or_else(|| text.to_owned(), |title| format!("{title}\n\n{text}"))
}

pub fn brief_block(text: &str) -> String {
    block(&cut(text, BRIEF_BLOCK_BYTES))
}

pub fn brief_span(text: &str) -> String {
    code(&cut(text, BRIEF_SPAN_BYTES))
}

/// Text that came from the repository, wrapped.
pub fn block(text: &str) -> String {
    markdown_block(&textwrap::fill(text, textwrap::Options::new(NOTE_WIDTH).break_words(false)))
}

fn cut(text: &str, bytes: usize) -> String {
    let kept = &text[..text.floor_char_boundary(bytes)];
    if kept.len() < text.len() { format!("{kept}…") } else { kept.to_owned() }
}

fn place(symbol: Option<&str>, file: &str, line: Option<u32>, code: fn(&str) -> String) -> String {
    let location = line.map_or_else(|| code(file), |line| code(&format!("{file}:{line}")));
    match symbol {
        Some(symbol) => format!("{} in {location}", code(symbol)),
        None => location,
    }
}
