//! Astro's components and pages, whose expressions can hold markup in turn.

use shadowgraph_syntax::Transcript;

use super::code::{self, BEFORE_VALUE, opaque};
use super::tags::{Dialect, Piece, Scanner, Tag};
use super::template::{Template, names_component, record_attribute, spelt_out};
use crate::brackets::{bracketed, comment_length};
use crate::markup::record_words;

/// Deeper markup in code is an error, so that it cannot overflow the stack.
const MAX_NESTING: usize = 64;

struct Astro<'t> {
    template: Template<'t>,
    nesting: usize,
}

pub fn transcribe(out: &mut Transcript) {
    let mut astro = Astro { template: Template::new(out), nesting: 0 };
    let (script, rest) = front_matter(out.source()).unwrap_or(("", out.source()));
    astro.template.script(script);
    let mut scanner = Scanner { rest, dialect: Dialect::Astro };
    while !scanner.rest.is_empty() {
        astro.piece(&mut scanner);
    }
    astro.template.finish(out, "");
}

/// The code between the fences, and the markup after it. Comments may come first.
fn front_matter(text: &str) -> Option<(&str, &str)> {
    let mut rest = text.trim_start();
    while let Some(comment) = rest.strip_prefix("<!--") {
        rest = comment.split_once("-->")?.1.trim_start();
    }
    let rest = rest.strip_prefix("---")?;
    let starts_line = |&at: &usize| rest[..at].trim_end_matches([' ', '\t']).ends_with('\n');
    let end = rest.match_indices("---").map(|(at, _)| at).find(starts_line);
    Some(end.map_or((rest, ""), |end| (&rest[..end], &rest[end + 3..])))
}

impl<'t> Astro<'t> {
    fn piece(&mut self, scanner: &mut Scanner<'t>) {
        if let Some(code) = scanner.rest.strip_prefix('{') {
            scanner.rest = match bracketed(scanner.rest, opaque) {
                Some((inside, rest)) if code::is_blank(inside) => rest,
                // Formatters write this for a space at the end of a line.
                Some(("' '" | "\" \"", rest)) => {
                    self.template.text(" ");
                    rest
                }
                _ => self.expression(code).strip_prefix('}').unwrap_or_else(|| {
                    self.template.body.fault(code);
                    ""
                }),
            };
            return;
        }
        match scanner.next() {
            Some(Piece::Open(tag)) => self.element(tag, scanner),
            Some(Piece::Text(text)) => self.template.text(text),
            Some(Piece::Close(name)) => self.template.close(name),
            Some(Piece::Unclosed(rest)) => self.template.body.fault(rest),
            Some(Piece::Code(_)) | None => {}
        }
    }

    fn element(&mut self, mut tag: Tag<'t>, scanner: &mut Scanner<'t>) {
        let is_raw = matches!(tag.name, "script" | "style") || tag.has("is:raw");
        let raw = if is_raw { scanner.raw_text(&tag) } else { "" };
        let is_code = matches!(tag.text_of("type"), None | Some("module" | "text/javascript"));
        match tag.name {
            // Each is a module of its own, whose names the others do not see.
            "script" if is_code => {
                self.template.scripts.glue("{\n");
                if let Some(file) = tag.text_of("src").filter(|file| file.starts_with('.')) {
                    self.template.scripts.write("import \"…\";\n", &[file]);
                }
                self.template.script(raw);
                self.template.scripts.glue("}\n");
            }
            "style" => self.template.block(&tag, raw),
            _ => record_words(&mut self.template.body, raw),
        }
        self.template.open(tag.name);
        if names_component(tag.name) {
            self.template.call(tag.name, tag.name);
        }
        for attribute in std::mem::take(&mut tag.attributes).into_iter().map(spelt_out) {
            record_attribute(&mut self.template.body, &attribute);
            for piece in attribute.value {
                if let Piece::Code(code) = piece {
                    self.expression(code);
                }
            }
        }
        self.template.close_if_empty(&tag);
    }

    /// Writes the code up to a brace that closes nothing, and returns the text from there on.
    fn expression(&mut self, text: &'t str) -> &'t str {
        self.template.body.write("[…", &[&text[..0]]);
        let (mut scanner, mut at) = (Scanner { rest: text, dialect: Dialect::Astro }, 0);
        let (mut depth, mut expects_value) = (0_usize, true);
        while let Some(first) = scanner.rest[at..].chars().next() {
            let (before, rest) = scanner.rest.split_at(at);
            if let Some(length) = opaque(before, rest) {
                expects_value &= comment_length(rest).is_some();
                at += length;
            } else if scanner.starts_tag(rest)
                && (expects_value || before.trim_end().ends_with("return"))
            {
                self.template.body.copy(before);
                (scanner.rest, at, expects_value) = (rest, 0, false);
                self.markup_as_value(&mut scanner);
            } else if first == '}' && depth == 0 {
                break;
            } else {
                depth = depth + usize::from(first == '{') - usize::from(first == '}');
                if !first.is_whitespace() {
                    expects_value = BEFORE_VALUE.contains(&first) || first == '>';
                }
                at += first.len_utf8();
            }
        }
        self.template.body.copy(&scanner.rest[..at]);
        self.template.body.glue("\n];\n");
        &scanner.rest[at..]
    }

    /// One element, and any that follow it directly.
    fn markup_as_value(&mut self, scanner: &mut Scanner<'t>) {
        if self.nesting == MAX_NESTING {
            return self.template.body.fault(std::mem::take(&mut scanner.rest));
        }
        let depth = self.template.depth();
        self.nesting += 1;
        self.template.body.glue("[() => {\n");
        while !scanner.rest.is_empty()
            && (self.template.depth() > depth || scanner.starts_tag(scanner.rest.trim_start()))
        {
            self.piece(scanner);
        }
        self.template.body.glue("}]");
        self.nesting -= 1;
    }
}
