//! The `shadowgraph` binary.

use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: nothing has run yet.
    unsafe { shadowgraph_cli::share_allocator() };
    let arguments: Vec<OsString> = std::env::args_os().collect();
    shadowgraph_cli::run(&arguments).into()
}
