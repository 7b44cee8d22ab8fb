//! Notes follow the refactors that people really make, with no help from history.

use insta::assert_snapshot;

use crate::language::{LANGUAGES, PYTHON};
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const CARTS: &str = r#"
    --- cart.py
    class Cart:
        def __init__(self):
            self.items = {}

        def add(self, sku, quantity):
            held = self.items.get(sku, 0)
            self.items[sku] = held + quantity
            log("added", sku, quantity)

        def total(self, prices):
            cents = sum(prices[sku] * count for sku, count in self.items.items())
            discount = cents // 10 if cents > 5000 else 0
            return cents - discount

        def size(self):
            return len(self.items)
    --- cart.ts
    export class Cart {
      items = new Map<string, number>();

      add(sku: string, quantity: number) {
        const held = this.items.get(sku) ?? 0;
        this.items.set(sku, held + quantity);
        log("added", sku, quantity);
      }

      total(prices: Prices) {
        const cents = sum([...this.items].map(([sku, count]) => prices[sku] * count));
        const discount = cents > 5000 ? Math.floor(cents / 10) : 0;
        return cents - discount;
      }

      size() { return this.items.size; }
    }
    --- cart.go
    package cart

    type Cart struct{ items map[string]int }

    func (c *Cart) add(sku string, quantity int) {
        held := c.items[sku]
        c.items[sku] = held + quantity
        log("added", sku, quantity)
    }

    func (c *Cart) total(prices Prices) int {
        cents := sum(c.items, prices)
        discount := cents / 10
        return cents - discount
    }

    func (c *Cart) size() int { return len(c.items) }
"#;

const SCHEMA: &str = "
    --- db/schema.sql
    CREATE TABLE accounts (
      id INTEGER PRIMARY KEY,
      email TEXT NOT NULL UNIQUE,
      balance_cents INTEGER NOT NULL DEFAULT 0,
      opened_at TIMESTAMP NOT NULL
    );
    CREATE INDEX accounts_by_opening ON accounts (opened_at);
    --- db/seed.sql
    INSERT INTO accounts (email, opened_at) VALUES ('root@example.invalid', now());
";

#[test]
fn a_rename_or_a_move_alone_leaves_the_note_valid() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        repo.replace(&file, "settle", "reconcile");
        assert_eq!(repo.state(&id), format!("valid {file}#function:reconcile"));

        let ledger = language.file("ledger");
        repo.write(&file, language.source(&[language.describe]));
        repo.write(&ledger, language.source(&[language.settle]));
        assert_eq!(repo.state(&id), format!("valid {ledger}#function:settle"));
    }
}

#[test]
fn a_recursive_call_is_renamed_with_its_function() {
    for language in LANGUAGES {
        let (repo, file) = language.repo(&[&language.settle.replace("audit(", "settle(")]);
        let id = repo.add("settle", "Recurses once.");
        repo.replace(&file, "settle", "reconcile");
        assert_eq!(repo.state(&id), format!("valid {file}#function:reconcile"));
    }
}

#[test]
fn a_class_is_renamed_with_all_its_methods() {
    let repo = Repo::new(CARTS);
    for file in ["cart.py", "cart.ts", "cart.go"] {
        let class = repo.add(&format!("{file}#Cart"), "One for each visitor.");
        let [add, total, size] =
            ["add", "total", "size"].map(|name| repo.add(&format!("{file}#Cart.{name}"), name));
        repo.replace(file, "Cart", "Basket");
        repo.replace(file, "cents - discount", "cents - discount + 99");

        assert_mentions(&repo.state(&class), &format!("valid {file}#"));
        assert_mentions(&repo.state(&class), ":Basket");
        assert_eq!(repo.state(&add), format!("valid {file}#method:Basket.add"));
        assert_eq!(repo.state(&size), format!("valid {file}#method:Basket.size"));
        assert_eq!(repo.state(&total), format!("stale {file}#method:Basket.total"));
    }
}

#[test]
fn methods_are_pulled_up_into_a_new_base_class_in_a_new_file() {
    let repo = Repo::new(CARTS);
    for (file, base, subclass) in [
        ("cart.py", "base.py", "from base import Holder\n\nclass Cart(Holder):\n    pass\n"),
        ("cart.ts", "base.ts", "import { Holder } from './base';\nclass Cart extends Holder {}\n"),
    ] {
        let [add, total] =
            ["add", "total"].map(|name| repo.add(&format!("{file}#Cart.{name}"), name));
        repo.write(base, repo.read(file).replace("Cart", "Holder").replace("5000", "7500"));
        repo.write(file, subclass);

        assert_eq!(repo.state(&add), format!("valid {base}#method:Holder.add"));
        assert_eq!(repo.state(&total), format!("stale {base}#method:Holder.total"));
    }
}

