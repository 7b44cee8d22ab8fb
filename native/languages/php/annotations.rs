//! The tags of a docblock that frameworks act on, such as `@ORM\Column(type="string")`. The
//! fingerprint `php1` depends on every result here.

const REMARKS: [&str; 6] = ["TODO", "FIXME", "XXX", "NOTE", "HACK", "BUG"];
/// PHPUnit's, which take a word rather than parentheses.
const TEST_TAGS: [&str; 2] = ["dataProvider", "depends"];

/// Each without its layout.
pub fn read(comment: &str) -> Vec<String> {
    let lines = comment.trim_end_matches("*/").lines();
    let lines: Vec<_> = lines.map(|line| line.trim_start_matches([' ', '\t', '/', '*'])).collect();
    let text = lines.join("\n");
    let (mut found, mut rest) = (Vec::new(), text.as_str());
    while let Some((before, tag)) = rest.split_once('@') {
        let is_part = |each: char| each.is_alphanumeric() || each == '_' || each == '\\';
        let (name, after) = tag.split_at(tag.find(|each| !is_part(each)).unwrap_or(tag.len()));
        let is_class = name.starts_with(char::is_uppercase) && !REMARKS.contains(&name);
        let follows_prose = before.rsplit('\n').next().is_some_and(|it| !it.trim().is_empty());
        rest = after;
        if is_class && after.trim_start_matches(' ').starts_with('(') {
            let arguments;
            (arguments, rest) = parenthesized(after);
            found.push(format!("@{name}{arguments}"));
        } else if TEST_TAGS.contains(&name) {
            found.push(format!("@{name} {}", after.split_whitespace().next().unwrap_or_default()));
        } else if (is_class || name == "test") && !follows_prose {
            found.push(format!("@{name}"));
        }
    }
    found
}

/// Up to the closing parenthesis, and what follows it.
fn parenthesized(text: &str) -> (String, &str) {
    let (mut kept, mut depth, mut is_quoted) = (String::new(), 0, false);
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            _ if character.is_whitespace() => continue,
            _ => {}
        }
        kept.push(character);
        if depth == 0 {
            return (kept, &text[at + character.len_utf8()..]);
        }
    }
    (kept, "")
}
