//! Reads a note, as this code wrote it or as a person or a formatter left it.

use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{Sketch, SymbolKind, SymbolName, Watch};
use strum::VariantNames;

use super::yaml::{self, Content, Fields, Value};
use super::{
    CONFLICT_START, FENCE, ReadError, VERSION, damaged, looks_like_conflict, normalize_text,
};
use crate::{AnchorRecord, Confirmation, Kind, NoteRecord, Place, RepoPath};

type Result<T> = std::result::Result<T, ReadError>;

pub fn read(text: &SourceText) -> Result<NoteRecord> {
    let lines: Vec<&str> = text.as_str().lines().collect();
    if let Some(index) = lines.iter().position(|line| line.starts_with(CONFLICT_START)) {
        return Err(ReadError::Conflicted { line: index as u32 + 1 });
    }
    let is_fence = |line: &&str| line.trim_end() == FENCE;
    let open = lines
        .iter()
        .position(|line| !line.trim().is_empty())
        .filter(|&first| is_fence(&lines[first]));
    let open = open.ok_or_else(|| damaged(1, "it does not start with a `---` line"))?;
    let length = lines[open + 1..].iter().position(is_fence);
    let (front, body) =
        lines[open + 1..].split_at(length.ok_or_else(|| {
            damaged(open as u32 + 1, "its front matter has no closing `---` line")
        })?);

    // A later format may not even be YAML that this code can read.
    let version = front.iter().find_map(|line| line.strip_prefix("format:")?.trim().parse().ok());
    reject_newer(version)?;
    let mut fields = yaml::parse(&front.join("\n"), open as u32 + 2)?
        .map_or_else(|| Ok(Fields::default()), mapping)?;
    reject_newer(parsed(&mut fields, "format", "a number", |text| text.parse().ok())?)?;

    let unescaped =
        body[1..].iter().map(|line| if looks_like_conflict(line) { &line[1..] } else { line });
    Ok(NoteRecord {
        kind: word(&mut fields, "kind")?.unwrap_or(Kind::Thought),
        severity: word(&mut fields, "severity")?,
        title: string(&mut fields, "title")?,
        author: string(&mut fields, "author")?,
        created: time(&mut fields, "created")?,
        edited: time(&mut fields, "edited")?,
        anchors: match fields.take("anchors") {
            Some(Value { content: Content::List(items), .. }) => {
                items.into_iter().map(anchor).collect::<Result<_>>()?
            }
            Some(other) => return Err(damaged(other.line, "`anchors` must be a list")),
            None => Vec::new(),
        },
        text: normalize_text(&unescaped.collect::<Vec<_>>().join("\n")),
        unknown: fields,
        comments: front.iter().filter_map(|line| comment(line)).collect(),
    })
}

/// Comments move to the top, since the lines that they stood by are written anew.
fn comment(line: &str) -> Option<String> {
    let line = line.trim();
    let before_hash = line.split(" #").next().unwrap_or_default();
    let is_quoted = before_hash.contains(": \"") || before_hash.contains(": '");
    let after_value = line.rfind(['"', '\'']).filter(|_| is_quoted).unwrap_or_default();
    let start =
        if line.starts_with('#') { 0 } else { after_value + line[after_value..].find(" #")? + 1 };
    Some(line[start..].to_owned())
}

fn reject_newer(version: Option<u32>) -> Result<()> {
    version
        .filter(|&version| version > VERSION)
        .map_or(Ok(()), |version| Err(ReadError::Newer(version)))
}

