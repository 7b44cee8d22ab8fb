//! The blast radius of a symbol.

use insta::assert_snapshot;
use serde_json::json;

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

pub const SERVICE: &str = r#"
    --- app/crypto.py
    def digest(text):
        return hash(text) % 997

    def compare(a, b):
        return digest(a) == digest(b)
    --- app/auth.py
    from app.crypto import compare

    def login(user, password):
        return compare(user.secret, password)
    --- app/web.py
    from flask import Flask
    from app import auth

    server = Flask(__name__)

    def start_session(form):
        return auth.login(form.user, form.password)

    @server.route("/login")
    def login_page():
        return start_session(request.form)
    --- tests/test_auth.py
    from app import auth

    def test_login():
        assert auth.login(None, "")
"#;

/// All of it was committed three days ago.
pub fn service() -> Repo {
    let repo = Repo::without_git(SERVICE);
    repo.git("init");
    repo.commit_hours_ago(73, "Start");
    repo
}

#[test]
fn the_tree_shows_call_sites_marks_notes_and_ages() {
    let repo = service();
    repo.add("login", "Never say which half was wrong.");
    repo.add("compare --kind constraint", "Constant time.\n\nResponse times leaked user names.");
    repo.replace("app/crypto.py", "997", "1009");
    repo.commit_hours_ago(2, "Use a larger prime");
    repo.replace("app/crypto.py", "==", "is");

    assert_snapshot!(repo.run("blast login"), @"
    function:login  app/auth.py:3  changed 3 days ago
      [id] valid thought: Never say which half was wrong.

    Dependents (3)
    ├─ function:start_session  app/web.py:6  calls at line 7  changed 3 days ago
    │  └─ function:login_page  app/web.py:10  calls at line 11  entry point  changed 3 days ago
    └─ function:test_login  tests/test_auth.py:3  calls at line 4  test  changed 3 days ago

    Dependencies (2)
    └─ function:compare  app/crypto.py:4  called at auth.py:4  uncommitted
       │ [id] stale constraint: Constant time. …
       └─ function:digest  app/crypto.py:1  called at line 5  changed 2 hours ago
    [exit 0]
    ");
    assert_snapshot!(repo.run("blast login --format mermaid"), @r#"
    flowchart LR
      n0["login<br/>app/auth.py:3<br/>1 note"]
      n1["start_session<br/>app/web.py:6"]
      n2["test_login<br/>tests/test_auth.py:3<br/>test"]
      n3["login_page<br/>app/web.py:10<br/>entry point"]
      n4["compare<br/>app/crypto.py:4<br/>1 note, stale"]:::stale
      n5["digest<br/>app/crypto.py:1"]
      n1 -->|calls| n0
      n2 -->|calls| n0
      n3 -->|calls| n1
      n0 -->|calls| n4
      n4 -->|calls| n5
      style n0 stroke-width:3px
      classDef stale stroke:#d29922,stroke-width:3px
    [exit 0]
    "#);
}

#[test]
fn each_item_has_its_depth_path_call_site_and_notes() {
    let repo = service();
    repo.add("start_session", "One for each browser.");
    repo.replace("app/web.py", "form.password", "form.pin");
    let blast = repo.json("blast login");

    let session = blast["dependents"].symbol("function:start_session");
    let fields = ["file", "line", "depth", "confidence", "stale"].map(|key| &session[key]);
    assert_eq!(json!(fields), json!(["app/web.py", 6, 1, "exact", true]));
    assert_eq!(session["notes"].column("text"), ["One for each browser."]);

    let page = blast["dependents"].symbol("function:login_page");
    assert_eq!(page["path"], json!(["app/web.py#function:start_session"]));
    assert_eq!((page["via"].text("file"), page["via"]["line"].as_u64()), ("app/web.py", Some(11)));
    assert_eq!(blast["truncated"], false);
}

#[test]
fn depth_direction_and_tests_can_be_chosen() {
    let repo = service();
    let dependents =
        |flags: &str| repo.json(&format!("blast compare {flags}"))["dependents"].sorted("symbol");

    assert!(!dependents("").contains(&"function:login_page".into()));
    assert!(dependents("--depth 3").contains(&"function:login_page".into()));
    assert!(dependents("").contains(&"function:test_login".into()));
    assert!(!dependents("--hide-tests").contains(&"function:test_login".into()));
    assert_eq!(dependents("--direction dependencies"), [""; 0]);
    assert_snapshot!(repo.run("blast login --direction dependencies --depth 1 --no-ages"), @"
    function:login  app/auth.py:3

    Dependencies (1)
    └─ function:compare  app/crypto.py:4  called at auth.py:4
    [exit 0]
    ");
}

#[test]
fn a_file_has_a_blast_radius() {
    let blast = service().json("blast app/auth.py --depth 1");
    assert!(blast["dependents"].column("file").contains(&"app/web.py".into()));
    assert!(blast["dependencies"].column("file").contains(&"app/crypto.py".into()));
}

#[test]
fn ages_skip_commits_that_only_reformat_or_touch_neighbours() {
    let repo = service();
    repo.replace("app/crypto.py", "997", "1009");
    repo.commit_hours_ago(5, "Use a larger prime");
    repo.replace("app/crypto.py", "hash(text) % 1009", "(hash(text) % 1009)");
    repo.replace("app/crypto.py", "==", "is");
    repo.commit_hours_ago(2, "Compare by identity");

    let dependencies = &repo.json("blast login")["dependencies"];
    let changed = |symbol| &dependencies.symbol(symbol)["changed"];
    assert_eq!(changed("function:digest")["label"], "changed 5 hours ago");
    assert_eq!(changed("function:digest")["subject"], "Use a larger prime");
    assert_eq!(changed("function:compare")["label"], "changed 2 hours ago");
}

#[test]
fn without_git_there_are_no_ages() {
    assert!(Repo::without_git(SERVICE).json("blast login")["root"]["changed"].is_null());
}

#[test]
fn it_goes_through_interfaces_and_overrides_both_ways() {
    let repo = Repo::without_git(
        "
        --- store.ts
        interface Store { save(): void }
        class Disk implements Store { save() { flush(); } }
        function flush() {}
        function checkout(store: Store) { store.save(); }
        --- store.go
        package store

        type Store interface{ save() }
        type Disk struct{}

        func (Disk) save()         { flush() }
        func flush()               {}
        func checkout(store Store) { store.save() }
        --- store.py
        class Store:
            def save(self): ...
        class Disk(Store):
            def save(self): flush()
        def flush(): ...
        def checkout(store: Store): store.save()
        ",
    );
    for file in ["store.ts", "store.go", "store.py"] {
        let blast = repo.json(&format!("blast {file}#flush"));
        let via = &blast["dependents"].symbol("function:checkout")["via"];
        assert_eq!(via["through"], format!("{file}#method:Store.save"));

        let blast = repo.json(&format!("blast {file}#checkout"));
        assert_eq!(blast["dependencies"].symbol("function:flush")["depth"], 2, "{file}");
    }
    assert_snapshot!(repo.run("blast store.ts#flush --direction dependents"), @"
    function:flush  store.ts:3

    Dependents (2)
    └─ method:Disk.save  store.ts:2  calls at line 2
       └─ function:checkout  store.ts:4  calls at line 4 through Store.save
    [exit 0]
    ");
}

#[test]
fn guesses_are_marked_and_unresolved_calls_are_counted() {
    let repo = Repo::without_git(
        "
        --- jobs.py
        class Mailer:
            def deliver_digest(self): ...
            def start(self): ...
        class Timer:
            def start(self): ...
        def nightly(anything):
            anything.deliver_digest()
            anything.start()
        ",
    );
    assert_snapshot!(repo.run("blast deliver_digest --direction dependents"), @"
    method:Mailer.deliver_digest  jobs.py:2

    Dependents (1)
    └─ function:nightly  jobs.py:6  calls at line 7  likely
    [exit 0]
    ");
    assert_eq!(repo.json("blast deliver_digest")["dependents"][0]["confidence"], "likely");
    assert_eq!(repo.json("blast deliver_digest --hide-likely")["dependents"], json!([]));

    assert_eq!(repo.json("blast Timer.start")["unresolved_calls"], 1);
    assert_snapshot!(repo.run("blast Timer.start --direction dependents"), @"
    method:Timer.start  jobs.py:5

    Dependents (0)

    1 call with no known target may reach it.
    hint: Pass `--show-doubt` to list those places.
    [exit 0]
    ");
}

#[test]
fn route_handlers_tasks_and_mains_are_entry_points() {
    let repo = Repo::without_git(
        r#"
        --- web.py
        @app.get("/")
        def home(): ...
        @celery.task
        def nightly(): ...
        def plain(): ...
        --- main.go
        package main

        import "net/http"

        func main()                                          { http.HandleFunc("/", serve) }
        func serve(w http.ResponseWriter, r *http.Request) {}
        --- server.js
        function listUsers(request, response) {}
        app.get("/users", listUsers);
        "#,
    );
    for name in ["home", "nightly", "main.go#main", "serve", "listUsers"] {
        assert_eq!(repo.json(&format!("blast {name}"))["root"]["entry_point"], true, "{name}");
    }
    assert_eq!(repo.json("blast plain")["root"]["entry_point"], false);
    assert_mentions(&repo.run("blast home").stdout, "callers may be outside the graph");
}

#[test]
fn thousands_of_callers_give_bounded_output_with_true_totals() {
    let callers: String = (0..2500).map(|n| format!("def caller{n}(): log()\n")).collect();
    let repo = Repo::without_git(&format!("--- app.py\ndef log(): pass\n{callers}"));

    let blast = repo.json("blast log");
    assert_eq!(blast["dependents"].items().len(), 50);
    assert_eq!(json!([blast["total_dependents"], blast["truncated"]]), json!([2500, true]));
    assert_eq!(repo.json("blast log --limit 0")["dependents"].items().len(), 2500);
    assert_snapshot!(repo.run("blast log --limit 2"), @"
    function:log  app.py:1

    Dependents (2 of 2,500)
    ├─ function:caller0  app.py:2  calls at line 2
    └─ function:caller1  app.py:3  calls at line 3

    Dependencies (0)

    hint: Only the nearest symbols are listed. Pass `--limit 0` to list them all.
    [exit 0]
    ");
    assert_mentions(&repo.run("blast log --limit 2 --format mermaid").stdout, "2498 more");
}

#[test]
fn generated_code_is_counted_but_not_listed() {
    let repo = Repo::without_git(
        "
        --- wire.go
        package wire

        func encode() {}
        --- wire.pb.go
        // Code generated by protoc-gen-go. DO NOT EDIT.
        package wire

        func marshal() { encode() }
        ",
    );
    assert_snapshot!(repo.run("blast encode --direction dependents"), @"
    function:encode  wire.go:3

    Dependents (0 of 1)

    hint: Pass `--show-generated` to list 1 generated or vendored symbol.
    [exit 0]
    ");
    assert_snapshot!(repo.run("blast encode --direction dependents --show-generated"), @"
    function:encode  wire.go:3

    Dependents (1)
    └─ function:marshal  wire.pb.go:4  calls at line 4  generated
    [exit 0]
    ");
}

const NAMESAKES: &str = "
    --- app.py
    from typing import overload
    class App:
        @property
        def debug(self): return 1
        @debug.setter
        def debug(self, value): parse(value)
        @debug.deleter
        def debug(self): parse(0)
    @overload
    def parse(text: str) -> str: ...
    @overload
    def parse(text: int) -> int: ...
    def parse(text): return text
    --- app.ts
    export function pad(text: string): string;
    export function pad(text: number): string;
    export function pad(text: unknown) { return `${text}`; }
    interface Log { put(a: string): void; put(a: number): void; }
    class Box { get size() { return 1; } set size(to) { pad(to); } }
    function write(log: Log) { log.put(1); }
    --- App.java
    class Till { void add(int cents) {} void add(String code) {} }
    --- app.go
    package app
    func init() { println(1) }
    func init() { println(2) }
    ";

#[test]
fn namesakes_are_labelled_by_what_tells_them_apart() {
    let repo = Repo::new(NAMESAKES);
    for (target, label) in [
        ("method:App.debug", json!("App.debug (getter)")),
        ("App.debug~2", json!("App.debug (setter)")),
        ("App.debug~3", json!("App.debug (deleter)")),
        ("parse~3", json!("parse(text: int) -> int")),
        ("Box.size~2", json!("Box.size (setter)")),
        ("Till.add~2", json!("Till.add(String code)")),
        ("init~2", json!("init (line 3)")),
        ("write", json!(null)),
    ] {
        assert_eq!(repo.json(&format!("blast {target}"))["root"]["label"], label);
    }
}

#[test]
fn an_overload_signature_has_the_dependents_of_its_function_and_shares_its_notes() {
    let repo = Repo::new(NAMESAKES);
    let setters = ["method:App.debug~2", "method:App.debug~3"];
    for (signature, callers) in [
        ("parse~2", &setters[..]),
        ("pad~3", &["method:Box.size~2"]),
        ("Log.put~2", &["function:write"]),
    ] {
        let blast = repo.json(&format!("blast {signature} --depth 1"));
        assert_eq!(blast["dependents"].column("symbol"), callers);
    }
    let id = repo.add("parse~3", "Numbers pass through.");
    assert_eq!(repo.note(&id)["anchors"][0]["label"], "parse(text: int) -> int");
    assert_eq!(repo.json("blast function:parse")["root"]["notes"].column("id"), [id]);

    repo.replace("app.py", "text: str", "text: bytes");
    let reached = repo.json("impact")["dependents"].clone();
    assert_eq!(reached.column("symbol"), [&["function:parse"][..], &setters].concat());
    assert_eq!(reached[1]["via"]["labels"], json!({ "app.py#function:parse": "parse(text)" }));
}
