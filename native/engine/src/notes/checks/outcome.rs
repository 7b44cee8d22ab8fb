//! What a check found, and how that compares with its baseline.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use shadowgraph_notes::{CheckKind, CheckRecord, Place, RepoPath, Rule};

use super::wording::describe_check;
use crate::api::{self, CallStep, CheckStatus, Offence};
use crate::base::time::shown;

const MAX_LISTED_OFFENCES: usize = 50;
/// Enough to say what went missing, and few enough to read in a pull request.
pub(super) const MAX_BASELINE_FILES: usize = 10;

#[derive(Default)]
pub struct Outcome {
    /// Where it fails. These stand even if there is a doubt.
    pub findings: Vec<Finding>,
    /// Why finding nothing wrong would prove nothing. Completes "it cannot be evaluated: …".
    pub doubt: Option<String>,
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

    /// None if it cannot be evaluated.
    pub fn holds(&self) -> Option<bool> {
        match self.findings.is_empty() {
            true => self.doubt.is_none().then_some(true),
            false => Some(false),
        }
    }

    /// `home` is the note's file.
    pub fn present(&self, check: &CheckRecord, home: &str) -> api::Check {
        let CheckRecord { rule, baseline, .. } = check;
        let (status, reason) = match (&*self.findings, &self.doubt) {
            ([first, others @ ..], _) => {
                let more = (!others.is_empty()).then(|| format!(" (and {} more)", others.len()));
                (CheckStatus::Drifted, Some(first.message.clone() + &more.unwrap_or_default()))
            }
            (_, Some(doubt)) => {
                (CheckStatus::Unknown, Some(format!("cannot be evaluated: {doubt}")))
            }
            _ => match self.shrinkage(check) {
                None => (CheckStatus::Ok, None),
                shrinkage => (CheckStatus::Drifted, shrinkage),
            },
        };
        let offences = self.findings.iter().take(MAX_LISTED_OFFENCES);
        api::Check {
            kind: rule.kind.map(Into::into),
            value: rule.value.clone(),
            scope: rule.scope.clone(),
            except: rule.except.clone(),
            direct: rule.direct,
            summary: check.summary.clone().unwrap_or_else(|| describe_check(rule)),
            status,
            holds: self.holds(),
            reason,
            offences: offences.map(|finding| finding.present(home)).collect(),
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
pub struct Outcomes(pub(super) RefCell<FxHashMap<Question, Arc<Outcome>>>);

/// A rule, what it meant in the project, and the anchors with whether each was found.
type Question = (Rule, Vec<String>, Vec<(Place, bool)>);
