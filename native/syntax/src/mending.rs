//! Changes that make a grammar read valid syntax that it would call an error.
//!
//! Only the grammar sees them. Names and fingerprints are taken from the file's own text, in which
//! what was inserted has no width.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::preprocessed::Preprocess;
use crate::reading::Reader;

/// Runs on a file that has errors, real or not, or that its preprocessor has misread. It must
/// therefore change no fingerprint of code that parses without it.
pub type Mend = fn(&mut Mending);

#[derive(Clone)]
pub struct Mending<'t> {
    reader: Reader<'t>,
    text: &'t str,
    overwritten: Cow<'t, str>,
    inserted: BTreeMap<usize, String>,
    pub(crate) preprocess: Option<Preprocess>,
}

impl<'t> Mending<'t> {
    pub(crate) fn new(reader: Reader<'t>, text: &'t str) -> Self {
        Self { reader, text, overwritten: text.into(), inserted: BTreeMap::new(), preprocess: None }
    }

    /// Without the changes. All offsets are in this.
    pub fn text(&self) -> &'t str {
        self.text
    }

    /// `ascii` is padded with spaces if it is shorter. If it is longer, the rest is inserted.
    pub fn replace(&mut self, range: Range<usize>, ascii: &str) {
        if self.text.get(range.clone()).is_none() {
            return;
        }
        let (fitting, rest) = ascii.split_at(ascii.len().min(range.len()));
        if !rest.is_empty() {
            self.inserted.entry(range.end).or_default().push_str(rest);
        }
        let padded = fitting.to_owned() + &" ".repeat(range.len() - fitting.len());
        self.overwritten.to_mut().replace_range(range, &padded);
    }

    pub fn insert(&mut self, offset: usize, ascii: &str) {
        self.replace(offset..offset, ascii);
    }

    /// In place of the language's own stand-in for a preprocessor. Unlike what is replaced, the
    /// names that it hides are still uses.
    pub fn preprocess_with(&mut self, preprocess: Preprocess) {
        self.preprocess = Some(preprocess);
    }

    /// Parses the text as it is mended so far, and lists the nodes for which `is_wanted` holds.
    pub fn find_nodes(&self, is_wanted: impl Fn(crate::Node) -> bool) -> Vec<Range<usize>> {
        let Ok(reading) = self.reader.read(self.text, self) else { return Vec::new() };
        let nodes = reading.tree.root(self.text).descendants().filter(|node| is_wanted(*node));
        nodes.map(|node| node.start() as usize..node.end() as usize).collect()
    }

    /// Whether the grammar reads this other text without help.
    pub fn can_read(&self, snippet: &str) -> bool {
        self.reader.unmended(snippet).is_ok_and(|reading| reading.tree.errors().is_empty())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.inserted.is_empty()
            && matches!(self.overwritten, Cow::Borrowed(_))
            && self.preprocess.is_none()
    }

    pub(crate) fn overwritten(&self) -> &str {
        &self.overwritten
    }

    pub(crate) fn insertions(&self) -> Insertions<'_> {
        let (mut all, mut added) = (Vec::new(), 0);
        for (&offset, text) in &self.inserted {
            all.push(Insertion { offset, shown_at: offset + added, text });
            added += text.len();
        }
        Insertions(all)
    }
}

/// In order.
pub(crate) struct Insertions<'m>(Vec<Insertion<'m>>);

struct Insertion<'m> {
    offset: usize,
    /// Its offset once those before it are made.
    shown_at: usize,
    text: &'m str,
}

impl Insertions<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn added_to<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.is_empty() {
            return text.into();
        }
        let (mut shown, mut from) = (Vec::new(), 0);
        for each in &self.0 {
            shown.extend(&text.as_bytes()[from..each.offset]);
            shown.extend(each.text.as_bytes());
            from = each.offset;
        }
        shown.extend(&text.as_bytes()[from..]);
        String::from_utf8(shown).unwrap_or_default().into()
    }

    pub fn taken_from<'t>(&self, shown: &'t str) -> Cow<'t, str> {
        if self.is_empty() {
            return shown.into();
        }
        let starts = self.0.iter().map(|each| each.shown_at + each.text.len());
        let ends = self.0.iter().map(|each| each.shown_at).chain([shown.len()]);
        let parts = [0].into_iter().chain(starts).zip(ends);
        parts.filter_map(|(start, end)| shown.get(start..end)).collect::<String>().into()
    }

    pub fn offset_without(&self, shown_at: u32) -> u32 {
        let passed = self.0.partition_point(|each| each.shown_at <= shown_at as usize);
        let Some(last) = self.0[..passed].last() else { return shown_at };
        (last.offset + (shown_at as usize).saturating_sub(last.shown_at + last.text.len())) as u32
    }
}
