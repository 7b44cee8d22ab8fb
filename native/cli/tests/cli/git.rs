//! Git merges notes as it merges code, with no hook, driver or attribute.

use std::fs;

use crate::language::PYTHON;
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

/// Makes each change on a branch of its own, and merges them. Returns whether that was clean.
pub fn merge(repo: &Repo, theirs: impl FnOnce(), ours: impl FnOnce()) -> bool {
    repo.commit("Fork here");
    repo.git("switch --create theirs");
    theirs();
    repo.commit("Theirs");
    repo.git("switch main");
    ours();
    repo.commit("Ours");
    repo.try_git("merge --no-edit theirs").status == Some(0)
}

#[test]
fn reading_leaves_git_status_clean() {
    let (repo, file, id) = PYTHON.repo_with_note();
    repo.replace(&file, "settle", "reconcile");
    repo.commit("Rename, so that there is something to sync");
    let clone = repo.clone_with("");

    for command in [
        "notes",
        "status",
        "doctor",
        "index",
        "index --rebuild",
        "symbols",
        "calls",
        "packages",
        "find reconcile",
        "definition reconcile",
        "references reconcile",
        "implementations reconcile",
        "blast reconcile",
        "impact --base HEAD~",
        "diff reconcile",
        &format!("diff {id}"),
        "sync --dry-run",
        "check --base HEAD~",
        "proposals",
    ] {
        clone.run(command).success();
        assert_eq!(clone.git("status --porcelain"), "", "{command}");
    }
}

#[test]
fn reading_a_repository_without_notes_leaves_git_status_clean() {
    let (repo, _) = PYTHON.repo(&[PYTHON.settle]);
    repo.json("blast settle");
    repo.assert_clean();
}

#[test]
fn a_branch_without_the_symbol_does_no_harm() {
    let (repo, file, id) = PYTHON.repo_with_note();
    repo.git("switch --create without");
    repo.replace(&file, PYTHON.settle, "");
    repo.commit("Drop settle");
    assert_eq!(repo.state(&id), "orphaned billing.py#function:settle");
    repo.assert_clean();

    repo.git("switch main");
    assert_eq!(repo.state(&id), "valid billing.py#function:settle");
    repo.assert_clean();
}

#[test]
fn a_pulled_note_and_a_local_one_both_exist() {
    let (origin, _) = PYTHON.repo(&[PYTHON.settle]);
    let clone = origin.clone_with("");
    clone.json("notes");
    origin.add("settle", "pulled");
    origin.commit("Add a note");

    clone.git("pull");
    clone.add("settle", "local");
    assert_eq!(clone.texts(""), ["local", "pulled"]);
}

#[test]
fn a_pulled_deletion_stays_deleted() {
    let (origin, _, id) = PYTHON.repo_with_note();
    let clone = origin.clone_with("");
    clone.note(&id);
    origin.json(&format!("remove {id}"));
    origin.commit("Remove the note");

    clone.git("pull");
    clone.add("settle", "local");
    assert_eq!(clone.texts(""), ["local"]);
    assert_eq!(clone.note_files().len(), 1);
}

#[test]
fn branches_that_add_edit_and_confirm_different_notes_merge() {
    let (repo, file) = PYTHON.repo(&[PYTHON.settle]);
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|text| repo.add("settle", text));
    repo.replace(&file, "> 100", "> 250");
    let work = |added: &str, edited: &str, confirmed: &str| {
        repo.add("settle", added);
        repo.json(&format!("edit {edited} 'edited with {added}'"));
        repo.json(&format!("confirm {confirmed}"));
    };

    assert!(merge(&repo, || work("e", &a, &b), || work("f", &c, &d)));
    assert_eq!(repo.texts("--status valid"), ["b", "d", "e", "f"]);
    assert_eq!(repo.texts("--status stale"), ["edited with e", "edited with f"]);
}

