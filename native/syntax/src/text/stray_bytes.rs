//! Bytes that are not UTF-8, in a file that names no other encoding.
//!
//! Each becomes a stand-in of its own from the private use area. So two such bytes differ in a
//! fingerprint, and either can be written back. Notes store those fingerprints.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

/// Added to the byte, which is never ASCII.
const STAND_INS: u32 = 0xEF00;

pub fn is_stand_in(letter: char) -> bool {
    byte_of(letter).is_some()
}

/// The text with one U+FFFD for each run of stand-ins or of U+FFFD. A line and what any lossy
/// reader shows for it then compare equal.
pub fn blurred(text: &str) -> Cow<'_, str> {
    static RUN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[\u{EF80}-\u{EFFF}\u{FFFD}]+").expect("the pattern is valid")
    });
    RUN.replace_all(text, "\u{fffd}")
}

pub(super) fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let codes = chunk.invalid().iter().map(|&byte| STAND_INS + u32::from(byte));
        text.extend(codes.filter_map(char::from_u32));
    }
    text
}

pub fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match byte_of(letter) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}

/// Texts of the same length to parse, should the stand-ins trouble a grammar. In each they are
/// letters, as a name needs. In the later ones, so is the second byte of a double-byte character,
/// which in GBK and Shift-JIS can be `\`, `{` or a backtick.
pub(crate) fn respellings(text: &str) -> impl Iterator<Item = String> {
    let starts_a_pair: [fn(u8) -> bool; 3] =
        [|_| false, |byte| byte > 0x80, |byte| matches!(byte, 0x81..0xA0 | 0xE0..)];
    let count = if text.contains(is_stand_in) { starts_a_pair.len() } else { 0 };
    starts_a_pair.into_iter().take(count).map(|starts_a_pair| respelt(text, starts_a_pair))
}

fn respelt(text: &str, starts_a_pair: fn(u8) -> bool) -> String {
    let (mut respelt, mut is_second) = (String::with_capacity(text.len()), false);
    for letter in text.chars() {
        respelt.push(match letter.len_utf8() {
            1 if is_second && letter >= '@' => '_',
            1 => letter,
            2 => 'é',
            3 => 'あ',
            _ => '𠀀',
        });
        for byte in encode(letter.encode_utf8(&mut [0; 4])) {
            is_second = !is_second && starts_a_pair(byte);
        }
    }
    respelt
}

fn byte_of(letter: char) -> Option<u8> {
    u8::try_from(u32::from(letter).checked_sub(STAND_INS)?).ok().filter(|byte| !byte.is_ascii())
}
