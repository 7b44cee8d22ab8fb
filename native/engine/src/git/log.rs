//! Commits and the files that they changed. Every reading of git's log goes through here.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use shadowgraph_notes::RepoPath;

use super::Git;
use crate::Result;
use crate::base::spelling;

const COMMIT_FORMAT: &str = "--format=%x01%H%x00%P%x00%ct%x00%an%x00%s%x00%B%x00";

pub(super) const RAW: [&str; 5] = ["--raw", "-z", "--no-abbrev", "--relative", "--no-ext-diff"];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Commit {
    pub id: String,
    /// The first. None for the first commit, and at the edge of a shallow clone.
    pub parent: Option<String>,
    pub time: Timestamp,
    pub author: String,
    pub subject: String,
    /// With its subject.
    #[serde(skip)]
    pub message: String,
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
        let id = self.commit_id(revision)?;
        parse_log(&self.run(&["log", "-1", "-z", COMMIT_FORMAT, &id, "--"]).ok()?).pop()
    }

    /// The message after its subject, less trailers such as `Signed-off-by`.
    pub fn body(&self, commit: &Commit) -> String {
        let shown = self.line(&["log", "-1", "--format=%b%x00%(trailers)", &commit.id, "--"]);
        let shown = shown.unwrap_or_default();
        let (body, trailers) = shown.split_once('\0').unwrap_or_default();
        body.trim().strip_suffix(trailers.trim()).unwrap_or(body).trim().to_owned()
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

    /// The commits up to `newest` that changed the path, newest first and without merges. Empty
    /// before the first commit.
    pub fn authored_commits(&self, newest: &str, path: &RepoPath, limit: usize) -> Vec<Commit> {
        self.authored_in(newest, &[path], limit)
    }

    /// The same for a range, and for several paths.
    pub fn authored_in(&self, range: &str, paths: &[&RepoPath], limit: usize) -> Vec<Commit> {
        self.log_with(&["--no-merges", range], paths, limit).unwrap_or_default()
    }

    /// The commits in `range` that changed anything in the folder, newest first. Side branches count
    /// in full, and a merge only for what it changed itself.
    pub fn commits_to_folder(&self, range: &str, folder: &str) -> Result<Vec<Commit>> {
        self.read_log(&["--full-history", "--date-order", "-c", range, "--", folder])
    }

    /// The commits that deleted a file in the folder, on any branch that this clone has seen.
    pub fn deletions_in(&self, folder: &str) -> Result<Vec<Commit>> {
        let everywhere = ["--branches", "--remotes", "--reflog", "--full-history"];
        self.read_log(&[&everywhere[..], &["--diff-filter=D", "--", folder]].concat())
    }

    /// The latest commits in `range` without merges, and whether git could read them all.
    pub fn latest_commits(&self, range: &str, limit: usize) -> (Vec<Commit>, bool) {
        let limit = format!("--max-count={limit}");
        match self.output(&log_arguments(&["--no-merges", &limit, range, "--"])) {
            Ok(output) => (parse_log(&output.stdout), output.status.success()),
            Err(_) => (Vec::new(), false),
        }
    }

    /// The change by which `commit` gave the file that path, if it was a rename.
    pub fn rename_to(&self, commit: &Commit, path: &RepoPath) -> Result<Option<FileChange>> {
        let name = spelling::composed(path.as_str());
        let mut renames = self.renames_in(commit)?.into_iter();
        Ok(renames.find(|change| spelling::composed(change.path.as_str()) == name))
    }

    pub fn renames_in(&self, commit: &Commit) -> Result<Vec<FileChange>> {
        let Some(parent) = &commit.parent else { return Ok(Vec::new()) };
        let options = ["diff-tree", "-r", "-M", "--diff-filter=R"];
        let rows = self.run(&[&options, &RAW[..], &[parent, &commit.id]].concat())?;
        Ok(parse_changes(&mut fields(&rows)))
    }

    /// The changes name each of the `paths` as it is spelt there, however git spells it.
    fn log_with(&self, options: &[&str], paths: &[&RepoPath], limit: usize) -> Result<Vec<Commit>> {
        let limit = format!("--max-count={limit}");
        let forms = paths.iter().flat_map(|path| spelling::forms(&path.to_string()));
        let forms: Vec<String> = forms.collect();
        let mut arguments = [&[limit.as_str()], options, &["--"]].concat();
        arguments.extend(forms.iter().map(String::as_str));
        let mut commits = self.read_log(&arguments)?;
        let changes = commits.iter_mut().flat_map(|commit| &mut commit.changes);
        for change in changes.filter(|change| !change.path.as_str().is_ascii()) {
            let name = spelling::composed(change.path.as_str());
            if let Some(&path) = paths.iter().find(|it| spelling::composed(it.as_str()) == name) {
                (change.path, change.old_path) = (path.clone(), path.clone());
            }
        }
        Ok(commits)
    }

    fn read_log(&self, options: &[&str]) -> Result<Vec<Commit>> {
        Ok(parse_log(&self.run(&log_arguments(options))?))
    }
}

fn log_arguments<'a>(options: &[&'a str]) -> Vec<&'a str> {
    [&["log", "--no-renames", "--root", COMMIT_FORMAT], &RAW[..], options].concat()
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
        let [parents, time, author, subject, message] =
            [(); 5].map(|()| fields.next().unwrap_or_default());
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
            message,
            changes: parse_changes(&mut fields),
        });
    }
    commits
}

/// Reads `:MODE MODE BLOB BLOB STATUS` and its paths, for as long as there are such. A merge
/// has one more mode and blob for each further parent.
pub(super) fn parse_changes(fields: &mut Fields) -> Vec<FileChange> {
    let mut changes = Vec::new();
    while let Some(header) =
        fields.next_if(|field| field.trim().is_empty() || field.trim_start().starts_with(':'))
    {
        let parts: Vec<&str> = header.split_whitespace().collect();
        let [_, _, .., after, status] = parts[..] else { continue };
        let before = parts[parts.len() / 2];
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
