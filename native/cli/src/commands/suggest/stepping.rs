//! Steps through suggestions on a terminal. Each verdict is saved at once.

use shadowgraph_engine::api::{
    AcceptRequest, Acceptance, DismissRequest, FoundNote, NoteKind, SuggestionKey, Suggestions,
};
use shadowgraph_engine::{Result, Workspace};

use super::text;
use crate::engine::Engine;
use crate::output::Exit;
use crate::render::page::Line;
use crate::render::style::{FAINT, GOOD, STRONG};
use crate::stepping::{decide, editor, show};

const CHOICES: [&str; 5] = ["accept", "edit", "dismiss", "skip", "quit"];

pub struct Stepper<'a> {
    pub engine: Engine<'a>,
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
            show(|page| text::card(page, label, suggestion))?;
            let outcome = self.decide(&suggestion.note)?;
            show(|page| page.line(Line::default()))?;
            match outcome {
                Outcome::Quit => break,
                outcome => outcomes.push(outcome),
            }
        }
        let [accepted, dismissed] = [Outcome::Accepted, Outcome::Dismissed]
            .map(|wanted| outcomes.iter().filter(|&&outcome| outcome == wanted).count());
        let left = found.total as usize - accepted - dismissed;
        let mut found = found.clone();
        let decided = found.suggestions.iter().map(|each| &each.note).zip(&outcomes);
        let noted: Vec<_> = decided.filter(|(_, outcome)| **outcome == Outcome::Accepted).collect();
        found.unnoted.retain(|symbol| {
            !noted
                .iter()
                .any(|(each, _)| each.target == symbol.target || each.also.contains(&symbol.target))
        });
        show(|page| {
            page.say(
                STRONG,
                format_args!("{accepted} accepted, {dismissed} dismissed, {left} left."),
            );
            if accepted > 0 && !self.private {
                page.hint("Commit .shadow/notes/ to share them.");
            }
            text::unnoted(page, &found);
        })?;
        Ok(Exit::Done)
    }

    fn decide(&self, suggestion: &FoundNote) -> Result<Outcome> {
        let mut draft = suggestion.text.clone();
        decide(&CHOICES, |key| {
            Ok(Some(match key {
                'a' => self.accept(suggestion, None)?,
                'e' => {
                    let edited = editor::edit(&draft)?;
                    if !edited.trim().is_empty() {
                        draft.clone_from(&edited);
                    }
                    self.accept(suggestion, Some(edited))?
                }
                'd' => self.dismiss(suggestion)?,
                's' => Outcome::Skipped,
                _ => Outcome::Quit,
            }))
        })
    }

    fn accept(&self, suggestion: &FoundNote, text: Option<String>) -> Result<Outcome> {
        let SuggestionKey { key, file } = key_of(suggestion);
        let suggestions = vec![Acceptance { key, file, text, kind: self.kind }];
        let request = AcceptRequest { suggestions, private: self.private };
        for note in self.engine.ask(Workspace::accept_suggestions, request)? {
            show(|page| page.line(Line::new(GOOD.bold(), "Added ").then(FAINT, note.path)))?;
        }
        Ok(Outcome::Accepted)
    }

    fn dismiss(&self, suggestion: &FoundNote) -> Result<Outcome> {
        let request = DismissRequest { suggestions: vec![key_of(suggestion)], restore: false };
        self.engine.ask(Workspace::dismiss_suggestions, request)?;
        let undo = format!("`shadowgraph suggest --restore {}` undoes that.", suggestion.key);
        show(|page| page.line(Line::new(GOOD.bold(), "Dismissed. ").then(FAINT, undo)))?;
        Ok(Outcome::Dismissed)
    }
}

fn key_of(suggestion: &FoundNote) -> SuggestionKey {
    SuggestionKey { key: suggestion.key.clone(), file: Some(suggestion.source.file.clone()) }
}
