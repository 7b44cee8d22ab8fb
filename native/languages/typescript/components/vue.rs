//! Vue's single-file components.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_syntax::Transcript;

use super::code::{self, opaque};
use super::pug;
use super::tags::{Attribute, Dialect, Piece, Scanner, Tag};
use super::template::{EXPRESSION, Template, WITH_PARAMETERS, record_attribute};
use crate::brackets::{bracketed, split_at_comma, split_while};
use crate::literals::is_identifier;
use crate::markup::{camel_case, pascal_case, record_words};
use crate::word_list::WordList;

static PLAIN_ELEMENTS: WordList = WordList::new(include_str!("plain-elements.txt"));
/// A template sees these past its component, as it does the global classes.
static GLOBALS: WordList = WordList::new(
    "console decodeURI decodeURIComponent encodeURI encodeURIComponent exports isFinite isNaN \
     parseFloat parseInt require",
);
const ENTITIES: [(&str, &str); 6] = [
    ("&quot;", "\""),
    ("&apos;", "'"),
    ("&#39;", "'"),
    ("&amp;", "&"),
    ("&lt;", "<"),
    ("&gt;", ">"),
];

struct Vue<'t> {
    template: Template<'t>,
    /// With `<script setup>` the template sees the script's names, and otherwise its options.
    is_setup: bool,
    default_imports: HashSet<&'t str>,
    /// Those in the template's code.
    words: BTreeSet<&'t str>,
}

pub fn transcribe(out: &mut Transcript) {
    let blocks = blocks(out);
    let scripts = || blocks.iter().filter(|(tag, _)| tag.name == "script");
    let imports = scripts().flat_map(|(_, text)| text.split("import ").skip(1));
    let mut vue = Vue {
        template: Template::new(out),
        is_setup: scripts().any(|(tag, _)| tag.has("setup")),
        default_imports: imports.filter_map(|rest| rest.split_whitespace().next()).collect(),
        words: BTreeSet::new(),
    };
    for (tag, text) in &blocks {
        match (tag.name, tag.text_of("lang")) {
            ("template", None | Some("html")) => {
                vue.markup(Scanner { rest: text, dialect: Dialect::Vue })
            }
            ("template", Some("pug" | "jade")) => {
                pug::pieces(text).into_iter().for_each(|piece| vue.piece(piece))
            }
            ("script", None | Some("js" | "jsx" | "ts" | "tsx" | "typescript" | "babel")) => {
                vue.script(tag, text)
            }
            ("template" | "script", Some(other)) => {
                return out.refuse(format!("its {} is in {other}, which is not read", tag.name));
            }
            _ => vue.style(tag, text),
        }
    }
    let aliases = match scripts().next().filter(|_| !vue.is_setup) {
        Some((_, script)) => vue.options(script.contains("export default class")),
        None => String::new(),
    };
    vue.template.finish(out, &aliases);
}

/// The elements at the top level, each with what is in it.
fn blocks<'t>(out: &mut Transcript<'t>) -> Vec<(Tag<'t>, &'t str)> {
    let (mut scanner, mut blocks) = (Scanner { rest: out.source(), dialect: Dialect::Vue }, vec![]);
    while let Some(piece) = scanner.next() {
        match piece {
            Piece::Open(tag) if tag.name == "template" && !tag.has("lang") && !tag.is_closed => {
                blocks.push((tag, template_text(&mut scanner)))
            }
            Piece::Open(tag) => {
                let text = scanner.raw_text(&tag);
                blocks.push((tag, text));
            }
            Piece::Unclosed(rest) => out.fault(rest),
            _ => {}
        }
    }
    blocks
}

/// Templates nest. One with a broken tag must not swallow the script after it.
fn template_text<'t>(scanner: &mut Scanner<'t>) -> &'t str {
    let (start, mut depth) = (scanner.rest, 1);
    loop {
        let end = start.len() - scanner.rest.len();
        match scanner.next() {
            Some(Piece::Open(tag)) if tag.name == "template" && !tag.is_closed => depth += 1,
            Some(Piece::Open(tag)) if tag.has("v-pre") => drop(scanner.raw_text(&tag)),
            Some(Piece::Close("template")) if depth == 1 => return &start[..end],
            Some(Piece::Close("template")) => depth -= 1,
            Some(Piece::Unclosed(_)) | None => {
                let text;
                (text, scanner.rest) =
                    start.split_at(start.find("\n<script").unwrap_or(start.len()));
                return text;
            }
            _ => {}
        }
    }
}

impl<'t> Vue<'t> {
    fn script(&mut self, tag: &Tag, text: &str) {
        if let Some(file) = tag.text_of("src") {
            self.template.scripts.write("import \"…\";\n", &[file]);
        }
        self.template.block(tag, text);
    }

    fn style(&mut self, tag: &Tag, text: &'t str) {
        self.template.block(tag, text);
        let bindings = text.split("v-bind").skip(1).filter(|_| tag.name == "style");
        for (value, _) in bindings.filter_map(|rest| bracketed(rest, opaque)) {
            let value = value.trim();
            let code = value.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']));
            self.words.extend(code::words(value));
            self.template.styles.write(EXPRESSION, &[code.unwrap_or(value)]);
        }
    }

    /// Declares each name in the template as a member of the component.
    fn options(&self, is_class: bool) -> String {
        let is_member =
            |word: &&str| !word.starts_with(char::is_uppercase) && !GLOBALS.contains(word);
        let names: Vec<&str> = self.words.iter().copied().filter(is_member).collect();
        let new = if is_class { "new " } else { "" };
        format!("$alias: var {{ {} }} = {new}exports.$options;\n", names.join(", "))
    }

