//! A branch inherits an old offence, but may not make more use of it.

use crate::repo::Repo;
use crate::run::Json;

#[test]
fn a_new_caller_name_or_import_fails_and_a_rename_does_not() {
    let repo = Repo::new(
        "
        --- api/shell.py
        import os
        from db.raw import query
        def legacy(): os.system('ls')
        def report(): legacy()
        --- db/raw.py
        from api import shell
        def query(): ...
        def wipe(): ...
        ",
    );
    repo.add("api --severity critical --never-calls os.system --never-imports db", "Keep apart.");
    repo.add(". --severity critical --no-cycles", "No circles.");
    repo.commit("Start");
    let added = || {
        let verdict = repo.run("check --base HEAD --json").json();
        let new = verdict["violations"].items().iter().filter(|it| it["inherited"] == false);
        let said = Vec::from_iter(new.map(|it| it.text("message").to_owned()));
        assert_eq!(verdict["status"], if said.is_empty() { "pass" } else { "fail" });
        said
    };
    repo.replace("api/shell.py", "def report(): legacy()", "def summary(): legacy(); legacy()");
    repo.replace("api/shell.py", "import query", "import select");
    repo.replace("db/raw.py", "def query", "def select");
    repo.write("api/test_shell.py", "from api.shell import legacy\ndef test_it(): legacy()\n");
    assert_eq!(added(), [""; 0]);

    repo.replace("api/shell.py", "import select", "import select, wipe");
    repo.append("api/shell.py", "def export(): legacy()\n");
    repo.write("db/more.py", "from api import shell\n");
    let expected = [
        "api/shell.py imports wipe from db.raw",
        "export calls os.system through legacy",
        "db/more.py imports api/shell.py, and api leads back to db",
    ];
    assert_eq!(added(), expected.map(|it| format!("{it}, which adds to an old violation")));
}
