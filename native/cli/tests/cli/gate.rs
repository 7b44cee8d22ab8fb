//! `check` as CI runs it: in clones, on branches, and against those who would get round it.

mod repeats;
mod sarif;
mod stale;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::checks::SHOP;
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const NO_EVAL: &str = ". --severity critical --never-calls eval --scope 'shop/**'";

/// A repository whose main has the constraint, on a new branch.
fn branched(constraint: &str) -> (Repo, String) {
    let repo = Repo::new(SHOP);
    let id = repo.add(constraint, "Requests are untrusted.");
    repo.commit("Add a constraint");
    repo.git("switch --create work");
    (repo, id)
}

fn break_it(repo: &Repo) {
    repo.replace("shop/api.py", "auth.require(user)", "eval(user)");
}

/// The exit status, and `effect kind FILE:LINE` for each violation.
#[track_caller]
pub fn verdict(repo: &Repo, flags: &str) -> (i32, Vec<String>) {
    let run = repo.run(&format!("check --json {flags}"));
    let say = |it: &Value| {
        let effect = if it["inherited"] == true { "inherited" } else { it.text("effect") };
        format!("{effect} {} {}:{}", it.text("kind"), it.text("file"), it["line"])
    };
    (run.status.unwrap(), run.json()["violations"].items().iter().map(say).collect())
}

