//! The globs that checks take.

use globset::{GlobBuilder, GlobMatcher};

use super::spelling::composed;
use crate::{Error, Result};

/// `*` stays within a folder and `**` does not. What matches a folder matches all that is in it.
pub struct Glob(Vec<Alternative>);

struct Alternative {
    matcher: GlobMatcher,
    /// Whether it starts with `./` or `/`, so that a bare name matches only at the root.
    is_rooted: bool,
    has_slash: bool,
}

impl Glob {
    pub fn new(pattern: &str) -> Result<Self> {
        let spelt = composed(pattern.trim()).replace('\\', "/");
        let listed = spelt.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let alternatives = match listed.filter(|list| !list.contains(['{', '}'])) {
            Some(list) => list.split(',').map(Alternative::new).collect(),
            None => Alternative::new(&spelt).map(|only| vec![only]),
        };
        alternatives.map(Self).map_err(|cause| {
            Error::bad_value(
                format!("`{pattern}` is not a glob: {}", cause.kind()),
                "Give a path or a pattern such as `src/**/*.py`.",
            )
        })
    }

    /// A bare name matches a file or folder at any depth, as in `.gitignore`.
    pub fn covers(&self, path: &str) -> bool {
        let path = &*composed(path);
        let mut floating = self.0.iter().filter(|each| !each.is_rooted);
        self.starts(path, &['/'])
            || floating.any(|each| path.split('/').any(|part| each.matcher.is_match(part)))
    }

    /// Whether it matches the text, or the part of it before one of the separators.
    pub fn starts(&self, text: &str, separators: &[char]) -> bool {
        self.0.iter().any(|each| each.starts(&composed(text), separators))
    }

    /// Whether it matches a symbol's qualified name, or that of a symbol around it.
    pub fn names(&self, qualified: &str) -> bool {
        self.0.iter().any(|each| !each.has_slash && each.starts(&composed(qualified), &['.']))
    }
}

impl Alternative {
    fn new(spelt: &str) -> std::result::Result<Self, globset::Error> {
        let rooted = spelt.strip_prefix("./").or(spelt.strip_prefix('/'));
        let text = match rooted.unwrap_or(spelt).trim_end_matches('/') {
            "." | "" if !spelt.is_empty() => "**",
            text => text,
        };
        let matcher = GlobBuilder::new(text).literal_separator(true).build()?.compile_matcher();
        Ok(Self { matcher, is_rooted: rooted.is_some(), has_slash: spelt.contains('/') })
    }

    fn starts(&self, text: &str, separators: &[char]) -> bool {
        let mut ends = text.match_indices(separators).map(|(at, _)| at).chain([text.len()]);
        ends.any(|end| self.matcher.is_match(&text[..end]))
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
            ("{lib/,./a.py}", "lib/b.py", true),
            (".", "a.py", true),
            ("", "a.py", false),
        ] {
            assert_eq!(Glob::new(pattern).unwrap().covers(path), covers, "{pattern} on {path}");
        }
        let callers = Glob::new("{billing/,Cart}").unwrap();
        assert!(callers.names("Cart.total") && !callers.names("billing"));
    }
}
