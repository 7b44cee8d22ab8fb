//! The branch that work starts from.

use super::Git;

const USUAL_NAMES: [&str; 4] = ["main", "master", "trunk", "develop"];
/// Unlike the default branch, which is only offered, these are assumed without asking.
const MAIN_LINES: [&str; 5] = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];

impl Git {
    /// The latest commit that HEAD shares with a main line, or else HEAD itself. None without git
    /// or trust.
    pub fn branch_point(&self) -> Option<String> {
        let exists = |name: &&str| self.run(&["rev-parse", "--quiet", "--verify", name]).is_ok();
        let mut arguments = vec!["merge-base", "HEAD"];
        arguments.extend(MAIN_LINES.into_iter().filter(exists));
        self.line(&arguments).ok().or_else(|| self.head())
    }

    /// What a remote says it is, or else a branch with the configured name or a usual one, or else
    /// the only branch that is not checked out.
    pub fn default_branch(&self) -> Option<String> {
        let format = "--format=%(refname) %(symref:lstrip=2)";
        let listing = self.line(&["for-each-ref", format, "refs/heads", "refs/remotes"]).ok()?;
        let (mut local, mut remote, mut declared) = (Vec::new(), Vec::new(), Vec::new());
        for line in listing.lines() {
            let (name, leads_to) = line.split_once(' ').unwrap_or((line, ""));
            match name.strip_prefix("refs/remotes/") {
                Some(_) if !leads_to.is_empty() => declared.push(leads_to),
                Some(name) => remote.push(name),
                None => local.extend(name.strip_prefix("refs/heads/")),
            }
        }
        if let Some(name) = declared.iter().min_by_key(|name| !name.starts_with("origin/")) {
            return Some((*name).to_owned());
        }
        let configured = self.line(&["config", "init.defaultBranch"]).ok();
        for wanted in configured.as_deref().into_iter().chain(USUAL_NAMES) {
            let is_copy = |name: &&&str| name.split_once('/').is_some_and(|it| it.1 == wanted);
            let found = local.iter().find(|name| **name == wanted).or(remote.iter().find(is_copy));
            if let Some(name) = found {
                return Some((*name).to_owned());
            }
        }
        let current = self.branch();
        local.retain(|name| Some(*name) != current.as_deref());
        if let [only] = local[..] { Some(only.to_owned()) } else { None }
    }
}
