//! Text back to bytes: a change to one stretch of a file that leaves every other byte as it was.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{DecodeError, SourceText, coding_label, declared_encoding};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SpliceError {
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error("its encoding, {encoding}, has no `{letter}`")]
    Unmappable { encoding: String, letter: char },
    #[error("it would not read back as it was written")]
    Lossy,
}

/// Puts `replacement` in place of `range`, which is of the [`SourceText`] that `bytes` decode to.
/// It gets the file's encoding, and the line end of the line that it starts on.
pub fn splice(
    bytes: &[u8],
    coding_line: bool,
    range: Range<usize>,
    replacement: &str,
) -> Result<Vec<u8>, SpliceError> {
    let (encoding, mark) = match Encoding::for_bom(bytes) {
        Some(found) => found,
        None if coding_line => (declared_encoding(bytes)?, 0),
        None => (UTF_8, 0),
    };
    let label = coding_label(bytes).filter(|_| coding_line && mark == 0);
    if let Some(letter) = replacement.chars().find(|&each| !has(encoding, label.as_deref(), each)) {
        return Err(SpliceError::Unmappable { encoding: label.unwrap_or_default(), letter });
    }

    let (saved, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let (start, end) = (saved_offset(&saved, range.start), saved_offset(&saved, range.end));
    let head = mark + encode(encoding, &saved[..start]).len();
    let tail = bytes.len().saturating_sub(encode(encoding, &saved[end..]).len());
    let middle = encode(encoding, &replacement.replace('\n', line_end(&saved, start)));
    let spliced = [bytes.get(..head).ok_or(SpliceError::Lossy)?, &middle, &bytes[tail..]].concat();

    let mut wanted = SourceText::decode(bytes, coding_line)?;
    wanted.0.replace_range(range, replacement);
    match SourceText::decode(&spliced, coding_line)? == wanted {
        true => Ok(spliced),
        false => Err(SpliceError::Lossy),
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
        let start = SourceText::decode(bytes, true).unwrap().as_str().find(old).unwrap();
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
    fn a_letter_that_the_encoding_lacks_is_refused() {
        for (label, letter) in [("latin-1", '€'), ("ascii", 'é'), ("cp1251", '漢')] {
            let file = format!("# coding: {label}\nX\n");
            let refusal = SpliceError::Unmappable { encoding: label.to_owned(), letter };
            assert_eq!(spliced(file.as_bytes(), "X", &letter.to_string()), Err(refusal));
        }
    }
}
