//! The impact of a change, as Markdown for a pull request.

use shadowgraph_engine::api::{ChangedSymbol, Confidence, GraphNode, Impact, ImpactNote, Status};

use crate::escape::{markdown_block, markdown_span as code};
use crate::text::wording::{self, heading, short_commit};

/// GitHub scrolls a code block sideways instead of wrapping it.
const NOTE_WIDTH: usize = 100;

pub fn impact(impact: &Impact) -> String {
    let since = impact.base.as_deref().map(|base| format!(" since {}", code(short_commit(base))));
    let mut blocks = vec![format!("## Impact of the changes{}", since.unwrap_or_default())];

    let files = impact.other_files.iter().map(|file| format!("- changed {}", code(file)));
    let changes: Vec<String> = impact.changed.iter().map(changed_item).chain(files).collect();
    if changes.is_empty() {
        blocks.push("No code has changed, formatting aside.".into());
    } else {
        blocks.extend([format!("### Changed ({})", changes.len()), changes.join("\n")]);
    }
    if !impact.notes.is_empty() {
        blocks.push(format!("### Notes ({})", impact.notes.len()));
        blocks.extend(impact.notes.iter().flat_map(note_blocks));
    }
    let lists = [
        ("Dependents", &impact.dependents, impact.total_dependents),
        ("Tests", &impact.tests, impact.total_tests),
    ];
    for (title, nodes, total) in lists.into_iter().filter(|(.., total)| *total > 0) {
        blocks.push(format!("### {}", heading(title, nodes.len(), total)));
        blocks.push(nodes.iter().map(node_item).collect::<Vec<_>>().join("\n"));
    }
    blocks.join("\n\n")
}

fn changed_item(symbol: &ChangedSymbol) -> String {
    let place = place(Some(&symbol.symbol), &symbol.file, Some(symbol.line));
    let was = symbol.was.as_deref().map(|was| format!(", was {}", code(was)));
    format!("- {} {place}{}", symbol.change, was.unwrap_or_default())
}

fn node_item(node: &GraphNode) -> String {
    let mut parts = vec![place(Some(&node.symbol), &node.file, Some(node.line))];
    if let Some(via) = &node.via {
        // A test hangs from the changed symbol, however many calls away that is.
        let verb = if node.test { "reaches".into() } else { via.kind.to_string() };
        parts.push(format!("{verb} {}", code(&via.parent)));
    }
    parts.extend((node.confidence == Confidence::Likely).then(|| "likely".into()));
    parts.extend(node.entry_point.then(|| "entry point".into()));
    format!("- {}", parts.join(", "))
}

fn note_blocks(ImpactNote { note, also_see, .. }: &ImpactNote) -> Vec<String> {
    let status = match note.status {
        Status::Valid => note.status.to_string(),
        status => format!("**{status}**"),
    };
    let place = match &note.file {
        Some(file) => place(note.symbol.as_deref(), file, note.line),
        None => "the workspace".into(),
    };
    let text = match &note.title {
        Some(title) => format!("{title}\n\n{}", note.text),
        None => note.text.clone(),
    };
    let mut blocks = vec![
        format!("{} {} on {place}: {status}", code(&note.id), wording::kind(note)),
        markdown_block(&textwrap::fill(
            &text,
            textwrap::Options::new(NOTE_WIDTH).break_words(false),
        )),
    ];
    if !also_see.is_empty() {
        let targets: Vec<String> = also_see.iter().map(|target| code(target)).collect();
        blocks.push(format!("Also check {}.", targets.join(", ")));
    }
    blocks
}

fn place(symbol: Option<&str>, file: &str, line: Option<u32>) -> String {
    let location = line.map_or_else(|| code(file), |line| code(&format!("{file}:{line}")));
    match symbol {
        Some(symbol) => format!("{} in {location}", code(symbol)),
        None => location,
    }
}
