//! Reads a note, as this code wrote it or as a person or a formatter left it.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{Sketch, SymbolKind, SymbolName, Watch};
use strum::VariantArray;

use super::fields::{either, list, mapping, parsed, string, strings, time, word};
use super::yaml::{self, Fields, Value};
use super::{
    CONFLICT_START, FENCE, ReadError, VERSION, damaged, looks_like_conflict, normalize_text,
};
use crate::parts::PartRecord;
use crate::{
    AnchorRecord, Baseline, CheckKind, CheckRecord, Confirmation, Kind, NoteId, NoteRecord, Place,
    RepoPath, Rule, StoredAdditions, StoredFingerprint,
};

type Result<T> = std::result::Result<T, ReadError>;

pub fn read(text: &SourceText) -> Result<NoteRecord> {
    // To YAML, a stray carriage return ends a line too.
    let lines: Vec<&str> = text.as_str().lines().flat_map(|line| line.split('\r')).collect();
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

    for (slip, meant) in [("check", "checks"), ("anchor", "anchors")] {
        if let Some(value) = fields.take(slip) {
            return Err(damaged(value.line, format!("`{slip}` must be `{meant}`")));
        }
    }

    let unescaped = body[1..].iter().map(|line| {
        line.strip_prefix('\\').filter(|rest| looks_like_conflict(rest)).unwrap_or(line)
    });
    let (severity, confidence) = (word(&mut fields, "severity")?, word(&mut fields, "confidence")?);
    let implied = Kind::implied_by(severity.is_some(), confidence.is_some());
    let kind = word(&mut fields, "kind")?.unwrap_or(implied);
    Ok(NoteRecord {
        kind,
        severity,
        confidence,
        title: string(&mut fields, "title")?,
        author: string(&mut fields, "author")?,
        agent: string(&mut fields, "agent")?,
        suggestion: string(&mut fields, "suggestion")?,
        archived: either(&mut fields, "state", "archived", "active")?,
        supersedes: parsed(&mut fields, "supersedes", "a note's id", NoteId::new)?,
        created: time(&mut fields, "created")?,
        edited: time(&mut fields, "edited")?,
        edited_by: string(&mut fields, "edited-by")?,
        checks: checks(&mut fields, kind)?,
        anchors: list(&mut fields, "anchors", anchor)?,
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

/// Those in the list, and any that a person wrote beside it. On another kind of note, or with another
/// shape, such a key may be a team's own.
fn checks(fields: &mut Fields, kind: Kind) -> Result<Vec<CheckRecord>> {
    let (mut checks, mut rest) = (list(fields, "checks", check)?, fields.clone());
    let stray = questions(&mut rest).ok().filter(|it| kind == Kind::Constraint && !it.is_empty());
    if let Some((stray, shared)) = stray.and_then(|it| Some((it, rule(&mut rest, None).ok()?))) {
        *fields = rest;
        checks.extend(stray.into_iter().map(|(kind, value)| CheckRecord {
            rule: Rule { kind: Some(kind), value, ..shared.clone() },
            summary: None,
            baseline: None,
            unknown: Fields::default(),
        }));
    }
    Ok(checks)
}

fn check(value: Value) -> Result<CheckRecord> {
    let line = value.line;
    let mut fields = mapping(value)?;
    let mut asked = questions(&mut fields)?;
    let rule = rule(&mut fields, asked.pop())?;
    let summary = string(&mut fields, "summary")?;
    let baseline = fields.take("baseline").map(mapping).transpose()?.map(baseline).transpose()?;
    if !asked.is_empty() || rule.kind.is_none() && fields.0.is_empty() {
        return Err(damaged(line, "a check needs exactly one key such as `grep` or `never-calls`"));
    }
    Ok(CheckRecord { rule, summary, baseline, unknown: fields })
}

fn questions(fields: &mut Fields) -> Result<Vec<(CheckKind, String)>> {
    let mut asked = Vec::new();
    for &kind in CheckKind::VARIANTS {
        for key in [kind.to_string(), kind.to_string().replace('-', "_")] {
            let value = match kind {
                CheckKind::Layers => {
                    Some(strings(fields, &key)?.join(",")).filter(|it| !it.is_empty())
                }
                _ => string(fields, &key)?,
            };
            asked.extend(value.map(|value| (kind, value)));
        }
    }
    Ok(asked)
}

fn rule(fields: &mut Fields, question: Option<(CheckKind, String)>) -> Result<Rule> {
    let (kind, value) = question.unzip();
    Ok(Rule {
        kind,
        value: value.unwrap_or_default(),
        scope: strings(fields, "scope")?,
        except: strings(fields, "except")?,
        direct: either(fields, "direct", "true", "false")?,
        each: word(fields, "for-each")?.or(word(fields, "for_each")?),
        matching: strings(fields, "matching")?,
    })
}

fn baseline(mut fields: Fields) -> Result<Baseline> {
    Ok(Baseline {
        at: time(&mut fields, "at")?,
        found: parsed(&mut fields, "found", "a number", |text| text.parse().ok())?.unwrap_or(0),
        files: strings(&mut fields, "files")?,
        means: strings(&mut fields, "means")?,
        accepted: strings(&mut fields, "accepted")?,
        unknown: fields,
    })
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
    let watches_all = either(&mut confirmed, "watch", "all", "default")?;
    let watch = if watches_all { Watch::All } else { Watch::Default };
    let confirmed =
        if confirmed.0.is_empty() { None } else { Some(confirmation(confirmed, line)?) };
    Ok(AnchorRecord { place, watch, confirmed, unknown: fields })
}

/// A name that a person wrote may have no prefix. Any kind will do, as names are matched first.
fn symbol_name(text: &str) -> SymbolName {
    text.parse().unwrap_or_else(|_| {
        let (name, ordinal) = SymbolName::split_ordinal(text);
        SymbolName {
            kind: SymbolKind::Function,
            qualified: name.to_owned(),
            ordinal: ordinal.unwrap_or(1),
        }
    })
}

fn confirmation(mut fields: Fields, line: u32) -> Result<Confirmation> {
    const AS_WRITTEN: &str = "as ShadowGraph wrote it";
    let fingerprint = parsed(&mut fields, "fingerprint", AS_WRITTEN, |text| text.parse().ok())?;
    let mut digest = |key| parsed(&mut fields, key, AS_WRITTEN, |text| text.parse().ok());
    let additions = StoredAdditions {
        tidied: digest("tidied")?,
        surroundings: digest("surroundings")?,
        elsewhere: digest("elsewhere")?,
        has_public_owner: parsed(&mut fields, "owner", "`public` or `other`", |it| {
            (it == "public" || it == "other").then_some(it == "public")
        })?,
    };
    Ok(Confirmation {
        by: string(&mut fields, "by")?,
        at: time(&mut fields, "at")?,
        name: string(&mut fields, "as")?,
        fingerprint: fingerprint
            .map(|plain| StoredFingerprint { additions, ..plain })
            .ok_or_else(|| damaged(line, "`confirmed` has no `fingerprint`"))?,
        soundness: word(&mut fields, "errors")?.unwrap_or_default(),
        sketch: parsed(&mut fields, "sketch", AS_WRITTEN, |text| {
            Sketch::from_bytes(&BASE64_URL_SAFE_NO_PAD.decode(text).ok()?)
        })?,
        lookalikes: parsed(&mut fields, "lookalikes", AS_WRITTEN, |text| text.parse().ok())?
            .unwrap_or_default(),
        namesakes: parsed(&mut fields, "namesakes", AS_WRITTEN, |text| text.parse().ok())?,
        bearings: parsed(&mut fields, "bearings", AS_WRITTEN, |text| text.parse().ok())?,
        part: Some(PartRecord {
            within: list(&mut fields, "within", anchor)?,
            rivals: parsed(&mut fields, "rivals", AS_WRITTEN, |text| text.parse().ok())?,
            siblings: parsed(&mut fields, "siblings", AS_WRITTEN, |text| text.parse().ok())?,
            passage: parsed(&mut fields, "passage", AS_WRITTEN, |text| text.parse().ok())?,
            identity: parsed(&mut fields, "identity", AS_WRITTEN, |text| text.parse().ok())?,
            setting: parsed(&mut fields, "setting", AS_WRITTEN, |text| text.parse().ok())?,
        })
        .filter(|part| *part != PartRecord::default())
        .map(Box::new),
        unknown: fields,
    })
}
