//! An import merges part by part, and what it cannot decide becomes a conflict.

use serde_json::{Value, json};

use super::{CODE, counts, export, import, line, old_note, team};
use crate::repo::{Repo, note_path};
use crate::run::Json;

/// Two clones that share the note `rule`, with an anchor and a check.
fn anchored_team() -> (Repo, Repo) {
    let (origin, _) = team();
    origin.json("edit rule --also total --grep-absent float");
    origin.write(&note_path("other"), old_note("", "Another."));
    origin.commit("Anchor the rule");
    let clone = origin.clone_with("");
    (origin, clone)
}

/// A command, or else an edit by hand as `old=>new`, of the code if it starts with `code:`.
fn apply(repo: &Repo, changes: &str) {
    for change in changes.split("; ") {
        match change.split_once("=>") {
            Some((old, new)) => match old.strip_prefix("code:") {
                Some(old) => repo.replace("pricing.py", old, new),
                None => repo.replace(&note_path("rule"), old, new),
            },
            None => drop(repo.json(change)),
        }
    }
}

fn rule(repo: &Repo) -> String {
    repo.read(&note_path("rule"))
}

fn outcome(report: &Value) -> &str {
    report["notes"][0].text("outcome")
}

#[test]
fn changes_of_different_parts_both_stay_whoever_imports() {
    for (ours, theirs, wanted, gone) in [
        ("edit rule --severity critical", "edit rule Fixed.", "severity: critical|Fixed.", "Whole"),
        ("edit rule --never-calls eval", "edit rule Fixed.", "never-calls|Fixed.", "grep-absent"),
        ("archive rule", "edit rule --title Cents", "archived|title: Cents", "\0"),
        (
            "Whole cents.=>By hand.",
            "code:return cents\n=>return +cents\n; confirm rule",
            "By hand.",
            "Whole",
        ),
        (
            "edit rule --kind decision",
            "edit rule --supersedes other",
            "decision|supersedes",
            "severity",
        ),
        (
            "edit rule --also rebate",
            "edit rule --also pricing.py",
            "rebate|pricing.py\n    confirmed",
            "\0",
        ),
        ("move rule rebate", "edit rule --severity low", "function:rebate|low", "function:total"),
        (
            "edit rule --grep-absent float --never-calls eval",
            "edit rule --never-calls exec",
            "eval|exec",
            "grep-absent",
        ),
        (
            "format: 1=>format: 1\nowner: a",
            "format: 1=>format: 1\n# Ask.\nteam: b",
            "owner: a|team: b|# Ask.",
            "\0",
        ),
    ] {
        let (here, there) = anchored_team();
        apply(&here, ours);
        here.commit("Change it");
        apply(&there, theirs);
        let (from_here, from_there) = (export(&here), export(&there));
        for (repo, file) in [(&here, &from_there), (&there, &from_here)] {
            let report = import(repo, file);
            assert_eq!(report["conflicted"], 0, "{ours}: {report}");
            let merged = rule(repo);
            assert!(wanted.split('|').all(|part| merged.contains(part)), "{ours}: {merged}");
            assert!(!merged.contains(gone), "{ours}: {merged}");
            assert_eq!(import(repo, file)["replaced"], 0);
        }
    }
}

#[test]
fn two_changes_of_one_part_are_a_conflict_that_stays_resolved() {
    let confirmed = |sign| format!("code:return cents\n=>return {sign}cents\n; confirm rule");
    for (ours, theirs, part) in [
        ("edit rule Ours.", "edit rule Theirs.", "text"),
        ("edit rule --severity critical", "edit rule --severity low", "severity"),
        ("edit rule --severity critical", "edit rule --kind thought", "kind"),
        ("edit rule --grep-absent a", "edit rule --grep-absent b", "checks"),
        ("edit rule --never-calls a", "edit rule --grep-absent b", "checks"),
        ("move rule rebate", "move rule pricing.py", "anchors"),
        (&confirmed("+"), &confirmed("-"), "confirmation"),
    ] {
        let (here, there) = anchored_team();
        apply(&here, ours);
        here.commit("Change it");
        apply(&there, &format!("{theirs}; edit rule --title Agreed"));
        let file = export(&there);
        assert_eq!(outcome(&import(&here, &file)), "conflicted", "{ours}");
        let parts = &here.note("rule")["conflict"]["parts"];
        assert_eq!(parts[0], part, "{parts}");
        assert_eq!(here.run("check").status, Some(1));

        here.json("edit rule --keep ours");
        assert_eq!(here.note("rule")["title"], "Agreed");
        assert_eq!(outcome(&import(&here, &file)), "skipped", "{ours}");
    }
}

#[test]
fn two_confirmations_of_the_same_code_agree() {
    let (here, there) = anchored_team();
    there.git("config user.name Colleague");
    for repo in [&here, &there] {
        apply(repo, "code:return cents\n=>return +cents\n; confirm rule");
    }
    apply(&there, "edit rule --title Cents");
    assert_eq!(outcome(&import(&here, export(&there))), "replaced");
    assert_eq!(here.state("rule"), "valid pricing.py#function:total");
}

