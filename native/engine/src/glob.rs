//! The globs that checks take.

use globset::{GlobBuilder, GlobMatcher};

use crate::{Error, Result};

/// `*` stays within a folder and `**` does not. What matches a folder matches all that is in it.
pub struct Glob {
    matcher: GlobMatcher,
    /// Whether it starts with `./` or `/`, so that a bare name matches only at the root.
    is_rooted: bool,
}

impl Glob {
    pub fn new(pattern: &str) -> Result<Self> {
        let spelt = pattern.trim().replace('\\', "/");
        let rooted = spelt.strip_prefix("./").or(spelt.strip_prefix('/'));
        let text = match rooted.unwrap_or(&spelt).trim_end_matches('/') {
            "." | "" if !spelt.is_empty() => "**",
            text => text,
        };
        let glob = GlobBuilder::new(text).literal_separator(true).build().map_err(|cause| {
            Error::bad_value(
                format!("`{pattern}` is not a glob: {}", cause.kind()),
                "Give a path or a pattern such as `src/**/*.py`.",
            )
        })?;
        Ok(Self { matcher: glob.compile_matcher(), is_rooted: rooted.is_some() })
    }

    /// A bare name matches a file or folder at any depth, as in `.gitignore`.
    pub fn covers(&self, path: &str) -> bool {
        self.starts(path, &['/'])
            || !self.is_rooted && path.split('/').any(|part| self.matcher.is_match(part))
    }

    /// Whether it matches the text, or the part of it before one of the separators.
    pub fn starts(&self, text: &str, separators: &[char]) -> bool {
        let ends = text.match_indices(separators).map(|(at, _)| at).chain([text.len()]);
        ends.into_iter().any(|end| self.matcher.is_match(&text[..end]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_covers_folders_and_bare_names_match_at_any_depth() {
        for (pattern, path, covers) in [
            ("src/api", "src/api/v1/a.py", true),
            ("src\\api\\", "src/api/a.py", true),
            ("src/api", "src/api2/a.py", false),
            ("src/*.py", "src/api/a.py", false),
            ("src/**/*.py", "src/a.py", true),
            ("*.py", "src/api/a.py", true),
            ("api", "src/api/a.py", true),
            ("./api", "src/api/a.py", false),
            ("{lib/**,a.py}", "src/a.py", true),
            (".", "a.py", true),
            ("", "a.py", false),
        ] {
            assert_eq!(Glob::new(pattern).unwrap().covers(path), covers, "{pattern} on {path}");
        }
    }
}
