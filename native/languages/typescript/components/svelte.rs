//! Svelte's components.

use std::collections::BTreeSet;

use shadowgraph_syntax::Transcript;

use super::code::{self, opaque};
use super::tags::{Attribute, Dialect, Piece, Scanner, Tag};
use super::template::{Template, WITH_PARAMETERS, names_component, record_attribute, spelt_out};
use crate::brackets::{outside, split_at_comma, split_name, split_while};
use crate::literals::is_identifier;
use crate::markup::record_words;

const RUNES: [&str; 7] = ["state", "derived", "effect", "props", "bindable", "inspect", "host"];

struct Svelte<'t> {
    template: Template<'t>,
    /// The names of the blocks that are open, such as `each`.
    blocks: Vec<&'t str>,
}

pub fn transcribe(out: &mut Transcript) {
    let mut svelte = Svelte { template: Template::new(out), blocks: Vec::new() };
    let mut scanner = Scanner { rest: out.source(), dialect: Dialect::Svelte };
    let mut scripts = Vec::new();
    while let Some(piece) = scanner.next() {
        let template = &mut svelte.template;
        match piece {
            Piece::Open(tag) if matches!(tag.name, "script" | "style") => {
                let text = scanner.raw_text(&tag);
                if template.depth() == 0 {
                    scripts.extend((tag.name == "script").then_some(text));
                    template.block(&tag, text);
                } else {
                    svelte.element(tag);
                    record_words(&mut svelte.template.body, text);
                }
            }
            Piece::Open(tag) => svelte.element(tag),
            Piece::Code(code) => svelte.braces(code.trim()),
            Piece::Text(text) => template.text(text),
            Piece::Close(name) => template.close(name),
            Piece::Unclosed(rest) => template.body.fault(rest),
        }
    }
    for store in stores(out.source(), &scripts) {
        svelte.template.scripts.glue(&format!("$alias: var ${store} = {store};\n"));
    }
    svelte.template.finish(out, "");
}

/// `$cart` is the value of the store `cart`. No variable can have such a name.
fn stores<'t>(source: &'t str, scripts: &[&str]) -> BTreeSet<&'t str> {
    let declared: BTreeSet<&str> = scripts.iter().flat_map(|script| code::words(script)).collect();
    let names = code::words(source).filter_map(|word| word.strip_prefix('$'));
    names.filter(|name| declared.contains(name) && !RUNES.contains(name)).collect()
}

impl<'t> Svelte<'t> {
    fn braces(&mut self, code: &'t str) {
        let (sigil, rest) = code.split_at_checked(1).unwrap_or_default();
        let (word, rest) = split_name(rest);
        match (sigil, word) {
            ("#", _) => {
                self.blocks.push(word);
                self.branch(word, word, rest);
            }
            (":", _) if let Some(&block) = self.blocks.last() => {
                self.template.close(block);
                self.branch(block, word, rest);
            }
            ("/", _) if self.blocks.pop_if(|block| *block == word).is_some() => {
                self.template.body.spell("", &code[code.len()..]);
                self.template.close(word);
            }
            ("@", "const") => self.template.body.write("…\n;\n", &[&code[1..]]),
            ("@", _) => {
                self.template.body.markup(word);
                self.template.expression(rest);
            }
            _ if matches!(split_name(code).0, "const" | "let") => {
                self.template.body.write("…\n;\n", &[code])
            }
            _ => self.template.expression(code),
        }
    }

    /// The first branch of a block has the block's own word.
    fn branch(&mut self, block: &'t str, word: &str, code: &'t str) {
        if block == "snippet" {
            self.template.body.write_markup("…;\n");
        }
        self.template.open(block);
        self.template.body.markup(word);
        let (word, code) = match (word, split_name(code.trim_start())) {
            ("else", ("if", condition)) => ("if", condition),
            _ => (word, code),
        };
        match word {
            "if" | "key" => self.scope("if (…\n) {\n", &[code]),
            "each" => self.each(code),
            "await" => {
                let outcome = split_at_word(code, "then").or_else(|| split_at_word(code, "catch"));
                let (promise, value) = outcome.unwrap_or((code, ""));
                self.template.body.markup(code[promise.len()..code.len() - value.len()].trim());
                self.template.expression(promise);
                self.scope(WITH_PARAMETERS, &[value]);
            }
            "snippet" => self.scope("function … {\n", &[code]),
            _ => self.scope(WITH_PARAMETERS, &[code]),
        }
    }

    /// `lines as line, index (line.id)`.
    fn each(&mut self, code: &'t str) {
        let Some((list, names)) = split_at_word(code, "as") else {
            let (list, index) = split_at_comma(code, opaque);
            self.template.expression(list);
            return self.scope(WITH_PARAMETERS, &[index]);
        };
        let key = outside(names, opaque).find(|&(_, each)| each == '(');
        let (names, key) = names.split_at(key.map_or(names.len(), |(at, _)| at));
        let (item, index) = split_at_comma(names, opaque);
        self.scope("for (const … of (…\n)) {\n", &[item, list]);
        self.scope(WITH_PARAMETERS, &[index]);
        self.template.expression(key);
    }

    fn scope(&mut self, frame: &str, parts: &[&str]) {
        self.template.body.write(frame, parts);
        self.template.keep_scope();
    }

    fn element(&mut self, mut tag: Tag<'t>) {
        self.template.open(tag.name);
        if names_component(tag.name) {
            self.template.call(tag.name, tag.name);
        }
        let attributes = std::mem::take(&mut tag.attributes).into_iter().map(spelt_out);
        let (lent, others): (Vec<_>, Vec<_>) =
            attributes.partition(|it| it.name.starts_with("let:"));
        others.iter().chain(&lent).for_each(|attribute| self.attribute(attribute));
        self.template.close_if_empty(&tag);
    }

    fn attribute(&mut self, attribute: &Attribute<'t>) {
        let code_of =
            |piece: &Piece<'t>| if let Piece::Code(code) = *piece { Some(code) } else { None };
        let mut codes: Vec<&str> = attribute.value.iter().filter_map(code_of).collect();
        if let [code] = codes[..]
            && let Some(attached) = code.trim_start().strip_prefix("@attach")
        {
            self.template.body.markup("@attach");
            return self.template.expression(attached);
        }
        record_attribute(&mut self.template.body, attribute);
        let (directive, name) = attribute.name.split_once(':').unwrap_or_default();
        let (name, _) = split_while(name, |each| each != '|');
        let is_short = attribute.value.is_empty() && is_identifier(name);
        match directive {
            "use" | "transition" | "in" | "out" | "animate" => self.template.call(name, name),
            "bind" | "class" | "style" | "let" if is_short => codes.push(name),
            _ => {}
        }
        for code in codes {
            match directive {
                "let" => self.scope(WITH_PARAMETERS, &[code]),
                _ => self.template.expression(code),
            }
        }
    }
}

/// What comes before the last such word that is outside all brackets, and what comes after it.
fn split_at_word<'t>(code: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let is_word = |&(at, _): &(usize, char)| {
        code[..at].ends_with(char::is_whitespace) && split_name(&code[at..]).0 == word
    };
    let (at, _) = outside(code, opaque).filter(is_word).last()?;
    Some((&code[..at], &code[at + word.len()..]))
}
