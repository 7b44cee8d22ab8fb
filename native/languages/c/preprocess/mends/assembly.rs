//! Headers that assembly includes too, and that have a part for it.

use crate::c::lexer::Kind;
use crate::c::preprocess::draft::Draft;

impl Draft<'_> {
    /// Hides the branches that hold assembly, and the assembler's own macros. `#define` lines stay.
    pub fn hide_assembly(&mut self) {
        let directives =
            Vec::from_iter((0..self.code.len()).filter(|&at| self.is_assembler_directive(at)));
        // Inner branches come first.
        for branch in self.found.unusual.clone() {
            let index = |offset: u32| self.code.partition_point(|it| it.start < offset as usize);
            let tokens = index(branch.start)..index(branch.end);
            let later = &directives[directives.partition_point(|&at| at < tokens.start)..];
            if later.iter().take_while(|&&at| at < tokens.end).any(|&at| !self.is_hidden(at)) {
                self.hide(tokens);
            }
        }
        let mut start = None;
        for at in directives {
            match self.text(at + 1) {
                "macro" => drop(start.get_or_insert(at)),
                "endm" => self.hide(start.take().unwrap_or(at)..at + 2),
                _ => {}
            }
        }
    }

    /// `.align 4` at the start of a line. Neither a designator nor a member goes on so.
    fn is_assembler_directive(&self, at: usize) -> bool {
        self.text(at) == "."
            && self.starts_line(at)
            && self.is_name(at + 1)
            && !matches!(self.text(at + 2), "and" | "or" | "xor")
            && (self.text(at + 1) == "endm"
                || !self.starts_line(at + 2) && !self.is(at + 2, Kind::Punctuation))
    }
}
