//! Diagnostics, and the code actions that settle them.

use std::collections::HashSet;
use std::fs;

use serde_json::json;
use shadowgraph_engine::api::{Effect, NoParams, SetBufferRequest};

use super::editor::Editor;
use super::{ORDERS, PRICING, shop, span};
use crate::repo::note_path;
use crate::run::{Json, assert_mentions};

#[test]
fn a_note_turns_stale_while_typing_and_is_confirmed_on_the_text_that_is_shown() {
    let repo = shop();
    let id = repo.add("shipping", "Free over 50.");
    let (saved, mut editor) = (repo.read(PRICING), Editor::new(&repo).ready());
    let edited = format!("# Prices.\n{}", saved.replace("50", "60"));
    editor.open(PRICING);

    editor.type_in(PRICING, &edited);
    let stale = editor.diagnostics(PRICING, 1).remove(0);
    assert!(
        stale.text("message").starts_with("Stale thought: Free over 50.\nshipping "),
        "{stale}"
    );
    assert_eq!((span(&stale["range"]).as_str(), stale.text("code")), ("1:4-12", "stale"));
    assert_eq!(editor.lenses(PRICING), ["1: 1 thought · 1 stale"]);
    editor.type_in(PRICING, &saved);
    editor.diagnostics(PRICING, 0);
    editor.type_in(PRICING, &edited);
    editor.diagnostics(PRICING, 1);

    let titles = ["Show What Changed", "Confirm", "Re-attach…", "Archive", "Open the Note's File"];
    let titles = titles.map(|title| format!("Thought: {title}"));
    let offered = editor.actions(PRICING, 2).column("title");
    assert_eq!(offered, [&titles[..], &["Add Thought on shipping".into()]].concat());
    let mut on_save = editor.at(PRICING, 1, 4);
    on_save["context"]["only"] = json!(["source.fixAll"]);
    assert_eq!(editor.ask("textDocument/codeAction", on_save), json!([]));

    editor.choose(PRICING, 1, "Thought: Show What Changed");
    let page = fs::read_to_string(editor.shown()).unwrap();
    assert_mentions(
        &page,
        "-    return 0 if total > 50 else 5\n+    return 0 if total > 60 else 5",
    );
    editor.choose(PRICING, 1, "Thought: Open the Note's File");
    assert!(editor.shown().ends_with(note_path(&id)));

    editor.choose(PRICING, 1, "Thought: Confirm");
    assert_mentions(&editor.message(), "for the unsaved text, so save shop/pricing.py too");
    editor.diagnostics(PRICING, 0);
    // Nobody has confirmed it for the code on disk.
    editor.notify("textDocument/didClose", editor.about(PRICING));
    editor.diagnostics(PRICING, 1);
    editor.save(&repo.root.join(PRICING), &edited);
    editor.diagnostics(PRICING, 0);
    assert_eq!(repo.note(&id)["status"], "valid");
}

#[test]
fn a_violation_follows_unsaved_text_and_the_disk() {
    let repo = shop();
    let clean = repo.read(ORDERS);
    let mut editor = Editor::new(&repo);
    editor.open(ORDERS);
    // By another program, in a client that watches no files.
    let id = repo.add("shop --severity critical --never-calls eval", "Input is hostile.");
    let broken = clean.replace("basket.shipping()", "eval(basket)");
    editor.type_in(ORDERS, &broken);
    let found = editor.diagnostics(ORDERS, 1).remove(0);
    assert!(found.text("message").starts_with("Violated constraint: Input is hostile.\n"));
    assert_eq!((span(&found["range"]).as_str(), &found["severity"]), ("8:4-23", &json!(1)));
    assert_eq!(editor.actions(ORDERS, 8)[0]["diagnostics"], json!([found]));

    // The gate knows nothing of unsaved text.
    repo.run("check").success();
    editor.save(&repo.root.join(ORDERS), &broken);
    // Code that does not parse is judged as it was saved.
    editor.type_in(ORDERS, &format!("def half(\n{broken}"));
    editor.diagnostics_when(ORDERS, |found| found.iter().any(|it| span(&it["range"]) == "9:4-23"));
    editor.type_in(ORDERS, &clean);
    editor.diagnostics(ORDERS, 0);
    assert_eq!(repo.run("check").status, Some(1));
    editor.notify("textDocument/didClose", editor.about(ORDERS));
    assert_eq!(editor.diagnostics(ORDERS, 1), [found]);

    let file = note_path(&id);
    let note = repo.read(&file);
    repo.write(&file, "---\nkind: [\n");
    assert_eq!(editor.diagnostics(&file, 1)[0]["code"], "unreadable");
    editor.diagnostics(ORDERS, 0);
    repo.write(&file, note);
    editor.diagnostics(ORDERS, 1);
    editor.diagnostics(&file, 0);
}

