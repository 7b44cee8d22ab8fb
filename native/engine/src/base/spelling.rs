//! Names that are spelt differently, and mean one file.
//!
//! `é` may be one character (NFC) or two (NFD), and git on macOS turns the second into the first.
//! Where git ignores case, so do we. Inside the engine, a path is spelt as it is on this disk.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use shadowgraph_notes::RepoPath;
use unicode_normalization::UnicodeNormalization;

/// The listed files and their folders, by a form that all their spellings share.
pub struct Spellings {
    ignores_case: bool,
    by_form: FxHashMap<String, RepoPath>,
}

impl Spellings {
    pub fn new(files: &[RepoPath], ignores_case: bool) -> Self {
        let mut spellings = Self { ignores_case, by_form: FxHashMap::default() };
        for file in files.iter().filter(|file| ignores_case || !file.as_str().is_ascii()) {
            for path in std::iter::successors(Some(file.clone()), RepoPath::parent) {
                if spellings.by_form.insert(spellings.form(&path), path).is_some() {
                    break;
                }
            }
        }
        spellings
    }

    pub fn find(&self, path: &RepoPath) -> Option<&RepoPath> {
        self.by_form.get(&self.form(path))
    }

    fn form(&self, path: &RepoPath) -> String {
        let composed = composed(path.as_str());
        if self.ignores_case { composed.to_lowercase() } else { composed.into_owned() }
    }
}

pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// The spellings under which git may know the path, this one first.
pub fn forms(path: &str) -> Vec<String> {
    let mut forms = vec![path.to_owned()];
    if !path.is_ascii() {
        let others: [String; 2] = [path.nfc().collect(), path.nfd().collect()];
        forms.extend(others.into_iter().filter(|other| other != path));
    }
    forms
}
