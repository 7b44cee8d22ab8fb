//! When all of a root's notes are looked at again, and what becomes of the answer.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_types::{CodeLensRefreshRequest, MessageType};
use shadowgraph_engine::Result;
use shadowgraph_engine::api::AnchoredNote;

use super::Root;
use crate::client::explain;
use crate::diagnostics;
use crate::surveyor::{Job, Survey};

const TYPING_PAUSE: Duration = Duration::from_millis(200);
const DISK_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

/// Not every change on disk is reported, so after this long any activity looks for some.
const SCAN_TRUSTED_FOR: Duration = Duration::from_secs(3);

/// One runs at a time.
pub struct Surveys {
    jobs: Sender<Job>,
    due: Option<Instant>,
    wants_scan: bool,
    running: Option<Running>,
    last_scan: Instant,
    last_cost: Duration,
    /// What the user was last told had gone wrong.
    failure: Option<String>,
}

struct Running {
    since: Instant,
    is_scan: bool,
    /// Whether a document has changed since it began.
    is_outdated: bool,
}

impl Surveys {
    pub fn new(jobs: Sender<Job>) -> Self {
        let (now, last_cost) = (Instant::now(), Duration::ZERO);
        let (due, running, failure) = (Some(now), None, None);
        Self { jobs, due, wants_scan: true, running, last_scan: now, last_cost, failure }
    }

    pub fn on_edit(&mut self) {
        self.running.iter_mut().for_each(|running| running.is_outdated = true);
        self.due = Some(self.after(TYPING_PAUSE));
    }

    pub fn on_disk_change(&mut self) {
        self.wants_scan = true;
        self.due = self.due.or(Some(self.after(DISK_PAUSE)));
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.due.filter(|_| self.running.is_none())
    }

    pub fn is_scanning(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.is_scan)
    }

    fn is_scan_old(&self) -> bool {
        !self.is_scanning() && self.last_scan.elapsed() > SCAN_TRUSTED_FOR.max(10 * self.last_cost)
    }

    /// Where a survey is slow, it takes half of a core at most, though a build writes all the time.
    fn after(&self, pause: Duration) -> Instant {
        Instant::now() + self.last_cost.clamp(pause, LONGEST_PAUSE)
    }
}

impl Root {
    /// For each request of the client's.
    pub fn on_activity(&mut self) {
        if self.surveys.is_scan_old() {
            self.surveys.on_disk_change();
        }
    }

    pub fn on_surveyed(&mut self, answer: Result<Survey>) {
        let surveys = &mut self.surveys;
        let Some(Running { since, is_scan, is_outdated }) = surveys.running.take() else { return };
        // The first one makes the index, and says nothing about the next.
        if self.overview.is_some() {
            surveys.last_cost = since.elapsed();
        }
        if is_scan {
            (surveys.last_scan, self.is_behind) = (Instant::now(), true);
        }
        let failure =
            answer.as_ref().map_or_else(|error| Some(explain(error)), |it| it.mistake.clone());
        if let Some(news) = failure.as_ref().filter(|_| failure != surveys.failure) {
            self.client.tell(MessageType::Error, news);
        }
        surveys.failure = failure;
        let Ok(Survey { overview, .. }) = answer else { return };
        let is_same = self.overview.as_ref().is_some_and(|before| {
            before.notes.iter().map(gist).eq(overview.notes.iter().map(gist))
        });
        self.overview = Some(Arc::new(overview));
        if is_scan {
            self.watch();
        }
        if !is_outdated {
            diagnostics::publish(self);
        }
        if !is_same && self.client.abilities.refreshes_lenses {
            self.client.request::<CodeLensRefreshRequest>(());
        }
    }

    pub(super) fn start_survey(&mut self) {
        let rescan = std::mem::take(&mut self.surveys.wants_scan) || self.surveys.is_scan_old();
        if rescan {
            self.compare_all_with_disk();
        }
        self.surveys.due = None;
        if self.surveys.jobs.send(Job { buffers: self.unsaved.clone(), rescan }).is_ok() {
            let since = Instant::now();
            self.surveys.running = Some(Running { since, is_scan: rescan, is_outdated: false });
        }
    }
}

/// What lenses depend on, apart from the text, after whose change the client asks by itself.
fn gist(each: &AnchoredNote) -> impl PartialEq {
    let anchors = each.note.anchors.iter().map(|it| (&it.file, &it.symbol, it.status));
    (&each.note.id, each.note.kind, each.note.state, each.concern, Vec::from_iter(anchors))
}