#[test]
fn editing_a_note_merges_with_confirming_it() {
    for (arguments, key, value) in [
        ("Reworded.", "text", "Reworded."),
        ("--severity low", "severity", "low"),
        ("--title Payouts", "title", "Payouts"),
    ] {
        let (repo, file) = PYTHON.repo(&[PYTHON.settle]);
        let id = repo.add("settle --kind constraint", "Paid monthly.");
        repo.replace(&file, "> 100", "> 250");

        let edit = || drop(repo.json(&format!("edit {id} {arguments}")));
        assert!(merge(&repo, edit, || drop(repo.json(&format!("confirm {id}")))), "{arguments}");
        let note = repo.note(&id);
        assert_eq!((note.text(key), note.text("status")), (value, "valid"));
    }
}

#[test]
fn editing_the_text_merges_with_editing_the_severity() {
    let (repo, _) = PYTHON.repo(&[PYTHON.settle]);
    let id = repo.add("settle --kind constraint", "Paid monthly.");
    repo.git("config user.name Other");
    let edit = |arguments: &str| drop(repo.json(&format!("edit {id} {arguments}")));

    assert!(merge(&repo, || edit("Reworded."), || edit("--severity low")));
    let note = repo.note(&id);
    assert_eq!((note.text("text"), note.text("severity")), ("Reworded.", "low"));
}

#[test]
fn syncing_a_note_merges_with_confirming_it() {
    let (repo, file, id) = PYTHON.repo_with_note();
    repo.replace(&file, "> 100", "> 250");
    let move_and_sync = || {
        repo.rename(&file, "ledger.py");
        assert_eq!(repo.json("sync").column("id"), [&*id]);
    };

    assert!(merge(&repo, move_and_sync, || drop(repo.json(&format!("confirm {id}")))));
    assert_eq!(repo.state(&id), "valid ledger.py#function:settle");
    assert!(repo.json("sync").items().is_empty());
}

#[test]
fn editing_the_checks_merges_with_confirming() {
    let (repo, file) = PYTHON.repo(&[PYTHON.settle]);
    let id = repo.add("settle --grep total", "Why.");
    let confirm = || {
        repo.replace(&file, "return total", "return total + total");
        repo.json(&format!("confirm {id}"));
    };
    assert!(merge(&repo, confirm, || drop(
        repo.json(&format!("edit {id} --grep total --never-calls eval"))
    )));
    assert_eq!(repo.state(&id), "valid billing.py#function:settle");
    assert_eq!(repo.note(&id)["checks"].column("status"), ["ok", "ok"]);
}

#[test]
fn reverting_a_commit_reverts_what_it_did_to_notes() {
    let (repo, _, id) = PYTHON.repo_with_note();
    let original = repo.texts("");
    for command in ["add describe New.".into(), format!("edit {id} New."), format!("remove {id}")] {
        repo.json(&command);
        repo.commit(&command);
        assert_ne!(repo.texts(""), original);

        repo.git("revert --no-edit HEAD");
        assert_eq!(repo.texts(""), original, "{command}");
    }
}

#[test]
fn a_note_edited_by_hand_is_shown_as_written_and_keeps_unknown_fields() {
    let (repo, _, id) = PYTHON.repo_with_note();
    repo.note(&id);
    let path = note_path(&id);
    repo.replace(&path, "monthly", "quietly");
    repo.replace(&path, "kind: thought", "kind: Decision\nticket: PAY-7");

    let note = repo.note(&id);
    assert_eq!(
        (note.text("kind"), note.text("text")),
        ("decision", "Small totals are paid quietly.")
    );
    repo.json(&format!("edit {id} Reworded."));
    assert_mentions(&repo.read(&path), "ticket: PAY-7");
}

#[test]
fn a_corrupt_or_deleted_cache_is_rebuilt_and_every_note_survives() {
    let (repo, file, _) = PYTHON.repo_with_note();
    repo.add("describe --private", "Mine.");
    repo.replace(&file, "> 100", "> 250");
    let notes = repo.json("notes");

    for entry in fs::read_dir(repo.root.join(".shadow/cache")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() && !path.ends_with(".gitignore") {
            fs::write(path, "not a database ".repeat(1000)).unwrap();
        }
    }
    assert_eq!(repo.json("notes"), notes);

    repo.delete(".shadow/cache");
    assert_eq!(repo.json("notes"), notes);
    assert_eq!(repo.git("status --porcelain"), " M billing.py\n");
}
