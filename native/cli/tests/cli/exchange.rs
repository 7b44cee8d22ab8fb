//! `export` and `import` of one JSONL file.

mod merging;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const JSONL: &str = ".shadow/graph.jsonl";
const CODE: &str = "
    --- pricing.py
    def total(cents):
        return cents

    def rebate(cents):
        return cents // 10
";

/// A note that was written, and last stamped, long ago.
fn old_note(fields: &str, text: &str) -> String {
    format!("---\nkind: constraint\ncreated: 2020-01-01T00:00:00Z\n{fields}\n---\n{text}\n")
}

fn line(id: &str, content: &str) -> String {
    let digest = Sha256::digest(format!("{id}\n{content}"));
    let hash: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}\n", json!({"format": 1, "id": id, "hash": hash, "content": content}))
}

fn export(repo: &Repo) -> String {
    repo.json("export ../out.jsonl");
    let text = repo.read("../out.jsonl");
    repo.delete("../out.jsonl");
    text
}

fn import(repo: &Repo, text: impl AsRef<[u8]>) -> Value {
    repo.write("../in.jsonl", text);
    repo.json("import ../in.jsonl")
}

/// Added, replaced, unchanged and skipped.
pub fn counts(report: &Value) -> [u64; 4] {
    ["added", "replaced", "unchanged", "skipped"].map(|key| report[key].as_u64().unwrap())
}

/// Two clones that share the note `rule`.
fn team() -> (Repo, Repo) {
    let origin = Repo::new(CODE);
    origin.write(&note_path("rule"), old_note("severity: high", "Whole cents."));
    origin.commit_hours_ago(100, "Add the rule");
    let clone = origin.clone_with("");
    (origin, clone)
}

#[test]
fn export_then_import_into_an_empty_clone_loses_nothing() {
    let repo = Repo::new(CODE);
    let empty = repo.clone_with("");
    let rule = repo.add("total --severity critical --grep-absent float --also rebate", "Cents.");
    let archived = repo.add("pricing.py --kind decision --title Old", "Größe 🍵\n\n<<<<<<< text");
    repo.json(&format!("archive {archived}"));
    repo.replace(
        &note_path(&rule),
        "format: 1\n",
        "format: 1\n# Ask first\nowners: [a, {b: 1.0}]\n",
    );
    repo.json(&format!("edit {rule} 'Whole cents.'"));
    repo.add("total --private", "A secret.");

    assert_eq!(repo.json("export")["exported"], 2);
    assert!(!repo.read(JSONL).contains("secret"));
    assert_eq!(counts(&import(&empty, repo.read(JSONL))), [2, 0, 0, 0]);
    assert_eq!(empty.note_files(), repo.note_files());
    assert_mentions(&empty.read(&note_path(&rule)), "b: 1.0");
    assert_eq!(empty.state(&rule), "valid pricing.py#function:total");
    assert_eq!(counts(&import(&empty, repo.read(JSONL))), [0, 0, 2, 0]);
}

#[test]
fn an_export_is_sorted_and_the_same_in_every_clone_and_after_a_commit() {
    let (origin, _) = team();
    origin.write(&note_path("a"), old_note("", "First.").replace("2020", "2021"));
    origin.json("edit rule --severity low");
    origin.commit_hours_ago(50, "Relax");
    let text = export(&origin);
    assert_eq!(export(&origin.clone_with("--config core.autocrlf=true")), text);
    let ids = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["id"].take());
    assert_eq!(ids.collect::<Vec<_>>(), ["a", "rule"]);

    origin.add("total", "Not committed yet.");
    origin.json("export");
    origin.commit("Export");
    let clone = origin.clone_with("--depth 1");
    assert_eq!(clone.json("export")["written"], false);
    clone.assert_clean();
}

