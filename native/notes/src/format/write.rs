//! Writes a note so that git can merge it.
//!
//! Git merges two changes to a file unless they touch or are on neighbouring lines. So between
//! any two parts that change separately stands a line that never changes: `format`, `author`,
//! `created`, `confirmed:`, `baseline:`, or a blank one.

use std::fmt::Display;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use shadowgraph_syntax::Watch;

use super::yaml::{Fields, string, write_field};
use super::{FENCE, VERSION, looks_like_conflict};
use crate::parts::PartRecord;
use crate::{AnchorRecord, CheckRecord, NoteRecord, Place, Soundness, StoredAdditions};

pub fn write(note: &NoteRecord) -> String {
    let mut out = format!("{FENCE}\n");
    note.comments.iter().for_each(|comment| out.extend([comment, "\n"]));
    field(&mut out, "title", note.title.as_deref().map(string));
    field(&mut out, "format", Some(VERSION));
    field(&mut out, "kind", Some(note.kind));
    field(&mut out, "severity", note.severity);
    field(&mut out, "confidence", note.confidence);
    field(&mut out, "author", note.author.as_deref().map(string));
    field(&mut out, "agent", note.agent.as_deref().map(string));
    field(&mut out, "suggestion", note.suggestion.as_deref().map(string));
    field(&mut out, "supersedes", note.supersedes.as_ref().map(|id| string(id.as_str())));
    field(&mut out, "state", note.archived.then_some("archived"));
    field(&mut out, "created", note.created);
    field(&mut out, "edited", note.edited);
    field(&mut out, "edited-by", note.edited_by.as_deref().map(string));
    out.push('\n');
    for (key, value) in &note.unknown.0 {
        write_field(&mut out, 0, key, value);
        out.push('\n');
    }
    out.push_str(if note.checks.is_empty() { "" } else { "checks:\n" });
    note.checks.iter().for_each(|each| check(&mut out, each));
    out.push_str(if note.anchors.is_empty() { "anchors: []\n" } else { "anchors:\n" });
    note.anchors.iter().for_each(|each| anchor(&mut out, each));
    out.extend([FENCE, "\n\n"]);
    for line in note.text.lines() {
        out.extend([if looks_like_conflict(line) { "\\" } else { "" }, line, "\n"]);
    }
    out
}

fn check(out: &mut String, CheckRecord { rule, summary, baseline, unknown: others }: &CheckRecord) {
    let start = out.len();
    if let Some(kind) = rule.kind {
        field(out, &format!("    {kind}"), Some(string(&rule.value)));
    }
    unknown(out, 4, others);
    field(out, "    direct", rule.direct.then_some(true));
    field(out, "    for-each", rule.each);
    list(out, "    matching", &rule.matching);
    list(out, "    scope", &rule.scope);
    list(out, "    except", &rule.except);
    field(out, "    summary", summary.as_deref().map(string));
    out.push_str("    baseline:\n");
    out.replace_range(start..start + 4, "  - ");
    if let Some(baseline) = baseline {
        field(out, "      at", baseline.at);
        field(out, "      found", Some(baseline.found));
        list(out, "      files", &baseline.files);
        list(out, "      means", &baseline.means);
        list(out, "      accepted", &baseline.accepted);
        unknown(out, 6, &baseline.unknown);
    }
    out.push('\n');
}

fn list(out: &mut String, key: &str, items: &[String]) {
    let indent = key.len() - key.trim_start().len();
    out.extend((!items.is_empty()).then(|| format!("{key}:\n")));
    out.extend(items.iter().map(|item| format!("{:indent$}  - {}\n", "", string(item))));
}

fn anchor(out: &mut String, anchor: &AnchorRecord) {
    let key = if matches!(anchor.place, Place::Folder(_)) { "  - folder" } else { "  - file" };
    field(out, key, Some(string(anchor.place.path().as_str())));
    field(out, "    symbol", anchor.place.symbol().map(|name| string(&name.to_string())));
    unknown(out, 4, &anchor.unknown);
    out.push_str("    confirmed:\n");
    field(out, "      watch", (anchor.watch == Watch::All).then_some("all"));
    if let Some(confirmed) = &anchor.confirmed {
        field(out, "      by", confirmed.by.as_deref().map(string));
        field(out, "      at", confirmed.at);
        field(out, "      as", confirmed.name.as_deref().map(string));
        field(out, "      fingerprint", Some(string(&confirmed.fingerprint.to_string())));
        let StoredAdditions { tidied, surroundings, elsewhere, has_public_owner } =
            confirmed.fingerprint.additions;
        for (key, digest) in
            [("tidied", tidied), ("surroundings", surroundings), ("elsewhere", elsewhere)]
        {
            field(out, &format!("      {key}"), digest.map(|it| string(&it.to_string())));
        }
        let owner = has_public_owner.map(|is_public| if is_public { "public" } else { "other" });
        field(out, "      owner", owner);
        field(
            out,
            "      errors",
            Some(confirmed.soundness).filter(|each| *each != Soundness::Sound),
        );
        field(
            out,
            "      sketch",
            confirmed
                .sketch
                .map(|sketch| string(&BASE64_URL_SAFE_NO_PAD.encode(sketch.to_bytes()))),
        );
        let lookalikes = Some(&confirmed.lookalikes).filter(|_| anchor.place.part().is_none());
        field(out, "      lookalikes", lookalikes.map(|each| string(&each.to_string())));
        field(
            out,
            "      namesakes",
            confirmed.namesakes.as_ref().map(|namesakes| string(&namesakes.to_string())),
        );
        let bearings = confirmed.bearings.as_ref().map(|it| string(&it.to_string()));
        field(out, "      bearings", bearings);
        confirmed.part.iter().for_each(|each| part(out, each));
        unknown(out, 6, &confirmed.unknown);
    }
    out.push('\n');
}

fn part(out: &mut String, part: &PartRecord) {
    let PartRecord { within, rivals, siblings, passage, identity, setting } = part;
    field(out, "      rivals", rivals.as_ref().map(|rivals| string(&rivals.to_string())));
    field(out, "      siblings", siblings.as_ref().map(|siblings| string(&siblings.to_string())));
    field(out, "      passage", passage.as_ref().map(|passage| string(&passage.to_string())));
    field(out, "      identity", identity.as_ref().map(|identity| string(&identity.to_string())));
    field(out, "      setting", setting.as_ref().map(|setting| string(&setting.to_string())));
    out.push_str(if within.is_empty() { "" } else { "      within:\n" });
    let mut holders = String::new();
    within.iter().for_each(|holder| anchor(&mut holders, holder));
    let lines = holders.lines().filter(|line| !line.is_empty());
    out.extend(lines.flat_map(|line| ["      ", line, "\n"]));
}

fn field(out: &mut String, key: &str, value: Option<impl Display>) {
    out.extend(value.map(|value| format!("{key}: {value}\n")));
}

fn unknown(out: &mut String, indent: usize, fields: &Fields) {
    fields.0.iter().for_each(|(key, value)| write_field(out, indent, key, value));
}
