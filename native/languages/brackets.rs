//! Finds where a piece of code ends, for formats that put code among other text.

/// Given the code before `text`: the length of the string or comment with which that starts.
pub type Opaque = fn(before: &str, text: &str) -> Option<usize>;

/// The characters that are in no bracket, string or comment, with their offsets. An opening
/// bracket is among them, and so is a closing one that closes nothing.
pub fn outside(text: &str, opaque: Opaque) -> impl Iterator<Item = (usize, char)> {
    let (mut next, mut depth) = (0, 0_usize);
    std::iter::from_fn(move || {
        loop {
            let (at, first) = (next, text[next..].chars().next()?);
            if let Some(length) = opaque(&text[..at], &text[at..]) {
                next += length;
                continue;
            }
            next += first.len_utf8();
            let is_outside = depth == 0;
            match first {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if is_outside {
                return Some((at, first));
            }
        }
    })
}

/// What is inside the bracket with which `text` starts, and what follows its partner.
pub fn bracketed(text: &str, opaque: Opaque) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(['(', '[', '{'])?;
    let (end, _) = outside(inside, opaque).find(|(_, each)| matches!(each, ')' | ']' | '}'))?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// What comes before the first comma that is outside all brackets, and what comes after it.
pub fn split_at_comma(text: &str, opaque: Opaque) -> (&str, &str) {
    match outside(text, opaque).find(|&(_, each)| each == ',') {
        Some((at, _)) => (&text[..at], &text[at + 1..]),
        None => text.split_at(text.len()),
    }
}

/// Of a comment in the style of C.
pub fn comment_length(text: &str) -> Option<usize> {
    match text.get(..2)? {
        "//" => Some(text.find('\n').unwrap_or(text.len())),
        "/*" => Some(text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        _ => None,
    }
}

/// Of a string in single or double quotes, with backslash escapes. None if it is not closed.
pub fn string_length(text: &str, spans_lines: bool) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    let (_, quote) = bytes.next().filter(|(_, first)| matches!(first, b'"' | b'\''))?;
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'\n' if !spans_lines => break,
            _ if byte == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// The leading characters for which the test holds, and the rest.
pub fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|each| !test(each)).unwrap_or(text.len()))
}

/// The name with which `text` starts, if any, and the rest.
pub fn split_name(text: &str) -> (&str, &str) {
    split_while(text, |each| each.is_alphanumeric() || each == '_')
}
