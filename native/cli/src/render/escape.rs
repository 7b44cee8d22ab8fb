//! Keeps untrusted text inert. Notes, file names, symbol names and commit authors all come from
//! whoever wrote the repository.

use std::borrow::Cow;

/// One line that cannot move the cursor, change colours or reorder what is around it.
pub fn terminal(text: &str) -> Cow<'_, str> {
    replace(text, is_active, |character| match character {
        '\t' => "    ".into(),
        _ => character.escape_default().to_string(),
    })
}

/// JSON for a terminal. Serde escapes only ASCII controls, and a terminal also obeys U+009B.
pub fn json(json: &str) -> Cow<'_, str> {
    let is_unescaped = |character| character != '\n' && is_active(character);
    replace(json, is_unescaped, |character| format!("\\u{:04x}", u32::from(character)))
}

/// A code span. Backslash escapes would not do: GitHub still links URLs, `@names` and `#numbers`.
pub fn markdown_span(text: &str) -> String {
    let text = terminal(text);
    let fence = "`".repeat(longest_backtick_run(&text) + 1);
    let padding = if text.is_empty() || text.contains('`') { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A fenced block that the text cannot close.
pub fn markdown_block(text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    let lines: Vec<_> = text.lines().map(terminal).collect();
    format!("{fence}text\n{}\n{fence}", lines.join("\n"))
}

/// Text for a quoted Mermaid label, which is otherwise read as HTML and Markdown.
pub fn mermaid(text: &str) -> String {
    let characters: Vec<char> = terminal(text).chars().collect();
    let is_alphanumeric = |index| characters.get(index).is_some_and(|c: &char| c.is_alphanumeric());
    let mut label = String::new();
    for (index, &character) in characters.iter().enumerate() {
        // An underscore is emphasis only at the edge of a word, as in `__init__`.
        let joins_words = || index > 0 && is_alphanumeric(index - 1) && is_alphanumeric(index + 1);
        if is_alphanumeric(index)
            || " ./-".contains(character)
            || (character == '_' && joins_words())
        {
            label.push(character);
        } else {
            label += &format!("#{};", u32::from(character));
        }
    }
    label
}

/// One word of a command that the user is invited to paste into a shell.
pub fn shell(word: &str) -> Cow<'_, str> {
    let is_plain = |character: char| character.is_alphanumeric() || "_-./:#,=".contains(character);
    if word.chars().all(is_plain) && !word.starts_with(['#', '=']) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

/// Controls, Unicode line separators, and the bidirectional overrides of "Trojan Source".
fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn replace(text: &str, matches: fn(char) -> bool, spell: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(matches) {
        return text.into();
    }
    let mut replaced = String::new();
    for character in text.chars() {
        if matches(character) {
            replaced += &spell(character);
        } else {
            replaced.push(character);
        }
    }
    replaced.into()
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_controls_spelled_out_and_other_text_as_it_is() {
        assert_eq!(terminal("\x1b[2J\r\n\u{9b}\u{202e}"), r"\u{1b}[2J\r\n\u{9b}\u{202e}");
        assert_eq!(terminal("naïve 缓存 👩‍💻 a\\b"), "naïve 缓存 👩‍💻 a\\b");
    }

    #[test]
    fn json_keeps_its_value() {
        let text = "\x1b\x7f\u{9b}\u{202e}é";
        let escaped = json(&serde_json::to_string_pretty(&[text]).unwrap()).into_owned();
        assert_eq!(escaped, "[\n  \"\\u001b\\u007f\\u009b\\u202eé\"\n]");
        assert_eq!(serde_json::from_str::<[String; 1]>(&escaped).unwrap(), [text]);
    }

    #[test]
    fn markdown_fences_outlast_the_backticks_inside() {
        assert_eq!(markdown_span("a.py"), "`a.py`");
        assert_eq!(markdown_span("``a\n# b"), r"``` ``a\n# b ```");
        assert_eq!(markdown_block("a\n````\nb"), "`````text\na\n````\nb\n`````");
    }

    #[test]
    fn mermaid_labels_hold_no_syntax() {
        assert_eq!(mermaid("src/log_in.py"), "src/log_in.py");
        assert_eq!(mermaid("_a_\"]<%"), "#95;a#95;#34;#93;#60;#37;");
    }

    #[test]
    fn shell_words_are_quoted_only_if_they_must_be() {
        assert_eq!(shell("src/a.py#function:f"), "src/a.py#function:f");
        assert_eq!(shell("it's $(here).py"), r"'it'\''s $(here).py'");
    }
}
