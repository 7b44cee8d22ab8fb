//! The working tree, as git sees it.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use shadowgraph_notes::RepoPath;

use super::Git;
use super::log::{FileChange, RAW, fields, parse_changes};
use crate::Result;
use crate::base::spelling::composed;
use crate::base::threads::beside;

/// Paths go on a command line, which is short on Windows.
pub const PATHS_PER_CALL: usize = 100;

impl Git {
    /// How the working tree differs from a commit, untracked files included. With no commit, every
    /// file is new.
    pub fn working_changes(&self, commit: Option<&str>) -> Result<Vec<FileChange>> {
        let mut listing = vec!["ls-files", "-z", "--others", "--exclude-standard"];
        listing.extend(commit.is_none().then_some("--cached"));
        let (changes, new) = beside(
            || commit.map_or(Ok(Vec::new()), |commit| self.tracked_changes(commit)),
            || self.paths(&listing),
        );
        let mut changes = changes?;
        for path in new? {
            changes.push(FileChange { old_path: path.clone(), path, before: None, after: None });
        }
        Ok(one_for_each_file(changes, &self.root))
    }

    /// The tracked files at or under `path`.
    pub fn tracked(&self, path: &str) -> Result<Vec<RepoPath>> {
        self.paths(&["ls-files", "-z", "--", path])
    }

    pub fn is_tracked(&self, file: &str) -> bool {
        self.lists("--cached", file)
    }

    /// Whether it differs from what is staged.
    pub fn is_modified(&self, file: &str) -> bool {
        self.lists("--modified", file)
    }

    /// Git takes a file for conflicted until it is staged, whatever it holds.
    pub fn is_unmerged(&self, file: &str) -> bool {
        self.lists("--unmerged", file)
    }

    /// The tracked files that git's own patterns match, or else these.
    pub fn tracked_but_ignored(&self, patterns: &[&str]) -> Result<Vec<RepoPath>> {
        let mut listing = vec!["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
        listing.extend(patterns.iter().flat_map(|&pattern| ["--exclude", pattern]));
        self.paths(&listing)
    }

    /// Their folders, whether or not they are checked out.
    pub fn submodules(&self) -> Result<Vec<RepoPath>> {
        if !self.folders.as_ref().is_some_and(|it| it.top.join(".gitmodules").exists()) {
            return Ok(Vec::new());
        }
        let rows = fields(&self.run(&["ls-files", "-z", "--stage"])?);
        let folder = |row: String| RepoPath::new(row.strip_prefix("160000 ")?.split_once('\t')?.1);
        Ok(rows.filter_map(folder).collect())
    }

    /// Whether it is at the commit that `base` had for it.
    pub fn has_same_submodule(&self, base: &str, folder: &RepoPath) -> bool {
        let compare = ["diff-index", "--name-only", "--ignore-submodules=dirty", base, "--"];
        self.run(&[&compare[..], &[folder.as_str()]].concat()).is_ok_and(|it| it.is_empty())
    }

    /// The tracked files in `folder` that a sparse checkout keeps off the disk.
    pub fn outside_cone(&self, folder: &str) -> Result<Vec<RepoPath>> {
        let rows = fields(&self.run(&["ls-files", "-z", "-t", "--", folder])?);
        let skipped = rows.filter_map(|row| RepoPath::new(row.strip_prefix("S ")?));
        Ok(skipped
            .filter(|path| self.root.join(path.as_str()).symlink_metadata().is_err())
            .collect())
    }

    /// The first of these tracked files that has any of the words as it is staged, or may have.
    pub fn first_staged_with<'p>(
        &self,
        words: &[&str],
        files: &[&'p RepoPath],
    ) -> Option<&'p RepoPath> {
        let found = if files.is_empty() { None } else { self.staged_with_any(words) };
        files.iter().copied().find(|path| found.as_ref().is_none_or(|found| found.contains(*path)))
    }

    /// The tracked files that have any of the words, in any case. None if git cannot read them all.
    pub fn staged_with_any(&self, words: &[&str]) -> Option<FxHashSet<RepoPath>> {
        if words.is_empty() {
            return Some(FxHashSet::default());
        }
        let mut search = vec!["grep", "--cached", "--no-full-name", "-zliwF"];
        search.extend(words.iter().flat_map(|&word| ["-e", word]));
        let found = self.output(&search).ok().filter(|found| found.stderr.is_empty())?;
        let paths = fields(&found.stdout).filter_map(|path| RepoPath::new(&path));
        matches!(found.status.code(), Some(0 | 1)).then(|| paths.collect())
    }

