//! Replacing a symbol, and the MCP server as a process. The tools are driven from `test/mcp`.

mod bodies;
mod marks;
mod members;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};

use serde_json::json;
use shadowgraph_engine::api::{CodePiece, ErrorReport, ReplaceRequest, Replacement, Status};

use crate::repo::Repo;

fn request(target: &str, code: &str) -> ReplaceRequest {
    let (target, code) = (target.to_owned(), code.to_owned());
    ReplaceRequest { target, code, thought: "Why.".to_owned(), ..ReplaceRequest::default() }
}

fn replace(repo: &Repo, request: ReplaceRequest) -> Result<Replacement, ErrorReport> {
    let mut workspace = repo.open();
    workspace.replace(request).map_err(|error| error.report(|action| format!("{action:?}")))
}

fn texts(pieces: &[CodePiece]) -> Vec<&str> {
    pieces.iter().map(|piece| piece.text.as_str()).collect()
}

fn holding(target: &str, content: impl AsRef<[u8]>) -> (Repo, &str) {
    let (repo, (file, _)) = (Repo::without_git(""), target.split_once('#').unwrap());
    repo.write(file, content);
    (repo, file)
}

#[track_caller]
fn check(target: &str, before: &str, code: &str, after: &str) -> Replacement {
    let (repo, file) = holding(target, before);
    let done = replace(&repo, request(target, code)).unwrap();
    assert_eq!(repo.read(file), after);
    assert_eq!(done.thought.status, Status::Valid);
    done
}

#[track_caller]
fn check_removing(
    target: &str,
    before: &str,
    code: &str,
    remove: &[&str],
    after: &str,
) -> Vec<String> {
    let (repo, file) = holding(target, before);
    let remove = remove.iter().map(|name| (*name).to_owned()).collect();
    let done = replace(&repo, ReplaceRequest { remove, ..request(target, code) }).unwrap();
    assert_eq!(repo.read(file), after);
    done.removed.into_iter().map(|piece| piece.text).collect()
}

#[track_caller]
fn check_refused(target: &str, before: &str, code: &str, error_code: &str) {
    let (repo, file) = holding(target, before);
    let error = replace(&repo, request(target, code)).unwrap_err();
    assert_eq!(error.code.to_string(), error_code, "{code}: {}", error.message);
    assert_eq!(repo.read(file), before);
    assert!(!repo.exists(".shadow/notes"));
}

const CLASS: &str =
    "class A:\n    def f(self):\n        return 1\n\n    def g(self):\n        pass\n";

#[test]
fn code_at_any_indentation_gets_the_files() {
    let after = CLASS.replace("return 1", "if self:\n            return 2");
    for code in [
        "def f(self):\n    if self:\n        return 2\n",
        "\n    def f(self):\r\n        if self:\r\n            return 2\r\n\r\n",
        "def f(self):\n        if self:\n            return 2",
        "def f(self):\n\tif self:\n\t\treturn 2",
        "  def f(self):\n    if self:\n      return 2",
    ] {
        check("a.py#A.f", CLASS, code, &after);
    }
    let union = "namespace N {\n  type T =\n    | 1\n    | 2;\n}\n";
    for code in ["type T =\n  | 1\n  | 3;", "type T =\n    | 1\n    | 3;"] {
        check("a.ts#T", union, code, &union.replace('2', "3"));
    }
    check(
        "a.go#F",
        "package a\n\nfunc F() {\n\tprintln(1)\n}\n",
        "func F() {\n    if true {\n        println(2)\n    }\n}",
        "package a\n\nfunc F() {\n\tif true {\n\t\tprintln(2)\n\t}\n}\n",
    );
}

#[test]
fn strings_keep_their_value_and_docstrings_move() {
    check(
        "a.py#A.f",
        CLASS,
        "def f(self):\n    '''One.\n\n    Two.\n    '''\n    x = ('a\\n'\n         'b\\\n c')\n    return '''\n  d\n'''",
        &CLASS.replace(
            "return 1",
            "'''One.\n\n        Two.\n        '''\n        x = ('a\\n'\n             'b\\\n c')\n        return '''\n  d\n'''",
        ),
    );
    check(
        "a.ts#A.f",
        "class A {\n  f() {}\n}\n",
        "f() {\n  return `\n a ${g(\n    `\nb`)}\n`;\n}",
        "class A {\n  f() {\n    return `\n a ${g(\n      `\nb`)}\n`;\n  }\n}\n",
    );
    check(
        "a.go#F",
        "package a\n\nfunc F() {\n\tprintln(1)\n}\n",
        "func F() {\n    println(`\n    raw`)\n}",
        "package a\n\nfunc F() {\n\tprintln(`\n    raw`)\n}\n",
    );
}

