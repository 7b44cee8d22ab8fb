//! One root: its open documents, and the engine that answers the client about them.

mod drafts;
mod surveys;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use lsp_types::{MessageType, Uri};
use shadowgraph_engine::api::{NoParams, Overview};
use shadowgraph_engine::{Result, Workspace, real_path};

use self::drafts::Drafts;
use self::surveys::Surveys;
use crate::client::Client;
use crate::diagnostics::Published;
use crate::engine::{Buffers, Engine};
use crate::inbox::Event;
use crate::positions::BYTE_ORDER_MARK;
use crate::server::could_not_serve;
use crate::surveyor;
use crate::uris::uri_of;
use crate::watcher::Watcher;

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<str>,
}

pub struct Root {
    /// With no link in it.
    pub path: PathBuf,
    /// As the client reaches it. To a client, a file behind a link is not the file at its real path.
    spelling: PathBuf,
    pub client: Arc<Client>,
    /// By real path.
    pub documents: HashMap<PathBuf, Document>,
    /// The open documents that differ from their files.
    unsaved: Buffers,
    engine: Engine,
    /// Whether a survey has picked up changes on disk that `engine` has not.
    is_behind: bool,
    surveys: Surveys,
    /// That of the latest survey.
    pub overview: Option<Arc<Overview>>,
    pub published: Published,
    drafts: Drafts,
    watcher: Option<Watcher>,
}

impl Root {
    pub fn open(
        path: PathBuf,
        spelling: PathBuf,
        client: Arc<Client>,
        events: &Sender<Event>,
    ) -> Result<Self> {
        let new_engine = || Engine::new(path.clone(), client.clone());
        let mut engine = new_engine();
        let drafts = Drafts::new(engine.ask(Buffers::new(), |it| Ok(it.drafts_folder()))?);
        let jobs = surveyor::start(path.clone(), new_engine(), events.clone());
        let watcher = Watcher::new(path.clone(), events.clone())
            .inspect_err(|cause| client.log_once(&format!("Files cannot be watched: {cause}")));
        let mut root = Self {
            surveys: Surveys::new(jobs.map_err(could_not_serve)?),
            watcher: watcher.ok(),
            documents: HashMap::new(),
            unsaved: Buffers::new(),
            is_behind: false,
            overview: None,
            published: Published::default(),
            path,
            spelling,
            client,
            engine,
            drafts,
        };
        root.watch();
        Ok(root)
    }

    pub fn ask<T>(&mut self, work: impl FnOnce(&mut Workspace) -> Result<T>) -> Result<T> {
        // While the surveyor indexes, catching up would mean waiting for it.
        let catches_up = !self.surveys.is_scanning() && std::mem::take(&mut self.is_behind);
        self.engine.ask(self.unsaved.clone(), |workspace| {
            if catches_up && workspace.is_initialized() {
                workspace.index_leniently()?;
            }
            work(workspace)
        })
    }

    /// For a request that writes notes.
    pub fn change<T>(&mut self, work: impl FnOnce(&mut Workspace) -> Result<T>) -> Result<T> {
        self.compare_all_with_disk();
        let answer = self.ask(work);
        self.surveys.on_disk_change();
        answer
    }

    /// Says that a change was made, with any warnings that came of it.
    pub fn acknowledge(&self, done: &str) {
        match self.engine.warnings.join(" ") {
            warnings if warnings.is_empty() => self.client.tell(MessageType::Info, done),
            warnings => self.client.tell(MessageType::Warning, &format!("{done} Note: {warnings}")),
        }
    }

    pub fn is_initialized(&mut self) -> bool {
        self.look(Workspace::is_initialized)
    }

    pub fn set_document(&mut self, file: PathBuf, document: Document) {
        let is_new = self.documents.insert(file.clone(), document).is_none();
        self.compare_with_disk(&file);
        self.surveys.on_edit();
        // It may have been reloaded, after a change on disk that nothing else told of.
        if is_new || !self.is_unsaved(&file.to_string_lossy()) {
            self.surveys.on_disk_change();
        }
    }

