//! Every request that a front end can make. Each only forwards to its feature.
//!
//! A `query` first picks up what changed on disk. A `peek` does not, and so suits a keystroke.

use std::path::{Path, PathBuf};

use crate::api::*;
use crate::features::{
    agents, authoring, briefs, editor, exchange, gate, graph, health, model, review, sessions,
    suggest,
};
use crate::notes::anchors::placed_note;
use crate::notes::attention::concerns::assess;
use crate::notes::edit_versions;
use crate::{Errand, Result, Workspace};

impl Workspace {
    pub fn add(&mut self, request: AddRequest) -> Result<Vec<Note>> {
        authoring::adding::add(self, request)
    }

    pub fn add_one(&mut self, request: NewNote) -> Result<Note> {
        authoring::adding::add_one(self, request)
    }

    pub fn add_and_compare(&mut self, request: NewNote) -> Result<AddedNote> {
        authoring::adding::add_and_compare(self, request)
    }

    pub fn notes(&mut self, request: NotesRequest) -> Result<Vec<Note>> {
        authoring::listing::list_notes(self, request)
    }

    pub fn edit(&mut self, request: EditRequest) -> Result<EditedNote> {
        authoring::editing::edit(self, request)
    }

    pub fn remove(&mut self, request: NoteRequest) -> Result<Note> {
        authoring::removing::remove(self, request)
    }

    pub fn archive(&mut self, request: ArchiveRequest) -> Result<Note> {
        authoring::removing::archive(self, request)
    }

    pub fn confirm(&mut self, request: ConfirmRequest) -> Result<Vec<Note>> {
        authoring::confirming::confirm(self, request)
    }

    pub fn move_note(&mut self, request: MoveRequest) -> Result<Note> {
        authoring::moving::move_note(self, request)
    }

    pub fn sync(&mut self, request: SyncRequest) -> Result<Vec<SyncedAnchor>> {
        authoring::moving::sync(self, request)
    }

    pub fn follow_own_change(&mut self, request: OwnChangeRequest) -> Result<Vec<SyncedAnchor>> {
        authoring::moving::follow_own_change(self, request)
    }

    pub fn diff(&mut self, request: DiffRequest) -> Result<Diff> {
        self.query(|view, notes| review::diff::diff(view, notes, &request))
    }

    pub fn accept(&mut self, request: AcceptBlindSpotsRequest) -> Result<Accepted> {
        authoring::accepting::accept(self, request)
    }

    pub fn retry_proposals(&mut self, request: ProposalsRequest) -> Result<Vec<Note>> {
        authoring::proposals::retry_proposals(self, request)
    }

    pub fn drop_proposals(&mut self, request: ProposalsRequest) -> Result<Vec<Note>> {
        authoring::proposals::drop_proposals(self, request)
    }

    pub fn symbols(&mut self, request: SymbolsRequest) -> Result<Vec<Symbol>> {
        self.query(|view, _| graph::navigate::symbols(view, &request))
    }

    pub fn calls(&mut self, request: PathRequest) -> Result<Vec<Call>> {
        self.query(|view, _| graph::navigate::calls(view, &request))
    }

    pub fn definition(&mut self, request: DefinitionRequest) -> Result<Vec<SymbolMatch>> {
        self.query(|view, _| graph::navigate::definition(view, &request))
    }

    pub fn references(&mut self, request: ReferencesRequest) -> Result<References> {
        self.query(|view, _| graph::navigate::references(view, &request))
    }

    pub fn implementations(&mut self, request: TargetRequest) -> Result<Vec<SymbolMatch>> {
        self.query(|view, _| graph::navigate::implementations(view, &request))
    }

    pub fn find(&mut self, request: FindRequest) -> Result<Found> {
        graph::find::find(self, request)
    }

    pub fn routes(&mut self, request: RoutesRequest) -> Result<Routes> {
        self.query(|view, _| graph::routes::routes(view, &request))
    }

    pub fn packages(&mut self, request: PathRequest) -> Result<Packages> {
        self.query(|view, _| graph::packages::packages(view, &request))
    }

    pub fn blast(&mut self, request: BlastRequest) -> Result<Blast> {
        self.query(|view, notes| graph::blast::blast(view, notes, &request))
    }

    pub fn ages(&mut self, request: AgesRequest) -> Result<Vec<SymbolAge>> {
        self.query(|view, _| graph::ages::ages(view, &request))
    }

    pub fn impact(&mut self, request: ImpactRequest) -> Result<Impact> {
        graph::impact::impact(self, request)
    }

    pub fn tests_for(&mut self, request: TestsForRequest) -> Result<TestSelection> {
        graph::test_selection::tests_for(self, request)
    }

