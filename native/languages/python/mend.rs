//! Valid Python that the grammar calls an error.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_syntax::Mending;

use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // `lazy` becomes a statement of its own, since spaces would indent the import.
    (r"(?m)(?:^|[:;])[ \t]*(lazy)[ \t]+(?:import|from)\b", &["0000;"]),
    // Unpacking in a subscript, and in a comprehension.
    (r"\w\[(\*)[(\[]", &["-"]),
    (r"\{\s*\*(\*)[\w.]+(?:\([^()]*\))?\s+for\b", &[""]),
]);

/// Those that can come just before a list.
const KEYWORDS: [&str; 14] = [
    "and", "assert", "await", "case", "del", "elif", "else", "for", "if", "in", "not", "or",
    "return", "yield",
];

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
    let text = mending.text();
    let (brackets, stars) = brackets_and_bare_stars(text);
    let mut outermost_end = 0;
    for pair in brackets {
        if pair.start >= outermost_end {
            indent_continued_lines(mending, pair.clone());
            outermost_end = pair.end;
        }
        make_subscript(mending, pair);
    }
    // Outside brackets, only a name can be unpacked: `return *(a or b), c`.
    for star in stars {
        let before = text[..star].trim_end_matches(' ');
        let follows = |word| before.strip_suffix(word).is_some_and(|it| it.ends_with([' ', '\t']));
        let is_prefix =
            before.ends_with([',', '=']) || ["return", "yield", "in"].into_iter().any(follows);
        if is_prefix && text[star + 1..].starts_with(['(', '[', '{', '"', '\'']) {
            mending.replace(star..star + 1, "-");
        }
    }
}

/// The pairs that match, in the order of their starts, and each `*` that is in none.
fn brackets_and_bare_stars(text: &str) -> (Vec<Range<usize>>, Vec<usize>) {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let long = r#""""(?:[^\\]|\\.)*?"""|'''(?:[^\\]|\\.)*?'''"#;
        let short = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
        Regex::new(&format!(r"(?s){long}|{short}|#[^\n]*|[(\[{{}}\])*]")).expect("it is valid")
    });
    let (mut open, mut pairs, mut stars) = (Vec::<usize>::new(), Vec::new(), Vec::new());
    for token in TOKEN.find_iter(text) {
        match (open.last().map(|&at| &text[at..=at]), token.as_str()) {
            (_, "(" | "[" | "{") => open.push(token.start()),
            (Some("("), ")") | (Some("["), "]") | (Some("{"), "}") => {
                pairs.extend(open.pop().map(|start| start..token.end()));
            }
            (_, "*") => stars.push(token.start()),
            _ => {}
        }
    }
    pairs.sort_by_key(|pair| pair.start);
    let mut inside = pairs.iter().peekable();
    stars.retain(|&star| {
        while inside.next_if(|pair| pair.end <= star).is_some() {}
        inside.peek().is_none_or(|pair| star < pair.start)
    });
    (pairs, stars)
}

/// Inside brackets, the grammar takes a line with less indentation for the end of the block.
fn indent_continued_lines(mending: &mut Mending, pair: Range<usize>) {
    let text = mending.text();
    let indent_at = |start: usize| {
        let line = &text[start..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    };
    let mut starts = text[pair.clone()].match_indices('\n').map(|(at, _)| pair.start + at + 1);
    let Some(second) = starts.next() else { return };
    let indent = indent_at(text[..pair.start].rfind('\n').map_or(0, |at| at + 1));
    for start in [second].into_iter().chain(starts) {
        if indent_at(start).len() < indent.len() && !text[start..].starts_with('\n') {
            mending.insert(start, indent);
        }
    }
}

/// In an annotation the grammar reads `list[int]` as a type, which cannot hold a slice or go on as
/// an expression does. `(list)[int]` can, and anywhere else it means the same.
fn make_subscript(mending: &mut Mending, pair: Range<usize>) {
    static GOES_ON: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A[ \t]*(?:(?:or|and|if|is|in|not)[ (]|[-+*/%&^@<>(\[]|[=!]=)")
            .expect("the pattern is valid")
    });
    static SLICE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\A\[(?:[^\[\]]*,)?\s*:|\A\[[^\[\]]*:\s*[,\]]").expect("the pattern is valid")
    });
    let text = mending.text();
    let before = text[..pair.start].trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
    let name = &text[before.len()..pair.start];
    if text[pair.start..].starts_with('[')
        && !name.is_empty()
        && !KEYWORDS.contains(&name)
        && before.trim_end().ends_with([':', '>', '[', ',', '|'])
        && (GOES_ON.is_match(&text[pair.end..]) || SLICE.is_match(&text[pair.clone()]))
    {
        mending.insert(before.len(), "(");
        mending.insert(pair.start, ")");
    }
}
