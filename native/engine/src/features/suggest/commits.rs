//! Fixes and reverts whose message explains a change to one symbol.

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use regex::Regex;
use rustc_hash::FxHashSet;
use shadowgraph_graph::TOP_LEVEL;
use shadowgraph_languages::Language;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::SymbolName;

use super::cues;
use super::finding::{Finding, outermost};
use super::recent_commits::RecentCommits;
use crate::Result;
use crate::api::{SourceKind, SuggestionSource};
use crate::base::prose::{self, pattern};
use crate::base::source;
use crate::git::Commit;
use crate::history::changes::Differences;
use crate::view::target::Target;
use crate::view::{Table, View};

/// Each costs two parses.
const MAX_EXAMINED: usize = 150;
/// A body this long explains something, whatever its wording.
const MIN_BODY_WORDS: usize = 8;
const MAX_WORDS: usize = 150;
/// That someone had to fix the code is itself a reason.
const CREDIT: f32 = 1.0;

static FIX: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b((bug|hot)?fix(e[sd])?|revert(s|ed)?|regression|work ?around|prevent(s|ed)?|avoid(s|ed)?)\b",
    )
});

static CLOSES_ISSUE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?im)^fix(es|ed)?:? \S*\d"));

static CHORE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(fixup|squash)!|\b(typos?|spelling|lint(er|ing)?|whitespace|docstrings?)\b")
});

/// Trailers, and the lines that tools add.
static BOOKKEEPING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?im)^(\w+(-\w+)+: .*|(fix(es)?|closes?|resolves?|refs?):? \S*\d\S*|thanks,? .*|backport of .*",
        r"|\(cherry picked from .*|\W*generated with .*)$|this reverts commit [0-9a-f]+\.?",
    ))
});

/// What a commit did to a symbol.
struct Edit {
    symbol: SymbolName,
    before: String,
    after: String,
}

pub fn explaining_commits(
    view: &View,
    scope: &RepoPath,
    history: &RecentCommits,
) -> Result<Vec<Finding>> {
    let candidates = history.commits.iter().filter_map(|commit| {
        let (path, language) = only_source_file(view, commit)?;
        let may_be_in_scope = scope.holds(path.as_str()) || view.files.at(path.as_str()).is_none();
        Some((commit, path, language, explanation(&commit.message).filter(|_| may_be_in_scope)?))
    });
    let candidates: Vec<_> = candidates.take(MAX_EXAMINED).collect();
    if candidates.is_empty() {
        return Ok(Vec::new());
    }
    let mut blobs = view.project.git.blobs()?;
    let versions = candidates.iter().map(|(commit, path, language, _)| {
        let read = ["^", ""].map(|parent| blobs.read(&format!("{}{parent}:./{path}", commit.id)));
        let [Ok(before), Ok(after)] = read else {
            view.warn(super::recent_commits::INCOMPLETE.into());
            return (*path, *language, [None, None]);
        };
        (*path, *language, [before, after])
    });
    // The graph's version gives routes their full names.
    let files = versions.map(|file| (view.saved().table(file.0).ok().flatten(), file));
    let edits =
        (files.collect::<Vec<_>>().into_par_iter()).map(|(indexed, (path, language, versions))| {
            only_edit(language, path, versions, indexed.as_deref())
        });
    let edits: Vec<_> = edits.collect();
    let mut findings = Vec::new();
    for ((commit, path, _, text), edit) in candidates.into_iter().zip(edits) {
        let Some(edit) = edit else { continue };
        let Some(target) = heir_of(view, path, &edit)? else { continue };
        let source = SuggestionSource {
            kind: SourceKind::Commit,
            file: target.place().path().to_string(),
            line: None,
            commit: Some(commit.id.clone()),
        };
        findings.push(Finding::new(&text, cues::clarity(&text, CREDIT), vec![target], source));
    }
    Ok(findings)
}

/// Tests and documents may change along with it.
fn only_source_file<'c>(
    view: &View<'c>,
    commit: &'c Commit,
) -> Option<(&'c RepoPath, &'c Language)> {
    let sources = commit.changes.iter().filter_map(|it| Some((&it.path, view.language(&it.path)?)));
    let mut own = sources.filter(|(path, _)| view.is_product(path));
    own.next().filter(|_| own.next().is_none())
}

