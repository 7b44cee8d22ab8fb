//! Stepping through suggestions on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use super::{SHOP, listed};
use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const PROMPT: &str = "[a]ccept  [e]dit  [d]ismiss  [s]kip  [q]uit";
/// Only so that a hang fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
}

impl Terminal {
    fn start(mut command: Command) -> Self {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: both pointers are to live integers, and the others may be null.
        let status =
            unsafe { libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()) };
        assert_eq!(status, 0);
        // SAFETY: they were just opened, and nothing else owns them.
        let [keyboard, device] = [ours, theirs].map(|each| unsafe { File::from_raw_fd(each) });
        let end = || device.try_clone().unwrap();
        let child = command.env("NO_COLOR", "1").stdin(end()).stdout(end()).stderr(end()).spawn();
        let (sender, screen) = channel();
        let mut output = keyboard.try_clone().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(read @ 1..) = output.read(&mut buffer) {
                let _ = sender.send(buffer[..read].to_vec());
            }
        });
        Self { child: child.unwrap(), keyboard, screen }
    }

    /// What was shown up to and including that text.
    #[track_caller]
    fn wait_for(&self, wanted: &str) -> String {
        let mut shown = Vec::new();
        loop {
            let text = String::from_utf8_lossy(&shown).into_owned();
            if text.contains(wanted) {
                return text;
            }
            let more = self.screen.recv_timeout(PATIENCE);
            shown.extend(more.unwrap_or_else(|_| panic!("expected {wanted:?} in:\n{text}")));
        }
    }

    /// Returns what was shown before the prompt.
    #[track_caller]
    fn answer(&mut self, keys: &str) -> String {
        let shown = self.wait_for(PROMPT);
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        shown
    }

    #[track_caller]
    fn ends_with(mut self, wanted: &str) {
        self.wait_for(wanted);
        assert!(self.child.wait().unwrap().success());
    }
}

#[test]
fn one_key_accepts_dismisses_skips_or_quits() {
    let repo = Repo::new(SHOP);
    repo.write("more.py", "# NOTE: one more to skip.\n\n# NOTE: one more to quit at.\n");
    let offered = listed(&repo, "").column("key");
    let mut terminal = Terminal::start(repo.command("suggest"));
    assert_mentions(&terminal.answer("a"), "the gateway bills every attempt");
    assert_mentions(&terminal.answer("\rxd"), "2/4");
    terminal.answer("s");
    assert_mentions(&terminal.answer("q"), "4/4");
    terminal.ends_with("1 accepted, 1 dismissed, 2 left.");

    assert_eq!(repo.json("notes").column("symbol"), ["function:charge"]);
    assert_eq!(listed(&repo, "--dismissed").column("key"), offered[1..2]);
    assert_eq!(listed(&repo, "").column("key"), offered[2..]);
}

#[test]
fn an_edit_that_fails_or_empties_the_text_writes_nothing_and_asks_again() {
    let repo = Repo::new(SHOP);
    repo.write(
        "my editor",
        "[ -f once ] || { touch once; exit 1; }\n\
        [ -f twice ] || { touch twice; : > \"$1\"; exit; }\necho 'Ask finance first.' >> \"$1\"\n",
    );
    let mut command = repo.command("suggest --limit 1");
    command.env("VISUAL", "sh 'my editor'").env("EDITOR", "false");
    let mut terminal = Terminal::start(command);
    terminal.answer("e");
    assert_mentions(&terminal.answer("e"), "was not edited");
    assert_mentions(&terminal.answer("e"), "text is empty");
    terminal.ends_with("1 accepted, 0 dismissed, 1 left.");

    let [text] = &repo.texts("")[..] else { panic!("not one note") };
    assert_mentions(text, "every attempt.\nAsk finance first.\n\nSource: ");
}

#[test]
fn a_terminal_can_have_the_list_too() {
    let repo = Repo::new(SHOP);
    Terminal::start(repo.command("suggest --list")).ends_with("Suggestions (2)");
    Terminal::start(repo.command("suggest --json")).ends_with("\"total\": 2");
}
