//! Putting checks on a note, with flags or by hand.

use super::{SHOP, assert_unknown, offences};
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

#[test]
fn a_check_that_could_never_fail_is_refused() {
    let repo = Repo::new(SHOP);
    for (check, code) in [
        ("--grep-absent 'float('", "bad_value"),
        ("--grep ''", "bad_value"),
        ("--never-calls 'eval()'", "bad_value"),
        ("--never-calls 'eval|exec'", "bad_value"),
        ("--never-imports os,sys", "bad_value"),
        ("--never-imports '[a'", "bad_value"),
        ("--never-calls shop/db.py#nothing", "cannot_evaluate"),
        ("--never-calls eval --scope 'shpo/**'", "cannot_evaluate"),
        ("--never-calls eval --except '*.py'", "cannot_evaluate"),
        ("--scope shop", "usage"),
    ] {
        assert_eq!(repo.error(&format!("add create Why. {check}"))["code"], code, "{check}");
    }
    assert_eq!(repo.error("add . Why. --only-called-by api.py")["code"], "cannot_evaluate");
    assert_eq!(repo.note_files(), []);
}

#[test]
fn editing_replaces_or_removes_checks() {
    let repo = Repo::new(SHOP);
    let id = repo.add("create --grep auth", "Why.");
    let edited =
        repo.json(&format!("edit {id} --must-call require --check-summary 'Users are checked'"));
    assert_eq!(edited["checks"].column("summary"), ["Users are checked"]);
    assert_eq!(repo.json(&format!("edit {id} Because."))["checks"].column("kind"), ["must_call"]);
    assert_eq!(repo.json(&format!("edit {id} --no-checks"))["checks"].items().len(), 0);
}

#[test]
fn checks_can_be_written_by_hand_and_a_wrong_or_later_one_fails_closed() {
    let repo = Repo::new(SHOP);
    let write = |check: &str| {
        let text =
            format!("---\nkind: constraint\nseverity: CRITICAL\nchecks:\n  - {check}\n---\nWhy.\n");
        repo.write(&note_path("by-hand"), text);
    };
    write("never_calls: os.system\n    scope: shop/**");
    assert_eq!(offences(&repo, "by-hand"), ["shop/shell.py:4 run calls os.system"]);
    for (check, reason) in [
        ("grep-absent: (", "not a regular expression"),
        ("max-depth: 3", "does not know its `max-depth`"),
    ] {
        write(check);
        assert_unknown(&repo, "by-hand", reason);
        assert_eq!(repo.run("check").status, Some(1));
    }
    repo.json("edit by-hand Reworded.");
    assert_mentions(&repo.read(&note_path("by-hand")), "  - max-depth: 3\n");
}
