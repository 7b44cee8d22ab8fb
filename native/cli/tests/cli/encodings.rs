//! Files as people save them give the same answers.

use serde_json::json;

use crate::language::{LANGUAGES, PYTHON};
use crate::repo::{Repo, note_path};
use crate::run::Json;

/// The same text as different editors and systems write it.
fn as_saved(text: &str) -> [(&'static str, Vec<u8>); 6] {
    let marked = format!("\u{feff}{text}");
    [
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("no final newline", text.trim_end().into()),
        ("blank lines at the end", format!("{text}\n\n").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-8 with a BOM", marked.into()),
    ]
}

#[test]
fn source_files_give_the_same_symbols_and_fingerprints() {
    for language in LANGUAGES {
        let (repo, file) = language.repo(&[&language.settle.replace("\" \"", "\"é→😀\"")]);
        let (source, symbols) = (repo.read(&file), repo.json("symbols"));
        let tabs = ("tabs", source.replace("    ", "\t").into_bytes());

        for (form, bytes) in as_saved(&source).into_iter().chain([tabs]) {
            repo.write(&file, bytes);
            assert_eq!(repo.json("symbols"), symbols, "{file}, {form}");
        }
    }
}

#[test]
fn a_python_coding_line_is_honoured() {
    let repo = Repo::new("--- menu.py\n# -*- coding: utf-8 -*-\ndef café():\n    return 'thé'");
    let id = repo.add("café", "Why.");
    repo.write("menu.py", b"# -*- coding: latin-1 -*-\ndef caf\xe9():\n    return 'th\xe9'\n");
    assert_eq!(repo.state(&id), "valid menu.py#function:café");
}

#[test]
fn columns_count_utf16_units_as_editors_do() {
    let repo = Repo::new("--- a.js\nfunction f() {}\nconst s = '😀é'; f();");
    assert_eq!(repo.json("calls")[0]["column"], 18);
    assert_eq!(repo.json("definition a.js:2:18").column("symbol"), ["function:f"]);
}

#[test]
fn note_files_load() {
    let (repo, _, id) = PYTHON.repo_with_note();
    repo.json(&format!("edit {id} 'Première ligne.\nSecond line.'"));
    let (file, note) = (repo.read(&note_path(&id)), repo.note(&id));

    for (form, bytes) in as_saved(&file) {
        repo.write(&note_path(&id), bytes);
        assert_eq!(repo.json("notes"), json!([note]), "{form}");
    }
}

#[test]
fn the_config_loads() {
    let (repo, _) = PYTHON.repo(&[PYTHON.settle]);
    for (form, bytes) in as_saved("# Not ours.\nexclude = [\"billing.py\"]\n") {
        repo.write(".shadow/config.toml", bytes);
        assert_eq!(repo.json("index")["files"], 0, "{form}");
    }
}

#[test]
fn stdin_loads() {
    let (repo, _) = PYTHON.repo(&[PYTHON.settle]);
    for (form, bytes) in as_saved(&"{\"target\": \"settle\", \"text\": \"Thé\"}\n".repeat(2)) {
        let notes = repo.pipe(bytes, "add --batch --json").success().json();
        assert_eq!(notes.column("text"), ["Thé", "Thé"], "{form}");
    }
    for (form, bytes) in as_saved("Thé\nCafé\n") {
        let note = repo.pipe(bytes, "add settle - --json").success().json();
        assert_eq!(note["text"], "Thé\nCafé", "{form}");
    }
}
