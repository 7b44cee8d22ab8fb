//! Keeps from the grammar what would make its scanner abort the process.

use shadowgraph_syntax::Preprocessed;

/// The scanner stores the length of a heredoc's name in one byte. A name in quotes that are not
/// closed yet runs on through the file.
const LONGEST_NAME: usize = 255;

/// Shows `>>` for each `<<` before a longer name. As an operator or in a string, that parses alike.
pub fn prepare(text: &str) -> Preprocessed {
    let mut shown = String::new();
    for (at, _) in text.match_indices('<') {
        if text[at..].strip_prefix("<<").is_some_and(has_long_name) {
            if shown.is_empty() {
                text.clone_into(&mut shown);
            }
            shown.replace_range(at..at + 2, ">>");
        }
    }
    Preprocessed { text: shown, ..Default::default() }
}

fn has_long_name(marker: &str) -> bool {
    let mut name = marker.strip_prefix(['-', '~']).unwrap_or(marker).chars().peekable();
    let quote = name.next_if(|first| matches!(first, '"' | '\'' | '`'));
    let is_in_name = |&it: &char| quote.map_or(it.is_alphanumeric() || it == '_', |end| it != end);
    name.take_while(is_in_name).nth(LONGEST_NAME).is_some()
}
