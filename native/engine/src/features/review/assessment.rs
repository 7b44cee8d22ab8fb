//! What kind of change a stale note's code has had, and which of the note's words it touches.
//!
//! The old code is put back in its place in today's file, and the two files are compared. That
//! gives it the scopes that it needs, with or without git. And unless the note would be valid in
//! that file, its own lines are not all that changed, so the change is not a mechanical one.

use shadowgraph_graph::{Heading, Walk};
use shadowgraph_syntax::edits::{Edit, EditKind};
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{ParsedFile, SymbolKind};

use super::Subject;
use super::hints::may_have_effect;
use super::outside::OutsideChange;
use crate::Result;
use crate::api::{Assessment, ChangeKind, Excerpt, Status};
use crate::history::renames::former_names;
use crate::notes::anchors::owners::changed_reach;
use crate::notes::anchors::parts::record::holder_target;
use crate::notes::anchors::status::{changed_facets, code_in, has_additions};
use crate::notes::attention::words::ChangedLines;
use crate::view::reach::walk_graph;
use crate::view::symbols::with_inside;
use crate::view::target::Target;
use crate::view::{Source, View};

const MAX_RENAMES_NAMED: usize = 4;

/// None unless the anchor is stale or orphaned.
pub fn assess_change(
    view: &View,
    subject: Subject,
    before: Option<&Excerpt>,
    after: Option<&Excerpt>,
) -> Result<Option<Assessment>> {
    let bare = |kind| Some(Assessment { kind, summary: summary(kind, &[]), words: Vec::new() });
    let (before, after) = match (subject.now.status, before.zip(after)) {
        (Status::Valid | Status::Unknown, _) => return Ok(None),
        (Status::Orphaned, _) => return Ok(bare(ChangeKind::Removed)),
        (Status::Stale, None) => return Ok(bare(ChangeKind::Unknown)),
        (Status::Stale, Some((before, after))) => (&before.text, &after.text),
    };
    let is_only_indented = view.language(subject.now.place.path()).is_some()
        && without_margin(before).eq(without_margin(after));
    let (kind, renamed) = match before == after || is_only_indented {
        true => (ChangeKind::Surroundings, Vec::new()),
        false => classify(view, subject, (before, after))?,
    };
    let mut words = ChangedLines::new(before, after, kind != ChangeKind::Content)
        .words_of(&subject.note.record);
    if kind.is_mechanical() {
        // Nothing on those lines has changed its meaning, but the note may use a name that is gone.
        words.retain(|word| renamed.iter().any(|(old, _)| *old == word.text));
    }
    let named =
        (kind == ChangeKind::Surroundings).then(|| outside_summary(view, subject)).flatten();
    Ok(Some(Assessment { kind, summary: named.unwrap_or_else(|| summary(kind, &renamed)), words }))
}

fn without_margin(text: &str) -> impl Iterator<Item = &str> {
    let written = text.lines().filter(|line| !line.trim().is_empty());
    let margin = written.clone().map(|line| line.len() - line.trim_ascii_start().len()).min();
    written.map(move |line| &line[margin.unwrap_or(0)..])
}

/// What has changed outside its own lines, if that can be told.
fn outside_summary(view: &View, Subject { anchor, now, .. }: Subject) -> Option<String> {
    let (Some(Target::Symbol(table, index)), Some(confirmed)) = (&now.target, &anchor.confirmed)
    else {
        return None;
    };
    let (tag, kind) = (&confirmed.fingerprint.scheme, table.symbols[*index].name.kind);
    let is_recorded = kind == SymbolKind::Field
        || view.language(&table.path).is_some_and(|it| has_additions(it, tag));
    let what = match is_recorded.then(|| changed_facets((table, *index), confirmed)).flatten() {
        Some(facets) => facets,
        None if changed_reach(table, *index, confirmed).is_some() => {
            "the visibility or export of what holds it".into()
        }
        None if kind == SymbolKind::Lines => "the block or the condition around them".into(),
        None if kind == SymbolKind::Section => "the headings around it".into(),
        None => return None,
    };
    Some(format!("The change is outside the lines themselves, to {what}."))
}

