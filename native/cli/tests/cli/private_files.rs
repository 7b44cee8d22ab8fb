//! What is private outlasts `git clean`, worktrees and upgrades.

use std::fs;

use serde_json::json;

use crate::repo::{Repo, files_under};
use crate::run::{Json, assert_mentions};

const SHOP: &str = "
    --- shop.py
    def fee():
        # Must stay an int, because the ledger rejects floats.
        return 1

    def tax():
        # Never round here, because the office rounds the sum.
        return 2
";

/// One of each sort of private file, made in `folder`.
pub fn fill(repo: &Repo, folder: &str) {
    repo.json(&format!("-C {folder} session start Fees"));
    repo.json(&format!("-C {folder} add fee Mine. --private"));
    assert_eq!(
        repo.run(&format!("-C {folder} add fee Soon. --kind pattern --grep no")).status,
        Some(1)
    );
    let key = repo.json(&format!("-C {folder} suggest"))["suggestions"][0].text("key").to_owned();
    repo.json(&format!("-C {folder} suggest --dismiss {key}"));
}

#[track_caller]
pub fn assert_filled(repo: &Repo) {
    assert_eq!(repo.texts(""), ["Mine."]);
    assert_eq!(repo.json("proposals").column("text"), ["Soon."]);
    assert_eq!(repo.json("session list").column("goal"), ["Fees"]);
    assert_eq!(repo.json("suggest --dismissed")["suggestions"].items().len(), 1);
}

/// As the first release left them.
pub fn with_files_in_local() -> Repo {
    let repo = Repo::new(SHOP);
    fill(&repo, ".");
    put_in_local(&repo, ".");
    repo
}

fn put_in_local(repo: &Repo, worktree: &str) {
    repo.rename(".git/shadowgraph", &format!("{worktree}/.shadow/local"));
    repo.delete(&format!("{worktree}/.shadow/local/notes.lock"));
    repo.write(&format!("{worktree}/.shadow/local/.gitignore"), "*\n");
}

#[test]
fn git_clean_takes_nothing() {
    let repo = Repo::new(SHOP);
    repo.replace("shop.py", "return 1", "return 10");
    fill(&repo, ".");
    repo.replace("shop.py", "return 10", "return 100");
    repo.git("clean -ffdx");

    assert_filled(&repo);
    let id = repo.json("notes")[0].text("id").to_owned();
    assert_mentions(
        repo.json(&format!("diff {id}"))["changes"][0].text("patch"),
        "-    return 10\n",
    );
}

#[test]
fn worktrees_share_what_is_private_and_removing_one_takes_nothing() {
    let repo = Repo::new(SHOP);
    repo.git("worktree add ../linked");
    fill(&repo, "../linked");
    let path = repo.json("-C ../linked notes")[0].text("path").to_owned();
    assert_mentions(&repo.read(&format!("../linked/{path}")), "Mine.");
    repo.git("worktree remove ../linked");

    assert_filled(&repo);
    let id = repo.json("session list")[0].text("id").to_owned();
    assert_eq!(repo.json(&format!("session end --id {id}"))["state"], "ended");
}

#[test]
fn each_worktree_has_its_own_open_session() {
    let repo = Repo::new(SHOP);
    repo.git("worktree add ../linked");
    repo.json("session start Here");
    repo.json("-C ../linked session start There");
    repo.json("-C ../linked add fee Why.");
    repo.append("shop.py", "X = 1\n");

    let (here, there) = (repo.json("session end"), repo.json("-C ../linked session end"));
    assert_eq!((here.text("goal"), here["notes"].items().len()), ("Here", 0));
    assert_eq!((there.text("goal"), there["notes"].items().len()), ("There", 1));
    assert_eq!((&here["files"], &there["files"]), (&json!(["shop.py"]), &json!([])));
}

#[test]
fn a_workspace_in_a_folder_keeps_its_own_and_takes_them_along() {
    let repo = Repo::new("--- apps/api/.shadow/config.toml\n--- apps/api/a.py\ndef f(): ...");
    repo.json("-C apps/api add f Mine. --private");
    repo.git("clean -ffdx");
    assert_eq!(repo.json("-C apps/api notes").column("text"), ["Mine."]);
    assert!(repo.texts("").is_empty());

    repo.json("-C apps/api add f More. --private");
    repo.git("mv apps/api apps/server");
    assert_eq!(repo.json("-C apps/server notes").column("text"), ["Mine.", "More."]);

    repo.git("clean -ffdx");
    repo.git("mv apps/server apps/backend");
    let findings = repo.json("-C apps/backend doctor")["findings"].column("message").join("\n");
    assert_mentions(
        &findings,
        "apps/server is no longer a workspace, and its private notes are in",
    );
}

