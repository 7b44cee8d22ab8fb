//! Turns the lines of a comment or a commit message into Markdown. Lines that were only wrapped are
//! joined. Those that the author set apart stay apart, and so do lists and code.

use std::sync::LazyLock;

use regex::Regex;

use super::markdown;
use crate::base::prose::{Form, Paragraph, indent_of, pattern};

/// Nobody wraps text narrower than this, unless it is a sentence that plainly goes on.
const MIN_WIDTH: usize = 60;
/// With no full stops to go by, only a line that nearly reaches this is taken to be wrapped.
const USUAL_WIDTH: usize = 80;
/// People who wrap by hand leave this much room.
const RAGGEDNESS: usize = 12;
const HARD_BREAK: &str = "  \n";

static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+[.)]"));

/// What no thought ends with.
static DANGLING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)[,(\-–—]$|(^| )(an?|the|and|or|but|of|to|in|on|at|by|for|from|with|as|if|is|are|was|be|",
        r"that|which|when|because|since|so|than|we|our|its|their|not|will|can|may|must|see|e\.g\.|i\.e\.)$",
    ))
});

static FINISHED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[.!?。！？]["'`)]*$"#));

/// The start of a sentence, a label, a lettered item or a link.
static FRESH_START: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^((An?|We|I|It|This|These|That|The|They|If|When|See|Note|But|Otherwise|Do|Don't|Never|",
        r"Always|Only|Use|Keep|Also|For|Without)[ ,']|[\w-]+: |\(?[a-z\d]\) |<?https?://)",
    ))
});

static LINK_ALONE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^<?https?://\S+$"));

/// A statement, a prompt or a bracket, where prose would have words.
static CODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(>>>|\$) |^[}\])]+[;,]?$|\{$|^([\w.\[\]]+ ){1,2}[:+]?= \S+.{0,40}[^.,]$|^[\w.:]+\(.*\);?$",
    )
});

/// `paragraphs` are some of those of `text`.
pub(super) fn as_written(text: &str, paragraphs: &[Paragraph]) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let lines_of = |each: &Paragraph| &lines[each.offset as usize..][..each.height as usize];
    let first_line = |each: &Paragraph| lines_of(each)[0];
    let margin = paragraphs.iter().map(|each| indentation(first_line(each))).min().unwrap_or(0);
    let (mut written, mut list_margin) = (String::new(), None);
    for each in paragraphs {
        let (lines, depth) = (lines_of(each), indentation(first_line(each)));
        if !written.is_empty() {
            written += if each.form == Form::Item && list_margin.is_some() { "\n" } else { "\n\n" };
        }
        if each.form == Form::Item {
            let is_nested = depth > *list_margin.get_or_insert(depth);
            written += &item(lines, if is_nested { "   " } else { "" });
        } else if list_margin.take().is_none() && depth >= margin + 4 && !is_prose(lines) {
            written += &fenced(lines);
        } else {
            written += &plain(lines);
        }
    }
    written
}

fn item(lines: &[&str], margin: &str) -> String {
    let (bullet, first) = lines[0].trim().split_once(char::is_whitespace).unwrap_or_default();
    let bullet = if NUMBERED.is_match(bullet) { bullet } else { "-" };
    let text = unwrapped(&[&[first], &lines[1..]].concat());
    let hanging = format!("\n{margin}{}", " ".repeat(bullet.len() + 1));
    format!("{margin}{bullet} {}", text.replace('\n', &hanging))
}

/// Prose, with any code that stands among it.
fn plain(lines: &[&str]) -> String {
    let (mut in_sample, mut above) = (false, "");
    let kinds = lines.iter().map(|&line| {
        let is_indented = indentation(line) >= indentation(lines[0]) + 2;
        let is_announced = above.ends_with(':') && !is_prose(&[line]);
        let is_code = CODE.is_match(line.trim()) && (in_sample || !DANGLING.is_match(above));
        in_sample = is_code || is_indented && (in_sample || is_announced);
        above = line.trim_end();
        (line, in_sample)
    });
    let kinds: Vec<(&str, bool)> = kinds.collect();
    let block = |run: &[(&str, bool)]| {
        let lines: Vec<&str> = run.iter().map(|(line, _)| *line).collect();
        if run[0].1 { fenced(&lines) } else { unwrapped(&lines) }
    };
    kinds.chunk_by(|left, right| left.1 == right.1).map(block).collect::<Vec<_>>().join("\n\n")
}

fn fenced(lines: &[&str]) -> String {
    let margin = lines.iter().map(|line| indent_of(line).len()).min().unwrap_or(0);
    let code: String = lines.iter().flat_map(|line| [line[margin..].trim_end(), "\n"]).collect();
    format!("```\n{}```", code.replace('\0', ""))
}

