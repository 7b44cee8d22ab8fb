//! Reads a file that may have changed, and stores what it holds now.

use shadowgraph_graph::{Contents, FileRecord, Graph};
use shadowgraph_languages::Language;
use shadowgraph_resolve::{FileId, Key};
use shadowgraph_syntax::facts::Facts;
use xxhash_rust::xxh3::xxh3_64;

use super::Indexer;
use super::listing::Listed;
use super::resolving::Resolving;
use crate::Result;
use crate::base::{source, stamp};

/// A file whose stamp is not the recorded one.
pub(super) struct Suspect<'s> {
    pub id: FileId,
    pub listed: &'s Listed,
    pub language: &'s Language,
    pub before: Option<&'s FileRecord>,
}

/// What became of a suspect.
pub(super) struct Examined {
    pub record: FileRecord,
    /// False if only its stamp changed.
    pub has_changed: bool,
    /// None if it was not parsed.
    pub contents: Option<Contents>,
    pub facts: Option<Facts>,
    /// Those about the file as a whole.
    changed_keys: Vec<Key>,
}

pub(super) fn examine(
    indexer: &Indexer,
    suspect: &Suspect,
    resolving: &Resolving,
) -> Result<Examined> {
    let Suspect { id, listed: Listed { path, stamp }, language, before } = *suspect;
    let (supposed, path) = (indexer.supposed.get(path), path.as_str());
    let bytes = match supposed {
        Some(text) => Ok(text.as_str().into()),
        None => source::read(&indexer.root.join(path)),
    };
    let may_pass = bytes.as_ref().is_err_and(|skip| skip.may_pass);
    let stamp = if may_pass { stamp::UNSETTLED } else { *stamp };
    let content = bytes.as_ref().map_or(0, |bytes| xxh3_64(bytes));
    let in_same_language = before.filter(|before| before.language == language.definition.name);
    if let Some(before) = in_same_language.filter(|before| before.content == content) {
        let (record, changed_keys) = (FileRecord { stamp, ..before.clone() }, Vec::new());
        return Ok(Examined {
            record,
            has_changed: false,
            contents: None,
            facts: None,
            changed_keys,
        });
    }
    let saved = || bytes.and_then(|bytes| source::decode(&bytes, Some(language)));
    let text = supposed.cloned().map_or_else(saved, Ok);
    let extraction = match &text {
        Ok(text) => source::extract(language, path, text)?,
        Err(skip) => Err(skip.clone()),
    };
    let record = FileRecord {
        id,
        path: path.to_owned(),
        language: language.definition.name.to_owned(),
        package: String::new(),
        unresolved: false,
        routes: 0,
        stamp,
        content,
        interface: extraction.as_ref().map_or(0, |found| found.facts.interface),
        lines: text.as_ref().map_or(0, |text| text.as_str().lines().count() as u32),
        generated: text.as_ref().is_ok_and(source::has_generated_header),
        skipped: extraction.as_ref().err().map(|skip| skip.reason.clone()),
        problem_line: extraction
            .as_ref()
            .map_or_else(|skip| skip.line, |found| found.first_error.map(|at| at.line)),
    };
    let (contents, facts) = match extraction {
        Ok(found) => {
            let provides = resolving.provided_keys(language, path, &found.facts)?;
            (Some(Contents::new(&found.symbols, &found.facts, provides)?), Some(found.facts))
        }
        Err(_) => (None, None),
    };
    let mut changed_keys = Vec::new();
    if in_same_language.is_none_or(|before| before.interface != record.interface) {
        changed_keys.push(Key::interface(path));
    }
    if before.is_some_and(|before| before.skipped.is_none()) != record.skipped.is_none() {
        changed_keys.push(Key::existence(path));
    }
    Ok(Examined { record, has_changed: true, contents, facts, changed_keys })
}

impl Examined {
    /// Returns the questions that other files may now get a different answer to.
    pub fn store(&self, graph: &Graph) -> Result<Vec<Key>> {
        graph.put_file(&self.record)?;
        let mut keys = self.changed_keys.clone();
        if self.has_changed {
            keys.extend(graph.put_contents(self.record.id, self.contents.as_ref())?);
        }
        Ok(keys)
    }
}
