//! Gathers the findings of every source, and finds one again by its key.

use shadowgraph_notes::RepoPath;

use super::comments::explaining_comments;
use super::commits::explaining_commits;
use super::decisions::decision_records;
use super::finding::Finding;
use super::instructions::instruction_lines;
use super::ranking::{Ranked, rank};
use super::recent_commits::RecentCommits;
use crate::api::{Action, ErrorCode};
use crate::hint::Hint;
use crate::view::View;
use crate::{Error, Result};

pub(super) fn findings_in(
    view: &View,
    scope: &RepoPath,
    history: &RecentCommits,
) -> Result<Vec<Finding>> {
    let mut findings = explaining_comments(view, scope)?;
    findings.extend(decision_records(view)?);
    findings.extend(instruction_lines(view)?);
    findings.extend(explaining_commits(view, scope, history)?);
    findings.retain(|finding| finding.touches(scope));
    Ok(findings)
}

/// Each key comes with the file that it is said to be in, which is read first.
pub(super) fn find_again(view: &View, keys: &[(&str, Option<&str>)]) -> Result<Vec<Ranked>> {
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

fn only_match(prefix: &str, all: &[Ranked]) -> Result<Ranked> {
    let starts_so = |each: &&Ranked| !prefix.is_empty() && each.finding.key.starts_with(prefix);
    match *all.iter().filter(starts_so).collect::<Vec<_>>() {
        [only] => Ok(only.clone()),
        [] => Err(Error::new(
            ErrorCode::UnknownSuggestion,
            format!("no suggestion has the key `{prefix}`"),
            Hint::new("Its source may have changed.", Action::ListSuggestions),
        )),
        ref several => Err(Error::new(
            ErrorCode::AmbiguousId,
            format!("{} suggestions have a key that starts with `{prefix}`", several.len()),
            "Give more of the key.",
        )
        .with_candidates(several.iter().take(10).map(|each| each.finding.key.clone()).collect())),
    }
}
