//! A note stays on its symbol, and is stale exactly when the symbol has really changed.

use crate::language::{JAVASCRIPT, LANGUAGES, PYTHON, TYPESCRIPT};
use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

#[test]
fn lines_inserted_above_leave_a_note_valid_on_its_symbol() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        let line = repo.note(&id)["line"].as_u64().unwrap();

        let ten_lines = format!("{} filler\n", language.comment).repeat(10);
        repo.write(&file, ten_lines + &repo.read(&file));

        assert_eq!(repo.state(&id), format!("valid {file}#function:settle"));
        assert_eq!(repo.note(&id)["line"], line + 10);
    }
}

#[test]
fn indexing_again_keeps_notes_linked_and_stale_stays_stale() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        repo.json("index");
        assert_eq!(repo.state(&id), format!("valid {file}#function:settle"));

        repo.replace(&file, "> 100", "> 250");
        for command in ["index", "index", "index --rebuild"] {
            repo.json(command);
            assert_eq!(repo.state(&id), format!("stale {file}#function:settle"));
        }
    }
}

#[test]
fn moving_a_call_out_of_an_if_is_a_change() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        repo.replace(&file, language.settle, language.settle_dedented);
        assert_eq!(repo.state(&id), format!("stale {file}#function:settle"));
    }
}

#[test]
fn whitespace_inside_a_string_is_a_change() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        repo.replace(&file, r#"" ""#, r#""""#);
        assert_eq!(repo.state(&id), format!("stale {file}#function:settle"));
    }
}

#[test]
fn removing_export_is_a_change() {
    for language in [TYPESCRIPT, JAVASCRIPT] {
        let (repo, file, id) = language.repo_with_note();
        repo.replace(&file, "export function", "function");
        assert_eq!(repo.state(&id), format!("stale {file}#function:settle"));
    }
}

#[test]
fn removing_a_decorator_or_a_compiler_directive_is_a_change() {
    let repo = Repo::new(
        "
        --- views.py
        @guard
        def show(request):
            return request.user
        --- views.ts
        class Views {
          @guard
          show(request: Request) { return request.user; }
        }
        --- views.js
        class Views {
          @guard
          show(request) { return request.user; }
        }
        --- views.go
        package views

        //go:noinline
        func show(request Request) User { return request.User }
        ",
    );
    for (file, line) in [
        ("views.py", "@guard\n"),
        ("views.ts", "  @guard\n"),
        ("views.js", "  @guard\n"),
        ("views.go", "//go:noinline\n"),
    ] {
        let id = repo.add(&format!("{file}#show"), "Guarded.");
        repo.replace(file, line, "");
        assert_eq!(repo.note(&id)["status"], "stale", "{file}");
    }
}

#[test]
fn formatting_and_comments_are_not_changes() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        repo.replace(&file, language.settle, language.settle_reformatted);
        assert_eq!(repo.state(&id), format!("valid {file}#function:settle"));

        repo.replace(&file, "amount second", "the amount is the second field");
        assert_eq!(repo.state(&id), format!("valid {file}#function:settle"));
    }
}

#[test]
fn a_clone_with_crlf_sees_the_note_valid() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        let clone = repo.clone_with("--config core.autocrlf=true");
        assert_mentions(&clone.read(&file), "\r\n");
        assert_eq!(clone.state(&id), format!("valid {file}#function:settle"));
        assert_eq!(clone.note(&id)["text"], repo.note(&id)["text"]);
    }
}

#[test]
fn undoing_an_edit_makes_the_note_valid_again() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        // The size stays the same, and the modification time may.
        repo.replace(&file, "> 100", "> 250");
        assert_eq!(repo.state(&id), format!("stale {file}#function:settle"));
        repo.replace(&file, "> 250", "> 100");
        assert_eq!(repo.state(&id), format!("valid {file}#function:settle"));
    }
}

#[test]
fn only_the_edited_one_of_three_namesakes_goes_stale() {
    for language in LANGUAGES {
        let (repo, file) = language.repo(&[language.three_runs]);
        for name in ["A", "B", "A.run", "B.run", "function:run"] {
            repo.add(&format!("{file}#{name}"), name);
        }
        repo.replace(&file, "return 1", "return 10");

        assert_eq!(repo.texts("--status stale"), ["A.run"], "{file}");
        assert_eq!(repo.texts("--status valid"), ["A", "B", "B.run", "function:run"], "{file}");
    }
}

#[test]
fn a_note_follows_a_move_a_rename_and_an_edit_in_one_commit() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        let moved = language.file("payments/ledger");
        repo.rename(&file, &moved);
        repo.replace(&moved, "settle", "reconcile");
        repo.replace(&moved, "> 100", "> 250");
        repo.commit("Reorganise");

        let expected = format!("stale {moved}#function:reconcile");
        assert_eq!(repo.state(&id), expected);
        assert_eq!(repo.clone_with("--depth 1").state(&id), expected);
    }
}

