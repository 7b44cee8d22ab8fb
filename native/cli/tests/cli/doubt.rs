//! Where following could guess wrong, it orphans; and where the evidence is there, it does not.

use crate::repo::Repo;

fn charge(name: &str) -> String {
    format!(
        "def {name}(account, amount):
    fee = amount * account.rate // 100
    if account.balance < amount + fee:
        raise Declined(account.id)
    account.balance -= amount + fee
    return receipt(account, amount, fee)
"
    )
}

fn greet(name: &str) -> String {
    format!(
        "def {name}(people):
    names = sorted(person.title.strip() for person in people)
    while len(names) > 3:
        print('and', names.pop().upper(), end=' ')
    yield from map(str.lower, names)
"
    )
}

fn repo_with(files: &[(&str, &str)]) -> Repo {
    let repo = Repo::new("--- readme.txt\nnothing");
    files.iter().for_each(|(path, text)| repo.write(path, text));
    repo
}

#[test]
fn a_trivial_symbol_follows_a_rename_in_place_but_no_identical_stranger() {
    let before = "HOST = 'x'\nMAX_RETRIES = 3\nPORT = 80\ndef last(): return PORT\n";
    let repo = repo_with(&[("a.py", before)]);
    let id = repo.add("MAX_RETRIES", "The bank blocks the fourth try.");
    repo.write("a.py", before.replace("MAX_RETRIES", "RETRY_LIMIT"));
    assert_eq!(repo.state(&id), "valid a.py#const:RETRY_LIMIT");
    repo.write("a.py", before.replace("MAX_RETRIES = 3\n", "") + "GRID_COLUMNS = 3\n");
    assert_eq!(repo.state(&id), "orphaned a.py#const:MAX_RETRIES");
    assert_eq!(repo.suggestions(&id)[0], "a.py#const:GRID_COLUMNS");
}

#[test]
fn the_constructor_and_empty_file_of_a_deleted_package_do_not_go_to_a_new_one() {
    let class =
        |name| format!("class {name}:\n    def __init__(self, name):\n        self.name = name\n");
    let repo = repo_with(&[("pay/db.py", &class("Db")), ("pay/__init__.py", "")]);
    let (method, file) = (repo.add("Db.__init__", "Why."), repo.add("pay/__init__.py", "Why."));
    repo.delete("pay/db.py");
    repo.delete("pay/__init__.py");
    repo.write("ui/button.py", class("Button"));
    repo.write("ui/__init__.py", "");
    assert_eq!(repo.state(&method), "orphaned pay/db.py#method:Db.__init__");
    assert_eq!(repo.state(&file), "orphaned pay/__init__.py");
}

#[test]
fn a_copy_that_any_note_on_the_symbol_saw_is_never_its_heir() {
    let repo = repo_with(&[("a.py", &charge("charge"))]);
    let older = repo.add("charge", "Before the copy.");
    repo.write("b.py", charge("charge_legacy"));
    let newer = repo.add("charge", "After the copy.");
    repo.write("a.py", "");
    assert_eq!([repo.state(&older), repo.state(&newer)], ["orphaned a.py#function:charge"; 2]);
}

#[test]
fn a_deleted_setter_does_not_become_its_getter_after_a_sync() {
    let getter = "class Acct:\n    @property\n    def cash(self):\n        return self.cents / 100 + self.pending()\n";
    let setter = "    @cash.setter\n    def cash(self, value):\n        self.cents = round(check(value) * 100)\n";
    let repo = repo_with(&[("a.py", &[getter, setter].concat())]);
    let id = repo.add("a.py:6", "Rounds.");
    repo.replace("a.py", "Acct", "Account");
    repo.run("sync").success();
    repo.replace("a.py", setter, "");
    assert_eq!(repo.state(&id), "orphaned a.py#method:Account.cash~2");
}

#[test]
fn notes_follow_swapped_names_but_stay_on_a_name_that_was_rewritten() {
    let repo = repo_with(&[("a.py", &(charge("f") + &greet("g")))]);
    let on_f = repo.add("f", "Charges.");
    repo.write("a.py", charge("old_f") + &greet("g") + "def f(): return 1\n");
    assert_eq!(repo.state(&on_f), "stale a.py#function:f");
    assert_eq!(repo.suggestions(&on_f), ["a.py#function:old_f"]);

    let on_g = repo.add("g", "Greets.");
    repo.write("a.py", charge("g") + &greet("f"));
    assert_eq!(
        [repo.state(&on_f), repo.state(&on_g)],
        ["valid a.py#function:g", "valid a.py#function:f"]
    );
}

#[test]
fn what_merely_keeps_the_name_does_not_keep_the_note() {
    let code =
        "export function make(size: number) { return new Array(size).fill(0).map(Math.random) }\n";
    let repo = repo_with(&[
        ("a.py", &charge("f")),
        ("c.ts", &format!("export interface make {{ (size: number): number[] }}\n{code}")),
    ]);
    let (moved, renamed) = (repo.add("f", "Why."), repo.add("function:make", "Why."));
    repo.write("b.py", charge("f"));
    repo.write("a.py", "from b import f as _f\nf = _f\n");
    repo.replace("c.ts", "function make", "function build");
    assert_eq!(
        [repo.state(&moved), repo.state(&renamed)],
        ["valid b.py#function:f", "valid c.ts#function:build"]
    );
}

#[test]
fn twins_are_told_apart_by_their_folders() {
    let repo = repo_with(&[("src/a/h.py", &charge("handle")), ("src/b/h.py", &charge("handle"))]);
    let id = repo.add("src/a/h.py#handle", "Why.");
    repo.rename("src", "lib");
    assert_eq!(repo.state(&id), "valid lib/a/h.py#function:handle");
}

#[test]
fn a_note_that_becomes_a_constraint_watches_all() {
    let repo = repo_with(&[("q.sql", "select 1"), ("db/x.txt", "x")]);
    let (edited, moved) = (repo.add("q.sql", "Why."), repo.add("db --kind constraint", "Why."));
    repo.run(&format!("edit {edited} --kind constraint")).success();
    repo.run(&format!("move {moved} q.sql")).success();
    repo.write("q.sql", "select 2");
    assert_eq!([repo.state(&edited), repo.state(&moved)], ["stale q.sql"; 2]);
}

#[test]
fn a_word_that_is_a_folder_and_a_symbol_is_ambiguous() {
    let repo = repo_with(&[("login/b.py", "x = 1"), ("a.py", &charge("login"))]);
    assert_eq!(
        repo.error("add login Why.")["candidates"],
        serde_json::json!(["./login", "a.py#function:login"])
    );
}

#[test]
fn a_small_function_follows_a_rename_and_edit_though_its_neighbour_is_renamed_too() {
    let mean = "def mean(numbers):\n    if not numbers:\n        raise ValueError('none')\n    return sum(numbers) / len(numbers)\n";
    let repo = repo_with(&[("a.py", &(greet("hello") + mean))]);
    let id = repo.add("mean", "Why.");
    repo.write(
        "a.py",
        greet("welcome") + &mean.replace("mean", "average").replace("none", "empty"),
    );
    assert_eq!(repo.state(&id), "stale a.py#function:average");
}
