//! `orient`.

use insta::assert_snapshot;
use regex::Regex;
use serde_json::{Value, json};

use super::{MONEY, SHOP};
use crate::repo::Repo;
use crate::run::Json;

#[test]
fn one_screen_has_the_code_the_notes_and_the_last_session() {
    let repo = Repo::new(SHOP);
    repo.json("session start");
    repo.add("cents", "The gateway takes whole cents.");
    repo.add("tax --kind pattern", "Rates are divisors.");
    repo.add(". --kind decision --title 'No floats'", "They round badly.");
    repo.add("shop/billing --kind constraint --grep-absent print", "The till never prints.");
    repo.json(&format!("archive {}", repo.add(". --kind decision", "Floats.")));
    repo.run("add . 'Pin the versions.' --kind decision --file-exists uv.lock");
    repo.replace(MONEY, "amount * 100", "print(amount)");
    repo.json("session end 'Wrote down how money works.'");
    let shown = repo.run("orient").to_string();
    assert_snapshot!(Regex::new(r"\d\d:\d\d UTC").unwrap().replace(&shown, "[time]"));
}

#[test]
fn it_says_when_and_at_which_commit_the_index_was_made() {
    let repo = Repo::new(SHOP);
    repo.add("cents", "An uncommitted note is not a dirty tree.");
    let index = repo.json("orient")["index"].take();
    assert_eq!(index.text("commit"), repo.git("rev-parse HEAD").trim());
    assert_eq!((&index["branch"], &index["dirty"]), (&json!("main"), &json!(false)));
    assert!(index.text("updated").ends_with('Z'));
    repo.write("notes.txt", "");
    let dirty = repo.json("orient")["index"].take();
    assert_eq!((&dirty["dirty"], &dirty["updated"]), (&json!(true), &index["updated"]));

    let bare = Repo::without_git("").json("orient");
    assert_eq!((&bare["index"]["commit"], &bare["index"]["dirty"]), (&Value::Null, &Value::Null));
    assert_eq!(bare["packages"], json!([]));
}

#[test]
fn entry_points_come_from_manifests_and_the_code_but_not_from_examples() {
    let repo = Repo::new(
        r#"
        --- README.md
        # Gate
        [![build](badge.svg)](ci)

        **Gate** lets the right
        people in. It is small.
        --- package.json
        { "bin": { "gate": "./dist/cli.js" }, "exports": { ".": { "types": "./dist/esm/index.d.ts" } } }
        --- src/cli.ts
        console.log(1);
        --- src/index.ts
        export const open = 1;
        --- src/routes.ts
        export function GET() {}
        export function POST() {}
        --- agent/go.mod
        module example.com/agent
        --- agent/main.go
        package main
        func init() {}
        func main() {}
        --- _examples/demo/main.go
        package main
        func main() {}
        "#,
    );
    let brief = repo.json("orient");
    assert_eq!(brief["description"], "Gate lets the right people in.");
    let entries = &brief["entry_points"];
    let targets = ["src/cli.ts", "src/index.ts", "agent/main.go#function:main", "src/routes.ts"];
    assert_eq!(entries.column("target"), targets);
    assert_eq!(entries.column("kind"), ["program", "library", "program", "handler"]);
    assert_eq!(entries[3]["handlers"], 2);
    assert_eq!(brief["packages"].column("folder"), ["src", "agent", "_examples"]);
}

#[test]
fn a_hot_spot_is_used_widely_and_not_just_often() {
    let repo = Repo::new(
        "
        --- base.py
        def wide(): pass
        def local(): pass
        def a(): local()
        def b(): local()
        def c(): local()
        --- one.py
        from base import wide
        wide()
        --- two.py
        from base import wide
        wide()
        ",
    );
    let spots = repo.json("orient --limit 1")["hot_spots"].take();
    assert_eq!(spots.column("symbol"), ["function:wide"]);
    assert_eq!(spots[0]["files"], 2);
}
