//! Which files are indexed, and the commands that report on the workspace.

use insta::assert_snapshot;
use serde_json::json;

use crate::language::{LANGUAGES, PYTHON};
use crate::repo::Repo;
use crate::run::Json;

fn indexed_files(repo: &Repo) -> Vec<String> {
    let mut files = repo.json("symbols").sorted("file");
    files.dedup();
    files
}

#[test]
fn init_sets_up_a_workspace_once() {
    let (repo, _) = PYTHON.repo(&[PYTHON.settle, PYTHON.describe]);
    assert_snapshot!(repo.run("init"), @r#"
    Initialized [root]
    Indexed 1 file, 2 symbols, 0 edges  (1 parsed, 0 unchanged, 0 removed)

    hint: Notes go in .shadow/notes/, to be committed with the code.
          Write one with `shadowgraph add FILE:LINE "Why it is this way"`.
    [exit 0]
    "#);
    repo.commit("Set up ShadowGraph");

    assert_snapshot!(repo.run("init"), @"
    Already initialized [root]
    Indexed 1 file, 2 symbols, 0 edges  (0 parsed, 1 unchanged, 0 removed)
    [exit 0]
    ");
    repo.assert_clean();
    assert_eq!(repo.git("ls-files .shadow/cache .shadow/local"), "");
}

#[test]
fn index_parses_only_what_changed() {
    let repo = Repo::new("");
    for language in LANGUAGES {
        repo.write(&language.file("billing"), language.source(&[language.settle]));
    }
    let counts = |command| {
        let summary = repo.json(command);
        json!(["files", "parsed", "unchanged", "removed"].map(|key| &summary[key]))
    };
    let all = LANGUAGES.len();
    assert_eq!(counts("index"), json!([all, all, 0, 0]));
    assert_eq!(counts("index"), json!([all, 0, all, 0]));

    repo.replace("billing.py", "> 100", "> 250");
    repo.delete("billing.go");
    assert_eq!(counts("index"), json!([all - 1, 1, all - 2, 1]));
    assert_eq!(counts("index --rebuild"), json!([all - 1, all - 1, 0, 0]));
}

#[test]
fn status_counts_notes_and_code() {
    let (repo, file, _) = PYTHON.repo_with_note();
    repo.add("describe", "Padded for the mainframe.");
    repo.replace(&file, "> 100", "> 250");
    repo.write("web/app.ts", "export function start() {}\n");
    assert_snapshot!(repo.run("status"), @"
    Workspace  [root]
    Notes      2 notes: 1 valid, 1 stale
    Graph      2 files, 3 symbols, 0 edges
               python      1 file  15 lines
               typescript  1 file  1 line

    hint: Review with `shadowgraph notes --status stale`.
    [exit 0]
    ");
}

#[test]
fn doctor_finds_a_healthy_workspace_healthy_with_or_without_git() {
    for repo in [PYTHON.repo_with_note().0, Repo::without_git("--- a.py\ndef f(): pass")] {
        assert_eq!(repo.json("doctor")["healthy"], true);
        assert!(repo.run("doctor").success().stdout.starts_with("ok "));
    }
}

#[test]
fn an_empty_folder_gives_empty_lists() {
    let repo = Repo::without_git("");
    for command in ["symbols", "calls", "notes", "sync"] {
        assert_eq!(repo.json(command), json!([]));
    }
    assert_snapshot!(repo.run("status"), @r#"
    Workspace  [root]
    Notes      0 notes
    Graph      0 files, 0 symbols, 0 edges

    hint: No notes yet. Write one with `shadowgraph add FILE:LINE "Why it is this way"`.
    [exit 0]
    "#);
}

#[test]
fn ignored_files_are_left_out_unless_git_tracks_them() {
    let repo = Repo::new(
        "
        --- .gitignore
        out/
        --- app.py
        def app(): pass
        --- out/ignored.py
        def ignored(): pass
        --- out/tracked.py
        def tracked(): pass
        --- lib/.gitignore
        scratch.py
        --- lib/scratch.py
        def scratch(): pass
        ",
    );
    repo.git("add --force out/tracked.py");
    repo.write("untracked.py", "def untracked(): pass\n");
    assert_eq!(indexed_files(&repo), ["app.py", "out/tracked.py", "untracked.py"]);

    repo.append(".gitignore", "app.py\nuntracked.py\n");
    assert_eq!(indexed_files(&repo), ["app.py", "out/tracked.py"]);
}

#[test]
fn gitignore_holds_without_git_and_node_modules_is_always_left_out() {
    let repo = Repo::without_git(
        "
        --- .gitignore
        out/
        --- app.js
        function app() {}
        --- out/app.js
        function built() {}
        --- node_modules/pad/index.js
        function pad() {}
        ",
    );
    assert_eq!(indexed_files(&repo), ["app.js"]);
}

#[test]
fn the_config_excludes_files_and_marks_tests_and_generated_code() {
    let repo = Repo::new(
        "
        --- core.py
        def core(): pass
        --- attic/old.py
        from core import core
        def old(): core()
        --- qa/smoke.py
        from core import core
        def smoke(): core()
        --- wire/client.py
        from core import core
        def send(): core()
        ",
    );
    let note = repo.add("attic/old.py#old", "Kept for the audit.");
    repo.write_files(
        r#"
        --- .shadow/config.toml
        exclude = ["attic/**"]
        tests = ["qa/**"]
        generated = ["wire/**"]
        "#,
    );
    assert_eq!(indexed_files(&repo), ["core.py", "qa/smoke.py", "wire/client.py"]);
    assert_eq!(repo.note(&note)["status"], "unknown");

    let blast = repo.json("blast core.py#core");
    assert_eq!(blast["dependents"].symbol("function:smoke")["test"], true);
    assert!(!blast["dependents"].column("file").contains(&"wire/client.py".into()));

    let blast = repo.json("blast core.py#core --show-generated");
    assert_eq!(blast["dependents"].symbol("function:send")["generated"], true);
}

#[test]
fn a_large_source_file_is_indexed_and_a_minified_bundle_is_skipped() {
    let repo = Repo::new("--- bundle.js\nfunction start() { return 1; }");
    let id = repo.add("start", "Boots the page.");
    let comment = "# A long explanation of the function below, as real code has.\n".repeat(25);
    let large: String =
        (0..2000).map(|n| format!("{comment}def f{n}():\n    return {n}\n")).collect();
    assert!(large.len() > 3_000_000);
    repo.write("large.py", large);
    repo.write(
        "bundle.js",
        (0..9000).map(|n| format!("function m{n}(a){{return a+{n}}}")).collect::<String>(),
    );

    let summary = repo.json("index");
    assert_eq!(summary["skipped"].column("file"), ["bundle.js"]);
    assert_eq!(repo.json("symbols large.py").items().len(), 2000);
    assert_eq!(repo.note(&id)["status"], "unknown");
}

#[test]
fn one_long_string_or_comment_does_not_make_a_file_minified() {
    let (repo, data) = (Repo::new(""), "ab(cd;ef{gh".repeat(2000));
    repo.write("quoted.ts", format!("const table = '{}'\nfunction a() {{}}", data.repeat(7)));
    repo.write("lines.py", format!("TABLE = '''\n{data}\n'''\ndef b(): ..."));
    repo.write("comment.go", format!("package a\n// {data}\nfunc c() {{}}"));
    let large = data.repeat(7);
    repo.write("template.ts", format!("const css = `\n{large}\n`\nfunction d() {{}}"));
    repo.write("raw.go", format!("package a\nconst css = `\n{large}\n`\nfunc e() {{}}"));
    repo.write("heredoc.php", format!("<?php\n$css = <<<CSS\n{large}\nCSS;\nfunction f() {{}}"));
    repo.write("quote.py", format!("TABLE = '''it's {large}'''\ndef g(): ..."));
    repo.write("small.js", "function m(a){return f('(',/'/,a)};".repeat(200));
    repo.write("large.js", "function m(a){return f('(',/'/,a)};".repeat(5000));
    let index = repo.json("index");
    assert_eq!(index["skipped"].sorted("file"), ["large.js", "small.js"]);
    assert_eq!(index["files"], 7);
}

#[test]
fn extensions_are_read_in_any_case() {
    let repo = Repo::new(
        "
        --- inc/UTIL.H
        static int twice(int n) { return n; }
        --- MAIN.C
        #include \"util.h\"
        int run() { return twice(1); }
        --- shop.ixx
        export module shop; export int price() { return 1; }
        --- fees.PY
        def fee(): ...
        --- test_fees.PY
        from fees import fee
        def test_fee(): fee()
        --- old.JS
        exports.boot = function () {}
        --- app.Js
        function start() { require('./old.JS').boot() }
        --- C
        int not_source() {}",
    );
    assert_eq!(repo.json("index")["files"], 7);
    let users = |name: &str| repo.json(&format!("blast {name}"))["dependents"].column("file");
    assert_eq!(users("twice"), ["MAIN.C"]);
    assert_eq!(users("boot"), ["app.Js"]);
    repo.replace("fees.PY", "...", "return 1");
    assert_eq!(repo.json("impact")["tests"].column("file"), ["test_fees.PY"]);
}

#[test]
fn every_symbol_of_a_huge_table_is_found() {
    let repo = Repo::new(
        "--- use.c\n#include \"table.h\"\nint last() { return REGISTER_OF_THE_DISPLAY_ENGINE_NUMBER_4999; }",
    );
    let define = |n| format!("#define REGISTER_OF_THE_DISPLAY_ENGINE_NUMBER_{n} {n}\n");
    repo.write("table.h", String::from_iter((0..5000).map(define)));
    let blast = repo.json("blast REGISTER_OF_THE_DISPLAY_ENGINE_NUMBER_4999");
    assert_eq!(blast["dependents"].column("symbol"), ["function:last"]);
}
