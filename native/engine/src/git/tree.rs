//! The files of a commit.

use shadowgraph_notes::RepoPath;

use super::Git;
use crate::Result;

pub struct TreeEntry {
    pub path: RepoPath,
    pub blob: String,
}

impl Git {
    /// The regular files at or under `within`. Links and submodules are left out.
    pub fn tree(&self, commit: &str, within: &str) -> Result<Vec<TreeEntry>> {
        let listing = self.run(&["ls-tree", "-r", "-z", commit, "--", within])?;
        let entry = |row: &str| {
            let (header, path) = row.split_once('\t')?;
            let blob = header.rsplit(' ').next().filter(|_| header.starts_with("100"))?;
            Some(TreeEntry { path: RepoPath::new(path)?, blob: blob.to_owned() })
        };
        Ok(String::from_utf8_lossy(&listing).split_terminator('\0').filter_map(entry).collect())
    }
}
