//! To the grammar, a macro's arguments are mere tokens. Where they look like code they are shown to
//! it as code, in text of the same length: `m![a; b]` as `m?(a, b)`, and `items! {` as `extern {`.

use std::ops::Range;

use shadowgraph_syntax::{Preprocessed, SpeltName};

use super::lexer::{Token, level, tokens};

/// The tab tells it from a real `extern` block.
const ITEMS: &str = "extern\t";
const ITEM_STARTS: [&str; 13] = [
    "pub", "fn", "impl", "mod", "use", "struct", "enum", "const", "async", "unsafe", "type",
    "trait", "static",
];

pub fn expose_arguments(text: &str) -> Preprocessed {
    let tokens = tokens(text);
    let mut draft = Draft { tokens: &tokens, bytes: text.into() };
    let mut names = Vec::new();
    // The groups that hold code, and whether each holds items rather than statements.
    let mut pending = vec![(0..tokens.len(), true)];
    while let Some((range, holds_items)) = pending.pop() {
        let mut opens_items = None;
        for index in level(&tokens, range) {
            let Token { text, last, .. } = tokens[index];
            let before = |steps: usize| index.checked_sub(steps).map_or("", |at| tokens[at].text);
            match text {
                "impl" | "trait" | "mod" => _ = opens_items.get_or_insert(true),
                "fn" | "=" => _ = opens_items.get_or_insert(false),
                ";" => opens_items = None,
                _ if last == index => {}
                // Nothing in an attribute is a call.
                "[" if before(1) == "#" || (before(2), before(1)) == ("#", "!") => {
                    let mut inside = level(&tokens, index + 1..last).into_iter();
                    if let Some(open) = inside.find(|&at| tokens[at].text == "(") {
                        names.extend(paths(&tokens[open..tokens[open].last]));
                        draft.blank(open + 1..tokens[open].last);
                    }
                }
                _ if (before(3), before(2)) == ("macro_rules", "!") => {}
                _ if before(1) == "!" && index > 1 && tokens[index - 2].is_name() => {
                    let is_item = holds_items && opens_items.is_none();
                    if if is_item { draft.show_items(index) } else { draft.show_call(index) } {
                        pending.push((index + 1..last, is_item));
                    }
                }
                "{" => pending.push((index + 1..last, opens_items.take() == Some(true))),
                _ => pending.push((index + 1..last, false)),
            }
        }
    }
    let text = String::from_utf8(draft.bytes).unwrap_or_default();
    Preprocessed { text, names, ..Default::default() }
}

/// Those of several parts, as in `derive(serde::Serialize)`, which name what they come from.
fn paths(tokens: &[Token]) -> impl Iterator<Item = SpeltName> {
    let runs = tokens.chunk_by(|left, right| left.text == "::" || right.text == "::");
    runs.filter_map(|run| {
        let ranges = run.iter().filter(|token| token.is_name()).map(Token::range);
        let mut qualifiers: Vec<_> = ranges.map(|it| it.start as u32..it.end as u32).collect();
        let name = qualifiers.pop().filter(|_| !qualifiers.is_empty())?;
        Some(SpeltName { qualifiers, name, is_called: false })
    })
}

/// Makes macros again of those that turned out not to hold code, the innermost first.
pub fn hide_arguments(text: &str, errors: &[Range<u32>]) -> Option<String> {
    let tokens = tokens(text);
    let shown = tokens.windows(3).filter_map(|each| match [each[1].text, each[2].text] {
        ["?", "("] if each[0].is_name() => Some((each[1].start, "!", each[2].last)),
        _ if text[each[0].start..].starts_with(ITEMS) => {
            Some((each[0].start, "m!    ", each[1].last))
        }
        _ => None,
    });
    let shown: Vec<_> = shown.map(|(at, bang, last)| (at, bang, tokens[last].start)).collect();
    let mut masked = text.to_owned();
    for error in errors {
        let (start, end) = (error.start as usize, error.end as usize);
        let around = shown.iter().rfind(|(at, _, close)| *at < start && end <= *close);
        let touched = shown.iter().filter(|(at, _, close)| *at <= end && start <= close + 1);
        for (at, bang, _) in around.into_iter().chain(touched.filter(|_| around.is_none())) {
            masked.replace_range(*at..at + bang.len(), bang);
        }
    }
    (masked != text).then_some(masked)
}

struct Draft<'d> {
    tokens: &'d [Token<'d>],
    bytes: Vec<u8>,
}

impl Draft<'_> {
    fn show_items(&mut self, open: usize) -> bool {
        let (name, tokens) = (self.tokens[open - 2], self.tokens);
        let items = level(tokens, open + 1..tokens[open].last);
        let first = items.iter().map(|&at| tokens[at].text).find(|it| !matches!(*it, "#" | "["));
        let is_shown = tokens[open].text == "{"
            && name.text.len() + 1 >= ITEMS.len()
            && name.text.is_ascii()
            && (open < 3 || tokens[open - 3].text != "::")
            && first.is_some_and(|first| ITEM_STARTS.contains(&first));
        if is_shown {
            self.blank(open - 2..open);
            self.bytes[name.start..][..ITEMS.len()].copy_from_slice(ITEMS.as_bytes());
        }
        is_shown
    }

    fn show_call(&mut self, open: usize) -> bool {
        let (tokens, close) = (self.tokens, self.tokens[open].last);
        let mut items = level(tokens, open + 1..close);
        let find = |items: &[usize], text| items.iter().position(|&at| tokens[at].text == text);
        // Between the subject and the guard stands a pattern.
        if tokens[open - 2].text.ends_with("matches")
            && let Some(comma) = find(&items, ",")
        {
            let guard = find(&items[comma..], "if").map_or(close, |at| items[comma + at] + 1);
            self.blank(items[comma] + 1..guard);
            items.truncate(comma);
        }
        let is_foreign = |text| find(&items, text).is_some();
        if ["=>", "$", "#", "@", "let", "fn"].into_iter().any(is_foreign) {
            return false;
        }
        for &index in &items {
            match (tokens[index - 1].text, tokens[index].text) {
                (_, ";") => self.put(index, b','),
                // How a logging macro is to print the value.
                ("(" | "," | "=", "%" | "?") => self.put(index, b' '),
                ("target" | "parent", ":") => self.put(index, b'='),
                _ => {}
            }
        }
        for (index, byte) in [(open - 1, b'?'), (open, b'('), (close, b')')] {
            self.put(index, byte);
        }
        true
    }

    fn put(&mut self, token: usize, byte: u8) {
        self.bytes[self.tokens[token].start] = byte;
    }

    fn blank(&mut self, tokens: Range<usize>) {
        for token in self.tokens.get(tokens).unwrap_or_default() {
            self.bytes[token.range()].fill(b' ');
        }
    }
}
