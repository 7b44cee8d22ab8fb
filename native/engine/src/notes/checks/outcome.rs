//! What a check found, and how that compares with its baseline.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use shadowgraph_notes::{CheckKind, CheckRecord, Place, RepoPath, Rule};
use xxhash_rust::xxh3::xxh3_64;

use super::calls::Harmless;
use super::wording::describe_check;
use crate::api::{self, CallStep, CheckStatus, Offence};
use crate::base::time::shown;
use crate::view::doubt::unread_texts::UnreadSpot;
use crate::view::doubt::words;

const MAX_LISTED_OFFENCES: usize = 50;
/// Enough to say what went missing, and few enough to read in a pull request.
pub(super) const MAX_BASELINE_FILES: usize = 10;

#[derive(Default)]
pub struct Outcome {
    /// Where it fails. These stand even if there is a doubt.
    pub findings: Vec<Finding>,
    /// Why finding nothing wrong would prove nothing. Completes "it cannot be evaluated: …".
    pub doubt: Option<String>,
    /// The uses that are made of those: each caller, each imported name, each further import. Only a
    /// branch that adds to them is told.
    pub repeats: Vec<Finding>,
    /// The places that may break it, and of which that cannot be told.
    pub blind_spots: Vec<Finding>,
    /// The records of those that a person has accepted, and that are still there.
    pub accepted: Vec<String>,
    /// How much supports it, and in which files.
    pub found: u32,
    pub files: BTreeSet<String>,
    /// What its value names in the project.
    pub means: BTreeSet<String>,
    /// The forbidden matches that are part of a symbol's name.
    pub in_names: BTreeSet<String>,
    /// A file outside a sparse checkout, into which the calls may lead.
    pub way_out: Option<RepoPath>,
    pub ran_at: Option<Timestamp>,
}

#[derive(Default)]
pub struct Finding {
    /// None if there is no code to point at.
    pub at: Option<(RepoPath, u32)>,
    pub symbol: Option<String>,
    /// What is wrong, in words that outlast a move of the code.
    pub what: String,
    pub message: String,
    pub path: Vec<CallStep>,
    /// Whether its place is only the first of several with the same fault.
    pub is_one_of_many: bool,
}

impl Outcome {
    pub(super) fn doubtful(reason: impl Display) -> Self {
        Self { doubt: Some(reason.to_string()), ..Self::default() }
    }

    /// The first reason is kept.
    pub(super) fn doubt(&mut self, reason: impl Display) {
        self.doubt.get_or_insert_with(|| reason.to_string());
    }

    pub(super) fn support(&mut self, file: &RepoPath, count: usize) {
        self.found += count as u32;
        self.files.extend((count > 0).then(|| file.to_string()));
    }

    /// A line that is an offence, or a blind spot already, needs no second mention.
    pub(super) fn put_in_order(&mut self) {
        self.findings.sort_by(|left, right| left.at.cmp(&right.at));
        self.findings.dedup_by(|left, right| (&left.at, &left.what) == (&right.at, &right.what));
        let mut lines: FxHashSet<_> = self.findings.iter().map(|it| it.at.clone()).collect();
        self.blind_spots.retain(|spot| lines.insert(spot.at.clone()));
        self.blind_spots.sort_by(|left, right| left.at.cmp(&right.at));
    }

    /// Each record stands for one place: in its own file, or in another if that has lost it.
    pub(super) fn set_aside(&mut self, accepted: &[String]) {
        let mut unused = Vec::from_iter(accepted);
        for in_own_file in [true, false] {
            let claims = |spot: &mut Finding| {
                let wanted = if in_own_file { spot.record() } else { format!(" {}", spot.key()) };
                let fits = |it: &&String| **it == wanted || !in_own_file && it.ends_with(&wanted);
                unused.iter().position(fits).map(|index| unused.swap_remove(index)).is_some()
            };
            self.accepted.extend(self.blind_spots.extract_if(.., claims).map(|it| it.record()));
        }
    }

    /// None if it cannot be evaluated.
    pub fn holds(&self) -> Option<bool> {
        match self.findings.is_empty() {
            true => (self.doubt.is_none() && self.blind_spots.is_empty()).then_some(true),
            false => Some(false),
        }
    }

