//! The comments, documents and commits that a search gives after the notes, and keeping one as a note.

use schemars::JsonSchema;
use serde::Serialize;
use shadowgraph_engine::api::{
    AcceptRequest, Acceptance, ByMeaning, FoundNote, Note, RecalledSuggestion, RecalledSuggestions,
};
use shadowgraph_engine::{Result, Workspace};

use crate::fitting::clip;

/// Sets such an id apart from a note's, so that a mistyped one cannot write a note.
const ID_PREFIX: &str = "suggestion:";
const TEXT_BYTES: usize = 600;
const EXPLANATION: &str = "These are not notes, and nobody has confirmed them. To keep one as a note, call review_note with its id and action=confirm.";

#[derive(Serialize, JsonSchema)]
pub struct Suggested {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    suggestions: Vec<SuggestionCard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about_suggestions: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct SuggestionCard {
    id: String,
    on: String,
    from: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<String>,
}

impl From<RecalledSuggestions> for Suggested {
    fn from(found: RecalledSuggestions) -> Self {
        let remarks = [
            (!found.suggestions.is_empty()).then_some(EXPLANATION),
            found.has_more.then_some("More match: narrow the query, or give file_path."),
            (found.by_meaning == ByMeaning::Pending)
                .then_some("The model has not read them all yet, so a later call may find more."),
            found.history_gap.as_deref(),
        ];
        let about = Vec::from_iter(remarks.into_iter().flatten()).join(" ");
        Self {
            suggestions: found.suggestions.into_iter().map(SuggestionCard::new).collect(),
            about_suggestions: Some(about).filter(|about| !about.is_empty()),
        }
    }
}

impl SuggestionCard {
    fn new(found: RecalledSuggestion) -> Self {
        let FoundNote { key, source, target, title, text, .. } = found.note;
        let from = match source.commit.as_ref().zip(found.committed) {
            Some((commit, time)) => {
                let warning = if found.rewritten { ", whose lines have since changed" } else { "" };
                format!("commit {commit:.7} of {time:.10}{warning}")
            }
            None => format!("{} {}:{}", source.kind, source.file, source.line.unwrap_or(1)),
        };
        let copy = if found.repeated { format!(":{}", source.file) } else { String::new() };
        Self {
            id: format!("{ID_PREFIX}{key}{copy}"),
            from,
            on: target,
            title,
            text: clip(&text, TEXT_BYTES),
            excerpt: found.excerpt.map(|excerpt| clip(&excerpt, TEXT_BYTES)),
        }
    }
}

/// None if the id is not that of a suggestion.
pub fn keep(workspace: &mut Workspace, id: &str) -> Result<Option<Note>> {
    let Some(rest) = id.strip_prefix(ID_PREFIX) else { return Ok(None) };
    let (key, file) = rest.split_once(':').map_or((rest, None), |(key, file)| (key, Some(file)));
    let (key, file) = (key.to_owned(), file.map(str::to_owned));
    let suggestions = vec![Acceptance { key, file, ..Acceptance::default() }];
    Ok(workspace.accept_suggestions(AcceptRequest { suggestions, private: false })?.pop())
}
