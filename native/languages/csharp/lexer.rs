//! Rough tokens, for text that the grammar does not see. The fingerprint `cs1` depends on every
//! result here.

/// Each token with its offset. Comments are left out, and a preprocessor line is one token.
pub fn tokens(text: &str) -> Vec<(usize, &str)> {
    let mut found = Vec::new();
    let (mut start, mut starts_line) = (0, true);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let line = || rest.find('\n').unwrap_or(rest.len());
        let (length, counts) = match first {
            _ if first.is_whitespace() || first == '\u{feff}' => (first.len_utf8(), false),
            '#' if starts_line => (line(), true),
            '/' if rest.starts_with("//") => (line(), false),
            '/' if rest.starts_with("/*") => {
                (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), false)
            }
            _ => (token_length(rest, first), true),
        };
        found.extend(counts.then(|| (start, &rest[..length])));
        starts_line = first == '\n' || starts_line && !counts;
        start += length;
    }
    found
}

pub fn token_length(text: &str, first: char) -> usize {
    let (prefix, quoted) =
        text.split_at(text.bytes().take(8).take_while(|it| b"$@".contains(it)).count());
    let quotes = quoted.bytes().take_while(|&byte| byte == b'"').count();
    let is_part = |each: char| each.is_alphanumeric() || each == '_';
    match quotes {
        1.. if prefix.contains('@') => prefix.len() + verbatim_length(quoted),
        3.. => {
            let end = quoted[quotes..].find(&quoted[..quotes]);
            end.map_or(text.len(), |end| prefix.len() + end + 2 * quotes)
        }
        1.. => prefix.len() + quoted_length(quoted),
        0 if first == '\'' => quoted_length(text),
        0 if is_part(first) => text.find(|each| !is_part(each)).unwrap_or(text.len()),
        0 => first.len_utf8(),
    }
}

fn verbatim_length(text: &str) -> usize {
    let mut end = 0;
    while text[end..].starts_with('"') {
        end = text[end + 1..].find('"').map_or(text.len(), |closing| end + closing + 2);
    }
    end
}

/// One that is not closed ends with its line.
fn quoted_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'\n' => return at,
            _ if byte == text.as_bytes()[0] => return at + 1,
            _ => {}
        }
    }
    text.len()
}