    /// `home` is the note's file.
    pub fn present(&self, check: &CheckRecord, home: &str) -> api::Check {
        let CheckRecord { rule, baseline, .. } = check;
        let more = |others: &[Finding]| match others.len() {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        let (status, reason) = match (&*self.findings, &self.doubt, &*self.blind_spots) {
            ([first, others @ ..], ..) => {
                (CheckStatus::Drifted, Some(first.message.clone() + &more(others)))
            }
            (_, Some(doubt), _) => {
                (CheckStatus::Unknown, Some(format!("cannot be evaluated: {doubt}")))
            }
            (.., [first, others @ ..]) => {
                let reason = format!("cannot be evaluated: {}{}", first.message, more(others));
                (CheckStatus::Unknown, Some(reason))
            }
            _ => match self.shrinkage(check) {
                None => (CheckStatus::Ok, None),
                shrinkage => (CheckStatus::Drifted, shrinkage),
            },
        };
        let listed = |all: &[Finding]| {
            all.iter().take(MAX_LISTED_OFFENCES).map(|it| it.present(home)).collect()
        };
        api::Check {
            kind: rule.kind.map(Into::into),
            value: rule.value.clone(),
            scope: rule.scope.clone(),
            except: rule.except.clone(),
            direct: rule.direct,
            for_each: rule.each.map(Into::into),
            matching: rule.matching.clone(),
            summary: check.summary.clone().unwrap_or_else(|| describe_check(rule)),
            status,
            holds: self.holds(),
            reason,
            offences: listed(&self.findings),
            blind_spots: listed(&self.blind_spots),
            baseline: baseline.as_ref().map(|baseline| api::Baseline {
                at: baseline.at.map(shown),
                found: baseline.found,
                files: baseline.files.clone(),
            }),
            ran_at: self.ran_at.map(shown),
        }
    }

    /// Fewer matches weaken the evidence. More, or the same ones in a renamed file, do not.
    fn shrinkage(&self, check: &CheckRecord) -> Option<String> {
        let baseline = check.baseline.as_ref().filter(|baseline| {
            check.rule.kind == Some(CheckKind::Grep) && self.found < baseline.found
        })?;
        let lost = baseline.files.iter().filter(|file| !self.files.contains(*file));
        let lost = match lost.cloned().collect::<Vec<_>>().join(", ") {
            lost if lost.is_empty() => lost,
            lost => format!("; none are left in {lost}"),
        };
        Some(format!("the matches are down from {} to {}{lost}", baseline.found, self.found))
    }
}

impl Finding {
    /// `says` follows the file's name.
    pub(super) fn in_file(path: &RepoPath, line: u32, what: &str, says: &str) -> Self {
        let (at, message) = (Some((path.clone(), line)), format!("{path} {says}"));
        Self { at, what: what.to_owned(), message, ..Self::default() }
    }

    pub(super) fn unread(UnreadSpot { path, gap, line, found, context }: UnreadSpot) -> Self {
        let says = match line {
            Some(_) => format!("{gap}, and it mentions `{found}`"),
            None => format!("{gap}, and it cannot be searched"),
        };
        Self::in_file(&path, line.unwrap_or(1), &Vec::from_iter(words(&context)).join(" "), &says)
    }

    /// How a note keeps a blind spot that was accepted.
    pub fn record(&self) -> String {
        let file = self.at.as_ref().map(|(file, _)| file.as_str()).unwrap_or_default();
        format!("{file} {}", self.key())
    }

    /// It outlasts a move of the code, but not a change to what was accepted.
    fn key(&self) -> String {
        let file = self.at.as_ref().map(|(file, _)| file.split().1).unwrap_or_default();
        let holder = self.symbol.as_deref().unwrap_or(file);
        format!("{:08x}", xxh3_64(format!("{holder} {}", self.what).as_bytes()) as u32)
    }

    pub fn present(&self, home: &str) -> Offence {
        let (file, line) =
            self.at.as_ref().map_or((home, 1), |(file, line)| (file.as_str(), *line));
        Offence {
            file: file.to_owned(),
            line,
            symbol: self.symbol.clone(),
            message: self.message.clone(),
            path: self.path.clone(),
        }
    }
}

/// What checks have found since the disk was last looked at. An editor asks on every keystroke.
#[derive(Default)]
pub struct Outcomes {
    pub(super) known: RefCell<FxHashMap<Question, Arc<Outcome>>>,
    pub(super) harmless: Harmless,
}

impl Outcomes {
    /// In another state of the graph, the same ids may be other symbols.
    pub fn forget_symbols(&mut self) {
        self.harmless = Harmless::default();
    }
}

/// A rule, what it meant and what was accepted, and the anchors with whether each was found.
type Question = (Rule, [Vec<String>; 2], Vec<(Place, bool)>);
