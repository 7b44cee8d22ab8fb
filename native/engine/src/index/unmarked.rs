//! Files whose names do not say their language, such as scripts with no extension. Each is opened
//! once, and again only when its stamp has changed.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shadowgraph_languages::Languages;
use shadowgraph_notes::RepoPath;

use super::listing::{Listed, Listing};
use super::scan::Scanner;
use crate::Result;
use crate::base::{source, stamp};
use crate::project::memos::{self, Topic};

const HEAD_BYTES: u64 = 1024;

/// What the start of each file showed.
pub(super) type Verdicts = BTreeMap<RepoPath, Verdict>;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Verdict {
    stamp: u64,
    pub language: Option<String>,
}

impl Scanner<'_> {
    /// Makes those that hold code a part of the listing's sources, and the others not.
    pub(super) fn recognize(&self, listing: &mut Listing) -> Result<()> {
        if listing.unmarked.is_empty() {
            return Ok(());
        }
        if listing.verdicts.is_empty() {
            listing.verdicts =
                memos::fetch(self.graph, Topic::Unmarked)?.decode().unwrap_or_default();
        }
        let (root, languages, known) = (self.root, self.languages, &listing.verdicts);
        let files = listing.unmarked.par_iter().with_min_len(stamp::PER_TASK);
        let verdicts: Verdicts = files
            .map(|path| (path.clone(), judge(root, path, languages, known.get(path))))
            .collect();
        for (path, verdict) in &verdicts {
            match (listing.sources.binary_search_by(|it| it.path.cmp(path)), &verdict.language) {
                (Err(at), Some(_)) => listing
                    .sources
                    .insert(at, Listed { path: path.clone(), stamp: stamp::UNSETTLED }),
                (Ok(at), None) => drop(listing.sources.remove(at)),
                _ => {}
            }
        }
        if verdicts != listing.verdicts {
            self.memos.keep(Topic::Unmarked, &verdicts);
            listing.verdicts = verdicts;
        }
        Ok(())
    }
}

fn judge(root: &Path, path: &RepoPath, languages: &Languages, known: Option<&Verdict>) -> Verdict {
    let unreadable = Verdict { stamp: stamp::UNSETTLED, language: None };
    let absolute = root.join(path.as_str());
    // Opening a pipe would wait for ever.
    let Some(file) = absolute.symlink_metadata().ok().filter(|file| file.is_file()) else {
        return unreadable;
    };
    let stamp = stamp::of(&file);
    if let Some(known) = known.filter(|known| stamp::same(known.stamp, stamp)) {
        return known.clone();
    }
    let mut head = Vec::new();
    if File::open(&absolute).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_err()
    {
        return unreadable;
    }
    let text = source::decode_lossy(&head, None).ok();
    let language = text.and_then(|text| languages.for_text(path.as_str(), text.as_str()));
    Verdict { stamp, language: language.map(|it| it.definition.name.to_owned()) }
}
