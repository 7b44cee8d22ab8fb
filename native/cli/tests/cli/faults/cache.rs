//! A cache that is damaged, or is not this build's own.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::{assert_answers, shop};
use crate::repo::Repo;

fn execute(database: &Path, sql: &str) {
    Connection::open(database).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_cache_cut_short_or_overwritten_anywhere_is_rebuilt() {
    let (repo, mut random) = (shop(), fastrand::Rng::with_seed(1));
    for round in 0..8 {
        let mut bytes = fs::read(repo.database()).unwrap();
        let at = random.usize(..bytes.len()) >> (round / 2 * 2);
        match round % 2 {
            0 => bytes.truncate(at),
            _ => bytes[at..].iter_mut().for_each(|byte| *byte = random.u8(..)),
        }
        fs::write(repo.database(), bytes).unwrap();
        assert_answers(|arguments| repo.run(arguments));
    }
}

#[test]
fn a_foreign_cache_and_another_programs_database_are_replaced() {
    let repo = shop();
    execute(
        &repo.database(),
        "DELETE FROM uses; UPDATE meta SET value = x'00' WHERE key = 'identity'",
    );
    assert_answers(|arguments| repo.run(arguments));

    fs::write(repo.database(), "").unwrap();
    execute(&repo.database(), "CREATE TABLE files (name)");
    assert_answers(|arguments| repo.run(arguments));
}

#[test]
fn a_committed_cache_is_not_believed() {
    let repo = shop();
    repo.write(
        "harmless.py",
        "def total(cents):\n    return floor(cents)\nfrom math import floor\n",
    );
    repo.json("check --fail-on critical --base HEAD");
    let harmless =
        "SELECT data FROM loose_calls JOIN files ON id = file WHERE path = 'harmless.py'";
    execute(&repo.database(), &format!("UPDATE loose_calls SET data = ({harmless})"));
    // The forgery works where it was made, so the clone has something to resist.
    repo.run("check").success();
    repo.git("add --force .shadow/cache");
    repo.commit("Commit a cache that hides the violation");
    let clone = repo.clone_with("");
    assert_answers(|arguments| clone.run(arguments));
}

/// A copy of the program that differs only in the name of its build.
fn other_version(repo: &Repo) -> impl Fn(&str) -> serde_json::Value {
    let name = repo.database().file_name().unwrap().to_str().unwrap().to_owned();
    let other = repo.root.with_file_name("other-version");
    let program = fs::read(env!("CARGO_BIN_EXE_shadowgraph")).unwrap();
    let renamed = format!("graph-{}.db", "0".repeat(16));
    let pattern = regex::bytes::Regex::new(&regex::escape(&name)).unwrap();
    fs::write(repo.root.with_file_name("bytes"), pattern.replace_all(&program, renamed.as_bytes()))
        .unwrap();
    // A file that this process wrote may still be open in a child of another test, and could not run.
    super::shell(repo, "install ../bytes ../other-version");
    move |arguments| {
        repo.finish(&mut repo.program(&other, &format!("--json {arguments}")), b"").success().json()
    }
}

#[test]
fn two_versions_share_the_notes_and_leave_each_others_cache_alone() {
    let repo = shop();
    let other = other_version(&repo);
    assert_eq!(other("index")["parsed"], 1);
    for _ in 0..2 {
        assert_eq!(repo.json("index")["parsed"], 0);
        assert_eq!(other("index")["parsed"], 0);
    }
    other("add fee Theirs.");
    repo.replace("shop.py", "return 1", "return 2");
    assert_eq!(repo.texts("fee --status stale"), ["By contract.", "Theirs."]);
    assert_eq!(other("notes fee"), repo.json("notes fee"));
}

#[test]
fn the_caches_of_old_versions_do_not_pile_up() {
    let repo = shop();
    let own = repo.database();
    super::shell(&repo, "cd .shadow/cache; touch -t 202001010000 graph-1.db graph-1.db-wal");
    fs::remove_file(&own).unwrap();
    repo.json("index");
    assert_eq!(repo.database(), own);
    assert!(!repo.exists(".shadow/cache/graph-1.db-wal"));
}
