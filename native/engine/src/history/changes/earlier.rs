//! Earlier versions of files that need not be parsed again: those that the index had until just now,
//! and those that the last comparison needed.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shadowgraph_graph::{FileRecord, Graph};
use shadowgraph_syntax::Symbol;
use shadowgraph_syntax::facts::Facts;

use crate::Result;
use crate::base::stamp;
use crate::project::memos::{self, Topic};
use crate::view::View;

/// The versions of more files than this would swell the cache.
const MAX_FILES: usize = 50;

/// By [`key`]. None has a syntax error.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct EarlierVersions(FxHashMap<u64, Extracted>);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Extracted {
    symbols: Vec<Symbol>,
    facts: Vec<u8>,
}

/// `content` is the hash of the file's bytes.
pub(super) fn key(path: &str, language: &str, content: u64) -> u64 {
    stamp::of_text(format!("{path} {language} {content}"))
}

impl EarlierVersions {
    /// What the index has of files that it is about to read again.
    pub fn indexed(view: &View, files: &[&FileRecord]) -> Result<Self> {
        // Linking has renamed the symbols of routes.
        let is_as_parsed = |file: &&&FileRecord| {
            file.skipped.is_none() && file.problem_line.is_none() && file.routes == 0
        };
        let mut versions = FxHashMap::default();
        for file in files.iter().filter(is_as_parsed).take(MAX_FILES) {
            let (symbols, facts) =
                (view.graph.symbols(file.id)?, view.graph.encoded_facts(file.id)?);
            versions.insert(
                key(&file.path, &file.language, file.content),
                Extracted { symbols, facts },
            );
        }
        Ok(Self(versions))
    }

    pub(super) fn kept(view: &View) -> Result<Self> {
        Ok(memos::fetch(view.graph, Topic::EarlierVersions)?.decode().unwrap_or_default())
    }

    pub(super) fn get(&self, key: u64) -> Option<&Extracted> {
        self.0.get(&key)
    }

    /// Keeps the `needed` ones in place of these, unless they are all here.
    pub(super) fn replace(&self, view: &View, mut needed: Vec<(u64, Extracted)>) {
        needed.truncate(MAX_FILES);
        if needed.iter().any(|(key, _)| !self.0.contains_key(key)) {
            view.known.memos.keep(Topic::EarlierVersions, &Self(needed.into_iter().collect()));
        }
    }
}

impl Extracted {
    pub fn new(symbols: &[Symbol], facts: &Facts) -> Result<Self> {
        Ok(Self { symbols: symbols.to_vec(), facts: Graph::encode_facts(facts)? })
    }

    pub fn unpacked(&self) -> Result<(Vec<Symbol>, Facts)> {
        Ok((self.symbols.clone(), Graph::decode_facts(&self.facts)?))
    }
}
