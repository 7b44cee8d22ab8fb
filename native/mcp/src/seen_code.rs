//! The code that this client has been shown, which the engine holds a replacement against.

use std::collections::BTreeMap;

use serde_json::Value;
use shadowgraph_engine::api::{CodeChange, Replacement, Sighting};

use crate::arguments::target;
use crate::fitting::Cursor;

#[derive(Default)]
pub struct SeenCode {
    by_target: BTreeMap<String, Sighting>,
    /// The targets and the whole code of the reply that is being made, which may yet be cut.
    coming: Vec<(String, String)>,
}

impl SeenCode {
    pub fn sightings(&self) -> Vec<Sighting> {
        self.by_target.values().cloned().collect()
    }

    /// For the reply's `code`.
    pub fn expect_code(&mut self, target: &str, code: &str) {
        self.coming = vec![(target.to_owned(), code.to_owned())];
    }

    /// For the reply's `diff`.
    pub fn expect_diff(&mut self, changes: &[CodeChange]) {
        let code = |change: &CodeChange| {
            let target = target(Some(&change.file), change.symbol.as_deref());
            Some((target, change.after.as_ref()?.text.clone()))
        };
        self.coming = changes.iter().filter_map(code).collect();
    }

    /// Takes the reply as it is sent.
    pub fn record(&mut self, reply: &Value, cursor: Option<Cursor>) {
        for (target, code) in std::mem::take(&mut self.coming) {
            let mut shown = hunks(reply["diff"].as_str().unwrap_or_default(), &code);
            if let Some(page) = reply["code"].as_str().filter(|page| !page.is_empty()) {
                let start = cursor.map_or(0, |cursor| cursor.offset_in(&code));
                shown.push((start, start + page.len()));
            }
            if shown.is_empty() {
                continue;
            }
            if let Some(earlier) = self.by_target.remove(&target).filter(|it| it.code == code) {
                shown.extend(earlier.shown);
            }
            shown.sort_unstable();
            shown.dedup();
            self.by_target.insert(target.clone(), Sighting { target, code, shown, is_own: false });
        }
    }

    pub fn record_own(&mut self, done: &Replacement) {
        if let Some(former) = &done.was {
            self.by_target.remove(former);
        }
        let (target, code) = (done.target.clone(), done.code.clone());
        let shown = vec![(0, code.len())];
        self.by_target.insert(target.clone(), Sighting { target, code, shown, is_own: true });
    }
}

/// The stretches of `code` that a unified diff of it shows.
fn hunks(diff: &str, code: &str) -> Vec<(usize, usize)> {
    let lines: Vec<&str> = diff.split_inclusive('\n').collect();
    let stretch = |hunk: &[&str]| {
        let text: String = hunk.iter().filter_map(|line| line.strip_prefix([' ', '+'])).collect();
        let start = code.find(text.trim_end()).filter(|_| !text.trim().is_empty())?;
        Some((start, start + text.len()))
    };
    lines.split(|line| line.starts_with("@@")).filter_map(stretch).collect()
}
