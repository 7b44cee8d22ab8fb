//! A file as the fingerprint `c1` reads it: by its tokens alone, since macros keep any grammar
//! from knowing its structure, and braces and semicolons say all of that anyway.

use shadowgraph_syntax::{Node, Piece};

use super::lexer::{self, Kind, Token};

pub fn read(file: Node<'_>) -> Vec<Piece<'_>> {
    let tokens = lexer::tokens(file.source());
    let mut directives = lexer::directives(&tokens).into_iter().peekable();
    let mut pieces = Vec::with_capacity(tokens.len() * 3 / 2);
    let mut continues_string = false;
    for (index, token) in tokens.iter().enumerate() {
        let directive = directives.peek().filter(|each| each.contains(&index)).cloned();
        let ends_directive = directives.next_if(|each| each.end == index + 1).is_some();
        let next = tokens.get(index + 1).filter(|_| !ends_directive);
        if token.text == "," && next.is_some_and(|next| next.text == "}") {
            continue;
        }
        let start = token.start as u32;
        let opens_parameters = directive
            .is_some_and(|each| index == each.start + 3 && lexer::defines_function(&tokens[each]));
        match token.kind {
            Kind::String => {
                pieces.extend((!continues_string).then_some(Piece::At(start)));
                string(token, continues_string, &mut pieces)
            }
            Kind::Number => pieces.extend([Piece::At(start), Piece::Word(number(token.text))]),
            _ if opens_parameters => pieces.push(Piece::WordAt(start, "#(")),
            _ => pieces.push(Piece::WordAt(start, token.text)),
        }
        continues_string = token.kind == Kind::String && !ends_directive;
        pieces.extend(ends_directive.then(|| Piece::Word("\n".into())));
    }
    pieces
}

/// Neighbours are one string, whose first part gives its encoding unless a later one adds its own.
fn string(token: &Token, is_continued: bool, pieces: &mut Vec<Piece>) {
    let (prefix, quoted) = token.text.split_once('"').unwrap_or_default();
    let (encoding, content) = (prefix.trim_end_matches('R'), &quoted[..quoted.len() - 1]);
    let opening = format!("{encoding}\"");
    let current = pieces.iter().rev().find(|piece| !matches!(piece, Piece::Text(_)));
    let is_repeated = matches!(current, Some(Piece::Word(word)) if *word == opening);
    if !(is_continued && (encoding.is_empty() || is_repeated)) {
        pieces.push(Piece::Word(opening));
    }
    let value = match content.find('(').filter(|_| prefix.ends_with('R')) {
        Some(open) => content[open + 1..content.len() - open - 1].into(),
        None => unescape(&content.replace("\\\n", "")),
    };
    match pieces.last_mut() {
        Some(Piece::Text(earlier)) => earlier.extend(value),
        _ => pieces.push(Piece::Text(value)),
    }
}

/// A numeric escape is a byte or a wide character, by the encoding, so it stays a number.
fn unescape(mut text: &str) -> Vec<u8> {
    /// No UTF-8 has this byte.
    const NUMBER: u8 = 0xff;
    let mut value = Vec::with_capacity(text.len());
    while let Some((plain, escaped)) = text.split_once('\\') {
        value.extend(plain.as_bytes());
        let (digits, radix, most) = match escaped.strip_prefix('x') {
            Some(digits) => (digits, 16, 8),
            None => (escaped, 8, 3),
        };
        let count = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        if let Ok(code) = u32::from_str_radix(&digits[..count], radix) {
            match u8::try_from(code).ok().filter(u8::is_ascii) {
                Some(byte) => value.push(byte),
                None => value.extend([NUMBER].into_iter().chain(code.to_le_bytes())),
            }
            text = &digits[count..];
        } else if let Some(index) = escaped.chars().next().and_then(|it| "abtnvfr".find(it)) {
            value.push(7 + index as u8);
            text = &escaped[1..];
        } else if escaped.starts_with(['\\', '\'', '"', '?']) {
            value.push(escaped.as_bytes()[0]);
            text = &escaped[1..];
        } else {
            value.push(NUMBER - 1);
            text = escaped;
        }
    }
    value.extend(text.as_bytes());
    value
}

/// The radix stays, since it decides a literal's type. So does the case of a user's own suffix.
fn number(text: &str) -> String {
    let (digits, suffix) = text.split_at(text.find('_').unwrap_or(text.len()));
    digits.replace('\'', "").to_ascii_lowercase() + suffix
}
