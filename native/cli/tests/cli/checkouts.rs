//! Git as people have it: partial clones, sparse checkouts, worktrees, and their own settings.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const FEE: &str = "--- fee.py\ndef fee(n):\n    return n * 2";
const NO_PRINTING: &str = "fee --severity critical --grep-absent print";
const TWO_FOLDERS: &str = "
    --- api/store.py
    def save(row):
        return eval(row)
    --- api/schema.sql
    CREATE TABLE rows (text);
    --- web/page.py
    from api.store import save

    def submit(form):
        return save(form)

    --- web/text.py
    def title(page):
        return len(page)
";
const NFC: &str = "caf\u{e9}";
const NFD: &str = "cafe\u{301}";

/// A clone of the branch `topic` that has only the objects which its files need.
fn partial_clone(repo: &Repo, filter: &str) -> Repo {
    repo.git("config uploadpack.allowFilter true");
    repo.git("config uploadpack.allowAnySHA1InWant true");
    repo.git("switch main");
    repo.clone_with(&format!("--filter={filter} --branch topic"))
}

fn objects(repo: &Repo) -> String {
    repo.git("count-objects -v")
}

fn indexed(repo: &Repo) -> Vec<String> {
    let mut files = repo.json("symbols").sorted("file");
    files.dedup();
    files
}

#[test]
fn a_partial_clone_never_passes_a_branch_that_deletes_and_breaks_a_constraint() {
    let repo = Repo::new(FEE);
    let id = repo.add(NO_PRINTING, "Never print here.");
    repo.commit("Add a rule");
    repo.git("switch --create topic");
    repo.delete(&note_path(&id));
    repo.replace("fee.py", "return", "print(n)\n    return");
    repo.commit("Print");
    repo.git("switch main");
    repo.replace("fee.py", "2", "3");
    repo.commit("Move on");

    for filter in ["blob:none", "tree:0"] {
        let clone = partial_clone(&repo, filter);
        let before = objects(&clone);
        for command in ["check", "pr-comment", "impact"] {
            let error = clone.error(&format!("{command} --base origin/main"));
            assert_eq!(error["code"], "missing_object", "{filter} {command}");
            assert_mentions(error.text("hint"), "git diff --stat");
        }
        assert_eq!(objects(&clone), before, "{filter}");

        clone.git("diff --stat origin/main...");
        let verdict = clone.run("--json check --base origin/main").json();
        assert_eq!(verdict["violations"].column("message"), ["this constraint was removed"]);
    }
}

#[test]
fn a_partial_clone_passes_a_harmless_branch_and_does_not_make_up_history() {
    let repo = Repo::new(&format!("{FEE}\n\ndef other():\n    return 1"));
    repo.add(NO_PRINTING, "Never print here.");
    repo.commit("Add a rule");
    repo.git("switch --create topic");
    repo.replace("fee.py", "return n * 2", "return n * 3");
    repo.commit("Raise the fee");
    let clone = partial_clone(&repo, "blob:none");
    let before = objects(&clone);

    assert_eq!(clone.json("check --base origin/main")["status"], "pass");
    let context = clone.json("context other");
    assert!(context["commits"].items().is_empty());
    assert_mentions(context.text("history_gap"), "partial clone");
    assert_mentions(clone.json("diff other")["changes"][0].text("message"), "partial clone");
    assert_mentions(clone.json("blast other")["root"]["changed"].text("label"), "unchanged");
    clone.json("suggest");
    assert_eq!(objects(&clone), before);
}

#[test]
fn notes_outside_a_sparse_checkout_are_unknown_and_stay_where_they_are() {
    let repo = Repo::new(&format!(
        "{TWO_FOLDERS}\n    --- web/store.py\n    def save(row):\n        return eval(row)"
    ));
    let ids = ["api/store.py#save", "api/schema.sql", "api/"].map(|it| repo.add(it, "Why."));
    repo.commit("Add notes");
    repo.git("sparse-checkout set web .shadow");

    for id in &ids {
        let note = repo.note(id);
        assert_eq!(note["status"], "unknown");
        assert_mentions(note["anchors"][0].text("reason"), "outside this sparse checkout");
    }
    assert!(repo.json("sync").items().is_empty());
    assert!(repo.json("impact")["changed"].items().is_empty());

    repo.git("sparse-checkout disable");
    assert_eq!(repo.json("notes").column("status"), ["valid"; 3]);
}