/// The symbol that has the edit today: in the same file, or if that is gone, in just one other.
fn heir_of(view: &View, path: &RepoPath, edit: &Edit) -> Result<Option<Target>> {
    let mut tables = Vec::from_iter(view.table(path)?);
    if tables.is_empty() {
        for (id, _) in view
            .graph
            .symbols_named(&edit.symbol.qualified, |name| name == edit.symbol.qualified)?
        {
            tables.push(view.table_of(id)?);
        }
        tables.dedup_by(|left, right| left.path == right.path);
    }
    let heir = |table: Arc<Table>| {
        let index = table.symbols.iter().position(|each| each.name == edit.symbol)?;
        let code = table.excerpt(index, &view.text(&table.path).ok()?);
        (view.is_product(&table.path) && edit.survives_in(&code))
            .then_some(Target::Symbol(table, index))
    };
    let mut heirs = tables.into_iter().filter_map(heir);
    Ok(heirs.next().filter(|_| heirs.next().is_none()))
}

impl Edit {
    /// A message about code that has since been rewritten would mislead.
    fn survives_in(&self, code: &str) -> bool {
        let [before, after, now] = [self.before.as_str(), &self.after, code].map(|code| {
            let essence = |line: &str| line.replace([' ', '\t', '"', '\'', ';'], "");
            code.lines().map(essence).filter(|line| !line.is_empty()).collect::<FxHashSet<_>>()
        });
        let mostly_remain = |lines: Vec<&String>| {
            2 * lines.iter().filter(|line| now.contains(**line)).count() > lines.len()
        };
        match after.difference(&before).collect::<Vec<_>>() {
            added if !added.is_empty() => mostly_remain(added),
            _ => {
                now == after
                    || !mostly_remain(before.difference(&after).collect())
                        && mostly_remain(after.iter().collect())
            }
        }
    }
}

/// The message less its bookkeeping, if it is of a fix and says more than what was done.
fn explanation(message: &str) -> Option<String> {
    let (subject, body) = message.trim().split_once('\n').unwrap_or((message.trim(), ""));
    if !(FIX.is_match(subject) || CLOSES_ISSUE.is_match(body)) || CHORE.is_match(subject) {
        return None;
    }
    let mut body = prose::paragraphs(&BOOKKEEPING.replace_all(body, ""));
    body.retain(|paragraph| !cues::is_unwanted(&paragraph.text));
    let body = prose::join(&prose::opening(&body, MAX_WORDS));
    let text = format!("{}\n\n{body}", subject.trim()).trim_end().to_owned();
    (prose::length(&body) >= MIN_BODY_WORDS || cues::gives_reason(&text)).then_some(text)
}

/// None unless the two versions of the file differ in one symbol. Its imports may differ too.
fn only_edit(
    language: &Language,
    path: &RepoPath,
    versions: [Option<Vec<u8>>; 2],
    indexed: Option<&Table>,
) -> Option<Edit> {
    let [before, after] = versions.map(|bytes| {
        let text = source::decode(&bytes?, Some(language)).ok()?;
        Some((Arc::new(Table::parse(language, path, &text).ok()?.ok()?.beside(indexed)), text))
    });
    let ((before, old_text), (after, new_text)) = before.zip(after)?;
    let mut differences = Differences::default();
    let unpaired = differences.record_edits(Some(&before), Some(&after));
    let modified = differences.symbols.into_iter().filter_map(|change| change.after);
    let changed =
        unpaired.into_iter().flatten().chain(modified).filter(|each| each.index != TOP_LEVEL);
    let changed: FxHashSet<SymbolName> = changed
        .map(|each| each.table.symbols[outermost(&each.table, each.index)].name.clone())
        .collect();
    // A class changes with the signatures of its members.
    let is_owner =
        |name: &SymbolName| changed.iter().any(|other| other.qualifier() == Some(&name.qualified));
    let mut innermost = changed.iter().filter(|name| !is_owner(name));
    let symbol = innermost.next().filter(|_| innermost.next().is_none())?.clone();
    let code = |table: &Table, text| {
        Some(table.excerpt(table.symbols.iter().position(|each| each.name == symbol)?, text))
    };
    Some(Edit { before: code(&before, &old_text)?, after: code(&after, &new_text)?, symbol })
}
