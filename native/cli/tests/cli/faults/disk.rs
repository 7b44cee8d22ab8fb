//! A disk that takes no more, or nothing.

use std::os::unix::process::CommandExt;

use super::{assert_answers, shell, shop, unprivileged};
use crate::repo::Repo;
use crate::run::{Json, Run, assert_mentions};

/// Runs the command with every write past this size failing.
fn with_room_for(repo: &Repo, bytes: u64, arguments: &str) -> Run {
    let mut command = repo.command(arguments);
    // SAFETY: neither call allocates.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: bytes, rlim_max: bytes });
            Ok(())
        })
    };
    repo.finish(&mut command, b"")
}

#[test]
fn writes_that_fail_at_any_size_damage_nothing() {
    let repo = shop();
    repo.json("export");
    let (notes, export) = (repo.note_files(), repo.read(".shadow/graph.jsonl"));
    let id = repo.json("notes fee")[0].text("id").to_owned();
    for (bytes, has_cache) in [(0, true), (100, false), (40_000, true), (100_000, false)] {
        if !has_cache {
            repo.delete(".shadow/cache");
        }
        repo.append("shop.py", "# Edited.\n");
        assert_answers(|arguments| with_room_for(&repo, bytes, arguments));
        let long = "x".repeat(100_001);
        for arguments in [format!("add fee {long}"), format!("edit {id} {long}")] {
            assert_eq!(
                with_room_for(&repo, bytes, &format!("--json {arguments}")).error()["code"],
                "io"
            );
        }
        assert_eq!(repo.note_files(), notes);
        assert_answers(|arguments| repo.run(arguments));
    }
    repo.add("fee", "One more.");
    with_room_for(&repo, 100, "--json export").error();
    assert_eq!(repo.read(".shadow/graph.jsonl"), export);
}

#[test]
#[ignore = "needs user namespaces, to mount a small disk; CI runs it"]
fn a_full_disk_answers_queries_and_refuses_notes_until_there_is_room() {
    let script = r#"
        mount -t tmpfs -o size=2m none ../disk
        cp -R . ../disk && cd ../disk
        "$0" index > /dev/null
        cat /dev/zero > filler || true
        sed 's/return 1/return 2/' shop.py > ../edited && cat ../edited 1<> shop.py
        "$0" notes --status stale
        "$0" check || echo "check exits with $?"
        # Longer than the cache, which gives up its room.
        cat /dev/zero >> filler || true
        yes "No room." | head -c 250000 | "$0" add fee - 2>&1 || echo "add exits with $?"
        rm filler
        "$0" add fee "Room again." > /dev/null
        "$0" notes fee 2>&1
    "#;
    let repo = shop();
    shell(&repo, "mkdir ../disk");
    let mut command = repo.program("unshare", "--map-root-user --mount sh -ec");
    let run = repo.finish(command.args([script, env!("CARGO_BIN_EXE_shadowgraph")]), b"").success();
    let (before, after) = run.stdout.split_once("add exits with 2").unwrap();
    for wanted in ["By contract.", "check exits with 1", "Free some disk space"] {
        assert_mentions(before, wanted);
    }
    assert_mentions(after, "Room again.");
    assert!(!after.contains("No room.") && !after.contains("warning"), "{after}");
}

#[test]
fn a_read_only_checkout_answers_with_a_current_an_outdated_or_no_cache() {
    for change in ["true", "echo '# Edited.' >> shop.py", "rm -r .shadow/cache"] {
        let repo = shop();
        repo.json("index");
        shell(&repo, &format!("{change}; chmod -R a-w ."));
        let run = |arguments: &str| repo.finish(&mut unprivileged(repo.command(arguments)), b"");
        assert_answers(run);
        assert_mentions(run("--json add fee More.").error().text("message"), "Permission denied");
        shell(&repo, "chmod -R u+w .");
    }
}
