//! Keywords of C++ that are names in C.

use crate::c::lexer::Kind;
use crate::c::preprocess::draft::Draft;
use crate::c::preprocess::words::{self, looks_like_macro};

impl Draft<'_> {
    /// Makes names of them, in a file that has no sign of C++.
    pub fn free_keywords(&mut self) {
        if (0..self.code.len()).any(|at| self.is_sign_of_cpp(at)) {
            return;
        }
        for at in 0..self.code.len() {
            if is_keyword_of_cpp(self.text(at)) {
                self.fuse(at..at + 1);
                self.make_plain(at);
            }
        }
    }

    fn is_sign_of_cpp(&self, at: usize) -> bool {
        let (before, word, next) = (self.before(at), self.text(at), self.text(at + 1));
        match word {
            "::" => true,
            _ if !is_keyword_of_cpp(word) || words::is_tag(before) => false,
            "template" => next == "<",
            "try" | "namespace" if next == "{" => true,
            "operator" => self.text(at + 2) == "(" && !self.is_name(at + 1),
            "class" => self.body_of_type(at).is_some() || self.is_name(at + 1) && before == ";",
            _ => self.is(at + 1, Kind::Word) && !looks_like_macro(next),
        }
    }
}

fn is_keyword_of_cpp(word: &str) -> bool {
    words::is_access(word)
        || matches!(word, "new" | "delete" | "class" | "typename" | "template" | "this")
        || matches!(word, "operator" | "namespace" | "using" | "try" | "catch" | "throw")
        || matches!(word, "explicit" | "virtual" | "friend" | "concept" | "requires" | "mutable")
        || matches!(word, "and" | "or" | "not" | "xor" | "compl" | "bitand" | "bitor" | "not_eq")
}
