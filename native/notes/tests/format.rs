//! The note format is permanent: its bytes, what it tolerates, and how git merges it.

use std::fs;
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shadowgraph_notes::format::{self, ReadError};
use shadowgraph_notes::{Baseline, Kind, NoteRecord, Place, RepoPath, Severity};
use shadowgraph_syntax::text::SourceText;

/// As format 1 wrote it. Every later version must read it, and write it back unchanged.
const STORED: &str = "---
title: Whole cents
format: 1
kind: constraint
severity: critical
author: Test Author
agent: some-client
created: 2026-01-31T09:00:00.123Z

checks:
  - never-calls: db.save
    direct: true
    scope:
      - \"shop/**\"
    except:
      - shop/service.py
    summary: Only the service saves
    baseline:
      at: 2026-02-01T10:00:00Z
      found: 1
      files:
        - shop/api.py
      means:
        - save

anchors:
  - file: shop/pricing.py
    symbol: method:Cart.total~2
    confirmed:
      watch: all
      by: Test Author
      at: 2026-02-01T10:00:00Z
      as: Cart.total
      fingerprint: py1:0123456789abcdef0123456789abcdef
      errors: file
      sketch: AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4v
      lookalikes: AQIDBAUGBwgPHiYBAAIACQoLDA0ODxAREjw
      namesakes: \"1a2b (0123)\"

  - folder: db
    confirmed:
      by: Test Author
      at: 2026-02-01T10:00:00Z
      fingerprint: dir1:fedcba9876543210fedcba9876543210
      lookalikes: AQIDBAUGBwgPHiYAAAAA

---

Never use floats.
";

fn read(text: &str) -> Result<NoteRecord, ReadError> {
    format::read(&SourceText::new(text))
}

fn stored() -> NoteRecord {
    read(STORED).expect("the stored note is readable")
}

#[test]
fn a_stored_note_is_written_back_byte_for_byte() {
    let note = stored();
    assert_eq!(
        (note.kind, note.severity, note.text.as_str()),
        (Kind::Constraint, Some(Severity::Critical), "Never use floats.")
    );
    assert_eq!(note.anchors[0].place.to_string(), "shop/pricing.py#method:Cart.total~2");
    assert_eq!(format::write(&note), STORED);
}

#[test]
fn other_spellings_read_the_same() {
    for (from, to) in [
        ("\n", "\r\n"),
        ("---\ntitle", "\u{feff}\n---\ntitle"),
        ("kind: constraint", "Kind: 'CONSTRAINT'"),
        ("kind: constraint\n", ""),
        ("shop/pricing.py", ".\\shop\\pricing.py"),
        ("2026-02-01T10:00:00Z", "2026-02-01 10:00:00"),
        ("\n\n  - folder", "\n  - folder"),
    ] {
        assert_eq!(read(&STORED.replace(from, to)), Ok(stored()), "{to:?}");
    }
}

#[test]
fn unknown_fields_and_comments_survive_a_rewrite() {
    let extended = STORED
        .replace("title:", "# Ask payments first.\ntitle:")
        .replace("checks:\n", "links:\n  - url: \"a: b\"\n    weight: 3\n  - []\n\nchecks:\n")
        .replace("    direct:", "    depth: 3\n    direct:")
        .replace("- save\n", "- save\n      hash: abc\n")
        .replace("  - folder: db\n", "  - folder: db\n    role: schema\n")
        .replace("AAAA\n\n---", "AAAA\n      commit: abc\n\n---");
    assert_eq!(format::write(&read(&extended).unwrap()), extended);
    let inline = STORED
        .replace("kind: constraint", "kind: constraint # agreed")
        .replace("anchors:", "anchors:\n  # the main one");
    assert_eq!(read(&inline).unwrap().comments, ["# agreed", "# the main one"]);
}

#[test]
fn damage_is_reported_with_its_line() {
    for (from, to, line) in [
        ("kind: constraint", "kind: rumour", 4),
        ("author: Test Author", "severity: low", 6),
        ("shop/pricing.py", "../../etc/passwd", 27),
        ("py1:0123456789abcdef", "py1:", 34),
        ("    direct: true", "    grep: x", 11),
        ("direct: true", "direct: maybe", 12),
        ("checks:", "check:", 10),
        ("title: Whole cents", "title: &a x\nother: *a", 3),
        ("\n---\n", "\n", 1),
    ] {
        let error = read(&STORED.replace(from, to)).unwrap_err();
        assert!(
            matches!(error, ReadError::Damaged { line: found, .. } if found == line),
            "{to}: {error:?}"
        );
    }
    assert_eq!(read(&STORED.replace("format: 1", "format: 2\n{{")), Err(ReadError::Newer(2)));
}

