//! Collects the engine's log, until the extension takes it for its output channel.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use napi_derive::napi;
use tracing::Level;
use tracing_subscriber::fmt::format::FmtSpan;

static COLLECTED: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Collector;

impl Write for Collector {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        collected().write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whoever calls this must go on to call `takeLog`, or the log grows without end.
#[napi]
pub fn start_log() {
    let format = tracing_subscriber::fmt().with_max_level(Level::DEBUG).with_target(false);
    let subscriber = format.with_span_events(FmtSpan::CLOSE).with_level(false);
    // It fails only if the log has been started already.
    let _ = subscriber.with_timer(()).with_writer(|| Collector).try_init();
}

/// The lines since the last call.
#[napi]
pub fn take_log() -> Vec<String> {
    let bytes = std::mem::take(&mut *collected());
    String::from_utf8_lossy(&bytes).lines().map(|line| line.trim().to_owned()).collect()
}

fn collected() -> MutexGuard<'static, Vec<u8>> {
    COLLECTED.lock().unwrap_or_else(PoisonError::into_inner)
}
