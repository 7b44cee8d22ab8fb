//! `shadowgraph test`.

use insta::assert_snapshot;

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const LEVELS: &str = r#"
    --- levels/level-01-calls/app.py
    def greet(): pass
    def main(): greet()
    --- levels/level-01-calls/golden.json
    {
      "tier": "simple resolution",
      "definitions": ["app.py:1 function:greet", "app.py:2 function:main"],
      "references": [],
      "implementations": [],
      "calls": ["app.py:2 greet -> app.py#function:greet"]
    }
"#;

#[test]
fn a_level_passes_and_leaves_nothing_behind() {
    let repo = Repo::new(LEVELS);
    assert_snapshot!(repo.run("test levels"), @"
    ok    level-01-calls  simple resolution, 3 expectations

    1 of 1 level passed
    [exit 0]
    ");
    assert_eq!(repo.json("-C levels test level-01-calls")[0]["passed"], true);
    assert_eq!(repo.git("status --porcelain --ignored"), "");
}

#[test]
fn an_extra_edge_fails_as_a_missing_one_does() {
    let repo = Repo::new(LEVELS);
    repo.replace("levels/level-01-calls/app.py", "main(): greet()", "main(): main()");
    assert_snapshot!(repo.run("test levels"), @"
    FAIL  level-01-calls  simple resolution, 3 expectations
          missing  calls: app.py:2 greet -> app.py#function:greet
          extra    calls: app.py:2 main -> app.py#function:main

    0 of 1 level passed
    [exit 1]
    ");
    assert_eq!(repo.run("test levels --json").status, Some(1));
}

#[test]
fn queries_can_be_tried_from_a_folder() {
    let repo = Repo::new(LEVELS);
    repo.write("draft/python/extract.scm", "; Finds nothing yet.\n");
    let run = repo.run("test levels --languages draft --json");
    assert_eq!((run.status, run.json()[0]["missing"].items().len()), (Some(1), 3));

    repo.write("draft/python/extract.scm", "(no_such_node) @name\n");
    assert_mentions(repo.error("test levels --languages draft").text("message"), "no_such_node");
}

#[test]
fn a_folder_without_levels_does_not_pass() {
    assert_snapshot!(Repo::new("--- src/app.py").run("test src"), @"
    [stderr]
    error: there is no golden.json in ./src
    hint: Give a level's folder, or one above it.
    [exit 2]
    ");
}
