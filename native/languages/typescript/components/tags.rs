//! Takes a component's markup apart.

use super::code::opaque;
use crate::brackets::{bracketed, split_while};

const BLOCK_ENDS: [&str; 5] = ["/if", "/each", "/await", "/key", "/snippet"];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Code is in double braces, and never in a tag.
    Vue,
    /// Code is in braces, wherever they are.
    Svelte,
    /// The same, except in quotes.
    Astro,
}

pub enum Piece<'t> {
    Text(&'t str),
    Code(&'t str),
    Open(Tag<'t>),
    Close(&'t str),
    /// All the rest, from a tag or a brace that does not end.
    Unclosed(&'t str),
}

pub struct Tag<'t> {
    pub name: &'t str,
    pub attributes: Vec<Attribute<'t>>,
    /// It ends in `/>`.
    pub is_closed: bool,
}

pub struct Attribute<'t> {
    /// Empty for `{price}` and `{...rest}`.
    pub name: &'t str,
    /// Text and code.
    pub value: Vec<Piece<'t>>,
}

/// Gives the pieces of `rest`, without its comments.
pub struct Scanner<'t> {
    pub rest: &'t str,
    pub dialect: Dialect,
}

impl<'t> Iterator for Scanner<'t> {
    type Item = Piece<'t>;

    fn next(&mut self) -> Option<Piece<'t>> {
        let start = Some(self.rest).filter(|rest| !rest.is_empty())?;
        Some(self.piece().unwrap_or_else(|| {
            self.rest = &start[start.len()..];
            Piece::Unclosed(start)
        }))
    }
}

impl<'t> Scanner<'t> {
    /// Takes what is in the element that was just opened, whatever that looks like.
    pub fn raw_text(&mut self, tag: &Tag) -> &'t str {
        let closing = || self.rest.find(&format!("</{}", tag.name)).unwrap_or(self.rest.len());
        let end = if tag.is_closed { 0 } else { closing() };
        self.take(end)
    }

    /// Those up to the end of their tag, or of the text.
    pub fn attributes(&mut self) -> Option<Vec<Attribute<'t>>> {
        let mut attributes = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
            if self.rest.is_empty() || self.rest.starts_with('>') || self.rest.starts_with("/>") {
                return Some(attributes);
            }
            attributes.push(self.attribute()?);
        }
    }

    fn piece(&mut self) -> Option<Piece<'t>> {
        let text = self.rest;
        if text.starts_with("<!--") {
            self.rest = text[2..].split_once("-->")?.1;
            Some(Piece::Text(""))
        } else if self.starts_code(text) {
            self.code().map(Piece::Code)
        } else if let Some(closing) = text.strip_prefix("</") {
            let (name, rest) = closing.split_once('>')?;
            self.rest = rest;
            Some(Piece::Close(name.trim()))
        } else if self.starts_tag(text) {
            self.take(1);
            let (name, attributes) = (self.name(), self.attributes()?);
            let is_closed = self.rest.starts_with('/');
            self.rest = self.rest.split_once('>')?.1;
            Some(Piece::Open(Tag { name, attributes, is_closed }))
        } else {
            let starts_other = |&at: &usize| {
                let rest = &text[at..];
                at > 0
                    && (self.starts_code(rest) || self.starts_tag(rest) || rest.starts_with("</"))
            };
            let end = text.match_indices(['<', '{']).map(|(at, _)| at).find(starts_other);
            Some(Piece::Text(self.take(end.unwrap_or(text.len()))))
        }
    }

    fn starts_code(&self, text: &str) -> bool {
        text.starts_with(if self.dialect == Dialect::Vue { "{{" } else { "{" })
    }

    /// Or a comment.
    pub fn starts_tag(&self, text: &str) -> bool {
        text.strip_prefix('<').is_some_and(|name| {
            name.starts_with(char::is_alphabetic)
                || name.starts_with("!--")
                || name.starts_with('>') && self.dialect == Dialect::Astro
        })
    }

    fn code(&mut self) -> Option<&'t str> {
        let code;
        (code, self.rest) = match self.dialect {
            Dialect::Vue => self.rest[2..].split_once("}}")?,
            // The slash of `{/if}` starts no regular expression.
            _ if BLOCK_ENDS.iter().any(|end| self.rest[1..].starts_with(end)) => {
                self.rest[1..].split_once('}')?
            }
            _ => bracketed(self.rest, opaque)?,
        };
        Some(code)
    }

    fn name(&mut self) -> &'t str {
        let (name, rest) = split_while(self.rest, |it| !it.is_whitespace() && !"=>".contains(it));
        self.take(name.len() - usize::from(name.ends_with('/') && rest.starts_with('>')))
    }

    fn attribute(&mut self) -> Option<Attribute<'t>> {
        if self.dialect != Dialect::Vue && self.rest.starts_with('{') {
            return Some(Attribute { name: "", value: vec![Piece::Code(self.code()?)] });
        }
        let name = self.name();
        let Some(value) = self.rest.trim_start().strip_prefix('=') else {
            return Some(Attribute { name, value: Vec::new() });
        };
        self.rest = value.trim_start();
        Some(Attribute { name, value: self.value()? })
    }

    fn value(&mut self) -> Option<Vec<Piece<'t>>> {
        if self.dialect == Dialect::Astro && self.rest.starts_with('`') {
            return Some(vec![Piece::Code(self.take(opaque("", self.rest)?))]);
        }
        let quote = self.rest.chars().next().filter(|first| matches!(first, '"' | '\''));
        let has_code =
            self.dialect == Dialect::Svelte || self.dialect == Dialect::Astro && quote.is_none();
        let ends = |each: char| quote.map_or(each.is_whitespace() || each == '>', |it| it == each);
        let mut pieces = Vec::new();
        self.take(usize::from(quote.is_some()));
        loop {
            let (text, rest) = split_while(self.rest, |it| !(ends(it) || has_code && it == '{'));
            let closes_tag = text.ends_with('/') && rest.starts_with('>');
            let text = self.take(text.len() - usize::from(closes_tag));
            pieces.extend((!text.is_empty()).then_some(Piece::Text(text)));
            if !self.rest.starts_with('{') {
                self.rest = quote.map_or(Some(self.rest), |it| self.rest.strip_prefix(it))?;
                return Some(pieces);
            }
            pieces.push(Piece::Code(self.code()?));
        }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }
}

impl<'t> Tag<'t> {
    pub fn has(&self, name: &str) -> bool {
        self.attributes.iter().any(|attribute| attribute.name == name)
    }

    pub fn text_of(&self, name: &str) -> Option<&'t str> {
        self.attributes.iter().find(|attribute| attribute.name == name)?.text()
    }
}

impl<'t> Attribute<'t> {
    /// Its value, if that has no code.
    pub fn text(&self) -> Option<&'t str> {
        if let [Piece::Text(text)] = self.value[..] { Some(text) } else { None }
    }
}
