//! What only an editor asks, and so the command line cannot test.

use serde_json::{Value, json};

use super::{Project, add};
use crate::api::Changed;
use crate::{Workspace, dispatch};

fn ask(workspace: &mut Workspace, method: &str, params: Value) -> Value {
    dispatch(workspace, method, &params.to_string()).unwrap()
}

fn write(workspace: &mut Workspace, note: Value) {
    ask(workspace, "add", json!({ "notes": [note] }));
}

/// The values at these pointers, for each item of a list.
fn columns(list: &Value, pointers: &[&str]) -> Value {
    let row = |item: &Value| pointers.iter().map(|at| json!(item.pointer(at))).collect::<Value>();
    list.as_array().unwrap().iter().map(row).collect()
}

fn git(project: &Project, arguments: &str) {
    let mut git = std::process::Command::new("git");
    git.current_dir(project.root()).env("GIT_CONFIG_GLOBAL", "/dev/null");
    git.args(["-c", "user.name=Test", "-c", "user.email=nobody@example.com"]);
    assert!(git.args(arguments.split(' ')).output().unwrap().status.success(), "{arguments}");
}

const STORES: &str = "\
class Store:
    def save(self): ...
class Disk(Store):
    def save(self): return 1
def other(): ...
";

#[test]
fn a_call_has_the_notes_of_its_callee_and_overrides_saved_or_not() {
    let caller = "from stores import Store, other as o\ndef run(s: Store):\n    s.save(); o()\n";
    let project = Project::new(&[("stores.py", STORES), ("main.py", caller)]);
    let mut workspace = project.open();
    write(&mut workspace, json!({ "target": "Store.save", "text": "declared" }));
    write(&mut workspace, json!({ "target": "Disk", "text": "binding", "severity": "low" }));
    write(&mut workspace, json!({ "target": "Disk", "text": "only about the class" }));
    write(&mut workspace, json!({ "target": "other", "text": "aliased" }));
    let at = |workspace: &mut Workspace, line: u32, column: u32| {
        let place = json!({ "file": "main.py", "line": line, "column": column });
        let found = ask(workspace, "notes_at", place);
        columns(&found, &["/symbol", "/overrides", "/notes/0/note/text", "/notes/1"])
    };
    let of_save = json!([
        ["method:Store.save", false, "declared", null],
        ["method:Disk.save", true, "binding", null]
    ]);
    assert_eq!(at(&mut workspace, 3, 8), of_save);
    assert_eq!(at(&mut workspace, 3, 15), json!([["function:other", false, "aliased", null]]));
    assert_eq!(at(&mut workspace, 3, 5), json!([]));

    let typed = format!("{caller}def new(d: dict, t: Store):\n    d.save(); '😀'; t.save()\n");
    ask(&mut workspace, "set_buffer", json!({ "file": "main.py", "text": typed }));
    assert_eq!(at(&mut workspace, 5, 8), json!([]));
    assert_eq!(at(&mut workspace, 5, 27), of_save);
    let count = |workspace: &mut Workspace, target: &str| {
        ask(workspace, "count_dependents", json!({ "target": target }))
    };
    assert_eq!(
        count(&mut workspace, "stores.py#function:other"),
        json!({ "dependents": 1, "doubt": [] })
    );
    assert_eq!(count(&mut workspace, "main.py#function:new"), Value::Null);
}

#[test]
fn problems_go_by_severity_and_follow_unsaved_lines() {
    let code = "def a():\n    return 1\ndef b():\n    return 2\ndef c():\n    return 3\n";
    let project = Project::new(&[("app.py", code)]);
    let mut workspace = project.open();
    let never = json!([{ "kind": "never_calls", "value": "eval" }]);
    let missing = json!([{ "kind": "file_exists", "value": "later.md" }]);
    write(&mut workspace, json!({ "target": "a", "text": "thought" }));
    write(
        &mut workspace,
        json!({ "target": "a", "text": "plan", "kind": "decision", "checks": missing }),
    );
    write(&mut workspace, json!({ "target": "b", "text": "plain", "severity": "high" }));
    write(
        &mut workspace,
        json!({ "target": "app.py", "text": "checked", "severity": "critical", "checks": never }),
    );
    write(&mut workspace, json!({ "target": "c", "text": "fine" }));
    let changed = code.replace("1", "eval('1')").replace("2", "20");
    project.write("app.py", &changed);
    ask(&mut workspace, "index", json!({}));
    ask(
        &mut workspace,
        "set_buffer",
        json!({ "file": "app.py", "text": format!("\n\n{changed}") }),
    );

    let overview = ask(&mut workspace, "overview", json!({}));
    assert_eq!(
        columns(&overview["notes"], &["/note/text", "/concern"]),
        json!([
            ["checked", "violated"],
            ["plain", "violated"],
            ["thought", "stale"],
            ["plan", "pending"],
            ["fine", null]
        ])
    );
    assert_eq!(
        columns(&overview["problems"], &["/concern", "/effect", "/range/line", "/range/column"]),
        json!([
            ["stale", "inform", 3, 5],
            ["violated", "warn", 5, 5],
            ["stale", "inform", 1, 1],
            ["violated", "fail", 4, 5]
        ])
    );
}

