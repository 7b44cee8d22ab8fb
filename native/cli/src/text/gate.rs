//! The gate's verdict.

use shadowgraph_engine::api::{CallStep, Effect, GateStatus, Verdict, Violation};

use super::page::{Line, Page};
use super::style::{self, BAD, DOUBT, FAINT, GOOD, ID, MARK, PLAIN, STRONG};
use super::wording::{count, short_commit};

pub fn verdict(page: &mut Page, verdict: &Verdict) {
    let mut groups: Vec<Vec<&Violation>> = Vec::new();
    for violation in &verdict.violations {
        let key = |it: &Violation| (it.id.clone(), it.effect, it.inherited);
        match groups.iter_mut().find(|group| key(group[0]) == key(violation)) {
            Some(group) => group.push(violation),
            None => groups.push(vec![violation]),
        }
    }
    for group in &groups {
        constraint(page, group);
        page.gap();
    }
    page.line(summary(verdict));
}

pub fn summary(verdict: &Verdict) -> Line {
    let (style, word) = match verdict.status {
        GateStatus::Pass => (GOOD, "Passed"),
        GateStatus::Warn => (DOUBT, "Passed with warnings"),
        GateStatus::Fail => (BAD, "Failed"),
    };
    let inherited = verdict.violations.iter().filter(|each| each.inherited).count();
    let mut parts = vec![format!("{} checked", count(verdict.constraints, "constraint"))];
    parts.push(count(verdict.violations.len() - inherited, "violation"));
    if let Some(base) = &verdict.base {
        parts[1] += &format!(" since {}", short_commit(base));
        parts.extend((inherited > 0).then(|| format!("{inherited} inherited")));
    }
    Line::new(style.bold(), word).then(PLAIN, format_args!(": {}", parts.join(", ")))
}

/// The calls by which an offence comes about.
pub fn path(page: &mut Page, indent: usize, steps: &[CallStep]) {
    let rows = steps.iter().map(|step| {
        [Line::new(FAINT, "→ ").then(PLAIN, &step.name), style::location(&step.file, step.line)]
    });
    page.table(indent, rows);
}

/// Violations of one note, with one effect.
fn constraint(page: &mut Page, violations: &[&Violation]) {
    let first = violations[0];
    let effect = match first.effect {
        _ if first.inherited => Line::new(MARK, "inherited"),
        Effect::Fail => Line::new(BAD.bold(), "fail"),
        Effect::Warn => Line::new(DOUBT.bold(), "warn"),
        Effect::Inform => Line::new(MARK, "info"),
    };
    page.line(effect.field(ID, &first.id).field(PLAIN, first.severity));
    let margin = Line::new(FAINT, "  │").then(PLAIN, " ");
    if let Some(title) = first.note.as_ref().and_then(|note| note.title.as_ref()) {
        page.quote(&margin, STRONG, title);
    }
    page.quote(&margin, PLAIN, &first.text);
    let mut hints = Vec::new();
    for Violation { offence, hint, effect, .. } in violations {
        let place = Line::indent(2).join(style::location(&offence.file, offence.line));
        page.line(place.then(PLAIN, format_args!(": {}", offence.message)));
        path(page, 4, &offence.path);
        if *effect != Effect::Inform && !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    hints.into_iter().for_each(|hint| page.hint(hint));
}
