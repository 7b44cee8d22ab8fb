//! Finds the reasons that a repository already holds, and offers them as notes.
//!
//! Each source gives [`Finding`]s, which are ranked together. Nothing about them is kept between
//! requests: a key is made from a finding's words, and is resolved by finding it again.

pub mod accepting;
mod comments;
mod commits;
mod cues;
mod decisions;
pub mod dismissals;
mod finding;
mod instructions;
mod markdown;
mod mentions;
mod prose;
mod ranking;
mod recent_commits;

use rustc_hash::FxHashSet;
use shadowgraph_languages::Language;
use shadowgraph_notes::{Place, RepoPath};

use self::accepting::Accepted;
use self::comments::explaining_comments;
use self::commits::explaining_commits;
use self::decisions::decision_records;
use self::dismissals::Dismissals;
use self::finding::Finding;
use self::instructions::instruction_lines;
use self::ranking::{Ranked, rank};
use self::recent_commits::RecentCommits;
use crate::api::{SuggestRequest, Suggestions, UnnotedSymbol};
use crate::base::limit::limit_or;
use crate::notes::Notes;
use crate::notes::anchors::placed_notes;
use crate::view::View;
use crate::view::reach::hot_spots;
use crate::view::target::find_scope;
use crate::{Error, Result};

const DEFAULT_LIMIT: usize = 20;
const MAX_UNNOTED: usize = 10;

pub fn suggest(view: &View, notes: &Notes, request: &SuggestRequest) -> Result<Suggestions> {
    let scope = find_scope(view, request.path.as_deref())?;
    let history = RecentCommits::read(view);
    let dismissals = Dismissals::load(&view.project.shadow).unwrap_or_else(|error| {
        view.project.warn_of(&error);
        Dismissals::default()
    });
    let accepted = Accepted::new(&notes.store);
    let mut findings = findings_in(view, &scope, &history)?;
    findings.retain(|finding| {
        request.source.is_none_or(|kind| kind == finding.source.kind)
            && accepted.note_for(finding).is_none()
    });
    let (dismissed, open): (Vec<_>, Vec<_>) = (rank(view, findings, &history)?.into_iter())
        .partition(|each| dismissals.contains(&each.finding.key));
    let listed = if request.dismissed { &dismissed } else { &open };
    let limit = limit_or(request.limit, DEFAULT_LIMIT);
    Ok(Suggestions {
        suggestions: listed.iter().take(limit).map(Ranked::present).collect(),
        total: listed.len() as u32,
        dismissed: dismissed.len() as u32,
        unnoted: unnoted_symbols(view, notes, &scope)?,
        commits_read: history.commits.len() as u32,
    })
}

fn findings_in(view: &View, scope: &RepoPath, history: &RecentCommits) -> Result<Vec<Finding>> {
    let mut findings = explaining_comments(view, scope)?;
    findings.extend(decision_records(view)?);
    findings.extend(instruction_lines(view)?);
    findings.extend(explaining_commits(view, scope, history)?);
    findings.retain(|finding| finding.touches(scope));
    Ok(findings)
}

/// Each key comes with the file that it is said to be in, which is read first.
fn find_again(view: &View, keys: &[(&str, Option<&str>)]) -> Result<Vec<Ranked>> {
    let mut everything = None;
    let mut found: Vec<Ranked> = Vec::new();
    for &(key, file) in keys {
        let key = key.trim().to_ascii_lowercase();
        let no_history = RecentCommits::default();
        let file = file.and_then(RepoPath::new);
        let mut nearby =
            file.map_or(Ok(Vec::new()), |file| findings_in(view, &file, &no_history))?;
        nearby.retain(|finding| finding.key == key);
        let one = match (rank(view, nearby, &no_history)?.pop(), &everything) {
            (Some(one), _) => one,
            (None, Some(everything)) => only_match(&key, Vec::as_slice(everything))?,
            (None, None) => {
                let history = RecentCommits::read(view);
                let findings = findings_in(view, &RepoPath::default(), &history)?;
                only_match(&key, everything.insert(rank(view, findings, &history)?))?
            }
        };
        if found.iter().any(|earlier| earlier.finding.key == one.finding.key) {
            let message = format!("suggestion {} is given twice", one.finding.key);
            return Err(Error::bad_value(message, "Give each key once."));
        }
        found.push(one);
    }
    Ok(found)
}

fn unnoted_symbols(view: &View, notes: &Notes, scope: &RepoPath) -> Result<Vec<UnnotedSymbol>> {
    let notes = placed_notes(view, notes)?;
    let noted: FxHashSet<&Place> =
        notes.iter().flat_map(|note| &note.anchors).map(|anchor| &anchor.place).collect();
    let mut unnoted = Vec::new();
    for (id, dependents) in hot_spots(view)? {
        if unnoted.len() == MAX_UNNOTED {
            break;
        }
        if !scope.holds(view.path_of(id.file())?.as_str()) {
            continue;
        }
        let table = view.table_of(id)?;
        let (place, symbol) = (table.place(id.index()), &table.symbols[id.index()]);
        // A setter or a constructor would only repeat its getter or its class.
        let grammar = view.language(&table.path).map(Language::grammar).transpose()?;
        let mut constructors = grammar.iter().flat_map(|grammar| &grammar.settings.constructors);
        let is_constructor = constructors.any(|name| name == symbol.name.simple());
        if !noted.contains(&place) && !is_constructor && symbol.name.ordinal == 1 {
            unnoted.push(UnnotedSymbol {
                target: place.to_string(),
                file: table.path.to_string(),
                symbol: symbol.name.to_string(),
                line: symbol.name_start.line,
                dependents,
            });
        }
    }
    Ok(unnoted)
}

/// The path and text of each such file that is wanted.
pub fn documents_where<'w>(
    view: &View<'w>,
    is_wanted: impl Fn(&RepoPath) -> bool,
) -> Vec<(&'w RepoPath, String)> {
    let all = view.listing.into_iter().flat_map(|listing| &listing.all);
    let wanted = all.filter(|path| is_wanted(path) && view.is_product(path) && view.is_file(path));
    let read = |path| match view.text(path) {
        // Text that is pasted from a web page has no-break spaces.
        Ok(text) => Some((path, text.as_str().replace('\u{a0}', " "))),
        Err(skip) => {
            view.warn(format!("{path} gives no suggestions, because {}", skip.reason));
            None
        }
    };
    wanted.filter_map(read).collect()
}

fn only_match(prefix: &str, all: &[Ranked]) -> Result<Ranked> {
    let starts_so = |each: &&Ranked| !prefix.is_empty() && each.finding.key.starts_with(prefix);
    match *all.iter().filter(starts_so).collect::<Vec<_>>() {
        [only] => Ok(only.clone()),
        [] => Err(Error::new(
            "unknown_suggestion",
            format!("no suggestion has the key `{prefix}`"),
            "Its source may have changed. Run `shadowgraph suggest --list` for today's keys.",
        )),
        ref several => Err(Error::new(
            "ambiguous_id",
            format!("{} suggestions have a key that starts with `{prefix}`", several.len()),
            "Give more of the key.",
        )
        .with_candidates(several.iter().take(10).map(|each| each.finding.key.clone()).collect())),
    }
}
