//! Asks the `git` program. Nothing here changes the repository, and all paths are relative to the
//! workspace root, which may be below the top of the checkout.

mod blobs;
mod history;
mod tree;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use blobs::Blobs;
pub use history::Commit;
pub use tree::TreeEntry;

use crate::{Error, Result, root, source};

/// Settings of the user's or the repository's that would run a program, or change the output.
const OVERRIDES: [&str; 3] =
    ["core.fsmonitor=false", "log.showSignature=false", "log.follow=false"];

pub struct Git {
    root: PathBuf,
    /// The top of the checkout.
    top: Option<PathBuf>,
    trusted: bool,
}

impl Git {
    pub fn new(root: &Path, trusted: bool) -> Self {
        Self { root: root.to_owned(), top: root::checkout_top(root).map(Path::to_owned), trusted }
    }

    /// As if the root were in no checkout.
    pub fn absent(root: &Path) -> Self {
        Self { root: root.to_owned(), top: None, trusted: false }
    }

    pub fn is_checkout(&self) -> bool {
        self.top.is_some()
    }

    /// The root's folder in the checkout; empty at its top, or outside any.
    pub fn prefix(&self) -> String {
        let below = self.top.as_ref().and_then(|top| self.root.strip_prefix(top).ok());
        below.map(|path| path.to_string_lossy().replace('\\', "/")).unwrap_or_default()
    }

    /// Fails with the reason why history cannot be read. `feature` is what needs it.
    pub fn require(&self, feature: &str) -> Result<()> {
        if !self.is_checkout() {
            return Err(Error::new(
                "no_git",
                format!("{feature} needs git, and this folder is not in a git repository"),
                "Run `git init` and commit, then try again.",
            ));
        }
        self.run(&["rev-parse", "--git-dir"]).map(drop)
    }

    pub fn version(&self) -> Result<String> {
        self.line(&["--version"])
    }

    /// The name that git would commit under, or else the login.
    pub fn user(&self) -> String {
        let variable = |name| std::env::var(name).ok();
        let names =
            variable("GIT_AUTHOR_NAME").into_iter().chain(self.line(&["config", "user.name"]).ok());
        let mut names = names.chain(["USER", "USERNAME"].into_iter().filter_map(variable));
        names.find(|name| !name.trim().is_empty()).unwrap_or_else(|| "unknown".into())
    }

    /// Paths that each end with a NUL.
    pub fn tracked_but_ignored(&self) -> Result<Vec<u8>> {
        self.run(&["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])
    }

    /// Whether git would leave a new file at this path out.
    pub fn ignores(&self, path: &str) -> bool {
        let check = self.command(&["check-ignore", "--quiet", "--no-index", path]);
        check.is_ok_and(|mut check| {
            check.env_remove("GIT_LITERAL_PATHSPECS").status().is_ok_and(|status| status.success())
        })
    }

    /// What decides [`Self::tracked_but_ignored`], less the ignore files in the root.
    pub fn ignore_sources(&self) -> Vec<PathBuf> {
        let Some(top) = &self.top else { return Vec::new() };
        let line_of = |file: PathBuf| String::from_utf8(source::read(&file).ok()?).ok();
        let pointer = line_of(top.join(".git")).unwrap_or_default();
        let own = top.join(pointer.strip_prefix("gitdir:").map_or(".git", str::trim));
        let shared = own.join(line_of(own.join("commondir")).unwrap_or_default().trim());
        let above = self.root.ancestors().skip(1).take_while(|each| each.starts_with(top));
        [own.join("index"), shared.join("info/exclude")]
            .into_iter()
            .chain(ignore::gitignore::gitconfig_excludes_path())
            .chain(above.map(|each| each.join(".gitignore")))
            .collect()
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Result<Command> {
        if !self.trusted {
            return Err(Error::new(
                "untrusted",
                "git is not run in an untrusted workspace",
                "Trust the workspace, then try again.",
            ));
        }
        let mut command = Command::new("git");
        command
            .current_dir(&self.root)
            .args(OVERRIDES.iter().flat_map(|setting| ["-c", setting]))
            .args(arguments);
        command
            .env("GIT_OPTIONAL_LOCKS", "0")
            .env("GIT_LITERAL_PATHSPECS", "1")
            .env("GIT_TERMINAL_PROMPT", "0");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000); // No console window.
        Ok(command)
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        let output = self
            .command(arguments)?
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .output()
            .map_err(not_started)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let message = format!(
            "git {} failed: {}",
            arguments[0],
            complaint.lines().next().unwrap_or("it gave no reason")
        );
        Err(Error::new("git", message, "Check that `git status` works in this folder."))
    }

    pub(crate) fn line(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run(arguments)?).trim().to_owned())
    }
}

fn not_started(cause: std::io::Error) -> Error {
    Error::new(
        "no_git",
        format!("git could not be started: {cause}"),
        "Install git and put it on the PATH.",
    )
}
