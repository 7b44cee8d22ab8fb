//! Decisions and patterns: proposals, confidence, archiving and superseding.

use insta::assert_snapshot;
use serde_json::json;

use crate::checks::SHOP;
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const DECISION: &str =
    "shop/db.py --kind decision --title 'One door to the data' --confidence high";

#[test]
fn a_decision_whose_checks_hold_is_shared_at_once() {
    let repo = Repo::new(SHOP);
    let id = repo.add(
        &format!("{DECISION} --only-called-by service.py"),
        "So that caching is in one place.",
    );
    assert!(repo.exists(&note_path(&id)));
    assert_eq!(repo.json("proposals"), json!([]));
    assert_snapshot!(repo.run("notes"), @r"
    [id]  decision  valid  high confidence  Tester  [date]
      on shop/db.py
      │ One door to the data
      │ So that caching is in one place.
      check ok  is only called by `service.py`  run just now; baseline of [date]

    1 note: 1 valid
    [exit 0]
    ");
}

#[test]
fn confidence_is_a_step_lower_while_the_evidence_has_drifted() {
    let repo = Repo::new(SHOP);
    let ids = ["high", "medium", "low"].map(|confidence| {
        repo.add(&format!(". --confidence {confidence} --symbol-exists save"), "Why.")
    });
    let shown = || ids.clone().map(|id| repo.note(&id).text("confidence").to_owned());
    repo.replace("shop/db.py", "save", "store");
    assert_eq!(shown(), ["medium", "low", "low"]);
    assert_eq!(repo.note(&ids[0])["stated_confidence"], "high");
    assert_eq!(repo.json("check")["status"], "pass");
    repo.git("checkout shop");
    assert_eq!(shown(), ["high", "medium", "low"]);
}

#[test]
fn a_proposal_stays_local_until_its_checks_hold() {
    let repo = Repo::new(SHOP);
    let old = repo.add(DECISION, "The earlier decision.");
    repo.commit("Decide");
    let run = repo
        .run(&format!("add {DECISION} 'Cache reads.' --symbol-exists cached --supersedes {old}"));
    assert_snapshot!(run, @r"
    Proposed .git/shadowgraph/proposals/[id].md
    [id]  decision  valid  pending  high confidence  Tester  [date]
      on shop/db.py
      │ One door to the data
      │ Cache reads.
      check drifted  the symbol `cached` exists  run just now
         there is no symbol cached
      supersedes [id]
    hint: A proposal is shared once its checks hold: `shadowgraph proposals retry [id]`, or `drop`.
    [exit 1]
    ");
    repo.assert_clean();
    assert_eq!(repo.texts(""), ["The earlier decision."]);
    let pending = repo.json("proposals");
    assert_eq!(pending[0]["checks"][0]["reason"], "there is no symbol cached");
    assert_eq!(repo.run("proposals retry").status, Some(1));

    repo.delete(".shadow/cache");
    repo.append("shop/db.py", "def cached(): ...\n");
    assert_eq!(repo.json("proposals retry").column("state"), ["active"]);
    assert!(repo.exists(&note_path(pending[0].text("id"))));
    assert_eq!(
        (repo.texts(""), repo.json("proposals list")),
        (vec!["Cache reads.".into()], json!([]))
    );
    assert_eq!(repo.json("notes --state archived")[0]["superseded_by"], pending[0]["id"]);
}

#[test]
fn the_change_that_fulfils_a_proposal_does_not_make_it_stale() {
    let repo = Repo::new(SHOP);
    repo.run("add save Copies. --kind decision --grep dict");
    repo.replace("shop/db.py", "return row", "return dict(row)");
    let promoted = repo.json("proposals retry")[0].take();
    assert_eq!((promoted.text("state"), promoted.text("status")), ("active", "valid"));
    repo.replace("shop/db.py", "dict(row)", "dict(row, id=1)");
    assert_eq!(repo.note(promoted.text("id"))["status"], "stale");
}

#[test]
fn a_proposal_that_is_made_private_archives_no_shared_note() {
    let repo = Repo::new(SHOP);
    let old = repo.add(DECISION, "Shared.");
    repo.run(&format!("add {DECISION} Mine. --file-exists cache.py --supersedes {old}"));
    let id = repo.json("proposals")[0].text("id").to_owned();
    assert_eq!(repo.json(&format!("edit {id} --private"))["state"], "pending");
    let before = repo.note_files();
    repo.write("cache.py", "");
    assert_eq!(repo.json("proposals retry")[0]["private"], true);
    assert_eq!(repo.note_files(), before);
}

#[test]
fn a_private_proposal_stays_private_and_any_can_be_dropped() {
    let repo = Repo::new(SHOP);
    let propose = |flags: &str| {
        let run = repo.run(&format!("add --json {DECISION} Why. --file-exists cache.py {flags}"));
        run.json().text("id").to_owned()
    };
    let (private, dropped) = (propose("--private"), propose(""));
    assert_eq!(repo.json(&format!("proposals drop {dropped}")).column("id"), [dropped]);
    repo.write("cache.py", "");
    assert_eq!(repo.json(&format!("proposals retry {private}"))[0]["private"], true);
    assert_eq!(repo.note_files(), []);
    assert_eq!(repo.error(&format!("proposals drop {private}"))["code"], "not_a_proposal");
}

#[test]
fn a_pattern_lists_the_files_that_show_it() {
    let repo = Repo::new(SHOP);
    let id = repo
        .add("require --kind pattern --grep '^from shop import' --scope shop", "Import modules.");
    assert_eq!(repo.note(&id)["files"], json!(["shop/api.py", "shop/auth.py", "shop/service.py"]));
}

#[test]
fn an_archived_note_is_kept_but_shown_nowhere_unasked() {
    let repo = Repo::new(SHOP);
    let id = repo.add("save --severity critical", "Why.");
    assert_eq!(repo.json(&format!("archive {id}"))["state"], "archived");
    repo.replace("shop/db.py", "return row", "return None");
    assert_eq!(
        (repo.json("notes"), repo.json("blast save")["root"]["notes"].take()),
        (json!([]), json!([]))
    );
    assert_eq!(repo.json("check")["constraints"], 0);
    assert_eq!(repo.json("status")["notes"]["archived"], 1);

    assert_eq!(repo.json(&format!("archive {id} --restore"))["violated"], true);
}

#[test]
fn what_is_local_never_changes_a_shared_note() {
    let repo = Repo::new(SHOP);
    let id = repo.add(DECISION, "Shared.");
    let before = repo.note_files();
    assert_mentions(
        repo.error(&format!("add . Mine. --private --supersedes {id}")).text("message"),
        "private",
    );
    assert_mentions(repo.error(&format!("edit {id} --supersedes {id}")).text("message"), "itself");
    assert_mentions(
        repo.error("add . Why. --kind thought --confidence high").text("message"),
        "no confidence",
    );
    assert_eq!(repo.note_files(), before);
}
