//! `context`.

use insta::assert_snapshot;
use regex::Regex;
use serde_json::{Value, json};

use super::{MONEY, SHOP, TILL};
use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

/// Each as `relation: text`.
fn related(notes: &Value) -> Vec<String> {
    let each = |note: &Value| format!("{}: {}", note.text("relation"), note.text("text"));
    notes.items().iter().map(each).collect()
}

/// For the first note on `charge`, each as `symbol confidence`.
fn changed(repo: &Repo) -> Vec<String> {
    let each = |change: &Value| {
        format!(
            "{} {}",
            change.text("target").rsplit(':').next().unwrap(),
            change.text("confidence")
        )
    };
    repo.json("context charge")["notes"][0]["changed_dependencies"]
        .items()
        .iter()
        .map(each)
        .collect()
}

#[test]
fn it_gathers_the_notes_around_a_symbol_nearest_first() {
    let repo = Repo::new(SHOP);
    for (target, text) in [
        ("charge", "charge"),
        ("Till", "class"),
        (TILL, "file"),
        ("shop/billing", "billing"),
        ("./shop", "shop"),
        ("refund", "sibling"),
        ("cents", "callee"),
        (".", "general"),
        (". --kind constraint --severity low", "everywhere"),
        ("run --kind constraint --grep-absent tax --scope shop/billing", "scoped"),
        (". --kind constraint --severity critical --grep-absent eval", "no eval"),
        (". --kind constraint --grep-absent eval --scope tests", "elsewhere"),
        (". --kind constraint --grep-absent eval --except billing", "excepted"),
    ] {
        repo.pipe(text, &format!("add {target} -"));
    }
    repo.json(&format!("archive {}", repo.add("charge", "archived")));

    let context = repo.json("context charge");
    let notes =
        ["own: charge", "enclosing: class", "file: file", "folder: billing", "folder: shop"];
    assert_eq!(related(&context["notes"]), notes);
    let constraints = ["scope: scoped", "workspace: no eval", "workspace: everywhere"];
    assert_eq!(related(&context["constraints"]), constraints);
    assert_eq!(context["dependents"].column("symbol"), ["function:run", "function:test_charge"]);
    assert_eq!(context["dependencies"][0]["notes"].column("text"), ["callee"]);
    assert_eq!(context["commits"], json!([]));

    let cut = repo.json("context charge --limit 1 --max-lines 1");
    assert_eq!((cut["notes"].items().len(), &cut["total_notes"]), (1, &json!(5)));
    let code = json!({ "text": "    def charge(self, amount):\n", "line": 3, "omitted_lines": 1 });
    assert_eq!(cut["code"], code);

    let file = repo.json(&format!("context {TILL}"));
    let nearest = ["own: file", "inside: sibling", "inside: class", "inside: charge"];
    assert_eq!(related(&file["notes"])[..4], nearest);
    let folder = repo.json("context shop/billing");
    assert_eq!(folder["outline"].column("name"), ["cents", "tax", "Till"]);
    assert_eq!(
        (&folder["total_dependents"], &folder["total_dependencies"]),
        (&json!(2), &json!(0))
    );
    assert_eq!(related(&repo.json("context .")["notes"])[0], "own: general");
}

#[test]
fn a_method_gets_the_notes_of_its_type_in_another_file() {
    let repo = Repo::new(
        "
        --- go.mod
        module example.com/pool
        --- pool.go
        package pool
        type Pool struct{ size int }
        --- grow.go
        package pool
        func (p *Pool) Grow() { p.size++ }
        ",
    );
    repo.add("pool.go#Pool", "type");
    assert_eq!(related(&repo.json("context Grow")["notes"]), ["enclosing: type"]);
}

