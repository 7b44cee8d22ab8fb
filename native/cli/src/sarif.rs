//! The gate's verdict as a SARIF 2.1.0 log. Each constraint is a rule.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use shadowgraph_engine::api::{CallStep, Effect, Verdict, Violation};

use crate::text::wording;

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(verdict: &Verdict) -> Value {
    let mut rules: Vec<&Violation> = verdict.violations.iter().collect();
    rules.sort_by_key(|each| &each.id);
    rules.dedup_by_key(|each| &each.id);
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "ShadowGraph",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.into_iter().map(rule).collect::<Value>(),
            }},
            "results": verdict.violations.iter().map(|each| result(verdict, each)).collect::<Value>(),
        }],
    })
}

fn rule(violation: &Violation) -> Value {
    let text = if violation.text.is_empty() { &violation.offence.message } else { &violation.text };
    let title = violation.note.as_ref().and_then(|note| note.title.as_deref());
    json!({
        "id": violation.id,
        "shortDescription": message(title.or(text.lines().next()).unwrap_or_default()),
        "fullDescription": message(text),
        "properties": { "severity": violation.severity },
    })
}

fn result(verdict: &Verdict, violation: &Violation) -> Value {
    let location = |file: &str, line: u32| {
        let uri =
            utf8_percent_encode(&wording::in_checkout(verdict, file), ESCAPED_IN_PATHS).to_string();
        json!({ "physicalLocation": {
            "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" },
            "region": { "startLine": line },
        }})
    };
    let offence = &violation.offence;
    let mut result = json!({
        "ruleId": violation.id,
        "level": match violation.effect {
            Effect::Fail => "error",
            Effect::Warn => "warning",
            Effect::Inform => "note",
        },
        "message": message(&wording::explanation(violation)),
        "locations": [location(&offence.file, offence.line)],
    });
    if verdict.base.is_some() {
        result["baselineState"] = if violation.inherited { "unchanged" } else { "new" }.into();
    }
    if !offence.path.is_empty() {
        let step = |CallStep { name, file, line }: &CallStep| {
            let mut location = location(file, *line);
            location["message"] = message(&format!("calls {name}"));
            json!({ "location": location })
        };
        let steps: Value = offence.path.iter().map(step).collect();
        result["codeFlows"] = json!([{ "threadFlows": [{ "locations": steps }] }]);
    }
    result
}

/// Even in plain text, SARIF reads `[text](target)` as a link and `{0}` as a placeholder.
fn message(text: &str) -> Value {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '[' | ']' | '\\' => escaped.push('\\'),
            '{' | '}' => escaped.push(character),
            _ => {}
        }
        escaped.push(character);
    }
    json!({ "text": escaped })
}
