//! Gives every way of failing one shape: engine errors, usage errors and panics.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::sync::OnceLock;
use std::{panic, thread};

use clap::error::ErrorKind;
use serde_json::json;
use shadowgraph_engine::api::{ErrorCode, ErrorReport};
use shadowgraph_engine::{Error, Result, STACK_SIZE};

use crate::hints;
use crate::output::{self, Exit, Output};
use crate::render::problems;

static FIRST_PANIC: OnceLock<String> = OnceLock::new();

pub fn report(error: &ErrorReport, output: Output) -> Exit {
    let printed_as_json = output.json && output::write_json(&json!({ "error": error })).is_ok();
    if !printed_as_json {
        output::to_stderr(|page| problems::error(page, error));
    }
    Exit::CouldNotRun
}

/// Clap delivers `--help` and `--version` as errors too.
pub fn usage(error: &clap::Error, json: bool) -> Exit {
    let is_help = matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion);
    if json && !is_help {
        return report(&usage_report(error), Output { json });
    }
    // It can only fail if the reader has gone.
    let _ = error.print();
    if is_help { Exit::Done } else { Exit::CouldNotRun }
}

/// Keeps a panic's message for `on_engine_thread`, instead of printing it unescaped.
pub fn recording_panics<T>(work: impl FnOnce() -> T) -> T {
    let hosts_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        let backtrace = Backtrace::capture();
        FIRST_PANIC.get_or_init(|| match backtrace.status() {
            BacktraceStatus::Captured => format!("{panic}\n{backtrace}"),
            _ => panic.to_string(),
        });
    }));
    let result = work();
    panic::set_hook(hosts_hook);
    result
}

/// Runs the work with the stack that the engine needs, and turns a panic into a report.
pub fn on_engine_thread<T: Send>(
    work: impl FnOnce() -> Result<T> + Send,
) -> std::result::Result<T, ErrorReport> {
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_SIZE);
        let worker = builder.spawn_scoped(scope, work).map_err(|cause| {
            let message = format!("could not start a thread: {cause}");
            Error::new(
                ErrorCode::Io,
                message,
                "Raise the limit on memory or processes, and try again.",
            )
        })?;
        worker.join().unwrap_or_else(|_| Err(panic_error()))
    });
    outcome.map_err(|error| error.report(hints::word))
}

fn panic_error() -> Error {
    Error::new(
        ErrorCode::Internal,
        format!("ShadowGraph {}", FIRST_PANIC.get().map_or("panicked", String::as_str)),
        "This is a bug. Please report it, with the output of a run with RUST_BACKTRACE=1.",
    )
}

/// Clap renders paragraphs: the message, perhaps tips and the usage, then a pointer to `--help`.
fn usage_report(error: &clap::Error) -> ErrorReport {
    let rendered = error.render().to_string();
    let mut paragraphs = rendered
        .trim_start_matches("error: ")
        .split("\n\n")
        .map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
    let message = paragraphs.next().unwrap_or_default();
    Error::new(ErrorCode::Usage, message, paragraphs.collect::<Vec<_>>().join("\n"))
        .report(hints::word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_report() {
        let report = on_engine_thread::<()>(|| panic!("out of bounds")).unwrap_err();
        assert_eq!(report.code, ErrorCode::Internal);
    }
}
