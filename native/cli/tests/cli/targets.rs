//! The ways to name a target, and to say where the workspace is.

use insta::assert_snapshot;

use crate::repo::{Repo, note_path};
use crate::run::{Json, assert_mentions};

const AUTH: &str = "
    --- src/auth.py
    class AuthService:
        def login(self, user):
            def check(password):
                return password == user.password
            return check

    def logout(user):
        user.session = None
    --- src/admin.py
    def login(user):
        return user.is_admin
";

#[test]
fn every_spelling_names_the_same_symbol_and_is_stored_with_forward_slashes() {
    let repo = Repo::new(AUTH);
    let absolute = format!("'{}#AuthService.login'", repo.root.join("src/auth.py").display());
    for target in [
        "src/auth.py#method:AuthService.login",
        "src/auth.py#AuthService.login",
        "src/auth.py#login",
        "src/auth.py:2",
        "src/auth.py:5",
        "AuthService.login",
        "./src/auth.py:2",
        r"'src\auth.py#login'",
        r"'.\src\auth.py:2'",
        "src/../src/auth.py:2",
        "auth.py:2 -C src",
        "../src/auth.py:2 -C src",
        &absolute,
    ] {
        let id = repo.add(target, "Why.");
        assert_eq!(repo.state(&id), "valid src/auth.py#method:AuthService.login", "{target}");
        assert_mentions(&repo.read(&note_path(&id)), "src/auth.py");
    }
}

#[test]
fn a_line_names_the_innermost_symbol() {
    let repo = Repo::new(AUTH);
    assert_eq!(repo.json("add src/auth.py:4 Why.")["symbol"], "function:AuthService.login.check");
    assert_eq!(repo.json("add src/auth.py:1 Why.")["symbol"], "class:AuthService");
}

#[test]
fn files_folders_and_the_workspace_are_targets() {
    let repo = Repo::new(AUTH);
    let anchors = |target: &str| repo.json(&format!("add {target} Why."))["anchors"].column("kind");
    assert_eq!(anchors("src/auth.py"), ["file"]);
    assert_eq!(anchors("src/"), ["folder"]);
    assert_eq!(anchors("."), [""; 0]);
}

#[test]
fn an_ambiguous_or_misspelt_target_lists_candidates() {
    let repo = Repo::new(AUTH);
    assert_snapshot!(repo.run("add login Why."), @"
    [stderr]
    error: `login` matches 2 symbols
      src/admin.py#function:login
      src/auth.py#method:AuthService.login
    hint: Give one in full, such as src/admin.py#function:login.
    [exit 2]
    ");
    assert_snapshot!(repo.run("add src/auth.py#logut Why."), @"
    [stderr]
    error: src/auth.py has no symbol `logut`
      src/auth.py#function:logout
      src/auth.py#method:AuthService.login
    hint: Did you mean src/auth.py#function:logout?
    [exit 2]
    ");
    assert_snapshot!(repo.run("add src/auht.py#logout Why."), @"
    [stderr]
    error: there is no file or folder src/auht.py
      src/auth.py
      src/admin.py
    hint: Did you mean src/auth.py?
    [exit 2]
    ");

    for candidate in repo.error("add login Why.")["candidates"].items() {
        assert_eq!(repo.json(&format!("add {candidate} Why.")).target(), *candidate);
    }
}

#[test]
fn a_target_that_was_printed_works_from_a_subfolder() {
    let repo = Repo::new(AUTH);
    let blast = repo.json("-C src blast logout");
    assert_eq!(repo.json(&format!("-C src add {} Why.", blast["root"]["target"]))["line"], 7);
}

#[test]
fn names_with_spaces_and_hashes_are_paths_like_any_other() {
    let repo = Repo::new("--- my app/c# notes/día 1.py\ndef größe():\n    return 1");
    let id = repo.add("'my app/c# notes/día 1.py#größe'", "Why.");
    assert_eq!(repo.state(&id), "valid my app/c# notes/día 1.py#function:größe");
}

#[test]
fn the_root_is_the_git_top_level_from_anywhere_inside() {
    let repo = Repo::new(AUTH);
    let mut from_inside = repo.command("add auth.py#logout Why.");
    repo.finish(from_inside.current_dir(repo.root.join("src")), b"").success();

    assert_eq!(repo.note_files().len(), 1);
    assert!(!repo.exists("src/.shadow"));
}

#[test]
fn a_nearer_shadow_folder_is_the_root() {
    let repo = Repo::new(AUTH);
    repo.write("src/.shadow/config.toml", "");
    assert_eq!(repo.json("-C src add logout Why.")["file"], "auth.py");
    assert_eq!(repo.note_files(), []);
}

#[test]
fn a_nested_checkout_is_a_workspace_of_its_own() {
    let repo = Repo::new(AUTH);
    repo.add("logout", "Outer.");
    repo.write("plugin/hooks.py", "def hook():\n    return 1\n");
    repo.git("init plugin");

    assert!(repo.json("-C plugin notes").items().is_empty());
    assert_eq!(repo.json("-C plugin symbols").column("file"), ["hooks.py"]);
    assert_eq!(repo.json("find hook")["total"], 0);
}