#[test]
fn ids_that_would_be_one_file_on_some_disks_do_not_overwrite_each_other() {
    let (repo, _) = team();
    let lines = ["RULE", "new", "NEW"].map(|id| line(id, &old_note("", id)));
    assert_eq!(counts(&import(&repo, lines.concat())), [1, 0, 0, 2]);
    assert_eq!(repo.texts(""), ["Whole cents.", "new"]);
}

#[test]
fn a_deleted_note_stays_deleted_unless_it_is_asked_for() {
    let (repo, _) = team();
    repo.git("switch --create side");
    let brief = repo.add("total", "Lived only on a branch.");
    repo.commit("Add");
    let text = export(&repo);
    repo.json(&format!("remove {brief}"));
    repo.commit("Remove");
    repo.git("switch main");
    repo.git("merge --no-ff --no-edit side");
    repo.json("remove rule");
    assert_eq!(counts(&import(&repo, &text)), [0, 0, 0, 2]);
    repo.commit("Remove the rule");
    assert_eq!(counts(&import(&repo.clone_with(""), &text)), [0, 0, 0, 2]);

    let shallow = repo.clone_with("--depth 1");
    shallow.write("in.jsonl", &text);
    assert_mentions(&shallow.run("import in.jsonl").stderr, "shallow");
    assert_eq!(counts(&repo.json("import ../in.jsonl --restore-deleted")), [2, 0, 0, 0]);
}

#[test]
fn a_note_that_came_and_went_on_a_squashed_branch_stays_deleted() {
    let repo = Repo::new(CODE);
    repo.git("switch --create side");
    let brief = repo.add("total", "Lived only on a branch.");
    repo.json("export");
    let text = repo.read(JSONL);
    repo.commit("Add");
    repo.json(&format!("remove {brief}"));
    repo.commit("Remove");
    repo.git("switch main");
    repo.git("merge --squash side");
    repo.commit("Squash");
    repo.git("branch -D side");
    assert_eq!(counts(&import(&repo, &text)), [0, 0, 0, 1]);
    for clone in [repo.clone_with(""), repo.clone_with("--depth 1")] {
        assert_eq!(counts(&clone.json("import")), [0, 0, 0, 1]);
        assert_eq!(counts(&clone.json("import --restore-deleted")), [1, 0, 0, 0]);
    }

    // Here the committed export is how the note travels.
    let unrelated = Repo::new("--- other.py\nx = 1");
    unrelated.write(JSONL, &text);
    unrelated.commit("Take their notes");
    repo.write(".gitignore", ".shadow/notes/\n");
    repo.commit("Share only the export");
    for repo in [unrelated, repo.clone_with("")] {
        assert_eq!(counts(&repo.json("import")), [1, 0, 0, 0]);
    }
}

#[test]
fn history_is_read_for_a_workspace_below_the_top_of_its_checkout() {
    let repo = Repo::new("--- größe/a.py\nx = 1");
    repo.write("größe/.shadow/notes/rule.md", old_note("", "Whole cents."));
    repo.commit("Add");
    repo.json("-C größe export");
    repo.json("-C größe remove rule");
    repo.commit("Remove");
    assert_eq!(counts(&repo.json("-C größe import")), [0, 0, 0, 1]);
}

