//! Reads both versions of the changed files, and sets aside those that cannot be compared.
//!
//! A syntax error swallows or reshapes the symbols around it, so one that only one version has
//! would pass for a change to them. One that both have distorts both alike. That is usual in C,
//! where macros make valid code that no grammar can read.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shadowgraph_languages::Language;
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::facts::Facts;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{Extraction, ParsedFile};
use xxhash_rust::xxh3::xxh3_64;

use super::earlier::{self, EarlierVersions, Extracted};
use crate::Result;
use crate::api::FileProblem;
use crate::base::source::{self, Skip};
use crate::view::{Table, View};

pub struct ChangedFile<'l> {
    pub path: RepoPath,
    pub language: &'l Language,
    pub before: Option<Vec<u8>>,
    pub now: Option<Arc<Table>>,
    /// The text of `now`, if it has a syntax error.
    pub broken_text: Option<SourceText>,
}

pub struct Versions {
    pub old: Option<(Arc<Table>, Facts)>,
    pub now: Option<Arc<Table>>,
}

struct Reading {
    path: RepoPath,
    versions: Versions,
    /// Why the old version has no symbols, though it exists.
    old_skip: Option<String>,
    old_errors: Vec<SyntaxError>,
    new_errors: Vec<SyntaxError>,
    /// The old version, for the next comparison.
    to_keep: Option<(u64, Extracted)>,
}

struct SyntaxError {
    line: u32,
    /// Its first and last lines without spaces, which stay the same when it moves.
    key: String,
}

/// Returns the files that can be compared, and why the others cannot.
pub fn read(
    view: &View,
    files: Vec<ChangedFile>,
    at_hand: &EarlierVersions,
) -> Result<(Vec<Versions>, Vec<FileProblem>)> {
    let kept = EarlierVersions::kept(view)?;
    let readings = files.into_par_iter().map(|file| read_file(file, [at_hand, &kept]));
    let mut readings = readings.collect::<Result<Vec<_>>>()?;
    kept.replace(view, readings.iter_mut().filter_map(|each| each.to_keep.take()).collect());
    // A file that was renamed has brought its errors along.
    let deleted = readings.iter().filter(|each| each.versions.now.is_none());
    let moved: FxHashSet<String> =
        deleted.flat_map(|each| &each.old_errors).map(|error| error.key.clone()).collect();
    let (mut comparable, mut uncompared) = (Vec::new(), Vec::new());
    for reading in readings {
        match obstacle(&reading, &moved) {
            Some(problem) => uncompared.push(problem),
            None => comparable.push(reading.versions),
        }
    }
    Ok((comparable, uncompared))
}

fn read_file(file: ChangedFile, known: [&EarlierVersions; 2]) -> Result<Reading> {
    let ChangedFile { path, language, before, now, broken_text } = file;
    let (mut old, mut old_skip, mut old_errors, mut to_keep) = (None, None, Vec::new(), None);
    let table = |symbols, error_line| {
        Arc::new(Table::new(language, &path, symbols, error_line).beside(now.as_deref()))
    };
    if let Some(bytes) = before {
        let key = earlier::key(path.as_str(), language.definition.name, xxh3_64(&bytes));
        if let Some(extracted) = known.iter().find_map(|versions| versions.get(key)) {
            let (symbols, facts) = extracted.unpacked()?;
            (old, to_keep) = (Some((table(symbols, None), facts)), Some((key, extracted.clone())));
        } else {
            match parse(language, &path, &bytes)? {
                Ok((text, found)) => {
                    let error_line = found.first_error.map(|at| at.line);
                    match error_line {
                        Some(_) => old_errors = syntax_errors(language, &text)?,
                        None => {
                            to_keep = Some((key, Extracted::new(&found.symbols, &found.facts)?))
                        }
                    }
                    old = Some((table(found.symbols, error_line), found.facts));
                }
                Err(skip) => old_skip = Some(skip.reason),
            }
        }
    }
    let new_errors = broken_text.map_or(Ok(Vec::new()), |text| syntax_errors(language, &text))?;
    Ok(Reading { path, versions: Versions { old, now }, old_skip, old_errors, new_errors, to_keep })
}

fn parse(
    language: &Language,
    path: &RepoPath,
    bytes: &[u8],
) -> Result<std::result::Result<(SourceText, Extraction), Skip>> {
    Ok(match source::decode(bytes, Some(language)) {
        Ok(text) => source::extract(language, path.as_str(), &text)?.map(|found| (text, found)),
        Err(skip) => Err(skip),
    })
}

fn syntax_errors(language: &Language, text: &SourceText) -> Result<Vec<SyntaxError>> {
    let Ok(parsed) = ParsedFile::new(language.grammar()?, text) else { return Ok(Vec::new()) };
    let breaks: Vec<usize> = text.as_str().match_indices('\n').map(|(at, _)| at).collect();
    let lines: Vec<&str> = text.as_str().split('\n').collect();
    let row = |offset: u32| breaks.partition_point(|&at| at < offset as usize);
    let errors = parsed.errors().into_iter().map(|range| {
        let ends = [lines[row(range.start)], lines[row(range.end)]];
        let key = ends.into_iter().flat_map(str::split_whitespace).collect();
        SyntaxError { line: row(range.start) as u32 + 1, key }
    });
    Ok(errors.collect())
}

fn obstacle(reading: &Reading, moved: &FxHashSet<String>) -> Option<FileProblem> {
    let Reading { path, versions, old_skip, old_errors, new_errors, .. } = reading;
    let now = versions.now.as_ref()?;
    let problem = |line, reason: &str, hint: &str| {
        let (file, reason, hint) = (path.to_string(), reason.to_owned(), hint.to_owned());
        Some(FileProblem { file, line, reason, hint })
    };
    let has = |errors: &[SyntaxError], key: &str| errors.iter().any(|error| error.key == key);
    let is_new = |error: &&SyntaxError| !has(old_errors, &error.key) && !moved.contains(&error.key);
    if let Some(error) = new_errors.iter().find(is_new) {
        // The table's line is the better guess at the cause, but is that of the first error only.
        let line = now.error_line.filter(|_| old_errors.is_empty()).or(Some(error.line));
        return problem(line, "it has a syntax error", "Fix the error, and save the file.");
    }
    let hint = "Read its changes with `git diff`.";
    if let Some(reason) = old_skip {
        return problem(None, &format!("its earlier version was not read, as {reason}"), hint);
    }
    if old_errors.iter().any(|error| !has(new_errors, &error.key)) {
        return problem(None, "its earlier version has a syntax error", hint);
    }
    None
}
