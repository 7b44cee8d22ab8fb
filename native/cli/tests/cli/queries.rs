//! Looking things up: symbols, calls, definitions, references, implementations and packages.

use insta::assert_snapshot;
use serde_json::json;

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const SHOP: &str = r#"
    --- go.mod
    module example.com/shop
    --- store/store.go
    package store

    import "fmt"

    type Store interface {
        Save(key string) error
    }

    type Disk struct{}

    func (d *Disk) Save(key string) error { return fail(key) }

    func fail(key string) error { return fmt.Errorf("no room for %s", key) }
    --- orders/orders.go
    package orders

    import (
        db "example.com/shop/store"
        "github.com/google/uuid"
    )

    func Place(s db.Store) error { return s.Save(uuid.NewString()) }

    func SaveDraft(d *db.Disk) error { return d.Save("draft") }
    --- orders/orders_test.go
    package orders

    import "testing"

    func TestPlace(t *testing.T) { Place(nil) }
"#;

#[test]
fn symbols_outlines_each_file() {
    let repo = Repo::new(SHOP);
    assert_snapshot!(repo.run("symbols store"), @"
    store/store.go
       5  interface:Store    type Store interface
       6  method:Store.Save  Save(key string) error
       9  type:Disk          type Disk struct
      11  method:Disk.Save   func (d *Disk) Save(key string) error
      13  function:fail      func fail(key string) error

    5 symbols in 1 file
    [exit 0]
    ");

    let symbols = repo.json("symbols store/store.go");
    let save = symbols.symbol("method:Disk.Save");
    let fields = ["file", "kind", "name", "line", "end_line", "exported", "receiver"];
    assert_eq!(
        json!(fields.map(|key| &save[key])),
        json!(["store/store.go", "method", "Save", 11, 11, true, "Disk"])
    );
    assert_eq!(symbols.symbol("function:fail")["exported"], false);
    assert_ne!(save.text("hash"), symbols.symbol("function:fail").text("hash"));
}

#[test]
fn a_symbol_is_on_the_line_of_its_name() {
    let repo = Repo::new("--- views.py\n@route('/')\n@cached\ndef home():\n    return 1");
    let home = &repo.json("symbols")[0];
    assert_eq!((home["line"].as_u64(), home["end_line"].as_u64()), (Some(3), Some(4)));
}

#[test]
fn calls_lists_each_call_with_its_target() {
    let repo = Repo::new(SHOP);
    assert_snapshot!(repo.run("calls"), @"
    orders/orders.go
       8  function:Place      → method:Store.Save  store/store.go:6
      10  function:SaveDraft  → method:Disk.Save  store/store.go:11

    orders/orders_test.go
       5  function:TestPlace  → function:Place  orders/orders.go:8

    store/store.go
      11  method:Disk.Save  → function:fail  store/store.go:13

    4 calls: 4 exact, 0 likely
    [exit 0]
    ");

    let call = &repo.json("calls store")[0];
    let fields = ["file", "line", "name", "target_file", "target_line", "confidence"];
    assert_eq!(
        json!(fields.map(|key| &call[key])),
        json!(["store/store.go", 11, "fail", "store/store.go", 13, "exact"])
    );
}

#[test]
fn definition_takes_a_position_a_line_or_a_name() {
    let repo = Repo::new(SHOP);
    assert_snapshot!(repo.run("definition orders/orders.go:8:42"), @"
    method:Store.Save  store/store.go:6
      Save(key string) error
    [exit 0]
    ");
    assert_eq!(repo.json("definition orders/orders.go:10").sorted("name"), ["Disk", "Save"]);
    assert_eq!(repo.json("definition fail")[0]["line"], 13);
    assert_snapshot!(repo.run("definition orders/orders.go:8:53"), @"
    No definition was found in this workspace.
    [exit 0]
    ");
}

#[test]
fn references_lists_uses_with_a_true_total() {
    let repo = Repo::new(SHOP);
    assert_snapshot!(repo.run("references Place"), @"
    function:Place  orders/orders.go:8

    References (1)
      orders/orders_test.go:5:32  function:TestPlace  calls  test
    [exit 0]
    ");
    assert_snapshot!(repo.run("references Disk --limit 1"), @"
    type:Disk  store/store.go:9

    References (1 of 2)
      orders/orders.go:10:22  function:SaveDraft  references

    hint: Pass `--limit 0` to list them all.
    [exit 0]
    ");
}

#[test]
fn implementations_finds_go_types_that_satisfy_an_interface() {
    let repo = Repo::new(SHOP);
    assert_snapshot!(repo.run("implementations Store"), @"
    type:Disk  store/store.go:9
      type Disk struct
    [exit 0]
    ");
    assert_eq!(repo.json("implementations Store.Save").column("symbol"), ["method:Disk.Save"]);
}

#[test]
fn implementations_finds_subclasses_and_overrides_at_any_depth() {
    let repo = Repo::new(
        "
        --- shapes.py
        class Shape:
            def area(self): ...
        class Polygon(Shape): ...
        class Square(Polygon):
            def area(self): return 4
        --- sinks.ts
        interface Sink { write(): void }
        class File implements Sink { write() {} }
        ",
    );
    let found = |target: &str| repo.json(&format!("implementations {target}")).sorted("symbol");
    assert_eq!(found("Shape"), ["class:Polygon", "class:Square"]);
    assert_eq!(found("Shape.area"), ["method:Square.area"]);
    assert_eq!(found("Sink.write"), ["method:File.write"]);
}

#[test]
fn find_matches_parts_of_names_and_filters() {
    let repo = Repo::new(SHOP);
    repo.write("tools.py", "def save_all():\n    return 1\n");
    let found = |arguments: &str| repo.json(&format!("find {arguments}"))["symbols"].sorted("name");

    assert_eq!(found("SAV"), ["Save", "Save", "SaveDraft", "save_all"]);
    assert_eq!(found("disk.sa"), ["Save"]);
    assert_eq!(found("save --kind function"), ["SaveDraft", "save_all"]);
    assert_eq!(found("save --language python"), ["save_all"]);
    assert_eq!(found("save --path orders"), ["SaveDraft"]);
    assert_eq!(found("a --path store --unexported"), ["fail"]);
    assert_eq!(found("a --path store --exported"), ["Save", "Save"]);
    assert_mentions(repo.json("find fail --body")["symbols"][0].text("body"), "no room");

    assert_snapshot!(repo.run("find save --limit 2"), @"
    method:Disk.Save  store/store.go:11
      func (d *Disk) Save(key string) error
    method:Store.Save  store/store.go:6
      Save(key string) error

    hint: These are the best 2 of 4 symbols. Pass `--limit 0` to list them all.
    [exit 0]
    ");
    assert_snapshot!(repo.run("find save_all --body"), @"
    function:save_all  tools.py:1
      def save_all():
          return 1
    [exit 0]
    ");
    assert_snapshot!(repo.run("find Plase"), @"
    No symbols match.
      perhaps orders/orders.go#function:Place
    [exit 0]
    ");
}

#[test]
fn packages_sorts_imports_by_origin_and_finds_cycles() {
    assert_snapshot!(Repo::new(SHOP).run("packages"), @"
    example.com/shop/orders  orders  go, 2 files, 15 lines
      local     example.com/shop/store as db
      standard  testing
      external  github.com/google/uuid

    example.com/shop/store  store  go, 1 file, 13 lines
      standard  fmt

    2 packages, 0 import cycles
    [exit 0]
    ");

    let repo = Repo::new(
        "
        --- orders/__init__.py
        import billing
        --- billing/__init__.py
        import os
        import orders
        ",
    );
    assert_eq!(repo.json("packages")["cycles"], json!([["billing", "orders"]]));
    assert_mentions(&repo.run("packages").stdout, "billing, orders");
}
