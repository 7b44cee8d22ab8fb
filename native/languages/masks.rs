//! What the masks of several languages share.

use regex::Regex;

/// Overwrites the one group that takes part in each match, with the ASCII character that `filler`
/// chooses for its text. None if that changes nothing.
pub fn blank_groups(text: &str, pattern: &Regex, filler: fn(&str) -> char) -> Option<String> {
    let mut masked = text.to_owned();
    for hidden in pattern.captures_iter(text).filter_map(|it| it.iter().skip(1).flatten().next()) {
        let filler = filler(hidden.as_str()).to_string();
        masked.replace_range(hidden.range(), &filler.repeat(hidden.len()));
    }
    (masked != text).then_some(masked)
}
