//! Several requests that share one look at the disk.

use shadowgraph_graph::FileRecord;
use shadowgraph_notes::RepoPath;

use super::Workspace;
use crate::Result;
use crate::base::stamp;
use crate::index::{Extent, Listing};
use crate::view::View;

pub(super) struct Moment {
    /// None once a query has brought the index in step with it.
    pub surveyed: Option<Listing>,
}

impl Workspace {
    /// Looks at the disk now, and not again for the queries that `work` makes. They share what
    /// checks have found, and nothing is indexed unless there is one. It must write no note.
    pub(crate) fn at_one_moment<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.settle();
        let listing = self.recovering(|workspace| workspace.survey(Extent::Changes))?;
        self.moment = Some(Moment { surveyed: Some(listing) });
        let answer = work(self);
        self.moment = None;
        answer
    }

    /// Asks about the files that have changed at this moment, as the index still has them.
    pub(crate) fn before_indexing<T>(
        &mut self,
        ask: impl Fn(&View, &[&FileRecord]) -> Result<T>,
    ) -> Result<T> {
        self.recovering(|workspace| {
            let moment = workspace.moment.take();
            let surveyed = moment.as_ref().and_then(|moment| moment.surveyed.as_ref());
            let answer = workspace.view(|view, _| {
                ask(view, &surveyed.map_or_else(Vec::new, |it| it.outdated(view.files)))
            });
            workspace.moment = moment;
            answer
        })
    }

    /// Changes with the settings, the notes, the list of files, and any code but that of the
    /// files which are set aside.
    pub(crate) fn stamp_apart_from(&self, is_set_aside: impl Fn(&RepoPath) -> bool) -> u64 {
        let of_files = self.latest_listing().map(|listing| listing.stamp_apart_from(is_set_aside));
        stamp::combine([
            stamp::of_text(&self.project.config.text),
            self.notes.store.stamp(),
            of_files.unwrap_or(stamp::UNSETTLED),
        ])
    }

    fn latest_listing(&self) -> Option<&Listing> {
        let surveyed = self.moment.as_ref().and_then(|moment| moment.surveyed.as_ref());
        surveyed.or(self.known.listing.as_ref())
    }
}
