//! Bytes to text, and offsets to editor positions.

mod splice;
pub mod stray_bytes;

use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex::bytes::Regex;
pub use splice::{SpliceError, splice};

use crate::transcript::Origins;

/// Text as every later step sees it: UTF-8, no byte order mark, and `\n` line ends. So files that
/// differ only in how they were saved have the same symbols and fingerprints.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceText(String);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is a binary file")]
    Binary,
    #[error("it is not valid {encoding}")]
    Invalid { encoding: &'static str, line: Option<u32> },
    #[error("it declares the encoding `{0}`, which is not supported")]
    UnknownEncoding(String),
}

/// The line counts from 1, and so does the column, in UTF-16 units.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Git looks this far for a NUL before it calls a file text.
const BINARY_SNIFF_BYTES: usize = 8000;

impl SourceText {
    pub fn new(text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self(match (text.contains('\r'), text.contains('\n')) {
            (false, _) => text.to_owned(),
            (true, true) => text.replace("\r\n", "\n"),
            (true, false) => text.replace('\r', "\n"),
        })
    }

    /// For a file that is never written back whole. What [`Self::decode`] would refuse as
    /// invalid is read as UTF-8 with [`stray_bytes`].
    pub fn decode_lossy(bytes: &[u8], coding_line: bool) -> Result<Self, DecodeError> {
        match Self::decode(bytes, coding_line) {
            Err(_) if !is_binary(bytes) => Ok(Self::new(&stray_bytes::decode(bytes))),
            decoded => decoded,
        }
    }

    /// With `coding_line`, a comment such as `# coding: latin-1` may name the encoding.
    pub fn decode(bytes: &[u8], coding_line: bool) -> Result<Self, DecodeError> {
        let (encoding, body) = match Encoding::for_bom(bytes) {
            Some((encoding, mark)) => (encoding, &bytes[mark..]),
            None if is_binary(bytes) => return Err(DecodeError::Binary),
            None if coding_line && !bytes.is_ascii() => (declared_encoding(bytes)?, bytes),
            None => (encoding_rs::UTF_8, bytes),
        };
        match encoding.decode_without_bom_handling_and_without_replacement(body) {
            Some(text) => Ok(Self::new(&text)),
            None => {
                let line = (encoding == encoding_rs::UTF_8).then(|| {
                    let valid = &body[..Encoding::utf8_valid_up_to(body)];
                    valid.iter().filter(|&&byte| byte == b'\n').count() as u32 + 1
                });
                Err(DecodeError::Invalid { encoding: encoding.name(), line })
            }
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The byte at which a position of this text lies.
    pub fn offset(&self, at: Position) -> usize {
        let earlier = self.0.split_inclusive('\n').take(at.line.saturating_sub(1) as usize);
        let start: usize = earlier.map(str::len).sum();
        let mut column = 1;
        let passed = self.0[start..].chars().take_while(|letter| {
            column += letter.len_utf16() as u32;
            column <= at.column
        });
        start + passed.map(char::len_utf8).sum::<usize>()
    }

    pub fn position(&self, offset: usize) -> Position {
        LineIndex::new(&self.0).position(offset as u32)
    }

    /// The whole lines from `first` to `last`, counted from 1.
    pub fn lines(&self, first: u32, last: u32) -> String {
        let count = (last + 1).saturating_sub(first) as usize;
        let lines = self.0.lines().skip(first.saturating_sub(1) as usize).take(count);
        lines.flat_map(|line| [line, "\n"]).collect()
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(BINARY_SNIFF_BYTES)].contains(&0)
}

fn coding_label(bytes: &[u8]) -> Option<String> {
    static CODING_LINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\A(?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
            .expect("the pattern is valid")
    });
    Some(String::from_utf8_lossy(&CODING_LINE.captures(bytes)?[1]).to_lowercase())
}

fn declared_encoding(bytes: &[u8]) -> Result<&'static Encoding, DecodeError> {
    let Some(label) = coding_label(bytes) else { return Ok(encoding_rs::UTF_8) };
    let bare = label.replace(['-', '_'], "");
    let known_as = match bare.as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "latin9" => "iso-8859-15",
        other if other.starts_with("utf8") => "utf-8",
        other => other,
    };
    [label.as_str(), &label.replace('_', "-"), known_as]
        .into_iter()
        .find_map(|spelling| Encoding::for_label(spelling.as_bytes()))
        .ok_or_else(|| DecodeError::UnknownEncoding(label.clone()))
}