#[test]
fn a_check_that_needs_what_is_outside_a_sparse_checkout_cannot_be_evaluated() {
    let rows = [
        (". --never-calls eval", None),
        ("submit --never-calls eval", None),
        ("submit --never-calls eval --direct", Some(true)),
        ("submit --never-calls exec", None),
        ("title --never-calls exec", Some(true)),
        ("title --must-call exec", Some(false)),
        ("submit --must-call eval", None),
        ("submit --only-called-by web/", None),
        ("web/ --never-imports api/store.py", None),
        ("web/ --never-imports pickle", Some(true)),
        (". --grep-absent CREATE", None),
        (". --grep-absent form", Some(false)),
        (". --grep-absent CREATE --except api/", Some(true)),
        (". --grep CREATE", None),
        (". --grep submit", Some(true)),
        (". --symbol-exists save", None),
        (". --file-exists api/schema.sql", None),
        (". --file-exists web/gone.py", Some(false)),
    ];
    let repo = Repo::new(TWO_FOLDERS);
    let ids = rows.map(|(rule, _)| repo.add(&format!("{rule} --severity critical"), "Why."));
    repo.commit("Add rules");
    repo.git("sparse-checkout set web .shadow");

    for ((rule, holds), id) in rows.iter().zip(ids) {
        assert_eq!(repo.note(&id)["checks"][0]["holds"].as_bool(), *holds, "{rule}");
    }
}

#[test]
fn calls_that_leave_a_sparse_checkout_and_come_back_never_pass() {
    let repo = Repo::new(
        "
        --- web/Page.java
        class Page { void show() { new Relay().pass(); } }
        --- lib/Relay.java
        class Relay { void pass() { new Shell().run(); } }
        --- web/Shell.java
        class Shell { void run() { System.exit(1); } }
        ",
    );
    let id = repo.add("show --severity critical --never-calls System.exit", "Why.");
    assert_eq!(repo.note(&id)["checks"][0]["holds"], false);
    repo.commit("Add a rule");
    repo.git("sparse-checkout set web .shadow");
    assert_mentions(repo.note(&id)["checks"][0].text("reason"), "lib/Relay.java is not seen");
}

#[test]
fn code_that_has_moved_out_of_a_sparse_checkout_is_not_orphaned() {
    let repo = Repo::new(TWO_FOLDERS);
    let [symbol, file, gone] = ["submit", "web/page.py", "title"].map(|it| repo.add(it, "Why."));
    repo.git("mv web/page.py api/page.py");
    repo.write("web/text.py", "");
    repo.commit("Move the page");
    repo.git("sparse-checkout set web .shadow");
    let statuses = [symbol, file, gone].map(|id| repo.note(&id)["status"].clone());
    assert_eq!(statuses, ["unknown", "unknown", "orphaned"]);
}

#[test]
fn a_shadow_folder_outside_a_sparse_checkout_never_passes() {
    for (workspace, folder) in [(".", ".shadow"), ("api", "api/.shadow")] {
        let repo = Repo::new(TWO_FOLDERS);
        repo.write(&format!("{folder}/config.toml"), "");
        repo.json(&format!("-C {workspace} add . Why. --severity critical --never-calls exec"));
        repo.commit("Add a rule");
        repo.git("sparse-checkout set web");

        for command in ["check", "check --base HEAD"] {
            let run = repo.run(&format!("--json {command}"));
            let violations = &run.json()["violations"];
            assert_eq!((run.status, violations.column("file")), (Some(1), vec![folder.into()]));
            assert_mentions(violations[0].text("hint"), &format!("sparse-checkout add {folder}"));
        }
        assert_mentions(&repo.run("notes").stderr, "outside this sparse checkout");
    }
}

#[test]
fn an_export_is_refused_while_notes_are_outside_a_sparse_checkout() {
    let repo = Repo::new(TWO_FOLDERS);
    repo.add("submit", "Why.");
    repo.commit("Add a note");
    repo.git("sparse-checkout set web");
    assert_mentions(repo.error("export").text("hint"), "sparse-checkout add");
}

#[cfg(unix)]
#[test]
fn a_hook_in_a_linked_worktree_judges_that_worktree() {
    use std::os::unix::fs::PermissionsExt;

    let repo = Repo::new("--- service/.shadow/config.toml\n--- service/fee.py\ndef fee(n): ...");
    repo.json(&format!("-C service add {NO_PRINTING} Why."));
    repo.commit("Add a rule");
    let hook = format!("#!/bin/sh\n'{}' check --base HEAD\n", env!("CARGO_BIN_EXE_shadowgraph"));
    repo.write(".git/hooks/pre-commit", hook);
    fs::set_permissions(repo.root.join(".git/hooks/pre-commit"), PermissionsExt::from_mode(0o755))
        .unwrap();
    repo.git("worktree add ../linked");

    repo.write("../linked/service/fee.py", "def fee(n): return n\n");
    repo.git("-C ../linked commit --all --message Harmless");
    repo.write("../linked/service/fee.py", "def fee(n): print(n)\n");
    let refused = repo.try_git("-C ../linked commit --all --message Harmful");
    assert_eq!(refused.status, Some(1));
    assert_mentions(&refused.stderr, "service/fee.py:1");
}

