//! `session`: records stretches of work.

use clap::{Args, Subcommand};
use shadowgraph_engine::api::{
    EndSessionRequest, Session, SessionNote, SessionState, SessionsRequest, StartSessionRequest,
};
use shadowgraph_engine::{Result, Workspace};

use crate::engine::Engine;
use crate::input;
use crate::output::{Exit, Output};
use crate::render::page::{Line, Page};
use crate::render::style::{DOUBT, FAINT, GOOD, ID, PATH, PLAIN};
use crate::render::wording::{count, date};

const MAX_LISTED: usize = 20;

/// Record a work session: its summary, the files touched and the notes written
#[derive(Debug, Args)]
pub struct SessionArgs {
    #[command(subcommand)]
    command: Option<SessionCommand>,
}

#[derive(Debug, Subcommand)]
enum SessionCommand {
    /// Open a session
    Start {
        /// What the work is for; `-` reads stdin
        #[arg(allow_hyphen_values = true, value_parser = prose)]
        goal: Option<String>,
    },
    /// End your session
    End {
        /// What was done, and what is left; `-` reads stdin
        #[arg(allow_hyphen_values = true, value_parser = prose)]
        summary: Option<String>,
        /// End an agent's interrupted session, which has this id, instead of your own
        #[arg(long)]
        id: Option<String>,
    },
    /// List sessions, the latest first
    List {
        /// The most sessions to list; 20 by default, 0 for all
        #[arg(long, value_name = "N")]
        limit: Option<u32>,
    },
}

pub fn run(args: SessionArgs, engine: Engine, output: Output) -> Result<Exit> {
    match args.command.unwrap_or(SessionCommand::List { limit: None }) {
        SessionCommand::Start { goal } => {
            let request = StartSessionRequest { goal: goal.map(input::text).transpose()? };
            output.print(&engine.ask(Workspace::start_session, request)?, |page, session| {
                page.line(Line::new(GOOD.bold(), "Started session ").then(ID, &session.id));
                page.hint("End it with `shadowgraph session end \"What was done\"`.");
            })
        }
        SessionCommand::End { summary, id } => {
            let request = EndSessionRequest { summary: summary.map(input::text).transpose()?, id };
            output.print(&engine.ask(Workspace::end_session, request)?, draw)
        }
        SessionCommand::List { limit } => {
            output.print(&*engine.ask(Workspace::sessions, SessionsRequest { limit })?, draw_all)
        }
    }
}

/// A summary may be a list that starts with a dash, but a misspelt flag must not become one.
fn prose(text: &str) -> std::result::Result<String, &'static str> {
    let is_flag = text.len() > 1 && text.starts_with('-') && !text.contains(char::is_whitespace);
    if is_flag { Err("there is no such option") } else { Ok(text.to_owned()) }
}

fn draw_all(page: &mut Page, sessions: &[Session]) {
    if sessions.is_empty() {
        page.say(PLAIN, "No sessions yet.");
        page.hint("Open one with `shadowgraph session start \"What the work is for\"`.");
    }
    for session in sessions {
        draw(page, session);
        page.gap();
    }
}

fn draw(page: &mut Page, session: &Session) {
    let state = if session.state == SessionState::Ended { GOOD } else { DOUBT.bold() };
    page.line(
        Line::new(ID, &session.id)
            .field(state, session.state)
            .field(FAINT, &session.author)
            .then(FAINT, session.agent.as_ref().map(|it| format!(" via {it}")).unwrap_or_default())
            .field(FAINT, date(&session.started))
            .field(FAINT, session.branch.as_deref().unwrap_or_default()),
    );
    page.written_text(session.goal.as_deref(), session.summary.as_deref().unwrap_or_default());
    if !session.files.is_empty() {
        let mut files: Vec<String> = session.files.iter().take(MAX_LISTED).cloned().collect();
        files.extend(rest(session.files.len(), "more file"));
        page.labelled(Line::new(FAINT, "  touched "), PATH, &files.join(", "));
    }
    let made =
        session.notes.iter().map(|note| (if note.created { "wrote" } else { "changed" }, note));
    let all: Vec<_> = made.chain(session.proposals.iter().map(|note| ("proposed", note))).collect();
    for (verb, SessionNote { id, kind, headline, state, .. }) in all.iter().take(MAX_LISTED) {
        let label = Line::new(FAINT, format_args!("  {verb} ")).then(ID, id);
        let gone = if state.is_none() { " (gone)" } else { "" };
        page.line_with_summary(label.then(FAINT, format_args!(" {kind}{gone}: ")), PLAIN, headline);
    }
    rest(all.len(), "more note").iter().for_each(|rest| page.say(FAINT, format_args!("  {rest}")));
}

fn rest(total: usize, noun: &str) -> Option<String> {
    (total > MAX_LISTED).then(|| format!("and {}", count(total - MAX_LISTED, noun)))
}
