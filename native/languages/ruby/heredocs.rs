//! The value of a heredoc, for the fingerprint `rb1`. Its text comes after the line that opens it,
//! perhaps outside the declaration, so it is read as if it stood in the place of its `<<NAME`.

use shadowgraph_syntax::{Node, Piece};

use super::literals::escaped;

const TAB_WIDTH: usize = 8;

pub fn value(opening: Node<'_>) -> Vec<Piece<'_>> {
    let Some(body) = body_of(opening) else { return vec![Piece::Word(opening.text().into())] };
    let (texts, codes) = split_at_code(body);
    let marker = opening.text().trim_start_matches('<');
    let margin = if marker.starts_with('~') { margin(&texts) } else { 0 };
    let mut pieces = Vec::from_iter(marker.ends_with('`').then(|| Piece::Word("`".into())));
    for (index, text) in texts.iter().enumerate() {
        let mut lines = text.split('\n');
        let first = lines.next().map(|line| if index == 0 { dedented(line, margin) } else { line });
        let lines: Vec<_> = first.into_iter().chain(lines.map(|it| dedented(it, margin))).collect();
        let text = lines.join("\n");
        pieces.push(Piece::Text(if marker.ends_with('\'') { text.into() } else { escaped(&text) }));
        pieces.extend(codes.get(index).copied().map(Piece::Code));
    }
    pieces
}

/// The bodies of the heredocs that one line opens follow it in their order.
fn body_of(opening: Node<'_>) -> Option<Node<'_>> {
    let source = opening.source();
    let line_start = source.get(..opening.start() as usize)?.rfind('\n').map_or(0, |at| at + 1);
    let on_its_line = opening.preceding().take_while(|it| it.end() as usize >= line_start);
    let is_earlier =
        |it: &Node| it.kind() == "heredoc_beginning" && it.start() as usize >= line_start;
    let mut read_to = 0;
    let mut outermost_bodies = opening.following().filter(|each| {
        let is_next = each.kind() == "heredoc_body" && each.start() >= read_to;
        read_to = if is_next { each.end() } else { read_to };
        is_next
    });
    outermost_bodies.nth(on_its_line.filter(is_earlier).count())
}

/// The stretches of text, and the code between each and the next.
fn split_at_code(body: Node<'_>) -> (Vec<&str>, Vec<Node<'_>>) {
    let source = body.source();
    let closing = body.children().find(|it| it.kind() == "heredoc_end");
    let end = closing.map_or(body.end(), Node::start) as usize;
    let mut start = body.text().find('\n').map_or(end, |at| body.start() as usize + at + 1);
    let codes: Vec<_> = body.children().filter(|it| it.kind() == "interpolation").collect();
    let mut texts = Vec::new();
    for code in &codes {
        texts.push(source.get(start..code.start() as usize).unwrap_or_default());
        start = code.end() as usize;
    }
    // Less the indentation of the closing name.
    texts.push(source.get(start..end).unwrap_or_default().trim_end_matches([' ', '\t']));
    (texts, codes)
}

/// The least indentation of the lines that hold more than whitespace.
fn margin(texts: &[&str]) -> usize {
    let mut widths = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let lines: Vec<&str> = text.split('\n').collect();
        for (number, line) in lines.iter().enumerate().skip(usize::from(index > 0)) {
            let precedes_code = number + 1 == lines.len() && index + 1 < texts.len();
            if precedes_code || !line.trim_start_matches([' ', '\t']).is_empty() {
                widths.push(columns(line).last().unwrap_or(0));
            }
        }
    }
    widths.into_iter().min().unwrap_or(0)
}

/// The column that each character of the indentation reaches.
fn columns(line: &str) -> impl Iterator<Item = usize> {
    line.bytes().scan(0, |column, each| {
        *column = match each {
            b' ' => *column + 1,
            b'\t' => (*column / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => return None,
        };
        Some(*column)
    })
}

fn dedented(line: &str, margin: usize) -> &str {
    &line[columns(line).take_while(|&column| column <= margin).count()..]
}
