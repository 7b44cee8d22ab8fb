//! What a change touches.

use anstyle::Style;
use shadowgraph_engine::api::{
    Change, ChangedSymbol, Direction, FileProblem, GraphNode, Impact, ImpactNote,
};

use super::card::card;
use super::notes::next_steps;
use super::page::{Line, Page};
use super::style::{self, BAD, DOUBT, FAINT, GOOD, MARK, PATH, PLAIN, STRONG};
use super::tree::Forest;
use super::wording::{LIST_ALL, heading, short_commit};

pub const UNCOMPARED: &str = "What changed in these files, and what that reaches, is not listed.";

pub fn impact(page: &mut Page, impact: &Impact) {
    let since = impact.base.as_deref().map(|base| format!(" since {}", short_commit(base)));
    let since = since.unwrap_or_default();
    let changes = impact.changed.len() + impact.other_files.len();
    if changes == 0 && impact.uncompared.is_empty() && impact.notes.is_empty() {
        return page.say(PLAIN, format_args!("No code has changed{since}, formatting aside."));
    }
    uncompared(page, &impact.uncompared);
    page.say(STRONG, format_args!("Changed{since} ({changes})"));
    let files = impact
        .other_files
        .iter()
        .map(|file| [Line::new(DOUBT, "changed"), Line::new(FAINT, "file"), Line::new(PATH, file)]);
    page.table(2, impact.changed.iter().map(changed_row).chain(files));

    dependents(page, impact);

    page.gap();
    page.say(STRONG, heading("Tests", impact.tests.len(), impact.total_tests));
    page.table(2, impact.tests.iter().map(test_row));

    notes(page, &impact.notes);
    if impact.truncated {
        page.hint(format_args!("Only the nearest dependents and tests are listed. {LIST_ALL}"));
    }
}

/// It comes first, because it puts every count below in doubt.
fn uncompared(page: &mut Page, files: &[FileProblem]) {
    if files.is_empty() {
        return;
    }
    page.say(STRONG, format_args!("Not compared ({})", files.len()));
    for FileProblem { file, line, reason, hint } in files {
        let place = line.map_or_else(|| Line::new(PATH, file), |line| style::location(file, line));
        let label = Line::indent(2).join(place).then(DOUBT, " could not be compared: ");
        page.labelled(label, PLAIN, &format!("{reason}. {hint}"));
    }
    page.say(DOUBT, UNCOMPARED);
    page.gap();
}

fn changed_row(symbol: &ChangedSymbol) -> [Line; 3] {
    let location = style::location(&symbol.file, symbol.line)
        .field_if(symbol.test, MARK, "test")
        .field(FAINT, symbol.was.as_ref().map(|was| format!("was {was}")).unwrap_or_default());
    [Line::new(change_style(symbol.change), symbol.change), style::symbol(&symbol.symbol), location]
}

fn change_style(change: Change) -> Style {
    match change {
        Change::Added => GOOD,
        Change::Modified => DOUBT,
        Change::Moved => MARK,
        Change::Removed => BAD,
    }
}

fn dependents(page: &mut Page, impact: &Impact) {
    page.gap();
    page.say(STRONG, heading("Dependents", impact.dependents.len(), impact.total_dependents));
    let mut forest = Forest::new(&impact.dependents, Direction::Dependents, None);
    for changed in &impact.changed {
        if forest.has_children(&changed.target) {
            page.line(Line::new(FAINT, "  of ").join(style::symbol(&changed.symbol)));
            forest.draw_children(page, &changed.target, "  ");
        }
    }
    forest.draw_rest(page, "  ");
}

fn test_row(test: &GraphNode) -> [Line; 2] {
    let location = style::location(&test.file, test.line)
        .field_if(test.depth == 0, DOUBT, "changed")
        .field_if(test.depth > 1, FAINT, "indirect")
        .beside(style::confidence(test.confidence));
    [style::symbol(&test.symbol), location]
}

fn notes(page: &mut Page, notes: &[ImpactNote]) {
    page.gap();
    page.say(STRONG, format_args!("Notes ({})", notes.len()));
    for (index, ImpactNote { note, also_see, .. }) in notes.iter().enumerate() {
        if index > 0 {
            page.gap();
        }
        card(page, note);
        for target in also_see {
            page.line(Line::new(DOUBT, "  also check ").then(PATH, target));
        }
    }
    page.gap();
    next_steps(page, notes.iter().map(|it| &it.note));
}
