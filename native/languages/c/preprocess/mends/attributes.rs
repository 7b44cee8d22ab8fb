//! Macros that qualify a type or a declarator.

use std::ops::Range;

use crate::c::lexer::Kind;
use crate::c::preprocess::draft::Draft;
use crate::c::preprocess::words::{self, looks_like_macro};

impl Draft<'_> {
    pub fn hide_attributes(&mut self) {
        for at in 0..self.code.len() {
            match self.text(at) {
                _ if self.is_hidden(at) => {}
                "(" => self.clean_cast(at),
                "]" => self.hide_after_declarator(at + 1),
                _ if self.is(at, Kind::Number) => self.hide_after_declarator(at + 1),
                "," => self.clean_later_declarator(at + 1),
                "struct" | "union" | "enum" => self.clean_around_body(at),
                _ => {}
            }
        }
    }

    /// `(char FAR *)` and `(UNSAFE word)`, where one word is the type and the others are macros.
    fn clean_cast(&mut self, open: usize) {
        let follows_declarator = self.before(open) == ")"
            && self.partner(open - 1).is_some_and(|first| self.text(first + 1) == "*");
        if follows_declarator {
            return self.clean_nested_parameters(open);
        }
        if self.is_name(open.wrapping_sub(1)) && self.text(self.after(open) - 2) != "*"
            || matches!(self.before(open), "if" | "while" | "switch" | "catch")
        {
            return;
        }
        let is_word_of_type = |at: usize| {
            let word = self.text(at);
            self.is_name(at)
                || words::is_builtin_type(word)
                || words::is_tag(word)
                || matches!(word, "const" | "volatile" | "*")
        };
        let end = (open + 1..).find(|&at| !is_word_of_type(at)).unwrap_or(open);
        let pointer = (open + 1..end).find(|&at| self.text(at) == "*").unwrap_or(end);
        let is_type = match self.text(end) {
            ")" => pointer == end || pointer > open + 2 || self.before(end) == "*",
            "(" => self.text(end + 1) == "*" && self.opens_declarator(end),
            _ => false,
        };
        if !is_type || self.text(open + 1) == "*" {
            return;
        }
        let is_builtin = (open + 1..pointer).any(|at| words::is_builtin_type(self.text(at)));
        let likelihood = |&at: &usize| {
            let word = self.text(at);
            let is_sized = word.ends_with(|last: char| last.is_ascii_digit());
            let is_typeof = word.contains("typeof");
            (words::is_tag(self.before(at)), is_typeof, !looks_like_macro(word), is_sized)
        };
        let names = (open + 1..pointer).filter(|&at| self.is_name(at));
        let own = names.max_by_key(likelihood).filter(|_| !is_builtin);
        for at in (open + 1..end).filter(|&at| Some(at) != own) {
            if self.is_name(at) && looks_like_macro(self.text(at)) {
                self.hide(at..at + 1);
            }
        }
    }

    /// `(*read)(char FAR *)`. No argument of a call starts with two words.
    fn clean_nested_parameters(&mut self, open: usize) {
        for parameter in self.items(open) {
            let head = self.head(parameter.start, None);
            if self.is(parameter.start, Kind::Word)
                && self.is(parameter.start + 1, Kind::Word)
                && head.end == parameter.end
            {
                self.hide_macros(&head);
            }
        }
    }

    /// What follows the macros that start here.
    fn after_macros(&self, mut at: usize) -> usize {
        while self.is_name(at) && looks_like_macro(self.text(at)) {
            at = self.after_call(at);
        }
        at
    }

    /// `table[4] ALIGNED(8) = …` and `flag : 1 DEPRECATED;`, and also a unit as in `128 KB`.
    fn hide_after_declarator(&mut self, start: usize) {
        let end = self.after_macros(start);
        if end > start && matches!(self.text(end), ";" | "=" | "," | ")") {
            self.hide(start..end);
        }
    }

    /// `int first, second UNUSED, FAR *third;`.
    fn clean_later_declarator(&mut self, start: usize) {
        let name = (start..).find(|&at| self.text(at) != "*").unwrap_or(start);
        if self.is_name(name) && !looks_like_macro(self.text(name)) {
            let end = self.after_macros(name + 1);
            if matches!(self.text(end), ";" | "=" | ",") && self.is_in_declarators(start - 1) {
                self.hide(name + 1..end);
            }
        } else if self.after_macros(start) == start + 1 && self.text(start + 1) == "*"
            || self.after_macros(start) > start && self.is_name(start + 1)
        {
            self.hide(start..start + usize::from(self.is_in_declarators(start - 1)));
        }
    }

    /// Whether this comma is in no list or arguments, but in a statement that starts with a type.
    fn is_in_declarators(&self, comma: usize) -> bool {
        /// Without a limit, a long table would take quadratic time.
        const MAX_TOKENS: usize = 60;
        let mut at = comma;
        for _ in 0..MAX_TOKENS {
            match self.before(at) {
                "(" | "[" | "<" => return false,
                "}" if self.is_name(at) && self.text(at + 1) == "," => return true,
                "" | ";" | "{" | "}" => {
                    let head = self.head(at, None);
                    return head.is_typed() && matches!(self.text(head.end), "," | "=" | "[");
                }
                _ => at = self.partner(at - 1).unwrap_or(at - 1).min(at - 1),
            }
        }
        false
    }

    /// `struct {…} PACKED name SECTION("a");`.
    fn clean_around_body(&mut self, tag: usize) {
        let Some(open) = self.body_of_type(tag) else { return };
        let (mut words, mut end): (Vec<Range<usize>>, _) = (Vec::new(), self.after(open));
        let start = end;
        while self.is_name(end) || matches!(self.text(end), "*" | "const" | "volatile") {
            let after = if self.opens_declarator(end + 1) { end + 1 } else { self.after_call(end) };
            words.extend(self.is_name(end).then_some(end..after));
            end = after;
        }
        if !matches!(self.text(end), ";" | "=" | "," | "[" | ":") {
            return;
        }
        let specifiers = (0..tag).rev().take_while(|&at| self.is(at, Kind::Word));
        let has = |wanted| specifiers.clone().any(|at| self.text(at) == wanted);
        let needs_name = ["typedef", "static", "extern"].into_iter().any(has)
            || self.text(end) != ";"
            || (start..end).any(|at| self.text(at) == "*");
        let likelihood = |index: &usize| {
            let word = self.text(words[*index].start);
            let order = if has("typedef") { *index } else { words.len() - index };
            let follows_pointer = self.before(words[*index].start) == "*";
            (!looks_like_macro(word), follows_pointer, !word.starts_with("__"), order)
        };
        let bare = (0..words.len()).filter(|&index| words[index].len() == 1);
        let own = bare.max_by_key(likelihood).filter(|index| needs_name || likelihood(index).0);
        for (index, word) in words.into_iter().enumerate() {
            if own.is_none() {
                self.hide_suffix(word);
            } else if own == Some(index) {
                self.make_plain(word.start);
            } else if word.len() > 1 || looks_like_macro(self.text(word.start)) {
                self.hide(word);
            }
        }
    }
}
