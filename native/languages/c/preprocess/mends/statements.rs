//! Macros that declare a local, or stand for a statement or a part of one.

use std::collections::HashSet;

use crate::c::lexer::Kind;
use crate::c::preprocess::draft::Draft;
use crate::c::preprocess::words::{self, looks_like_macro};

impl Draft<'_> {
    /// Returns where the statement really starts. `macros` are those that the file defines.
    pub fn mend_statement(&mut self, start: usize, macros: &HashSet<&str>) -> usize {
        let name = (start..).find(|&at| !words::is_specifier(self.text(at))).unwrap_or(start);
        let (word, after) = (self.text(name), self.after_call(name));
        let (next, is_call) = (self.text(after), after > name + 1);
        match word {
            "case" => self.mend_case_range(start),
            // `do {…} while_each_thread(task);`
            "do" if next == "{" && self.is_name(self.after(after)) => self.hide(name..after),
            _ if !self.is_name(name) => {}
            // `static DECLARE_LOCK(lock);`
            _ if is_call && next == ";" => self.hide(start..name),
            // `DECLARE_BITS(mask, 8) = {};`
            _ if is_call && next == "=" && (name > start || self.text(after + 1) == "{") => {
                self.hide(start..name);
                self.hide(name + 1..after);
            }
            _ if name > start || looks_like_macro(word) && self.is(after, Kind::Word) => {}
            _ if macros.contains(word) && self.needs_no_semicolon(name)
                || self.heads_statement(name) =>
            {
                self.hide(start..after);
                return after;
            }
            _ => {}
        }
        start
    }

    /// For a macro: whether another statement, or the end of the block, comes right after it.
    fn needs_no_semicolon(&self, name: usize) -> bool {
        let after = self.after_call(name);
        let is_apart = self.starts_line(after) || self.text(after) == self.text(name);
        self.text(after) == "}" && self.starts_line(after) || self.is(after, Kind::Word) && is_apart
    }

    /// Whether a call is the head of a loop or the like, with one statement under it. Only the
    /// indentation tells that from a call whose semicolon is missing.
    fn heads_statement(&self, name: usize) -> bool {
        let after = self.after_call(name);
        let is_loop = self.text(name).to_lowercase().contains("each");
        let can_start = self.is(after, Kind::Word) && self.text(after) != "else"
            || is_loop && matches!(self.text(after), "++" | "--" | "(" | "*");
        let indentations = || self.indentation(name).zip(self.indentation(after));
        after > name + 1 && can_start && indentations().is_some_and(|(head, body)| body > head)
    }

    /// GNU's `case FIRST + 1 ... LAST(2):`, in which `||` takes the place of the dots.
    fn mend_case_range(&mut self, case: usize) {
        let is_end = |&at: &usize| matches!(self.text(at), "..." | ":" | ";" | "}" | "case");
        let end = self.outermost(case + 1..self.code.len()).find(is_end);
        if let Some(dots) = end.filter(|&at| self.text(at) == "...") {
            self.replace(dots..dots + 1, b'|');
            self.put(self.code[dots].start + 1, b'|');
            self.code[dots].text = "||";
        }
    }

    /// Where each branch of an `#if` is the body of one `if`, its `else` comes after two statements.
    pub fn hide_else_after_branches(&mut self) {
        for (branch, _) in self.found.later_branches.clone() {
            let index = |offset: u32| self.code.partition_point(|it| it.start < offset as usize);
            let (first, after) = (index(branch.start), index(branch.end));
            let is_body = first < after && self.before(first) == ";" && self.text(first) != "if";
            if is_body && self.text(after) == "else" {
                self.hide(after..after + 1);
            }
        }
    }
}
