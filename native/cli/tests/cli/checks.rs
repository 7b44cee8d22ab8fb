//! Checks on text and on what exists, and when a check cannot say.

mod accounting;
mod for_each;
mod graph;
mod planted;
mod structure;
mod unproven;
mod writing;

use serde_json::Value;

use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

pub const SHOP: &str = r#"
    --- shop/__init__.py
    --- shop/api.py
    from shop import auth, service

    def create(user, cart):
        auth.require(user)
        return service.place(cart)

    def health():
        return "ok"
    --- shop/auth.py
    def require(user):
        assert user
    --- shop/service.py
    from shop import db

    def place(cart):
        return db.save(cart)
    --- shop/db.py
    def save(row):
        return row
    --- shop/shell.py
    import os

    def run(command):
        return os.system(command)
"#;

/// The note's first check.
fn check(repo: &Repo, id: &str) -> Value {
    repo.note(id)["checks"][0].take()
}

/// `FILE:LINE message` for each place where it fails.
fn offences(repo: &Repo, id: &str) -> Vec<String> {
    let check = check(repo, id);
    assert_ne!(check["status"], "unknown", "{check:#}");
    let say = |it: &Value| format!("{}:{} {}", it.text("file"), it["line"], it.text("message"));
    check["offences"].items().iter().map(say).collect()
}

#[track_caller]
fn assert_unknown(repo: &Repo, id: &str, reason: &str) {
    let check = check(repo, id);
    assert_eq!((check.text("status"), &check["holds"]), ("unknown", &Value::Null), "{check:#}");
    assert_mentions(check.text("reason"), reason);
}

#[test]
fn a_regex_is_sought_in_the_anchor_alone() {
    let repo = Repo::new(SHOP);
    let present = repo.add("create --grep 'auth\\.require'", "Why.");
    let absent = repo.add("create --grep-absent 'print\\('", "Why.");
    repo.replace("shop/api.py", "return \"ok\"", "print(auth.require)");
    assert!(offences(&repo, &present).is_empty() && offences(&repo, &absent).is_empty());

    repo.replace("shop/api.py", "auth.require(user)", "print(user)");
    assert_eq!(
        offences(&repo, &present),
        [r"shop/api.py:3 create has no match for `auth\.require`"]
    );
    assert_eq!(offences(&repo, &absent), ["shop/api.py:4 create has a match for `print\\(`"]);
}

#[test]
fn a_regex_reads_any_text_file_and_no_image() {
    let repo = Repo::new(SHOP);
    repo.write("db/logo.png", b"\x89PNG\0DROP TABLE");
    repo.write("db/latin.sql", b"-- caf\xe9\r\nDROP TABLE a;\r\n");
    repo.write("db/kept.sql", "DROP TABLE b;");
    let id = repo.add(". --grep-absent '^DROP TABLE \\w+;$' --scope db --except kept.sql", "Why.");
    assert_eq!(
        offences(&repo, &id),
        ["db/latin.sql:2 db/latin.sql has a match for `^DROP TABLE \\w+;$`"]
    );
}

#[test]
fn fewer_matches_than_the_baseline_drift_until_confirmed() {
    let repo = Repo::new(SHOP);
    let id = repo.add(". --grep '^from shop import' --scope '*.py'", "Why.");
    repo.rename("shop/api.py", "shop/web.py");
    assert_eq!(check(&repo, &id)["status"], "ok");

    repo.rename("shop/web.py", "shop/api.py");
    repo.replace("shop/service.py", "from shop import db", "from . import db");
    let (before, drifted) = (repo.note_files(), check(&repo, &id));
    assert_eq!((drifted.text("status"), &drifted["holds"]), ("drifted", &true.into()));
    assert_eq!(
        drifted["reason"],
        "the matches are down from 2 to 1; none are left in shop/service.py"
    );
    assert!(drifted["ran_at"].is_string() && drifted["baseline"]["at"].is_string());
    repo.json("check");
    assert_eq!(repo.note_files(), before);

    repo.json(&format!("confirm {id}"));
    assert_eq!(
        (check(&repo, &id).text("status"), &check(&repo, &id)["baseline"]["found"]),
        ("ok", &1.into())
    );
}

#[test]
fn files_and_symbols_are_sought_in_the_whole_workspace() {
    let repo = Repo::new(SHOP);
    let ids = [
        "--file-exists shop/db.py",
        "--file-exists '**/db.*'",
        "--symbol-exists db.save",
        "--symbol-exists shop/db.py#save",
    ]
    .map(|check| repo.add(&format!("create {check}"), "Why."));
    assert!(ids.iter().all(|id| check(&repo, id)["status"] == "ok"));
    repo.rename("shop/db.py", "shop/store.py");
    assert!(ids.iter().all(|id| check(&repo, id)["holds"] == false));
    assert_eq!(check(&repo, &ids[0])["offences"][0]["file"], note_path(&ids[0]));
}

#[test]
fn a_check_with_nothing_to_look_at_cannot_be_evaluated() {
    type Change = fn(&Repo);
    let cases: [(&str, Change, &str); 9] = [
        (
            "health --never-calls save",
            |repo| repo.write("shop/db.py", "class Cache:\n    def save(self): ...\n"),
            "`save` is no longer",
        ),
        (
            "create --never-calls eval",
            |repo| repo.write("shop/db.py", b"def save(row):\n    eval(row) # \0\n"),
            "shop/db.py is not indexed",
        ),
        (
            ". --grep-absent x1 --scope 'shop/**'",
            |repo| repo.rename("shop", "store"),
            "matches no file",
        ),
        (
            ". --grep-absent x1 --scope api.py --scope db.py",
            |repo| repo.delete("shop/db.py"),
            "`db.py` matches no file",
        ),
        ("health --grep-absent x1", |repo| repo.delete("shop/api.py"), "is orphaned"),
        (
            "health --never-calls save",
            |repo| repo.replace("shop/db.py", "save", "store"),
            "`save` is no longer in the project",
        ),
        (
            "auth.py --never-imports shop/db.py",
            |repo| repo.rename("shop/db.py", "shop/sql.py"),
            "is no longer in the project",
        ),
        (
            "shop --never-calls eval",
            |repo| repo.write("shop/blob.py", b"eval(1)\0"),
            "shop/blob.py is not indexed",
        ),
        (
            "shop --never-calls eval",
            |repo| repo.append("shop/db.py", "def f(:\n    ((eval\n"),
            "syntax error",
        ),
    ];
    for (arguments, change, reason) in cases {
        let repo = Repo::without_git(SHOP);
        let id = repo.add(
            &format!("{} --severity critical", arguments.replace("auth.py", "shop/auth.py")),
            "Why.",
        );
        repo.json("check");
        change(&repo);
        assert_unknown(&repo, &id, reason);
        // Confirming must not turn it into a check that passes on nothing.
        repo.run(&format!("confirm {id}"));
        let run = repo.run("check --json");
        assert_eq!(
            (run.status, run.json()["violations"].column("kind")),
            (Some(1), vec!["cannot_evaluate".into()]),
            "{arguments}"
        );
    }
}

#[test]
fn a_syntax_error_far_from_what_is_sought_is_no_doubt() {
    let repo = Repo::new(SHOP);
    repo.append("shop/db.py", "def f(:\n");
    assert!(offences(&repo, &repo.add("shop --never-calls eval", "Why.")).is_empty());
}