fn anchor(value: Value) -> Result<AnchorRecord> {
    let line = value.line;
    let mut fields = mapping(value)?;
    let mut path = |key| {
        parsed(&mut fields, key, "a path inside the workspace", |text| {
            RepoPath::new(text).filter(|path| !path.is_root())
        })
    };
    let (file, folder) = (path("file")?, path("folder")?);
    let place = match (file, folder, string(&mut fields, "symbol")?) {
        (Some(file), None, Some(symbol)) => Place::Symbol(file, symbol_name(&symbol)),
        (Some(file), None, None) => Place::File(file),
        (None, Some(folder), None) => Place::Folder(folder),
        _ => {
            return Err(damaged(
                line,
                "an anchor needs a `file`, with or without a `symbol`, or else a `folder`",
            ));
        }
    };
    let mut confirmed = fields.take("confirmed").map(mapping).transpose()?.unwrap_or_default();
    let read_watch = |text: &str| {
        [("all", Watch::All), ("default", Watch::Default)]
            .into_iter()
            .find(|(word, _)| text.eq_ignore_ascii_case(word))
    };
    let watch = parsed(&mut confirmed, "watch", "`all` or `default`", read_watch)?
        .map_or(Watch::Default, |(_, watch)| watch);
    let confirmed =
        if confirmed.0.is_empty() { None } else { Some(confirmation(confirmed, line)?) };
    Ok(AnchorRecord { place, watch, confirmed, unknown: fields })
}

/// A name that a person wrote may have no prefix. Any kind will do, as names are matched first.
fn symbol_name(text: &str) -> SymbolName {
    text.parse().unwrap_or_else(|_| SymbolName {
        kind: SymbolKind::Function,
        qualified: text.to_owned(),
        ordinal: 1,
    })
}

fn confirmation(mut fields: Fields, line: u32) -> Result<Confirmation> {
    const AS_WRITTEN: &str = "as ShadowGraph wrote it";
    let fingerprint = parsed(&mut fields, "fingerprint", AS_WRITTEN, |text| text.parse().ok())?;
    Ok(Confirmation {
        by: string(&mut fields, "by")?,
        at: time(&mut fields, "at")?,
        name: string(&mut fields, "as")?,
        fingerprint: fingerprint
            .ok_or_else(|| damaged(line, "`confirmed` has no `fingerprint`"))?,
        soundness: word(&mut fields, "errors")?.unwrap_or_default(),
        sketch: parsed(&mut fields, "sketch", AS_WRITTEN, |text| {
            Sketch::from_bytes(&BASE64_URL_SAFE_NO_PAD.decode(text).ok()?)
        })?,
        lookalikes: parsed(&mut fields, "lookalikes", AS_WRITTEN, |text| text.parse().ok())?
            .unwrap_or_default(),
        namesakes: parsed(&mut fields, "namesakes", AS_WRITTEN, |text| text.parse().ok())?,
        unknown: fields,
    })
}

fn mapping(value: Value) -> Result<Fields> {
    match value.content {
        Content::Map(fields) => Ok(fields),
        _ => Err(damaged(value.line, "expected `key: value` lines here")),
    }
}

fn parsed<T>(
    fields: &mut Fields,
    key: &str,
    expected: &str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>> {
    let Some(value) = fields.take(key) else { return Ok(None) };
    let parsed = if let Content::Scalar { text, .. } = &value.content { parse(text) } else { None };
    parsed.map(Some).ok_or_else(|| damaged(value.line, format!("`{key}` must be {expected}")))
}

fn string(fields: &mut Fields, key: &str) -> Result<Option<String>> {
    parsed(fields, key, "text", |text| Some(text.to_owned()))
}

fn word<T: FromStr + VariantNames>(fields: &mut Fields, key: &str) -> Result<Option<T>> {
    parsed(fields, key, &format!("one of {}", T::VARIANTS.join(", ")), |text| {
        text.trim().parse().ok()
    })
}

/// A time without a zone is in UTC.
fn time(fields: &mut Fields, key: &str) -> Result<Option<Timestamp>> {
    let civil = |text: &str| TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    parsed(fields, key, "a time such as 2026-01-31T09:00:00Z", |text| {
        text.parse().ok().or_else(|| civil(text))
    })
}
