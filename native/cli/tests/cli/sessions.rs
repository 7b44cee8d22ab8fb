//! Work sessions.

use insta::assert_snapshot;
use shadowgraph_engine::api::{AddRequest, EndSessionRequest, NewNote};
use shadowgraph_engine::{Agent, Workspace};

use crate::repo::Repo;
use crate::run::{Json, assert_mentions};

const FILES: &str = "
    --- a.py
    def a(): return 1
    --- b.py
    def b(): return 2
    --- c.py
    def c(): return 3
    --- d.yaml
    d: 4
";

fn agent(repo: &Repo) -> Workspace {
    let mut workspace = repo.open();
    workspace.act_for(Agent { client: "coder".into(), may_change_critical: false });
    workspace
}

fn write_as(agent: &mut Workspace, text: &str) {
    let note = NewNote { target: ".".into(), text: text.into(), ..NewNote::default() };
    agent.add(AddRequest { notes: vec![note] }).unwrap();
}

fn session_path(id: &str) -> String {
    format!(".git/shadowgraph/sessions/{id}.json")
}

#[test]
fn a_session_records_its_summary_files_notes_and_proposals() {
    let repo = Repo::new(FILES);
    let earlier = repo.add("b", "From before.");
    repo.add("c", "Never touched.");
    repo.commit("Notes");
    repo.json("session start 'Tidy up'");
    repo.assert_clean();
    repo.replace("a.py", "1", "11");
    repo.add("a", "Eleven is prime.\n\nAnd small.");
    repo.json(&format!("edit {earlier} Reworded."));
    repo.run("add . 'Use a lock file.' --kind decision --file-exists lock");
    assert_eq!(repo.json("session list")[0]["files"], serde_json::json!(["a.py"]));
    assert_snapshot!(repo.run("session end '- Did a.\n- Left b.'"));

    repo.replace("b.py", "2", "22");
    repo.add("b", "Afterwards.");
    repo.write("lock", "");
    repo.json("proposals retry");
    let session = &repo.json("session list")[0];
    assert_eq!(session["files"], serde_json::json!(["a.py"]));
    assert_eq!(
        session["notes"].column("headline"),
        ["Eleven is prime.", "Reworded.", "Use a lock file."]
    );
    assert_eq!(repo.json("orient")["last_session"], *session);
}

#[test]
fn touched_files_are_those_that_changed_during_it_with_or_without_git() {
    let unborn = Repo::without_git(FILES);
    unborn.git("init");
    for (repo, has_git) in
        [(Repo::new(FILES), true), (unborn, true), (Repo::without_git(FILES), false)]
    {
        repo.append("a.py", "# only dirty\n");
        repo.append("b.py", "# dirty, then changed\n");
        repo.write("scratch.txt", "only untracked");
        repo.json("session start");
        repo.append("b.py", "# again\n");
        repo.write("new/e.py", "e = 5\n");
        if has_git {
            repo.commit("All of it");
        }
        repo.delete("c.py");
        repo.append("d.yaml", "f: 6\n");
        repo.write("scratch.txt", "only untracked");
        let files = repo.json("session end")["files"].clone();
        assert_eq!(files, serde_json::json!(["b.py", "c.py", "d.yaml", "new/e.py"]));
    }
}

#[test]
fn only_one_can_be_open_and_a_misspelt_flag_ends_nothing() {
    let repo = Repo::new(FILES);
    assert_eq!(repo.error("session end Done")["code"], "no_session");
    let first = repo.json("session start");
    assert_eq!(repo.error("session start")["code"], "session_open");
    repo.error("session end --sumary");
    assert_eq!(repo.error("session end --id zzzzz")["code"], "unknown_session");
    repo.pipe("From\r\nstdin\r\n", "session end -").success();
    assert_mentions(
        repo.error(&format!("session end --id {}", first.text("id"))).text("message"),
        "has ended",
    );
    repo.json("session start");
    let sessions = repo.json("session list");
    assert_eq!(sessions.column("state"), ["open", "ended"]);
    assert_eq!(sessions[1]["summary"], "From\nstdin");
}

#[test]
fn two_agents_and_a_person_each_keep_their_own() {
    let repo = Repo::new(FILES);
    repo.append("c.py", "# before any of them\n");
    repo.json("session start");
    let (mut first, mut second) = (agent(&repo), agent(&repo));
    assert_eq!(repo.json("session list").items().len(), 1);
    repo.replace("a.py", "1", "11");
    write_as(&mut first, "first");
    write_as(&mut second, "second");
    repo.add(".", "person");

    let ended = first.end_session(EndSessionRequest::default()).unwrap();
    assert_eq!(Vec::from_iter(ended.notes.iter().map(|note| &note.headline)), ["first"]);
    assert_eq!(ended.files, ["a.py"], "an agent edits before it first writes");
    assert_eq!(repo.json("session end")["notes"].column("headline"), ["person"]);

    let sessions = repo.json("session list");
    let open = sessions.items().iter().find(|session| session["state"] == "open").unwrap();
    assert_eq!(open["notes"].column("headline"), ["second"]);
    let end = format!("session end --id {}", open.text("id"));
    assert_mentions(repo.error(&end).text("message"), "is not yours");

    drop(second);
    repo.replace("b.py", "2", "22");
    assert_eq!(repo.json("session list").sorted("state"), ["ended", "ended", "interrupted"]);
    assert_eq!(repo.json(&end)["files"], serde_json::json!(["a.py"]));
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    let repo = Repo::new(FILES);
    let id = repo.json("session start").text("id").to_owned();
    let sound = repo.read(&session_path(&id));
    let unreadable = [
        ("cut", sound[..40].to_owned(), "cannot be read"),
        ("later", sound.replace("\"format\": 1", "\"format\": 2"), "newer format"),
        ("option", sound.replace("\"commit\": \"", "\"commit\": \"--output="), "not a commit"),
    ];
    unreadable.iter().for_each(|(name, text, _)| repo.write(&session_path(name), text));
    repo.write(&session_path(&id), format!("\u{feff}{}", sound.replacen('{', "{\"mine\": 7,", 1)));

    repo.add("a", "Still recorded.");
    let run = repo.run("session end --json").success();
    assert_eq!(run.json()["notes"].column("headline"), ["Still recorded."]);
    assert_mentions(&repo.read(&session_path(&id)), "\"mine\": 7");
    for (name, text, problem) in unreadable {
        assert_mentions(
            run.stderr.lines().find(|line| line.contains(&session_path(name))).unwrap(),
            problem,
        );
        assert_eq!(repo.read(&session_path(name)), text);
    }
}
