//! Razor components and views. Each is transcribed as the class that it is compiled to: its `@code`
//! blocks are the members, and the code of its markup is in a nameless function.

mod code;
mod directives;
pub mod folders;
mod markup;
pub mod views;

use shadowgraph_syntax::Transcript;

use self::markup::Until;
use crate::brackets::comment_length;

/// Deeper nesting of code and markup is an error, so that it cannot overflow the stack.
const MAX_NESTING: usize = 200;
/// The line break ends a comment.
const EXPRESSION: &str = "_ = (…\n);\n";

struct Razor<'t> {
    rest: &'t str,
    /// Where code goes now: the markup's function, or else the members.
    out: Transcript<'t>,
    /// The other of those two.
    aside: Transcript<'t>,
    head: directives::Head<'t>,
    nesting: usize,
}

pub fn transcribe(out: &mut Transcript) {
    let mut razor = Razor {
        rest: out.source(),
        out: out.section(),
        aside: out.section(),
        head: directives::Head::new(out),
        nesting: 0,
    };
    razor.markup(Until::End);
    razor.head.open_class(out);
    out.append(razor.aside);
    out.glue("\nobject _ = () => {\n");
    out.append(razor.out);
    out.write_markup("_ = …; };\n}");
}

impl<'t> Razor<'t> {
    fn take(&mut self, length: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Whether the rest started with it.
    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    /// Something does not end, so no more can be read.
    fn give_up(&mut self) {
        let rest = self.take(self.rest.len());
        self.out.fault(rest);
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        if self.nesting == MAX_NESTING {
            return self.give_up();
        }
        self.nesting += 1;
        read(self);
        self.nesting -= 1;
    }
}

fn opaque(_before: &str, text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let is_literal = first == '\'' || text.trim_start_matches(['$', '@']).starts_with('"');
    comment_length(text).or_else(|| is_literal.then(|| super::lexer::token_length(text, first)))
}
