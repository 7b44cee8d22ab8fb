//! `import` of what the earlier ShadowGraph wrote.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::exchange::counts;
use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const DATABASE: &str = ".vscode/shadow.db";
const JSONL: &str = ".shadow/graph.jsonl";

fn files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.is_dir() {
            true => files.extend(files_in(&path)),
            false => files.push((path.clone(), fs::read(path).unwrap())),
        }
    }
    files.sort();
    files
}

fn sample(name: &str) -> Repo {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../test/legacy").join(name);
    let repo = Repo::without_git("");
    for (path, bytes) in files_in(&folder) {
        let path = path.strip_prefix(&folder).unwrap().to_str().unwrap();
        repo.write(&path.replace("dot-", "."), bytes);
    }
    repo
}

#[track_caller]
fn note_saying(notes: &Value, text: &str) -> Value {
    let found = notes.items().iter().find(|note| note["text"] == text);
    found.unwrap_or_else(|| panic!("no {text:?} in {notes:#}")).clone()
}

#[track_caller]
fn assert_as_expected(repo: &Repo) {
    let expected: Value = serde_json::from_str(&repo.read("expected.json")).unwrap();
    let notes = repo.json("notes");
    assert_eq!(notes.sorted("text"), expected["notes"].sorted("text"));
    let simple = |symbol: &Value| Some(symbol.as_str()?.rsplit([':', '.']).next()?.to_owned());
    for old in expected["notes"].items() {
        let note = note_saying(&notes, old.text("text"));
        let severity = match old["severity"].as_str() {
            Some("error") => Some("high"),
            Some("warning") => Some("medium"),
            Some("info") => Some("low"),
            other => other,
        };
        assert_eq!(note["severity"].as_str(), severity, "{note:#}");
        assert_eq!((&note["kind"], &note["file"]), (&old["kind"], &old["file"]));
        assert_eq!(
            (simple(&note["symbol"]), &note["title"]),
            (simple(&old["symbol"]), &old["topic"])
        );
        assert_eq!(
            note["status"],
            if old["code_changed_since"] == true { "stale" } else { "valid" }
        );
        assert_eq!(
            note["checks"].items().len(),
            usize::from(old["constraint_type"] == "FORBIDDEN")
        );
        assert!(note.text("created").starts_with("2026-12-25T04:27:"), "{note:#}");
    }
}

/// Writes an old-style JSONL file. Each symbol has its stored source, and a thought with its id.
fn write_symbols(repo: &Repo, symbols: &[(&str, &str)], other_rows: &[Value]) {
    let rows = symbols.iter().flat_map(|(id, source)| {
        let (code, thought) = (format!("code:{id}"), format!("thought:{id}"));
        [node(&code, "CODE_BLOCK", source), node(&thought, "THOUGHT", id), edge(&code, &thought)]
    });
    let rows = rows.chain(other_rows.iter().cloned());
    repo.write(JSONL, rows.map(|row| format!("{row}\n")).collect::<String>());
}

fn node(id: &str, kind: &str, content: impl ToString) -> Value {
    json!({"type": "node", "id": id, "node_type": kind, "content": content.to_string()})
}

fn edge(source: &str, target: &str) -> Value {
    json!({"type": "edge", "source_id": source, "target_id": target, "relation": "HAS_THOUGHT"})
}

#[test]
fn both_samples_import_as_expected_once_and_leave_the_old_files_alone() {
    for (name, notes) in [("typical", 11), ("version-2", 3)] {
        let repo = sample(name);
        let before = files_in(&repo.root.join(".vscode"));
        assert_eq!(counts(&repo.json("import")), [notes, 0, 0, 0]);
        assert_as_expected(&repo);
        assert_eq!(counts(&repo.json("import")), [0, 0, notes, 0]);
        assert_eq!(files_in(&repo.root.join(".vscode")), before);
    }
}

#[test]
fn the_database_and_the_jsonl_give_the_same_files_whoever_imports_them() {
    let [from_jsonl, from_database] =
        [(DATABASE, "Ada"), (JSONL, "Grace")].map(|(unused, user)| {
            let repo = sample("typical");
            repo.delete(unused);
            repo.finish(repo.command("import").env("USER", user), b"").success();
            repo.note_files()
        });
    assert_eq!(from_jsonl.len(), 11);
    assert_eq!(from_jsonl, from_database);
}