#[test]
fn a_note_never_follows_to_a_look_alike_that_was_there_all_along() {
    for language in LANGUAGES {
        let identical = language.settle.replace("settle", "refund");
        let similar = identical.replace("> 100", "> 250");
        for look_alike in [identical, similar] {
            let (repo, file) = language.repo(&[language.settle, &look_alike]);
            let id = repo.add("settle", "Only about settling.");
            repo.replace(&file, language.settle, "");

            assert_eq!(repo.state(&id), format!("orphaned {file}#function:settle"));
            assert_eq!(repo.suggestions(&id), [format!("{file}#function:refund")]);
        }
    }
}

#[test]
fn two_new_identical_copies_are_both_suggested_and_neither_is_chosen() {
    for language in LANGUAGES {
        let (repo, file, id) = language.repo_with_note();
        let copies = ["first", "second"].map(|name| language.settle.replace("settle", name));
        repo.replace(&file, language.settle, &copies.join("\n"));

        assert_eq!(repo.state(&id), format!("orphaned {file}#function:settle"));
        let mut suggestions = repo.suggestions(&id);
        suggestions.sort();
        assert_eq!(suggestions, ["first", "second"].map(|name| format!("{file}#function:{name}")));
    }
}

#[test]
fn an_unclosed_call_orphans_nothing_and_nothing_is_written() {
    for language in LANGUAGES {
        let (repo, file, _) = language.repo_with_note();
        repo.add("describe", "Padded for the mainframe.");
        let note_files = repo.note_files();

        let intact = repo.read(&file);
        repo.write(
            &file,
            language.source(&[language.unclosed_call, language.settle, language.describe]),
        );
        let statuses = repo.json("notes").column("status");
        assert_eq!(statuses.len(), 2);
        assert!(statuses.iter().all(|it| it == "valid" || it == "unknown"), "{file}: {statuses:?}");
        assert!(repo.json("sync").items().is_empty());
        assert_eq!(repo.note_files(), note_files);

        repo.write(&file, intact);
        assert_eq!(repo.json("notes").column("status"), ["valid", "valid"]);
    }
}

#[test]
fn a_class_note_watches_its_signatures_and_with_watch_all_its_bodies() {
    for (language, signature, wider) in [
        (PYTHON, "run(self)", "run(self, twice)"),
        (TYPESCRIPT, "  run()", "  run(twice)"),
        (JAVASCRIPT, "  run()", "  run(twice)"),
    ] {
        let (repo, file) = language.repo(&[language.three_runs]);
        repo.add("A", "thought");
        repo.add("A --watch-all", "thought, watching all");
        repo.add("A --kind constraint", "constraint");
        repo.add("A --kind constraint --no-watch-all", "constraint, not watching all");

        repo.replace(&file, "return 1", "return 10");
        assert_eq!(repo.texts("--status stale"), ["constraint", "thought, watching all"], "{file}");

        repo.replace(&file, signature, wider);
        assert_eq!(repo.texts("--status stale").len(), 4, "{file}");
    }
}

#[test]
fn types_and_constants_go_stale_too() {
    let repo = Repo::new(
        "
        --- limits.py
        RETRIES = 3
        --- limits.go
        package limits

        const Retries = 3

        type Window struct{ Slots [3]int }
        --- limits.ts
        export const RETRIES = 3;
        export type Attempt = 1 | 2 | 3;
        export interface Policy { attempts: 3 }
        export enum Level { High = 3 }
        ",
    );
    let targets = [
        "limits.go#const:Retries",
        "limits.go#Window",
        "limits.py#RETRIES",
        "limits.ts#const:RETRIES",
        "limits.ts#enum:Level",
        "limits.ts#interface:Policy",
        "limits.ts#type:Attempt",
    ];
    for target in targets {
        repo.add(target, target);
    }
    assert_eq!(repo.texts("--status valid").len(), targets.len());

    for file in ["limits.py", "limits.go", "limits.ts"] {
        repo.replace(file, "3", "4");
    }
    assert_eq!(repo.texts("--status stale").len(), targets.len());
}

#[test]
fn a_getter_and_its_setter_are_told_apart() {
    let repo = Repo::new(
        "
        --- account.ts
        class Account {
          get balance() { return this.cents / 100; }
          set balance(value) { this.cents = Math.round(value * 100); }
        }
        ",
    );
    repo.add("account.ts:2", "getter");
    repo.add("account.ts:3", "setter");
    repo.replace("account.ts", "Math.round", "Math.floor");

    assert_eq!(repo.texts("--status stale"), ["setter"]);
    assert_eq!(repo.texts("--status valid"), ["getter"]);
}

#[test]
fn a_new_go_init_above_does_not_take_over_the_note() {
    let repo = Repo::new(
        r#"
        --- setup.go
        package setup

        func init() { register("postgres", newDriver(5432)) }
        "#,
    );
    let id = repo.add("setup.go:3", "Must run before the pool opens.");
    repo.replace("setup.go", "func init()", "func init() { seed() }\n\nfunc init()");

    let note = repo.note(&id);
    assert_eq!((note.text("status"), note["line"].as_u64()), ("valid", Some(5)));
}