#[test]
fn what_this_branch_made_stale_is_reviewed_first() {
    let code = |[a, b, c]: [u32; 3]| {
        format!("def a(): return {a}\ndef b(): return -{b}\ndef c(): return [{c}]\n")
    };
    let project = Project::new(&[("app.py", &code([1, 1, 1]))]);
    git(&project, "init --initial-branch=main");
    let mut workspace = project.open();
    let (inherited, changed) = (add(&mut workspace, "a").id, add(&mut workspace, "b").id);
    project.write("app.py", &code([2, 1, 1]));
    git(&project, "add --all");
    git(&project, "commit --message=start");
    git(&project, "switch --create work");
    project.write("app.py", &code([3, 2, 2]));
    let written_here = add(&mut workspace, "c").id;
    project.write("app.py", &code([3, 2, 3]));
    git(&project, "commit --all --message=work");
    ask(&mut workspace, "index", json!({}));

    assert_eq!(
        columns(&ask(&mut workspace, "review_queue", json!({})), &["/id", "/by_this_branch"]),
        json!([[changed, true], [written_here, true], [inherited, false]])
    );
}

#[test]
fn a_prototype_s_notes_show_on_calls_and_on_the_definition() {
    let code = "#include \"a.h\"\nint pay(int n) { return n; }\nint run(void) { return pay(1); }\n";
    let project = Project::new(&[("a.h", "int pay(int n);\n"), ("a.c", code)]);
    let mut workspace = project.open();
    add(&mut workspace, "a.h#pay");
    for (line, column) in [(3, 25), (2, 6)] {
        let place = json!({ "file": "a.c", "line": line, "column": column });
        let found = ask(&mut workspace, "notes_at", place);
        assert_eq!(columns(&found, &["/file", "/symbol"]), json!([["a.h", "function:pay"]]));
    }
}

#[test]
fn a_saved_line_is_followed_into_unsaved_text_even_if_it_was_edited() {
    let project = Project::new(&[("app.py", "def run():\r\n    pay(total)\r\n    log()\r\n")]);
    let mut workspace = project.open();
    let text = "import os\ndef run():\n    first = 1\n    pay(total, 2)\n    log()";
    ask(&mut workspace, "set_buffer", json!({ "file": "app.py", "text": text }));
    let follow =
        |line| ask(&mut workspace, "unsaved_line", json!({ "file": "app.py", "line": line }));
    assert_eq!([1, 2, 3].map(follow), [2, 4, 5]);
}

#[test]
fn destinations_are_symbols_files_and_folders_that_a_note_can_move_to() {
    let files = [("pay/tax.py", "def pay(): ...\n"), ("db/payroll.sql", ""), ("db/old/a.sql", "")];
    let project = Project::new(&files);
    let mut workspace = project.open();
    let id = add(&mut workspace, "db").id;
    for (query, expected) in [
        ("pay", json!([["symbol", "pay/tax.py"], ["folder", "pay"], ["file", "db/payroll.sql"]])),
        ("pay/", json!([["folder", "pay"]])),
        ("DB/o", json!([["folder", "db/old"]])),
        ("tax.py", json!([["file", "pay/tax.py"]])),
    ] {
        let found = ask(&mut workspace, "destinations", json!({ "query": query }));
        assert_eq!(columns(&found, &["/kind", "/file"]), expected);
        for each in found.as_array().unwrap() {
            let moved =
                ask(&mut workspace, "move_note", json!({ "id": id, "target": each["target"] }));
            assert_eq!(moved["anchors"][0]["kind"], each["kind"]);
        }
    }
}

#[test]
fn the_default_branch_is_the_remote_s_or_a_usual_one_or_the_only_other() {
    let project = Project::new(&[]);
    git(&project, "init --initial-branch=stable");
    git(&project, "commit --allow-empty --message=start");
    let mut workspace = project.open();
    assert_eq!(ask(&mut workspace, "default_branch", json!({})), Value::Null);
    for (step, expected) in [
        ("switch --create work", "stable"),
        ("update-ref refs/remotes/origin/trunk HEAD", "origin/trunk"),
        ("branch master", "master"),
        ("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk", "origin/trunk"),
    ] {
        git(&project, step);
        assert_eq!(ask(&mut workspace, "default_branch", json!({})), expected);
    }
}

#[test]
fn a_mark_follows_its_symbol_until_that_is_gone() {
    let code = "def total(rows):\n    return sum(row.cents for row in rows)\n";
    let project = Project::new(&[("cart.py", code)]);
    let mut workspace = project.open();
    let mark = json!({ "mark": ask(&mut workspace, "mark_symbol", json!({ "target": "total" })) });
    let typed = code.replace("total", "amount");
    ask(&mut workspace, "set_buffer", json!({ "file": "cart.py", "text": typed }));
    assert_eq!(
        ask(&mut workspace, "follow_mark", mark.clone())["target"],
        "cart.py#function:amount"
    );

    ask(&mut workspace, "set_buffer", json!({ "file": "cart.py", "text": "def other(): ...\n" }));
    assert_eq!(ask(&mut workspace, "follow_mark", mark.clone()), Value::Null);
    project.write("money.py", code);
    ask(&mut workspace, "index", json!({}));
    assert_eq!(ask(&mut workspace, "follow_mark", mark)["target"], "money.py#function:total");
}