#[test]
fn a_split_function_keeps_its_note_if_it_keeps_its_name() {
    let (repo, _, id) = PYTHON.repo_with_note();
    repo.write_files(
        r#"
        --- billing.py
        def add_up(account, lines):
            total = 0
            for line in lines:
                fields = line.split(" ")
                total += parse_amount(fields[1]) * account.rate
            return total

        def settle(account, lines):
            total = add_up(account, lines)
            if total > 100:
                audit(account, total)
                pay(account, total)
            return total
        "#,
    );
    assert_eq!(repo.state(&id), "stale billing.py#function:settle");
}

#[test]
fn a_function_split_into_two_new_halves_orphans_its_note_and_suggests_them() {
    let (repo, _, id) = PYTHON.repo_with_note();
    repo.write_files(
        r#"
        --- billing.py
        def add_up(account, lines):
            total = 0
            for line in lines:
                fields = line.split(" ")
                total += parse_amount(fields[1]) * account.rate

        def pay_out(account, total):
            if total > 100:
                audit(account, total)
                pay(account, total)
            return total
        "#,
    );
    assert_eq!(repo.state(&id), "orphaned billing.py#function:settle");
    let mut suggestions = repo.suggestions(&id);
    suggestions.sort();
    assert_eq!(suggestions, ["billing.py#function:add_up", "billing.py#function:pay_out"]);
}

#[test]
fn several_edits_and_an_unrelated_new_function_arrive_with_a_rename() {
    for language in LANGUAGES {
        let (repo, file) = language.repo(&[language.settle]);
        let id = repo.add("settle", "Small totals are paid monthly.");
        let edited = language
            .settle
            .replace("settle", "reconcile")
            .replace("> 100", ">= 250")
            .replace("audit(", "record(");
        repo.write(&file, language.source(&[language.describe, &edited]));
        assert_eq!(repo.state(&id), format!("stale {file}#function:reconcile"));
    }
}

#[test]
fn an_unrelated_function_in_the_same_place_is_no_heir() {
    for language in LANGUAGES {
        let (repo, file) = language.repo(&[language.settle]);
        let id = repo.add("settle", "Small totals are paid monthly.");
        repo.replace(&file, language.settle, language.describe);
        assert_eq!(repo.state(&id), format!("orphaned {file}#function:settle"));
    }
}

#[test]
fn two_lost_symbols_do_not_claim_one_heir() {
    for language in LANGUAGES {
        let variant = |name, limit| language.settle.replace("settle", name).replace("100", limit);
        let (repo, file) = language.repo(&[&variant("daily", "100"), &variant("weekly", "700")]);
        repo.add("daily", "daily");
        repo.add("weekly", "weekly");
        repo.write(&file, language.source(&[&variant("merged", "300")]));
        assert_eq!(repo.texts("--status orphaned"), ["daily", "weekly"], "{file}");
    }
}

#[test]
fn file_folder_and_symbol_notes_follow_a_folder_that_moves_with_edits() {
    for language in LANGUAGES {
        let repo = Repo::new(SCHEMA);
        let [old, new] = ["db/billing", "src/storage/billing"].map(|stem| language.file(stem));
        repo.write(&old, language.source(&[language.settle, language.describe]));
        let [folder, schema, file, settle, describe] =
            ["db", "db/schema.sql", &old, "settle", "describe"].map(|it| repo.add(it, it));

        repo.rename("db", "src/storage");
        repo.replace(&new, "> 100", "> 250");
        repo.replace("src/storage/schema.sql", "DEFAULT 0", "DEFAULT 100");
        repo.commit("Move storage");

        let clone = repo.clone_with("--depth 1");
        assert_eq!(clone.state(&folder), "valid src/storage");
        assert_eq!(clone.state(&schema), "valid src/storage/schema.sql");
        assert_eq!(clone.state(&file), format!("valid {new}"));
        assert_eq!(clone.state(&settle), format!("stale {new}#function:settle"));
        assert_eq!(clone.state(&describe), format!("valid {new}#function:describe"));
    }
}

#[test]
fn a_file_note_goes_stale_only_with_watch_all() {
    let repo = Repo::new(SCHEMA);
    let plain = repo.add("db/schema.sql", "Applied by hand.");
    let watching = repo.add("db/schema.sql --watch-all", "Mirrors the warehouse.");

    repo.replace("db/schema.sql", "\n", "\r\n");
    assert_eq!(repo.state(&watching), "valid db/schema.sql");

    repo.replace("db/schema.sql", "DEFAULT 0", "DEFAULT 100");
    repo.rename("db/schema.sql", "db/tables.sql");
    assert_eq!(repo.state(&plain), "valid db/tables.sql");
    assert_eq!(repo.state(&watching), "stale db/tables.sql");
}

