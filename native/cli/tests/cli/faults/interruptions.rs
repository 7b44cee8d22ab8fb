//! A kill in the middle of a change to several files.

use std::fs;
use std::io::Write;

use super::{shell, shop, unprivileged};
use crate::private_files::{assert_filled, with_files_in_local};
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const BATCH: usize = 400;
const JOURNAL: &str = ".shadow/cache/unfinished.json";
const ATTEMPTS: usize = 20;

fn count(repo: &Repo, folder: &str) -> usize {
    fs::read_dir(repo.root.join(folder)).map_or(0, Iterator::count)
}

/// Kills the command as soon as `is_due`, and says whether it was still running then.
fn kill_when(repo: &Repo, arguments: &str, input: &str, is_due: impl Fn() -> bool) -> bool {
    let mut child = repo.command(arguments).stdout(std::process::Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    while child.try_wait().unwrap().is_none() && !is_due() {}
    child.kill().unwrap();
    child.wait().unwrap().code().is_none()
}

/// A workspace in which a kill has left only some of a batch in place.
fn with_half_a_batch() -> Repo {
    let line = |number| format!("{{\"target\": \"f\", \"text\": \"Note {number}\"}}\n");
    let batch: String = (0..BATCH).map(line).collect();
    for _ in 0..ATTEMPTS {
        let repo = Repo::new("--- a.py\ndef f(): ...");
        kill_when(&repo, "add --batch", &batch, || count(&repo, ".shadow/notes") > 0);
        if count(&repo, ".shadow/notes") < BATCH {
            return repo;
        }
    }
    panic!("no kill came in time");
}

#[test]
fn the_next_command_finishes_a_batch_and_keeps_what_was_changed_since() {
    let repo = with_half_a_batch();
    let (name, text) = repo.note_files().remove(0);
    repo.write(&format!(".shadow/notes/{name}"), text.replace("Note", "Corrected"));

    let texts = repo.texts("");
    assert_eq!(texts.len(), BATCH);
    assert_eq!(texts.iter().filter(|text| text.starts_with("Corrected")).count(), 1);
    assert!(!repo.exists(JOURNAL));
}

#[test]
fn a_journal_that_came_with_a_clone_is_not_obeyed() {
    let repo = with_half_a_batch();
    repo.git("add --force --all");
    repo.commit("Commit the cache too");
    let clone = repo.clone_with("");
    assert!(clone.exists(JOURNAL));
    assert_eq!(clone.texts("").len(), count(&repo, ".shadow/notes"));
}

#[test]
fn a_batch_that_cannot_be_written_is_not_written_later() {
    let repo = shop();
    shell(&repo, "chmod a-w .shadow/notes");
    let batch = "{\"target\": \"fee\", \"text\": \"A\"}\n{\"target\": \"fee\", \"text\": \"B\"}";
    let run = repo.finish(&mut unprivileged(repo.command("--json add --batch")), batch.as_bytes());
    assert_mentions(run.error().text("message"), "Permission denied");
    shell(&repo, "chmod u+w .shadow/notes");
    assert_eq!(repo.texts(""), ["By contract.", "Whole cents."]);
}

#[test]
fn shared_notes_are_written_where_the_folder_of_git_is_read_only() {
    let repo = shop();
    shell(&repo, "chmod -R a-w .git");
    let run = |arguments: &str| repo.finish(&mut unprivileged(repo.command(arguments)), b"");
    let id = run("--json add fee Ours.").success().json().text("id").to_owned();
    assert!(repo.exists(&note_path(&id)));
    assert_mentions(
        run("--json add fee Mine. --private").error().text("message"),
        ".git/shadowgraph",
    );
    shell(&repo, "chmod -R u+w .git");
}

#[test]
fn kills_during_the_move_out_of_local_lose_and_double_nothing() {
    const EXTRA: usize = 60;
    let repo = with_files_in_local();
    for number in 0..EXTRA {
        repo.write(
            &format!(".shadow/local/notes/n{number}.md"),
            "---\nstate: archived\n---\nOld.\n",
        );
    }
    let (left, mut kills) = (|| count(&repo, ".shadow/local/notes"), 0);
    while left() > 0 {
        // By turns, just after a copy has arrived and just after its original has gone.
        let moved = || count(&repo, ".git/shadowgraph/notes");
        let (had_left, had_moved) = (left(), moved());
        let is_due = || if kills % 2 == 0 { left() < had_left } else { moved() > had_moved + 1 };
        kills += usize::from(kill_when(&repo, "notes", "", is_due));
    }
    assert!(kills > 1, "only {kills} kills came in time");
    repo.json("status");
    repo.git("clean -ffdx");
    assert_filled(&repo);
    assert_eq!(repo.texts("--state archived").len(), EXTRA);
}
