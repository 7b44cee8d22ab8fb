//! The values of number and string literals. Released fingerprints depend on every result here.

use shadowgraph_syntax::{Node, Piece};

/// No UTF-8 has this byte, so it can start an escape that is not turned into text.
const NO_TEXT: u8 = 0xff;

/// What differs between languages' backslash escapes.
#[derive(Clone, Copy)]
pub struct Escapes {
    /// The single letters that stand for a control character.
    pub letters: &'static str,
    /// Whether `\xff` and `\377` mean a byte rather than a character.
    pub are_bytes: bool,
    pub has_unicode: bool,
    /// Whether `\q` keeps its backslash.
    pub keeps_unknown: bool,
    /// Whether `\N{EM DASH}` is one character.
    pub has_names: bool,
    /// Whether `\ud83d\ude00` is one character.
    pub joins_surrogates: bool,
}

pub fn unescape(text: &str, escapes: Escapes) -> Vec<u8> {
    let mut value = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value.extend(plain.as_bytes());
        rest = read_escape(escaped, escapes, &mut value);
    }
    value.extend(rest.as_bytes());
    value
}

/// Reads what follows a backslash, and returns the text after it.
fn read_escape<'t>(text: &'t str, escapes: Escapes, value: &mut Vec<u8>) -> &'t str {
    let mut characters = text.chars();
    let Some(first) = characters.next() else {
        value.push(b'\\');
        return text;
    };
    let rest = characters.as_str();
    let hex =
        |count: usize| Some((u32::from_str_radix(rest.get(..count)?, 16).ok()?, &rest[count..]));
    if first == 'N'
        && escapes.has_names
        && let Some((name, after)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
    {
        value.extend([NO_TEXT, b'{'].into_iter().chain(name.to_ascii_uppercase().bytes()));
        value.push(b'}');
        return after;
    }
    let number = match first {
        'x' => hex(2),
        'u' if escapes.has_unicode => hex(4).or_else(|| {
            let (digits, after) = rest.strip_prefix('{')?.split_once('}')?;
            Some((u32::from_str_radix(digits, 16).ok()?, after))
        }),
        'U' if escapes.has_unicode && escapes.letters.contains('a') => hex(8),
        '0'..='7' => {
            let count =
                text.bytes().take(3).take_while(|digit| (b'0'..=b'7').contains(digit)).count();
            u32::from_str_radix(&text[..count], 8).ok().map(|code| (code, &text[count..]))
        }
        _ => None,
    };
    if let Some((code, after)) = number {
        match char::from_u32(code) {
            _ if escapes.are_bytes && !matches!(first, 'u' | 'U') => value.push(code as u8),
            Some(character) => value.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            None if escapes.joins_surrogates
                && let Some((character, after)) = surrogate_pair(code, after) =>
            {
                value.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
                return after;
            }
            // Half of a surrogate pair.
            None => value.extend([NO_TEXT, b'u'].into_iter().chain(code.to_le_bytes())),
        }
        return after;
    }
    match "abtnvfr".find(first).filter(|_| escapes.letters.contains(first)) {
        Some(index) => value.push(7 + index as u8),
        None if first == '\n' => {}
        None if escapes.keeps_unknown && !"\\'\"".contains(first) => {
            value.push(b'\\');
            return text;
        }
        None => value.extend(first.encode_utf8(&mut [0; 4]).as_bytes()),
    }
    rest
}

fn surrogate_pair(high: u32, after: &str) -> Option<(char, &str)> {
    let (digits, after) = after.strip_prefix("\\u")?.split_at_checked(4)?;
    let units = [u16::try_from(high).ok()?, u16::from_str_radix(digits, 16).ok()?];
    Some((char::decode_utf16(units).next()?.ok()?, after))
}

/// One spelling for each number. With `floats_differ`, `1.0` is not `1`.
pub fn number(text: &str, floats_differ: bool) -> String {
    let text = text.to_ascii_lowercase().replace('_', "");
    let (body, suffix) = text.split_at(text.trim_end_matches(['i', 'j', 'l', 'n']).len());
    let is_legacy_octal = body.len() > 1
        && body.starts_with('0')
        && suffix.is_empty()
        && body.bytes().all(|digit| (b'0'..=b'7').contains(&digit));
    let in_radix = match body.get(..2) {
        Some("0x") => Some((&body[2..], 16)),
        Some("0o") => Some((&body[2..], 8)),
        Some("0b") => Some((&body[2..], 2)),
        _ => is_legacy_octal.then_some((body, 8)),
    };
    let canonical = match in_radix {
        Some((digits, radix)) => {
            u128::from_str_radix(digits, radix).ok().and_then(|value| decimal(&value.to_string()))
        }
        None => decimal(body),
    };
    let is_float = floats_differ && in_radix.is_none() && body.contains(['.', 'e']);
    canonical.map_or_else(
        || text.clone(),
        |canonical| [canonical.as_str(), if is_float { "f" } else { "" }, suffix].concat(),
    )
}

/// Its significant digits and their exponent, exactly, however many there are.
fn decimal(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let significant = digits.trim_end_matches('0');
    let exponent = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64
        + (digits.len() - significant.len()) as i64;
    Some(match significant.trim_start_matches('0') {
        "" => "0".to_owned(),
        significant => format!("{significant}e{exponent}"),
    })
}

/// The text of `node` from `start` to `end`, as pieces around the children that are code.
pub fn around_code<'t>(
    node: Node<'t>,
    (start, end): (u32, u32),
    is_code: impl Fn(&Node<'t>) -> bool,
    read_text: impl Fn(&str) -> Vec<u8>,
) -> Vec<Piece<'t>> {
    let text = |from: u32, to: u32| {
        Piece::Text(read_text(node.source().get(from as usize..to as usize).unwrap_or_default()))
    };
    let mut pieces = Vec::new();
    let mut offset = start;
    for code in node.children().filter(is_code) {
        pieces.extend([text(offset, code.start()), Piece::Code(code)]);
        offset = code.end();
    }
    pieces.push(text(offset, end));
    pieces
}

/// An empty string would otherwise leave no token.
pub fn or_empty(mut pieces: Vec<Piece<'_>>) -> Vec<Piece<'_>> {
    if pieces.iter().all(|piece| matches!(piece, Piece::Text(text) if text.is_empty())) {
        pieces.push(Piece::Word("\"\"".into()));
    }
    pieces
}

pub fn is_identifier(text: &str) -> bool {
    let is_part = |each: char| each.is_alphanumeric() || each == '_' || each == '$';
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_part)
}
