//! What one process keeps for the next never outlives what it was worked out from.

use std::thread::sleep;
use std::time::Duration;

use crate::repo::{Repo, note_path};
use crate::run::Json;

/// Nothing is kept about files that have only just changed.
fn settle(repo: &Repo, arguments: &str) {
    repo.json(arguments);
    sleep(Duration::from_millis(80));
    repo.json(arguments);
}

#[test]
fn every_way_in_which_a_file_comes_or_goes_is_noticed() {
    let repo = Repo::new("--- a/b/one.py\ndef f(): ...\n--- a/.gitignore\n.gitignore\nout/");
    let changes: [(&dyn Fn(), &[&str]); 10] = [
        (&|| repo.write("a/b/two.py", "def f(): ..."), &["a/b/one.py", "a/b/two.py"]),
        (&|| repo.append("a/.gitignore", "two.py\n"), &["a/b/one.py"]),
        (&|| drop(repo.git("add --force a/b/two.py")), &["a/b/one.py", "a/b/two.py"]),
        (&|| repo.rename("a/b", "a/out"), &[]),
        (&|| drop(repo.git("add --force a/out/one.py")), &["a/out/one.py"]),
        (&|| repo.delete("a/out/one.py"), &[]),
        (
            &|| repo.write_files("--- a/out/one.py\ndef f(): ...\n--- c/d.py\ndef f(): ..."),
            &["a/out/one.py", "c/d.py"],
        ),
        (&|| repo.write("../.config/git/ignore", "d.py\n"), &["a/out/one.py"]),
        (&|| repo.write(".git/info/exclude", "!d.py\n"), &["a/out/one.py", "c/d.py"]),
        (&|| repo.write(".shadow/config.toml", "exclude = ['c/']"), &["a/out/one.py"]),
    ];
    for (number, (change, files)) in changes.into_iter().enumerate() {
        settle(&repo, "index");
        change();
        assert_eq!(repo.json("symbols").column("file"), files, "change {number}");
    }
}

#[test]
fn among_many_notes_an_edited_a_deleted_and_a_moved_one_are_noticed() {
    let repo = Repo::new("--- empty.py");
    let body = |n: usize| {
        format!("def f{n}(a{n}, b{n}):\n    return g{n}(a{n} * {n}, b{n}) or h{n}[{n}0]\n")
    };
    let batch = (0..120).map(|n| {
        repo.write(&format!("m{n}.py"), body(n));
        format!("{{\"target\": \"m{n}.py#f{n}\", \"text\": \"Old.\"}}\n")
    });
    let ids =
        repo.pipe(batch.collect::<String>(), "--json add --batch").success().json().column("id");
    settle(&repo, "notes empty.py");

    repo.replace(&note_path(&ids[0]), "Old.", "New.");
    repo.delete(&note_path(&ids[1]));
    repo.write("m2.py", "");
    repo.write("empty.py", body(2));
    assert_eq!(repo.texts("m0.py"), ["New."]);
    assert_eq!(repo.texts("m1.py"), [""; 0]);
    assert_eq!(repo.json("notes empty.py").column("id"), [ids[2].clone()]);
}

#[test]
fn an_age_follows_edits_commits_and_a_deeper_history() {
    let repo = Repo::new("--- a.py\ndef f(): return 1");
    let age = |repo: &Repo| repo.json("blast f")["root"]["changed"].clone();
    assert_eq!(age(&repo)["subject"], "Start");
    repo.replace("a.py", "1", "2");
    assert_eq!(age(&repo)["label"], "uncommitted");
    repo.commit("Second");
    assert_eq!(age(&repo)["subject"], "Second");

    let clone = repo.clone_with("--depth 1");
    settle(&clone, "blast f");
    assert!(age(&clone)["subject"].is_null());
    clone.git("fetch --unshallow");
    assert_eq!(age(&clone)["subject"], "Second");
}

#[test]
fn a_manifest_that_makes_a_file_a_crate_gives_it_its_modules() {
    let repo = Repo::new(
        r#"
        --- Cargo.toml
        [package]
        name = "shop"
        --- src/tool.rs
        mod helper;
        fn greet() {}
        --- src/helper.rs
        pub fn help() { super::greet() }
        "#,
    );
    let users = || repo.json("blast greet")["total_dependents"].take();
    assert_eq!(users(), 0);
    repo.append("Cargo.toml", "\n[[bin]]\nname = \"tool\"\npath = \"src/tool.rs\"\n");
    assert_eq!(users(), 1);
    repo.git("checkout Cargo.toml");
    assert_eq!(users(), 0);
}

#[test]
fn requests_that_only_move_keep_their_routes_at_their_new_lines() {
    let repo = Repo::new(
        r#"
        --- main.py
        from fastapi import FastAPI
        app = FastAPI()
        @app.get("/books")
        def books(): ...
        --- page.ts
        export function load() { fetch("/books"); fetch("/books"); }
        export function send(url: string) { fetch(url); fetch(url); }
        "#,
    );
    let answers =
        || ["blast books", "references 'main.py#route:GET /books'"].map(|it| repo.json(it));
    let mut before = answers();
    for (old, new) in
        [("export function load", "\n\nexport function load"), ("(url); ", "(url);\n")]
    {
        let text = repo.read("page.ts").replacen(old, new, 1);
        repo.write("page.ts", text);
        let updated = answers();
        assert_ne!(updated, before, "{new}");
        repo.delete(".shadow/cache");
        before = answers();
        assert_eq!(updated, before, "{new}");
    }
}

#[test]
fn the_earlier_version_of_a_file_is_that_of_the_base_wherever_it_comes_from() {
    let repo = Repo::new("--- a.py\ndef f(): return 1\ndef g(): return 1\ndef h(): return 1");
    let changed = || {
        Vec::from_iter(
            repo.json("impact")["changed"].items().iter().map(|it| it.text("symbol").to_owned()),
        )
    };
    repo.json("index");
    repo.replace("a.py", "f(): return 1", "f(): return 2");
    assert_eq!(changed(), ["function:f"]);
    repo.replace("a.py", "g(): return 1", "g(): return 2");
    assert_eq!(changed(), ["function:f", "function:g"]);
    repo.commit("Change two");
    repo.replace("a.py", "h(): return 1", "h(): return 2");
    repo.json("index");
    assert_eq!(changed(), ["function:h"]);
}
