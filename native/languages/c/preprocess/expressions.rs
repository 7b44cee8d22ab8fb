//! Extensions that can stand anywhere, and macros inside expressions.

use std::ops::Range;

use super::draft::Draft;
use super::words::{self, looks_like_macro};
use crate::c::lexer::Kind;

impl Draft<'_> {
    pub fn hide_extensions(&mut self) {
        let mut at = 0;
        while at < self.code.len() {
            let word = self.text(at);
            let mut end = at + 1;
            if self.is_name_in_c(at) {
                self.fuse(at..end);
                self.code[at].text = &"________________"[..word.len()];
            } else if word == "_Atomic" && self.text(end) == "("
                || self.wraps_parameters(at)
                || self.wraps_head(at)
            {
                self.hide_prefix(at..end + 1);
                self.hide(self.after(end) - 1..self.after(end));
            } else if matches!(word, "typeof" | "__typeof__" | "__typeof" | "_Static_assert") {
                end = self.after_call(at);
                self.hide(at + 1..end);
            } else if let Some(after) = self.after_extension(at) {
                end = after;
                let closes_type = self.before(at) == "}" && self.text(end) == ";";
                if closes_type { self.hide_suffix(at..end) } else { self.hide_prefix(at..end) }
            }
            at = end;
        }
        self.drop_hidden();
    }

    /// `int open OF((const char *path));`, which let compilers before C89 skip the parameters.
    fn wraps_parameters(&self, at: usize) -> bool {
        matches!(self.text(at), "OF" | "__P" | "PARAMS" | "PROTO" | "Z_ARG" | "_ANSI_ARGS_")
            && [at + 1, at + 2].iter().all(|&open| self.text(open) == "(")
    }

    /// `UNUSED(static int open(void)) {…}`.
    fn wraps_head(&self, at: usize) -> bool {
        let after = self.after_call(at);
        let is_candidate = after > at + 6
            && self.text(after - 2) == ")"
            && matches!(self.text(after), "{" | ";")
            && matches!(self.before(at), "" | ";" | "}")
            && looks_like_macro(self.text(at));
        is_candidate && {
            let head = self.head(at + 2, None);
            let is_declaration = self.text(after) == "{"
                || words::is_keyword(self.text(at + 2))
                || !head.is_product(self);
            head.is_typed()
                && is_declaration
                && self.text(head.end) == "("
                && self.after(head.end) + 1 == after
        }
    }

    fn after_extension(&self, at: usize) -> Option<usize> {
        match self.text(at) {
            "[" if self.text(at + 1) == "[" && self.after(at + 1) + 1 == self.after(at) => {
                Some(self.after(at))
            }
            word if words::takes_attributes(word) => {
                // `asm volatile (…)`, or Microsoft's `__asm {…}`.
                let open = (at + 1..at + 4).find(|&each| !self.is(each, Kind::Word))?;
                matches!(self.text(open), "(" | "{").then(|| self.after(open))
            }
            word => (words::is_extension(word) || word == "_Atomic").then_some(at + 1),
        }
    }

    /// Whether a keyword of C++ stands where only a variable or a field of C can.
    fn is_name_in_c(&self, at: usize) -> bool {
        let (before, word, after) = (self.before(at), self.text(at), self.text(at + 1));
        let is_operand = self.is(at + 1, Kind::Punctuation)
            && !matches!(after, "(" | "::" | "{" | "<" | ":" | "..." | "[" | "*" | "~");
        let is_member = matches!(before, "." | "->");
        match word {
            _ if before == "operator" => false,
            "new" => is_member || is_operand || matches!(after, "[" | "*" | "<" | ":"),
            "delete" => is_member || is_operand && before != "=" && !matches!(after, "&" | "++"),
            "class" | "typename" => {
                let is_nameless_parameter = matches!(before, "<" | "," | ">")
                    && matches!(after, "," | ">" | "=")
                    && self.is_in_template_head(at);
                is_member || is_operand && !is_nameless_parameter
            }
            "template" => is_operand || after == "[",
            "this" => is_member || before != "*" && matches!(after, "=" | "." | "++" | "+=" | "-="),
            "and" | "or" | "not" | "xor" | "compl" => {
                is_member || is_operand && !matches!(after, "!" | "-" | "+" | "&" | "++" | "--")
            }
            "throw" => is_member || after == "=",
            "operator" => matches!(after, ";" | ")" | "."),
            "namespace" | "try" | "catch" | "using" | "explicit" | "virtual" | "friend"
            | "public" | "protected" | "private" | "concept" | "requires" | "mutable" => {
                is_member || is_operand && !(word == "mutable" && after == "->")
            }
            _ => false,
        }
    }

    fn is_in_template_head(&self, at: usize) -> bool {
        let earlier = (0..at).rev().take(200).map(|each| self.text(each));
        earlier.take_while(|text| !matches!(*text, ";" | "{" | "}")).any(|text| text == "template")
    }

    /// Cleans what starts at this token of an expression.
    pub fn clean_operand(&mut self, at: usize) {
        if self.is(at, Kind::String) {
            return self.clean_concatenation(at);
        }
        let is_declared = self.is_name(at.wrapping_sub(1)) && !self.is_hidden(at - 1)
            || words::is_builtin_type(self.before(at));
        let is_function_type = self.text(at + 2) == "*" && self.opens_declarator(at + 1);
        if !self.is_name(at)
            || self.text(at + 1) != "("
            || self.is_hidden(at + 1)
            || is_declared
            || is_function_type
        {
            return;
        }
        if self.text(at) == "offsetof" {
            return self.replace(at..self.after_call(at), b'0');
        }
        let arguments = self.items(at + 1);
        // In a call that is still being typed, only the last one is missing.
        let typed = arguments.len().saturating_sub(usize::from(!looks_like_macro(self.text(at))));
        if arguments[..typed].iter().any(Range::is_empty) {
            return self.hide(at + 2..self.after_call(at) - 1);
        }
        for argument in arguments.into_iter().filter(|each| !each.is_empty()) {
            if !self.can_be_expression(argument.clone()) {
                self.replace(argument, b'0');
            }
        }
    }

    /// Hides the macros that a string is joined with.
    fn clean_concatenation(&mut self, string: usize) {
        let mut start = string;
        while start > 0 && !self.is_hidden(start - 1) {
            let open = self.partner(start - 1).filter(|_| self.before(start) == ")");
            match open.unwrap_or(start).checked_sub(1).filter(|&name| self.is_name(name)) {
                Some(name) => start = name,
                None => break,
            }
        }
        self.hide(start..string);
        let mut end = string + 1;
        while self.is_name(end) && self.code[end].start > self.code[end - 1].end() {
            end = self.after_call(end);
        }
        self.hide(string + 1..end);
    }

    /// Macros also take types, operators and statements.
    pub fn can_be_expression(&self, tokens: Range<usize>) -> bool {
        let (first, last) = (self.text(tokens.start), self.text(tokens.end - 1));
        let is_converted = matches!(self.text(tokens.start + 1), "(" | "{");
        let is_type = (words::is_builtin_type(first) || words::is_standard_type(first))
            && !is_converted
            || words::is_tag(first)
            || matches!(first, "const" | "volatile" | "static" | "." | "->");
        let is_unfinished = self.is(tokens.end - 1, Kind::Punctuation)
            && !matches!(last, ")" | "]" | "}" | ">" | "++" | "--" | "...");
        let is_block = first == "{" && self.before(tokens.end - 1) == ";";
        let has_statement = self.outermost(tokens.clone()).any(|at| self.text(at) == ";");
        let is_declaration = self.is_name(tokens.start)
            && self.is_name(tokens.start + 1)
            && !tokens.clone().take(8).any(|at| self.is(at, Kind::String));
        let is_operator = last == ">" && tokens.clone().all(|at| self.is(at, Kind::Punctuation));
        let is_statement = has_statement || words::starts_statement(first);
        !(is_type || is_unfinished || is_block || is_statement || is_declaration || is_operator)
    }
}
