//! Replacing a symbol's code, and saying what follows from that.

use shadowgraph_notes::{Place, RepoPath};
use shadowgraph_syntax::SymbolKind;

use super::removals::Removals;
use super::rewrite::{Rewrite, rewrite};
use super::sightings;
use super::source_file::{SourceFile, changed};
use super::version::Version;
use crate::api::{
    AddRequest, BlastRequest, CheckRequest, Direction, NewNote, Note, NotesRequest, ReplaceRequest,
    Replacement, Status, Violation,
};
use crate::ops::drafting::checked_text;
use crate::target::Target;
use crate::view::View;
use crate::{Error, Result, Workspace};

struct Plan {
    file: SourceFile,
    path: RepoPath,
    old_target: String,
    rewrite: Rewrite,
}

/// What a change can make worse.
struct Health {
    notes: Vec<Note>,
    violations: Vec<Violation>,
}

impl Workspace {
    pub fn replace(&mut self, request: ReplaceRequest) -> Result<Replacement> {
        self.require_trust()?;
        checked_text(&request.thought)?;
        // Two agents that edit one file take turns, rather than refusing each other.
        let lock = self.shadow.lock("code")?;
        let Plan { file, path, old_target, rewrite } =
            self.query(|view| view.saved().plan_replacement(&request))?;
        let before = self.health()?;
        let blast = self.blast(BlastRequest {
            target: old_target.clone(),
            depth: Some(1),
            direction: Some(Direction::Dependents),
            limit: Some(0),
            skip_ages: true,
            ..BlastRequest::default()
        })?;

        file.replace(rewrite.range, &rewrite.replacement)?;
        let target = Place::Symbol(path.clone(), rewrite.heir.name).to_string();
        let new = NewNote { target: target.clone(), text: request.thought, ..NewNote::default() };
        let added = self.add(AddRequest { notes: vec![new] }).map_err(|cause| {
            half_done(&target, "the thought was not saved", &cause, "Add the thought by itself.")
        })?;
        drop(lock);
        let no_report = |cause| {
            let state = "the thought is saved, but their effects are not known";
            half_done(&target, state, &cause, "Check the notes and constraints.")
        };
        let thought = added.into_iter().next();
        let thought = thought.ok_or_else(|| no_report(changed("the new note")))?;
        let after = self.health().map_err(no_report)?;

        let (line, end_line) = (rewrite.heir.start.line, rewrite.heir.end.line);
        let is_in_new_code = |violation: &Violation| {
            violation.offence.file == path.as_str()
                && (line..=end_line).contains(&violation.offence.line)
        };
        let (mut stale, mut violations) = (after.notes, after.violations);
        stale.retain(|note| before.was_spoiled(note));
        violations.retain(|each| is_in_new_code(each) || !before.has(each));
        Ok(Replacement {
            was: Some(old_target).filter(|old| *old != target),
            target,
            line,
            end_line,
            code: rewrite.excerpt,
            kept: rewrite.kept,
            removed: rewrite.removed,
            thought,
            stale,
            violations,
            dependents: blast.dependents,
        })
    }

    fn health(&mut self) -> Result<Health> {
        Ok(Health {
            notes: self.notes(NotesRequest::default())?,
            violations: self.check(CheckRequest::default())?.violations,
        })
    }
}

impl View<'_> {
    fn plan_replacement(&self, request: &ReplaceRequest) -> Result<Plan> {
        let target = self.target(&request.target)?;
        let old_target = target.place().to_string();
        let path = target.place().path().clone();
        let (name, language) = match (&target, self.language(&path)) {
            (Target::Symbol(table, index), Some(language))
                if table.symbols[*index].name.kind != SymbolKind::Module =>
            {
                (&table.symbols[*index].name, language)
            }
            _ => {
                return Err(Error::new(
                    "unknown_target",
                    format!("{old_target} is not a declaration"),
                    "Name a function, method, class, type or constant.",
                ));
            }
        };
        let file = SourceFile::read(self, &path, language)?;
        let version = Version::parse(language, file.text.clone())?;
        let old = version.symbols.iter().position(|symbol| symbol.name == *name);
        let old = old.ok_or_else(|| changed(&old_target))?;
        sightings::require_whole_view(&request.seen, &path, &version, old)?;
        let removals = Removals::new(&request.remove, request.drop_modifiers);
        let rewrite = rewrite(&version, old, &request.code, &removals)?;
        if self.is_generated(&path) {
            self.warn(format!("{path} is generated or vendored, so the change may be overwritten"));
        }
        Ok(Plan { file, path, old_target, rewrite })
    }
}

impl Health {
    fn was_spoiled(&self, now: &Note) -> bool {
        let Some(then) = self.notes.iter().find(|note| note.id == now.id) else { return false };
        then.anchors
            .iter()
            .zip(&now.anchors)
            .any(|(then, now)| then.status == Status::Valid && now.status != Status::Valid)
    }

    /// Lines are not compared, as the change moves those below it.
    fn has(&self, violation: &Violation) -> bool {
        let identity = |Violation { id, kind, check, offence, .. }: &Violation| {
            (id.clone(), *kind, check.clone(), offence.file.clone(), offence.symbol.clone())
        };
        self.violations.iter().map(identity).any(|known| known == identity(violation))
    }
}

fn half_done(target: &str, state: &str, cause: &Error, step: &str) -> Error {
    Error::new(
        "half_done",
        format!("the new code of {target} is written, and {state}: {cause}"),
        format!("Do not repeat the edit. {} Then: {step}", cause.report().hint),
    )
}