fn unwrapped(lines: &[&str]) -> String {
    let lines: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    let wrapped_lines = lines.iter().filter(|line| !line.contains("://"));
    let longest = wrapped_lines.map(|line| width(line)).max().unwrap_or(0);
    let has_sentences = lines.iter().any(|line| FINISHED.is_match(line) || line.contains(". "));
    let limit = longest.max(if has_sentences { MIN_WIDTH } else { USUAL_WIDTH });
    let is_full = |above: &str, below: &str| {
        let next_word = below.split(' ').next().unwrap_or_default();
        width(above) + 1 + width(next_word) + RAGGEDNESS > limit
    };
    let is_cut_short = |pair: &[&str]| !is_full(pair[0], pair[1]) && !DANGLING.is_match(pair[0]);
    // Jottings have no full stops, so only their lines tell them apart.
    let is_jotted = !has_sentences && lines.windows(2).any(is_cut_short);
    let goes_on = |above: &str, below: &str| {
        if DANGLING.is_match(above) {
            true
        } else if is_jotted || LINK_ALONE.is_match(above) || LINK_ALONE.is_match(below) {
            false
        } else if FINISHED.is_match(above) {
            is_full(above, below)
        } else if FRESH_START.is_match(below) {
            false
        } else {
            let is_mid_sentence = below.starts_with(char::is_lowercase) && !above.ends_with(':');
            is_full(above, below) || has_sentences && is_mid_sentence
        }
    };
    let (mut text, mut in_quote) = (lines.first().copied().unwrap_or_default().to_owned(), false);
    for pair in lines.windows(2) {
        in_quote ^= pair[0].matches('`').count() % 2 == 1;
        text += match in_quote || goes_on(pair[0], pair[1]) {
            true => " ",
            false if FINISHED.is_match(pair[0]) => "\n",
            false => HARD_BREAK,
        };
        text += pair[1];
    }
    markdown::from_prose(&text)
}

/// Whether the lines are made of words, as an indented quotation is.
fn is_prose(lines: &[&str]) -> bool {
    let words = || lines.iter().flat_map(|line| line.split_whitespace());
    let is_word = |word: &&str| word.trim_end_matches([',', '.']).chars().all(char::is_alphabetic);
    words().count() > 5 && 5 * words().filter(is_word).count() >= 4 * words().count()
}

fn indentation(line: &str) -> usize {
    indent_of(line).bytes().map(|space| if space == b'\t' { 4 } else { 1 }).sum()
}

fn width(text: &str) -> usize {
    text.chars().count()
}

#[cfg(test)]
mod tests {
    use super::as_written;
    use crate::base::prose::paragraphs;

    fn shown(text: &str) -> String {
        as_written(text, &paragraphs(text))
    }

    #[test]
    fn wrapped_lines_are_joined() {
        for text in [
            "It is monotonic because laptops\ngo to sleep.",
            "Sync twice because\nsome disks lie",
            "NOTE: the driver is loaded late, and so the pool cannot be\n      opened here.",
            "The pool is opened on the first request and never closed by anybody\nelse because closing it would drop the requests that are under way",
            "Older releases are broken in a way that needs a retry, at least with\nPostgres 12. They drop the first connection after each failover.\nNewer ones do not.",
            "Never pass `--force\nyes` here",
        ] {
            let words: Vec<&str> = text.split_whitespace().collect();
            assert_eq!(shown(text), words.join(" "));
        }
    }

    #[test]
    fn lines_that_were_set_apart_stay_apart() {
        for (text, expected) in [
            (
                "must stay sorted\nthe loader bisects it\nnever append",
                "must stay sorted  \nthe loader bisects it  \nnever append",
            ),
            (
                "Never reorder these two calls, whatever the profiler may tell you\nThe second needs the lock.",
                "Never reorder these two calls, whatever the profiler may tell you  \nThe second needs the lock.",
            ),
            (
                "Never reorder these, because the old ledger is positional\nids are offsets",
                "Never reorder these, because the old ledger is positional  \nids are offsets",
            ),
            ("Never cache it.\nTests swap it.", "Never cache it.\nTests swap it."),
            (
                "Sources:\nhttps://a.test/1\nhttps://a.test/2\nBoth say so.",
                "Sources:  \nhttps://a.test/1  \nhttps://a.test/2  \nBoth say so.",
            ),
            (
                "Two cases:\na) it is new\nb) it is gone",
                "Two cases:  \na) it is new  \nb) it is gone",
            ),
            (
                "In this order:\n1. Lock the\n   table.\n   * Not a row.\n2. Write.\n\nNever skip 1.",
                "In this order:\n\n1. Lock the table.\n   - Not a row.\n2. Write.\n\nNever skip 1.",
            ),
            (
                "Call it so:\n    with lock:\n        __flush__()\nbecause __init__ may race.",
                "Call it so:\n\n```\nwith lock:\n    __flush__()\n```\n\nbecause `__init__` may race.",
            ),
            (
                "Never do this.\n\n\topen file\n\tclose file",
                "Never do this.\n\n```\nopen file\nclose file\n```",
            ),
            ("So:\nids = {\n    1,\n}", "So:\n\n```\nids = {\n    1,\n}\n```"),
            (
                "Off, because it leaks\npool.size = 10\npool.start()",
                "Off, because it leaks\n\n```\npool.size = 10\npool.start()\n```",
            ),
        ] {
            assert_eq!(shown(text), expected);
        }
    }
}