#[test]
fn a_file_that_was_never_saved_is_checked_unless_it_would_be_left_out() {
    let repo = shop();
    repo.write(".gitignore", "scratch.py\n");
    repo.add("shop --severity critical --never-calls eval", "Input is hostile.");
    let (new, code) = ("shop/new/rates.py", "def rate(text):\n    return eval(text)\n");
    let mut editor = Editor::new(&repo).ready();
    editor.open_as("shop/scratch.py", code);
    editor.open_as(new, code);
    assert_eq!(span(&editor.diagnostics(new, 1)[0]["range"]), "1:4-21");
    repo.run("check").success();

    editor.notify("textDocument/didClose", editor.about(new));
    editor.diagnostics(new, 0);
    assert!(editor.unread.iter().all(|it| it["params"]["uri"] != editor.uri("shop/scratch.py")));
}

#[test]
fn diagnostics_go_on_under_the_last_good_settings() {
    const SETTINGS: &str = ".shadow/config.toml";
    let repo = shop();
    repo.add("shipping", "Free over 50.");
    repo.add("shop --severity critical --never-calls eval", "Input is hostile.");
    repo.write("shop/old.py", "eval('1')\n");
    let (good, broken) = ("exclude = ['old.py']\n", "exclude = ['old.py']\ntests = 1\n");
    repo.write(SETTINGS, broken);
    let mut editor = Editor::new(&repo);
    assert_eq!(span(&editor.diagnostics(SETTINGS, 1)[0]["range"]), "1:0-0");
    repo.write(SETTINGS, good);
    editor.diagnostics(SETTINGS, 0);
    editor.open(PRICING);

    repo.write(SETTINGS, broken);
    assert_mentions(editor.diagnostics(SETTINGS, 1)[0].text("message"), "config.toml:2: ");
    editor.type_in(PRICING, &repo.read(PRICING).replace("50", "60"));
    assert_eq!(editor.diagnostics(PRICING, 1)[0]["code"], "stale");
    editor.save(&repo.root.join(ORDERS), repo.read(ORDERS).replace("basket.shipping", "eval"));
    assert_eq!(editor.diagnostics(ORDERS, 1)[0]["code"], "violated");
    assert!(editor.unread.iter().all(|it| it["params"]["uri"] != editor.uri("shop/old.py")));
}

