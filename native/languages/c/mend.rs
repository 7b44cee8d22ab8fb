//! Valid C++ that the grammar calls an error.

use shadowgraph_syntax::Mending;

use super::lexer;
use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // The declarations of modules and their imports.
    (
        r#"(?m)^[ \t]*((?:export[ \t]+)?(?:module|import)(?:[ \t]+\w+[.:][\w.:]+|[ \t]*(?::\w+|<[^<>\n]+>|"[^"\n]+")))[ \t]*;"#,
        &[""],
    ),
    (r"\bif\s+((?:!\s*)?consteval)\b", &["(1)"]),
    // A lambda's specifier.
    (r"\)\s*(static)\s*(?:\{|->|noexcept\b)", &[""]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
    hide_export_blocks(mending);
}

fn hide_export_blocks(mending: &mut Mending) {
    let tokens = lexer::tokens(mending.text());
    // For each brace that is open: the `export` before it, if there is one.
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "{" {
            open.push(at.checked_sub(1).filter(|&before| tokens[before].text == "export"));
        } else if token.text == "}"
            && let Some(Some(export)) = open.pop()
        {
            for hidden in [&tokens[export], &tokens[export + 1], token] {
                mending.replace(hidden.start..hidden.end(), "");
            }
        }
    }
}
