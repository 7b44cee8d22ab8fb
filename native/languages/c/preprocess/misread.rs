//! Valid C++ that the grammar has no place for.

use super::draft::Draft;

/// The longest that is likely, as in `operator const std::string &`.
const MAX_OPERATOR_TOKENS: usize = 8;

impl Draft<'_> {
    /// In a body or an initializer. Returns whether the token was the start of any such thing.
    pub fn hide_misread_code(&mut self, at: usize) -> bool {
        let hidden = match (self.before(at), self.text(at), self.text(at + 1)) {
            // An operator that is called by name.
            (_, "operator", _) => {
                let later = (at + 2..).take(MAX_OPERATOR_TOKENS);
                let mut later = later.take_while(|&it| !matches!(self.text(it), ";" | "," | "{"));
                let Some(open) = later.find(|&it| self.text(it) == "(") else { return false };
                self.fuse(at..at + 1);
                at + 1..open
            }
            ("~", _, "<") if matches!(self.text(at.wrapping_sub(2)), "." | "->") => {
                at + 1..self.after_name(at)
            }
            // A field that is initialized with braces and no `=`.
            ("{" | ",", ".", _) if self.text(at + 2) == "{" => at..at + 2,
            // A label of nothing.
            (";" | "{" | "}", _, ":") if self.is_name(at) && self.text(at + 2) == "}" => at..at + 2,
            (_, "using", "enum") => at..self.after_name(at + 2),
            _ => return false,
        };
        self.hide(hidden);
        true
    }

    /// `start` is its keyword, and `after` follows its parameters. Returns where its declaration is.
    pub fn clean_after_template_head(&mut self, start: usize, after: usize) -> usize {
        let end = self.after_constraints(after);
        if end > after {
            self.hide_prefix(after..end);
        }
        // A deduction guide declares nothing.
        let name = end + usize::from(self.text(end) == "explicit");
        let arrow = self.after_call(name);
        if arrow > name + 1 && self.text(arrow) == "->" && self.text(arrow + 1) == self.text(name) {
            let guide_end = self.after_name(arrow + 1);
            self.hide(start..guide_end);
            return guide_end;
        }
        end
    }

    /// What follows `requires A<T> && (…)`, if that starts here.
    fn after_constraints(&self, start: usize) -> usize {
        let mut at = start;
        while self.text(at) == "requires" && at == start
            || matches!(self.text(at), "&&" | "||") && at > start
        {
            at = match self.text(at + 1) {
                "(" => self.after(at + 1),
                "requires" => self.after(self.after_call(at + 1)),
                _ => self.after_name(at + 1),
            };
        }
        at
    }
}
