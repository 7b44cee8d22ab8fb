//! What counts as a change in the HTML and CSS around a file's code: all but what formatters
//! alter. Notes on whole components and views depend on every result here.

use shadowgraph_syntax::Transcript;

use crate::brackets::{comment_length, split_while, string_length};
use crate::literals::number;

const VOID_ELEMENTS: [&str; 14] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source",
    "track", "wbr",
];

/// Whether an element of this name has no closing tag.
pub fn is_void(name: &str) -> bool {
    VOID_ELEMENTS.contains(&name)
}

/// `price-tag` as `priceTag`.
pub fn camel_case(name: &str) -> String {
    let (first, rest) = name.split_once('-').unwrap_or((name, ""));
    first.to_owned() + &pascal_case(rest)
}

/// `price-tag` as `PriceTag`.
pub fn pascal_case(name: &str) -> String {
    let mut spelt = String::new();
    for mut word in name.split('-').map(str::chars) {
        spelt.extend(word.next().into_iter().flat_map(char::to_uppercase).chain(word));
    }
    spelt
}

pub fn record_words(out: &mut Transcript, text: &str) {
    text.split_ascii_whitespace().for_each(|word| out.markup(word));
}

/// For HTML that is not taken apart, since code may cut through its tags.
pub fn record_html(out: &mut Transcript, text: &str) {
    let text = text.replace("/>", ">").replace('\'', "\"");
    for stretch in text.split_inclusive(['<', '>', '=', '"']) {
        let words = stretch.trim_end_matches(['<', '>', '=', '"']);
        record_words(out, words);
        record_words(out, &stretch[words.len()..]);
    }
}

pub fn record_css(out: &mut Transcript, text: &str) {
    let is_in_word = |each: char| each.is_alphanumeric() || "#%-._".contains(each);
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let is_in_url = text[..text.len() - rest.len()].ends_with([':', '(']);
        let length = if let Some(length) = comment_length(rest).filter(|_| !is_in_url) {
            length
        } else if let Some(length) = string_length(rest, false) {
            out.markup(&rest[1..length - 1]);
            length
        } else if is_in_word(first) {
            let (word, _) = split_while(rest, is_in_word);
            out.markup(&usual_spelling(word));
            word.len()
        } else {
            if first != ';' {
                out.markup(&rest[..first.len_utf8()]);
            }
            first.len_utf8()
        };
        rest = rest[length..].trim_start();
    }
}

/// Of a colour, or of a number with its unit.
fn usual_spelling(word: &str) -> String {
    let unsigned = word.trim_start_matches('-');
    let (digits, unit) = split_while(unsigned, |each| each.is_ascii_digit() || each == '.');
    if digits.contains(|each: char| each.is_ascii_digit()) {
        let sign = &word[..word.len() - unsigned.len()];
        [sign, &number(digits, false), &unit.to_ascii_lowercase()].concat()
    } else if word.starts_with('#') && word[1..].bytes().all(|byte| byte.is_ascii_hexdigit()) {
        word.to_ascii_lowercase()
    } else {
        word.to_owned()
    }
}