    pub fn close_document(&mut self, uri: &Uri) {
        for (file, _) in self.documents.extract_if(|_, document| document.uri == *uri) {
            self.unsaved.remove(&*file.to_string_lossy());
            self.surveys.on_edit();
        }
    }

    pub fn on_touched(&mut self, path: &Path) {
        self.watcher.iter_mut().for_each(|watcher| watcher.renew(path));
        let is_draft = self.drafts.on_touched(path);
        if !is_draft && !path.starts_with(self.path.join(".shadow/cache")) {
            self.surveys.on_disk_change();
        }
    }

    /// When `attend` next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        self.surveys.deadline().into_iter().chain(self.drafts.due).min()
    }

    pub fn attend(&mut self) {
        let is_due = |deadline: Option<Instant>| deadline.is_some_and(|it| it <= Instant::now());
        if is_due(self.drafts.due) {
            self.save_drafts();
        }
        if is_due(self.surveys.deadline()) {
            self.start_survey();
        }
    }

    /// The real path of a file that the engine names. A private note's may be outside the root.
    pub fn path_of(&self, file: &str) -> PathBuf {
        let path = self.path.join(file);
        let is_roundabout = file.starts_with("..");
        is_roundabout.then(|| real_path(&path).ok()).flatten().unwrap_or(path)
    }

    pub fn uri_of(&self, file: &str) -> Uri {
        let path = self.path_of(file);
        match (self.documents.get(&path), path.strip_prefix(&self.path)) {
            (Some(document), _) => document.uri.clone(),
            (None, Ok(inside)) => uri_of(&self.spelling.join(inside)),
            (None, Err(_)) => uri_of(&path),
        }
    }

    /// As the client has it, or would find it on opening the file.
    pub fn text_of(&mut self, file: &str) -> Arc<str> {
        match self.documents.get(&self.path_of(file)) {
            Some(document) => document.text.clone(),
            None => self.look(|workspace| workspace.saved_text(file)).unwrap_or_default().into(),
        }
    }

    pub fn is_unsaved(&self, file: &str) -> bool {
        self.unsaved.keys().any(|unsaved| Path::new(unsaved) == self.path_of(file))
    }

    /// For what needs no index.
    fn look<T: Default>(&mut self, work: impl FnOnce(&Workspace) -> T) -> T {
        self.engine.ask(self.unsaved.clone(), |workspace| Ok(work(workspace))).unwrap_or_default()
    }

    fn compare_all_with_disk(&mut self) {
        for file in Vec::from_iter(self.documents.keys().cloned()) {
            self.compare_with_disk(&file);
        }
    }

    /// The protocol does not say which documents are unsaved.
    fn compare_with_disk(&mut self, path: &Path) {
        let Some(Document { text, .. }) = self.documents.get(path).cloned() else { return };
        let file = path.to_string_lossy().into_owned();
        let saved = self.look(|workspace| workspace.saved_text(&file));
        let lines = text.trim_start_matches(BYTE_ORDER_MARK).lines();
        match saved.is_some_and(|saved| saved.lines().eq(lines)) {
            true => self.unsaved.remove(&file),
            false => self.unsaved.insert(file, text),
        };
    }

    /// Watches the notes, the drafts, git's branches, and the folders of code that has notes or is open.
    fn watch(&mut self) {
        let listed = self.engine.ask(self.unsaved.clone(), |it| it.watch_list(NoParams {}));
        let listed = listed.into_iter().flatten().map(|watched| PathBuf::from(watched.folder));
        let notes = self.overview.iter().flat_map(|overview| &overview.notes);
        let noted = notes.flat_map(|each| &each.note.anchors).map(|it| self.path_of(&it.file));
        let files = self.documents.keys().cloned().chain(noted);
        let of_code: BTreeSet<_> = files.filter_map(|it| Some(it.parent()?.to_owned())).collect();
        let folders = self.drafts.folder.iter().chain([&self.path]).cloned().chain(listed);
        let folders = folders.chain(of_code.into_iter().filter(|it| it.starts_with(&self.path)));
        if self.watcher.as_mut().is_some_and(|watcher| watcher.watch(folders)) {
            self.surveys.on_disk_change();
        }
    }
}
