//! `orient`: an overview of the workspace, on one screen.

use clap::Args;
use shadowgraph_engine::api::{
    Application, Area, Concern, IndexState, Note, OrientRequest, Orientation, Session, SessionState,
};
use shadowgraph_engine::concern_of;
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::field;
use crate::render::notes::{self, tally};
use crate::render::page::{Line, Page, column_width};
use crate::render::style::{BAD, DOUBT, FAINT, ID, MARK, PATH, PLAIN, STRONG};
use crate::render::wording::{count, date, heading, headline, short_commit};

const MAX_LANGUAGES: usize = 3;

/// Show an overview of the workspace's code and notes, on one screen
#[derive(Debug, Args)]
pub struct OrientArgs {
    /// The most entries in each list; what fits one screen by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

pub fn run(args: OrientArgs, engine: Engine, output: Output) -> Result<Exit> {
    output.print(&engine.ask(Workspace::orient, OrientRequest { limit: args.limit })?, draw)
}

fn draw(page: &mut Page, brief: &Orientation) {
    let description = brief.description.as_deref().unwrap_or_default();
    page.line_with_summary(Line::new(STRONG, &brief.name).then(PLAIN, "  "), PLAIN, description);
    page.say(FAINT, size(brief));

    section(page, "Packages", brief.packages.len(), brief.total_packages);
    draw_packages(page, &brief.packages);
    draw_application(page, &brief.application);
    section(page, "Entry points", brief.entry_points.len(), brief.total_entry_points);
    let rows = brief.entry_points.iter().map(|entry| {
        let line = entry.symbol.as_ref().map(|_| entry.line);
        let what = match (&entry.symbol, entry.handlers) {
            (Some(symbol), _) => field::symbol(symbol),
            (None, 0) => Line::default(),
            (None, handlers) => Line::new(FAINT, count(handlers, "handler")),
        };
        [Line::new(MARK, entry.kind), field::location(&entry.file, line).beside(what)]
    });
    page.table(2, rows);
    if !brief.hot_spots.is_empty() {
        page.gap();
        page.line(Line::new(STRONG, "Hot spots").then(FAINT, ", by the files that use them"));
    }
    let rows = brief.hot_spots.iter().map(|spot| {
        let place = field::location(&spot.file, spot.line);
        let place = place.field_if(spot.notes > 0, ID, count(spot.notes, "note"));
        [Line::new(FAINT, spot.files), field::symbol(&spot.symbol), place]
    });
    page.table(2, rows);

    section(page, "Constraints", brief.constraints.len(), brief.total_constraints);
    draw_notes(page, &brief.constraints, |note| {
        note.severity.map(|severity| Line::new(MARK, severity)).unwrap_or_default()
    });
    section(page, "Decisions and patterns", brief.decisions.len(), brief.total_decisions);
    draw_notes(page, &brief.decisions, |note| Line::new(MARK, note.kind));
    section(page, "To review", brief.review.len(), brief.total_review);
    draw_notes(page, &brief.review, concern);

    page.gap();
    let label = |name| Line::new(STRONG, format_args!("{name:<9}"));
    page.line(label("Notes").join(match &brief.notes {
        counts if counts.total == 0 => {
            Line::new(PLAIN, "none yet; `shadowgraph suggest` finds the first ones")
        }
        counts => tally(|status| notes::with_status(counts, status)),
    }));
    brief.last_session.iter().for_each(|session| draw_session(page, label("Session"), session));
    page.line(label("Indexed").then(PLAIN, index(&brief.index)));
}

fn section(page: &mut Page, title: &str, listed: usize, total: u32) {
    if total > 0 {
        page.heading(heading(title, listed, total));
    }
}

/// `python, javascript: 120 files (40 test files), 9,000 lines, 700 symbols`.
fn size(brief: &Orientation) -> String {
    let languages = brief.languages.iter();
    let names = Vec::from_iter(languages.clone().take(MAX_LANGUAGES).map(|it| &*it.language));
    if names.is_empty() {
        return "No code in a language that ShadowGraph parses.".into();
    }
    let tests = match brief.test_files {
        0 => String::new(),
        tests => format!(" ({})", count(tests, "test file")),
    };
    format!(
        "{}: {}{tests}, {}, {}",
        names.join(", "),
        count(languages.clone().map(|it| it.files).sum::<u32>(), "file"),
        count(languages.map(|it| it.lines).sum::<u32>(), "line"),
        count(brief.symbols, "symbol"),
    )
}

fn draw_packages(page: &mut Page, packages: &[Area]) {
    let folder = |area: &Area| Line::new(PATH, format_args!("{}/", area.folder));
    let folders = column_width(packages.iter().map(|area| folder(area).width()));
    let sizes = column_width(packages.iter().map(|area| count(area.lines, "line").len()));
    for area in packages {
        let size = format!("{:>sizes$}  ", count(area.lines, "line"));
        let label = Line::indent(2).join(folder(area).into_cell(folders)).then(FAINT, size);
        let inside = match area.subfolders.is_empty() {
            true => area.key_symbols.join(", "),
            false => area.subfolders.join("/, ") + "/",
        };
        page.line_with_summary(label, PLAIN, &inside);
    }
}

fn draw_application(page: &mut Page, application: &Application) {
    let Application { frameworks, routes, models, jobs, .. } = application;
    let areas = routes.iter().map(|area| format!("{} ({})", area.prefix, area.routes));
    let names = |targets: &[String]| {
        let name =
            |target: &String| target.rsplit([':', '/']).next().unwrap_or_default().to_owned();
        targets.iter().map(name).collect::<Vec<_>>().join(", ")
    };
    let served = format!("{}: {}", frameworks.join(", "), areas.collect::<Vec<_>>().join(", "));
    let rows = [
        ("route", application.total_routes, served),
        ("model", application.total_models, names(models)),
        ("job", application.total_jobs, names(jobs)),
    ];
    if rows.iter().any(|(_, total, _)| *total > 0) {
        page.heading("Application");
    }
    let width = column_width(rows.iter().map(|(noun, total, _)| count(*total, noun).len()));
    for (noun, total, listed) in rows.iter().filter(|(_, total, _)| *total > 0) {
        let label = Line::indent(2).join(Line::new(MARK, count(*total, noun)).into_cell(width));
        page.line_with_summary(label, PLAIN, listed);
    }
}

fn draw_notes(page: &mut Page, notes: &[Note], mark: fn(&Note) -> Line) {
    let width = column_width(notes.iter().map(|note| mark(note).width()));
    for note in notes {
        let name = note.symbol.as_deref().and_then(|symbol| Some(symbol.split_once(':')?.1));
        let place = name.or(note.file.as_deref()).map(|place| format!("{place}: "));
        let label = Line::indent(2).then(ID, &note.id).beside(mark(note).into_cell(width));
        let label = if note.private { label.then(MARK, "private ") } else { label };
        page.line_with_summary(label.then(PATH, place.unwrap_or_default()), PLAIN, headline(note));
    }
}

/// Why the note is to be reviewed.
fn concern(note: &Note) -> Line {
    match concern_of(note, note.status) {
        Some(Concern::Violated) => Line::new(BAD.bold(), "violated"),
        Some(Concern::Conflicted) => Line::new(BAD.bold(), "conflict"),
        Some(concern @ (Concern::Pending | Concern::Drifted)) => Line::new(DOUBT, concern),
        Some(Concern::Stale | Concern::Orphaned) | None => field::status(note.status),
    }
}

fn draw_session(page: &mut Page, label: Line, session: &Session) {
    let facts = [
        date(session.ended.as_deref().unwrap_or(&session.started)).to_owned(),
        session.agent.clone().unwrap_or_else(|| session.author.clone()),
        count(session.files.len(), "file"),
        count(session.notes.len(), "note"),
    ];
    let line = label.then(PLAIN, facts.join(", "));
    let line = line.field_if(session.state != SessionState::Ended, DOUBT, session.state);
    match session.summary.as_ref().or(session.goal.as_ref()) {
        Some(text) => page.line_with_summary(line.then(PLAIN, ": "), PLAIN, text),
        None => page.line(line),
    }
}

fn index(index: &IndexState) -> String {
    let when = index.updated.as_deref().and_then(|time| time.get(..16));
    let when = when.map_or("now".into(), |time| format!("{} UTC", time.replace('T', " ")));
    let branch = index.branch.as_ref().map(|branch| format!(" on {branch}")).unwrap_or_default();
    let tree = if index.dirty == Some(true) { "with uncommitted changes" } else { "tree clean" };
    match (&index.commit, index.dirty) {
        (_, None) => format!("{when}, without git"),
        (None, _) => format!("{when}, before the first commit"),
        (Some(commit), _) => format!("{when} at commit {}{branch}, {tree}", short_commit(commit)),
    }
}