    pub fn set_buffer(&mut self, request: SetBufferRequest) -> Result<()> {
        editor::open_file::set_buffer(self, request)
    }

    pub fn annotations(&mut self, request: FileRequest) -> Result<FileAnnotations> {
        editor::open_file::annotations(self, request)
    }

    pub fn symbol_at(&mut self, request: PositionRequest) -> Result<Option<LocatedSymbol>> {
        editor::open_file::symbol_at(self, request)
    }

    pub fn selected(&mut self, request: SelectionRequest) -> Result<Option<LocatedSymbol>> {
        editor::selection::selected(self, request)
    }

    pub fn symbols_in(&mut self, request: FileRequest) -> Result<Vec<LocatedSymbol>> {
        editor::open_file::symbols_in(self, request)
    }

    pub fn count_dependents(&mut self, request: TargetRequest) -> Result<Option<DependentCount>> {
        self.peek(|view, _| editor::open_file::count_dependents(view, &request))
    }

    pub fn notes_at(&mut self, request: PositionRequest) -> Result<Vec<UsedSymbol>> {
        editor::uses::notes_at(self, request)
    }

    pub fn note(&mut self, request: NoteRequest) -> Result<AnchoredNote> {
        self.peek(|view, notes| assess(view, notes, &placed_note(view, notes, &request.id)?, None))
    }

    pub fn overview(&mut self, _: NoParams) -> Result<Overview> {
        self.peek(editor::overview::overview)
    }

    /// The same with the checks run on the unsaved code too.
    pub fn overview_as_if_saved(&mut self, _: NoParams) -> Result<Overview> {
        self.supposing_saved(editor::overview::overview)
    }

    /// Like `index`, but broken settings do not stop it if it has read good ones before.
    pub fn index_leniently(&mut self) -> Result<bool> {
        editor::settings::index_leniently(self)
    }

    pub fn settings_problem(&self) -> Option<NoteProblem> {
        editor::settings::settings_problem(&self.project)
    }

    pub fn review_queue(&mut self, _: NoParams) -> Result<Vec<QueuedNote>> {
        self.peek(|view, notes| review::queue::queue(view, notes, &ReviewRequest::default()))
    }

    pub fn review(&mut self, request: ReviewRequest) -> Result<Vec<QueuedNote>> {
        self.query(|view, notes| review::queue::queue(view, notes, &request))
    }

    pub fn confirm_mechanical(&mut self, request: ReviewRequest) -> Result<Vec<Note>> {
        review::queue::confirm_mechanical(self, request)
    }

    pub fn unsaved_line(&mut self, request: LineRequest) -> Result<u32> {
        editor::lines::unsaved_line(self, request)
    }

    pub fn destinations(&mut self, request: DestinationsRequest) -> Result<Vec<Destination>> {
        self.query(|view, _| editor::destinations::destinations(view, &request))
    }

    pub fn default_branch(&mut self, _: NoParams) -> Result<Option<String>> {
        Ok(self.project.git.default_branch())
    }

    pub fn watch_list(&mut self, _: NoParams) -> Result<Vec<WatchedFiles>> {
        Ok(editor::watching::watch_list(&self.project))
    }

    pub fn mark_symbol(&mut self, request: TargetRequest) -> Result<String> {
        self.query(|view, _| editor::marks::mark_symbol(view, &request))
    }

    pub fn follow_mark(&mut self, request: MarkRequest) -> Result<Option<LocatedSymbol>> {
        editor::marks::follow_mark(self, request)
    }

    pub fn saved_text(&self, file: &str) -> Option<String> {
        editor::open_file::saved_text(&self.project, file)
    }

    pub fn start_draft(&mut self, request: SelectionRequest) -> Result<Draft> {
        editor::drafts::start_draft(self, request)
    }

    pub fn save_drafts(&mut self, wanted: impl Fn(&Path) -> bool) -> Result<Vec<SavedDraft>> {
        editor::drafts::save_drafts(self, wanted)
    }

    pub fn drafts_folder(&self) -> Option<PathBuf> {
        editor::watching::drafts_folder(&self.project)
    }

    pub fn check(&mut self, request: CheckRequest) -> Result<Verdict> {
        gate::check(self, request)
    }

    pub fn pull_request(&mut self, request: CheckRequest) -> Result<PullRequest> {
        gate::pull_request::pull_request(self, request)
    }

    pub fn recall(&mut self, request: RecallRequest) -> Result<Recalled> {
        briefs::recall::recall(self, request)
    }

    pub fn context(&mut self, request: ContextRequest) -> Result<Context> {
        self.query(|view, notes| briefs::context::context(&view.saved(), notes, &request))
    }

