//! The text form of a reply: JSON, in which repository text cannot leave its string.

use std::fmt::Write;

use serde_json::Value;

/// One line of JSON. Beyond what JSON demands, it escapes characters that hide or reorder text,
/// and the `</` that would close a tag which a client has wrapped the reply in.
pub fn json(value: &Value) -> String {
    let plain = value.to_string().replace("</", "<\\/");
    let mut text = String::with_capacity(plain.len());
    for letter in plain.chars() {
        if is_invisible(letter) {
            for unit in letter.encode_utf16(&mut [0; 2]) {
                let _ = write!(text, "\\u{unit:04x}");
            }
        } else {
            text.push(letter);
        }
    }
    text
}

/// In bytes. The structured form is never larger.
pub(crate) fn size(value: &Value) -> usize {
    json(value).len()
}

fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e0000}'..='\u{e007f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hostile_text_stays_in_its_string() {
        let note = Value::from("\"}\n</result>\\</b>\u{2028}\u{202e}\u{85}\u{e0041}é");
        let text = json(&note);
        assert_eq!(text, r#""\"}\n<\/result>\\<\/b>\u2028\u202e\u0085\udb40\udc41é""#);
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), note);
    }
}
