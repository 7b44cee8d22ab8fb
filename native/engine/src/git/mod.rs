//! Asks the `git` program. Nothing here changes the repository or reaches the network, and all paths
//! are relative to the workspace root, which may be below the top of the checkout.

mod blobs;
mod branches;
mod folders;
mod history;
mod log;
mod settings;
mod tree;
mod working;

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tracing::debug;

use crate::api::{Action, ErrorCode};
use crate::{Error, Result};
pub use blobs::Blobs;
pub use folders::{Folders, is_checkout};
pub use log::{Commit, FileChange};
pub use settings::Settings;
pub use tree::TreeEntry;
pub use working::PATHS_PER_CALL;

/// The oldest version that the tests have been run with.
const OLDEST: [u32; 2] = [2, 20];

/// Settings of the user's or the repository's that would run a program, or change the output.
const OVERRIDES: [&str; 7] = [
    "core.fsmonitor=",
    // Git for Windows otherwise fails on a path of over 260 characters.
    "core.longpaths=true",
    "color.ui=never",
    "i18n.logOutputEncoding=UTF-8",
    "log.diffMerges=separate",
    "log.follow=false",
    "log.showSignature=false",
];

const ENVIRONMENT: [(&str, &str); 5] = [
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_LITERAL_PATHSPECS", "1"),
    ("GIT_TERMINAL_PROMPT", "0"),
    // A partial clone would download what it lacks. Older versions know only the second way to stop it.
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_ALLOW_PROTOCOL", ""),
];

/// Git gives the first four to hooks, where they hold only at the top of that one checkout.
const UNSET: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
];

/// The commands that fail when a partial clone lacks an object, each with another complaint.
const READERS: [&str; 4] = ["ls-tree", "diff-index", "diff-tree", "log"];

#[derive(Clone)]
pub struct Git {
    root: PathBuf,
    /// None outside a checkout.
    pub folders: Option<Folders>,
    trusted: bool,
}

impl Git {
    pub fn new(root: &Path, trusted: bool) -> Self {
        Self { root: root.to_owned(), folders: Folders::around(root), trusted }
    }

    /// As if the root were in no checkout.
    pub fn absent(root: &Path) -> Self {
        Self { root: root.to_owned(), folders: None, trusted: false }
    }

    /// The same folder in each of the repository's other worktrees.
    pub fn in_other_worktrees(&self) -> Vec<(PathBuf, Self)> {
        let tops = self.folders.iter().flat_map(Folders::other_tops);
        let roots = tops.map(|top| top.join(self.prefix()));
        roots.map(|root| (root.clone(), Self::new(&root, self.trusted))).collect()
    }

    pub fn is_checkout(&self) -> bool {
        self.folders.is_some()
    }

    /// The root's folder in the checkout; empty at its top, or outside any.
    pub fn prefix(&self) -> String {
        self.folders.as_ref().map(|folders| folders.prefix(&self.root)).unwrap_or_default()
    }

    /// Fails with the reason why history cannot be read. `feature` is what needs it.
    pub fn require(&self, feature: &str) -> Result<()> {
        if !self.is_checkout() {
            return Err(Error::new(
                ErrorCode::NoGit,
                format!("{feature} needs git, and this folder is not in a git repository"),
                "Run `git init` and commit, then try again.",
            ));
        }
        self.run(&["rev-parse", "--git-dir"]).map(drop)
    }

    /// Fails if it is too old.
    pub fn version(&self) -> Result<String> {
        let version = self.line(&["--version"])?;
        let numbers = version.split([' ', '.']).filter_map(|part| part.parse::<u32>().ok());
        if numbers.take(2).lt(OLDEST) {
            let [major, minor] = OLDEST;
            let hint = format!("Install git {major}.{minor} or later.");
            return Err(Error::new(ErrorCode::NoGit, format!("{version} is too old"), hint));
        }
        Ok(version)
    }

    /// The name that git would commit under, or else the login.
    pub fn user(&self) -> String {
        let variable = |name| std::env::var(name).ok();
        let names =
            variable("GIT_AUTHOR_NAME").into_iter().chain(self.line(&["config", "user.name"]).ok());
        let mut names = names.chain(["USER", "USERNAME"].into_iter().filter_map(variable));
        names.find(|name| !name.trim().is_empty()).unwrap_or_else(|| "unknown".into())
    }

    /// `what` completes "this clone lacks …".
    fn missing_object(&self, what: &str) -> Error {
        let hint = if self.is_partial() {
            "It is a partial clone, and ShadowGraph downloads nothing. `git diff --stat BASE...` fetches what a comparison with the branch BASE needs. Or clone without --filter."
        } else {
            "Run `git fsck`, and fetch or clone again."
        };
        Error::new(ErrorCode::MissingObject, format!("this clone lacks {what}"), hint)
    }

    fn command(&self, arguments: &[&str]) -> Result<Command> {
        if !self.trusted {
            return Err(Error::new(
                ErrorCode::Untrusted,
                "git is not run in an untrusted workspace",
                Action::TrustWorkspace,
            ));
        }
        debug!(?arguments, "running git");
        let mut command = Command::new("git");
        command
            .current_dir(&self.root)
            .args(OVERRIDES.iter().flat_map(|setting| ["-c", setting]))
            .args(arguments);
        command.envs(ENVIRONMENT);
        for name in UNSET {
            command.env_remove(name);
        }
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000); // No console window.
        Ok(command)
    }

    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let output = self.output(arguments)?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        // Older versions complain that they could not fetch, and then go on as if it were empty.
        let has_trouble = !output.status.success() || !complaint.is_empty();
        if has_trouble && READERS.contains(&arguments[0]) && self.is_partial() {
            return Err(self.missing_object(&format!("what `git {}` has to read", arguments[0])));
        }
        if output.status.success() {
            return Ok(output.stdout);
        }
        let message = format!(
            "git {} failed: {}",
            arguments[0],
            complaint.lines().next().unwrap_or("it gave no reason")
        );
        Err(Error::new(ErrorCode::Git, message, "Check that `git status` works in this folder."))
    }

    fn output(&self, arguments: &[&str]) -> Result<Output> {
        let mut command = self.command(arguments)?;
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).output().map_err(not_started)
    }

    fn line(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run(arguments)?).trim().to_owned())
    }
}

pub fn not_started(cause: std::io::Error) -> Error {
    Error::new(
        ErrorCode::NoGit,
        format!("git could not be started: {cause}"),
        "Install git and put it on the PATH.",
    )
}
