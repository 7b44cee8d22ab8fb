//! Small tools that know nothing of a workspace: files, text, globs and times.

pub mod atomic;
pub mod glob;
pub mod limit;
pub mod source;
pub mod spelling;
pub mod stamp;
pub mod time;
