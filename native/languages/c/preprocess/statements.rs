//! Macros that stand for a statement, or for the head of one.

use std::ops::Range;

use super::declarations::Region;
use super::draft::Draft;
use super::words::{self, looks_like_macro};
use crate::c::lexer::Kind;

impl<'t> Draft<'t> {
    /// For a function's body or an initializer. The bodies of local types are left in `pending`.
    pub fn clean_code(&mut self, tokens: Range<usize>, pending: &mut Vec<Region<'t>>) {
        let mut at = tokens.start;
        let mut resumes_at = None;
        // Whether each open bracket holds statements.
        let mut open: Vec<bool> = Vec::new();
        while at < tokens.end {
            if self.is_hidden(at) || self.hide_misread_code(at) {
                at += 1;
                continue;
            }
            match self.text(at) {
                // `(std::max)()` keeps a macro of that name from expanding.
                "(" if self.text(self.after(at)) == "("
                    && self.text(self.after(at) + 1) == ")"
                    && self.after_name(at + 1) + 1 == self.after(at)
                    && !self.is_name(at.wrapping_sub(1)) =>
                {
                    let close = self.after(at) - 1;
                    self.hide(at..at + 1);
                    self.hide(close..close + 1);
                }
                "(" | "[" => open.push(false),
                "{" => open.push(self.opens_block(at, open.last() != Some(&false))),
                ")" | "]" | "}" => drop(open.pop()),
                "struct" | "class" | "union" if let Some(after) = self.type_body(at, pending) => {
                    at = after;
                    continue;
                }
                // GNU's `case 1 ... 5:`.
                "..." if self.text(at + 2) == ":" && self.text(at.wrapping_sub(2)) == "case" => {
                    self.hide(at..at + 2)
                }
                "*" if self.before(at) == "goto" => self.hide_computed_label(at),
                "&&" if matches!(self.before(at), "," | "{" | "=") => self.hide(at..at + 1),
                // The grammar knows no `typename` in an expression, no pointers to members, nor `new T *[n]`.
                "typename" => self.hide(at..at + 1),
                "const" if self.before(at) == "new" => self.hide(at..at + 1),
                "->*" => self.replace(at..at + 1, b'+'),
                "." if self.text(at + 1) == "*" => self.hide(at..at + 1),
                "*" if matches!(self.text(at + 1), "[") && self.before(at) != "(" => {
                    self.hide(at..at + 1)
                }
                // Nor `(a = b, c)`, which it takes for the start of a fold.
                "=" if self.text(at.wrapping_sub(2)) == "(" && self.is_in_sequence(at - 2) => {
                    self.replace(at..at + 1, b'|')
                }
                _ if open.last() == Some(&true)
                    && (resumes_at == Some(at) || self.is_first(at)) =>
                {
                    resumes_at = self.clean_statement(at);
                }
                _ if open.last() == Some(&false) => self.clean_list_item(at),
                _ => {}
            }
            if !self.is_hidden(at) {
                self.clean_operand(at);
            }
            at += 1;
        }
    }

    pub fn opens_block(&self, open: usize, is_among_statements: bool) -> bool {
        let has =
            |text| self.outermost(open + 1..self.after(open) - 1).any(|at| self.text(at) == text);
        let before = open.wrapping_sub(1);
        let is_value = matches!(self.text(before), "=" | "," | "return" | ">")
            || self.is_name(before) && !self.is_hidden(before);
        has(";")
            || self.text(before) == ")" && !has(",")
            || is_among_statements && !is_value && !has(",")
    }

    fn is_in_sequence(&self, open: usize) -> bool {
        self.outermost(open + 1..self.after(open) - 1).any(|at| self.text(at) == ",")
    }

    /// Whether a statement starts here.
    pub fn is_first(&self, at: usize) -> bool {
        match self.before(at) {
            ";" | "{" | "}" | ":" | "else" | "do" => true,
            ")" => self
                .partner(at - 1)
                .is_some_and(|open| matches!(self.before(open), "if" | "for" | "while")),
            _ => false,
        }
    }

    /// Returns where the statement really starts, if a macro came first.
    fn clean_statement(&mut self, at: usize) -> Option<usize> {
        let (word, after) = (self.text(at), self.after_call(at));
        let next = self.text(after);
        let is_type = after > at + 1
            && self.is_name(at)
            && self.is_name(after)
            && self.code[after].line_ends == 0
            && matches!(self.text(after + 1), "=" | ";" | "," | "[");
        if is_type && !word.to_lowercase().contains("each") {
            self.hide(at + 1..after);
            return None;
        }
        let is_macro = self.is_name(at)
            && match (after > at + 1, looks_like_macro(word)) {
                (true, false) => {
                    let is_loop = word.contains("each") || word.contains("for");
                    next == "{" || is_loop && self.is(after, Kind::Word)
                }
                (true, true) => matches!(next, "{" | "}") || self.is(after, Kind::Word),
                (false, true) => {
                    let is_alone = self.code.get(after).is_some_and(|next| next.line_ends > 0);
                    matches!(next, "{" | "}")
                        || self.is(after, Kind::Word)
                            && (is_alone || words::is_keyword(next) || word == "Q_EMIT")
                            && !matches!(next, "const" | "volatile")
                }
                // Qt's.
                (false, false) => {
                    word == "emit" && self.is_name(after) || word == "forever" && next == "{"
                }
            };
        if next == "=" && after > at + 1 && self.is_name(at) {
            // The grammar would read `field(item) = 0;` as the declaration of `item`.
            self.replace(after..after + 1, b'|');
        }
        if !is_macro {
            self.clean_local(at);
            return None;
        }
        if matches!(next, "else" | "}") {
            self.replace(at..after, b';')
        } else {
            self.hide(at..after)
        }
        Some(after)
    }

    /// The grammar would read `Lock guard(mutex);` as the prototype of a function.
    fn clean_local(&mut self, start: usize) {
        let head = self.head(start, None);
        let is_declaration = matches!(self.text(head.end), ";" | "=" | "," | "[" | "(");
        if !is_declaration || !head.is_typed() {
            return;
        }
        self.hide_macros(&head);
        let arguments = self.items(head.end);
        let is_value =
            |each: &Range<usize>| !each.is_empty() && self.can_be_expression(each.clone());
        if self.text(head.end) == "("
            && self.text(self.after(head.end)) == ";"
            && self.is_name(head.end - 1)
            && !arguments.is_empty()
            && arguments.iter().all(is_value)
        {
            let close = self.after(head.end) - 1;
            self.replace(head.end..head.end + 1, b'{');
            self.replace(close..close + 1, b'}');
        }
    }

    /// A macro in a list can bring its own comma.
    fn clean_list_item(&mut self, at: usize) {
        let after = self.after_call(at);
        let is_first = matches!(self.before(at), "{" | ",") || self.is_hidden(at - 1);
        let lacks_comma = self.is(after, Kind::Word) && !words::is_keyword(self.text(after))
            || self.is(after, Kind::Number)
            || matches!(self.text(after), "{" | ".") && self.code[after].line_ends > 0;
        let is_macro = looks_like_macro(self.text(at))
            || self
                .code
                .get(after)
                .is_some_and(|next| after > at + 1 && next.line_ends > 0 && next.text != ".");
        if is_first && self.is_name(at) && is_macro && lacks_comma && !self.is_hidden(after) {
            self.hide(at..after);
        }
    }

    fn hide_computed_label(&mut self, star: usize) {
        let end = self.outermost(star..self.code.len()).find(|&at| self.text(at) == ";");
        self.replace(star..end.unwrap_or(star), b'_');
    }
}