#[test]
fn a_constraint_is_pushed_broken_in_another_clone_and_mended() {
    let origin = Repo::new(SHOP);
    origin.git("config receive.denyCurrentBranch updateInstead");
    let author = origin.clone_with("");
    author.add("create --severity critical --never-calls eval", "Requests are untrusted.");
    author.commit("Forbid eval");
    author.git("push");

    let other = origin.clone_with("--depth 1");
    assert_snapshot!(other.run("check"), @r"
    Passed: 1 constraint checked, 0 violations
    [exit 0]
    ");
    other.assert_clean();
    break_it(&other);
    other.commit("Evaluate the user");
    assert_snapshot!(other.clone_with("").run("check"), @r"
    fail  [id]  critical
      │ Requests are untrusted.
      shop/api.py:4: create calls eval
    hint: Change the code. If the constraint no longer applies, edit or archive it.

    Failed: 1 constraint checked, 1 violation
    [exit 1]
    ");

    other.replace("shop/api.py", "eval(user)", "auth.require(str(user))");
    assert_eq!(verdict(&other, ""), (0, vec![]));
}

#[test]
fn severity_decides_the_effect_and_fail_on_moves_the_line() {
    let repo = Repo::new(SHOP);
    for severity in ["high", "medium", "low"] {
        repo.add(&NO_EVAL.replace("critical", severity), "Why.");
    }
    repo.add("create --grep-absent eval", "Only constraints are enforced.");
    repo.add(&format!("{NO_EVAL} --private"), "Nor are private ones.");
    repo.write(".shadow/local/notes/damaged.md", "---");
    break_it(&repo);
    for (flags, status, exit, effects) in [
        ("", "warn", 0, ["warn", "inform", "inform"]),
        ("--fail-on high", "fail", 1, ["fail", "inform", "inform"]),
        ("--fail-on warning", "fail", 1, ["fail", "fail", "inform"]),
    ] {
        let run = repo.run(&format!("check --json {flags}"));
        assert_eq!((run.json().text("status"), run.status), (status, Some(exit)));
        assert_eq!(run.json()["violations"].column("effect"), effects);
    }
}

#[test]
fn a_constraint_without_checks_is_violated_until_confirmed() {
    let (repo, id) = branched("create --severity critical");
    break_it(&repo);
    assert_eq!(verdict(&repo, "--base main"), (1, vec!["fail stale shop/api.py:3".into()]));
    repo.json(&format!("confirm {id}"));
    assert_eq!(verdict(&repo, "--base main"), (0, vec![]));
    repo.delete("shop/api.py");
    assert_eq!(verdict(&repo, ""), (1, vec![format!("fail orphaned {}:1", note_path(&id))]));
}

#[test]
fn a_note_that_cannot_be_read_fails_even_if_the_base_had_it() {
    let repo = Repo::new(SHOP);
    repo.write(&note_path("broken"), "---\nkind: rumour\n---\n");
    repo.commit("Damage a note");
    assert_eq!(
        verdict(&repo, "--base HEAD"),
        (1, vec!["fail unreadable .shadow/notes/broken.md:2".into()])
    );
}

#[test]
fn a_branch_cannot_break_a_critical_constraint_and_put_it_out_of_the_way() {
    for (command, what) in [
        ("remove ID", "was removed"),
        ("edit ID --severity low", "was lowered to low"),
        ("edit ID --kind thought", "was made a thought"),
        ("archive ID", "was archived"),
        ("add . Anything. --supersedes ID", "was archived"),
        ("move ID health", "was moved to other code"),
        ("edit ID --never-calls exec", "has other checks"),
        ("edit ID --never-calls eval --except nothing --scope shop/db.py", "has other checks"),
    ] {
        let (repo, id) = branched("create --severity critical --never-calls eval");
        break_it(&repo);
        repo.json(&command.replace("ID", &id));
        repo.commit("Sneak it in");
        assert_eq!(verdict(&repo, "").0, 0, "{command}");
        let run = repo.run("check --json --base main");
        assert_eq!(run.status, Some(1), "{command}");
        assert_eq!(run.json()["violations"][0]["message"], format!("this constraint {what}"));
        assert_eq!(verdict(&repo, "--base main --allow-constraint-changes").0, 0, "{command}");
    }
}

#[test]
fn a_branch_cannot_hide_the_offence_by_excluding_or_ignoring_its_file() {
    let (repo, _) = branched(NO_EVAL);
    break_it(&repo);
    repo.write(".gitignore", "api.py\n");
    assert_eq!(verdict(&repo, ""), (1, vec!["fail check_failed shop/api.py:4".into()]));

    repo.write(".shadow/config.toml", "exclude = ['api.py']\n");
    assert_eq!(
        verdict(&repo, "--base main"),
        (1, vec!["fail constraint_changed shop/api.py:4".into()])
    );
    repo.git("checkout shop/api.py");
    assert_eq!(verdict(&repo, "--base main"), (0, vec![]));
}

#[test]
fn confirming_and_syncing_a_critical_constraint_are_no_change_to_it() {
    let (repo, id) = branched("create --severity critical --must-call require");
    repo.rename("shop/api.py", "shop/web.py");
    repo.replace("shop/web.py", "def create", "def submit");
    repo.json("sync");
    repo.replace("shop/web.py", "place(cart)", "place(list(cart))");
    repo.json(&format!("confirm {id}"));
    repo.commit("Refactor");
    assert_eq!(repo.state(&id), "valid shop/web.py#function:submit");
    assert_eq!(verdict(&repo, "--base main"), (0, vec![]));
}

#[test]
fn what_main_already_had_is_listed_and_only_new_violations_fail() {
    let repo = Repo::new(SHOP);
    repo.add(NO_EVAL, "Requests are untrusted.");
    break_it(&repo);
    repo.write(".gitignore", "*.py\n");
    repo.commit("Break main");
    repo.git("switch --create work");
    repo.replace("shop/api.py", "def create", "\n\ndef submit");
    repo.commit("Rename it, and move it down");
    assert_snapshot!(repo.run("check --base main"), @r"
    inherited  [id]  critical
      │ Requests are untrusted.
      shop/api.py:6: submit calls eval

    Passed: 1 constraint checked, 0 violations since [commit], 1 inherited
    [exit 0]
    ");
    assert_eq!(verdict(&repo, "").0, 1);

    repo.replace("shop/api.py", "service.place(cart)", "eval(cart)");
    let both = ["fail check_failed shop/api.py:7", "inherited check_failed shop/api.py:6"];
    assert_eq!(verdict(&repo, "--base main"), (1, both.map(String::from).into()));

    // Mending one does not pay for another.
    repo.git("checkout main -- shop/api.py");
    repo.replace("shop/api.py", "eval(user)", "pass");
    repo.replace("shop/api.py", "\"ok\"", "eval('1')");
    assert_eq!(verdict(&repo, "--base main"), (1, vec!["fail check_failed shop/api.py:8".into()]));
}

#[test]
fn deleting_an_old_offender_excuses_no_new_one() {
    let repo = Repo::new(SHOP);
    repo.add(NO_EVAL, "Why.");
    repo.write("shop/old.py", "def old(row):\n    return eval(row)\n");
    repo.commit("Break main");
    repo.delete("shop/old.py");
    for code in [
        "def save(row):\n    return eval(row)\n",
        "def fresh(request):\n    return eval(request)\n",
    ] {
        repo.write("shop/db.py", code);
        assert_eq!(
            verdict(&repo, "--base HEAD"),
            (1, vec!["fail check_failed shop/db.py:2".into()])
        );
    }
}

#[test]
fn what_is_inherited_may_be_formatted_but_not_changed_further() {
    let repo = Repo::new(SHOP);
    repo.add("create --severity critical", "Why.");
    repo.add(r"create --severity critical --grep-absent 'eval\(.*\)'", "Why.");
    break_it(&repo);
    repo.commit("Break main");
    repo.replace("shop/api.py", "eval(user)", "eval( user )");
    assert_eq!(verdict(&repo, "--base HEAD").0, 0);
    repo.replace("shop/api.py", "place(cart)", "place(None)");
    assert_eq!(verdict(&repo, "--base HEAD").1[0], "fail stale shop/api.py:3");
}

#[test]
fn whatever_fails_the_gate_is_guarded() {
    let (repo, id) = branched("create --severity high");
    repo.json(&format!("remove {id}"));
    assert_eq!(
        (verdict(&repo, "--base main").0, verdict(&repo, "--base main --fail-on high").0),
        (0, 1)
    );
}

#[test]
fn a_note_in_a_place_where_it_would_not_be_read_fails() {
    for path in ["security/a.md", "a.MD", "a.markdown"] {
        let repo = Repo::without_git("");
        repo.write(&format!(".shadow/notes/{path}"), "---\nseverity: critical\n---\nWhy.");
        assert_eq!(verdict(&repo, "").0, 1, "{path}");
    }
}

#[test]
fn the_base_is_where_the_branch_left_main() {
    let (repo, _) = branched(NO_EVAL);
    repo.git("switch main");
    repo.add("health --severity critical", "Added on main since.");
    repo.commit("Move on");
    repo.git("switch work");
    assert_eq!(verdict(&repo, "--base main"), (0, vec![]));
}

#[test]
fn constraints_in_a_folder_below_are_checked_from_the_top() {
    let repo = Repo::new(&SHOP.replace("--- shop/", "--- pkg/shop/"));
    repo.write("pkg/.shadow/config.toml", "");
    let id = repo.json(&format!("-C pkg add {NO_EVAL} Why.")).text("id").to_owned();
    repo.commit("Add a constraint below");
    repo.git("switch --create work");
    repo.replace("pkg/shop/api.py", "auth.require(user)", "eval(user)");
    repo.write(".gitignore", "pkg\n");
    for flags in ["", "--base main"] {
        assert_eq!(verdict(&repo, flags), (1, vec!["fail check_failed pkg/shop/api.py:4".into()]));
    }
    assert_mentions(
        &repo.run("-C pkg check --format github").stdout,
        "file=pkg/shop/api.py,line=4",
    );

    let gone = (1, vec![format!("fail constraint_changed pkg/{}:1", note_path(&id))]);
    repo.write(".shadow/config.toml", "exclude = ['pkg']\n");
    assert_eq!(verdict(&repo, "--base main"), gone);
    repo.delete(".shadow/config.toml");
    repo.git("checkout pkg");
    repo.rename("pkg", "lib");
    assert_eq!(verdict(&repo, "--base main"), (0, vec![]));
    repo.delete("lib/.shadow");
    assert_eq!(verdict(&repo, "--base main"), gone);
}

#[test]
fn a_base_that_a_shallow_clone_lacks_is_an_error_that_says_how_to_fetch_it() {
    let (repo, _) = branched(NO_EVAL);
    repo.commit("Work");
    for flags in ["--depth 1", "--depth 1 --no-single-branch"] {
        assert_mentions(
            repo.clone_with(flags).error("check --base origin/main").text("hint"),
            "git fetch",
        );
    }
    assert_eq!(Repo::without_git(SHOP).error("check --base main")["code"], "no_git");
}

#[test]
fn annotations_and_sarif_point_at_the_line_and_keep_text_as_text() {
    let repo = Repo::new("");
    repo.write("a, b#1.py", "def f(x):\n    return g(x)\n");
    repo.append("a, b#1.py", "def g(x):\n    return eval(x)\n");
    let text = "100%0A\n::add-mask::x\n##[error]y [here](https://example.invalid) {0}\x1b[2J";
    let id = repo.add("f --severity critical --never-calls eval", text);
    assert_snapshot!(repo.run("check --format github"), @r"
    ::error file=a%2C b#1.py,line=2,title=ShadowGraph%3A critical constraint [id]::f calls eval through g%0A→ g (a, b#1.py:2)%0A→ eval (a, b#1.py:4)%0A%0A100%250A%0A::add-mask::x%0A## [error]y [here](https://example.invalid) {0}\u{1b}[2J%0A%0AChange the code. If the constraint no longer applies, edit or archive it.
    Failed: 1 constraint checked, 1 violation
    [exit 1]
    ");

    let run = repo.run("check --format sarif");
    let (log, place) = (run.json(), json!({ "uri": "a%2C%20b%231.py", "uriBaseId": "%SRCROOT%" }));
    let (rule, result) =
        (&log["runs"][0]["tool"]["driver"]["rules"][0], &log["runs"][0]["results"][0]);
    assert_eq!((run.status, log.text("version")), (Some(1), "2.1.0"));
    assert_eq!([rule.text("id"), result.text("ruleId"), result.text("level")], [&id, &id, "error"]);
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": place, "region": { "startLine": 2 } })
    );
    assert_mentions(result["message"].text("text"), r"\[here\](https://example.invalid) {{0}}");
    let last_call = &result["codeFlows"][0]["threadFlows"][0]["locations"][1]["location"];
    assert_eq!(last_call["physicalLocation"]["region"]["startLine"], 4);
}

#[test]
fn only_the_files_that_differ_are_parsed_for_the_base() {
    let (repo, _) = branched(NO_EVAL);
    repo.json("index");
    break_it(&repo);
    let mut check = repo.command("check --base main");
    let run = repo.finish(check.env("SHADOWGRAPH_LOG", "debug"), b"");
    assert_eq!(run.status, Some(1));
    let updates = run.stderr.lines().filter(|line| line.contains("updated the graph"));
    assert_eq!(Vec::from_iter(updates.map(|line| line.contains("parsed=1 "))), [true, true]);
}
