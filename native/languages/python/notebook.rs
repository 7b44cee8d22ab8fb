//! Jupyter notebooks, whose code cells together make one module. Outputs and prose are left out.

use std::sync::LazyLock;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};
use regex::Regex;
use shadowgraph_syntax::Transcript;

use crate::brackets::{split_name, string_length};
use crate::markup::record_words;

/// The magics that run the rest of their line, or of their cell, as Python.
const WRAPPERS: [&str; 7] = ["time", "timeit", "prun", "memit", "capture", "debug", "px"];

/// A line that is IPython's: a magic or a shell command, whose result may be assigned, or a plea
/// for help.
static SPECIAL: LazyLock<Regex> = LazyLock::new(|| {
    let assigned = r"(?:[[:word:].]+(?: *, *[[:word:].]+)* *= *)?";
    let plain = r"(?:pip|conda|cd|ls|cat|mkdir) +[[:word:]./~-]";
    let pattern = format!(r"^[ \t]*({assigned})([%!?]|[[:word:].*]+\?+\s*$|{plain})");
    Regex::new(&pattern).expect("the pattern is valid")
});
static OPTIONS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?: +-(?:[nrpslTD] *[[:word:]./]+|[[:alpha:]]+))* *")
        .expect("the pattern is valid")
});

/// The code of one cell.
#[derive(Default)]
struct Cell<'t> {
    code: String,
    /// Where each stretch of the code starts, and the JSON that spells it.
    stretches: Vec<(usize, &'t str)>,
}

pub fn transcribe(out: &mut Transcript) {
    let source = out.source();
    let json = match parse_to_ast(source, &CollectOptions::default(), &ParseOptions::default()) {
        Ok(parsed) => parsed.value,
        Err(_) => return out.refuse("it is not valid JSON"),
    };
    // An editor starts a notebook as an empty file.
    let Some(json) = json else { return };
    let Some((notebook, cells)) =
        json.as_object().and_then(|it| Some((it, it.get_array("cells")?)))
    else {
        return out.refuse("it is not a notebook of format 4");
    };
    if let Some(other) = language(notebook).filter(|name| !name.to_lowercase().contains("python")) {
        return out.refuse(format!("its cells are in {other}, and only Python's are read"));
    }
    for cell in cells.elements.iter().filter_map(Value::as_object) {
        if cell.get_string("cell_type").is_some_and(|kind| kind.value == "code")
            && let Some(lines) = cell.get("source")
        {
            Cell::new(source, &lines.value).write(out);
        }
    }
    out.glue("pass");
}

fn language<'j>(notebook: &'j Object<'j>) -> Option<&'j str> {
    let metadata = notebook.get_object("metadata")?;
    let field = |object, name| Some(&*metadata.get_object(object)?.get_string(name)?.value);
    field("language_info", "name").or_else(|| field("kernelspec", "language"))
}

impl<'t> Cell<'t> {
    /// From a string, or a list of them.
    fn new(source: &'t str, lines: &Value) -> Self {
        let mut cell = Self::default();
        let lines = lines.as_array().map_or(std::slice::from_ref(lines), |list| &list.elements);
        for line in lines.iter().filter_map(Value::as_string_lit) {
            let mut json = &source[line.range.start + 1..line.range.end - 1];
            while !json.is_empty() {
                let stretch;
                (stretch, json) = json.split_at(stretch_length(json));
                cell.stretches.push((cell.code.len(), stretch));
                let decoded = || serde_json::from_str::<String>(&format!("\"{stretch}\"")).ok();
                match stretch {
                    "\\r" => {}
                    _ if stretch.starts_with('\\') => cell.code.extend(decoded()),
                    _ => cell.code.push_str(stretch),
                }
            }
        }
        cell
    }

    fn write(&self, out: &mut Transcript) {
        let magic = self.code.trim_start().strip_prefix("%%");
        if magic.is_some_and(|rest| !WRAPPERS.contains(&split_name(rest).0)) {
            record_words(out, &self.code);
            return out.write_markup("…\n");
        }
        // IPython takes the first line's indentation off all lines.
        let first = self.code.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let margin = &first[..first.len() - first.trim_start().len()];
        let mut at = 0;
        while at < self.code.len() {
            at += if self.code[at..].starts_with(margin) { margin.len() } else { 0 };
            at = self.write_line(out, at);
        }
        out.glue("\n");
    }

    /// A logical line, which may take several. Returns where it ends.
    fn write_line(&self, out: &mut Transcript, start: usize) -> usize {
        let rest = &self.code[start..];
        let first_line = rest.lines().next().unwrap_or_default();
        let Some(found) = SPECIAL.captures(first_line).and_then(|found| found.get(2)) else {
            return self.copy(out, start, statement_length(rest));
        };
        let start = self.copy(out, start, found.start());
        let rest = &self.code[start..];
        let (name, after) = split_name(rest.strip_prefix('%').unwrap_or_default());
        let code = &after[OPTIONS.find(after).map_or(0, |options| options.end())..];
        if WRAPPERS.contains(&name) && !code.starts_with(['\n', '!', '%']) && !code.is_empty() {
            return self.copy(out, self.code.len() - code.len(), statement_length(code));
        }
        let ends = |&at: &usize| !rest[..at].ends_with('\\');
        let length = rest.match_indices('\n').map(|(at, _)| at).find(ends).unwrap_or(rest.len());
        record_words(out, &rest[..length]);
        out.write_markup("…");
        start + length
    }

    /// Returns where it ends.
    fn copy(&self, out: &mut Transcript, start: usize, length: usize) -> usize {
        let end = start + length;
        let first = self.stretches.partition_point(|&(at, _)| at <= start).saturating_sub(1);
        for (index, &(at, json)) in self.stretches.iter().enumerate().skip(first) {
            let next = self.stretches.get(index + 1).map_or(self.code.len(), |next| next.0);
            if at >= end {
                break;
            }
            let (from, to) = (at.max(start), next.min(end));
            out.spell(&self.code[from..to], json.get(from - at..).unwrap_or(json));
        }
        end
    }
}

/// Of one escape, or else of all up to the next.
fn stretch_length(json: &str) -> usize {
    let length = match json.as_bytes() {
        [
            b'\\',
            b'u',
            b'd' | b'D',
            b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
            _,
            _,
            b'\\',
            b'u',
            ..,
        ] => 12,
        [b'\\', b'u', ..] => 6,
        [b'\\', ..] => 2,
        _ => json.find('\\').unwrap_or(json.len()),
    };
    json.ceil_char_boundary(length)
}

/// With the line break that is outside all its brackets and strings.
fn statement_length(code: &str) -> usize {
    let mut outside = crate::brackets::outside(code, opaque);
    outside.find(|&(_, each)| each == '\n').map_or(code.len(), |(at, _)| at + 1)
}

fn opaque(_before: &str, text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'#', ..] => Some(text.find('\n').unwrap_or(text.len())),
        [b'\\', b'\n', ..] => Some(2),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
            Some(text[3..].find(&text[..3]).map_or(text.len(), |end| end + 6))
        }
        _ => string_length(text, false),
    }
}
