//! Working trees that are not just plain, readable files.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use super::{SHOP, assert_answers, shell, shop, unprivileged};
use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

#[test]
fn links_and_pipes_are_neither_followed_nor_opened() {
    let repo = shop();
    shell(
        &repo,
        "ln -s . loop; ln -s b.py a.py; ln -s a.py b.py; ln -s gone.py dangling.py
         echo 'def outside(): ...' > ../outside.py; ln -s ../outside.py link.py; ln -s .. up
         mkfifo pipe.py package.json .shadow/notes/pipe.md",
    );
    assert_eq!(repo.json("symbols").column("file"), ["shop.py", "shop.py"]);
    assert_mentions(&repo.run("notes").success().stderr, "pipe.md: it is not a regular file");
    for target in ["pipe.py", "a.py", "link.py#outside", "up/outside.py"] {
        repo.error(&format!("add {target} Why."));
    }
    for (file, command) in [("graph.jsonl", "export"), ("config.toml", "notes")] {
        shell(&repo, &format!("rm -f .shadow/{file}; mkfifo .shadow/{file}"));
        assert_mentions(repo.error(command).text("message"), "not a regular file");
    }
}

#[test]
fn unreadable_files_and_folders_are_reported_and_orphan_nothing() {
    let repo =
        Repo::new("--- a.py\ndef a(): ...\n--- secret/b.py\ndef b(): ...\n--- c.py\ndef c(): ...");
    for name in ["a", "b", "c"] {
        repo.add(name, "Why.");
    }
    let run =
        |arguments: &str| repo.finish(&mut unprivileged(repo.command(arguments)), b"").success();
    shell(&repo, "chmod 0 a.py secret");
    let index = run("--json index");
    assert_eq!(index.json()["skipped"].column("file"), ["a.py"]);
    assert_mentions(&index.stderr, "secret");
    assert_eq!(run("--json notes").json().column("status"), ["unknown", "valid", "unknown"]);

    shell(&repo, "chmod 700 a.py secret");
    assert_eq!(run("--json notes").json().column("status"), ["valid"; 3]);
}

#[test]
fn a_failure_to_read_is_not_remembered() {
    let repo = shop();
    repo.write_files("--- a.py\ndef a(): ...\n--- secret/b.py\ndef b(): ...");
    shell(&repo, "chmod 0 a.py secret; sleep 0.1");
    repo.finish(&mut unprivileged(repo.command("index")), b"").success();
    // For root, both can now be read, though neither has changed.
    let warm = repo.json("symbols");
    repo.delete(".shadow/cache");
    assert_eq!(warm, repo.json("symbols"));
    shell(&repo, "chmod 700 secret");
}

#[test]
fn notes_that_can_be_listed_but_not_read_fail_the_gate() {
    let repo = shop();
    shell(&repo, "chmod 644 .shadow/notes");
    let check = repo.finish(&mut unprivileged(repo.command("check")), b"");
    shell(&repo, "chmod 755 .shadow/notes");
    assert_eq!(check.status, Some(1), "{check}");
    assert_mentions(&check.stderr, "cannot be read");
}

#[test]
fn files_that_come_and_go_during_an_index_leave_no_trace() {
    let (repo, is_done) = (shop(), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                (0..30).for_each(|n| {
                    repo.write(&format!("busy/{n}/a.py"), "from shop import fee\nfee()")
                });
                repo.delete("busy");
            }
        });
        let runs: Vec<_> = (0..10).map(|_| repo.run("notes --status valid")).collect();
        is_done.store(true, Ordering::Relaxed);
        runs.into_iter().for_each(|run| assert_mentions(&run.success().stdout, "By contract."));
    });
    assert_answers(|arguments| repo.run(arguments));
    assert!(repo.json("index")["skipped"].items().is_empty());
}

#[test]
fn odd_file_names_take_notes_or_are_reported() {
    let long = format!("{}.py", "n".repeat(250));
    let names = [
        "a b.py",
        "-rf.py",
        "#1.py",
        "ab:12.py",
        "it's \"so\".py",
        "*.py",
        "line\nbreak.py",
        "\u{1b}[31m.py",
        "é 日本 🙂.py",
        "$(x)`y`;.py",
        "%_.py",
        " lead.py",
        "--- x/: y.py",
        &long,
    ];
    let repo = Repo::new("");
    let batch = names.iter().enumerate().map(|(number, name)| {
        repo.write(name, format!("def f{number}(): return {number}\n"));
        format!(
            "{}\n",
            serde_json::json!({ "target": format!("./{name}#f{number}"), "text": "Why." })
        )
    });
    repo.pipe(batch.collect::<String>(), "add --batch").success();
    repo.commit("Add notes");
    let mut sorted = names.to_vec();
    sorted.sort_unstable();
    assert_eq!(repo.clone_with("").json("notes --status valid").sorted("file"), sorted);
    names.iter().for_each(|name| repo.append(name, "def added(): ...\n"));
    assert_eq!(repo.json("impact")["changed"].sorted("file"), sorted);

    for name in [&b"back\\slash.py"[..], b"latin\xe9.py"] {
        fs::write(repo.root.join(OsStr::from_bytes(name)), "def lost(): ...").unwrap();
    }
    assert_eq!(repo.run("index").success().stderr.matches("not indexed").count(), 2);
}

#[test]
fn a_submodule_and_a_worktree_are_workspaces_of_their_own() {
    let (repo, library) = (shop(), Repo::new(SHOP));
    let url = library.root.display();
    repo.git(&format!("-c protocol.file.allow=always submodule add '{url}' library"));
    repo.commit("Add a submodule");
    repo.git("worktree add --quiet inner");
    assert_answers(|arguments| repo.run(arguments));
    assert_answers(|arguments| repo.run(&format!("-C inner {arguments}")));
    assert_eq!(repo.error("add library/shop.py#fee Why.")["code"], "outside_workspace");

    repo.json("-C library add fee Library.");
    repo.json("-C inner add fee Branch.");
    assert!(repo.exists("library/.shadow/notes"));
    assert_eq!(repo.texts("fee"), ["By contract."]);
    assert_eq!(repo.texts("-C library"), ["Library."]);
    assert_eq!(repo.texts("-C inner fee"), ["Branch.", "By contract."]);
}
