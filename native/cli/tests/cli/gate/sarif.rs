//! What GitHub's code scanning asks of a SARIF log.

use serde_json::Value;

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const KEYS: &str = "def a():\n    one = 'KEY_1'\n    two = 'KEY_2'\ndef b():\n    return 'KEY_3'\n";

fn run_of(repo: &Repo, flags: &str) -> Value {
    repo.run(&format!("check --format sarif {flags}")).json()["runs"][0].take()
}

/// From the top of the file down.
fn fingerprints(repo: &Repo, flags: &str) -> Vec<String> {
    let mut results = run_of(repo, flags)["results"].items().to_vec();
    results
        .sort_by_key(|it| it["locations"][0]["physicalLocation"]["region"]["startLine"].as_u64());
    results
        .iter()
        .map(|it| it["partialFingerprints"].text("primaryLocationLineHash").into())
        .collect()
}

#[test]
fn descriptions_are_cut_to_the_limit_and_the_help_is_whole() {
    for filler in ["x", "[", "{", "😀"] {
        let repo = Repo::new(&format!("--- keys.py\n{KEYS}"));
        let text = format!("{} The end.", filler.repeat(1100));
        repo.add("keys.py --severity critical --grep-absent KEY_", &text);
        let rule = &run_of(&repo, "")["tool"]["driver"]["rules"][0];
        for key in ["shortDescription", "fullDescription"] {
            let description = rule[key].text("text");
            assert!((1020..=1024).contains(&description.encode_utf16().count()), "{description}");
            assert!(description.ends_with(&format!("{filler}…")), "{description}");
        }
        assert_mentions(rule["help"].text("text"), "The end.\n\nChange the code.");
    }
}

#[test]
fn fingerprints_are_distinct_and_depend_on_neither_line_nor_matched_text_nor_base() {
    let repo = Repo::new(&format!("--- keys.py\n{KEYS}"));
    repo.add("keys.py --severity critical --grep-absent KEY_", "No keys.");
    repo.commit("Forbid keys");
    let before = fingerprints(&repo, "");
    assert!(before[0] != before[1] && before[1] != before[2] && before[0] != before[2]);

    repo.write("keys.py", format!("import os\n\n{}", KEYS.replace("KEY_", "KEY_9")));
    assert_eq!(fingerprints(&repo, ""), before);

    // A new offence is listed before the inherited ones.
    repo.write("keys.py", format!("{KEYS}    unused = 'KEY_4'\n"));
    assert_eq!(fingerprints(&repo, "--base HEAD")[..3], before);
}
