//! Usage: mutate FUZZER SAMPLES_FOLDER SECONDS [SEED]
//!
//! Runs a fuzzer on random edits of samples. It sees no coverage, and so needs no special build.
//! The shortest input for each place that panics lands in `artifacts/`.

use std::collections::HashMap;
use std::error::Error;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use fastrand::Rng;
use shadowgraph_engine::STACK_SIZE;

/// What ends a construct early, and what is wider than a byte or a UTF-16 unit.
const PIECES: &[&str] = &[
    "é",
    "→",
    "😀",
    "İ",
    "\u{a0}",
    "\u{2028}",
    "\u{3000}",
    "\u{301}",
    "\u{feff}",
    "\0",
    "\r",
    "\n",
    "\t",
    " ",
    "\"",
    "'",
    "`",
    "\\",
    "\"\"\"",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "{{",
    "}}",
    "${",
    "/*",
    "*/",
    "//",
    "<!--",
    "#",
    "@",
    "$",
    "%",
    "&",
    "*",
    ":",
    ";",
    ",",
    ".",
    "=",
    "-",
    "/",
    "~2",
    "../",
    "0",
    "-1",
    "4294967295",
    "99999999999999999999",
    "null",
    "[]",
    "{}",
    "\"\"",
];
const SLOW: Duration = Duration::from_secs(3);

/// Where the last panic was, and what it said.
static LAST_PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

fn main() -> Outcome {
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let message = panic.payload_as_str().unwrap_or_default().to_owned();
        drop(LAST_PANIC.lock().map(|mut last| last.replace((place, message))));
    }));
    thread::Builder::new().stack_size(STACK_SIZE).spawn(run)?.join().map_err(|_| "it panicked")?
}

fn run() -> Outcome {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [fuzzer, folder, seconds, seed @ ..] = arguments.as_slice() else {
        return Err("usage: mutate FUZZER SAMPLES_FOLDER SECONDS [SEED]".into());
    };
    let check = shadowgraph_fuzz::named(fuzzer).ok_or("there is no such fuzzer")?;
    let mut samples = Vec::new();
    for entry in fs::read_dir(folder)? {
        samples.push(fs::read(entry?.path())?);
    }
    samples.sort();
    let mut random = Rng::with_seed(seed.first().map_or(Ok(0), |seed| seed.parse())?);
    let end = Instant::now() + Duration::from_secs(seconds.parse()?);
    let (mut inputs, mut findings) = (0, HashMap::<String, (Vec<u8>, String)>::new());
    while Instant::now() < end {
        let mut input = random.choice(&samples).ok_or("there are no samples")?.clone();
        (0..random.usize(1..6)).for_each(|_| mutate(&mut input, &mut random));
        let start = Instant::now();
        let fault = match panic::catch_unwind(|| check(&input)) {
            Ok(()) => (start.elapsed() > SLOW).then(|| ("slow".to_owned(), String::new())),
            Err(_) => LAST_PANIC.lock().ok().and_then(|mut last| last.take()),
        };
        if let Some((place, message)) = fault
            && findings.get(&place).is_none_or(|(known, _)| input.len() < known.len())
        {
            findings.insert(place, (input, message));
        }
        inputs += 1;
    }
    println!("{fuzzer}: {inputs} inputs from {} samples", samples.len());
    fs::create_dir_all("artifacts")?;
    for (place, (input, message)) in &findings {
        let file = format!("artifacts/{}.{fuzzer}", place.replace(['/', '\\', ':', '.'], "-"));
        println!("{file}: {message:.600}");
        fs::write(file, input)?;
    }
    if findings.is_empty() { Ok(()) } else { Err("it found faults".into()) }
}

fn mutate(input: &mut Vec<u8>, random: &mut Rng) {
    let is_sign = |&at: &usize| input[at].is_ascii_punctuation() || input[at] == b'\n';
    let anywhere = random.usize(..=input.len());
    // Readers decide what to do at punctuation, so most edits go just before or after some.
    let sign = (anywhere..input.len()).find(is_sign).filter(|_| random.u8(..4) > 0);
    let start = sign.map_or(anywhere, |at| at + random.usize(..2));
    let longest = if random.bool() { 3 } else { 40 };
    let end = input.len().min(start + random.usize(1..=longest));
    let piece = PIECES[random.usize(..PIECES.len())].as_bytes();
    let (replaced, new) = match random.u8(..20) {
        0..=7 => (start..start, piece.to_vec()),
        8..=10 => (start..end, piece.to_vec()),
        11..=13 => (start..end, Vec::new()),
        14..=16 => {
            let to = random.usize(..=input.len());
            (to..to, input[start..end].to_vec())
        }
        17 => (start..start, input[start..end].repeat(random.usize(1..40))),
        18 => (start..input.len(), Vec::new()),
        _ => (start..start, vec![random.u8(..)]),
    };
    input.splice(replaced, new);
}
