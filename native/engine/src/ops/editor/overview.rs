//! All notes with what needs review first, and the places where they need it.

use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::text::SourceText;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::concerns::{explain, is_amiss};
use crate::anchors::{PlacedNote, Placement};
use crate::api::{
    AnchoredNote, Concern, Effect, FileProblem, NoParams, NoteProblem, NoteRequest, Overview,
    Range, Severity, State, Status,
};
use crate::target::Target;
use crate::view::View;
use crate::{Result, Workspace};

impl Workspace {
    pub fn note(&mut self, request: NoteRequest) -> Result<AnchoredNote> {
        self.peek(|view| view.assess(&view.placed_note(&request.id)?, None))
    }

    pub fn overview(&mut self, _: NoParams) -> Result<Overview> {
        self.peek(|view| {
            let mut notes = Vec::new();
            let mut problems: Vec<_> = view.notes.unreadable.iter().map(unreadable).collect();
            for placed in view.all_placed_notes()? {
                let assessed = view.assess(&placed, None)?;
                problems.extend(view.problems_of(&placed, &assessed));
                notes.push(assessed);
            }
            notes.sort_by(|left, right| order(left).cmp(&order(right)));
            Ok(Overview { notes, problems })
        })
    }
}

pub(super) fn order(AnchoredNote { note, concern, .. }: &AnchoredNote) -> impl Ord {
    let urgency = concern.map(|concern| (concern, note.severity.is_none(), note.severity));
    (urgency.is_none(), urgency, &note.file, note.symbol.is_some(), note.line.unwrap_or(u32::MAX))
}

fn unreadable(problem: &FileProblem) -> NoteProblem {
    NoteProblem {
        id: None,
        concern: None,
        effect: Effect::Fail,
        file: problem.file.clone(),
        range: columns(problem.line.unwrap_or(1), 1, 1),
        message: format!("This note cannot be read: {}. {}", problem.reason, problem.hint),
        path: Vec::new(),
    }
}

impl View<'_> {
    fn problems_of(&self, placed: &PlacedNote, assessed: &AnchoredNote) -> Vec<NoteProblem> {
        let note = &assessed.note;
        let problem = |concern, effect, (file, range), message| NoteProblem {
            id: Some(note.id.clone()),
            concern: Some(concern),
            effect,
            file,
            range,
            message,
            path: Vec::new(),
        };
        if let Some(conflict) = &note.conflict {
            let (place, reason) = (self.saved_line(&note.path, conflict.line), &assessed.reason);
            let reason = reason.clone().unwrap_or_default();
            return vec![problem(Concern::Conflicted, Effect::Fail, place, reason)];
        }
        if note.state != State::Active {
            return Vec::new();
        }
        // As in the gate: only a constraint fails or warns.
        let gravity = match note.severity {
            Some(Severity::Critical) => Effect::Fail,
            Some(Severity::High) => Effect::Warn,
            _ => Effect::Inform,
        };
        let place_of = |anchor: Option<&Placement>| {
            let in_code = anchor.and_then(|anchor| self.range_of(anchor));
            in_code.unwrap_or_else(|| self.saved_line(&note.path, 1))
        };
        let mut problems = Vec::new();
        for anchor in placed.anchors.iter().filter(|anchor| anchor.status >= Status::Stale) {
            let (concern, effect) = match anchor.status {
                _ if note.violated && note.checks.is_empty() => (Concern::Violated, gravity),
                Status::Stale => (Concern::Stale, Effect::Inform),
                _ => (Concern::Orphaned, Effect::Inform),
            };
            let reason = anchor.reason.clone().unwrap_or_default();
            problems.push(problem(concern, effect, place_of(Some(anchor)), reason));
        }
        for check in note.checks.iter().filter(|check| is_amiss(check)) {
            let home = || place_of(placed.anchors.first());
            if !note.violated || check.offences.is_empty() {
                let effect = if check.holds.is_none() { gravity } else { Effect::Inform };
                problems.push(problem(Concern::Drifted, effect, home(), explain(check)));
                continue;
            }
            problems.extend(check.offences.iter().map(|offence| {
                let place = match offence.file == note.path {
                    true => home(),
                    false => self.saved_line(&offence.file, offence.line),
                };
                let found = problem(Concern::Violated, gravity, place, offence.message.clone());
                NoteProblem { path: offence.path.clone(), ..found }
            }));
        }
        problems
    }

    /// The symbol's name, or else the top of its file.
    fn range_of(&self, anchor: &Placement) -> Option<(String, Range)> {
        let path = anchor.place.path();
        match &anchor.target {
            Some(Target::Symbol(table, index)) => {
                Some((path.to_string(), table.located(*index).name_range))
            }
            _ => self.is_file(path).then(|| (path.to_string(), columns(1, 1, 1))),
        }
    }

    /// The text of a line of the saved file, wherever unsaved edits have moved it.
    fn saved_line(&self, file: &str, line: u32) -> (String, Range) {
        let range = || {
            let path = RepoPath::new(file)?;
            let saved = self.saved().text(&path).ok()?;
            let (text, line) = match self.buffer(&path) {
                Some(unsaved) => (unsaved, follow_line(&saved, unsaved, line)),
                None => (&saved, line),
            };
            let text = text.lines(line, line);
            let width = |text: &str| text.encode_utf16().count() as u32;
            let end = width(text.trim_end()) + 1;
            Some(columns(line, end - width(text.trim()), end))
        };
        (file.to_owned(), range().unwrap_or(columns(line, 1, 1)))
    }
}

/// A line that was itself edited is the most similar one of those that replaced it.
pub(super) fn follow_line(before: &SourceText, after: &SourceText, line: u32) -> u32 {
    let row = line.saturating_sub(1) as usize;
    let [before, after] = [before, after].map(|text| text.as_str().lines().collect::<Vec<_>>());
    let operations = capture_diff_slices(Algorithm::Myers, &before, &after);
    let mut spans = operations.iter().map(|each| each.as_tag_tuple());
    let found = match spans.find(|(_, old, _)| old.contains(&row)) {
        Some((DiffTag::Equal, old, new)) => new.start + row - old.start,
        Some((_, _, new)) => {
            let likeness = |at: usize| strsim::sorensen_dice(before[row], after[at]);
            let rows = new.clone().rev().map(|at| (likeness(at), at));
            rows.max_by(|left, right| left.0.total_cmp(&right.0)).map_or(new.start, |(_, at)| at)
        }
        None => row,
    };
    found as u32 + 1
}

fn columns(line: u32, column: u32, end_column: u32) -> Range {
    Range { line, column, end_line: line, end_column }
}
