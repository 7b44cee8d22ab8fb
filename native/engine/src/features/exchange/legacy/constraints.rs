//! The earlier ShadowGraph's constraints, which it stored as JSON and never validated.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use shadowgraph_notes::Severity;

use crate::api::{CheckKind, NewCheck};

pub(super) struct Constraint {
    pub text: String,
    pub severity: Severity,
    pub checks: Vec<NewCheck>,
    /// The id of its code node, which outlives the edge to it.
    pub code: Option<String>,
    pub remarks: Vec<String>,
}

impl Constraint {
    /// Content that is not such JSON is taken for the rule itself.
    pub fn parse(content: &str) -> Self {
        let fields: Value = serde_json::from_str(content).unwrap_or_default();
        let field = |key: &str| fields[key].as_str().map(str::trim).filter(|it| !it.is_empty());
        let text = field("rule").unwrap_or(content).to_owned();
        let mut remarks = Vec::new();
        let severity = field("severity").and_then(severity).unwrap_or_else(|| {
            let given = &fields["severity"];
            remarks.extend(
                (!given.is_null()).then(|| format!("its severity {given} is taken as medium")),
            );
            Severity::Medium
        });
        let is_prohibition = field("type").is_some_and(|it| it.eq_ignore_ascii_case("forbidden"));
        let checks = if is_prohibition {
            quoted_text_checks(&text, CheckKind::GrepAbsent)
        } else {
            Vec::new()
        };
        if is_prohibition && checks.is_empty() {
            remarks.push("it quotes no text to forbid, so it has no check".into());
        }
        let code = field("file_path").zip(field("symbol_name")).map(|(file, symbol)| {
            let kind = if symbol.contains(':') { "" } else { "function:" };
            format!("code:{}:{kind}{symbol}", file.replace('\\', "/"))
        });
        Self { text, severity, checks, code, remarks }
    }
}

/// A search of that kind for each text that a rule quotes, as in `Never use 'float('`.
pub fn quoted_text_checks(rule: &str, kind: CheckKind) -> Vec<NewCheck> {
    let check = |text| NewCheck { kind, value: regex::escape(text), ..NewCheck::default() };
    quoted_texts(rule).into_iter().map(check).collect()
}

fn severity(word: &str) -> Option<Severity> {
    match word.to_ascii_lowercase().as_str() {
        "warn" => Some(Severity::Medium),
        "fatal" | "blocker" => Some(Severity::Critical),
        word => word.parse().ok(),
    }
}

/// The first quoted text, and those listed with it. A later one is often what to use instead.
fn quoted_texts(rule: &str) -> Vec<&str> {
    // An apostrophe inside a word opens and closes nothing.
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\B'(.+?)'(?:\b{end-half})|"([^"]+)"|`([^`]+)`"#)
            .expect("the pattern is valid")
    });
    let (mut texts, mut last_end) = (Vec::new(), None);
    for found in QUOTED.captures_iter(rule) {
        let (whole, (_, [text])) = (found.get_match(), found.extract());
        let gap = &rule[last_end.unwrap_or(whole.start())..whole.start()];
        if !gap.split([' ', ',', '/']).all(|word| matches!(word, "" | "or" | "and" | "nor")) {
            break;
        }
        texts.extend(Some(text).filter(|text| !text.trim().is_empty()));
        last_end = Some(whole.end());
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_rule_forbids_becomes_a_check() {
        let cases: [(&str, &[&str]); 6] = [
            ("Never use 'float(' for money", &["float("]),
            ("Don't call 'eval', it's unsafe", &["eval"]),
            (r#"No "eval(", 'exec(' or `compile(`"#, &["eval(", "exec(", "compile("]),
            ("Never 'print(': use 'log.info(' instead", &["print("]),
            (r#"No "open('x')" here"#, &["open('x')"]),
            ("Don't touch the users' rows", &[]),
        ];
        for (rule, texts) in cases {
            assert_eq!(quoted_texts(rule), texts, "{rule}");
        }
    }
}
