//! The checks that follow calls and imports.

use insta::assert_snapshot;

use super::{SHOP, assert_unknown, offences};
use crate::repo::Repo;
use crate::run::Json;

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
fn a_call_on_what_a_library_gave_may_be_the_librarys_or_the_projects() {
    let repo = Repo::new(
        "
        --- jobs.py
        class Job:
            def execute(self): ...
        --- db.py
        import sqlite3
        def wipe():
            sqlite3.connect('shop.db').execute('DELETE FROM orders')
        ",
    );
    assert_eq!(repo.json("blast Job.execute")["unresolved_calls"], 1);
    repo.assert_offences(&[("wipe", "--never-calls execute", &["db.py:3"])]);
    assert!(offences(&repo, &repo.add("wipe --must-call execute", "Why.")).is_empty());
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
fn rules_that_reach_the_same_code_each_get_the_verdict_that_they_get_alone() {
    let repo = Repo::new(
        "
        --- shared.py
        import os
        def tidy(): pass
        def module(): return os
        --- legacy.py
        import os
        def wipe(): os.system('rm')
        --- api.py
        import legacy, shared
        def clean(): shared.tidy()
        def leaks(): shared.module()
        def excused(): shared.tidy(); legacy.wipe()
        def guilty(): shared.tidy(); legacy.wipe()
        def suspect(it): shared.module(); it.system('rm')
        ",
    );
    let rules = ["clean", "leaks", "excused --except legacy.py", "guilty", "suspect"];
    let add =
        |rule| repo.json(&format!("add {rule} Why. --kind constraint --never-calls os.system"));
    let alone = rules.map(|rule| add(rule)["checks"][0]["holds"].clone());
    assert_eq!(
        alone.each_ref().map(|it| it.as_bool() == Some(true)),
        [true, true, true, false, false]
    );
    let together = repo.json("notes");
    for (rule, holds) in rules.iter().zip(&alone) {
        let name = rule.split(' ').next().unwrap();
        let note = together.items().iter().find(|note| note.target().ends_with(name)).unwrap();
        assert_eq!(&note["checks"][0]["holds"], holds, "{rule}");
    }
}

#[test]
fn a_call_leads_to_an_override_however_far_below_it_is() {
    let repo = Repo::new(
        "
        --- steps.py
        import os
        class A:
            def step(self): pass
        class B(A):
            def step(self): pass
        class C(B):
            def step(self): os.system('rm')
        class D(A):
            def step(self): pass
        --- tests/test_steps.py
        import os
        from steps import D
        class Double(D):
            def step(self): os.system('rm')
        --- api.py
        from steps import A, B, D
        def top(it: A): it.step()
        def middle(it: B): it.step()
        def aside(it: D): it.step()
        ",
    );
    repo.assert_offences(&[
        ("api.py", "--never-calls os.system", &["api.py:2", "api.py:3"]),
        ("api.py", "--never-calls C.step --direct", &["api.py:2", "api.py:3"]),
        ("api.py", "--never-calls os.system --direct", &[]),
    ]);
}

#[test]
fn an_exception_for_a_folder_is_not_taken_over_by_a_rule_that_excepts_a_route() {
    let repo = Repo::new(
        "
        --- legacy/old.py
        import os
        def wipe(): os.system('rm')
        --- shared.py
        from legacy.old import wipe
        def tidy(): wipe()
        --- web.py
        from flask import Flask
        from shared import tidy
        app = Flask(__name__)
        @app.get('/tidy')
        def page(): tidy()
        ",
    );
    let rule = "--severity critical --never-calls os.system --except /legacy";
    // Notes are checked in no particular order.
    for _ in 0..3 {
        repo.add(&format!("shared.py {rule}"), "Why.");
    }
    repo.add(&format!("web.py {rule} --for-each route"), "Why.");
    let check = repo.run("--json check").json();
    assert_eq!(check["violations"].column("file"), ["web.py"]);
}

#[test]
fn a_wildcard_import_brings_the_submodules_that_a_package_lists() {
    let repo = Repo::new(
        "
        --- pkg/__init__.py
        __all__ = ['danger']
        --- pkg/danger.py
        import os
        def wipe(): os.system('rm')
        --- app.py
        from pkg import *
        def main(): danger.wipe()
        ",
    );
    repo.assert_offences(&[("app.py", "--never-calls os.system", &["app.py:2"])]);
}

#[test]
fn the_middle_of_a_very_long_call_path_is_one_step() {
    let repo = Repo::new("--- api.py\ndef start(): pass\n");
    repo.add("api.py --severity critical --never-calls os.system", "Why.");
    let chain = String::from_iter((0..60).map(|it| format!("def f{it}(): f{}()\n", it + 1)));
    repo.write("deep.py", format!("import os\n{chain}def f60(): os.system('ls')\n"));
    repo.write("api.py", "import deep\ndef far(): deep.f0()\ndef near(): deep.f12()\n");

    let verdict = repo.run("--json check").json();
    let [far, near] = [0, 1].map(|at| verdict["violations"][at]["path"].column("name"));
    assert_eq!(far[46..], ["f46", "f47", "… 13 calls", "os.system"]);
    assert_eq!(near[47..], ["f59", "f60", "os.system"]);
    assert_eq!(verdict["violations"][0]["message"], "far calls os.system through f0 and others");
}
