//! What each release stored still opens, whole. See test/stored/README.md.

use std::fs;

use serde_json::Value;

use crate::repo::{Repo, files_under, project_path};
use crate::run::Json;

/// Later versions may add keys, but nothing else.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter()
                .for_each(|(key, value)| assert_holds(&now[key], value, &format!("{place}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn releases() -> Vec<(Repo, Value)> {
    let mut answers = files_under(&project_path("test/stored"));
    answers.retain(|file| file.ends_with("answers.json"));
    assert!(!answers.is_empty());
    let open = |file: std::path::PathBuf| {
        let release = file.parent().unwrap().file_name().unwrap().to_str().unwrap();
        let repo = Repo::copy_of(&format!("test/stored/{release}/project"));
        repo.rename("dot-shadow", ".shadow");
        if repo.exists("private") {
            repo.rename("private", ".git/shadowgraph");
        }
        (repo, serde_json::from_slice(&fs::read(&file).unwrap()).unwrap())
    };
    answers.into_iter().map(open).collect()
}

#[test]
fn every_command_answers_as_it_did() {
    for (repo, answers) in releases() {
        let files = repo.note_files();
        for (command, then) in answers.as_object().unwrap() {
            let run = repo.run(&format!("--json {command}"));
            assert_eq!(run.stderr, "", "{command}");
            assert_holds(&run.json(), then, command);
        }
        assert_eq!(repo.note_files(), files);
    }
}

#[test]
fn the_export_brings_back_the_same_notes() {
    for (repo, _) in releases() {
        let before = repo.json("notes --status valid").sorted("id");
        repo.delete(".shadow/notes");
        repo.json("import");
        assert_eq!(repo.json("notes --status valid").sorted("id"), before);
    }
}