type Edit = (&'static str, fn(&mut NoteRecord));

/// One change to each part that changes separately.
const EDITS: &[Edit] = &[
    ("title", |note| note.title = Some("Other".into())),
    ("severity", |note| note.severity = Some(Severity::Low)),
    ("text", |note| (note.text, note.edited) = ("Changed.".into(), note.created)),
    ("state", |note| note.archived = true),
    ("check", |note| note.checks[0].rule.except.clear()),
    ("baseline", |note| note.checks[0].baseline = Some(Baseline::default())),
    ("another check", |note| {
        note.checks.push(stored().checks.remove(0));
        note.checks[1].rule.value = "eval".into();
    }),
    ("first place", |note| relocate(note, 0)),
    ("last place", |note| relocate(note, 1)),
    ("first confirmation", |note| reconfirm(note, 0)),
    ("last confirmation", |note| reconfirm(note, 1)),
    ("another anchor", |note| {
        note.anchors.push(stored().anchors.remove(1));
        note.anchors[2].place = Place::File(RepoPath::new("schema.sql").expect("it is relative"));
    }),
];

fn relocate(note: &mut NoteRecord, index: usize) {
    let path = RepoPath::new("elsewhere").expect("it is relative");
    let place = &mut note.anchors[index].place;
    *place = if place.symbol().is_some() {
        Place::Symbol(path, "function:sum".parse().expect("it has a kind"))
    } else {
        Place::Folder(path)
    };
}

fn reconfirm(note: &mut NoteRecord, index: usize) {
    let confirmed = note.anchors[index].confirmed.as_mut().expect("it is confirmed");
    (confirmed.by, confirmed.at, confirmed.namesakes) =
        (Some("Reviewer".into()), note.created, None);
    confirmed.fingerprint = format!("py1:{}", "7".repeat(32)).parse().expect("it is well formed");
    confirmed.lookalikes = Default::default();
}

/// The merged text, and whether the merge was clean.
fn merge(base: &NoteRecord, ours: &NoteRecord, theirs: &NoteRecord) -> (String, bool) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for (name, note) in [("ours", ours), ("base", base), ("theirs", theirs)] {
        fs::write(folder.path().join(name), format::write(note)).expect("it can be written");
    }
    let arguments = ["merge-file", "--stdout", "ours", "base", "theirs"];
    let merged =
        Command::new("git").args(arguments).current_dir(&folder).output().expect("git runs");
    (String::from_utf8_lossy(&merged.stdout).into_owned(), merged.status.success())
}

fn edited(base: &NoteRecord, edits: &[&Edit]) -> NoteRecord {
    let mut note = base.clone();
    edits.iter().for_each(|(_, edit)| edit(&mut note));
    note
}

#[test]
fn git_merges_changes_to_any_two_parts() {
    for base in [stored(), NoteRecord { title: None, severity: None, ..stored() }] {
        for (index, ours) in EDITS.iter().enumerate() {
            for theirs in &EDITS[index + 1..] {
                let merged = merge(&base, &edited(&base, &[ours]), &edited(&base, &[theirs]));
                assert_eq!(
                    merged,
                    (format::write(&edited(&base, &[ours, theirs])), true),
                    "{} and {}",
                    ours.0,
                    theirs.0
                );
            }
        }
    }
}

#[test]
fn two_changes_to_one_part_conflict_and_are_not_misread() {
    let with_text = |text: &str| NoteRecord { text: text.into(), ..stored() };
    let (merged, is_clean) = merge(&stored(), &with_text("Ours\n======="), &with_text("Theirs."));
    assert!(!is_clean);
    assert!(matches!(read(&merged), Err(ReadError::Conflicted { .. })));
    let conflict = format::read_conflict(&SourceText::new(&merged)).unwrap();
    assert_eq!(conflict.both(), with_text("Ours\n=======\n\nTheirs."));
    assert_eq!(
        [conflict.ours.note, conflict.theirs.note],
        ["Ours\n=======", "Theirs."].map(with_text)
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_title_and_author_read_back(
        text in "(---|<<<<<<< |=======|\\\\|\n|\r\n| |#|: |\\PC){1,30}",
        name in "(null|No|1e3|~|: |#| |'|\"|\\\\|\n|\u{85}|\u{2028}|\\PC){1,5}",
    ) {
        let note = NoteRecord { text: format::normalize_text(&text), title: Some(name.clone()), author: Some(name), ..stored() };
        prop_assert_eq!(read(&format::write(&note)), Ok(note));
    }
}