    pub fn orient(&mut self, request: OrientRequest) -> Result<Orientation> {
        self.query(|view, notes| briefs::orient::orient(&view.saved(), notes, request.limit))
    }

    pub fn suggest(&mut self, request: SuggestRequest) -> Result<Suggestions> {
        self.query(|view, notes| suggest::suggest(&view.saved(), notes, &request))
    }

    /// Reads the comments, documents and commits that a search has not seen yet.
    pub fn mine(&mut self, _: NoParams) -> Result<()> {
        suggest::mined::searching::mine(self)
    }

    /// It gives 5 by default, and at most 50.
    pub fn recall_suggestions(&mut self, request: RecallRequest) -> Result<RecalledSuggestions> {
        suggest::mined::searching::recall_suggestions(self, &request)
    }

    /// The same straight after `recall`, which has just looked for changes on disk.
    pub fn suggestions_after_recall(
        &mut self,
        request: &RecallRequest,
    ) -> Result<RecalledSuggestions> {
        suggest::mined::searching::after_notes(self, request)
    }

    pub fn accept_suggestions(&mut self, request: AcceptRequest) -> Result<Vec<Note>> {
        suggest::accepting::accept_suggestions(self, request)
    }

    pub fn dismiss_suggestions(&mut self, request: DismissRequest) -> Result<Vec<SuggestedNote>> {
        suggest::dismissals::dismiss_suggestions(self, request)
    }

    pub fn export(&mut self, request: ExportRequest) -> Result<Export> {
        exchange::export::export(self, request)
    }

    pub fn import(&mut self, request: ImportRequest) -> Result<Import> {
        exchange::import::import(self, request)
    }

    pub fn start_session(&mut self, request: StartSessionRequest) -> Result<Session> {
        sessions::start_session(self, request)
    }

    pub fn end_session(&mut self, request: EndSessionRequest) -> Result<Session> {
        sessions::end_session(self, request)
    }

    pub fn sessions(&mut self, request: SessionsRequest) -> Result<Vec<Session>> {
        self.query(|view, notes| sessions::list_sessions(view, notes, &request))
    }

    pub fn replace(&mut self, request: ReplaceRequest) -> Result<Replacement> {
        agents::rewriting::replace(self, request)
    }

    pub fn check_path(&mut self, request: PathRequest) -> Result<Verdict> {
        agents::by_path::check_path(self, request)
    }

    pub fn index_path(&mut self, request: PathRequest) -> Result<IndexedPath> {
        agents::by_path::index_path(self, request)
    }

    pub fn setup(&mut self, request: SetupRequest) -> Result<Setup> {
        agents::setup::setup(&self.project, request)
    }

    pub fn init(&mut self, _: NoParams) -> Result<InitResult> {
        health::init(self)
    }

    pub fn index(&mut self, request: IndexRequest) -> Result<IndexSummary> {
        health::update_index(self, request)
    }

    pub fn status(&mut self, _: NoParams) -> Result<WorkspaceStatus> {
        health::workspace_status(self)
    }

    pub fn doctor(&mut self, _: NoParams) -> Result<Diagnosis> {
        health::doctor(self)
    }

    pub fn model_status(&mut self, _: NoParams) -> Result<ModelStatus> {
        Ok(model::model_status(&self.project))
    }

    pub fn install_model(&mut self, request: InstallModelRequest) -> Errand<ModelStatus> {
        model::install_model(&self.project, request)
    }

    /// Ends when the texts of all earlier searches have been embedded.
    pub fn await_meaning(&mut self, _: NoParams) -> Errand<()> {
        model::await_meaning(&self.project)
    }

    /// True only once for each user, who should then be told that there is a model to install.
    pub fn should_offer_model(&self) -> bool {
        self.project.model_folder().is_some_and(|folder| folder.is_first_offer())
    }

    pub fn before_edit(&mut self, request: BeforeEditRequest) -> Result<Vec<Note>> {
        agents::hooks::before_edit(self, request)
    }

    pub fn end_turn(&mut self, conversation: &str) -> Result<TurnEnd> {
        agents::hooks::end_turn(self, conversation)
    }

    pub fn report_folder(&self, given: Option<&Path>, private: bool) -> Result<PathBuf> {
        briefs::report::report_folder(&self.project, given, private)
    }

    pub fn write_report(&self, folder: &Path, pages: &[ReportPage]) -> Result<WrittenReport> {
        briefs::report::write_report(&self.project, folder, pages)
    }

    pub fn version_of(&self, id: &str) -> Option<String> {
        edit_versions::version_of(&self.notes.store, id)
    }
}
