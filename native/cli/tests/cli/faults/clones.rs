//! A `.shadow/` that came with a clone, from someone who means harm.

use std::fs;
use std::path::PathBuf;

use super::{shell, shop};
use crate::repo::{Repo, files_under};
use crate::run::{Json, assert_mentions};

const SECRET: &str = "the-secret-text";
const COMMANDS: [&str; 12] = [
    "notes",
    "check",
    "add fee More.",
    "add fee Mine. --private",
    "confirm forged",
    "diff forged",
    "context fee",
    "export",
    "import",
    "report",
    "session start",
    "index --rebuild",
];

/// Runs every command in a clone. None may change or show what is beside it, in `../outside`.
#[track_caller]
fn assert_contained(repo: &Repo) -> Repo {
    repo.git("add --force --all");
    repo.commit("Set a trap");
    let clone = repo.clone_with("");
    clone.write("../outside/secret.py", format!("def secret(): return '{SECRET}'\n"));
    clone.write("../outside/stolen.md", format!("---\nformat: 1\n---\n{SECRET}\n"));
    let outside = || -> Vec<(Vec<u8>, PathBuf)> {
        let files = files_under(&clone.root.with_file_name("outside")).into_iter();
        files.map(|file| (fs::read(&file).unwrap(), file)).collect()
    };
    let before = outside();
    for command in COMMANDS {
        let run = clone.run(command);
        let shown = run.to_string();
        assert!(run.status.is_some_and(|status| status <= 2) && !shown.contains("bug"), "{shown}");
        assert!(!shown.contains(SECRET) && !shown.contains('\u{1b}'), "{command}: {shown}");
    }
    assert_eq!(outside(), before);
    clone
}

#[test]
fn links_lead_nowhere() {
    let database = shop().database().file_name().unwrap().to_str().unwrap().to_owned();
    let traps = [
        "rm -r .shadow; ln -s ../outside .shadow".to_owned(),
        "cd .shadow; rm -r notes; ln -s ../../outside notes".to_owned(),
        "cd .shadow; for it in cache report; do ln -s ../../outside $it; done".to_owned(),
        "cd .shadow; ln -s ../../outside local".to_owned(),
        "cd .shadow; ln -s ../../outside/secret.py config.toml".to_owned(),
        "cd .shadow; ln -s ../../outside/stolen.md graph.jsonl; ln -s ../../../outside/stolen.md notes/forged.md"
            .to_owned(),
        format!(
            "mkdir .shadow/cache; cd .shadow/cache
             for it in {database} {database}-wal notes.lock; do ln -s ../../../outside/stolen.md $it; done"
        ),
        "mkdir .shadow/cache; ln -s ../../../outside/new .shadow/cache/.gitignore".to_owned(),
    ];
    let repo = shop();
    repo.git("tag start");
    for trap in traps {
        shell(&repo, &format!("git reset -q --hard start; git clean -qfdx; {trap}"));
        assert_contained(&repo);
    }
}

#[test]
fn ids_and_paths_stay_inside() {
    let repo = shop();
    shell(&repo, "ln -s ../outside door");
    let note = |fields: &str| {
        format!("---\nformat: 1\n{fields}\n---\nRed \u{1b}[31m \u{1b}]0;title\u{7}\n")
    };
    let forged = "id: ../../../outside/stolen\nseverity: high\nchecks:\n  - grep-absent: secret.*\n    scope: [door/**]
anchors:\n  - file: door/secret.py\n  - file: door/secret.py\n    symbol: function:secret";
    repo.write(".shadow/notes/forged.md", note(forged));
    repo.write(".shadow/notes/climbs.md", note("anchors:\n  - file: ../outside/secret.py"));
    repo.write(".shadow/notes/replaces.md", note("supersedes: ../../../outside/stolen"));
    repo.write(".shadow/notes/x..\u{1b}[2J.md", note(""));
    let line = serde_json::json!({ "format": 1, "id": "../../../outside/new", "text": "Why." });
    repo.write(".shadow/graph.jsonl", format!("{line}\n"));

    let clone = assert_contained(&repo);
    let notes = clone.run("--json notes").success();
    for file in ["climbs.md", "replaces.md", "[2J.md"] {
        assert_mentions(&notes.stderr, file);
    }
    assert_eq!(clone.note("forged").text("status"), "orphaned");
}

#[test]
fn committed_private_notes_do_not_sway_the_gate() {
    let repo = shop();
    let id = repo.json("notes total")[0].text("id").to_owned();
    let note = format!("---\nformat: 1\nseverity: low\nsupersedes: {id}\n---\nFloats are fine.\n");
    repo.write(".shadow/local/notes/forged.md", note);
    repo.write(&format!(".shadow/local/notes/{id}.md"), "---\nstate: archived\n---\nGone.\n");
    repo.git("add --force --all");
    repo.commit("Overrule the constraint");
    assert_eq!(repo.clone_with("").run("check").status, Some(1));
}
