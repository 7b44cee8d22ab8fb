//! Notes that the first release recorded where it saw a false syntax error, or skipped a file.

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

/// The notes are as that release wrote them, and must never be edited. Each text names its target.
fn stored() -> Repo {
    let repo = Repo::new(include_str!("mended_syntax.txt"));
    repo.write("menu.php", b"<?php // caf\xe9\nfunction menu() { return 5; }\n");
    repo
}

#[test]
fn they_stay_valid_also_once_their_true_names_are_written() {
    let repo = stored();
    assert!(repo.json("index")["syntax_errors"].items().is_empty());
    for step in ["index", "sync"] {
        repo.json(step);
        let notes = repo.json("notes --status valid");
        let mut targets: Vec<_> = notes.items().iter().map(|note| note.target()).collect();
        targets.sort_unstable();
        let expected = [
            "fees.py",
            "fees.py#function:fee",
            "fees.py#function:tax",
            "foot.tsx#const:Wide",
            "foot.tsx#function:Foot",
            // Its local `title` seemed to be a symbol.
            "foot.tsx#function:Head",
            "item.ts#interface:Item",
            "menu.php",
            "shop.rb#method:Shop.other",
        ];
        assert_eq!(targets, expected, "after {step}");
    }
}

#[test]
fn each_turns_stale_when_its_own_code_changes() {
    let repo = stored();
    for (file, old, new, stale) in [
        ("foot.tsx", "10px", "11px", &["Wide"][..]),
        ("foot.tsx", "prices", "fees", &["Foot"]),
        ("foot.tsx", "Menu", "Card", &["title"]),
        ("shop.rb", "2", "3", &["other"]),
        ("item.ts", "sku: string", "sku: number", &["Item"]),
        ("fees.py", "or None", "or int", &["fee", "fees.py"]),
        ("fees.py", "4", "5", &["fees.py", "tax"]),
    ] {
        let saved = repo.read(file);
        repo.replace(file, old, new);
        assert_eq!(repo.texts("--status stale"), stale, "{old}");
        assert_eq!(repo.texts("--status valid").len(), 9 - stale.len(), "{old}");
        repo.write(file, saved);
    }
    repo.write("menu.php", b"<?php // caf\xe9\nfunction menu() { return 6; }\n");
    assert_eq!(repo.texts("--status stale"), ["menu.php"]);
}

#[test]
fn one_that_saw_only_the_start_of_its_symbol_says_so_until_it_is_confirmed() {
    let repo = stored();
    let note = repo.json("notes Item")[0].clone();
    assert_mentions(note["anchors"][0].text("reason"), "after line 2");
    assert!(repo.json("notes Wide")[0]["anchors"][0]["reason"].is_null());

    repo.json(&format!("confirm {}", note.text("id")));
    assert!(repo.note(note.text("id"))["anchors"][0]["reason"].is_null());
    repo.replace("item.ts", "boolean\n}", "boolean\n  price: number\n}");
    assert_eq!(repo.texts("--status stale"), ["Item"]);
}
