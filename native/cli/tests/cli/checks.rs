//! Each kind of check: what it finds, where, and when it cannot say.

use insta::assert_snapshot;
use serde_json::Value;

use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

pub const SHOP: &str = r#"
    --- shop/__init__.py
    --- shop/api.py
    from shop import auth, service

    def create(user, cart):
        auth.require(user)
        return service.place(cart)

    def health():
        return "ok"
    --- shop/auth.py
    def require(user):
        assert user
    --- shop/service.py
    from shop import db

    def place(cart):
        return db.save(cart)
    --- shop/db.py
    def save(row):
        return row
    --- shop/shell.py
    import os

    def run(command):
        return os.system(command)
"#;

/// The note's first check.
fn check(repo: &Repo, id: &str) -> Value {
    repo.note(id)["checks"][0].take()
}

/// `FILE:LINE message` for each place where it fails.
fn offences(repo: &Repo, id: &str) -> Vec<String> {
    let check = check(repo, id);
    assert_ne!(check["status"], "unknown", "{check:#}");
    let say = |it: &Value| format!("{}:{} {}", it.text("file"), it["line"], it.text("message"));
    check["offences"].items().iter().map(say).collect()
}

#[track_caller]
fn assert_unknown(repo: &Repo, id: &str, reason: &str) {
    let check = check(repo, id);
    assert_eq!((check.text("status"), &check["holds"]), ("unknown", &Value::Null), "{check:#}");
    assert_mentions(check.text("reason"), reason);
}

#[test]
fn a_regex_is_sought_in_the_anchor_alone() {
    let repo = Repo::new(SHOP);
    let present = repo.add("create --grep 'auth\\.require'", "Why.");
    let absent = repo.add("create --grep-absent 'print\\('", "Why.");
    repo.replace("shop/api.py", "return \"ok\"", "print(auth.require)");
    assert!(offences(&repo, &present).is_empty() && offences(&repo, &absent).is_empty());

    repo.replace("shop/api.py", "auth.require(user)", "print(user)");
    assert_eq!(
        offences(&repo, &present),
        [r"shop/api.py:3 create has no match for `auth\.require`"]
    );
    assert_eq!(offences(&repo, &absent), ["shop/api.py:4 create has a match for `print\\(`"]);
}

#[test]
fn a_regex_reads_any_text_file_and_no_image() {
    let repo = Repo::new(SHOP);
    repo.write("db/logo.png", b"\x89PNG\0DROP TABLE");
    repo.write("db/latin.sql", b"-- caf\xe9\r\nDROP TABLE a;\r\n");
    repo.write("db/kept.sql", "DROP TABLE b;");
    let id = repo.add(". --grep-absent '^DROP TABLE \\w+;$' --scope db --except kept.sql", "Why.");
    assert_eq!(
        offences(&repo, &id),
        ["db/latin.sql:2 db/latin.sql has a match for `^DROP TABLE \\w+;$`"]
    );
}

#[test]
fn fewer_matches_than_the_baseline_drift_until_confirmed() {
    let repo = Repo::new(SHOP);
    let id = repo.add(". --grep '^from shop import' --scope '*.py'", "Why.");
    repo.rename("shop/api.py", "shop/web.py");
    assert_eq!(check(&repo, &id)["status"], "ok");

    repo.rename("shop/web.py", "shop/api.py");
    repo.replace("shop/service.py", "from shop import db", "from . import db");
    let (before, drifted) = (repo.note_files(), check(&repo, &id));
    assert_eq!((drifted.text("status"), &drifted["holds"]), ("drifted", &true.into()));
    assert_eq!(
        drifted["reason"],
        "the matches are down from 2 to 1; none are left in shop/service.py"
    );
    assert!(drifted["ran_at"].is_string() && drifted["baseline"]["at"].is_string());
    repo.json("check");
    assert_eq!(repo.note_files(), before);

    repo.json(&format!("confirm {id}"));
    assert_eq!(
        (check(&repo, &id).text("status"), &check(&repo, &id)["baseline"]["found"]),
        ("ok", &1.into())
    );
}

#[test]
fn files_and_symbols_are_sought_in_the_whole_workspace() {
    let repo = Repo::new(SHOP);
    let ids = [
        "--file-exists shop/db.py",
        "--file-exists '**/db.*'",
        "--symbol-exists db.save",
        "--symbol-exists shop/db.py#save",
    ]
    .map(|check| repo.add(&format!("create {check}"), "Why."));
    assert!(ids.iter().all(|id| check(&repo, id)["status"] == "ok"));
    repo.rename("shop/db.py", "shop/store.py");
    assert!(ids.iter().all(|id| check(&repo, id)["holds"] == false));
    assert_eq!(check(&repo, &ids[0])["offences"][0]["file"], note_path(&ids[0]));
}

