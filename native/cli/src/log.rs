//! The engine's log, on stderr, for whoever asks for it.

use std::{env, io};

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::output;

/// A level such as `debug`, or a list such as `shadowgraph_engine::git=debug,warn`.
const VARIABLE: &str = "SHADOWGRAPH_LOG";

pub fn start() {
    let Some(wanted) = env::var(VARIABLE).ok().filter(|wanted| !wanted.is_empty()) else { return };
    let targets = wanted.parse::<Targets>().ok();
    // A lone word that is no level would be taken for the name of a module, and log nothing.
    let is_usable = |targets: &Targets| targets.default_level().is_some() || wanted.contains('=');
    let Some(targets) = targets.filter(is_usable) else {
        return output::to_stderr(|page| {
            page.hint(format_args!("{VARIABLE} is ignored. Set it to a level, such as `debug`."));
        });
    };
    let format = tracing_subscriber::fmt::layer().with_span_events(FmtSpan::CLOSE);
    // It fails only if the host has started a log already.
    let _ = tracing_subscriber::registry()
        .with(format.with_writer(io::stderr))
        .with(targets)
        .try_init();
}
