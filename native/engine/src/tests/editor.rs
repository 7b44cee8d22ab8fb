//! What only an editor asks, and so the command line cannot test.

use serde_json::{Value, json};

use super::{Project, add};
use crate::Workspace;
use crate::api::dispatch;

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
    assert_eq!(count(&mut workspace, "stores.py#function:other"), json!(1));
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