#[test]
fn decorators_and_export_are_neither_lost_nor_doubled() {
    let python = "class A:\n    @guard(\n        1)\n    async def f(self):\n        return 1\n";
    let after = python.replace("return 1", "return 2");
    let done = check("a.py#f", python, "async def f(self):\n    return 2", &after);
    assert_eq!(texts(&done.kept), ["@guard( 1)"]);
    check("a.py#f", python, "@guard(\n    1)\nasync def f(self):\n    return 2", &after);
    check("a.py#f", "@a\ndef f(): 1\n", "@b\ndef f(): 2", "@a\n@b\ndef f(): 2\n");

    let script = "export default async function f() {}\n";
    let after = "export default function f(x) {}\n";
    check("a.ts#f", script, "function f(x) {}", after);
    check("a.ts#f", script, after, after);
    check("a.ts#A", "@a\nexport class A {}\n", "@a()\nclass A {}", "@a()\nexport class A {}\n");
    check(
        "a.ts#f",
        "class A {\n  @On('x') f() {}\n}",
        "f(x) {}",
        "class A {\n  @On('x') f(x) {}\n}",
    );

    let (repo, file) = holding("a.ts#f", script);
    let bare = ReplaceRequest { drop_modifiers: true, ..request("a.ts#f", "function f() {}") };
    replace(&repo, bare).unwrap();
    assert_eq!(repo.read(file), "function f() {}\n");
}

#[test]
fn what_shares_the_symbols_lines_is_neither_lost_nor_doubled() {
    let object = "const o = {\n  f() { 1; },\n  g() {},\n};\n";
    for code in ["f() { 2; }", "  f() { 2; },"] {
        check("a.js#f", object, code, &object.replace('1', "2"));
    }
    for code in ["b = 3", "const é = 1, b = 3;"] {
        check("a.js#b", "const é = 1, b = 2;\n", code, "const é = 1, b = 3;\n");
    }
    check("a.py#X", "X = 1  # seconds\n", "X = 2", "X = 2  # seconds\n");
    check("a.py#X", "X = 1  # seconds\n", "X = 2  # seconds", "X = 2  # seconds\n");
    check("a.py#X", "X = 1  # seconds\n", "X = 2  # hours", "X = 2  # hours\n");
    check("a.py#f", "def f():\n    a()  # noqa\n", "def f():\n    b()", "def f():\n    b()\n");
}

#[test]
fn a_doc_comment_gives_way_only_to_its_new_version() {
    let script = "/* Licence */\n/**\n * Old.\n */\nfunction f() {}\n";
    check("a.js#f", script, "function f(x) {}", &script.replace("f()", "f(x)"));
    let code = "/** New. */\nfunction f() {}\n";
    check("a.js#f", script, code, &format!("/* Licence */\n{code}"));
    let go = "package a\n\n// F is old,\n// very.\nfunc F() {}\n";
    check("a.go#F", go, "// F is new.\nfunc F() {}", "package a\n\n// F is new.\nfunc F() {}\n");
    check(
        "a.py#f",
        "# Part one\ndef f(): 1\n",
        "# Two\ndef f(): 2",
        "# Part one\n# Two\ndef f(): 2\n",
    );
}

#[test]
fn the_encoding_and_the_other_lines_ends_stay() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let (old, new) = ("def f():\r\n    1\r\n", "def f():\r\n    'é'\r\n");
    let cases: [(Vec<u8>, Vec<u8>); 3] = [
        (
            format!("\u{feff}a = 1\n{old}b = 2\n").into(),
            format!("\u{feff}a = 1\n{new}b = 2\n").into(),
        ),
        (utf16(&format!("\u{feff}{old}")), utf16(&format!("\u{feff}{new}"))),
        (
            b"# coding: latin-1\ndef f(): 1".into(),
            b"# coding: latin-1\ndef f():\n    '\xe9'".into(),
        ),
    ];
    for (before, after) in cases {
        let (repo, file) = holding("a.py#f", before);
        replace(&repo, request("a.py#f", "def f():\n    'é'\n")).unwrap();
        assert_eq!(fs::read(repo.root.join(file)).unwrap(), after);
    }
    check_refused("a.py#f", "# coding: latin-1\ndef f(): 1\n", "def f(): '€'", "cannot_write");
}

#[cfg(unix)]
#[test]
fn the_mode_and_a_link_stay_and_a_read_only_file_is_left_alone() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (repo, file) = holding("a.py#f", "def f(): 1\n");
    let path = repo.root.join(file);
    let set_mode = |mode| fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
    symlink(file, repo.root.join("link.py")).unwrap();

    set_mode(0o751);
    replace(&repo, request("link.py#f", "def f(): 2")).unwrap();
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o751);
    assert!(repo.root.join("link.py").is_symlink());

    set_mode(0o444);
    assert_eq!(
        replace(&repo, request("a.py#f", "def f(): 3")).unwrap_err().code.to_string(),
        "cannot_write"
    );
    assert_eq!(repo.read(file), "def f(): 2\n");
}

