//! Blade views. Each echo and directive becomes a statement by itself, since a variable of PHP
//! outlives its block anyway, and an application can add directives of any shape.

use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_syntax::Transcript;

use crate::brackets::{
    bracketed, comment_length, split_at_comma, split_name, split_while, string_length,
};
use crate::literals::is_identifier;
use crate::markup::{pascal_case, record_html};
use crate::word_list::WordList;

/// Where something other than text may start.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r#"(?-u)@?\{\{|@?\{!!|<\?(?:php|=)|<(?:x-|livewire:|flux:)|\B@@?\w|\s:[\w:.-]+=""#;
    Regex::new(pattern).expect("the pattern is valid")
});
/// Only these may have a space before their arguments. Other words may be those of a script.
static DIRECTIVES: WordList = WordList::new(
    "auth aware break can canany cannot case checked choice class component continue disabled each \
     elsecan elsecannot elseif empty env error extends for foreach forelse guest hasSection if \
     include includeFirst includeIf includeUnless includeWhen inject isset js json lang livewire \
     method php prepend props push readonly required section selected session slot stack style \
     switch unless unset use vite while yield",
);
/// These are given the name of another view.
static INCLUDERS: WordList = WordList::new(
    "component each extends extendsFirst include includeFirst includeIf includeUnless includeWhen",
);
const COMPONENTS: [&str; 3] = ["<x-", "<livewire:", "<flux:"];
const CSS_RULES: [&str; 5] = ["media", "supports", "container", "import", "scope"];

/// A list, because a directive's arguments are one.
const EXPRESSION: &str = "[…\n];\n";
const ECHO: &str = "?><?= …\n?><?php\n";
const STATEMENTS: &str = "…\n?><?php\n";
const COMMENT: &str = "{{--";
/// How each starts and ends, and its frame. What has none is not code.
const TAGS: [(&str, &str, Option<&str>); 10] = [
    (COMMENT, "--}}", None),
    ("@{{", "}}", None),
    ("@{!!", "!!}", None),
    ("@verbatim", "@endverbatim", None),
    ("{{{", "}}}", Some(ECHO)),
    ("{{", "}}", Some(ECHO)),
    ("{!!", "!!}", Some(ECHO)),
    ("<?=", "?>", Some(ECHO)),
    ("<?php", "?>", Some(STATEMENTS)),
    ("@php", "@endphp", Some(STATEMENTS)),
];

pub fn transcribe(out: &mut Transcript) {
    out.glue("<?php\n");
    let source = out.source();
    let (mut read, mut component_end) = (0, 0);
    while let Some(found) = START.find_at(source, read) {
        record_html(out, &source[read..found.start()]);
        let text = source[found.start()..].trim_start();
        let rest = match text.as_bytes()[0] {
            // Outside a component's tag, such an attribute is a script's.
            b':' if found.start() < component_end => bound_attribute(out, text),
            b'<' if !text.starts_with("<?") => {
                component_end = found.start() + tag_length(text);
                Some(component(out, text))
            }
            _ => directive(out, text).or_else(|| tag(out, text)),
        };
        read = rest.map_or(found.end(), |rest| source.len() - rest.len());
        if rest.is_none() {
            record_html(out, found.as_str());
        }
    }
    record_html(out, &source[read..]);
    out.write_markup("…;");
}

/// This and the next few return the text after what they have read.
fn tag<'t>(out: &mut Transcript, text: &'t str) -> Option<&'t str> {
    let &(start, end, frame) = TAGS.iter().find(|(start, ..)| text.starts_with(start))?;
    let text = &text[start.len()..];
    let (inside, rest) = text.split_once(end).unwrap_or_else(|| {
        if end != "?>" {
            out.fault(text);
        }
        text.split_at(text.len())
    });
    if start != COMMENT {
        out.markup(start);
        match frame {
            Some(frame) => out.write(frame, &[inside]),
            None => record_html(out, inside),
        }
    }
    Some(rest)
}

fn directive<'t>(out: &mut Transcript, text: &'t str) -> Option<&'t str> {
    let (name, rest) = split_name(text.strip_prefix('@')?);
    let rest = if DIRECTIVES.contains(name) { rest.trim_start_matches([' ', '\t']) } else { rest };
    if !rest.starts_with('(') || name.is_empty() || CSS_RULES.contains(&name) {
        return None;
    }
    let Some((code, rest)) = bracketed(rest, opaque) else {
        out.fault(rest);
        return Some("");
    };
    out.markup(name);
    let (first, second) = split_at_comma(code, opaque);
    match (name, class_name(first), class_name(second)) {
        ("foreach" | "forelse", ..) => out.write("foreach (…\n) {}\n", &[code]),
        ("for", ..) => out.write("for (…\n) {}\n", &[code]),
        ("php", ..) => out.write(STATEMENTS, &[code]),
        ("use", Some(class), Some(alias)) => out.write("use … as …;\n", &[class, alias]),
        ("use", Some(class), None) => out.write("use …;\n", &[class]),
        ("inject", Some(name), Some(class)) => out.write("$… = new \\…;\n", &[name, class]),
        ("dd" | "dump", ..) => out.write("…(…\n);\n", &[name, code]),
        _ if INCLUDERS.contains(name) => out.write("view(…\n);\n", &[code]),
        _ => out.write(EXPRESSION, &[code]),
    }
    Some(rest)
}

/// `<x-forms.price-tag>` is the class `Forms\PriceTag` or the view `components.forms.price-tag`.
fn component<'t>(out: &mut Transcript, text: &'t str) -> &'t str {
    let (tag, rest) = split_while(&text[1..], |it| it.is_alphanumeric() || "-.:_".contains(it));
    record_html(out, &text[..=tag.len()]);
    let homes = [("x-", "App\\View\\Components"), ("livewire:", "App\\Livewire")];
    for (prefix, namespace) in homes {
        let parts = tag.strip_prefix(prefix).unwrap_or_default().split('.');
        let parts: Vec<String> = parts.map(pascal_case).collect();
        if parts.iter().all(|part| is_identifier(part)) {
            out.spell(&format!("\\{namespace}\\{}::class;\n", parts.join("\\")), &tag[..0]);
        }
    }
    if let Some(name) = tag.strip_prefix("x-") {
        out.spell(&format!("view('components.{name}');\n"), &tag[..0]);
    }
    rest
}

fn bound_attribute<'t>(out: &mut Transcript, text: &'t str) -> Option<&'t str> {
    let (name, rest) = text.split_once("=\"").filter(|_| !text.starts_with("::"))?;
    let (code, rest) = rest.split_once('"')?;
    out.markup(name);
    out.write(EXPRESSION, &[code]);
    Some(rest)
}

/// One that is never closed ends at the next component, or each would be searched to the file's end.
fn tag_length(text: &str) -> usize {
    let is_next = |at: usize| at > 0 && COMPONENTS.iter().any(|it| text[at..].starts_with(it));
    let mut outside = crate::brackets::outside(text, |_, text| string_length(text, true));
    outside.find(|&(at, each)| each == '>' || each == '<' && is_next(at)).map_or(0, |(at, _)| at)
}

/// Of `'App\Cart'` or `\App\Cart::class`.
fn class_name(argument: &str) -> Option<&str> {
    let name = argument.trim().trim_end_matches("::class").trim_matches(['\'', '"', '\\']);
    name.split('\\').all(is_identifier).then_some(name)
}

fn opaque(_before: &str, text: &str) -> Option<usize> {
    comment_length(text).or_else(|| string_length(text, true))
}
