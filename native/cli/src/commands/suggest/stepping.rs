//! Steps through suggestions on a terminal. Each verdict is saved at once.

use console::{Key, Term};
use shadowgraph_engine::api::{
    AcceptRequest, Acceptance, DismissRequest, NoteKind, SuggestedNote, SuggestionKey, Suggestions,
};
use shadowgraph_engine::{Result, Workspace};

use super::{editor, text};
use crate::engine::Engine;
use crate::hints;
use crate::output::{self, Exit, Output};
use crate::render::page::{Line, Page};
use crate::render::problems;
use crate::render::style::{FAINT, GOOD, HINT, PLAIN, STRONG};

const CHOICES: [&str; 5] = ["accept", "edit", "dismiss", "skip", "quit"];

pub struct Stepper<'a> {
    pub engine: Engine<'a>,
    pub output: Output,
    pub kind: Option<NoteKind>,
    pub private: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Accepted,
    Dismissed,
    Skipped,
    Quit,
}

impl Stepper<'_> {
    pub fn run(&self, found: &Suggestions) -> Result<Exit> {
        let mut outcomes = Vec::new();
        for (number, suggestion) in (1..).zip(&found.suggestions) {
            let label = Line::new(STRONG, format_args!("{number}/{}", found.suggestions.len()));
            self.show(|page| text::card(page, label, suggestion))?;
            let outcome = self.decide(suggestion)?;
            self.show(|page| page.line(Line::default()))?;
            match outcome {
                Outcome::Quit => break,
                outcome => outcomes.push(outcome),
            }
        }
        let [accepted, dismissed] = [Outcome::Accepted, Outcome::Dismissed]
            .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
        let left = found.total as usize - accepted - dismissed;
        let mut found = found.clone();
        let decided = found.suggestions.iter().zip(&outcomes);
        let noted: Vec<_> = decided.filter(|(_, outcome)| **outcome == Outcome::Accepted).collect();
        found.unnoted.retain(|symbol| {
            !noted
                .iter()
                .any(|(each, _)| each.target == symbol.target || each.also.contains(&symbol.target))
        });
        self.show(|page| {
            page.say(
                STRONG,
                format_args!("{accepted} accepted, {dismissed} dismissed, {left} left."),
            );
            if accepted > 0 && !self.private {
                page.hint("Commit .shadow/notes/ to share them.");
            }
            text::unnoted(page, &found);
        })
    }

    /// After a failure it asks again, so that one bad suggestion does not end the round.
    fn decide(&self, suggestion: &SuggestedNote) -> Result<Outcome> {
        let mut draft = suggestion.text.clone();
        loop {
            self.show(prompt)?;
            let outcome = match read_choice() {
                'a' => self.accept(suggestion, None),
                'e' => editor::edit(&draft).and_then(|edited| {
                    if !edited.trim().is_empty() {
                        draft.clone_from(&edited);
                    }
                    self.accept(suggestion, Some(edited))
                }),
                'd' => self.dismiss(suggestion),
                's' => Ok(Outcome::Skipped),
                _ => Ok(Outcome::Quit),
            };
            match outcome {
                Ok(outcome) => return Ok(outcome),
                Err(error) => {
                    output::to_stderr(|page| problems::error(page, &error.report(hints::word)))
                }
            }
        }
    }

    fn accept(&self, suggestion: &SuggestedNote, text: Option<String>) -> Result<Outcome> {
        let SuggestionKey { key, file } = key_of(suggestion);
        let suggestions = vec![Acceptance { key, file, text, kind: self.kind }];
        let request = AcceptRequest { suggestions, private: self.private };
        for note in self.engine.ask(Workspace::accept_suggestions, request)? {
            self.show(|page| page.line(Line::new(GOOD.bold(), "Added ").then(FAINT, note.path)))?;
        }
        Ok(Outcome::Accepted)
    }

    fn dismiss(&self, suggestion: &SuggestedNote) -> Result<Outcome> {
        let request = DismissRequest { suggestions: vec![key_of(suggestion)], restore: false };
        self.engine.ask(Workspace::dismiss_suggestions, request)?;
        let undo = format!("`shadowgraph suggest --restore {}` undoes that.", suggestion.key);
        self.show(|page| page.line(Line::new(GOOD.bold(), "Dismissed. ").then(FAINT, undo)))?;
        Ok(Outcome::Dismissed)
    }

    fn show(&self, draw: impl FnOnce(&mut Page)) -> Result<Exit> {
        self.output.print(&(), |page, ()| draw(page))
    }
}

fn key_of(suggestion: &SuggestedNote) -> SuggestionKey {
    SuggestionKey { key: suggestion.key.clone(), file: Some(suggestion.source.file.clone()) }
}

fn prompt(page: &mut Page) {
    let choices = CHOICES.iter().map(|choice| {
        let (key, rest) = choice.split_at(1);
        Line::new(HINT, format_args!("[{key}]")).then(PLAIN, rest)
    });
    page.line(choices.fold(Line::default(), Line::beside));
}

/// Other keys are ignored: an Enter pressed out of habit must not decide the next suggestion.
fn read_choice() -> char {
    loop {
        match Term::stdout().read_key_raw() {
            Ok(Key::Char(key))
                if CHOICES.iter().any(|choice| choice.starts_with(key.to_ascii_lowercase())) =>
            {
                return key.to_ascii_lowercase();
            }
            Ok(Key::CtrlC | Key::Escape | Key::Char('\u{4}')) | Err(_) => return 'q',
            // The terminal has gone.
            Ok(_) if !Term::stdout().is_term() => return 'q',
            Ok(_) => {}
        }
    }
}
