//! What a command gives back: stdout, stderr and the exit status.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use shadowgraph_engine::api::ErrorCode;
use shadowgraph_engine::{Error, Result};
use terminal_size::{Height, Width, terminal_size_of};

use crate::render::escape;
use crate::render::page::Page;

const JSON_BUFFER_BYTES: usize = 64 * 1024;

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Exit {
    Done = 0,
    CheckFailed = 1,
    CouldNotRun = 2,
}

impl Exit {
    pub fn failed_if(has_failed: bool) -> Self {
        if has_failed { Self::CheckFailed } else { Self::Done }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints the result as JSON if that was asked for, or else as `draw` lays it out. With that
    /// a command is done.
    pub fn print<T>(self, result: &T, draw: impl FnOnce(&mut Page, &T)) -> Result<Exit>
    where
        T: Serialize + ?Sized,
    {
        let written = if self.json {
            write_json(result)
        } else {
            write_page(io::stdout().lock(), terminal_size_of(io::stdout()), |page| {
                draw(page, result)
            })
        };
        match written {
            // A reader such as `head` closes the pipe once it has seen enough.
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::new(
                ErrorCode::Io,
                format!("the command ran, but its output could not be written: {cause}"),
                "Check where the output is redirected to.",
            )),
            _ => Ok(Exit::Done),
        }
    }
}

/// For a format that is JSON even without `--json`.
pub fn print_json(value: &impl Serialize) -> Result<Exit> {
    Output { json: true }.print(value, |_, _| {})
}

pub fn to_stderr(draw: impl FnOnce(&mut Page)) {
    // There is nowhere left to report a failure to.
    let _ = write_page(io::stderr().lock(), terminal_size_of(io::stderr()), draw);
}

/// Indented for a person, and one streamed line for a program.
pub fn write_json(value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    let mut stdout = BufWriter::with_capacity(JSON_BUFFER_BYTES, io::stdout().lock());
    if stdout.get_ref().is_terminal() {
        stdout.write_all(escape::json(&serde_json::to_string_pretty(value)?).as_bytes())?;
    } else {
        serde_json::to_writer(&mut stdout, value)?;
    }
    writeln!(stdout)?;
    stdout.flush()
}

fn write_page(
    stream: impl RawStream + AsLockedWrite,
    size: Option<(Width, Height)>,
    draw: impl FnOnce(&mut Page),
) -> io::Result<()> {
    let colour = AutoStream::choice(&stream) != ColorChoice::Never;
    let mut page = Page::new(colour, size.map(|(Width(width), _)| width.into()));
    draw(&mut page);
    // `always` translates colour for old Windows consoles; elsewhere it is a single write.
    let mut stream = AutoStream::always(stream);
    stream.write_all(page.as_str().as_bytes())?;
    stream.flush()
}