/// Finds the [`Position`] of a byte offset.
pub struct LineIndex {
    starts: Vec<u32>,
    /// For each wide character: where it ends, and by how much bytes outrun UTF-16 units there.
    surplus: Vec<(u32, u32)>,
    /// Where the text that was parsed came from, if that is a transcript of this one.
    pub(crate) origins: Origins,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let mut surplus = Vec::new();
        if !text.is_ascii() {
            let mut total = 0;
            for (at, wide) in text.char_indices().filter(|(_, each)| !each.is_ascii()) {
                total += (wide.len_utf8() - wide.len_utf16()) as u32;
                surplus.push(((at + wide.len_utf8()) as u32, total));
            }
        }
        let starts = std::iter::once(0).chain(breaks).collect();
        Self { starts, surplus, origins: Origins::default() }
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = self.origins.offset_in_file(offset);
        let line = self.starts.partition_point(|&start| start <= offset);
        let column = self.units_before(offset) - self.units_before(self.starts[line - 1]);
        Position { line: line as u32, column: column + 1 }
    }

    /// The offset of a line, counted from 1. None if the text ends before it.
    pub fn start_of(&self, line: u32) -> Option<usize> {
        self.starts.get(line.saturating_sub(1) as usize).map(|&start| start as usize)
    }

    /// A transcript may put code in another order than its file, and a declaration that is not closed
    /// can then run on into code that stands before it.
    pub fn end_position(&self, start: u32, end: u32) -> Position {
        self.position(end).max(self.position(start))
    }

    fn units_before(&self, offset: u32) -> u32 {
        let passed = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - self.surplus[..passed].last().map_or(0, |&(_, total)| total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> String {
        SourceText::decode(bytes, true).unwrap().0
    }

    #[test]
    fn every_way_of_saving_gives_one_text() {
        let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            "\u{feff}é\r\nb".encode_utf16().flat_map(order).collect()
        };
        assert_eq!(decoded("\u{feff}é\r\nb".as_bytes()), "é\nb");
        assert_eq!(decoded("é\rb".as_bytes()), "é\nb");
        assert_eq!(decoded(&utf16(u16::to_le_bytes)), "é\nb");
        assert_eq!(decoded(&utf16(u16::to_be_bytes)), "é\nb");
    }

    #[test]
    fn a_coding_line_counts_only_in_the_first_two_lines() {
        assert!(decoded(b"#!/bin/x\n# -*- coding: latin-1 -*-\n\xe9").ends_with('é'));
        assert_eq!(
            SourceText::decode(b"\n\n# coding: latin-1\n\xe9", true),
            Err(DecodeError::Invalid { encoding: "UTF-8", line: Some(4) })
        );
        assert_eq!(SourceText::decode(b"a\0b", true), Err(DecodeError::Binary));
    }

    #[test]
    fn each_byte_that_is_not_utf8_has_a_stand_in_of_its_own() {
        let all: Vec<u8> = (0x80..=0xff).flat_map(|byte| [byte, b' ']).collect();
        for head in ["é", "# coding: utf-8\n", "# coding: unheard-of\n"] {
            let bytes = [head.as_bytes(), &all].concat();
            let text = SourceText::decode_lossy(&bytes, true).unwrap().0;
            assert!(text.starts_with(head), "{text}");
            assert_eq!(stray_bytes::encode(&text), bytes);
        }
        assert_eq!(SourceText::decode_lossy(b"\xe9\0", true), Err(DecodeError::Binary));
    }

    #[test]
    fn columns_count_utf16_units() {
        let text = "é\n😀é x";
        let at = LineIndex::new(text).position(text.find('x').unwrap() as u32);
        assert_eq!(at, Position { line: 2, column: 5 });
        assert_eq!(Some(SourceText::new(text).offset(at)), text.find('x'));
    }
}