#[test]
fn deleting_a_file_or_folder_orphans_its_notes() {
    let repo = Repo::new(SCHEMA);
    let [folder, file] = ["db", "db/schema.sql"].map(|target| repo.add(target, target));

    repo.delete("db/schema.sql");
    assert_eq!(repo.state(&file), "orphaned db/schema.sql");
    assert_eq!(repo.state(&folder), "valid db");

    repo.delete("db");
    assert_eq!(repo.state(&folder), "orphaned db");
}

#[test]
fn sync_writes_the_new_place_and_confirms_nothing() {
    let (repo, file, id) = PYTHON.repo_with_note();
    repo.replace(&file, "settle", "reconcile");
    repo.replace(&file, "> 100", "> 250");
    let before = repo.read(&note_path(&id));

    assert_snapshot!(repo.run("notes"), @"
    [id]  thought  stale  Tester  [date]
      on function:reconcile  billing.py:1
         followed from billing.py#function:settle
         reconcile has changed since this note was last confirmed.
      │ Small totals are paid monthly.

    1 note: 1 stale
    hint: Review with `shadowgraph diff [id]`, then `confirm`, `edit` or `remove` it.
    hint: Record the new place of followed notes with `shadowgraph sync`.
    [exit 0]
    ");
    assert_snapshot!(repo.run("sync --dry-run"), @"
    Would sync 1 anchor
      [id]  stale  billing.py#function:settle → billing.py#function:reconcile
    [exit 0]
    ");
    assert_eq!(repo.read(&note_path(&id)), before);

    assert_snapshot!(repo.run("sync"), @"
    Synced 1 anchor
      [id]  stale  billing.py#function:settle → billing.py#function:reconcile
    [exit 0]
    ");
    assert_eq!(repo.read(&note_path(&id)), before.replace(":settle", ":reconcile"));
    assert_eq!(repo.state(&id), "stale billing.py#function:reconcile");
    assert_snapshot!(repo.run("sync"), @"
    Nothing to sync.
    [exit 0]
    ");

    repo.replace(&file, "> 250", "> 100");
    assert_eq!(repo.state(&id), "valid billing.py#function:reconcile");
}

#[test]
fn sync_writes_the_same_bytes_for_everyone() {
    let (repo, file, _) = PYTHON.repo_with_note();
    repo.rename(&file, "payments/ledger.py");
    repo.commit("Move billing");
    let clone = repo.clone_with("--depth 1 --config user.name=Other");

    for checkout in [&repo, &clone] {
        assert_eq!(checkout.json("sync").items().len(), 1);
    }
    assert_eq!(clone.note_files(), repo.note_files());
}

#[test]
fn sync_can_be_narrowed() {
    let (repo, file, settle) = PYTHON.repo_with_note();
    let describe = repo.add("describe", "Padded for the mainframe.");
    repo.write("edited.py", PYTHON.settle.replace("> 100", "> 250"));
    repo.write("intact.py", PYTHON.describe);
    repo.delete(&file);

    let synced = |arguments: &str| repo.json(&format!("sync --dry-run {arguments}")).column("id");
    assert_eq!(synced("").len(), 2);
    assert_eq!(synced("edited.py"), [&*settle]);
    assert_eq!(synced("--only-valid"), [&*describe]);
    assert_eq!(synced(&format!("--note {}", &describe[..6])), [&*describe]);
}

#[test]
fn an_older_note_that_moves_with_a_newer_one_is_listed_at_the_new_place() {
    let repo = Repo::new("--- a.py\ndef fee():\n    raise NotImplementedError");
    repo.add("fee", "Older.");
    repo.write(
        "a.py",
        "def fee(cart, rates):\n    return sum(rates[it.zone] * it.kg for it in cart)",
    );
    repo.add("fee", "Newer.");
    repo.rename("a.py", "b.py");
    assert_eq!(repo.json("notes b.py#fee").sorted("text"), ["Newer.", "Older."]);
}

#[test]
fn where_a_file_goes_does_not_depend_on_what_else_is_lost() {
    let query = "SELECT id, cents, placed_at, customer FROM orders WHERE refunded IS NULL;";
    let repo = Repo::new(&format!("--- q.sql\n{query}\n--- p.txt\nSomething else entirely."));
    let id = repo.add("q.sql", "Why.");
    repo.add("p.txt --private", "Mine.");
    repo.rename("q.sql", "q.txt");
    repo.delete("p.txt");
    assert_eq!(repo.note(&id)["status"], "orphaned");
}
