//! Writes a file so that it changes at once or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

const PREFIX: &str = ".shadowgraph-";
const ABANDONED_AFTER: Duration = Duration::from_hours(1);

/// A new file in `folder`, safely on disk and ready to be renamed. It has the owner and
/// permissions of the file that it is `like`, or else the usual ones.
pub fn stage(folder: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<TempPath> {
    let mut builder = tempfile::Builder::new();
    let mut file = builder.prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
    if let Some(like) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only some users may give a file away, and an editor's save does no better.
            let _ = fchown(file.as_file(), Some(like.uid()), Some(like.gid()));
        }
        file.as_file().set_permissions(like.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}

/// Staged beside the file, which may be on another disk than the workspace.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    stage(folder, bytes, path.metadata().ok().as_ref())?.persist(path)?;
    sync_folder(folder);
    Ok(())
}

/// Removes what was staged in `folder` by processes that were then killed.
pub fn remove_abandoned(folder: &Path) {
    let staged = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in staged.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let age = entry.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
        if age.is_some_and(|age| age > ABANDONED_AFTER) {
            // It is only in the way, and the next write tries again.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes the renames in it durable.
pub fn sync_folder(folder: &Path) {
    // Windows cannot open a folder, and needs no such step.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
