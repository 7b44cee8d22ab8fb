//! Writes a file so that it changes at once or not at all.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

/// A new file in `folder`, safely on disk and ready to be renamed. It has the owner and
/// permissions of the file that it is `like`, or else the usual ones.
pub fn stage(folder: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<TempPath> {
    let mut builder = tempfile::Builder::new();
    let mut file =
        builder.prefix(".shadowgraph-").make_in(folder, |path| File::create_new(path))?;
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

/// Makes the renames in it durable.
pub fn sync_folder(folder: &Path) {
    // Windows cannot open a folder, and needs no such step.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
