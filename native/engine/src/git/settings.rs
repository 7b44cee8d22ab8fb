//! The settings of git that decide which files a checkout has.

use std::env;
use std::path::PathBuf;

use super::Git;
use crate::Result;

pub struct Settings {
    /// `core.excludesFile`, or its default.
    pub excludes_file: Option<PathBuf>,
    pub ignores_case: bool,
    pub is_sparse: bool,
    /// Whether objects may have been left on the server.
    pub is_partial: bool,
    /// The files that these come from, or would if somebody made them.
    pub sources: Vec<PathBuf>,
}

impl Default for Settings {
    /// As far as they can be told without running git.
    fn default() -> Self {
        Self {
            excludes_file: ignore::gitignore::gitconfig_excludes_path(),
            ignores_case: false,
            is_sparse: false,
            is_partial: false,
            sources: Vec::new(),
        }
    }
}

impl Git {
    pub fn settings(&self) -> Result<Settings> {
        let Some(folders) = &self.folders else { return Ok(Settings::default()) };
        let listed = self.run(&["config", "--list", "--show-origin", "-z"])?;
        let listed = String::from_utf8_lossy(&listed);
        let home =
            env::var_os("HOME").map(PathBuf::from).or_else(env::home_dir).unwrap_or_default();
        let xdg = env::var_os("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty());
        let xdg = xdg.map_or_else(|| home.join(".config"), PathBuf::from).join("git");
        let global =
            env::var_os("GIT_CONFIG_GLOBAL").map_or(home.join(".gitconfig"), PathBuf::from);
        let mut settings = Settings {
            excludes_file: Some(xdg.join("ignore")),
            ignores_case: false,
            is_sparse: false,
            is_partial: false,
            sources: vec![global, xdg.join("config"), folders.own.join("config.worktree")],
        };
        let mut fields = listed.split('\0');
        while let (Some(origin), Some(entry)) = (fields.next(), fields.next()) {
            settings.sources.extend(origin.strip_prefix("file:").map(|it| folders.top.join(it)));
            let (key, value) = entry.split_once('\n').unwrap_or((entry, "true"));
            let is_on = !["", "0", "false", "no", "off"].contains(&&*value.to_ascii_lowercase());
            match key {
                "core.ignorecase" => settings.ignores_case = is_on,
                "core.sparsecheckout" => settings.is_sparse = is_on,
                "core.excludesfile" => {
                    let in_home = value.strip_prefix("~/").map(|rest| home.join(rest));
                    let file = in_home.unwrap_or_else(|| folders.top.join(value));
                    settings.excludes_file = (!value.is_empty()).then_some(file);
                }
                "extensions.partialclone" => settings.is_partial = true,
                _ => settings.is_partial |= key.ends_with(".promisor") && is_on,
            }
        }
        settings.sources.extend(settings.excludes_file.clone());
        settings.sources.sort();
        settings.sources.dedup();
        Ok(settings)
    }

    pub fn is_partial(&self) -> bool {
        self.settings().is_ok_and(|settings| settings.is_partial)
    }
}
