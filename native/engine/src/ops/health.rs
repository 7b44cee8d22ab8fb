//! Setting a workspace up, and reporting on it.

use std::collections::BTreeMap;

use shadowgraph_notes::RepoPath;

use crate::api::{
    Diagnosis, FileProblem, Finding, Health, IndexRequest, IndexSummary, InitResult, LanguageCount,
    NoParams, NoteCounts, State, Status, WorkspaceStatus,
};
use crate::cache::DATABASE;
use crate::note_store::describe;
use crate::shadow_folder::Part;
use crate::source::Skip;
use crate::view::View;
use crate::workspace::{HOW_TO_SHARE, NOTES_ARE_IGNORED};
use crate::{Error, Result, Workspace, config};

impl Workspace {
    pub fn init(&mut self, _: NoParams) -> Result<InitResult> {
        self.require_trust()?;
        let created = !self.shadow.checked(config::PATH)?.exists();
        self.shadow.create(Part::Notes)?;
        if created {
            self.shadow.commit(&[(config::PATH.to_owned(), Some(config::TEMPLATE.to_owned()))])?;
        }
        self.warn_if_notes_are_ignored();
        Ok(InitResult {
            root: self.root.display().to_string(),
            created,
            index: self.index(IndexRequest::default())?,
        })
    }

    pub fn index(&mut self, request: IndexRequest) -> Result<IndexSummary> {
        if request.rebuild {
            return self.rebuild(|view| view.index_summary());
        }
        self.query(|view| view.index_summary())
    }

    pub fn status(&mut self, _: NoParams) -> Result<WorkspaceStatus> {
        self.warn_if_notes_are_ignored();
        self.query(|view| {
            Ok(WorkspaceStatus {
                root: view.root.display().to_string(),
                index: view.index_summary()?,
                languages: view.language_counts(),
                notes: view.note_counts()?,
                unreadable_notes: view.notes.unreadable.clone(),
            })
        })
    }

    pub fn doctor(&mut self, _: NoParams) -> Result<Diagnosis> {
        let mut findings = vec![
            finding("workspace", Health::Ok, self.root.display().to_string(), None),
            self.examine_parsers(),
            self.examine_git(),
        ];
        findings.extend(
            self.query(|view| view.examine())
                .unwrap_or_else(|error| vec![failure("index", Health::Error, &error)]),
        );
        // Each of them is among the findings.
        self.take_warnings();
        Ok(Diagnosis {
            healthy: findings.iter().all(|each| each.health != Health::Error),
            findings,
        })
    }

    fn examine_parsers(&self) -> Finding {
        let loaded = self
            .languages
            .iter()
            .map(|language| Ok(language.prelude().map(|_| language.definition.name)?));
        match loaded.collect::<Result<Vec<_>>>() {
            Ok(names) => finding("parsers", Health::Ok, names.join(", "), None),
            Err(error) => failure("parsers", Health::Error, &error),
        }
    }

    fn examine_git(&self) -> Finding {
        match self.git.require("history").and_then(|()| self.git.version()) {
            Err(error) => failure("git", Health::Warning, &error),
            Ok(_) if self.git.ignores(&format!("{}/note.md", Part::Notes.path())) => {
                finding("git", Health::Warning, NOTES_ARE_IGNORED.into(), Some(HOW_TO_SHARE))
            }
            Ok(version) => finding("git", Health::Ok, version, None),
        }
    }
}

