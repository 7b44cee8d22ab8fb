//! The commands of docs/tutorial.md, run in order, print what the page shows.

use std::collections::HashMap;
use std::path::Path;
use std::{env, fs};

use regex::{Captures, Regex};

use crate::repo::{Repo, project_path};

/// What differs between the page and a run, other than ids.
const VARYING: &str = r"\d{4}-\d\d-\d\d|since [0-9a-f]{7,}|just now|\d+ minutes? ago";
const ID: &str = r"\b[b-df-hjkmnp-tv-xz][b-df-hjkmnp-tv-xz0-9]{9}\b";
const SHOW_STATUS: &str = "echo $?";

/// Each `$ ` line of the page's `console` blocks, with the output below it.
fn steps(page: &str) -> Vec<(&str, String)> {
    let mut steps: Vec<(&str, String)> = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        assert!(block.starts_with("console\n$ "), "this block would go untested:\n{block}");
        for line in block.lines().skip(1) {
            match line.strip_prefix("$ ") {
                Some(command) => steps.push((command, String::new())),
                None => steps.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
    }
    steps
}

#[test]
fn every_command_prints_what_the_page_shows() {
    let page = fs::read_to_string(project_path("docs/tutorial.md")).unwrap();
    let steps = steps(&page);
    assert!(!steps.is_empty());

    let checkout = Repo::without_git("");
    std::os::unix::fs::symlink(project_path("sample"), checkout.root.join("sample")).unwrap();
    checkout.git("config --global user.name Ada");
    let binaries = Path::new(env!("CARGO_BIN_EXE_shadowgraph")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());

    let (id, varying) = (Regex::new(ID).unwrap(), Regex::new(VARYING).unwrap());
    let mut real_ids: HashMap<String, String> = HashMap::new();
    let with_real_ids = |text: &str, real_ids: &HashMap<String, String>| {
        let real = |shown: &Captures| real_ids.get(&shown[0]).cloned().unwrap_or_default();
        id.replace_all(text, real).into_owned()
    };
    // Each command has a shell of its own, which is given the folder and status of the one before.
    let (mut enter_folder, mut status) = ("", 0);
    for (command, shown) in &steps {
        assert!(status == 0 || *command == SHOW_STATUS, "the step before `{command}` failed");
        let typed = with_real_ids(command, &real_ids);
        let script = format!("exec 2>&1\n{enter_folder}\n(exit {status})\n{typed}");
        let run = checkout.finish(checkout.program("sh", "-c").arg(script).env("PATH", &path), b"");
        status = run.status.unwrap();
        if command.starts_with("cd ") {
            enter_folder = command;
        }

        for (shown, real) in id.find_iter(shown).zip(id.find_iter(&run.stdout)) {
            real_ids.entry(shown.as_str().into()).or_insert_with(|| real.as_str().into());
        }
        let shown = with_real_ids(shown, &real_ids);
        assert!(
            varying.replace_all(&run.stdout, "…") == varying.replace_all(&shown, "…"),
            "`{command}` printed:\n{}\nThe page shows:\n{shown}",
            run.stdout
        );
    }
    assert_eq!(status, 0, "the last step failed");
}
