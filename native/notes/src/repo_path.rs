//! Paths that cannot leave the workspace.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Relative to the root, with forward slashes and no `.` or `..`. The root's own is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RepoPath(Arc<str>);

impl RepoPath {
    /// Accepts backslashes. None if the path is absolute or climbs out of the root.
    pub fn new(path: &str) -> Option<Self> {
        let has_drive =
            matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        if !has_drive && is_plain(path.as_bytes()) {
            return Some(Self(path.into()));
        }
        if path.starts_with(['/', '\\']) || has_drive || path.contains('\0') {
            return None;
        }
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()?),
                _ => parts.push(part),
            }
        }
        Some(Self(parts.join("/").into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// Its folder, and its own name.
    pub fn split(&self) -> (&str, &str) {
        self.0.rsplit_once('/').unwrap_or(("", &self.0))
    }

    pub fn parent(&self) -> Option<Self> {
        (!self.is_root()).then(|| Self(self.split().0.into()))
    }

    /// Whether `path` is this one or inside it.
    pub fn holds(&self, path: &str) -> bool {
        path.strip_prefix(&*self.0)
            .is_some_and(|rest| self.is_root() || rest.is_empty() || rest.starts_with('/'))
    }
}

/// Whether it surely needs no tidying. Every query asks this of each file, so no byte has a branch.
fn is_plain(path: &[u8]) -> bool {
    let is_odd = |(before, byte): (&u8, &u8)| {
        matches!(byte, b'\\' | 0) | ((*before == b'/') & matches!(byte, b'/' | b'.'))
    };
    let [first, rest @ ..] = path else { return false };
    !is_odd((&b'/', first))
        && !path.ends_with(b"/")
        && !path.iter().zip(rest).fold(false, |any, pair| any | is_odd(pair))
}

impl std::borrow::Borrow<str> for RepoPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl Serialize for RepoPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for RepoPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(<&str>::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("the path leaves the workspace"))
    }
}

impl fmt::Display for RepoPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.is_root() { "." } else { &self.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_path_are_equal() {
        for spelling in ["a/b.py", "./a//b.py", "a\\b.py", "a/c/../b.py"] {
            assert_eq!(RepoPath::new(spelling).unwrap().as_str(), "a/b.py");
        }
    }

    #[test]
    fn no_path_leaves_the_root() {
        for path in ["/etc/passwd", "../a", "a/../../b", "C:\\a", "\\\\host\\a"] {
            assert_eq!(RepoPath::new(path), None, "{path}");
        }
    }

    #[test]
    fn a_folder_does_not_hold_its_namesakes() {
        let folder = RepoPath::new("src").unwrap();
        assert!(folder.holds("src/a.py") && !folder.holds("src2/a.py"));
    }
}
