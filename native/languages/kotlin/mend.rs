//! Valid Kotlin that the grammar calls an error.

use shadowgraph_syntax::Mending;

use super::lexer::{Kind, tokens};
use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // An explicit backing field becomes the property's own value.
    (r"\bval \w+: [^\n={]+(\n\s*field(?::[^\n=]+)?)\s*=", &[""]),
    // No expression has a constraint, so this leaves only one way to read the declaration.
    (r"\w\s+(?:class|interface)\s+\w+()…\{", &[" where A:A"]),
    // A statement that starts with a name in parentheses. Before an arrow, they hold parameters.
    (r"(?:[;{\n]|->)…(\()\s*\w+\s*(\))\s*[^-\s]", &["", ""]),
    // A loop without a body.
    (r"\bfor\s*\([^\n;{]*\)(;)", &[""]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
    // The last member of a class needs a separator, even where no space is left for one.
    let tokens = tokens(mending.text());
    let mut has_declaration = Vec::new();
    for pair in tokens.windows(2) {
        let (before, token) = (pair[0], pair[1]);
        match (token.text, has_declaration.last_mut()) {
            ("fun" | "val" | "var" | "class" | "object", Some(innermost)) => *innermost = true,
            ("{", _) => has_declaration.push(false),
            ("}", _) if token.kind == Kind::Sign => {
                let is_needed = has_declaration.pop() == Some(true) && before.text != ";";
                if is_needed && before.end() == token.start {
                    mending.insert(token.start, ";");
                }
            }
            _ => {}
        }
    }
}
