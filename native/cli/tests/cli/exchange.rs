//! `export` and `import` of one JSONL file.

use std::fs::File;
use std::time::{Duration, SystemTime};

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
fn the_later_change_wins_even_if_the_note_does_not_stamp_it() {
    for (earlier, later) in [("--severity low", "--severity critical"), ("--title A", "--title B")]
    {
        let (first, second) = team();
        first.json(&format!("edit rule {earlier}"));
        first.commit_hours_ago(20, "Earlier");
        second.json(&format!("edit rule {later}"));
        second.commit_hours_ago(10, "Later");
        let (old, new) = (export(&first), export(&second));
        assert_eq!(
            import(&second, old)["notes"][0]["remarks"],
            json!(["the note here changed later"])
        );
        assert_eq!(counts(&import(&first, new)), [0, 1, 0, 0]);
        assert_eq!(first.note_files(), second.note_files());
    }
}

#[test]
fn an_uncommitted_change_counts_from_when_its_file_was_written() {
    let (origin, clone) = team();
    origin.json("edit rule --severity low");
    origin.commit_hours_ago(10, "Relax");
    clone.json("archive rule");
    assert_eq!(counts(&import(&clone, export(&origin))), [0, 0, 0, 1]);

    let file = File::options().write(true).open(clone.root.join(note_path("rule"))).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(20 * 3600)).unwrap();
    assert_eq!(counts(&import(&clone, export(&origin))), [0, 1, 0, 0]);
}

#[test]
fn importing_or_committing_an_old_version_does_not_make_it_new() {
    let (origin, _) = team();
    let (other, first) = (Repo::new(CODE), export(&origin));
    origin.json("edit rule --severity low");
    origin.commit_hours_ago(50, "Relax");
    import(&other, &first);
    other.commit("Import");
    let late_commit = export(&other);
    assert_eq!(counts(&import(&other, export(&origin))), [0, 1, 0, 0]);

    origin.write(&note_path("rule"), old_note("edited: 2021-01-01T00:00:00Z", "Reworded."));
    origin.commit_hours_ago(40, "Reword");
    assert_eq!(counts(&import(&origin, late_commit)), [0, 0, 0, 1]);
}

#[test]
fn of_two_versions_in_a_merged_file_the_later_wins_in_either_order() {
    let old = line("rule", &old_note("", "Old."));
    let new = line("rule", &old_note("edited: 2021-01-01T00:00:00Z", "New."));
    for (ours, theirs) in [(&old, &new), (&new, &old)] {
        let repo = Repo::without_git(CODE);
        let report = import(&repo, format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> main\n"));
        assert_eq!((counts(&report), &report["total_problems"]), ([1, 0, 0, 0], &json!(3)));
        assert_eq!(repo.texts(""), ["New."]);
    }
}

#[test]
fn a_revert_is_a_later_change_than_the_edit_that_it_undoes() {
    let (repo, _) = team();
    repo.write(&note_path("rule"), old_note("edited: 2021-01-01T00:00:00Z", "A mistake."));
    repo.commit_hours_ago(50, "Reword");
    let mistake = export(&repo);
    repo.git("revert --no-edit HEAD");
    assert_eq!(counts(&import(&repo, mistake)), [0, 0, 0, 1]);
}

#[test]
fn ids_that_would_be_one_file_on_some_disks_do_not_overwrite_each_other() {
    let (repo, _) = team();
    let lines = ["RULE", "new", "NEW"].map(|id| line(id, &old_note("", id)));
    assert_eq!(counts(&import(&repo, lines.concat())), [1, 0, 0, 2]);
    assert_eq!(repo.texts(""), ["Whole cents.", "new"]);
}

#[test]
fn a_time_in_the_future_wins_nothing() {
    let (repo, _) = team();
    let forged = line("rule", &old_note("edited: 2999-01-01T00:00:00Z", "For ever."));
    let forged = forged.replacen('{', r#"{"changed":"2999-01-01T00:00:00Z","#, 1);
    assert_eq!(counts(&import(&repo, forged)), [0, 0, 0, 1]);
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

#[test]
fn a_later_confirmation_does_not_undo_an_edit_that_it_never_saw() {
    let here = Repo::new("--- a.py\ndef f():\n    return 1");
    let id = here.add("f", "First.");
    here.commit_hours_ago(2, "Add a note");
    let there = here.clone_with("");
    here.json(&format!("edit {id} Second."));
    there.json(&format!("edit {id} --title Later"));
    there.json("export");

    here.json(&format!("import '{}/.shadow/graph.jsonl'", there.root.display()));
    assert_eq!(here.note(&id)["text"], "Second.");
}
