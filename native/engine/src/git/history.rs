//! Which commit a revision names, and how much of the history this clone has.

use std::time::SystemTime;

use jiff::Timestamp;

use super::Git;
use crate::api::ErrorCode;
use crate::base::stamp;
use crate::{Error, Result};

impl Git {
    /// The id of the current commit, if there is one.
    pub fn head(&self) -> Option<String> {
        self.is_checkout().then(|| self.line(&["rev-parse", "--quiet", "--verify", "HEAD"]).ok())?
    }

    pub fn commit_id(&self, revision: &str) -> Option<String> {
        let arguments = ["rev-parse", "--quiet", "--verify", &format!("{revision}^{{commit}}")];
        (!revision.starts_with('-')).then(|| self.line(&arguments).ok())?
    }

    /// Changes whenever the history that leads to HEAD does. None without git or a commit.
    pub fn history_state(&self) -> Option<String> {
        let arguments = ["rev-parse", "--git-path", "shallow", "--quiet", "--verify", "HEAD"];
        let answer = self.is_checkout().then(|| self.line(&arguments).ok())??;
        let (shallow, head) = answer.rsplit_once('\n')?;
        Some(format!("{head} {}", stamp::at(&self.root.join(shallow), SystemTime::now())))
    }

    /// The last commit on the way to HEAD that had been made by then.
    pub fn head_at(&self, time: Timestamp) -> Option<String> {
        let before = format!("--min-age={}", time.as_second());
        let arguments = ["rev-list", "-1", "--first-parent", &before, "HEAD", "--"];
        self.is_checkout().then(|| self.line(&arguments).ok())?.filter(|id| !id.is_empty())
    }

    /// None if HEAD is detached.
    pub fn branch(&self) -> Option<String> {
        self.is_checkout()
            .then(|| self.line(&["symbolic-ref", "--quiet", "--short", "HEAD"]).ok())?
    }

    /// The commits on the way to HEAD that came after this one.
    pub fn mainline_after(&self, commit: &str) -> Result<Vec<String>> {
        let ids = self.line(&["rev-list", "--first-parent", &format!("{commit}..HEAD"), "--"])?;
        Ok(ids.lines().map(str::to_owned).collect())
    }

    /// The ids of all the commits in `range`.
    pub fn commits_in(&self, range: &str) -> Result<Vec<String>> {
        Ok(self.line(&["rev-list", range, "--"])?.lines().map(str::to_owned).collect())
    }

    /// Where the way to HEAD begins.
    pub fn first_commit(&self) -> Result<String> {
        self.line(&["rev-list", "--first-parent", "--max-parents=0", "HEAD", "--"])
    }

    pub fn is_shallow(&self) -> bool {
        self.line(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true")
    }

    /// Why this clone has less history than its repository, if it does.
    pub fn lack_of_history(&self) -> Option<&'static str> {
        if self.is_shallow() {
            return Some(
                "This clone is shallow, so older history is missing. `git fetch --unshallow` gets it.",
            );
        }
        self.is_partial().then_some("This is a partial clone, so older versions of files are missing. `git log --stat -- FILE` gets those of a file.")
    }

    /// The commit at which HEAD left `revision`.
    pub fn merge_base(&self, revision: &str) -> Result<String> {
        let fetch = "If this clone is shallow or lacks that branch, fetch it, as with `git fetch --unshallow origin BRANCH`.";
        let unknown = || {
            Error::new(
                ErrorCode::UnknownRevision,
                format!("git knows no revision `{revision}`"),
                format!("Check its spelling. {fetch}"),
            )
        };
        let other = self.commit_id(revision).ok_or_else(unknown)?;
        self.line(&["merge-base", "HEAD", &other]).map_err(|_| {
            Error::new(
                ErrorCode::UnknownRevision,
                format!("HEAD and `{revision}` have no commit in common here"),
                fetch,
            )
        })
    }
}
