//! Files as people save them give the same answers.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use shadowgraph_engine::api::ReplaceRequest;
use shadowgraph_engine::dispatch;

use crate::language::{LANGUAGES, PYTHON};
use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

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

/// Each character below U+0100 stands for that byte.
fn bytes(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

/// Two texts each in Latin-1, Windows-1252, GBK and Shift-JIS. The second bytes of the last are
/// those of `{`, a backtick and `\`.
const NOT_UTF8: [[&str; 2]; 5] = [
    ["café", "cafè"],
    ["don\u{92}t", "don\u{91}t"],
    ["¼ÆËã×Ü¼Û", "¼ÆËã×Ü¼Ü"],
    ["\u{96}{\u{83}`", "\u{96}{\u{84}`"],
    ["\u{82}\u{a0}\u{95}\\", "\u{82}\u{a0}\u{94}\\"],
];

#[test]
fn bytes_that_are_not_utf8_count_in_a_string_and_not_in_a_comment() {
    for language in LANGUAGES {
        let (repo, file) = language.repo(&[language.settle, language.describe]);
        for (folder, text) in NOT_UTF8.as_flattened().iter().enumerate() {
            let commented = format!("{} {text}\n{}", language.comment, language.settle);
            let quoted = language.settle.replace("\" \"", &format!("\"{text}\""));
            for (place, settle) in [("comment", commented), ("string", quoted)] {
                let source = language.source(&[&settle, language.describe]);
                repo.write(&format!("{place}/{folder}/{file}"), bytes(&source));
            }
        }
        assert_eq!(repo.json("index")["syntax_errors"], json!([]), "{file}");
        let symbols = repo.json("symbols");
        let fingerprints = |folder: &str| -> Vec<&str> {
            let is_wanted = |symbol: &&Value| {
                symbol.text("file").starts_with(folder)
                    && symbol.text("symbol").to_lowercase().ends_with("settle")
            };
            symbols.items().iter().filter(is_wanted).map(|it| it.text("hash")).collect()
        };
        assert_eq!(fingerprints("comment/"), fingerprints(&file).repeat(10), "{file}");
        assert_eq!(BTreeSet::from_iter(fingerprints("string/")).len(), 10, "{file}");
    }
}

#[test]
fn names_and_characters_need_not_be_utf8() {
    let repo = Repo::new("");
    repo.write("A.cs", bytes("class A { int Größe() => 1; int G() => Größe() + '£¬' + 'é'; }"));
    let calls = "void f() { g(\"\u{95}\\\", \"http://a\", 1); g(\"\\\"é\\\"\"); }";
    repo.write("a.c", bytes(calls));
    assert_eq!(repo.json("index")["syntax_errors"], json!([]));
    assert_eq!(repo.json("blast A.G")["dependencies"].column("file"), ["A.cs"]);

    let id = repo.add("a.c#f", "Why.");
    repo.write("a.c", bytes(&calls.replace('1', "2")));
    assert_eq!(repo.note(&id)["status"], "stale");
}

#[test]
fn checks_and_file_notes_work_on_files_that_are_not_utf8() {
    for file in ["menu.php", "menu.txt"] {
        let (repo, text) = (Repo::new(""), "<?php\n// thé\neval('café');\n");
        repo.write(file, bytes(text));
        repo.assert_offences(&[(file, "--grep-absent eval", &[&format!("{file}:3")])]);
        let id = repo.add(&format!("{file} --watch-all"), "Why.");

        repo.write(file, bytes(&text.replace('\n', "\r\n")));
        assert_eq!(repo.note(&id)["status"], "valid", "{file}");
        repo.write(file, bytes(&text.replace("café", "cafè")));
        assert_eq!(repo.note(&id)["status"], "stale", "{file}");
        assert_mentions(&repo.run(&format!("diff {id}")).stdout, "-eval('caf");
    }
}

#[test]
fn a_note_file_that_is_not_utf8_is_reported_and_left_alone() {
    let (repo, _, id) = PYTHON.repo_with_note();
    let saved = bytes(&(repo.read(&note_path(&id)) + "Café.\n"));
    repo.write(&note_path(&id), &saved);
    assert_mentions(&repo.run("notes").stderr, "not valid UTF-8");
    repo.error(&format!("confirm {id}"));
    assert_eq!(fs::read(repo.root.join(note_path(&id))).unwrap(), saved);
}

const MENU: &str =
    "// \u{95}\\\nfunction tea() {\n  return 'thé'\n}\nfunction cake() {\n  return 'thè'\n}\n";

#[test]
fn an_editor_that_cannot_show_such_bytes_makes_nothing_stale() {
    let repo = Repo::new("");
    repo.write("menu.js", bytes(MENU));
    repo.write("menu.txt", bytes(MENU));
    for target in ["tea", "cake", "menu.txt --watch-all"] {
        repo.add(target, "Why.");
    }
    let mut workspace = repo.open();
    let mut stale_with = |text: &str| {
        for file in ["menu.js", "menu.txt"] {
            let buffer = json!({ "file": file, "text": text }).to_string();
            dispatch(&mut workspace, "set_buffer", &buffer).unwrap();
        }
        let notes = dispatch(&mut workspace, "notes", "{}").unwrap();
        let stale = notes.items().iter().filter(|note| note["status"] != "valid");
        let mut targets: Vec<String> = stale.map(|note| note.target().to_owned()).collect();
        targets.sort();
        targets
    };
    let lossy = String::from_utf8_lossy(&bytes(MENU)).into_owned();
    for shown in [&lossy, &MENU.replace("\u{95}\\", "表")] {
        assert_eq!(stale_with(shown), [""; 0]);
        assert_eq!(stale_with(&format!("\n{}", shown.replace("  ", "\t"))), ["menu.txt"]);
        let edited = shown.replacen("return", "throw", 1);
        assert_eq!(stale_with(&edited), ["menu.js#function:tea", "menu.txt"]);
    }
}

#[test]
fn an_agent_keeps_such_bytes_or_is_refused() {
    let repo = Repo::new("");
    repo.write("menu.js", bytes(MENU));
    let replace = |code: &str| {
        let (target, code, thought) = ("tea".into(), code.into(), "Why.".into());
        let request = ReplaceRequest { target, code, thought, ..ReplaceRequest::default() };
        let done = repo.open().replace(request);
        (done.err().map(|error| error.to_string()), fs::read(repo.root.join("menu.js")).unwrap())
    };
    let (refusal, saved) = replace("function tea() {\n  return 'th\u{fffd}' + 1\n}");
    assert_mentions(&refusal.unwrap(), "line 3 has bytes that are not UTF-8");
    assert_eq!(saved, bytes(MENU));

    let done = replace("function tea(hot) {\n  return 'th\u{fffd}'\n}");
    assert_eq!(done, (None, bytes(&MENU.replace("tea()", "tea(hot)"))));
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
