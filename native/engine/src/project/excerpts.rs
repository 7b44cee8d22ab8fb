//! Keeps code as it was when a note was confirmed among the private files, so that `diff` needs no
//! commit of it.

use shadowgraph_graph::excerpts::{self, insert};

use super::databases::PrivateDatabase;
use super::shadow_folder::{LOCAL, ShadowFolder};
use crate::api::ErrorCode;
use crate::{Error, Result};
pub use shadowgraph_graph::excerpts::{Excerpt, in_old_cache};

const NAME: &str = "excerpts";

pub fn find(folder: &ShadowFolder, key: &str) -> Option<String> {
    let database = PrivateDatabase::locate(folder, NAME).ok().filter(|it| it.path.exists())?;
    // Reading is never a reason to start the database again.
    database.locked(|file| excerpts::find(file, key)).ok()
}

pub fn keep(folder: &ShadowFolder, excerpts: &[Excerpt]) -> Result<()> {
    if excerpts.is_empty() {
        return Ok(());
    }
    folder.create_folder(LOCAL)?;
    PrivateDatabase::locate(folder, NAME)?.with(|file| insert(file, excerpts)).map_err(|cause| {
        let shown = folder.shown(&format!("{LOCAL}/{NAME}.db"));
        let message = format!("could not write {shown}: {cause}");
        Error::new(ErrorCode::Io, message, "Check that it can be written to.")
    })
}
