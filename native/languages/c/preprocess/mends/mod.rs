//! Further rules, for a file that still has errors. Each hides only what cannot be read otherwise,
//! and leaves the rest to the usual passes.

mod assembly;
mod attributes;
mod declarations;
mod expressions;
mod keywords;
mod lists;
mod statements;

use std::collections::HashSet;

pub use lists::bare_list;

use super::draft::Draft;
use super::words;
use crate::c::lexer::{self, Kind, Token};

/// As long as the longest name that is made plain.
static PLAIN: [u8; 200] = [b'x'; 200];

/// What a bracket holds.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Declarations,
    Statements,
    Items,
}

/// `tokens` are all of the file's, with its directives.
pub fn apply<'t>(draft: &mut Draft<'t>, tokens: &[Token<'t>]) {
    let mut macros = HashSet::new();
    for line in lexer::directives(tokens) {
        // The last line of a definition may end in a backslash too.
        let next = tokens.get(line.end).map(|next| next.start);
        draft.discontinue(tokens[line.end - 1].end(), next);
        if let [_, keyword, name, ..] = &tokens[line] {
            macros.extend((keyword.text == "define").then_some(name.text));
        }
    }
    draft.hide_assembly();
    draft.drop_hidden();
    draft.free_keywords();
    draft.hide_attributes();
    draft.drop_hidden();
    if bare_list(tokens).is_some() {
        return draft.clean_bare_list();
    }
    draft.bracket_macro_lists();
    draft.mend_code(&macros);
    draft.hide_else_after_branches();
    draft.code.retain(|token| !token.text.is_empty());
    draft.drop_hidden();
}

impl Draft<'_> {
    /// `macros` are those that the file defines.
    fn mend_code(&mut self, macros: &HashSet<&str>) {
        let (mut open, mut next_body, mut resumes_at) = (Vec::new(), None, 0);
        for at in 0..self.code.len() {
            let around = open.last().copied().unwrap_or(Holds::Declarations);
            let is_first = at == resumes_at || at > resumes_at && self.is_first(at);
            if is_first && around == Holds::Declarations {
                resumes_at = self.mend_declaration(at);
            } else if is_first && around == Holds::Statements {
                resumes_at = self.mend_statement(at, macros);
            }
            match self.text(at) {
                "(" | "[" => open.push(Holds::Items),
                "{" => open.push(match next_body {
                    Some((body, holds)) if body == at => holds,
                    _ if self.is(at.wrapping_sub(1), Kind::String) => around,
                    _ if self.opens_block(at, around != Holds::Items) => Holds::Statements,
                    _ => Holds::Items,
                }),
                ")" | "]" | "}" => drop(open.pop()),
                "enum" => next_body = self.body_of_type(at).map(|body| (body, Holds::Items)),
                "namespace" => next_body = Some((self.after_name(at + 1), Holds::Declarations)),
                tag if words::is_tag(tag) && self.before(at) != "enum" => {
                    next_body = self.body_of_type(at).map(|body| (body, Holds::Declarations))
                }
                _ => {}
            }
            if !self.is_hidden(at) {
                self.mend_expression(at, around == Holds::Items);
            }
        }
    }

    fn starts_line(&self, at: usize) -> bool {
        self.code.get(at).is_none_or(|token| token.line_ends > 0)
    }

    /// The later passes take the word for an ordinary name, however it is spelt.
    fn make_plain(&mut self, at: usize) {
        let plain = PLAIN.get(..self.text(at).len()).and_then(|plain| str::from_utf8(plain).ok());
        self.code[at].text = plain.unwrap_or(self.text(at));
    }
}
