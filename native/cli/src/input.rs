//! Reads note text and batches of notes from stdin.

use std::io::{self, IsTerminal, Read};

use serde_json::Deserializer;
use shadowgraph_engine::api::NewNote;
use shadowgraph_engine::{Error, Result};

use crate::output;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };

/// The argument itself, or stdin if it is `-`.
pub fn text(argument: String) -> Result<String> {
    if argument == "-" { read_stdin() } else { Ok(argument) }
}

/// JSON objects one after another, or one array of them.
pub fn batch() -> Result<Vec<NewNote>> {
    let text = read_stdin()?;
    let notes = if text.trim_start().starts_with('[') {
        serde_json::from_str(&text)
    } else {
        Deserializer::from_str(&text).into_iter().collect()
    };
    notes.map_err(|cause| {
        Error::new(
            "bad_input",
            format!("the batch could not be read, so nothing was added: {cause}"),
            r#"Give one JSON object a line, such as {"target": "src/app.py#main", "text": "Why"}."#,
        )
    })
}

fn read_stdin() -> Result<String> {
    let mut stdin = io::stdin();
    if stdin.is_terminal() {
        output::to_stderr(|page| page.hint(format!("Reading stdin; finish with {END_OF_INPUT}.")));
    }
    let mut bytes = Vec::new();
    stdin.read_to_end(&mut bytes).map_err(|cause| {
        Error::new("io", format!("could not read stdin: {cause}"), "Pipe text in, or use `< FILE`.")
    })?;
    decode(&bytes).ok_or_else(|| {
        Error::new("bad_input", "stdin is not UTF-8 text", "Save it as UTF-8, and try again.")
    })
}

/// Windows PowerShell writes UTF-16, and Notepad may put a byte order mark before UTF-8.
fn decode(bytes: &[u8]) -> Option<String> {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().copied().map(unit)).map(|decoded| decoded.ok()).collect()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest).ok().map(str::to_owned),
    }
}
