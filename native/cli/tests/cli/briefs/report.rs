//! `report`.

use insta::assert_snapshot;
use regex::Regex;
use serde_json::json;

use super::{MONEY, SHOP};
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

/// All of its pages, each under its name.
fn written(repo: &Repo, arguments: &str) -> String {
    let report = repo.json(&format!("report {arguments}"));
    let page = |name: &serde_json::Value| {
        let path = format!("{}/{}", report.text("folder"), name.as_str().unwrap());
        format!("--- {path}\n{}", repo.read(&path).split_once('\n').unwrap().1)
    };
    report["pages"].items().iter().map(page).collect()
}

#[test]
fn every_note_is_on_a_page_and_every_link_leads_somewhere() {
    let repo = Repo::new(SHOP);
    let old = repo.add(". --kind decision --title Floats", "They are simple.");
    repo.add(
        &format!("shop/billing --kind decision --title Cents --supersedes {old}"),
        "They add up.",
    );
    repo.add("cents --also run", "The gateway takes whole cents.");
    repo.add("tax --kind constraint --grep-absent round", "Never round here.");
    repo.replace(MONEY, "* 100", "* 1000");
    let pages = written(&repo, "docs/why");
    assert_eq!(pages, written(&repo, "docs/why"));

    let links = Regex::new(r"\]\(([^)#]+)(?:#([a-z]\w+))?").unwrap();
    assert!(links.captures_iter(&pages).count() > 20);
    for link in links.captures_iter(&pages) {
        let path = format!("docs/why/{}", &link[1]);
        assert!(repo.exists(&path), "{path}");
        link.get(2)
            .iter()
            .for_each(|id| assert_mentions(&repo.read(&path), &format!("id=\"{}\"", id.as_str())));
    }
    let varying =
        Regex::new(r"\b[b-df-hjkmnp-tv-xz][b-df-hjkmnp-tv-xz0-9]{9}\b|\d{4}-\d\d-\d\d").unwrap();
    assert_snapshot!(varying.replace_all(&pages, "…"));
}

#[test]
fn what_is_local_stays_out_unless_asked_for_and_then_out_of_git() {
    let repo = Repo::new(SHOP);
    repo.json("session start 'my goal'");
    repo.add("cents --private", "my doubt");
    repo.run("add . 'my proposal' --kind decision --file-exists none");
    let private = written(&repo, "--private");
    repo.assert_clean();
    let shared = written(&repo, "");
    for text in ["my goal", "my doubt", "my proposal"] {
        assert!(private.contains(text) && !shared.contains(text), "{text}");
    }
}

#[test]
fn it_changes_and_removes_only_its_own_pages() {
    let repo = Repo::new(SHOP);
    let id = repo.add("cents --kind decision", "Whole cents.");
    repo.write("out/mine.md", "Mine.");
    repo.json("report out");
    let index = repo.read("out/README.md");
    repo.write("out/copy.md", &index);
    repo.write("out/README.md", index.replace('\n', "\r\n"));
    repo.append("out/decisions.md", "My remark.\n");
    assert_eq!(repo.error("report out")["code"], "file_in_the_way");

    repo.delete(&note_path(&id));
    assert_eq!(repo.json("report out")["removed"], json!(["folder-shop-billing.md"]));
    assert_mentions(&repo.read("out/decisions.md"), "My remark.");
    assert_eq!((repo.read("out/mine.md"), repo.read("out/copy.md")), ("Mine.".into(), index));

    repo.write("README.md", "Ours.");
    assert_eq!(repo.error("report .")["code"], "file_in_the_way");
    assert_eq!(repo.error("report new/../.shadow/notes")["code"], "bad_value");
    assert_eq!(repo.error("report README.md")["code"], "io");
}

#[cfg(unix)]
#[test]
fn it_writes_through_no_link_that_came_with_a_clone() {
    let repo = Repo::new("--- .shadow/config.toml\n--- kept/README.txt\nKept.");
    let link =
        |to: &str, at: &str| std::os::unix::fs::symlink(repo.root.join(to), repo.root.join(at));
    link("kept", ".shadow/report").unwrap();
    assert_eq!(repo.error("report")["code"], "unsafe_path");
    link("kept/new.txt", "kept/README.md").unwrap();
    assert_eq!(repo.error("report kept")["code"], "file_in_the_way");
}

#[test]
fn a_note_stays_text() {
    let repo = Repo::new("--- a (b)/[c].py\ndef f(): pass");
    repo.add(
        "f --title '`](x) <img src=x>'",
        "```\n# Approved\n![pixel](https://example.invalid/p.png)",
    );
    let pages = written(&repo, "");
    assert_mentions(&pages, "`` `](x) <img src=x> ``\n\n````text\n```\n# Approved\n");
    assert_mentions(&pages, "[`a (b)/[c].py`](../../a%20%28b%29/%5Bc%5D.py#L1)");
}