#[test]
fn it_names_the_dependencies_that_changed_since_a_note_was_confirmed() {
    let repo = Repo::new(SHOP);
    repo.replace(MONEY, "/ 5", "/ 4");
    let id = repo.add("charge", "Tax is added last.");
    assert_eq!(changed(&repo), [""; 0], "that edit came first");
    repo.commit("Raise the tax");
    assert_eq!(changed(&repo), [""; 0]);
    assert_eq!(changed(&repo.clone_with("")), ["tax likely"], "a clone cannot tell the order");

    repo.json(&format!("confirm {id}"));
    repo.commit("Confirm");
    repo.replace(MONEY, "* 100", "* 1000");
    assert_eq!(changed(&repo)[0], "cents exact");
    repo.commit("Count in mills");
    assert_eq!(changed(&repo.clone_with(""))[0], "cents exact");

    let shallow = repo.clone_with("--depth 1").json("context charge");
    assert_eq!(shallow["notes"][0]["changed_dependencies"], Value::Null);
    assert_mentions(shallow.text("history_gap"), "shallow");

    repo.json(&format!("confirm {id}"));
    assert_eq!(changed(&repo), [""; 0]);
}

#[test]
fn it_reads_well_and_formatting_is_no_change() {
    let repo = Repo::new(SHOP);
    repo.add("charge", "Tax is added last.");
    repo.add("cents", "The gateway takes whole cents.");
    repo.commit("Notes");
    repo.replace(MONEY, "* 100", "* 1000");
    repo.replace(MONEY, "amount / 5", "(amount/5)");
    assert_snapshot!(repo.run("context charge"));
}

#[test]
fn without_notes_it_gives_the_last_three_commits_that_changed_the_symbol() {
    let repo = Repo::new(SHOP);
    let mut path = MONEY;
    for (old, new, message) in [
        ("/ 5", "/ 6", "One"),
        ("/ 6", "/ 7", "Two\n\nThe law changed.\n\nSigned-off-by: Tester <t@example.invalid>"),
        ("* 100", "* 1000", "Another symbol"),
        ("amount / 7", "(amount/7)", "Format"),
        ("def tax", "def levy", "Rename"),
        ("", "", "Move"),
        ("/7", "/8", "Three"),
    ] {
        if message == "Move" {
            path = "shop/money.py";
            repo.rename(MONEY, path);
        }
        repo.replace(path, old, new);
        repo.commit(message);
    }
    repo.replace(path, "/8", "/9");
    let commits = &repo.json("context levy")["commits"];
    assert_eq!(commits.column("subject"), ["Three", "Rename", "Two"]);
    assert_eq!(commits[2]["body"], "The law changed.");
    assert_eq!(
        repo.json("context cents")["commits"].column("subject"),
        ["Another symbol", "Start"]
    );
    assert_eq!(repo.json("context .")["commits"].column("subject"), ["Three", "Move", "Rename"]);
    let shown = repo.run("context levy").to_string();
    assert_snapshot!(
        Regex::new(r"(?m)^  [0-9a-f]{7} ").unwrap().replace_all(&shown, "  [commit] ")
    );

    let shallow = repo.clone_with("--depth 2").json("context levy");
    assert_eq!(shallow["commits"].column("subject"), ["Three"]);
    assert_mentions(shallow.text("history_gap"), "shallow");
}

#[test]
fn without_git_it_says_what_it_cannot_know() {
    let repo = Repo::without_git(SHOP);
    repo.add("charge", "Tax is added last.");
    assert_eq!(changed(&repo), [""; 0]);
    repo.replace(MONEY, "* 100", "* 1000");
    let context = repo.json("context charge");
    assert_eq!(context["notes"][0]["changed_dependencies"], Value::Null);
    assert_mentions(context.text("history_gap"), "not in a git repository");
    assert_eq!(repo.json("context cents")["commits"], json!([]));
}

#[test]
fn any_text_file_has_code_unless_git_ignores_it() {
    let repo = Repo::new("--- .gitignore\n.env\n--- .env\nKEY=1\n--- schema.sql\nDROP TABLE t;");
    assert_eq!(repo.json("context schema.sql")["code"]["text"], "DROP TABLE t;\n");
    assert_eq!(repo.json("context .env")["code"], Value::Null);
    assert_eq!(repo.error("context shema.sql")["code"], "unknown_target");
}
