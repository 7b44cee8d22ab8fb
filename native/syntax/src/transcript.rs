//! The code of a file that is written in another format, such as a component or a notebook.
//!
//! The grammar reads the transcript in place of the file. Each part of it knows where it came
//! from, so positions are those of the file.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

/// In a frame, it marks where a part of the file goes.
const GAP: char = '…';

/// Writes out the code of [`Transcript::source`].
pub type Transcribe = fn(&mut Transcript);

/// A `part` that its methods take is a slice of the source, which is how its place is known.
pub struct Transcript<'t> {
    source: &'t str,
    path: &'t str,
    pub(crate) code: String,
    pub(crate) origins: Origins,
    /// The words of markup since the last [`Self::write_markup`].
    markup: String,
    pub(crate) scripts: Vec<Range<usize>>,
    pub(crate) refusal: Option<String>,
}

/// In the order of the transcript. With none, offsets are the file's own.
#[derive(Default)]
pub(crate) struct Origins(Vec<Origin>);

struct Origin {
    written_at: usize,
    source: Range<usize>,
}

impl<'t> Transcript<'t> {
    pub(crate) fn of(source: &'t str, path: &'t str, transcribe: Transcribe) -> Self {
        let mut transcript = Self::empty(source, path);
        transcript.glue("\n");
        transcribe(&mut transcript);
        // The top level ends where the file does.
        let (written_at, end) = (transcript.code.trim_end().len(), source.trim_end().len());
        transcript.origins.0.retain(|origin| origin.written_at < written_at);
        transcript.origins.0.push(Origin { written_at, source: end..end });
        transcript
    }

    fn empty(source: &'t str, path: &'t str) -> Self {
        let (code, markup, origins) = Default::default();
        Self { source, path, code, origins, markup, scripts: Vec::new(), refusal: None }
    }

    pub fn source(&self) -> &'t str {
        self.source
    }

    /// It may be empty, so no fingerprint may depend on it.
    pub fn path(&self) -> &'t str {
        self.path
    }

    /// For code that is met now, but must come later.
    pub fn section(&self) -> Self {
        Self::empty(self.source, self.path)
    }

    pub fn append(&mut self, section: Self) {
        let shifted = |it: Origin| Origin { written_at: it.written_at + self.code.len(), ..it };
        self.origins.0.extend(section.origins.0.into_iter().map(shifted));
        self.code.push_str(&section.code);
        self.markup.push_str(&section.markup);
        self.scripts.extend(section.scripts);
    }

    pub fn copy(&mut self, part: &str) {
        self.spell(part, part);
    }

    /// Writes code that stands for the part, as `PriceTag` does for `price-tag`.
    pub fn spell(&mut self, code: &str, part: &str) {
        let last = self.origins.0.last().map_or(0, |origin| origin.source.end);
        let source = self.place_of(part).unwrap_or(last..last);
        self.origins.0.push(Origin { written_at: self.code.len(), source });
        self.code.push_str(code);
    }

    /// Writes code that only the grammar needs. It has no width in the file.
    pub fn glue(&mut self, code: &str) {
        self.spell(code, "");
    }

    /// Writes the frame, with one of the parts in place of each `…`.
    pub fn write(&mut self, frame: &str, parts: &[&str]) {
        self.write_by(frame, parts, Self::copy);
    }

    /// The same, for parts that cannot be copied as they are.
    pub fn write_by(&mut self, frame: &str, parts: &[&str], copy: fn(&mut Self, &str)) {
        self.markup.push(GAP);
        if let Some(first) = parts.first() {
            self.spell("", &first[..0]);
        }
        for (index, glue) in frame.split(GAP).enumerate() {
            self.glue(glue);
            if let Some(part) = parts.get(index) {
                copy(self, part);
            }
        }
    }

    /// Copies code that parses by itself where it stands, and so can be rewritten there.
    pub fn copy_script(&mut self, part: &str) {
        self.scripts.extend(self.place_of(part));
        self.copy(part);
    }

    /// Makes a syntax error at the start of the part.
    pub fn fault(&mut self, part: &str) {
        self.spell("\n)\n", &part[..0]);
    }

    /// The file cannot be read at all. This completes "it is not indexed, because …".
    pub fn refuse(&mut self, reason: impl ToString) {
        self.refusal = Some(reason.to_string());
    }

    /// Records something that is no code, but whose change is a change of the file.
    pub fn markup(&mut self, word: &str) {
        self.markup.extend([word, "\0"]);
    }

    /// Writes the frame around a number that stands for the markup so far, so that the fingerprint
    /// of the code around it covers that.
    pub fn write_markup(&mut self, frame: &str) {
        let number = xxh3_64(std::mem::take(&mut self.markup).as_bytes());
        self.glue(&frame.replace(GAP, &number.to_string()));
    }

    /// The source with nothing but its scripts, each where it is.
    pub(crate) fn scripts_in_place(&self) -> String {
        let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
        let mut text: String = self.source.bytes().map(blank).collect();
        for script in &self.scripts {
            text.replace_range(script.clone(), &self.source[script.clone()]);
        }
        text
    }

    fn place_of(&self, part: &str) -> Option<Range<usize>> {
        let start = part.as_ptr().addr().checked_sub(self.source.as_ptr().addr())?;
        Some(start..start + part.len()).filter(|place| place.end <= self.source.len())
    }
}

impl Origins {
    pub fn offset_in_file(&self, offset: u32) -> u32 {
        let passed = self.0.partition_point(|origin| origin.written_at <= offset as usize);
        let Some(Origin { written_at, source }) = self.0[..passed].last() else { return offset };
        (source.start + (offset as usize - written_at)).min(source.end) as u32
    }
}