#[test]
fn a_forbidden_rule_fails_the_gate_and_diff_shows_the_stored_source() {
    let repo = sample("typical");
    repo.json("import");
    let violation = &repo.run("--json check --fail-on high").json()["violations"][0];
    assert_eq!((violation.text("file"), &violation["line"]), ("shop/checkout.py", &json!(8)));

    let note = note_saying(&repo.json("notes"), "Keep everything in whole cents.");
    assert_eq!(note["created"], "2026-12-25T04:27:49Z");
    let patch = || repo.json(&format!("diff {}", note.text("id")))["changes"][0]["patch"].take();
    let from_cache = patch();
    assert_mentions(
        from_cache.as_str().unwrap(),
        "-    return net + net * vat_rate(country) // 100",
    );
    repo.delete(".shadow/cache");
    assert_eq!(patch(), from_cache);
    repo.replace("shop/pricing.py", "(net * vat_rate(country) + 50)", "net * vat_rate(country)");
    assert!(repo.texts("--status stale").is_empty());
}

#[test]
fn export_refuses_the_old_files() {
    let repo = sample("typical");
    let before = files_in(&repo.root);
    for file in ["", DATABASE, ".vscode/shadow.db-wal"] {
        assert_mentions(repo.error(&format!("export {file}")).text("hint"), "shadowgraph import");
    }
    assert!(before.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
}

#[test]
fn an_imported_note_that_was_edited_or_deleted_stays_so() {
    let repo = sample("version-2");
    repo.git("init");
    let ids = repo.json("import")["notes"].column("id");
    assert_eq!(ids, ["f6183qg00r", "h9329gxwc9", "jhp7xb730q"], "these are permanent");
    repo.commit("Import");
    repo.json(&format!("edit {} Reworded.", ids[0]));
    repo.json(&format!("remove {}", ids[1]));
    assert_eq!(counts(&repo.json("import")), [0, 0, 2, 1]);
    assert_eq!(repo.texts(""), ["One entry per unit.", "Reworded."]);
}

#[test]
fn data_that_is_only_in_the_log_arrives() {
    let source = sample("version-2");
    let live = Connection::open(source.root.join("live.db")).unwrap();
    live.execute_batch("PRAGMA journal_mode = WAL").unwrap();
    live.execute("ATTACH ?1 AS old", [source.root.join(DATABASE).to_str()]).unwrap();
    for table in ["nodes", "edges", "anchors"] {
        live.execute_batch(&format!("CREATE TABLE {table} AS SELECT * FROM old.{table}")).unwrap();
    }
    for main in [fs::read(source.root.join("live.db")).unwrap(), Vec::new()] {
        let repo = sample("version-2");
        repo.write(DATABASE, main);
        repo.write(".vscode/shadow.db-wal", fs::read(source.root.join("live.db-wal")).unwrap());
        let before = files_in(&repo.root.join(".vscode"));
        repo.json("import");
        assert_as_expected(&repo);
        assert_eq!(files_in(&repo.root.join(".vscode")), before);
    }
}

#[test]
fn a_damaged_or_endless_database_is_reported_and_does_not_stop_the_jsonl() {
    let repo = sample("typical");
    repo.delete(DATABASE);
    let endless = "CREATE VIEW nodes AS
        WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id FROM n) SELECT * FROM n";
    Connection::open(repo.root.join(DATABASE)).unwrap().execute_batch(endless).unwrap();
    assert_eq!(repo.error(&format!("import {DATABASE}"))["code"], "bad_input");
    repo.write(DATABASE, "not SQLite");
    let report = repo.json("import");
    assert_eq!((counts(&report), report["problems"][0].text("file")), ([11, 0, 0, 0], DATABASE));
}

#[test]
fn status_comes_from_the_stored_source() {
    let repo = Repo::without_git(
        r#"
        --- shop.py
        class Cart:
            def close(self):
                return 1

        class Till:
            @staticmethod
            def close():
                return 2

            def count(self):
                return 'wider'

        def settle_all(orders, ledger):
            for order in orders:
                ledger.post(order.id, order.total - order.rebate, currency="EUR")
            return ledger.balance()
        --- moved.py
        def ship(parcel, courier):
            label = courier.book(parcel.weight, parcel.address, insured=parcel.value > 100)
            return label.print_on(parcel.size)
        --- web.ts
        /* é */ export default async function load() { return 1; }
        export const twice = (n: number) => n * 2;
        export const half = (n: number) => n / 2;
        @Component({ a: 1 })
        export class View {
          @Input() private show(): void { draw(2); }
          @Input()
          hide(): void {}
        }
        "#,
    );
    let settle = "def settle(orders, ledger):\n    for order in orders:\n        ledger.post(order.id, \
        order.total - order.rebate, currency=\"EUR\")\n    return ledger.balance()";
    let moved = repo.read("moved.py");
    let cases = [
        (
            "shop.py:function:close",
            "def close():\r\n        return 2",
            "valid shop.py#method:Till.close",
        ),
        (
            "shop.py:function:count",
            "def count(self):\n    return \"wider\"",
            "valid shop.py#method:Till.count",
        ),
        ("shop.py:function:settle", settle, "valid shop.py#function:settle_all"),
        ("shop.py:function:ship", &moved, "valid moved.py#function:ship"),
        ("shop.py:function:gone", "def gone():\n    pass", "orphaned shop.py#function:gone"),
        ("shop.py:class:Cart", "", "stale shop.py#class:Cart"),
        (
            r"C:\old\shop\web.ts:function:load",
            "async function load() {\n  return 1\n}",
            "valid web.ts#function:load",
        ),
        (
            "web.ts:function:twice",
            "const twice = (n: number) => n * 2;",
            "valid web.ts#function:twice",
        ),
        ("web.ts:function:half", "half = (n: number) => n / 2", "valid web.ts#function:half"),
        (
            r".\web.ts:function:show",
            "private show(): void { draw(1); }",
            "stale web.ts#method:View.show",
        ),
        ("web.ts:function:hide", "hide(): void {}", "valid web.ts#method:View.hide"),
        (
            "web.ts:class:View",
            "class View {\n  @Input() private show(): void {}\n  @Input() hide(): void {}\n}",
            "valid web.ts#class:View",
        ),
    ];
    write_symbols(&repo, &cases.map(|(id, source, _)| (id, source)), &[]);
    repo.json("import");
    let notes = repo.json("notes");
    let states = cases.map(|(id, ..)| note_saying(&notes, id));
    let states = states.map(|note| format!("{} {}", note.text("status"), note.target()));
    assert_eq!(states, cases.map(|(.., state)| state));
}

