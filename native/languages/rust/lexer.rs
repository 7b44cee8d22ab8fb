//! The tokens of Rust, with their brackets paired. The fingerprint `rs1` depends on every result here.

use std::ops::Range;

/// Other operators stay in pieces, since formatters join and split `> >` and `> =`.
const OPERATORS: [&str; 6] = ["::", "->", "=>", "&&", "||", ".."];
/// Those after which an expression or a pattern can start.
const KEYWORDS: [&str; 19] = [
    "as", "async", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match",
    "move", "mut", "ref", "return", "static", "where", "while",
];

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
    /// The index of its closing bracket if it opens a group, and otherwise its own.
    pub last: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A name, a keyword or a lifetime.
    Word,
    Number,
    /// A string or a character.
    Quoted,
    Punctuation,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Word && !KEYWORDS.contains(&self.text)
    }

    /// Whether an operator after it has a left side.
    pub fn ends_operand(&self) -> bool {
        self.is_name()
            || matches!(self.kind, Kind::Number | Kind::Quoted)
            || matches!(self.text, "(" | "[" | "{" | ")" | "]" | "}" | "?")
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::new());
    let mut start = 0;
    while start < text.len() {
        let is_field = tokens.last().is_some_and(|last| last.text == ".");
        let (kind, length) = next(&text[start..], is_field);
        if let Some(kind) = kind {
            let (text, last) = (&text[start..start + length], tokens.len());
            tokens.push(Token { kind, text, start, last });
            match text {
                "(" | "[" | "{" => open.push(last),
                ")" | "]" | "}" if let Some(opener) = open.pop() => tokens[opener].last = last,
                _ => {}
            }
        }
        start += length;
    }
    tokens
}

/// The indices of the tokens directly in the range. A group is listed by its opening bracket.
pub fn level(tokens: &[Token], range: Range<usize>) -> Vec<usize> {
    let within = |index: usize| Some(index).filter(|index| range.contains(index));
    std::iter::successors(within(range.start), |&at| within(tokens[at].last + 1)).collect()
}

/// No kind for space and comments.
fn next(text: &str, is_field: bool) -> (Option<Kind>, usize) {
    let first = text.chars().next().unwrap_or_default();
    let word = word_length(text);
    match first {
        _ if first.is_whitespace() => (None, text.len() - text.trim_start().len()),
        '/' if text.starts_with("//") => (None, text.find('\n').unwrap_or(text.len())),
        '/' if text.starts_with("/*") => (None, comment_length(text)),
        '0'..='9' => (Some(Kind::Number), if is_field { word } else { number_length(text) }),
        '\'' if let name @ 1.. = word_length(&text[1..])
            && !text[1 + name..].starts_with('\'') =>
        {
            (Some(Kind::Word), 1 + name)
        }
        _ if let Some(length) = quoted_length(text, word) => (Some(Kind::Quoted), length),
        _ if text.starts_with("r#") => (Some(Kind::Word), 2 + word_length(&text[2..])),
        _ if word > 0 => (Some(Kind::Word), word),
        _ if OPERATORS.iter().any(|each| text.starts_with(each)) => (Some(Kind::Punctuation), 2),
        _ => (Some(Kind::Punctuation), first.len_utf8()),
    }
}

fn word_length(text: &str) -> usize {
    text.find(|each: char| !each.is_alphanumeric() && each != '_').unwrap_or(text.len())
}

fn comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while at < text.len() {
        let step = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => 1,
            [b'*', b'/', ..] => -1,
            _ => 0,
        };
        (depth, at) = (depth + step, at + if step == 0 { 1 } else { 2 });
        if depth == 0 {
            break;
        }
    }
    at
}

fn number_length(text: &str) -> usize {
    let mut end = word_length(text);
    if let Some(rest) = text[end..].strip_prefix('.')
        && !rest.starts_with(|next: char| next == '.' || next == '_' || next.is_alphabetic())
    {
        end += 1 + word_length(rest);
    }
    let has_exponent = !text.starts_with("0x")
        && text[..end].strip_suffix(['e', 'E']).is_some_and(|it| !it.ends_with('z'));
    match text[end..].strip_prefix(['+', '-']) {
        Some(exponent) if has_exponent => end + 1 + word_length(exponent),
        _ => end,
    }
}

fn quoted_length(text: &str, prefix: usize) -> Option<usize> {
    let rest = &text[prefix..];
    if matches!(&text[..prefix], "r" | "br" | "cr") {
        let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
        let content = rest[hashes.len()..].strip_prefix('"')?;
        let end = content.find(&format!("\"{hashes}")).map(|at| at + 1 + hashes.len());
        return Some(text.len() - content.len() + end.unwrap_or(content.len()));
    }
    let quote = rest.bytes().next().filter(|first| matches!(first, b'"' | b'\''))?;
    let mut is_escaped = false;
    let mut closes = |byte: u8| {
        let closes = !is_escaped && (byte == quote || quote == b'\'' && byte == b'\n');
        is_escaped = !is_escaped && byte == b'\\';
        closes
    };
    matches!(&text[..prefix], "" | "b" | "c").then(|| {
        rest.bytes().skip(1).position(&mut closes).map_or(text.len(), |at| prefix + at + 2)
    })
}
