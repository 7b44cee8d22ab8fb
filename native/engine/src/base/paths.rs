//! One spelling for each file, so that paths can be compared.

use std::env;
use std::io;
use std::path::{Path, PathBuf};

/// The absolute path without links, as the disk spells it.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    Ok(real.to_str().and_then(without_verbatim_prefix).map_or(real, PathBuf::from))
}

/// Whether a file is there, and that is its real path. A link is not the file, and some file
/// systems ignore case.
pub fn is_plain_file(absolute: &Path) -> bool {
    real(absolute).is_ok_and(|real| real == absolute && real.is_file())
}

/// Where ShadowGraph keeps what it can make or fetch again, and no workspace should hold.
pub fn cache_of_user() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let usual = match env::consts::OS {
        "windows" => variable("LOCALAPPDATA"),
        "macos" => variable("HOME").map(|home| home.join("Library/Caches")),
        _ => variable("HOME").map(|home| home.join(".cache")),
    };
    let cache = variable("XDG_CACHE_HOME").into_iter().chain(usual).find(|it| it.is_absolute())?;
    Some(cache.join("shadowgraph"))
}

/// Windows answers with `\\?\` in front, which git and editors do not take. It goes whatever the
/// length, or a long path would not start with its short root. `std` puts it back where it is needed.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}")),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::without_verbatim_prefix;

    #[test]
    fn a_windows_path_is_spelt_as_people_type_it_whatever_its_length() {
        let long = r"folder\".repeat(60);
        for (real, root) in [
            (r"\\?\C:\", r"C:\"),
            (r"\\?\C:\shop\", r"C:\shop\"),
            (r"\\?\UNC\files\team\shop\", r"\\files\team\shop\"),
            (r"\\?\UNC\wsl.localhost\Ubuntu\home\zoë\", r"\\wsl.localhost\Ubuntu\home\zoë\"),
        ] {
            assert_eq!(without_verbatim_prefix(real).as_deref(), Some(root));
            let file = without_verbatim_prefix(&format!("{real}{long}a.py"));
            assert_eq!(file, Some(format!("{root}{long}a.py")));
        }
    }

    #[test]
    fn a_path_that_has_no_other_spelling_is_left_alone() {
        for path in [r"\\?\Volume{26a21bda}\shop", r"\\?\é", "/home/shop", r"/home/\\?\C:\a"] {
            assert_eq!(without_verbatim_prefix(path), None);
        }
    }
}
