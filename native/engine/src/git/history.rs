//! Commits, and the files that differ between them.

use std::time::SystemTime;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use shadowgraph_notes::RepoPath;

use super::Git;
use crate::{Error, Result, spelling, stamp};

const COMMIT_FORMAT: &str = "--format=%x01%H%x00%P%x00%ct%x00%an%x00%s%x00";
pub(super) const RAW: [&str; 5] = ["--raw", "-z", "--no-abbrev", "--relative", "--no-ext-diff"];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Commit {
    pub id: String,
    /// The first. None for the first commit, and at the edge of a shallow clone.
    pub parent: Option<String>,
    pub time: Timestamp,
    pub author: String,
    pub subject: String,
    #[serde(skip)]
    pub changes: Vec<FileChange>,
}

#[derive(Debug, Clone)]
pub struct FileChange {
    pub path: RepoPath,
    /// Another only for a rename.
    pub old_path: RepoPath,
    /// Blob ids. None where there is no file, or it is the working tree's.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Commit {
    pub fn short_id(&self) -> &str {
        self.id.get(..7).unwrap_or(&self.id)
    }
}

impl Git {
    /// None if there is no such commit, as with HEAD before the first one.
    pub fn commit(&self, revision: &str) -> Option<Commit> {
        if revision.starts_with('-') {
            return None;
        }
        let id = self
            .line(&["rev-parse", "--quiet", "--verify", &format!("{revision}^{{commit}}")])
            .ok()?;
        parse_log(&self.run(&["log", "-1", "-z", COMMIT_FORMAT, &id, "--"]).ok()?).pop()
    }

    /// The id of the current commit, if there is one.
    pub fn head(&self) -> Option<String> {
        self.is_checkout().then(|| self.line(&["rev-parse", "--quiet", "--verify", "HEAD"]).ok())?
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

    /// The message after its subject, less trailers such as `Signed-off-by`.
    pub fn body(&self, commit: &Commit) -> String {
        let shown = self.line(&["log", "-1", "--format=%b%x00%(trailers)", &commit.id, "--"]);
        let shown = shown.unwrap_or_default();
        let (body, trailers) = shown.split_once('\0').unwrap_or_default();
        body.trim().strip_suffix(trailers.trim()).unwrap_or(body).trim().to_owned()
    }

    /// The commits up to `newest` that changed the path, newest first and without merges. Empty
    /// before the first commit.
    pub fn authored_commits(&self, newest: &str, path: &RepoPath, limit: usize) -> Vec<Commit> {
        self.log_with(&["--no-merges", newest], &[path], limit).unwrap_or_default()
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
                "unknown_revision",
                format!("git knows no revision `{revision}`"),
                format!("Check its spelling. {fetch}"),
            )
        };
        let other = self.commit(revision).ok_or_else(unknown)?;
        self.line(&["merge-base", "HEAD", &other.id]).map_err(|_| {
            Error::new(
                "unknown_revision",
                format!("HEAD and `{revision}` have no commit in common here"),
                fetch,
            )
        })
    }

    /// The commits in `range` that changed any of the paths, newest first. Along the `mainline`, a
    /// merge counts as one change and each file's versions form one line.
    pub fn log(
        &self,
        range: &str,
        paths: &[&RepoPath],
        limit: usize,
        mainline: bool,
    ) -> Result<Vec<Commit>> {
        let options: &[&str] =
            if mainline { &["-m", "--first-parent", range] } else { &["-m", range] };
        self.log_with(options, paths, limit)
    }

    /// The changes name each of the `paths` as it is spelt there, however git spells it.
    fn log_with(&self, options: &[&str], paths: &[&RepoPath], limit: usize) -> Result<Vec<Commit>> {
        let limit = format!("--max-count={limit}");
        let forms = paths.iter().flat_map(|path| spelling::forms(&path.to_string()));
        let forms: Vec<String> = forms.collect();
        let mut arguments = vec!["log", "--no-renames", "--root", &limit, COMMIT_FORMAT];
        arguments.extend(RAW.iter().chain(options).chain(&["--"]));
        arguments.extend(forms.iter().map(String::as_str));
        let mut commits = parse_log(&self.run(&arguments)?);
        let changes = commits.iter_mut().flat_map(|commit| &mut commit.changes);
        for change in changes.filter(|change| !change.path.as_str().is_ascii()) {
            let name = spelling::composed(change.path.as_str());
            if let Some(&path) = paths.iter().find(|it| spelling::composed(it.as_str()) == name) {
                (change.path, change.old_path) = (path.clone(), path.clone());
            }
        }
        Ok(commits)
    }

    /// The change by which `commit` gave the file that path, if it was a rename.
    pub fn rename_to(&self, commit: &Commit, path: &RepoPath) -> Result<Option<FileChange>> {
        let Some(parent) = &commit.parent else { return Ok(None) };
        let options = ["diff-tree", "-r", "-M", "--diff-filter=R"];
        let rows = self.run(&[&options, &RAW[..], &[parent, &commit.id]].concat())?;
        let name = spelling::composed(path.as_str());
        let mut renames = parse_changes(&mut fields(&rows)).into_iter();
        Ok(renames.find(|change| spelling::composed(change.path.as_str()) == name))
    }
}

pub(super) type Fields = std::iter::Peekable<std::vec::IntoIter<String>>;

pub(super) fn fields(output: &[u8]) -> Fields {
    output
        .split(|&byte| byte == 0)
        .map(|field| String::from_utf8_lossy(field).into_owned())
        .collect::<Vec<_>>()
        .into_iter()
        .peekable()
}

fn parse_log(output: &[u8]) -> Vec<Commit> {
    let mut fields = fields(output);
    let mut commits = Vec::new();
    while let Some(first) = fields.next() {
        let Some(id) = first.trim_start().strip_prefix('\u{1}') else { continue };
        let [parents, time, author, subject] = [(); 4].map(|()| fields.next().unwrap_or_default());
        commits.push(Commit {
            id: id.to_owned(),
            parent: parents.split_whitespace().next().map(str::to_owned),
            time: time
                .parse()
                .ok()
                .and_then(|seconds| Timestamp::from_second(seconds).ok())
                .unwrap_or_default(),
            author,
            subject,
            changes: parse_changes(&mut fields),
        });
    }
    commits
}

/// Reads `:MODE MODE BLOB BLOB STATUS` and its paths, for as long as there are such.
pub(super) fn parse_changes(fields: &mut Fields) -> Vec<FileChange> {
    let mut changes = Vec::new();
    while let Some(header) =
        fields.next_if(|field| field.trim().is_empty() || field.trim_start().starts_with(':'))
    {
        let [_, _, before, after, status] = *header.split_whitespace().collect::<Vec<_>>() else {
            continue;
        };
        let blob = |id: &str| id.bytes().any(|digit| digit != b'0').then(|| id.to_owned());
        let old_path = fields.next().and_then(|path| RepoPath::new(&path));
        let path = if status.starts_with('R') {
            fields.next().and_then(|path| RepoPath::new(&path))
        } else {
            old_path.clone()
        };
        changes.extend(path.zip(old_path).map(|(path, old_path)| FileChange {
            path,
            old_path,
            before: blob(before),
            after: blob(after),
        }));
    }
    changes
}
