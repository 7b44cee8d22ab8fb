//! The C# that follows an `@`.

use super::markup::Until;
use super::{EXPRESSION, Razor, opaque};
use crate::brackets::{bracketed, comment_length, outside, split_name};

const STATEMENTS: [&str; 9] =
    ["if", "for", "foreach", "while", "do", "switch", "try", "lock", "using"];

impl<'t> Razor<'t> {
    /// Reads what the `@` at the start of the rest brings in.
    pub(super) fn transition(&mut self) {
        self.take(1);
        let (word, after) = split_name(self.rest);
        if self.skip("@") {
            self.out.markup("@");
        } else if self.skip("*") {
            match self.rest.split_once("*@") {
                Some((_, rest)) => self.rest = rest,
                None => self.give_up(),
            }
        } else if self.skip("{") {
            // Its variables outlive it, so its braces are left out.
            self.block();
        } else if self.directive(word, after) {
        } else if STATEMENTS.contains(&word) {
            self.statement();
        } else if !word.is_empty() || self.rest.starts_with('(') {
            match expression_length(self.rest) {
                Some(length) => {
                    let code = self.take(length);
                    self.out.write(EXPRESSION, &[code]);
                }
                None => self.give_up(),
            }
        }
    }

    /// With its `else`, `catch` and the like.
    pub(super) fn statement(&mut self) {
        let is_do = split_name(self.rest).0 == "do";
        loop {
            let Some(head) = self.take_through('{') else { return };
            self.out.write("…", &[head]);
            self.block();
            self.out.glue("}\n");
            match split_name(without_comments(self.rest)).0 {
                "else" | "catch" | "finally" => self.rest = without_comments(self.rest),
                "while" if is_do => break,
                _ => return,
            }
        }
        if let Some(condition) = self.take_through(';') {
            self.out.write("…\n", &[condition]);
        }
    }

    fn take_through(&mut self, wanted: char) -> Option<&'t str> {
        let found = outside(self.rest, opaque).find(|&(_, each)| each == wanted);
        if found.is_none() {
            self.give_up();
        }
        found.map(|(at, _)| self.take(at + 1))
    }

    /// Copies code up to the brace that closes it, and passes that.
    pub(super) fn block(&mut self) {
        let (mut at, mut depth, mut starts_statement) = (0, 0_usize, true);
        while let Some(first) = self.rest[at..].chars().next() {
            let (before, rest) = self.rest.split_at(at);
            let is_other = rest.starts_with("@*")
                || rest.starts_with("@<")
                || starts_statement && matches!(first, '<' | '@');
            if let Some(length) = opaque(before, rest) {
                starts_statement &= comment_length(rest).is_some();
                at += length;
            } else if is_other || first == '}' && depth == 0 {
                let code = self.take(std::mem::take(&mut at));
                self.out.copy(code);
                if self.skip("}") {
                    return self.out.glue("\n");
                }
                self.nested(Self::interruption);
            } else {
                depth = depth + usize::from(first == '{') - usize::from(first == '}');
                if !first.is_whitespace() {
                    starts_statement = matches!(first, '{' | '}' | ';' | ':');
                }
                at += first.len_utf8();
            }
        }
        let code = self.take(at);
        self.out.copy(code);
        self.give_up();
    }

    /// Markup among statements, or a template as a value.
    fn interruption(&mut self) {
        let is_value = self.rest.starts_with("@<");
        if self.rest.starts_with('@') && !is_value && !self.rest.starts_with("@:") {
            return self.transition();
        }
        let until = if self.skip("@:") { Until::LineEnd } else { Until::ElementEnd };
        self.take(usize::from(is_value));
        self.out.glue(if is_value { "() => {\n" } else { "\n" });
        self.markup(until);
        self.out.write_markup(if is_value { "_ = …; }" } else { "_ = …;\n" });
    }
}

/// Of `(a + b)`, or of a name with the members, calls and subscripts after it.
fn expression_length(text: &str) -> Option<usize> {
    if text.starts_with('(') {
        return bracketed(text, opaque).map(|(_, rest)| text.len() - rest.len());
    }
    let mut rest = split_name(text.strip_prefix("await ").map_or(text, str::trim_start)).1;
    loop {
        let next = rest.strip_prefix(['?', '!']).unwrap_or(rest);
        let is_name = |name: &&str| name.starts_with(|it: char| it.is_alphabetic() || it == '_');
        rest = match next.strip_prefix('.').filter(is_name) {
            Some(member) => split_name(member).1,
            None if next.starts_with('[') || rest.starts_with('(') => bracketed(next, opaque)?.1,
            None => return Some(text.len() - rest.len()),
        };
    }
}

fn without_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some(length) =
        comment_length(rest).or_else(|| Some(rest.strip_prefix("@*")?.find("*@")? + 4))
    {
        rest = rest[length..].trim_start();
    }
    rest
}