#[test]
fn must_call_follows_calls_unless_told_to_be_direct() {
    let repo = Repo::new(SHOP);
    let through = repo.add("create --must-call save", "Why.");
    let direct = repo.add("create --must-call save --direct", "Why.");
    let each_file = repo.add("shop --must-call save --except shell.py --except db.py", "Why.");
    assert!(offences(&repo, &through).is_empty());
    assert_eq!(offences(&repo, &direct), ["shop/api.py:3 create does not call save"]);
    assert_eq!(offences(&repo, &each_file), ["shop/auth.py:1 shop/auth.py does not call save"]);

    repo.replace("shop/service.py", "db.save(cart)", "map(db.save, cart)");
    assert_unknown(&repo, &through, "no type proves it");
}

#[test]
fn never_calls_shows_the_way_to_a_library() {
    let repo = Repo::new(SHOP);
    let id = repo
        .add("shop/api.py --severity critical --never-calls os.system", "No shell for requests.");
    let direct = repo.add("shop/api.py --never-calls os.system --direct", "Why.");
    let wrapped = repo.add("shop/api.py --never-calls os.system --except shell.py", "Why.");
    repo.replace("shop/service.py", "import db", "import db, shell");
    repo.replace("shop/service.py", "    return db", "    shell.run(cart)\n    return db");

    assert!(offences(&repo, &direct).is_empty() && offences(&repo, &wrapped).is_empty());
    assert_snapshot!(repo.run("check"), @r"
    fail  [id]  critical
      │ No shell for requests.
      shop/api.py:5: create calls os.system through place → run
        → place      shop/api.py:5
        → run        shop/service.py:4
        → os.system  shop/shell.py:4
    hint: Change the code. If the constraint no longer applies, edit or archive it.

    Failed: 1 constraint checked, 1 violation
    [exit 1]
    ");
    assert_snapshot!(repo.run("notes --kind constraint"), @r"
    [id]  critical constraint  valid  violated  Tester  [date]
      on shop/api.py
      │ No shell for requests.
      check drifted  never calls `os.system`  run just now; baseline of [date]
         shop/api.py:5: create calls os.system through place → run
           → place      shop/api.py:5
           → run        shop/service.py:4
           → os.system  shop/shell.py:4

    1 note: 1 valid
    [exit 0]
    ");
    assert_eq!(repo.note(&id)["violated"], true);
}

#[test]
fn never_calls_sees_through_every_spelling_of_a_library_call() {
    let mut missed = Vec::new();
    for (file, name, code) in [
        ("a.py", "eval", "def f(x):\n    return eval(x)"),
        ("a.py", "print", "def f(x):\n    def g():\n        return lambda: print(x)"),
        ("a.py", "open", "def f(x):\n    return open(x)"),
        ("a.py", "sorted", "def f(x):\n    return sorted(x)"),
        ("a.py", "float", "def f(x):\n    return float(x)"),
        ("a.py", "eval", "import builtins\ndef f(x):\n    return builtins.eval(x)"),
        ("a.py", "os.system", "from os import system as sh\ndef f(x):\n    sh(x)"),
        ("a.py", "os.system", "import os as o\ndef f(x):\n    run = o.system\n    run(x)"),
        ("a.py", "os.system", "def f(x):\n    import os\n    os.system(x)"),
        ("a.py", "os.system", "from os import *\ndef f(x):\n    system(x)"),
        ("a.py", "copy.deepcopy", "import copy\ndef f(x):\n    copy.deepcopy(x)"),
        ("a.py", "copy.deepcopy", "from copy import deepcopy as dc\ndef f(x):\n    dc(x)"),
        ("a.py", "execute", "import sqlite3\ndef f(x):\n    sqlite3.connect(x).execute(x)"),
        ("a.py", "sort", "def f(x: list):\n    x.sort()"),
        ("a.py", "os.system", "import os\ndef f(pool):\n    pool.submit(os.system)"),
        ("a.py", "os.system", "import os\nrun = os.system\ndef f(x):\n    run(x)"),
        (
            "a.py",
            "os.system",
            "try:\n    from os import system\nexcept ImportError:\n    system = None\ndef f(x):\n    system(x)",
        ),
        (
            "a.ts",
            "child_process.exec",
            "import { exec } from 'child_process';\nconst run = wrap(exec);\nfunction f() {\n  run('ls');\n}",
        ),
        (
            "a.go",
            "yaml.Marshal",
            "package a\nimport \"example.invalid/yaml.v3\"\nfunc f() {\n\tyaml.Marshal(1)\n}",
        ),
        ("a.go", "rand.Int", "package a\nimport \"math/rand/v2\"\nfunc f() {\n\trand.Int()\n}"),
        ("a.py", "subprocess.*", "import subprocess\ndef f(x):\n    subprocess.run(x)"),
        ("a.py", "commit", "def f(session):\n    session.commit()"),
        ("a.ts", "eval", "function f(x: string) {\n  return eval(x);\n}"),
        ("a.ts", "eval", "function f(x: string) {\n  return window.eval(x);\n}"),
        ("a.py", "eval", "from os import *\ndef f(x):\n    eval(x)"),
        ("a.ts", "Function", "function f(x: string) {\n  return new Function(x);\n}"),
        ("a.ts", "console.log", "function f() {\n  console.log(1);\n}"),
        ("a.ts", "JSON.parse", "function f() {\n  JSON.parse('1');\n}"),
        ("a.ts", "Object.assign", "function f() {\n  Object.assign({}, {});\n}"),
        ("a.ts", "Promise.all", "function f() {\n  Promise.all([]);\n}"),
        (
            "a.ts",
            "child_process.exec",
            "import { exec as x } from 'node:child_process';\nfunction f() {\n  x('ls');\n}",
        ),
        (
            "a.js",
            "child_process.exec",
            "const cp = require('child_process');\nfunction f() {\n  cp.exec('ls');\n}",
        ),
        (
            "a.js",
            "fs.readFileSync",
            "import fs from 'fs';\nfunction f() {\n  fs.readFileSync('a');\n}",
        ),
        (
            "a.go",
            "exec.Command",
            "package a\nimport run \"os/exec\"\nfunc f() {\n\trun.Command(\"ls\")\n}",
        ),
        ("a.go", "panic", "package a\nfunc f() {\n\tpanic(1)\n}"),
        ("a.go", "fmt.Errorf", "package a\nimport \"fmt\"\nfunc f() {\n\tfmt.Errorf(\"\")\n}"),
    ] {
        let repo = Repo::without_git("");
        repo.write(file, format!("{code}\n"));
        let note = repo.json(&format!("add f Why. --never-calls '{name}'"));
        let line = code.lines().count() - usize::from(file != "a.py");
        if !note["checks"][0]["offences"].items().iter().any(|offence| offence["line"] == line) {
            missed.push(format!("{name} in\n{code}"));
        }
    }
    assert_eq!(missed, [""; 0]);
}

#[test]
fn never_calls_is_not_fooled_by_a_namesake_a_comment_or_a_test_double() {
    let repo = Repo::new(
        r#"
        --- a.py
        import ast, platform
        class Store:
            def save(self): ...
            def eval(self): ...
        def f(store: Store, model):
            store.eval(), model.eval(), ast.parse("").eval()
            # os.system("ls")
            store.save()
            return platform.system(), ast.literal_eval("eval(1)")
        --- tests/test_a.py
        from a import Store
        class Fake(Store):
            def save(self):
                eval("1")
        "#,
    );
    let note = repo.json("add f Why. --never-calls os.system --never-calls eval");
    assert_eq!(note["checks"].column("status"), ["ok", "ok"]);
}

#[test]
fn likely_calls_count_against_a_prohibition() {
    let repo = Repo::new(
        r#"
        --- a.py
        class Store:
            def save(self): ...
        class Remote(Store):
            def save(self):
                self.upload_everything()
            def upload_everything(self): ...
        def dispatches(store: Store):
            store.save()
        def untyped(thing):
            thing.upload_everything()
        def passes(remote: Remote, pool):
            pool.submit(remote.upload_everything)
        "#,
    );
    for (caller, offence) in [
        (
            "dispatches",
            "a.py:8 dispatches likely calls Remote.upload_everything through Remote.save",
        ),
        ("untyped", "a.py:10 untyped likely calls Remote.upload_everything"),
        ("passes", "a.py:12 passes likely calls Remote.upload_everything"),
    ] {
        let id = repo.add(&format!("{caller} --never-calls upload_everything"), "Why.");
        assert_eq!(offences(&repo, &id), [offence]);
    }
}

#[test]
fn only_called_by_allows_files_and_symbols() {
    let repo = Repo::new(SHOP);
    let id =
        repo.add("save --only-called-by service.py --only-called-by create --except tests", "Why.");
    repo.write("tests/test_db.py", "from shop import db\ndb.save(1)\n");
    repo.replace("shop/api.py", "import auth,", "import auth, db,");
    repo.replace("shop/api.py", "service.place", "db.save");
    assert!(offences(&repo, &id).is_empty());

    repo.write("shop/broken.py", "def f(:\n    db.save(\n");
    assert_unknown(&repo, &id, "shop/broken.py has a syntax error");
    repo.replace("shop/api.py", "\"ok\"", "db.save(0)");
    assert_eq!(
        offences(&repo, &id),
        ["shop/api.py:8 health calls save, which only {service.py,create} may"]
    );
}

#[test]
fn never_imports_takes_paths_modules_and_libraries() {
    for (file, glob, import) in [
        ("ui/a.py", "shop/db.py", "from shop import db"),
        ("ui/a.py", "shop/db", "from shop.db import save"),
        ("ui/a.py", "shop.db", "from ..shop import db"),
        ("ui/a.py", "shop/**", "import shop.db as d"),
        ("ui/a.py", "requests", "from requests.adapters import HTTPAdapter"),
        ("ui/a.py", "os.system", "from os import system"),
        ("ui/a.ts", "web/db/**", "import { x } from '../web/db';"),
        ("ui/a.ts", "web/db", "export * from '../web/db/index';"),
        ("ui/a.ts", "fs", "const fs = await import('node:fs/promises');"),
        ("ui/a.js", "lodash", "const fp = require('lodash/fp');"),
        ("ui/a.js", "'@corp/*'", "import '@corp/setup';"),
        ("ui/a.go", "store", "import \"example.invalid/m/store\""),
        ("ui/a.go", "database/sql", "import _ \"database/sql/driver\""),
    ] {
        let repo = Repo::without_git(SHOP);
        repo.write("web/db/index.ts", "export const x = 1;\n");
        repo.write("go.mod", "module example.invalid/m\n");
        repo.write("store/a.go", "package store\n");
        let head = if file.ends_with(".go") { "package ui" } else { "" };
        repo.write(file, format!("{head}\n{import}\n"));
        let note = repo.json(&format!("add ui Why. --never-imports {glob}"));
        let offence = &note["checks"][0]["offences"][0];
        assert_eq!(
            (&offence["file"], &offence["line"]),
            (&file.into(), &2.into()),
            "{glob}: {import}"
        );
    }
}

#[test]
fn what_is_forbidden_may_import_its_own_parts() {
    let repo = Repo::new(SHOP);
    repo.write("main.py", "import requests_cache\n");
    let note = repo.json("add . Why. --never-imports 'shop/**' --never-imports requests");
    assert_eq!(note["checks"].column("status"), ["ok", "ok"]);
}

#[test]
fn a_check_with_nothing_to_look_at_cannot_be_evaluated() {
    type Change = fn(&Repo);
    let cases: [(&str, Change, &str); 9] = [
        (
            "health --never-calls save",
            |repo| repo.write("shop/db.py", "class Cache:\n    def save(self): ...\n"),
            "`save` is no longer",
        ),
        (
            "create --never-calls eval",
            |repo| repo.write("shop/db.py", b"def save(row):\n    eval(row) # \0\n"),
            "shop/db.py is not indexed",
        ),
        (
            ". --grep-absent x1 --scope 'shop/**'",
            |repo| repo.rename("shop", "store"),
            "matches no file",
        ),
        (
            ". --grep-absent x1 --scope api.py --scope db.py",
            |repo| repo.delete("shop/db.py"),
            "`db.py` matches no file",
        ),
        ("health --grep-absent x1", |repo| repo.delete("shop/api.py"), "is orphaned"),
        (
            "health --never-calls save",
            |repo| repo.replace("shop/db.py", "save", "store"),
            "`save` is no longer in the project",
        ),
        (
            "auth.py --never-imports shop/db.py",
            |repo| repo.rename("shop/db.py", "shop/sql.py"),
            "is no longer in the project",
        ),
        (
            "shop --never-calls eval",
            |repo| repo.write("shop/blob.py", b"eval(1)\0"),
            "shop/blob.py is not indexed",
        ),
        (
            "shop --never-calls eval",
            |repo| repo.append("shop/db.py", "def f(:\n    ((eval\n"),
            "syntax error",
        ),
    ];
    for (arguments, change, reason) in cases {
        let repo = Repo::without_git(SHOP);
        let id = repo.add(
            &format!("{} --severity critical", arguments.replace("auth.py", "shop/auth.py")),
            "Why.",
        );
        repo.json("check");
        change(&repo);
        assert_unknown(&repo, &id, reason);
        // Confirming must not turn it into a check that passes on nothing.
        repo.run(&format!("confirm {id}"));
        let run = repo.run("check --json");
        assert_eq!(
            (run.status, run.json()["violations"].column("kind")),
            (Some(1), vec!["cannot_evaluate".into()]),
            "{arguments}"
        );
    }
}

#[test]
fn a_syntax_error_far_from_what_is_sought_is_no_doubt() {
    let repo = Repo::new(SHOP);
    repo.append("shop/db.py", "def f(:\n");
    assert!(offences(&repo, &repo.add("shop --never-calls eval", "Why.")).is_empty());
}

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