#[test]
fn a_file_that_holds_code_shows_its_notes_at_their_unsaved_lines() {
    for (file, code) in [
        ("Cart.vue", "<script>\nfunction pay() { return 1 }\n</script>\n"),
        ("Cart.svelte", "<script>\nfunction pay() { return 1 }\n</script>\n"),
        ("Cart.astro", "---\nfunction pay() { return 1 }\n---\n"),
        ("Cart.razor", "@code {\nint pay() { return 1; }\n}\n"),
        ("nightly", "#!/usr/bin/env python3\ndef pay(): return 1\n"),
    ] {
        let project = Project::new(&[(file, code)]);
        let mut workspace = project.open();
        write(&mut workspace, json!({ "target": "pay", "text": "Why." }));
        let mut shown = |typed: String| {
            ask(&mut workspace, "set_buffer", json!({ "file": file, "text": typed }));
            let found = ask(&mut workspace, "annotations", json!({ "file": file }));
            columns(&found["symbols"], &["/symbol/range/line", "/status"])
        };
        assert_eq!(shown(code.replacen('\n', "\n\n", 1)), json!([[3, "valid"]]), "{file}");
        assert_eq!(shown(code.replace('1', "2")), json!([[2, "stale"]]), "{file}");
    }
}

#[test]
fn an_ignored_or_excluded_file_offers_no_symbols_but_a_new_one_does() {
    let config = (".shadow/config.toml", "exclude = ['excluded.py']");
    let project = Project::new(&[(".gitignore", "ignored.py\n"), config]);
    git(&project, "init");
    let mut workspace = project.open();
    ask(&mut workspace, "index", json!({}));
    for (file, is_offered) in [("ignored.py", false), ("excluded.py", false), ("new.py", true)] {
        project.write(file, "def run(): ...\n");
        let at = ask(&mut workspace, "symbol_at", json!({ "file": file, "line": 1, "column": 5 }));
        let all = ask(&mut workspace, "symbols_in", json!({ "file": file }));
        assert_eq!((!at.is_null(), all != json!([])), (is_offered, is_offered), "{file}");
    }
}

#[test]
fn remedies_fit_what_is_wrong_with_a_note() {
    let project =
        Project::new(&[("a.py", "def f(): return 1\ndef g(): return 2\ndef h(x): pass\n")]);
    let mut workspace = project.open();
    let never_prints = json!([{ "kind": "never_calls", "value": "print" }]);
    write(&mut workspace, json!({ "target": "f", "text": "stale" }));
    write(
        &mut workspace,
        json!({ "target": "g", "text": "failing", "severity": "low", "checks": never_prints }),
    );
    write(&mut workspace, json!({ "target": "h", "text": "orphaned" }));
    write(&mut workspace, json!({ "target": "a.py", "text": "sound" }));
    project.write("a.py", "def f(): return 3\ndef g(): print(2)\n");
    ask(&mut workspace, "index", json!({}));

    let notes = &ask(&mut workspace, "overview", json!({}))["notes"];
    let expected = json!([
        ["failing", ["review", "edit_checks", "archive"]],
        ["stale", ["review", "confirm", "edit", "move", "delete"]],
        ["orphaned", ["move", "review", "edit", "delete"]],
        ["sound", []],
    ]);
    assert_eq!(columns(notes, &["/note/text", "/remedies"]), expected);
    assert!(notes[0]["failure"].as_str().unwrap().contains("print"), "{}", notes[0]);
    assert_eq!(notes[1]["failure"], Value::Null);
}

#[test]
fn only_the_notes_that_the_users_own_change_moved_are_synced() {
    let code = |first: &str, second: &str| {
        format!(
            "def {first}(items):\n    total = sum(each.price for each in items)\n    return round(total * 1.2, 2)\n\
             def {second}(name, rows):\n    found = [row for row in rows if row.name == name]\n    return found[0] if found else None\n"
        )
    };
    let project = Project::new(&[("a.py", &code("gross", "lookup")), ("b.py", "")]);
    let mut workspace = project.open();
    let (pulled, own) = (add(&mut workspace, "gross").id, add(&mut workspace, "lookup").id);
    workspace.take_changed();
    project.write("a.py", &code("with_tax", "find_row"));
    let mut follow = |path: &str| {
        let request = json!({ "path": project.root().join(path), "moved_before": [pulled] });
        let synced = ask(&mut workspace, "follow_own_change", request);
        (columns(&synced, &["/id", "/to/symbol"]), workspace.take_changed())
    };
    assert_eq!(follow("b.py"), (json!([]), None));
    assert_eq!(follow("a.py"), (json!([[own, "function:find_row"]]), Some(Changed::Notes)));
    let left = ask(&mut workspace, "sync", json!({ "dry_run": true }));
    assert_eq!(columns(&left, &["/id"]), json!([[pulled]]));
}
