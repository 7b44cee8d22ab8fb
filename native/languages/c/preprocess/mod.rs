//! Stands in for the preprocessor, without knowing any macro's definition: it hides what only a
//! macro can be, so that the grammar reads the rest. Fingerprints still see every token.

mod conditions;
mod declarations;
mod directives;
mod draft;
mod expressions;
mod heads;
mod mends;
mod misread;
mod repair;
mod statements;
mod words;

pub use mends::bare_list;
pub use repair::hide_unreadable_arguments;
use shadowgraph_syntax::Preprocessed;

use self::draft::Draft;
use super::lexer::{self, Token};

/// Notes depend on every result here, even where errors remain.
pub fn preprocess(text: &str) -> Preprocessed {
    preprocess_with(text, |_, _| {})
}

/// For a file that has errors after [`preprocess`]. New rules go in [`mends`].
pub fn preprocess_and_mend(text: &str) -> Preprocessed {
    preprocess_with(text, mends::apply)
}

fn preprocess_with(text: &str, mend: for<'t> fn(&mut Draft<'t>, &[Token<'t>])) -> Preprocessed {
    let tokens = lexer::tokens(text);
    let mut draft = Draft::new(text);
    end_comments(&mut draft, text);
    draft.list_names(&tokens);
    let code = draft.settle_directives(&tokens);
    draft.load(code);
    draft.hide_extensions();
    mend(&mut draft, &tokens);
    draft.clean_declarations();
    draft.finish()
}

/// The grammar would continue a comment that only seems to end in a backslash.
fn end_comments(draft: &mut Draft, text: &str) {
    for (at, _) in text.match_indices("\\\n") {
        let line = || text[..=at].rsplit('\n').next().unwrap_or_default();
        if !lexer::is_continued(&text[..=at]) && line().contains("//") {
            draft.put(at, b' ');
        }
    }
}