    fn markup(&mut self, mut scanner: Scanner<'t>) {
        while let Some(piece) = scanner.next() {
            let raw = match &piece {
                Piece::Open(tag) if tag.has("v-pre") || matches!(tag.name, "script" | "style") => {
                    scanner.raw_text(tag)
                }
                _ => "",
            };
            self.piece(piece);
            record_words(&mut self.template.body, raw);
        }
    }

    fn piece(&mut self, piece: Piece<'t>) {
        match piece {
            Piece::Text(text) => self.template.text(text),
            Piece::Code(code) => self.write(EXPRESSION, &[code]),
            Piece::Open(tag) => self.element(&tag),
            Piece::Close(name) => self.template.close(name),
            Piece::Unclosed(rest) => self.template.body.fault(rest),
        }
    }

    fn element(&mut self, tag: &Tag<'t>) {
        self.template.open(tag.name);
        // The other attributes see what these declare, wherever they stand.
        if let Some(text) = tag.text_of("v-for") {
            self.repeat(text);
        }
        self.scope(tag.text_of("slot-scope"));
        if !PLAIN_ELEMENTS.contains(tag.name) {
            let camel = camel_case(tag.name);
            let is_camel = self.default_imports.contains(&*camel) || tag.name.contains('.');
            self.template.call(&if is_camel { camel } else { pascal_case(tag.name) }, tag.name);
        }
        let mut slot = None;
        for attribute in &tag.attributes {
            match directive(attribute.name) {
                Some(("for", _)) => {}
                Some(("slot", name)) => {
                    self.argument("slot", name);
                    slot = attribute.text();
                }
                Some((directive, argument)) => self.directive(directive, argument, attribute),
                None if attribute.name == "slot-scope" => {}
                None => record_attribute(&mut self.template.body, attribute),
            }
        }
        if let Some(name) = tag.text_of("ref").filter(|name| self.is_setup && is_identifier(name)) {
            self.write(EXPRESSION, &[name]);
        }
        self.scope(slot);
        self.template.close_if_empty(tag);
    }

    /// `(line, index) in lines`.
    fn repeat(&mut self, text: &'t str) {
        static PARTS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?s)^\s*(?:\((.*?)\)\s*|(.*?)\s+)(?:in|of)\s(.*)").expect("it is valid")
        });
        let Some(found) = PARTS.captures(text) else { return self.template.body.fault(text) };
        let (_, [names, list]) = found.extract();
        let (item, others) = split_at_comma(names, opaque);
        self.write("for (const … of (…\n)) {\n", &[item, list]);
        self.template.keep_scope();
        self.scope(Some(others));
    }

    fn scope(&mut self, parameters: Option<&'t str>) {
        if let Some(parameters) = parameters.filter(|text| !text.trim().is_empty()) {
            self.write(WITH_PARAMETERS, &[parameters]);
            self.template.keep_scope();
        }
    }

    fn directive(&mut self, directive: &'t str, argument: &'t str, attribute: &Attribute<'t>) {
        self.argument(directive, argument);
        let is_own = !matches!(
            directive,
            "bind" | "on" | "if" | "else" | "else-if" | "show" | "model" | "html" | "text"
        );
        if is_own {
            self.name(attribute.name);
        }
        match (directive, attribute.text()) {
            ("on", Some(code)) if !argument.is_empty() => self.write("{ …\n};\n", &[code]),
            (_, Some(code)) => self.write(EXPRESSION, &[code]),
            // `:price` is short for `:price="price"`.
            ("bind", None) => {
                self.words.extend(Some(argument).filter(|name| is_identifier(name)));
                self.name(argument);
            }
            _ => {}
        }
    }

    fn argument(&mut self, directive: &str, argument: &'t str) {
        self.template.body.markup(directive);
        let rest = match bracketed(argument, opaque) {
            Some((code, modifiers)) => {
                self.write(EXPRESSION, &[code]);
                modifiers
            }
            None => argument,
        };
        self.template.body.markup(rest);
    }

    /// A use of the variable whose name the attribute spells with hyphens.
    fn name(&mut self, attribute: &str) {
        let (name, _) = split_while(attribute, |each| !":.".contains(each));
        if is_identifier(&camel_case(name)) {
            let spell = |out: &mut Transcript, name: &str| out.spell(&camel_case(name), name);
            self.template.body.write_by(EXPRESSION, &[name], spell);
        }
    }

    fn write(&mut self, frame: &str, parts: &[&'t str]) {
        self.words.extend(parts.iter().flat_map(|part| code::words(part)));
        self.template.body.write_by(frame, parts, copy_without_entities);
    }
}

/// Its name, and its argument with any modifiers.
fn directive(attribute: &str) -> Option<(&str, &str)> {
    match attribute.split_at_checked(1)? {
        (":" | ".", argument) => Some(("bind", argument)),
        ("@", argument) => Some(("on", argument)),
        ("#", argument) => Some(("slot", argument)),
        _ => {
            let (name, rest) = split_while(attribute.strip_prefix("v-")?, |it| !":.".contains(it));
            Some((name, rest.trim_start_matches(':')))
        }
    }
}

fn copy_without_entities(out: &mut Transcript, code: &str) {
    let mut copied = 0;
    for (at, _) in code.match_indices('&') {
        if let Some((entity, meaning)) = ENTITIES.iter().find(|it| code[at..].starts_with(it.0)) {
            out.copy(&code[copied..at]);
            copied = at + entity.len();
            out.spell(meaning, &code[at..copied]);
        }
    }
    out.copy(&code[copied..]);
}