#[test]
fn bad_lines_are_listed_and_the_rest_arrives() {
    let (repo, _) = team();
    let note = old_note("", "Fine.");
    let lines = [
        line("forged", &note).replace("Fine", "Other"),
        line("../../escape", &note),
        line("README", &note),
        line("later", &note).replace(r#""format":1"#, r#""format":2"#),
        line("later-note", &old_note("format: 9", "Later.")),
        line("outside", &old_note("anchors: [{file: ../x}]", "Outside.")),
        line("short", &note)[..40].to_owned() + "\n[1]\n\n",
        line("good", &note),
        line("rule", &old_note("severity: low\nedited: 2021-01-01T00:00:00Z", "\x1b[2JReworded.")),
    ];
    repo.write(JSONL, lines.concat());
    insta::assert_snapshot!(repo.run("import"));
    assert_eq!(repo.json("notes").sorted("id"), ["good", "rule"]);
}

#[test]
fn a_file_that_was_saved_on_windows_is_read() {
    let text = format!("\u{feff}{}", line("a", &old_note("", "Größe.")).replace("}\n", "}\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let repo = Repo::without_git(CODE);
        assert_eq!(import(&repo, bytes)["total_problems"], 0);
        assert_eq!(repo.texts(""), ["Größe."]);
    }
}

#[test]
fn a_damaged_or_conflicted_note_is_neither_dropped_nor_overwritten() {
    let (repo, _) = team();
    repo.write(&note_path("torn"), old_note("", "One."));
    repo.json("export");
    let before = repo.read(JSONL);
    repo.write(&note_path("rule"), "no front matter");
    repo.write(&note_path("torn"), old_note("", "<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> main"));
    let files = repo.note_files();

    assert_eq!(repo.json("export")["skipped"].sorted("file"), ["rule", "torn"].map(note_path));
    assert_eq!(repo.read(JSONL), before);
    assert_eq!(counts(&repo.json("import --restore-deleted")), [0, 0, 0, 2]);
    assert_eq!(repo.note_files(), files);
}

#[test]
fn an_import_does_not_share_or_shadow_a_private_note() {
    let repo = Repo::without_git(CODE);
    let id = repo.add("total --private", "Mine.");
    assert_eq!(counts(&import(&repo, line(&id, &old_note("", "Theirs.")))), [0, 0, 0, 1]);
    assert_eq!(repo.texts(""), ["Mine."]);
}

#[test]
fn an_import_does_not_share_again_what_was_made_private() {
    let repo = Repo::without_git(CODE);
    let id = repo.add("total", "Mine.");
    repo.json("export");
    let exported = repo.read(JSONL);
    repo.json(&format!("edit {id} --private"));
    assert_eq!(counts(&import(&repo, exported.clone())), [0, 0, 0, 1]);
    let id = repo.json("notes").column("id")[0].to_string();
    repo.json(&format!("edit {id} Reworded."));
    assert_eq!(counts(&import(&repo, exported)), [0, 0, 0, 1]);
    assert_eq!(repo.texts(""), ["Reworded."]);
}

#[test]
fn export_names_what_it_drops_and_overwrites_only_an_export() {
    let (repo, _) = team();
    repo.write(JSONL, line("theirs", &old_note("", "Not imported yet.")));
    assert_eq!(repo.json("export")["dropped"], json!(["theirs"]));
    repo.write("later.jsonl", "{\"format\":2}\n");
    for file in ["pricing.py", "later.jsonl", &note_path("rule")] {
        let before = repo.read(file);
        assert_eq!(repo.error(&format!("export {file}"))["code"], "would_overwrite");
        assert_eq!(repo.read(file), before);
    }
    for command in ["export .", "export -", "export no/folder", "import pricing.py", "import none"]
    {
        repo.error(command);
    }
}

#[test]
fn a_dry_run_creates_nothing() {
    let repo = Repo::without_git(CODE);
    assert_eq!(repo.json("import --dry-run")["files"], json!([]));
    assert_eq!(repo.error("import")["code"], "nothing_to_import");
    repo.write("in.jsonl", line("a", &old_note("", "New.")));
    assert_eq!(counts(&repo.json("import in.jsonl --dry-run")), [1, 0, 0, 0]);
    assert!(!repo.exists(".shadow"));
}

#[cfg(unix)]
#[test]
fn a_link_in_place_of_the_file_is_not_followed() {
    let (repo, _) = team();
    repo.write("../outside", "");
    std::os::unix::fs::symlink("../../outside", repo.root.join(JSONL)).unwrap();
    for command in ["export", "import", "export .shadow/graph.jsonl"] {
        assert_eq!(repo.error(command)["code"], "unsafe_path");
    }
}
