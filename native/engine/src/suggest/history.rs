//! The latest commits, read in one pass.

use std::process::Stdio;

use rustc_hash::FxHashMap;
use shadowgraph_notes::RepoPath;

use crate::view::View;

/// Years of most projects, and about a second's work for git in the largest.
const MAX_COMMITS: &str = "--max-count=2000";
pub(super) const INCOMPLETE: &str = "git could not read all of the history, so some commits give no suggestions. If this is a partial clone, fetch the rest.";

#[derive(Default)]
pub(super) struct History {
    /// Newest first, without merges.
    pub commits: Vec<LoggedCommit>,
    churn: FxHashMap<RepoPath, u32>,
}

pub(super) struct LoggedCommit {
    pub id: String,
    pub message: String,
    pub files: Vec<RepoPath>,
}

impl History {
    /// Empty where there is no history, or it may not be read.
    pub fn read(view: &View) -> Self {
        if !view.git.is_checkout() || view.git.commit("HEAD").is_none() {
            return Self::default();
        }
        let log = view.git.command(&[
            "log",
            MAX_COMMITS,
            "--no-merges",
            "--no-renames",
            "--name-only",
            "--relative",
            "--root",
            "-z",
            "--format=%x00%x01%H%x00%B",
        ]);
        let output = log.ok().and_then(|mut log| log.stdout(Stdio::piped()).output().ok());
        if !output.as_ref().is_some_and(|output| output.status.success()) {
            view.warn(INCOMPLETE.into());
        }
        let commits =
            parse(&String::from_utf8_lossy(&output.map(|it| it.stdout).unwrap_or_default()));
        let mut churn = FxHashMap::default();
        for file in commits.iter().flat_map(|commit| &commit.files) {
            *churn.entry(file.clone()).or_default() += 1;
        }
        Self { commits, churn }
    }

    /// How many of the commits changed the file.
    pub fn churn(&self, file: &RepoPath) -> u32 {
        self.churn.get(file).copied().unwrap_or(0)
    }
}

fn parse(log: &str) -> Vec<LoggedCommit> {
    let commit = |record: &str| {
        let mut fields = record.split('\0');
        let id = fields.next().filter(|id| id.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        let message = fields.next()?.to_owned();
        let paths =
            fields.map(|path| path.trim_start_matches('\n')).filter(|path| !path.is_empty());
        Some(LoggedCommit {
            id: id.to_owned(),
            message,
            files: paths.filter_map(RepoPath::new).collect(),
        })
    };
    log.split("\0\u{1}").filter_map(commit).collect()
}
