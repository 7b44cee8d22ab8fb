//! What a change touches.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::blast::{SERVICE, service};
use crate::language::LANGUAGES;
use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

/// Such as `modified app/auth.py#function:login`, sorted.
fn changes(impact: &Value) -> Vec<String> {
    let changed = impact["changed"].items().iter();
    let mut changes: Vec<_> =
        changed.map(|it| format!("{} {}", it.text("change"), it.target())).collect();
    changes.sort();
    changes
}

#[test]
fn uncommitted_work_is_shown_with_its_dependents_tests_and_notes() {
    let repo = service();
    repo.write("ui/form.ts", "export function submit() { return fetch('/login'); }\n");
    repo.add("compare --kind constraint --severity critical", "Constant time.");
    repo.add("start_session --also submit", "The form posts exactly these fields.");
    repo.add("digest", "Not reached: the change depends on it, not the reverse.");
    repo.commit("Add notes");
    repo.replace("app/crypto.py", "==", "is");
    repo.append("app/crypto.py", "\ndef salt():\n    return 4\n");
    repo.write("schema.sql", "CREATE TABLE salts (value INTEGER);\n");

    assert_snapshot!(repo.run("impact"), @r"
    Changed since [commit] (3)
      modified  function:compare  app/crypto.py:4
      added     function:salt     app/crypto.py:7
      changed   file              schema.sql

    Dependents (2)
      of function:compare
      └─ function:login  app/auth.py:3  calls at line 4
         └─ function:start_session  app/web.py:6  calls at line 7
              [id] valid thought: The form posts exactly these fields.

    Tests (1)
      function:test_login  tests/test_auth.py:3  through function:login

    Not traced (1)
      schema.sql
    What these files affect is not known, so any test may depend on them.

    Some callers may be outside the graph, and reach the change by 1 entry point or hook.
    hint: Pass `--show-doubt` to list those places.

    Notes (2)
    [id]  critical constraint  stale  violated  Tester  [date]
      on function:compare  app/crypto.py:4
         compare has changed since this note was last confirmed.
      │ Constant time.

    [id]  thought  valid  Tester  [date]
      1. function:start_session  app/web.py:6
      2. function:submit  ui/form.ts:1
      │ The form posts exactly these fields.
      also check ui/form.ts#function:submit

    hint: Review with `shadowgraph diff [id]`, then `confirm`, `edit` or `remove` it.
    [exit 0]
    ");
    assert_snapshot!(repo.run("impact --format markdown"), @"
    ## Impact of the changes since `[commit]`

    ### Changed (3)

    - modified `function:compare` in `app/crypto.py:4`
    - added `function:salt` in `app/crypto.py:7`
    - changed `schema.sql`

    ### Notes (2)

    `[id]` critical constraint on `function:compare` in `app/crypto.py:4`: **stale**

    ```text
    Constant time.
    ```

    `[id]` thought on `function:start_session` in `app/web.py:6`: valid

    ```text
    The form posts exactly these fields.
    ```

    Also check `ui/form.ts#function:submit`.

    ### Dependents (2)

    - `function:login` in `app/auth.py:3`, calls `app/crypto.py#function:compare`
    - `function:start_session` in `app/web.py:6`, calls `app/auth.py#function:login`

    ### Tests (1)

    - `function:test_login` in `tests/test_auth.py:3`, reaches `app/crypto.py#function:compare` by way of `app/auth.py#function:login`

    ### Not traced (1)

    - `schema.sql`

    What these files affect is not known, so any test may depend on them.

    ### What could not be seen

    - Some callers may be outside the graph, and reach the change by 1 entry point or hook.
    [exit 0]
    ");
}

#[test]
fn formatting_alone_has_no_impact() {
    for language in LANGUAGES {
        let (repo, file, _) = language.repo_with_note();
        repo.replace(&file, language.settle, language.settle_reformatted);

        let impact = repo.json("impact");
        for list in ["changed", "dependents", "tests", "notes"] {
            assert_eq!(impact[list], json!([]), "{list} of {file}");
        }
    }
    assert_snapshot!(service().run("impact"), @"
    No code has changed since [commit], formatting aside.
    [exit 0]
    ");
}

#[test]
fn a_base_covers_the_branch_but_not_what_main_did_since() {
    let repo = service();
    repo.git("branch feature");
    repo.replace("app/web.py", "form.password", "form.pin");
    repo.commit("Meanwhile on main");
    repo.git("switch feature");
    repo.replace("app/crypto.py", "997", "1009");
    repo.commit("Use a larger prime");
    repo.replace("app/auth.py", "user.secret", "user.key");
    repo.git("add --all");

    assert_eq!(changes(&repo.json("impact")), ["modified app/auth.py#function:login"]);
    assert_eq!(
        changes(&repo.json("impact --base main")),
        ["modified app/auth.py#function:login", "modified app/crypto.py#function:digest"]
    );
}

#[test]
fn tests_are_found_at_any_depth() {
    let repo = service();
    repo.replace("app/crypto.py", "997", "1009");

    let impact = repo.json("impact --depth 1");
    assert_eq!(impact["dependents"].column("symbol"), ["function:compare"]);
    assert_eq!(impact["tests"].column("symbol"), ["function:test_login"]);
}

#[test]
fn a_removed_symbol_shows_its_note_and_the_callers_that_it_breaks() {
    let repo = service();
    repo.add("digest", "Not for secrets.");
    repo.commit("Add a note");
    repo.replace("app/crypto.py", "def digest(text):\n    return hash(text) % 997\n", "");

    let impact = repo.json("impact");
    assert_eq!(changes(&impact), ["removed app/crypto.py#function:digest"]);
    assert_eq!(impact["dependents"].symbol("function:compare")["depth"], 1);
    assert_eq!(impact["notes"].column("status"), ["orphaned"]);
}

#[test]
fn a_rename_is_one_move() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        repo.replace(&file, "settle", "reconcile");

        let impact = repo.json("impact");
        assert_eq!(changes(&impact), [format!("moved {file}#function:reconcile")]);
        assert_eq!(impact["changed"][0]["was"], format!("{file}#function:settle"));
        assert_eq!(impact["notes"].column("id"), [id]);
    }
}

#[test]
fn notes_on_changed_files_and_their_folders_are_shown() {
    let repo = Repo::new("--- db/schema.sql\nCREATE TABLE a (id INTEGER);\n--- docs/a.md\nText.");
    for target in ["db", "db/schema.sql", "docs"] {
        repo.add(target, target);
    }
    repo.commit("Add notes");
    repo.replace("db/schema.sql", "INTEGER", "TEXT");

    let impact = repo.json("impact");
    assert_eq!(impact["other_files"], json!(["db/schema.sql"]));
    assert_eq!(impact["notes"].sorted("text"), ["db", "db/schema.sql"]);
}

#[test]
fn a_limit_keeps_the_totals_true() {
    let repo = service();
    repo.replace("app/crypto.py", "997", "1009");

    let impact = repo.json("impact --depth 9 --limit 1");
    assert_eq!(impact["dependents"].items().len(), 1);
    assert_eq!(impact["truncated"], true);
    assert_eq!(
        impact["total_dependents"],
        repo.json("impact --depth 9")["dependents"].items().len()
    );
    assert_mentions(&repo.run("impact --depth 9 --limit 1").stdout, "--limit 0");
}

#[test]
fn before_the_first_commit_everything_is_added() {
    let repo = Repo::without_git("--- a.py\ndef f(): pass");
    repo.git("init");

    let impact = repo.json("impact");
    assert!(impact["base"].is_null());
    assert_eq!(changes(&impact), ["added a.py#function:f"]);
}

#[test]
fn it_needs_git_and_a_base_that_exists() {
    assert_snapshot!(Repo::without_git(SERVICE).run("impact"), @"
    [stderr]
    error: impact needs git, and this folder is not in a git repository
    hint: Run `git init` and commit, then try again.
    [exit 2]
    ");

    let repo = service();
    assert_snapshot!(repo.run("impact --base origin/trunk"), @"
    [stderr]
    error: git knows no revision `origin/trunk`
    hint: Check its spelling. If this clone is shallow or lacks that branch, fetch it, as with `git fetch --unshallow origin BRANCH`.
    [exit 2]
    ");
    repo.error("impact --base=--output=written");
    repo.assert_clean();
}

/// Each as `target < parent`.
fn reached(impact: &Value, list: &str) -> Vec<String> {
    let nodes = impact[list].items().iter();
    nodes.map(|it| format!("{} < {}", it.target(), it["via"].text("parent"))).collect()
}

#[test]
fn an_import_that_points_at_other_code_reaches_its_users() {
    let repo = Repo::new(
        "
        --- a.py
        def f(): return 1
        --- b.py
        def f(): return 2
        --- c.py
        from a import f
        def use(): return f()
        def other(): return 3
        --- test_c.py
        from c import use
        def test_use(): assert use() == 1
        ",
    );
    repo.replace("c.py", "from a", "from b");
    let impact = repo.json("impact");
    assert_eq!(changes(&impact), ["modified c.py#module:c"]);
    assert_eq!(reached(&impact, "dependents"), ["c.py#function:use < c.py#module:c"]);
    assert_eq!(impact["tests"].column("symbol"), ["function:test_use"]);
}

#[test]
fn an_emptied_barrel_reaches_those_who_imported_through_it() {
    let repo = Repo::new(
        "
        --- a.ts
        export function f() { return 1 }
        --- index.ts
        export { f } from './a'
        --- c.ts
        import { f } from './index'
        export function use() { return f() }
        ",
    );
    repo.write("index.ts", "export {}\n");
    let expected =
        ["c.ts#module:c < index.ts#module:index", "c.ts#function:use < index.ts#module:index"];
    assert_eq!(reached(&repo.json("impact"), "dependents"), expected);
}

#[test]
fn a_removed_override_reaches_the_callers_of_its_base() {
    let repo = Repo::new(
        "
        --- a.py
        class Base:
            def run(self): return 1
        class Sub(Base):
            limit = 3
            def run(self): return 2
        --- b.py
        from a import Base
        def start(job: Base): return job.run()
        ",
    );
    repo.replace("a.py", "    def run(self): return 2", "");
    assert_eq!(
        reached(&repo.json("impact"), "dependents"),
        ["b.py#function:start < a.py#method:Sub.run"]
    );
}

#[test]
fn shortening_the_last_line_of_a_file_is_its_symbol_s_last_change() {
    let repo = Repo::new("--- a.py\ndef price(x):\n    return x * 100");
    repo.replace("a.py", "100", "10");
    assert_eq!(repo.json("blast price")["root"]["changed"]["label"], "uncommitted");
}

#[test]
fn a_file_with_a_new_syntax_error_is_not_compared_and_nor_is_its_repair() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        let sound = repo.read(&file);
        let parts = [language.unclosed_call, language.settle, language.describe];
        repo.write(&file, language.source(&parts));

        let impact = repo.json("impact");
        assert_eq!(impact["uncompared"].column("file"), [file.as_str()]);
        assert_eq!([&impact["changed"], &impact["dependents"]], [&json!([]); 2], "{file}");
        assert_eq!(impact["notes"].column("id"), [id]);

        repo.commit("Break it");
        repo.write(&file, sound);
        let impact = repo.json("impact");
        let reasons = impact["uncompared"].column("reason");
        assert_eq!(reasons, ["its earlier version has a syntax error"], "{file}");
        assert_eq!(impact["changed"], json!([]), "{file}");
    }
}

#[test]
fn every_format_says_which_file_could_not_be_compared() {
    let repo = service();
    repo.replace("app/crypto.py", "hash(text)", "hash(text");

    assert_snapshot!(repo.run("impact"), @"
    Not compared (1)
      app/crypto.py:4 could not be compared: it has a syntax error. Fix the error, and save the file.
    What changed in these files, and what that reaches, is not listed.

    Changed since [commit] (0)

    Dependents (0)

    Tests (0)

    Notes (0)
    [exit 0]
    ");
    assert_snapshot!(repo.run("impact --format markdown"), @"
    ## Impact of the changes since `[commit]`

    ### Not compared (1)

    - `app/crypto.py:4` could not be compared: it has a syntax error.

    What changed in these files, and what that reaches, is not listed.
    [exit 0]
    ");
    let comment = repo.run("pr-comment --base HEAD").stdout;
    assert_mentions(&comment, "could not be compared: it has a syntax error.");
    assert!(!comment.contains("shadowgraph:quiet"), "{comment}");

    repo.write("app/crypto.py", b"\0\x01\x02");
    assert_eq!(repo.json("impact")["uncompared"].column("file"), ["app/crypto.py"]);
}

#[test]
fn a_syntax_error_that_both_versions_have_hides_no_other_change() {
    let repo = Repo::new("--- a.c\nint odd(void) { return 1 +; }\nint even(void) { return 2; }");
    repo.replace("a.c", "int odd", "// Moved down.\nint odd");
    repo.replace("a.c", "2", "4");
    assert_eq!(changes(&repo.json("impact")), ["modified a.c#function:even"]);

    repo.commit("Double it");
    repo.rename("a.c", "b.c");
    assert_eq!(
        changes(&repo.json("impact")),
        ["moved b.c#function:even", "moved b.c#function:odd"]
    );

    repo.commit("Rename it");
    repo.replace("b.c", "4", "(4");
    let impact = repo.json("impact");
    assert_eq!((changes(&impact).len(), &impact["uncompared"][0]["line"]), (0, &json!(3)));
}

#[test]
fn each_of_thousands_of_tests_is_followed_by_itself() {
    let repo = Repo::new(
        "--- app.py\ndef odd(): return even()\ndef even(): return odd() + 1\ndef other(): ...",
    );
    let callees = ["odd", "other", "even", "odd", "even"];
    let test = |number: usize| format!("def test_{number}(): {}()\n", callees[number % 5]);
    // More reach the change than are followed at a time.
    let tests = String::from_iter((0..5500).map(test));
    repo.write("test_app.py", format!("from app import *\n{tests}"));
    repo.commit("Add tests");
    repo.replace("app.py", "+ 1", "+ 2");
    let impact = repo.json("impact --limit 0");
    let listed = impact["tests"].items().iter().map(|it| it.text("symbol"));
    let mut numbers =
        Vec::from_iter(listed.map(|it| it["function:test_".len()..].parse::<usize>().unwrap()));
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter((0..5500).filter(|number| callees[number % 5] != "other")));
}
