//! What the transcripts of all components share: scripts, styles and the nesting of elements.

use shadowgraph_syntax::Transcript;

use super::code;
use super::tags::{Attribute, Piece, Tag};
use crate::markup::{is_void, record_css, record_words};

/// Any expression can stand in it, and so can a spread. The line break ends a comment.
pub const EXPRESSION: &str = "[…\n];\n";
/// Opens a scope for some parameters.
pub const WITH_PARAMETERS: &str = "(…) => {\n";

/// The parts are kept apart, since formatters put them in an order of their own.
pub struct Template<'t> {
    pub scripts: Transcript<'t>,
    /// The code of the markup.
    pub body: Transcript<'t>,
    pub styles: Transcript<'t>,
    open: Vec<Element<'t>>,
}

struct Element<'t> {
    name: &'t str,
    /// How many scopes end with it.
    scopes: usize,
    keeps_spaces: bool,
}

impl<'t> Template<'t> {
    pub fn new(out: &Transcript<'t>) -> Self {
        Self { scripts: out.section(), body: out.section(), styles: out.section(), open: vec![] }
    }

    /// `aliases` declares the names that the framework supplies to the markup.
    pub fn finish(mut self, out: &mut Transcript<'t>, aliases: &str) {
        self.close_from(0);
        out.append(self.scripts);
        out.glue(&format!("void (() => {{\n{aliases}"));
        out.append(self.body);
        out.append(self.styles);
        out.write_markup("});\n…;");
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn script(&mut self, code: &str) {
        self.scripts.copy_script(code);
        // A bare semicolon would become a part of the last statement.
        self.scripts.glue("\nvoid 0;\n");
    }

    /// A `<script>` or a `<style>` of the component itself.
    pub fn block(&mut self, tag: &Tag, text: &str) {
        let out = if tag.name == "script" { &mut self.scripts } else { &mut self.styles };
        out.markup(tag.name);
        tag.attributes.iter().for_each(|attribute| record_attribute(out, attribute));
        match tag.name {
            "script" => self.script(text),
            _ => record_css(out, text),
        }
    }

    pub fn text(&mut self, text: &str) {
        match self.open.last() {
            // Formatters indent the closing tag of an empty one.
            Some(element) if element.name == "textarea" && text.trim().is_empty() => {}
            Some(element) if element.keeps_spaces => self.body.markup(text),
            _ => record_words(&mut self.body, text),
        }
    }

    pub fn expression(&mut self, code: &str) {
        if !code::is_blank(code) {
            self.body.write(EXPRESSION, &[code]);
        }
    }

    /// A use of a component, as a call of its name.
    pub fn call(&mut self, name: &str, spelt: &str) {
        if name.split('.').all(crate::literals::is_identifier) {
            self.body.spell(name, spelt);
            self.body.glue("();\n");
        }
    }

    /// An element, or a block such as a loop.
    pub fn open(&mut self, name: &'t str) {
        let keeps_spaces = matches!(name, "pre" | "textarea")
            || self.open.last().is_some_and(|outer| outer.keeps_spaces);
        self.body.markup(&format!("<{name}"));
        self.open.push(Element { name, scopes: 0, keeps_spaces });
    }

    /// The frame that was just written opened a scope, which lasts as long as the innermost element.
    pub fn keep_scope(&mut self) {
        self.open.last_mut().into_iter().for_each(|element| element.scopes += 1);
    }

    pub fn close_if_empty(&mut self, tag: &Tag) {
        if tag.is_closed || is_void(tag.name) {
            self.close(tag.name);
        }
    }

    /// With any elements in it whose closing tags were left out.
    pub fn close(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            self.close_from(depth);
        }
    }

    pub fn close_from(&mut self, depth: usize) {
        for element in self.open.split_off(depth.min(self.open.len())).into_iter().rev() {
            self.body.markup(">");
            // A snippet is a symbol, whose fingerprint must cover its own markup.
            if element.name == "snippet" && element.scopes > 0 {
                self.body.write_markup("…;");
            }
            self.body.glue(&"};\n".repeat(element.scopes));
        }
    }
}

/// Its name and its text, but not its code.
pub fn record_attribute(out: &mut Transcript, attribute: &Attribute) {
    out.markup(attribute.name);
    for piece in &attribute.value {
        match piece {
            Piece::Text(text) if attribute.name == "style" => record_css(out, text),
            Piece::Text(text) => record_words(out, text),
            _ => {}
        }
    }
}

/// `price={price}` is what `{price}` abbreviates, so the two must count as the same.
pub fn spelt_out<'t>(attribute: Attribute<'t>) -> Attribute<'t> {
    match attribute.value[..] {
        [Piece::Code(code)] if attribute.name.is_empty() && !code.contains("...") => {
            Attribute { name: code.trim(), ..attribute }
        }
        _ => attribute,
    }
}

/// Whether Svelte or Astro takes a tag of this name for a component.
pub fn names_component(name: &str) -> bool {
    name.starts_with(char::is_uppercase) || name.contains('.')
}
