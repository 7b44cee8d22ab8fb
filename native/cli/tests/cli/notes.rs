//! Writing, listing, editing and removing notes.

use insta::assert_snapshot;
use serde_json::json;
use shadowgraph_engine::Agent;
use shadowgraph_engine::api::{EditRequest, ErrorCode};

use crate::language::PYTHON;
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

fn billing() -> Repo {
    PYTHON.repo(&[PYTHON.settle, PYTHON.describe]).0
}

#[test]
fn a_note_is_added_listed_edited_and_removed() {
    let repo = billing();
    assert_snapshot!(repo.run("notes"), @r#"
    No notes to show.
    hint: Write one with `shadowgraph add FILE:LINE "Why it is this way"`.
    [exit 0]
    "#);
    assert_snapshot!(repo.run("add settle 'Small totals are paid monthly.'"), @"
    Added .shadow/notes/[id].md
    [id]  thought  valid  Tester  [date]
      on function:settle  billing.py:1
      │ Small totals are paid monthly.
    [exit 0]
    ");

    let id = repo.json("notes").column("id").remove(0);
    assert_snapshot!(repo.run(&format!("edit {id} 'They are paid weekly.' --title Payouts")), @"
    Edited .shadow/notes/[id].md
    [id]  thought  valid  Tester  [date]
      on function:settle  billing.py:1
      │ Payouts
      │ They are paid weekly.
    [exit 0]
    ");
    assert_snapshot!(repo.run(&format!("remove {id}")), @"
    Removed .shadow/notes/[id].md
    [id]  thought  valid  Tester  [date]
      on function:settle  billing.py:1
      │ Payouts
      │ They are paid weekly.
    [exit 0]
    ");
    assert_eq!(repo.note_files(), []);
    assert_eq!(repo.json("notes"), json!([]));
}

#[test]
fn add_prints_the_note_that_notes_then_lists() {
    let repo = billing();
    let note = repo.json("add describe 'Padded for the mainframe.'");

    let fields = ["kind", "text", "file", "symbol", "line", "status"].map(|key| &note[key]);
    assert_eq!(
        json!(fields),
        json!([
            "thought",
            "Padded for the mainframe.",
            "billing.py",
            "function:describe",
            11,
            "valid"
        ])
    );
    assert_eq!(note.get("severity"), None);
    assert_eq!(repo.json("notes"), json!([note]));
}

#[test]
fn a_note_file_holds_no_source_and_no_machine_paths() {
    let (repo, _, id) = PYTHON.repo_with_note();
    let file = repo.read(&note_path(&id));

    assert!(file.starts_with("---\n") && file.ends_with("\nSmall totals are paid monthly.\n"));
    assert!(!file.contains("parse_amount") && !file.contains(repo.root.to_str().unwrap()));
}

#[test]
fn a_constraint_has_a_severity_a_title_and_several_anchors() {
    let repo = billing();
    repo.add(
        "settle --kind constraint --severity critical --title 'Audit first' --also describe --also billing.py",
        "Never pay before the audit.\n\nThe regulator checks the order.",
    );
    repo.add(". --kind decision", "Amounts are whole cents.");
    repo.replace("billing.py", "< 12", "< 16");

    assert_snapshot!(repo.run("notes"), @r"
    [id]  decision  valid  medium confidence  Tester  [date]
      on the workspace
      │ Amounts are whole cents.

    [id]  critical constraint  stale  violated  Tester  [date]
      1. function:settle  billing.py:1
      2. function:describe  billing.py:11  stale
         describe has changed since this note was last confirmed.
      3. billing.py  stale
         billing.py has changed since this note was last confirmed.
      │ Audit first
      │ Never pay before the audit.
      │
      │ The regulator checks the order.

    2 notes: 1 valid, 1 stale
    hint: Review with `shadowgraph diff [id]`, then `confirm`, `edit` or `remove` it.
    [exit 0]
    ");
}

#[test]
fn a_severity_makes_a_constraint() {
    assert_eq!(billing().json("add settle Why. --severity low")["kind"], "constraint");
}

#[test]
fn severities_have_aliases_in_any_case() {
    let repo = billing();
    for (flag, severity) in [
        ("", "high"),
        ("--severity error", "high"),
        ("--severity WARNING", "medium"),
        ("--severity info", "low"),
    ] {
        assert_eq!(
            repo.json(&format!("add settle x --kind constraint {flag}"))["severity"],
            severity
        );
    }
}

#[test]
fn text_survives_as_it_was_written() {
    let repo = billing();
    for text in [
        "- first point\n- second point",
        "--force is unsafe here",
        "-C is ignored",
        "---\nkind: constraint\n---\nnot front matter",
        "缓存 must stay warm 🔥",
        "Heading\n=======\n\n    indented code\n\n\tand a tab",
    ] {
        let quoted = shlex::try_quote(text).unwrap();
        let id = repo.json(&format!("add settle {quoted} --kind pattern")).text("id").to_owned();
        let note = repo.note(&id);
        assert_eq!((note.text("text"), note.text("kind")), (text, "pattern"));
        assert_eq!(repo.note(&repo.add("settle", text))["text"], text);
    }
    assert_eq!(repo.json("add settle -- --force")["text"], "--force");
}

#[test]
fn edit_changes_only_what_it_is_given_and_confirms_nothing() {
    let repo = billing();
    let id = repo.add("settle --title Payouts", "Paid monthly.");
    repo.replace("billing.py", "> 100", "> 250");
    let edit = |arguments: &str| {
        let note = repo.json(&format!("edit {} {arguments}", &id[..5]));
        json!(["kind", "severity", "title", "text", "status"].map(|key| &note[key]))
    };

    assert_eq!(edit("Weekly."), json!(["thought", null, "Payouts", "Weekly.", "stale"]));
    assert_eq!(edit("--title ''"), json!(["thought", null, null, "Weekly.", "stale"]));
    assert_eq!(
        edit("--kind constraint --severity low"),
        json!(["constraint", "low", null, "Weekly.", "stale"])
    );
    assert_eq!(edit("--no-watch-all")[4], "stale");
    assert_eq!(edit("--also describe")[4], "stale");
    assert_eq!(repo.note(&id)["anchors"].column("status"), ["stale", "valid"]);

    repo.pipe("From stdin.\n", &format!("edit {id} -")).success();
    assert_eq!(repo.texts(""), ["From stdin."]);
}

#[test]
fn notes_are_filtered_by_target_kind_status_and_time() {
    let repo = billing();
    repo.write("lib/jobs.py", PYTHON.three_runs);
    repo.add("settle", "settle");
    repo.add("describe --kind decision", "describe");
    repo.add("A.run", "run");
    repo.add("lib", "lib");
    repo.replace("billing.py", "> 100", "> 250");

    assert_eq!(repo.texts("settle"), ["settle"]);
    assert_eq!(repo.texts("billing.py"), ["describe", "settle"]);
    assert_eq!(repo.texts("lib"), ["lib", "run"]);
    assert_eq!(repo.texts(".").len(), 4);
    assert_eq!(repo.texts("--kind decision"), ["describe"]);
    assert_eq!(repo.texts("billing.py --status stale"), ["settle"]);
    assert_eq!(repo.texts("--since 3d").len(), 4);
    assert_eq!(repo.texts("--since 2001-01-01").len(), 4);
    assert_snapshot!(repo.run("notes --since 2999-01-01"), @"
    No notes match.
    [exit 0]
    ");
}

#[test]
fn notes_on_a_deleted_file_can_still_be_asked_for() {
    let (repo, file, _) = PYTHON.repo_with_note();
    repo.delete(&file);
    assert_eq!(repo.json(&format!("notes {file}")).column("status"), ["orphaned"]);
}

#[test]
fn a_private_note_stays_out_of_git() {
    let repo = billing();
    let id = repo.add("settle --private", "Ask about the limit.");
    repo.assert_clean();

    repo.json(&format!("edit {id} 'Asked.'"));
    repo.assert_clean();
    assert_eq!(repo.note(&id)["private"], true);
    assert_mentions(repo.note(&id).text("path"), ".git/shadowgraph/notes/");
}

#[test]
fn a_batch_prints_an_array_and_flags_fill_its_gaps() {
    let repo = billing();
    let batch = r#"{"target": "settle", "text": "one"}

        {"target": "billing.py:12", "text": "two", "kind": "constraint", "severity": "low"}
    "#;
    let notes = repo.pipe(batch, "add --batch --kind decision --json").success().json();
    assert_eq!(notes.column("symbol"), ["function:settle", "function:describe"]);
    assert_eq!(notes.column("kind"), ["decision", "constraint"]);

    let array = r#"[{"target": "settle", "text": "three"}]"#;
    assert_eq!(repo.pipe(array, "add --batch --json").success().json().column("text"), ["three"]);
    assert_snapshot!(repo.pipe(batch, "add --batch"), @"
    Added 2 notes
      [id]  valid  function:settle  billing.py:1
      [id]  valid  function:describe  billing.py:11
    [exit 0]
    ");
}

#[test]
fn a_batch_is_all_or_nothing() {
    let repo = billing();
    let with_second_line = |line: &str| {
        repo.pipe(format!("{{\"target\": \"settle\", \"text\": \"one\"}}\n{line}\n"), "add --batch")
    };
    assert_snapshot!(with_second_line(r#"{"target": "descibe", "text": "two"}"#), @"
    [stderr]
    error: note 2: there is no symbol, file or folder named `descibe`
      billing.py#function:describe
    hint: Did you mean billing.py#function:describe?
    [exit 2]
    ");
    assert_snapshot!(with_second_line(r#"{"target": "describe", "text": ""}"#), @"
    [stderr]
    error: note 2: the note's text is empty
    hint: Write a sentence on why the code is as it is.
    [exit 2]
    ");
    assert_snapshot!(with_second_line(r#"{"target": "describe"}"#), @r#"
    [stderr]
    error: the batch could not be read, so nothing was added: missing field `text` at line 2 column 22
    hint: Give one JSON object a line, such as {"target": "src/app.py#main", "text": "Why"}.
    [exit 2]
    "#);
    assert_snapshot!(with_second_line("describe: two"), @r#"
    [stderr]
    error: the batch could not be read, so nothing was added: expected value at line 2 column 1
    hint: Give one JSON object a line, such as {"target": "src/app.py#main", "text": "Why"}.
    [exit 2]
    "#);
    assert_eq!(repo.note_files(), []);
}

#[test]
fn an_edit_does_not_overwrite_a_change_made_since_its_version() {
    let repo = billing();
    let id = repo.add("settle --severity high", "Monthly.");
    let edit = format!("edit {id} --from-version {}", repo.note(&id).text("version"));
    repo.json(&format!("edit {id} Weekly. --severity critical"));
    let before = repo.note_files();

    let clash = &repo.error(&format!("{edit} Daily."))["clash"];
    assert_eq!((clash.text("current_text"), clash.text("your_text")), ("Weekly.", "Daily."));
    let printed = repo.run(&format!("{edit} Daily. --severity low")).stderr;
    assert_mentions(&printed, "  now\n  │ Weekly.\n  yours\n  │ Daily.\n");
    assert_mentions(&printed, "you would change severity: critical → low");
    assert_eq!(repo.error(&format!("{edit} --kind thought"))["code"], "edit_clash");
    assert_eq!(repo.error(&format!("edit {id} Daily. --from-version é"))["code"], "bad_value");
    assert_eq!(repo.note_files(), before);

    // The same change, and a change to another part, overwrite nothing.
    let note = repo.json(&format!("{edit} Weekly. --title Rhythm"));
    assert_eq!((note.text("severity"), note.text("title")), ("critical", "Rhythm"));
    let again = format!("edit {id} Daily. --from-version {}", clash.text("version"));
    assert_eq!(repo.json(&again)["text"], "Daily.");
}

#[test]
fn syncing_and_confirming_leave_the_version_as_it_is() {
    let repo = billing();
    let id = repo.add("settle --grep total", "Monthly.");
    let version = repo.note(&id)["version"].take();
    repo.replace("billing.py", "settle", "reconcile");
    assert_eq!(repo.json("sync").items().len(), 1);
    repo.replace("billing.py", "return total", "return total + total");
    assert_eq!(repo.json(&format!("confirm {id}"))[0]["version"], version);
}

#[test]
fn edit_names_the_checks_that_it_replaced() {
    let repo = billing();
    let id = repo.add("settle --severity high --never-calls eval --grep total", "Why.");
    let printed = repo.run(&format!("edit {id} --grep total --never-calls exec")).stdout;
    assert!(printed.starts_with("Removed the check: never calls `eval`\nEdited"), "{printed}");
    assert_eq!(repo.json(&format!("edit {id} Because."))["removed_checks"], json!([]));
    let removed = repo.json(&format!("edit {id} --no-checks"))["removed_checks"].take();
    assert_eq!(removed, json!(["matches `total`", "never calls `exec`"]));
}

#[test]
fn a_note_is_shared_or_made_private_afterwards() {
    let repo = billing();
    let id = repo.add("settle --private", "Mine at first.");
    assert_eq!(repo.json(&format!("edit {id} --shared"))["path"], note_path(&id));
    assert_eq!(repo.json("notes").column("id"), [id.as_str()]);
    repo.commit("Share");

    let run = repo.run(&format!("edit {id} --private --json")).success();
    assert_mentions(&run.stderr, "history");
    let private = run.json();
    assert_eq!((&private["private"], private.text("status")), (&json!(true), "valid"));
    assert_eq!(repo.git("status --porcelain"), format!(" D {}\n", note_path(&id)));

    // As on any branch that still has the shared one.
    repo.git("checkout .");
    repo.json(&format!("edit {} 'Mine again.'", private.text("id")));
    assert_eq!(repo.texts(""), ["Mine again.", "Mine at first."]);
}

#[test]
fn no_agent_changes_who_sees_a_note() {
    let repo = billing();
    let mut agent = repo.open();
    agent.act_for(Agent { client: "coder".into(), may_change_critical: true });
    for (flags, private) in [("--severity critical", true), ("--private", false)] {
        let id = repo.add(&format!("settle {flags}"), "Why.");
        let request = EditRequest { id: id.clone(), private: Some(private), ..Default::default() };
        assert_eq!(agent.edit(request).unwrap_err().code(), ErrorCode::NotForAgents);
        assert_eq!(repo.note(&id)["private"], !private);
    }
}