#[test]
fn a_deleted_method_does_not_land_on_its_namesake_in_another_class() {
    let repo = Repo::without_git("--- a.py\nclass Cart:\n    def close(self):\n        return 1");
    let method = "def close(self):\n        self.drawer.lock()";
    let class = node("code:a.py:class:Till", "CODE_BLOCK", format!("class Till:\n    {method}"));
    write_symbols(&repo, &[("a.py:function:close", method)], &[class]);
    let id = repo.json("import")["notes"].column("id").remove(0);
    assert_eq!(repo.state(&id), "orphaned a.py#method:Till.close");
}

#[test]
fn a_method_is_placed_by_its_stored_line_among_twins_and_follows_its_renamed_class() {
    let close = "def close(self):\n        self.open = False";
    let count = "def count(self, coins):\n        return sum(coin.value * 100 for coin in coins) - self.float";
    let cart = format!("class Cart:\n    {close}");
    let till = format!("class Till:\n    size = 1\n    {close}");
    let safe = format!("class Safe:\n    {count}");
    let repo = Repo::without_git("");
    repo.write("a.py", format!("{cart}\n{till}\n{}\n", safe.replace("Safe", "Vault")));
    let starts = [("class:Cart", 1), ("class:Till", 4), ("function:close", 6)].map(|(name, line)| {
        json!({"type": "anchor", "node_id": format!("code:a.py:{name}"), "start_line": line})
    });
    let classes = [("Cart", cart), ("Till", till), ("Safe", safe)]
        .map(|(name, source)| node(&format!("code:a.py:class:{name}"), "CODE_BLOCK", source));
    let methods = [("a.py:function:close", close), ("a.py:function:count", count)];
    write_symbols(&repo, &methods, &[starts, classes].concat());
    repo.json("import");
    let notes = repo.json("notes --status valid");
    assert_eq!(notes.column("symbol"), ["method:Till.close", "method:Vault.count"]);
}

#[test]
fn unlinked_and_unvalidated_notes_arrive_with_what_could_not_be_carried_over() {
    let repo = Repo::without_git("--- a.py\ndef pay():\n    return 1");
    let constraint = |id: &str, kind: &str, rule: &str, severity: Value, file: &str| {
        let fields = json!({"type": kind, "rule": rule, "severity": severity,
            "symbol_name": "function:pay", "file_path": file});
        node(id, "REQUIREMENT", fields)
    };
    let rows = [
        node("code:a.py:function:pay", "CODE_BLOCK", "def pay():\n    return 1"),
        node("thought:1", "THOUGHT", "Lost its edge."),
        node("thought:2", "THOUGHT", " "),
        node("business:x", "THOUGHT", "[Hours] Only the copy is left."),
        node("constraint:1", "CONSTRAINT", "Plain text."),
        constraint("constraint:2", "FORBIDDEN", "No 'a.b'", json!(" CRITICAL "), "a.py"),
        constraint("constraint:3", "FORBIDDEN", "Nothing quoted", json!("urgent"), "a.py"),
        constraint("constraint:4", "FORBIDDEN", "No 'x' outside", json!(3), "../../b.py"),
    ];
    write_symbols(&repo, &[], &rows);
    insta::assert_snapshot!(repo.run("import"));
    let note = note_saying(&repo.json("notes"), "No 'a.b'");
    assert_eq!(repo.state(note.text("id")), "valid a.py#function:pay");
    assert_eq!((note.text("severity"), note["checks"][0].text("value")), ("critical", r"a\.b"));
}