#[test]
fn each_kind_of_check_finds_in_unsaved_code_what_it_finds_once_that_is_saved() {
    let repo = shop();
    repo.write("shop/api.py", "from flask import Flask\n\napp = Flask(__name__)\n");
    for check in [
        "place --never-calls print",
        "shop --never-calls os.system",
        "shop --never-imports subprocess",
        "shop --grep-absent TODO",
        "shipping --only-called-by shop/orders.py --only-called-by Cart",
        "Cart.total --must-call shipping",
        "shop --no-cycles=files",
    ] {
        repo.add(&format!("{check} --kind constraint"), "Why.");
    }
    let pricing = repo.read(PRICING).replace("shipping(sum(items))", "print(items)");
    let pricing = format!(
        "import subprocess, os\nfrom shop import orders  # TODO\nrun = [os.system]\n{pricing}"
    );
    let api = "from shop.pricing import shipping\n".to_owned() + &repo.read("shop/api.py");
    let api = api + "\n@app.get('/fee')\ndef fee():\n    return shipping(1)\n";
    let mut workspace = repo.open();
    workspace.index(Default::default()).unwrap();
    let before = workspace.overview(NoParams {}).unwrap().problems;
    for (file, text) in [(PRICING, &pricing), ("shop/api.py", &api)] {
        let request = SetBufferRequest { file: file.into(), text: Some(text.clone()) };
        workspace.set_buffer(request).unwrap();
    }
    let supposed = workspace.overview_as_if_saved(NoParams {}).unwrap().problems;
    let broken: HashSet<_> =
        supposed.iter().filter(|it| it.effect == Effect::Warn).map(|it| &it.id).collect();
    assert_eq!(broken.len(), 7, "{supposed:#?}");

    for file in [PRICING, "shop/api.py"] {
        workspace.set_buffer(SetBufferRequest { file: file.into(), text: None }).unwrap();
    }
    workspace.index(Default::default()).unwrap();
    assert_eq!(workspace.overview(NoParams {}).unwrap().problems, before);
    repo.write(PRICING, pricing);
    repo.write("shop/api.py", api);
    workspace.index(Default::default()).unwrap();
    assert_eq!(workspace.overview(NoParams {}).unwrap().problems, supposed);
}

#[test]
fn an_orphan_is_carried_to_other_code() {
    let repo = shop();
    let id = repo.add("quote", "Never binding.");
    let mut editor = Editor::new(&repo).ready();
    repo.replace(ORDERS, "def quote(basket):\n    return basket.shipping()\n", "");
    assert_eq!(editor.diagnostics(ORDERS, 1)[0]["code"], "orphaned");
    assert_eq!(editor.lenses(ORDERS), ["0: Symbol not found: 1 thought · 1 orphaned"]);

    editor.choose(ORDERS, 0, "Thought: Re-attach…");
    assert_mentions(&editor.message(), "choose Attach Here");
    editor.choose(PRICING, 6, "Attach Here, to Cart.total");
    editor.diagnostics(ORDERS, 0);
    assert_eq!(repo.state(&id), "valid shop/pricing.py#method:Cart.total");
    assert_eq!(editor.actions(ORDERS, 4).column("title"), ["Add Thought on place"]);

    // Either of two copies could be its heir.
    let pricing = repo.read(PRICING);
    let (rest, class) = pricing.split_at(pricing.find("class Cart").unwrap());
    repo.write(
        PRICING,
        [rest, &class.replace("Cart", "Bag"), &class.replace("Cart", "Box")].concat(),
    );
    editor.diagnostics(PRICING, 1);
    editor.choose(PRICING, 0, "Thought: Re-attach to Box.total in shop/pricing.py");
    assert_eq!(repo.state(&id), "valid shop/pricing.py#method:Box.total");
}

#[test]
fn a_conflict_is_resolved_in_the_notes_file() {
    let repo = shop();
    let id = repo.add("shipping", "Free.");
    repo.commit("Write a note");
    for (branch, text) in [("-c theirs", "Theirs."), ("main", "Ours.")] {
        repo.git(&format!("switch {branch}"));
        repo.run(&format!("edit {id} {text}")).success();
        repo.commit("Reword it");
    }
    let mut editor = Editor::new(&repo).ready();
    repo.try_git("merge theirs");
    let file = note_path(&id);
    let found = editor.diagnostics_when(&file, |it| it.iter().any(|it| it["code"] == "conflicted"));
    let line = found[0]["range"]["start"]["line"].as_u64().unwrap() as u32;
    editor.choose(&file, line, "Thought: Keep Incoming");
    assert_mentions(&editor.message(), "git add");
    editor.diagnostics(&file, 0);
    assert_eq!(repo.texts(""), ["Theirs."]);
}
