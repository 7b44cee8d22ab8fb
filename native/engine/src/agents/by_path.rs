//! The index, and the gate's verdict, for one file or folder.

use crate::api::{CheckRequest, IndexRequest, IndexedPath, PathRequest, Verdict, Violation};
use crate::{Result, Workspace};

impl Workspace {
    pub fn index_path(&mut self, request: PathRequest) -> Result<IndexedPath> {
        let summary = self.index(IndexRequest::default())?;
        let path = self.peek(|view| view.scope(request.path.as_deref()))?;
        let mut problems = [summary.syntax_errors, summary.skipped].concat();
        problems.retain(|problem| path.holds(&problem.file));
        Ok(IndexedPath { path: path.to_string(), symbols: self.symbols(request)?, problems })
    }

    /// Lists the violations in the path, and those of constraints on it. The status is still the
    /// whole workspace's.
    pub fn check_path(&mut self, request: PathRequest) -> Result<Verdict> {
        let mut verdict = self.check(CheckRequest::default())?;
        let scope = self.peek(|view| view.scope(request.path.as_deref()));
        // A deleted file can leave a constraint behind.
        let meant = || self.paths_meant(request.path.as_deref().unwrap_or_default());
        let paths = scope.as_ref().map_or_else(|_| meant(), |path| vec![path.clone()]);
        let is_within = |violation: &Violation| {
            let anchors = violation.note.iter().flat_map(|note| &note.anchors);
            let mut files = anchors.map(|anchor| &anchor.file).chain([&violation.offence.file]);
            files.any(|file| paths.iter().any(|path| path.holds(file)))
        };
        verdict.violations.retain(is_within);
        if verdict.violations.is_empty() {
            scope?;
        }
        Ok(verdict)
    }
}
