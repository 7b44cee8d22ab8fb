//! Tells that a file or folder has not changed, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

/// Of something so new that a further write might get the same time. It matches nothing.
pub const UNSETTLED: u64 = 0;
pub const MISSING: u64 = 2;
/// Taking fewer is not worth handing to another thread.
pub const PER_TASK: usize = 256;

/// A hash of the size, times and inode.
pub fn of(file: &Metadata) -> u64 {
    as_of(file, SystemTime::now())
}

/// For something that may have been read at any moment since `start`.
fn as_of(file: &Metadata, start: SystemTime) -> u64 {
    let Ok(modified) = file.modified() else { return UNSETTLED };
    let since_epoch = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let tick = match since_epoch.subsec_nanos() {
        0 => Duration::from_secs(3),
        _ => Duration::from_millis(50),
    };
    if modified > start - tick && modified < SystemTime::now() + tick {
        return UNSETTLED;
    }
    let parts = [file.len(), since_epoch.as_nanos() as u64, inode(file), status_change(file)];
    xxh3_64(parts.map(u64::to_le_bytes).as_flattened()) | 1
}

/// Of whatever is at `path`, if anything; a link stands for what it leads to. A folder's changes
/// with its entries, but that is only relied on where the system keeps exact times.
pub fn at(path: &Path, start: SystemTime) -> u64 {
    match path.metadata() {
        Ok(folder) if folder.is_dir() && status_change(&folder).is_multiple_of(NANOS) => UNSETTLED,
        Ok(found) => as_of(&found, start),
        Err(_) => MISSING,
    }
}

/// A hash of them all, in their order.
pub fn combine(stamps: impl IntoIterator<Item = u64>) -> u64 {
    let bytes: Option<Vec<[u8; 8]>> =
        stamps.into_iter().map(|each| (each != UNSETTLED).then(|| each.to_le_bytes())).collect();
    bytes.map_or(UNSETTLED, |bytes| xxh3_64(bytes.as_flattened()) | 1)
}

/// Stands among stamps for a name or a setting.
pub fn of_text(text: impl AsRef<[u8]>) -> u64 {
    xxh3_64(text.as_ref()) | 1
}

pub fn same(left: u64, right: u64) -> bool {
    left == right && left != UNSETTLED
}

/// Tells this very file or folder from a copy of it, such as one that came with a clone.
pub fn identity(file: &Metadata) -> String {
    format!("{} {:?}", inode(file), file.created().ok())
}

const NANOS: u64 = 1_000_000_000;

#[cfg(unix)]
fn inode(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

/// In nanoseconds.
#[cfg(unix)]
fn status_change(file: &Metadata) -> u64 {
    use std::os::unix::fs::MetadataExt;
    (file.ctime() as u64).wrapping_mul(NANOS).wrapping_add(file.ctime_nsec() as u64)
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> u64 {
    0
}

#[cfg(not(unix))]
fn status_change(_: &Metadata) -> u64 {
    0
}
