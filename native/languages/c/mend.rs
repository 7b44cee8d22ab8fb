//! Valid C and C++ that the grammar calls an error.

use shadowgraph_syntax::Mending;

use super::lexer::{self, Token};
use super::preprocess;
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
    let tokens = lexer::tokens(mending.text());
    hide_export_blocks(mending, &tokens);
    if let Some(items) = preprocess::bare_list(&tokens) {
        mending.insert(items.start, "(int){");
        mending.insert(items.end, "};");
    }
    mending.preprocess_with(preprocess::preprocess_and_mend);
}

fn hide_export_blocks(mending: &mut Mending, tokens: &[Token]) {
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