    /// Whether git would leave a new file at this path out.
    pub fn ignores(&self, path: &str) -> bool {
        let check = self.command(&["check-ignore", "--quiet", "--no-index", "--", path]);
        self.is_checkout()
            && check.is_ok_and(|mut check| {
                check.env_remove("GIT_LITERAL_PATHSPECS").status().is_ok_and(|it| it.success())
            })
    }

    /// The files under `folder` that are not tracked, whether git ignores them or not.
    pub fn untracked(&self, folder: &str) -> Result<Vec<RepoPath>> {
        self.paths(&["ls-files", "-z", "--others", "--", folder])
    }

    /// Those of them that git ignores.
    pub fn ignored(&self, folder: &str) -> Result<Vec<RepoPath>> {
        self.paths(&["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", folder])
    }

    /// What decides which files are ignored or absent, less git's settings and the ignore files in
    /// the root.
    pub fn listing_sources(&self) -> Vec<PathBuf> {
        let Some(folders) = &self.folders else { return Vec::new() };
        let above = self.root.ancestors().skip(1).take_while(|each| each.starts_with(&folders.top));
        [folders.own.join("index"), folders.common.join("info/exclude")]
            .into_iter()
            .chain(above.map(|each| each.join(".gitignore")))
            .collect()
    }

    fn tracked_changes(&self, commit: &str) -> Result<Vec<FileChange>> {
        // `git diff` would write the index, even when told to take no optional lock.
        let options = ["diff-index", "--no-renames", "--ignore-submodules"];
        let rows = self.run(&[&options, &RAW[..], &[commit, "--"]].concat())?;
        let mut changes = parse_changes(&mut fields(&rows));
        let untouched = self.only_touched(&changes);
        changes.retain(|change| !untouched.contains(&change.path));
        Ok(changes)
    }

    /// Git lists every file whose time is not the one in its index. These have their old content.
    fn only_touched(&self, changes: &[FileChange]) -> FxHashSet<RepoPath> {
        let is_suspect = |change: &&FileChange| {
            let file = self.root.join(change.path.as_str());
            change.before.is_some() && change.after.is_none() && file.symlink_metadata().is_ok()
        };
        let (links, files): (Vec<&FileChange>, Vec<&FileChange>) = (changes.iter())
            .filter(is_suspect)
            .partition(|change| self.root.join(change.path.as_str()).is_symlink());
        let mut same = FxHashSet::default();
        for group in files.chunks(PATHS_PER_CALL) {
            let mut arguments = vec!["hash-object", "--"];
            arguments.extend(group.iter().map(|change| change.path.as_str()));
            let ids = self.line(&arguments).unwrap_or_default();
            for (change, id) in group.iter().zip(ids.lines()) {
                if change.before.as_deref() == Some(id) {
                    same.insert(change.path.clone());
                }
            }
        }
        for link in links {
            let then =
                link.before.as_ref().and_then(|id| self.line(&["cat-file", "blob", id]).ok());
            if then.map(PathBuf::from) == self.root.join(link.path.as_str()).read_link().ok() {
                same.insert(link.path.clone());
            }
        }
        same
    }

    fn lists(&self, option: &str, file: &str) -> bool {
        self.run(&["ls-files", option, "--", file]).is_ok_and(|list| !list.is_empty())
    }

    /// Nested checkouts, which git lists as folders, are left out.
    fn paths(&self, arguments: &[&str]) -> Result<Vec<RepoPath>> {
        let files = fields(&self.run(arguments)?).filter(|it| !it.is_empty() && !it.ends_with('/'));
        Ok(files.filter_map(|path| RepoPath::new(&path)).collect())
    }
}

/// Sorted, and spelt as on disk. A file that git knows under another spelling is one change, not a
/// deletion and an addition.
fn one_for_each_file(mut changes: Vec<FileChange>, root: &Path) -> Vec<FileChange> {
    for change in changes.iter_mut().filter(|change| !change.path.as_str().is_ascii()) {
        change.path = on_disk(root, &change.path).unwrap_or_else(|| change.path.clone());
    }
    changes.sort_by_key(|change| (change.path.clone(), change.before.is_none()));
    changes.dedup_by(|later, first| later.path == first.path);
    changes
}

fn on_disk(root: &Path, path: &RepoPath) -> Option<RepoPath> {
    let mut found = Vec::new();
    for part in path.as_str().split('/') {
        let entries = root.join(found.join("/")).read_dir().ok()?;
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let alike = names.filter(|name| composed(name) == composed(part));
        found.push(alike.max_by_key(|name| name == part)?);
    }
    RepoPath::new(&found.join("/"))
}
