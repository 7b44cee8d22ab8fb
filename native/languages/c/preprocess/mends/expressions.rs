//! Macros in expressions and initializers, and inline assembly behind a macro.

use crate::c::lexer::Kind;
use crate::c::preprocess::draft::Draft;
use crate::c::preprocess::words::looks_like_macro;

impl Draft<'_> {
    /// Mends what starts at this token.
    pub fn mend_expression(&mut self, at: usize, is_in_list: bool) {
        let (before, word, after) = (self.before(at), self.text(at), self.after_call(at));
        // GNU's `[2] "two"`, which has no `=`.
        if word == "[" && is_in_list && matches!(before, "{" | ",") {
            let value = self.after(at);
            let is_designator = self.is(value, Kind::String)
                || self.text(value) == "{" && self.text(value + 1) == ".";
            return self.hide(at..if is_designator { value } else { at });
        }
        if !self.is_name(at) {
            return;
        }
        let is_macro = looks_like_macro(word);
        match self.text(at + 1) {
            // `INLINE_ASM volatile(…)`
            "volatile" | "goto" if self.text(at + 2) == "(" && self.is_assembly(at + 2) => {
                self.hide(at..self.after(at + 2))
            }
            "(" if self.has_operands(at + 1) => self.hide(at + 2..after - 1),
            // `{ NAME("a") {…} }`, where the macro ends in a designator.
            "(" if is_macro && is_in_list && self.text(after) == "{" => {
                self.hide(at..if matches!(before, "{" | ",") { after } else { at })
            }
            // `(point) { ORIGIN(2) }` is no block.
            "(" | "}" if is_macro && before == "{" && self.opens_literal(at - 1) => {
                self.make_plain(at)
            }
            // `log(LEVEL format("a"))`, where both stand for strings.
            _ if is_macro && before == "(" && self.is_name(at + 1) && self.text(at + 2) == "(" => {
                self.hide(at..at + usize::from(self.is(at + 3, Kind::String)))
            }
            // The grammar takes `(a += b, c)` for the start of a fold.
            "+=" | "-=" | "|=" | "&=" | "^=" | "*=" | "/=" | "<<="
                if before == "(" && self.items(at - 1).len() > 1 =>
            {
                self.replace(at + 1..at + 2, b'|')
            }
            _ => {}
        }
    }

    fn is_assembly(&self, open: usize) -> bool {
        self.is(open + 1, Kind::String) || self.has_operands(open)
    }

    /// `"=r" (result)`, as only inline assembly has.
    fn has_operands(&self, open: usize) -> bool {
        let mut inside = self.outermost(open + 1..self.after(open) - 1);
        inside.any(|at| self.is(at, Kind::String) && self.text(at + 1) == "(")
    }

    fn opens_literal(&self, brace: usize) -> bool {
        let cast = self.partner(brace.wrapping_sub(1)).filter(|_| self.before(brace) == ")");
        cast.is_some_and(|open| matches!(self.before(open), "return" | "=" | "," | "("))
    }
}
