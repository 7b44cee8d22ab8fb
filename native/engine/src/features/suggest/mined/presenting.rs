//! A passage as an answer to a question.

use super::passage::{Passage, Resolved, Whence};
use crate::Result;
use crate::api::RecalledSuggestion;
use crate::base::time;
use crate::notes::search::words;
use crate::view::View;

/// Two forms of a word mostly share this many letters.
const STEM_LETTERS: usize = 5;

pub(super) fn present(
    view: &View,
    passage: &Passage,
    Resolved { finding, is_rewritten }: Resolved,
    query: &str,
) -> Result<RecalledSuggestion> {
    Ok(RecalledSuggestion {
        note: finding.present(),
        excerpt: excerpt(passage, query),
        committed: match &passage.place {
            Whence::Commit(commit) => Some(time::shown(commit.time)),
            _ => None,
        },
        rewritten: is_rewritten,
        repeated: passage.file().is_some()
            && view.graph.passages_with_key(&passage.key, 2)?.len() > 1,
    })
}

/// The paragraph that has most of the query, if it has more than the text itself.
fn excerpt(passage: &Passage, query: &str) -> Option<String> {
    let stem = |word: &str| format!(" {}", String::from_iter(word.chars().take(STEM_LETTERS)));
    let stems: Vec<String> = words::query_terms(query).iter().map(|it| stem(&it.word)).collect();
    let count = |text: &str| {
        let spelt = words::spell_out(text);
        stems.iter().filter(|stem| spelt.contains(*stem)).count()
    };
    let best = passage.rest.iter().rev().max_by_key(|paragraph| count(paragraph))?;
    (count(best) > count(&passage.text)).then(|| best.clone())
}