#[test]
fn a_conflict_reads_well_and_its_resolution_travels_back() {
    let (here, there) = team();
    here.json("edit rule Ours.");
    there.json("edit rule Theirs. --severity low");
    here.write("in.jsonl", export(&there));
    insta::assert_snapshot!(here.run("import in.jsonl"), @r"
    conflicted  rule  Theirs.
      severity: high → low
      both changed its text

    Imported in.jsonl: 1 conflicted
    hint: Resolve each conflict with `shadowgraph edit ID --keep ours`, `theirs` or `both`. `shadowgraph notes` shows both sides.
    [exit 0]
    ");
    assert!(rule(&here).ends_with("\n<<<<<<< here\nOurs.\n=======\nTheirs.\n>>>>>>> imported\n"));
    here.json("edit rule Agreed.");
    assert_eq!(outcome(&import(&there, export(&here))), "replaced");
    assert_eq!(rule(&there), rule(&here));
}

#[test]
fn without_a_known_base_a_difference_is_a_conflict_whatever_the_dates() {
    for edited in ["2019", "2021", "2999"] {
        let (repo, _) = team();
        let theirs = old_note(&format!("severity: low\nedited: {edited}-01-01T00:00:00Z"), "New.");
        let dated = format!(r#"{{"changed":"{edited}-01-01T00:00:00Z","#);
        let report = import(&repo, line("rule", &theirs).replacen('{', &dated, 1));
        assert_eq!(report["conflicted"], 1);
        assert_eq!(repo.note("rule")["conflict"]["parts"], json!(["text", "severity"]));
        assert_eq!(repo.json("edit rule --keep theirs")["text"], "New.");
    }
}

#[test]
fn an_older_version_changes_nothing_even_if_its_line_names_no_past() {
    let (repo, _) = team();
    let old = line("rule", &rule(&repo));
    repo.json("edit rule --severity critical");
    assert_eq!(
        import(&repo, old)["notes"][0]["remarks"],
        json!(["it has nothing new, and the note here keeps its severity"])
    );

    // This one was never committed.
    repo.json("export");
    repo.json("edit rule --severity low");
    assert_eq!(outcome(&repo.json("import")), "skipped");
    let id = repo.add("total", "First.");
    repo.json("export");
    repo.json(&format!("edit {id} Second."));
    repo.commit("Commit an export that is behind");
    assert_eq!(counts(&repo.clone_with("").json("import")), [0, 0, 1, 1]);
}

#[test]
fn a_revert_is_a_change_like_any_other() {
    let (origin, _) = team();
    origin.json("edit rule 'A mistake.'");
    origin.commit("Reword");
    let (clone, mistake) = (origin.clone_with(""), export(&origin));
    origin.git("revert --no-edit HEAD");
    assert_eq!(outcome(&import(&origin, mistake)), "skipped");
    assert_eq!(outcome(&import(&clone, export(&origin))), "replaced");
    assert_eq!(clone.texts(""), ["Whole cents."]);
}

#[test]
fn an_import_that_was_discarded_can_be_repeated_and_overrules_nobody() {
    let (here, there) = team();
    there.json("edit rule --severity critical");
    let file = export(&there);
    import(&here, &file);
    here.git("checkout -- .");
    here.json("edit rule Fixed.");
    import(&there, export(&here));
    import(&here, &file);
    for repo in [here, there] {
        let note = repo.note("rule");
        assert_eq!((note.text("severity"), note.text("text")), ("critical", "Fixed."));
    }
}

#[test]
fn copies_without_git_can_trade_changes_back_and_forth() {
    let (here, there) = (Repo::without_git(CODE), Repo::without_git(CODE));
    here.write(&note_path("rule"), old_note("severity: high", "Whole cents."));
    import(&there, export(&here));
    for (round, severity) in ["critical", "high", "low"].into_iter().enumerate() {
        here.json(&format!("edit rule --severity {severity}"));
        there.json(&format!("edit rule Round{round}"));
        let (from_here, from_there) = (export(&here), export(&there));
        assert_eq!(outcome(&import(&here, from_there)), "replaced", "{round}");
        assert_eq!(outcome(&import(&there, from_here)), "replaced", "{round}");
        assert_eq!(rule(&here), rule(&there));
        assert_eq!(here.note("rule")["severity"], severity);
    }
}

#[test]
fn two_versions_in_a_merged_file_are_merged_in_either_order() {
    let (first, second) = team();
    let empty = || Repo::without_git(CODE);
    let old = export(&first);
    first.json("edit rule --severity critical");
    second.json("edit rule Fixed.");
    let (stricter, fixed) = (export(&first), export(&second));
    for lines in [[&old, &fixed], [&fixed, &old]] {
        let [ours, theirs] = lines;
        let repo = empty();
        let report = import(&repo, format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> main\n"));
        assert_eq!((counts(&report), &report["total_problems"]), ([1, 0, 0, 0], &json!(3)));
        assert_eq!(repo.texts(""), ["Fixed."]);
    }
    for lines in [[stricter.as_str(), &fixed], [&fixed, &stricter]] {
        let repo = first.clone_with("");
        assert_eq!(counts(&import(&repo, lines.concat())), [0, 1, 0, 0]);
        assert!(rule(&repo).contains("critical") && rule(&repo).ends_with("Fixed.\n"));
        assert_eq!(import(&empty(), lines.concat())["conflicted"], 1);
    }
}