#[test]
fn the_first_command_after_an_upgrade_moves_them() {
    let repo = with_files_in_local();
    repo.json("find fee");
    assert!(!repo.exists(".shadow/local"));
    repo.git("clean -ffdx");
    assert_filled(&repo);
}

#[test]
fn a_command_in_one_worktree_moves_those_of_the_others() {
    let repo = Repo::new(SHOP);
    repo.git("worktree add ../linked");
    fill(&repo, "../linked");
    put_in_local(&repo, "../linked");
    repo.json("add tax Ours.");
    repo.git("clean -ffdx");
    repo.git("worktree remove ../linked");
    assert_filled(&repo);
}

#[test]
fn they_move_when_git_comes_later() {
    let repo = Repo::without_git(SHOP);
    fill(&repo, ".");
    assert_mentions(repo.json("notes")[0].text("path"), ".shadow/local/notes/");
    repo.git("init");
    repo.commit("Start");
    repo.json("status");
    repo.git("clean -ffdx");
    assert_filled(&repo);
}

#[test]
fn files_that_git_shows_move_only_with_a_write_and_tracked_ones_never() {
    let repo = with_files_in_local();
    repo.delete(".shadow/local/.gitignore");
    repo.git("add .shadow/local/proposals");
    let status = repo.git("status --porcelain");
    assert_filled(&repo);
    assert_eq!(repo.git("status --porcelain"), status);

    repo.json("session end");
    repo.git("clean -ffdx");
    assert_filled(&repo);
    assert_mentions(repo.json("proposals")[0].text("path"), ".shadow/local/");
}

#[test]
fn what_two_worktrees_kept_apart_comes_together() {
    let repo = with_files_in_local();
    repo.git("worktree add ../linked");
    let note =
        fs::read_dir(repo.root.join(".shadow/local/notes")).unwrap().next().unwrap().unwrap();
    let name = format!(".shadow/local/notes/{}", note.file_name().display());
    repo.rename(".shadow/local", "../aside");
    repo.json("-C ../linked session start Taxes");
    let key = repo.json("-C ../linked suggest")["suggestions"][1].text("key").to_owned();
    repo.json(&format!("-C ../linked suggest --dismiss {key}"));
    put_in_local(&repo, "../linked");
    repo.rename("../aside", ".shadow/local");
    repo.write(&format!("../linked/{name}"), repo.read(&name).replace("Mine.", "Also mine."));
    for session in files_under(&repo.root.join("../linked/.shadow/local/sessions")) {
        let text = fs::read_to_string(&session).unwrap();
        fs::write(session, text.replace("\"worktree\": \"linked\",", "")).unwrap();
    }

    repo.json("status");
    assert_eq!(repo.json("-C ../linked session end")["goal"], "Taxes");
    assert_eq!(repo.json("session end")["goal"], "Fees");
    assert_eq!(repo.texts(""), ["Also mine.", "Mine."]);
    assert_eq!(repo.json("suggest --dismissed")["suggestions"].items().len(), 2);
}

#[test]
fn excerpts_in_the_cache_of_the_first_release_are_rescued_unless_it_came_from_elsewhere() {
    for is_copy in [false, true] {
        let repo = Repo::new(SHOP);
        repo.replace("shop.py", "return 1", "return 10");
        let id = repo.add("fee", "Why.");
        repo.replace("shop.py", "return 10", "return 100");
        let (cache, old) = (repo.database(), repo.root.join(".shadow/cache/graph-0.db"));
        let database = rusqlite::Connection::open(&cache).unwrap();
        let kept = repo.root.join(".git/shadowgraph/excerpts.db");
        database.execute("ATTACH ? AS kept", [kept.to_str()]).unwrap();
        database.execute("CREATE TABLE excerpts AS SELECT * FROM kept.excerpts", []).unwrap();
        let rename = "UPDATE meta SET value = CAST(replace(value, ?, 'graph-0.db') AS BLOB) WHERE key = 'identity'";
        database.execute(rename, [cache.file_name().unwrap().to_str()]).unwrap();
        drop(database);
        if is_copy {
            fs::copy(&cache, &old).unwrap();
            fs::remove_file(cache).unwrap();
        } else {
            fs::rename(cache, old).unwrap();
        }
        repo.delete(".git/shadowgraph");

        repo.json("status");
        repo.delete(".shadow/cache");
        let before = &repo.json(&format!("diff {id}"))["changes"][0]["before"];
        assert_eq!(before["text"].as_str().is_some_and(|it| it.contains("return 10\n")), !is_copy);
    }
}