impl View<'_> {
    pub(crate) fn index_summary(&self) -> Result<IndexSummary> {
        let (mut skipped, mut syntax_errors) = (Vec::new(), Vec::new());
        for (_, file) in self.files.iter() {
            match (&file.skipped, file.problem_line) {
                (Some(reason), line) => skipped.push(Skip { line, ..Skip::new(reason) }.problem(&file.path)),
                (None, Some(line)) => syntax_errors.push(FileProblem {
                    file: file.path.clone(),
                    line: Some(line),
                    reason: "it has a syntax error, so only part of it is indexed".into(),
                    hint: "Fix the error. Notes that it hides are `unknown` until then, and are not changed.".into(),
                }),
                (None, None) => {}
            }
        }
        let (files, update) = ((self.files.iter().len() - skipped.len()) as u32, self.last_update);
        let unresolved = self.files.iter().filter(|(_, file)| file.unresolved);
        skipped.extend(unresolved.map(|(path, _)| FileProblem {
            file: path.to_string(),
            line: None,
            reason: "resolving it takes too long, so the graph has its symbols but not what they use".into(),
            hint: "Split it, or list it under `exclude` in .shadow/config.toml.".into(),
        }));
        Ok(IndexSummary {
            files,
            parsed: update.parsed,
            unchanged: files.saturating_sub(update.parsed),
            removed: update.removed,
            symbols: self.graph.symbol_count()?,
            edges: self.graph.edge_count()?,
            skipped,
            syntax_errors,
        })
    }

    /// By name.
    pub(crate) fn language_counts(&self) -> Vec<LanguageCount> {
        let mut sizes: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
        for (_, file) in self.files.indexed_in(&RepoPath::default()) {
            let (files, lines) = sizes.entry(&file.language).or_default();
            (*files, *lines) = (*files + 1, *lines + file.lines);
        }
        let count = |(name, (files, lines)): (&str, _)| LanguageCount {
            language: name.to_owned(),
            files,
            lines,
        };
        sizes.into_iter().map(count).collect()
    }

    pub(crate) fn note_counts(&self) -> Result<NoteCounts> {
        let mut counts = NoteCounts::default();
        for note in self.all_placed_notes()? {
            let state = note.note.state();
            counts.archived += u32::from(state == State::Archived);
            counts.pending += u32::from(state == State::Pending);
            if state != State::Active {
                continue;
            }
            counts.total += 1;
            counts.conflicted += u32::from(note.note.conflict.is_some());
            let is_constraint = note.note.record.severity_in_force().is_some();
            counts.violated += u32::from(is_constraint && note.present(self)?.violated);
            *match note.status() {
                Status::Valid => &mut counts.valid,
                Status::Stale => &mut counts.stale,
                Status::Orphaned => &mut counts.orphaned,
                Status::Unknown => &mut counts.unknown,
            } += 1;
        }
        Ok(counts)
    }

    fn examine(&self) -> Result<Vec<Finding>> {
        self.graph.verify()?;
        let (index, notes) = (self.index_summary()?, self.note_counts()?);
        let mut findings = vec![match self.cache_is_on_disk {
            true => finding("cache", Health::Ok, format!("{DATABASE} passes SQLite's check"), None),
            false => finding(
                "cache",
                Health::Warning,
                "it cannot be written, so every command indexes again".into(),
                Some("Make .shadow/cache/ a writable folder."),
            ),
        }];
        findings.extend(self.config.unknown_keys.iter().map(|key| {
            finding(
                "config",
                Health::Warning,
                format!("{}: `{key}` is not a setting", config::PATH),
                Some("The settings are `exclude`, `tests` and `generated`."),
            )
        }));
        findings.push(finding(
            "index",
            Health::Ok,
            format!("files: {}, symbols: {}, edges: {}", index.files, index.symbols, index.edges),
            None,
        ));
        for problems in [&index.skipped, &index.syntax_errors] {
            let more = if problems.len() > 1 {
                format!(" (and {} more such; `shadowgraph index` lists them)", problems.len() - 1)
            } else {
                String::new()
            };
            findings.extend(problems.first().map(|first| {
                finding("index", Health::Warning, describe(first) + &more, Some(&first.hint))
            }));
        }
        findings.extend(
            self.listing
                .iter()
                .flat_map(|listing| &listing.warnings)
                .map(|warning| finding("index", Health::Warning, warning.clone(), None)),
        );
        findings.push(finding(
            "notes",
            Health::Ok,
            format!("readable: {}, in need of review: {}", notes.total, notes.total - notes.valid),
            None,
        ));
        findings.extend(self.notes.notes.iter().filter(|note| note.conflict.is_some()).map(
            |note| {
                let message = format!(
                    "{}: it has an unresolved merge conflict",
                    self.shadow.shown(&note.path())
                );
                finding("notes", Health::Error, message, Some(&note.how_to_resolve()))
            },
        ));
        for (home, was) in self.shadow.stranded_homes() {
            let message =
                format!("{was} is no longer a workspace, and its private notes are in {home}");
            let hint = format!(
                "Move them to {} to see them here.",
                self.shadow.shown(Part::PrivateNotes.path())
            );
            findings.push(finding("notes", Health::Warning, message, Some(&hint)));
        }
        findings.extend(self.notes.unreadable.iter().map(|problem| {
            finding("notes", Health::Error, describe(problem), Some(&problem.hint))
        }));
        Ok(findings)
    }
}

fn finding(subject: &str, health: Health, message: String, hint: Option<&str>) -> Finding {
    Finding { subject: subject.to_owned(), health, message, hint: hint.map(str::to_owned) }
}

fn failure(subject: &str, health: Health, error: &Error) -> Finding {
    let report = error.report();
    finding(subject, health, report.message, Some(&report.hint))
}
