//! Text back to bytes: a change to one stretch of a file that leaves every other byte as it was.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use rustc_hash::FxHashSet;

use super::stray_bytes::{self, blurred, is_stand_in};
use super::{DecodeError, SourceText, coding_label, declared_encoding};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SpliceError {
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error("its encoding, {encoding}, has no `{letter}`")]
    Unmappable { encoding: String, letter: char },
    #[error("it would not read back as it was written")]
    Lossy,
    #[error("it is not UTF-8, so there is no telling how `{0}` is written in it")]
    UnknownEncoding(char),
    #[error(
        "line {0} has bytes that are not UTF-8, which the new code would spoil. Repeat that line \
         as `context` gave it, or edit the file another way"
    )]
    SpoilsBytes(usize),
}

/// Puts `replacement` in place of `range`, which is of the [`SourceText`] that `bytes` decode to.
/// It gets the file's encoding, and the line end of the line that it starts on.
pub fn splice(
    bytes: &[u8],
    coding_line: bool,
    range: Range<usize>,
    replacement: &str,
) -> Result<Vec<u8>, SpliceError> {
    let mut wanted = SourceText::decode_lossy(bytes, coding_line)?;
    let (saved_as, mark) = SavedAs::of(bytes, coding_line);
    let saved = saved_as.decode(&bytes[mark..]);
    let replacement = match &saved_as {
        SavedAs::Known(encoding, label) => {
            let lacks = |&letter: &char| !has(encoding, label.as_deref(), letter);
            if let Some(letter) = replacement.chars().find(lacks) {
                let encoding = label.clone().unwrap_or_default();
                return Err(SpliceError::Unmappable { encoding, letter });
            }
            replacement.to_owned()
        }
        SavedAs::Unknown if saved_as.encode(&saved) != bytes[mark..] => {
            return Err(SpliceError::Lossy);
        }
        SavedAs::Unknown => with_stray_bytes(wanted.as_str(), range.clone(), replacement)?,
    };

    let (start, end) = (saved_offset(&saved, range.start), saved_offset(&saved, range.end));
    let head = mark + saved_as.encode(&saved[..start]).len();
    let tail = bytes.len().saturating_sub(saved_as.encode(&saved[end..]).len());
    let middle = saved_as.encode(&replacement.replace('\n', line_end(&saved, start)));
    let spliced = [bytes.get(..head).ok_or(SpliceError::Lossy)?, &middle, &bytes[tail..]].concat();

    wanted.0.replace_range(range, &replacement);
    match SourceText::decode_lossy(&spliced, coding_line)? == wanted {
        true => Ok(spliced),
        false => Err(SpliceError::Lossy),
    }
}

enum SavedAs {
    /// With its name in a coding line.
    Known(&'static Encoding, Option<String>),
    /// It is read as UTF-8 with stray bytes.
    Unknown,
}

impl SavedAs {
    /// With the length of the byte order mark.
    fn of(bytes: &[u8], coding_line: bool) -> (Self, usize) {
        let marked = Encoding::for_bom(bytes);
        let saved_as = match marked {
            _ if SourceText::decode(bytes, coding_line).is_err() => Self::Unknown,
            Some((encoding, _)) => Self::Known(encoding, None),
            None if coding_line => declared_encoding(bytes)
                .map_or(Self::Unknown, |encoding| Self::Known(encoding, coding_label(bytes))),
            None => Self::Known(UTF_8, None),
        };
        (saved_as, marked.map_or(0, |(_, length)| length))
    }

