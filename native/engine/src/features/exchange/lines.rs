//! The lines of a JSONL file. Their format is permanent: `docs/exchange.md` specifies it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use shadowgraph_notes::format::{self, ReadError};
use shadowgraph_notes::{NoteId, NoteRecord};
use shadowgraph_syntax::text::SourceText;

use super::legacy;
use super::lineage::{Lineage, VersionId, sha256};
use super::location::Location;
use crate::Result;
use crate::base::source;
use crate::notes::store::MAX_TEXT_BYTES;

const FORMAT: u64 = 1;
/// The size over which a note's file is not read back.
pub(super) const MAX_CONTENT_BYTES: usize = 4 * MAX_TEXT_BYTES;
/// JSON spells a byte with six at most.
const MAX_LINE_BYTES: u64 = 8 * MAX_CONTENT_BYTES as u64;

#[derive(Serialize, Deserialize)]
struct StoredLine {
    format: u64,
    id: String,
    hash: String,
    origin: Option<String>,
    earlier: Option<Vec<VersionId>>,
    /// The note's whole file.
    content: String,
}

/// One version of a note.
pub(super) struct Entry {
    pub id: NoteId,
    pub record: NoteRecord,
    /// The first commit of the repository that exported it.
    pub origin: Option<String>,
    /// The versions that it comes from, oldest first. None if the line does not say.
    pub earlier: Option<Vec<VersionId>>,
}

pub(super) enum Line {
    Note(Box<Entry>),
    Legacy(legacy::Row),
    /// Each with the reason why it cannot be used.
    Newer(String),
    Damaged(String),
    /// Nothing shows that ShadowGraph wrote it.
    Foreign(String),
}

impl Entry {
    pub fn version(&self) -> (&[VersionId], &NoteRecord) {
        (self.earlier.as_deref().unwrap_or_default(), &self.record)
    }

    pub fn lineage(&self) -> Lineage {
        Lineage::new(self.version().0, &self.record)
    }
}

/// With its line end.
pub(super) fn write(Entry { id, record, origin, earlier }: Entry) -> String {
    let content = format::write(&record);
    let hash = hash(id.as_str(), &content);
    let line = StoredLine { format: FORMAT, id: id.to_string(), hash, origin, earlier, content };
    format!("{}\n", serde_json::json!(line))
}

/// Passes on each line that is not blank, with its number, holding one at a time.
pub(super) fn read(file: &Location, mut take: impl FnMut(u32, Line) -> Result<()>) -> Result<()> {
    let failed = |cause| file.unreadable(&cause);
    let (mut reader, mut bytes) = (open(file).map_err(failed)?, Vec::new());
    for number in 1.. {
        bytes.clear();
        let length = (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes);
        let line = match length.map_err(failed)? as u64 {
            0 => break,
            MAX_LINE_BYTES if !bytes.ends_with(b"\n") => {
                reader.skip_until(b'\n').map_err(failed)?;
                Line::Foreign(format!("it is over {} MB", MAX_LINE_BYTES >> 20))
            }
            // Files that were joined have a byte order mark in the middle.
            _ => match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii() {
                [] => continue,
                bytes => parse(bytes),
            },
        };
        take(number, line)?;
    }
    Ok(())
}

/// UTF-16, which a redirect in Windows PowerShell writes, is converted whole.
fn open(file: &Location) -> io::Result<Box<dyn BufRead>> {
    let mut reader = BufReader::new(File::open(&file.path)?);
    if !matches!(reader.fill_buf()?, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Ok(Box::new(reader));
    }
    let text = source::read(&file.path).and_then(|bytes| source::decode(&bytes, None));
    let text = text.map_err(|skip| io::Error::other(skip.reason))?;
    Ok(Box::new(Cursor::new(text.as_str().to_owned())))
}

fn parse(bytes: &[u8]) -> Line {
    let value: Value = match serde_json::from_slice(bytes) {
        Ok(value) => value,
        Err(_) if [b"<<<<<<<", b"=======", b">>>>>>>"].iter().any(|it| bytes.starts_with(*it)) => {
            return Line::Foreign("it is a marker of a merge conflict".into());
        }
        Err(cause) if cause.is_eof() => return Line::Foreign("its JSON is cut short".into()),
        Err(cause) => return Line::Foreign(format!("it is not JSON at column {}", cause.column())),
    };
    match value["format"].as_u64() {
        Some(format) if format > FORMAT => Line::Newer(format!(
            "it is in format {format}, and this version reads up to format {FORMAT}"
        )),
        Some(_) if value["hash"].is_string() => match serde_json::from_value(value) {
            Ok(line) => verify(line),
            Err(cause) => Line::Damaged(format!("it is not as `export` wrote it: {cause}")),
        },
        _ => legacy::Row::from_json(&value)
            .map_or_else(|| Line::Foreign("it is not a note".into()), Line::Legacy),
    }
}

fn verify(StoredLine { id, hash: stated, origin, earlier, content, .. }: StoredLine) -> Line {
    let Some(id) = NoteId::new(&id).filter(|id| !id.as_str().eq_ignore_ascii_case("readme")) else {
        return Line::Damaged(format!("`{id:.100}` is not a note id"));
    };
    if !stated.eq_ignore_ascii_case(&hash(id.as_str(), &content)) {
        return Line::Damaged(format!("the hash of note {id} does not match its content"));
    }
    match format::read(&SourceText::new(&content)) {
        Ok(record)
            if content.contains('\0') || format::write(&record).len() > MAX_CONTENT_BYTES =>
        {
            Line::Damaged(format!("note {id} is too long, or has a NUL character"))
        }
        Ok(record) => Line::Note(Box::new(Entry { id, record, origin, earlier })),
        Err(cause @ ReadError::Newer(_)) => Line::Newer(format!("note {id}: {cause}")),
        Err(cause) => Line::Damaged(format!("note {id}: {cause}")),
    }
}

fn hash(id: &str, content: &str) -> String {
    sha256(&format!("{id}\n{content}"))
}
