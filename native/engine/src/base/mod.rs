//! Small tools that know nothing of a workspace: files, prose, globs and times.

pub mod atomic;
pub mod disks;
pub mod documents;
pub mod file_lock;
pub mod glob;
pub mod inert;
pub mod limit;
pub mod locks;
pub mod pasted;
pub mod paths;
pub mod prose;
pub mod source;
pub mod spelling;
pub mod stamp;
pub mod threads;
pub mod time;
