//! Declarations, and macros among them, that the usual passes misjudge.

use crate::c::lexer::Kind;
use crate::c::preprocess::draft::Draft;
use crate::c::preprocess::words::{self, looks_like_macro};

/// The head of a declaration has no more words than this.
const MAX_WORDS: usize = 16;

impl Draft<'_> {
    /// Returns where the declaration really starts.
    pub fn mend_declaration(&mut self, start: usize) -> usize {
        let after = self.after_lines_of_macros(start);
        if after > start {
            self.hide(start..after);
            return after;
        }
        let words = self.outermost(start..self.code.len()).take(MAX_WORDS);
        let words =
            words.take_while(|&at| self.is(at, Kind::Word) || matches!(self.text(at), "*" | "("));
        for at in Vec::from_iter(words).into_iter().skip(1) {
            if !self.is_name(at) || self.text(at + 1) != "(" || self.text(at + 2) == "*" {
                continue;
            }
            if self.opens_declarator(at + 1) && self.items(at + 1).len() > 1 {
                self.fuse_pasted_name(at);
                break;
            }
            // Only the name of a function has parameters, though `__open` looks like a macro.
            let may_be_name =
                self.text(at).starts_with("__") || self.text(self.after(at + 1)) == "{";
            if may_be_name && looks_like_macro(self.text(at)) && self.opens_parameters(at + 1) {
                self.make_plain(at);
                break;
            }
        }
        self.hide_padding(start);
        start
    }

    /// Macros that need no semicolon, each on a line of its own, with an empty line or a directive
    /// after the last. Returns `start` if there are none.
    fn after_lines_of_macros(&self, start: usize) -> usize {
        let mut at = start;
        while self.is_name(at) {
            let after = self.after_call(at);
            let is_macro = after > at + 1 || looks_like_macro(self.text(at));
            if !is_macro || !self.starts_line(after) || matches!(self.text(after), "{" | ";") {
                break;
            }
            if self.code.get(after).is_none_or(|next| next.follows_gap) {
                return after;
            }
            at = after;
        }
        start
    }

    fn opens_parameters(&self, open: usize) -> bool {
        let first = self.text(open + 1);
        let is_typed = self.is_name(open + 1) && {
            let name = (open + 2..).find(|&at| self.text(at) != "*").unwrap_or(open);
            self.is_name(name)
        };
        is_typed
            || words::is_builtin_type(first)
            || words::is_tag(first)
            || words::is_specifier(first)
    }

    /// In `int PASTE(prefix, _open)(void)`, the macro with its arguments is the name.
    fn fuse_pasted_name(&mut self, name: usize) {
        let after = self.after_call(name);
        self.fuse(name..after);
        self.make_plain(name);
        self.code[name + 1..after].iter_mut().for_each(|token| token.text = "");
    }

    /// The fields that have no name in `unsigned : 4, mode : 2, : 2;`.
    fn hide_padding(&mut self, start: usize) {
        let head = self.head(start, None);
        if self.text(head.end) != ":" || !self.is(head.end + 1, Kind::Number) {
            return;
        }
        let mut has_name = head.is_typed();
        let mut at = head.end + if has_name { 2 } else { 0 };
        loop {
            let colon = at + usize::from(has_name);
            if self.text(colon) == ":" && self.is(colon + 1, Kind::Number) {
                // With the comma before it, or else the one after it.
                let is_only = !has_name && self.text(at + 2) == ";";
                self.hide(if is_only { start..at + 2 } else { at..at + 3 });
                at += 3;
            } else if self.is_name(colon) && self.text(colon + 1) == ":" {
                (at, has_name) = (colon + 3, true);
            } else {
                return;
            }
            if has_name && self.text(at) != "," || self.before(at) == ";" {
                return;
            }
        }
    }
}
