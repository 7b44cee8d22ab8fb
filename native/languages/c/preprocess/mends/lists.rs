//! Items of an initializer whose braces are elsewhere: in two macros, or in the including file.

use std::ops::Range;

use crate::c::lexer::{self, Kind, Token};
use crate::c::preprocess::draft::Draft;
use crate::c::preprocess::words::looks_like_macro;

/// The bytes of the file's code, if that is nothing but items with commas between them.
pub fn bare_list(tokens: &[Token]) -> Option<Range<usize>> {
    let (mut depth, mut has_comma, mut is_directive) = (0, false, false);
    let (mut bytes, mut before): (Option<Range<usize>>, Option<&Token>) = (None, None);
    for token in tokens {
        if token.line_ends > 0 {
            is_directive = token.text == "#";
        }
        let follows_word = before.is_some_and(|before| before.kind == Kind::Word);
        match token.text {
            _ if is_directive => continue,
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "," => has_comma |= depth == 0,
            ";" => return None,
            _ if depth == 0 && follows_word && token.kind == Kind::Word => return None,
            _ => {}
        }
        bytes.get_or_insert(token.start..token.start).end = token.end();
        before = Some(token);
    }
    bytes.filter(|_| has_comma && depth == 0)
}

impl Draft<'_> {
    /// Leaves nothing to be taken for a declaration.
    pub fn clean_bare_list(&mut self) {
        self.clean_code(0..self.code.len(), &mut Vec::new());
        self.load(Vec::new());
    }

    /// Reads `TABLE_START(name) .size = 1, TABLE_END` as `TABLE_START = { .size = 1, };`.
    pub fn bracket_macro_lists(&mut self) {
        let (mut lists, mut opening) = (Vec::new(), None);
        for at in self.outermost(0..self.code.len()) {
            let after = self.after_call(at);
            if self.text(at) == ";" {
                opening = None;
            } else if !self.is_name(at) || !looks_like_macro(self.text(at)) {
                continue;
            } else if opening.is_none() {
                let is_designator = self.text(after) == "." && self.text(after + 2) == "=";
                opening = (after > at + 1 && is_designator).then_some(at);
            } else if self.starts_line(at)
                && (self.starts_line(at + 1) || self.text(at + 1) == ";")
                && (matches!(self.before(at), "," | ")" | "}")
                    || !self.is(at - 1, Kind::Punctuation))
            {
                lists.extend(opening.take().map(|opening| (opening, at)));
            }
        }
        let mut added = Vec::new();
        for (opening, closing) in lists {
            let after = self.after_call(opening);
            let [open, close, last] =
                [opening + 1, after - 1, closing].map(|at| self.code[at].start);
            added.extend([(open, "="), (close, "{"), (last, "}"), (last + 1, ";")]);
            self.hide(opening + 1..after);
            self.hide(closing..closing + 1);
        }
        if !added.is_empty() {
            self.add_punctuation(&added);
        }
    }

    /// Each takes the place of hidden text at its offset.
    fn add_punctuation(&mut self, added: &[(usize, &'static str)]) {
        self.drop_hidden();
        let mut code = std::mem::take(&mut self.code);
        for &(start, text) in added {
            self.put(start, text.as_bytes()[0]);
            let kind = Kind::Punctuation;
            code.push(lexer::Token { kind, text, start, line_ends: 0, follows_gap: false });
        }
        code.sort_by_key(|token| token.start);
        self.load(code);
    }
}