    fn decode(&self, bytes: &[u8]) -> String {
        match self {
            Self::Known(encoding, _) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
            Self::Unknown => stray_bytes::decode(bytes),
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self {
            Self::Known(encoding, _) => encode(encoding, text),
            Self::Unknown => stray_bytes::encode(text),
        }
    }
}

/// The replacement, with the stray bytes of each old line that it repeats as a lossy reader showed
/// it. Anything else that could spoil such bytes, or mix another encoding in, is refused.
fn with_stray_bytes(
    text: &str,
    range: Range<usize>,
    replacement: &str,
) -> Result<String, SpliceError> {
    let numbers = text[..range.start].matches('\n').count() + 1..;
    let mut old: Vec<(usize, &str)> = numbers.zip(text[range].lines().map(str::trim)).collect();
    let was_there: FxHashSet<&str> = old.iter().map(|(_, line)| *line).collect();
    old.retain(|(_, line)| line.contains(is_stand_in));
    let is_lost = |line: &str| !replacement.contains(line);

    let mut restored = String::new();
    for line in replacement.split_inclusive('\n') {
        let code = line.trim();
        if was_there.contains(code) {
            restored.push_str(line);
        } else if code.contains(char::REPLACEMENT_CHARACTER) {
            let shown = blurred(code);
            let mut alike = old.iter().filter(|(_, each)| blurred(each) == shown);
            let Some(&(number, original)) = alike.next() else {
                let is_shown = |each| replacement.lines().any(|it| blurred(it.trim()) == each);
                let lost = old.iter().find(|(_, each)| !is_shown(blurred(each)));
                let unknown = SpliceError::UnknownEncoding(char::REPLACEMENT_CHARACTER);
                return Err(lost.map_or(unknown, |(number, _)| SpliceError::SpoilsBytes(*number)));
            };
            if alike.any(|(_, each)| *each != original) {
                return Err(SpliceError::SpoilsBytes(number));
            }
            restored.push_str(&line.replacen(code, original, 1));
        } else {
            // Stand-ins have no glyph, and are easily dropped from a line that is repeated.
            let is_stripped = |each: &str| {
                !code.is_empty() && each.replace(is_stand_in, "").trim() == code && is_lost(each)
            };
            if let Some((number, _)) = old.iter().find(|(_, each)| is_stripped(each)) {
                return Err(SpliceError::SpoilsBytes(*number));
            }
            restored.push_str(line);
        }
    }
    let known: FxHashSet<char> = text.chars().collect();
    match restored.chars().find(|letter| !letter.is_ascii() && !known.contains(letter)) {
        Some(letter) => Err(SpliceError::UnknownEncoding(letter)),
        None => Ok(restored),
    }
}

fn has(encoding: &'static Encoding, label: Option<&str>, letter: char) -> bool {
    match label {
        None => true,
        // The web reads both of these as Windows-1252, which has more. A compiler does not.
        Some(label) if label.contains("ascii") => letter.is_ascii(),
        Some(label) if encoding == WINDOWS_1252 && !label.contains("1252") => letter <= '\u{ff}',
        Some(_) => !encoding.encode(letter.encode_utf8(&mut [0; 4])).2,
    }
}

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

/// Adds back the `\r` of each `\r\n` before `offset`.
fn saved_offset(saved: &str, offset: usize) -> usize {
    let pairs = saved.match_indices("\r\n").enumerate();
    offset + pairs.take_while(|(earlier, (at, _))| at - earlier < offset).count()
}

fn line_end(saved: &str, start: usize) -> &'static str {
    let nearest = saved[start..].find('\n').map(|at| start + at).or_else(|| saved.rfind('\n'));
    match nearest {
        Some(at) if saved[..at].ends_with('\r') => "\r\n",
        None if saved.contains('\r') => "\r",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spliced(bytes: &[u8], old: &str, new: &str) -> Result<Vec<u8>, SpliceError> {
        let start = SourceText::decode_lossy(bytes, true).unwrap().as_str().find(old).unwrap();
        splice(bytes, true, start..start + old.len(), new)
    }

    #[test]
    fn line_ends_follow_the_line_and_stay_elsewhere() {
        assert_eq!(spliced(b"a\nb\r\nc\r\nd\n", "b\nc", "x\ny").unwrap(), b"a\nx\r\ny\r\nd\n");
        assert_eq!(spliced(b"a\r\nb\nc\r\n", "b", "x\ny").unwrap(), b"a\r\nx\ny\nc\r\n");
        assert_eq!(spliced(b"a\r\nb", "b", "x\ny").unwrap(), b"a\r\nx\r\ny");
        assert_eq!(spliced(b"a\rb\r", "b", "x\ny").unwrap(), b"a\rx\ry\r");
    }

    #[test]
    fn the_encoding_and_its_mark_stay() {
        for encoding in [UTF_8, UTF_16LE, UTF_16BE] {
            let saved = |text| encode(encoding, text);
            let after = spliced(&saved("\u{feff}😀\r\nb\r\né"), "b", "é\n😀");
            assert_eq!(after.unwrap(), saved("\u{feff}😀\r\né\r\n😀\r\né"));
        }
        let after = spliced(b"# coding: latin-1\nb\n", "b", "é");
        assert_eq!(after.unwrap(), b"# coding: latin-1\n\xe9\n");
    }

    #[test]
    fn stray_bytes_stay_outside_the_range_and_in_lines_that_are_repeated() {
        let file = b"// \x95\x5c\r\nf {\r\n  a('\xe9\xe8');\r\n  b\r\n} // \xff\r\n";
        let old = "{\n  a('\u{efe9}\u{efe8}');\n  b";
        for repeated in ["\u{efe9}\u{efe8}", "\u{fffd}\u{fffd}", "\u{fffd}"] {
            let after = spliced(file, old, &format!("{{\n\ta('{repeated}');\n\tc")).unwrap();
            assert_eq!(after, b"// \x95\x5c\r\nf {\r\n\ta('\xe9\xe8');\r\n\tc\r\n} // \xff\r\n");
        }
        assert_eq!(spliced(file, old, "{").unwrap(), b"// \x95\x5c\r\nf {\r\n} // \xff\r\n");
    }

    #[test]
    fn what_would_spoil_stray_bytes_is_refused() {
        let file = b"f\na('\xe9')\nb('\xe0')\nb('\xe8')\n";
        let old = "a('\u{efe9}')\nb('\u{efe0}')\nb('\u{efe8}')";
        for (new, refusal) in [
            ("a('\u{fffd}', 1)", SpliceError::SpoilsBytes(2)),
            ("a('')", SpliceError::SpoilsBytes(2)),
            ("b('\u{fffd}')\nb('\u{fffd}')", SpliceError::SpoilsBytes(3)),
            ("a('é')", SpliceError::UnknownEncoding('é')),
        ] {
            assert_eq!(spliced(file, old, new), Err(refusal), "{new}");
        }
    }

    #[test]
    fn a_letter_that_the_encoding_lacks_is_refused() {
        for (label, letter) in [("latin-1", '€'), ("ascii", 'é'), ("cp1251", '漢')] {
            let file = format!("# coding: {label}\nX\n");
            let refusal = SpliceError::Unmappable { encoding: label.to_owned(), letter };
            assert_eq!(spliced(file.as_bytes(), "X", &letter.to_string()), Err(refusal));
        }
    }
}