#[test]
fn code_that_does_not_parse_is_refused() {
    for code in [
        "def f(self:\n    return 1",
        "def f(self):\n    return '''",
        "def f(self):",
        "def f(self):\n    if self:\n    return 1",
        "def f(self):\n    a = 1\n      b = 2",
        "def f(self):\n    if self:\n        a = 1\n      b = 2",
        "def f(self):\n    if self:\n        a = 1\n  else:\n        b = 2",
        "```python\ndef f(self):\n    return 1\n```",
    ] {
        check_refused("a.py#A.f", CLASS, code, "syntax_error");
    }
    let script = "class A {\n  f() {}\n  g() {}\n}\n";
    check_refused("a.ts#f", script, "f() { if (a) {", "syntax_error");
    check_refused("a.ts#f", script, "f() {} } class B {", "changes_neighbours");
    check_refused("a.go#F", "package a\nfunc F() {}\n", "func F() { x := }", "syntax_error");
}

#[test]
fn an_error_elsewhere_is_no_obstacle_and_no_excuse() {
    let broken = "def f():\n    return 1\n\ndef fine():\n    pass\n\ndef g():\n    return 1 +* 2\n";
    check("a.py#f", broken, "def f():\n    return 2", &broken.replacen('1', "2", 1));
    check_refused("a.py#f", broken, "def f():\n    return 2 +* 3", "syntax_error");
    check_refused("a.py#g", broken, "def g():\n    return 3", "syntax_error");
}

#[test]
fn the_code_must_declare_the_symbol_or_rename_it() {
    for code in ["", "# gone", "print(1)", "class A:\n    def f(self): 2", "def x(): 1\ndef y(): 2"]
    {
        check_refused("a.py#A.f", CLASS, code, "wrong_symbol");
    }
    check_refused("a.py#A.f", CLASS, "def g(self): 2", "duplicate_symbol");
    check_refused("a.py#A.f", CLASS, "def f(self): 2\ndef g(self): 2", "duplicate_symbol");

    let file = "def f(): 1\ndef user(): f()\n";
    let helped = "def helper(): 2\ndef f(): helper()";
    let done = check("a.py#f", file, helped, &format!("{helped}\ndef user(): f()\n"));
    assert_eq!((done.target.as_str(), done.line), ("a.py#function:f", 2));

    let done = check("a.py#f", file, "def h(): 1", "def h(): 1\ndef user(): f()\n");
    assert_eq!(done.was.as_deref(), Some("a.py#function:f"));
    assert_eq!(done.thought.symbol.as_deref(), Some("function:h"));
    assert_eq!(done.dependents[0].symbol, "function:user");
}

#[test]
fn a_thought_that_cannot_be_saved_is_reported_with_the_state_of_the_code() {
    let (repo, file) = holding("a.py#f", "def f(): 1\n");
    let empty = ReplaceRequest { thought: " ".to_owned(), ..request("f", "def f(): 2") };
    assert_eq!(replace(&repo, empty).unwrap_err().code.to_string(), "empty_note");
    assert_eq!(repo.read(file), "def f(): 1\n");

    fs::create_dir_all(repo.root.join(".shadow/cache/notes.lock")).unwrap();
    let error = replace(&repo, request("f", "def f(): 2")).unwrap_err();
    let state = "the new code of a.py#function:f is written, and the thought was not saved";
    assert!(error.message.starts_with(state), "{}", error.message);
    assert_eq!(repo.read(file), "def f(): 2\n");
}

#[test]
fn the_server_answers_while_it_cannot_index_and_exits_with_its_client() {
    let (repo, _) = holding("a.py#f", "def f(): 1\n");
    repo.write(".shadow/cache/index.lock", "");
    let endless_index = File::open(repo.root.join(".shadow/cache/index.lock")).unwrap();
    endless_index.lock().unwrap();
    let mut server = repo.command("mcp").spawn().unwrap();

    let (mut input, output) = (server.stdin.take().unwrap(), server.stdout.take().unwrap());
    let client = json!({ "name": "test", "version": "1" });
    let hello =
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    let calls =
        [("initialize", hello), ("tools/call", json!({ "name": "orient" })), ("ping", json!({}))];
    for (method, params) in calls {
        let message = json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params });
        writeln!(input, "{message}").unwrap();
    }
    let mut replies = BufReader::new(output).lines().map(Result::unwrap);
    assert!(replies.next().unwrap().contains(r#""id":"initialize""#));
    assert!(replies.next().unwrap().contains(r#""id":"ping""#));

    drop(input);
    assert!(server.wait().unwrap().success());
    assert!(replies.all(|reply| !reply.contains("structuredContent")), "it did index");
}