/// With the names that were changed.
fn classify(
    view: &View,
    subject: Subject,
    (before, after): (&str, &str),
) -> Result<(ChangeKind, Vec<(String, String)>)> {
    let path = subject.now.place.path();
    let (Some(language), Source::Parsed(_)) = (view.language(path), view.source(path)?) else {
        return Ok((ChangeKind::Content, Vec::new()));
    };
    let logic = Ok((ChangeKind::Logic, Vec::new()));
    let (Ok(today), Some(target), Some(confirmed)) =
        (view.text(path), &subject.now.target, &subject.anchor.confirmed)
    else {
        return logic;
    };
    let (restored, grammar) = (with_code(&today, target, before), language.grammar()?);
    let (Ok(old), Ok(new)) =
        (ParsedFile::new(grammar, &restored), ParsedFile::new(grammar, &today))
    else {
        return logic;
    };
    if old.errors().len() != new.errors().len() {
        return logic;
    }
    let query = language.edits()?;
    let edit = Edit::between(&query.read(grammar, &old), &query.read(grammar, &new), |old, new| {
        was_renamed(view, target, old, new).unwrap_or(false)
    });
    let is_on_lines = subject.anchor.place.part().is_some_and(|it| it.kind == SymbolKind::Lines);
    let restored = restored.as_str().as_bytes();
    let kind = match edit.kind {
        EditKind::Logic => ChangeKind::Logic,
        // Whoever chose lines with a comment in them may have meant the comment.
        EditKind::Formatting | EditKind::Renames | EditKind::Annotations
            if is_on_lines && comment_words(&old) != comment_words(&new) =>
        {
            ChangeKind::Content
        }
        _ if code_in(view, restored, path, subject.anchor, confirmed)?.is_none() => {
            ChangeKind::Surroundings
        }
        _ if OutsideChange::of(view, subject)?.is_some_and(|it| it.is_far()) => {
            ChangeKind::Surroundings
        }
        EditKind::Formatting => ChangeKind::Formatting,
        EditKind::Renames => ChangeKind::Renames,
        EditKind::Annotations if may_have_effect(view, target, (before, after))? => {
            ChangeKind::Types
        }
        EditKind::Annotations => ChangeKind::Annotations,
        EditKind::Types => ChangeKind::Types,
        EditKind::Signature => ChangeKind::Signature,
    };
    Ok((kind, edit.renamed))
}

fn comment_words(file: &ParsedFile) -> Vec<String> {
    file.comments().iter().flat_map(|it| it.text.split_whitespace().map(str::to_owned)).collect()
}

/// The file with other code in place of the target's.
fn with_code(file: &SourceText, target: &Target, code: &str) -> SourceText {
    let Target::Symbol(table, index) = target else { return SourceText::new(code) };
    let (first, last) = (table.symbols[*index].start.line, table.symbols[*index].end.line);
    let (above, below) = (file.lines(1, first - 1), file.lines(last + 1, u32::MAX - 1));
    SourceText::new(&[above.as_str(), code, &below].concat())
}

/// Whether the target uses a function or a type that is called `new`, and was called `old`.
fn was_renamed(view: &View, target: &Target, old: &str, new: &str) -> Result<bool> {
    let Some(id) = view.symbol_id(&holder_target(view, target)?.place())? else { return Ok(false) };
    let walk = Walk::new(Heading::Dependencies, 1);
    for used in walk_graph(view, &with_inside(view, id)?, Vec::new(), &walk)? {
        let (table, index) = (view.table_of(used.symbol)?, used.symbol.index());
        // Naming a class may lead to its constructor.
        for index in std::iter::once(index).chain(table.around(index)) {
            let name = &table.symbols[index].name;
            if name.simple() == new
                && (name.kind.is_callable() || name.kind.is_type())
                && former_names(view, &table, index)?.iter().any(|former| former == old)
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn summary(kind: ChangeKind, renamed: &[(String, String)]) -> String {
    let named = renamed.iter().take(MAX_RENAMES_NAMED).map(|(old, new)| format!("{old} → {new}"));
    let more = renamed.len().saturating_sub(MAX_RENAMES_NAMED);
    let names = named.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>();
    let what = match kind {
        ChangeKind::Formatting => "Only formatting or comments changed",
        ChangeKind::Renames => return format!("Only names changed: {}.", names.join(", ")),
        ChangeKind::Annotations => "Only type hints or annotations changed",
        ChangeKind::Types => "Only declared types changed, which can change behaviour",
        ChangeKind::Signature => "The signature changed",
        ChangeKind::Surroundings => {
            "Something outside its own lines changed, such as its export or what encloses it"
        }
        ChangeKind::Content => "The content changed",
        ChangeKind::Logic => "The logic changed",
        ChangeKind::Unknown => "The kind of change is unknown without the old code",
        ChangeKind::Removed => "It is gone",
    };
    if names.is_empty() {
        format!("{what}.")
    } else {
        format!("{what}. Renamed: {}.", names.join(", "))
    }
}
