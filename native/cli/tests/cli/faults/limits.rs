//! Input beyond the limits in docs/workspace.md.

use std::fs::File;

use super::{assert_answers, shop};
use crate::run::{Json, assert_mentions};

#[test]
fn a_source_file_past_a_limit_is_skipped_with_the_reason() {
    let repo = shop();
    File::create(repo.root.join("a.py")).unwrap().set_len(50 << 30).unwrap();
    repo.write("b.py", format!("x = [\n{}]\n", "1,\n".repeat(2_100_000)));
    let skipped = repo.json("index")["skipped"].column("reason");
    assert_eq!(skipped, ["it is too large: over 16 MB", "it has over 4 million tokens"]);
    repo.delete("a.py");
    assert_answers(|arguments| repo.run(arguments));
}

#[test]
fn a_note_past_a_limit_is_refused_or_reported() {
    let repo = shop();
    let refusal = repo.pipe("x".repeat(300 << 10), "--json add fee -").error();
    assert_mentions(refusal.text("message"), "256 KB");

    File::create(repo.root.join(".shadow/notes/huge.md")).unwrap().set_len(50 << 30).unwrap();
    repo.write(".shadow/notes/deep.md", format!("---\nx: {}\n---\nWhy.", "[".repeat(100_000)));
    repo.write(".shadow/notes/bomb.md", "---\na: &a [x, x]\nb: [*a, *a]\n---\nWhy.");
    let notes = repo.run("--json notes").success();
    assert_eq!(notes.json().items().len(), 2);
    for reason in ["huge.md: it is over 1 MB", "deep.md:2", "bomb.md:3: its front matter uses"] {
        assert_mentions(&notes.stderr, reason);
    }
}

#[test]
fn symbols_past_the_depth_limit_are_part_of_the_one_around_them() {
    let repo = shop();
    repo.write("deep.js", format!("{}{}", "function f() {\n".repeat(500), "}\n".repeat(500)));
    assert_eq!(repo.json("symbols deep.js").items().len(), 32);
}

#[test]
fn a_file_that_takes_too_long_to_resolve_is_reported_and_passes_no_check() {
    let repo = shop();
    repo.write("big.py", "class A:\n    def run(self): self.step()\n    def step(self): pass\n");
    let id = repo.add("A.run --kind constraint --never-calls eval", "Why.");
    repo.replace("big.py", "pass", "eval('1')");
    let methods = (0..9000).map(|n| format!("    def m{n}(self): self.x = self.x\n"));
    repo.append("big.py", &String::from_iter(methods));
    assert_mentions(
        &repo.json("index")["skipped"].column("reason")[0],
        "resolving it takes too long",
    );
    let note = repo.note(&id);
    assert_eq!((note.text("status"), note["checks"][0].text("status")), ("valid", "unknown"));
    assert_eq!(repo.json("blast fee")["total_dependents"], 1);
}
