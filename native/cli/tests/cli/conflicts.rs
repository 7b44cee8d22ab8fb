//! A note of which two branches changed the same part.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::git::merge;
use crate::language::PYTHON;
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

/// The conflict markers are committed.
fn conflicted(style: &str, theirs: &str, ours: &str) -> (Repo, String) {
    let (repo, _) = PYTHON.repo(&[PYTHON.settle, "def describe():\n    return 1\n"]);
    repo.git(&format!("config merge.conflictStyle {style}"));
    let id = repo.add("settle --severity medium", "Monthly.");
    let edit = |change: &str| drop(repo.json(&format!("edit {id} {change}")));
    assert!(!merge(&repo, || edit(theirs), || edit(ours)));
    repo.commit("Merge carelessly");
    (repo, id)
}

#[test]
fn both_texts_are_shown_the_other_notes_load_and_check_fails() {
    let (repo, id) = conflicted("diff3", "Weekly.", "Daily.");
    repo.add("describe", "Untouched.");
    repo.replace("billing.py", "settle", "reconcile");
    repo.commit("Rename");
    let clone = repo.clone_with("--config core.autocrlf=true");

    assert_snapshot!(clone.run("notes"), @r"
    [id]  medium constraint  unknown  conflict  Tester  [date]
      on function:reconcile  billing.py:1
         followed from billing.py#function:settle
      ours  HEAD
      │ Daily.
      theirs  theirs
      │ Weekly.

    [id]  thought  valid  Tester  [date]
      on function:describe  billing.py:11
      │ Untouched.

    2 notes: 1 valid, 1 unknown
    hint: Resolve with `shadowgraph edit [id] --keep ours`, `theirs` or `both`, with a new text, or with `confirm`.
    hint: Record the new place of followed notes with `shadowgraph sync`.
    [exit 0]
    ");
    let run = clone.run("check --json");
    assert_eq!(
        (run.status, run.json()["violations"].column("file")),
        (Some(1), vec![note_path(&id)])
    );
    assert_eq!(clone.run("doctor").status, Some(1));
    // Only a command that names the note resolves it.
    clone.json("sync");
    clone.json("confirm .");
    clone.assert_clean();
}

#[test]
fn one_command_resolves_it() {
    for (command, text) in [
        ("edit ID Hourly.", "Hourly."),
        ("edit ID --keep ours", "Daily."),
        ("edit ID --keep theirs", "Weekly."),
        ("edit ID --keep both", "Daily.\n\nWeekly."),
        ("confirm ID", "Daily.\n\nWeekly."),
    ] {
        let (repo, id) = conflicted("merge", "Weekly.", "Daily.");
        repo.json(&command.replace("ID", &id));
        let note = repo.note(&id);
        assert_eq!(
            (note.text("text"), note.text("status"), &note["conflict"]),
            (text, "valid", &Value::Null)
        );
        repo.json("check");
        assert_eq!(repo.error(&format!("edit {id} --keep ours"))["code"], "bad_value");
    }
}

#[test]
fn during_the_merge_it_says_to_stage_the_file() {
    for command in ["edit ID --keep ours", "confirm ID", "remove ID"] {
        let (repo, _, id) = PYTHON.repo_with_note();
        let edit = |text: &str| drop(repo.json(&format!("edit {id} {text}")));
        assert!(!merge(&repo, || edit("Weekly."), || edit("Daily.")));
        let run = repo.run(&command.replace("ID", &id)).success();
        assert_mentions(&run.stderr, &format!("`git add {}`", note_path(&id)));
    }
    let (repo, id) = conflicted("merge", "Weekly.", "Daily.");
    assert_eq!(repo.run(&format!("edit {id} --keep ours")).success().stderr, "");
}

#[test]
fn keeping_both_keeps_the_stricter_rule_and_every_check_and_anchor() {
    let (repo, id) = conflicted(
        "zdiff3",
        "--severity critical --never-calls eval --also describe",
        "--severity low --never-calls exec --also billing.py",
    );
    assert_eq!(repo.note(&id)["conflict"]["theirs"]["details"][0], "severity: critical");
    let note = repo.json(&format!("edit {id} --keep both"));
    assert_eq!((note.text("severity"), note["anchors"].items().len()), ("critical", 3));
    assert_eq!(note["checks"].column("value"), ["exec", "eval"]);
}

#[test]
fn two_confirmations_conflict_because_nobody_saw_the_merged_code() {
    let (repo, file, id) = PYTHON.repo_with_note();
    let change = |old, new| {
        repo.replace(&file, old, new);
        repo.json(&format!("confirm {id}"));
    };
    assert!(!merge(&repo, || change("= 0", "= 1"), || change("return total", "return -total")));
    assert_eq!(repo.note(&id)["conflict"]["parts"], json!(["confirmation"]));
    assert_eq!(repo.state(&id), "unknown billing.py#function:settle");

    repo.json(&format!("confirm {id}"));
    assert_eq!(repo.state(&id), "valid billing.py#function:settle");
    assert_eq!(repo.note(&id)["anchors"].items().len(), 1);
}

#[test]
fn markers_that_do_not_pair_up_make_the_note_unreadable() {
    let (repo, id) = conflicted("merge", "Weekly.", "Daily.");
    repo.replace(&note_path(&id), ">>>>>>> theirs\n", "");
    let before = repo.note_files();
    assert_eq!(repo.error(&format!("edit {id} Hourly."))["code"], "unreadable_note");
    assert_eq!(repo.note_files(), before);
}
