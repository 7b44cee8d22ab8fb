//! Reads query text into patterns.

use std::str::FromStr;

use regex::RegexBuilder;

use super::{Condition, Label, Pattern, Predicate, QueryError, Step, Test};

type Result<T> = std::result::Result<T, QueryError>;

pub(super) fn parse<C: FromStr>(
    language: &tree_sitter::Language,
    source: &str,
) -> Result<Vec<Pattern<C>>> {
    let mut patterns = Vec::new();
    let mut rest = source;
    loop {
        let mut parser = Parser {
            language,
            source,
            rest,
            private_names: Vec::new(),
            predicates: Vec::new(),
            properties: Vec::new(),
        };
        if parser.peek().is_none() {
            return Ok(patterns);
        }
        let root = parser.step()?;
        rest = parser.rest;
        let Parser { predicates, properties, .. } = parser;
        patterns.push(Pattern { root, predicates, properties });
    }
}

/// Reads one pattern.
struct Parser<'s, C> {
    language: &'s tree_sitter::Language,
    source: &'s str,
    rest: &'s str,
    private_names: Vec<&'s str>,
    predicates: Vec<Predicate<C>>,
    properties: Vec<(String, String)>,
}

impl<'s, C: FromStr> Parser<'s, C> {
    fn step(&mut self) -> Result<Step<C>> {
        let mut field = 0;
        if self.peek().is_some_and(|next| next.is_ascii_alphabetic()) {
            field = self.field()?;
            self.expect(':')?;
        }
        let mut step = if self.eat('(') {
            self.parenthesized()?
        } else if self.eat('[') {
            let mut steps = Vec::new();
            while !self.eat(']') {
                steps.push(self.step()?);
            }
            bare(Test::Either(steps))
        } else if self.eat('_') {
            bare(Test::Any)
        } else {
            let token = self.string()?;
            bare(self.kind(&token, false)?)
        };
        step.field = field;
        step.optional = self.eat('?');
        while self.peek() == Some('@') {
            step.labels.push(self.label()?);
        }
        Ok(step)
    }

    /// A node with its children, or a group of one step and predicates.
    fn parenthesized(&mut self) -> Result<Step<C>> {
        if matches!(self.peek(), Some('(' | '[' | '"')) {
            let step = self.step()?;
            while self.predicate()? {}
            self.expect(')')?;
            return Ok(step);
        }
        let mut step = match self.word() {
            "_" => bare(Test::Named),
            name => bare(self.kind(name, true)?),
        };
        let mut anchored = false;
        while !self.eat(')') {
            if self.eat('.') {
                anchored = true;
            } else if self.eat('!') {
                step.absent_fields.push(self.field()?);
            } else if !self.predicate()? {
                step.children
                    .push(Step { anchored: std::mem::take(&mut anchored), ..self.step()? });
            }
        }
        if let Some(child) = step.children.last_mut() {
            child.last = anchored;
        }
        Ok(step)
    }

    /// Returns whether there was one.
    fn predicate(&mut self) -> Result<bool> {
        self.peek();
        let Some(rest) = self.rest.strip_prefix("(#") else { return Ok(false) };
        self.rest = rest;
        let name = self.word();
        if name == "set" {
            self.expect('!')?;
            let key = self.word().to_owned();
            let value = if self.peek() == Some('"') { self.string()? } else { String::new() };
            self.properties.push((key, value));
        } else {
            self.expect('?')?;
            let subject = self.label()?;
            let condition = self.condition(name.trim_start_matches("not-"))?;
            self.predicates.push(Predicate {
                subject,
                condition,
                negated: name.starts_with("not-"),
            });
        }
        self.expect(')')?;
        Ok(true)
    }

    fn condition(&mut self, name: &str) -> Result<Condition<C>> {
        match name {
            "eq" if self.peek() == Some('@') => Ok(Condition::SameAs(self.label()?)),
            "eq" | "any-of" => {
                let mut words = Vec::new();
                while self.peek() == Some('"') {
                    words.push(self.string()?);
                }
                Ok(Condition::AnyOf(words))
            }
            "match" => match RegexBuilder::new(&self.string()?).build() {
                Ok(regex) => Ok(Condition::Matches(regex)),
                Err(cause) => self.fail(cause.to_string()),
            },
            _ => self.fail(format!("unknown predicate #{name}?")),
        }
    }

    fn label(&mut self) -> Result<Label<C>> {
        self.expect('@')?;
        let name = self.word();
        if !name.starts_with('_') {
            let known = name.parse().map(Label::Known);
            return known.or_else(|_| self.fail(format!("unknown capture @{name}")));
        }
        let index = self.private_names.iter().position(|each| *each == name).unwrap_or_else(|| {
            self.private_names.push(name);
            self.private_names.len() - 1
        });
        Ok(Label::Private(index as u8))
    }

    fn kind(&self, name: &str, named: bool) -> Result<Test<C>> {
        match self.language.id_for_node_kind(name, named) {
            kind if kind != 0 && self.language.node_kind_is_visible(kind) => {
                Ok(if named { Test::Kind(kind) } else { Test::Token(kind) })
            }
            _ => self.fail(format!("the grammar has no node `{name}`")),
        }
    }

    fn field(&mut self) -> Result<u16> {
        let name = self.word();
        match self.language.field_id_for_name(name) {
            Some(field) => Ok(field.into()),
            None => self.fail(format!("the grammar has no field `{name}`")),
        }
    }

    fn string(&mut self) -> Result<String> {
        self.expect('"')?;
        let mut value = String::new();
        let mut characters = self.rest.chars();
        while let Some(character) = characters.next() {
            match character {
                '"' => {
                    self.rest = characters.as_str();
                    return Ok(value);
                }
                '\\' => value.extend(characters.next().map(|c| if c == 'n' { '\n' } else { c })),
                _ => value.push(character),
            }
        }
        self.fail("a string is not closed".into())
    }

    fn word(&mut self) -> &'s str {
        self.peek();
        let is_part = |each: char| each.is_ascii_alphanumeric() || "_-.".contains(each);
        let (word, rest) =
            self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn expect(&mut self, wanted: char) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { self.fail(format!("expected `{wanted}`")) }
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    /// Skips blanks and comments first.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with(';') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
        }
        self.rest.chars().next()
    }

    fn fail<T>(&self, message: String) -> Result<T> {
        let before = &self.source[..self.source.len() - self.rest.len()];
        Err(QueryError { line: before.matches('\n').count() + 1, message })
    }
}

fn bare<C>(test: Test<C>) -> Step<C> {
    Step {
        test,
        field: 0,
        absent_fields: Vec::new(),
        children: Vec::new(),
        labels: Vec::new(),
        optional: false,
        anchored: false,
        last: false,
    }
}