#[test]
fn queries_leave_the_index_of_git_alone_and_know_a_touched_file_from_a_changed_one() {
    let repo = Repo::new(&format!("{FEE}\n--- README.md\nFees.\n--- NEWS.md\nNone."));
    for file in ["fee.py", "README.md"] {
        let file = fs::File::options().write(true).open(repo.root.join(file)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_hours(1)).unwrap();
    }
    repo.append("NEWS.md", "Some.\n");
    let index = || fs::read(repo.root.join(".git/index")).unwrap();
    let before = index();

    for command in ["orient", "context fee", "check --base HEAD", "session start", "suggest"] {
        repo.json(command);
    }
    assert_eq!(repo.json("impact")["other_files"], Value::from(["NEWS.md"]));
    assert!(index() == before);
}

#[test]
fn what_is_ignored_follows_the_settings_of_git_as_they_change() {
    let repo = Repo::new("--- a.py\ndef a(): ...\n--- .gitignore\nBuild/");
    for file in ["build/b.py", "scratch/c.py", "deep/scratch/d.py", "e.TMP.py"] {
        repo.write(file, "def other(): ...\n");
    }
    repo.write("../mine", "/scratch/\n*.tmp.py\n");
    assert_eq!(indexed(&repo).len(), 5);

    repo.git("config core.excludesFile ~/mine");
    assert_eq!(indexed(&repo), ["a.py", "build/b.py", "deep/scratch/d.py", "e.TMP.py"]);
    repo.git("config core.ignoreCase true");
    assert_eq!(indexed(&repo), ["a.py", "deep/scratch/d.py"]);
    repo.write("../mine", "deep/\n");
    assert_eq!(indexed(&repo), ["a.py", "e.TMP.py", "scratch/c.py"]);
}

#[test]
fn where_git_ignores_case_a_name_in_another_case_is_the_same_file() {
    let repo = Repo::new(FEE);
    let id = repo.add("fee", "Why.");
    repo.git("config core.ignoreCase true");
    repo.rename("fee.py", "Fee.py");

    assert_eq!(repo.state(&id), "valid Fee.py#function:fee");
    assert!(repo.json("sync").items().is_empty());
}

#[test]
fn the_encoding_of_the_log_does_not_garble_names() {
    let repo = Repo::new(FEE);
    repo.git("config user.name Zoë");
    repo.replace("fee.py", "2", "3");
    repo.commit("Höher");
    repo.git("config i18n.logOutputEncoding ISO-8859-1");

    let commit = &repo.json("context fee")["commits"][0];
    assert_eq!((commit.text("author"), commit.text("subject")), ("Zoë", "Höher"));
}

#[test]
fn a_name_is_the_same_in_either_unicode_form() {
    for (stored, on_disk) in [(NFC, NFD), (NFD, NFC)] {
        let repo = Repo::new(&format!(
            "--- {stored}/menu.ts\nexport function price() {{ return 1 }}\n\
             --- {stored}/notes.txt\nOpen.\n\
             --- bill.ts\nimport {{ price }} from './{stored}/menu'\nexport const total = () => price()"
        ));
        for target in ["price", &format!("{stored}/notes.txt"), &format!("{stored}/")] {
            repo.add(target, "Why.");
        }
        let rule =
            repo.add(&format!(". --severity critical --grep-absent TODO --scope {stored}/"), "No.");
        repo.commit("Add notes");
        repo.rename(stored, on_disk);

        let notes = repo.json("notes");
        assert_eq!(notes.column("status"), ["valid"; 4]);
        assert!(notes.items().iter().all(|note| note["anchors"][0]["moved_from"].is_null()));
        assert_eq!(repo.note(&rule)["checks"][0]["holds"], true);
        let blast = repo.json(&format!("blast {stored}/menu.ts#price"));
        assert_eq!(blast["root"]["file"], format!("{on_disk}/menu.ts"));
        assert!(blast["dependents"].column("symbol").contains(&"function:total".to_owned()));
        assert_eq!(blast["root"]["changed"]["subject"], "Start");
        assert!(repo.json("impact")["changed"].items().is_empty());
        assert!(repo.json("pr-comment --base HEAD")["note_changes"].items().is_empty());
    }
}
