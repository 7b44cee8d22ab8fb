//! Razor's HTML, and the components and handlers in its tags.

use super::{EXPRESSION, Razor, opaque};
use crate::brackets::{bracketed, split_while};
use crate::literals::is_identifier;
use crate::markup::{is_void, record_html};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    End,
    LineEnd,
    /// Of the element with which it starts.
    ElementEnd,
}

impl<'t> Razor<'t> {
    pub(super) fn markup(&mut self, until: Until) {
        // The first element's name, with how many of that name are open.
        let (mut outermost, mut depth) = (None, 0_usize);
        let mut script = None;
        loop {
            self.text(|each| each == '<' || each == '\n' && until == Until::LineEnd);
            if !self.rest.starts_with('<') {
                return;
            }
            let is_closing = self.rest.starts_with("</");
            let (name, after) = split_while(&self.rest[1 + usize::from(is_closing)..], is_in_name);
            if script.is_none() && self.skip("<!--") {
                self.comment();
            } else if name.is_empty() || script.is_some_and(|open| open != name || !is_closing) {
                self.take(1);
                self.out.markup("<");
            } else {
                self.out.markup(if is_closing { "</" } else { "<" });
                self.out.markup(name);
                self.rest = after;
                let is_empty = self.tag(name, is_closing) || is_void(name);
                let opens = !is_closing && !is_empty;
                script = Some(name).filter(|name| opens && matches!(*name, "script" | "style"));
                if outermost.get_or_insert(name).eq_ignore_ascii_case(name) {
                    depth = (depth + usize::from(opens)).saturating_sub(usize::from(is_closing));
                }
            }
            if until == Until::ElementEnd && depth == 0 {
                return;
            }
        }
    }

    /// Text, with the code in it, up to a character for which `ends` holds.
    fn text(&mut self, ends: impl Fn(char) -> bool) {
        loop {
            let (text, rest) = split_while(self.rest, |each| each != '@' && !ends(each));
            record_html(&mut self.out, text);
            self.rest = rest;
            if !rest.starts_with('@') {
                return;
            }
            let is_in_address = text.ends_with(char::is_alphanumeric)
                && rest[1..].starts_with(char::is_alphanumeric);
            if is_in_address {
                self.take(1);
                self.out.markup("@");
            } else {
                self.nested(Self::transition);
            }
        }
    }

    /// The server runs the code in it, though its tags are none.
    fn comment(&mut self) {
        while !self.rest.is_empty() && !self.skip("-->") {
            self.skip("-");
            self.text(|each| each == '-');
        }
    }

    /// Reads what follows its name. Returns whether it ends in `/>`.
    fn tag(&mut self, name: &'t str, is_closing: bool) -> bool {
        let is_component = name.contains(char::is_lowercase)
            && name.starts_with(char::is_uppercase)
            && name.split('.').all(is_identifier);
        if is_component && !is_closing {
            self.out.write("_ = new …();\n", &[name]);
        }
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with('<') || self.skip(">") {
                return false;
            } else if self.skip("/>") {
                return true;
            }
            let sigil = usize::from(self.rest.starts_with('@'));
            let (attribute, after) = split_while(&self.rest[sigil..], is_in_name);
            let has_value = after.trim_start().starts_with('=');
            if sigil == 1 && !has_value && !attribute.contains(':') {
                self.nested(Self::transition);
                continue;
            }
            let length = self.rest.ceil_char_boundary((sigil + attribute.len()).max(1));
            let attribute = self.take(length);
            self.out.markup(attribute);
            if has_value && let Some(value) = self.rest.trim_start().strip_prefix('=') {
                self.rest = value.trim_start();
                self.value(name, attribute, is_component);
            }
        }
    }

    fn value(&mut self, element: &str, attribute: &str, is_of_component: bool) {
        let Some(quote) = self.rest.chars().next().filter(|first| matches!(first, '"' | '\''))
        else {
            return self.text(|each| each.is_whitespace() || each == '>');
        };
        self.take(1);
        let (plain, _) = split_while(self.rest, |each| each != quote);
        let is_path = plain.split('.').all(is_identifier);
        if matches!(attribute, "asp-for" | "asp-validation-for") && is_path {
            self.out.write("_ = Model.…;\n", &[plain]);
        }
        if (element, attribute) == ("partial", "name") && !plain.contains(['@', '"', '\\', '\n']) {
            self.out.write("Html.Partial(\"…\");\n", &[plain]);
        }
        if holds_code(attribute, plain, is_of_component) {
            match code_length(self.rest, quote) {
                Some(length) => {
                    let code = self.take(length);
                    self.out.write(EXPRESSION, &[code]);
                }
                None => self.give_up(),
            }
        }
        self.text(|each| each == quote);
        self.take(self.rest.len().min(1));
    }
}

/// Up to the quote. Inside its brackets, the code may have the same quotes.
fn code_length(text: &str, quote: char) -> Option<usize> {
    let mut rest = text;
    loop {
        rest = &rest[rest.find([quote, '(', '[', '{'])?..];
        if rest.starts_with(quote) {
            return Some(text.len() - rest.len());
        }
        rest = bracketed(rest, opaque)?.1;
    }
}

/// A component's parameter holds code unless its type is a string, which only its class knows.
fn holds_code(attribute: &str, value: &str, is_of_component: bool) -> bool {
    if value.trim().is_empty() || value.contains('@') {
        return false;
    }
    if let Some(directive) = attribute.strip_prefix('@') {
        return ![":event", ":format", "formname"].iter().any(|it| directive.ends_with(it));
    }
    let is_event =
        attribute.strip_prefix("On").is_some_and(|it| it.starts_with(char::is_uppercase));
    let endings = ["Changed", "Click", "Callback", "Func", "Provider", "Items", "Model", "Data"];
    let (path, rest) = split_while(value, |it| it.is_alphanumeric() || "_.".contains(it));
    let is_path = path.split('.').all(is_identifier);
    let is_named_so = is_event || endings.iter().any(|it| attribute.ends_with(it));
    let looks_so = match rest {
        "" => is_path && (is_named_so || path.contains('.')),
        _ => is_path && rest.starts_with('(') || rest.contains("=>"),
    };
    is_of_component && looks_so
}

fn is_in_name(each: char) -> bool {
    each.is_alphanumeric() || "-_:.".contains(each)
}
